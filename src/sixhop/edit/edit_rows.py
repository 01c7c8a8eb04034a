"""Read one table of edits, from a file, a data frame or Python's rows.

Such a table may have a single row, which is too little to tell its header or its columns by. The
names that the graph has tell instead.
"""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.importers.link_files import open_links
from sixhop.importers.links import NODE_TABLE, Reading
from sixhop.store.info import Info
from sixhop.store.names.index import as_text
from sixhop.tables import (
    LINKS,
    NAMES,
    Table,
    TableOptions,
    as_file,
    as_list,
    cells,
    find_columns,
    open_table,
    words,
)
from sixhop.tables.columns import Preview
from sixhop.tables.layout import unsure
from sixhop.tables.sample import ANY_SEPARATOR, take_sample
from sixhop.tables.table import TypedTable
from sixhop.tables.text import COMMENT, Row
from sixhop.tables.typed import in_memory, is_typed

SCORED_ROWS, MAX_DICT_COLUMNS = 1000, 40
_FRAME = Path("The data frame")


class Shape(NamedTuple):
    """What a table has beside its column of nodes."""

    titles: tuple[str, ...] = ()  # What a header may call the values. Without any, there are none.
    value_first: bool = False
    has_lists: bool = False


NODES = Shape()
RENAMES = Shape(("new", "to", "after"))
ALIASES = Shape(("alias", "aliases", "redirect"), value_first=True)
LABELS = Shape(words.LABEL_WORDS)
DESCRIPTIONS, TEXTS = Shape(("description",)), Shape(("text",))
TAGS = Shape(("tag", "tags", "category", "categories"), has_lists=True)
_NODE_WORDS = words.NODE_WORDS | {"old", "from", "before", "username"}


class NodeRows(NamedTuple):
    """`side` is the one that the table is about, if it tells and the graph has two."""

    names: list[str]
    values: list[str]
    side: int | None = None


def is_path(table: object) -> bool:
    return isinstance(table, str | os.PathLike)


