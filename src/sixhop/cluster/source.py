"""A sharded graph as a link source. Its nodes are ids, and its unit of cost is one link received.

The coordinator knows no degrees, but hubs have the lowest ids, so the length of an id tells the
degree well enough to choose the cheaper side without asking.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from sixhop.backends.bidirectional import Request
from sixhop.backends.link_source import Group, LinkSource, Replies, Reply
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.cluster.dispatch import Dispatcher
from sixhop.cluster.manifest import Manifest
from sixhop.cluster.shard import Expansion, Shard
from sixhop.kernels.search.shard_links import Questions, Rows

PROBE_COST = 100  # For asking at all.
SCANNED_PER_COST = 16  # A worker reads this many links while the coordinator takes in one.
SENT_PER_COST = 4
QUESTION_COST = 1 << 16  # A costlier level is asked in pieces, and dropped once a path is proven.


class Question(NamedTuple):
    """The links of `nodes`, or only those to the `wanted`. A `turned` one is answered backwards."""

    side: int
    nodes: Sequence[int]
    wanted: Sequence[int]
    cost: float
    turned: bool = False


class ShardSource(LinkSource[int]):
    def __init__(self, dispatcher: Dispatcher, manifest: Manifest, link_set: str) -> None:
        self._dispatcher, self._parts, self._link_set = dispatcher, manifest.layout.parts, link_set
        self.distinct = True  # A shard names each neighbour once a question: enough for one path.
        self._degree: list[Callable[[int], float]] = [
            by_length.__getitem__ for by_length in manifest.degrees[link_set]
        ]
        self._weighed: list[tuple[Sequence[int], float]] = [((), 0), ((), 0)]

    def links(self, side: int, nodes: Sequence[int]) -> Replies[int]:
        return self._one_by_one(Request(side, nodes))

    def between(self, tails: Sequence[int], heads: Sequence[int]) -> Replies[int]:
        return self._one_by_one(Request(FORWARD, tails, heads))

    def cost(self, side: int, nodes: Sequence[int]) -> float:
        # A search weighs the same level several times in a row, and never changes it.
        if self._weighed[side][0] is not nodes:
            self._weighed[side] = nodes, sum(map(self._degree[side], map(int.bit_length, nodes)))
        return self._weighed[side][1]

    def cost_between(self, tails: Sequence[int], heads: Sequence[int]) -> float:
        return PROBE_COST + self._probe(tails, heads).cost

    def questions(self, request: Request[int]) -> list[Question]:
        """Return what to ask, in turn, for a request."""
        side, nodes, heads = request
        whole = (
            Question(side, nodes, (), self.cost(side, nodes))
            if heads is None
            else self._probe(nodes, heads)
        )
        pieces = min(int(whole.cost // QUESTION_COST) + 1, len(whole.nodes))
        if pieces == 1 or whole.wanted:  # Each piece of a probe would carry all that it wants.
            return [whole]
        cost = whole.cost / pieces
        return [whole._replace(nodes=nodes[start::pieces], cost=cost) for start in range(pieces)]

    def answers(self, questions: Sequence[Question]) -> list[Reply[int]]:
        """Answer the questions of any number of searches in one round trip."""
        groups: list[list[Group[int]]] = [[] for _ in questions]
        for number, node, neighbours in self._expand(questions):
            if questions[number].turned:
                groups[number] += [(neighbour, [node]) for neighbour in neighbours]
            else:
                groups[number].append((node, neighbours))
        return [
            Reply(own, question.cost, len(question.nodes))
            for own, question in zip(groups, questions, strict=True)
        ]

    def _one_by_one(self, request: Request[int]) -> Replies[int]:
        for question in self.questions(request):
            yield from self.answers([question])

    def _probe(self, tails: Sequence[int], heads: Sequence[int]) -> Question:
        """Look for links between two levels from the end that has less to read and to send."""
        forward = self.cost(FORWARD, tails) / SCANNED_PER_COST + len(heads) / SENT_PER_COST
        backward = self.cost(BACKWARD, heads) / SCANNED_PER_COST + len(tails) / SENT_PER_COST
        if forward <= backward:
            return Question(FORWARD, tails, heads, forward)
        return Question(BACKWARD, heads, tails, backward, turned=True)

    def _expand(self, questions: Sequence[Question]) -> Iterator[tuple[int, int, list[int]]]:
        """Yield the number of a question, one of its nodes, and neighbours of that."""
        ids = np.fromiter(chain.from_iterable(question.nodes for question in questions), np.int64)
        askers = np.repeat(np.arange(len(questions)), [len(q.nodes) for q in questions])
        nodes, owners = np.divmod(ids, self._parts)
        order = np.argsort(owners.astype(np.uint16), kind="stable")
        by_shard = np.split(order, np.bincount(owners).cumsum()[:-1])
        shared = self._link_set, self.distinct, _as_arrays(questions)
        arguments = {
            number: Expansion(*shared, Rows(nodes[own], askers[own]))
            for number, own in enumerate(by_shard)
            if len(own)
        }
        for number, bands in self._dispatcher.ask(Shard.expand, arguments).items():
            for filled, ends, found in bands:
                rows, neighbours, bounds = by_shard[number][filled], found.tolist(), ends.tolist()
                lists = map(neighbours.__getitem__, map(slice, [0, *bounds], bounds))
                yield from zip(askers[rows].tolist(), ids[rows].tolist(), lists, strict=True)


def _as_arrays(questions: Sequence[Question]) -> Questions:
    wanted = [np.sort(np.array(q.wanted, np.int64)) for q in questions if q.wanted]
    return Questions(
        sides=np.array([question.side for question in questions], np.int64),
        bounds=np.cumsum([0, *(len(question.wanted) for question in questions)]),
        wanted=np.concatenate([np.empty(0, np.int64), *wanted]),
    )
