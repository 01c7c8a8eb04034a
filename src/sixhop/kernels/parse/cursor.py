"""Steps that look at bytes of text and move through them, without ever passing the end."""

import numpy as np

from sixhop.kernels.arrays import Bools, Bytes
from sixhop.kernels.jit import step

_SPACE, _CAPITAL_A, _CAPITAL_Z, _HASH, _SEMICOLON, _HEX_MARK = b" AZ#;x"
_DIGITS = np.array(["0123456789abcdef".find(chr(byte).lower()) for byte in range(256)])
_LAST_CODE_POINT = 0x10FFFF


def word(text: bytes) -> Bytes:
    return np.frombuffer(text, np.uint8)


def byte_set(members: bytes) -> Bools:
    return np.isin(np.arange(256), list(members))


@step
def at(text: Bytes, position: int) -> int:
    return text[np.uint64(position)] if position < len(text) else 0


@step
def seek(text: Bytes, position: int, wanted: Bools) -> int:
    # An unsigned index spares the test for a negative one, in the loop that sees every byte.
    while position < len(text) and not wanted[text[np.uint64(position)]]:
        position += 1
    return position


@step
def skip_spaces(text: Bytes, position: int) -> int:
    while position < len(text) and text[position] <= _SPACE:
        position += 1
    return position


@step
def matches(text: Bytes, position: int, lower_case: Bytes) -> bool:
    """Tell whether a word starts here, with its ASCII letters in either case."""
    for offset in range(len(lower_case)):
        byte = at(text, position + offset)
        if (byte | _SPACE if _CAPITAL_A <= byte <= _CAPITAL_Z else byte) != lower_case[offset]:
            return False
    return True


@step
def skip_past(text: Bytes, start: int, lower_case: Bytes) -> int:
    """Return the position after the next occurrence of a word, or the end of the text."""
    for position in range(start, len(text)):
        if matches(text, position, lower_case):
            return position + len(lower_case)
    return len(text)


@step
def numeric_entity(text: Bytes, position: int) -> tuple[int, int]:
    """Return where an entity like `&#233;` ends, and its code point or 0."""
    base, end = (16, position + 3) if at(text, position + 2) == _HEX_MARK else (10, position + 2)
    value = 0
    while 0 <= _DIGITS[at(text, end)] < base and value <= _LAST_CODE_POINT:
        value, end = value * base + _DIGITS[at(text, end)], end + 1
    is_number = at(text, position + 1) == _HASH and at(text, end) == _SEMICOLON
    return end + 1, value if is_number and value <= _LAST_CODE_POINT else 0


@step
def encode(code_point: int, output: Bytes, used: int) -> int:
    """Append UTF-8: a first byte that counts the bytes in its high bits, then 6 bits a byte."""
    if code_point < 0x80:
        output[used] = code_point
        return used + 1
    more = 1 + (code_point >= 0x800) + (code_point >= 0x10000)
    output[used] = 0xFF80 >> more | code_point >> 6 * more
    for index in range(1, more + 1):
        output[used + index] = 0x80 | code_point >> 6 * (more - index) & 0x3F
    return used + more + 1
