"""Find the cheapest path from any of some nodes to any of some others.

Two Dijkstra searches grow towards each other, the one that has read fewer links first. Lists have
their cheap links first and are read a piece at a time. A link is due when the search reaches its
middle, so the dear links of hubs are never read, and every link of the cheapest path has been read
from one end once the two radii add up to its cost (after Wilson and Zwick, "A forward-backward
single-source shortest paths algorithm", 2013).

There is no heap. Nodes wait in buckets, by the leading bits of when they are due, and leave each in
the order in which they came. One that left too early is put right when a cheaper way turns up.
"""

import math

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Bytes, Float64s
from sixhop.kernels.costs.labels import (
    BUCKET_SHIFT,
    BUCKETS,
    CURRENT,
    ENTRIES,
    ENTRY,
    FIELDS,
    FULL,
    HIGHEST,
    LOWEST,
    NODES,
    PARENT,
    READ,
    TIE,
    WAITING,
    WORK,
    Labels,
    clear,
    is_better,
    joins,
    set_label,
)
from sixhop.kernels.costs.lists import LOW_HALF, CostLists, bits_of, class_floor, float_of
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import prefetch, signed, unsigned
from sixhop.kernels.search.frontier import NO_PATH, is_banned

# Of a bucket's entries, which count from 1. An entry has the number of the next above its node.
FIRST, LAST = 0, 1
FIRST_PIECE = 8  # Links. Each later piece is as long as all before it.
POP_WORK, TURN = 4, 256  # In links read.
CACHED_NODES = 1 << 15  # The costs of so few need no prefetching.
LARGEST = 1e308


@step
def _push(labels: Labels, side: int, node: int, due: float) -> None:
    counts, bucket = labels.counts, bits_of(due) >> BUCKET_SHIFT
    entry, ends = counts[ENTRIES, side] + 1, labels.buckets[side, unsigned(bucket)]
    counts[ENTRIES, side], labels.fields[unsigned(node), side, ENTRY] = entry, entry
    counts[WAITING, side] += 1
    counts[LOWEST, side] = min(counts[LOWEST, side], bucket if bucket else BUCKETS)
    counts[HIGHEST, side] = max(counts[HIGHEST, side], bucket)
    labels.entries[side, unsigned(entry)] = node
    is_empty = ends[FIRST] == 0
    labels.entries[side, unsigned(0 if is_empty else ends[LAST])] |= entry << 32
    ends[FIRST], ends[LAST] = entry if is_empty else ends[FIRST], entry


@step
def _radius(labels: Labels, side: int) -> float:
    """Move on to the first bucket in use. Every link whose middle is nearer has been read."""
    if not labels.counts[WAITING, side]:
        return math.inf
    bucket = labels.counts[CURRENT, side]
    while not labels.buckets[side, unsigned(bucket), FIRST]:
        bucket = max(bucket + 1, labels.counts[LOWEST, side])
    labels.counts[CURRENT, side] = bucket
    return float_of(bucket << BUCKET_SHIFT)


@step
def _pop(labels: Labels, side: int) -> int:
    """Return the next node, or NO_PATH if it has been pushed again since."""
    ends = labels.buckets[side, unsigned(labels.counts[CURRENT, side])]
    entry = ends[FIRST]
    node, ends[FIRST] = labels.entries[side, entry] & LOW_HALF, labels.entries[side, entry] >> 32
    labels.counts[WAITING, side] -= 1
    return node if labels.fields[unsigned(node), side, ENTRY] == entry else NO_PATH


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


