"""Find distinct pairs of nodes at one distance, with their goals spread out."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.query.backend import NumberedSearch
from sixhop.query.whole_graph import distances_from

PAIRS_TRIED, STARTS_TRIED, OBSCURE_CHOICES = 300, 24, 20
FREE_USES, RACES_PER_USE = 4, 25  # A goal may recur so often, and once more per so many races.
FRUITLESS_NODES = 10**8  # Sweeps that find nothing may pass this many nodes in a row.
Pair = tuple[int, int]


@dataclass(frozen=True)
class Candidates:
    """Races join `preferred` nodes, and other `eligible` ones only where those do not suffice."""

    eligible: np.ndarray  # For each node, whether it is.
    preferred: np.ndarray
    start: int | None
    goal: int | None


class Drawer:
    """Iterate once. If that ends with `saw_all`, no other pair exists.

    Seeds are public, so the order in which random numbers are used must never change.
    """

    def __init__(self, search: NumberedSearch, pool: Candidates, distance: int, seed: str) -> None:
        self._search, self._pool, self._distance = search, pool, distance
        self._random = random.Random(seed)
        self._starts_of: defaultdict[int, set[int]] = defaultdict(set)
        self._start_uses, self._count, self.saw_all = Counter[int](), 0, True

    def __iter__(self) -> Iterator[Pair]:
        is_free = self._pool.start is None and self._pool.goal is None
        for source, target in self._free_pairs() if is_free else self._fixed_pairs():
            self._starts_of[target].add(source)
            self._start_uses[source] += 1
            self._count += 1
            yield source, target

    def _free_pairs(self) -> Iterator[Pair]:
        """Well-known pages are seldom far apart, so each way settles for less than the last."""
        while pair := self._preferred_pair() or self._far_goal():
            yield pair
        goal_by_goal = self._goal_by_goal()
        while pair := self._preferred_pair() or next(goal_by_goal, None):
            yield pair

    def _preferred_pair(self) -> Pair | None:
        for _ in range(PAIRS_TRIED):
            pair = self._pick(self._pool.preferred), self._pick(self._pool.preferred)
            if self._is_fresh(*pair) and len(self._search.route(*pair) or ()) == self._distance + 1:
                return pair
        return None

    def _far_goal(self) -> Pair | None:
        for _ in range(STARTS_TRIED):
            source = self._pick(self._pool.preferred)
            if len(targets := np.flatnonzero(self._ring(FORWARD, source) & self._pool.eligible)):
                pair = source, self._pick(targets[:OBSCURE_CHOICES])
                return pair if self._is_fresh(*pair) else None
        return None

    def _goal_by_goal(self) -> Iterator[Pair]:
        """Give each goal a start in turn, round after round, until none has any left."""
        goals, fruitless = self._shuffled(self._pool.eligible), 0
        while len(goals):
            fruitful = []
            for goal in map(int, goals):
                is_open = self._ring(BACKWARD, goal) & self._pool.eligible
                is_open[[*self._starts_of.get(goal, ())]] = False
                if starts := np.flatnonzero(is_open)[:OBSCURE_CHOICES].tolist():
                    fruitful.append(goal)
                    fruitless = 0
                    yield min(starts, key=self._start_uses.__getitem__), goal
                elif (fruitless := fruitless + len(is_open)) > FRUITLESS_NODES:
                    self.saw_all = False
                    return
            goals = np.array(fruitful)

    def _fixed_pairs(self) -> Iterator[Pair]:
        start, goal, eligible = self._pool.start, self._pool.goal, self._pool.eligible
        if start is not None and goal is not None:
            yield from [(start, goal)] if self._ring(FORWARD, start)[goal] else ()
        elif start is not None:
            for node in self._shuffled(self._ring(FORWARD, start) & eligible):
                yield start, int(node)
        elif goal is not None:
            for node in self._shuffled(self._ring(BACKWARD, goal) & eligible):
                yield int(node), goal

    def _is_fresh(self, source: int, target: int) -> bool:
        starts = self._starts_of.get(target, ())
        return source not in starts and len(starts) < FREE_USES + self._count // RACES_PER_USE

    def _ring(self, side: int, node: int) -> np.ndarray:
        return distances_from(self._search.links, side, node, self._search.banned) == self._distance

    def _pick(self, nodes: np.ndarray) -> int:
        # Of a generator's methods, only `random` is sure to repeat in other versions of Python.
        return nodes.item(int(self._random.random() * len(nodes)))

    def _shuffled(self, chosen: np.ndarray) -> np.ndarray:
        """List the chosen nodes, the preferred first. Only NumPy's old generator is frozen."""
        generator = np.random.RandomState(int(self._random.random() * 2**32))
        nodes = generator.permutation(np.flatnonzero(chosen))
        is_preferred = np.isin(nodes, self._pool.preferred)
        return np.concatenate((nodes[is_preferred], nodes[~is_preferred]))
