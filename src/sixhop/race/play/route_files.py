"""Read played routes from a table, and score them with all their searches made at once."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.rule_table import RACE
from sixhop.base.typedefs import FilePath, Json, Name
from sixhop.kernels.spans import Spans
from sixhop.query.backend import NumberedSearch
from sixhop.query.rules import Rules, checked, in_force
from sixhop.race.play.course import race_rules
from sixhop.race.play.moves import BACK_MARK, MISSES, Back, Step, check_back, click_fault, walk
from sixhop.race.play.score import route_status, written_steps
from sixhop.sources.graph import Graph
from sixhop.tables import (
    NAMES,
    PAIRS,
    Records,
    TableOptions,
    as_list,
    find_columns,
    read_records,
    read_rows,
    rereadable,
)
from sixhop.tables.cells import NameCleaner

ROUTES_PER_BATCH = 1 << 15
BACK = -100  # A back click, among the nodes of a route.
BACKS = get_args(Back)
ROUTE_COLUMNS, GOAL_COLUMNS = ("path", "route"), ("goal", "target")
_BETWEEN_PAGES = re.compile(r"\s*(?:→|->|[;>|])\s*")
_SCHEMA = pa.schema(
    dict.fromkeys(("source", "target", "status"), pa.string())
    | dict.fromkeys(("clicks", "distance", "wasted"), pa.int32())
    | {"fault": pa.string()}
)


class Played(NamedTuple):
    pages: list[str]
    goal: str

    @classmethod
    def of(cls, pages: list[str], goal: str = "") -> "Played":
        """A route is a row of pages, or one cell: a list, or joined by arrows or semicolons."""
        if len(pages) == 1:
            listed = as_list(pages[0])
            pages = [*filter(None, _BETWEEN_PAGES.split(pages[0]))] if listed is None else listed
        # One page and no goal is no race. The empty goal marks the row.
        if not goal and pages[1:]:
            goal = [*walk(pages, BACK_MARK, "free")][-1][1]
        return cls(pages or [""], goal)


def read_routes(path: Path, options: TableOptions) -> Iterator[tuple[list[Played], Records]]:
    """Yield batches of routes, each with the other columns of its rows."""
    with rereadable(path) as path:
        columns = options.columns or find_columns(path, options, ROUTE_COLUMNS, GOAL_COLUMNS)
        if not columns:
            cleaner, lines = NameCleaner(str(path)), read_rows(path, options)
            while batch := [*islice(lines, ROUTES_PER_BATCH)]:
                cells = pa.array(chain.from_iterable(batch), pa.large_string())
                names = iter(cleaner.clean(cells).to_pylist())
                routes = ([*filter(None, islice(names, len(row)))] for row in batch)
                yield [*map(Played.of, routes)], Records((), {})
            return
        purpose = PAIRS if columns[1:] else NAMES
        for records in read_records(path, purpose, replace(options, columns=columns)):
            rows = zip(*(column.to_pylist() for column in records.columns), strict=True)
            yield [Played.of([route], *goal) for route, *goal in rows], records


def score_table(
    graph: Graph,
    file: FilePath,
    *,
    rules: Rules | None = None,
    back: Back | None = None,
    **table: Any,
) -> pa.Table:
    """Score a `file` of played routes, as `sixhop race score --file` does, with a row for each.

    - `back`: whether a back click, written "<", is "counted", "free" or "forbidden".
    - `table`: any of `columns`, `encoding`, `separator` and `header`.

    The columns `rules` and `back`, as in a room's routes, give each row the settings that are not
    given here. Without either, a back click is counted.
    """
    batches = score_batches(graph, Path(file), TableOptions(**table), rules, back, Counter())
    return pa.Table.from_batches(batches)


def score_batches(
    graph: Graph,
    path: Path,
    options: TableOptions,
    rules: Rules | None,
    back: Back | None,
    tally: Counter[str],
) -> Iterator[pa.RecordBatch]:
    """Yield a row for each route in a file. `tally` counts the statuses."""
    before, rules, back = tally.total(), checked(rules), back and check_back(back)
    for routes, records in read_routes(path, options):
        rows: list[Json] = [{}] * len(routes)
        for (own_rules, own_back), places in _by_settings(records, len(routes)).items():
            settings = _overridden(own_rules, rules, path), back or own_back
            scored = _score(graph, [routes[at] for at in places], *settings)
            for at, row in zip(places, scored, strict=True):
                rows[at] = row
        tally.update(row["status"] for row in rows)
        scores = pa.RecordBatch.from_pylist(rows, _SCHEMA)
        yield records.beside(dict(zip(_SCHEMA.names, scores.columns, strict=True)))
    if tally.total() == before:
        raise InputError(f"{path} holds no routes")


def _by_settings(records: Records, count: int) -> dict[tuple[str, Back], list[int]]:
    """Group the rows by the JSON of their rules and their cost of going back.

    Any other content is somebody's own column of that name.
    """
    columns = (records.others.get(name, pa.nulls(count)).to_pylist() for name in ("rules", "back"))
    groups: dict[tuple[str, Back], list[int]] = defaultdict(list)
    for at, (rules, back) in enumerate(zip(*columns, strict=True)):
        text = json.dumps(rules, default=str) if isinstance(rules, dict) else str(rules).strip()
        cost: Back = back if back in BACKS else "counted"
        groups[text if text.startswith("{") else "", cost].append(at)
    return groups


def _overridden(written: str, given: Rules, path: Path) -> Rules:
    if not written:
        return given
    try:
        own = {name: value for name, value in json.loads(written).items() if value is not None}
        return checked(Rules(**own | {rule.name: value for rule, value in in_force(given)}), RACE)
    except (InputError, ValueError, TypeError, RecursionError) as error:
        raise InputError(f"Cannot read the column `rules` of {path}: {error}") from None


def _score(graph: Graph, routes: list[Played], rules: Rules, back: Back) -> Iterator[Json]:
    typed = [[*pages, goal] for pages, goal in routes]
    flat = iter(graph.numbered.names.identify(Spans.of(chain.from_iterable(typed))).tolist())
    resolved = [[*islice(flat, len(names))] for names in typed]
    for names, nodes in zip(typed, resolved, strict=True):
        for at in range(1, len(names) - 1):
            if names[at] == BACK_MARK:
                nodes[at] = BACK
    known = [nodes for nodes in resolved if MISSES.keys().isdisjoint(nodes)]
    judged = _judge_all(graph.numbered.search(race_rules(graph, rules)), known, back)
    for names, nodes in zip(typed, resolved, strict=True):
        row: Json = {"source": names[0], "target": names[-1], "clicks": len(names) - 2}
        if back == "free":
            row["clicks"] -= nodes.count(BACK)
        if (miss := next((at for at, n in enumerate(nodes) if n in MISSES), None)) is not None:
            status = MISSES[nodes[miss]] if names[miss] else "no route"
            yield row | {"status": status, "fault": names[miss]}
            continue
        steps, distance = next(judged)
        row |= {"status": route_status(steps, distance, back, rules.limit), "distance": distance}
        if step := next((step for step in steps if step.fault), None):
            source, target = (names[nodes.index(int(end))] for end in (step.source, step.target))
            row["fault"] = f"{source} → {BACK_MARK if step.is_back else target}: {step.fault}"
        yield row | {"wasted": sum(step.waste(back) for step in steps)}


def _judge_all(
    search: NumberedSearch, routes: list[list[int]], back: Back
) -> Iterator[tuple[list[Step], int | None]]:
    """Yield the steps and the distance of each route, which has its goal added at the end."""
    walks = [[*walk(route[:-1], BACK, back)] for route in routes]
    rows = [
        (a, b, route[0], route[-1])
        for route, pairs in zip(routes, walks, strict=True)
        for a, b, _ in ((route[0], route[0], None), *pairs)
    ]
    table = np.array(rows, np.int64).reshape(-1, 4)
    _, pages, starts, goals = table.T
    faults = map(
        click_fault,
        search.links.has_links(table[:, :2]).tolist(),
        search.bans(pages).tolist(),
        ((pages == starts) | (pages == goals)).tolist(),
    )
    facts = zip(rows, faults, _distances_left(search, pages, starts, goals), strict=True)
    for route, pairs in zip(routes, walks, strict=True):
        fault: dict[tuple[Name, Name], str | None] = {}
        left: dict[Name, int | None] = {}
        for (a, b, *_), its_fault, distance in islice(facts, len(pairs) + 1):
            fault[a, b], left[b] = its_fault, None if distance < 0 else distance
        yield written_steps(pairs, fault.__getitem__, left.__getitem__), left[route[0]]


def _distances_left(
    search: NumberedSearch, pages: np.ndarray, starts: np.ndarray, goals: np.ndarray
) -> list[int]:
    """Do `Course.left` for arrays, with its way through a banned start."""
    left = search.distances(pages, goals, None)
    rows = np.flatnonzero(search.bans(starts))
    home = search.distances(pages[rows], starts[rows], None)
    onward = search.distances(starts[rows], goals[rows], None)
    shorter = (home >= 0) & (onward >= 0) & ((left[rows] < 0) | (home + onward < left[rows]))
    left[rows[shorter]] = (home + onward)[shorter]
    return left.tolist()
