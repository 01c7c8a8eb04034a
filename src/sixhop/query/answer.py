"""The whole answer to "how is A connected to B?", as the command line and the web app show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise
from typing import Self

from sixhop.base.errors import BudgetError, InputError
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.typedefs import Name
from sixhop.query.backend import Backend, labels_of
from sixhop.query.best_first import best_first
from sixhop.query.features import Feature
from sixhop.query.paths import Path, Paths, UnfinishedError
from sixhop.query.results import Cited, Result
from sixhop.query.routes import paths_through, route_through, routes_by_length, search_through
from sixhop.query.rules import NO_RULES, Rules
from sixhop.query.why import Hop, explain_found
from sixhop.store.origin import Origin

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
    at_least: int | None = None  # A lower bound on the distance, past a limit or a spent budget.
    budget_spent: bool = False
    count_is_lower_bound: bool = False  # The budget ended before all paths were found.
    note: str | None = None  # Which links were searched, if not all.
    degrees: int | None = None  # In a two-mode graph, the Bacon number.
    steps: list[str] | None = None  # There, each degree of the first path in words.
    requests: int | None = None  # Made of a live wiki.
    redirects: dict[str, Name] = field(default_factory=dict)
    labels: dict[Name, str] = field(default_factory=dict)
    why: list[list[Hop]] | None = None  # The hops of each path, if they were asked for.


@dataclass(frozen=True)
class Distance(Result):
    """The least of an `Answer`, which needs no count of paths."""

    distance: int | None
    at_least: int | None
    origin: Origin
    exact: bool

    @classmethod
    def of(cls, distance: int | None, rules: Rules, origin: Origin) -> Self:
        bound = _past_limit(rules) if distance is None else None
        return cls(distance, bound, origin, not origin.partial)


@dataclass(frozen=True)
class Distances(Cited):
    """For each pair: -1 if the rules leave no path, and -2 if a name is unknown."""

    distances: list[int]
    origin: Origin


@dataclass
class Found:
    """What a search adds to an answer. The routes are those to list."""

    routes: Sequence[list[int]] = ()
    distance: int | None = None
    exact: bool = False
    count: int | None = None
    reason: str | None = None
    at_least: int | None = None
    budget_spent: bool = False


def answer(
    backend: Backend,
    typed: Sequence[Name],
    rules: Rules,
    page: range,
    *,
    why: bool,
    longer: bool,
    related: bool,
    modes: tuple[str, str] | None,
) -> Answer:
    """Search through the stops as typed, and list the paths on one page of their order."""
    if len(typed) > 2 and (longer or related):
        kind = "Longer paths cannot be listed" if longer else "A best-first search cannot be made"
        raise InputError(f"{kind} with required stops")
    if longer and related:
        raise InputError("A best-first search finds one path, so it cannot list longer ones")
    stops, name = backend.resolve(typed), backend.name
    aliases = [*map(backend.redirect, typed)]
    while True:
        try:
            found = (
                _related(backend, stops, rules)
                if related
                else _shortest(backend, stops, rules, page, longer)
            )
        except BudgetError as error:
            found = _so_far(backend, error, page)
        titles = [[str(name(node)) for node in route] for route in found.routes] if why else []
        hops = explain_found(backend, titles) if why else None
        if hops is not None or not why:
            break
    nodes = dict.fromkeys(chain(stops, *found.routes))  # Paths share most of theirs.
    name = dict(zip(nodes, map(name, nodes), strict=True)).__getitem__
    origin = backend.origin  # A search that goes around links makes it partial.
    paths = [
        Path(map(name, route), origin, found.exact and len(route) - 1 == found.distance)
        for route in found.routes
    ]
    link_set = backend.link_set(rules.links)
    steps = _steps(backend, found.routes[0], modes) if modes and found.routes else None
    return Answer(
        origin=origin,
        links=link_set,
        source=name(stops[0]),
        target=name(stops[-1]),
        distance=found.distance,
        exact=found.exact,
        paths=paths,
        count=found.count,
        reason=found.reason,
        at_least=found.at_least,
        budget_spent=found.budget_spent,
        count_is_lower_bound=found.budget_spent and bool(found.count),
        note=_note(backend) if link_set == "text" else None,
        degrees=None if steps is None else len(steps),
        steps=steps,
        requests=backend.requests,
        redirects={alias: name(stop) for alias, stop in zip(aliases, stops, strict=True) if alias},
        labels=labels_of(backend, nodes),
        why=hops,
    )


def _note(backend: Backend) -> str:
    note = "Only the links written in articles' text were searched"
    if backend.link_set(None) != "text":
        return f"{note}."
    return f"{note}. SQL dumps, HTML and `sixhop get` also have those that templates add."


def _steps(backend: Backend, route: list[int], modes: tuple[str, str]) -> list[str] | None:
    """Word a route between two nodes of the same side, two links to a degree."""
    if len(route) % 2 == 0:
        return None
    shown = [backend.label(node) or str(backend.name(node)) for node in route]
    form = "{} was in {} with {}" if modes[0] in backend.tags(route[0]) else "{} shares {} with {}"
    return [form.format(*shown[start : start + 3]) for start in range(0, len(route) - 1, 2)]


def _so_far(backend: Backend, error: BudgetError, page: range) -> Found:
    """Keep the paths that were found before the budget ended."""
    found = Found(reason=str(error), at_least=error.at_least, budget_spent=True)
    if isinstance(error, UnfinishedError) and error.legs:
        paths = Paths(error.legs, backend.name, backend.origin, None)
        found.routes = [*islice(paths.natural_routes(), page.start, page.stop)]
        found.distance, found.count = paths.distance, paths.count
        found.exact = paths.exact and paths.distance == error.at_least
    return found


def _related(backend: Backend, stops: list[int], rules: Rules) -> Found:
    route = best_first(backend, stops[0], stops[-1], rules)
    return (
        Found([route], len(route) - 1)
        if route
        else replace(_blocked(backend, stops, rules), exact=False)
    )


def _shortest(backend: Backend, stops: list[int], rules: Rules, page: range, longer: bool) -> Found:
    if page == range(1) and backend.lacks(Feature.NATURAL):  # Counting would take more requests.
        if route := route_through(backend, stops, rules):
            return Found([route], len(route) - 1, not backend.origin.partial)
        return _blocked(backend, stops, rules)
    paths = paths_through(backend, stops, rules)
    if (distance := paths.distance) is None:
        return replace(_blocked(backend, stops, rules), count=0)
    if page.start * distance > MAX_LINKS_SKIPPED:
        raise InputError(
            f"Of paths this long, only the first {MAX_LINKS_SKIPPED // distance:,} can be paged"
        )
    routes = paths.natural_routes()
    if longer:
        by_length = routes_by_length(backend.search(rules), stops[0], stops[1])
        routes = chain(routes, (route for route in by_length if len(route) > distance + 1))
    return Found([*islice(routes, page.start, page.stop)], distance, paths.exact, paths.count)


def _blocked(backend: Backend, stops: list[int], rules: Rules) -> Found:
    exact, reason = not backend.origin.partial, too_far(rules) or _obstacle(backend, stops, rules)
    return Found(exact=exact, reason=reason, at_least=_past_limit(rules))


def too_far(rules: Rules) -> str | None:
    """Word what it means to find no path, if the rules have a greatest distance."""
    limit = rules.max_distance
    return None if limit is None else f"more than {limit:,} link{'s' * (limit != 1)}"


def _past_limit(rules: Rules) -> int | None:
    return None if rules.max_distance is None else rules.max_distance + 1


def _obstacle(backend: Backend, stops: list[int], rules: Rules) -> str:
    """Say why the first leg that has no path has none, if finding that out costs little."""
    ruled, free = search_through(backend, stops, rules), backend.search(NO_RULES)
    if not (ruled.links and free.links):
        return NO_CHAIN + " under these rules" * (rules != NO_RULES)
    start, goal = next(leg for leg in pairwise(stops) if not ruled.route(*leg))
    source, target = (backend.label(end) or backend.name(end) for end in (start, goal))
    if route := free.route(start, goal):
        return f"only the rules block the way; without them the distance is {len(route) - 1}"
    is_part = backend.origin.partial  # Then the node may well have links, to the rest.
    if not free.links.degrees(FORWARD, [start])[0]:
        return f"{source} links {'to nothing in this part' if is_part else 'nowhere'}"
    if not free.links.degrees(BACKWARD, [goal])[0]:
        return f"nothing{' in this part' * is_part} links to {target}"
    if free.route(goal, start):
        return f"only the opposite direction connects, from {target} to {source}"
    return f"no chain of links joins {source} and {target} in either direction"
