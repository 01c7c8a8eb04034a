"""Races as the rows of a table, and back."""

from collections.abc import Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path

import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.typedefs import FilePath, Name
from sixhop.query.rules import as_tuple
from sixhop.query.searchable import Searchable
from sixhop.race.draw.races import Race
from sixhop.race.union import with_same_columns
from sixhop.tables import PAIRS, Records, TableOptions, of_titles, read_records

Tasks = FilePath | Sequence[Race | tuple[Name, Name]]
ENDS = "source", "target"


def task_rows(races: Sequence[Race]) -> pa.RecordBatch:
    has_splits = any(race.split for race in races)
    columns = ["id", "source", "target", "distance", *["split"] * has_splits]
    rows = [race.to_json() for race in races]
    return pa.record_batch({name: [row[name] for row in rows] for name in columns})


def task_records(graph: Searchable, tasks: Tasks) -> list[Records]:
    if isinstance(tasks, str | PathLike):
        return read_tasks(graph, [Path(tasks)], TableOptions())
    tasks = [*tasks]
    if tasks and len(races := [task for task in tasks if isinstance(task, Race)]) == len(tasks):
        return [_records(task_rows(races))]
    ends = zip(*task_pairs(graph, tasks), strict=True)
    return [Records(tuple(map(_column, ends)), {})]


def task_pairs(graph: Searchable, tasks: Tasks) -> list[tuple[Name, Name]]:
    """Return the start and the goal of each task."""
    if isinstance(tasks, str | PathLike):
        return pairs_in(task_records(graph, tasks))
    pairs = [as_tuple((t.source, t.target) if isinstance(t, Race) else t) for t in tasks]
    if {*map(len, pairs)} != {2}:
        raise InputError("Tasks are a file, or a list of races or of (source, target) pairs")
    return pairs


def pairs_in(batches: Sequence[Records]) -> list[tuple[Name, Name]]:
    columns = ([names.to_pylist() for names in records.columns] for records in batches)
    return [pair for sources, targets in columns for pair in zip(sources, targets, strict=True)]


def read_tasks(graph: Searchable, paths: Sequence[Path], options: TableOptions) -> list[Records]:
    purpose, batches = of_titles(PAIRS) if graph.origin.site else PAIRS, []
    for path in paths:
        own = [*map(whole_rows, read_records(path, purpose, options))]
        if not any(map(len, own)):
            raise InputError(f"{path} holds no tasks")
        batches += own
    return [*map(_records, with_same_columns(batches))]


def whole_rows(records: Records) -> pa.RecordBatch:
    """Return the pairs as the columns source and target, beside the others."""
    return records.beside(dict(zip(ENDS, records.columns, strict=True)))


def _records(rows: pa.RecordBatch) -> Records:
    others = {name: rows[name] for name in rows.column_names}
    return Records(tuple(map(others.pop, ENDS)), others)


def _column(names: Sequence[Name]) -> pa.Array:
    """Integers stay so, since a user's function may know no other names."""
    return pa.array(names if all(isinstance(name, Integral) for name in names) else map(str, names))
