"""Find one meeting of the two searches, if possible without marking their last and largest level.

That level is read only to prove that no shorter path exists, and marking it misses the cache at
every link. So it is first read against a sieve of the other frontier, leaving most of its nodes in
a small table. Any link from the other frontier to one of those then ends a shortest path. If none
turns up soon, the level is expanded after all.
"""

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.jit import step
from sixhop.kernels.machine import signed, unsigned
from sixhop.kernels.search.frontier import (
    BANNED,
    DEPTH,
    NO_PATH,
    NODE_COST_BITS,
    TABLE_BITS,
    Workspace,
    expand,
    frontier,
    mark_of,
    next_side,
)
from sixhop.kernels.search.links import Directions, Links, gap, has_link, locate, prefetch_ahead

SLOT = (1 << TABLE_BITS) - 1
MIN_WEIGHT = 12_000  # Bits. A lighter level is marked sooner than the tables are cleared.
MAX_PROBES = 3  # On a graph of long paths they all fail.
PATIENCE = 4  # Times the weight of the level, for finding a link into it.
NOWHERE = -1


@step
def _tag(node: int) -> int:
    return node >> TABLE_BITS & 0x7FFF | 0x8000


@step
def _skim(links: Links, work: Workspace, side: int) -> tuple[int, int]:
    """Like `expand`, but note the level in the table, where one node may displace another."""
    nodes, sieve, table, last = frontier(work, side), work.sieve, work.table, len(links.starts) - 2
    for slot in range(SLOT + 1):
        sieve[slot] = table[slot] = 0
    for node in frontier(work, 1 - side):
        sieve[unsigned(node & SLOT)] = 1
    for position in range(len(nodes)):
        prefetch_ahead(links, nodes, position)
        bit, end, width = locate(links, signed(nodes[position]))
        neighbour = 0
        while bit < end:
            neighbour += gap(links, bit, width)
            bit += width
            table[unsigned(neighbour & SLOT)] = _tag(neighbour)
            if (
                sieve[unsigned(neighbour & SLOT)]
                and mark_of(work.marks, min(neighbour, last)) == 2 - side
            ):
                return position, min(neighbour, last)
    return NOWHERE, NOWHERE


@step
def _reach_table(links: Links, work: Workspace, side: int, bits: int) -> tuple[int, int]:
    """Return a link from the frontier to a node in the table, reading only so many bits."""
    nodes, last = frontier(work, side), len(links.starts) - 2
    for position in range(len(nodes)):
        prefetch_ahead(links, nodes, position)
        bit, end, width = locate(links, signed(nodes[position]))
        end, neighbour = min(end, bit + bits), 0
        bits -= NODE_COST_BITS + end - bit
        while bit < end:
            neighbour += gap(links, bit, width)
            bit += width
            is_noted = work.table[unsigned(neighbour & SLOT)] == _tag(neighbour)
            if is_noted and mark_of(work.marks, min(neighbour, last)) != BANNED:
                return position, min(neighbour, last)
        if bits <= 0:
            break
    return NOWHERE, NOWHERE


@step
def _linking_to(links: Links, nodes: UInt32s, wanted: int) -> int:
    for position in range(len(nodes)):
        if has_link(links, signed(nodes[position]), wanted):
            return position
    return NOWHERE


@step
def meet_once(graph: Directions, work: Workspace, limit: int) -> tuple[int, int, int, int]:
    """Return the distance or NO_PATH, a side, a position in its frontier, and a node after that.

    The node is in the other frontier, or else one link from it.
    """
    probes = MAX_PROBES
    while True:
        side, weight = next_side(graph, work, limit)
        if side == NO_PATH:
            return NO_PATH, 0, 0, 0
        depths = work.extents[FORWARD, DEPTH] + work.extents[BACKWARD, DEPTH]
        if probes and weight > MIN_WEIGHT + 32 * len(frontier(work, 1 - side)):
            probes -= 1
            position, node = _skim(graph[side], work, side)
            if position != NOWHERE:
                return depths + 1, side, position, node
            if depths + 1 >= limit:
                return NO_PATH, 0, 0, 0
            position, node = _reach_table(graph[1 - side], work, 1 - side, PATIENCE * weight)
            # Only among half a billion nodes can two have the same slot and tag.
            if position != NOWHERE and _linking_to(graph[side], frontier(work, side), node) >= 0:
                return depths + 2, 1 - side, position, node
        position, node = expand(graph[side], work, side)
        if position != NO_PATH:
            return depths + 1, side, position, node


@step
def place_after(graph: Directions, work: Workspace, side: int, node: int) -> int:
    """Return the position in a side's frontier of `node`, or else of a node that leads to it."""
    nodes = frontier(work, side)
    if mark_of(work.marks, node) != side + 1:
        return max(_linking_to(graph[side], nodes, node), 0)
    position = 0
    while position < len(nodes) - 1 and nodes[position] != node:
        position += 1
    return position
