"""Find every meeting of the two searches, if possible without marking their last and largest level.

As `probe` does for one meeting, that level is read without marks, which miss the cache at every
link. It goes into a buffer, repeats and all, and into a filter of bits that fits the cache. The
other frontier's lists are read against that filter. The few links that pass make a second filter,
for the buffer, and only what passes both is matched by marks. If nothing does, the level is marked
from the buffer.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.jit import step
from sixhop.kernels.machine import leading_zeros, signed, unsigned
from sixhop.kernels.search.frontier import (
    DEPTH,
    LENGTH,
    UNSEEN,
    Workspace,
    frontier,
    mark_of,
    set_mark,
)
from sixhop.kernels.search.links import (
    WIDEST_PAIR,
    Links,
    gap,
    locate,
    prefetch_ahead,
    two_gaps,
)
from sixhop.kernels.search.probe import SLOT

MOST_NODES, MOST_LINKS = 1 << 20, 1 << 17
FILTER_BITS_PER_BIT = 2  # Of the lists read. That is some 50 for each node, so few others pass.
TOUCHED, NO_ROOM = -1, -2


class Buffers(NamedTuple):
    level: UInt32s
    filter: Int64s
    passed: UInt32s  # Links from the other frontier.


def new_buffers(nodes: int) -> Buffers:
    size = min(nodes * nodes, MOST_NODES)
    return Buffers(
        np.empty(size, np.uint32),
        np.empty(1 << max(nodes.bit_length() - 6, 0), np.int64),
        np.empty((min(size, MOST_LINKS), 2), np.uint32),
    )


@step
def filter_mask(buffers: Buffers, weight: int) -> int:
    return min(FILTER_BITS_PER_BIT << 64 - leading_zeros(weight), 64 * len(buffers.filter)) - 1


@step
def _empty(bits: Int64s, mask: int) -> None:
    for word in range((mask >> 6) + 1):
        bits[unsigned(word)] = 0


@step
def _note(bits: Int64s, mask: int, node: int) -> None:
    bits[unsigned(node >> 6 & mask >> 6)] |= 1 << (node & 63)


@step
def _passes(bits: Int64s, mask: int, node: int) -> int:
    """The answer is the lowest bit."""
    return bits[unsigned(node >> 6 & mask >> 6)] >> (node & 63)


@step
def gather(
    links: Links, work: Workspace, side: int, buffers: Buffers, mask: int, apart: bool
) -> int:
    """Buffer a side's next level. Return its length, NO_ROOM, or TOUCHED at the other frontier.

    `apart` says that the frontiers are known not to touch.
    """
    others = frontier(work, 1 - side)
    nodes, sieve, last = frontier(work, side), work.sieve, len(links.starts) - 2
    child_ends, length = work.child_ends[side], 0
    _empty(buffers.filter, mask)
    for slot in range(SLOT + 1):
        sieve[unsigned(slot)] = 0
    for node in others[: 0 if apart else len(others)]:
        sieve[unsigned(node & SLOT)] = 1
    for position in range(len(nodes)):
        prefetch_ahead(links, nodes, position)
        bit, end, width = locate(links, signed(nodes[position]))
        if end - bit > (len(buffers.level) - length) * width:
            return NO_ROOM
        neighbour = 0
        while bit < end:
            neighbour += gap(links, bit, width)
            bit += width
            buffers.level[unsigned(length)] = neighbour
            length += 1
            _note(buffers.filter, mask, neighbour)
            if (
                sieve[unsigned(neighbour & SLOT)]
                and mark_of(work.marks, min(neighbour, last)) == 2 - side
            ):
                return TOUCHED
        child_ends[position] = length
    return length


@step
def _sift(links: Links, nodes: UInt32s, buffers: Buffers, mask: int) -> int:
    """List the links from the nodes that pass the filter. Return how many, or NO_ROOM."""
    bits, passed, count, last = buffers.filter, buffers.passed, 0, len(links.starts) - 2
    for position in range(len(nodes)):
        prefetch_ahead(links, nodes, position)
        bit, end, width = locate(links, signed(nodes[position]))
        neighbour = 0
        while bit < end:
            # Most links go by four at a time, with one branch.
            while bit + 3 * width < end and width <= WIDEST_PAIR:
                first, second = two_gaps(links, bit, width)
                third, fourth = two_gaps(links, bit + 2 * width, width)
                first += neighbour
                second += first
                third += second
                fourth += third
                if 1 & (
                    _passes(bits, mask, first)
                    | _passes(bits, mask, second)
                    | _passes(bits, mask, third)
                    | _passes(bits, mask, fourth)
                ):
                    break
                neighbour, bit = fourth, bit + 4 * width
            if count + 4 > len(passed):
                return NO_ROOM
            stop = min(bit + 4 * width, end)
            while bit < stop:
                neighbour += gap(links, bit, width)
                bit += width
                passed[unsigned(count), 0], passed[unsigned(count), 1] = (
                    nodes[position],
                    min(neighbour, last),
                )
                count += _passes(bits, mask, neighbour) & 1
    return count


@step
def meetings(
    links: Links,
    work: Workspace,
    side: int,
    buffers: Buffers,
    mask: int,
    length: int,
    found: UInt32s,
) -> tuple[int, int]:
    """List the links into the buffered level's nodes that the other frontier reaches along `links`.

    Those from this side's frontier come first. Return how many they are and how many all are, or
    NO_ROOM for both.
    """
    marks, own, other, last = work.marks, side + 1, 2 - side, len(links.starts) - 2
    sifted = _sift(links, frontier(work, 1 - side), buffers, mask)
    if sifted <= 0:
        return sifted, sifted
    _empty(buffers.filter, mask)
    for link in range(sifted):
        _note(buffers.filter, mask, signed(buffers.passed[link, 1]))
    nodes, parent, count = frontier(work, side), 0, 0
    for position in range(length):
        if _passes(buffers.filter, mask, signed(buffers.level[unsigned(position)])) & 1:
            while work.child_ends[side, parent] <= position:
                parent += 1
            node = min(signed(buffers.level[position]), last)
            if mark_of(marks, node) == UNSEEN:
                if count + sifted >= len(found):
                    return NO_ROOM, NO_ROOM
                found[count, side], found[count, 1 - side] = nodes[parent], node
                count += 1
    # A node that both frontiers reach goes from this side's mark to the other's.
    for link in range(count):
        set_mark(marks, signed(found[link, 1 - side]), own)
    far = 0
    for link in range(sifted if count else 0):
        if mark_of(marks, signed(buffers.passed[link, 1])) == own:
            buffers.passed[far, 0], buffers.passed[far, 1] = (
                buffers.passed[link, 0],
                buffers.passed[link, 1],
            )
            far += 1
    for link in range(count):
        set_mark(marks, signed(found[link, 1 - side]), UNSEEN)
    for link in range(far):
        set_mark(marks, signed(buffers.passed[link, 1]), other)
    near = 0
    for link in range(count):
        found[near, 0], found[near, 1] = found[link, 0], found[link, 1]
        near += mark_of(marks, signed(found[link, 1 - side])) == other
    for link in range(far):
        set_mark(marks, signed(buffers.passed[link, 1]), UNSEEN)
        found[near + link, 1 - side], found[near + link, side] = (
            buffers.passed[link, 0],
            buffers.passed[link, 1],
        )
    return near, near + far


@step
def mark_buffered(work: Workspace, side: int, buffers: Buffers, length: int) -> None:
    """Make the buffered level a side's frontier. It does not touch the other side."""
    marks, queue, last = work.marks, work.queues[side], work.queues.shape[1] - 3
    depth, queued = work.extents[side, DEPTH], work.extents[side, LENGTH]
    for position in range(length):
        node = min(signed(buffers.level[unsigned(position)]), last)
        is_new = mark_of(marks, node) == UNSEEN
        marks[unsigned(node >> 2)] |= (side + 1) * is_new << 2 * (node & 3)
        queue[unsigned(queued)] = node
        queued += is_new
    work.extents[side, DEPTH], work.extents[side, LENGTH] = depth + 1, queued
    work.level_starts[side, depth + 2] = queued
