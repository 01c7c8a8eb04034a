"""Turn a text table into blocks, lines and rows of cells."""

import codecs
import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self, cast

import numpy as np

from sixhop.base import streams
from sixhop.base.errors import InputError

MAX_LINE_BYTES = 16 << 20
SHOWN_CHARACTERS = 60
BLANKS = " "  # As a separator: any run of spaces and tabs.
LINE_END = re.compile(rb"\r{0,2}\n|\r")
# What database clients draw around a table, and write below it.
RULE = r"[-+|=:,;\t ]*---[-+|=:,;\t ]*|\(\d+ rows?(?: affected)?\)|\\\."
COMMENT = re.compile(rf" *[#%](?:[ #%]|\s*$)|(?>{RULE})$")
# A comment or a hashtag, depending on the table. Percent-encoded text is neither.
MARKED = re.compile(r" *(?:#|%(?![0-9A-F]{2}))")
# Quotes that a program added: doubled, or around a cell with a comma or a blank at an end.
ADDED_QUOTES = r'""|(?:^|[\t\r\n])"(?:[^"\t\n]*,[^"\t\n]*| [^"\t\n]*|[^"\t\n]* )"(?:[\t\r\n]|$)'
# NetworkX ends each line with the link's attributes, as Python prints a dict.
ATTRIBUTES = r"(?m)[ \t,;|]\{(?:'.*)?\}(?=\r*$)"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Dialect(NamedTuple):
    separator: str
    # Most tab-separated files have no quoting, and `"Weird Al" Yankovic` is a name in them.
    quoted: bool = True
    has_attributes: bool = False
    backslash_escapes: bool = False


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]

    def __str__(self) -> str:
        text = self.text.strip()
        shown = text[:SHOWN_CHARACTERS] + "…" * (len(text) > SHOWN_CHARACTERS)
        return f"line {self.line}, {shown!r}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def pick(self, columns: Iterable[int]) -> list[str]:
        return [self.cells[at] if at < len(self.cells) else "" for at in columns]


def utf8_blocks(
    path: Path, stream: BinaryIO, encoding: str, boundary: bytes | None = None
) -> Iterator[bytes]:
    """Read an open file as UTF-8, in blocks that end in a line end or in `boundary`."""
    start = streams.head(path)
    mark = next((mark for mark in _BYTE_ORDER_MARKS if start.startswith(mark)), b"")
    encoding = _BYTE_ORDER_MARKS.get(mark, encoding)
    stream.read(len(mark))
    line_end = b"\r" if b"\r" in start and b"\n" not in start else b"\n"
    too_long = f"{path} is not a table: it has a line of more than {MAX_LINE_BYTES >> 20} MB"
    if boundary:
        line_end, too_long = boundary, f"{path} has a value of more than {MAX_LINE_BYTES >> 20} MB"
    try:
        "".encode(encoding)  # Refuses codecs that are not for text.
        if codecs.lookup(encoding).name != "utf-8":
            stream = cast(BinaryIO, codecs.EncodedFile(stream, "utf-8", encoding))
        yield from streams.blocks(stream, line_end, MAX_LINE_BYTES, too_long)
    except LookupError:
        raise InputError(f"--encoding {encoding} is unknown. Try cp1252 or utf-16") from None
    except UnicodeError as error:
        raise InputError(f"{path} is not {encoding}. Name its encoding with --encoding") from error


