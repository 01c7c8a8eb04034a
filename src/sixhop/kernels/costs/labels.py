"""What the searches for cheapest paths know of each node, and how they begin and end."""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bytes, Float64s, Int64s, UInt32s
from sixhop.kernels.jit import step
from sixhop.kernels.machine import unsigned
from sixhop.kernels.search.frontier import is_banned

# The fields of a label. NODES counts those on the path, so it is 0 until one is found.
NODES, PARENT, READ, ENTRY = range(FIELDS := 4)
TIE = 2.0**-45  # Sums that differ by no more than this share differ only by rounding.
FULL = -2
BUCKET_SHIFT = 46  # A bucket spans a 64th of the cost at which it starts, or less.
BUCKETS = 1 << 63 - BUCKET_SHIFT


class Labels(NamedTuple):
    """One search's memory."""

    costs: Float64s  # By side and node. Infinite without a label.
    fields: UInt32s  # By node and side.
    reached: UInt32s  # By side, the nodes that have a label. It starts with that side's ends.
    head_starts: Float64s  # What it costs to start at each source.
    counts: Int64s  # These and the next three are by side.
    buckets: UInt32s
    entries: Int64s  # Those of the buckets, or of a log.
    entry_costs: Float64s
    route: UInt32s


# The counts. The last three are buckets, and the LOWEST is the first in use above 0.
REACHED, ENTRIES, WAITING, WORK, CURRENT, LOWEST, HIGHEST = range(COUNTS := 7)


def new_labels(nodes: int, entries: int) -> Labels:
    """But for the costs, pages that a search never touches are never given memory."""
    return Labels(
        np.full((2, nodes), np.inf),
        np.zeros((nodes, 2, FIELDS), np.uint32),
        np.empty((2, nodes + 1), np.uint32),
        np.zeros(nodes + 1),
        np.zeros((COUNTS, 2), np.int64),
        np.zeros((2, BUCKETS, 2), np.uint32),
        np.empty((2, entries), np.int64),
        np.empty((2, entries)),
        np.empty(2 * nodes + 2, np.uint32),
    )


@step
def is_better(cost: float, nodes: int, old_cost: float, old_nodes: int) -> bool:
    """Of equally cheap paths, the one with fewer links wins."""
    return cost < old_cost * (1 - TIE) or (nodes < old_nodes and cost <= old_cost * (1 + TIE))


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
    labels.costs[side, at] = cost
    labels.fields[at, side, NODES], labels.fields[at, side, PARENT] = nodes, parent
    labels.fields[at, side, READ] = 0


@step
def clear(labels: Labels, found: Float64s) -> None:
    """Remove all labels. If `found` has room, copy the costs of the first side to it."""
    for side in range(2):
        for node in labels.reached[side][: labels.counts[REACHED, side]]:
            if len(found) and side == 0:
                found[node] = labels.costs[side, node]
            labels.costs[side, node], labels.fields[node, side, NODES] = np.inf, 0
    labels.counts[:] = 0
