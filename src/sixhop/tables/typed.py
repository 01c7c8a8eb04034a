"""Read the tables whose values have types: Parquet, Arrow, JSON and JSON Lines."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

import pyarrow as pa
from pyarrow import parquet

from sixhop.base import progress, streams
from sixhop.base.errors import InputError
from sixhop.tables.cells import one_chunk, value_as_text
from sixhop.tables.link_columns import LinkColumns
from sixhop.tables.words import are_column_names

BATCH_ROWS, MEMORY_ROWS = 1 << 18, 1 << 20
# A name may start like the magic, but then a separator or a letter follows, not a Thrift tag.
_PARQUET = re.compile(rb"PAR1[\x00-\x08\x0e-\x1f]")
_ARROW = b"ARROW1\0\0"
JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{\s*["}]|\[\s*["\[\]{]|\[[-\d, ]+\]\s*\n\[)')
# How sixhop marks its own tables, in ways that other programs pass over: a key in Parquet's
# metadata, and a tab at the end of JSON's first line.
VERBATIM_KEY, VERBATIM_LINE_END = b"sixhop.verbatim", "\t\n"


Batches = Generator[list[pa.Array], None, None]


class Typed(NamedTuple):
    names: list[str]  # "" where a column has none.
    # Yields the columns at some positions. If told to keep types, all batches have the same.
    read: Callable[[Sequence[int], bool], Batches]
    verbatim: bool = False  # Whether each string is meant as it is, even `NA` among ids.


def is_typed(head: bytes) -> bool:
    return bool(_PARQUET.match(head) or head.startswith(_ARROW) or JSON.match(head))


@contextmanager
def open_typed(path: Path, asked: LinkColumns) -> Iterator[Typed]:
    head = streams.head(path)
    if JSON.match(head):
        yield _json_table(path, asked)
        return
    kind, open_as = ("Arrow", _arrow) if head.startswith(_ARROW) else ("Parquet", _parquet)
    try:
        with _seekable(path, head[:4]) as file:
            yield open_as(path, file)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be read as {kind}: {error}") from error


def in_memory(table: pa.Table) -> Typed:
    def read(positions: Sequence[int], _keep_types: bool) -> Batches:
        for start in range(0, len(table), MEMORY_ROWS):
            yield [one_chunk(table[at][start : start + MEMORY_ROWS]) for at in positions]

    return Typed(table.column_names, read, verbatim=True)


def _parquet(path: Path, file: IO[bytes]) -> Typed:
    table = parquet.ParquetFile(file, pre_buffer=False, buffer_size=streams.BLOCK_BYTES)
    names = table.schema_arrow.names
    if len(set(names)) < len(names):
        raise InputError(f"{path} has several columns of the same name. Rename them")

    # Of an index that counts up, pandas stores only the name and the range.
    ranges = {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in (table.schema_arrow.pandas_metadata or {}).get("index_columns", ())
        if isinstance(index, dict) and index["name"] not in (None, *names)
    }
    names = [*(n for n in ranges if len(ranges[n]) == table.metadata.num_rows), *names]

    def read(positions: Sequence[int], _keep_types: bool) -> Batches:
        wanted, done = [names[at] for at in positions], 0
        stored = [name for name in dict.fromkeys(wanted) if name not in ranges]
        with progress.task(f"Reading {path.name}", table.metadata.num_rows) as advance:
            for rows in table.iter_batches(BATCH_ROWS, columns=stored):
                part = slice(done, done := done + len(rows))
                yield [pa.array(ranges[n][part]) if n in ranges else rows[n] for n in wanted]
                advance(len(rows))

    return Typed(names, read, VERBATIM_KEY in (table.metadata.metadata or {}))


def _arrow(_path: Path, file: IO[bytes]) -> Typed:
    table = pa.ipc.open_file(file)

    def read(positions: Sequence[int], _keep_types: bool) -> Batches:
        for rows in map(table.get_batch, range(table.num_record_batches)):
            yield [rows.column(at) for at in positions]

    return Typed(table.schema.names, read)


@contextmanager
def _seekable(path: Path, magic: bytes) -> Iterator[IO[bytes]]:
    """Open a file, or unpack it first: these formats are read from their end."""
    with path.open("rb") as file:
        if file.read(len(magic)) == magic:
            yield file
            return
    with tempfile.TemporaryFile() as unpacked, streams.open_stream(path) as stream:
        shutil.copyfileobj(stream, unpacked)
        yield unpacked


def _json_table(path: Path, asked: LinkColumns) -> Typed:
    """JSON has no schema, so Arrow's reader, which needs one, would refuse or round some ids."""
    start = _json_rows(path)
    found = dict.fromkeys(chain.from_iterable(islice(start, BATCH_ROWS >> 2)))
    if asked.everything or not found.keys() >= {*asked.columns}:  # Only a late row may have a key.
        found |= dict.fromkeys(chain.from_iterable(start))
    keys = [*found]
    start.close()

    def read(positions: Sequence[int], keep_types: bool) -> Batches:
        rows = _json_rows(path)
        while some := list(islice(rows, None if keep_types else BATCH_ROWS >> 2)):
            try:
                yield [_json_column([row.get(keys[at]) for row in some]) for at in positions]
            except UnicodeError as error:
                raise InputError(f"{path} holds text that is not Unicode: {error}") from error

    with streams.open_stream(path) as stream:
        verbatim = stream.readline(streams.BLOCK_BYTES).endswith(VERBATIM_LINE_END.encode())
    return Typed([key if isinstance(key, str) else "" for key in keys], read, verbatim)