def count_lines(text: bytes, start: int = 0, end: int | None = None, mark: str = "\n") -> int:
    """`bytes.count` takes several times as long."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8)[start:end] == ord(mark)))


def _trimmed(cells: list[str], text: str) -> list[str]:
    """Take the blanks from around each cell, unless they are inside its quotes."""
    if '"' not in text:
        return [cell.strip() for cell in cells]
    quoted = ('"' + cell.replace('"', '""') + '"' in text for cell in cells)
    return [
        cell if keep and not cell.isspace() else cell.strip()
        for cell, keep in zip(cells, quoted, strict=True)
    ]


def _as_written(cells: list[str], lines: list[tuple[str, bytes]]) -> list[str]:
    """Inside a cell, the line end that ends the row means a newline. Any other is itself."""
    if len(lines) == 1:
        return _trimmed(cells, lines[0][0])
    ends = ("\n" if end == lines[-1][1] else end.decode() for _, end in lines)
    exact = [re.sub("\n", lambda _: next(ends), cell) for cell in cells]
    trimmed = _trimmed(cells, "\n".join(line for line, _ in lines))
    each = zip(cells, exact, trimmed, strict=True)
    return [whole if cell == kept else whole.strip() for cell, whole, kept in each]


def _with_plain_backslashes(line: str, separator: str) -> str:
    """Double the backslashes that escape nothing, so that MySQL's `\\N` is not read as `N`."""
    return re.sub(r"\\(.)", lambda m: m[0] if m[1] in '"\\' + separator else "\\" + m[0], line)


class Lines:
    """The numbered lines of the blocks that are loaded.

    A quoted cell that is still open at the end of a block goes on in `following`.
    """

    def __init__(self, path: Path, following: Iterable[bytes] = (), number: int = 0) -> None:
        self.number = number
        self._path, self._following = path, iter(following)
        self._pending: deque[bytes] = deque()
        self._ends: deque[bytes] = deque()
        self._end = b""  # Of the last line that had one.

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        if not self._pending:
            self.load(next(self._following))
        self.number += 1
        self._end = self._ends.popleft() if self._ends else self._end
        try:
            return self._pending.popleft().decode()
        except UnicodeDecodeError as error:
            raise InputError(
                f"{self._path}, line {self.number} is not UTF-8 text. "
                "Name the file's encoding, as in --encoding cp1252"
            ) from error

    def load(self, block: bytes) -> Self:
        self._pending.extend(LINE_END.split(block))
        self._ends.extend(LINE_END.findall(block))
        if block.endswith((b"\n", b"\r")):
            self._pending.pop()
        return self

    def rows(self, dialect: Dialect, dropped: Counter[str]) -> Iterator[Row]:
        """Use up the loaded lines. Comments and empty rows are left out."""
        while self._pending:
            text = next(self)
            if COMMENT.match(text):
                dropped["comment lines"] += 1
                continue
            if dialect.has_attributes:
                text = re.sub(ATTRIBUTES, "", text)
            row = Row(self.number, text, self._split(text, dialect))
            if any(row.cells):
                yield row

    def _split(self, text: str, dialect: Dialect) -> list[str]:
        separator, first_line, taken = dialect.separator, self.number, [(text, self._end)]
        if separator == BLANKS:
            text = text.replace("\t", " ").lstrip(" ")
        if text.count('"') % 2 == 0:  # Otherwise the blanks are inside a quoted cell.
            text = text.rstrip(" ")
        is_escaped = dialect.backslash_escapes and "\\" in text
        if is_escaped or ('"' in text and (dialect.quoted or re.search(ADDED_QUOTES, text))):
            lines: Iterable[str] = chain([text], self._more(taken) if dialect.quoted else ())
            if escape := "\\" if dialect.backslash_escapes else None:
                lines = (_with_plain_backslashes(line, separator) for line in lines)
            reader = csv.reader(
                (line + "\n" for line in lines),
                delimiter=separator,
                escapechar=escape,
                skipinitialspace=True,
                strict=True,
            )
            try:
                return _as_written(next(reader), taken)
            except csv.Error as error:
                if dialect.quoted:
                    raise InputError(
                        f"{self._path}, {Row(first_line, text, [])} has a quote that does not "
                        f"close its cell ({error}). Quote the whole cell and double the quotes "
                        'inside it, or give --backslash-escapes if they are written as \\"'
                    ) from error
        cells = text.split(separator)
        return _trimmed([*filter(None, cells)] if separator == BLANKS else cells, taken[0][0])

    def _more(self, taken: list[tuple[str, bytes]]) -> Iterator[str]:
        """Yield the lines that a row goes on in, and note each with its end."""
        for line in self:
            taken.append((line, self._end))
            yield line
