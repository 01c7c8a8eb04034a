"""Read columns of a Parquet file as text."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from sixhop import progress
from sixhop.errors import InputError
from sixhop.importers import streams
from sixhop.importers.tables.columns import Purpose, TableOptions, pick_columns

BATCH_ROWS = 1 << 18
_MAGIC = b"PAR1"


def is_parquet(path: Path) -> bool:
    # A name may start like the magic, but then a separator or a letter follows, not a Thrift tag.
    start = streams.head(path, len(_MAGIC) + 1)
    return start[:-1] == _MAGIC and start[-1] < ord(" ") and not start[-1:].isspace()


def read_parquet(
    path: Path, purpose: Purpose, options: TableOptions, dropped: Counter[str]
) -> Iterator[tuple[pa.Array, ...]]:
    try:
        with _seekable(path) as file:
            table = parquet.ParquetFile(file, pre_buffer=False, buffer_size=streams.BLOCK_BYTES)
            names = table.schema_arrow.names
            usable = [at for at, name in enumerate(names) if not name.startswith("__index_level")]
            picked = [names[at] for at in pick_columns(path, names, usable, purpose, options)]
            if any(names.count(name) > 1 for name in picked):
                raise InputError(f"{path} has several columns of the same name. Rename them")
            with progress.task(f"Reading {path.name}", table.metadata.num_rows) as advance:
                for rows in table.iter_batches(BATCH_ROWS, columns=picked):
                    batch = [_as_text(path, name, rows[name], purpose) for name in picked]
                    yield _without_empty_rows(batch, dropped)
                    advance(len(rows))
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be read as Parquet: {error}") from error


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, or unpack it first: Parquet is read from its end."""
    with path.open("rb") as file:
        if file.read(len(_MAGIC)) == _MAGIC:
            yield file
            return
    with tempfile.TemporaryFile() as unpacked, streams.open_stream(path) as stream:
        shutil.copyfileobj(stream, unpacked)
        yield unpacked


def _as_text(path: Path, name: str, column: pa.Array, purpose: Purpose) -> pa.Array:
    try:
        if pa.types.is_floating(column.type):
            # Data frames store ids as floats once one is missing. The cast refuses fractions.
            column = pc.if_else(pc.is_nan(column), None, column).cast(pa.int64())
        return pc.utf8_trim_whitespace(column.cast(pa.large_string()).fill_null(""))
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
        raise InputError(
            f"{path}: column {name!r} holds {column.type} values that are not names or whole "
            f"numbers. Pick other columns with {purpose.option}"
        ) from error


def _without_empty_rows(batch: list[pa.Array], dropped: Counter[str]) -> tuple[pa.Array, ...]:
    filled = reduce(pc.or_, (pc.not_equal(column, "") for column in batch))
    if not filled.false_count:
        return tuple(batch)
    dropped["rows without names"] += filled.false_count
    return tuple(column.filter(filled) for column in batch)