@step
def _write_route(labels: Labels, before: int, after: int) -> int:
    route, length = labels.route, _trace(labels, FORWARD, before, 0)
    for left in range(length // 2):
        route[left], route[length - 1 - left] = route[length - 1 - left], route[left]
    return _trace(labels, BACKWARD, after, length - (before == after))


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
    best, best_nodes, before, after = LARGEST, 0, NO_PATH, NO_PATH  # The link where the sides meet.
    costs, fields, counts = labels.costs, labels.fields, labels.counts
    room = labels.entries.shape[1] - 2
    is_full, counts[LOWEST, FORWARD], counts[LOWEST, BACKWARD] = (
        max(sources, targets) > room,
        BUCKETS,
        BUCKETS,
    )
    for side in range(0 if is_full else 2):
        for position in range(targets if side == BACKWARD else sources):
            node = signed(labels.reached[side, position])
            cost = labels.head_starts[position] if side == FORWARD else 0.0
            set_label(labels, side, node, cost, 1, node)
            _push(labels, side, node, cost)
            if side == BACKWARD and costs[FORWARD, node] < best:
                best, best_nodes, before, after = costs[FORWARD, node], 1, node, node
    while not is_full:
        side = signed(targets > 0 and counts[WORK, BACKWARD] < counts[WORK, FORWARD])
        beyond, radius = _radius(labels, 1 - side) if targets else 0.0, _radius(labels, side)
        if radius + beyond > best * (1 + TIE):
            break
        lists, known, last_turn = graph[side], costs[side], counts[WORK, side]
        # A turn is a whole bucket, or some of a large one.
        while (
            labels.buckets[side, unsigned(counts[CURRENT, side]), FIRST]
            and counts[WORK, side] < last_turn + TURN
        ):
            node = _pop(labels, side)
            if node == NO_PATH:
                continue
            at = unsigned(node)
            own, nodes, read = costs[side, at], fields[at, side, NODES] + 1, fields[at, side, READ]
            start, end = lists.spans[at, 0] + read, lists.spans[at, 1]
            stop = min(start + max(FIRST_PIECE, signed(read)), end) if targets else end
            is_full = counts[ENTRIES, side] + stop - start >= room
            if is_full:
                break
            for link in range(start, stop if len(known) > CACHED_NODES else start):
                neighbour = signed(lists.neighbours[unsigned(link)])
                prefetch(costs, neighbour)
                prefetch(costs, len(known) + neighbour)
                prefetch(fields, 2 * FIELDS * neighbour)
            for link in range(start, stop):
                neighbour, cost = (
                    signed(lists.neighbours[unsigned(link)]),
                    own + lists.costs[unsigned(link)],
                )
                near = unsigned(neighbour)
                if cost > known[near] * (1 + TIE):
                    continue
                total = cost + costs[1 - side, near]
                if total <= best * (1 + TIE) and joins(labels, marks, side, neighbour):
                    all_nodes = nodes - 1 + fields[near, 1 - side, NODES]
                    if is_better(total, all_nodes, best, best_nodes):
                        best, best_nodes = total, all_nodes
                        before, after = (node, neighbour) if side == FORWARD else (neighbour, node)
                if cost + beyond <= best * (1 + TIE) and is_better(
                    cost, nodes, known[near], fields[near, side, NODES]
                ):
                    set_label(labels, side, neighbour, cost, nodes, node)
                    if not is_banned(marks, neighbour):
                        prefetch(lists.spans, 2 * neighbour)
                        _push(labels, side, neighbour, cost)
            counts[WORK, side] += POP_WORK + stop - start
            if stop < end:
                fields[at, side, READ] = stop - lists.spans[at, 0]
                due = own + class_floor(lists.costs[unsigned(stop)]) / 2
                if due + beyond <= best * (1 + TIE):
                    _push(labels, side, node, due)
    length = _write_route(labels, before, after) if before != NO_PATH and not is_full else 0
    for side in range(2):
        labels.buckets[side, 0, FIRST] = 0
        for bucket in range(
            max(counts[CURRENT, side], counts[LOWEST, side]), counts[HIGHEST, side] + 1
        ):
            labels.buckets[side, bucket, FIRST] = 0
    clear(labels, found)
    return FULL if is_full else length - 1
