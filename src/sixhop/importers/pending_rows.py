"""Rows wait on disk until the last is read, since only then is it known what their columns hold."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from typing import BinaryIO, NamedTuple

import pyarrow as pa

from sixhop.base import progress
from sixhop.base.threads import ordered_map
from sixhop.importers.links import LinkBatch
from sixhop.tables import TableOptions
from sixhop.tables.link_values import Notation, notation_of


class _Starts(NamedTuple):
    """Where the arrays of one batch start in the file."""

    sources: int
    targets: int
    values: dict[str, int]
    mutual: int | None
    mirrors: int | None


class PendingRows:
    """The ends of its batches are a builder's entries, and not names."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._batches: list[_Starts] = []

    def add(self, batch: LinkBatch) -> None:
        ends = self._write(batch.sources), self._write(batch.targets)
        values = {name: self._write(cells) for name, cells in batch.values.items()}
        flags = (None if each is None else self._write(each) for each in batch[3:])
        self._batches.append(_Starts(*ends, values, *flags))

    def notations(self, titles: Mapping[str, str], options: TableOptions) -> dict[str, Notation]:
        """Tell how each column is written. `titles` has what some were called in their tables."""
        names = dict.fromkeys(name for starts in self._batches for name in starts.values)
        with progress.task("Reading link columns"):
            return {
                name: notation_of(partial(self._parts, name), titles.get(name, name), None, options)
                for name in names
            }

    def batches(self, notations: Mapping[str, Notation]) -> Iterator[LinkBatch]:
        """Yield the batches again, with their cells read as values."""
        return ordered_map(lambda batch: batch.typed(notations), map(self._batch, self._batches))

    def _batch(self, starts: _Starts) -> LinkBatch:
        values = {name: self._read(at) for name, at in starts.values.items()}
        flags = (None if at is None else self._read(at) for at in starts[3:])
        return LinkBatch(self._read(starts.sources), self._read(starts.targets), values, *flags)

    def _parts(self, name: str) -> Iterator[pa.Array]:
        return (self._read(each.values[name]) for each in self._batches if name in each.values)

    def _write(self, array: pa.Array) -> int:
        start, batch = self._file.seek(0, os.SEEK_END), pa.record_batch([array], [""])
        with pa.ipc.new_stream(self._file, batch.schema) as writer:
            writer.write(batch)
        return start

    def _read(self, start: int) -> pa.Array:
        self._file.seek(start)
        return pa.ipc.open_stream(self._file).read_next_batch().column(0)
