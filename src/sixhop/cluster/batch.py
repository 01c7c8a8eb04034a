"""Advance many searches with each round trip."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import numpy as np

from sixhop import progress
from sixhop.backends.bidirectional import BidirectionalSearch, Request
from sixhop.backends.link_search import Ruled
from sixhop.backends.link_source import Reply
from sixhop.cluster.source import Question, ShardSource
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.query.rules import Rules

SEARCHES_AT_ONCE = 512
ROUND_COST = 1 << 18  # Bounds the size of a round's messages. The other searches wait their turn.


class _Leg:
    """One search, between two of a row's stops. It keeps the requests that it turns away from."""

    def __init__(self, row: int, source: ShardSource, ruled: Ruled, start: int, goal: int) -> None:
        self.row, self._source, self._ruled = row, source, ruled
        self.search = BidirectionalSearch(source, start, goal, every_path=False)
        self._unasked: dict[tuple[int, bool], list[Question]] = {}

    def next_question(self) -> tuple[Request, Question] | None:
        if (request := self.search.next_request()) is None:
            return None
        if not self._unasked.get(request.kind):
            self._unasked[request.kind] = self._source.questions(request)
        return request, self._unasked[request.kind].pop()

    def receive(self, request: Request, reply: Reply) -> None:
        groups = self._ruled.allowed(request.side, reply.groups)
        self.search.receive(request, Reply(groups, reply.cost, reply.finished))
        if not self._unasked[request.kind]:
            self.search.finish(request)


def measure(source: ShardSource, routes: list[list[int]], rules: Rules) -> np.ndarray:
    """Return the distance through each list of stops, or NO_PATH."""
    distances, blocked = np.zeros(len(routes), np.int32), np.zeros(len(routes), bool)
    total = sum(len(stops) - 1 for stops in routes)
    with progress.task("Searching", total) as advance:
        for leg in _finished(source, _legs(source, routes, rules)):
            distances[leg.row] += leg.search.distance or 0
            blocked[leg.row] |= leg.search.distance is None
            advance(1)
    return np.where(blocked, NO_PATH, distances)


def _legs(source: ShardSource, routes: Iterable[list[int]], rules: Rules) -> Iterator[_Leg]:
    for row, stops in enumerate(routes):
        ruled = Ruled(source, rules, stops)
        yield from (_Leg(row, source, ruled, *ends) for ends in pairwise(stops))


def _finished(source: ShardSource, legs: Iterator[_Leg]) -> Iterator[_Leg]:
    waiting = deque(islice(legs, SEARCHES_AT_ONCE))
    while waiting:
        asking: list[tuple[_Leg, Request, Question]] = []
        cost = 0.0
        while waiting and cost < ROUND_COST:
            leg = waiting.popleft()
            if asked := leg.next_question():
                asking.append((leg, *asked))
                cost += asked[1].cost
            else:
                yield leg
                waiting.extend(islice(legs, 1))
        replies = source.answers([question for _, _, question in asking]) if asking else []
        for (leg, request, _), reply in zip(asking, replies, strict=True):
            leg.receive(request, reply)
        # The oldest go first, so that few searches hold large levels at a time.
        waiting.extendleft(leg for leg, _, _ in reversed(asking))
