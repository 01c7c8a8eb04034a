"""Check the clicks of played routes, and compare each with the best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.query.backend import NumberedSearch
from sixhop.query.ranking import natural_routes
from sixhop.query.results import Result
from sixhop.query.rules import Rules
from sixhop.race.draw import race_rules
from sixhop.store.origin import Origin
from sixhop.typedefs import Name

CLOSER, WASTED, NO_SUCH_LINK, BANNED = "closer", "wasted", "no such link", "banned"


@dataclass(frozen=True)
class Click:
    """`verdict` is "closer", "wasted", "no such link" or "banned". `left` is None if stuck."""

    source: Name
    target: Name
    verdict: str
    left: int | None
    best: Name | None


@dataclass(frozen=True)
class Score(Result):
    """`status` is "perfect", "finished", "unfinished" or "invalid"."""

    origin: Origin
    source: Name
    target: Name
    status: str
    distance: int | None
    wasted: int
    clicks: list[Click]
    best_path: list[Name] | None
    labels: dict[Name, str]

    derived = ("exact",)

    @property
    def exact(self) -> bool:
        """Whether the graph has all its pages."""
        return not self.origin.partial


def score_route(
    graph: Graph, route: Sequence[Name], goal: Name | None = None, *, rules: Rules | None = None
) -> Score:
    """Score the pages that were visited, in order. The `goal` is the last unless given.

    >>> score_route(Graph.open("sample"), ["Chuck Norris", "Internet", "Computer"]).status
    'perfect'
    """
    if isinstance(route, str) or not len(route):
        raise InputError("A route is a list of the pages visited, from the start")
    names, search = graph.numbered.names, graph.numbered.search(race_rules(graph, rules))
    nodes = [names.node(page) for page in route]
    target = nodes[-1] if goal is None else names.node(goal)
    ((verdicts, left),) = judge(search, [nodes], [target])
    best = [_best_route(search, node, target) for node in nodes[:-1] or nodes]
    clicks = [
        Click(names.name(a), names.name(b), verdict, after, names.name(way[1]) if way[1:] else None)
        for (a, b), verdict, after, way in zip(
            pairwise(nodes), verdicts, left[1:], best, strict=False
        )
    ]
    status, wasted = status_of(verdicts, left), verdicts.count(WASTED)
    path = [*map(names.name, best[0])] or None
    return Score(
        graph.info.origin,
        names.name(nodes[0]),
        names.name(target),
        status,
        left[0],
        wasted,
        clicks,
        path,
        names.labels(map(names.name, chain(nodes, [target], *best))),
    )


def judge(
    search: NumberedSearch, routes: list[list[int]], goals: list[int]
) -> Iterator[tuple[list[str], list[int | None]]]:
    """Yield for each route the verdict on each click, and the distance left at each page."""
    pages, lengths = np.fromiter(chain.from_iterable(routes), np.int64), [*map(len, routes)]
    starts, ends = np.repeat([route[0] for route in routes], lengths), np.repeat(goals, lengths)
    left = search.distances(pages, ends, None)
    clicks = np.column_stack((np.roll(pages, 1), pages))  # The click that led to each page.
    verdicts = np.select(
        [
            ~search.links.has_links(clicks),
            np.isin(pages, search.banned) & (pages != starts) & (pages != ends),
            (left >= 0) & (left < np.roll(left, 1)),
        ],
        [NO_SUCH_LINK, BANNED, CLOSER],
        WASTED,
    ).tolist()
    distances = [None if distance < 0 else distance for distance in left.tolist()]
    for first, last in pairwise(np.cumsum([0, *lengths]).tolist()):
        yield verdicts[first + 1 : last], distances[first:last]


def status_of(verdicts: list[str], left: list[int | None]) -> str:
    if NO_SUCH_LINK in verdicts or BANNED in verdicts:
        return "invalid"
    if left[-1] != 0:
        return "unfinished"
    return "finished" if WASTED in verdicts else "perfect"


def _best_route(search: NumberedSearch, source: int, target: int) -> list[int]:
    dag = search.dag(source, target)
    return next(natural_routes(search.links, [dag])) if dag else []
