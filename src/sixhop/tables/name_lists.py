"""Read a list of names, in which a comma is part of a name unless a header shows otherwise."""

from contextlib import suppress
from pathlib import Path

from sixhop.base.errors import InputError
from sixhop.tables import NAMES, TableOptions, read_columns, rereadable
from sixhop.tables.sample import take_sample
from sixhop.tables.words import is_node_column


def read_names(path: Path) -> tuple[str | None, list[str]]:
    """Return any first line that reads like a header but could be a name, and the names."""
    with rereadable(path) as path:
        if path.is_file() and (separator := _separator_in_header(path)):
            return None, _read(path, TableOptions(separator=separator, header=True))
        names, lines = _read(path, TableOptions()), _read(path, TableOptions(header=False))
    return lines[0] if names and lines[1:] == names else None, names


def _separator_in_header(path: Path) -> str | None:
    for mark in ",;|\t":
        with suppress(InputError):  # Reading the whole file says what is wrong with it.
            rows = take_sample(path, TableOptions(separator=mark), mark).rows
            # With a blank after the mark it may be a name, like `Title, The`.
            is_divided = rows and len(rows[0].cells) > 1 and f"{mark} " not in rows[0].text
            # A data frame has no name above its index.
            if is_divided and (not rows[0].cells[0] or any(map(is_node_column, rows[0].cells))):
                return mark
    return None


def _read(path: Path, options: TableOptions) -> list[str]:
    batches = read_columns(path, NAMES, options)
    return [name for (column,) in batches for name in column.to_pylist() if name]
