"""The third pass over wikitext: cut it into blocks, and remove the markup inside them.

The first characters of a line say what kind of block it is. Here a block opens with a newline and
its kind, and may be empty, untidy or cut through a link: the last pass sees to all that.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse import marks
from sixhop.kernels.parse.cursor import at, byte_set, encode, matches, numeric_entity, seek, word
from sixhop.kernels.parse.html_tags import BLOCKS, HIDDEN, LIST_ITEM, PARAGRAPH, TRAITS, read_tag
from sixhop.kernels.parse.wikitext_links import Names, is_image
from sixhop.kernels.parse.wikitext_stream import (
    FRAGMENT,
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
from sixhop.kernels.parse.wikitext_variants import one_variant
from sixhop.kernels.spans import Spans

INLINE, ITALIC, BREAK, BLOCK, BOX, DIVISION = range(6)  # What a tag does.
STATE_SIZE = 9
_KIND, _BOXES, _TABLES, _DIVISIONS, _NEXT_ROW = range(5)  # A bit of _DIVISIONS is set for a box.
_IN_ITALICS, _IN_ROW, _IN_GALLERY, _IN_EXTERNAL_LINK = range(
    5, STATE_SIZE
)  # These last for a line.
_BOX_TRAITS = BLOCKS & ~(PARAGRAPH | LIST_ITEM) | HIDDEN
_MOST_DIVISIONS = (1 << 62) - 1

_NEWLINE, _SPACE, _EQUALS, _PIPE, _BANG, _COLON, _PLUS, _MINUS, _END_BRACE = b"\n =|!:+-}"
_QUOTE, _AMPERSAND, _SEMICOLON, _LESS, _GREATER, _SLASH, _UNDERSCORE = b"'&;<>/_"
_BRACKET, _END_BRACKET, _HASH, _COMMA, _NO_BREAK_SPACE, _BRACE = b"[]#,\xa0{"
_TABLE, _RULE, _ITALICS, _SWITCH = map(word, (b"{|", b"----", b"''", b"__"))
_HTTP, _HTTPS, _FTP, _ANY_SCHEME = map(word, (b"http://", b"https://", b"ftp://", b"//"))
_LINK_MARKS = MARKS.replace(bytes([GAP]), b"")
_CAPITALS, _SMALL = bytes(range(65, 91)), bytes(range(97, 123))
_IS_NEWLINE, _IS_MARK, _IS_COLON, _IS_QUOTE = map(byte_set, (b"\n", MARKS, b":", b"'"))
_STARTS_MARKUP, _STARTS_LIST = byte_set(b"'&<[]|!_{}" + _LINK_MARKS), byte_set(b"*#:;")
_ENDS_FIELD, _ENDS_TAG = byte_set(b"|" + _LINK_MARKS), byte_set(b"<>" + _LINK_MARKS)
_ENDS_URL, _ENDS_WORD = byte_set(b" ]<" + MARKS), ~byte_set(_CAPITALS + _SMALL + b"0123456789")
_ENDS_BULLETS, _ENDS_SWITCH, _ENDS_QUOTES = ~_STARTS_LIST, ~byte_set(_CAPITALS), ~_IS_QUOTE
_ENDS_DASHES, _ENDS_EQUALS, _IS_OPEN = (
    ~byte_set(b"-"),
    ~byte_set(b"="),
    byte_set(bytes([marks.OPEN])),
)
# The letters after a link join it: small ASCII ones, and accented Latin, Greek and Cyrillic.
_ENDS_TRAIL = ~byte_set(_SMALL + bytes(range(0x80, 0xC0)) + bytes(range(0xC3, 0xD4)))
_ENDS_CELL, _ENDS_SPACES = byte_set(b"|!="), ~byte_set(b" ")
_LONGEST_CHARACTER = 4


class Markup(NamedTuple):
    """A tag means what it does, and an entity its code point."""

    names: Names
    tags: Lexicon
    entities: Lexicon
    html_rules: Int64s  # They tell which divisions are boxes.
    has_variants: bool


@kernel
def write_blocks(pages: Spans, out: Buffer, ends: Int64s, markup: Markup, state: Int64s) -> None:
    """`state` has STATE_SIZE items, and then the fields of an HTML tag."""
    for page in range(len(ends)):
        text, position = pages.data[pages.starts[page] : pages.ends[page]], 0
        state[:] = 0
        while position < len(text):
            end = seek(text, position, _IS_NEWLINE)
            line = text[position:end]
            state[_IN_ITALICS:STATE_SIZE] = 0
            if state[_TABLES] and at(line, 0) == GAP and not _has_more_rows(text, end, state):
                _close_table(state)
            first, last = _open_block(line, out, markup.names, state)
            _write_words(line[first:last], out, markup, state)
            position = end + 1
        ends[page] = out.size[0]


@step
def _has_more_rows(text: Bytes, position: int, state: Int64s) -> bool:
    """A table with no more rows in its section was closed by the template that stood here."""
    position = max(position + 1, state[_NEXT_ROW])
    while position < len(text) and not _ENDS_CELL[text[position]]:
        position = seek(text, position, _IS_NEWLINE) + 1
        while at(text, position) in (_SPACE, GAP):
            position += 1
    state[_NEXT_ROW] = position
    return position < len(text) and text[position] != _EQUALS


@step
def _close_table(state: Int64s) -> None:
    state[_BOXES], state[_TABLES] = max(state[_BOXES] - 1, 0), max(state[_TABLES] - 1, 0)


@step
def _start(out: Buffer, kind: int, state: Int64s) -> None:
    is_prose = kind in (marks.PARAGRAPH, marks.LIST_ITEM)
    state[_KIND] = marks.OTHER_BODY if is_prose and state[_BOXES] else kind
    put(out, _NEWLINE)
    put(out, state[_KIND])


@step
def _open_block(line: Bytes, out: Buffer, names: Names, state: Int64s) -> tuple[int, int]:
    """Start the line's block, unless it goes on with a paragraph. Return where its words lie."""
    kind, start, end = _classify(line, state)
    if state[_BOXES] and kind == marks.PARAGRAPH:
        name_end = seek(line, 0, _ENDS_FIELD)
        if is_image(line[:name_end], names):  # A line of a gallery.
            colon = seek(line[:name_end], 0, _IS_COLON)
            _start(out, marks.IMAGE, state)
            extend(out, line[colon + 1 if colon < name_end else 0 : name_end])
            start, state[_IN_GALLERY] = name_end + (at(line, name_end) == _PIPE), True
    if kind == state[_KIND] == marks.PARAGRAPH:
        put(out, _SPACE)
    else:
        _start(out, kind, state)
    if kind in (marks.IMAGE, marks.CATEGORY):
        extend(out, line[start:end])
        return end, end
    return start, end


