"""The whole answer to "how is A connected to B?", as the command line and the web app show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Self

from sixhop.base.errors import BudgetError, InputError
from sixhop.base.typedefs import Name
from sixhop.base.words import cost_text, counted
from sixhop.query.backend import Backend, labels_of
from sixhop.query.best_first import best_first
from sixhop.query.features import Feature
from sixhop.query.linked import Linked
from sixhop.query.no_path import direction_note, joins_somehow, obstacle, too_far
from sixhop.query.paths import Path, Paths, UnfinishedError
from sixhop.query.results import Cited, Result
from sixhop.query.routes import (
    cost_of,
    measure_through,
    paths_through,
    rounded,
    route_through,
    routes_by_length,
    unmeasured_links,
)
from sixhop.query.rules import Rules
from sixhop.query.sketch import Sketch, walks_of
from sixhop.query.ties import Tie, how_of
from sixhop.query.why import Hop, explain_routes
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    from sixhop.query.searchable import Searchable

MAX_CHEAPEST = 10_000  # Each takes a search for every link of the one before.
MAX_LINKS_SKIPPED = 1_200_000  # Reaching an offset means working out all the paths before it.


@dataclass(kw_only=True)  # Freezing so many fields would take a tenth of an answer's time.
class Answer(Linked):
    """`exact` says that `distance` is the shortest, or if it is None that there is no path.

    Under a cost or a strength, it says that `cost` is the least. `distance` still counts links.
    """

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
    note: str | None = None  # Which links were searched if not all, and what else to know.
    degrees: int | None = None  # In a two-mode graph, the Bacon number.
    steps: list[str] | None = None  # There, each degree of the first path in words.
    requests: int | None = None  # Made of a live wiki.
    redirects: dict[str, Name] = field(default_factory=dict)
    labels: dict[Name, str] = field(default_factory=dict)
    why: list[list[Hop]] | None = None  # The hops of each path, if they were asked for.
    how: list[list[Tie]] | None = None  # Each path's links, if they have rows or may point back.
    cost: float | None = None  # Of the cheapest path.
    costs: list[float] | None = None  # Of each path listed.
    unmeasured: int | None = None  # The links without a value, or with a strength of 0 or less.

    def _sketch(self) -> Sketch:
        ends = self.source, self.target
        title = "From {} to {}".format(*(self.labels.get(end, end) for end in ends))
        walks, notes = walks_of(self.paths, self.how, self.why), [*self._notes()]
        return Sketch(title, walks, ends, notes, self.labels, total=self.count)

    def _notes(self) -> Iterator[str]:
        if self.distance is None:
            verdict = "No answer yet" if self.budget_spent else "Found no path"
            yield f"{'No path' if self.exact and not self.at_least else verdict}: {self.reason}."
        else:
            best = f"The {'shortest' if self.cost is None else 'best'} path"
            cost = "" if self.cost is None else f", and costs {cost_text(self.cost)}"
            yield f"{best}{' found' * (not self.exact)} has {counted(self.distance, 'link')}{cost}."
        if self.count_is_lower_bound:
            yield f"There may be more: {self.reason}."
        if self.note:
            yield self.note


@dataclass(frozen=True)
class Distance(Result):
    """The least of an `Answer`, which needs no count of paths."""

    distance: int | None
    at_least: int | None
    origin: Origin
    exact: bool
    cost: float | None = None

    @classmethod
    def of(cls, graph: "Searchable", stops: Sequence[Name], rules: Rules) -> Self:
        with graph.question() as backend:
            route = route_through(backend, backend.resolve(stops), rules)
            origin = backend.origin  # Only now does it know how fresh the links were.
            if not route:
                return cls(None, _past_limit(rules), origin, not origin.partial)
            cost = cost_of(backend, route, rules)
            return cls(len(route) - 1, None, origin, not origin.partial, cost)


@dataclass(frozen=True)
class Distances(Cited):
    """For each pair: -1 if the rules leave no path, and -2 if a name is unknown.

    `distances` count links. Under a cost or a strength, `costs` has the totals of the same paths.
    """

    distances: list[int]
    origin: Origin
    costs: list[float] | None = None

    @classmethod
    def of(
        cls, graph: "Searchable", pairs: Sequence[Sequence[Name]], via: Sequence[Name], rules: Rules
    ) -> Self:
        with graph.question(batch=True) as backend:
            sources = backend.look_up([source for source, _ in pairs])
            targets = backend.look_up([target for _, target in pairs])
            found, costs = measure_through(backend, sources, targets, backend.resolve(via), rules)
            return cls(found.tolist(), backend.origin, None if costs is None else costs.tolist())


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
    cost: float | None = None
    note: str | None = None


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
    stops, aliases = backend.resolve(typed), [*map(backend.redirect, typed)]
    while True:
        try:
            if related:
                found = _related(backend, stops, rules)
            elif rules.measure:
                found = _cheapest(backend, stops, rules, page)
            else:
                found = _shortest(backend, stops, rules, page, longer)
        except BudgetError as error:
            found = _so_far(backend, error, page)
        hops = explain_routes(backend, found.routes, rules) if why else None
        if hops is not None or not why:
            break
    nodes = dict.fromkeys(chain(stops, *found.routes))  # Paths share most of theirs.
    name = {node: backend.name(node) for node in nodes}.__getitem__
    origin = backend.origin  # A search that goes around links makes it partial.
    paths = [
        Path(map(name, route), origin, found.exact and len(route) - 1 == found.distance)
        for route in found.routes
    ]
    result = Answer(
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
        note=found.note,
        requests=backend.requests,
        labels=labels_of(backend, nodes),
        why=hops,
        how=how_of(backend, rules, found.routes),
    )
    if any(aliases):
        typed_as = zip(aliases, stops, strict=True)
        result.redirects = {alias: name(stop) for alias, stop in typed_as if alias}
    if found.budget_spent:
        result.budget_spent, result.count_is_lower_bound = True, bool(found.count)
    if result.links == "text":
        result.note = " ".join(filter(None, [_text_links_note(backend), found.note]))
    if modes and found.routes:
        result.steps = _steps(backend, found.routes[0], modes)
        result.degrees = None if result.steps is None else len(result.steps)
    if rules.measure:
        _add_costs(result, backend, found, rules)
    return result.under(rules, [*map(name, stops[1:-1])])


def _add_costs(result: Answer, backend: Backend, found: Found, rules: Rules) -> None:
    result.costs = [cost_of(backend, route, rules) or 0.0 for route in found.routes]
    result.cost, result.unmeasured = found.cost, unmeasured_links(backend, rules)
    for path, cost in zip(result.paths, result.costs, strict=True):
        path.cost, path.exact = cost, found.exact and rounded(cost) == rounded(found.cost or 0.0)


def _text_links_note(backend: Backend) -> str:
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
    if route := best_first(backend, stops[0], stops[-1], rules):
        return Found([route], len(route) - 1)
    return replace(_blocked(backend, stops, rules), exact=False)


def _cheapest(backend: Backend, stops: list[int], rules: Rules, page: range) -> Found:
    if page.stop > MAX_CHEAPEST:
        raise InputError(f"Only the {MAX_CHEAPEST:,} cheapest paths can be listed. Give a limit")
    if not (best := route_through(backend, stops, rules)):
        return _blocked(backend, stops, rules)
    routes, note = iter([best]), None
    if len(stops) > 2 and page.stop > 1:
        note = "With required stops, only the cheapest path is listed."
    elif page.stop > 1:
        routes = routes_by_length(backend, stops[0], stops[1], rules)
    listed, cost = [*islice(routes, page.start, page.stop)], cost_of(backend, best, rules)
    return Found(listed, len(best) - 1, not backend.origin.partial, cost=cost, note=note)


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
        by_length = routes_by_length(backend, stops[0], stops[1], rules)
        routes = chain(routes, (route for route in by_length if len(route) > distance + 1))
    return Found([*islice(routes, page.start, page.stop)], distance, paths.exact, paths.count)


def _blocked(backend: Backend, stops: list[int], rules: Rules) -> Found:
    exact, reason = not backend.origin.partial, too_far(rules) or obstacle(backend, stops, rules)
    joins = partial(joins_somehow, backend, stops)
    note = direction_note(backend, rules, joins) if rules.max_distance is None else None
    return Found(exact=exact, reason=reason, at_least=_past_limit(rules), note=note)


def _past_limit(rules: Rules) -> int | None:
    return None if rules.max_distance is None else rules.max_distance + 1
