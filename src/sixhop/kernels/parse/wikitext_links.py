"""The first pass over wikitext: drop comments and footnotes, mark links and note categories.

MediaWiki removes comments and the contents of some tags, splits what is left at each `[[`, and
takes a piece for a link if it opens with a title and reaches `]]`. So nesting needs no stack: one
pass remembers only the link that is open, and the image around it. A tag that is never closed is
plain text, and finding that out costs a search to the end of the page. The trick is to remember
each failed search, which keeps the time linear. An import without text needs no other pass.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse.cursor import at, byte_set, matches, seek, skip_past, skip_spaces, word
from sixhop.kernels.parse.marks import CLOSE, LABEL, OPEN
from sixhop.kernels.parse.wikitext_stream import (
    AS_LITERAL,
    FRAGMENT,
    GAP,
    NONE,
    UNLABELLED,
    Buffer,
    Lexicon,
    copy_until,
    meaning,
    put,
    trim_end,
)
from sixhop.kernels.spans import Spans

SHORTEST_LINK = len("[[a]]")
ARTICLE, FILE, CATEGORY, LANGUAGE, ELSEWHERE, MAYBE_ELSEWHERE = range(NONE, 5)  # Where links lead.
DISAMBIGUATES, HIDES, DESCRIBES, IS_PIPE = 1, 2, 4, 5  # What a template or a switch does.
FULL_NAME, PAGE_NAME, BASE_NAME, ROOT_NAME, SUBPAGE_NAME = range(8, 13)  # As `{{PAGENAME}}` does.
LONGEST_TITLE, SHORTEST_VARIABLE = 512, len("{{NOMPAGE}}")
IMAGE_LINK, IMAGE_ALT = range(2)  # The options of an image that hold more than a word.
FIRST_HIDDEN_TAG = 8  # The tags numbered below this show their content, as it is written.

_BRACKET, _END_BRACKET, _BRACE, _END_BRACE, _LESS, _GREATER = b"[]{}<>"
_PIPE, _HASH, _AMPERSAND, _SLASH, _SPACE, _COLON, _DOT, _SMALL_A, _EQUALS, _NEWLINE, _UNDERSCORE = (
    b"|#&/ :.a=\n_"
)
_SMALL_Z = ord("z")
_EVERY_TAG = -1

_CONTROLS = bytes(byte for byte in range(_SPACE) if byte not in b"\t\n\r")
_COMMENT_START, _COMMENT_END = word(b"<!--"), word(b"-->")
_GALLERY, _GALLERY_END, _WEB = word(b"<gallery"), word(b"</gallery"), word(b"//")
_ENDS_KEY, _ENDS_OPTION = byte_set(b"=|]\n"), byte_set(b"|{}\n" + bytes([OPEN]))
_ENDS_DESCRIPTION, _IS_CLOSE = byte_set(b"|{}<[" + _CONTROLS), byte_set(bytes([CLOSE]))
_LONGEST_SWITCH = 64
_STARTS_MARKUP, _ENDS_TITLE = (
    byte_set(b"[]{<_" + _CONTROLS),
    byte_set(b"[]{}<>|#" + bytes(range(32))),
)
_ENDS_TAG_NAME, _IS_GREATER, _IS_COLON = byte_set(b"<>/ \t\r\n"), byte_set(b">"), byte_set(b":")
_AS_LITERAL = np.where(byte_set(_CONTROLS), _SPACE, word(AS_LITERAL))
_LONGEST_EXTENSION = len(".jpeg")


class Names(NamedTuple):
    """The meaning of a prefix is where it leads. LANGUAGE and MAYBE_ELSEWHERE need lower case."""

    prefixes: Lexicon
    image_extensions: Lexicon


class Vocabulary(NamedTuple):
    """The meaning of a tag is its bit in a mask, so there are at most 63."""

    names: Names
    opaque_tags: Lexicon
    templates: Lexicon
    switches: Lexicon
    image_options: Lexicon
    namespaces: Lexicon  # Those whose pages are read.


class Found(NamedTuple):
    """`starts` and `ends` bound texts in the output, of which the first `size[0]` are in use."""

    starts: Int64s
    ends: Int64s
    size: Int64s
    counts: Int64s  # How many each page has.


class Findings(NamedTuple):
    articles: Found
    categories: Found
    descriptions: Found
    effects: Int64s  # For each page, the sum of DISAMBIGUATES and HIDES, where they apply.


@kernel
def mark_links(
    pages: Spans, out: Buffer, ends: Int64s, titles: Spans, vocabulary: Vocabulary, found: Findings
) -> None:
    """`found` starts at zero, and has room for a link every SHORTEST_LINK bytes."""
    for page in range(len(ends)):
        text = pages.data[pages.starts[page] : pages.ends[page]]
        title = titles.data[titles.starts[page] : titles.ends[page]]
        _mark_page(text, title[:LONGEST_TITLE], out, vocabulary, found, page)
        ends[page] = out.size[0]


@step
def is_image(name: Bytes, names: Names) -> bool:
    end = trim_end(name)
    for dot in range(max(end - _LONGEST_EXTENSION, 1), end):
        if name[dot] == _DOT and meaning(names.image_extensions, name[dot + 1 : end]) != NONE:
            return True
    return False


@step
def _skip_padding(target: Bytes, position: int) -> int:
    while at(target, position) in (_SPACE, _UNDERSCORE):
        position += 1
    return position


@step
def destination(target: Bytes, names: Names) -> int:
    """Tell where a link leads. After a leading colon, no prefix has a special effect."""
    start = _skip_padding(target, skip_spaces(target, 0))
    is_escaped = at(target, start) == _COLON
    start = _skip_padding(target, start + is_escaped)
    colon = seek(target, start, _IS_COLON)
    if colon == len(target):
        return ARTICLE
    while colon > start and target[colon - 1] in (_SPACE, _UNDERSCORE):
        colon -= 1
    place = meaning(names.prefixes, target[start:colon])
    if place in (LANGUAGE, MAYBE_ELSEWHERE) and target[start] < _SMALL_A:  # `War: A History`.
        return ARTICLE
    if place == ARTICLE and is_image(target, names):  # Dumps do not list a namespace's aliases.
        place = FILE
    return ELSEWHERE if is_escaped and place != ARTICLE else place


@step
def _mark_page(
    text: Bytes, title: Bytes, out: Buffer, vocabulary: Vocabulary, found: Findings, page: int
) -> None:
    unclosed = 0
    # Where in the output these start: the link that is open, the one around it, and a gallery.
    start = outer = gallery = NONE
    position = copy_until(out, text, 0, _STARTS_MARKUP)
    while position < len(text):
        byte, images = text[position], NONE
        is_doubled = at(text, position + 1) == byte
        if byte == _LESS:
            if matches(text, position, _GALLERY):
                gallery = out.size[0]
            elif matches(text, position, _GALLERY_END):
                images, gallery = gallery, NONE
            end = out.size[0]
            position, unclosed = _pass_tag(text, position, out, vocabulary.opaque_tags, unclosed)
        elif byte in (_BRACKET, _END_BRACKET) and is_doubled:
            end, position = out.size[0], position + 2
            put(out, byte)
            put(out, byte)
            if byte == _BRACKET:
                start, outer = out.size[0], outer if start == NONE else start
            elif start != NONE or outer != NONE:
                opened, written = outer if start == NONE else start, out.data[: out.size[0]]
                if _close_link(written, opened, start != NONE, vocabulary.names, found, page):
                    images = opened
                start, outer = NONE, NONE if start == NONE else outer
        else:
            effect, end = _effect(text, position, vocabulary) if is_doubled else (NONE, 0)
            if effect == IS_PIPE and start != NONE:
                byte, position = np.uint8(_PIPE), end + 1
            elif effect == DESCRIBES and at(text, end) == _PIPE:
                shift, last = out.size[0] - position, seek(text, end + 1, _ENDS_DESCRIPTION)
                # One with markup in it would be cut short. Rendering reads it instead.
                if at(text, last) in (_PIPE, _END_BRACE) or matches(text, last, _COMMENT_START):
                    _note(found.descriptions, page, end + 1 + shift, last + shift)
            elif effect in (DISAMBIGUATES, HIDES):
                found.effects[page] |= effect
            if effect >= FULL_NAME and len(title) and _is_variable(text, position, end):
                first, last = _name_in(title, effect, vocabulary.namespaces)
                for letter in title[first:last]:
                    put(out, _AS_LITERAL[letter] if start == NONE or letter < _SPACE else letter)
                position = end + 2
            else:
                put(out, byte if byte > _SPACE else GAP)
                position += 1
        if images != NONE:
            _read_options(out.data[:end], images, vocabulary, found.articles, page)
        position = copy_until(out, text, position, _STARTS_MARKUP)


@step
def _is_variable(text: Bytes, start: int, end: int) -> bool:
    """In small letters it would be a template, and in three braces a parameter."""
    if _SMALL_A <= text[trim_end(text[:end]) - 1] <= _SMALL_Z or (
        start and text[start - 1] == _BRACE
    ):
        return False
    return at(text, end) == _END_BRACE and at(text, end + 1) == _END_BRACE


@step
def _name_in(title: Bytes, variable: int, namespaces: Lexicon) -> tuple[int, int]:
    colon = seek(title, 0, _IS_COLON)
    has_prefix = colon < len(title) and meaning(namespaces, title[:colon]) != NONE
    start, end = colon + 1 if has_prefix and variable != FULL_NAME else 0, len(title)
    for index in range(start + 1, len(title)):
        if title[index] == _SLASH:
            if variable == SUBPAGE_NAME:
                start = index + 1
            elif variable == BASE_NAME or (variable == ROOT_NAME and end == len(title)):
                end = index
    return start, end


@step
def _note(found: Found, page: int, start: int, end: int) -> None:
    if found.size[0] < len(found.starts):
        found.starts[found.size[0]], found.ends[found.size[0]] = start, end
        found.size[0] += 1
        found.counts[page] += 1


@step
def _target_end(text: Bytes, start: int) -> int:
    end = seek(text, start, _ENDS_TITLE)
    while at(text, end) == _HASH and text[end - 1] == _AMPERSAND:  # As in `&#39;`.
        end = seek(text, end + 1, _ENDS_TITLE)
    return end


@step
def _close_link(
    text: Bytes, start: int, is_innermost: bool, names: Names, found: Findings, page: int
) -> bool:
    """`text` ends in `]]`. Mark and note the link that this closes, and tell if it is an image."""
    end = _target_end(text, start)
    is_bare, after = end == len(text) - 2, at(text, end)
    if end == start or not (is_bare or after in (_PIPE, _HASH)):
        return False
    place = destination(text[start:end], names)
    if place == ARTICLE and is_innermost:
        text[start - 2], text[start - 1], text[-2], text[-1] = GAP, OPEN, GAP, CLOSE
        text[end] = UNLABELLED if is_bare else LABEL if after == _PIPE else FRAGMENT
        _note(found.articles, page, start, end)
    elif place == CATEGORY and is_innermost:
        _note(found.categories, page, start, end)
    return place == FILE


@step
def _read_options(text: Bytes, start: int, vocabulary: Vocabulary, found: Found, page: int) -> None:
    """Among the options of images, make a link of each `link=Title`, and erase what never shows."""
    start = _option_end(text, start)
    while start < len(text):
        key, end = skip_spaces(text, start + 1), _option_end(text, start + 1)
        equals = seek(text[:end], key, _ENDS_KEY)
        if text[start] == _PIPE and at(text[:end], equals) == _EQUALS:
            option = meaning(vocabulary.image_options, text[key:equals])
            value = text[equals + 1 : end]
            size = _target_end(value, 0)
            if option == IMAGE_LINK and _is_title(value, size, vocabulary.names):
                # The key is long enough to make room for the marks.
                for index in range(size):
                    text[key + 1 + index] = value[index]
                text[key + size + 3 : end] = GAP
                text[key], text[key + size + 1], text[key + size + 2] = OPEN, UNLABELLED, CLOSE
                _note(found, page, key + 1, key + 1 + size)
            elif option != NONE:
                _erase_around_links(text[key:end])  # MediaWiki counts those.
        start = end


@step
def _erase_around_links(text: Bytes) -> None:
    position = 0
    while position < len(text):
        if text[position] == OPEN:
            position = seek(text, position, _IS_CLOSE)
        else:
            text[position] = GAP
        position += 1


@step
def _option_end(text: Bytes, position: int) -> int:
    """Return the next bar or line end that is in no link and no template."""
    depth, position = 0, seek(text, position, _ENDS_OPTION)
    while position < len(text) and (depth or text[position] not in (_PIPE, _NEWLINE)):
        if text[position] == OPEN:
            position = seek(text, position, _IS_CLOSE)
        depth = max(depth + (at(text, position) == _BRACE) - (at(text, position) == _END_BRACE), 0)
        position = seek(text, position + 1, _ENDS_OPTION)
    return min(position, len(text))


@step
def _is_title(value: Bytes, size: int, names: Names) -> bool:
    if not trim_end(value[:size]) or seek(value, 0, _IS_CLOSE) < len(value):
        return False
    if size < trim_end(value) and value[size] != _HASH:
        return False
    is_url = matches(value, 0, _WEB) or matches(value, seek(value, 0, _IS_COLON) + 1, _WEB)
    return not is_url and destination(value[:size], names) == ARTICLE


@step
def _effect(text: Bytes, position: int, vocabulary: Vocabulary) -> tuple[int, int]:
    """Return what the template or switch that starts here does, and where its name ends."""
    if text[position] == _UNDERSCORE:
        for end in range(position + 3, min(position + _LONGEST_SWITCH, len(text) - 1)):
            if text[end] == text[end + 1] == _UNDERSCORE:
                return meaning(vocabulary.switches, text[position + 2 : end]), end
    if text[position] != _BRACE:
        return NONE, position
    start = skip_spaces(text, position + 2)
    name_end = seek(text, start, _ENDS_TITLE)
    end = skip_spaces(text, name_end)
    if at(text, end) not in (_PIPE, _END_BRACE):
        return NONE, position
    return meaning(vocabulary.templates, text[start : trim_end(text[:name_end])]), end


@step
def _pass_tag(
    text: Bytes, position: int, out: Buffer, tags: Lexicon, unclosed: int
) -> tuple[int, int]:
    """Step over a `<` and all that it hides. `unclosed` has a bit for each tag with no end left."""
    if matches(text, position, _COMMENT_START):  # One that is never closed runs to the end.
        return skip_past(text, position + len(_COMMENT_START), _COMMENT_END), unclosed
    name_end = seek(text, position + 1, _ENDS_TAG_NAME)
    tag = meaning(tags, text[position + 1 : name_end])
    if tag != NONE and unclosed != _EVERY_TAG and at(text, name_end) != _LESS:
        opened = seek(text, name_end, _IS_GREATER)
        if opened < len(text):
            put(out, GAP)
            return _pass_content(text, opened + 1, out, tags, tag, unclosed)
        unclosed = _EVERY_TAG
    put(out, _LESS)
    return position + 1, unclosed


@step
def _pass_content(
    text: Bytes, start: int, out: Buffer, tags: Lexicon, tag: int, unclosed: int
) -> tuple[int, int]:
    if text[start - 2] == _SLASH or unclosed & (1 << tag):
        return start, unclosed
    for position in range(start, len(text)):
        if text[position] == _LESS and at(text, position + 1) == _SLASH:
            name_end = seek(text, position + 2, _ENDS_TAG_NAME)
            end = skip_spaces(text, name_end)
            if at(text, end) == _GREATER and meaning(tags, text[position + 2 : name_end]) == tag:
                for index in range(start, position if tag < FIRST_HIDDEN_TAG else start):
                    put(out, _AS_LITERAL[text[index]])
                return end + 1, unclosed
    return start, unclosed | (1 << tag)
