"""A table of pairs in, a table of distances out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
import pyarrow as pa

from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.importers.tables import PAIRS, TableOptions, read_columns
from sixhop.kernels.spans import Spans
from sixhop.query import batch
from sixhop.query.rules import Rules
from sixhop.store.graph_file import Info
from sixhop.store.names import UNKNOWN, Name
from sixhop.tasks import DaskClient


class Sharded(Protocol):
    info: Info

    def nodes(self, names: Sequence[Name]) -> np.ndarray: ...
    def measure(
        self, starts: np.ndarray, goals: np.ndarray, via: Sequence[Name], rules: Rules
    ) -> np.ndarray: ...


def measure_pairs(
    graph: Graph | Sharded,
    path: Path,
    options: TableOptions,
    via: Sequence[Name],
    rules: Rules,
    tally: Counter[str],
    client: DaskClient = None,
) -> Iterator[pa.RecordBatch]:
    """Yield source, target, distance and status for each row. `tally` counts the statuses."""
    no_path = "no path found" if graph.info.origin.partial else "no path"
    found = "upper bound" if graph.info.origin.partial else "ok"
    statuses = pa.array(["unknown source", "unknown target", no_path, found])
    rows = 0
    for columns in read_columns(path, PAIRS, options, tally):
        if isinstance(graph, Graph):
            sources, targets = (graph.engine.names.nodes(Spans.from_arrow(c)) for c in columns)
            distances = batch.measure(graph.engine, sources, targets, via, rules, client)
        else:
            sources, targets = (graph.nodes(column.to_pylist()) for column in columns)
            distances = graph.measure(sources, targets, via, rules)
        status = statuses.take(
            np.select([sources == UNKNOWN, targets == UNKNOWN, distances < 0], [0, 1, 2], 3)
        )
        tally.update({row["values"]: row["counts"] for row in status.value_counts().to_pylist()})
        rows += len(distances)
        yield pa.record_batch(
            [
                *(part.cast(pa.string()) for part in columns),
                pa.array(distances, mask=distances < 0),
                status,
            ],
            ["source", "target", "distance", "status"],
        )
    if not rows:
        raise InputError(f"{path} holds no pairs")
