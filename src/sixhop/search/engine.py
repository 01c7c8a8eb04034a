"""Everything that searches one graph file, in terms of nodes."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from sixhop.errors import InputError
from sixhop.kernels.links import BACKWARD, FORWARD
from sixhop.search.answer import Answer
from sixhop.search.paths import Path, Paths, join
from sixhop.search.rules import NO_RULES, Rules
from sixhop.search.searcher import Searcher
from sixhop.store.graph_file import GraphFile
from sixhop.store.link_set import LinkSet
from sixhop.store.names import Name, Names

REMEMBERED_RULES = 16


class Engine:
    def __init__(self, file: GraphFile) -> None:
        self.file, self.origin = file, file.info.origin
        self.names = Names(file)
        self.searcher = lru_cache(REMEMBERED_RULES)(self._new_searcher)

    @cached_property
    def default_searcher(self) -> Searcher:
        return self.searcher(NO_RULES)

    def links(self, name: str | None = None) -> LinkSet:
        return LinkSet(self.file, self.file.link_set(name))

    def _new_searcher(self, rules: Rules) -> Searcher:
        return Searcher(self.links(rules.links))

    def stops(self, source: Name, target: Name, via: Sequence[Name]) -> list[int]:
        between = [via] if isinstance(via, str) else via
        return [self.names.node(name) for name in (source, *between, target)]

    def route(self, stops: list[int], rules: Rules) -> list[int] | None:
        searcher = self.searcher(rules)
        legs = [route for leg in pairwise(stops) if (route := searcher.route(*leg))]
        return join(legs) if len(legs) == len(stops) - 1 else None

    def path(self, route: list[int]) -> Path:
        return Path(map(self.names.name, route), self.origin, not self.origin.partial)

    def paths(self, stops: list[int], rules: Rules) -> Paths:
        searcher = self.searcher(rules)
        legs = [dag for leg in pairwise(stops) if (dag := searcher.dag(*leg))]
        return Paths(legs if len(legs) == len(stops) - 1 else None, self.names.name, self.origin)

    def answer(
        self, source: Name, target: Name, via: Sequence[Name], rules: Rules, limit: int | None
    ) -> Answer:
        """Answer with one path, or with a count of all and up to `limit` of them."""
        if limit is not None and limit < 0:
            raise InputError(f"The limit on paths cannot be negative: {limit}")
        stops, name = self.stops(source, target, via), self.names.name
        if limit is None:
            route = self.route(stops, rules)
            distance, count = (len(route) - 1 if route else None), None
            paths = [self.path(route)] if route else []
        else:
            found = self.paths(stops, rules)
            distance, count, paths = found.distance, found.count, list(found[:limit])
        aliases = map(self.names.redirect, (source, *via, target))
        return Answer(
            origin=self.origin,
            links=self.file.link_set(rules.links),
            source=name(stops[0]),
            target=name(stops[-1]),
            distance=distance,
            exact=not self.origin.partial,
            paths=paths,
            count=count,
            reason=self._obstacle(stops, rules) if distance is None else None,
            redirects={a: name(stop) for a, stop in zip(aliases, stops, strict=True) if a},
            labels=self.names.labels(chain(map(name, stops), *paths)),
        )

    def _obstacle(self, stops: list[int], rules: Rules) -> str:
        """Say why the first leg that has no path has none."""
        searcher = self.searcher(rules)
        start, goal = next(leg for leg in pairwise(stops) if not searcher.route(*leg))
        source, target = self.names.name(start), self.names.name(goal)
        if searcher is not self.default_searcher and self.default_searcher.route(start, goal):
            return f"only the rules block the way from {source} to {target}"
        if not searcher.links.degrees(FORWARD, [start])[0]:
            return f"{source} links nowhere"
        if not searcher.links.degrees(BACKWARD, [goal])[0]:
            return f"nothing links to {target}"
        if searcher.route(goal, start):
            return f"only the opposite direction connects, from {target} to {source}"
        return f"no chain of links joins {source} and {target} in either direction"
