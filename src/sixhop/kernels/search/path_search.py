"""Find one shortest path from any of some nodes to any of some others.

No parent is stored per node. Children enter the queue in the order of their parents, so one number
per expanded node, the length of the queue afterwards, lets a binary search find any parent.
"""

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed
from sixhop.kernels.search.frontier import (
    BANNED,
    DEPTH,
    NO_PATH,
    Workspace,
    frontier,
    mark_of,
    open_queue,
    retreat,
    set_mark,
    set_marks,
)
from sixhop.kernels.search.links import ANY_NODE, Directions
from sixhop.kernels.search.meeting import meet
from sixhop.kernels.search.sieve import neighbour_of, position_of


@step
def _parent(work: Workspace, side: int, depth: int, child: int) -> int:
    """Return the queue position, at `depth`, of the node that reached position `child`."""
    low, high = signed(work.level_starts[side, depth]), work.level_starts[side, depth + 1] - 1
    while low < high:
        middle = (low + high) >> 1
        if work.child_ends[side, middle] > child:
            high = middle
        else:
            low = middle + 1
    return low


@step
def _place_before(work: Workspace, side: int, links: int, node: int) -> int:
    """Return where in a side's frontier one of its `links` to the node starts, or else the node."""
    nodes, position = frontier(work, side), 0
    for link in work.links[side][:links]:
        position = position_of(link, nodes)
        if link & ANY_NODE == node:
            break
    while not links and position < len(nodes) - 1 and nodes[position] != node:
        position += 1
    return position


@step
def _trace(work: Workspace, side: int, in_frontier: int, distance: int, route: UInt32s) -> None:
    position = work.level_starts[side, work.extents[side, DEPTH]] + in_frontier
    for depth in range(work.extents[side, DEPTH], -1, -1):
        route[depth if side == FORWARD else distance - depth] = work.queues[side, position]
        if depth:
            position = _parent(work, side, depth - 1, position)


@step
def _open(work: Workspace, side: int, count: int) -> tuple[int, int]:
    """Start a side at the first nodes of its queue, and move the banned among them to the front.

    Return how many those are, and a node that the other side starts at too, or NO_PATH.
    """
    queue, banned, shared = work.queues[side], 0, NO_PATH
    for position in range(count):
        node = signed(queue[position])
        mark = mark_of(work.marks, node)
        set_mark(work.marks, node, side + 1)
        if mark == BANNED:
            queue[position], queue[banned] = queue[banned], node
            banned += 1
        elif mark == 2 - side and shared == NO_PATH:
            shared = node
    open_queue(work, side, count)
    return banned, shared


@kernel
def find_path(
    graph: Directions, work: Workspace, sources: int, targets: int, limit: int, route: UInt32s
) -> int:
    """Return the distance or NO_PATH, and write the path's nodes to the start of `route`.

    The queues start with so many `sources` and `targets`, which may be banned.
    """
    banned_sources, _ = _open(work, FORWARD, sources)
    banned_targets, shared = _open(work, BACKWARD, targets)
    if shared != NO_PATH:
        route[0], distance = shared, 0
    else:
        distance, forward, backward = meet(graph, work, limit, True)
        if distance != NO_PATH:
            contact = FORWARD if forward else BACKWARD
            node = neighbour_of(work.links[contact, 0], graph[contact])
            beyond = work.extents[contact, DEPTH] + 1
            route[beyond if contact == FORWARD else distance - beyond] = node
            for side in range(2):
                links = forward if side == FORWARD else backward
                _trace(work, side, _place_before(work, side, links, node), distance, route)
    for side in range(2):
        retreat(work, side, 0)
    set_marks(work.marks, work.queues[FORWARD][:banned_sources], BANNED)
    set_marks(work.marks, work.queues[BACKWARD][:banned_targets], BANNED)
    return distance
