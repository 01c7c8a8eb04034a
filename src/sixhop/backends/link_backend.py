"""A link source as a backend. One is made for each question, and holds what that has learnt."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Generic, NamedTuple, NoReturn, Protocol

import numpy as np

from sixhop.backends.bidirectional import BidirectionalSearch, run
from sixhop.backends.link_source import (
    EitherWay,
    Group,
    Link,
    LinkSource,
    Node,
    Restrictions,
    RuledSource,
    Subset,
)
from sixhop.backends.many_targets import lists_of, routes_to_each
from sixhop.base.budget import Meter
from sixhop.base.errors import BudgetError, InputError
from sixhop.base.sides import FORWARD
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient
from sixhop.query.backend import End, Pages, Search, Selection, Sweeps
from sixhop.query.bans import Selector, matching
from sixhop.query.features import Feature, lacks_by_language, reason
from sixhop.query.paths import Dag, UnfinishedError
from sixhop.query.rules import Rules
from sixhop.store.info import check_link_set_name
from sixhop.store.names.index import Suggestion
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    import pyarrow as pa

# These need all the links at hand, or their rows.
OF_FILES = frozenset(
    {
        Feature.NATURAL,
        Feature.MAP,
        Feature.RACE,
        Feature.ROADS,
        Feature.STATISTICS,
        Feature.LINK_COLUMNS,
    }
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
        self._source, self._restrictions, self._limit = source, restrictions, restrictions.limit
        self._numbers, self._node = numbering.numbers, numbering.node
        self._kind = EitherWay if restrictions.any_direction else RuledSource
        self._stops = [*map(numbering.node, stops)]

    def route(self, source: End, target: End, spent: int = 0) -> list[int] | None:
        starts, goals = self._nodes(source), self._nodes(target)
        if shared := [*filter(set(goals).__contains__, starts)]:
            return self._numbers(shared[:1])
        leg = self._shortest(starts, goals, self._limit - spent, every_path=False)
        return leg and self._numbers([leg.links[0][0], *(head for _, head in leg.links)])

    def route_around(self, source: End, target: End, closed: Sequence[int]) -> list[int] | None:
        starts, goals = self._nodes(source), self._nodes(target)
        if shared := [*filter(set(goals).__contains__, starts)]:
            return self._numbers(shared[:1])
        ruled = self._kind(self._source, self._restrictions, starts + goals, self._nodes(closed))
        leg = self._find(ruled, starts, goals, self._limit, every_path=False)
        return leg and self._numbers([leg.links[0][0], *(head for _, head in leg.links)])

    def routes(self, source: int, targets: Sequence[int]) -> list[list[int] | None]:
        if len(set(targets)) < 2:  # A single search can stop in the middle of a level.
            return [self.route(source, target) for target in targets[:1]] * len(targets)
        start, goals = self._node(source), [*map(self._node, targets)]
        ruled, banned = self._ruled(start), self._restrictions.banned_among(goals)
        found = routes_to_each(
            ruled, start, [goal for goal in goals if goal not in banned], self._limit
        )
        self._numbers([node for route in found.values() for node in route])

        def checked(target: int, goal: Node) -> list[int] | None:
            route = found.get(goal)
            if goal in banned or (route and not ruled.confirm(FORWARD, [*pairwise(route)])):
                return self.route(source, target)
            return self._numbers(route) if route else None

        return [*map(checked, targets, goals)]

    def dag(self, source: int, target: int, spent: int = 0) -> Dag | None:
        def as_dag(leg: Leg[Node]) -> Dag:
            ends = np.array(self._numbers([end for link in leg.links for end in link]), np.int64)
            return Dag(source, target, leg.distance, ends.reshape(-1, 2), math.inf)

        try:
            leg = self._shortest(
                self._nodes(source), self._nodes(target), self._limit - spent, every_path=True
            )
        except UnfinishedError as error:
            error.legs = [as_dag(self._unfinished)]
            raise
        return leg and as_dag(leg)

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        *behind, start = map(self._node, route[: fork + 1])
        goal, taken = self._node(route[-1]), [(start, self._node(node)) for node in avoided]
        taken += [(b, a) for a, b in taken]  # No route comes back to the fork, but against a link.
        ruled = self._kind(self._source, self._restrictions, (start, goal), behind, taken)
        leg = self._find(ruled, [start], [goal], self._limit - fork, every_path=False)
        return leg and route[: fork + 1] + self._numbers([head for _, head in leg.links])

    def distances(self, sources: np.ndarray, targets: np.ndarray, client: DaskClient) -> np.ndarray:
        distances = np.empty(len(sources), np.int32)
        for source in dict.fromkeys(sources.tolist()):
            routes = self.routes(source, targets[rows := sources == source].tolist())
            distances[rows] = [len(route or ()) - 1 for route in routes]
        return distances

    def neighbours(self, side: int, node: int) -> list[int]:
        found = lists_of(self._ruled(), side, [own := self._node(node)])[own]
        return self._numbers([near for near in dict.fromkeys(found) if near != own])

    def levels(self, side: int, node: int, depth: int) -> list[np.ndarray]:
        frontier = [self._node(node)]
        ruled, seen, levels = self._ruled(), set(frontier), list[np.ndarray]()
        while frontier and len(levels) < min(depth, self._limit):
            lists = lists_of(ruled, side, frontier)
            groups: Sequence[Group[Node]] = [
                (own, [n for n in near if n not in seen]) for own, near in lists.items()
            ]
            while not self._restrictions.are_cheap and not ruled.confirm(
                side, _links(side, groups)
            ):
                groups = ruled.allowed(side, groups)
            frontier = [*dict.fromkeys(near for _, group in groups for near in group)]
            seen.update(frontier)
            levels.append(np.array(self._numbers(frontier), np.int64))
        return [*filter(len, levels)]

    def confirm(self, side: int, links: Iterable[tuple[int, int]]) -> bool:
        return self._ruled().confirm(side, [(self._node(a), self._node(b)) for a, b in links])

    def joins_somehow(self, source: int, target: int) -> bool:
        return False

    def bans(self, nodes: np.ndarray) -> np.ndarray:
        own = [*map(self._node, nodes.tolist())]
        banned = set[Node]().union(*(ban.among(own) for ban in self._restrictions.bans))
        return np.array([node in banned and node not in self._stops for node in own], bool)

    def _nodes(self, end: End) -> list[Node]:
        return [*map(self._node, np.atleast_1d(end).tolist())]

    def _ruled(self, *ends: Node) -> RuledSource[Node]:
        return self._kind(self._source, self._restrictions, (*self._stops, *ends))

    def _shortest(
        self, starts: list[Node], goals: list[Node], limit: int, *, every_path: bool
    ) -> Leg[Node] | None:
        return self._find(self._ruled(*starts, *goals), starts, goals, limit, every_path=every_path)

    def _find(
        self,
        ruled: RuledSource[Node],
        starts: list[Node],
        goals: list[Node],
        limit: int,
        *,
        every_path: bool,
    ) -> Leg[Node] | None:
        while True:
            search = BidirectionalSearch(ruled, starts, goals, every_path=every_path, limit=limit)
            try:
                run(search, ruled)
            except BudgetError as error:
                if not (every_path and search.distance and self._restrictions.are_cheap):
                    raise
                self._unfinished = Leg(search.distance, search.links())
                unfinished = UnfinishedError(*error.args)
                unfinished.at_least = error.at_least
                raise unfinished from None
            if search.distance is None:
                return None
            if ruled.confirm(FORWARD, links := search.links()):
                return Leg(search.distance, links)


def _links(side: int, groups: Sequence[Group[Node]]) -> list[Link[Node]]:
    return [(node, n) if side == FORWARD else (n, node) for node, near in groups for n in near]


class SubsetSelection(Generic[Node]):
    def __init__(self, subset: Subset[Node], numbering: Numbering[Node]) -> None:
        self._subset, self._numbering = subset, numbering
        self.size = None if subset.members is None else len(subset.members)

    @property
    def nodes(self) -> np.ndarray:
        members = sorted(self._subset.members or (), key=str)  # A set's order varies between runs.
        return np.array(self._numbering.numbers(members), np.int64)

    def holds(self, nodes: np.ndarray) -> np.ndarray:
        own = [*map(self._numbering.node, nodes.tolist())]
        return np.array([*map(set(self._subset.among(own)).__contains__, own)], bool)


class LinkBackend(ABC, Generic[Node]):
    """Numbers and names the nodes that a question returns, and none that it only passes."""

    lacking: Collection[Feature]

    def __init__(self, origin: Origin, meter: Meter) -> None:
        self._origin, self._meter = origin, meter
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
    def origin(self) -> Origin:
        return self._origin

    @property
    def requests(self) -> int:
        return self._meter.requests

    @property
    def pages(self) -> Pages:
        raise NotImplementedError

    def cheapest(self, rules: Rules, stops: Sequence[int] = ()) -> NoReturn:
        raise InputError(reason(self.origin, Feature.LINK_COLUMNS))

    row_rules = cheapest

    def sweeps(self, rules: Rules) -> Sweeps | None:
        return None

    def names_of(self, nodes: np.ndarray) -> list[Name]:
        return [*map(self.name, nodes.tolist())]

    def description(self, node: int) -> str | None:
        return None

    def tags(self, node: int) -> list[str]:
        raise NotImplementedError

    def tagged(self, tags: Sequence[str], depth: int = 0) -> Selection:
        raise NotImplementedError

    def suggest_tags(self, prefix: str, limit: int) -> list[tuple[str, int]]:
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

    def look_up(
        self, names: "Sequence[Name] | pa.ChunkedArray", ambiguous: int = UNKNOWN
    ) -> np.ndarray:
        nodes = self.nodes_if_named(names if isinstance(names, Sequence) else names.to_pylist())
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


class NameSelector(Selector[Subset[Node]]):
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

    def named(self, names: Sequence[Name]) -> Subset[Node]:
        return Subset.of(self._nodes_named(names))

    def titled(self, pattern: str) -> Subset[Node]:
        return Subset(partial(_found_in, pattern, False))

    def matching(self, pattern: str, typed: str) -> Subset[Node]:
        return Subset(partial(_found_in, pattern, True))

    def all_but(self, selection: Subset[Node]) -> Subset[Node]:
        return selection.complement()


def _found_in(pattern: str, typed: bool, nodes: list[Node]) -> list[Node]:
    import pyarrow as pa

    found = matching(pa.array(map(str, nodes), pa.string()), pattern, typed)
    return [nodes[position] for position in np.flatnonzero(found)]
