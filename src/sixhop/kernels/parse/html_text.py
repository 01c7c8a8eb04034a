"""Turn a wiki page's HTML into marked text, in one pass and without building a tree.

Rules give each element traits, which are bits. An element hands some down to its children, so the
top of the stack says all about a run of text: whether it shows, and in what kind of block.
End tags must match, as MediaWiki's do. If they do not, the caller is told to repair the page.
Character references are left as they are.
"""

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import leading_zeros
from sixhop.kernels.parse.cursor import at, byte_set
from sixhop.kernels.parse.html_links import Address
from sixhop.kernels.parse.html_output import (
    ALT_END,
    ALT_START,
    CONTENT_FOUND,
    DEPTH,
    IMAGES,
    IN_LINE,
    LABEL_START,
    LINK_DEPTH,
    MAX_DEPTH,
    SIZE,
    Output,
    add_category,
    add_image,
    close_link,
    open_link,
    separate,
    shows,
    write_words,
)
from sixhop.kernels.parse.html_tags import (
    ALT,
    ASIDE,
    ATTRIBUTES,
    BLOCKS,
    BREAKS,
    CATEGORIES,
    CATEGORY,
    CONTENTS,
    FACTS,
    FIRST_FACT,
    HIDDEN,
    IMAGE,
    INHERITED,
    LESS,
    LINK,
    NAME,
    NAVIGATION,
    NO_LINK,
    OPTIONAL_END,
    RAW,
    SHOWN,
    SKIPPED,
    SLASH,
    TRAITS,
    VOID,
    next_tag,
    read_name,
    read_tag,
    skip_raw_text,
    skip_tag,
)

MAX_ATTRIBUTES = 256


START, INSIDE, END = range(3)  # The columns of a fact.
DONE, MISNESTED, UNCLOSED, TOO_COMPLEX = range(4)

_LETTER = byte_set(bytes(byte for byte in range(128) if chr(byte).isalpha()))
_DECLARES = byte_set(b"!?")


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
    return (own if own & BREAKS else own & ~BLOCKS) | parent & INHERITED


@step
def _push(out: Output, html: Bytes, address: Address) -> None:
    state, tag = out.state, out.tag
    traits = _in_context(tag[TRAITS], out.stack[state[DEPTH], TRAITS])
    content = tag[TRAITS] & CONTENTS
    if content and content >= 2 * state[CONTENT_FOUND]:
        state[CONTENT_FOUND] = 1 << 63 - leading_zeros(content)
        state[SIZE] = state[IMAGES] = state[IN_LINE] = state[LINK_DEPTH] = 0
        state[LABEL_START] = 0
        traits &= ~(SKIPPED | ASIDE | BLOCKS)
    state[DEPTH] += 1
    out.stack[state[DEPTH], NAME], out.stack[state[DEPTH], TRAITS] = tag[NAME], traits
    if traits & CATEGORY or (traits & LINK and traits & CATEGORIES):
        add_category(out, traits)
    if not shows(out, traits):
        return
    separate(out, traits)
    if traits & LINK and not traits & NO_LINK and not state[LINK_DEPTH]:
        open_link(out, html, address, traits)
    if tag[ALT + 1] > tag[ALT] and state[LINK_DEPTH]:
        state[ALT_START], state[ALT_END] = tag[ALT], tag[ALT + 1]
    if traits & IMAGE:
        add_image(out, html, traits)


@step
def _pop(out: Output, html: Bytes, depth: int, position: int) -> None:
    """Close the element at `depth`, and any inside it."""
    state = out.state
    while state[DEPTH] >= depth:
        traits = out.stack[state[DEPTH], TRAITS]
        if state[LINK_DEPTH] == state[DEPTH]:
            close_link(out, html)
        if shows(out, traits):
            separate(out, traits)
        _note_facts(out, traits, END, position)
        state[DEPTH] -= 1


@step
def _depth_of(out: Output, name: int) -> int:
    """Find an open element, looking past those that need no end tag. 0 stands for none."""
    depth = out.state[DEPTH]
    while depth and out.stack[depth, NAME] != name:
        depth = depth - 1 if out.stack[depth, TRAITS] & OPTIONAL_END else 0
    return depth


@kernel
def mark_up(html: Bytes, rules: Int64s, address: Address, out: Output) -> int:
    """Fill `out`, and return DONE or what is wrong with the page."""
    position, status, state, tag = 0, DONE, out.state, out.tag
    while position < len(html):
        start, following, closing = position, at(html, position + 1), 0
        is_tag = html[position] == LESS
        if is_tag and following == SLASH:
            closing = _depth_of(out, read_name(html, position + 2)[0])
            status = status if closing == state[DEPTH] > 0 else MISNESTED
            position = skip_tag(html, position)
        elif is_tag and _DECLARES[following]:
            position = skip_tag(html, position)
        elif is_tag and _LETTER[following]:
            position = read_tag(html, position + 1, rules, tag)
            if state[DEPTH] == MAX_DEPTH or tag[ATTRIBUTES] > MAX_ATTRIBUTES:
                return TOO_COMPLEX
            sibling = _depth_of(out, tag[NAME]) if tag[TRAITS] & OPTIONAL_END else 0
            if sibling:  # It was left open. Only its depth matters, as the page is read again.
                state[DEPTH], state[LINK_DEPTH], status = sibling - 1, 0, MISNESTED
            _push(out, html, address)
            _note_facts(out, tag[TRAITS], START, start)
            _note_facts(out, tag[TRAITS], INSIDE, position)
            if tag[TRAITS] & VOID:
                closing, start = state[DEPTH], position
            elif tag[TRAITS] & RAW:
                position = skip_raw_text(html, position, tag[NAME])
        else:
            position = next_tag(html, position + 1)
            if shows(out, out.stack[state[DEPTH], TRAITS]):
                write_words(out, html, start, position, out.stack[state[DEPTH], TRAITS])
        if closing:
            _pop(out, html, closing, start)
    separate(out, BREAKS)
    return UNCLOSED if state[DEPTH] else status
