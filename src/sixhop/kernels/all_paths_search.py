"""Find every link that lies on a shortest path, and count the paths.

Once the two searches touch, the links between their frontiers are the middle layer. Each further
layer joins the nodes known to be on a path to the next level towards an end. A layer can be read
from either of its sides, and is read from the cheaper, which keeps clear of hubs' long lists.
"""

from typing import Any

import numpy as np

from sixhop.kernels.frontier import (
    DEPTH,
    NO_LIMIT,
    NO_PATH,
    UNSEEN,
    Workspace,
    begin,
    frontier,
    level,
    lighter_side,
    mark_of,
    meet,
    retreat,
    set_mark,
    set_marks,
)
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.links import BACKWARD, FORWARD, Directions, follow, locate, prefetch_ahead

WANTED = 1
TAIL, HEAD = FORWARD, BACKWARD  # The columns of a link.


@step
def _join(
    graph: Directions,
    marks: np.ndarray,
    ends: tuple[np.ndarray, np.ndarray],
    dag: np.ndarray,
    count: int,
) -> int:
    """Append the links from the first set of nodes to the second, while there is room."""
    side = lighter_side(graph, ends, NO_LIMIT)
    links, nodes, wanted = graph[side], ends[side], ends[1 - side]
    last_wanted = 0
    for node in wanted:
        set_mark(marks, np.int64(node), WANTED)
        last_wanted = max(last_wanted, np.int64(node))  # type: ignore[call-overload]
    for position in range(len(nodes)):
        prefetch_ahead(links, nodes, position)
        start, end, width = locate(links, np.int64(nodes[position]))
        neighbour = 0
        for bit in range(start, end, width):
            neighbour = follow(links, neighbour, bit, width)
            if neighbour > last_wanted:
                break
            if mark_of(marks, neighbour) == WANTED and count < len(dag):
                dag[count, side], dag[count, 1 - side] = nodes[position], neighbour
                count += 1
    set_marks(marks, wanted, UNSEEN)
    return count


@step
def _narrow(marks: np.ndarray, layer: np.ndarray, side: int, nodes: np.ndarray) -> int:
    """Overwrite a level with those of its nodes that the layer's links touch. Return how many."""
    count = 0
    for link in range(len(layer)):
        node = np.int64(layer[link, side])
        if mark_of(marks, node) == UNSEEN:
            set_mark(marks, node, WANTED)
            nodes[count] = node
            count += 1
    set_marks(marks, nodes[:count], UNSEEN)
    return count


@step
def _reverse(dag: np.ndarray) -> None:
    for link in range(len(dag) // 2):
        for end in range(2):
            dag[link, end], dag[-1 - link, end] = dag[-1 - link, end], dag[link, end]


@step
def _collect(graph: Directions, work: Workspace, dag: np.ndarray) -> int:
    """Write the layers in order from the source, and return how many links they hold."""
    middle = count = _join(graph, work.marks, (frontier(work, 0), frontier(work, 1)), dag, 0)
    for side in range(2):
        layer = dag[count - middle : count]
        for depth in range(work.extents[side, DEPTH], 0, -1):
            inner, outer = level(work, side, depth), level(work, side, depth - 1)
            inner = inner[: _narrow(work.marks, layer, side, inner)]
            ends = (outer, inner) if side == FORWARD else (inner, outer)
            before, count = count, _join(graph, work.marks, ends, dag, count)
            layer = dag[before:count]
        if side == FORWARD:
            _reverse(dag[:count])
    return count


@step
def count_ways(dag: Any, target: int, ways: Any) -> None:
    """Count each node's paths to the target. Uncompiled, on a dict, this never overflows."""
    for link in range(len(dag)):
        ways[dag[link][TAIL]] = 0
    ways[target] = 1
    for link in range(len(dag) - 1, -1, -1):
        ways[dag[link][TAIL]] += ways[dag[link][HEAD]]


@kernel
def find_all_paths(
    graph: Directions, work: Workspace, source: int, target: int, dag: np.ndarray, ways: np.ndarray
) -> tuple[int, int, float]:
    """Return the distance or NO_PATH, the links written to `dag`, and the paths as a float.

    If `dag` comes back full, it may have been too small.
    """
    if source == target:
        return 0, 0, 1.0
    source_mark, target_mark = begin(work, FORWARD, source), begin(work, BACKWARD, target)
    distance = meet(graph, work)[0]
    for side in range(2):
        retreat(work, side, 0)
    links = _collect(graph, work, dag) if distance != NO_PATH else 0
    set_mark(work.marks, source, source_mark)
    set_mark(work.marks, target, target_mark)
    ways[source] = 0
    count_ways(dag[:links], target, ways)
    return distance, links, ways[source]
