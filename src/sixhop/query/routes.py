"""Routes through required stops, for one pair or many, and routes past the shortest."""

import heapq
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from numbers import Integral
from typing import TypeVar

import numpy as np

from sixhop.base import progress
from sixhop.base.errors import BudgetError, InputError
from sixhop.base.rule_table import ALL_PATHS
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.threads import CORES, ordered_map
from sixhop.base.typedefs import Name
from sixhop.base.words import counted
from sixhop.base.workers import DaskClient
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.query.backend import Backend, Router, Search
from sixhop.query.paths import Dag, Path, Paths, UnfinishedError, join
from sixhop.query.rules import NO_RULES, Rules, checked
from sixhop.store.names.strings import UNKNOWN

FEW_NAMES = 200  # Making an array of so few takes longer than finding them one by one.
PAIRS_PER_TASK = 64
NO_ROUTE = NO_PATH, NO_PATH
Leg = TypeVar("Leg")


def search_through(backend: Backend, stops: Sequence[int], rules: Rules) -> Search:
    """Every leg may pass through any stop. With just one leg, the search spares its ends itself."""
    return backend.search(rules, stops) if len(stops) > 2 else backend.search(rules)


def _legs(
    stops: Sequence[int], find: Callable[[int, int, int], Leg | None], length: Callable[[Leg], int]
) -> Iterator[Leg | None]:
    """Yield what joins each stop to the next, up to the first that cannot be joined."""
    spent = 0
    for start, goal in pairwise(stops):
        try:
            leg = find(start, goal, spent)
        except BudgetError as error:
            error.at_least += spent
            raise
        yield leg
        if leg is None:
            return
        spent += length(leg)


def router(backend: Backend, rules: Rules, stops: Sequence[int] = ()) -> Router:
    """Return the search that finds the best routes as these rules measure them."""
    if rules.cost is None and rules.strength is None:
        return backend.search(rules, stops)
    if stops and rules.max_distance is not None:
        raise InputError(
            "A cost or a strength cannot be used with both required stops and a greatest distance,"
            " since the stops' cheapest paths may not share the links out best. Leave one out"
        )
    return backend.cheapest(rules, stops)


def route_through(backend: Backend, stops: Sequence[int], rules: Rules) -> list[int] | None:
    if len(stops) == 2:
        return router(backend, rules).route(*stops)
    legs = [*_legs(stops, router(backend, rules, stops).route, lambda leg: len(leg) - 1)]
    return join([*filter(None, legs)]) if legs[-1] else None


def cost_of(backend: Backend, route: Sequence[int], rules: Rules) -> float | None:
    """Return a route's total, if the rules have a cost or a strength."""
    return math.fsum(backend.cheapest(rules).costs_along(route)) if rules.measure else None


def unmeasured_links(backend: Backend, rules: Rules) -> int | None:
    """Count the links that a cost or a strength leaves out, if the rules have one."""
    return backend.cheapest(rules).unmeasured if rules.measure else None


def as_path(backend: Backend, route: list[int] | None, rules: Rules) -> Path | None:
    """Name the best route."""
    if not route:
        return None
    origin, cost = backend.origin, None if rules is NO_RULES else cost_of(backend, route, rules)
    return Path(map(backend.name, route), origin, not origin.partial, cost)


def paths_through(backend: Backend, stops: Sequence[int], rules: Rules) -> Paths:
    if rules is not NO_RULES and rules.measure:
        checked(rules, ALL_PATHS)
    search = search_through(backend, stops, rules)
    if len(stops) == 2:
        dag = search.dag(stops[0], stops[1])
        return Paths([dag] if dag else [], backend.name, backend.origin, search.links)
    legs: list[Dag] = []
    try:
        for leg in _legs(stops, search.dag, lambda leg: leg.distance):
            legs = [*legs, leg] if leg else []
    except UnfinishedError as error:
        error.legs = [*legs, *error.legs] if len(legs) == len(stops) - 2 else []
        raise
    return Paths(legs, backend.name, backend.origin, search.links)


def neighbours(search: Search, side: int, node: int) -> list[int]:
    """Return the FORWARD or BACKWARD neighbours that all the rules allow."""
    return [near for level in search.levels(side, node, 1) for near in level.tolist()]


def routes_by_length(
    backend: Backend, source: int, target: int, rules: Rules
) -> Iterator[list[int]]:
    """Yield all loop-free routes, the best first (Yen, 1971, with Lawler's partition).

    A detour is not searched for until the least that it could cost is the best on offer.
    """

    def length(route: list[int]) -> tuple[float, int]:
        return rounded(cost_of(backend, route, rules) or 0), len(route)

    # An entry stands for the best route that shares `route[: fork + 1]` and then avoids `taken`.
    # Until that is found, it counts no nodes.
    heap: list[tuple[tuple[float, int], list[int], int, list[int]]] = []
    search = router(backend, rules)
    floors_of = backend.cheapest(rules).detour_floors(target) if rules.measure else None
    if first := search.route(source, target):
        heap.append((length(first), first, 0, []))
    while heap:
        (_, is_found), route, fork, taken = heapq.heappop(heap)
        if not is_found:
            if detour := search.detour(route, fork, taken):
                heapq.heappush(heap, (length(detour), detour, fork, taken))
            continue
        yield route
        floors = floors_of(route) if floors_of else [0.0] * len(route)
        for position in range(fork, len(route) - 1):
            avoided = [*(taken if position == fork else ()), route[position + 1]]
            if floors[position] < math.inf:
                heapq.heappush(heap, ((floors[position], 0), route, position, avoided))


