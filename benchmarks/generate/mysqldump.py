"""Write tables as Wikimedia's mysqldump does: one row a line, in one gzip member.

A row is a pattern filled from integer columns. In a pattern, # stands for a number, $ for the
title with that number, and @ for the same with spaces.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from isal import igzip_threaded
from numba import njit

from .graph import Groups
from .schema import CREATE_TABLE, DATABASE, DATE, FOOTER, HEADER
from .titles import pack

STATEMENT_BYTES = 1 << 20
MAX_ROW_BYTES = 4096
NUMBER, TITLE, SPACED_TITLE, ZERO, UNDERSCORE, SPACE, BACKSLASH = b"#$@0_ \\"
ESCAPED = tuple(b"'\"\\")
TEN = np.uint64(10)  # Unsigned division is the faster one.


class Rows(NamedTuple):
    """Row i is pattern `pattern[i]`, filled from `columns` in turn. A number fills a column."""

    pattern: np.ndarray | int
    columns: Sequence[np.ndarray | int]


def write_table(
    folder: Path, table: str, patterns: list[str], titles: Groups, batches: Iterable[Rows]
) -> int:
    """Write the table's dump file, and return the number of rows."""
    lines = pack([f"({pattern}),\n" for pattern in patterns])
    text = np.empty(STATEMENT_BYTES + MAX_ROW_BYTES, np.uint8)
    path = folder / f"{DATABASE}-{DATE}-{table}.sql.gz"
    rows = 0
    with igzip_threaded.open(path, "wb", compresslevel=2, threads=2) as file:
        file.write(HEADER.format(table=table, create_table=CREATE_TABLE[table]).encode())
        for batch in batches:
            cells = np.stack(np.broadcast_arrays(batch.pattern, *batch.columns), dtype=np.int64)
            done = 0
            while done < cells.shape[1]:
                done, size = _format_statement(lines, titles, cells, done, text)
                values = text[: size - len(",\n")].tobytes()
                file.write(b"INSERT INTO `%b` VALUES\n%b;\n" % (table.encode(), values))
            rows += done
        file.write(FOOTER.format(table=table).encode())
    return rows


@njit(cache=True, nogil=True)
def _format_statement(
    lines: Groups, titles: Groups, cells: np.ndarray, row: int, out: np.ndarray
) -> tuple[int, int]:
    """Format from `row` on until a statement is full. Return the next row and the bytes used."""
    end = 0
    while row < cells.shape[1] and end < STATEMENT_BYTES:
        pattern, column = cells[0, row], 1
        for index in range(lines.offsets[pattern], lines.offsets[pattern + 1]):
            symbol = lines.members[index]
            if symbol == NUMBER:
                end = _put_number(np.uint64(cells[column, row]), out, end)
                column += 1
            elif symbol in (TITLE, SPACED_TITLE):
                end = _put_title(titles, cells[column, row], symbol == SPACED_TITLE, out, end)
                column += 1
            else:
                out[end] = symbol
                end += 1
        row += 1
    return row, end


@njit(inline="always")
def _put_number(number: np.uint64, out: np.ndarray, start: int) -> int:
    end, limit = start + 1, TEN
    while number >= limit:
        end, limit = end + 1, limit * TEN
    for index in range(end - 1, start - 1, -1):
        out[index] = ZERO + np.uint8(number % TEN)
        number //= TEN
    return end


@njit(inline="always")
def _put_title(titles: Groups, title: int, spaced: bool, out: np.ndarray, end: int) -> int:
    for index in range(titles.offsets[title], titles.offsets[title + 1]):
        byte = titles.members[index]
        if byte in ESCAPED:
            out[end] = BACKSLASH
            end += 1
        out[end] = SPACE if spaced and byte == UNDERSCORE else byte
        end += 1
    return end
