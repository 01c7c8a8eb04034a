"""Write a table as CSV, TSV, JSON, JSON Lines or Parquet, a batch at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
from xopen import xopen

from sixhop.base.errors import InputError
from sixhop.query.results import INFINITIES, NAME_FIELDS
from sixhop.store.atomic import Permissions, check_folder, name_taken, replacing
from sixhop.tables.cells import BLANK, as_text, protect, protect_names
from sixhop.tables.typed import VERBATIM_KEY, VERBATIM_LINE_END

Batches = Iterable[pa.RecordBatch]
# The type of a column that `as_written` has quoted already. No table from outside has it.
WRITTEN = pa.opaque(pa.large_string(), "written", "sixhop")
PARQUET = ".parquet"
SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
COMPRESSIONS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}
_READ_AS_NAMES = NAME_FIELDS | {"label"}


def write_delimited(batches: Batches, output: IO[bytes], separator: str = ",") -> None:
    """Quote only the cells that need it, which PyArrow's own writer cannot do."""
    for number, batch in enumerate(batches):
        names = _READ_AS_NAMES if _has_raw_names(batch) else set()
        if number == 0:
            header = _cells(pa.array(batch.schema.names), separator).to_pylist()
            output.write(f"{separator.join(header)}\n".encode())
        cells = [
            _cells(column, separator, are_names=name in names)
            for name, column in zip(batch.schema.names, batch.columns, strict=True)
        ]
        write_joined(output, joined(*cells, separator), "\n")


def _has_raw_names(batch: pa.RecordBatch) -> bool:
    """Beside ends that `as_written` gave, a column is a link column, even one called `label`."""
    return WRITTEN not in batch.schema.types


def write_joined(output: IO[bytes], *parts: pa.Array | str) -> None:
    """Write each row's parts, one after another."""
    rows = joined(*parts, "")
    if len(rows):
        output.write(rows.buffers()[2][: pc.sum(pc.binary_length(rows)).as_py()])


def joined(*parts: pa.Array | str) -> pa.Array:
    """Join row by row. The last part is the separator."""
    texts = [
        pa.scalar(part, pa.large_string()) if isinstance(part, str) else part for part in parts
    ]
    return pc.binary_join_element_wise(*texts)


def _cells(
    column: pa.Array, separator: str, *, are_names: bool = False, quote_all: bool = False
) -> pa.Array:
    if column.type == WRITTEN:
        return column.storage
    cells = as_text(column)
    if _is_number(column.type) and not quote_all:
        return cells
    cells = protect(protect_names(cells) if are_names else cells)
    needs_quotes = "" if quote_all else rf'["\r\n{separator}]|^{BLANK}|{BLANK}$'
    awkward = pc.match_substring_regex(cells, needs_quotes)
    if not awkward.true_count:
        return cells
    quoted = joined('"', pc.replace_substring(cells.filter(awkward), '"', '""'), '"', "")
    return pc.replace_with_mask(cells, awkward, quoted)


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind)


def write_json(batches: Batches, output: IO[bytes]) -> None:
    """Write a list of objects, one to a line."""
    opened = False
    for rows in map(_json_objects, filter(len, batches)):
        write_joined(output, ",\n" if opened else f"[{VERBATIM_LINE_END}", rows[:1])
        write_joined(output, ",\n", rows[1:])
        opened = True
    output.write(b"\n]\n" if opened else b"[]\n")


def write_json_lines(batches: Batches, output: IO[bytes]) -> None:
    for number, rows in enumerate(map(_json_objects, filter(len, batches))):
        write_joined(output, rows[:1], "\n" if number else VERBATIM_LINE_END)
        write_joined(output, rows[1:], "\n")


def _json_objects(batch: pa.RecordBatch) -> pa.Array:
    parts: list[pa.Array | str] = []
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        key = json.dumps(name, ensure_ascii=False)
        values = _json_values(column, are_names=name in NAME_FIELDS and _has_raw_names(batch))
        parts += f"{', ' if parts else '{'}{key}: ", values
    return joined(*parts, "}", "")


