"""The one reader of tables: edge lists, labels, pairs, lists of names and routes.

A table is Parquet, Arrow, JSON, JSON Lines, a spreadsheet, or text divided by tabs, commas,
semicolons, pipes or blanks, compressed or not, or what `as_source` makes of a Python value. It is
read as it was meant, or the error says which option settles it. Each reader takes a counter,
`dropped`, in which it describes what it sets aside.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.tables.adjacency import text_rows
from sixhop.tables.blocks import Batch
from sixhop.tables.cells import as_list, as_text
from sixhop.tables.columns import Purpose, TableOptions
from sixhop.tables.copies import is_spreadsheet, rereadable, sheet_as_text
from sixhop.tables.layout import MAX_TITLE_ROWS
from sixhop.tables.link_columns import LinkColumns
from sixhop.tables.objects import Source, as_source, as_spans, name_column
from sixhop.tables.purposes import LINKS, NAMES, PAIRS, of_titles
from sixhop.tables.sample import ANY_SEPARATOR, Sample, take_sample
from sixhop.tables.table import MemoryTable, Table, TextTable, TypedTable
from sixhop.tables.typed import Typed, in_memory, is_typed, open_typed
from sixhop.tables.words import plain_name

__all__ = [
    "LINKS",
    "NAMES",
    "PAIRS",
    "Batch",
    "LinkColumns",
    "Records",
    "Source",
    "Table",
    "TableOptions",
    "as_file",
    "as_list",
    "as_source",
    "as_spans",
    "find_columns",
    "name_column",
    "of_titles",
    "open_table",
    "read_columns",
    "read_records",
    "read_rows",
    "records_of",
    "rereadable",
]

DEFAULTS = TableOptions()


class Records(NamedTuple):
    """Some rows: the names in the columns taken, and the other columns by their titles."""

    columns: Batch
    others: dict[str, pa.Array]

    def beside(self, results: Mapping[str, pa.Array]) -> pa.RecordBatch:
        """Return `results` and then the other columns. One whose title is taken gets `input_`."""
        columns = dict(results)
        for title, column in self.others.items():
            columns[_unused(title, columns, "input_")] = column
        return pa.record_batch(columns)


def read_columns(
    source: Source,
    purpose: Purpose,
    options: TableOptions = DEFAULTS,
    dropped: Counter[str] | None = None,
) -> Iterator[Batch]:
    """Yield columns of strings, in batches and in file order. A missing value is "".

    In a list of NAMES only a tab ends a name, unless the options pick a column: `Paris, Texas`
    stays whole. A cell that holds a list comes as JSON, for `as_list`.
    """
    with open_table(source, purpose, options, dropped) as table:
        yield from table.batches() if table else ()


def read_records(
    source: Source,
    purpose: Purpose,
    options: TableOptions = DEFAULTS,
    dropped: Counter[str] | None = None,
) -> Iterator[Records]:
    """Yield what `read_columns` does, with all other columns. Those keep any types they have."""
    with open_table(source, purpose, options, dropped) as table:
        if table:
            yield from records_of(table)


def records_of(table: Table) -> Iterator[Records]:
    others, count = table.others, len(table.columns)
    titles: list[str] = []
    for at in others:
        titles.append(_unused(table.preview.title(at), titles, "other_"))
    for batch in table.batches(others):
        yield Records(batch[:count], dict(zip(titles, batch[count:], strict=True)))


@contextmanager
def open_table(
    source: Source,
    purpose: Purpose,
    options: TableOptions = DEFAULTS,
    dropped: Counter[str] | None = None,
) -> Iterator[Table | None]:
    """Open a table and choose its columns. An empty file gives None."""
    dropped = Counter() if dropped is None else dropped
    marks = "\t" if purpose.count == 1 and not options.columns else ANY_SEPARATOR
    with as_file(source, options, purpose.count) as (source, options):
        if not isinstance(source, Path):
            yield MemoryTable(source, purpose, options, dropped) if source.num_columns else None
            return
        with _start(source, options, marks) as start:
            if isinstance(start, Typed):
                yield TypedTable(source, start, purpose, options, dropped) if start.names else None
            else:
                yield TextTable(start, purpose, options, dropped) if start.rows else None


def find_columns(
    table: Source, options: TableOptions, required: Collection[str], optional: Collection[str]
) -> list[str]:
    """Return a header with a `required` name, and any with an `optional` one. Or else nothing."""
    with as_file(table, options) as (table, options), _start(table, options) as source:
        headers = (
            [row.filled for row in source.rows[:MAX_TITLE_ROWS]]
            if isinstance(source, Sample)
            else [source.names]
        )
    for header in headers:
        found = [
            [c for c in header if c.casefold() in names or plain_name(c).casefold() in names][:1]
            for names in (required, optional)
        ]
        if found[0]:
            return found[0] + found[1]
    return []


def read_rows(
    path: Path, options: TableOptions = DEFAULTS, dropped: Counter[str] | None = None
) -> Iterator[list[str]]:
    """Yield the filled cells of a table whose rows vary in length.

    Blanks divide cells only if the options say so.
    """
    with as_file(path, options) as (file, options), _start(file, options) as source:
        if isinstance(source, Typed):
            for batch in source.read(range(len(source.names)), False):
                columns = (as_text(column).to_pylist() for column in batch)
                yield from ([*filter(None, row)] for row in zip(*columns, strict=True))
        elif source.rows:
            yield from text_rows(source, options.header, Counter() if dropped is None else dropped)


@contextmanager
def _start(
    source: Source, options: TableOptions, separators: str = ",;|\t"
) -> Iterator[Typed | Sample]:
    if not isinstance(source, Path):
        yield in_memory(source)
    elif is_typed(streams.head(source)):
        with open_typed(source, options.link_columns) as typed:
            yield typed
    else:
        yield take_sample(source, options, separators)


@contextmanager
def as_file(
    source: Source, options: TableOptions, width: int = 1
) -> Iterator[tuple[Source, TableOptions]]:
    """Give a table that can be read several times and is no spreadsheet, and how to read it."""
    if not isinstance(source, Path):
        if not any(source.column_names):  # Python's rows have their values in the usual order.
            options = TableOptions(range(1, width + 1))
        yield source, options
        return
    with rereadable(source) as path:
        if not path.exists():
            raise InputError(f"{path} does not exist")
        if not path.is_file():
            raise InputError(f"{path} is a folder or a device. Give a table")
        if is_spreadsheet(path, streams.head(path)):
            with sheet_as_text(path, options.sheet, width) as text:
                yield text, replace(options, encoding="utf-8", separator=",")
        else:
            yield path, options


def _unused(title: str, taken: Collection[str], prefix: str) -> str:
    while title in taken:
        title = prefix + title
    return title
