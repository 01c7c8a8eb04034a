"""Read played routes from a table, and score them all."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.typedefs import FilePath, Json
from sixhop.kernels.spans import Spans
from sixhop.query.rules import Rules, checked
from sixhop.race.play.bulk import BACK, judge_all
from sixhop.race.play.course import race_rules
from sixhop.race.play.moves import BACK_MARK, MISSES, Back, check_back, walk
from sixhop.race.play.score import route_status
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
    back: Back = "counted",
    **table: Any,
) -> pa.Table:
    """Score a `file` of played routes, as `sixhop race score --file` does, with a row for each.

    - `back`: whether a back click, written "<", is "counted", "free" or "forbidden".
    - `table`: any of `columns`, `encoding`, `separator` and `header`.
    """
    batches = score_batches(graph, Path(file), TableOptions(**table), rules, back, Counter())
    return pa.Table.from_batches(batches)


def score_batches(
    graph: Graph,
    path: Path,
    options: TableOptions,
    rules: Rules | None,
    back: Back,
    tally: Counter[str],
) -> Iterator[pa.RecordBatch]:
    """Yield a row for each route in a file. `tally` counts the statuses."""
    before = tally.total()
    for routes, records in read_routes(path, options):
        rows = [*_score(graph, routes, checked(rules), check_back(back))]
        tally.update(row["status"] for row in rows)
        scores = pa.RecordBatch.from_pylist(rows, _SCHEMA)
        yield records.beside(dict(zip(_SCHEMA.names, scores.columns, strict=True)))
    if tally.total() == before:
        raise InputError(f"{path} holds no routes")


def _score(graph: Graph, routes: list[Played], rules: Rules, back: Back) -> Iterator[Json]:
    typed = [[*pages, goal] for pages, goal in routes]
    flat = iter(graph.numbered.names.identify(Spans.of(chain.from_iterable(typed))).tolist())
    resolved = [[*islice(flat, len(names))] for names in typed]
    for names, nodes in zip(typed, resolved, strict=True):
        for at in range(1, len(names) - 1):
            if names[at] == BACK_MARK:
                nodes[at] = BACK
    known = [nodes for nodes in resolved if MISSES.keys().isdisjoint(nodes)]
    judged = judge_all(graph.numbered.search(race_rules(graph, rules)), known, back)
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
