"""Turn a wiki page's HTML into marked text, in one pass and without building a tree.

Rules give each element traits, which are bits. An element hands some down to its children, so the
top of the stack says all about a run of text: whether it shows, and in what kind of block.
End tags must match, as MediaWiki's do. If they do not, the caller is told to repair the page.
Character references are left as they are.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels import marks
from sixhop.kernels.cursor import at, byte_set, word
from sixhop.kernels.html_links import Address, find_target
from sixhop.kernels.html_tags import (
    ALT,
    ATTRIBUTES,
    HEIGHT,
    LESS,
    NAME,
    SLASH,
    SPACE,
    SRC,
    TAG_FIELDS,
    TITLE,
    TRAITS,
    VOID,
    WIDTH,
    next_tag,
    read_name,
    read_tag,
    skip_raw_text,
    skip_tag,
)
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import leading_zeros

MAX_DEPTH = 512  # Browsers flatten anything deeper. Articles stay under 100.
MAX_ATTRIBUTES = 256
MIN_IMAGE_PIXELS = 50  # Anything narrower or lower is an icon.

# Traits of the element itself.
RAW, OPTIONAL_END, BREAKS, SEPARATES, LINK, NO_LINK, IMAGE, HIDDEN, SHOWN = 2 << np.arange(9)
# Traits that it hands down. Of the kinds of block, the highest that applies wins.
SKIPPED, ASIDE = 1 << 10, 1 << 11
_FIRST_BLOCK = 12
PARAGRAPH, LIST_ITEM, OTHER_BODY, HEADING, INFOBOX, FOOTNOTE, NAVIGATION, HATNOTE = (
    1 << _FIRST_BLOCK + np.arange(8)
)
_LETTERS = np.array(
    [
        *(marks.PARAGRAPH, marks.LIST_ITEM, marks.OTHER_BODY, marks.HEADING),
        *(marks.INFOBOX, marks.FOOTNOTE, marks.NAVIGATION, marks.HATNOTE),
    ]
)
_BLOCKS = 2 * HATNOTE - PARAGRAPH
# The article is in the first element of the highest of these. A higher one starts the text again.
CONTENT, BETTER_CONTENT, BEST_CONTENT = 1 << 20, 1 << 21, 1 << 22
_CONTENTS = CONTENT | BETTER_CONTENT | BEST_CONTENT
_INHERITED = SKIPPED | ASIDE | _BLOCKS | _CONTENTS
# Each higher bit is a fact: the place of the first element that has it is noted for the caller.
FIRST_FACT, FACTS = 32, 16
START, INSIDE, END = range(3)

DONE, MISNESTED, UNCLOSED, TOO_COMPLEX = range(4)

SIZE, IMAGES, CONTENT_FOUND = range(3)  # The counters that the caller reads.
_DEPTH, _IN_LINE, _SPACE_DUE, _LINK_DEPTH, _LINK_START, _LABEL_START, _NAME, _NAME_END = range(
    3, 11
)
_AMPERSAND, _PERCENT, _UNDERSCORE, _ZERO = b"&%_0"
_ESCAPED_AMPERSAND = word(b"&amp;")
_HEX = np.array([b"0123456789abcdef".find(bytes([byte]).lower()) for byte in range(256)])
_LETTER = byte_set(bytes(byte for byte in range(128) if chr(byte).isalpha()))
_DECLARES = byte_set(b"!?")


class Output(NamedTuple):
    text: np.ndarray
    images: np.ndarray  # The start and end of each one's address in the HTML.
    facts: np.ndarray
    state: np.ndarray
    stack: np.ndarray  # The name and traits of each open element.
    tag: np.ndarray


def output_for(size: int) -> Output:
    return Output(
        np.empty(4 * size, np.uint8),  # A link's title may be written twice, and escaped.
        np.empty((size // len("<img src=x>") + 1, 2), np.int64),
        np.zeros((FACTS, 3), np.int64),
        np.zeros(_NAME_END + 1, np.int64),
        np.zeros((MAX_DEPTH + 1, 2), np.int64),
        np.zeros(TAG_FIELDS, np.int64),
    )


@step
def _put(out: Output, byte: int) -> None:
    if out.state[SIZE] < len(out.text):
        out.text[out.state[SIZE]] = byte
        out.state[SIZE] += 1


@step
def _shows(out: Output, traits: int) -> bool:
    return traits & out.state[CONTENT_FOUND] != 0 and not traits & SKIPPED


@step
def _begin_word(out: Output, traits: int) -> None:
    if not out.state[_IN_LINE]:
        _put(out, _LETTERS[63 - _FIRST_BLOCK - leading_zeros(traits & _BLOCKS or OTHER_BODY)])
    elif out.state[_SPACE_DUE] and out.state[SIZE] != out.state[_LABEL_START]:
        _put(out, SPACE)
    out.state[_IN_LINE], out.state[_SPACE_DUE] = True, False


@step
def _write_words(out: Output, html: np.ndarray, start: int, end: int, traits: int) -> None:
    for position in range(start, end):
        if html[position] <= SPACE:
            out.state[_SPACE_DUE] = True
            continue
        if out.state[_SPACE_DUE] or not out.state[_IN_LINE]:
            _begin_word(out, traits)
        _put(out, html[position])
        if out.state[_LINK_DEPTH] and not traits & ASIDE:
            out.text[out.state[_LINK_START]] = marks.OPEN


@step
def _separate(out: Output, traits: int) -> None:
    if traits & BREAKS and out.state[_IN_LINE] and not out.state[_LINK_DEPTH]:
        _put(out, marks.NEWLINE)
        out.state[_IN_LINE] = False
    elif traits & (BREAKS | SEPARATES):
        out.state[_SPACE_DUE] = True


@step
def _write_title(out: Output, html: np.ndarray, start: int, end: int, encoded: bool) -> None:
    while start < end:
        byte, start = int(html[start]), start + 1
        if encoded and byte == _PERCENT and start + 1 < end:
            high, low = _HEX[html[start]], _HEX[html[start + 1]]
            if high >= 0 and low >= 0:
                byte, start = 16 * high + low, start + 2
                if byte == _AMPERSAND:  # Character references are decoded later.
                    for letter in _ESCAPED_AMPERSAND:
                        _put(out, letter)
                    continue
        _put(out, SPACE if byte < SPACE or byte == _UNDERSCORE else byte)


@step
def _open_link(out: Output, html: np.ndarray, address: Address, traits: int) -> None:
    """A link stays an aside until it shows an upright word."""
    start, end, encoded = find_target(html, out.tag, address)
    if start == end:
        return
    _begin_word(out, traits)
    out.state[_LINK_DEPTH] = out.state[_DEPTH]
    out.state[_LINK_START] = min(out.state[SIZE], len(out.text) - 1)
    _put(out, marks.OPEN_ASIDE)
    _write_title(out, html, start, end, encoded)
    _put(out, marks.LABEL)
    out.state[_LABEL_START] = out.state[SIZE]
    out.state[_NAME], out.state[_NAME_END] = out.tag[TITLE], out.tag[TITLE + 1]


@step
def _is_icon(html: np.ndarray, tag: np.ndarray, side: int) -> bool:
    pixels = 0
    for position in range(tag[side], tag[side + 1]):
        pixels = min(10 * pixels + (html[position] - _ZERO) % 10, MIN_IMAGE_PIXELS)
    return 0 < pixels < MIN_IMAGE_PIXELS


@step
def _add_image(out: Output, html: np.ndarray, traits: int) -> None:
    tag, count = out.tag, out.state[IMAGES]
    if traits & (FOOTNOTE | NAVIGATION | HATNOTE) or tag[SRC] == tag[SRC + 1]:
        return
    if count < len(out.images) and not (_is_icon(html, tag, WIDTH) or _is_icon(html, tag, HEIGHT)):
        out.images[count, 0], out.images[count, 1] = tag[SRC], tag[SRC + 1]
        out.state[IMAGES] += 1


@step
def _note_facts(out: Output, traits: int, column: int, position: int) -> None:
    if traits >> FIRST_FACT:
        for fact in range(FACTS):
            if traits >> FIRST_FACT + fact & 1 and not out.facts[fact, END]:
                out.facts[fact, column] = position


@step
def _in_context(own: int, parent: int) -> int:
    # What is hidden in a sentence never shows, but a hidden box can be unfolded.
    if own & HIDDEN and not own & SHOWN:
        own |= NAVIGATION if own & BREAKS else SKIPPED
    return (own if own & BREAKS else own & ~_BLOCKS) | parent & _INHERITED


@step
def _push(out: Output, html: np.ndarray, address: Address) -> None:
    state, tag = out.state, out.tag
    traits = _in_context(tag[TRAITS], out.stack[state[_DEPTH], TRAITS])
    content = tag[TRAITS] & _CONTENTS
    if content > state[CONTENT_FOUND]:
        state[CONTENT_FOUND] = 1 << 63 - leading_zeros(content)
        state[SIZE] = state[IMAGES] = state[_IN_LINE] = state[_LINK_DEPTH] = 0
        traits &= ~(SKIPPED | ASIDE | _BLOCKS)
    state[_DEPTH] += 1
    out.stack[state[_DEPTH], NAME], out.stack[state[_DEPTH], TRAITS] = tag[NAME], traits
    if not _shows(out, traits):
        return
    _separate(out, traits)
    if traits & LINK and not traits & NO_LINK and not state[_LINK_DEPTH]:
        _open_link(out, html, address, traits)
    if tag[ALT + 1] > tag[ALT] and state[_LINK_DEPTH]:
        state[_NAME], state[_NAME_END] = tag[ALT], tag[ALT + 1]
    if traits & IMAGE:
        _add_image(out, html, traits)


@step
def _pop(out: Output, html: np.ndarray, depth: int, position: int) -> None:
    """Close the element at `depth`, and any inside it."""
    state = out.state
    while state[_DEPTH] >= depth:
        traits = out.stack[state[_DEPTH], TRAITS]
        if state[_LINK_DEPTH] == state[_DEPTH]:
            if state[SIZE] == state[_LABEL_START]:
                _write_words(out, html, state[_NAME], state[_NAME_END], ASIDE)
            _put(out, marks.CLOSE)
            state[_LINK_DEPTH] = 0
        if _shows(out, traits):
            _separate(out, traits)
        _note_facts(out, traits, END, position)
        state[_DEPTH] -= 1


@step
def _depth_of(out: Output, name: int) -> int:
    """Find an open element, looking past those that need no end tag. 0 stands for none."""
    depth = out.state[_DEPTH]
    while depth and out.stack[depth, NAME] != name:
        depth = depth - 1 if out.stack[depth, TRAITS] & OPTIONAL_END else 0
    return depth


@kernel
def mark_up(html: np.ndarray, rules: np.ndarray, address: Address, out: Output) -> int:
    """Fill `out`, and return DONE or what is wrong with the page."""
    position, status, state, tag = 0, DONE, out.state, out.tag
    while position < len(html):
        start, following, closing = position, at(html, position + 1), 0
        is_tag = html[position] == LESS
        if is_tag and following == SLASH:
            closing = _depth_of(out, read_name(html, position + 2)[0])
            status = status if closing == state[_DEPTH] > 0 else MISNESTED
            position = skip_tag(html, position)
        elif is_tag and _DECLARES[following]:
            position = skip_tag(html, position)
        elif is_tag and _LETTER[following]:
            position = read_tag(html, position + 1, rules, tag)
            if state[_DEPTH] == MAX_DEPTH or tag[ATTRIBUTES] > MAX_ATTRIBUTES:
                return TOO_COMPLEX
            sibling = _depth_of(out, tag[NAME]) if tag[TRAITS] & OPTIONAL_END else 0
            if sibling:  # It was left open. Only its depth matters, as the page is read again.
                state[_DEPTH], state[_LINK_DEPTH], status = sibling - 1, 0, MISNESTED
            _push(out, html, address)
            _note_facts(out, tag[TRAITS], START, start)
            _note_facts(out, tag[TRAITS], INSIDE, position)
            if tag[TRAITS] & VOID:
                closing, start = state[_DEPTH], position
            elif tag[TRAITS] & RAW:
                position = skip_raw_text(html, position, tag[NAME])
        else:
            position = next_tag(html, position + 1)
            if _shows(out, out.stack[state[_DEPTH], TRAITS]):
                _write_words(out, html, start, position, out.stack[state[_DEPTH], TRAITS])
        if closing:
            _pop(out, html, closing, start)
    _separate(out, BREAKS)
    return UNCLOSED if state[_DEPTH] else status
