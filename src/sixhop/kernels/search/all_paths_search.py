"""Find every link that lies on a shortest path, and count the paths.

The links between the frontiers of the two searches are the middle layer or two. Each further
layer joins the nodes known to be on a path to the next level towards an end. The paths are counted
by summing along the links, so they are never listed.
"""

from typing import NamedTuple

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Bytes, Float64s, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed
from sixhop.kernels.search.frontier import (
    DEPTH,
    NO_PATH,
    UNSEEN,
    Workspace,
    begin,
    frontier,
    level,
    mark_of,
    retreat,
    set_mark,
    set_marks,
)
from sixhop.kernels.search.join import SIZE_CLASSES, WANTED, join
from sixhop.kernels.search.links import Directions
from sixhop.kernels.search.meeting import meet
from sixhop.kernels.search.sieve import neighbour_of, position_of

TAIL, HEAD = FORWARD, BACKWARD  # The columns of a link.


class DagMemory(NamedTuple):
    links: UInt32s
    ways: Float64s
    weights: Int64s


def new_dag_memory(nodes: int, links: int) -> DagMemory:
    weights = np.empty((2, SIZE_CLASSES), np.int64)
    return DagMemory(np.empty((links, 2), np.uint32), np.empty(nodes, np.float64), weights)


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
def _collect(
    graph: Directions, work: Workspace, dag: DagMemory, forward: int, backward: int
) -> int:
    """Write the layers in order from the source, and return how many links they hold.

    The sides met with so many links. Until the source is reached, the layers go towards it.
    """
    count = forward + backward
    if count > len(dag.links):
        return len(dag.links)
    if forward and backward:
        for side in range(2):
            nodes = frontier(work, side)
            layer = dag.links[backward:count] if side == FORWARD else dag.links[:backward]
            for row, link in enumerate(work.links[side][: len(layer)]):
                layer[row, side] = nodes[position_of(link, nodes)]
                layer[row, 1 - side] = neighbour_of(link, graph[side])
    else:
        ends = frontier(work, FORWARD), frontier(work, BACKWARD)
        forward = backward = count = join(graph, work, ends, dag.weights, dag.links, 0)
    for side in range(2):
        layer = dag.links[count - (forward if side == FORWARD else backward) : count]
        for depth in range(work.extents[side, DEPTH], 0, -1):
            inner, outer = level(work, side, depth), level(work, side, depth - 1)
            inner = inner[: _narrow(work.marks, layer, side, inner)]
            ends = (outer, inner) if side == FORWARD else (inner, outer)
            before = count
            if len(outer) > 1:
                count = join(graph, work, ends, dag.weights, dag.links, count)
            else:  # It reached them all.
                for node in inner[: len(dag.links) - count]:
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

    If the links fill `dag.links`, it was too small, and nothing in it may be used.
    """
    if source == target:
        return 0, 0, 1.0
    source_mark, target_mark = begin(work, FORWARD, source), begin(work, BACKWARD, target)
    distance, forward, backward = meet(graph, work, limit, False)
    for side in range(2):
        retreat(work, side, 0)
    links = _collect(graph, work, dag, forward, backward) if distance != NO_PATH else 0
    set_mark(work.marks, source, source_mark)
    set_mark(work.marks, target, target_mark)
    dag.ways[source] = 0
    if links < len(dag.links):
        count_ways(dag.links[:links], target, dag.ways)
    return distance, links, dag.ways[source]
