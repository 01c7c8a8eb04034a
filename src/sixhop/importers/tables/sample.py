"""Find the separator of a text table, and split its first rows."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from sixhop.errors import InputError
from sixhop.importers import streams
from sixhop.importers.tables.columns import TableOptions
from sixhop.importers.tables.text import BLANKS, COMMENT, Dialect, Lines, Row, utf8_blocks

SAMPLE_BYTES = 64 << 10
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": BLANKS, "comma": ",", "semicolon": ";"}
_OPENING_COMMENTS = re.compile(rb"(?:[#%][ #%][^\r\n]*|[#%]|[\r\n])*+")
_REST_OF_LINE = re.compile(rb"[^\r\n]*")
_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w"])', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^,;|\s])"[^"]*"')
_TWO_NUMBERS = re.compile(r"\s*\d+[ \t]+\d+(?:\s|$)")
_OTHER_FORMATS = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a spreadsheet or a zip archive. Save or unpack it as CSV",
    rb'\s*(?:\{\s*["}]|\[\s*["\[\]{])': "JSON. Save it as CSV, TSV or Parquet",
    rb"\s*<(?:[?!]|html|graphml|gexf)": "XML or HTML. Save it as CSV, TSV or Parquet",
}


class Sample(NamedTuple):
    dialect: Dialect
    rows: list[Row]
    is_matrix_market: bool


def take_sample(path: Path, options: TableOptions, candidates: str) -> Sample:
    """Split the first rows at the likeliest of the candidates. The last one is the fallback."""
    start = _start(path, options.encoding)
    lines = list(Lines(path).load(start))
    excel = _EXCEL_SEPARATOR.match(lines[0])
    if options.separator is not None:
        separator = _named_separator(options.separator)
    else:
        separator = excel[1] if excel else _likeliest_separator(path, lines, candidates)
    mostly_quoted = 2 * sum('"' in line for line in lines) > len(lines)
    dialect = Dialect(separator, quoted=separator != "\t" or mostly_quoted)
    rows, error = _split(path, start, dialect)
    if error and separator == "\t" and len(rows) * 2 < len(lines):
        dialect = Dialect(separator, quoted=False)
        rows, error = _split(path, start, dialect)
    if error and not rows:
        raise error
    return Sample(dialect, rows[bool(excel) :], lines[0].startswith("%%MatrixMarket"))


def _start(path: Path, encoding: str) -> bytes:
    """Return the opening comments and the whole lines of a sample after them."""
    magic = streams.head(path)
    for pattern, problem in _OTHER_FORMATS.items():
        if re.match(pattern, magic):
            raise InputError(f"{path} is {problem}")
    with streams.open_stream(path) as stream:
        block = next(utf8_blocks(path, stream, encoding), b"")
    if b"\0" in block[:SAMPLE_BYTES]:
        raise InputError(
            f"{path} is not a text table or Parquet: it holds NUL bytes. "
            "If it is UTF-16, add --encoding utf-16-le"
        )
    return block[: _end(_REST_OF_LINE, block, _end(_OPENING_COMMENTS, block, 0) + SAMPLE_BYTES)]


def _end(pattern: re.Pattern[bytes], data: bytes, start: int) -> int:
    match = pattern.match(data, start)
    return match.end() if match else start


def _split(path: Path, start: bytes, dialect: Dialect) -> tuple[list[Row], InputError | None]:
    """Split rows up to the first fault, which may only be that the sample ends inside quotes."""
    rows: list[Row] = []
    try:
        rows.extend(Lines(path).load(start).rows(dialect, Counter()))
    except InputError as error:
        return rows, error
    return rows, None


def _named_separator(name: str) -> str:
    separator = _SEPARATOR_NAMES.get(name.lower(), name)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise InputError(
            f"--separator {name!r} cannot be used. Give one ASCII character, tab or space"
        )
    return separator


def _likeliest_separator(path: Path, lines: list[str], candidates: str) -> str:
    text = "\n".join(line for line in lines if line.strip() and not COMMENT.match(line))
    lines = _QUOTED_CELL.sub("x", text).split("\n")
    numbered = [line for line in lines if _TWO_NUMBERS.match(line)]
    mostly_numbered = 2 * len(numbered) > len(lines)
    if BLANKS in candidates and mostly_numbered and any("\t" not in line for line in numbered):
        return BLANKS
    # Names hold blanks often and tabs never, so blanks come last and tabs first.
    hits = {mark: sum(mark in line for line in lines) for mark in candidates if mark != BLANKS}
    best = [mark for mark in hits if hits[mark] == max(hits.values())]
    if 2 * hits["\t"] >= len(lines):
        return "\t"
    if 2 * hits[best[0]] < len(lines) or _is_only_punctuation(best[0], lines, candidates):
        return candidates[-1]
    if len(best) > 1:
        raise InputError(
            f"{path} could be divided by {' or '.join(map(repr, best))}. Say which with --separator"
        )
    return best[0]


def _is_only_punctuation(mark: str, lines: list[str], candidates: str) -> bool:
    """Tell whether blanks give two cells in every line, where the mark misses a later one."""
    return (
        BLANKS in candidates
        and any(mark not in line for line in lines[1:])
        and all(len(line.split()) == 2 for line in lines)
    )
