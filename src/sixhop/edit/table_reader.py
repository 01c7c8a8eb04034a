"""Read tables of edits with a graph at hand, which tells their headers, sides and link columns."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sixhop.base.errors import InputError
from sixhop.edit.edits import Edits
from sixhop.edit.rows import LinkValues
from sixhop.importers.link_files import is_graph_file, open_links
from sixhop.importers.links import NODE_TABLE, KnownNames, Links, Reading
from sixhop.store.info import Info
from sixhop.store.names.name_writer import CANONICAL_INTEGER
from sixhop.store.names.strings import UNKNOWN
from sixhop.tables import (
    LinkColumns,
    TableOptions,
    as_file,
    as_source,
    find_columns,
    name_column,
    words,
)
from sixhop.tables import nodes as node_tables
from sixhop.tables.layout import unsure
from sixhop.tables.link_values import Notation, notation_of
from sixhop.tables.nodes import Contents, Known, first_rows, open_nodes, side_named, split_tags
from sixhop.tables.objects import Source, value_column
from sixhop.tables.text import Row

_UNTITLED = re.compile(r"^column ?(\d+)(?: \(.*)?$")  # As a column without a header is called.


class NodeRows(NamedTuple):
    """`side` is the one that the table is about, if it tells and the graph has two."""

    names: list[str]
    values: list[str]
    side: int | None


class LinkRows(NamedTuple):
    """In a two-mode graph the sources are of the first side, and the targets of the second."""

    ends: list[list[str]]
    values: LinkValues


class LinkTable(NamedTuple):
    """With `is_swapped`, what `links` calls the first side is the graph's second."""

    rows: Iterator[LinkRows]
    links: Links
    is_swapped: bool


