"""Write the rows behind links, in memory that does not grow with their number."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.base.threads import ordered_map
from sixhop.kernels.store import rows as kernels
from sixhop.kernels.store.packing import DIGITS
from sixhop.store.container import ContainerWriter
from sixhop.store.info import LinkColumn, LinkKind
from sixhop.store.links.cells import NO_CELL, cells_of, kind_of, without_mirrors
from sixhop.store.links.link_writer import (
    LinkCounts,
    bucket_bounds,
    ends_of,
    in_buckets,
    mutual_keys,
    resolved,
)
from sixhop.store.links.rows import MIRROR, TYPES, prefixes
from sixhop.store.names.interner import Interner
from sixhop.store.names.strings import concatenated
from sixhop.store.spill import Spill

BLOCK_CELLS = 1 << 21
BUCKET_CELLS = 1 << 19


class ColumnCells:
    """The cells of one link column, waiting on disk in the order in which they came."""

    def __init__(self, column: LinkColumn, spill: Spill) -> None:
        self.column, self.spill, self.texts = column, spill, Interner()

    def add(self, first_row: int, values: pa.Array) -> None:
        if values.null_count == len(values):
            return
        if not self.spill.length:  # Only values tell the kind for certain.
            self.column = self.column._replace(kind=kind_of(values))
        name, kind = self.column
        if kind_of(values) != kind:
            raise InputError(
                f"The link column {name!r} holds a {kind} in some rows and a {kind_of(values)} in"
                " others"
            )
        self.pad(first_row)
        self.spill.append(np.ascontiguousarray(cells_of(values, kind, self.texts)))

    def pad(self, rows: int) -> None:
        while missing := min(rows - self.spill.length, BLOCK_CELLS):
            self.spill.append(np.full(missing, NO_CELL[self.column.kind]))


class RowWriter:
    """Holds values beside a builder's links. Every link is a row, with values or without."""

    def __init__(self, scratch_folder: Path | None) -> None:
        self._scratch_folder, self._resources = scratch_folder, ExitStack()
        self._cells: dict[str, ColumnCells] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._resources.close()

    @property
    def columns(self) -> tuple[LinkColumn, ...]:
        return tuple(cells.column for cells in self._cells.values() if cells.column != MIRROR)

    def add(self, first_row: int, values: Mapping[str, pa.Array]) -> None:
        for name, array in values.items():
            if name not in self._cells:
                self._cells[name] = ColumnCells(LinkColumn(name, kind_of(array)), self._spill())
            self._cells[name].add(first_row, array)

    def write(
        self,
        output: ContainerWriter,
        links: Spill,
        node_of: np.ndarray,
        counts: LinkCounts,
        *,
        drop_mirrors: bool,
    ) -> int:
        """Write the rows of the links that stay, and return their number."""

        def resolve(block: np.ndarray) -> np.ndarray:
            return resolved(block, node_of)[0]

        def keyed_both_ways(block: np.ndarray) -> np.ndarray:
            columns = resolve(block)
            return np.vstack((mutual_keys(columns[0]), columns))

        def unmirrored(block: np.ndarray) -> np.ndarray:
            return without_mirrors(block[1:])

        blocks, prepare, width = self._blocks(links), resolve, len(self._cells) + 1
        if drop_mirrors:  # First sort by a key that both directions share, so that mirrors meet.
            degrees = counts.outgoing + counts.incoming
            blocks, prepare = self._sorted(blocks, keyed_both_ways, degrees, width + 1), unmirrored
        starts = np.zeros(len(counts.outgoing) + 1, np.int64)
        waiting = [SortedCells(self._spill(), cells) for cells in self._cells.values()]

        def targets(advance: progress.Advance) -> Iterator[np.ndarray]:
            for keys, *columns in self._sorted(blocks, prepare, counts.outgoing, width, advance):
                first, last = keys[0] >> 32, keys[-1] >> 32
                lengths = np.diff(keys.searchsorted(np.arange(first, last + 2) << 32))
                starts[first + 1 : last + 2] = lengths
                for sorted_cells, cells in zip(waiting, columns, strict=True):
                    sorted_cells.add(cells)
                yield ends_of(keys)[1]

        with progress.task("Sorting rows", 2 * int(counts.outgoing.sum())) as advance:
            output.add_stream("rows.targets", targets(advance))
            output.add("rows.starts", starts.cumsum())
            places = prefixes(cells.column for cells in self._cells.values()).values()
            for sorted_cells, prefix in zip(waiting, places, strict=True):
                sorted_cells.write(output, prefix)
        return int(starts.sum())

    def _spill(self) -> Spill:
        return self._resources.enter_context(Spill(self._scratch_folder, np.int64))

    def _blocks(self, links: Spill) -> Iterator[np.ndarray]:
        """Yield all rows as columns of cells, of which the first has the keys."""
        for cells in self._cells.values():
            cells.pad(links.length)
        spills = [links, *(cells.spill for cells in self._cells.values())]
        step = max(BLOCK_CELLS // len(spills), 1)
        for start in range(0, links.length, step):
            block = np.empty((len(spills), min(step, links.length - start)), np.int64)
            for spill, column in zip(spills, block, strict=True):
                spill.read_into(start, column)
            yield block
        for spill in spills[1:]:
            spill.close()

    def _sorted(
        self,
        blocks: Iterable[np.ndarray],
        prepare: Callable[[np.ndarray], np.ndarray],
        lengths: np.ndarray,
        width: int,
        advance: progress.Advance = lambda _rows: None,
    ) -> Iterator[np.ndarray]:
        """Yield the rows in the order of their keys. Each node has at most so many `lengths`."""

        def sort(cells: np.ndarray) -> np.ndarray:
            records = cells.reshape(-1, width)
            columns = np.empty(records.shape[::-1], np.int64)
            pairs, spare = np.empty((2, len(records), 2), np.int64)
            kernels.sort(records, pairs, spare, np.empty(DIGITS, np.int64), columns)
            return columns

        bounds = bucket_bounds(lengths, BUCKET_CELLS // width)
        buckets = in_buckets(blocks, prepare, bounds, self._scratch_folder, advance)
        for columns in ordered_map(sort, filter(len, buckets)):
            yield columns
            advance(columns.shape[1])


class SortedCells:
    """One column in its final order, which waits until it is known what type holds it."""

    def __init__(self, spill: Spill, cells: ColumnCells) -> None:
        self._spill, self._kind, self._texts = spill, cells.column.kind, cells.texts
        self._is_used = np.zeros(self._texts.count + 1, bool)
        self._is_narrow = True

    def add(self, cells: np.ndarray) -> None:
        self._spill.append(cells)
        if self._kind == LinkKind.TEXT:
            self._is_used[cells] = True
        elif self._kind == LinkKind.NUMBER:
            self._is_narrow = self._is_narrow and fit_float32(cells)

    def write(self, output: ContainerWriter, prefix: str) -> None:
        blocks = self._spill.blocks(BLOCK_CELLS)
        if self._kind == LinkKind.TEXT:
            blocks = map(write_texts(output, prefix, self._texts, self._is_used).take, blocks)
        elif self._kind == LinkKind.NUMBER and self._is_narrow:
            blocks = (cells.view(np.float64).astype(np.float32) for cells in blocks)
        output.add_stream(f"{prefix}.values", blocks)
        self._spill.close()


def fit_float32(cells: np.ndarray) -> bool:
    with np.errstate(over="ignore"):
        narrow = cells.view(np.float64).astype(np.float32)
    return np.array_equal(narrow.astype(np.float64).view(np.int64), cells)


def write_texts(
    output: ContainerWriter, prefix: str, texts: Interner, is_used: np.ndarray
) -> np.ndarray:
    """Write the texts that some row has, and return the new code for each old one.

    Both arrays end with an item for NO_TEXT.
    """
    used = np.flatnonzero(is_used[:-1])
    offsets, text = concatenated(texts.spans(used))
    output.add(f"{prefix}.text", text)
    output.add(f"{prefix}.offsets", offsets.astype(np.uint32))
    fitting = next(each for each in TYPES[LinkKind.TEXT] if len(used) <= np.iinfo(each).max)
    codes = np.full(len(is_used), NO_CELL[LinkKind.TEXT], fitting)
    codes[used] = np.arange(len(used))
    return codes
