"""Read a list of names, in which a comma is part of a name unless a header shows otherwise."""

from pathlib import Path

from sixhop.tables import NAMES, TableOptions, read_columns, rereadable
from sixhop.tables.nodes import separator_in_header


def read_names(path: Path) -> tuple[str | None, list[str]]:
    """Return any first line that reads like a header but could be a name, and the names."""
    with rereadable(path) as path:
        if path.is_file() and (separator := separator_in_header(path, TableOptions())):
            return None, _read(path, TableOptions(separator=separator, header=True))
        names, lines = _read(path, TableOptions()), _read(path, TableOptions(header=False))
    return lines[0] if names and lines[1:] == names else None, names


def _read(path: Path, options: TableOptions) -> list[str]:
    batches = read_columns(path, NAMES, options)
    return [name for (column,) in batches for name in column.to_pylist() if name]
