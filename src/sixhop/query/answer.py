"""The whole answer to "how is A connected to B?", as the command line and the web app show it."""

from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any

from sixhop.errors import InputError
from sixhop.query.paths import Path
from sixhop.query.results import as_json
from sixhop.store.names import Name
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    from sixhop.query.why import Hop


@dataclass(frozen=True, kw_only=True)
class Answer:
    """`exact` says that `distance` is the shortest, or if it is None that there is no path."""

    origin: Origin
    links: str
    source: Name
    target: Name
    distance: int | None
    exact: bool
    paths: list[Path]
    count: int | None = None  # Of all shortest paths, if that is known.
    reason: str | None = None  # Why there is no path.
    at_least: int | None = None  # If a budget was spent first, the lower bound on the distance.
    requests: int | None = None  # Made of a live wiki.
    redirects: dict[str, Name] = field(default_factory=dict)
    labels: dict[Name, str] = field(default_factory=dict)
    why: "list[list[Hop]] | None" = None  # The hops of each path, if they were asked for.

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


def check_limit(limit: object) -> None:
    if not isinstance(limit, Integral) or int(limit) < 0:
        raise InputError(f"The limit on paths is a number from 0 up, not {limit!r}")
