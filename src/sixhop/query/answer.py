"""The whole answer to "how is A connected to B?", as the command line and the web app show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

from sixhop.errors import BudgetError, InputError
from sixhop.kernels.search.links import BACKWARD, FORWARD
from sixhop.query.backend import Backend, labels_of
from sixhop.query.best_first import best_first
from sixhop.query.features import Feature
from sixhop.query.paths import Path
from sixhop.query.results import Result
from sixhop.query.routes import paths_through, route_through, routes_by_length, search_through
from sixhop.query.rules import NO_RULES, Rules
from sixhop.query.why import Hop, explain_paths
from sixhop.store.origin import Origin
from sixhop.typedefs import Name

MAX_LINKS_SKIPPED = 1_200_000  # Reaching an offset means working out all the paths before it.
NO_CHAIN = "no chain of links leads there"


@dataclass(frozen=True, kw_only=True)
class Answer(Result):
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
    why: list[list[Hop]] | None = None  # The hops of each path, if they were asked for.


@dataclass
class Found:
    """What a search adds to an answer. The routes are those to list."""

    routes: Sequence[list[int]] = ()
    distance: int | None = None
    exact: bool = False
    count: int | None = None
    reason: str | None = None
    at_least: int | None = None


def answer(
    backend: Backend,
    typed: Sequence[Name],
    rules: Rules,
    page: range,
    *,
    why: bool,
    longer: bool,
    related: bool,
) -> Answer:
    """Search through the stops as typed, and list the paths on one page of their order."""
    if len(typed) > 2 and (longer or related):
        kind = "Longer paths cannot be listed" if longer else "A best-first search cannot be made"
        raise InputError(f"{kind} with required stops")
    if longer and related:
        raise InputError("A best-first search finds one path, so it cannot list longer ones")
    stops, name = backend.resolve(typed), backend.name
    aliases, origin = [*map(backend.redirect, typed)], backend.origin
    try:
        found = (
            _related(backend, stops, rules)
            if related
            else _shortest(backend, stops, rules, page, longer)
        )
    except BudgetError as error:
        found = Found(reason=str(error), at_least=error.at_least)
    paths = [
        Path(map(name, route), origin, found.exact and len(route) - 1 == found.distance)
        for route in found.routes
    ]
    hops = explain_paths(backend, [[*map(str, path)] for path in paths]) if why else None
    return Answer(
        origin=origin,
        links=backend.link_set(rules.links),
        source=name(stops[0]),
        target=name(stops[-1]),
        distance=found.distance,
        exact=found.exact,
        paths=paths,
        count=found.count,
        reason=found.reason,
        at_least=found.at_least,
        requests=backend.requests,
        redirects={alias: name(stop) for alias, stop in zip(aliases, stops, strict=True) if alias},
        labels=labels_of(backend, [*chain(stops, *found.routes)]),
        why=hops,
    )


def _related(backend: Backend, stops: list[int], rules: Rules) -> Found:
    route = best_first(backend, stops[0], stops[-1], rules)
    return Found([route], len(route) - 1) if route else Found(reason=NO_CHAIN)


def _shortest(backend: Backend, stops: list[int], rules: Rules, page: range, longer: bool) -> Found:
    exact = not backend.origin.partial
    if page == range(1) and backend.lacks(Feature.NATURAL):  # Counting would take more requests.
        if route := route_through(backend, stops, rules):
            return Found([route], len(route) - 1, exact)
        return Found(exact=exact, reason=_obstacle(backend, stops, rules))
    paths = paths_through(backend, stops, rules)
    if (distance := paths.distance) is None:
        return Found(exact=exact, count=0, reason=_obstacle(backend, stops, rules))
    if page.start * distance > MAX_LINKS_SKIPPED:
        raise InputError(
            f"Of paths this long, only the first {MAX_LINKS_SKIPPED // distance:,} can be paged"
        )
    routes = paths.natural_routes()
    if longer:
        by_length = routes_by_length(backend.search(rules), stops[0], stops[1])
        routes = chain(routes, (route for route in by_length if len(route) > distance + 1))
    return Found([*islice(routes, page.start, page.stop)], distance, exact, paths.count)


def _obstacle(backend: Backend, stops: list[int], rules: Rules) -> str:
    """Say why the first leg that has no path has none, if finding that out costs little."""
    ruled, free = search_through(backend, stops, rules), backend.search(NO_RULES)
    if not (ruled.links and free.links):
        return NO_CHAIN + " under these rules" * (rules != NO_RULES)
    start, goal = next(leg for leg in pairwise(stops) if not ruled.route(*leg))
    source, target = backend.name(start), backend.name(goal)
    if route := free.route(start, goal):
        return f"only the rules block the way; without them the distance is {len(route) - 1}"
    if not free.links.degrees(FORWARD, [start])[0]:
        return f"{source} links nowhere"
    if not free.links.degrees(BACKWARD, [goal])[0]:
        return f"nothing links to {target}"
    if free.route(goal, start):
        return f"only the opposite direction connects, from {target} to {source}"
    return f"no chain of links joins {source} and {target} in either direction"
