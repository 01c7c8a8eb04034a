"""List the links that lead from one set of nodes to another, reading as little as possible.

A link can be found from either end. Hubs have long lists, but also low numbers, which puts them at
the start of everyone else's sorted list. So the links of one set's hubs are found by reading just
the starts of the other set's lists, and only the rest of its nodes have their own lists read.
"""

import numpy as np

from sixhop.kernels.frontier import (
    NO_LIMIT,
    NODE_COST_BITS,
    UNSEEN,
    Ends,
    lighter_side,
    mark_of,
    set_mark,
    set_marks,
)
from sixhop.kernels.jit import step
from sixhop.kernels.links import Directions, Links, follow, locate, prefetch_ahead
from sixhop.kernels.machine import leading_zeros, signed

WANTED = 1
SIZE_CLASSES = 33  # A node's class is the bit length of its number.
WORTH_SPLITTING = 3  # Times the cost of opening every list of both sets.


@step
def _read(
    links: Links, marks: np.ndarray, ends: Ends, side: int, found: np.ndarray, count: int
) -> int:
    """Read the lists of one side, each only as far as the other side's highest number."""
    nodes, wanted = ends[side], ends[1 - side]
    last_wanted = 0
    for node in wanted:
        set_mark(marks, signed(node), WANTED)
        last_wanted = max(last_wanted, signed(node))
    for position in range(len(nodes) if len(wanted) else 0):
        prefetch_ahead(links, nodes, position)
        bit, end, width = locate(links, signed(nodes[position]))
        neighbour = 0
        while bit < end:
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            if neighbour > last_wanted:
                break
            if mark_of(marks, neighbour) == WANTED and count < len(found):
                found[count, side], found[count, 1 - side] = nodes[position], neighbour
                count += 1
    set_marks(marks, wanted, UNSEEN)
    return count


@step
def _weigh_classes(links: Links, nodes: np.ndarray, weights: np.ndarray) -> None:
    """Set `weights[c]` to the cost of reading the lists of the nodes in class c and above."""
    weights[:] = 0
    for node in nodes:
        start, end, _ = locate(links, signed(node))
        weights[64 - leading_zeros(signed(node))] += NODE_COST_BITS + end - start
    for size_class in range(SIZE_CLASSES - 2, -1, -1):
        weights[size_class] += weights[size_class + 1]


@step
def _plan(graph: Directions, ends: Ends, weights: np.ndarray) -> tuple[int, int]:
    """Return the side to read, and the number below which its nodes are left to the other side."""
    side, cost = lighter_side(graph, ends, NO_LIMIT)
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
def _move_to_front(nodes: np.ndarray, limit: int) -> int:
    """Put the nodes below `limit` first, and return how many they are."""
    count = 0
    for position, node in enumerate(nodes):
        nodes[position], nodes[count] = nodes[count], node
        count += node < limit
    return count


@step
def join(
    graph: Directions,
    marks: np.ndarray,
    ends: Ends,
    weights: np.ndarray,
    found: np.ndarray,
    count: int,
) -> int:
    """Append to the `count` links in `found` while there is room, and return the new count.

    The nodes must be unmarked, and are reordered. `weights` is scratch, 2 by SIZE_CLASSES.
    """
    split, hub_limit = _plan(graph, ends, weights)
    hubs = _move_to_front(ends[split], hub_limit)
    for side in range(2):
        part = ends[split][hubs:] if side == split else ends[split][:hubs]
        narrowed = (part, ends[1]) if split == 0 else (ends[0], part)
        count = _read(graph[side], marks, narrowed, side, found, count)
    return count
