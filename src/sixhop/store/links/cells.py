"""Link values of every kind as 64-bit cells, in which they are sorted and compared.

Equal values have equal cells. A text is its code in a table of the column's texts.
"""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from sixhop.kernels.spans import Spans
from sixhop.store.info import LinkKind
from sixhop.store.links.link_writer import mutual_keys
from sixhop.store.links.rows import DATE, MIRROR, NO_TEXT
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


def as_mirrors(values: Mapping[str, pa.Array], which: np.ndarray) -> Mapping[str, pa.Array]:
    """Mark some rows as made by sixhop, each the way back along a mutual link."""
    marks = {MIRROR.name: pa.array(np.ones(len(which)), mask=~which)} if which.any() else {}
    return {**values, **marks}


def widened(values: np.ndarray) -> np.ndarray:
    """Return the cells of values in a form that `Rows.values` gives."""
    if values.dtype.kind == "f":
        numbers = np.add(values, 0.0, dtype=np.float64)  # Zero loses its sign.
        numbers[np.isnan(numbers)] = np.nan
        return numbers.view(np.int64)
    return values.view(np.int64) if values.dtype == DATE else values.astype(np.int64)


def are_among(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """Tell which rows of one table the other has too. A table is columns of cells."""
    numbers = _groups(np.hstack((ours, theirs)))
    return np.isin(numbers[: ours.shape[1]], numbers[ours.shape[1] :])


def unmatched(ours: np.ndarray, theirs: np.ndarray) -> list[np.ndarray]:
    """Pair off equal rows of two tables, and tell for each table which are left over.

    >>> [each.tolist() for each in unmatched(np.array([[5, 5, 6]]), np.array([[7, 5]]))]
    [[False, True, True], [True, False]]
    """
    table = np.hstack((ours, theirs))
    pairs = _pairs(table, np.arange(table.shape[1]) >= ours.shape[1])
    return np.split(np.bincount(pairs)[pairs] == 1, [ours.shape[1]])


def without_mirrors(table: np.ndarray) -> np.ndarray:
    """Pair rows with their exact mirrors, and keep the first of each pair. Keys come first."""
    keys = mutual_keys(table[0])
    pairs = _pairs(np.vstack((keys, table[1:])), keys != table[0])
    return np.ascontiguousarray(table[:, _occurrences(pairs) == 0])


def _pairs(table: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Give the same number to the n-th of some equal rows on one side and the n-th on the other."""
    alike = _groups(table)
    sizes = np.bincount(alike)
    return (sizes.cumsum() - sizes)[alike] + _occurrences(2 * alike + sides)


def _groups(columns: np.ndarray) -> np.ndarray:
    """Number rows, given as columns of cells, so that equal rows have equal numbers.

    >>> _groups(np.array([[7, 5, 7, 7], [1, 1, 2, 1]])).tolist()
    [1, 0, 2, 1]
    """
    order = np.lexsort(columns[::-1])
    ordered, numbers = columns[:, order], np.zeros(len(order), np.int64)
    numbers[order[1:]] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0).cumsum()
    return numbers


def _occurrences(numbers: np.ndarray) -> np.ndarray:
    """Count for each number how often it has come before.

    >>> _occurrences(np.array([1, 0, 2, 1])).tolist()
    [0, 0, 0, 1]
    """
    order, sizes = np.argsort(numbers, kind="stable"), np.bincount(numbers)
    before = np.empty(len(numbers), np.int64)
    before[order] = np.arange(len(numbers)) - (sizes.cumsum() - sizes).repeat(sizes)
    return before
