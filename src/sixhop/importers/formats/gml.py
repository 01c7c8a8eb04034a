"""Read GML: lists in brackets, of keys and their values."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.importers.formats.network import ONE_WAY, Cells, Network, directions
from sixhop.importers.formats.text import Text, pieces, unescaped
from sixhop.kernels.formats import gml as kernels
from sixhop.kernels.formats.gml import DIRECTED, EDGE, ID, LABEL, NODE, OTHER, SOURCE, TARGET, Pairs
from sixhop.kernels.parse.cursor import word
from sixhop.tables.text import count_lines

MAX_VALUE = 16 << 20
MAX_NODE_BYTES = 64 << 20
_ENTITY = r"&#?\w+;"
_PROBLEMS = {
    kernels.UNFINISHED: "it is cut off",
    kernels.BAD_END: "a ] closes nothing",
    kernels.TOO_DEEP: f"it nests over {kernels.MAX_DEPTH:,} deep",
}


def read_gml(network: Network) -> None:
    network.labels_are_names = True
    for part in _parts(network.text):
        graphs = np.flatnonzero(part.owners == kernels.NO_OWNER).tolist()
        for graph, end in zip(graphs, [*graphs[1:], len(part.owners)], strict=True):
            if (graph or not part.goes_on) and network.begin(part.name(graph, end)):
                network.directed = False
            if network.is_chosen:
                _add(network, part, graph, end)


class _Part:
    """Some whole nodes and edges. With `goes_on`, its first graph began in the part before."""

    def __init__(self, source: bytes, pairs: Pairs, count: int, goes_on: bool) -> None:
        self.roles, self.owners, self.goes_on = pairs.roles[:count], pairs.owners[:count], goes_on
        self._pieces = pieces(source, pairs.bounds[: 4 * count])
        self._has_entities = b"&" in source

    def keys(self, pairs: np.ndarray) -> pa.Array:
        return self._pieces.take(4 * pairs)

    def values(self, pairs: np.ndarray) -> pa.Array:
        """A negative number gives a null."""
        values = self._pieces.take(pa.array(4 * pairs + 2, mask=pairs < 0))
        return unescaped(values, _ENTITY) if self._has_entities else values

    def get(self, lists: np.ndarray, role: int) -> pa.Array:
        found, pair_of = np.flatnonzero(self.roles == role), np.full(len(self.roles), -1)
        pair_of[self.owners[found]] = found
        return self.values(pair_of[lists])

    def attributes(self, lists: np.ndarray) -> Cells:
        found = np.flatnonzero((self.roles == OTHER) | (self.roles == LABEL))
        row_of = np.full(len(self.roles), -1)
        row_of[lists] = np.arange(len(lists))
        found = found[row_of[self.owners[found]] >= 0]
        return Cells(row_of[self.owners[found]], self.keys(found), self.values(found))

    def name(self, graph: int, end: int) -> str:
        """A graph's name may come anywhere in it, but is known only if it precedes its nodes."""
        is_early = ~np.logical_or.accumulate(np.isin(self.roles[graph:end], (NODE, EDGE)))
        own = graph + np.flatnonzero(is_early & (self.owners[graph:end] == graph))
        about = dict(zip(self.keys(own).to_pylist(), self.values(own).to_pylist(), strict=True))
        return str(about.get("name") or about.get("label") or about.get("id", ""))


def _add(network: Network, part: _Part, graph: int, end: int) -> None:
    if (said := part.get(np.array([graph]), DIRECTED))[0].is_valid:
        network.directed = bool(directions(said)[0] == ONE_WAY)
    nodes, edges = (graph + np.flatnonzero(part.roles[graph:end] == each) for each in (NODE, EDGE))
    if len(nodes):
        ids = pc.coalesce(part.get(nodes, ID), part.get(nodes, LABEL))
        network.add_nodes(ids, [part.attributes(nodes)])
    if len(edges):
        sources, targets, ways = (part.get(edges, role) for role in (SOURCE, TARGET, DIRECTED))
        network.add_links(sources, targets, directions(ways), [part.attributes(edges)])


def _parts(text: Text) -> Iterator[_Part]:
    opening, rest, line = b"", b"", 1
    for block in chain(text.blocks(b"]"), [b""]):
        source = opening + rest + block
        room = len(source) // kernels.SHORTEST + 2
        pairs = Pairs(*(np.empty(size, np.int64) for size in (room, room, 4 * room)))
        outcome, position, cut, count, is_open = kernels.split_pairs(word(source), pairs)
        may_go_on = block and outcome <= kernels.OPEN_QUOTE and len(source) - position <= MAX_VALUE
        if outcome and not may_go_on:
            start = source[position : position + 160].decode(errors="ignore").split("\n")[0].strip()
            problem = _PROBLEMS.get(outcome, f"{start[:40]!r} is not a key and its value")
            raise text.error(problem, line + count_lines(source, 0, position))
        if cut:
            yield _Part(source, pairs, count, bool(opening))
            line += count_lines(source, 0, cut)
            opening, rest = b"graph [" * is_open, source[cut:]
        elif len(rest := rest + block) > MAX_NODE_BYTES:
            raise text.error(f"a node or an edge is over {MAX_NODE_BYTES >> 20} MB long", line)
