"""A link source as a backend. One is made for each question, and holds what that has learnt."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol

import numpy as np

from sixhop.backends.bidirectional import BidirectionalSearch, run
from sixhop.backends.link_source import Ban, Link, LinkSource, Node, Restrictions, RuledSource
from sixhop.budget import Meter
from sixhop.kernels.search.links import FORWARD
from sixhop.query.backend import Pages, Search
from sixhop.query.bans import Selector, matching
from sixhop.query.features import Feature, lacks_by_language
from sixhop.query.paths import Dag
from sixhop.query.rules import Rules
from sixhop.store.info import check_link_set_name
from sixhop.store.names import UNKNOWN, Suggestion
from sixhop.store.origin import Origin
from sixhop.tasks import DaskClient
from sixhop.typedefs import Name

if TYPE_CHECKING:
    import pyarrow as pa

# These need all the links at hand.
OF_FILES = frozenset(
    {Feature.NATURAL, Feature.MAP, Feature.RACE, Feature.ROADS, Feature.STATISTICS}
)


class Numbering(Protocol[Node]):
    """Between a source's own nodes and the numbers that questions speak in."""

    def numbers(self, nodes: Sequence[Node]) -> list[int]: ...

    def node(self, number: int) -> Node: ...


class Leg(NamedTuple, Generic[Node]):
    distance: int
    links: list[Link[Node]]  # Of one shortest path, or of all, in order from the start.


class LinkSearch(Generic[Node]):
    """The searches of `Search`, in Python. Subclasses change how the `_shortest` is found."""

    links = None

    def __init__(
        self,
        source: LinkSource[Node],
        numbering: Numbering[Node],
        restrictions: Restrictions[Node],
        stops: Sequence[int],
    ) -> None:
        self._source, self._restrictions = source, restrictions
        self._numbers, self._node = numbering.numbers, numbering.node
        self._stops = [*map(numbering.node, stops)]

    def route(self, source: int, target: int) -> list[int] | None:
        leg = self._shortest(self._node(source), self._node(target), every_path=False)
        return leg and [source, *self._numbers([head for _, head in leg.links])]

    def dag(self, source: int, target: int) -> Dag | None:
        if (leg := self._shortest(self._node(source), self._node(target), every_path=True)) is None:
            return None
        ends = self._numbers([end for link in leg.links for end in link])
        return Dag(source, target, leg.distance, np.array(ends, np.int64).reshape(-1, 2), math.inf)

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        *behind, start = map(self._node, route[: fork + 1])
        goal, taken = self._node(route[-1]), [(start, self._node(node)) for node in avoided]
        ruled = RuledSource(self._source, self._restrictions, (start, goal), behind, taken)
        leg = _find(ruled, start, goal, every_path=False)
        return leg and route[: fork + 1] + self._numbers([head for _, head in leg.links])

    def distances(self, sources: np.ndarray, targets: np.ndarray, client: DaskClient) -> np.ndarray:
        routes = map(self.route, sources.tolist(), targets.tolist())
        return np.array([len(route or ()) - 1 for route in routes], np.int32)

    def neighbours(self, side: int, node: int) -> list[int]:
        replies = self._ruled().links(side, [own := self._node(node)])
        found = (near for reply in replies for _, group in reply.groups for near in group)
        return self._numbers([near for near in dict.fromkeys(found) if near != own])

    def confirm(self, side: int, links: Iterable[tuple[int, int]]) -> bool:
        return self._ruled().confirm(side, [(self._node(a), self._node(b)) for a, b in links])

    def bans(self, nodes: np.ndarray) -> np.ndarray:
        own = [*map(self._node, nodes.tolist())]
        banned = set[Node]().union(*(ban.among(own) for ban in self._restrictions.bans))
        return np.array([node in banned and node not in self._stops for node in own], bool)

    def _ruled(self, *ends: Node) -> RuledSource[Node]:
        return RuledSource(self._source, self._restrictions, (*self._stops, *ends))

    def _shortest(self, start: Node, goal: Node, *, every_path: bool) -> Leg[Node] | None:
        return _find(self._ruled(start, goal), start, goal, every_path=every_path)