class RowReader:
    """`knows` tells which names the graph has. `readings` says how each file was read."""

    def __init__(self, info: Info, knows: Callable[[list[str]], np.ndarray]) -> None:
        self._info, self._knows = info, knows
        self.dropped = Counter[str]()
        self.readings: list[Reading] = []

    def links(self, table: Any, options: TableOptions) -> Iterator[Sequence[list[str]]]:
        """Yield sources and targets, which in a two-mode graph are of its first and second side."""
        if is_path(table):
            yield from self._links_in_file(Path(table), options)
        elif (frame := self._frame(table)) is not None:
            typed = TypedTable(_FRAME, in_memory(frame), LINKS, options, self.dropped)
            for batch in typed.batches():
                yield [column.to_pylist() for column in batch][:: self._order(typed.titles()[0])]
        else:
            yield _columns(table)

    def nodes(self, table: Any, shape: Shape, options: TableOptions) -> NodeRows:
        """A row whose value is a list comes once for each item."""
        if (source := Path(table) if is_path(table) else self._frame(table)) is not None:
            with self._opened(source, shape, options) as opened:
                return self._read(opened, shape, options) if opened else NodeRows([], [])
        if shape == NODES:
            return NodeRows([*map(as_text, _listed(table))], [])
        first, second = _columns(table, "")
        return NodeRows(second, first) if shape.value_first else NodeRows(first, second)

    def _frame(self, table: Any) -> pa.Table | None:
        """Return a data frame as Arrow's. A dict is one if its keys are titles, and no nodes."""
        is_frame = hasattr(table, "columns") and hasattr(table, "__arrow_c_stream__")
        if isinstance(table, dict) and 0 < len(table) <= MAX_DICT_COLUMNS:
            titles = [*map(str, table)]
            is_frame = words.are_column_names(titles) and not self._knows(titles).any()
            is_frame &= not any(isinstance(column, str) for column in table.values())
        try:
            return pa.table(table) if is_frame else None
        except (pa.ArrowException, TypeError, ValueError) as error:
            raise InputError(f"{_FRAME} cannot be read: {error}") from None

    def _links_in_file(self, path: Path, options: TableOptions) -> Iterator[Sequence[list[str]]]:
        info = self._info
        with as_file(path, replace(options, two_mode=bool(info.modes)), 2) as (path, options):
            if info.modes and not options.columns:  # The sides' own columns, among any others.
                named = find_columns(path, options, *([tag.casefold()] for tag in info.modes))
                options = replace(options, columns=named if len(named) == len(info.modes) else ())
            if options.header is None and not (info.integer_names or options.column_names):
                first = _first_rows(path, options, ANY_SEPARATOR)[:1]
                if (
                    first
                    and self._has_node(first[0])
                    and not words.are_column_names(first[0].cells)
                ):
                    options = replace(options, header=False)
            with open_links(path, options, self.dropped, titles=bool(info.origin.site)) as links:
                self.readings.append(reading := links.reading)
                for batch in filter(lambda batch: len(batch[0]), links.batches):
                    ends = [column.to_pylist() for column in batch]
                    reading.first = reading.first or [names[0] for names in ends]
                    yield ends[:: self._order(reading.taken)]
                    if info.directed and links.directed is False:
                        yield ends[::-1]

    def _order(self, titles: Sequence[str]) -> int:
        """Return -1 if the titles put the second side first."""
        sides = [*map(self._side, titles)]
        return -1 if sides in ([1, 0], [1, None], [None, 0]) else 1

    def _side(self, title: str) -> int | None:
        modes = self._info.modes or ()
        alike = [title == mode for mode in modes]
        alike = alike if any(alike) else [words.same_thing(title, mode) for mode in modes]
        return alike.index(True) if sum(alike) == 1 else None

    @contextmanager
    def _opened(
        self, table: Path | pa.Table, shape: Shape, options: TableOptions
    ) -> Iterator[Table | None]:
        """The column of nodes alone is taken, since a value may be empty."""
        choose = partial(self._choose, shape, options.columns)
        purpose = replace(NAMES, by_name=lambda _: (), choose=lambda preview: choose(preview)[:1])
        options = replace(options, columns=(), also=options.columns)
        if not isinstance(table, Path):
            yield TypedTable(_FRAME, in_memory(table), purpose, options, self.dropped)
            return
        with as_file(table, options) as (path, options):
            options = self._with_separator(path, shape, options)
            rows = _first_rows(path, options, "\t")
            if rows and options.header is None and not options.column_names:
                options = replace(options, header=self._is_header(path, rows, shape))
            with open_table(path, purpose, options, self.dropped) as opened:
                yield opened

    def _with_separator(self, path: Path, shape: Shape, options: TableOptions) -> TableOptions:
        """In a list of names a comma is part of a name, unless something shows otherwise."""
        if options.separator is not None or not (rows := _first_rows(path, options, "\t")):
            return options
        if shape != NODES or options.also or options.where or self._info.integer_names:
            separator = take_sample(path, options, ANY_SEPARATOR).dialect.separator
            return replace(options, separator=separator)
        for mark in ",;|":
            if mark in rows[0].text and f"{mark} " not in rows[0].text:  # Not `Title, The`.
                divided = replace(options, separator=mark)
                row = _first_rows(path, divided, mark)[:1]
                if row and (options.header or _is_wordy(row[0], shape)):
                    return divided
        return options

    def _is_header(self, path: Path, rows: list[Row], shape: Shape) -> bool:
        first, *below = rows
        if len(first.cells) > 1 and not first.cells[0]:  # It stands above a data frame's index.
            return True
        if self._has_node(first):
            if words.are_column_names(first.cells):
                raise unsure(path, first)
            return False
        if self._info.integer_names and below:
            return not any(map(cells.NUMBER.fullmatch, first.cells))
        return _is_wordy(first, shape)

    def _has_node(self, row: Row) -> bool:
        return bool(self._knows([cell.removesuffix(".0") for cell in row.cells]).any())

    def _choose(
        self, shape: Shape, given: Sequence[str | int], preview: Preview
    ) -> tuple[int, ...]:
        """Return the column of nodes, and then any of values."""
        count, order = 1 + (shape != NODES), -1 if shape.value_first else 1
        option = "--columns A,B" if count == 2 else "--columns NAME"
        if given:
            if len(given) != count:
                raise InputError(f"{preview.path}: choose {count} column(s), as in {option}")
            return tuple(preview.position(column, option) for column in given)[::order]
        if len(preview.names) == count and not preview.has_header:
            return tuple(range(count))[::order]
        known = {at: self._count_known(preview.values[at]) for at in preview.usable}
        said = {at: words.words(preview.names[at]) for at in known}
        titled = [at for title in shape.titles for at in known if title in said[at]]
        titled = [at for at in titled if not known[at] or sum(known.values()) > known[at]]
        values = sorted(titled, key=lambda at: len(said[at]))[:1]
        nodes = free = [at for at in known if at not in values]
        most = max(map(known.__getitem__, free), default=0)
        for is_likelier in (
            lambda at: 2 * known[at] >= most,
            lambda at: self._info.integer_names and _are_numbers(preview.values[at]),
            lambda at: not _NODE_WORDS.isdisjoint(said[at]),
            lambda at: len(known) == count and at == free[0],
        ):
            nodes = [*filter(is_likelier, nodes)] or nodes
        values = values or [at for at in known if at not in nodes and shape != NODES]
        if len(nodes) != 1 or len(nodes + values) != count:
            raise preview.ask("cannot tell which columns to read", f"Pick them with {option}")
        return (*nodes, *values)

    def _count_known(self, column: Sequence[str]) -> int:
        names = {cell.removesuffix(".0") for cell in column[:SCORED_ROWS]} - {""}
        if site := self._info.origin.site:
            names = {*map(site.typed_title, names)}
        return int(self._knows([*names]).sum())

    def _read(self, table: Table, shape: Shape, options: TableOptions) -> NodeRows:
        preview, names, values = table.preview, [], []
        extra = self._choose(shape, options.columns, preview)[1:]
        cleaner = cells.NameCleaner(str(preview.path))
        for column, *more in table.batches(extra):
            names += column.to_pylist()
            for each in map(cells.as_text, more):
                values += (cells.composed if shape.has_lists else cleaner.clean)(each).to_pylist()
        taken, left = table.titles(extra)
        self.readings.append(
            Reading(preview.path.name, NODE_TABLE, taken, left, names[:1] + values[:1])
        )
        if shape.has_lists:
            lists = ([cell] if (items := as_list(cell)) is None else items for cell in values)
            names, values = _columns(zip(names, lists, strict=True), "")
        sides = (
            self._side(title) for title in (preview.names[table.columns[0]], preview.path.name)
        )
        return NodeRows(names, values, next((side for side in sides if side is not None), None))


