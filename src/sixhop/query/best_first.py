"""Find some good path by outgoing links alone, opening as few pages as possible.

Ranking pages by the links that they share with the target would mean opening each just to rank it.
Instead a page that has been opened votes for those it links to, by how much it shares with the
target. The target's own links get the most votes, since links are so often mutual. At the end the
shortest path through all links seen is taken, which cuts out the wandering.
"""

import heapq
import math
import re
from collections import Counter, deque
from collections.abc import Callable, Sequence
from itertools import count, pairwise

from sixhop.base.rule_table import BEST_FIRST
from sixhop.base.sides import FORWARD
from sixhop.base.typedefs import Name
from sixhop.query.backend import Backend, Search
from sixhop.query.rules import Rules, checked

PER_SHARED_WORD = 0.02
LIKENESS_POWER, LIKENESS_FLOOR = 2.0, 0.02


class _BestFirst:
    def __init__(self, search: Search, name: Callable[[int], Name], start: int, goal: int) -> None:
        self._search, self._name, self._start, self._goal = search, name, start, goal
        self._opened: dict[int, list[int]] = {}
        self._votes: Counter[int] = Counter()
        self._goal_links: set[int] = set()
        self._goal_words = _words(name(goal))
        self._reached: set[int] = set()
        self._queue: list[tuple[float, int, int]] = []
        self._order = count()

    def run(self) -> list[int] | None:
        self._goal_links = {self._goal, *self._links(self._goal)}
        self._vote(self._goal)
        self._reach([self._start])
        while self._queue and self._goal not in self._reached:
            if (node := heapq.heappop(self._queue)[-1]) not in self._opened:
                self._links(node)
                self._vote(node)
                self._reach(self._opened[node])
        return self._shortest() if self._goal in self._reached else None

    def _links(self, node: int) -> list[int]:
        self._opened[node] = self._search.neighbours(FORWARD, node)
        return self._opened[node]

    def _vote(self, node: int) -> None:
        links = self._opened[node]
        shared = len(self._goal_links.intersection([node, *links]))
        likeness = shared / math.sqrt((len(links) + 1) * len(self._goal_links))
        for link in links:
            self._votes[link] += (likeness + LIKENESS_FLOOR) ** LIKENESS_POWER / math.sqrt(
                len(links)
            )

    def _reach(self, nodes: Sequence[int]) -> None:
        self._reached.update(nodes)
        for node in nodes:
            if node not in self._opened:
                shared_words = self._goal_words & _words(self._name(node))
                score = self._votes[node] + PER_SHARED_WORD * len(shared_words)
                heapq.heappush(self._queue, (-score, next(self._order), node))

    def _shortest(self) -> list[int]:
        parents, queue = {self._start: self._start}, deque([self._start])
        while self._goal not in parents:
            node = queue.popleft()
            for link in self._opened.get(node, ()):
                if link not in parents:
                    parents[link] = node
                    queue.append(link)
        route = [self._goal]
        while route[-1] != self._start:
            route.append(parents[route[-1]])
        return route[::-1]


def _words(name: Name) -> set[str]:
    """The starts of the longer words, so that Rome's Romans count too."""
    return (
        {word[:5] for word in re.findall(r"\w{4,}", name.casefold())}
        if isinstance(name, str)
        else set()
    )


def best_first(backend: Backend, start: int, goal: int, rules: Rules) -> list[int] | None:
    search = backend.search(checked(rules, BEST_FIRST), [start, goal])
    while (
        route := [start] if start == goal else _BestFirst(search, backend.name, start, goal).run()
    ):
        if len(route) - 1 > rules.limit:  # Only an exact search can say that none is short enough.
            return search.route(start, goal)
        if search.confirm(FORWARD, pairwise(route)):
            return route
    return None
