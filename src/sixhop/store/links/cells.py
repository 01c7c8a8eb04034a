"""Link values of every kind as 64-bit cells, in which they are sorted and compared.

Equal values have equal cells. A text is its code in a table of the column's texts.
"""

import numpy as np
import pyarrow as pa

from sixhop.kernels.spans import Spans
from sixhop.store.info import LinkKind
from sixhop.store.links.rows import DATE, NO_TEXT
from sixhop.store.names.interner import Interner

NO_CELL = {
    LinkKind.NUMBER: np.array(np.nan).view(np.int64).item(),
    LinkKind.DATE: np.array("NaT", DATE).view(np.int64).item(),
    LinkKind.TEXT: NO_TEXT,
}


def kind_of(values: pa.Array) -> LinkKind:
    if pa.types.is_floating(values.type) or pa.types.is_integer(values.type):
        return LinkKind.NUMBER
    return LinkKind.DATE if pa.types.is_temporal(values.type) else LinkKind.TEXT


def cells_of(values: pa.Array, kind: LinkKind, texts: Interner) -> np.ndarray:
    """Encode values of one kind, adding to `texts` those that it lacks."""
    if isinstance(values, pa.ChunkedArray):
        values = values.combine_chunks()
    if values.null_count == len(values):
        return np.full(len(values), NO_CELL[kind])
    if kind == LinkKind.TEXT:
        coded = values.dictionary_encode()
        spans = Spans.from_arrow(coded.dictionary.cast(pa.large_string()).fill_null(""))
        codes = np.append(np.where(spans.lengths, texts.intern(spans), np.int64(NO_TEXT)), NO_TEXT)
        return codes[coded.indices.cast(pa.int64()).fill_null(-1).to_numpy()]
    wide = pa.float64() if kind == LinkKind.NUMBER else pa.timestamp("ms")
    return widened(values.cast(wide, safe=False).to_numpy(zero_copy_only=False))


def widened(values: np.ndarray) -> np.ndarray:
    """Return the cells of values in a form that `Rows.values` gives."""
    if values.dtype.kind == "f":
        numbers = np.add(values, 0.0, dtype=np.float64)  # Zero loses its sign.
        numbers[np.isnan(numbers)] = np.nan
        return numbers.view(np.int64)
    return values.view(np.int64) if values.dtype == DATE else values.astype(np.int64)


def groups(columns: np.ndarray) -> np.ndarray:
    """Number rows, given as columns of cells, so that equal rows have equal numbers.

    >>> groups(np.array([[7, 5, 7, 7], [1, 1, 2, 1]])).tolist()
    [1, 0, 2, 1]
    """
    order = np.lexsort(columns[::-1])
    ordered, numbers = columns[:, order], np.zeros(len(order), np.int64)
    numbers[order[1:]] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0).cumsum()
    return numbers


def occurrences(numbers: np.ndarray) -> np.ndarray:
    """Count for each number how often it has come before.

    >>> occurrences(np.array([1, 0, 2, 1])).tolist()
    [0, 0, 0, 1]
    """
    order, sizes = np.argsort(numbers, kind="stable"), np.bincount(numbers)
    before = np.empty(len(numbers), np.int64)
    before[order] = np.arange(len(numbers)) - (sizes.cumsum() - sizes).repeat(sizes)
    return before
