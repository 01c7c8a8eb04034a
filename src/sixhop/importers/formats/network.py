"""The one form that every reader of a graph file feeds: nodes and links, with attributes.

A file may give its links before their nodes, and its direction last. So the links wait on disk,
as numbers, until all is known.
"""

import pickle
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.importers.formats.text import Text
from sixhop.importers.links import TYPE, KnownNames
from sixhop.kernels.spans import Spans
from sixhop.store.info import LABEL, TAGS, Column, LinkKind
from sixhop.store.links.rows import MIRROR_TITLE
from sixhop.store.names.interner import Interner
from sixhop.store.names.name_writer import as_arrow
from sixhop.tables import TableOptions
from sixhop.tables.cells import composed
from sixhop.tables.words import plain_name

UNSAID, ONE_WAY, MUTUAL = range(3)
LIST = "list"  # The kind of an attribute whose values are like `a|b` or `[a, b]`.
_DIRECTIONS = {
    **dict.fromkeys(["true", "1", "directed"], ONE_WAY),
    **dict.fromkeys(["false", "0", "undirected", "mutual"], MUTUAL),
}
_BATCH = 1 << 16
_SHOWN = 12
Pairs = Iterable[tuple[str, str]]


def direction(word: str) -> int:
    return _DIRECTIONS.get(word.strip().lower(), UNSAID)


def directions(words: pa.Array) -> np.ndarray:
    if words.null_count == len(words):
        return np.full(len(words), UNSAID, np.int8)
    encoded = words.fill_null("").dictionary_encode()
    return np.array([*map(direction, encoded.dictionary.to_pylist())], np.int8)[encoded.indices]


def strings(values: Iterable[str | None]) -> pa.Array:
    return pa.array(values, pa.large_string())


def listed(names: Collection[str]) -> str:
    return ", ".join([*names][:_SHOWN]) + ", …" * (len(names) > _SHOWN) or "none"


class Cells(NamedTuple):
    """Values of attributes. `keys` has the key of each, or is the title of the one attribute."""

    rows: np.ndarray
    keys: pa.Array | str
    values: pa.Array


class NumberedLinks(NamedTuple):
    sources: np.ndarray
    targets: np.ndarray
    directions: np.ndarray
    values: dict[str, pa.Array]


class Attributes:
    """Those of the nodes, or those of the links. Only the values of `wanted` ones are held."""

    def __init__(self, wanted: Iterable[object], everything: bool = False) -> None:
        self.wanted, self.everything = {str(each).casefold() for each in wanted}, everything
        self.found: dict[str, None] = {}
        self.defaults: dict[str, str] = {}
        self.kinds: dict[str, str] = {}  # Of those whose values need not tell it.
        self._titles: dict[str, str] = {}

    def declare(self, key: str, title: str, default: str = "") -> None:
        self._titles[key] = title = title or key
        if default.strip():
            self.defaults[title], self.found[title] = default, None

    def wants(self, title: str) -> bool:
        spellings = title.casefold(), plain_name(title).casefold()
        return self.everything or not self.wanted.isdisjoint(spellings)

    def pick(self, lots: Iterable[Cells]) -> Iterator[tuple[str, np.ndarray, pa.Array]]:
        """Yield the wanted attributes, with the rows that have a value and those values."""
        for rows, keys, values in lots:
            if values.null_count == len(values):
                continue
            if isinstance(keys, str):
                titles, codes = [keys], np.zeros(len(rows), np.int32)
            else:
                encoded = keys.fill_null("").dictionary_encode()
                titles = [self._titles.get(key, key) for key in encoded.dictionary.to_pylist()]
                codes = encoded.indices.to_numpy()
            self.found |= dict.fromkeys(filter(None, titles))
            for code, title in enumerate(titles):
                if title and self.wants(title):
                    at = np.flatnonzero(codes == code)
                    at = at[_is_filled(pc.utf8_trim_whitespace(values.take(at)))]
                    yield title, rows[at], values.take(at)


