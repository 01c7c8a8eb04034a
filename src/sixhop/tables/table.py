"""An open table: which of its columns are taken, and its rows in batches."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.comparisons import Comparison
from sixhop.base.errors import InputError
from sixhop.tables.blocks import Batch, read_blocks
from sixhop.tables.cells import NameCleaner, as_text, clean_together, composed
from sixhop.tables.columns import Preview, Purpose, TableOptions
from sixhop.tables.layout import LayoutPicker, unsure
from sixhop.tables.objects import name_column
from sixhop.tables.sample import Sample
from sixhop.tables.text import Row
from sixhop.tables.typed import Typed, in_memory
from sixhop.tables.where import ColumnTest, NoRowPassesError

PREVIEW_ROWS = 1 << 16
GLANCE_ROWS = 1 << 10  # Enough where the columns are already chosen.
MAX_TYPES = 5  # A column of so few words may be one to choose rows by.


class Table(ABC):
    """`columns` are the positions of the columns taken. `dropped` counts what is set aside."""

    preview: Preview
    columns: tuple[int, ...]
    _has_nulls = False

    def __init__(self, options: TableOptions, dropped: Counter[str]) -> None:
        self.options, self.dropped = options, dropped

    @property
    def others(self) -> list[int]:
        return [at for at in self.preview.usable if at not in self.columns]

    def link_columns(self, apart: Sequence[int] = ()) -> dict[str, int]:
        """Return the position of each link column by its name. `all` leaves out those `apart`."""
        preview, asked = self.preview, self.options.link_columns
        named = [*map(preview.find, asked.columns)]
        others = [at for at in self.others if asked.everything and at not in (*named, *apart)]

        def title(at: int) -> str:
            return preview.names[at] or f"column{at + 1}"

        titles = [
            column if at is None or column.casefold() == "type" else title(at)
            for at, column in zip(named, asked.columns, strict=True)
        ]
        found = zip(asked.names(titles, [*map(title, others)]), [*named, *others], strict=True)
        return {name: at for name, at in found if at is not None and at not in self.columns}

    def titles(self, extra: Sequence[int] = ()) -> tuple[list[str], list[str]]:
        """Describe the columns taken, and those left: with their values, if they have few."""
        preview, taken = self.preview, dict.fromkeys([*self.columns, *extra])
        left = []
        for at, cells in enumerate(preview.values):
            if at not in taken and (preview.names[at] or any(cells)):
                values = sorted(set(cells) - {""})
                are_types = 1 < len(values) <= MAX_TYPES and all(map(str.isidentifier, values))
                left.append(preview.title(at) + f" ({', '.join(values)})" * are_types)
        return [*map(preview.title, taken)], left

    def batches(self, extra: Sequence[int] = (), *, keep_types: bool = True) -> Iterator[Batch]:
        """Yield the names in the columns taken, followed by the `extra` columns as they are.

        With `keep_types` each has one type in all batches, for which JSON is read whole.
        """
        preview, count = self.preview, len(self.columns)
        cleaners = [
            NameCleaner(f"{preview.path}: {preview.title(at)}", has_nulls=self._has_nulls)
            for at in self.columns
        ]
        where = self._tests()
        kept = left_out = 0
        for batch in self._read(
            [*extra, *where], self.dropped, keep_types=keep_types and bool(extra)
        ):
            if where:
                batch, tested = batch[: -len(where)], batch[-len(where) :]
                keep = pa.array(np.all([*map(ColumnTest.passing, where.values(), tested)], axis=0))
                kept, left_out = kept + keep.true_count, left_out + keep.false_count
                batch = tuple(column.filter(keep) for column in batch)
            if len(batch[0]):
                yield (*self._clean(cleaners, batch[:count]), *batch[count:])
        if left_out:
            self.dropped["rows that --where leaves out"] += left_out
        if left_out and not kept:
            asked = preview.ask("no row has the values that --where asks for", "Give other values")
            raise NoRowPassesError(*asked.args)

    def _tests(self) -> dict[int, ColumnTest]:
        def parts(at: int) -> Iterator[pa.Array]:
            return (batch[-1] for batch in self._read([at], Counter(), keep_types=False))

        preview, by_column = self.preview, dict[int, list[Comparison]]()
        for each in self.options.comparisons(preview.names):
            by_column.setdefault(preview.position(each.column, "--where"), []).append(each)
        return {
            at: ColumnTest(some, preview.title(at), partial(parts, at), self.options)
            for at, some in by_column.items()
        }

    def _clean(self, cleaners: Sequence[NameCleaner], names: Batch) -> Sequence[pa.Array]:
        return clean_together(cleaners, names)

    @abstractmethod
    def _read(
        self, extra: Sequence[int], dropped: Counter[str], *, keep_types: bool
    ) -> Iterator[Batch]: ...


class TextTable(Table):
    def __init__(
        self, sample: Sample, purpose: Purpose, options: TableOptions, dropped: Counter[str]
    ) -> None:
        super().__init__(options, dropped)
        self._layout = LayoutPicker(sample, purpose, options).pick()
        self.preview, self.columns = self._layout.preview, self._layout.columns

    def _read(
        self, extra: Sequence[int], dropped: Counter[str], *, keep_types: bool
    ) -> Iterator[Batch]:
        layout = replace(self._layout, extra=tuple(extra))
        dropped.update(layout.set_aside)
        with layout.sample.blocks() as blocks:
            batches = read_blocks(layout, blocks, dropped)
            yield from self._settle(layout.doubtful, batches) if layout.doubtful else batches

    def _settle(self, doubtful: Row, batches: Iterator[Batch]) -> Iterator[Batch]:
        """Pass batches on, and stop at the end if no other row shares a name with this one."""
        names, rows = doubtful.pick(self.columns), 0
        for batch in batches:
            yield batch
            rows += len(batch[0])
            shares = reduce(pc.or_, (pc.is_in(c, pa.array(names)) for c in batch[: len(names)]))
            differs = reduce(pc.or_, map(pc.not_equal, batch, names))  # A header may be repeated.
            if pc.and_(shares, differs).true_count:
                break
        else:
            if rows > 1:
                raise unsure(self.preview.path, doubtful)
        yield from batches


class TypedTable(Table):
    _preview_rows, _has_nulls = PREVIEW_ROWS, True

    def __init__(
        self,
        path: Path,
        source: Typed,
        purpose: Purpose,
        options: TableOptions,
        dropped: Counter[str],
    ) -> None:
        super().__init__(options, dropped)
        self._source = source
        with closing(source.read(range(len(source.names)), False)) as batches:
            first = next(batches, [pa.nulls(0)] * len(source.names))
            is_whole = len(first[0]) <= self._preview_rows and next(batches, None) is None
        rows = min(self._preview_rows, 8 * PREVIEW_ROWS // len(first))
        values = [_shown(column[:rows]) for column in first]
        self.preview = Preview(path, source.names, values, is_whole)
        self.columns = purpose.pick(self.preview, options)
        self._check(first, purpose)

    def _check(self, first: Sequence[pa.Array], purpose: Purpose) -> None:
        for at in self.columns:
            if pa.types.is_floating(first[at].type) and any(
                c.count(".") and "e" not in c for c in self.preview.values[at]
            ):
                raise InputError(
                    f"{self.preview.path}: column {self.preview.title(at)!r} holds fractions, "
                    f"which are not names. Pick other columns with {purpose.option}"
                )

    def _read(
        self, extra: Sequence[int], dropped: Counter[str], *, keep_types: bool
    ) -> Iterator[Batch]:
        count = len(self.columns)
        for batch in self._source.read([*self.columns, *extra], keep_types):
            batch = [*map(as_text, batch[:count]), *map(_without_views, batch[count:])]
            filled = reduce(pc.or_, (pc.not_equal(column, "") for column in batch[:count]))
            if filled.false_count:
                dropped["rows without names"] += filled.false_count
                batch = [column.filter(filled) for column in batch]
            yield tuple(batch)

    def _clean(self, cleaners: Sequence[NameCleaner], names: Batch) -> Sequence[pa.Array]:
        return [*map(composed, names)] if self._source.verbatim else super()._clean(cleaners, names)


class MemoryTable(TypedTable):
    """A table from Python. A string there is meant as it is, so names are only composed."""

    def __init__(
        self, data: pa.Table, purpose: Purpose, options: TableOptions, dropped: Counter[str]
    ) -> None:
        self.data = data
        if options.columns:
            self._preview_rows = GLANCE_ROWS
        name = Path("The data frame" if any(data.column_names) else "The list")
        super().__init__(name, in_memory(data), purpose, options, dropped)

    def _check(self, first: Sequence[pa.Array], purpose: Purpose) -> None:
        nodes = self.data[self.columns[0]]
        if not purpose.is_graph:  # A link's ends are checked whole, as they may not be missing.
            name_column(nodes.drop_null() if nodes.null_count else nodes, "nodes")

    def _read(
        self, extra: Sequence[int], dropped: Counter[str], *, keep_types: bool
    ) -> Iterator[Batch]:
        count = len(self.columns)
        for batch in self._source.read([*self.columns, *extra], True):
            yield (*map(as_text, batch[:count]), *map(_without_views, batch[count:]))


def _without_views(column: pa.Array) -> pa.Array:
    """Polars hands over strings in a form that Arrow cannot filter."""
    return column.cast(pa.large_string()) if column.type == pa.string_view() else column


def _shown(column: pa.Array) -> list[str]:
    try:
        return as_text(column).to_pylist()
    except pa.ArrowException:  # Bytes, say. That matters only if the column is taken.
        return [""] * len(column)
