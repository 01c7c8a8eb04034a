"""Find the paths from some sources to the nearest few of many goals.

A breadth-first search sweeps outwards, and looks up each new node in a bitmap of the goals, so a
large set of them costs nothing to start from. Once the goals have fewer links than the frontier, a
second search grows back from all of them (Pohl, "Bi-directional search", 1971). No goal that is
left lies within the sum of the two depths, so each contact is a shortest path.

A node of the second search belongs to one goal, and may hide another behind it. That search
therefore starts afresh after a level in which a goal was found.
"""

from typing import NamedTuple

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Bools, Bytes, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed, unsigned
from sixhop.kernels.search.frontier import is_banned, mark_of, new_marks
from sixhop.kernels.search.links import NODE_COST_BITS, Directions, follow, locate, prefetch_ahead

FULL = -1
BOTH = 3  # The mark of a node that both sides have reached.
WEIGHT_SAMPLES = 24
START, END, LENGTH, DEPTH = range(4)  # The frontier is the part of a queue from START to END.
FOUND, WRITTEN = range(2)


class Goals(NamedTuple):
    nodes: UInt32s
    bits: Bytes


class Sweep(NamedTuple):
    """One search's memory. `queues`, `parents` and `extents` are indexed by side first."""

    marks: Bytes  # Two bits for each node: one for each side that has reached it.
    queues: UInt32s
    parents: UInt32s  # Positions in the queue.
    owners: UInt32s  # For each position in the backward queue, its goal.
    extents: Int64s
    is_found: Bools
    totals: Int64s
    routes: UInt32s  # The number of nodes of each route, and then those nodes.


def new_sweep(nodes: int, room: int) -> Sweep:
    """Pages that a search never touches are never given memory."""
    places = 2 * nodes + 1  # A goal may also lie on the way to another.
    queues, parents = np.empty((2, 2, places), np.uint32)
    return Sweep(
        new_marks(nodes),
        queues,
        parents,
        np.empty(places, np.uint32),
        np.zeros((2, 4), np.int64),
        np.zeros(nodes, bool),
        np.zeros(2, np.int64),
        np.empty(room, np.uint32),
    )


@step
def _weight(graph: Directions, ways: int, side: int, nodes: UInt32s) -> int:
    """Estimate the cost of reading the nodes' lists."""
    stride, bits = len(nodes) // WEIGHT_SAMPLES + 1, 0
    for position in range(0, len(nodes), stride):
        for way in range(ways):
            start, end, _ = locate(graph[side ^ way], signed(nodes[position]))
            bits += end - start
    return NODE_COST_BITS * len(nodes) + bits * stride


@step
def _unmark(marks: Bytes, side: int, node: int) -> None:
    marks[unsigned(node >> 2)] &= ~(side + 1 << 2 * (node & 3))


@step
def _retreat(sweep: Sweep, side: int, length: int) -> None:
    """Unmark all but the first `length` nodes of a side."""
    for node in sweep.queues[side][length : sweep.extents[side, LENGTH]]:
        _unmark(sweep.marks, side, signed(node))
    sweep.extents[side, LENGTH] = length


@step
def _forget(sweep: Sweep, side: int) -> None:
    _retreat(sweep, side, 0)
    sweep.extents[side][:] = 0


@step
def _open_goals(sweep: Sweep, goals: Goals) -> None:
    """They are not marked, so that a goal that has been found hides no other."""
    length = 0
    for goal in goals.nodes:
        sweep.queues[BACKWARD, length] = sweep.owners[length] = goal
        length += not (sweep.is_found[goal] or mark_of(sweep.marks, signed(goal)) & 1)
    sweep.extents[BACKWARD, END] = sweep.extents[BACKWARD, LENGTH] = length


@step
def _place(sweep: Sweep, side: int, node: int) -> int:
    """Return the position in a side's queue of a node of its frontier."""
    queue, position = sweep.queues[side], sweep.extents[side, START]
    while position < sweep.extents[side, END] - 1 and queue[unsigned(position)] != node:
        position += 1
    return position


@step
def _record(sweep: Sweep, side: int, position: int, goal: int, beyond: int) -> None:
    """Write the route through a side's new node, which has a place on the other if `beyond`."""
    nodes = sweep.extents[side, DEPTH] + 2 + beyond
    first = sweep.totals[WRITTEN] + 1
    sweep.totals[FOUND] += 1
    sweep.totals[WRITTEN] = first + nodes
    sweep.is_found[goal] = True
    if first + nodes > len(sweep.routes):
        return
    sweep.routes[first - 1] = nodes
    middle = sweep.extents[FORWARD, DEPTH] + (side == FORWARD)
    node = signed(sweep.queues[side, position])
    for each in range(2):
        steps = middle if each == FORWARD else nodes - 1 - middle
        at = position if each == side or not steps else _place(sweep, each, node)
        for distance in range(1, steps + 1):
            at = signed(sweep.parents[each, at])
            place = middle - distance if each == FORWARD else middle + distance
            sweep.routes[first + place] = sweep.queues[each, at]
    sweep.routes[first + middle] = node


@step
def _read(graph: Directions, ways: int, sweep: Sweep, side: int, position: int) -> bool:
    """Queue the new neighbours of one node. Tell whether the other side has reached any."""
    marks, queue, parents = sweep.marks, sweep.queues[side], sweep.parents[side]
    node, length = signed(queue[position]), sweep.extents[side, LENGTH]
    own, seen = side + 1, 0
    for way in range(ways):
        links = graph[side ^ way]
        bit, end, width = locate(links, node)
        neighbour = 0
        while bit < end:
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            mark = mark_of(marks, neighbour)
            marks[unsigned(neighbour >> 2)] |= own << 2 * (neighbour & 3)
            queue[unsigned(length)], parents[unsigned(length)] = neighbour, position
            length += mark & own == 0
            seen |= mark
    sweep.extents[side, LENGTH] = length
    return seen & 2 - side != 0


