"""Tell whether two nodes are joined if direction is ignored, reading a file's lists as they are."""

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed
from sixhop.kernels.search.frontier import (
    LENGTH,
    UNSEEN,
    Workspace,
    begin,
    mark_of,
    retreat,
    set_mark,
)
from sixhop.kernels.search.links import Directions, follow, locate


@step
def _touches(graph: Directions, work: Workspace, side: int, node: int) -> bool:
    for direction in range(2):
        bit, end, width = locate(graph[direction], node)
        neighbour = 0
        while bit < end:
            neighbour = follow(graph[direction], neighbour, bit, width)
            bit += width
            mark = mark_of(work.marks, neighbour)
            if mark == 2 - side:
                return True
            if mark == UNSEEN:
                set_mark(work.marks, neighbour, side + 1)
                work.queues[side, work.extents[side, LENGTH]] = neighbour
                work.extents[side, LENGTH] += 1
    return False


@kernel
def are_joined(graph: Directions, work: Workspace, source: int, target: int) -> bool:
    """The two sides open a node each in turn, so the work is bounded by the smaller component.

    The two ends must differ.
    """
    source_mark, target_mark = begin(work, FORWARD, source), begin(work, BACKWARD, target)
    position, is_joined = 0, False
    while not is_joined and position < min(work.extents[0, LENGTH], work.extents[1, LENGTH]):
        for side in range(2):
            node = signed(work.queues[side, position])
            is_joined = is_joined or _touches(graph, work, side, node)
        position += 1
    for side in range(2):
        retreat(work, side, 0)
    set_mark(work.marks, source, source_mark)
    set_mark(work.marks, target, target_mark)
    return is_joined
