"""The last pass over wikitext: turn rough blocks into marked text.

It drops empty blocks and doubled spaces, and closes each link once, in its own block. Invisible
templates leave punctuation behind, as in `Paris ( ; )`. That is tidied only beside a gap, so what
an author wrote, such as `f()` or the French space before a semicolon, stays.
"""

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import unsigned
from sixhop.kernels.parse import marks
from sixhop.kernels.parse.cursor import byte_set, seek, word
from sixhop.kernels.parse.wikitext_stream import FRAGMENT, GAP, MARKUP, STAND_INS, Buffer
from sixhop.kernels.spans import Spans

_SPACE, _LEFT, _RIGHT, _FULL_STOP, _SEMICOLON = b" ().;"
_IS_NEWLINE, _IS_LOOSE, _IS_SEPARATOR = byte_set(b"\n"), byte_set(b",;.)"), byte_set(b" ,;")
_NEEDS_NO_SEPARATOR = byte_set(b"(,;:")
_SHOWN = word(bytes.maketrans(STAND_INS + bytes([FRAGMENT]) + b"\t\r", MARKUP + b"#  "))
_ROOM_TO_END = 2  # For CLOSE and the newline.


@kernel
def tidy_blocks(pages: Spans, out: Buffer, ends: Int64s) -> None:
    size = 0
    for page in range(len(ends)):
        text, start = pages.data[pages.starts[page] : pages.ends[page]], 1
        while start < len(text):
            end = seek(text, start, _IS_NEWLINE)
            if start < end and size + end - start + _ROOM_TO_END <= len(out.data):
                size += _tidy(text[start:end], out.data[size:])
            start = end + 1
        ends[page] = out.size[0] = size


@step
def _tidy(block: Bytes, line: Bytes) -> int:
    """Write a block as a line, and return its length: 0 if nothing is left of it."""
    line[0], size, after_gap, in_link = block[0], 1, False, False
    for position in range(1, len(block)):
        byte = _SHOWN[block[unsigned(position)]]
        if byte > _SPACE:
            if after_gap and _IS_LOOSE[byte]:
                size, is_wanted = _before_punctuation(line, size, byte)
                if not is_wanted:
                    continue
            after_gap = False
        elif byte == _SPACE:
            last = line[unsigned(size - 1)]
            if size == 1 or last == _SPACE or (after_gap and last == _LEFT):
                continue
        elif byte > marks.OPEN_ASIDE or (byte == marks.CLOSE and not in_link):
            after_gap |= byte == GAP
            continue
        else:
            after_gap, in_link = False, byte != marks.CLOSE
        line[unsigned(size)] = byte
        size += 1
    while size > 1 and (line[size - 1] == _SPACE or (after_gap and _IS_SEPARATOR[line[size - 1]])):
        size -= 1
    line[size], line[size + in_link] = marks.CLOSE, marks.NEWLINE
    return size + in_link + 1 if size > 1 else 0


@step
def _before_punctuation(line: Bytes, size: int, byte: int) -> tuple[int, bool]:
    """Return how much of the line to keep, and whether the punctuation is still called for."""
    end = size
    ends_clause = byte in (_RIGHT, _FULL_STOP)
    while end > 1 and (line[end - 1] == _SPACE or (ends_clause and _IS_SEPARATOR[line[end - 1]])):
        end -= 1
    if byte == _RIGHT and line[end - 1] == _LEFT:
        return end - 1, False
    if end == 1 or (not ends_clause and _NEEDS_NO_SEPARATOR[line[end - 1]]):
        return size, False
    return size if byte == _SEMICOLON else end, True