@step
def _classify(line: Bytes, state: Int64s) -> tuple[int, int, int]:
    first, end, bullets = at(line, 0), trim_end(line), seek(line, 0, _ENDS_BULLETS)
    start = skip_blanks(line, bullets)
    if first == SIDE_LINE:
        return at(line, 1), 2, end
    if first == _EQUALS and line[end - 1] == _EQUALS:
        state[_BOXES:_NEXT_ROW] = 0  # A box that a template closes would otherwise never end.
        while end and line[end - 1] == _EQUALS:
            end -= 1
        return marks.HEADING, seek(line, 0, _ENDS_EQUALS), end
    if matches(line, start, _TABLE):
        state[_BOXES] += 1
        state[_TABLES] += 1
        return marks.OTHER_BODY, seek(line, start, _IS_OPEN), end
    if bullets:
        is_hatnote = first == _COLON and matches(line, start, _ITALICS) and line[end - 1] == _QUOTE
        return marks.HATNOTE if is_hatnote else marks.LIST_ITEM, start, end
    if at(line, start) == _PIPE or (at(line, start) == _BANG and state[_BOXES]):
        return marks.OTHER_BODY, _enter_row(line, start + 1, state), end
    if start >= end or matches(line, 0, _RULE):
        return marks.OTHER_BODY, seek(line, 0, _ENDS_DASHES), end
    is_preformatted = first == _SPACE and at(line, seek(line, 0, _ENDS_SPACES)) not in (GAP, _LESS)
    return marks.OTHER_BODY if is_preformatted and not state[_BOXES] else marks.PARAGRAPH, 0, end


