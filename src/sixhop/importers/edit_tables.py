"""Read edits from tables and from Python, and apply them to a graph."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from sixhop.errors import InputError
from sixhop.importers.edges import complete_links
from sixhop.importers.plain_texts import mark
from sixhop.importers.tables import (
    LABELS,
    PAIRS,
    TableOptions,
    find_columns,
    read_columns,
    rereadable,
)
from sixhop.importers.tables.columns import Purpose
from sixhop.importers.tables.name_lists import read_names
from sixhop.store.graph_file import GraphFile, check_replaceable
from sixhop.store.info import DESCRIPTION, LABEL, TAGS
from sixhop.store.name_writer import CANONICAL_INTEGER
from sixhop.store.names import UNKNOWN, as_text, unknown_name
from sixhop.store.origin import Kind
from sixhop.store.updating.edits import Edits
from sixhop.store.updating.modes import Modes
from sixhop.store.updating.parts import with_note
from sixhop.store.updating.writer import Changes, Update, locked
from sixhop.typedefs import FilePath, Json, Name

Pairs = FilePath | Iterable[tuple[Name, Name]] | Mapping[Name, Name]
NameList = FilePath | Iterable[Name]
EDITED = "edited"


@dataclass(frozen=True)
class EditTables:
    """Each is a table's path, or its rows. `Graph.updated` says what they mean."""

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
        options = {each.name for each in fields(TableOptions)} & given.keys()
        return cls(table=TableOptions(**{key: given.pop(key) for key in options}), **given)


class Outcome(NamedTuple):
    """`already` counts the edits that changed nothing, and `dropped` the rows set aside."""

    file: GraphFile
    changes: Changes
    already: dict[str, int]
    dropped: dict[str, int]
    renumbered: bool

    def to_json(self) -> Json:
        facts = {"origin": str(self.file.info.origin), "file": str(self.file.path)}
        outcome = {"dropped": self.dropped, "renumbered": self.renumbered}
        return asdict(self.changes) | self.already | outcome | facts


def update_graph(file: GraphFile, tables: EditTables, destination: FilePath | None) -> Outcome:
    """Apply edits, and save the result as `destination` if that is given.

    If that is the graph's own file, they go to its latest version, whoever has written that.
    """
    output = Path(destination) if destination else None
    in_place = output and file.path and output.resolve() == file.given_path.resolve()
    if output:
        check_replaceable(output)
    with locked(output) if output and in_place else nullcontext(file) as latest:
        reader = _Reader(latest, tables.table)
        update = Update(reader.read(tables))
        if not update.is_empty:
            latest = update.save(output) if output else update.build()
        elif output and not in_place:
            latest.save(output)
            latest = GraphFile.open(output)
    reader.already["links_already_there"] += update.already_there
    reader.already["links_already_absent"] += update.already_absent
    renumbered = update.renumbers and not update.is_empty
    return Outcome(latest, update.changes, reader.already, +reader.tally, renumbered)