def _find(
    ruled: RuledSource[Node], start: Node, goal: Node, *, every_path: bool
) -> Leg[Node] | None:
    while True:
        run(search := BidirectionalSearch(ruled, start, goal, every_path=every_path), ruled)
        if search.distance is None:
            return None
        if ruled.confirm(FORWARD, links := search.links()):
            return Leg(search.distance, links)


class LinkBackend(ABC, Generic[Node]):
    """Numbers and names the nodes that a question returns, and none that it only passes."""

    lacking: Collection[Feature]

    def __init__(self, origin: Origin, meter: Meter) -> None:
        self.origin, self._meter = origin, meter
        self._numbers: dict[Node, int] = {}
        self._nodes: list[Node] = []
        self._names: list[Name] = []
        self._labels: list[str | None] = []
        self.name, self.label = self._names.__getitem__, self._labels.__getitem__

    @abstractmethod
    def search(self, rules: Rules, stops: Sequence[int] = ()) -> Search: ...

    @abstractmethod
    def nodes_named(self, names: Sequence[Name]) -> list[Node]:
        """Return the node that each name means, or raise UnknownNameError."""

    def nodes_if_named(self, names: Sequence[Name]) -> Sequence[Node | None]:
        return self.nodes_named(names)

    @abstractmethod
    def describe(self, nodes: Sequence[Node]) -> Iterable[tuple[Name, str | None]]:
        """Return the name and the label of each node."""

    @property
    def requests(self) -> int:
        return self._meter.requests

    @property
    def pages(self) -> Pages:
        raise NotImplementedError

    def suggest(self, prefix: str, limit: int, typed_first: bool) -> list[Suggestion]:
        raise NotImplementedError

    def lacks(self, feature: Feature) -> bool:
        return feature in self.lacking or lacks_by_language(self.origin, feature)

    def link_set(self, name: str | None) -> str:
        check_link_set_name(name)
        return name or "all"

    def redirect(self, name: Name) -> str | None:
        return None

    def resolve(self, names: Sequence[Name]) -> list[int]:
        return self.numbers(self.nodes_named(names)) if names else []

    def look_up(self, names: "pa.ChunkedArray") -> np.ndarray:
        nodes = self.nodes_if_named(names.to_pylist())
        numbers = iter(self.numbers([node for node in nodes if node is not None]))
        return np.array([UNKNOWN if node is None else next(numbers) for node in nodes], np.int64)

    def node(self, number: int) -> Node:
        return self._nodes[number]

    def numbers(self, nodes: Sequence[Node]) -> list[int]:
        new = [node for node in dict.fromkeys(nodes) if node not in self._numbers]
        for node, (name, label) in zip(new, self.describe(new), strict=True):
            self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
            self._names.append(name)
            self._labels.append(label)
        return [*map(self._numbers.__getitem__, nodes)]


class NameSelector(Selector[Ban[Node]]):
    """For a backend whose nodes are their names, and become known only as they are met."""

    def __init__(
        self,
        backend: LinkBackend[Node],
        exists: Callable[[str], bool],
        nodes_named: Callable[[Sequence[Name]], list[Node]],
    ) -> None:
        super().__init__(backend)
        self._exists, self._nodes_named = exists, nodes_named

    def exists(self, name: str) -> bool:
        return self._exists(name)

    def named(self, names: Sequence[Name]) -> Ban[Node]:
        return Ban(set(self._nodes_named(names)).intersection)

    def titled(self, pattern: str) -> Ban[Node]:
        import pyarrow as pa

        def among(nodes: list[Node]) -> list[Node]:
            found = matching(pa.array(map(str, nodes), pa.string()), pattern)
            return [nodes[position] for position in np.flatnonzero(found)]

        return Ban(among)