def _json_column(values: list[object]) -> pa.Array:
    try:
        return pa.array(values)
    except (pa.ArrowException, OverflowError):  # Several types, or integers past 64 bits.
        return pa.array([None if value is None else value_as_text(value) for value in values])


def _json_rows(path: Path) -> Generator[dict, None, None]:
    with streams.reading(path) as stream:
        lines = ((number, line) for number, line in enumerate(stream, 1) if not line.isspace())
        start = list(islice(lines, 2))
        rows: Iterable[object]
        if len(start) > 1 and _is_json(start[0][1]):
            rows = (parse_json(path, line, number) for number, line in chain(start, lines))
        else:
            whole = b"".join([*(line for _, line in start), stream.read()])
            rows = _rows_of(path, parse_json(path, whole))
        for row in rows:
            cells = row if isinstance(row, dict | list) else [row]
            yield cells if isinstance(cells, dict) else dict(enumerate(cells))


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def parse_json(path: Path, text: bytes, line: int = 1) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"{path}, line {line + error.lineno - 1}"
        raise InputError(f"{where} is not valid JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from error


def _rows_of(path: Path, document: object) -> Iterable[object]:
    """Return the rows of a list, or of the objects that data frames are written as."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    rows = values[0] if document.keys() in ({"edges"}, {"links"}) else document.get("data")
    if isinstance(rows, list):
        if not isinstance(names := document.get("columns"), list):
            return rows
        return (
            dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row
            for row in rows
        )
    if not all(isinstance(value, list | dict) for value in values):
        return [document]
    are_lists = all(isinstance(value, list) for value in values)
    if are_column_names(list(document)) or (not are_lists and _are_numbered_columns(values)):
        columns = [each if isinstance(each, dict) else dict(enumerate(each)) for each in values]
        return (
            {name: column.get(row) for name, column in zip(document, columns, strict=True)}
            for row in dict.fromkeys(chain.from_iterable(columns))
        )
    if are_lists:
        return ({"source": name, "target": targets} for name, targets in document.items())
    if isinstance(values[0], dict) and values[0] and are_column_names(list(values[0])):
        return values
    raise InputError(f"{path} is JSON, but not a table. Save it as a list with an object a row")


def _are_numbered_columns(values: list) -> bool:
    """Tell whether these are pandas' columns, each a mapping from row number to value."""
    rows = values[0]
    return len(rows) > len(values) and all(
        isinstance(each, dict) and each.keys() == rows.keys() and all(map(str.isdecimal, each))
        for each in values
    )
