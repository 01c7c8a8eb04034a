"""Give a builder the links, nodes and labels that were read by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.base.threads import ordered_map
from sixhop.importers.id_spaces import IdSpaces
from sixhop.importers.link_files import open_links
from sixhop.importers.links import KnownNames, LinkBatch, Links, NodeValues, Reading
from sixhop.importers.pending_rows import PendingRows
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.info import LABEL, TAGS
from sixhop.store.names.interner import Interner
from sixhop.store.sets import distinct, without
from sixhop.tables import DEFAULTS, TableOptions
from sixhop.tables.where import NoRowPassesError

# A name of the second side waits behind this until all those of the first are known.
_PENDING = "\0"
_Value = TypeVar("_Value")
_Sides = list["Interner | _Respelt"]  # Where the names of sources, and of targets, are numbered.


class Edges:
    """Takes links, and after `name_nodes` their nodes' labels.

    With a site, the names are its titles, percent-encoded or not.
    """

    def __init__(
        self, builder: Builder, site: Site | None = None, options: TableOptions = DEFAULTS
    ) -> None:
        self.builder, self._options = builder, options
        self.readings: list[Reading] = []
        self.modes: tuple[str, str] | None = None
        self.has_prefixes = False
        self.terms: dict[str, str] = {}
        self._normal: Callable[[str], str] = site.typed_title if site else str
        self._titles = bool(site)
        names = _Respelt(builder.names, self._normal) if site else builder.names
        self._sides: _Sides = [names, names]
        self._declared: set[bool | None] = set()
        self._mutual: set[bool] = set()  # What single links have said of themselves.
        self._rows: PendingRows | None = None
        self._keeps_rows = bool(options.link_columns)
        self._columns: dict[str, str] = {}  # The names of link columns, by their lower case.
        self._headers: dict[str, str] = {}
        self._is_presumed_mutual = True
        self._node_values: list[NodeValues] = []
        self._spaces = IdSpaces()
        self._node_of, self._labelled = np.empty(0, np.uint32), np.empty(0, bool)

    def read(self, paths: Sequence[Path]) -> None:
        """Add the links of all files, and name their nodes."""
        filled, known, tally = 0, KnownNames(self._node_names, self.terms), self.builder.tally
        why_none = InputError(f"{paths[0]} holds no links: no row has both a source and a target")
        for path in paths:
            try:
                with open_links(
                    path, self._options, tally, titles=self._titles, known=known
                ) as links:
                    filled += bool(self.add(links))
            except NoRowPassesError as error:  # The rows that are asked for may be in another file.
                why_none = error
        if not filled:
            raise why_none
        tally["files without links"] += len(paths) - filled  # Spark and Hive write such parts.
        self.name_nodes()

    def add(self, links: Links) -> int:
        """Add one source's links, and return their number."""
        count, is_swapped, is_flagged = 0, self._is_swapped(links), False
        sides = self._sides[::-1] if is_swapped else self._sides
        self._keeps_rows |= links.keeps_rows
        for batch, sources, targets in self._entries(links, sides):
            if not count:
                links.reading.first = [names[0].as_py() for names in batch[:2]]
            for space, *end in zip(links.id_spaces, (sources, targets), batch[:2], strict=True):
                self.check_ids(space, links.reading.file, *end)
            batch = batch._replace(values=self._by_column(batch.values))
            self._add_batch(batch, self._nodes(sources), self._nodes(targets))
            links.reading.kept |= dict.fromkeys(batch.values, "")
            is_flagged |= batch.mutual is not None
            count += len(targets)
        for side, names in links.nodes:
            spans = Spans.from_arrow(names)
            sides[side].add_missing(spans, sides[side].find(spans))
        if count and not is_flagged:
            self._declared.add(links.directed)
            self._is_presumed_mutual &= links.is_presumed_mutual or links.directed is False
        self._headers |= self._by_column(links.titles)
        self._node_values += (lot._replace(side=lot.side ^ is_swapped) for lot in links.node_values)
        if links.aliases:
            self._add_aliases(*links.aliases)
        self.readings.append(links.reading)
        return count

    def _by_column(self, by_name: Mapping[str, _Value]) -> dict[str, _Value]:
        """`Miles` in one file and `miles` in another are one link column."""
        return {self._columns.setdefault(n.casefold(), n): each for n, each in by_name.items()}

    def _entries(
        self, links: Links, sides: _Sides
    ) -> Iterator[tuple[LinkBatch, np.ndarray, np.ndarray]]:
        """Yield each batch with the entries of its sources and of its targets."""
        batches = (batch for batch in links.batches if len(batch.sources))
        if links.dictionary is not None:
            names = Spans.from_arrow(links.dictionary)
            entries = sides[0].add_missing(names, sides[0].find(names))
            yield from (
                (b, entries[b.sources.indices], entries[b.targets.indices]) for b in batches
            )
            return

        def look_up(
            ends: LinkBatch,
        ) -> tuple[LinkBatch, np.ndarray, list[tuple[Spans, np.ndarray]]]:
            """Most files list a source's links together, so its name is looked up only once."""
            runs = pc.run_end_encode(ends[0])
            columns = [*map(Spans.from_arrow, (runs.values, ends[1]))]
            lengths = np.diff(runs.run_ends.to_numpy(), prepend=0)
            found = [(column, sides[at].find(column)) for at, column in enumerate(columns)]
            return ends, lengths, found

        for batch, lengths, found in ordered_map(look_up, batches):
            sources, targets = (sides[at].add_missing(*column) for at, column in enumerate(found))
            yield batch, np.repeat(sources, lengths), targets

    def finish(self, directed: bool | None) -> bool | None:
        """Pass on the rows that wait. Return whether the graph is directed, if that is known."""
        directed = self._direction(directed)
        if self._rows:
            notations = self._rows.notations(self._headers, self._options)
            for batch in self._rows.batches(notations):
                self._pass_on(batch, directed=self._titles if directed is None else directed)
            for reading in self.readings:
                reading.kept = {name: str(notations[name]) for name in reading.kept}
        return directed

    def _add_batch(self, batch: LinkBatch, sources: np.ndarray, targets: np.ndarray) -> None:
        self._keeps_rows |= bool(batch.values)
        if batch.mutual is not None:
            self._mutual.update(batch.mutual.fill_null(False).unique().to_pylist())
        if self._keeps_rows or batch.mutual is not None:
            self._rows = self._rows or PendingRows(self.builder.scratch_file())
            self._rows.add(batch._replace(sources=pa.array(sources), targets=pa.array(targets)))
        else:
            self.builder.add_links("all", sources, targets)

    def _pass_on(self, batch: LinkBatch, *, directed: bool) -> None:
        if not self._keeps_rows:
            batch = batch._replace(mirrors=None)  # They are links like any other.
        for part in batch.as_stored(directed=directed):
            sources, targets = part.sources.to_numpy(), part.targets.to_numpy()
            if self._keeps_rows:
                self.builder.add_rows(sources, targets, part.values)
            else:
                self.builder.add_links("all", sources, targets)

    def _direction(self, asked: bool | None) -> bool | None:
        """A declared symmetry is believed. Declared one-way links may be asked to be mutual."""
        declared = self._declared | {not mutual for mutual in self._mutual}
        if self.modes or declared == {False}:
            return False
        if asked is None and self._declared and self._is_presumed_mutual and not self._mutual:
            return False
        if False in self._declared and asked is not False:
            raise InputError(
                "Only some files say that their links are mutual. Give --undirected if all are"
            )
        if asked is None and self._mutual and None in declared:
            raise InputError(
                "Only some files say which way their links go. Give --directed or --undirected"
            )
        return True if asked is None and True in declared and None not in declared else asked

    def name_nodes(self) -> None:
        """Make a node of every name, now that all have been met."""
        builder = self.builder
        first = builder.without_role()
        if self.modes and isinstance(second := self._sides[1], _Respelt):
            pending = second.entries()
            first = without(first, pending)
            texts = [text[1:] for text in builder.names.spans(pending).strings()]
            named = self._name_apart(texts, f"{self.modes[1]}:")
            builder.add_spellings(pending, named)
            builder.add_nodes(named)
            for nodes, tag in zip((first, named), self.modes, strict=True):
                builder.add_tags(nodes, Spans.of([tag]).take(np.zeros(len(nodes), np.int64)))
            self._lead(pending, named)
            self._lead(named, MISSING)  # They are not found as names of the first side.
        builder.add_nodes(first)
        self._add_node_values()

    def _add_node_values(self) -> None:
        builder = self.builder
        for column, side, names, values in self._node_values:
            entries = self.find(names, side)
            entries, values = entries[entries != MISSING], values.filter(entries != MISSING)
            if column == LABEL:
                self.add_labels(entries, values)
            elif column == TAGS:
                builder.add_tags(entries, Spans.from_arrow(values))
            else:
                builder.add_values(column, entries, values)

    def _add_aliases(self, aliases: pa.Array, names: pa.Array) -> None:
        """Any later table may call a node by its alias."""
        nodes, entries = self.find(names), self.builder.names.intern(Spans.from_arrow(aliases))
        self.builder.add_aliases(entries, nodes)
        self._lead(entries, nodes)

    def _lead(self, entries: np.ndarray, nodes: np.ndarray | int) -> None:
        """Have the entries stand for these nodes, and no longer for themselves."""
        more = np.arange(len(self._node_of), self.builder.names.count, dtype=np.uint32)
        self._node_of = np.append(self._node_of, more)
        self._node_of[entries] = nodes

    def _nodes(self, entries: np.ndarray) -> np.ndarray:
        if not len(self._node_of):
            return entries
        may_lead = entries < len(self._node_of)
        return np.where(may_lead, self._node_of.take(entries, mode="clip"), entries)

    def check_ids(self, space: str, file: str, entries: np.ndarray, names: pa.Array) -> None:
        """Refuse to merge ids that a database counts apart, unless the user has said to."""
        if space and self.modes:
            self._spaces.add_side(space, file)
        elif space and self._options.two_mode is not False:
            is_known = entries != MISSING
            self._spaces.claim(space, file, entries[is_known], names.filter(is_known))

    def add_nodes(self, names: pa.Array, side: int = 0) -> None:
        """Make nodes of the names that no link had on this side."""
        builder, new = self.builder, names.filter(self.find(names, side) == MISSING).to_pylist()
        if not (spelt := [*dict.fromkeys(filter(None, map(self._normal, new)))]):
            return
        if not self.modes:
            builder.add_nodes(builder.names.intern(Spans.of(spelt)))
            return
        nodes = self._name_apart(spelt, f"{self.modes[side]}:")
        keys = builder.names.intern(Spans.of(_PENDING * side + name for name in spelt))
        builder.add_nodes(nodes)
        builder.add_tags(nodes, Spans.of([self.modes[side]] * len(nodes)))
        self._lead(nodes, MISSING)
        self._lead(keys, nodes)

    def _node_names(self, names: list[str]) -> list[str | None]:
        nodes = self._nodes(self.builder.names.find(Spans.of(names)))
        found = iter(self.builder.names.spans(nodes[nodes != MISSING]).strings())
        return [None if node == MISSING else next(found) for node in nodes.tolist()]

    def find(self, names: pa.Array, side: int = 0) -> np.ndarray:
        """Return the entry of each name, as the links had it on this side, or MISSING."""
        spans = Spans.from_arrow(names)
        if self._titles or (side and self.modes):
            spans = Spans.of(
                map(self._pending if side and self.modes else self._normal, spans.strings())
            )
        return self._nodes(self.builder.names.find(spans))

    def add_labels(self, entries: np.ndarray, labels: pa.Array) -> tuple[int, int]:
        """Give each node its first label. Return how many were given, and how many came second."""
        known = np.flatnonzero((entries != MISSING) & (Spans.from_arrow(labels).lengths > 0))
        firsts = known[np.unique(entries[known], return_index=True)[1]]
        if len(self._labelled) < (count := self.builder.names.count):
            self._labelled = np.append(self._labelled, np.zeros(count - len(self._labelled), bool))
        new = firsts[~self._labelled[entries[firsts]]]
        self._labelled[entries[new]] = True
        if len(new):
            self.builder.add_values(LABEL, entries[new], labels.take(new))
        return len(new), len(known) - len(new)

    def _is_swapped(self, links: Links) -> bool:
        """Tell whether a source has the two sides the other way round. The first one sets them."""
        if links.modes and not self.builder.names.count:
            self.modes = links.modes
            self._sides[1] = _Respelt(self.builder.names, self._pending)
        if bool(links.modes) != bool(self.modes) and links.batches:
            raise InputError(
                f"Only some of the files have two kinds of node, and {links.reading.file} differs "
                "from the first. Give --two-mode or --one-mode"
            )
        return links.modes is not None and links.modes[::-1] == self.modes

    def _pending(self, name: str) -> str:
        return _PENDING + self._normal(name)

    def _name_apart(self, wanted: list[str], prefix: str) -> np.ndarray:
        """Return new entries for the names, with the prefix on those that the other side has."""
        names = self.builder.names
        texts = np.array(wanted, object)
        entries = np.full(len(wanted), MISSING, np.uint32)
        while len(waiting := np.flatnonzero(entries == MISSING)):
            spans = Spans.of(texts[waiting])
            free = names.find(spans) == MISSING
            entries[waiting[free]] = names.intern(spans.take(free))
            texts[waiting[~free]] = prefix + texts[waiting[~free]]
            self.has_prefixes |= not free.all()
        return entries


class _Respelt:
    """Interns names in another spelling. Only the distinct ones pass through Python."""

    def __init__(self, names: Interner, respell: Callable[[str], str]) -> None:
        self._names, self._respell = names, respell
        self._spellings = Interner()
        self._entry_of = np.empty(0, np.uint32)

    def find(self, typed: Spans) -> np.ndarray:
        return self._spellings.find(typed)

    def add_missing(self, typed: Spans, found: np.ndarray) -> np.ndarray:
        known = self._spellings.count
        spellings = self._spellings.add_missing(typed, found)
        if self._spellings.count > len(self._entry_of):
            self._entry_of = np.resize(self._entry_of, 2 * self._spellings.count)
        new = np.arange(known, self._spellings.count)
        respelt = Spans.of(map(self._respell, self._spellings.spans(new).strings()))
        filled = respelt.ends > respelt.starts
        self._entry_of[new] = MISSING
        self._entry_of[new[filled]] = self._names.intern(respelt.take(filled))
        return self._entry_of[spellings]

    def entries(self) -> np.ndarray:
        return distinct(self._entry_of[: self._spellings.count])
