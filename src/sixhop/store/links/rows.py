"""The rows behind the links of a graph file, and their values."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np

from sixhop.base.errors import InputError
from sixhop.kernels.store import rows as kernels
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import EXACT_INTEGERS, LinkColumn, LinkKind
from sixhop.store.links.link_writer import reversed_keys
from sixhop.store.names.strings import Strings

if TYPE_CHECKING:
    import pyarrow as pa

BLOCK_ROWS = 1 << 20
NO_TEXT = -1
DATE = np.dtype("datetime64[ms]")
FIRST_DATE, LAST_DATE = np.array([datetime.min, datetime.max], DATE)
# The size of a column's section tells which of these it has. The last holds any value.
TYPES: dict[LinkKind, tuple[Any, ...]] = {
    LinkKind.NUMBER: (np.float32, np.float64),
    LinkKind.DATE: (DATE,),
    LinkKind.TEXT: (np.int8, np.int16, np.int32),
}

# Has 1 where sixhop made the row, as the way back along a mutual link of a directed graph.
MIRROR = LinkColumn("=mirror", LinkKind.NUMBER)  # No column of a user has an `=` in its name.
MIRROR_TITLE = "sixhop_mirror"  # The column that marks those rows in exports, for a later import.

Value = int | float | datetime | str
Selection = np.ndarray | range | slice
EVERY_ROW = slice(None)


class Rows:
    """Every row once, from its source to its target as it was written, and sorted so.

    The whole arrays are checked when first asked for, so kernels may trust them. `between`,
    `record` and `take` read no more than they return.
    """

    def __init__(self, file: GraphFile) -> None:
        if file.info.rows is None:
            raise InputError(
                f"{file.info.origin.name} keeps no rows. Import it with --link-columns"
            )
        self.file, self.columns = file, file.info.link_columns
        self._starts = file.array("rows.starts", np.int64, file.info.nodes + 1)
        self._targets = file.array("rows.targets", np.uint32, file.info.rows)
        self._values: dict[str, np.ndarray] = {}
        self._strings: dict[str, Strings] = {}
        self.has_mirrors = "rows.mirrors.values" in file.container.sections
        for (name, kind), prefix in prefixes([*self.columns, *[MIRROR] * self.has_mirrors]).items():
            section = f"{prefix}.values"
            width = len(file.array(section, np.uint8)) // max(len(self), 1)
            fitting = (each for each in TYPES[kind] if np.dtype(each).itemsize == width)
            self._values[name] = file.array(section, next(fitting, TYPES[kind][-1]), len(self))
            if kind == LinkKind.TEXT:
                texts = len(file.array(f"{prefix}.offsets", np.uint32)) - 1
                self._strings[name] = Strings(file, prefix, max(texts, 0))
        self._unchecked = {*self._strings}

    def __reduce__(self) -> tuple[object, ...]:
        return Rows, (self.file,)

    def __len__(self) -> int:
        return len(self._targets)

    @cached_property
    def starts(self) -> np.ndarray:
        """The first row of each node, and then the number of rows."""
        starts = self._starts
        self._check(starts[0] == 0 and starts[-1] == len(self))
        self._check((starts[1:] >= starts[:-1]).all())
        return starts

    @cached_property
    def targets(self) -> np.ndarray:
        self._check(not len(self) or self._targets.max() < self.file.info.nodes)
        return self._targets

    def values(self, name: str, rows: Selection = EVERY_ROW) -> np.ndarray:
        """Map a column: numbers or NaN, dates in UTC or NaT, or the codes of texts or NO_TEXT."""
        values = self._values[name][rows]
        if name in self._unchecked and len(values):
            self._check(values.min() >= NO_TEXT and int(values.max()) < len(self._strings[name]))
            if rows is EVERY_ROW:
                self._unchecked.discard(name)
        return values

    def mirrors(self, rows: Selection = EVERY_ROW) -> np.ndarray:
        """Tell which rows sixhop made. Leave them out where both directions count together."""
        if not self.has_mirrors:
            return np.broadcast_to(False, self._targets[rows].shape)
        return ~np.isnan(self.values(MIRROR.name, rows))

    def texts(self, name: str) -> list[str]:
        """Return the text that each code of a column stands for."""
        texts: list[str] = self.strings(name).as_arrow().to_pylist()
        return texts

    def strings(self, name: str) -> Strings:
        return self._strings[name]

    def between(self, source: int, target: int) -> range:
        """Return the rows that were written from one node to another."""
        first, last = self._starts[source : source + 2].clip(0, len(self)).tolist()
        targets, wanted = self._targets[first:last], np.uint32(target)
        start, end = targets.searchsorted(wanted), targets.searchsorted(wanted, "right")
        return range(first + int(start), first + int(end))

    def find(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return where the rows that `between` gives for each link's key start, and end."""
        firsts, ends = np.empty((2, len(keys)), np.int64)
        kernels.find(self.starts, self.targets, np.ascontiguousarray(keys), firsts, ends)
        return firsts, ends

    def of_links(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the rows behind some links, and first for each row its link's place in `keys`.

        A mutual link has the rows of both directions.
        """
        ways = [keys] if self.file.info.directed else [keys, reversed_keys(keys)]
        firsts, ends = self.find(np.column_stack(ways).ravel())
        lengths = ends - firsts
        rows = np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)
        return (np.arange(len(lengths)) // len(ways)).repeat(lengths), rows

    def sources(self, rows: np.ndarray) -> np.ndarray:
        return self.starts.searchsorted(rows, "right") - 1

    def record(self, row: int) -> dict[str, Value]:
        """Return the values that a row has."""
        return self.records(slice(row, row + 1))[0]

    def records(self, rows: Selection) -> list[dict[str, Value]]:
        records: list[dict[str, Value]] = [{} for _ in self._targets[rows]]
        found: Iterator[Value]
        for name, kind in self.columns:
            values = self.values(name, rows)
            known = np.flatnonzero(
                values != NO_TEXT if kind == LinkKind.TEXT else ~np.isnan(values)
            )
            if kind == LinkKind.TEXT:
                found = map(self._strings[name].__getitem__, values[known].tolist())
            elif kind == LinkKind.DATE:
                dates = values[known].clip(FIRST_DATE, LAST_DATE).tolist()
                found = (date.replace(tzinfo=UTC) for date in dates)
            else:
                found = map(plain_number, values[known].tolist())
            for at, value in zip(known.tolist(), found, strict=True):
                records[at][name] = value
        return records

    def take(self, rows: Selection) -> "dict[str, pa.Array]":
        """Return the values of some rows as `Builder.add_rows` takes them."""
        import pyarrow as pa

        taken = {}
        for name, kind in self.columns:
            values = self.values(name, rows)
            if kind == LinkKind.TEXT:
                texts = self._strings[name].take(values[is_known := values != NO_TEXT])
                taken[name] = texts.take(pa.array(is_known.cumsum() - 1, mask=~is_known))
            elif kind == LinkKind.DATE:
                taken[name] = pa.array(values.clip(FIRST_DATE, LAST_DATE), from_pandas=True)
            else:
                taken[name] = pa.array(values.astype(np.float64), from_pandas=True)
        return taken

    def blocks(self) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        """Yield all rows a range at a time, with their sources and targets."""
        for first in range(0, len(self), BLOCK_ROWS):
            last = min(first + BLOCK_ROWS, len(self))
            low, high = self.starts.searchsorted([first, last - 1], "right") - 1
            lengths = np.diff(self.starts[low : high + 2].clip(first, last))
            sources = np.arange(low, high + 1, dtype=np.uint32).repeat(lengths)
            yield slice(first, last), sources, self.targets[first:last]

    def _check(self, is_sound: object) -> None:
        if not is_sound:
            raise self.file.container.damaged("its rows are garbled")


def prefixes(columns: Iterable[LinkColumn]) -> dict[LinkColumn, str]:
    """Return how the names of each column's sections start."""
    numbers = count()
    return {each: f"rows.{'mirrors' if each == MIRROR else next(numbers)}" for each in columns}


def plain_number(number: float) -> int | float:
    """
    >>> plain_number(3.0), plain_number(0.5)
    (3, 0.5)
    """
    return int(number) if number.is_integer() and abs(number) <= EXACT_INTEGERS else number
