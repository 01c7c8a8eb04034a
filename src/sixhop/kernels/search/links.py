"""Read the neighbours of a node from packed lists.

A list is sorted and stored as the gaps between its members, all in as many bits as its widest gap
needs. One width per list keeps decoding free of branches: a load, a shift, a mask and an add.
Every reader goes through `locate` and `follow`, which stay in bounds even on a damaged file:

    bit, end, width = locate(links, node)
    neighbour = 0
    while bit < end:
        neighbour = follow(links, neighbour, bit, width)
        bit += width

`fold` does the same in fewer instructions, for a reader that never stops at a certain neighbour.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from sixhop.kernels.arrays import Bools, Bytes, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import load_word, prefetch_far, signed, unsigned

WIDTH_BITS = 5
POSITION_MASK = (1 << 58) - 1
SPARE_BYTES = 8  # After the last list, so that a whole word can be loaded anywhere.
STARTS_AHEAD, PAGES_AHEAD, LISTS_AHEAD, BYTES_AHEAD = 12, 6, 2, 1024
NODE_COST_BITS = 256  # Opening a list takes as long as reading this much of one.
WIDEST_PAIR = 28  # Two such gaps fit in a word, wherever in a byte they start.
ANY_NODE = (1 << 32) - 1
Context = TypeVar("Context")


class Links(NamedTuple):
    """`starts[node]` is the bit position of the node's list, then its width less one in 5 bits."""

    starts: Int64s
    bits: Bytes


Directions = tuple[Links, Links]  # Indexed by FORWARD and BACKWARD.


@step
def _start(links: Links, node: int) -> int:
    return links.starts[unsigned(node)] >> WIDTH_BITS & POSITION_MASK


@step
def locate(links: Links, node: int) -> tuple[int, int, int]:
    """Return where the node's list starts and ends, and the width of its gaps, all in bits."""
    end = min(_start(links, node + 1), 8 * (len(links.bits) - SPARE_BYTES))
    return _start(links, node), end, (links.starts[unsigned(node)] & ((1 << WIDTH_BITS) - 1)) + 1


@step
def gap(links: Links, position: int, width: int) -> int:
    return load_word(links.bits, position >> 3) >> (position & 7) & ((1 << width) - 1)


@step
def follow(links: Links, previous: int, position: int, width: int) -> int:
    """Return the neighbour at `position`, given the one before it (0 for the first)."""
    return min(previous + gap(links, position, width), len(links.starts) - 2)


@step
def fold(
    links: Links,
    bit: int,
    end: int,
    width: int,
    neighbour: int,
    last: int,
    visit: Callable[[Context, int, int], int],
    context: Context,
    total: int,
) -> tuple[int, int, int]:
    """Do `total = visit(context, total, neighbour)` up to `end`, or to just past the node `last`.

    Return the bit, neighbour and total reached. A damaged file's neighbours may be out of range.
    """
    # Eight gaps take whole bytes, so each eight are loaded and shifted as the first were.
    byte, phase, mask = bit >> 3, bit & 7, (1 << width) - 1
    stop = end - 7 * width - phase if width <= WIDEST_PAIR else 0
    while 8 * byte < stop and neighbour <= last:
        for pair in range(4):
            offset = phase + 2 * pair * width
            word = load_word(links.bits, byte + (offset >> 3)) >> (offset & 7)
            neighbour += word & mask
            total = visit(context, total, neighbour)
            neighbour += word >> width & mask
            total = visit(context, total, neighbour)
        byte += width
    bit = 8 * byte + phase
    while bit < end and neighbour <= last:
        neighbour += gap(links, bit, width)
        total = visit(context, total, neighbour)
        bit += width
    return bit, neighbour, total


@step
def degree(links: Links, node: int) -> int:
    start, end, width = locate(links, node)
    return max(end - start, 0) // width


@step
def has_link(links: Links, node: int, wanted: int) -> bool:
    bit, end, width = locate(links, node)
    neighbour = 0
    while bit < end:
        neighbour += gap(links, bit, width)
        if neighbour >= wanted:
            return neighbour == wanted
        bit += width
    return False


@step
def prefetch_list(links: Links, node: int) -> None:
    byte = _start(links, node) >> 3
    last = min((_start(links, node + 1) >> 3) + 7, byte + BYTES_AHEAD)
    if last - byte < 64:
        prefetch_far(links.bits, byte)
        prefetch_far(links.bits, last)
        return
    while byte < last + 64:  # Four lines at a time, so that most lists take one turn.
        for line in range(4):
            prefetch_far(links.bits, min(byte + 64 * line, last))
        byte += 4 * 64


@step
def prefetch_ahead(links: Links, nodes: UInt32s, position: int) -> None:
    """Start loading what a walk through `nodes`, now at `position`, will soon read.

    A list's start comes first, then its first line, and then the rest. The first line gets the
    page's address translated, and until then the others would only fill the queue of misses.
    """
    if not position:
        for node in nodes[:STARTS_AHEAD]:
            prefetch_far(links.starts, node)
        for node in nodes[:PAGES_AHEAD]:
            prefetch_far(links.bits, _start(links, signed(node)) >> 3)
        for node in nodes[:LISTS_AHEAD]:
            prefetch_list(links, signed(node))
    last = len(nodes) - 1
    prefetch_far(links.starts, nodes[unsigned(min(position + STARTS_AHEAD, last))])
    node = nodes[unsigned(min(position + PAGES_AHEAD, last))]
    prefetch_far(links.bits, _start(links, signed(node)) >> 3)
    if position + LISTS_AHEAD <= last:
        prefetch_list(links, signed(nodes[unsigned(position + LISTS_AHEAD)]))


@kernel
def count_neighbours(links: Links, nodes: Int64s, degrees: Int64s) -> None:
    for position, node in enumerate(nodes):
        degrees[position] = degree(links, node)


@kernel
def list_neighbours(links: Links, nodes: Int64s, neighbours: UInt32s) -> None:
    """Write the nodes' lists one after another. `neighbours` has the length of all together."""
    count = 0
    for node in nodes:
        start, _, width = locate(links, node)
        neighbour = 0
        for member in range(degree(links, node)):
            neighbour = follow(links, neighbour, start + member * width, width)
            neighbours[count] = neighbour
            count += 1


@kernel
def find_links(links: Links, pairs: Int64s, linked: Bools) -> None:
    for row in range(len(pairs)):
        linked[row] = has_link(links, pairs[row, 0], pairs[row, 1])
