"""What the search needs from a live wiki, a user's function or a sharded graph."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sixhop.query.rules import Rules
from sixhop.store.origin import Origin

Group = tuple[Any, Sequence[Any]]  # A node, and some or all of its neighbours.
Banned = Callable[[list[Any]], Collection[Any]]  # Picks out the banned ones among some nodes.


class Reply(NamedTuple):
    """Part of what was asked for. `cost` is in the source's own unit, such as requests."""

    groups: Sequence[Group]
    cost: float
    finished: int  # How many more nodes now have had all their links listed.


Replies = Generator[Reply, None, None]


@dataclass
class Corrections:
    """What a closer look at a path has shown: nodes to ban, and the only links that some have."""

    banned: set[Any] = field(default_factory=set)
    only: dict[Any, Collection[Any]] = field(default_factory=dict)


class LinkSource(ABC):
    """A failure must be raised. It may never look like a node without links."""

    origin: Origin
    has_incoming = True

    @abstractmethod
    def links(self, side: int, nodes: Sequence[Any]) -> Replies:
        """List the FORWARD or BACKWARD neighbours, lazily: the search may stop at any reply."""

    def cost(self, side: int, nodes: Sequence[Any]) -> float:
        """Estimate what `links` would cost in all."""
        return len(nodes)

    def between(self, tails: Sequence[Any], heads: Sequence[Any]) -> Replies:
        """List just the links from `tails` to `heads`. Only asked if `cost_between` is finite."""
        raise NotImplementedError

    def cost_between(self, tails: Sequence[Any], heads: Sequence[Any]) -> float:
        return math.inf

    def resolve(self, names: Sequence[Any]) -> list[Any]:
        """Return the node that each name means, or raise UnknownNameError."""
        return list(names)

    def names(self, nodes: Sequence[Any]) -> list[Any]:
        return list(nodes)

    def redirect(self, name: Any) -> str | None:
        """Return the alias through which a name reaches its node, if any."""
        return None

    @abstractmethod
    def banned(self, rules: Rules) -> Banned | None:
        """Return the test for the rules' bans, or raise an InputError for rules it cannot apply."""

    def correct(self, links: Sequence[tuple[Any, Any]], rules: Rules, known: Corrections) -> None:
        """Add to `known` what breaks rules that are too costly to apply to every link."""
        return
