"""What the passes over wikitext share: their working marks, their output and their word lists.

The passes are `wikitext_links`, `wikitext_templates`, `wikitext_blocks` and `wikitext_tidy`. Each
reads what the one before wrote. The first turns stray control characters into gaps, which frees
them to serve as marks.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bools, Bytes, Int64s
from sixhop.kernels.jit import step
from sixhop.kernels.machine import unsigned
from sixhop.kernels.parse.cursor import byte_set, seek
from sixhop.kernels.spans import Spans

GAP = 5  # Something invisible stood here.
FRAGMENT, UNLABELLED = 6, 7  # In place of LABEL, after a target that ends in `#` or in `]]`.
SIDE_LINE = 8  # Opens a line that was lifted out of a template or an image. Its kind follows.
MARKS = bytes(range(SIDE_LINE + 1))
_IS_BLANK = byte_set(b" \t\r\n" + bytes([GAP]))
_IS_VISIBLE = ~_IS_BLANK

# Where markup is meant literally, a control character stands in for it until the last pass.
MARKUP = b"[]{}<>|'=*#:;!_-"
STAND_INS = bytes(range(0x10, 0x10 + len(MARKUP)))
AS_LITERAL = bytes.maketrans(MARKUP + b"\n", STAND_INS + b" ")

NONE = -1


class Buffer(NamedTuple):
    """`size[0]` bytes are in use. Callers give room for the worst case; nothing goes past it."""

    data: Bytes
    size: Int64s


class Lexicon(NamedTuple):
    """Sorted words and what each means. `fold` maps a byte to the form in which it is listed."""

    words: Spans
    meanings: Int64s
    fold: Bytes


@step
def put(out: Buffer, byte: int) -> None:
    if out.size[0] < len(out.data):
        out.data[unsigned(out.size[0])] = byte
        out.size[0] += 1


@step
def extend(out: Buffer, text: Bytes) -> None:
    data, size = out.data, out.size[0]
    count = min(len(text), len(data) - size)
    for index in range(count):
        data[unsigned(size + index)] = text[unsigned(index)]
    out.size[0] = size + count


@step
def copy_until(out: Buffer, text: Bytes, position: int, wanted: Bools) -> int:
    """Like `seek`, and append what it passes."""
    data, size = out.data, out.size[0]
    end = min(len(text), position + len(data) - size)
    while position < end and not wanted[text[unsigned(position)]]:
        data[unsigned(size)] = text[unsigned(position)]
        position, size = position + 1, size + 1
    out.size[0] = size
    return position if size < len(data) else len(text)


@step
def skip_blanks(text: Bytes, position: int) -> int:
    return seek(text, position, _IS_VISIBLE)


@step
def trim_end(text: Bytes) -> int:
    """Return the length without the spaces and gaps at the end."""
    end = len(text)
    while end and _IS_BLANK[text[end - 1]]:
        end -= 1
    return end


@step
def meaning(lexicon: Lexicon, text: Bytes) -> int:
    """Return what a word means, or NONE."""
    words, low, high = lexicon.words, 0, len(lexicon.meanings)
    while low < high:
        middle = (low + high) // 2
        start, length = words.starts[middle], words.ends[middle] - words.starts[middle]
        order = length - len(text)  # Short words sort first.
        for index in range(0 if order else length):
            order = np.int64(words.data[start + index]) - np.int64(lexicon.fold[text[index]])
            if order:
                break
        if not order:
            return lexicon.meanings[middle]
        low, high = (middle + 1, high) if order < 0 else (low, middle)
    return NONE
