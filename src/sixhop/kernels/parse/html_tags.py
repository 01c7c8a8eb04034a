"""Read one HTML tag: its name, the attributes that matter, and the traits that rules give it.

A rule gives traits to a tag name (`p`) or to one token of an attribute (`class=navbox`). Names
and tokens are hashed as they are passed, so all rules together cost one look-up for each.
"""

from collections.abc import Mapping

import numpy as np

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import step
from sixhop.kernels.parse.cursor import at, byte_set, seek, skip_past, skip_spaces, word

# Each trait is a bit. These are of the element itself.
VOID = 1
RAW, OPTIONAL_END, BREAKS, SEPARATES, LINK, NO_LINK = 1 << np.arange(1, 7)
IMAGE, HIDDEN, SHOWN = 1 << np.arange(7, 10)
# Traits that it hands down. Of the kinds of block, the highest that applies wins.
SKIPPED, ASIDE = 1 << 10, 1 << 11
FIRST_BLOCK = 12
PARAGRAPH, LIST_ITEM, OTHER_BODY, HEADING, INFOBOX, FOOTNOTE, NAVIGATION, HATNOTE = (
    1 << FIRST_BLOCK + np.arange(8)
)
BLOCKS = 2 * HATNOTE - PARAGRAPH
# The article is in the first element of the highest of these. A higher one starts the text again.
CONTENT, BETTER_CONTENT, BEST_CONTENT = 1 << np.arange(20, 23)
CONTENTS = CONTENT | BETTER_CONTENT | BEST_CONTENT
# An element that names a category, and those in which every link does.
CATEGORY, CATEGORIES, HIDDEN_CATEGORIES = 1 << np.arange(23, 26)
INHERITED = SKIPPED | ASIDE | BLOCKS | CONTENTS | CATEGORIES | HIDDEN_CATEGORIES
# Each higher bit is a fact: the place of the first element that has it is noted for the caller.
FIRST_FACT, FACTS = 32, 16

NAME, TRAITS, ATTRIBUTES = range(3)  # The fields of a tag.
HREF, TITLE, ALT, SRC, WIDTH, HEIGHT = range(3, 15, 2)  # Each value's start, and then its end.
TAG_FIELDS = HEIGHT + 2

LESS, GREATER, SLASH, EQUALS, SEMICOLON, SPACE, QUOTE, APOSTROPHE = b"<>/=; \"'"
_SLOTS = 2048
_PRIME, _MASK = 0x100000001B3, (1 << 62) - 1
_WHITE = bytes(range(SPACE + 1))
_ENDS_NAME, _ENDS_VALUE = byte_set(_WHITE + b"/=>"), byte_set(_WHITE + b">")
_OPENS_TAG = byte_set(b"<")
_LOWER = word(bytes(range(256)).lower())
_COMMENT_END, _TAG_END = word(b"-->"), word(b">")
_DASH = ord("-")


def _digest(text: str) -> int:
    digest = 0
    for byte in text.lower().encode():
        digest = (digest ^ byte) * _PRIME & _MASK
    return digest


_KEPT = np.array([_digest(name) for name in ("href", "title", "alt", "src", "width", "height")])
_STYLE = _digest("style")


def rule_table(rules: Mapping[str, int]) -> Int64s:
    """Return an open hash table of digests and traits. `class=` says that classes have rules."""
    table = np.zeros((_SLOTS, 2), np.int64)
    attributes = {selector.partition("=")[0] + "=": 1 for selector in rules if "=" in selector}
    for selector, traits in {**rules, **attributes}.items():
        slot = _digest(selector) % _SLOTS
        while table[slot, 0]:
            slot = (slot + 1) % _SLOTS
        table[slot] = _digest(selector), traits
    return table


@step
def _extend(digest: int, byte: int) -> int:
    return (digest ^ _LOWER[byte]) * _PRIME & _MASK


@step
def _traits(rules: Int64s, digest: int) -> int:
    slot = digest % _SLOTS
    while rules[slot, 0] and rules[slot, 0] != digest:
        slot = (slot + 1) % _SLOTS
    return rules[slot, 1]


@step
def read_name(html: Bytes, position: int) -> tuple[int, int]:
    """Return the digest of the name that starts here, and its end."""
    digest = 0
    while position < len(html) and not _ENDS_NAME[html[position]]:
        digest = _extend(digest, html[position])
        position += 1
    return digest, position


@step
def _read_value(html: Bytes, position: int) -> tuple[int, int, int]:
    """Return the start and end of the value after an attribute's name, and where to go on."""
    position = skip_spaces(html, position)
    if at(html, position) != EQUALS:
        return position, position, position
    start = skip_spaces(html, position + 1)
    quote = at(html, start)
    if quote != QUOTE and quote != APOSTROPHE:
        end = seek(html, start, _ENDS_VALUE)
        return start, end, end
    end = start + 1
    while end < len(html) and html[np.uint64(end)] != quote:
        end += 1
    return start + 1, end, end + 1


@step
def _token_traits(html: Bytes, start: int, end: int, name: int, rules: Int64s) -> int:
    prefix = _extend(name, EQUALS)
    if not _traits(rules, prefix):
        return 0
    traits, digest = 0, prefix
    for position in range(start, end + 1):
        byte = html[position] if position < end else SEMICOLON
        if byte == SEMICOLON or (byte <= SPACE and name != _STYLE):
            traits |= _traits(rules, digest) if digest != prefix else 0
            digest = prefix
        elif byte > SPACE:
            digest = _extend(digest, byte)
    return traits


@step
def read_tag(html: Bytes, position: int, rules: Int64s, tag: Int64s) -> int:
    """Fill `tag` from the start tag whose name is at `position`, and return its end."""
    tag[:] = 0
    tag[NAME], position = read_name(html, position)
    tag[TRAITS] = _traits(rules, tag[NAME])
    while position < len(html) and html[position] != GREATER:
        if _ENDS_NAME[html[position]]:
            if html[position] == SLASH and at(html, position + 1) == GREATER:
                tag[TRAITS] |= VOID
            position += 1
            continue
        name, position = read_name(html, position)
        start, end, position = _read_value(html, position)
        tag[ATTRIBUTES] += 1
        tag[TRAITS] |= _token_traits(html, start, end, name, rules)
        for kept in range(len(_KEPT)):
            if _KEPT[kept] == name:
                tag[HREF + 2 * kept], tag[HREF + 2 * kept + 1] = start, end
    return min(position + 1, len(html))


@step
def next_tag(html: Bytes, position: int) -> int:
    return seek(html, position, _OPENS_TAG)


@step
def skip_tag(html: Bytes, position: int) -> int:
    """Return the end of the end tag, declaration or comment that starts here."""
    if at(html, position + 2) == _DASH and at(html, position + 3) == _DASH:
        return skip_past(html, position + 2, _COMMENT_END)
    return skip_past(html, position, _TAG_END)


@step
def skip_raw_text(html: Bytes, position: int, name: int) -> int:
    """Return the start of the end tag of a script or style, in which `<` opens nothing."""
    while position < len(html):
        start = next_tag(html, position)
        position = start + 1
        if at(html, position) == SLASH:
            found, position = read_name(html, position + 1)
            if found == name:
                return start
    return len(html)
