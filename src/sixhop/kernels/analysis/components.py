"""Label each node with a representative of its component.

Strong components come from Tarjan's depth-first search, with an explicit stack that holds each
node's place in its packed list. Weak components come from union-find with path halving.
"""

from sixhop.kernels.arrays import Int32s, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.search.links import Links, follow, locate

NODE, BIT, NEIGHBOUR, ORDER = range(4)  # The columns of the call stack.
DONE = 2**31 - 1


@kernel
def strong_components(
    links: Links, low: Int32s, calls: Int64s, pending: Int32s, labels: Int32s
) -> None:
    """Every array has a row for each node. `low` comes as 0, or DONE where the label is set."""
    clock = waiting = 0
    for root in range(len(labels)):
        depth, entering = -1, root if low[root] == 0 else -1
        while depth >= 0 or entering >= 0:
            if entering >= 0:
                depth, clock, waiting = depth + 1, clock + 1, waiting + 1
                low[entering], pending[waiting - 1] = clock, entering
                calls[depth, NODE], calls[depth, BIT] = entering, locate(links, entering)[0]
                calls[depth, NEIGHBOUR], calls[depth, ORDER] = 0, clock
            entering = _advance(links, low, calls[depth])
            if entering >= 0:
                continue
            node = calls[depth, NODE]
            if low[node] == calls[depth, ORDER]:
                while low[node] != DONE:
                    waiting -= 1
                    labels[pending[waiting]], low[pending[waiting]] = node, DONE
            depth -= 1
            if depth >= 0:
                low[calls[depth, NODE]] = min(low[calls[depth, NODE]], low[node])


@step
def _advance(links: Links, low: Int32s, call: Int64s) -> int:
    """Read on in a node's list up to a neighbour not yet entered, and return it, or else -1."""
    node, bit, neighbour = call[NODE], call[BIT], call[NEIGHBOUR]
    _, end, width = locate(links, node)
    lowest, fresh = low[node], -1
    while bit < end:
        neighbour = follow(links, neighbour, bit, width)
        bit += width
        if low[neighbour] == 0:
            fresh = neighbour
            break
        lowest = min(lowest, low[neighbour])
    low[node], call[BIT], call[NEIGHBOUR] = lowest, bit, neighbour
    return fresh


@step
def _root(parents: Int32s, node: int) -> int:
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@kernel
def weak_components(links: Links, nodes: Int64s, labels: Int32s) -> None:
    """Join the components in `labels` along the links of these nodes."""
    for node in nodes:
        bit, end, width = locate(links, node)
        neighbour, root = 0, _root(labels, node)
        while bit < end:
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            if labels[neighbour] != root:
                other = _root(labels, neighbour)
                labels[max(root, other)] = root = min(root, other)
    for node in range(len(labels)):
        labels[node] = _root(labels, node)
