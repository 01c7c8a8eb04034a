"""A table of pairs in, a table of distances out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.errors import InputError
from sixhop.importers.tables import PAIRS, TableOptions, read_columns
from sixhop.query.routes import distances_through
from sixhop.query.rules import Rules
from sixhop.query.searchable import Searchable
from sixhop.store.names import UNKNOWN
from sixhop.tasks import DaskClient
from sixhop.typedefs import Name


def measure_pairs(
    graph: Searchable,
    path: Path,
    options: TableOptions,
    via: Sequence[Name],
    rules: Rules,
    tally: Counter[str],
    client: DaskClient = None,
) -> Iterator[pa.RecordBatch]:
    """Yield source, target, distance and status for each row. `tally` counts the statuses."""
    no_path = "no path found" if graph.origin.partial else "no path"
    found = "upper bound" if graph.origin.partial else "ok"
    statuses = pa.array(["unknown source", "unknown target", no_path, found])
    rows = 0
    for columns in read_columns(path, PAIRS, options, tally):
        with graph.question(batch=True) as backend:
            sources, targets = (backend.look_up(pa.chunked_array([column])) for column in columns)
            stops = backend.resolve(via)
            distances = distances_through(backend, sources, targets, stops, rules, client)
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
