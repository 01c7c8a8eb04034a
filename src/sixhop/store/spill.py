"""Arrays parked on disk."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np


class Extent(NamedTuple):
    start: int
    length: int


class Spill:
    """An append-only file without a name, which the system removes however the process ends."""

    def __init__(self, folder: Path | None, dtype: type) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._dtype: np.dtype = np.dtype(dtype)
        self.length = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def append(self, items: np.ndarray) -> Extent:
        extent = Extent(self.length, len(items))
        self._file.seek(self.length * self._dtype.itemsize)
        self._file.write(items.data)
        self.length += len(items)
        return extent

    def read(self, extents: Sequence[Extent]) -> np.ndarray:
        items = np.empty(sum(extent.length for extent in extents), self._dtype)
        filled = 0
        for start, length in extents:
            self.read_into(start, items[filled : filled + length])
            filled += length
        return items

    def read_into(self, start: int, items: np.ndarray) -> None:
        self._file.seek(start * self._dtype.itemsize)
        self._file.readinto(items.data)

    def blocks(self, length: int) -> Iterator[np.ndarray]:
        for start in range(0, self.length, length):
            yield self.read([Extent(start, min(length, self.length - start))])
