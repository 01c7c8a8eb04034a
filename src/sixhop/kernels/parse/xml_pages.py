"""Cut the title, namespace, redirect and newest revision out of each `<page>` of an XML dump.

A tree parser takes about as long as decompression, mostly on the dozen elements a page that
nobody reads. This walks over the tags, checks that they nest, and decodes only the five fields.
No entity but XML's own is known, so the output is never longer than the input. Line ends stay as
they are.
"""

import numpy as np

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse.cursor import (
    at,
    byte_set,
    encode,
    matches,
    numeric_entity,
    seek,
    skip_past,
    skip_spaces,
    word,
)

FIELDS = TITLE, NAMESPACE, REDIRECT, TEXT, TIME = range(5)
SHORTEST_PAGE = len("<page><title>a</title></page>")
MAX_DEPTH = 16
MALFORMED = -1
_UNREAD = len(FIELDS)

_LESS, _GREATER, _SLASH, _BANG, _AMPERSAND = b"<>/!&"
_PAGE, _TITLE, _NAMESPACE, _REDIRECT, _TEXT, _TIME, _TARGET = map(
    word, (b"page", b"title", b"ns", b"redirect", b"text", b"timestamp", b"title=")
)
_COMMENT, _COMMENT_END, _CDATA, _CDATA_END = map(word, (b"<!--", b"-->", b"<![cdata[", b"]]>"))
_IS_LESS, _ENDS_NAME, _ENDS_TAG_OR_QUOTES = map(byte_set, (b"<", b"<>/ \t\r\n", b">\"'"))
_ENTITIES = tuple(map(word, (b"&lt;", b"&gt;", b"&quot;", b"&amp;", b"&apos;")))
_ENTITY_VALUES = word(b"<>\"&'")


@kernel
def split_pages(xml: Bytes, output: Bytes, bounds: Int64s, stack: Int64s) -> int:
    """Return the number of pages, or MALFORMED. `output` is as long as `xml`.

    `bounds[page, field]` gets the field's start and end in `output`, or 0, 0 if it is
    absent. It has a row for every SHORTEST_PAGE bytes. `stack` has MAX_DEPTH items.
    """
    pages = depth = 0
    is_outdated = False  # This revision is older than one before it.
    used = 1  # So that an empty field differs from an absent one.
    position = seek(xml, 0, _IS_LESS)
    while position < len(xml):
        name = position + 1
        if at(xml, name) == _SLASH:
            if depth == 0 or not same_name(xml, stack[depth - 1], name + 1):
                return MALFORMED
            position, depth = name, depth - 1
        elif at(xml, name) == _BANG:
            ending = _COMMENT_END if matches(xml, position, _COMMENT) else _CDATA_END
            position = skip_past(xml, position, ending)
        else:
            name_end = seek(xml, name, _ENDS_NAME)
            position = _tag_end(xml, name_end)
            pages += depth == 0
            is_stray = depth == 0 and not _is(xml[name:name_end], _PAGE)
            if is_stray or depth == len(stack) or pages > len(bounds):
                return MALFORMED
            if depth == 0:
                bounds[pages - 1] = 0
            field, start = _field(xml[name:name_end], depth), used
            is_outdated &= depth > 1
            stack[depth] = name
            depth += xml[position - 1] != _SLASH
            if field != _UNREAD:
                position, used = _copy_field(xml, field, name_end, position, output, used)
                held = bounds[pages - 1, field]
                if field == TIME:
                    is_outdated = _precedes(output[start:used], output[held[0] : held[1]])
                if not is_outdated:
                    held[0], held[1] = start, used
        if used == MALFORMED or position >= len(xml):
            return MALFORMED
        position = seek(xml, position, _IS_LESS)
    return pages if depth == 0 else MALFORMED


@step
def _is(name: Bytes, expected: Bytes) -> bool:
    return len(name) == len(expected) and matches(name, 0, expected)


@step
def _field(name: Bytes, depth: int) -> int:
    if depth == 1 and _is(name, _TITLE):
        return TITLE
    if depth == 1 and _is(name, _NAMESPACE):
        return NAMESPACE
    if depth == 1 and _is(name, _REDIRECT):
        return REDIRECT
    if depth == 2 and _is(name, _TIME):
        return TIME
    return TEXT if depth == 2 and _is(name, _TEXT) else _UNREAD


@step
def _precedes(time: Bytes, other: Bytes) -> bool:
    for index in range(min(len(time), len(other))):
        if time[index] != other[index]:
            return time[index] < other[index]
    return False


@step
def same_name(xml: Bytes, opened: int, closed: int) -> bool:
    while not _ENDS_NAME[xml[opened]] and xml[opened] == at(xml, closed):
        opened, closed = opened + 1, closed + 1
    return _ENDS_NAME[xml[opened]] and at(xml, skip_spaces(xml, closed)) == _GREATER


@step
def _tag_end(xml: Bytes, position: int) -> int:
    quote = 0
    position = seek(xml, position, _ENDS_TAG_OR_QUOTES)
    while position < len(xml) and (quote or xml[position] != _GREATER):
        if not quote or xml[position] == quote:
            quote ^= xml[position]
        position = seek(xml, position + 1, _ENDS_TAG_OR_QUOTES)
    return position


@step
def _copy_field(
    xml: Bytes, field: int, name_end: int, tag_end: int, output: Bytes, used: int
) -> tuple[int, int]:
    """A redirect's target is an attribute. The other fields are elements that hold only text."""
    if field == REDIRECT:
        tag = xml[:tag_end]
        quote = skip_past(tag, name_end, _TARGET)
        return tag_end, _copy_text(tag, quote + 1, at(tag, quote), output, used)[1]
    if xml[tag_end - 1] == _SLASH:
        return tag_end, used
    position, used = _copy_text(xml, tag_end + 1, _LESS, output, used)
    return position, used if at(xml, position + 1) == _SLASH else MALFORMED


@step
def _copy_text(
    xml: Bytes, position: int, terminator: int, output: Bytes, used: int
) -> tuple[int, int]:
    """Decode up to `terminator`. Return both new positions; the second may be MALFORMED."""
    while position < len(xml):
        byte = xml[np.uint64(position)]
        if byte != terminator and byte != _AMPERSAND:
            output[np.uint64(used)] = byte
            position, used = position + 1, used + 1
        elif byte == _AMPERSAND:
            position, code_point = entity(xml, position)
            if not code_point:
                return position, MALFORMED
            used = encode(code_point, output, used)
        elif matches(xml, position, _CDATA):
            start, position = position + len(_CDATA), skip_past(xml, position, _CDATA_END)
            for index in range(start, position - len(_CDATA_END)):
                output[used] = xml[index]
                used += 1
        elif matches(xml, position, _COMMENT):
            position = skip_past(xml, position, _COMMENT_END)
        else:
            break
    return position, used


@step
def entity(xml: Bytes, position: int) -> tuple[int, int]:
    """Return where the entity at `position` ends, and its code point or 0."""
    for index in range(len(_ENTITIES)):
        if matches(xml, position, _ENTITIES[index]):
            return position + len(_ENTITIES[index]), _ENTITY_VALUES[index]
    return numeric_entity(xml, position)
