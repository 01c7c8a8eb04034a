"""Find the cheapest path from any of some nodes to any of some others.

Two Dijkstra searches grow towards each other, the one that has read fewer links first. Lists have
their cheap links first and are read a piece at a time. A link is due when the search reaches its
middle, so the dear links of hubs are never read, and every link of the cheapest path has been read
from one end once the two radii add up to its cost (after Wilson and Zwick, "A forward-backward
single-source shortest paths algorithm", 2013).

An entry of the heap is one integer: a cost rounded down, the links so far, and a node. A node that
comes out too early because of the rounding is put right when a cheaper way to it turns up.
"""

import math

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Bytes, Float64s, Int64s
from sixhop.kernels.costs.labels import (
    ENTRIES,
    FULL,
    KEY,
    NODES,
    PARENT,
    READ,
    TIE,
    WORK,
    Labels,
    clear,
    is_banned,
    is_better,
    joins,
    set_label,
)
from sixhop.kernels.costs.lists import CostLists, bits_of, class_floor, float_of
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import prefetch, signed, unsigned
from sixhop.kernels.search.frontier import NO_PATH

NODE_BITS, COST_SHIFT = 31, 39
NODE_MASK, MOST_NODES = (1 << NODE_BITS) - 1, (1 << COST_SHIFT - NODE_BITS) - 1
FIRST_PIECE = 4  # Links. Each later piece is as long as all before it.
POP_WORK = 4  # In links read.


@step
def _push(labels: Labels, side: int, node: int, due: float) -> None:
    nodes = min(signed(labels.fields[unsigned(node), side, NODES]), MOST_NODES)
    entry = bits_of(due) >> COST_SHIFT << COST_SHIFT | nodes << NODE_BITS | node
    labels.fields[unsigned(node), side, KEY] = entry >> NODE_BITS
    heap, place = labels.entries[side], labels.counts[ENTRIES, side]
    labels.counts[ENTRIES, side] += 1
    while place and heap[unsigned(place - 1 >> 1)] > entry:
        heap[unsigned(place)] = heap[unsigned(place - 1 >> 1)]
        place = place - 1 >> 1
    heap[unsigned(place)] = entry


@step
def _pop(heap: Int64s, size: int) -> None:
    """Leave `size` entries. The hole sinks to the bottom without a branch, and is filled there."""
    last, place = heap[unsigned(size)], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += heap[unsigned(child + 1)] < heap[unsigned(child)]
        heap[unsigned(place)] = heap[unsigned(child)]
        place = child
    while place and heap[unsigned(place - 1 >> 1)] > last:
        heap[unsigned(place)] = heap[unsigned(place - 1 >> 1)]
        place = place - 1 >> 1
    heap[unsigned(place)] = last


@step
def _radius(labels: Labels, side: int) -> float:
    """Every link whose middle is nearer than this has been read."""
    if not labels.counts[ENTRIES, side]:
        return math.inf
    return float_of(labels.entries[side, 0] >> COST_SHIFT << COST_SHIFT)


@step
def _trace(labels: Labels, side: int, node: int, length: int) -> int:
    """Add the nodes from `node` to a side's end to the route, and return its new length."""
    while length < len(labels.route):
        labels.route[length] = node
        length += 1
        if labels.fields[node, side, NODES] == 1:
            break
        node = signed(labels.fields[node, side, PARENT])
    return length


@kernel
def find_cheapest(
    graph: tuple[CostLists, CostLists],
    marks: Bytes,
    labels: Labels,
    sources: int,
    targets: int,
    found: Float64s,
) -> int:
    """Return the number of links, NO_PATH or FULL, and write the path to `labels.route`.

    Without targets, write the cost of reaching each node to `found` instead.
    """
    best, best_nodes, before, after = math.inf, 0, NO_PATH, NO_PATH  # The link where sides meet.
    costs, fields, counts = labels.costs, labels.fields, labels.counts
    room = labels.entries.shape[1] - 1
    is_full = max(sources, targets) > room
    for side in range(0 if is_full else 2):
        for position in range(targets if side == BACKWARD else sources):
            node = signed(labels.reached[side, position])
            cost = labels.head_starts[position] if side == FORWARD else 0.0
            set_label(labels, side, node, cost, 1, node)
            _push(labels, side, node, cost)
            if side == BACKWARD and fields[node, FORWARD, NODES] and costs[node, FORWARD, 0] < best:
                best, best_nodes, before, after = costs[node, FORWARD, 0], 1, node, node
    while not is_full:
        side = signed(targets > 0 and counts[WORK, BACKWARD] < counts[WORK, FORWARD])
        beyond = _radius(labels, 1 - side) if targets else 0.0
        if not _radius(labels, side) + beyond <= min(best * (1 + TIE), 1e308):
            break
        lists, entry = graph[side], labels.entries[side, 0]
        counts[ENTRIES, side] -= 1
        _pop(labels.entries[side], counts[ENTRIES, side])
        upcoming = labels.entries[side, 0] & NODE_MASK
        prefetch(lists.spans, 2 * upcoming)
        prefetch(costs, 6 * upcoming + 3 * side)
        node = entry & NODE_MASK
        at = unsigned(node)
        if fields[at, side, KEY] != entry >> NODE_BITS:
            continue
        fields[at, side, KEY] = 0
        own, nodes, read = costs[at, side, 0], fields[at, side, NODES] + 1, fields[at, side, READ]
        start, end = lists.spans[at, 0] + read, lists.spans[at, 1]
        stop = min(start + max(FIRST_PIECE, signed(read)), end) if targets else end
        is_full = counts[ENTRIES, side] + stop - start >= room
        for link in range(start, stop):
            prefetch(costs, 6 * signed(lists.neighbours[unsigned(link)]) + 2)
        for link in range(start, start if is_full else stop):
            neighbour, cost = (
                signed(lists.neighbours[unsigned(link)]),
                own + lists.costs[unsigned(link)],
            )
            near = unsigned(neighbour)
            if joins(labels, marks, side, neighbour):
                total, all_nodes = (
                    cost + costs[near, 1 - side, 0],
                    nodes - 1 + fields[near, 1 - side, NODES],
                )
                if is_better(total, all_nodes, best, best_nodes):
                    best, best_nodes = total, all_nodes
                    before, after = (node, neighbour) if side == FORWARD else (neighbour, node)
            known = fields[near, side, NODES]
            if cost + beyond <= best * (1 + TIE) and (
                not known or is_better(cost, nodes, costs[near, side, 0], known)
            ):
                set_label(labels, side, neighbour, cost, nodes, node)
                if not is_banned(marks, neighbour):
                    _push(labels, side, neighbour, cost)
        counts[WORK, side] += POP_WORK + stop - start
        if stop < end and not is_full:
            fields[at, side, READ] = stop - lists.spans[at, 0]
            due = own + class_floor(lists.costs[unsigned(stop)]) / 2
            if due + beyond <= best * (1 + TIE):
                _push(labels, side, node, due)
    length = 0
    if before != NO_PATH and not is_full:
        length = _trace(labels, FORWARD, before, 0)
        for position in range(length // 2):
            mirror = length - 1 - position
            labels.route[position], labels.route[mirror] = (
                labels.route[mirror],
                labels.route[position],
            )
        length = _trace(labels, BACKWARD, after, length - (before == after))
    clear(labels, found)
    return FULL if is_full else length - 1
