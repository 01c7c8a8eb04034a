"""A graph file as a link source, for the searches that have no compiled form."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sixhop.backends.file import Engine
from sixhop.backends.link_source import Banned, LinkSource, Replies, Reply
from sixhop.query.rules import Rules

NODES_PER_REPLY = 64


class LocalSource(LinkSource):
    """Its nodes are names, as a best-first search looks at the words in them."""

    def __init__(self, engine: Engine, links: str | None) -> None:
        self.origin, self._engine, self._links = engine.origin, engine, engine.links(links)

    def links(self, side: int, nodes: Sequence[Any]) -> Replies:
        name = self._engine.names.name
        for start in range(0, len(nodes), NODES_PER_REPLY):
            batch = nodes[start : start + NODES_PER_REPLY]
            lists = (self._links.neighbours(side, [node]).tolist() for node in self._numbers(batch))
            groups = [(node, [*map(name, near)]) for node, near in zip(batch, lists, strict=True)]
            yield Reply(groups, sum(len(near) for _, near in groups), len(batch))

    def cost(self, side: int, nodes: Sequence[Any]) -> float:
        return int(self._links.degrees(side, self._numbers(nodes)).sum())

    def resolve(self, names: Sequence[Any]) -> list[Any]:
        return [*map(self._engine.names.name, self._numbers(names))]

    def redirect(self, name: Any) -> str | None:
        return self._engine.names.redirect(name)

    def banned(self, rules: Rules) -> Banned | None:
        banned = self._engine.searcher(rules).banned if rules.bans else None
        if banned is None:
            return None
        return lambda nodes: [
            nodes[at] for at in np.flatnonzero(np.isin(self._numbers(nodes), banned))
        ]

    def _numbers(self, names: Sequence[Any]) -> list[int]:
        return [*map(self._engine.names.node, names)]