class TableReader:
    """`readings` tell how each table was read, and `dropped` counts what was set aside."""

    def __init__(self, edits: Edits, options: TableOptions, *, has_link_files: bool) -> None:
        self._edits, self._info, self._options = edits, edits.file.info, options
        site = self._info.origin.site
        self._graph = Known(
            self._count_nodes, self._info.integer_names, spell=site.typed_title if site else str
        )
        # The user's choice of columns is for the files of links, if there are any.
        columns = () if has_link_files else options.columns
        self._node_options = replace(options, columns=columns, link_columns=LinkColumns())
        self.known_names = KnownNames(self._node_names, {**self._info.origin.terms})
        self.readings: list[Reading] = []
        self.dropped = Counter[str]()

    def nodes(self, tables: Any, contents: Contents) -> list[NodeRows]:
        is_missing = isinstance(tables, str) and not Path(tables).exists()
        if is_missing and self._edits.nodes([tables]) >= 0:
            raise InputError(
                f"There is no file {tables}. In Python, names go in a list: [{tables!r}]"
            )
        return [self._read_nodes(table, contents) for table in each_table(tables)]

    def link_tables(self, tables: Any, *, adds: bool) -> Iterator[Any]:
        """Yield what to give `open_links`, in turn."""
        for table in each_table(tables):
            yield from _as_frames(table, self._info, adds=adds)

    @contextmanager
    def open_links(self, table: Any) -> Iterator[LinkTable]:
        info, modes = self._info, self._info.modes or ()
        source = as_source(table, 2, self._graph.has_any, are_names=True)
        options = replace(self._options, two_mode=bool(modes))
        with as_file(source, options, 2) as (source, options):
            options, doubtful = self._with_header(source, _with_sides(source, options, modes))
            options = _with_kept_columns(options, info)
            titles, known = bool(info.origin.site), self.known_names
            with open_links(source, options, self.dropped, titles=titles, known=known) as links:
                if doubtful and links.reading.taken:
                    raise unsure(Path(links.reading.file), doubtful)
                self.readings.append(links.reading)
                taken = links.reading.taken or links.modes or ()
                sides = [side_named(modes, title) for title in taken]
                is_swapped = sides in ([1, 0], [1, None], [None, 0])
                yield LinkTable(self._link_rows(links, is_swapped), links, is_swapped)

    def spelt(self, names: list[str]) -> list[str]:
        """On a wiki, a name that the graph lacks is brought into the form of a title."""
        origin, names = self._info.origin, names.copy()
        for row in np.flatnonzero(self._edits.nodes(names) == UNKNOWN):
            name = names[row] = origin.site.typed_title(names[row]) if origin.site else names[row]
            if not name.isascii() and not origin.site:  # Older files may hold decomposed names.
                decomposed = unicodedata.normalize("NFD", name)
                names[row] = decomposed if self._edits.nodes([decomposed]) >= 0 else name
            if not name:
                raise InputError("A name cannot be empty")
            if self._edits.integer_names and not re.fullmatch(CANONICAL_INTEGER, name):
                raise InputError(
                    f"The names in {origin.name} are integers, and {name!r} is not one"
                )
        return names

    def _with_header(
        self, source: Source, options: TableOptions
    ) -> tuple[TableOptions, Row | None]:
        """A first row with a node in it is no header. Return too a lone row that may be one.

        A day without changes may leave an export with nothing but its header.
        """
        is_open = options.header is None and not (self._info.integer_names or options.column_names)
        rows = first_rows(source, options) if is_open and isinstance(source, Path) else []
        if not rows or words.are_column_names(rows[0].cells):
            return options, None
        if self._graph.has_any(rows[0].cells):
            return replace(options, header=False), None
        return options, rows[0] if len(rows) == 1 else None

    def _link_rows(self, links: Links, is_swapped: bool) -> Iterator[LinkRows]:
        reading, notations = links.reading, {}
        if self._info.link_columns:
            links.batches = [*links.batches]  # Any cell may tell how its column is written.
            notations = _notations(links, self._info, self._options)
            reading.kept = {name: str(notation) for name, notation in notations.items()}
            reading.advice = ""
        links.batches = (batch.typed(notations) for batch in links.batches)
        for batch in links.as_stored(directed=self._info.directed):
            if len(batch.sources):
                ends = [batch.sources.to_pylist(), batch.targets.to_pylist()]
                reading.first = reading.first or [names[0] for names in ends]
                yield LinkRows([*map(self.spelt, ends[::-1] if is_swapped else ends)], batch.values)

    def _read_nodes(self, given: Any, contents: Contents) -> NodeRows:
        """A row with a list of tags comes once for each, and once more in case it has none."""
        known, options = self._graph, self._node_options
        are_tags = contents == node_tables.TAGS
        are_names = contents in (node_tables.RENAMES, node_tables.ALIASES)
        has_node = known.has_any if are_tags else None
        source = as_source(given, contents.width, has_node, are_names=are_names)
        option = "--columns A,B" if contents.titles else "--columns NAME"
        with open_nodes(source, contents, options, known, self.dropped, option) as table:
            if not table:
                return NodeRows([], [], None)
            preview, names, values = table.preview, [], []
            reading = Reading(preview.path.name, NODE_TABLE, *table.titles())
            for batch in table.batches(table.columns[1:] * are_tags):
                reading.first = reading.first or [c[0].as_py() for c in batch[: contents.width]]
                names += batch[0].to_pylist()
                if are_tags:
                    rows, tags = split_tags(batch[2], preview.names[table.columns[1]])
                    names += batch[0].take(rows).to_pylist()
                    values += [""] * len(batch[0]) + tags.to_pylist()
                elif contents.titles:
                    values += batch[1].to_pylist()
        self.readings.append(reading)
        titles = preview.names[table.columns[0]], preview.path.name
        return NodeRows(self.spelt(names), values, side_named(self._info.modes or (), *titles))

    def _count_nodes(self, names: list[str]) -> int:
        return int((self._edits.nodes(names) != UNKNOWN).sum())

    def _node_names(self, names: list[str]) -> list[str | None]:
        nodes = self._edits.nodes(names).tolist()
        return [None if node == UNKNOWN else self._edits.name(node) for node in nodes]


def is_path(table: object) -> bool:
    return isinstance(table, str | os.PathLike)


