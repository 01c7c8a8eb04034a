"""The one reader of tables: edge lists, labels, pairs, lists of names and routes.

A table is Parquet, or text divided by tabs, commas, semicolons, pipes or blanks, compressed or
not. Cells come back as they were typed, less the blanks around them. Each reader takes a counter,
`dropped`, in which it describes the lines that it sets aside.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sixhop.errors import InputError
from sixhop.importers import streams
from sixhop.importers.tables.blocks import Batch, read_blocks
from sixhop.importers.tables.columns import LABELS, LINKS, NAMES, PAIRS, Purpose, TableOptions
from sixhop.importers.tables.layout import MAX_TITLE_ROWS, Layout, LayoutPicker, is_header, unsure
from sixhop.importers.tables.parquet import is_parquet, read_parquet
from sixhop.importers.tables.sample import take_sample
from sixhop.importers.tables.text import BLANKS, Lines, Row, utf8_blocks

__all__ = [
    "LABELS",
    "LINKS",
    "NAMES",
    "PAIRS",
    "Batch",
    "TableOptions",
    "find_columns",
    "read_columns",
    "read_rows",
]

DEFAULTS = TableOptions()
# In a graph of fewer links, a first row that touches no other is nothing odd.
MIN_ROWS_TO_DOUBT = 5


def read_columns(
    path: Path,
    purpose: Purpose,
    options: TableOptions = DEFAULTS,
    dropped: Counter[str] | None = None,
) -> Iterator[Batch]:
    """Yield columns of strings, in batches and in file order. A missing value is "".

    In a list of NAMES only a tab ends a name, unless the options pick a column: `Paris, Texas`
    stays whole.
    """
    dropped = Counter() if dropped is None else dropped
    _check_file(path)
    if is_parquet(path):
        yield from read_parquet(path, purpose, options, dropped)
        return
    is_list = purpose.count == 1 and not options.columns
    sample = take_sample(path, options, "\t" if is_list else "\t,;|" + BLANKS)
    if not sample.rows:
        return
    has_rows = partial(_has_rows, path, purpose, options)
    layout = LayoutPicker(path, sample, purpose, options, has_rows).pick()
    dropped.update(layout.set_aside)
    with streams.reading(path) as stream:
        blocks = utf8_blocks(path, stream, options.encoding)
        batches = read_blocks(path, blocks, layout, purpose, dropped)
        yield from _settle_doubt(path, layout.doubtful, layout, batches)


def find_columns(
    path: Path, options: TableOptions, required: Collection[str], optional: Collection[str]
) -> list[str]:
    """Return a header with a `required` name, and any with an `optional` one. Or else nothing."""
    _check_file(path)
    if is_parquet(path):
        headers = [pq.read_schema(path).names]
    else:
        headers = [row.filled for row in take_sample(path, options, ",;|\t").rows[:MAX_TITLE_ROWS]]
    for header in headers:
        found = [
            [cell for cell in header if cell.casefold() in names][:1]
            for names in (required, optional)
        ]
        if found[0]:
            return found[0] + found[1]
    return []


def read_rows(
    path: Path, options: TableOptions = DEFAULTS, dropped: Counter[str] | None = None
) -> Iterator[list[str]]:
    """Yield the filled cells of a text table whose rows vary in length.

    Blanks divide cells only if the options say so.
    """
    dropped = Counter() if dropped is None else dropped
    _check_file(path)
    sample = take_sample(path, options, ",;|\t")
    if not sample.rows:
        return
    first, *below = sample.rows
    has_header = is_header(first, below) if options.header is None else options.header
    if has_header:
        dropped[f"header line ({path.name}, {first})"] += 1
    with streams.open_stream(path) as stream:
        blocks = utf8_blocks(path, stream, options.encoding)
        lines = Lines(path, following=blocks)
        for block in blocks:
            rows = lines.load(block).rows(sample.dialect, dropped)
            yield from (row.filled for row in rows if row.line >= first.line + has_header)


def _check_file(path: Path) -> None:
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if not path.is_file():  # The start is read twice, which a pipe does not allow.
        raise InputError(f"{path} is a folder or a pipe. Give a table that is saved as a file")


def _has_rows(
    path: Path, purpose: Purpose, options: TableOptions, layout: Layout, count: int
) -> bool:
    with streams.open_stream(path) as stream:
        blocks = utf8_blocks(path, stream, options.encoding)
        for batch in read_blocks(path, blocks, layout, purpose, Counter()):
            count -= len(batch[0])
            if count < 0:
                break
    return count == 0


def _settle_doubt(
    path: Path, doubtful: Row | None, layout: Layout, batches: Iterator[Batch]
) -> Iterator[Batch]:
    """Pass batches on, and stop at the end if no other row shares a name with the doubtful one."""
    if doubtful:
        names = pa.array(doubtful.pick(layout.columns))
        rows = uses = 0
        for batch in batches:
            yield batch
            rows += len(batch[0])
            uses += sum(pc.is_in(column, names).true_count for column in batch)
            if uses > len(names):
                break
        if uses <= len(names) and rows >= MIN_ROWS_TO_DOUBT:
            raise unsure(path, doubtful)
    yield from batches
