"""The text of a graph file, and errors that say where in it they are."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.tables.text import Lines, count_lines, utf8_blocks


def pieces(text: bytes | np.ndarray, bounds: np.ndarray) -> pa.Array:
    """View the text between each position and the next."""
    buffers = map(pa.py_buffer, (bounds if len(bounds) else np.zeros(1, np.int64), text))
    return pa.LargeStringArray.from_buffers(max(len(bounds) - 1, 0), *buffers)


def unescaped(texts: pa.Array, entity: str) -> pa.Array:
    """Replace the entities of HTML that match a pattern."""
    is_escaped = pc.match_substring(texts, "&").fill_null(False)
    if not is_escaped.true_count:
        return texts
    escaped = texts.filter(is_escaped).to_pylist()
    plain = [re.sub(entity, lambda found: html.unescape(found[0]), each) for each in escaped]
    return pc.replace_with_mask(texts, is_escaped, pa.array(plain, texts.type))


@dataclass(frozen=True)
class Text:
    """A file of some `form`, which is decoded as a table would be."""

    path: Path
    form: str
    encoding: str

    def blocks(self, boundary: bytes | None = None) -> Iterator[bytes]:
        """Yield valid UTF-8, cut after line ends or after `boundary`."""
        line = 0
        with streams.reading(self.path) as stream:
            for block in utf8_blocks(self.path, stream, self.encoding, boundary):
                try:
                    block.isascii() or block.decode()
                except UnicodeDecodeError:
                    list(Lines(self.path, number=line).load(block))  # Names the line.
                line += count_lines(block)
                yield block

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield the lines that are not blank, with their numbers."""
        lines = Lines(self.path, following=self.blocks())
        return ((lines.number, line) for line in lines if line.strip())

    def error(self, problem: str, line: int | None = None) -> InputError:
        where = f", line {line}" if line else ""
        return InputError(f"{self.path}{where} cannot be read as {self.form}: {problem}")