def each_table(given: Any) -> Sequence[Any]:
    """A list of paths is several tables. A list of strings is one table of names."""
    is_list = isinstance(given, list | tuple)
    return given if is_list and all(isinstance(each, os.PathLike) for each in given) else [given]


def _with_sides(source: Source, options: TableOptions, modes: Sequence[str]) -> TableOptions:
    """Take the columns that are named after the two sides, among any others."""
    if not modes or options.columns or is_graph_file(source):
        return options
    named = find_columns(source, options, *([tag.casefold()] for tag in modes))
    return replace(options, columns=named if len(named) == len(modes) else ())


def _with_kept_columns(options: TableOptions, info: Info) -> TableOptions:
    """Ask a table for each link column by its name, unless the options say where to find it."""
    columns = {name: _UNTITLED.sub(r"\1", name) for name, _ in info.link_columns}
    asked = options.link_columns
    for name, column in asked.named:
        columns[_kept(name or column, info)] = column
    if asked and info.rows is None:
        raise InputError(f"{info.origin.name} keeps no rows. Import it with --link-columns")
    return replace(options, link_columns=LinkColumns((*columns.items(),), optional=True))


def _notations(links: Links, info: Info, options: TableOptions) -> dict[str, Notation]:
    """Tell how a table writes each link column that it has. `options` are the user's own."""
    reading, notations = links.reading, {}
    for name, kind in info.link_columns:
        if parts := [batch.values[name] for batch in links.batches if name in batch.values]:
            notations[name] = notation_of(parts.copy, f"{reading.file}: {name}", kind, options)
    for name, column in options.link_columns.named:
        if links.batches and _kept(name or column, info) not in notations:
            raise InputError(f"{reading.file} has no column {column!r}")
    is_untitled = reading.left and all(map(_UNTITLED.match, [*reading.taken, *reading.left]))
    if is_untitled and not (notations or options.columns):
        raise InputError(
            f"{reading.file} has more than two columns, and no header to tell what they are. Give"
            f" such as --link-columns {info.link_columns[0].name}=3, or --columns 1,2 to leave them"
        )
    return notations


def _as_frames(table: Any, info: Info, *, adds: bool) -> Sequence[Any]:
    """Turn Python's rows into frames if they have values: in a dict, or in the columns' order.

    Rows to remove share a frame only if they name the same columns, since only those must match.
    """
    is_view = type(table).__name__.endswith("DataView")  # NetworkX's edges, with their data.
    is_rows = is_view or isinstance(table, list | tuple | set | Iterator)
    if not (info.link_columns and is_rows) or hasattr(table, "__arrow_c_stream__"):
        return [table]
    rows, names = [*table], [name for name, _ in info.link_columns]
    if not all(isinstance(row, tuple | list) for row in rows) or {*map(len, rows)} <= {2}:
        return [rows]

    def values_of(row: Sequence[Any]) -> dict[str, Any]:
        if len(row) == 3 and isinstance(row[2], Mapping):
            return {_kept(str(name), info): value for name, value in row[2].items()}
        if len(row) not in (2, 2 + len(names)):
            raise InputError(f"A row is a source, a target and {', '.join(names)}, not {row!r}")
        return dict(zip(names, row[2:], strict=False))

    groups = defaultdict(list)
    for row in rows:
        values = values_of(row)
        groups[tuple(names if adds else sorted(values))].append((row[0], row[1], values))
    frames = []
    for columns in sorted(groups):
        sources, targets, records = zip(*groups[columns], strict=True)
        frame = {"source": name_column([*sources], "sources")}
        frame["target"] = name_column([*targets], "targets")
        for name in columns:
            frame[name] = value_column([record.get(name) for record in records], name)
        frames.append(frame)
    return frames


def _kept(name: str, info: Info) -> str:
    names = [column.name for column in info.link_columns]
    if found := [each for each in names if each.casefold() == name.casefold()]:
        return found[0]
    raise InputError(
        f"{info.origin.name} has no link column {name!r}. "
        + (f"It has {', '.join(names)}" if names else "Import it with --link-columns")
    )
