"""Rows wait on disk until the last is read, since only then is it known what their columns hold."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa

from sixhop.base import progress
from sixhop.base.threads import ordered_map
from sixhop.store.builder import Builder
from sixhop.store.links.cells import as_mirrors
from sixhop.tables import TableOptions
from sixhop.tables.link_values import Notation, notation_of


class _Lot(NamedTuple):
    """Where the arrays of one batch start in the file."""

    sources: int
    targets: int
    mutual: int | None
    mirrors: int | None
    values: dict[str, int]


class PendingRows:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._lots: list[_Lot] = []

    def add(
        self,
        sources: np.ndarray,
        targets: np.ndarray,
        values: Mapping[str, pa.Array],
        mutual: pa.Array | None,
        mirrors: pa.Array | None,
    ) -> None:
        flags = self._write_flags(mutual), self._write_flags(mirrors)
        columns = {name: self._write(cells) for name, cells in values.items()}
        self._lots.append(_Lot(self._write(sources), self._write(targets), *flags, columns))

    def notations(self, titles: Mapping[str, str], options: TableOptions) -> dict[str, Notation]:
        """Tell how each column is written. `titles` has what some were called in their tables."""
        names = dict.fromkeys(name for lot in self._lots for name in lot.values)
        with progress.task("Reading link columns"):
            return {
                name: notation_of(partial(self._parts, name), titles.get(name, name), None, options)
                for name in names
            }

    def pass_on(
        self, builder: Builder, notations: Mapping[str, Notation] | None, *, mirrors: bool
    ) -> None:
        """Without `notations`, no rows are kept. With `mirrors`, a mutual link is two links."""

        def read(cells: dict[str, pa.Array]) -> dict[str, pa.Array]:
            return {name: (notations or {})[name].read(each) for name, each in cells.items()}

        cells = ({name: self._read(at) for name, at in lot.values.items()} for lot in self._lots)
        for lot, values in zip(self._lots, ordered_map(read, cells), strict=True):
            sources, targets = (self._read(at).to_numpy() for at in lot[:2])
            if notations is None:
                builder.add_links("all", sources, targets)
            elif lot.mirrors is not None:
                is_mirror = self._read(lot.mirrors).to_numpy(zero_copy_only=False)
                kept = np.flatnonzero(mirrors | ~is_mirror)  # An undirected graph has none.
                own = {name: each.take(kept) for name, each in values.items()}
                builder.add_rows(sources[kept], targets[kept], as_mirrors(own, is_mirror[kept]))
            else:
                builder.add_rows(sources, targets, values)
            if mirrors and lot.mutual is not None:
                is_mutual = self._read(lot.mutual).to_numpy(zero_copy_only=False)
                back = np.flatnonzero(is_mutual & (sources != targets))
                if notations is None:
                    builder.add_links("all", targets[back], sources[back])
                else:
                    values = {name: each.take(back) for name, each in values.items()}
                    marked = as_mirrors(values, np.ones(len(back), bool))
                    builder.add_rows(targets[back], sources[back], marked)

    def _parts(self, name: str) -> Iterator[pa.Array]:
        return (self._read(lot.values[name]) for lot in self._lots if name in lot.values)

    def _write_flags(self, flags: pa.Array | None) -> int | None:
        return None if flags is None else self._write(flags.fill_null(False))

    def _write(self, array: np.ndarray | pa.Array) -> int:
        start, batch = self._file.seek(0, 2), pa.record_batch([array], [""])
        with pa.ipc.new_stream(self._file, batch.schema) as writer:
            writer.write(batch)
        return start

    def _read(self, start: int | None) -> pa.Array:
        self._file.seek(start or 0)
        return pa.ipc.open_stream(self._file).read_next_batch().column(0)
