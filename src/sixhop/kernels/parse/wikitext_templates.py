"""The second pass over wikitext: replace templates, images and links that lead to no article.

A known template gives the words of its pattern. Any other value with a link in it, and each image
and caption, becomes a side line, which waits until the paragraph ends. The trick is to work from
the inside out: text is copied to the output, and rewritten there when its closing brackets arrive.
A byte is rewritten at most MAX_DEPTH times, which keeps the time linear.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse import marks
from sixhop.kernels.parse.cursor import at, byte_set, matches, seek, word
from sixhop.kernels.parse.html_output import MIN_IMAGE_PIXELS
from sixhop.kernels.parse.wikitext_links import (
    CATEGORY,
    FILE,
    LANGUAGE,
    Names,
    destination,
    is_image,
)
from sixhop.kernels.parse.wikitext_stream import (
    GAP,
    MARKS,
    NONE,
    SIDE_LINE,
    Buffer,
    Lexicon,
    copy_until,
    extend,
    meaning,
    put,
    skip_blanks,
    trim_end,
)
from sixhop.kernels.spans import Spans

MAX_DEPTH = 32
SLOTS = 10  # A pattern names the values $1 to $9.
INFOBOX, DESCRIPTION = -2, -3  # The meanings of templates that have no pattern.

_BRACKET, _END_BRACKET, _BRACE, _END_BRACE, _PIPE, _EQUALS, _COLON = b"[]{}|=:"
_SPACE, _NEWLINE, _UNDERSCORE, _DOLLAR, _HASH, _ZERO, _NINE, _SMALL_A, _SMALL_Z = b" \n_$#09az"
_STARTS_MARKUP, _ENDS_NAME = byte_set(b"[]{}\n"), byte_set(b"|:" + MARKS)
_IS_OPEN, _IS_CLOSE = byte_set(bytes([marks.OPEN])), byte_set(bytes([marks.CLOSE]))
_ENDS_VALUE, _ENDS_KEY = byte_set(bytes([_PIPE, marks.OPEN])), byte_set(b"=<[" + MARKS)
_IS_COLON, _IS_BULLET, _ENDS_WORD = byte_set(b":"), byte_set(b"*#"), byte_set(b" -_")
_IS_SPACE, _NOT_IN_FILE_NAME = byte_set(b" "), byte_set(b"/|<[\n" + bytes([marks.OPEN]))
_NOT_IN_NAME = byte_set(b"|<[\n" + MARKS)
_PIXELS, _SMALL_X = word(b"px"), ord("x")
_COMMA, _AFTER_KEY = word(bytes([GAP]) + b", "), word(b": ")


class Templates(NamedTuple):
    """A name means the number of its pattern. One that ends in a space or hyphen is a prefix.

    The first pattern is empty.
    """

    names: Lexicon
    patterns: Spans


class Scratch(NamedTuple):
    side_lines: Buffer
    call: Buffer  # What stood between the brackets that have just closed.
    stack: Int64s  # Where each open pair of brackets is in the output. MAX_DEPTH items.
    slots: Int64s  # The start and end in `call` of each numbered value. SLOTS rows.


@kernel
def replace_templates(
    pages: Spans, out: Buffer, ends: Int64s, names: Names, known: Templates, scratch: Scratch
) -> None:
    for page in range(len(ends)):
        text = pages.data[pages.starts[page] : pages.ends[page]]
        _replace_in_page(text, out, names, known, scratch)
        _add_side_lines(out, scratch.side_lines)
        ends[page] = out.size[0]


@step
def _replace_in_page(
    text: Bytes, out: Buffer, names: Names, known: Templates, scratch: Scratch
) -> None:
    stack, depth, line_start = scratch.stack, 0, out.size[0]
    position = copy_until(out, text, 0, _STARTS_MARKUP)
    while position < len(text):
        byte, following, opener = text[position], at(text, position + 1), NONE
        if byte == following and byte in (_END_BRACE, _END_BRACKET):
            opener = _opener(text, position, out.data, stack[:depth])
        if opener != NONE:
            depth, position = opener, position + 2
            call = _take_call(out, stack[depth], scratch.call)
            if byte == _END_BRACE:
                _template(scratch.call.data[:call], out, names, known, scratch, depth > 0)
            else:
                _other_link(scratch.call.data[:call], out, names, scratch.side_lines)
        elif byte == following and byte in (_BRACE, _BRACKET) and depth < len(stack):
            stack[depth] = out.size[0]
            extend(out, text[position : position + 2])
            depth, position = depth + 1, position + 2
        else:
            if byte == _NEWLINE and not depth:
                is_blank = trim_end(out.data[line_start : out.size[0]]) == 0
                if is_blank or following == _EQUALS:
                    _add_side_lines(out, scratch.side_lines)
                line_start = out.size[0]
            put(out, byte)
            position += 1
        position = copy_until(out, text, position, _STARTS_MARKUP)


@step
def _opener(text: Bytes, position: int, written: Bytes, stack: Int64s) -> int:
    """Return the level of the stack that the brackets at `position` close, or NONE."""
    level = len(stack) - 1
    if text[position] == _END_BRACE:
        while level >= 0 and at(written, stack[level]) != _BRACE:
            level -= 1
        return level
    # Of three brackets, the first ends an external link.
    is_third_last = at(text, position + 2) == _END_BRACKET != at(text, position + 3)
    is_open = level >= 0 and at(written, stack[level]) == _BRACKET
    return level if is_open and not is_third_last else NONE


@step
def _take_call(out: Buffer, opened: int, call: Buffer) -> int:
    call.size[0] = 0
    extend(call, out.data[opened + 2 : out.size[0]])
    out.size[0] = opened
    return call.size[0]


@step
def _add_side_lines(out: Buffer, side_lines: Buffer) -> None:
    extend(out, side_lines.data[: side_lines.size[0]])
    side_lines.size[0] = 0


@step
def _template(
    call: Bytes, out: Buffer, names: Names, known: Templates, scratch: Scratch, nested: bool
) -> None:
    name_start = skip_blanks(call, 0)
    start = seek(call, name_start, _ENDS_NAME)
    entry = _entry(known.names, call[name_start : trim_end(call[:start])])
    patterns, slots, count, before = known.patterns, scratch.slots, 0, out.size[0]
    pattern = patterns.data[patterns.starts[max(entry, 0)] : patterns.ends[max(entry, 0)]]
    slots[:] = 0
    start += at(call, start) in (_PIPE, _COLON)
    while start < len(call):
        end = _value_end(call, start)
        key_end, first = _split_at_key(call[:end], start)
        key, has_key = call[skip_blanks(call, start) : key_end], key_end > 0
        count += not has_key
        slot = count if not has_key else key[0] - _ZERO if len(key) == 1 else 0
        value = call[first : max(first, trim_end(call[:end]))]
        if 0 < slot < SLOTS and not slots[slot, 1] and _shows(pattern, slot, value):
            slots[slot, 0], slots[slot, 1] = first, first + len(value)
        elif not _has_link(value):
            if entry == DESCRIPTION and slot == 1:
                _add_line(scratch.side_lines, marks.DESCRIPTION, value[:0], value)
            elif has_key and is_image(value, names):
                _add_name(scratch.side_lines, marks.IMAGE, value)
        elif nested:  # The link stays with the value of the outer template that holds it.
            if out.size[0] > before:
                extend(out, _COMMA)
            extend(out, value)
        else:
            kind = marks.INFOBOX if entry == INFOBOX else marks.TEMPLATE
            _add_line(scratch.side_lines, kind, key, value)
        start = end + 1
    _fill(pattern, call, slots, out)
    put(out, GAP)


@step
def _split_at_key(call: Bytes, start: int) -> tuple[int, int]:
    """Return where the key in `key = value` ends, or 0 without one, and where the value starts."""
    equals = seek(call, start, _ENDS_KEY)
    if at(call, equals) != _EQUALS:
        return 0, skip_blanks(call, start)
    return trim_end(call[:equals]), skip_blanks(call, equals + 1)


@step
def _entry(names: Lexicon, name: Bytes) -> int:
    entry = meaning(names, name)
    return entry if entry != NONE else meaning(names, name[: seek(name, 0, _ENDS_WORD) + 1])


@step
def _shows(pattern: Bytes, slot: int, value: Bytes) -> bool:
    for index in range(1, len(pattern)):
        if pattern[index - 1] == _DOLLAR and pattern[index] == _ZERO + slot:
            return True
    return _is_quantity(pattern) and not _has_link(value)


@step
def _is_quantity(pattern: Bytes) -> bool:
    return at(pattern, 0) == _DOLLAR and at(pattern, 1) == _HASH


@step
def _fill(pattern: Bytes, call: Bytes, slots: Int64s, out: Buffer) -> None:
    """`$#` is a quantity: pairs of a number and a word, as in `5|ft|6|in` or `1|to|2|km`."""
    if _is_quantity(pattern):
        for slot in range(1, SLOTS):
            number, unit = slot - 1 + slot % 2, min(slot + slot % 2, SLOTS - 1)
            if slot > 2 and not (slots[unit, 1] and _ZERO <= at(call, slots[number, 0]) <= _NINE):
                break
            if slot > 1:
                put(out, _SPACE)
            extend(out, call[slots[slot, 0] : slots[slot, 1]])
        return
    for index in range(len(pattern)):
        if index and pattern[index - 1] == _DOLLAR:
            start, end = slots[pattern[index] - _ZERO]
            extend(out, call[start:end])
            if start == end:
                put(out, GAP)
        elif pattern[index] != _DOLLAR:
            put(out, pattern[index])


@step
def _other_link(call: Bytes, out: Buffer, names: Names, side_lines: Buffer) -> None:
    end = _value_end(call, 0)
    target, is_labelled = call[:end], end < len(call)
    place = destination(target, names)
    if _has_link(target):
        extend(out, call)
    elif place not in (FILE, CATEGORY, LANGUAGE):
        put(out, GAP)  # Or the words of `[[#Part]]` could start a list.
        extend(out, call[end + 1 if is_labelled else int(at(call, 0) == _COLON) :])
    else:
        put(out, GAP)
        if place == CATEGORY or (place == FILE and is_image(target, names) and not _is_icon(call)):
            _add_name(side_lines, marks.IMAGE if place == FILE else marks.CATEGORY, target)
        while end < len(call):
            start, end = end + 1, _value_end(call, end + 1)
            value = call[start:end]
            if _has_link(value) or (place == FILE and end == len(call) and _is_caption(value)):
                _add_line(side_lines, marks.OTHER_BODY, value[:0], value)


@step
def _is_icon(call: Bytes) -> bool:
    """Tell whether an image's options give it a size like `20px` or `x18px`."""
    end = _value_end(call, 0)
    while end < len(call):
        start, end = skip_blanks(call, end + 1), _value_end(call, end + 1)
        position, pixels = start + (at(call, start) == _SMALL_X), 0
        while _ZERO <= at(call, position) <= _NINE and pixels < MIN_IMAGE_PIXELS:
            position, pixels = position + 1, 10 * pixels + call[position] - _ZERO
        if 0 < pixels < MIN_IMAGE_PIXELS and matches(call, position, _PIXELS):
            return True
    return False


