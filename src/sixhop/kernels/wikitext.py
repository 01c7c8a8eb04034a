"""Find the link targets in many pages of wikitext, and the pages that are disambiguations.

MediaWiki removes comments and the contents of some tags, splits what is left at each `[[`, and
takes a piece for a link if it opens with a title and reaches `]]`. So nesting needs no stack: one
pass remembers only the link that is open. A tag that is never closed is plain text, and finding
that out costs a search to the end of the page. The trick is to remember each failed search, which
keeps the time linear.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.cursor import at, byte_set, matches, seek, skip_past, skip_spaces, word
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.spans import Spans

SHORTEST_LINK = len("[[a]]")

_OPEN, _CLOSE, _BRACE, _END_BRACE, _LESS, _GREATER = b"[]{}<>"
_PIPE, _HASH, _AMPERSAND, _SLASH, _SPACE = b"|#&/ "
_NONE = -1
_EVERY_TAG = -1

_COMMENT_START, _COMMENT_END, _END_TAG = map(word, (b"<!--", b"-->", b"</"))
_DISAMBIGUATION_SWITCH = word(b"__disambig__")
_STARTS_MARKUP, _ENDS_TITLE = byte_set(b"[]{<_"), byte_set(b"[]{}<>|#\n")
_ENDS_TAG_NAME, _IS_GREATER = byte_set(b"<>/ \t\r\n"), byte_set(b">")


class Vocabulary(NamedTuple):
    """Names with their ASCII letters in lower case. A bit mask holds the tags, so at most 63."""

    hidden_tags: Spans
    disambiguation_templates: Spans


class Found(NamedTuple):
    """`starts` and `ends` bound each target. The other two have an item for each page."""

    starts: np.ndarray
    ends: np.ndarray
    counts: np.ndarray
    is_disambiguation: np.ndarray


@kernel
def scan_pages(pages: Spans, vocabulary: Vocabulary, found: Found) -> int:
    """Fill `found`, which has room for a link every SHORTEST_LINK bytes. Return the link count."""
    total = 0
    for page in range(len(pages.starts)):
        text = pages.data[: pages.ends[page]]
        found.counts[page], found.is_disambiguation[page] = _scan_page(
            text, pages.starts[page], vocabulary, found.starts[total:], found.ends[total:]
        )
        total += found.counts[page]
    return total


@step
def _scan_page(
    text: np.ndarray, position: int, vocabulary: Vocabulary, starts: np.ndarray, ends: np.ndarray
) -> tuple[int, bool]:
    count, is_disambiguation, unclosed = 0, False, 0
    start = end = _NONE  # The target of the link that is open.
    while position < len(text):
        byte = text[position]
        if byte == _LESS:
            position, unclosed = _skip_hidden(text, position, vocabulary.hidden_tags, unclosed)
        elif at(text, position + 1) != byte:  # All other markup is a doubled character.
            position += 1
        elif byte == _OPEN:
            start = position + 2
            position = _title_end(text, start)
            end = position if position > start and _ends_target(text, position) else _NONE
        elif byte == _CLOSE:
            if end != _NONE and count < len(starts):
                starts[count], ends[count] = start, end
                count += 1
            position, end = position + 2, _NONE
        elif byte == _BRACE:
            position += 2
            is_disambiguation |= _calls(text, position, vocabulary.disambiguation_templates)
        else:
            is_disambiguation |= matches(text, position, _DISAMBIGUATION_SWITCH)
            position += 1
        position = seek(text, position, _STARTS_MARKUP)
    return count, is_disambiguation


@step
def _index_among(words: Spans, text: np.ndarray, start: int, end: int) -> int:
    for index in range(len(words.starts)):
        first, last = words.starts[index], words.ends[index]
        if last - first == end - start and matches(text, start, words.data[first:last]):
            return index
    return _NONE


@step
def _title_end(text: np.ndarray, start: int) -> int:
    end = seek(text, start, _ENDS_TITLE)
    while at(text, end) == _HASH and text[end - 1] == _AMPERSAND:  # As in `&#39;`.
        end = seek(text, end + 1, _ENDS_TITLE)
    return end


@step
def _ends_target(text: np.ndarray, position: int) -> bool:
    if matches(text, position, _COMMENT_START):
        position = skip_spaces(text, _comment_end(text, position))
    byte = at(text, position)
    return byte in (_PIPE, _HASH) or byte == at(text, position + 1) == _CLOSE


@step
def _calls(text: np.ndarray, position: int, templates: Spans) -> bool:
    """Tell whether the name after a `{{` is one of `templates`."""
    start = skip_spaces(text, position)
    end = seek(text, start, _ENDS_TITLE)
    if at(text, skip_spaces(text, end)) not in (_PIPE, _END_BRACE):
        return False
    while end > start and text[end - 1] <= _SPACE:
        end -= 1
    return _index_among(templates, text, start, end) != _NONE


@step
def _skip_hidden(text: np.ndarray, position: int, tags: Spans, unclosed: int) -> tuple[int, int]:
    """Step over a `<` and all that it hides. `unclosed` has a bit for each tag with no end left."""
    if matches(text, position, _COMMENT_START):
        return _comment_end(text, position), unclosed
    name_end = seek(text, position + 1, _ENDS_TAG_NAME)
    tag = _index_among(tags, text, position + 1, name_end)
    if tag == _NONE or unclosed == _EVERY_TAG or at(text, name_end) == _LESS:
        return position + 1, unclosed
    opened = seek(text, name_end, _IS_GREATER)
    if opened == len(text):
        return position + 1, _EVERY_TAG
    if text[opened - 1] == _SLASH or unclosed & (1 << tag):
        return opened + 1, unclosed
    closed = _element_end(text, opened, tags.data[tags.starts[tag] : tags.ends[tag]])
    return (opened + 1, unclosed | (1 << tag)) if closed == _NONE else (closed, unclosed)


@step
def _comment_end(text: np.ndarray, start: int) -> int:
    """A comment that is never closed runs to the end of the page."""
    return skip_past(text, start + len(_COMMENT_START), _COMMENT_END)


@step
def _element_end(text: np.ndarray, start: int, name: np.ndarray) -> int:
    for position in range(start, len(text)):
        if matches(text, position, _END_TAG) and matches(text, position + 2, name):
            end = skip_spaces(text, position + 2 + len(name))
            if at(text, end) == _GREATER:
                return end + 1
    return _NONE
