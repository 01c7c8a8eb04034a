"""List the words in the lines of a Pajek file, without comments and spans of time like `[1-5]`."""

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse.cursor import at, byte_set, seek

_SPACE, _QUOTE, _PERCENT, _OPENS, _CLOSES = b' "%[]'
_IS_BLANK, _ENDS_LINE = byte_set(bytes(range(33))), byte_set(b"\r\n")
_ENDS_TIMES = ~byte_set(b"0123456789-,* \t")


@kernel
def split_words(text: Bytes, bounds: Int64s, places: Int64s) -> int:
    """Return the number of words, which is at most half the bytes and one more.

    `bounds` gets where each starts and ends, and `places` how many come before it in its line.
    """
    position = count = place = 0
    while position < len(text):
        byte, start = text[position], position
        if byte <= _SPACE:
            position, place = position + 1, 0 if _ENDS_LINE[byte] else place
        elif byte == _PERCENT and not place:
            position = seek(text, position, _ENDS_LINE)
        elif byte == _OPENS and at(text, seek(text, position + 1, _ENDS_TIMES)) == _CLOSES:
            position = seek(text, position + 1, _ENDS_TIMES) + 1
        else:
            if byte == _QUOTE:
                start, end = position + 1, _closing_quote(text, position + 1, place == 1)
                position = end + (at(text, end) == _QUOTE)
            else:
                position = end = seek(text, position, _IS_BLANK)
            bounds[2 * count], bounds[2 * count + 1], places[count] = start, end, place
            count, place = count + 1, place + 1
    return count


@step
def _closing_quote(text: Bytes, start: int, is_label: bool) -> int:
    """A closing quote has a blank after it. NetworkX does not escape a pair within a label."""
    position, first, is_inner = start, -1, False
    while position < len(text) and not _ENDS_LINE[text[position]]:
        if text[position] == _QUOTE:
            if at(text, position + 1) > _SPACE:
                is_inner = is_label and not is_inner
            elif is_inner:
                first, is_inner = position if first < 0 else first, False
            else:
                return position
        position += 1
    return position if first < 0 else first