class Network:
    """A reader calls `begin` for each graph in its file, and adds the contents of the chosen one.

    `directed` is for links that do not say. The other public fields are the reader's to set too.
    """

    def __init__(
        self,
        text: Text,
        options: TableOptions,
        dropped: Counter[str],
        known: KnownNames,
        spool: IO[bytes],
    ) -> None:
        self.text, self.options, self.dropped, self.known = text, options, dropped, known
        self.directed: bool | None = None
        self.is_presumed_mutual = False
        # The attributes that fill each column. Of several texts, a node gets the first that it has.
        self.columns = {LABEL: ["label", "name"], TAGS: []}
        self.labels_are_names = False  # As long as every node has one of its own.
        self.names: pa.Array | None = None  # By entry. The ids are then their aliases.
        self.last_labels: pa.Array | None = None  # By entry, for the nodes that have no other.
        self.first_side = 0  # Of a two-mode graph: how many nodes it has, which come first.
        self.sides: tuple[str, str] | None = None  # Or else the tags that tell a node's side.
        self.link_columns = options.link_columns
        self.nodes = Attributes(["label", "name", *options.label_columns, *options.tag_columns])
        self.links = Attributes(
            [*self.link_columns.columns, MIRROR_TITLE], self.link_columns.everything
        )
        self.node_values: dict[str, list[tuple[np.ndarray, pa.Array]]] = defaultdict(list)
        self.link_counts = np.zeros(3, np.int64)  # By direction.
        self.is_typed = self.keeps_rows = self.is_chosen = False
        self._graphs: list[str] = []
        self._ids, self._spool, self._spooled = Interner(), spool, 0
        self._declared: list[np.ndarray] = []
        self._node_rows, self._link_rows = _Rows(), _Rows()

    def begin(self, name: str = "") -> bool:
        self._graphs.append(name)
        self.is_chosen = self._is_asked_for(len(self._graphs), name)
        return self.is_chosen

    def fill(self, column: Column, title: str) -> None:
        """Have an attribute of the nodes fill a column, without being asked to."""
        self.columns[column] = [title]
        self.nodes.wanted.add(title)

    def keep_types(self) -> None:
        self.is_typed = True
        self.links.wanted.add(TYPE)
        self.links.kinds[TYPE] = LinkKind.TEXT

    def reserve(self, ids: pa.Array) -> None:
        """Add nodes of which the file may tell more later."""
        self._intern(ids)

    def add_node(self, node: str, attributes: Pairs = ()) -> None:
        if self._node_rows.add((node,), attributes) == _BATCH:
            self.flush()

    def add_link(self, source: str, target: str, way: int = UNSAID, attributes: Pairs = ()) -> None:
        if self._link_rows.add((source, target, way), attributes) == _BATCH:
            self.flush()

    def flush(self) -> None:
        if self._node_rows.rows:
            (ids,), cells = self._node_rows.drain()
            self.add_nodes(strings(ids), [cells])
        if self._link_rows.rows:
            (sources, targets, ways), cells = self._link_rows.drain()
            self.add_links(strings(sources), strings(targets), np.array(ways, np.int8), [cells])

    def add_nodes(self, ids: pa.Array, cells: Iterable[Cells], repeated: int = 0) -> None:
        """The first `repeated` have been added before, and only get more attributes."""
        has_id = _is_filled(ids)
        self.dropped["nodes without an id"] += int((~has_id[repeated:]).sum())
        entries = np.zeros(len(ids), np.uint32)
        entries[has_id] = self._intern(ids.filter(has_id))
        self._declared.append(entries[repeated:][has_id[repeated:]])
        for title, rows, values in self.nodes.pick(cells):
            self.node_values[title].append(
                (entries[rows[has_id[rows]]], values.filter(has_id[rows]))
            )

    def add_links(
        self, sources: pa.Array, targets: pa.Array, ways: np.ndarray, cells: Iterable[Cells]
    ) -> None:
        values = self._link_values(cells, len(sources))
        if not (is_whole := _is_filled(sources) & _is_filled(targets)).all():
            self.dropped["links without a source or a target"] += int((~is_whole).sum())
            sources, targets = sources.filter(is_whole), targets.filter(is_whole)
            ways, values = ways[is_whole], {t: v.filter(is_whole) for t, v in values.items()}
        self._put_aside(NumberedLinks(self._intern(sources), self._intern(targets), ways, values))

    def add_numbered(
        self, sources: np.ndarray, targets: np.ndarray, ways: np.ndarray, cells: Iterable[Cells]
    ) -> None:
        """Add links whose ends are given by their places among the ids that were reserved."""
        ends = sources.astype(np.uint32), targets.astype(np.uint32)
        self._put_aside(NumberedLinks(*ends, ways, self._link_values(cells, len(ways))))

    def finish(self) -> None:
        self.flush()
        graphs, asked = self._graphs, self.options.network
        chosen = [n for n, name in enumerate(graphs, 1) if self._is_asked_for(n, name)]
        if not graphs:
            raise self.text.error("it has no graph")
        if len(chosen) != 1 or (asked is None and len(graphs) > 1):
            numbered = [f"{n} {name!r}" if name else str(n) for n, name in enumerate(graphs, 1)]
            problem = "several graphs" if asked is None else f"no one graph {asked!r}"
            raise InputError(
                f"{self.text.path} has {problem}. Give --network with a number or a name: "
                + listed(numbered)
            )
        declared = np.bincount(np.concatenate([np.empty(0, np.uint32), *self._declared]))
        self.dropped["nodes with the id of another"] += int((declared - 1).clip(0).sum())

    @property
    def count(self) -> int:
        return self._ids.count

    def ids(self) -> pa.Array:
        """Return the id of each entry, among them those that only a link has."""
        self.flush()
        return as_arrow(self._ids)

    def link_batches(self) -> Iterator[NumberedLinks]:
        position = 0
        for _ in range(self._spooled):
            self._spool.seek(position)
            batch, position = pickle.load(self._spool), self._spool.tell()
            yield batch

    def _link_values(self, cells: Iterable[Cells], count: int) -> dict[str, pa.Array]:
        parts = defaultdict(list)
        for title, rows, values in self.links.pick(cells):
            parts[title].append((rows, values))
        return {title: firsts(each, count) for title, each in parts.items()}

    def _put_aside(self, batch: NumberedLinks) -> None:
        if len(batch.sources):
            self.link_counts += np.bincount(batch.directions, minlength=3)
            pickle.dump(batch, self._spool)
            self._spooled += 1

    def _intern(self, ids: pa.Array) -> np.ndarray:
        return self._ids.intern(Spans.from_arrow(composed(ids)))

    def _is_asked_for(self, number: int, name: str) -> bool:
        asked = "1" if self.options.network is None else str(self.options.network)
        return asked == str(number) if asked.isdecimal() else asked.casefold() == name.casefold()


