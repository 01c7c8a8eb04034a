"""List the elements of some XML, with their attributes and text, as flat arrays.

A parser that calls Python for each element takes a microsecond or more for it. From these arrays
NumPy picks all elements of one kind at once. Names are compared by a 64-bit hash. No entity but
XML's own is known, so the output is never longer than the input.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse.cursor import (
    at,
    byte_set,
    encode,
    matches,
    seek,
    skip_past,
    skip_spaces,
    word,
)
from sixhop.kernels.parse.xml_pages import entity, same_name

WHOLE, UNFINISHED, BAD_TAG, BAD_END, BAD_ENTITY, DECLARATIONS, TOO_DEEP = range(7)
MAX_DEPTH = 1000
SHORTEST = len("<a>")  # Of an element, and no field is shorter.
NO_PARENT = -1
TEXT = 0  # The key of the text with which an element begins.

_MULTIPLIER = 1_099_511_628_211
_LESS, _GREATER, _SLASH, _BANG, _QUERY, _AMPERSAND, _EQUALS, _COLON = b"<>/!?&=:"
_SPACE, _QUOTE, _APOSTROPHE = b" \"'"
_COMMENT, _COMMENT_END, _CDATA, _CDATA_END = map(word, (b"<!--", b"-->", b"<![cdata[", b"]]>"))
_INSTRUCTION_END = word(b"?>")
_IS_LESS, _ENDS_NAME, _ENDS_DOCTYPE = map(byte_set, (b"<", b"<>/= \t\r\n", b"[>"))


class Elements(NamedTuple):
    """In the order of their start tags, which lie at `starts[i] : ends[i]`."""

    names: Int64s  # Without the prefix of a namespace.
    parents: Int64s
    starts: Int64s
    ends: Int64s


class Fields(NamedTuple):
    """Attributes and texts. The value of field i is `text[offsets[i] : offsets[i + 1]]`."""

    keys: Int64s
    owners: Int64s
    offsets: Int64s
    text: Bytes


@kernel
def hash_name(xml: Bytes, position: int, is_local: bool) -> tuple[int, int]:
    """Return where a name ends, and its hash."""
    code = 0
    while position < len(xml) and not _ENDS_NAME[xml[np.uint64(position)]]:
        byte = xml[np.uint64(position)]
        code = 0 if is_local and byte == _COLON else (code ^ byte) * _MULTIPLIER
        position += 1
    return position, code


@kernel
def split_elements(xml: Bytes, elements: Elements, fields: Fields) -> tuple[int, int, int, int]:
    """Return the outcome, where it was met, and the numbers of elements and of fields.

    The arrays have an item for every SHORTEST bytes and two more, and the text is as long as `xml`.
    """
    count = filled = depth = fields.offsets[0] = 0
    inside = NO_PARENT
    position = seek(xml, 0, _IS_LESS)
    while position < len(xml):
        start, mark, fault = position, at(xml, position + 1), WHOLE
        if mark == _SLASH:
            if not depth or not same_name(xml, elements.starts[inside] + 1, position + 2):
                return BAD_END, position, count, filled
            position, inside, depth = position + 2, elements.parents[inside], depth - 1
        elif mark in (_BANG, _QUERY):
            position, fault = _skip_aside(xml, position)
        elif depth == MAX_DEPTH or (count and not depth):
            return TOO_DEEP if depth else BAD_TAG, position, count, filled
        else:
            position, name = hash_name(xml, position + 1, True)
            position, filled, fault = _attributes(xml, position, count, fields, filled)
            if fault or not name:
                return fault or BAD_TAG, position, count, filled
            elements.names[count], elements.parents[count] = name, inside
            elements.starts[count], elements.ends[count] = start, position
            if xml[position - 2] != _SLASH:
                position, used, fault = _copy_text(xml, position, fields, fields.offsets[filled])
                if used > fields.offsets[filled]:
                    filled = _add_field(fields, filled, TEXT, count, used)
                inside, depth = count, depth + 1
            count += 1
        if fault:
            return fault, position, count, filled
        position = seek(xml, position, _IS_LESS)
    return UNFINISHED if depth or not count else WHOLE, position, count, filled


@step
def _skip_aside(xml: Bytes, position: int) -> tuple[int, int]:
    """Pass a comment, an instruction, text that is not read, or a DOCTYPE that declares nothing."""
    if xml[position + 1] == _QUERY:
        return skip_past(xml, position, _INSTRUCTION_END), WHOLE
    if matches(xml, position, _COMMENT):
        return skip_past(xml, position + len(_COMMENT), _COMMENT_END), WHOLE
    if matches(xml, position, _CDATA):
        return skip_past(xml, position, _CDATA_END), WHOLE
    position = seek(xml, position, _ENDS_DOCTYPE)
    return position, WHOLE if position == len(xml) or xml[position] == _GREATER else DECLARATIONS


@step
def _attributes(
    xml: Bytes, position: int, owner: int, fields: Fields, filled: int
) -> tuple[int, int, int]:
    """Return the position after the tag, the number of fields, and any fault."""
    position = skip_spaces(xml, position)
    while position < len(xml):
        if xml[position] == _GREATER:
            return position + 1, filled, WHOLE
        if xml[position] == _SLASH and at(xml, position + 1) == _GREATER:
            return position + 2, filled, WHOLE
        position, key = hash_name(xml, position, False)
        equals = skip_spaces(xml, position)
        position = skip_spaces(xml, equals + 1)
        quote = at(xml, position)
        if not key or at(xml, equals) != _EQUALS or quote not in (_QUOTE, _APOSTROPHE):
            break
        position, used, fault = _copy(xml, position + 1, quote, fields, fields.offsets[filled])
        if fault:
            return position, filled, fault
        if at(xml, position) != quote:
            break
        filled = _add_field(fields, filled, key, owner, used)
        position = skip_spaces(xml, position + 1)
    return position, filled, BAD_TAG if position < len(xml) else UNFINISHED


@step
def _add_field(fields: Fields, filled: int, key: int, owner: int, end: int) -> int:
    fields.keys[filled], fields.owners[filled], fields.offsets[filled + 1] = key, owner, end
    return filled + 1


@step
def _copy_text(xml: Bytes, position: int, fields: Fields, used: int) -> tuple[int, int, int]:
    """Decode up to the next tag."""
    while True:
        position, used, fault = _copy(xml, position, _LESS, fields, used)
        if fault or at(xml, position + 1) != _BANG:
            return position, used, fault
        start = position
        position, fault = _skip_aside(xml, position)
        if matches(xml, start, _CDATA):
            for index in range(start + len(_CDATA), position - len(_CDATA_END)):
                fields.text[used] = xml[index]
                used += 1
        elif not matches(xml, start, _COMMENT):
            return start, used, BAD_TAG


@step
def _copy(xml: Bytes, position: int, end: int, fields: Fields, used: int) -> tuple[int, int, int]:
    """Decode up to `end` or a tag. Within quotes, a tab or a line end stands for a space."""
    while position < len(xml):
        byte = xml[np.uint64(position)]
        if byte == end or byte == _LESS:  # noqa: SIM109
            break
        if byte == _AMPERSAND:
            after, code_point = entity(xml, position)
            if not code_point or 0xD800 <= code_point < 0xE000:
                return position, used, BAD_ENTITY
            position, used = after, encode(code_point, fields.text, used)
        else:
            fields.text[np.uint64(used)] = byte if end == _LESS else max(byte, _SPACE)
            position, used = position + 1, used + 1
    return position, used, WHOLE
