"""The compiled searches for cheapest paths, safe to call from many threads."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np

from sixhop.backends.compiled_search import NO_MARKS, CompiledSearch
from sixhop.backends.ruled_links import Costs
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.costs.cheapest import find_cheapest
from sixhop.kernels.costs.labels import FULL, PARENT, Labels, new_labels
from sixhop.kernels.costs.limited import find_cheapest_within
from sixhop.kernels.costs.lists import CostLists, costs_along
from sixhop.kernels.jit import entry_point
from sixhop.kernels.search.frontier import BANNED, NO_PATH, mark_all, new_marks
from sixhop.query.backend import End
from sixhop.query.rules import NO_LIMIT

FIRST_ENTRIES = 1 << 20
SLACK = 1e-9  # More than the share by which rounding can change a sum.
NO_COSTS = np.empty(0)


class CheapestSearch:
    """`plain` has the bans and the limit. `idle` is shared as in `CompiledSearch`."""

    def __init__(self, costs: Costs, plain: CompiledSearch, idle: list[Labels]) -> None:
        self._costs, self._plain, self._idle = costs, plain, idle
        self._graph, self.unmeasured = costs
        self._nodes, self._limit, self.bans = plain.links.nodes, plain.limit, plain.bans
        self._marks = plain.ban_marks
        self.pairs_per_tree = math.isqrt(self._nodes) + 1  # On a map, fewer would do.

    def sparing(self, nodes: Sequence[int]) -> "CheapestSearch":
        plain = self._plain.sparing(nodes)
        return self if plain is self._plain else CheapestSearch(self._costs, plain, self._idle)

    def route(self, source: End, target: End, spent: int = 0) -> list[int] | None:
        return self._route(source, 0.0, target, self._marks, self._limit - spent)

    def routes(self, source: int, targets: Sequence[int]) -> list[list[int] | None]:
        if len(targets) < self.pairs_per_tree:
            return [self.route(source, target) for target in targets]
        return [*map(self.tree(FORWARD, source), targets)]

    def tree(self, side: int, node: int) -> Callable[[int], list[int] | None]:
        costs, parents = self._swept(side, node)

        def route_at(end: int) -> list[int] | None:
            if costs[end] == NO_PATH:
                return None
            route = [end]
            while route[-1] != node:
                route.append(parents.item(route[-1]))
            if side == FORWARD:
                route.reverse()
            return route if len(route) <= self._limit + 1 else self.route(route[0], route[-1])

        return route_at

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        spans, neighbours, costs = self._graph[FORWARD]
        links, start = slice(*spans[route[fork]]), route[: fork + 1]
        seeds = neighbours[links]
        is_open = np.isin(seeds, [*avoided, *start], invert=True)
        is_open &= ~self.bans(seeds) | (seeds == route[-1])
        if not is_open.any() or fork >= self._limit:
            return None
        marks = self._marks.copy() if len(self._marks) else new_marks(self._nodes)
        mark_all(marks, np.array(start), BANNED)
        limit = self._limit - fork - 1
        rest = self._route(seeds[is_open], costs[links][is_open], route[-1], marks, limit)
        return rest and start + rest

    def detour_floors(self, target: int) -> Callable[[list[int]], list[float]]:
        spans, neighbours, costs = self._graph[FORWARD]

        @cache
        def to_target() -> np.ndarray:
            found, _ = self._swept(BACKWARD, target)
            return np.where(found == NO_PATH, np.inf, found)

        def floors(route: list[int]) -> list[float]:
            # On a map, a search at each of n links reads about n² nodes. The floors read all.
            if len(route) ** 3 < self._nodes:
                return [0.0] * len(route)
            starts, ends = spans[route[:-1]].T
            lengths = ends - starts
            forks = np.arange(len(lengths)).repeat(lengths)
            links = np.arange(len(forks)) + (ends - lengths.cumsum())[forks]
            leaves = neighbours[links] != np.array(route[1:])[forks]
            links, least = links[leaves], np.full(len(lengths), np.inf)
            np.minimum.at(least, forks[leaves], costs[links] + to_target()[neighbours[links]])
            spent = np.cumsum([0, *self.costs_along(route)[:-1]])
            return [*((spent + least) * (1 - SLACK))]

        return floors

    def costs_along(self, route: Sequence[int]) -> list[float]:
        costs = np.empty(len(route) - 1)
        self._costs_along(self._graph[FORWARD], np.array(route, np.int64), costs)
        return costs.tolist()

    def costs_from(self, side: int, node: int) -> np.ndarray:
        graph, found = (self._graph[side], self._graph[1 - side]), np.empty(self._nodes)
        limited = self._limit < min(self._nodes, NO_LIMIT)
        self._run(graph, node, 0.0, (), self._marks, found, self._limit if limited else None)
        return found

    def _swept(self, side: int, node: int) -> tuple[np.ndarray, np.ndarray]:
        """Return each node's cost and its next node towards `node`, whatever the limit."""
        graph, found = (self._graph[side], self._graph[1 - side]), np.empty(self._nodes)
        parents = np.empty(self._nodes, np.uint32)
        self._run(graph, node, 0.0, (), self._marks, found, None, parents)
        return found, parents

    def _route(
        self,
        source: End,
        head_starts: float | np.ndarray,
        target: End,
        marks: np.ndarray,
        limit: int,
    ) -> list[int] | None:
        """The cheapest of all paths is far quicker to find, and mostly short enough."""
        if not isinstance(target, int) and not np.size(target):
            return None
        route = self._run(self._graph, source, head_starts, target, marks, NO_COSTS, None)
        if len(route) > limit + 1:
            route = self._run(self._graph, source, head_starts, target, marks, NO_COSTS, limit)
        return route or None

    def _run(
        self,
        graph: tuple[CostLists, CostLists],
        source: End,
        head_starts: float | np.ndarray,
        target: End,
        marks: np.ndarray,
        found: np.ndarray,
        limit: int | None,
        parents: np.ndarray | None = None,
    ) -> list[int]:
        try:
            labels = self._idle.pop()
        except IndexError:
            labels = new_labels(self._nodes, FIRST_ENTRIES)
        while True:
            sources, targets = _start(labels, FORWARD, source), _start(labels, BACKWARD, target)
            labels.head_starts[:sources] = head_starts
            found.fill(NO_PATH)
            if limit is None:
                links = self._find_cheapest(graph, marks, labels, sources, targets, found)
            else:
                links = find_cheapest_within(graph, marks, labels, sources, targets, found, limit)
            if links != FULL:
                break
            labels = new_labels(self._nodes, 8 * labels.entries.shape[1])
        route: list[int] = labels.route[: links + 1].tolist()
        if parents is not None:
            parents[:] = labels.fields[:, FORWARD, PARENT]
        self._idle.append(labels)
        return route

    @cached_property
    def _find_cheapest(self) -> Callable[..., int]:
        return entry_point(find_cheapest, self._graph, NO_MARKS, new_labels(0, 0), 0, 0, NO_COSTS)

    @cached_property
    def _costs_along(self) -> Callable[..., None]:
        return entry_point(costs_along, self._graph[FORWARD], np.empty(0, np.int64), NO_COSTS)


def _start(labels: Labels, side: int, end: End) -> int:
    count = 1 if isinstance(end, int) else np.size(end)
    labels.reached[side, :count] = end
    return count
