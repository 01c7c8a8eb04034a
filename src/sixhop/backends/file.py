"""Everything that searches one graph file, in terms of nodes."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np

from sixhop.backends.compiled_search import Memory, Searcher
from sixhop.errors import InputError
from sixhop.kernels.search.links import BACKWARD, FORWARD
from sixhop.query.answer import Answer, check_limit
from sixhop.query.bans import FileBans
from sixhop.query.longer import routes_by_length
from sixhop.query.paths import Path, Paths, join
from sixhop.query.rules import NO_RULES, Rules, as_tuple
from sixhop.store.graph_file import GraphFile
from sixhop.store.link_set import LinkSet
from sixhop.store.names import Name, Names

REMEMBERED_RULES = 16
NO_STOPS = ()


class Engine:
    def __init__(self, file: GraphFile) -> None:
        self.file, self.origin = file, file.info.origin
        self.names = Names(file)
        self.bans = FileBans(file, self.names)
        self._idle: list[Memory] = []
        self._remembered = lru_cache(REMEMBERED_RULES)(self._new_searcher)

    @cached_property
    def default_searcher(self) -> Searcher:
        return Searcher(self.links(), self._idle)

    def links(self, name: str | None = None) -> LinkSet:
        return LinkSet(self.file, self.file.info.link_set(name))

    def searcher(self, rules: Rules) -> Searcher:
        if rules is NO_RULES:
            return self.default_searcher
        if not isinstance(rules, Rules):
            raise InputError(f"Rules are given as sixhop.Rules(...), not as {rules!r}")
        return self._remembered(rules)

    def _new_searcher(self, rules: Rules) -> Searcher:
        links = self.links(rules.links)
        if rules.bans:
            return Searcher(links, self._idle, self.bans.nodes(rules, links.name))
        return (
            self.default_searcher
            if links.name == self.file.info.link_set(None)
            else Searcher(links, self._idle)
        )

    def searcher_sparing(self, stops: list[int], rules: Rules) -> Searcher:
        """Return a searcher that may pass through the stops, even banned ones, on any leg."""
        searcher = self.searcher(rules)
        if not any(map(searcher.bans, stops)):
            return searcher
        return Searcher(searcher.links, self._idle, np.setdiff1d(searcher.banned, stops, True))

    def stops(self, source: Name, target: Name, via: Sequence[Name]) -> list[int]:
        if via is NO_STOPS:
            return [self.names.node(source), self.names.node(target)]
        return [*map(self.names.node, (source, *as_tuple(via), target))]

    def route(self, stops: list[int], rules: Rules) -> list[int] | None:
        searcher = self._searcher_for(stops, rules)
        legs = [route for leg in pairwise(stops) if (route := searcher.route(*leg))]
        return join(legs) if len(legs) == len(stops) - 1 else None

    def path(self, route: list[int]) -> Path:
        return Path(map(self.names.name, route), self.origin, not self.origin.partial)

    def paths(self, stops: list[int], rules: Rules) -> Paths:
        searcher = self._searcher_for(stops, rules)
        legs: list[Any] = [*map(searcher.dag, stops, stops[1:])]
        return Paths(legs if all(legs) else [], self.names.name, self.origin, searcher.links)

    def longer_paths(self, stops: list[int], rules: Rules) -> Iterator[Path]:
        """Yield the loop-free paths that are not shortest, by length."""
        if len(stops) > 2:
            raise InputError("Longer paths cannot be listed with required stops")
        shortest = len(self.route(stops, rules) or ())
        routes = routes_by_length(self.searcher(rules), *stops)
        longer = (route for route in routes if len(route) > shortest)
        return (Path(map(self.names.name, route), self.origin, False) for route in longer)

    def answer(
        self, typed: Sequence[Name], rules: Rules, limit: int, *, longer: bool = False
    ) -> Answer:
        """Count the shortest paths through the stops as typed, and list the most natural."""
        check_limit(limit)
        stops, name = [*map(self.names.node, typed)], self.names.name
        found = self.paths(stops, rules)
        listed = chain(found.natural(), self.longer_paths(stops, rules) if longer else ())
        paths, aliases = list(islice(listed, limit)), map(self.names.redirect, typed)
        return Answer(
            origin=self.origin,
            links=self.file.info.link_set(rules.links),
            source=name(stops[0]),
            target=name(stops[-1]),
            distance=found.distance,
            exact=found.exact,
            paths=paths,
            count=found.count,
            reason=None if found else self._obstacle(stops, rules),
            redirects={a: name(stop) for a, stop in zip(aliases, stops, strict=True) if a},
            labels=self.names.labels(chain(map(name, stops), *paths)),
        )

    def _searcher_for(self, stops: list[int], rules: Rules) -> Searcher:
        # The kernels themselves spare the two ends of a leg.
        return self.searcher_sparing(stops, rules) if len(stops) > 2 else self.searcher(rules)

    def _obstacle(self, stops: list[int], rules: Rules) -> str:
        """Say why the first leg that has no path has none."""
        ruled, free = self._searcher_for(stops, rules), self.searcher(NO_RULES)
        start, goal = next(leg for leg in pairwise(stops) if not ruled.route(*leg))
        source, target = self.names.name(start), self.names.name(goal)
        if route := free.route(start, goal):
            return f"only the rules block the way; without them the distance is {len(route) - 1}"
        if not free.links.degrees(FORWARD, [start])[0]:
            return f"{source} links nowhere"
        if not free.links.degrees(BACKWARD, [goal])[0]:
            return f"nothing links to {target}"
        if free.route(goal, start):
            return f"only the opposite direction connects, from {target} to {source}"
        return f"no chain of links joins {source} and {target} in either direction"
