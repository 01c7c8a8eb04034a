"""Work out which rows behind links come and go, and write the rows with those changes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sixhop.base import progress
from sixhop.edit.edits import Places
from sixhop.edit.links import LinkChanges
from sixhop.kernels.spans import Spans
from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import LinkColumn, LinkKind
from sixhop.store.links import cells
from sixhop.store.links.link_set import NO_NODES
from sixhop.store.links.link_writer import ends_of, keys_of, mutual_keys, reversed_keys
from sixhop.store.links.row_writer import fit_float32, write_texts
from sixhop.store.links.rows import BLOCK_ROWS, MIRROR, Rows, prefixes
from sixhop.store.names.interner import Interner
from sixhop.store.sets import among, distinct, without

LinkValues = Mapping[str, pa.Array]


class RowChanges:
    """Removals come before additions. A table is columns of cells, of which the first has keys.

    Give it the edits, then `settle` it against those of the links, and then `patch`.
    """

    def __init__(self, file: GraphFile) -> None:
        self._rows, self._info = Rows(file), file.info
        self.counts = Counter[str]()
        self._columns = (*self._rows.columns, MIRROR)
        self._texts = {name: Interner() for name, _ in self._columns}
        for name, kind in self._columns:
            if kind == LinkKind.TEXT:  # The file's texts keep their codes.
                self._texts[name].intern(Spans.from_arrow(self._rows.strings(name).as_arrow()))
        self._cut = NO_NODES
        self._new = self._table(NO_NODES, {})
        self._wanted = [self._new]

    def __len__(self) -> int:
        return len(self._cut) + len(self._new[0])

    @property
    def total(self) -> int:
        """The rows afterwards."""
        return len(self._rows) - len(self._cut) + len(self._new[0])

    def add(self, sources: np.ndarray, targets: np.ndarray, values: LinkValues) -> None:
        self._wanted.append(self._table(keys_of(sources, targets), values)[:, sources != targets])

    def remove(self, sources: np.ndarray, targets: np.ndarray, values: LinkValues) -> np.ndarray:
        """Remove the rows that have the values given. Tell which of the links have none left."""
        given = self._table(self._links_of(keys_of(sources, targets)), values)
        keys = distinct(given[0])  # Each link's rows are read once, however many are to go.
        owners, rows = self._rows.of_links(keys)
        compared = [True, *(name in values for name, _ in self._rows.columns), False]
        stored, wanted = self._stored(keys[owners], rows)[compared], given[compared]
        self._cut = distinct(self._cut, rows[cells.are_among(stored, wanted)])
        is_absent = among(given[0], stored[0]) & ~cells.are_among(wanted, stored)
        self.counts["rows_already_absent"] += int(is_absent.sum())
        return ~among(given[0], stored[0, ~among(rows, self._cut)])

    def settle(self, links: LinkChanges) -> None:
        """Leave no row without its link, and no link without a row."""
        self._cut = distinct(self._cut, self._rows.of_links(links.removed)[1])
        new = np.hstack(self._wanted)
        if self._info.mirrored_rows:
            new = cells.without_mirrors(new)
        _, rows = self._rows.of_links(distinct(new[0]))
        is_cut = among(rows, self._cut)
        if self._rows.columns:
            is_there = cells.are_among(self._alike(new), self._alike(self._at(rows[~is_cut])))
            self.counts["rows_already_there"] += int(is_there.sum())
            new = new[:, ~is_there]
        bare = without(links.added, self._links_of(new[0]))
        # A row that goes and comes back is no change.
        rows = distinct(rows[is_cut])
        gone, come = cells.unmatched(self._at(rows), new)
        self._cut = without(self._cut, rows[~gone])
        self._new = np.hstack((new[:, come], self._table(bare, {})))
        self.counts.update(rows_added=len(self._new[0]), rows_removed=len(self._cut))
        if self._rows.has_mirrors:
            self._free_mirrors()

    def _free_mirrors(self) -> None:
        """A mirror whose original has gone becomes a row in its own right."""
        keys = distinct(self._at(self._cut)[0])
        rows = self._rows.of_links(distinct(keys, reversed_keys(keys)))[1]
        rows = without(rows, self._cut)
        is_mirror = self._rows.mirrors(rows)
        mirrored = self._at(rows[is_mirror])
        mirrored[0], mirrored[-1] = reversed_keys(mirrored[0]), cells.NO_CELL[MIRROR.kind]
        is_lone, _ = cells.unmatched(mirrored, np.hstack((self._at(rows[~is_mirror]), self._new)))
        freed = self._at(lone := rows[is_mirror][is_lone])
        freed[-1] = cells.NO_CELL[MIRROR.kind]
        self._cut, self._new = distinct(self._cut, lone), np.hstack((self._new, freed))

    def patch(self, output: ContainerWriter, places: Places, links: LinkChanges) -> None:
        """The rows of a node that moves go under its old number, and come under its new."""
        old, nodes = self._rows, len(places.source)
        moving = without(old.of_links(links.moving(places))[1], self._cut)
        drop, put = distinct(self._cut, moving), np.hstack((self._at(moving), self._new))
        put[0] = keys_of(*(places.place[end] for end in ends_of(put[0])))
        put = put[:, np.argsort(put[0], kind="stable")]

        lengths = np.zeros(max(nodes, self._info.nodes), np.int64)
        lengths[: self._info.nodes] = np.diff(old.starts)
        np.subtract.at(lengths, old.sources(drop), 1)
        np.add.at(lengths, put[0] >> 32, 1)
        has_mirrors = old.has_mirrors or (put[-1] != cells.NO_CELL[MIRROR.kind]).any()
        columns = prefixes(self._columns if has_mirrors else old.columns)
        with progress.task("Updating rows", (len(put) - 1) * len(old)) as advance:
            splice = _Splice(drop, old.find(put[0])[1], advance)
            output.add_stream("rows.targets", splice.blocks(old.targets, ends_of(put[0])[1]))
            output.add("rows.starts", np.append(0, lengths[:nodes].cumsum()))
            for (column, prefix), new in zip(columns.items(), put[1:], strict=False):
                self._patch_column(output, column, prefix, splice, new)

    def _patch_column(
        self,
        output: ContainerWriter,
        column: LinkColumn,
        prefix: str,
        splice: "_Splice",
        new: np.ndarray,
    ) -> None:
        values, texts = self._values(column.name), self._texts[column.name]
        blocks: Iterator[np.ndarray]
        if column.kind == LinkKind.TEXT:
            is_used = np.zeros(texts.count + 1, bool)
            uncounted = splice._replace(advance=lambda _rows: None)
            for codes in uncounted.blocks(values, new.astype(np.int32)):
                is_used[codes] = True
            code_of = write_texts(output, prefix, texts, is_used)
            blocks = map(code_of.take, splice.blocks(values, new))
        elif column.kind == LinkKind.DATE:
            blocks = splice.blocks(values.view(np.int64), new)
        else:
            fitting = np.float32 if fit_float32(new) else np.float64
            blocks = splice.blocks(values, new.view(np.float64).astype(fitting))
        output.add_stream(f"{prefix}.values", blocks)

    def _links_of(self, keys: np.ndarray) -> np.ndarray:
        return keys if self._info.directed else mutual_keys(keys)

    def _table(self, keys: np.ndarray, values: LinkValues) -> np.ndarray:
        columns = (
            cells.cells_of(values.get(name, pa.nulls(len(keys))), kind, self._texts[name])
            for name, kind in self._columns
        )
        return np.vstack((keys, *columns))

    def _stored(self, keys: np.ndarray, rows: np.ndarray) -> np.ndarray:
        columns = (cells.widened(self._values(name)[rows]) for name, _ in self._columns)
        return np.vstack((keys, *columns))

    def _values(self, name: str) -> np.ndarray:
        if name == MIRROR.name and not self._rows.has_mirrors:
            return np.broadcast_to(np.float32(np.nan), len(self._rows))
        return self._rows.values(name)

    def _at(self, rows: np.ndarray) -> np.ndarray:
        return self._stored(keys_of(self._rows.sources(rows), self._rows.targets[rows]), rows)

    def _alike(self, table: np.ndarray) -> np.ndarray:
        """Where a mirror counts once, it makes no difference which way a row is written."""
        keys = mutual_keys(table[0]) if self._info.mirrored_rows else table[0]
        return np.vstack((keys, table[1:-1]))


class _Splice(NamedTuple):
    """The rows at `drop` go, and each new one comes `before` an old position."""

    drop: np.ndarray
    before: np.ndarray
    advance: progress.Advance

    def blocks(self, values: np.ndarray, new: np.ndarray) -> Iterator[np.ndarray]:
        """Yield one column afterwards, in the wider of the two types."""
        wider = np.result_type(values, new)
        for first in range(0, len(values) + 1, BLOCK_ROWS):
            block = values[first : first + BLOCK_ROWS].astype(wider, copy=False)
            self.advance(len(block))
            limits = [first, first + BLOCK_ROWS]
            dropping = self.drop[slice(*self.drop.searchsorted(limits))]
            putting = slice(*self.before.searchsorted(limits))
            if len(dropping):
                block = np.delete(block, dropping - first)
            if len(at := self.before[putting]):
                block = np.insert(block, at - first - dropping.searchsorted(at), new[putting])
            yield block
