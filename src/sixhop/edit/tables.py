"""Apply tables of edits to a graph."""

import os
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from sixhop.base.errors import InputError
from sixhop.base.typedefs import FilePath, Json, Name
from sixhop.edit.edits import Edits
from sixhop.edit.modes import Modes
from sixhop.edit.notes import with_note
from sixhop.edit.rows import RowChanges
from sixhop.edit.table_reader import LinkRows, NodeRows, TableReader, each_table, is_path
from sixhop.edit.update import Changes, Update
from sixhop.importers.links import Links, Reading
from sixhop.importers.plain_texts import mark
from sixhop.store.atomic import Permissions, permissions_of
from sixhop.store.columns.values import read_column
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DESCRIPTION, DISAMBIGUATION, LABEL, TAGS, Column
from sixhop.store.names.index import unknown_name
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import EDITED, Kind
from sixhop.store.writer import writing
from sixhop.tables import LinkColumns, TableOptions
from sixhop.tables import nodes as node_tables
from sixhop.tables.nodes import Contents

Files = FilePath | Sequence[os.PathLike[str]]
Pairs = Files | Iterable[tuple[Name, Name]] | Mapping[Name, Name]
NameList = Files | Iterable[Name]
ByNode = Mapping[int, Any]  # Of some nodes, in one column.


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
        for key in ("label_columns", "tag_columns"):
            if isinstance(given.get(key), str):
                given[key] = [given[key]]
        options = {each.name for each in fields(TableOptions)} & given.keys()
        if unknown := sorted(given.keys() - options - {each.name for each in fields(cls)}):
            raise TypeError(f"updated() got an unexpected keyword argument {unknown[0]!r}")
        for key in ("network", "language", "label_columns", "tag_columns"):
            if given.get(key) and not _has_path(given.get("add", ()), given.get("remove", ())):
                raise InputError(f"{key} goes with a graph file to add or remove")
        return cls(table=TableOptions(**{key: given.pop(key) for key in options}), **given)

    @property
    def permissions(self) -> Permissions:
        """Those of the files whose contents go into the graph. A list of removals does not."""
        others = "remove", "remove_nodes", "table"
        adding = (getattr(self, each.name) for each in fields(self) if each.name not in others)
        return permissions_of(*(table for tables in adding for table in each_table(tables)))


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
        update = Update(editor.edits(), editor.rows, tables.permissions)
        if not update.is_empty:
            latest = update.save(writer) if writer else update.build()
        elif writer and not writer.replaces(latest):
            latest = writer.copy(latest)
    counts = editor.counts
    counts.update({} if editor.rows is None else editor.rows.counts)
    counts["links_already_there"] += update.already_there
    counts["links_already_absent"] += update.already_absent
    renumbered = update.renumbers and not update.is_empty
    unknown, reader = [*editor.unknown], editor.reader
    return Outcome(
        latest, update.changes, counts, unknown, reader.readings, +reader.dropped, renumbered
    )