def _json_values(column: pa.Array, *, are_names: bool) -> pa.Array:
    kind = column.type
    if kind == WRITTEN:
        return column.storage
    if are_names and pa.types.is_list(kind) and pa.types.is_integer(kind.value_type):
        column = column.cast(pa.list_(pa.string()))
    known = pc.is_finite(column) if pa.types.is_floating(kind) else column.is_valid()
    cells = pc.if_else(known, as_text(column), None)
    if pa.types.is_floating(kind) and known.false_count:
        for number, word in INFINITIES.items():
            cells = pc.if_else(pc.equal(column, number), f'"{word}"', cells)
    if not pa.types.is_nested(kind) and (are_names or not _is_number(kind)):
        awkward = pc.match_substring_regex(cells, r'["\\\x00-\x1f]').fill_null(False)
        if awkward.true_count:
            texts = cells.filter(awkward).to_pylist()
            escaped = [json.dumps(text, ensure_ascii=False)[1:-1] for text in texts]
            cells = pc.replace_with_mask(cells, awkward, pa.array(escaped, cells.type))
        cells = joined('"', cells, '"', "")
    return cells.fill_null("null")


def write_parquet(batches: Batches, output: IO[bytes]) -> None:
    from pyarrow.parquet import ParquetWriter

    rest = iter(batches)
    first = next(rest)
    with ParquetWriter(output, first.schema, compression="zstd") as writer:
        writer.add_key_value_metadata({VERBATIM_KEY: b""})
        for batch in chain([first], rest):
            writer.write_batch(batch)


WRITERS: dict[str, Callable[[Batches, IO[bytes]], None]] = {
    **{suffix: partial(write_delimited, separator=mark) for suffix, mark in SEPARATORS.items()},
    ".json": write_json,
    ".jsonl": write_json_lines,
    ".ndjson": write_json_lines,
    PARQUET: write_parquet,
}


def format_of(path: Path) -> str:
    """Return the suffix that names the format, looking past that of any compression."""
    plain = path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path
    return plain.suffix.lower()


def as_written(names: pa.Array, path: Path, texts: Iterable[pa.Array] = ()) -> pa.Array:
    """Quote names for a file once, instead of in each of the many rows that they are in.

    `texts` are the values of the file's other columns.
    """
    if separator := SEPARATORS.get(format_of(path)):
        # Few tab-separated files have quotes, so a reader heeds them only if most lines do.
        awkward = rf"[\t\r\n]|^{BLANK}|{BLANK}$"
        quote_all = separator == "\t" and any(
            pc.match_substring_regex(as_text(each), awkward).true_count
            for each in chain([names], texts)
        )
        return WRITTEN.wrap_array(_cells(names, separator, are_names=True, quote_all=quote_all))
    if "json" in format_of(path):
        return WRITTEN.wrap_array(_json_values(names, are_names=True))
    return names


def check_creatable(path: Path, *, overwrite: bool) -> None:
    if path.exists() and not (overwrite and path.is_file()):
        raise name_taken(path)
    check_folder(path)


@contextmanager
def creating(path: Path, *, overwrite: bool, permissions: Permissions = ()) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all, compressed if its name says so."""
    check_creatable(path, overwrite=overwrite)
    try:
        with replacing(path, overwrite=overwrite, permissions=permissions) as file:
            if compression := COMPRESSIONS.get(path.suffix.lower()):
                with xopen(file, "wb", format=compression, threads=0) as compressed:
                    yield compressed
            else:
                yield file
    except FileExistsError:  # Another program was faster.
        raise name_taken(path) from None


def check_table(path: Path, *, overwrite: bool, also: Iterable[str] = ()) -> None:
    """`also` has the other endings that the caller can write."""
    if format_of(path) not in (endings := [*WRITERS, *also]):
        raise InputError(f"Cannot tell what to write to {path}: end it in {', '.join(endings)}")
    check_creatable(path, overwrite=overwrite)


def save_table(
    batches: Batches, path: Path, *, overwrite: bool = False, permissions: Permissions = ()
) -> None:
    check_table(path, overwrite=overwrite)
    with creating(path, overwrite=overwrite, permissions=permissions) as output:
        WRITERS[format_of(path)](batches, output)
