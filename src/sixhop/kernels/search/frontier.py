"""Grow two breadth-first searches towards each other until they touch.

Each round expands one whole level of the side that has fewer links to read, and stops at the first
node that the other side has reached (Pohl, "Bi-directional search", 1971). A node's state is a
two-bit mark, so that the marks of millions of nodes stay in the cache. Marks are undone by walking
the queues, so nothing costs time in proportion to the graph. A ban is a mark set beforehand.
"""

from typing import NamedTuple

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Bytes, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step, view
from sixhop.kernels.machine import signed, unsigned
from sixhop.kernels.search.links import (
    NODE_COST_BITS,
    Directions,
    Links,
    follow,
    locate,
    prefetch_ahead,
)

UNSEEN, BANNED = 0, 3  # A node that a side has reached is marked side + 1.
NO_PATH = -1
WEIGHT_SAMPLES = 12
CACHED_NODES = 1 << 17  # The marks of so few stay in the nearest cache, so no level is gathered.
MOST_BUFFERED = 1 << 19  # Links.
ANY_WEIGHT = 1 << 62
Ends = tuple[UInt32s, UInt32s]  # Some nodes of each side.


class Workspace(NamedTuple):
    """One search's memory. From `queues` to `links`, it is indexed by side first."""

    marks: Bytes
    queues: UInt32s
    level_starts: UInt32s  # Where each depth begins in the queue.
    child_ends: UInt32s  # How long the queue was once the node at this position was expanded.
    extents: Int64s  # The depth of the deepest whole level, and the length of the queue.
    links: Int64s  # Buffers for `sieve.read`: one for each side, and one for a whole level.
    sieves: Int64s  # The bits of two.
    latest: UInt32s  # These two are the hash table of a `meeting.Level`.
    earlier: UInt32s


DEPTH, LENGTH = 0, 1
LEVEL = 2


