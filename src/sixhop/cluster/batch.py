"""Advance many searches with each round trip."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from sixhop.backends.bidirectional import BidirectionalSearch, Request
from sixhop.backends.link_source import Reply, RuledSource
from sixhop.base import progress
from sixhop.cluster.source import Question, ShardSource
from sixhop.kernels.search.frontier import NO_PATH

SEARCHES_AT_ONCE = 512
ROUND_COST = 1 << 18  # Bounds the size of a round's messages. The other searches wait their turn.


class _Leg:
    """The search of one row. It keeps the requests that it turns away from."""

    def __init__(
        self,
        row: int,
        source: ShardSource,
        ruled: RuledSource[int],
        start: int,
        goal: int,
        limit: int,
    ) -> None:
        self.row, self._source, self._ruled = row, source, ruled
        self.search = BidirectionalSearch(source, [start], [goal], every_path=False, limit=limit)
        self._unasked: dict[tuple[int, bool], list[Question]] = {}

    def next_question(self) -> tuple[Request, Question] | None:
        if (request := self.search.next_request()) is None:
            return None
        if not self._unasked.get(request.kind):
            self._unasked[request.kind] = self._source.questions(request)
        return request, self._unasked[request.kind].pop()

    def receive(self, request: Request[int], reply: Reply[int]) -> None:
        groups = self._ruled.allowed(request.side, reply.groups)
        self.search.receive(request, Reply(groups, reply.cost, reply.finished))
        if not self._unasked[request.kind]:
            self.search.finish(request)


def distances(
    source: ShardSource,
    pairs: Sequence[tuple[int, int]],
    ruled: Callable[[int, int], RuledSource[int]],
    limit: int,
) -> np.ndarray:
    """Return each pair's distance or NO_PATH. `ruled` gives the rules for a pair."""
    found = np.full(len(pairs), NO_PATH, np.int32)
    legs = (_Leg(row, source, ruled(*ends), *ends, limit) for row, ends in enumerate(pairs))
    with progress.task("Searching", len(pairs)) as advance:
        for leg in _finished(source, legs):
            if leg.search.distance is not None:
                found[leg.row] = leg.search.distance
            advance(1)
    return found


def _finished(source: ShardSource, legs: Iterator[_Leg]) -> Iterator[_Leg]:
    waiting = deque(islice(legs, SEARCHES_AT_ONCE))
    while waiting:
        asking: list[tuple[_Leg, Request[int], Question]] = []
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
