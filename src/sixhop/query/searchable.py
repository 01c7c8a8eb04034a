"""The questions that a Graph answers, asked of a link source."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import islice, pairwise
from typing import Any

import numpy as np

from sixhop.backends.bidirectional import BidirectionalSearch, run
from sixhop.backends.link_search import Ruled
from sixhop.backends.link_source import LinkSource
from sixhop.budget import Budget, Meter, metered
from sixhop.errors import BudgetError, InputError
from sixhop.query.answer import Answer, check_limit
from sixhop.query.best_first import best_first
from sixhop.query.dag import Dag
from sixhop.query.paths import Path, Paths
from sixhop.query.rules import NO_RULES, Rules, as_tuple
from sixhop.store.names import Name

LinkList = list[tuple[Any, Any]]
NO_CHAIN = "no chain of links leads there"


class Explorer:
    """`budget` limits each query. When it is spent, BudgetError is raised: never "no path"."""

    def __init__(self, source: LinkSource, budget: Budget | None = None) -> None:
        self.source, self.budget = source, budget

    def distance(
        self, source: Name, target: Name, *, via: Sequence[Name] = (), rules: Rules | None = None
    ) -> int | None:
        """Return the number of links on a shortest path, or None."""
        path = self.path(source, target, via=via, rules=rules)
        return path.distance if path else None

    def path(
        self, source: Name, target: Name, *, via: Sequence[Name] = (), rules: Rules | None = None
    ) -> Path | None:
        """Return the names along one shortest path, or None."""
        return next(
            iter(self._paths((source, *as_tuple(via), target), rules, every_path=False)), None
        )

    def paths(
        self, source: Name, target: Name, *, via: Sequence[Name] = (), rules: Rules | None = None
    ) -> Paths:
        """Return all shortest paths. This takes more requests than finding one."""
        return self._paths((source, *as_tuple(via), target), rules, every_path=True)

    def relate(self, source: Name, target: Name, *, rules: Rules | None = None) -> Path | None:
        """Return a path found best-first by outgoing links. It may not be a shortest one."""
        with self._metered():
            return self._relate(self.source.resolve([source, target]), rules or NO_RULES)

    def answer(
        self,
        source: Name,
        target: Name,
        *,
        limit: int = 1,
        via: Sequence[Name] = (),
        rules: Rules | None = None,
        longer: bool = False,
        best_first: bool = False,
    ) -> Answer:
        """Return what `sixhop path` or `sixhop relate` shows. It reports a spent budget."""
        typed, rules = (source, *as_tuple(via), target), rules or NO_RULES
        check_limit(limit)
        if longer:
            raise InputError("Longer paths can be listed only from a graph file")
        if best_first and len(typed) > 2:
            raise InputError("A best-first search takes no required stops")
        with self._metered() as meter:
            stops = self.source.resolve(typed)
            aliases, names = [*map(self.source.redirect, typed)], self.source.names(stops)
            try:
                found = (
                    self._related(stops, rules)
                    if best_first
                    else self._shortest(stops, rules, limit)
                )
            except BudgetError as error:
                found = {"paths": [], "distance": None, "exact": False, "reason": str(error)}
                found["at_least"] = error.at_least
        return Answer(
            origin=self.source.origin,
            links=rules.links or "all",
            source=names[0],
            target=names[-1],
            redirects={alias: name for alias, name in zip(aliases, names, strict=True) if alias},
            requests=meter.requests,
            **found,
        )

    def _metered(self) -> AbstractContextManager[Meter]:
        return metered(self.budget, self)

    def _shortest(self, stops: list[Any], rules: Rules, limit: int) -> dict[str, Any]:
        paths = self._as_paths(stops, self._legs(stops, rules, every_path=limit != 1))
        return {
            "paths": list(islice(paths, limit)),
            "distance": paths.distance,
            "exact": paths.exact,
            "count": paths.count if limit != 1 else None,
            "reason": None if paths else NO_CHAIN + " under these rules" * (rules != NO_RULES),
        }

    def _related(self, stops: list[Any], rules: Rules) -> dict[str, Any]:
        if path := self._relate(stops, rules):
            return {"paths": [path], "distance": path.distance, "exact": False}
        return {"paths": [], "distance": None, "exact": False, "reason": NO_CHAIN}

    def _relate(self, stops: list[Any], rules: Rules) -> Path | None:
        ruled = Ruled(self.source, rules, stops)
        while route := best_first(ruled, stops[0], stops[-1]):
            if ruled.confirm(list(pairwise(route))):
                return Path(self.source.names(route), self.source.origin, exact=False)
        return None

    def _paths(self, typed: Sequence[Name], rules: Rules | None, *, every_path: bool) -> Paths:
        with self._metered():
            stops = self.source.resolve(typed)
            return self._as_paths(
                stops, self._legs(stops, rules or NO_RULES, every_path=every_path)
            )

    def _legs(
        self, stops: list[Any], rules: Rules, *, every_path: bool
    ) -> list[tuple[int, LinkList]]:
        """Return the distance and the links of each leg, or nothing if one has no path."""
        ruled = Ruled(self.source, rules, stops)
        legs: list[tuple[int, LinkList]] = []
        for start, goal in pairwise(stops):
            while True:
                meeting = BidirectionalSearch(ruled, start, goal, every_path=every_path)
                try:
                    run(meeting, ruled)
                except BudgetError as error:
                    error.at_least += sum(distance for distance, _ in legs)
                    raise
                if meeting.distance is None:
                    return []
                if ruled.confirm(links := meeting.links()):
                    legs.append((meeting.distance, links))
                    break
        return legs

    def _as_paths(self, stops: list[Any], legs: list[tuple[int, LinkList]]) -> Paths:
        nodes = list(
            dict.fromkeys([*stops, *(node for _, links in legs for link in links for node in link)])
        )
        number, dags = {node: position for position, node in enumerate(nodes)}, []
        for (distance, links), (start, goal) in zip(legs, pairwise(stops), strict=False):
            numbered = np.array([(number[tail], number[head]) for tail, head in links], np.int64)
            dags.append(
                Dag(number[start], number[goal], distance, numbered.reshape(-1, 2), math.inf)
            )
        return Paths(dags, self.source.names(nodes).__getitem__, self.source.origin, None)
