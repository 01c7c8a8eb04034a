"""A run writes its table anew each time, which must lose nothing that is in the old one."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.export.tables import save_table
from sixhop.race.agents.journal import ERROR
from sixhop.race.draw.task_files import ENDS, whole_rows
from sixhop.tables import PAIRS, TableOptions, read_records


def check_rewritable(path: Path, results: pa.Table) -> None:
    """Refuse a file with a row or a column that is not among the `results`. Errors may go."""
    try:
        old = [row for row in _rows(path) if row.get("status") != ERROR]
    except InputError:
        raise _other_content(path) from None
    new = []
    if old and len(results):
        with TemporaryDirectory() as folder:  # Values compare only as the same format holds them.
            save_table(results.to_batches(), copy := Path(folder, path.name))
            new = _rows(copy)
    columns = {name for row in old for name in row}
    kept = {repr([row.get(name) for name in columns]) for row in new}
    if any(repr([row.get(name) for name in columns]) not in kept for row in old):
        raise _other_content(path)


def _rows(path: Path) -> list[Json]:
    batches = read_records(path, PAIRS, TableOptions(ENDS))
    return [row for batch in batches for row in whole_rows(batch).to_pylist()]


def _other_content(path: Path) -> InputError:
    return InputError(
        f"{path} holds the results of other tasks, or has been changed. Choose another output, move"
        " that file away to go on from its journal, or give --force to start again"
    )