@step
def _withdraw(sweep: Sweep, position: int) -> int:
    """Return a position's goal, and unmark its part of the frontier, so that it is met once."""
    goal, extent = signed(sweep.owners[position]), sweep.extents[BACKWARD]
    while position > extent[START] and sweep.owners[position - 1] == goal:
        position -= 1
    while position < extent[END] and sweep.owners[position] == goal:
        _unmark(sweep.marks, BACKWARD, signed(sweep.queues[BACKWARD, position]))
        position += 1
    return goal


@step
def _look_ahead(bans: Bytes, goals: Goals, sweep: Sweep, first: int, count: int) -> None:
    """Among the forward side's newest nodes, find the goals, and the contacts with the other."""
    beyond = sweep.extents[BACKWARD, DEPTH]
    for position in range(first, sweep.extents[FORWARD, LENGTH]):
        node = signed(sweep.queues[FORWARD, unsigned(position)])
        if beyond:
            if mark_of(sweep.marks, node) != BOTH or is_banned(bans, node):
                continue
            goal = _withdraw(sweep, _place(sweep, BACKWARD, node))
        elif goals.bits[unsigned(node >> 3)] >> (node & 7) & 1:
            goal = node
        else:
            continue
        if sweep.totals[FOUND] < count and not sweep.is_found[goal]:
            _record(sweep, FORWARD, position, goal, beyond)


@step
def _look_back(bans: Bytes, sweep: Sweep, first: int, goal: int) -> None:
    """Among one goal's newest nodes, find a contact with the forward side."""
    beyond = sweep.extents[FORWARD, DEPTH]
    for position in range(first, sweep.extents[BACKWARD, LENGTH]):
        node = signed(sweep.queues[BACKWARD, unsigned(position)])
        if mark_of(sweep.marks, node) == BOTH and not _is_closed(bans, sweep, node):
            _record(sweep, BACKWARD, position, goal, beyond)
            _retreat(sweep, BACKWARD, first)
            return


@step
def _is_closed(bans: Bytes, sweep: Sweep, node: int) -> bool:
    """A banned source is open, but it can be met only while it is the frontier."""
    return sweep.extents[FORWARD, DEPTH] > 0 and is_banned(bans, node)


@step
def _expand(
    graph: Directions, ways: int, bans: Bytes, goals: Goals, sweep: Sweep, side: int, count: int
) -> None:
    extent = sweep.extents[side]
    frontier = sweep.queues[side][extent[START] : extent[END]]
    for place in range(len(frontier)):
        position, first = extent[START] + place, extent[LENGTH]
        goal = signed(sweep.owners[position]) if side == BACKWARD else 0
        if extent[DEPTH] and is_banned(bans, signed(frontier[place])):
            continue
        if side == BACKWARD and sweep.is_found[goal]:
            continue
        for way in range(ways):
            prefetch_ahead(graph[side ^ way], frontier, place)
        touches = _read(graph, ways, sweep, side, position)
        if side == BACKWARD:
            sweep.owners[first : extent[LENGTH]] = goal
            if touches:
                _look_back(bans, sweep, first, goal)
        elif touches or not sweep.extents[BACKWARD, DEPTH]:
            _look_ahead(bans, goals, sweep, first, count)
        if sweep.totals[FOUND] == count:
            return
    extent[START], extent[END], extent[DEPTH] = extent[END], extent[LENGTH], extent[DEPTH] + 1


@kernel
def find_nearest(
    graph: Directions,
    ways: int,
    bans: Bytes,
    goals: Goals,
    sweep: Sweep,
    sources: int,
    count: int,
    limit: int,
) -> int:
    """Write up to `count` routes of up to `limit` links. Return how much was written, or FULL.

    The forward queue starts with so many `sources`, which are never goals. They and the goals may
    be banned. With 2 `ways`, links are followed in both directions. After FULL, drop the memory.
    """
    extents, totals = sweep.extents, sweep.totals
    totals[:] = 0
    for node in sweep.queues[FORWARD][:sources]:
        sweep.marks[signed(node) >> 2] |= 1 << 2 * (signed(node) & 3)
    extents[FORWARD, END] = extents[FORWARD, LENGTH] = sources
    while totals[FOUND] < count and extents[FORWARD, DEPTH] + extents[BACKWARD, DEPTH] < limit:
        ahead = sweep.queues[FORWARD][extents[FORWARD, START] : extents[FORWARD, END]]
        behind = sweep.queues[BACKWARD][extents[BACKWARD, START] : extents[BACKWARD, END]]
        was_open, before = extents[BACKWARD, DEPTH] > 0, totals[FOUND]
        if not len(ahead) or (was_open and not len(behind)):
            break
        back = _weight(graph, ways, BACKWARD, behind if was_open else goals.nodes)
        side = signed(back < _weight(graph, ways, FORWARD, ahead))
        if side == BACKWARD and not was_open:
            _open_goals(sweep, goals)
        _expand(graph, ways, bans, goals, sweep, side, count)
        if was_open and totals[FOUND] > before:
            _forget(sweep, BACKWARD)
    for side in range(2):
        _forget(sweep, side)
    if totals[WRITTEN] > len(sweep.routes):
        return FULL
    end = 0
    while end < totals[WRITTEN]:
        end += signed(sweep.routes[end]) + 1
        sweep.is_found[sweep.routes[end - 1]] = False
    return end
