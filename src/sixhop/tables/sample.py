"""Find the separator of a text table, and split its first rows."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.tables.columns import TableOptions
from sixhop.tables.text import ATTRIBUTES, BLANKS, COMMENT, Dialect, Lines, Row, utf8_blocks

SAMPLE_BYTES = 64 << 10
WIDE_SAMPLE_BYTES = 1 << 20  # Where values must tell which of several columns to take.
ANY_SEPARATOR = "\t,;|" + BLANKS
_OPENING_LINES = 10
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": BLANKS, "comma": ",", "semicolon": ";"}
_OPENING_COMMENTS = re.compile(rb"(?:[#%][ #%][^\r\n]*|[#%]|[\r\n])*+")
_REST_OF_LINE = re.compile(rb"[^\r\n]*")
_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w"])', re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?<![^,;|\s])"[^"]*"')
_TWO_NUMBERS = re.compile(r"\s*\d+[ \t]+\d+(?:\s|$)")
_BY_IGRAPH = "Convert it in Python with: igraph.Graph.{}.write_graphml(OUT)"
_BY_NETWORKX = "Convert it in Python with: networkx.write_graphml(networkx.{}(FILE), OUT)"
_NOT_READ = "which is not read. Export it as GraphML or as a table"
_OTHER_FORMATS = {
    rb"PK\x03\x04": "a zip archive. Unpack it",
    rb"SQLite format 3\0": "an SQLite database. Save its table with: sqlite3 -csv -header",
    rb"\s*<(?:[?!]|html|graphml|gexf|graph\s|[\w:]+\s[^<>]*xmlns)": (
        "XML or HTML, not a table. Of the XML formats for graphs, only GraphML and GEXF are read"
    ),
    rb'(?i)(?:\s|//.*\n|/\*(?s:.*?)\*/)*+(?:strict\s+)?(?:di)?graph(?:\s+(?:\w+|".*"))?\s*\{': (
        "in Graphviz's DOT format. Convert it to GML with: gv2gml FILE > OUT"
    ),
    rb"(?:c\b.*\n|\s)*+p +[a-z]+ +\d+ +\d+\s": (
        "in DIMACS format. Keep its links with: "
        """awk 'BEGIN {print "source target"} /^[ae]/ {print $2, $3}' FILE > OUT"""
    ),
    rb"(?i)\s*dl\s+n\s*=": "in UCINET's DL format. " + _BY_IGRAPH.format("Read_DL(FILE)"),
    rb"(?:#.*\n)*+LEDA\.GRAPH": "in LEDA format. " + _BY_NETWORKX.format("read_leda"),
    rb"\x93NUMPY": "a NumPy array. Load it in Python, and give it to Graph.from_edges",
    rb">>graph6<<": "in graph6 format. " + _BY_NETWORKX.format("read_graph6"),
    rb">>sparse6<<": "in sparse6 format. " + _BY_NETWORKX.format("read_sparse6"),
    rb"(?:# \S+\r?\n(?:[^#\s]+(?: [\d.]+)?\r?\n)++){3}": (
        "in LGL format. " + _BY_IGRAPH.format("Read_Lgl(FILE, directed=False)")
    ),
    rb"(?i)\s*\*(?:node|tie) +(?:data|properties)": f"in NetDraw's VNA format, {_NOT_READ}",
    rb'\s*\(tlp\s+"': f"in Tulip's format, {_NOT_READ}",
}


class Sample(NamedTuple):
    path: Path
    encoding: str
    dialect: Dialect
    rows: list[Row]
    opening: str  # The first lines, in which some formats declare what they hold.
    is_whole: bool

    def widened(self) -> "Sample":
        if self.is_whole:
            return self
        start, is_whole = _start(self.path, self.encoding, WIDE_SAMPLE_BYTES)
        return self._replace(rows=_split(self.path, start, self.dialect)[0], is_whole=is_whole)

    @contextmanager
    def blocks(self) -> Iterator[Iterator[bytes]]:
        with streams.reading(self.path) as stream:
            yield utf8_blocks(self.path, stream, self.encoding)

    def all_rows(self, dropped: Counter[str]) -> Iterator[Row]:
        with self.blocks() as blocks:
            lines = Lines(self.path, following=blocks)
            for block in blocks:
                yield from lines.load(block).rows(self.dialect, dropped)


def take_sample(path: Path, options: TableOptions, candidates: str) -> Sample:
    """Split the first rows at the likeliest of the candidates. The last one is the fallback."""
    start, is_whole = _start(path, options.encoding, SAMPLE_BYTES)
    lines = list(Lines(path).load(start))
    bare = [re.sub(ATTRIBUTES, "", line) for line in lines]
    cut = [short for short, line in zip(bare, lines, strict=True) if short != line]
    are_links = all(re.search(f"[{ANY_SEPARATOR}]", line) for line in cut)
    if has_attributes := BLANKS in candidates and bool(cut) and are_links:
        lines = bare
    excel = _EXCEL_SEPARATOR.match(lines[0])
    if options.separator is not None:
        separator = _named_separator(options.separator)
    else:
        separator = excel[1] if excel else _likeliest_separator(path, lines, candidates)
    mostly_quoted = 2 * sum('"' in line for line in lines) > len(lines)
    is_quoted = separator != "\t" or mostly_quoted
    dialect = Dialect(separator, is_quoted, has_attributes, options.backslash_escapes)
    rows, error = _split(path, start, dialect)
    if error and separator == "\t" and len(rows) * 2 < len(lines):
        dialect = dialect._replace(quoted=False)
        rows, error = _split(path, start, dialect)
    if error and not rows:
        raise error
    opening = "\n".join(lines[:_OPENING_LINES])
    return Sample(path, options.encoding, dialect, rows[bool(excel) :], opening, is_whole)


def _start(path: Path, encoding: str, size: int) -> tuple[bytes, bool]:
    """Return the opening comments and whole lines after them, and whether that is all."""
    magic = streams.head(path)
    for pattern, problem in _OTHER_FORMATS.items():
        if re.match(pattern, magic):
            raise InputError(f"{path} is {problem}")
    with streams.open_stream(path) as stream:
        blocks = utf8_blocks(path, stream, encoding)
        block = next(blocks, b"")
        if len(block) < size:  # A last line without its end comes by itself.
            block += next(blocks, b"")
    if b"\0" in block[:SAMPLE_BYTES]:
        raise InputError(
            f"{path} is not a text table or Parquet: it holds NUL bytes. "
            "If it is UTF-16, add --encoding utf-16-le"
        )
    end = _end(_REST_OF_LINE, block, _end(_OPENING_COMMENTS, block, 0) + size)
    return block[:end], end >= len(block)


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
