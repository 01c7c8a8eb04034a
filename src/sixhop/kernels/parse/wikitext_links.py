"""The first pass over wikitext: drop comments and footnotes, and mark the links to articles.

MediaWiki removes comments and the contents of some tags, splits what is left at each `[[`, and
takes a piece for a link if it opens with a title and reaches `]]`. So nesting needs no stack: one
pass remembers only the link that is open. A tag that is never closed is plain text, and finding
that out costs a search to the end of the page. The trick is to remember each failed search, which
keeps the time linear. An import without text needs no other pass.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bools, Bytes, Int64s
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
ARTICLE, FILE, CATEGORY, LANGUAGE, ELSEWHERE = NONE, 0, 1, 2, 3  # Where a link leads.
FIRST_HIDDEN_TAG = 8  # The tags numbered below this show their content, as it is written.

_BRACKET, _END_BRACKET, _BRACE, _END_BRACE, _LESS, _GREATER = b"[]{}<>"
_PIPE, _HASH, _AMPERSAND, _SLASH, _SPACE, _COLON, _DOT, _SMALL_A = b"|#&/ :.a"
_EVERY_TAG = -1

_CONTROLS = bytes(byte for byte in range(_SPACE) if byte not in b"\t\n\r")
_COMMENT_START, _COMMENT_END = word(b"<!--"), word(b"-->")
_DISAMBIGUATION_SWITCH = word(b"__disambig__")
_STARTS_MARKUP, _ENDS_TITLE = (
    byte_set(b"[]{<_" + _CONTROLS),
    byte_set(b"[]{}<>|#" + bytes(range(32))),
)
_ENDS_TAG_NAME, _IS_GREATER, _IS_COLON = byte_set(b"<>/ \t\r\n"), byte_set(b">"), byte_set(b":")
_AS_LITERAL = np.where(byte_set(_CONTROLS), _SPACE, word(AS_LITERAL))
_LONGEST_EXTENSION = len(".jpeg")


class Names(NamedTuple):
    """The meaning of a prefix is where it leads."""

    prefixes: Lexicon
    image_extensions: Lexicon


class Vocabulary(NamedTuple):
    """The meaning of a tag is its bit in a mask, so there are at most 63."""

    names: Names
    opaque_tags: Lexicon
    disambiguation_templates: Lexicon


class Found(NamedTuple):
    """`starts` and `ends` bound each target in the output. The others have an item a page."""

    starts: Int64s
    ends: Int64s
    counts: Int64s
    is_disambiguation: Bools


@kernel
def mark_links(
    pages: Spans, out: Buffer, ends: Int64s, vocabulary: Vocabulary, found: Found
) -> None:
    """`found` has room for a link every SHORTEST_LINK bytes."""
    total = 0
    for page in range(len(ends)):
        text = pages.data[pages.starts[page] : pages.ends[page]]
        found.counts[page], found.is_disambiguation[page] = _mark_page(
            text, out, vocabulary, found.starts[total:], found.ends[total:]
        )
        total += found.counts[page]
        ends[page] = out.size[0]


@step
def is_image(name: Bytes, names: Names) -> bool:
    end = trim_end(name)
    for dot in range(max(end - _LONGEST_EXTENSION, 1), end):
        if name[dot] == _DOT and meaning(names.image_extensions, name[dot + 1 : end]) != NONE:
            return True
    return False


@step
def destination(target: Bytes, names: Names) -> int:
    """Tell where a link leads. After a leading colon, no prefix has a special effect."""
    start = skip_spaces(target, 0)
    is_escaped = at(target, start) == _COLON
    start += is_escaped
    colon = seek(target, start, _IS_COLON)
    if colon == len(target):
        return ARTICLE
    place = meaning(names.prefixes, target[start:colon])
    if place == LANGUAGE and target[start] < _SMALL_A:  # As in `War: A History`.
        return ARTICLE
    if place == ARTICLE and is_image(target, names):  # Dumps do not list a namespace's aliases.
        place = FILE
    return ELSEWHERE if is_escaped and place != ARTICLE else place


@step
def _mark_page(
    text: Bytes, out: Buffer, vocabulary: Vocabulary, starts: Int64s, ends: Int64s
) -> tuple[int, bool]:
    count, is_disambiguation, unclosed = 0, False, 0
    start = NONE  # Where the link that is open has its target, in the output.
    position = copy_until(out, text, 0, _STARTS_MARKUP)
    while position < len(text):
        byte = text[position]
        if byte == _LESS:
            position, unclosed = _pass_tag(text, position, out, vocabulary.opaque_tags, unclosed)
        elif byte in (_BRACKET, _END_BRACKET) and at(text, position + 1) == byte:
            put(out, byte)
            put(out, byte)
            if byte == _END_BRACKET and start != NONE:
                end = _mark_link(out.data[: out.size[0]], start, vocabulary.names)
                if end != NONE and count < len(starts):
                    starts[count], ends[count] = start, end
                    count += 1
            position, start = position + 2, out.size[0] if byte == _BRACKET else NONE
        else:
            is_disambiguation |= _disambiguates(text, position, vocabulary.disambiguation_templates)
            put(out, byte if byte > _SPACE else GAP)
            position += 1
        position = copy_until(out, text, position, _STARTS_MARKUP)
    return count, is_disambiguation


@step
def _mark_link(text: Bytes, start: int, names: Names) -> int:
    """`text` ends in `]]`. If that closes a link to an article, return where its target ends."""
    end = seek(text, start, _ENDS_TITLE)
    while at(text, end) == _HASH and text[end - 1] == _AMPERSAND:  # As in `&#39;`.
        end = seek(text, end + 1, _ENDS_TITLE)
    is_bare, after = end == len(text) - 2, at(text, end)
    is_link = end > start and (is_bare or after in (_PIPE, _HASH))
    if not is_link or destination(text[start:end], names) != ARTICLE:
        return NONE
    text[start - 2], text[start - 1], text[-2], text[-1] = GAP, OPEN, GAP, CLOSE
    text[end] = UNLABELLED if is_bare else LABEL if after == _PIPE else FRAGMENT
    return end


@step
def _disambiguates(text: Bytes, position: int, templates: Lexicon) -> bool:
    if not text[position] == at(text, position + 1) == _BRACE:
        return matches(text, position, _DISAMBIGUATION_SWITCH)
    start = skip_spaces(text, position + 2)
    end = seek(text, start, _ENDS_TITLE)
    if at(text, skip_spaces(text, end)) not in (_PIPE, _END_BRACE):
        return False
    return meaning(templates, text[start : trim_end(text[:end])]) != NONE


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