class _Rows:
    """Gathers a batch for a reader that meets nodes or links one at a time."""

    def __init__(self) -> None:
        self.rows: list[tuple[str | int, ...]] = []
        self._cells: list[tuple[int, str, str]] = []

    def add(self, row: tuple[str | int, ...], attributes: Pairs) -> int:
        for key, value in attributes:
            self._cells.append((len(self.rows), key, value))
        self.rows.append(row)
        return len(self.rows)

    def drain(self) -> tuple[list[tuple], Cells]:
        rows, keys, values = [*zip(*self._cells, strict=True)] or [(), (), ()]
        columns = [*zip(*self.rows, strict=True)]
        self.rows, self._cells = [], []
        return columns, Cells(np.array(rows, np.int64), strings(keys), strings(values))


def firsts(parts: Iterable[tuple[np.ndarray, pa.Array]], count: int) -> pa.Array:
    """Return for each of `count` rows the first value that it is given, or null."""
    rows, values = zip((np.empty(0, np.int64), strings([])), *parts, strict=True)
    given = np.concatenate(rows)
    first = np.full(count, len(given))
    np.minimum.at(first, given, np.arange(len(given)))
    return pa.concat_arrays([*values, strings([None])]).take(first)


def _is_filled(texts: pa.Array) -> np.ndarray:
    return pc.binary_length(texts).fill_null(0).to_numpy() > 0
