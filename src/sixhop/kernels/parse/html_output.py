"""Write the words, links and images of an HTML page as marked text.

A space or the letter that opens a line is written only once a word follows it, so that runs of
white space collapse and empty blocks leave nothing.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import step
from sixhop.kernels.machine import leading_zeros
from sixhop.kernels.parse import marks
from sixhop.kernels.parse.cursor import word
from sixhop.kernels.parse.html_links import Address, find_target
from sixhop.kernels.parse.html_tags import (
    ASIDE,
    BLOCKS,
    BREAKS,
    CATEGORY,
    FACTS,
    FIRST_BLOCK,
    FOOTNOTE,
    HATNOTE,
    HEIGHT,
    HREF,
    NAVIGATION,
    OTHER_BODY,
    SEPARATES,
    SKIPPED,
    SPACE,
    SRC,
    TAG_FIELDS,
    TITLE,
    WIDTH,
)

MAX_DEPTH = 512  # Browsers flatten anything deeper. Articles stay under 100.
MAX_CATEGORIES = 2048  # Articles stay under 400.
MIN_IMAGE_PIXELS = 50  # Anything narrower or lower is an icon.

SIZE, IMAGES, CATEGORY_LINKS, CONTENT_FOUND = range(4)  # The counters that the caller reads.
DEPTH, IN_LINE, _SPACE_DUE, LINK_DEPTH, _LINK_START, LABEL_START, ALT_START, ALT_END = range(4, 12)
_AMPERSAND, _PERCENT, _UNDERSCORE, _ZERO, _COLON = b"&%_0:"
_ESCAPED_AMPERSAND = word(b"&amp;")
_HEX = np.array([b"0123456789abcdef".find(bytes([byte]).lower()) for byte in range(256)])
_LETTERS = np.array(
    [
        *(marks.PARAGRAPH, marks.LIST_ITEM, marks.OTHER_BODY, marks.HEADING),
        *(marks.INFOBOX, marks.FOOTNOTE, marks.NAVIGATION, marks.HATNOTE),
    ]
)


class Output(NamedTuple):
    text: Bytes
    images: Int64s  # The start and end of each one's address in the HTML.
    categories: Int64s  # The start and end of each one's title or address, and its traits.
    facts: Int64s
    state: Int64s
    stack: Int64s  # The name and traits of each open element.
    tag: Int64s


def output_for(size: int) -> Output:
    return Output(
        np.empty(4 * size, np.uint8),  # A link's title may be written twice, and escaped.
        np.empty((size // len("<img src=x>") + 1, 2), np.int64),
        np.empty((MAX_CATEGORIES, 3), np.int64),
        np.zeros((FACTS, 3), np.int64),
        np.zeros(ALT_END + 1, np.int64),
        np.zeros((MAX_DEPTH + 1, 2), np.int64),
        np.zeros(TAG_FIELDS, np.int64),
    )


@step
def _put(out: Output, byte: int) -> None:
    if out.state[SIZE] < len(out.text):
        out.text[out.state[SIZE]] = byte
        out.state[SIZE] += 1


@step
def shows(out: Output, traits: int) -> bool:
    return traits & out.state[CONTENT_FOUND] != 0 and not traits & SKIPPED


@step
def _begin_word(out: Output, traits: int) -> None:
    if not out.state[IN_LINE]:
        _put(out, _LETTERS[63 - FIRST_BLOCK - leading_zeros(traits & BLOCKS or OTHER_BODY)])
    elif out.state[_SPACE_DUE] and out.state[SIZE] != out.state[LABEL_START]:
        _put(out, SPACE)
    out.state[IN_LINE], out.state[_SPACE_DUE] = True, False


@step
def write_words(out: Output, html: Bytes, start: int, end: int, traits: int) -> None:
    for position in range(start, end):
        if html[position] <= SPACE:
            out.state[_SPACE_DUE] = True
            continue
        if out.state[_SPACE_DUE] or not out.state[IN_LINE]:
            _begin_word(out, traits)
        _put(out, html[position])
        if out.state[LINK_DEPTH] and not traits & ASIDE:
            out.text[out.state[_LINK_START]] = marks.OPEN


@step
def separate(out: Output, traits: int) -> None:
    if traits & BREAKS and out.state[IN_LINE] and not out.state[LINK_DEPTH]:
        _put(out, marks.NEWLINE)
        out.state[IN_LINE] = False
    elif traits & (BREAKS | SEPARATES):
        out.state[_SPACE_DUE] = True


@step
def _write_title(out: Output, html: Bytes, start: int, end: int, encoded: bool) -> None:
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
def open_link(out: Output, html: Bytes, address: Address, traits: int) -> None:
    """A link stays an aside until it shows a word that is not one."""
    start, end, encoded = find_target(html, out.tag, address)
    if start == end:
        return
    _begin_word(out, traits)
    out.state[LINK_DEPTH] = out.state[DEPTH]
    out.state[_LINK_START] = min(out.state[SIZE], len(out.text) - 1)
    _put(out, marks.OPEN_ASIDE)
    _write_title(out, html, start, end, encoded)
    _put(out, marks.LABEL)
    out.state[LABEL_START] = out.state[SIZE]
    out.state[ALT_START], out.state[ALT_END] = out.tag[TITLE], out.tag[TITLE + 1]


@step
def close_link(out: Output, html: Bytes) -> None:
    """Name a link that shows only an image. With a colon, it most likely leads to that image."""
    state, has_colon = out.state, False
    if state[SIZE] == state[LABEL_START]:
        for position in range(state[_LINK_START], state[SIZE]):
            has_colon |= out.text[position] == _COLON
        if not has_colon:
            write_words(out, html, state[ALT_START], state[ALT_END], ASIDE)
    _put(out, marks.CLOSE)
    state[LINK_DEPTH] = 0


@step
def add_category(out: Output, traits: int) -> None:
    """Parsoid gives an address. A skin's list gives titles, which offline copies leave whole."""
    tag, count = out.tag, out.state[CATEGORY_LINKS]
    field = HREF if traits & CATEGORY else TITLE
    if count < len(out.categories):
        row = out.categories[count]
        row[0], row[1], row[2] = tag[field], tag[field + 1], traits
        out.state[CATEGORY_LINKS] += 1


@step
def _is_icon(html: Bytes, tag: Int64s, side: int) -> bool:
    pixels = 0
    for position in range(tag[side], tag[side + 1]):
        pixels = min(10 * pixels + (html[position] - _ZERO) % 10, MIN_IMAGE_PIXELS)
    return 0 < pixels < MIN_IMAGE_PIXELS


@step
def add_image(out: Output, html: Bytes, traits: int) -> None:
    tag, count = out.tag, out.state[IMAGES]
    if traits & (FOOTNOTE | NAVIGATION | HATNOTE) or tag[SRC] == tag[SRC + 1]:
        return
    if count < len(out.images) and not (_is_icon(html, tag, WIDTH) or _is_icon(html, tag, HEIGHT)):
        out.images[count, 0], out.images[count, 1] = tag[SRC], tag[SRC + 1]
        out.state[IMAGES] += 1
