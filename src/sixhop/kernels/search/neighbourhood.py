"""List the nodes within some links of one, at a cost that grows only with what is found."""

from sixhop.base.sides import FORWARD
from sixhop.kernels.jit import kernel
from sixhop.kernels.search.frontier import (
    DEPTH,
    Workspace,
    begin,
    expand,
    frontier,
    retreat,
    set_mark,
)
from sixhop.kernels.search.links import Links


@kernel
def find_levels(links: Links, work: Workspace, node: int, limit: int) -> int:
    """Return the depth reached. The levels stay in the FORWARD queue, and the last may be empty."""
    mark = begin(work, FORWARD, node)
    while work.extents[FORWARD, DEPTH] < limit and len(frontier(work, FORWARD)):
        expand(links, work, FORWARD)
    retreat(work, FORWARD, 0)
    set_mark(work.marks, node, mark)
    return work.extents[FORWARD, DEPTH]
