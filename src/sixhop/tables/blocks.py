"""Read the data rows of a text table whose layout is known.

`_parse_rows` says what a table means. `_parse_regular` is a shortcut on all cores: it hands a
block to Arrow and gives up, so that `_parse_rows` gets it, wherever the two could differ.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from sixhop.base.errors import InputError
from sixhop.base.threads import ordered_map
from sixhop.tables.cells import one_chunk, restore
from sixhop.tables.columns import AS_LISTS, Preview, Purpose
from sixhop.tables.sample import Sample
from sixhop.tables.text import (
    ADDED_QUOTES,
    ATTRIBUTES,
    BLANKS,
    LINE_END,
    MARKED,
    RULE,
    Lines,
    Row,
    count_lines,
)

Batch = tuple[pa.Array, ...]
BATCH_ROWS = 1 << 16
_FOOTER_BYTES = 1000
_ASCII_BLANKS = frozenset(b" \t\v\f\x1c\x1d\x1e\x1f")


@dataclass(frozen=True)
class Layout:
    sample: Sample
    purpose: Purpose
    first_line: int
    preview: Preview
    columns: tuple[int, ...]
    width: int  # The cells in a regular row.
    max_width: int | None  # A row with more has a separator inside a name.
    numeric: bool  # The names are numbers, so `#` cannot start one.
    header: list[str] = field(default_factory=list)
    set_aside: tuple[str, ...] = ()
    doubtful: Row | None = None  # Read as data, but a header unless its names come up again.
    extra: tuple[int, ...] = ()  # More columns to read, whose cells may be empty.

    def overflows(self, row: Row) -> bool:
        return self.max_width is not None and any(row.cells[self.max_width :])

    def fits(self, row: Row) -> bool:
        return len(row.cells) > max(self.columns) and not self.overflows(row)

    def is_comment(self, row: Row) -> bool:
        return bool(MARKED.match(row.text)) and (self.numeric or not self.fits(row))


def read_blocks(layout: Layout, blocks: Iterator[bytes], dropped: Counter[str]) -> Iterator[Batch]:
    first, above = next(blocks, b""), layout.first_line - 1
    if above:
        first = b"".join(LINE_END.split(first, maxsplit=above)[above:])
    parsed = ordered_map(
        lambda block: (block, _parse_regular(block, layout), _count_lines(block)),
        chain([first], blocks),
    )
    lines = Lines(layout.sample.path, following=(block for block, *_ in parsed), number=above)
    for block, batch, line_count in parsed:
        if batch:
            lines.number += line_count
            yield batch
            continue
        rows = lines.load(block).rows(layout.sample.dialect, dropped)
        picked = _parse_rows(rows, layout, dropped)
        while some := list(islice(picked, BATCH_ROWS)):
            yield tuple(
                restore(pa.array(column, pa.string())) for column in zip(*some, strict=True)
            )


def _parse_rows(rows: Iterable[Row], layout: Layout, dropped: Counter[str]) -> Iterator[list[str]]:
    for row in rows:
        cells = row.pick(layout.columns)
        if layout.is_comment(row):
            dropped["comment lines"] += 1
        elif not layout.fits(row):
            raise _misfit(row, layout)
        elif cells == layout.header:
            dropped["repeated header lines"] += 1
        elif not any(cells):
            dropped["rows without names"] += 1
        else:
            yield cells + row.pick(layout.extra)


def _misfit(row: Row, layout: Layout) -> InputError:
    separator, purpose = layout.sample.dialect.separator, layout.purpose
    divided = "blanks" if separator == BLANKS else repr(separator)
    found = f"{layout.sample.path}, {row} has {len(row.cells)} cell(s) divided by {divided}"
    lists = f". {AS_LISTS}" if purpose.is_graph and not layout.header else ""
    if layout.overflows(row):
        return InputError(
            f"{found}, and the table has {layout.max_width} column(s). Put quotes around names "
            f"that hold the separator, or give --separator, or {purpose.option} to ignore the rest"
            + lists
        )
    return InputError(
        f"{found}, so no column {max(layout.columns) + 1}. Mend the line, or give --separator"
        + lists
    )


def _count_lines(block: bytes) -> int:
    return count_lines(block, mark="\n" if b"\n" in block else "\r")


def _parse_regular(block: bytes, layout: Layout) -> Batch | None:
    """Parse a block in which every row has the usual width and plain, filled cells."""
    separator, filled = layout.sample.dialect.separator, layout.columns
    wanted = (*filled, *layout.extra)
    if layout.sample.dialect.has_attributes:
        block = re.sub(ATTRIBUTES.encode(), b"", block)
    if separator == BLANKS:
        block = block.replace(b"\t", b" ")
        # An empty cell further left is a run of blanks, which shifts the columns.
        filled = wanted = tuple(range(max(wanted) + 1))
    too_wide = layout.max_width is not None and layout.width > layout.max_width
    if too_wide or max(wanted) >= layout.width or not _is_plain(block, layout):
        return None
    names = [str(at) for at in range(layout.width)]
    types = {names[at]: pa.string() for at in wanted}
    try:
        table = csv.read_csv(
            pa.py_buffer(block),
            csv.ReadOptions(use_threads=False, block_size=len(block) + 1, column_names=names),
            csv.ParseOptions(delimiter=separator, quote_char=layout.sample.dialect.quoted and '"'),
            csv.ConvertOptions(column_types=types, include_columns=list(types)),
        )
    except pa.ArrowInvalid:
        return None
    cells = {at: one_chunk(table[names[at]]) for at in wanted}
    if not block.isascii() or any(blank in block for blank in _ASCII_BLANKS - {ord(separator)}):
        trimmed = {at: pc.utf8_trim_whitespace(column) for at, column in cells.items()}
        if b'"' in block and trimmed != cells:  # Blanks inside quotes are part of a name.
            return None
        cells = trimmed
    if not all(pc.min(pc.binary_length(cells[at])).as_py() for at in filled):
        return None
    batch = tuple(cells[at] for at in (*layout.columns, *layout.extra))
    if layout.header and pc.any(pc.starts_with(batch[0], layout.header[0])).as_py():
        same = [pc.equal(column, name) for column, name in zip(batch, layout.header, strict=False)]
        if pc.any(pc.and_(same[0], same[-1])).as_py():
            return None
    return tuple(map(restore, batch)) if b"'" in block else batch


def _is_plain(block: bytes, layout: Layout) -> bool:
    """Tell whether a block is free of comments, and of quotes that Arrow would read otherwise."""
    if b"#" in block or b"%" in block:
        comment = r"(?:^|[\r\n]) *[#%]" + ("" if layout.numeric else r"(?:[#%\s]|$)")
        if _matches(block, comment):
            return False
    if _matches(block[-_FOOTER_BYTES:], rf"(?m)^(?:{RULE})\r?$"):
        return False
    separator, quoted, _, backslash_escapes = layout.sample.dialect
    if backslash_escapes and b"\\" in block:
        return False
    if b'"' not in block:
        return True
    if not quoted:
        return not _matches(block, ADDED_QUOTES)
    mark, padding = (" ", "") if separator == BLANKS else (re.escape(separator), " *")
    cell = rf'(?:"(?:[^"\r\n]|"")*"|{padding}(?:[^" {mark}\r\n][^{mark}\r\n]*)?)'
    return _matches(block, rf"^{cell}(?:[{mark}\r\n]{cell})*$")


def _matches(block: bytes, pattern: str) -> bool:
    """Search with Arrow's regular expressions, which run in linear time and free the GIL."""
    offsets = pa.py_buffer(np.array([0, len(block)], np.int32))
    whole = pa.Array.from_buffers(pa.binary(), 1, [None, offsets, pa.py_buffer(block)])
    return pc.match_substring_regex(whole, pattern)[0].as_py()
