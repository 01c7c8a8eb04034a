"""Read played routes from a table, and score them all."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.importers.tables import (
    NAMES,
    PAIRS,
    TableOptions,
    find_columns,
    read_columns,
    read_rows,
)
from sixhop.kernels.spans import Spans
from sixhop.query.rules import Rules
from sixhop.race.bulk import BACK, judge_all
from sixhop.race.course import race_rules
from sixhop.race.moves import BACK_MARK
from sixhop.race.score import route_status
from sixhop.store.names import UNKNOWN
from sixhop.typedefs import FilePath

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
        """A route is a row of pages, or one cell of pages joined by arrows or semicolons."""
        if len(pages) == 1:
            pages = [*filter(None, _BETWEEN_PAGES.split(pages[0]))] or [""]
        # One page and no goal is no race. The empty goal marks the row.
        return cls(pages, goal or (pages[-1] if len(pages) > 1 else ""))


def read_routes(path: Path, options: TableOptions) -> Iterator[Played]:
    columns = options.columns or find_columns(path, options, ROUTE_COLUMNS, GOAL_COLUMNS)
    if not columns:
        yield from map(Played.of, read_rows(path, options))
        return
    purpose = PAIRS if columns[1:] else NAMES
    for batch in read_columns(path, purpose, replace(options, columns=columns)):
        for route, *goal in zip(*(column.to_pylist() for column in batch), strict=True):
            yield Played.of([route], *goal)


def score_table(
    graph: Graph, file: FilePath, *, rules: Rules | None = None, **table: Any
) -> pa.Table:
    """Score a `file` of played routes, as `sixhop race score --file` does, with a row for each.

    - `table`: any of `columns`, `encoding`, `separator` and `header`.
    """
    return pa.Table.from_batches(
        score_batches(graph, Path(file), TableOptions(**table), rules, Counter())
    )


def score_batches(
    graph: Graph, path: Path, options: TableOptions, rules: Rules | None, tally: Counter[str]
) -> Iterator[pa.RecordBatch]:
    """Yield a row for each route in a file. `tally` counts the statuses."""
    routes = read_routes(path, options)
    while batch := list(islice(routes, ROUTES_PER_BATCH)):
        rows = list(_score(graph, batch, race_rules(graph, rules)))
        tally.update(str(row["status"]) for row in rows)
        yield pa.RecordBatch.from_pylist(rows, _SCHEMA)
    if not tally:
        raise InputError(f"{path} holds no routes")


def _score(graph: Graph, batch: list[Played], rules: Rules) -> Iterator[dict[str, object]]:
    typed = [[*pages, goal] for pages, goal in batch]
    flat = iter(graph.numbered.names.nodes(Spans.of(chain.from_iterable(typed))).tolist())
    resolved = [list(islice(flat, len(names))) for names in typed]
    for names, nodes in zip(typed, resolved, strict=True):
        nodes[1:-1] = [
            BACK if a == BACK_MARK else b for a, b in zip(names[1:-1], nodes[1:-1], strict=True)
        ]
    judged = judge_all(
        graph.numbered.search(rules), [n for n in resolved if UNKNOWN not in n], "counted"
    )
    for names, nodes in zip(typed, resolved, strict=True):
        row: dict[str, object] = {"source": names[0], "target": names[-1], "clicks": len(names) - 2}
        if UNKNOWN in nodes:
            unknown = names[nodes.index(UNKNOWN)]
            yield row | {"status": "unknown page" if unknown else "no route", "fault": unknown}
        else:
            steps, distance = next(judged)
            name = dict(zip(nodes, names, strict=True))
            faults = (f"{name[s.source]} → {name[s.target]}: {s.fault}" for s in steps if s.fault)
            wasted = sum(step.waste("counted") for step in steps)
            row |= {"status": route_status(steps, distance), "distance": distance, "wasted": wasted}
            yield row | {"fault": next(faults, None)}
