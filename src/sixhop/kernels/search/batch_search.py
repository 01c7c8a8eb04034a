"""Find the distances of many pairs, in groups that share a source.

A group first grows one ball around its source, as large as the group's size can pay for. A target
inside the ball is a lookup; any other has only to be searched until it touches the ball.
"""

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Int32s, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import prefetch
from sixhop.kernels.search.frontier import (
    ANY_WEIGHT,
    DEPTH,
    LENGTH,
    WEIGHT_SAMPLES,
    Workspace,
    begin,
    expand,
    frontier,
    mark_of,
    retreat,
    set_mark,
    weigh,
)
from sixhop.kernels.search.links import Directions, Links, prefetch_list
from sixhop.kernels.search.meeting import meet

BALL_BITS_PER_PAIR = 24_000


@step
def _grow_ball(links: Links, work: Workspace, budget: int, limit: int, depth_of: UInt32s) -> None:
    while True:
        nodes = frontier(work, FORWARD)
        for node in nodes:
            depth_of[node] = work.extents[FORWARD, DEPTH]
        budget -= weigh(links, nodes, len(nodes) // WEIGHT_SAMPLES + 1, ANY_WEIGHT)
        if budget < 0 or not len(nodes) or work.extents[FORWARD, DEPTH] + 1 >= limit:
            return
        expand(links, work, FORWARD)


@step
def _distance_to_ball(graph: Directions, work: Workspace, target: int, limit: int) -> int:
    depth, length = work.extents[FORWARD, DEPTH], work.extents[FORWARD, LENGTH]
    target_mark = begin(work, BACKWARD, target)
    distance = meet(graph, work, limit, True)[0]
    retreat(work, BACKWARD, 0)
    set_mark(work.marks, target, target_mark)
    retreat(work, FORWARD, length)
    work.extents[FORWARD, DEPTH] = depth
    return distance


@step
def _prefetch_ends(graph: Directions, pairs: Int64s, pair: int) -> None:
    """A search begins with four cache misses in a row, which the searches before it can hide."""
    for side in range(2):
        prefetch(graph[side].starts, pairs[min(pair + 2, len(pairs) - 1), side])
        prefetch_list(graph[side], pairs[min(pair + 1, len(pairs) - 1), side])


@kernel
def find_distances(
    graph: Directions,
    work: Workspace,
    pairs: Int64s,
    group_starts: Int64s,
    limit: int,
    depth_of: UInt32s,
    distances: Int32s,
) -> None:
    """Fill `distances` for the groups given. A banned target must be in a group of its own."""
    for group in range(len(group_starts) - 1):
        first, last = group_starts[group], group_starts[group + 1]
        source = pairs[first, 0]
        source_mark = begin(work, FORWARD, source)
        _grow_ball(graph[FORWARD], work, (last - first - 1) * BALL_BITS_PER_PAIR, limit, depth_of)
        for pair in range(first, last):
            _prefetch_ends(graph, pairs, pair)
            target = pairs[pair, 1]
            in_ball = mark_of(work.marks, target) == FORWARD + 1
            distances[pair] = (
                depth_of[target] if in_ball else _distance_to_ball(graph, work, target, limit)
            )
        retreat(work, FORWARD, 0)
        set_mark(work.marks, source, source_mark)
