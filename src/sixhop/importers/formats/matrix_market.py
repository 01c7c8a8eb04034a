"""Read Matrix Market through SciPy. Rows and columns are numbered from 1."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.base import extras, streams
from sixhop.base.errors import InputError
from sixhop.importers.links import MATRIX_SIDES, LinkBatch, Links, Reading
from sixhop.store.names.interner import MAX_NAMES
from sixhop.tables import TableOptions

FORM = "Matrix Market"


def read_matrix_market(path: Path, options: TableOptions) -> Links:
    """The value of a cell is the `weight` of its link."""
    scipy_io = extras.require("scipy.io", "formats", f"Reading {FORM}")
    sparse = extras.require("scipy.sparse", "formats", f"Reading {FORM}")
    banner = streams.head(path).split(b"\n")[0].lower()
    try:
        with streams.reading(path) as stream:
            matrix = sparse.coo_array(scipy_io.mmread(stream))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # SciPy raises whatever a damaged file makes it trip on.
        raise InputError(f"{path} cannot be read as {FORM}: {error}") from error
    if sum(matrix.shape) > MAX_NAMES:
        raise InputError(f"{path} has more rows and columns than a graph can have nodes")
    is_general = b"general" in banner
    two_mode = len(set(matrix.shape)) > 1 if options.two_mode is None else options.two_mode
    # SciPy adds the upper half of a symmetric matrix. Only between two sides are those new links.
    keep = (matrix.data != 0) & ((is_general or two_mode) | (matrix.row >= matrix.col))
    has_weights = b"pattern" not in banner and b"complex" not in banner
    kept = options.link_columns.among(["weight"] * has_weights, path)
    sides = [pa.array(np.arange(1, size + 1)).cast(pa.large_string()) for size in matrix.shape]
    batch = LinkBatch(
        sides[0].take(matrix.row[keep]),
        sides[1].take(matrix.col[keep]),
        {name: pa.array(matrix.data[keep]) for name in kept},
    )
    modes = MATRIX_SIDES if two_mode else None
    return Links(Reading(path.name, FORM), [batch], is_general, modes, [*enumerate(sides)])
