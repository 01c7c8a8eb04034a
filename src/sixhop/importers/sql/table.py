"""One table in a mysqldump file: its columns from `CREATE TABLE`, then its rows in batches."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import numpy as np

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.base.threads import ordered_map
from sixhop.kernels.arrays import Int64s
from sixhop.kernels.parse.sql_rows import INTEGER, SKIP, TEXT, VERBATIM, scan_rows
from sixhop.kernels.spans import Spans

Result = TypeVar("Result")

MAX_LINE_BYTES = 256 << 20  # Wikimedia's lines reach 1 MB, and mysqldump's 16 MB.
_EXCERPT_BYTES = 60
_LAST_LINE = b"-- Dump completed"
_CREATE_TABLE = re.compile(rb"^CREATE TABLE `(\w+)` \(\r?\n((?: .*\n)+)\).*\n", re.MULTILINE)
_COLUMN = re.compile(rb"^ +`([^`\n]+)`", re.MULTILINE)
_DATABASE = re.compile(rb"^-- Host: \S+ +Database: (\w+)", re.MULTILINE)


class Rows(NamedTuple):
    """The wanted columns of a batch of rows, by name."""

    integers: dict[str, Int64s]
    texts: dict[str, Spans]


@dataclass
class Table:
    path: Path
    name: str
    columns: tuple[str, ...]
    database: str | None
    header_bytes: int
    completed: date | None = None  # The day on which its dump ended, once it has been read.

    @classmethod
    def of(cls, path: Path) -> Self:
        head = streams.head(path)
        created = _CREATE_TABLE.search(head)
        if not created:
            raise InputError(
                f"{path} does not start with a whole CREATE TABLE statement, so its columns are "
                "unknown. Give one complete mysqldump file for each table."
            )
        columns = tuple(name.decode(errors="replace") for name in _COLUMN.findall(created[2]))
        database = _DATABASE.search(head)
        return cls(
            path,
            created[1].decode(),
            columns,
            database[1].decode() if database else None,
            created.end(),
        )

    def read(
        self, wanted: Mapping[str, int], convert: Callable[[Rows], Result]
    ) -> Iterator[Result]:
        """Yield `convert(rows)` for each batch of rows. Scanning and `convert` run on threads.

        `wanted` maps the names of columns to INTEGER, TEXT or VERBATIM.
        """
        if absent := [column for column in wanted if column not in self.columns]:
            raise InputError(
                f"The {self.name} table in {self.path} has no column {absent[0]}, so it is not "
                "in a MediaWiki schema that sixhop knows."
            )
        return ordered_map(lambda block: convert(self._scan(block, wanted)), self._blocks())

    def _blocks(self) -> Iterator[bytes]:
        """Yield the lines after the header, and check that the file is complete."""
        too_long = (
            f"{self.path} has a line of more than {MAX_LINE_BYTES >> 20} MB. "
            "Dump the table again with mysqldump's default options."
        )
        last_line = b""
        with streams.reading(self.path) as stream:
            stream.read(self.header_bytes)
            for block in streams.blocks(stream, b"\n", MAX_LINE_BYTES, too_long):
                if not block.isspace():
                    last_line = _last_line(block)
                if block.endswith(b"\n"):
                    yield block
        if not last_line.startswith(_LAST_LINE):
            raise InputError(
                f"{self.path} is cut off: it does not end with '{_LAST_LINE.decode()}'. "
                "Download it again."
            )
        with suppress(ValueError):  # mysqldump can be told to leave the date out.
            self.completed = date.fromisoformat(last_line.partition(b" on ")[2][:10].decode())

    def _scan(self, block: bytes, wanted: Mapping[str, int]) -> Rows:
        plan = [wanted.get(column, SKIP) for column in self.columns]
        shortest_row = len("(),") + len(",".join("0" * len(plan)))
        slots = plan.count(INTEGER) + 2 * (plan.count(TEXT) + plan.count(VERBATIM))
        values = np.empty((slots, len(block) // shortest_row + 1), np.int64)
        text = np.empty(len(block), np.uint8)
        insert = np.frombuffer(f"INSERT INTO `{self.name}` VALUES".encode(), np.uint8)
        data = np.frombuffer(block, np.uint8)
        count, stopped = scan_rows(data, insert, np.array(plan, np.uint8), values, text)
        if stopped < len(block):
            excerpt = block[stopped : stopped + _EXCERPT_BYTES].partition(b"\n")[0]
            raise InputError(
                f"{self.path} is damaged: {excerpt.decode(errors='replace')!r} is not a row of "
                f"the {len(plan)} columns of its {self.name} table. Download it again."
            )
        rows, slot = Rows({}, {}), iter(values[:, :count])
        for column, action in zip(self.columns, plan, strict=True):
            if action == INTEGER:
                rows.integers[column] = next(slot)
            elif action != SKIP:
                rows.texts[column] = Spans.within(text, next(slot), next(slot))
        return rows


def _last_line(block: bytes) -> bytes:
    """Return the start of the last line that is not blank."""
    end = len(block)
    while block[end - 1 : end].isspace():  # `rstrip` would copy the block.
        end -= 1
    start = block.rfind(b"\n", 0, end) + 1
    return block[start : start + _EXCERPT_BYTES]
