"""Breadth-first search of the whole graph, one level at a time, in one of three ways.

While the frontier is small, its nodes push along their links into a queue. When it is larger, each
thread scatters a share of its links into a bitmap of its own. Once it is very large, each node not
yet reached pulls instead: it looks for a reached node among its sources and stops at the first
(Beamer, "Direction-optimizing breadth-first search", 2012). Lists hold hubs first, and hubs are
reached early, so the first look usually succeeds. No way needs a lock.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Int32s, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import prefetch, signed, trailing_zeros, unsigned
from sixhop.kernels.search.frontier import ANY_WEIGHT, WEIGHT_SAMPLES, weigh
from sixhop.kernels.search.links import Links, follow, locate, prefetch_ahead, prefetch_list

PULL_LOOKAHEAD, SCATTER_LOOKAHEAD = 12, 4


class Traversal(NamedTuple):
    """The bitmaps are 64-bit words. A banned node is given a distance, but nothing goes through."""

    distances: Int32s
    unreached: Int64s
    banned: Int64s
    queue: UInt32s


@step
def _has(bitmap: Int64s, node: int) -> int:
    return bitmap[unsigned(node >> 6)] >> (node & 63) & 1


@kernel
def push(
    links: Links, traversal: Traversal, size: int, depth: int, max_weight: int
) -> tuple[int, int, int]:
    """Advance from the first `size` nodes of the queue until the frontier is empty or too heavy.

    Return the size and the depth of the frontier that is left, and where in the queue it starts.
    """
    distances, unreached, banned, queue = traversal
    first, length = 0, size
    while first < length:
        nodes = queue[first:length]
        if weigh(links, nodes, len(nodes) // (32 * WEIGHT_SAMPLES) + 1, ANY_WEIGHT) > max_weight:
            break
        first, depth = length, depth + 1
        for position in range(len(nodes)):
            prefetch_ahead(links, nodes, position)
            bit, end, width = locate(links, signed(nodes[position]))
            neighbour = 0
            while bit < end:
                neighbour = follow(links, neighbour, bit, width)
                bit += width
                queue[unsigned(length)] = neighbour
                length += _has(unreached, neighbour)
                unreached[unsigned(neighbour >> 6)] &= ~(1 << (neighbour & 63))
        reached, length = queue[first:length], first
        for node in reached:
            distances[node] = depth
            queue[length] = node
            length += 1 - _has(banned, signed(node))
    return length - first, depth, first


@kernel
def scatter(links: Links, frontier: Int64s, share: int, shares: int, reached: Int64s) -> None:
    """Set the bit of each neighbour of the nodes in one share of the frontier's words."""
    for word in range(share, len(frontier), shares):
        coming = min(word + SCATTER_LOOKAHEAD * shares, len(frontier) - 1)
        waiting = frontier[coming]
        while waiting:
            prefetch_list(links, 64 * coming + trailing_zeros(waiting))
            waiting &= waiting - 1
        waiting = frontier[word]
        while waiting:
            bit, end, width = locate(links, 64 * word + trailing_zeros(waiting))
            waiting &= waiting - 1
            neighbour = 0
            while bit < end:
                neighbour = follow(links, neighbour, bit, width)
                bit += width
                reached[unsigned(neighbour >> 6)] |= 1 << (neighbour & 63)


@kernel
def settle(traversal: Traversal, level: Int64s, depth: int, queued: bool) -> None:
    """Give `depth` to the nodes in a bitmap, and if `queued` put them at the start of the queue."""
    count = 0
    for word in range(len(level)):
        waiting = level[word]
        while waiting:
            node = 64 * word + trailing_zeros(waiting)
            waiting &= waiting - 1
            traversal.distances[unsigned(node)], traversal.queue[unsigned(count)] = depth, node
            count += queued


@kernel
def pull(
    sources: Links, traversal: Traversal, frontier: Int64s, depth: int, first: int, last: int
) -> None:
    """Give `depth` to each unreached node in these words that has a source in the frontier."""
    distances, unreached = traversal.distances, traversal.unreached
    for word in range(first, last):
        waiting = left = unreached[word]
        while waiting:
            offset = trailing_zeros(waiting)
            waiting &= waiting - 1
            node = 64 * word + offset
            prefetch(
                sources.bits,
                locate(sources, min(node + PULL_LOOKAHEAD, len(distances) - 1))[0] >> 3,
            )
            bit, end, width = locate(sources, node)
            neighbour = 0
            while bit < end:
                neighbour = follow(sources, neighbour, bit, width)
                bit += width
                if _has(frontier, neighbour):
                    distances[node] = depth
                    left &= ~(1 << offset)
                    break
        unreached[word] = left
