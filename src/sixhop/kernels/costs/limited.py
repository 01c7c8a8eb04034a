"""Find the cheapest path that has at most so many links.

Each round extends the paths of one side by one link, as in the Bellman-Ford algorithm, until the
rounds of both sides add up to the limit. A dearer path with fewer links may be the one that counts,
so every round keeps its own entries in a log. An entry is its parent's position above its node.
"""

import math

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Bytes, Float64s
from sixhop.kernels.costs.labels import (
    ENTRIES,
    FIELDS,
    FULL,
    NODES,
    PARENT,
    TIE,
    WORK,
    Labels,
    clear,
    is_better,
    joins,
    set_label,
)
from sixhop.kernels.costs.lists import LOW_HALF, CostLists, class_floor
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import prefetch, signed, unsigned
from sixhop.kernels.search.frontier import is_banned

LOOKAHEAD = 8


@step
def _log(labels: Labels, side: int, node: int, cost: float, nodes: int, parent: int) -> None:
    """A label's PARENT is the position of its own entry here, and one round makes only one."""
    position = signed(labels.fields[node, side, PARENT])
    if labels.fields[node, side, NODES] != nodes:
        position = labels.counts[ENTRIES, side]
        labels.counts[ENTRIES, side] += 1
    labels.entries[side, position], labels.entry_costs[side, position] = parent << 32 | node, cost
    set_label(labels, side, node, cost, nodes, position)


@step
def _trace(labels: Labels, side: int, position: int, place: int) -> None:
    """Write the path of an entry to the route, from `place` towards that side's end."""
    while True:
        entry = labels.entries[side, position]
        labels.route[place] = entry & LOW_HALF
        if entry >> 32 == position:
            return
        position, place = entry >> 32, place + 2 * side - 1


@kernel
def find_cheapest_within(
    graph: tuple[CostLists, CostLists],
    marks: Bytes,
    labels: Labels,
    sources: int,
    targets: int,
    found: Float64s,
    limit: int,
) -> int:
    """Like `find_cheapest`, for a path of at most `limit` links."""
    best, best_nodes, before, after, middle = math.inf, 0, 0, 0, 0
    costs, fields, counts = labels.costs, labels.fields, labels.counts
    room = labels.entries.shape[1]
    is_full = max(sources, targets) > room
    for side in range(0 if is_full else 2):
        for position in range(targets if side == BACKWARD else sources):
            node = signed(labels.reached[side, position])
            _log(labels, side, node, labels.head_starts[position] * (side == FORWARD), 1, position)
            if side == BACKWARD and costs[FORWARD, node] < best:
                best, best_nodes = costs[FORWARD, node], 1
                before, after, middle = signed(fields[node, FORWARD, PARENT]), position, 0
    for rounds_left in range(limit - 1, -1, -1):
        # WORK is where a side's last round starts in its log.
        waiting = counts[ENTRIES, FORWARD] - counts[WORK, FORWARD]
        side = signed(targets > 0 and counts[ENTRIES, BACKWARD] - counts[WORK, BACKWARD] < waiting)
        lists, first, last = graph[side], counts[WORK, side], counts[ENTRIES, side]
        if first == last or is_full:
            break
        counts[WORK, side] = last
        nodes = fields[labels.entries[side, first] & LOW_HALF, side, NODES] + 1
        for position in range(first, last):
            node, own = (
                labels.entries[side, position] & LOW_HALF,
                labels.entry_costs[side, position],
            )
            start, end = lists.spans[node, 0], lists.spans[node, 1]
            is_full = is_full or counts[ENTRIES, side] + end - start > room
            if is_full or (nodes > 2 and is_banned(marks, node)):
                continue
            for link in range(start, end):
                if own + class_floor(lists.costs[unsigned(link)]) > best * (1 + TIE):
                    break
                prefetch(
                    fields, 2 * FIELDS * signed(lists.neighbours[min(link + LOOKAHEAD, end - 1)])
                )
                neighbour, cost = signed(lists.neighbours[link]), own + lists.costs[link]
                if joins(labels, marks, side, neighbour):
                    total, others = (
                        cost + costs[1 - side, neighbour],
                        fields[neighbour, 1 - side, NODES],
                    )
                    if is_better(total, nodes - 1 + others, best, best_nodes):
                        best, best_nodes = total, nodes - 1 + others
                        other = signed(fields[neighbour, 1 - side, PARENT])
                        before, after = (position, other) if side == FORWARD else (other, position)
                        middle = nodes - 2 if side == FORWARD else others - 1
                if (rounds_left or not targets) and cost < costs[side, neighbour] * (1 - TIE):
                    _log(labels, side, neighbour, cost, nodes, position)
    if best_nodes and not is_full:
        _trace(labels, FORWARD, before, middle)
        _trace(labels, BACKWARD, after, min(middle + 1, best_nodes - 1))
    clear(labels, found)
    return FULL if is_full else best_nodes - 1
