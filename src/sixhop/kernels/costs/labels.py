"""What the searches for cheapest paths know of each node, and how they begin and end."""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bytes, Float64s, Int64s, UInt32s
from sixhop.kernels.jit import step
from sixhop.kernels.machine import signed, unsigned
from sixhop.kernels.search.frontier import BANNED, mark_of

# The fields after a label's cost. NODES counts those on the path, so it is 0 until one is found.
NODES, PARENT, READ, KEY = range(2, 6)
TIE = 2.0**-45  # Sums that differ by no more than this share differ only by rounding.
FULL = -2


class Labels(NamedTuple):
    """One search's memory. `costs` and `fields` are one array, so a label is one cache miss."""

    costs: Float64s  # By node and side.
    fields: UInt32s
    reached: UInt32s  # By side, the nodes that have a label. It starts with that side's ends.
    head_starts: Float64s  # What it costs to start at each source.
    counts: Int64s  # By side: the nodes reached, the entries, and the work done.
    entries: Int64s  # By side, a heap or a log.
    entry_costs: Float64s
    route: UInt32s


REACHED, ENTRIES, WORK = range(3)


def new_labels(nodes: int, entries: int) -> Labels:
    """Pages that a search never touches are never given memory."""
    costs = np.zeros((nodes, 2, 3))
    return Labels(
        costs,
        costs.view(np.uint32),
        np.empty((2, nodes + 1), np.uint32),
        np.zeros(nodes + 1),
        np.zeros((3, 2), np.int64),
        np.empty((2, entries), np.int64),
        np.empty((2, entries)),
        np.empty(2 * nodes + 2, np.uint32),
    )


@step
def is_better(cost: float, nodes: int, old_cost: float, old_nodes: int) -> bool:
    """Of equally cheap paths, the one with fewer links wins."""
    return cost < old_cost * (1 - TIE) or (nodes < old_nodes and cost <= old_cost * (1 + TIE))


@step
def is_banned(marks: Bytes, node: int) -> bool:
    return len(marks) > 0 and mark_of(marks, node) == BANNED


@step
def joins(labels: Labels, marks: Bytes, side: int, node: int) -> bool:
    """Tell whether a path may go on from `node` along the other side's label."""
    nodes = labels.fields[unsigned(node), 1 - side, NODES]
    return nodes == 1 or (nodes > 1 and not is_banned(marks, node))


@step
def set_label(labels: Labels, side: int, node: int, cost: float, nodes: int, parent: int) -> None:
    at = unsigned(node)
    labels.reached[side, unsigned(labels.counts[REACHED, side])] = node
    labels.counts[REACHED, side] += labels.fields[at, side, NODES] == 0
    labels.costs[at, side, 0] = cost
    labels.fields[at, side, NODES], labels.fields[at, side, PARENT] = nodes, parent
    labels.fields[at, side, READ] = 0


@step
def clear(labels: Labels, found: Float64s) -> None:
    """Remove all labels. If `found` has room, copy the costs of the first side to it."""
    for side in range(2):
        for node in labels.reached[side][: labels.counts[REACHED, side]]:
            if len(found) and side == 0:
                found[node] = labels.costs[node, side, 0]
            labels.fields[unsigned(signed(node)), side, NODES] = 0
    labels.counts[:] = 0