class _Reader:
    """Names are taken exactly, as an import takes them: `Ann` is not `ann`."""

    def __init__(self, file: GraphFile, options: TableOptions) -> None:
        self._info, self._options, self._edits = file.info, options, Edits(file)
        self._modes = Modes(self._edits) if file.info.modes else None
        self.tally, self.already = Counter[str](), Counter[str]()

    def read(self, tables: EditTables) -> Edits:
        edits = self._edits
        edits.origin = with_note(edits.origin, EDITED)
        self._remove_nodes(self._names(tables.remove_nodes))
        for old, new in self._pairs(tables.rename):
            for node, name in zip(self._known(old).tolist(), self._spelt(new), strict=True):
                edits.rename(node, name)
        for ends in self._links(tables.remove):
            sources, targets = (self._ends(names, side) for side, names in enumerate(ends))
            self.already["links_already_absent"] += int((np.minimum(sources, targets) < 0).sum())
            for link_set in self._info.link_sets:
                edits.remove_links(link_set, sources, targets)
        self._add_nodes(self._names(tables.add_nodes))
        for ends in self._links(tables.add):
            self._add_links(ends)
        for aliases, names in self._pairs(tables.aliases):
            edits.set_aliases(self._spelt(aliases), self._known(names))
        self._describe_nodes(tables)
        self._check_integers()
        return edits

    def _remove_nodes(self, names: list[str]) -> None:
        """An alias goes without its node."""
        known, own = self._edits.nodes(names) != UNKNOWN, self._edits.own_nodes(names)
        aliases = [names[row] for row in np.flatnonzero(known & (own == UNKNOWN))]
        self._edits.remove_nodes(own[own != UNKNOWN])
        self._edits.set_aliases(aliases, np.full(len(aliases), UNKNOWN))
        self.already["nodes_already_absent"] += int((~known).sum())

    def _add_nodes(self, names: list[str]) -> None:
        if names and self._modes:
            raise InputError("In a two-mode graph a node comes with a link, which shows its side")
        self.already["nodes_already_there"] += int((self._edits.own_nodes(names) >= 0).sum())
        self._edits.add_nodes(names)

    def _add_links(self, ends: Sequence[list[str]]) -> None:
        for side, names in enumerate(ends):
            new = [names[row] for row in np.flatnonzero(self._ends(names, side) == UNKNOWN)]
            if self._modes:
                self._modes.add(new, side)
            else:
                self._edits.add_nodes(new)
        sources, targets = (self._ends(names, side) for side, names in enumerate(ends))
        self.tally["self-links"] += int((sources == targets).sum())
        for link_set in self._info.link_sets:
            self._edits.add_links(link_set, sources, targets)

    def _describe_nodes(self, tables: EditTables) -> None:
        edits = self._edits
        for column, table in ((LABEL, tables.labels), (DESCRIPTION, tables.descriptions)):
            edits.values[column] |= self._by_node(table)
        tags: dict[int, list[str]] = {}
        for node, tag in self._by_node(tables.tags):
            tags.setdefault(node, [self._modes.tag_of(node)] if self._modes else []).append(tag)
        edits.values[TAGS] |= tags
        edits.texts |= {node: mark(text) for node, text in self._by_node(tables.texts)}
        if edits.texts and self._info.origin.kind not in (Kind.TABLE, Kind.PYTHON):
            raise InputError("The text of a wiki's articles is updated from the wiki, with --live")

    def _by_node(self, table: Pairs) -> Iterator[tuple[int, str]]:
        for names, values in self._pairs(table, LABELS):
            yield from zip(self._known(names).tolist(), values, strict=True)

    def _ends(self, names: list[str], side: int) -> np.ndarray:
        return self._modes.nodes(names, side) if self._modes else self._edits.nodes(names)

    def _known(self, names: list[str]) -> np.ndarray:
        nodes = self._edits.nodes(self._spelt(names))
        if (nodes == UNKNOWN).any():
            raise unknown_name(
                self._info.origin, names[nodes.argmin()], [], self._edits.names.similar
            )
        return nodes

    def _spelt(self, names: list[str]) -> list[str]:
        """On a wiki, a name that the graph lacks is brought into the form of a title."""
        if site := self._info.origin.site:
            names = names.copy()
            for row in np.flatnonzero(self._edits.nodes(names) == UNKNOWN):
                names[row] = site.typed_title(names[row])
        if not all(names):
            raise InputError("A name cannot be empty")
        return names

    def _check_integers(self) -> None:
        edits = self._edits
        for name in edits.aliases if self._info.integer_names else ():  # It has new nodes too.
            if not re.fullmatch(CANONICAL_INTEGER, name):
                raise InputError(
                    f"The names in {self._info.origin.name} are integers, and {name!r} is not one"
                )

    def _names(self, table: NameList) -> list[str]:
        if isinstance(table, str | os.PathLike):
            return self._spelt(read_names(Path(table))[1])
        return self._spelt([*map(as_text, table)])

    def _links(self, table: Pairs) -> Iterator[Sequence[list[str]]]:
        if not isinstance(table, str | os.PathLike):
            yield [*map(self._spelt, _columns(table))]
            return
        options, modes, titles = self._options, self._info.modes, bool(self._info.origin.site)
        with rereadable(Path(table)) as path:
            if modes and not options.columns:  # The sides' own columns, in whatever order.
                named = find_columns(path, options, *([tag.casefold()] for tag in modes))
                options = replace(options, columns=named if len(named) == len(modes) else ())
            for batch in complete_links(path, options, self.tally, titles=titles):
                yield [self._spelt(column.to_pylist()) for column in batch]

    def _pairs(self, table: Pairs, purpose: Purpose = PAIRS) -> Iterator[Sequence[list[str]]]:
        """Yield two columns in batches. The user's choice of columns is for the tables of links."""
        if not isinstance(table, str | os.PathLike):
            yield _columns(table)
            return
        options = TableOptions(encoding=self._options.encoding, header=self._options.header)
        for batch in read_columns(Path(table), purpose, options, self.tally):
            yield [column.to_pylist() for column in batch]


def _columns(rows: Iterable[tuple[Name, Name]] | Mapping[Name, Name]) -> list[list[str]]:
    """A list in the second place stands for a row with each of its items."""
    columns: list[list[str]] = [[], []]
    for row in rows.items() if isinstance(rows, Mapping) else rows:
        if isinstance(row, str) or not isinstance(row, Sized) or len(row) != len(columns):
            raise InputError(f"Give pairs, such as [('ann', 'bob')]. {row!r} is not one")
        name, values = row
        for value in (values or [""]) if isinstance(values, list | tuple | set) else [values]:
            columns[0].append(as_text(name))
            columns[1].append(as_text(value))
    return columns
