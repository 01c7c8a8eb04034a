"""Read the lists of many nodes against a set, where looking at marks would miss the cache.

A sieve is a Bloom filter with one hash, the low bits of a node, and is small enough to stay in the
nearest cache. It passes every node that it has noted, and about one in a hundred others. Whether a
link passes is never branched on: the link is written regardless, and counted if it does.

A link is one word. Its high half is the position of its node among those read, and its low half is
the neighbour, so that adding a gap gives the next link.
"""

from collections.abc import Callable
from typing import NamedTuple

from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.jit import step, view
from sixhop.kernels.machine import leading_zeros, signed, unsigned
from sixhop.kernels.search.links import (
    ANY_NODE,
    NODE_COST_BITS,
    Context,
    Links,
    fold,
    locate,
    prefetch_ahead,
)

BITS_PER_NODE = 128
Cursor = tuple[int, int, int]  # A position among the nodes, the bits read of its list, and a link.


class Sieve(NamedTuple):
    bits: Int64s
    mask: int  # For the index of a word.
    links: Int64s  # Where to write those that are kept.


@view
def new_sieve(bits: Int64s, size: int, links: Int64s) -> Sieve:
    """Empty at least `size` of the bits, if there are so many."""
    words = min(1 << 64 - leading_zeros(size >> 6), len(bits))
    for word in range(words):
        bits[unsigned(word)] = 0
    return Sieve(bits, words - 1, links)


@step
def note(sieve: Sieve, node: int) -> None:
    sieve.bits[unsigned(node >> 6 & sieve.mask)] |= 1 << (node & 63)


@view
def sieve_of(bits: Int64s, nodes: UInt32s, links: Int64s) -> Sieve:
    sieve = new_sieve(bits, BITS_PER_NODE * len(nodes), links)
    for node in nodes:
        note(sieve, signed(node))
    return sieve


@step
def passes(sieve: Sieve, node: int) -> int:
    return sieve.bits[unsigned(node >> 6 & sieve.mask)] >> (node & 63) & 1


@step
def _keep_if_noted(sieve: Sieve, count: int, link: int) -> int:
    sieve.links[unsigned(count)] = link
    return count + passes(sieve, link)


@step
def position_of(link: int, nodes: UInt32s) -> int:
    """This and `neighbour_of` stay in range where the gaps of a damaged file add up to too much."""
    return min(link >> 32, len(nodes) - 1)


@step
def neighbour_of(link: int, links: Links) -> int:
    return min(link & ANY_NODE, len(links.starts) - 2)


@step
def read(
    links: Links,
    nodes: UInt32s,
    cursor: Cursor,
    budget: int,
    last: int,
    keep: Callable[[Context, int, int], int],
    context: Context,
    count: int,
    room: int,
) -> tuple[Cursor, int]:
    """Add to the `count` links kept, until the nodes, the `budget` of bits or the `room` runs out.

    A list is left soon after it passes the node `last`. Return where to go on, and the new count.
    """
    position, done, link = cursor
    while position < len(nodes) and budget > 0 and count < room:
        if not done:
            prefetch_ahead(links, nodes, position)
            link = position << 32
        start, end, width = locate(links, signed(nodes[position]))
        first, last_link = start + done, position << 32 | last
        stop = min(end, first + min(budget, (room - count) * width))
        bit, link, count = fold(links, first, stop, width, link, last_link, keep, context, count)
        budget -= NODE_COST_BITS + bit - first
        done = bit - start if bit < end and link <= last_link else 0
        position += not done
    return (position, done, link), count


@step
def sift(
    links: Links, nodes: UInt32s, cursor: Cursor, budget: int, last: int, sieve: Sieve, count: int
) -> tuple[Cursor, int]:
    """`read` the links that pass."""
    return read(links, nodes, cursor, budget, last, _keep_if_noted, sieve, count, len(sieve.links))
