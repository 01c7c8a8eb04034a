"""Follow first links from one article."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sixhop.query.results import as_json
from sixhop.store.origin import Origin

ARRIVED, LOOP, DEAD_END, MISSING_PAGE = "arrived", "loop", "dead end", "missing page"


class MissingPageError(Exception):
    """The page exists, but the graph lacks it."""


@dataclass(frozen=True)
class Chain:
    """`ending` is "arrived", "loop", "dead end" or "missing page". No title is in `chain` twice."""

    origin: Origin
    goal: str
    chain: list[str]
    ending: str
    loops_to: str | None = None

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


def follow(origin: Origin, start: str, goal: str, first_link: Callable[[str], str | None]) -> Chain:
    chain, title = {start: None}, start
    while title != goal:
        try:
            following = first_link(title)
        except MissingPageError:
            return Chain(origin, goal, list(chain), MISSING_PAGE)
        if following is None or following in chain:
            return Chain(origin, goal, list(chain), LOOP if following else DEAD_END, following)
        chain[title := following] = None
    return Chain(origin, goal, list(chain), ARRIVED)