def _first_rows(path: Path, options: TableOptions, separators: str) -> list[Row]:
    """A file that is no text table has none. Reading it tells of anything that is wrong with it."""
    with suppress(InputError):
        if not is_typed(streams.head(path)):
            rows = take_sample(path, options, separators).rows
            return [row for row in rows if not COMMENT.match(row.text)]
    return []


def _are_numbers(column: Sequence[str]) -> bool:
    return all(map(cells.NUMBER.fullmatch, filter(None, column)))


def _is_wordy(row: Row, shape: Shape) -> bool:
    """Tell whether a row has words that a header would."""
    said, usual = filter(None, map(words.words, row.cells)), _NODE_WORDS.union(shape.titles)
    return words.are_column_names(row.cells) or any(map(usual.issuperset, said))


def _listed(rows: Any) -> Iterable[Any]:
    if not isinstance(rows, Iterable):
        raise InputError(f"Give a list or the path of a table, not {rows!r}")
    return rows


def _columns(rows: Any, nothing: Any = None) -> list[list[str]]:
    """A list in the second place stands for a row with each of its items.

    An empty list stands for a row with `nothing`, and so does None.
    """
    is_series = hasattr(rows, "iloc")
    # NetworkX's edges are a mapping from pairs.
    if is_series or (isinstance(rows, Mapping) and not isinstance(next(iter(rows), 0), tuple)):
        rows = (rows.dropna() if is_series else rows).items()
    columns: list[list[str]] = [[], []]
    for row in _listed(rows):
        if isinstance(row, str | Mapping) or not isinstance(row, Collection) or len(row) != 2:
            raise InputError(f"Give pairs, such as [('ann', 'bob')]. {row!r:.60} is not one")
        name, values = row
        values = values if isinstance(values, list | tuple | set) else [values]
        for value in values or [nothing] * (nothing is not None):
            columns[0].append(as_text(name))
            columns[1].append(as_text(nothing if value is None else value))
    return columns
