"""Paths that share no node but their ends, and the nodes that keep there from being more.

This is a maximum flow in which each node carries one path (Menger, 1927; Ford and Fulkerson, 1956),
made of ordinary searches between sets. A new path first tries to go around all the others. If it
cannot, it may jump onto one of them, take over the rest of that one, and so free the nodes before
the landing to jump on from. When no jump is left, the first node of each path that was never freed
belongs to a smallest cut.
"""

from dataclasses import dataclass, field
from functools import partial
from itertools import chain, pairwise

from sixhop.base.errors import InputError
from sixhop.base.sides import FORWARD
from sixhop.base.typedefs import Name
from sixhop.base.words import counted
from sixhop.query.backend import Backend, Search, labels_of
from sixhop.query.linked import Linked
from sixhop.query.no_path import direction_note, joins_somehow
from sixhop.query.paths import Path
from sixhop.query.results import Cited
from sixhop.query.routes import neighbours
from sixhop.query.rules import Rules
from sixhop.query.sketch import Sketch, walks_of
from sixhop.query.ties import Tie, how_of
from sixhop.query.why import Hop, find_and_explain
from sixhop.store.origin import Origin

Route = list[int]
MAX_INDEPENDENT = 20  # For a server to find.
# A search for a jump starts and ends at so many nodes of each path, and reaches the rest through
# those. With them all, each jump would cost the length of the paths.
JUMP_REACH = 8
_ARRIVING, _LEAVING = range(2)  # A node's two halves, between which only one path fits.


@dataclass(frozen=True, kw_only=True)
class IndependentPaths(Cited, Linked):
    """Paths with no node in common but the ends. They are short, but not always the shortest.

    `exact` says that there are no more, if they are fewer than asked. Every route then runs through
    a node of the `cut`, but for a direct link. With as many paths as were asked for, it is None.
    """

    origin: Origin
    source: Name
    target: Name
    paths: list[Path]
    cut: list[Name] | None
    labels: dict[Name, str] = field(default_factory=dict)
    how: list[list[Tie]] | None = None
    why: list[list[Hop]] | None = None
    requests: int | None = None
    note: str | None = None  # If there is no path, that only direction blocks the way.

    def _sketch(self) -> Sketch:
        ends, cut = (self.source, self.target), self.cut or ()
        source, target, *shown = (str(self.labels.get(name, name)) for name in (*ends, *cut))
        found = f"Found {counted(len(self.paths), 'independent path')}."
        if self.cut is None:
            found += " There may be more."
        elif shown:
            every = "Every other route" if len(self.paths[0]) == 2 else "Every route"
            found += f" {every} runs through {' or '.join(shown)}."
        notes = [found, self.note] if self.note else [found]
        walks = walks_of(self.paths, self.how, self.why)
        return Sketch(f"From {source} to {target}", walks, ends, notes, self.labels)


def independent_paths(
    backend: Backend, ends: tuple[Name, Name], rules: Rules, *, limit: int, why: bool
) -> IndependentPaths:
    if not limit:
        raise InputError("The limit on independent paths must be 1 or more")
    (source, target), name = backend.resolve(ends), backend.name
    if source == target:
        raise InputError(f"Independent paths need two different ends, and both are {name(source)}")
    cut: list[int] = []

    def find() -> list[Route]:
        flow = _Flow(backend.search(rules), source, target)
        while len(flow.routes) < limit and flow.grow():
            pass
        flow.tighten()
        cut[:] = flow.cut
        return sorted(flow.routes, key=len)

    routes, hops = find_and_explain(backend, find, rules, why)
    origin, joins = backend.origin, partial(joins_somehow, backend, (source, target))
    return IndependentPaths(
        origin=origin,
        source=name(source),
        target=name(target),
        paths=[Path(map(name, route), origin, exact=False) for route in routes],
        cut=[*map(name, cut)] if len(routes) < limit else None,
        labels=labels_of(backend, dict.fromkeys(chain([source, target], *routes))),
        how=how_of(backend, rules, routes),
        why=hops,
        requests=backend.requests,
        note=None if routes else direction_note(backend, rules, joins),
    ).under(rules)


