"""Check the clicks of played routes, and compare each with the best."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.kernels.spans import Spans
from sixhop.race.draw import race_rules
from sixhop.search.natural import natural_routes
from sixhop.search.rules import Rules
from sixhop.search.searcher import Searcher
from sixhop.sources.tables import TableOptions, read_rows
from sixhop.store.names import UNKNOWN, Name
from sixhop.store.origin import Origin

CLOSER, WASTED, NO_SUCH_LINK, BANNED = "closer", "wasted", "no such link", "banned"
ROUTES_PER_BATCH = 1 << 15
_ROUTE_COLUMNS = ("path", "route")
_BETWEEN_PAGES = re.compile(r"\s*(?:→|->|[;>|])\s*")
_SUMMARY = pa.schema(
    {"source": pa.string(), "target": pa.string(), "status": pa.string()}
    | dict.fromkeys(("clicks", "distance", "wasted"), pa.int32())
)


@dataclass(frozen=True)
class Click:
    """`verdict` is "closer", "wasted", "no such link" or "banned". `left` is None if stuck."""

    source: Name
    target: Name
    verdict: str
    left: int | None
    best: Name | None


@dataclass(frozen=True)
class Score:
    """`status` is "perfect", "finished", "unfinished" or "invalid"."""

    origin: Origin
    source: Name
    target: Name
    status: str
    distance: int | None
    wasted: int
    clicks: list[Click]
    best_path: list[Name] | None

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"origin": str(self.origin), "exact": not self.origin.partial}


def score_route(
    graph: Graph, route: Sequence[Name], goal: Name | None = None, *, rules: Rules | None = None
) -> Score:
    """Score the pages that were visited, in order. The goal is the last of them unless given.

    >>> score_route(Graph.open("sample"), ["Chuck Norris", "Internet", "Computer"]).status
    'perfect'
    """
    if isinstance(route, str) or not route:
        raise InputError("A route is a list of the pages visited, from the start")
    names, searcher = graph.engine.names, graph.engine.searcher(race_rules(graph, rules))
    nodes = [names.node(page) for page in route]
    target = nodes[-1] if goal is None else names.node(goal)
    ((verdicts, left),) = _judge(searcher, [nodes], [target])
    best = [_best_route(searcher, node, target) for node in nodes[:-1] or nodes]
    clicks = [
        Click(names.name(a), names.name(b), verdict, after, names.name(way[1]) if way[1:] else None)
        for (a, b), verdict, after, way in zip(
            pairwise(nodes), verdicts, left[1:], best, strict=False
        )
    ]
    status, wasted = _status(verdicts, left), verdicts.count(WASTED)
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
    )


def score_table(
    graph: Graph, path: Path, options: TableOptions, rules: Rules | None, tally: Counter[str]
) -> Iterator[pa.RecordBatch]:
    """Yield a row for each route in a file. `tally` counts the statuses."""
    searcher, routes = graph.engine.searcher(race_rules(graph, rules)), _read_routes(path, options)
    while batch := list(islice(routes, ROUTES_PER_BATCH)):
        flat = iter(graph.engine.names.nodes(Spans.of(chain.from_iterable(batch))).tolist())
        resolved = [list(islice(flat, len(route))) for route in batch]
        known = [nodes for nodes in resolved if UNKNOWN not in nodes]
        judged, rows = _judge(searcher, known, [nodes[-1] for nodes in known]), []
        for route, nodes in zip(batch, resolved, strict=True):
            row = {
                "source": route[0],
                "target": route[-1],
                "status": "unknown page",
                "clicks": len(route) - 1,
            }
            if UNKNOWN not in nodes:
                verdicts, left = next(judged)
                row |= {
                    "status": _status(verdicts, left),
                    "distance": left[0],
                    "wasted": verdicts.count(WASTED),
                }
            tally[str(row["status"])] += 1
            rows.append(row)
        yield pa.RecordBatch.from_pylist(rows, _SUMMARY)
    if not tally:
        raise InputError(f"{path} holds no routes")


def _read_routes(path: Path, options: TableOptions) -> Iterator[list[str]]:
    """A route is a row of pages, or one cell of pages joined by arrows or semicolons."""
    for row in read_rows(path, options, only=_ROUTE_COLUMNS):
        if route := row if len(row) != 1 else [*filter(None, _BETWEEN_PAGES.split(row[0]))]:
            yield route


def _judge(
    searcher: Searcher, routes: list[list[int]], goals: list[int]
) -> Iterator[tuple[list[str], list[int | None]]]:
    """Yield for each route the verdict on each click, and the distance left at each page."""
    pages, lengths = np.fromiter(chain.from_iterable(routes), np.int64), [*map(len, routes)]
    starts, ends = np.repeat([route[0] for route in routes], lengths), np.repeat(goals, lengths)
    left = searcher.distances(pages, ends)
    clicks = np.column_stack((np.roll(pages, 1), pages))  # The click that led to each page.
    verdicts = np.select(
        [
            ~searcher.links.has_links(clicks),
            np.isin(pages, searcher.banned) & (pages != starts) & (pages != ends),
            (left >= 0) & (left < np.roll(left, 1)),
        ],
        [NO_SUCH_LINK, BANNED, CLOSER],
        WASTED,
    ).tolist()
    distances = [None if distance < 0 else distance for distance in left.tolist()]
    for first, last in pairwise(np.cumsum([0, *lengths]).tolist()):
        yield verdicts[first + 1 : last], distances[first:last]


def _status(verdicts: list[str], left: list[int | None]) -> str:
    if NO_SUCH_LINK in verdicts or BANNED in verdicts:
        return "invalid"
    if left[-1] != 0:
        return "unfinished"
    return "finished" if WASTED in verdicts else "perfect"


def _best_route(searcher: Searcher, source: int, target: int) -> list[int]:
    dag = searcher.dag(source, target)
    return next(natural_routes(searcher.links, [dag])) if dag else []