@step
def _is_caption(value: Bytes) -> bool:
    """An option has a key, or is one word like `thumb` or `200px`."""
    start, end = skip_blanks(value, 0), trim_end(value)
    first = at(value, start)
    is_small = _SMALL_A <= first <= _SMALL_Z or _ZERO <= first <= _NINE
    has_key = _split_at_key(value, 0)[0] > 0
    return not is_small or not (has_key or seek(value[:end], start, _IS_SPACE) >= end)


@step
def _value_end(call: Bytes, position: int) -> int:
    position = seek(call, position, _ENDS_VALUE)
    while at(call, position) == marks.OPEN:
        position = seek(call, seek(call, position, _IS_CLOSE), _ENDS_VALUE)
    return position


@step
def _has_link(text: Bytes) -> bool:
    return seek(text, 0, _IS_OPEN) < len(text)


@step
def _add_name(lines: Buffer, kind: int, name: Bytes) -> None:
    """Add the line of a file or a category, whose name may follow that of its namespace."""
    if seek(name, 0, _NOT_IN_FILE_NAME if kind == marks.IMAGE else _NOT_IN_NAME) == len(name):
        colon = seek(name, 0, _IS_COLON)
        _start_line(lines, kind)
        extend(lines, name[colon + 1 if colon < len(name) else 0 :])


@step
def _start_line(lines: Buffer, kind: int) -> None:
    put(lines, _NEWLINE)
    put(lines, SIDE_LINE)
    put(lines, kind)


@step
def _add_line(lines: Buffer, kind: int, key: Bytes, value: Bytes) -> None:
    """Write `birth_place` as `Birth place: `, and the items of a list with commas between."""
    _start_line(lines, kind)
    for index in range(len(key)):
        byte = key[index]
        is_initial = not index and _SMALL_A <= byte <= _SMALL_Z
        put(lines, _SPACE if byte in (_UNDERSCORE, _NEWLINE) else byte - _SPACE * is_initial)
    if len(key):
        extend(lines, _AFTER_KEY)
    starts_line = True
    for byte in value:
        if starts_line and _IS_BULLET[byte]:
            extend(lines, _COMMA)
        else:
            starts_line = byte == _NEWLINE
            put(lines, _SPACE if starts_line else byte)
