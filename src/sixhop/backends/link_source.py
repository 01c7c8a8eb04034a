"""What the one Python search needs from a live wiki, a user's function or shards."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Hashable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.query.rules import NO_LIMIT

Node = TypeVar("Node", bound=Hashable)
Link = tuple[Node, Node]
Group = tuple[Node, Sequence[Node]]  # A node, and some or all of its neighbours.


class Reply(NamedTuple, Generic[Node]):
    """Part of what was asked for. `cost` is in the source's own unit, such as requests."""

    groups: Sequence[Group[Node]]
    cost: float
    finished: int  # How many more nodes now have had all their links listed.


Replies = Generator[Reply[Node], None, None]


class LinkSource(ABC, Generic[Node]):
    """A failure must be raised. It may never look like a node without links."""

    has_incoming = True

    @abstractmethod
    def links(self, side: int, nodes: Sequence[Node]) -> Replies[Node]:
        """List the FORWARD or BACKWARD neighbours, lazily: the search may stop at any reply."""

    def cost(self, side: int, nodes: Sequence[Node]) -> float:
        """Estimate what `links` would cost in all."""
        return len(nodes)

    def between(self, tails: Sequence[Node], heads: Sequence[Node]) -> Replies[Node]:
        """List just the links from `tails` to `heads`. Only asked if `cost_between` is finite."""
        raise NotImplementedError

    def cost_between(self, tails: Sequence[Node], heads: Sequence[Node]) -> float:
        return math.inf


class Subset(NamedTuple, Generic[Node]):
    """Picks out its members among some nodes. A `costly` ban is tried only on paths found."""

    among: Callable[[list[Node]], Collection[Node]]
    costly: bool = False
    members: Collection[Node] | None = None  # If all are known.

    @staticmethod
    def of(nodes: Iterable[Node]) -> "Subset[Node]":
        members = frozenset(nodes)
        return Subset(members.intersection, members=members)

    def complement(self) -> "Subset[Node]":
        return Subset(lambda nodes: set(nodes).difference(self.among(nodes)), self.costly)


@dataclass
class Restrictions(Generic[Node]):
    """The rules of a search, and what a closer look at its paths has shown so far.

    `links_of` gives the only links that a node may have, at the cost of a request or two.
    """

    bans: Sequence[Subset[Node]] = ()
    links_of: Callable[[Node], Collection[Node]] | None = None
    limit: int = NO_LIMIT
    any_direction: bool = False
    banned: set[Node] = field(default_factory=set)
    only: dict[Node, Collection[Node]] = field(default_factory=dict)

    @property
    def are_cheap(self) -> bool:
        """Whether a path needs no closer look."""
        return not (self.links_of or any(ban.costly for ban in self.bans))

    def banned_among(self, nodes: list[Node]) -> set[Node]:
        return self.banned.union(*(ban.among(nodes) for ban in self.bans if not ban.costly))

    def look_at(self, links: Sequence[Link[Node]]) -> None:
        for ban in self.bans:
            if ban.costly:
                self.banned.update(
                    ban.among([*dict.fromkeys(end for link in links for end in link)])
                )
        for tail, head in links if self.links_of else ():
            if self.links_of and tail not in self.only:
                self.only[tail] = self.links_of(tail)
            if head not in self.only[tail]:
                return  # The pages further on may no longer matter.


class RuledSource(LinkSource[Node]):
    """Hides banned nodes, but for the `spared`, and the `closed` nodes and links."""

    def __init__(
        self,
        source: LinkSource[Node],
        restrictions: Restrictions[Node],
        spared: Iterable[Node],
        closed_nodes: Iterable[Node] = (),
        closed_links: Iterable[Link[Node]] = (),
    ) -> None:
        self._source, self._restrictions, self._spared = source, restrictions, set(spared)
        self._closed_nodes, self._closed_links = set(closed_nodes), set(closed_links)
        self.has_incoming = source.has_incoming

    def links(self, side: int, nodes: Sequence[Node]) -> Replies[Node]:
        return self._filtered(side, self._source.links(side, nodes))

    def cost(self, side: int, nodes: Sequence[Node]) -> float:
        return self._source.cost(side, nodes)

    def between(self, tails: Sequence[Node], heads: Sequence[Node]) -> Replies[Node]:
        return self._filtered(FORWARD, self._source.between(tails, heads))

    def cost_between(self, tails: Sequence[Node], heads: Sequence[Node]) -> float:
        return self._source.cost_between(tails, heads)

    def confirm(self, side: int, links: Sequence[Link[Node]]) -> bool:
        """Look closely at some links. If any fails, later searches go around it."""
        self._restrictions.look_at(links)
        groups = [(link[side], [link[1 - side]]) for link in links]
        return all(near for _, near in self.allowed(side, groups))

    def allowed(self, side: int, groups: Sequence[Group[Node]]) -> Sequence[Group[Node]]:
        return self._allowed_one_way(side, groups)

    def _allowed_one_way(self, side: int, groups: Sequence[Group[Node]]) -> Sequence[Group[Node]]:
        restrictions, closed = self._restrictions, self._closed_links
        met = [node for _, near in groups for node in near] if restrictions.bans else []
        banned = restrictions.banned_among(met) - self._spared | self._closed_nodes
        only = restrictions.only
        if not (banned or only or closed):
            return groups

        def is_link(node: Node, neighbour: Node) -> bool:
            tail, head = link = (node, neighbour) if side == FORWARD else (neighbour, node)
            shown = tail not in only or head in only[tail]
            return shown and neighbour not in banned and link not in closed

        return [(node, [n for n in neighbours if is_link(node, n)]) for node, neighbours in groups]

    def _filtered(self, side: int, replies: Replies[Node]) -> Replies[Node]:
        with closing(replies):
            for reply in replies:
                yield reply._replace(groups=self._allowed_one_way(side, reply.groups))


class EitherWay(RuledSource[Node]):
    """Lists the links of both directions. Each is first held to the rules in its own direction."""

    def links(self, side: int, nodes: Sequence[Node]) -> Replies[Node]:
        with closing(super().links(side, nodes)) as replies:
            yield from (reply._replace(finished=0) for reply in replies)
        yield from super().links(1 - side, nodes)

    def cost(self, side: int, nodes: Sequence[Node]) -> float:
        return super().cost(side, nodes) + super().cost(1 - side, nodes)

    def between(self, tails: Sequence[Node], heads: Sequence[Node]) -> Replies[Node]:
        yield from super().between(tails, heads)
        with closing(self._source.between(heads, tails)) as replies:
            for reply in replies:
                turned = [(tail, [head]) for head, near in reply.groups for tail in near]
                yield reply._replace(groups=self._allowed_one_way(BACKWARD, turned))

    def cost_between(self, tails: Sequence[Node], heads: Sequence[Node]) -> float:
        return super().cost_between(tails, heads) + super().cost_between(heads, tails)

    def confirm(self, side: int, links: Sequence[Link[Node]]) -> bool:
        if self._restrictions.links_of:  # Either page may be the one that shows the link.
            for tail, head in links:
                self._restrictions.look_at([(tail, head)])
                if head not in self._restrictions.only[tail]:
                    self._restrictions.look_at([(head, tail)])
        return super().confirm(side, links)

    def allowed(self, side: int, groups: Sequence[Group[Node]]) -> Sequence[Group[Node]]:
        ways = (self._allowed_one_way(way, groups) for way in (side, 1 - side))
        return [(node, [*a, *b]) for (node, a), (_, b) in zip(*ways, strict=True)]
