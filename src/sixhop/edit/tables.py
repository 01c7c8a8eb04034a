"""Apply tables of edits to a graph."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from sixhop.base.errors import InputError
from sixhop.base.typedefs import FilePath, Json, Name
from sixhop.edit.edits import Edits
from sixhop.edit.link_values import as_frames, with_kept_columns, with_values
from sixhop.edit.modes import Modes
from sixhop.edit.notes import with_note
from sixhop.edit.rows import RowChanges, Values
from sixhop.edit.update import Changes, Update
from sixhop.importers.link_files import is_graph_file, open_links
from sixhop.importers.links import NODE_TABLE, KnownNames, LinkBatch, Links, Reading
from sixhop.importers.plain_texts import mark
from sixhop.store.columns.values import read_column
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DESCRIPTION, LABEL, TAGS, Column
from sixhop.store.names.index import unknown_name
from sixhop.store.names.name_writer import CANONICAL_INTEGER
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import EDITED, Kind
from sixhop.store.writer import writing
from sixhop.tables import LinkColumns, TableOptions, as_file, as_source, find_columns, words
from sixhop.tables import nodes as node_tables
from sixhop.tables.layout import unsure
from sixhop.tables.nodes import Contents, Known, first_rows, open_nodes, side_named, split_tags

Files = FilePath | Sequence[os.PathLike[str]]
Pairs = Files | Iterable[tuple[Name, Name]] | Mapping[Name, Name]
NameList = Files | Iterable[Name]


@dataclass(frozen=True)
class EditTables:
    """Each is a path, a list of `Path`s, a data frame or rows. `Graph.updated` explains them."""

    add: Pairs = ()
    remove: Pairs = ()
    add_nodes: NameList = ()
    remove_nodes: NameList = ()
    rename: Pairs = ()
    aliases: Pairs = ()
    labels: Pairs = ()
    descriptions: Pairs = ()
    tags: Pairs = ()
    texts: Pairs = ()
    table: TableOptions = field(default_factory=TableOptions)

    @classmethod
    def of(cls, **given: Any) -> Self:
        """Take the tables and the options for reading them from one set of keywords."""
        given = {key: value for key, value in given.items() if value is not None}
        given["link_columns"] = LinkColumns.parse(given.get("link_columns"))
        options = {each.name for each in fields(TableOptions)} & given.keys()
        if unknown := sorted(given.keys() - options - {each.name for each in fields(cls)}):
            raise TypeError(f"updated() got an unexpected keyword argument {unknown[0]!r}")
        links = [*_each(given.get("add", ())), *_each(given.get("remove", ()))]
        for key in ("network", "language", "label_columns", "tag_columns"):
            if given.get(key) and not any(map(_is_path, links)):
                raise InputError(f"{key} goes with a graph file to add or remove")
        return cls(table=TableOptions(**{key: given.pop(key) for key in options}), **given)


class Outcome(NamedTuple):
    """`counts` has the other changes, and the edits that changed nothing.

    `unknown` has the names that the graph lacks, of those to remove or to describe.
    """

    file: GraphFile
    changes: Changes
    counts: dict[str, int]
    unknown: list[str]
    readings: list[Reading]
    dropped: dict[str, int]
    renumbered: bool

    def to_json(self) -> Json:
        facts = {"origin": str(self.file.info.origin), "file": str(self.file.path)}
        read = {"read": [*map(asdict, self.readings)], "dropped": self.dropped}
        outcome = {"unknown_names": len(self.unknown), "renumbered": self.renumbered}
        return asdict(self.changes) | self.counts | outcome | read | facts


def update_graph(
    file: GraphFile, tables: EditTables, destination: FilePath | None, *, overwrite: bool = True
) -> Outcome:
    """Apply edits, and save the result as `destination` if that is given.

    If that is the graph's own file, they go to its latest version, whoever has written that.
    """
    turn = writing(Path(destination), overwrite=overwrite) if destination else nullcontext()
    with turn as writer:
        latest = writer.latest(file) if writer else file
        editor = _Editor(latest, tables)
        update = Update(editor.edits(), editor.rows)
        if not update.is_empty:
            latest = update.save(writer) if writer else update.build()
        elif writer and not writer.replaces(latest):
            latest = writer.copy(latest)
    counts = editor.counts
    counts.update({} if editor.rows is None else editor.rows.counts)
    counts["links_already_there"] += update.already_there
    counts["links_already_absent"] += update.already_absent
    renumbered = update.renumbers and not update.is_empty
    unknown = [*editor.unknown]
    return Outcome(
        latest, update.changes, counts, unknown, editor.readings, +editor.dropped, renumbered
    )


class NodeRows(NamedTuple):
    """`side` is the one that the table is about, if it tells and the graph has two."""

    names: list[str]
    values: list[str]
    side: int | None


class _Editor:
    """Names are taken exactly, as an import takes them: `Ann` is not `ann`."""

    def __init__(self, file: GraphFile, tables: EditTables) -> None:
        self._info, self._tables, self._edits = file.info, tables, Edits(file)
        self.rows = None if file.info.rows is None else RowChanges(file)
        self._modes = Modes(self._edits) if file.info.modes else None
        site = file.info.origin.site
        self._graph = Known(
            self._count_nodes, file.info.integer_names, spell=site.typed_title if site else str
        )
        self.counts, self.dropped = Counter[str](), Counter[str]()
        self.readings: list[Reading] = []
        self.unknown: dict[str, None] = {}
        self._known_names = KnownNames(self._node_names, {**file.info.origin.terms})
        self._told: dict[Column, list[tuple[int, str]]] = defaultdict(list)  # By graph files.

    def edits(self) -> Edits:
        edits, tables = self._edits, self._tables
        edits.origin = with_note(edits.origin, EDITED)
        for rows in self._rows(tables.remove_nodes, node_tables.NODES):
            self._remove_nodes(rows)
        self._rename(self._rows(tables.rename, node_tables.RENAMES))
        for ends, values in self._links(tables.remove):
            self._remove_links(ends, values)
        for rows in self._rows(tables.add_nodes, node_tables.NODES):
            self._add_nodes(rows)
        for ends, values in self._links(tables.add, adds=True):
            self._add_links(ends, values)
        for rows in self._rows(tables.aliases, node_tables.ALIASES):
            self._set_aliases(rows)
        self._describe_nodes()
        edits.origin = replace(edits.origin, terms=self._known_names.terms)
        return edits

    def _remove_nodes(self, rows: NodeRows) -> None:
        """An alias goes without its node."""
        edits, nodes = self._edits, self._found(rows.names, rows.side)
        is_alias = (nodes != UNKNOWN) & (edits.own_nodes(rows.names) == UNKNOWN)
        is_alias &= nodes == edits.nodes(rows.names)
        edits.remove_nodes(nodes[(nodes != UNKNOWN) & ~is_alias])
        aliases = [*{*compress(rows.names, is_alias)}]
        edits.set_aliases(aliases, np.full(len(aliases), UNKNOWN))
        self.counts["aliases_changed"] += len(aliases)
        self.counts["nodes_already_absent"] += int((nodes == UNKNOWN).sum())

    def _rename(self, tables: list[NodeRows]) -> None:
        names: dict[int, str] = {}
        for rows in tables:
            new_names = self._spelt(rows.values)
            for node, name in zip(self._known(rows).tolist(), new_names, strict=True):
                if names.setdefault(node, name) != name:
                    old = self._edits.name(node)
                    raise InputError(f"{old!r} cannot become both {names[node]!r} and {name!r}")
        changed = {node: name for node, name in names.items() if name != self._edits.name(node)}
        old_names = [*map(self._edits.name, changed)]
        self._edits.rename(changed)
        if self._info.origin.site:  # As after a move, since texts link to the old titles.
            if reused := sorted({*old_names} & {*changed.values()}):
                raise InputError(f"{reused[0]!r} stays as a redirect, so no other page can take it")
            self._edits.set_aliases(old_names, np.array([*changed]))
        self._count("names", len(changed), len(names))

    def _remove_links(self, ends: list[list[str]], values: Values) -> None:
        sources, targets = (self._found(names, side) for side, names in enumerate(ends))
        self.counts["links_already_absent"] += int((np.minimum(sources, targets) < 0).sum())
        if self.rows is not None:
            is_emptied = self.rows.remove(sources, targets, values)
            sources, targets = sources[is_emptied], targets[is_emptied]
        for link_set in self._info.link_sets:
            self._edits.remove_links(link_set, sources, targets)

    def _add_nodes(self, rows: NodeRows) -> None:
        if self._modes and rows.names and rows.side is None:
            sides = " or ".join(self._info.modes or ())
            raise InputError(f"This graph has two sides. Call the column of new nodes {sides}")
        nodes = (
            self._nodes(rows.names, rows.side) if self._modes else self._edits.own_nodes(rows.names)
        )
        self.counts["nodes_already_there"] += int((nodes != UNKNOWN).sum())
        self._add([*compress(rows.names, nodes == UNKNOWN)], rows.side or 0)

    def _add(self, names: list[str], side: int) -> None:
        if self._modes:
            self._modes.add(names, side)
        else:
            self._edits.add_nodes(names)

    def _add_missing(self, names: list[str], side: int) -> None:
        self._add([*compress(names, self._nodes(names, side) == UNKNOWN)], side)

    def _add_links(self, ends: list[list[str]], values: Values) -> None:
        for side, names in enumerate(ends):
            self._add_missing(names, side)
        sources, targets = (self._nodes(names, side) for side, names in enumerate(ends))
        self.dropped["self-links"] += int((sources == targets).sum())
        if self.rows is not None:
            self.rows.add(sources, targets, values)
        for link_set in self._info.link_sets:
            self._edits.add_links(link_set, sources, targets)

    def _set_aliases(self, rows: NodeRows) -> None:
        edits, aliases, nodes = self._edits, self._spelt(rows.values), self._known(rows)
        meant: dict[str, int] = {}
        for alias, node in zip(aliases, nodes.tolist(), strict=True):
            if meant.setdefault(alias, node) != node:
                first, second = edits.name(meant[alias]), edits.name(node)
                raise InputError(f"{alias!r} cannot lead to both {first!r} and {second!r}")
        differs = (edits.nodes(aliases) != nodes) | (edits.own_nodes(aliases) != UNKNOWN)
        edits.set_aliases([*compress(aliases, differs)], nodes[differs])
        self._count("aliases", int(differs.sum()), len(aliases))

    def _describe_nodes(self) -> None:
        edits, tables = self._edits, self._tables
        labels = self._firsts(tables.labels, node_tables.LABELS, "labels")
        self._set(LABEL, "labels", dict(reversed(self._told[LABEL])) | labels)
        descriptions = self._firsts(tables.descriptions, node_tables.DESCRIPTIONS, "descriptions")
        self._set(
            DESCRIPTION, "descriptions", dict(reversed(self._told[DESCRIPTION])) | descriptions
        )
        tags: dict[int, set[str]] = {}
        for node, tag in self._by_node(tables.tags, node_tables.TAGS):
            tags.setdefault(node, set()).update(
                self._modes.tags(node, tag) if self._modes else [tag]
            )
        tags = self._with_told_tags() | tags
        self._set(TAGS, "tags", {node: sorted(each - {""}) for node, each in tags.items()})
        texts = self._firsts(tables.texts, node_tables.TEXTS, "texts")
        edits.texts |= {node: mark(text) for node, text in texts.items()}
        if edits.texts and self._info.origin.kind not in (Kind.TABLE, Kind.PYTHON):
            raise InputError("The text of a wiki's articles is updated from the wiki, with --live")

    def _with_told_tags(self) -> dict[int, set[str]]:
        """A graph file's tags are added to those that a node has, where a table's replace them."""
        tags = {node: set[str]() for node, _ in self._told[TAGS]}
        old = [node for node in tags if node < self._info.nodes and TAGS in self._info.columns]
        if old:
            stored = read_column(self._edits.file, TAGS, np.array(old)).to_pylist()
            tags |= zip(old, map(set, stored), strict=True)
        for node, tag in self._told[TAGS]:
            tags[node].update(self._modes.tags(node, tag) if self._modes else [tag])
        return tags

    def _set(self, column: Column, what: str, values: Mapping[int, str | list[str]]) -> None:
        """Leave out the values that are already so."""
        stored, old = {}, [node for node in values if node < self._info.nodes]
        if old and column in self._info.columns:
            found = read_column(self._edits.file, column, np.array(old)).to_pylist()
            stored = dict(zip(old, map(sorted, found) if column == TAGS else found, strict=True))
        changed = {n: new for n, new in values.items() if (new or None) != (stored.get(n) or None)}
        self._edits.values[column] |= changed
        self._count(what, len(changed), len(values))

    def _count(self, what: str, changed: int, given: int) -> None:
        self.counts[f"{what}_changed"] += changed
        self.counts[f"{what}_already_so"] += given - changed

    def _firsts(self, table: Pairs, contents: Contents, what: str) -> dict[int, str]:
        """A node keeps the first value that it is given, as in an import."""
        values: dict[int, str] = {}
        for node, value in self._by_node(table, contents):
            self.dropped[f"second {what} of ids"] += bool(value and values.get(node))
            values[node] = values.get(node) or value
        return values

    def _by_node(self, table: Pairs, contents: Contents) -> Iterator[tuple[int, str]]:
        """A file may tell of nodes that the graph lacks, as it may in an import."""
        for source, rows in zip(_each(table), self._rows(table, contents), strict=True):
            nodes = self._found(rows.names, rows.side)
            if not _is_path(source) or (nodes == UNKNOWN).all():
                self._known(rows)
            yield from compress(zip(nodes.tolist(), rows.values, strict=True), nodes != UNKNOWN)

    def _nodes(self, names: list[str], side: int | None) -> np.ndarray:
        if self._modes and side is not None:
            return self._modes.nodes(names, side)
        return self._edits.nodes(names)

    def _found(self, names: list[str], side: int | None) -> np.ndarray:
        nodes = self._nodes(names, side)
        self.unknown |= dict.fromkeys(compress(names, nodes == UNKNOWN))
        return nodes

    def _known(self, rows: NodeRows) -> np.ndarray:
        nodes = self._nodes(rows.names, rows.side)
        if (nodes == UNKNOWN).any():
            name = rows.names[nodes.argmin()]
            raise unknown_name(self._info.origin, name, [], self._edits.names.similar)
        return nodes

    def _spelt(self, names: list[str]) -> list[str]:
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

    def _count_nodes(self, names: list[str]) -> int:
        return int((self._edits.nodes(names) != UNKNOWN).sum())

    def _links(self, tables: Pairs, adds: bool = False) -> Iterator[tuple[list[list[str]], Values]]:
        for given in _each(tables):
            for table in as_frames(given, self._info, adds=adds):
                for batch in self._read_links(table, adds):
                    yield [self._spelt(names.to_pylist()) for names in batch[:2]], batch.values

    def _read_links(self, table: Any, adds: bool) -> Iterator[LinkBatch]:
        """Yield sources and targets, which in a two-mode graph are of its first and second side."""
        info, modes = self._info, self._info.modes or ()
        source = as_source(table, 2, self._graph.has_any, are_names=True)
        options = replace(self._tables.table, two_mode=bool(modes))
        with as_file(source, options, 2) as (source, options):
            # The sides' own columns, among any others.
            if modes and not options.columns and not is_graph_file(source):
                named = find_columns(source, options, *([tag.casefold()] for tag in modes))
                options = replace(options, columns=named if len(named) == len(modes) else ())
            is_open = options.header is None and not (info.integer_names or options.column_names)
            rows = first_rows(source, options) if is_open and _is_path(source) else []
            is_plain = bool(rows) and not words.are_column_names(rows[0].cells)
            if is_plain and self._graph.has_any(rows[0].cells):
                options = replace(options, header=False)
            options = with_kept_columns(options, info)
            titles, known = bool(info.origin.site), self._known_names
            with open_links(source, options, self.dropped, titles=titles, known=known) as links:
                # A day without changes may leave an export with nothing but its header.
                if is_plain and len(rows) == 1 and options.header is None and links.reading.taken:
                    raise unsure(Path(links.reading.file), rows[0])
                self.readings.append(reading := links.reading)
                sides = [side_named(modes, title) for title in reading.taken or links.modes or ()]
                is_swapped = sides in ([1, 0], [1, None], [None, 0])
                batches = with_values(links, info, self._tables.table)
                for batch in filter(lambda batch: len(batch[0]), batches):
                    reading.first = reading.first or [names[0].as_py() for names in batch[:2]]
                    yield batch.swapped() if is_swapped else batch
                if adds:
                    self._take_nodes(links, is_swapped)

    def _take_nodes(self, links: Links, is_swapped: bool) -> None:
        """Add the nodes that a file lists, and note what it says of them."""
        for side, alone in links.nodes:
            self._add_missing(self._spelt(alone.to_pylist()), side ^ is_swapped)
        for column, side, names, values in links.node_values:
            nodes = self._nodes(self._spelt(names.to_pylist()), side ^ is_swapped)
            self._told[column] += zip(nodes.tolist(), values.to_pylist(), strict=True)
        if links.aliases:
            aliases, nodes = (each.to_pylist() for each in links.aliases)
            self._set_aliases(NodeRows(self._spelt(nodes), aliases, None))

    def _node_names(self, names: list[str]) -> list[str | None]:
        nodes = self._edits.nodes(names).tolist()
        return [None if node == UNKNOWN else self._edits.name(node) for node in nodes]

    def _rows(self, table: Pairs | NameList, contents: Contents) -> list[NodeRows]:
        """The user's choice of columns is for the tables of links, if there are any."""
        tables, options = self._tables, replace(self._tables.table, link_columns=LinkColumns())
        if isinstance(table, str) and not Path(table).exists() and self._edits.nodes([table]) >= 0:
            raise InputError(
                f"There is no file {table}. In Python, names go in a list: [{table!r}]"
            )
        if any(map(_is_path, [*_each(tables.add), *_each(tables.remove)])):
            options = replace(options, columns=())
        return [self._read_nodes(each, contents, options) for each in _each(table)]

    def _read_nodes(self, given: Any, contents: Contents, options: TableOptions) -> NodeRows:
        """A row with a list of tags comes once for each, and once more in case it has none."""
        known, are_tags = self._graph, contents == node_tables.TAGS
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
        return NodeRows(self._spelt(names), values, side_named(self._info.modes or (), *titles))


def _is_path(table: object) -> bool:
    return isinstance(table, str | os.PathLike)


def _each(given: Any) -> Sequence[Any]:
    """A list of paths is several tables. A list of strings is one table of names."""
    is_list = isinstance(given, list | tuple)
    return given if is_list and all(isinstance(each, os.PathLike) for each in given) else [given]
