"""Races as the rows of a table, and back."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from sixhop.errors import InputError
from sixhop.importers.tables import PAIRS, Records, TableOptions, of_titles, read_records
from sixhop.query.searchable import Searchable
from sixhop.race.draw import Race


def task_rows(races: Sequence[Race]) -> pa.RecordBatch:
    has_splits = any(race.split for race in races)
    columns = ["id", "source", "target", "distance", *["split"] * has_splits]
    rows = [race.to_json() for race in races]
    return pa.record_batch({name: [row[name] for row in rows] for name in columns})


def as_records(races: Sequence[Race]) -> list[Records]:
    if not races or not all(isinstance(race, Race) for race in races):
        raise InputError("Tasks are a file, or a list of races as `new_tasks` gives")
    rows = task_rows(races)
    others = {name: rows[name] for name in rows.column_names}
    return [Records((others.pop("source"), others.pop("target")), others)]


def read_tasks(graph: Searchable, path: Path, options: TableOptions) -> list[Records]:
    records = [*read_records(path, of_titles(PAIRS) if graph.origin.site else PAIRS, options)]
    if not any(len(batch.columns[0]) for batch in records):
        raise InputError(f"{path} holds no tasks")
    return records