def new_marks(nodes: int) -> Bytes:
    return np.zeros(nodes // 4 + 1, np.uint8)


def new_workspace(nodes: int) -> Workspace:
    """Pages that a search never touches are never given memory."""
    queues, level_starts, child_ends = np.empty((3, 2, nodes + 2), np.uint32)
    # A level with more links than this repeats its nodes so often that marking is quicker.
    gathered = min(nodes // 4, MOST_BUFFERED) if nodes > CACHED_NODES else 0
    words = 1 << max(nodes.bit_length() - 6, 0)
    return Workspace(
        new_marks(nodes),
        queues,
        level_starts,
        child_ends,
        extents=np.zeros((2, 2), np.int64),
        links=np.empty((3, min(nodes * nodes + 1, MOST_BUFFERED)), np.int64),
        sieves=np.empty((2, words), np.int64),
        latest=np.empty(1 << gathered.bit_length(), np.uint32),
        earlier=np.empty(gathered, np.uint32),
    )


@step
def mark_of(marks: Bytes, node: int) -> int:
    return signed(marks[unsigned(node >> 2)]) >> 2 * (node & 3) & 3


@step
def is_banned(marks: Bytes, node: int) -> bool:
    """For searches that only read the marks. Those are empty where nothing is banned."""
    return len(marks) > 0 and mark_of(marks, node) == BANNED


@step
def set_mark(marks: Bytes, node: int, mark: int) -> None:
    byte, shift = unsigned(node >> 2), 2 * (node & 3)
    marks[byte] = marks[byte] & ~(3 << shift) | mark << shift


@step
def set_marks(marks: Bytes, nodes: UInt32s | Int64s, mark: int) -> None:
    for node in nodes:
        set_mark(marks, signed(node), mark)


@kernel
def mark_all(marks: Bytes, nodes: Int64s, mark: int) -> None:
    set_marks(marks, nodes, mark)


@kernel
def keep_unbanned(marks: Bytes, nodes: UInt32s) -> int:
    """Move the nodes that are not banned to the front, and return how many they are."""
    count = 0
    for node in nodes:
        nodes[unsigned(count)] = node
        count += mark_of(marks, signed(node)) != BANNED
    return count


@view
def level(work: Workspace, side: int, depth: int) -> UInt32s:
    return work.queues[side][work.level_starts[side, depth] : work.level_starts[side, depth + 1]]


@view
def frontier(work: Workspace, side: int) -> UInt32s:
    return level(work, side, work.extents[side, DEPTH])


@step
def open_queue(work: Workspace, side: int, length: int) -> None:
    """Make the first `length` nodes of a side's queue its level 0."""
    work.level_starts[side, 0], work.level_starts[side, 1] = 0, length
    work.extents[side, DEPTH], work.extents[side, LENGTH] = 0, length


@step
def begin(work: Workspace, side: int, node: int) -> int:
    """Start a side at `node`, even a banned one. Return the mark to give back to it afterwards."""
    mark = mark_of(work.marks, node)
    set_mark(work.marks, node, side + 1)
    work.queues[side, 0] = node
    open_queue(work, side, 1)
    return mark


@step
def retreat(work: Workspace, side: int, length: int) -> None:
    """Unmark all but the first `length` nodes of a side."""
    set_marks(work.marks, work.queues[side][length : work.extents[side, LENGTH]], UNSEEN)
    work.extents[side, LENGTH] = length


@step
def weigh(links: Links, nodes: UInt32s, stride: int, limit: int) -> int:
    """Estimate the cost of reading the nodes' lists from every `stride`th. Stop past `limit`."""
    weight = NODE_COST_BITS * len(nodes)
    for position in range(0, len(nodes), stride):
        if weight > limit:
            break
        start, end, _ = locate(links, signed(nodes[position]))
        weight += (end - start) * stride
    return weight


@step
def lighter_side(graph: Directions, ends: Ends, samples: int) -> tuple[int, int]:
    """Return the side whose nodes in `ends` have fewer links to read, and its weight."""
    few = FORWARD if len(ends[FORWARD]) <= len(ends[BACKWARD]) else BACKWARD
    many = 1 - few
    limit = weigh(graph[few], ends[few], len(ends[few]) // samples + 1, ANY_WEIGHT)
    weight = weigh(graph[many], ends[many], len(ends[many]) // samples + 1, limit)
    return (many, weight) if weight < limit else (few, limit)


@step
def expand(links: Links, work: Workspace, side: int) -> tuple[int, int]:
    """Add a level, or stop at the other side and return the link that reaches it.

    The link is a position in this side's frontier and a node of the other side.
    """
    marks, queue, nodes = work.marks, work.queues[side], frontier(work, side)
    depth, length = work.extents[side, DEPTH], work.extents[side, LENGTH]
    child_ends = work.child_ends[side][work.level_starts[side, depth] :]
    own, other = side + 1, 2 - side
    for position in range(len(nodes)):
        prefetch_ahead(links, nodes, position)
        bit, end, width = locate(links, signed(nodes[position]))
        neighbour = 0
        while bit < end:
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            mark = mark_of(marks, neighbour)
            if mark == other:
                work.extents[side, LENGTH] = length
                return position, neighbour
            # Whether a node is new is a coin toss, so write regardless and never branch on it.
            marks[unsigned(neighbour >> 2)] |= own << 2 * (neighbour & 3)
            queue[unsigned(length)] = neighbour
            length += mark == UNSEEN
        child_ends[position] = length
    work.extents[side, DEPTH], work.extents[side, LENGTH] = depth + 1, length
    work.level_starts[side, depth + 2] = length
    return NO_PATH, NO_PATH


@step
def next_side(graph: Directions, work: Workspace, limit: int) -> tuple[int, int]:
    """Return the side to expand and its weight, or NO_PATH if no path is within `limit`."""
    ends = frontier(work, FORWARD), frontier(work, BACKWARD)
    depths = work.extents[FORWARD, DEPTH] + work.extents[BACKWARD, DEPTH]
    if depths >= limit or not len(ends[FORWARD]) or not len(ends[BACKWARD]):
        return NO_PATH, 0
    return lighter_side(graph, ends, WEIGHT_SAMPLES)
