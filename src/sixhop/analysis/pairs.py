"""A table of pairs in, a table of distances out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient
from sixhop.query.backend import Backend
from sixhop.query.no_path import too_far
from sixhop.query.routes import measure_through
from sixhop.query.rules import Rules
from sixhop.query.searchable import Searchable
from sixhop.store.names.index import AMBIGUOUS
from sixhop.store.names.strings import UNKNOWN
from sixhop.tables import PAIRS, TableOptions, of_titles, open_table, records_of
from sixhop.tables.nodes import side_named


def measure_pairs(
    graph: Searchable,
    path: Path,
    options: TableOptions,
    via: Sequence[Name],
    rules: Rules,
    tally: Counter[str],
    client: DaskClient = None,
) -> Iterator[pa.RecordBatch]:
    """Yield source, target, distance, status and the table's other columns for each row.

    Under a cost or a strength, the cost follows the distance. `tally` counts the statuses.
    """
    modes = graph.info.modes if graph.info else None
    statuses, rows = _statuses(graph, rules), 0
    with open_table(
        path, of_titles(PAIRS) if graph.origin.site else PAIRS, options, tally
    ) as table:
        if not table:
            raise InputError(f"{path} holds no pairs")
        titles = table.titles()[0]
        if table.others:
            progress.say(f"Reading pairs as {' → '.join(titles)}")
        for records in records_of(table):
            with graph.question(batch=True) as backend:
                ends = [*map(partial(_look_up, backend, modes), records.columns, titles)]
                stops = backend.resolve(via)
                distances, costs = measure_through(backend, ends[0], ends[1], stops, rules, client)
            faults = [end == code for end in ends for code in (UNKNOWN, AMBIGUOUS)]
            status = statuses.take(np.select([*faults, distances < 0], range(5), 5))
            tally.update({r["values"]: r["counts"] for r in status.value_counts().to_pylist()})
            rows += len(distances)
            source, target = (column.cast(pa.string()) for column in records.columns)
            distance = pa.array(distances, mask=distances < 0)
            found = {"source": source, "target": target, "distance": distance}
            if costs is not None:
                found["cost"] = pa.array(costs, mask=distances < 0)
            yield records.beside(found | {"status": status})
    if not rows:
        raise InputError(f"{path} holds no pairs")


def _statuses(graph: Searchable, rules: Rules) -> pa.Array:
    faults = [f"{what} {end}" for end in ("source", "target") for what in ("unknown", "ambiguous")]
    if graph.origin.partial:
        return pa.array([*faults, "no path found", "upper bound"])
    return pa.array([*faults, too_far(rules) or "no path", "ok"])


def _look_up(
    backend: Backend, modes: tuple[str, str] | None, names: pa.Array, title: str
) -> np.ndarray:
    """In a column called after the second side of a two-mode graph, `2` is that side's 2."""
    nodes = backend.look_up(pa.chunked_array([names]), ambiguous=AMBIGUOUS)
    if modes and side_named(modes, title) == 1:
        own = backend.look_up([f"{modes[1]}:{name}" for name in names.to_pylist()])
        return np.where(own == UNKNOWN, nodes, own)
    return nodes
