"""A graph's links in the forms that other libraries take."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.sides import FORWARD
from sixhop.base.threads import ordered_map
from sixhop.store.info import ROWS, LinkColumn, LinkKind
from sixhop.store.links.link_set import NO_NODES, LinkSet
from sixhop.store.links.link_writer import keys_of
from sixhop.store.links.rows import MIRROR_TITLE, Rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NAMING_THREADS = 2  # Enough to keep one writer busy.
_MILLISECONDS = {"D": 86_400_000, "s": 1000}


def rows_behind(links: LinkSet) -> Rows | None:
    return Rows(links.file) if links.file.info.rows is not None and links.name == "all" else None


def count_lines(links: LinkSet) -> int:
    """Count the lines of an edge list: one for each row if they are kept, or else each link."""
    return len(rows_behind(links) or ()) or links.file.info.link_sets[links.name]


def link_blocks(links: LinkSet) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the sources and targets of all links, with an undirected pair once."""
    for sources, targets in links.blocks():
        keep = slice(None) if links.file.info.directed else sources < targets
        yield sources[keep], targets[keep]


def link_batches(
    links: LinkSet, names: pa.Array, *, dates_as_text: bool = False
) -> Iterator[pa.RecordBatch]:
    """Yield an edge list with the link columns. `names` has what stands for each node."""

    def named(ends: tuple[np.ndarray, np.ndarray]) -> pa.RecordBatch:
        return pa.record_batch([*map(names.take, ends)], ["source", "target"])

    if (rows := rows_behind(links)) is None:
        return ordered_map(named, link_blocks(links), NAMING_THREADS)
    dates = [name for name, kind in rows.columns if kind == LinkKind.DATE and dates_as_text]
    units = {name: _finest_unit(rows, name) for name in dates}

    def with_values(block: tuple[slice, np.ndarray, np.ndarray]) -> pa.RecordBatch:
        batch = named(block[1:])
        for name, values in rows.take(block[0]).items():
            batch = batch.append_column(
                name, _iso(values, units[name]) if name in units else values
            )
        if rows.has_mirrors:
            batch = batch.append_column(MIRROR_TITLE, pa.array(rows.mirrors(block[0])))
        return batch

    blocks = rows.blocks() if len(rows) else [(slice(0), NO_NODES, NO_NODES)]
    return ordered_map(with_values, blocks, NAMING_THREADS)


def _finest_unit(rows: Rows, name: str) -> str:
    """All dates of a column are written alike, since many readers go by the first."""
    units = {**_MILLISECONDS}
    for block, _, _ in rows.blocks():
        dates = rows.values(name, block)
        known = dates[~np.isnat(dates)].view(np.int64)
        units = {unit: length for unit, length in units.items() if not (known % length).any()}
    return next(iter(units), "ms")


def _iso(dates: pa.Array, unit: Any) -> pa.Array:
    import pyarrow.compute as pc

    if unit == "D":
        return dates.cast(pa.date32()).cast(pa.large_string())
    texts = dates.cast(pa.timestamp(unit)).cast(pa.large_string())
    return pc.binary_replace_slice(pc.binary_replace_slice(texts, 10, 11, "T"), 99, 99, "Z")


def networkx_edges(links: LinkSet, names: np.ndarray) -> Iterator[tuple[Any, ...]]:
    """Yield pairs of names, or each row with its values after them."""
    if (rows := rows_behind(links)) is None:
        for sources, targets in link_blocks(links):
            yield from zip(names[sources], names[targets], strict=True)
        return
    for block, sources, targets in rows.blocks():
        records = rows.records(block)
        for at in np.flatnonzero(rows.mirrors(block)):
            records[at][MIRROR_TITLE] = True
        yield from zip(names[sources], names[targets], records, strict=True)


def adjacency_matrix(links: LinkSet, column: str | None = None) -> "csr_array":
    """With a `column`, a link's entry is the sum of its values. One that has none is left out."""
    from scipy.sparse import csr_array

    starts = np.concatenate(([0], links.degrees(FORWARD).cumsum()))
    index_type = np.int32 if starts[-1] < 2**31 else np.int64
    targets = links.neighbours(FORWARD, np.arange(links.nodes)).astype(index_type)
    entries = np.ones(len(targets), bool) if column is None else _sums(links, column)
    if column is not None:
        is_known = ~np.isnan(entries)
        starts = np.append(0, is_known.cumsum())[starts]
        entries, targets = entries[is_known], targets[is_known]
    arrays = entries, targets, starts.astype(index_type)
    return csr_array(arrays, shape=(links.nodes, links.nodes))


def _sums(links: LinkSet, column: str) -> np.ndarray:
    rows, sums = Rows(links.file), []
    if column != ROWS and LinkColumn(column, LinkKind.NUMBER) not in rows.columns:
        choices = [*(name for name, kind in rows.columns if kind == LinkKind.NUMBER), ROWS]
        raise InputError(f"{column!r} is no link column of numbers. Choose {' or '.join(choices)}")
    for sources, targets in links.blocks():
        owners, found = rows.of_links(keys_of(sources, targets))
        values = np.ones(len(found)) if column == ROWS else rows.values(column, found)
        owners, values = owners[~np.isnan(values)], values[~np.isnan(values)]
        has_value = np.bincount(owners, minlength=len(sources)) > 0
        sums.append(np.where(has_value, np.bincount(owners, values, len(sources)), np.nan))
    return np.concatenate(sums)