class _Editor:
    """Names are taken exactly, as an import takes them: `Ann` is not `ann`."""

    def __init__(self, file: GraphFile, tables: EditTables) -> None:
        self._info, self._tables, self._edits = file.info, tables, Edits(file)
        self.rows = None if file.info.rows is None else RowChanges(file)
        self._modes = Modes(self._edits) if file.info.modes else None
        has_link_files = _has_path(tables.add, tables.remove)
        self.reader = TableReader(self._edits, tables.table, has_link_files=has_link_files)
        self.counts = Counter[str]()
        self.unknown: dict[str, None] = {}
        self._told: dict[Column, list[tuple[int, str]]] = defaultdict(list)  # By graph files.

    def edits(self) -> Edits:
        edits, tables = self._edits, self._tables
        edits.origin = with_note(edits.origin, EDITED)
        for rows in self.reader.nodes(tables.remove_nodes, node_tables.NODES):
            self._remove_nodes(rows)
        self._rename(self.reader.nodes(tables.rename, node_tables.RENAMES))
        for table in self.reader.link_tables(tables.remove, adds=False):
            with self.reader.open_links(table) as opened:
                for links in opened.rows:
                    self._remove_links(links)
        for rows in self.reader.nodes(tables.add_nodes, node_tables.NODES):
            self._add_nodes(rows)
        for table in self.reader.link_tables(tables.add, adds=True):
            with self.reader.open_links(table) as opened:
                for links in opened.rows:
                    self._add_links(links)
                self._take_nodes(opened.links, opened.is_swapped)
        for rows in self.reader.nodes(tables.aliases, node_tables.ALIASES):
            self._set_aliases(rows)
        self._describe_nodes()
        edits.origin = replace(edits.origin, terms=self.reader.known_names.terms)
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
            new_names = self.reader.spelt(rows.values)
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

    def _remove_links(self, links: LinkRows) -> None:
        sources, targets = (self._found(names, side) for side, names in enumerate(links.ends))
        self.counts["links_already_absent"] += int((np.minimum(sources, targets) < 0).sum())
        if self.rows is not None:
            is_emptied = self.rows.remove(sources, targets, links.values)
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

    def _add_links(self, links: LinkRows) -> None:
        for side, names in enumerate(links.ends):
            self._add_missing(names, side)
        sources, targets = (self._nodes(names, side) for side, names in enumerate(links.ends))
        self.reader.dropped["self-links"] += int((sources == targets).sum())
        if self.rows is not None:
            self.rows.add(sources, targets, links.values)
        for link_set in self._info.link_sets:
            self._edits.add_links(link_set, sources, targets)

    def _set_aliases(self, rows: NodeRows) -> None:
        edits, aliases, nodes = self._edits, self.reader.spelt(rows.values), self._known(rows)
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
        if flags := dict(reversed(self._told[DISAMBIGUATION])):
            self._set(DISAMBIGUATION, "flags", flags)
        tags: dict[int, set[str]] = {}
        for node, tag in self._by_node(tables.tags, node_tables.TAGS):
            tags.setdefault(node, set()).update(
                self._modes.tags(node, tag) if self._modes else [tag]
            )
        self._add_told_tags(unless=tags)
        self._set(TAGS, "tags", {node: sorted(each - {""}) for node, each in tags.items()})
        texts = self._firsts(tables.texts, node_tables.TEXTS, "texts")
        edits.texts |= {node: mark(text) for node, text in texts.items()}
        if edits.texts and self._info.origin.kind not in (Kind.TABLE, Kind.PYTHON):
            raise InputError("The text of a wiki's articles is updated from the wiki, with --live")

    def _add_told_tags(self, unless: Container[int]) -> None:
        """A graph file's tags are added to those that a node has, where a table's replace them."""
        told: dict[int, set[str]] = defaultdict(set)
        for node, tag in self._told[TAGS]:
            if node not in unless:
                told[node].update(self._modes.tags(node, tag) if self._modes else [tag])
        stored = self._stored(TAGS, told, hidden=True)
        tags = {
            node: sorted(each.union(stored.get(node, ())) - {""}) for node, each in told.items()
        }
        self._change(TAGS, "tags", tags, stored)

    def _set(self, column: Column, what: str, values: ByNode) -> None:
        self._change(column, what, values, self._stored(column, values))

    def _stored(self, column: Column, nodes: Iterable[int], *, hidden: bool = False) -> ByNode:
        old = [node for node in nodes if node < self._info.nodes]
        if not old or column not in self._info.columns:
            return {}
        found = read_column(self._edits.file, column, np.array(old), hidden=hidden).to_pylist()
        return dict(zip(old, map(sorted, found) if column == TAGS else found, strict=True))

    def _change(self, column: Column, what: str, values: ByNode, stored: ByNode) -> None:
        """Leave out the values that are already so."""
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
            self.reader.dropped[f"second {what} of ids"] += bool(value and values.get(node))
            values[node] = values.get(node) or value
        return values

    def _by_node(self, table: Pairs, contents: Contents) -> Iterator[tuple[int, str]]:
        """A file may tell of nodes that the graph lacks, as it may in an import."""
        for source, rows in zip(each_table(table), self.reader.nodes(table, contents), strict=True):
            nodes = self._found(rows.names, rows.side)
            if not is_path(source) or (nodes == UNKNOWN).all():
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

    def _take_nodes(self, links: Links, is_swapped: bool) -> None:
        """Add the nodes that a file lists, and note what it says of them."""
        for side, alone in links.nodes:
            self._add_missing(self.reader.spelt(alone.to_pylist()), side ^ is_swapped)
        for column, side, names, values in links.node_values:
            nodes = self._nodes(self.reader.spelt(names.to_pylist()), side ^ is_swapped)
            self._told[column] += zip(nodes.tolist(), values.to_pylist(), strict=True)
        if links.aliases:
            aliases, nodes = (each.to_pylist() for each in links.aliases)
            self._set_aliases(NodeRows(self.reader.spelt(nodes), aliases, None))


def _has_path(*given: Pairs) -> bool:
    return any(is_path(table) for tables in given for table in each_table(tables))
