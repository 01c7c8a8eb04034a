"""List the links that lead from one set of nodes to another, reading as little as possible.

A link can be found from either end. Hubs have long lists, but also low numbers, which puts them at
the start of everyone else's sorted list. So the links of one set's hubs are found by reading just
the starts of the other set's lists, and only the rest of its nodes have their own lists read.
"""

from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.jit import step
from sixhop.kernels.machine import leading_zeros, signed
from sixhop.kernels.search.frontier import (
    ANY_WEIGHT,
    LEVEL,
    UNSEEN,
    Ends,
    Workspace,
    lighter_side,
    mark_of,
    set_marks,
)
from sixhop.kernels.search.links import NODE_COST_BITS, Directions, Links, locate
from sixhop.kernels.search.sieve import neighbour_of, position_of, sieve_of, sift

WANTED = 1
SIZE_CLASSES = 33  # A node's class is the bit length of its number.
HUB_CLASS, CLASS_SAMPLES = 12, 64
WORTH_SPLITTING = 3  # Times the cost of opening every list of both sets.


@step
def _read(links: Links, work: Workspace, ends: Ends, side: int, found: UInt32s, count: int) -> int:
    """Read the lists of one side, each only as far as the other side's highest number."""
    nodes, wanted, last = ends[side], ends[1 - side], 0
    sieve = sieve_of(work.sieves[0], wanted, work.links[LEVEL])
    set_marks(work.marks, wanted, WANTED)
    for node in wanted:
        last = max(last, signed(node))
    cursor = 0, 0, 0
    while cursor[0] < len(nodes) and len(wanted):
        cursor, passed = sift(links, nodes, cursor, ANY_WEIGHT, last, sieve, 0)
        for link in sieve.links[:passed]:
            neighbour = neighbour_of(link, links)
            if mark_of(work.marks, neighbour) == WANTED and count < len(found):
                found[count, side] = nodes[position_of(link, nodes)]
                found[count, 1 - side] = neighbour
                count += 1
    set_marks(work.marks, wanted, UNSEEN)
    return count


@step
def _weigh_classes(links: Links, nodes: UInt32s, weights: Int64s) -> None:
    """Set `weights[c]` to the cost of reading the lists of the nodes in class c and above."""
    weights[:] = 0
    stride = len(nodes) // CLASS_SAMPLES + 1
    for position, node in enumerate(nodes):
        size_class = 64 - leading_zeros(signed(node))
        # Each look misses the cache, so only the hubs, who weigh the most, are all looked at.
        share = 1 if size_class <= HUB_CLASS else stride if position % stride == 0 else 0
        if share:
            start, end, _ = locate(links, signed(node))
            weights[size_class] += share * (NODE_COST_BITS + end - start)
    for size_class in range(SIZE_CLASSES - 2, -1, -1):
        weights[size_class] += weights[size_class + 1]


@step
def _plan(graph: Directions, ends: Ends, weights: Int64s) -> tuple[int, int]:
    """Return the side to read, and the number below which its nodes are left to the other side."""
    side, cost = lighter_side(graph, ends, ANY_WEIGHT)
    hub_limit, nodes = 0, len(graph[0].starts) - 1
    if cost < WORTH_SPLITTING * NODE_COST_BITS * (len(ends[0]) + len(ends[1])):
        return side, hub_limit
    for split in range(2):
        _weigh_classes(graph[split], ends[split], weights[split])
    for split in range(2):
        links, openings = graph[split], NODE_COST_BITS * len(ends[1 - split])
        for size_class in range(63 - leading_zeros(nodes)):
            limit = 1 << size_class
            # The hubs' share of all links is also their share of a typical list of the other side.
            share = locate(links, limit)[0] / (8 * len(links.bits))
            starts = openings + int(share * (weights[1 - split, 0] - openings))
            if starts + weights[split, size_class + 1] < cost:
                side, hub_limit, cost = split, limit, starts + weights[split, size_class + 1]
    return side, hub_limit


@step
def _move_to_front(nodes: UInt32s, limit: int) -> int:
    """Put the nodes below `limit` first, and return how many they are."""
    count = 0
    for position, node in enumerate(nodes):
        nodes[position], nodes[count] = nodes[count], node
        count += node < limit
    return count


@step
def join(
    graph: Directions, work: Workspace, ends: Ends, weights: Int64s, found: UInt32s, count: int
) -> int:
    """Append to the `count` links in `found` while there is room, and return the new count.

    The nodes must be unmarked, and are reordered.
    """
    split, hub_limit = _plan(graph, ends, weights)
    hubs = _move_to_front(ends[split], hub_limit)
    for side in range(2):
        part = ends[split][hubs:] if side == split else ends[split][:hubs]
        narrowed = (part, ends[1]) if split == 0 else (ends[0], part)
        count = _read(graph[side], work, narrowed, side, found, count)
    return count
