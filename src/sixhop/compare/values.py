"""Find the links that two graphs share, but with other rows behind them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sixhop.base import progress
from sixhop.kernels.spans import Spans
from sixhop.store.info import LinkColumn, LinkKind
from sixhop.store.links import cells
from sixhop.store.links.conversions import link_blocks
from sixhop.store.links.link_set import LinkSet
from sixhop.store.links.link_writer import keys_of
from sixhop.store.links.rows import NO_TEXT, Rows
from sixhop.store.names.interner import Interner


class Unmatched(NamedTuple):
    """Rows that the other graph lacks, in the order of their `links`, which are keys."""

    links: np.ndarray
    rows: np.ndarray

    def of(self, link: int) -> np.ndarray:
        return self.rows[self.links.searchsorted(link) : self.links.searchsorted(link, "right")]


def changed_rows(
    links: LinkSet, old: Rows, new: Rows, twins: np.ndarray
) -> Iterator[tuple[Unmatched, Unmatched]]:
    """Yield the rows that went and that came. `twins` has the new number of each old node, or -1.

    Columns are matched by name and kind, and one that a graph lacks is missing in all its rows.
    The order of a link's rows is no matter, nor which way those of a mutual link were written.
    """
    texts = {column: Interner() for column in (*old.columns, *new.columns)}
    sides = _Cells(old, texts), _Cells(new, texts)
    with progress.task("Comparing values", old.file.info.links) as advance:
        for sources, targets in link_blocks(links):
            keys = keys_of(sources, targets)
            found = old.of_links(keys), new.of_links(keys_of(twins[sources], twins[targets]))
            counts = [np.bincount(owners, minlength=len(keys)) for owners, _ in found]
            tables = [side.table(*each) for side, each in zip(sides, found, strict=True)]
            # Most links have the same rows in the same order, which spares sorting them.
            is_even = counts[0] == counts[1]
            before, after = (table.compress(is_even[table[0]], axis=1) for table in tables)
            may_differ = ~is_even & (counts[1] > 0)
            may_differ[before[0, (before != after).any(axis=0)]] = True
            chosen = [np.flatnonzero(may_differ[table[0]]) for table in tables]
            lone = cells.unmatched(tables[0][:, chosen[0]], tables[1][:, chosen[1]])
            went, came = (
                Unmatched(keys[owners[at[is_lone]]], rows[at[is_lone]])
                for (owners, rows), at, is_lone in zip(found, chosen, lone, strict=True)
            )
            yield went, came
            advance(len(keys))


class _Cells:
    """One graph's values, in the columns and with the codes for texts that both graphs use."""

    def __init__(self, rows: Rows, texts: dict[LinkColumn, Interner]) -> None:
        self._rows, self._columns, self._codes = rows, [*texts], {}
        for column in rows.columns:
            if column.kind == LinkKind.TEXT:
                codes = texts[column].intern(Spans.from_arrow(rows.strings(column.name).as_arrow()))
                self._codes[column] = np.append(codes, NO_TEXT)

    def table(self, owners: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return np.vstack((owners, *(self._cells(column, rows) for column in self._columns)))

    def _cells(self, column: LinkColumn, rows: np.ndarray) -> np.ndarray:
        if column not in self._rows.columns:
            return np.full(len(rows), cells.NO_CELL[column.kind])
        values = self._rows.values(column.name, rows)
        return cells.widened(self._codes[column][values] if column in self._codes else values)
