"""List loop-free paths by length, past the shortest (Yen, 1971, with Lawler's partition)."""

import heapq
from collections.abc import Iterator

from sixhop.backends.compiled_search import Searcher


def routes_by_length(searcher: Searcher, source: int, target: int) -> Iterator[list[int]]:
    # An entry is the shortest route that shares `route[: fork + 1]` and then avoids `taken`.
    first = searcher.route(source, target)
    heap: list[tuple[int, list[int], int, list[int]]] = (
        [(len(first), first, 0, [])] if first else []
    )
    while heap:
        _, route, fork, taken = heapq.heappop(heap)
        yield route
        for position in range(fork, len(route) - 1):
            avoided = [*(taken if position == fork else ()), route[position + 1]]
            if detour := searcher.detour(route, position, avoided):
                heapq.heappush(heap, (len(detour), detour, position, avoided))