@step
def _enter_row(line: Bytes, position: int, state: Int64s) -> int:
    """Return where the words start in a line of a table."""
    byte = at(line, position)
    if byte == _END_BRACE:
        _close_table(state)
        return position + 1
    if byte == _MINUS:
        return seek(line, position, _IS_OPEN)
    state[_IN_ROW] = line[position - 1]
    return _skip_attributes(line, position + (byte == _PLUS))


@step
def _skip_attributes(line: Bytes, cell: int) -> int:
    end = seek(line, cell, _ENDS_FIELD)
    return end + 1 if at(line, end) == _PIPE != at(line, end + 1) else cell


@step
def _write_words(line: Bytes, out: Buffer, markup: Markup, state: Int64s) -> None:
    elision = _elision(line)
    position = copy_until(out, line, 0, _STARTS_MARKUP)
    while position < len(line):
        byte, end = line[position], NONE  # `end` stays NONE if the byte is only a character.
        if byte == marks.OPEN:
            end = _open_link(line, position + 1, out, state)
        elif byte == marks.CLOSE:
            end = copy_until(out, line, position + 1, _ENDS_TRAIL)
            put(out, marks.CLOSE)
        elif byte == _QUOTE:
            end = _quotes(line, position, out, position == elision, state)
        elif byte == _AMPERSAND:
            end = _entity(line, position, out, markup.entities)
        elif byte == _LESS:
            end = _tag(line, position + 1, out, markup, state)
        elif byte in (_BRACKET, _END_BRACKET):
            end = _external_link(line, position, state)
        elif byte == _UNDERSCORE:
            end = _switch(line, position)
        elif byte in (_BRACE, _END_BRACE):
            end = one_variant(line, position, out) if markup.has_variants else NONE
        elif state[_IN_GALLERY] and byte == _PIPE:
            _start(out, marks.OTHER_BODY, state)
            end = position + 1
        elif state[_IN_ROW] and byte in (_PIPE, state[_IN_ROW]) and at(line, position + 1) == byte:
            _start(out, marks.OTHER_BODY, state)
            end = _skip_attributes(line, position + 2)
        if end == NONE:
            put(out, byte)
        position = copy_until(out, line, max(end, position + 1), _STARTS_MARKUP)


@step
def _open_link(line: Bytes, start: int, out: Buffer, state: Int64s) -> int:
    """Write a link's target, and return where its words start."""
    put(out, marks.OPEN_ASIDE if state[_IN_ITALICS] else marks.OPEN)
    end = copy_until(out, line, start, _IS_MARK)
    put(out, marks.LABEL)
    if at(line, end) == FRAGMENT:
        pipe = seek(line, end + 1, _ENDS_FIELD)
        if at(line, pipe) == _PIPE:
            return pipe + 1
    if at(line, end) == marks.LABEL:
        return end + 1
    return start + (line[start] == _COLON)  # The target is read again, as words.


@step
def _elision(line: Bytes) -> int:
    """Find the three quotes in `L'''Encyclopédie''`, which are an apostrophe and italics.

    MediaWiki reads them so where both bold and italics would otherwise be left open.
    """
    italics, bolds, found = 0, 0, NONE
    start = seek(line, 0, _IS_QUOTE)
    while start < len(line):
        end = seek(line, start, _ENDS_QUOTES)
        italics += end - start == 2 or end - start >= 5
        bolds += end - start >= 3
        if end - start == 3 and start and line[start - 1] > _SPACE:
            follows_one_letter = start == 1 or line[start - 2] == _SPACE
            found = start if found == NONE or follows_one_letter else found
        start = seek(line, end, _IS_QUOTE)
    return found if italics % 2 and bolds % 2 else NONE


