"""Find every link that lies on a shortest path, and count the paths.

The links between the frontiers of the two searches are the middle layer or two. Each further
layer joins the nodes known to be on a path to the next level towards an end. The paths are counted
by summing along the links, so they are never listed.
"""

from typing import NamedTuple

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Bytes, Float64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed
from sixhop.kernels.search.frontier import (
    DEPTH,
    NO_PATH,
    NODE_COST_BITS,
    UNSEEN,
    Workspace,
    begin,
    expand,
    frontier,
    level,
    mark_of,
    next_side,
    retreat,
    set_mark,
    set_marks,
    weigh,
)
from sixhop.kernels.search.join import CLASS_SAMPLES, WANTED, Scratch, join, new_scratch
from sixhop.kernels.search.links import Directions
from sixhop.kernels.search.middle import (
    NO_ROOM,
    TOUCHED,
    Buffers,
    filter_mask,
    gather,
    mark_buffered,
    meetings,
    new_buffers,
)

TAIL, HEAD = FORWARD, BACKWARD  # The columns of a link.
MIN_WEIGHT = 4000  # Bits. A lighter level is marked sooner than the filters are emptied.
MAX_GATHERED = 4  # Levels. On a graph of long paths, all but the last would be read twice.
PATIENCE = (
    4  # Times what it costs to open the lists of a level, for reading the other side's whole.
)


class DagMemory(NamedTuple):
    links: UInt32s
    ways: Float64s
    scratch: Scratch
    buffers: Buffers


def new_dag_memory(nodes: int, links: int) -> DagMemory:
    return DagMemory(
        np.empty((links, 2), np.uint32),
        np.empty(nodes, np.float64),
        new_scratch(nodes),
        new_buffers(nodes),
    )


@step
def _narrow(marks: Bytes, layer: UInt32s, side: int, nodes: UInt32s) -> int:
    """Overwrite a level with those of its nodes that the layer's links touch. Return how many."""
    count = 0
    for link in range(len(layer)):
        node = signed(layer[link, side])
        if mark_of(marks, node) == UNSEEN:
            set_mark(marks, node, WANTED)
            nodes[count] = node
            count += 1
    set_marks(marks, nodes[:count], UNSEEN)
    return count


@step
def _reverse(links: UInt32s) -> None:
    for link in range(len(links) // 2):
        for end in range(2):
            links[link, end], links[-1 - link, end] = links[-1 - link, end], links[link, end]


@step
def _meet(graph: Directions, work: Workspace, limit: int, dag: DagMemory) -> tuple[int, int, int]:
    """Return the distance or NO_PATH, and the sizes of the two layers between the frontiers.

    Those are written, the one nearer the target first. If one link parts the frontiers, none is.
    """
    gathers, apart = MAX_GATHERED, False
    while True:
        side, weight = next_side(graph, work, limit)
        depths = work.extents[FORWARD, DEPTH] + work.extents[BACKWARD, DEPTH]
        if side == NO_PATH:
            return NO_PATH, 0, 0
        length, mask = NO_ROOM, filter_mask(dag.buffers, weight)
        if gathers and weight > MIN_WEIGHT:
            gathers -= 1
            length = gather(graph[side], work, side, dag.buffers, mask, apart)
        apart = False
        if length == TOUCHED or (length == NO_ROOM and expand(graph[side], work, side)[0] >= 0):
            return depths + 1, 0, 0
        if length == NO_ROOM:
            continue
        if depths + 1 >= limit:
            return NO_PATH, 0, 0
        others, most = frontier(work, 1 - side), PATIENCE * NODE_COST_BITS * length
        if weigh(graph[1 - side], others, len(others) // CLASS_SAMPLES + 1, most) <= most:
            near, count = meetings(
                graph[1 - side], work, side, dag.buffers, mask, length, dag.links
            )
            if count > 0:
                if side == FORWARD:
                    _reverse(dag.links[:count])
                first = near if side == FORWARD else count - near
                return depths + 2, first, count - first
            apart = count == 0
        mark_buffered(work, side, dag.buffers, length)


@step
def _collect(graph: Directions, work: Workspace, dag: DagMemory, first: int, second: int) -> int:
    """Write the layers in order from the source, and return how many links they hold."""
    count = first + second
    if not count:
        ends = frontier(work, FORWARD), frontier(work, BACKWARD)
        first = second = count = join(graph, work.marks, ends, dag.scratch, dag.links, 0)
    for side in range(2):
        layer = dag.links[count - (first if side == FORWARD else second) : count]
        for depth in range(work.extents[side, DEPTH], 0, -1):
            inner, outer = level(work, side, depth), level(work, side, depth - 1)
            inner = inner[: _narrow(work.marks, layer, side, inner)]
            ends = (outer, inner) if side == FORWARD else (inner, outer)
            before = count
            if depth > 1:
                count = join(graph, work.marks, ends, dag.scratch, dag.links, count)
            for node in inner[
                : len(dag.links) - count if depth == 1 else 0
            ]:  # All link to the end.
                dag.links[count, side], dag.links[count, 1 - side] = outer[0], node
                count += 1
            layer = dag.links[before:count]
        if side == FORWARD:
            _reverse(dag.links[:count])
    return count


@step
def count_ways(
    links: UInt32s | list[list[int]], target: int, ways: Float64s | dict[int, int]
) -> None:
    """Count each node's paths to the target. Uncompiled, on a dict, this never overflows."""
    for link in range(len(links)):
        ways[links[link][TAIL]] = ways[links[link][HEAD]] = 0
    ways[target] = 1
    for link in range(len(links) - 1, -1, -1):
        ways[links[link][TAIL]] += ways[links[link][HEAD]]


@kernel
def find_all_paths(
    graph: Directions, work: Workspace, source: int, target: int, limit: int, dag: DagMemory
) -> tuple[int, int, float]:
    """Return the distance or NO_PATH, the number of links written, and the paths as a float.

    If `dag.links` comes back full, it may have been too small.
    """
    if source == target:
        return 0, 0, 1.0
    source_mark, target_mark = begin(work, FORWARD, source), begin(work, BACKWARD, target)
    distance, first, second = _meet(graph, work, limit, dag)
    for side in range(2):
        retreat(work, side, 0)
    links = _collect(graph, work, dag, first, second) if distance != NO_PATH else 0
    set_mark(work.marks, source, source_mark)
    set_mark(work.marks, target, target_mark)
    dag.ways[source] = 0
    count_ways(dag.links[:links], target, dag.ways)
    return distance, links, dag.ways[source]
