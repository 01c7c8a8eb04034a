"""Many strings in three arrays: the form in which text reaches the kernels."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from sixhop.kernels.arrays import Bools, Bytes, Int64s, Integers

if TYPE_CHECKING:
    import pyarrow as pa


def indices(numbers: Integers | list[int]) -> Int64s:
    """Return the one type of index array that kernels are compiled for."""
    return np.require(numbers, np.int64, ["C_CONTIGUOUS", "WRITEABLE"])


class Spans(NamedTuple):
    """String i is the UTF-8 in `data[starts[i] : ends[i]]`. Spans may overlap or leave gaps.

    >>> Spans.of(["ann", "", "zoë"]).take(np.array([2, 0])).strings()
    ['zoë', 'ann']
    """

    data: Bytes
    starts: Int64s
    ends: Int64s

    @classmethod
    def within(cls, data: bytes | Bytes, starts: Integers, ends: Integers) -> Self:
        """Wrap arrays in the one combination of types that kernels are compiled for."""
        view = np.frombuffer(data, np.uint8)
        view.flags.writeable = False
        return cls(view, indices(starts), indices(ends))

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode(errors="surrogatepass") for string in strings]
        offsets = np.cumsum([0, *map(len, encoded)])
        return cls.within(b"".join(encoded), offsets[:-1], offsets[1:])

    @classmethod
    def from_arrow(cls, column: "pa.Array") -> Self:
        """View a `string` or `large_string` array that has no nulls."""
        _, offsets, data = column.buffers()
        offsets = np.frombuffer(offsets, np.int64 if column.type == "large_string" else np.int32)
        offsets = offsets[column.offset : column.offset + len(column) + 1].astype(np.int64)
        return cls.within(np.frombuffer(data or b"", np.uint8), offsets[:-1], offsets[1:])

    @property
    def size(self) -> int:
        return len(self.starts)

    @property
    def lengths(self) -> Int64s:
        return self.ends - self.starts

    @property
    def total_bytes(self) -> int:
        return int(self.lengths.sum())

    def take(self, selection: Integers | Bools | slice) -> Self:
        return self.within(self.data, self.starts[selection], self.ends[selection])

    def strings(self) -> list[str]:
        data = self.data.data
        bounds = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [str(data[start:end], "utf-8", "replace") for start, end in bounds]
