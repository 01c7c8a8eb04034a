"""Routes through required stops, for one pair or many, and routes past the shortest."""

import heapq
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from numbers import Integral
from typing import TypeVar

import numpy as np

from sixhop.base.errors import BudgetError, InputError
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.query.backend import Backend, Search
from sixhop.query.paths import Dag, Paths, UnfinishedError, join
from sixhop.query.rules import Rules
from sixhop.store.names.strings import UNKNOWN

FEW_NAMES = 200  # Making an array of so few takes longer than finding them one by one.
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


def route_through(backend: Backend, stops: Sequence[int], rules: Rules) -> list[int] | None:
    if len(stops) == 2:
        return backend.search(rules).route(*stops)
    legs = [*_legs(stops, backend.search(rules, stops).route, lambda leg: len(leg) - 1)]
    return join([*filter(None, legs)]) if legs[-1] else None


def paths_through(backend: Backend, stops: Sequence[int], rules: Rules) -> Paths:
    search = search_through(backend, stops, rules)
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


def routes_by_length(search: Search, source: int, target: int) -> Iterator[list[int]]:
    """Yield all loop-free routes, the shortest first (Yen, 1971, with Lawler's partition)."""
    # An entry is the shortest route that shares `route[: fork + 1]` and then avoids `taken`.
    heap: list[tuple[int, list[int], int, list[int]]] = []
    if first := search.route(source, target):
        heap.append((len(first), first, 0, []))
    while heap:
        _, route, fork, taken = heapq.heappop(heap)
        yield route
        for position in range(fork, len(route) - 1):
            avoided = [*(taken if position == fork else ()), route[position + 1]]
            if detour := search.detour(route, position, avoided):
                heapq.heappush(heap, (len(detour), detour, position, avoided))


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
        raise InputError(f"There are {len(starts):,} sources but {len(goals):,} targets")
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


def warn_of_unknown(distances: np.ndarray) -> None:
    if distances.min(initial=0) == UNKNOWN:
        unknown = np.flatnonzero(distances == UNKNOWN)
        warnings.warn(
            f"{len(unknown):,} pairs have an unknown or ambiguous name and got {UNKNOWN};"
            f" the first is at position {unknown[0]}",
            stacklevel=3,
        )
