"""Find one shortest path.

No parent is stored per node. Children enter the queue in the order of their parents, so one number
per expanded node, the length of the queue afterwards, lets a binary search find any parent.
"""

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed
from sixhop.kernels.search.frontier import (
    DEPTH,
    NO_PATH,
    UNSEEN,
    Workspace,
    begin,
    mark_of,
    open_queue,
    retreat,
    set_mark,
)
from sixhop.kernels.search.links import Directions
from sixhop.kernels.search.probe import meet_once, place_after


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
def _trace(work: Workspace, side: int, in_frontier: int, distance: int, route: UInt32s) -> None:
    position = work.level_starts[side, work.extents[side, DEPTH]] + in_frontier
    for depth in range(work.extents[side, DEPTH], -1, -1):
        route[depth if side == FORWARD else distance - depth] = work.queues[side, position]
        if depth:
            position = _parent(work, side, depth - 1, position)


@step
def _finish(graph: Directions, work: Workspace, target: int, limit: int, route: UInt32s) -> int:
    target_mark = begin(work, BACKWARD, target)
    distance, contact, position, node = meet_once(graph, work, limit)
    if distance != NO_PATH:
        beyond = work.extents[contact, DEPTH] + 1
        route[beyond if contact == FORWARD else distance - beyond] = node
    for side in range(2):
        if distance != NO_PATH:
            last = position if side == contact else place_after(graph, work, side, node)
            _trace(work, side, last, distance, route)
        retreat(work, side, 0)
    set_mark(work.marks, target, target_mark)
    return distance


@kernel
def find_path(
    graph: Directions, work: Workspace, source: int, target: int, limit: int, route: UInt32s
) -> int:
    """Return the distance or NO_PATH, and write the path's nodes to the start of `route`."""
    if source == target:
        route[0] = source
        return 0
    source_mark = begin(work, FORWARD, source)
    distance = _finish(graph, work, target, limit, route)
    set_mark(work.marks, source, source_mark)
    return distance


@kernel
def find_path_from_any(
    graph: Directions, work: Workspace, sources: UInt32s, target: int, limit: int, route: UInt32s
) -> int:
    """Like `find_path`, from the nearest of the sources that is not banned. None is the target."""
    count = 0
    for source in sources:
        if mark_of(work.marks, signed(source)) == UNSEEN:
            set_mark(work.marks, signed(source), FORWARD + 1)
            work.queues[FORWARD, count] = source
            count += 1
    open_queue(work, FORWARD, count)
    return _finish(graph, work, target, limit, route)
