"""A link source as it looks under a set of rules."""

from collections.abc import Collection, Sequence
from contextlib import closing
from typing import Any

from sixhop.backends.link_source import Banned, Corrections, Group, LinkSource, Replies
from sixhop.kernels.search.links import FORWARD
from sixhop.query.rules import Rules


class Ruled(LinkSource):
    """Hides banned nodes, but for the `spared`, and whatever `confirm` has found to be wrong."""

    def __init__(self, source: LinkSource, rules: Rules, spared: Collection[Any]) -> None:
        self.origin, self.has_incoming = source.origin, source.has_incoming
        self._source, self._rules, self._spared = source, rules, set(spared)
        self._banned, self._known = source.banned(rules), Corrections()

    def links(self, side: int, nodes: Sequence[Any]) -> Replies:
        return self._filtered(side, self._source.links(side, nodes))

    def cost(self, side: int, nodes: Sequence[Any]) -> float:
        return self._source.cost(side, nodes)

    def between(self, tails: Sequence[Any], heads: Sequence[Any]) -> Replies:
        return self._filtered(FORWARD, self._source.between(tails, heads))

    def cost_between(self, tails: Sequence[Any], heads: Sequence[Any]) -> float:
        return self._source.cost_between(tails, heads)

    def banned(self, rules: Rules) -> Banned | None:
        return self._source.banned(rules)

    def confirm(self, links: Sequence[tuple[Any, Any]]) -> bool:
        """Look closely at some links. If any fails, later searches go around it."""
        self._source.correct(links, self._rules, self._known)
        allowed = self.allowed(FORWARD, [(tail, [head]) for tail, head in links])
        return all(heads for _, heads in allowed)

    def allowed(self, side: int, groups: Sequence[Group]) -> Sequence[Group]:
        banned, only = set(self._known.banned), self._known.only
        if self._banned:
            banned.update(self._banned([node for _, neighbours in groups for node in neighbours]))
        banned -= self._spared
        if not banned and not only:
            return groups

        def is_link(node: Any, neighbour: Any) -> bool:
            tail, head = (node, neighbour) if side == FORWARD else (neighbour, node)
            return neighbour not in banned and (tail not in only or head in only[tail])

        return [(node, [n for n in neighbours if is_link(node, n)]) for node, neighbours in groups]

    def _filtered(self, side: int, replies: Replies) -> Replies:
        with closing(replies):
            for reply in replies:
                yield reply._replace(groups=self.allowed(side, reply.groups))