def rounded(cost: float) -> float:
    """Costs that differ only by the rounding of their sums are equal."""
    return float(f"{cost:.14g}")


def pair_up(
    backend: Backend, sources: Iterable[Name] | Name, targets: Iterable[Name] | Name
) -> tuple[np.ndarray, np.ndarray]:
    """Return two columns of nodes, from two of names or from one and a single name."""

    def nodes(names: Iterable[Name] | Name, role: str) -> np.ndarray:
        if isinstance(names, str | int | Integral):
            return backend.look_up([names]).squeeze()
        if isinstance(names, list | tuple) and len(names) <= FEW_NAMES:
            return backend.look_up(names)
        from sixhop.tables import name_column

        return backend.look_up(name_column(names, role))

    starts, goals = nodes(sources, "sources"), nodes(targets, "targets")
    if starts.ndim and goals.ndim and len(starts) != len(goals):
        raise InputError(
            f"Got {counted(len(starts), 'source')} but {counted(len(goals), 'target')}"
        )
    return starts, goals


def distances_through(
    backend: Backend,
    sources: np.ndarray,
    targets: np.ndarray,
    stops: Sequence[int],
    rules: Rules,
    client: DaskClient = None,
) -> np.ndarray:
    """Return each pair's distance by way of the stops, NO_PATH, or UNKNOWN where a node is.

    Either side may be a single node.
    """
    pairs = np.empty((np.broadcast(sources, targets).size, 2), np.int64)
    pairs[:, 0], pairs[:, 1] = sources, targets
    if pairs.min(initial=0) < 0:
        distances, known = np.full(len(pairs), UNKNOWN, np.int32), pairs.min(axis=1) >= 0
        starts, goals = pairs[known].T
        distances[known] = distances_through(backend, starts, goals, stops, rules, client)
        return distances
    search, starts, goals = backend.search(rules, stops), pairs[:, 0], pairs[:, 1]
    if not stops:
        return search.distances(starts, goals, client)
    columns = [starts, *(np.full(len(pairs), stop) for stop in stops), goals]
    legs = np.array([search.distances(a, b, client) for a, b in pairwise(columns)])
    distances = legs.sum(axis=0, dtype=np.int32)
    distances[(legs == NO_PATH).any(axis=0) | (distances > np.int64(rules.limit))] = NO_PATH
    # A banned start or goal is open to all the legs of its own pair.
    for row in np.flatnonzero(search.bans(starts) | search.bans(goals)):
        route = route_through(backend, [int(starts[row]), *stops, int(goals[row])], rules)
        distances[row] = len(route or ()) - 1
    return distances


def measure_through(
    backend: Backend,
    sources: np.ndarray,
    targets: np.ndarray,
    stops: Sequence[int],
    rules: Rules,
    client: DaskClient = None,
) -> tuple[np.ndarray, np.ndarray | None]:
    """Like `distances_through`, with each pair's cost if the rules have a cost or a strength."""
    if not rules.measure:
        return distances_through(backend, sources, targets, stops, rules, client), None
    if client:
        raise InputError("Cheapest paths are found on this machine. Ask without the cluster")
    router(backend, rules, stops)  # Refuses the rules even if no pair is known.
    pairs = np.column_stack(np.broadcast_arrays(np.atleast_1d(sources), targets))
    found, is_left = np.full((len(pairs), 2), float(UNKNOWN)), pairs.min(axis=1) >= 0

    def measured(route: list[int] | None) -> tuple[float, float]:
        return (len(route) - 1, cost_of(backend, route, rules) or 0) if route else NO_ROUTE

    def measure_each(rows: np.ndarray) -> int:
        ends = pairs[rows].tolist()
        found[rows] = [measured(route_through(backend, [a, *stops, b], rules)) for a, b in ends]
        return len(rows)

    with progress.task("Searching", int(is_left.sum())) as advance:
        for side in () if stops else (FORWARD, BACKWARD):
            search, left = backend.cheapest(rules), np.flatnonzero(is_left)
            for node, places in _repeated(pairs[left, side], search.pairs_per_tree):
                route_at = search.tree(side, node)
                for row in left[places].tolist():
                    found[row] = measured(route_at(pairs.item(row, 1 - side)))
                    is_left[row] = False
                    advance(1)
        left = np.flatnonzero(is_left)
        tasks = (left[at : at + PAIRS_PER_TASK] for at in range(0, len(left), PAIRS_PER_TASK))
        for count in ordered_map(measure_each, tasks, CORES):
            advance(count)
    return found[:, 0].astype(np.int32), found[:, 1].copy()


def _repeated(nodes: np.ndarray, times: int) -> Iterator[tuple[int, np.ndarray]]:
    """Yield each node that comes at least so many times, with its places."""
    order = np.argsort(nodes, kind="stable")
    distinct, starts, counts = np.unique(nodes[order], return_index=True, return_counts=True)
    for at in np.flatnonzero(counts >= times):
        yield int(distinct[at]), order[starts[at] : starts[at] + counts[at]]


def warn_of_unknown(distances: np.ndarray) -> None:
    if distances.min(initial=0) == UNKNOWN:
        unknown = np.flatnonzero(distances == UNKNOWN)
        pairs = "1 pair has" if len(unknown) == 1 else f"{len(unknown):,} pairs have"
        warnings.warn(
            f"{pairs} an unknown or ambiguous name and got {UNKNOWN};"
            f" the first is at position {unknown[0]}",
            stacklevel=3,
        )
