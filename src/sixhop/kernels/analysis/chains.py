"""Follow every node's single outgoing link to its end, in linear time.

Peeling off nodes that nothing points to leaves only the loops, and gives an order in which each
node comes before its successor. One pass in that order counts what drains through each node; one
pass against it hands each node its successor's end.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Int32s
from sixhop.kernels.jit import kernel


class Chains(NamedTuple):
    """All are zeros to start with."""

    through: Int32s  # How many chains reach a node from outside its loop, its own included.
    end: Int32s  # The chain's last node, or the lowest node of its loop.
    steps: Int32s  # To the last node, or to the loop.
    waiting: Int32s  # Incoming links not yet peeled off. Afterwards, 1 on loops and else 0.
    order: Int32s


@kernel
def follow_chains(successors: Int32s, chains: Chains) -> None:
    """A successor is a node, or negative for none."""
    through, end, steps, waiting, order = chains
    for successor in successors:
        if successor >= 0:
            waiting[successor] += 1
    count = 0
    for node in range(len(successors)):
        through[node], end[node], order[count] = 1, node, node
        count += waiting[node] == 0
    position = 0
    while position < count:
        node = order[position]
        position += 1
        successor = successors[node]
        if successor >= 0:
            through[successor] += through[node]
            waiting[successor] -= 1
            if waiting[successor] == 0:
                order[count] = successor
                count += 1

    for node in range(len(successors)):
        if waiting[node] and end[node] == node:
            member = successors[node]
            while member != node:
                end[member], member = node, successors[member]
    for position in range(count - 1, -1, -1):
        node = order[position]
        successor = successors[node]
        if successor >= 0:
            end[node], steps[node] = end[successor], steps[successor] + 1
