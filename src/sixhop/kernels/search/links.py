"""Read the neighbours of a node from packed lists.

A list is sorted and stored as the gaps between its members, all in as many bits as its widest gap
needs. One width per list keeps decoding free of branches: a load, a shift, a mask and an add.
Every reader goes through `locate` and `follow`, which stay in bounds even on a damaged file:

    bit, end, width = locate(links, node)
    neighbour = 0
    while bit < end:
        neighbour = follow(links, neighbour, bit, width)
        bit += width
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bools, Bytes, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import load_word, prefetch, signed

WIDTH_BITS = 5
POSITION_MASK = (1 << 58) - 1
SPARE_BYTES = 8  # After the last list, so that a whole word can be loaded anywhere.
LISTS_AHEAD, BYTES_AHEAD = 4, 768
WIDEST_PAIR = 28


class Links(NamedTuple):
    """`starts[node]` is the bit position of the node's list, then its width less one in 5 bits."""

    starts: Int64s
    bits: Bytes


Directions = tuple[Links, Links]  # Indexed by FORWARD and BACKWARD.


@step
def _start(links: Links, node: int) -> int:
    return links.starts[node] >> WIDTH_BITS & POSITION_MASK


@step
def locate(links: Links, node: int) -> tuple[int, int, int]:
    """Return where the node's list starts and ends, and the width of its gaps, all in bits."""
    end = min(_start(links, node + 1), 8 * (len(links.bits) - SPARE_BYTES))
    return _start(links, node), end, (links.starts[node] & ((1 << WIDTH_BITS) - 1)) + 1


@step
def gap(links: Links, position: int, width: int) -> int:
    return load_word(links.bits, position >> 3) >> (position & 7) & ((1 << width) - 1)


@step
def two_gaps(links: Links, position: int, width: int) -> tuple[int, int]:
    """Return a gap and the next with one load. `width` is at most WIDEST_PAIR."""
    word, mask = load_word(links.bits, position >> 3) >> (position & 7), (1 << width) - 1
    return word & mask, word >> width & mask


@step
def follow(links: Links, previous: int, position: int, width: int) -> int:
    """Return the neighbour at `position`, given the one before it (0 for the first)."""
    return min(previous + gap(links, position, width), len(links.starts) - 2)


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
    start = _start(links, node) >> 3
    for byte in range(
        start & ~63, min((_start(links, node + 1) >> 3) + 8, start + BYTES_AHEAD), 64
    ):
        prefetch(links.bits, byte)


@step
def prefetch_ahead(links: Links, nodes: UInt32s, position: int) -> None:
    """Start loading what a walk through `nodes`, now at `position`, will soon read."""
    prefetch(links.starts, nodes[min(position + 2 * LISTS_AHEAD, len(nodes) - 1)])
    first = position + LISTS_AHEAD if position else 0
    for node in nodes[first : position + LISTS_AHEAD + 1]:
        prefetch_list(links, signed(node))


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
