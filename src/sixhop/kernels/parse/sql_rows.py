"""Scan the INSERT statements of a mysqldump file into columns of integers and strings.

A plan says what to do with each field of a row, so one loop reads every table and column order.
mysqldump escapes the newlines in strings and breaks lines only between rows, so any run of whole
lines can be scanned alone, whether it has one statement per line or one row per line.

The trick: no field can hold a newline, so the one that ends the block stops every inner loop,
and none of them needs to check the length.
"""

import numpy as np

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step

# What a plan can say about a field.
SKIP, INTEGER, TEXT, VERBATIM = range(4)
NULL = -1  # The value of a NULL integer. A NULL string is empty.

_MALFORMED = -1  # In place of a position.
_NEWLINE, _RETURN, _SPACE, _QUOTE, _BACKSLASH, _UNDERSCORE = b"\n\r '\\_"
_OPEN, _CLOSE, _COMMA, _SEMICOLON, _MINUS, _ZERO, _NINE = b"(),;-09"
_NULL, _LINE_COMMENT, _BLOCK_COMMENT = (
    np.frombuffer(word, np.uint8) for word in (b"NULL", b"--", b"/*")
)
_LARGEST_INTEGER = np.frombuffer(str(2**64 - 1).encode(), np.uint8)
_UNESCAPED = np.frombuffer(bytes.maketrans(b"0bnrtZ", b"\0\b\n\r\t\x1a"), np.uint8)
_IN_NUMBER = np.isin(np.arange(256), list(b"0123456789+-.eE"))


@step
def _byte(data: Bytes, at: int) -> int:
    return data[np.uint64(at)]  # An unsigned index spares Numba's test for a negative one.


@step
def _has(data: Bytes, at: int, word: Bytes) -> bool:
    matched = 0
    while matched < len(word) and _byte(data, at + matched) == word[matched]:
        matched += 1
    return matched == len(word)


@step
def _overflows(data: Bytes, start: int, end: int) -> bool:
    if end - start != len(_LARGEST_INTEGER):
        return end - start > len(_LARGEST_INTEGER)
    for place, digit in enumerate(_LARGEST_INTEGER):
        if _byte(data, start + place) != digit:
            return _byte(data, start + place) > digit
    return False


@step
def _integer(data: Bytes, at: int) -> tuple[int, int]:
    """Return the end of an integer and its value. Those from 2**63 up wrap around."""
    negative = _byte(data, at) == _MINUS
    start = end = at + negative
    value = 0
    while _ZERO <= _byte(data, end) <= _NINE:
        value = value * 10 + (_byte(data, end) - _ZERO)
        end += 1
    if end == start:
        return (at + len(_NULL) if _has(data, at, _NULL) else _MALFORMED), NULL
    return (_MALFORMED if _overflows(data, start, end) else end), (-value if negative else value)


@step
def _string(data: Bytes, at: int, text: Bytes, filled: int, underscore: int) -> tuple[int, int]:
    """Append a string to `text[:filled]`. Return its end in `data` and its end in `text`."""
    if _byte(data, at) != _QUOTE:
        return (at + len(_NULL) if _has(data, at, _NULL) else _MALFORMED), filled
    at += 1
    while _byte(data, at) != _QUOTE:
        byte = _byte(data, at)
        if byte == _BACKSLASH:
            at += 1
            byte = _UNESCAPED[_byte(data, at)]
        if _byte(data, at) == _NEWLINE:
            return _MALFORMED, filled
        text[np.uint64(filled)] = underscore if byte == _UNDERSCORE else byte
        filled += 1
        at += 1
    return at + 1, filled


@step
def _skip_field(data: Bytes, at: int, text: Bytes, filled: int) -> int:
    end = at
    while _IN_NUMBER[_byte(data, end)]:
        end += 1
    return end if end > at else _string(data, at, text, filled, _UNDERSCORE)[0]


@step
def _skip_line(data: Bytes, at: int) -> int:
    """Pass a comment or a statement like `COMMIT;`. One with parentheses may be a damaged row."""
    comment = _has(data, at, _LINE_COMMENT) or _has(data, at, _BLOCK_COMMENT)
    while _byte(data, at) != _NEWLINE:
        if not comment and _byte(data, at) in (_OPEN, _CLOSE):
            return _MALFORMED
        at += 1
    return at + 1


@step
def _row(
    data: Bytes, at: int, plan: Bytes, values: Int64s, text: Bytes, filled: int
) -> tuple[int, int]:
    """Scan the row that opens at `at` into `values`. Return the ends in `data` and `text`."""
    slot, separator = 0, _OPEN
    for action in plan:
        if _byte(data, at) != separator:
            return _MALFORMED, filled
        if action == INTEGER:
            at, values[slot] = _integer(data, at + 1)
            slot += 1
        elif action != SKIP:
            values[slot] = filled
            at, filled = _string(
                data, at + 1, text, filled, _SPACE if action == TEXT else _UNDERSCORE
            )
            values[slot + 1] = filled
            slot += 2
        else:
            at = _skip_field(data, at + 1, text, filled)
        if at == _MALFORMED:
            return _MALFORMED, filled
        separator = _COMMA
    if _byte(data, at) != _CLOSE or _byte(data, at + 1) not in (_COMMA, _SEMICOLON):
        return _MALFORMED, filled
    return at + 2, filled


@kernel
def scan_rows(
    data: Bytes, insert: Bytes, plan: Bytes, values: Int64s, text: Bytes
) -> tuple[int, int]:
    """Return the number of rows and where the scan stopped: short of the end, at a malformed one.

    `data` is whole lines, and `insert` the words that open a statement. In `values[:, row]`, an
    INTEGER takes one slot, and a TEXT two: its start and end in `text`, which is as long as `data`.
    Strings are unescaped, and their underscores become spaces, as in titles. VERBATIM is TEXT
    that keeps them.
    """
    rows = at = filled = 0
    if len(data) == 0 or data[-1] != _NEWLINE:
        return rows, at
    while at < len(data):
        byte = _byte(data, at)
        if byte == _OPEN and rows < values.shape[1]:
            end, filled = _row(data, at, plan, values[:, rows], text, filled)
            rows += end != _MALFORMED
        elif byte in (_NEWLINE, _RETURN, _SPACE):
            end = at + 1
        elif _has(data, at, insert):
            end = at + len(insert)
        else:
            end = _skip_line(data, at) if at == 0 or data[at - 1] == _NEWLINE else _MALFORMED
        if end == _MALFORMED:
            break
        at = end
    return rows, at
