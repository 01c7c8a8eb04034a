"""Routes through required stops, for one pair or many, and routes past the shortest."""

import heapq
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from numbers import Integral
from typing import TypeVar

import numpy as np

from sixhop.errors import BudgetError, InputError
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.kernels.search.links import FORWARD
from sixhop.query.backend import Backend, Search
from sixhop.query.paths import Paths, join
from sixhop.query.rules import Rules
from sixhop.store.names import UNKNOWN
from sixhop.tasks import DaskClient
from sixhop.typedefs import Name

Leg = TypeVar("Leg")


def search_through(backend: Backend, stops: Sequence[int], rules: Rules) -> Search:
    """Every leg may pass through any stop. With just one leg, the search spares its ends itself."""
    return backend.search(rules, stops) if len(stops) > 2 else backend.search(rules)


def _legs(
    stops: Sequence[int], find: Callable[[int, int], Leg | None], length: Callable[[Leg], int]
) -> list[Leg]:
    """Return what joins each stop to the next, or nothing if one cannot be joined."""
    legs: list[Leg] = []
    try:
        for start, goal in pairwise(stops):
            if (leg := find(start, goal)) is None:
                return []
            legs.append(leg)
    except BudgetError as error:
        error.at_least += sum(map(length, legs))
        raise
    return legs


def route_through(backend: Backend, stops: Sequence[int], rules: Rules) -> list[int] | None:
    if len(stops) == 2:
        return backend.search(rules).route(*stops)
    legs = _legs(stops, backend.search(rules, stops).route, lambda leg: len(leg) - 1)
    return join(legs) if legs else None


def paths_through(backend: Backend, stops: Sequence[int], rules: Rules) -> Paths:
    search = search_through(backend, stops, rules)
    legs = _legs(stops, search.dag, lambda leg: leg.distance)
    return Paths(legs, backend.name, backend.origin, search.links)


def neighbours(search: Search, side: int, node: int) -> list[int]:
    """Return the FORWARD or BACKWARD neighbours that all the rules allow."""
    while True:
        found = search.neighbours(side, node)
        if search.confirm(side, ((node, n) if side == FORWARD else (n, node) for n in found)):
            return found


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
    from sixhop.importers.memory import name_column

    def nodes(names: Iterable[Name] | Name, role: str) -> np.ndarray:
        if isinstance(names, str | int | Integral):
            return backend.look_up(name_column([names], role)).squeeze()
        return backend.look_up(name_column(names, role))

    starts, goals = nodes(sources, "sources"), nodes(targets, "targets")
    if starts.ndim and goals.ndim and len(starts) != len(goals):
        raise InputError(f"There are {len(starts):,} sources but {len(goals):,} targets")
    starts, goals = np.atleast_1d(*np.broadcast_arrays(starts, goals))
    if len(unknown := np.flatnonzero((starts == UNKNOWN) | (goals == UNKNOWN))):
        warnings.warn(
            f"{len(unknown):,} pairs have an unknown or ambiguous name and got {UNKNOWN};"
            f" the first is at position {unknown[0]}",
            stacklevel=3,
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
    """Return each pair's distance by way of the stops, NO_PATH, or UNKNOWN where a node is."""
    distances = np.full(len(sources), UNKNOWN, np.int32)
    rows = np.flatnonzero((sources != UNKNOWN) & (targets != UNKNOWN))
    search, starts, goals = backend.search(rules, stops), sources[rows], targets[rows]
    columns = [starts, *(np.full(len(rows), stop) for stop in stops), goals]
    legs = np.array([search.distances(a, b, client) for a, b in pairwise(columns)])
    distances[rows] = np.where((legs == NO_PATH).any(axis=0), NO_PATH, legs.sum(axis=0))
    # A banned start or goal is open to all the legs of its own pair.
    for row in rows[search.bans(starts) | search.bans(goals)] if stops else ():
        route = route_through(backend, [int(sources[row]), *stops, int(targets[row])], rules)
        distances[row] = len(route or ()) - 1
    return distances