@step
def _quotes(line: Bytes, start: int, out: Buffer, is_elision: bool, state: Int64s) -> int:
    """Two quotes switch italics, three bold and five both. Any others are apostrophes."""
    count = seek(line, start, _ENDS_QUOTES) - start
    markup = 2 if is_elision else 5 if count >= 5 else min(count, 3) * (count > 1)
    extend(out, line[start : start + count - markup])
    state[_IN_ITALICS] ^= markup in (2, 5)
    return start + count


@step
def _entity(line: Bytes, start: int, out: Buffer, entities: Lexicon) -> int:
    if at(line, start + 1) == _HASH:
        end, code_point = numeric_entity(line, start)
    else:
        end = seek(line, start + 1, _ENDS_WORD) + 1
        code_point = meaning(entities, line[start + 1 : end - 1])
    has_room = out.size[0] + _LONGEST_CHARACTER <= len(out.data)
    if code_point <= 0 or at(line, end - 1) != _SEMICOLON or not has_room:
        return NONE
    is_space = code_point < _SPACE or code_point == _NO_BREAK_SPACE
    out.size[0] = encode(_SPACE if is_space else code_point, out.data, out.size[0])
    return end


@step
def _tag(line: Bytes, start: int, out: Buffer, markup: Markup, state: Int64s) -> int:
    is_end = at(line, start) == _SLASH
    name_end = seek(line, start + is_end, _ENDS_WORD)
    effect = meaning(markup.tags, line[start + is_end : name_end])
    end = seek(line, name_end, _ENDS_TAG)
    if effect == NONE or at(line, end) != _GREATER:
        return NONE
    if effect == DIVISION and line[end - 1] != _SLASH:
        effect = BOX if _is_box(line[start : end + 1], markup.html_rules, state) else BLOCK
    if effect == BOX and line[end - 1] != _SLASH:
        state[_BOXES] = max(state[_BOXES] + (-1 if is_end else 1), 0)
    if effect == ITALIC:
        state[_IN_ITALICS] = not is_end
    elif effect != INLINE and state[_KIND] in (marks.INFOBOX, marks.TEMPLATE):
        put(out, GAP)
        put(out, _COMMA)
        put(out, _SPACE)
    elif effect == BREAK:
        put(out, _SPACE)
    elif effect != INLINE:
        _start(out, marks.PARAGRAPH if effect == BOX else state[_KIND], state)
    return end + 1


@step
def _is_box(division: Bytes, rules: Int64s, state: Int64s) -> bool:
    """Enter or leave a `<div>`, and tell whether it stands apart from the prose."""
    if division[0] == _SLASH:
        is_box = state[_DIVISIONS] & 1 != 0
        state[_DIVISIONS] >>= 1
        return is_box
    tag = state[STATE_SIZE:]
    read_tag(division, 0, rules, tag)
    is_box = tag[TRAITS] & _BOX_TRAITS != 0
    state[_DIVISIONS] = (state[_DIVISIONS] << 1 | is_box) & _MOST_DIVISIONS
    return is_box


@step
def _external_link(line: Bytes, position: int, state: Int64s) -> int:
    """Step over the `[https://example.org ` before an external link's words, or the `]` after."""
    start = position + 1
    if line[position] == _END_BRACKET:
        was_open, state[_IN_EXTERNAL_LINK] = state[_IN_EXTERNAL_LINK], False
        return start if was_open else NONE
    is_web = matches(line, start, _HTTP) or matches(line, start, _HTTPS)
    if not (is_web or matches(line, start, _FTP) or matches(line, start, _ANY_SCHEME)):
        return NONE
    state[_IN_EXTERNAL_LINK] = True
    end = seek(line, start, _ENDS_URL)
    return end + (at(line, end) == _SPACE)


@step
def _switch(line: Bytes, start: int) -> int:
    """Step over a word like `__TOC__`."""
    end = seek(line, start + len(_SWITCH), _ENDS_SWITCH) if matches(line, start, _SWITCH) else start
    return (
        end + len(_SWITCH) if end > start + len(_SWITCH) and matches(line, end, _SWITCH) else NONE
    )
