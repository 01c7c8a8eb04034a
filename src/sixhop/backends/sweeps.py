"""The compiled search for the nearest of many nodes, safe to call from many threads."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from sixhop.backends.compiled_search import CompiledSearch
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.groups.sweep import FULL, Goals, Sweep, find_nearest, new_sweep
from sixhop.kernels.jit import unchecked
from sixhop.query.bans import REMEMBERED_RULES
from sixhop.query.rules import Rules

FIRST_ROOM = 1 << 16
_find_nearest = unchecked(find_nearest)


class CompiledSweeps:
    """`reading` gives the links and bans of some rules, and in how many directions to read them.

    `eligible` gives the nodes with some tags that may be results, which are then remembered.
    """

    def __init__(
        self,
        nodes: int,
        reading: Callable[[Rules], tuple[CompiledSearch, int]],
        eligible: Callable[[Rules, tuple[str, ...]], np.ndarray],
    ) -> None:
        self._nodes, self._reading, self._idle = nodes, reading, list[Sweep]()
        self._tagged = lru_cache(REMEMBERED_RULES)(
            lambda rules, tags: self._goals(eligible(rules, tags))
        )

    def nearest(
        self, rules: Rules, side: int, node: int, tags: Sequence[str], count: int
    ) -> list[list[int]]:
        routes = self._run(rules, side, [node], self._tagged(rules, tuple(tags)), count)
        return [route[::-1] for route in routes] if side == BACKWARD else routes

    def route(self, rules: Rules, sources: list[int], targets: list[int]) -> list[int] | None:
        routes = self._run(rules, FORWARD, sources, self._goals(np.array(targets)), 1)
        return routes[0] if routes else None

    def _goals(self, nodes: np.ndarray) -> Goals:
        bits = np.zeros(self._nodes // 8 + 1, np.uint8)
        np.bitwise_or.at(bits, nodes >> 3, (1 << (nodes & 7)).astype(np.uint8))
        return Goals(nodes.astype(np.uint32), bits)

    def _run(
        self, rules: Rules, side: int, sources: list[int], goals: Goals, count: int
    ) -> list[list[int]]:
        """As in `CompiledSearch`, the memory of a search that was interrupted is dropped."""
        search, ways = self._reading(rules)
        count = min(count, len(goals.nodes))
        graph = search.links.directions[side], search.links.directions[1 - side]
        bans = search.ban_marks
        try:
            sweep = self._idle.pop()
        except IndexError:
            sweep = new_sweep(self._nodes, FIRST_ROOM)
        while True:
            sweep.queues[FORWARD, : len(sources)] = sources
            size = _find_nearest(graph, ways, bans, goals, sweep, len(sources), count, search.limit)
            if size != FULL:
                break
            sweep = new_sweep(self._nodes, 8 * len(sweep.routes))
        written = sweep.routes[:size].tolist()
        self._idle.append(sweep)
        return _split(written)


def _split(written: list[int]) -> list[list[int]]:
    """Each route is written as its number of nodes, and then those nodes."""
    routes, start = [], 0
    while start < len(written):
        end = start + 1 + written[start]
        routes.append(written[start + 1 : end])
        start = end
    return routes
