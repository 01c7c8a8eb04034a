"""The bidirectional search over link sources. It does no I/O: it says what to ask, and is told.

Both sides may be in the middle of a level, and each step goes to the one that looks cheaper to
finish, so a hub's endless list is dropped as soon as it shows itself. The search keeps the best
meeting so far and a lower bound from the levels that are whole, and stops when the two agree.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, NamedTuple

from sixhop.backends.link_source import Group, Link, LinkSource, Node, Replies, Reply
from sixhop.base.errors import BudgetError
from sixhop.base.sides import BACKWARD, FORWARD

PROBE_SHARE = 0.5  # A probe may fail, so it must cost less than this much of a level.


class Request(NamedTuple, Generic[Node]):
    """The links of `nodes`. With `heads`, only those that lead to them: a probe."""

    side: int
    nodes: Sequence[Node]
    heads: Sequence[Node] | None = None

    @property
    def kind(self) -> tuple[int, bool]:
        """A search has at most one request of each kind under way."""
        return self.side, self.heads is None

    def ask(self, source: LinkSource[Node]) -> Replies[Node]:
        if self.heads is None:
            return source.links(self.side, self.nodes)
        return source.between(self.nodes, self.heads)


@dataclass
class _Side(Generic[Node]):
    """`groups[d]` has the links that were listed for the nodes at depth d."""

    frontier: list[Node]
    depth_of: dict[Node, int]
    groups: list[list[Group[Node]]] = field(default_factory=lambda: [[]])
    arrivals: list[Node] = field(default_factory=list)
    request: Request[Node] | None = None
    estimate: float = 0
    spent: float = 0
    finished: int = 0

    @property
    def depth(self) -> int:
        return len(self.groups) - 1

    def cost_to_finish(self) -> float:
        if self.finished:
            return self.spent * (len(self.frontier) - self.finished) / self.finished
        return max(self.estimate - self.spent, self.spent)

    def next_level(self) -> None:
        self.frontier, self.arrivals, self.request = self.arrivals, [], None
        self.spent = self.finished = 0
        self.groups.append([])


class BidirectionalSearch(Generic[Node]):
    """From any of the `starts` to any of the `goals`.

    With `every_path`, it goes on until all links of all shortest paths have been listed.
    """

    def __init__(
        self,
        source: LinkSource[Node],
        starts: Sequence[Node],
        goals: Sequence[Node],
        *,
        every_path: bool,
        limit: int,
    ) -> None:
        self._source, self._every_path, self._limit = source, every_path, limit
        self._sides = [_Side([*nodes], dict.fromkeys(nodes, 0)) for nodes in (starts, goals)]
        self._probe: Request[Node] | None = None
        self._probed_at = -1  # The sum of the depths at which a probe last ran to its end.
        self._middle = dict.fromkeys(filter(self._sides[BACKWARD].depth_of.__contains__, starts))
        self._shortest: float = 0 if self._middle else math.inf

    @property
    def distance(self) -> int | None:
        return None if self._shortest > self._limit else int(self._shortest)

    @property
    def at_least(self) -> int:
        """Every path shorter than this has been found, with all its links."""
        return self._depths + 1 + (self._probed_at == self._depths)

    @property
    def _depths(self) -> int:
        return self._sides[FORWARD].depth + self._sides[BACKWARD].depth

    def next_request(self) -> Request[Node] | None:
        """Return what to ask next, which may be a request that is under way. None is the end."""
        proven = self._shortest <= self.at_least - self._every_path
        if proven or self.at_least > self._limit or not all(side.frontier for side in self._sides):
            return None
        if self._probe:
            return self._probe
        numbers = (FORWARD, BACKWARD) if self._source.has_incoming else (FORWARD,)
        for number in numbers:
            if (side := self._sides[number]).request is None:
                side.request = Request(number, side.frontier)
                side.estimate = self._source.cost(number, side.frontier)
        cheaper = min((self._sides[number] for number in numbers), key=_Side.cost_to_finish)
        tails, heads = (side.frontier for side in self._sides)
        unprobed = self._probed_at != self._depths
        if (
            unprobed
            and self._source.cost_between(tails, heads) < PROBE_SHARE * cheaper.cost_to_finish()
        ):
            self._probe = Request(FORWARD, tails, heads)
        return self._probe or cheaper.request

    def receive(self, request: Request[Node], reply: Reply[Node]) -> None:
        side, other = self._sides[request.side], self._sides[1 - request.side]
        depth_of, depth = side.depth_of, side.depth + 1
        side.groups[-1] += reply.groups
        new = dict.fromkeys(
            [node for _, neighbours in reply.groups for node in neighbours if node not in depth_of],
            depth,
        )
        depth_of.update(new)
        side.arrivals += new
        for node in filter(other.depth_of.__contains__, new):
            self._shortest = min(self._shortest, depth + other.depth_of[node])
            self._middle[node] = None
        if request.heads is None:
            side.spent += reply.cost
            side.finished += reply.finished

    def finish(self, request: Request[Node]) -> None:
        """Note that a request has had all its replies."""
        if request.heads is None:
            self._sides[request.side].next_level()
        else:
            self._probe, self._probed_at = None, self._depths

    def links(self) -> list[Link[Node]]:
        """Return the links of one shortest path, or all found so far, in order from the start."""
        forward, backward = (side.depth_of for side in self._sides)
        middle = [node for node in self._middle if forward[node] + backward[node] == self._shortest]
        places: dict[Link[Node], float] = {}
        met_at = sorted(middle if self._every_path else middle[:1], key=forward.__getitem__)
        for _, group in groupby(met_at, forward.__getitem__):
            nodes = [*group]
            to_start, to_goal = (self._trace(side, nodes) for side in self._sides)
            places |= {link: forward[link[0]] for link in to_start}
            places |= {(tail, head): self._shortest - backward[tail] for head, tail in to_goal}
        return sorted(places, key=places.__getitem__)

    def _trace(self, side: _Side[Node], nodes: list[Node]) -> list[Link[Node]]:
        links: list[Link[Node]] = []
        for groups in reversed(side.groups[: side.depth_of[nodes[0]]] if nodes else ()):
            wanted = set(nodes)
            touching = (group for group in groups if not wanted.isdisjoint(group[1]))
            layer = (
                (outer, inner) for outer, near in touching for inner in near if inner in wanted
            )
            found = list(dict.fromkeys(layer)) if self._every_path else [next(layer)]
            links += found
            nodes = [outer for outer, _ in found]
        return links


def run(search: BidirectionalSearch[Node], source: LinkSource[Node]) -> None:
    """Drive one search to its end, keeping open the requests that it turns away from."""
    under_way: dict[tuple[int, bool], Replies[Node]] = {}
    try:
        while request := search.next_request():
            if (key := request.kind) not in under_way:
                under_way[key] = request.ask(source)
            if (reply := next(under_way[key], None)) is not None:
                search.receive(request, reply)
            else:
                del under_way[key]
                search.finish(request)
    except BudgetError as error:
        error.at_least = min(search.at_least, search.distance or search.at_least)
        raise
    finally:
        for replies in under_way.values():
            replies.close()