class _Lanes:
    """The inner nodes of the paths so far. Each path is freed up to one node, which is closed."""

    def __init__(self, routes: list[Route]) -> None:
        self._lanes = [route[1:-1] for route in routes if len(route) > 2]
        self._places = {
            node: (number, place)
            for number, lane in enumerate(self._lanes)
            for place, node in enumerate(lane)
        }
        self._reached = [0] * len(self._lanes)
        self.freed_by: dict[int, Route] = {}  # The jump that landed past a node.

    def around(self, reach: int) -> tuple[list[int], list[int], list[int]]:
        """Return the closed nodes, and up to `reach` of those before and of those after each."""
        closed, freed, ahead = [], [], []
        for lane, place in zip(self._lanes, self._reached, strict=True):
            closed.append(lane[place])
            freed += lane[max(place - reach, 0) : place]
            ahead += lane[place + 1 : place + 1 + reach]
        return closed, freed, ahead

    def first_jump(self, route: Route) -> Route:
        """Cut a route down to the part from its last freed node to its first node ahead."""
        start = 0
        for end, node in enumerate(route):
            if node in self.freed_by:
                start = end
            elif node in self._places:
                break
        return route[start : end + 1]

    def land(self, jump: Route) -> None:
        number, place = self._places[jump[-1]]
        self.freed_by |= dict.fromkeys(self._lanes[number][self._reached[number] : place], jump)
        self._reached[number] = place

    def between(self, first: int, last: int) -> Route:
        (number, start), (_, end) = self._places[first], self._places[last]
        return self._lanes[number][start : end + 1]


class _Flow:
    def __init__(self, search: Search, source: int, target: int) -> None:
        self._search, self._source, self._target = search, source, target
        self.routes: list[Route] = []
        self.cut: list[int] = []
        self._is_rerouted = False
        self._seeds: list[int] | None = None  # Past a direct link, where the source's others lead.

    def grow(self) -> bool:
        """Add one path, rerouting the others if need be. If there is none, work out the cut."""
        if not self.routes:  # The shortest, and so the direct link if there is one.
            route = self._search.route(self._source, self._target)
        else:
            if len(self.routes[0]) == 2 and self._seeds is None:
                near = neighbours(self._search, FORWARD, self._source)
                self._seeds = [node for node in near if node != self._target]
            route = self._around(self.routes)
        if route:
            self.routes.append(route)
        return bool(route) or self._reroute()

    def tighten(self) -> None:
        """Rerouting leaves detours. Give each path the shortest way that the others leave it."""
        for number, route in enumerate(self.routes if self._is_rerouted else ()):
            if len(route) > 3:
                others = self.routes[:number] + self.routes[number + 1 :]
                self.routes[number] = self._around(others) or route

    def _around(self, routes: list[Route]) -> Route | None:
        return self._way([node for route in routes for node in route[1:-1]], [], [])

    def _way(self, closed: list[int], freed: list[int], ahead: list[int]) -> Route | None:
        """Find a way from the source or a freed node to the target or a node ahead."""
        goals = [self._target, *ahead]
        if self._seeds is None:
            return self._search.route_around([self._source, *freed], goals, closed)
        taken = {*freed, *closed}
        starts = [*freed, *(node for node in self._seeds if node not in taken)]
        route = self._search.route_around(starts, goals, [self._source, *closed])
        return route and (route if route[0] in taken else [self._source, *route])

    def _reroute(self) -> bool:
        lanes = _Lanes(self.routes)
        while True:
            closed, freed, ahead = lanes.around(JUMP_REACH)
            if not (closed and (route := self._way(closed, freed, ahead))):
                self.cut = closed
                return False
            if (jump := lanes.first_jump(route))[-1] == self._target:
                break
            lanes.land(jump)
        steps = _halves(jump)[::-1]  # From the target back to the source.
        while (start := jump[0]) != self._source:
            jump = lanes.freed_by[start]
            steps += _halves(lanes.between(start, jump[-1])) + _halves(jump)[::-1]
        self._follow(_without_loops(steps)[::-1])
        self._is_rerouted = True
        return True

    def _follow(self, steps: list[tuple[int, int]]) -> None:
        """Add the links that a walk follows, and take out those that it goes back along."""
        links = dict.fromkeys(link for route in self.routes for link in pairwise(route))
        for (node, half), (after, _) in pairwise(steps):
            if node != after and half == _LEAVING:
                links[node, after] = None
            elif node != after:
                del links[after, node]
        following = dict([*links])
        self.routes = [[tail, head] for tail, head in links if tail == self._source]
        for route in self.routes:
            while route[-1] != self._target:
                route.append(following[route[-1]])


def _halves(route: Route) -> list[tuple[int, int]]:
    return [(node, half) for node in route for half in (_ARRIVING, _LEAVING)][1:-1]


def _without_loops(steps: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Two jumps may cross."""
    last = {step: place for place, step in enumerate(steps)}
    kept, place = [], 0
    while place < len(steps):
        kept.append(steps[place])
        place = last[steps[place]] + 1
    return kept
