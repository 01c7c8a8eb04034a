"""A table of pairs in, a table of distances out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.kernels.spans import Spans
from sixhop.search import batch
from sixhop.search.rules import Rules
from sixhop.sources.tables import PAIRS, TableOptions, read_columns
from sixhop.store.names import UNKNOWN, Name


def measure_pairs(
    graph: Graph,
    path: Path,
    options: TableOptions,
    via: Sequence[Name],
    rules: Rules,
    tally: Counter[str],
) -> Iterator[pa.RecordBatch]:
    """Yield source, target, distance and status for each row. `tally` counts the statuses."""
    no_path = "no path found" if graph.info.origin.partial else "no path"
    found = "upper bound" if graph.info.origin.partial else "ok"
    statuses = pa.array(["unknown source", "unknown target", no_path, found])
    rows = 0
    for columns in read_columns(path, PAIRS, options, tally):
        sources, targets = (graph.engine.names.nodes(Spans.from_arrow(part)) for part in columns)
        distances = batch.measure(graph.engine, sources, targets, via, rules)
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
