"""Turn rows into lists of links, a block of nodes at a time.

A row travels as a key, its node above its neighbour, beside its value. Where links are only chosen
and not measured, the arrays of values are empty.
"""

import math
from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bools, Float32s, Float64s, Int32s, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed, unsigned

Floats = Float32s | Float64s
LOW_HALF = 0xFFFFFFFF
CLASS_SHIFT = 50  # Costs with the same exponent and first two bits are of one class.
CLASSES = 1 << 63 - CLASS_SHIFT


class Keyed(NamedTuple):
    keys: Int64s
    values: Floats


class CostLists(NamedTuple):
    """`spans` has the start and the end of each node's list, in which cheap classes come first."""

    spans: Int64s
    neighbours: UInt32s
    costs: Floats


@step
def bits_of(cost: float) -> int:
    """Return the bits of a double. Those of numbers from 0 up are in the numbers' order."""
    return signed(np.float64(cost).view(np.int64))


@step
def float_of(bits: int) -> float:
    return float(np.int64(bits).view(np.float64))


@step
def class_floor(cost: float) -> float:
    """Return a cost that no later link in the same list undercuts."""
    return float_of(bits_of(cost) >> CLASS_SHIFT << CLASS_SHIFT)


@kernel
def key_rows(
    starts: Int64s, first: int, last: int, nodes: UInt32s, passes: Bools, values: Floats, out: Keyed
) -> int:
    """Write the passing rows of the nodes from `first` to `last`, and return how many they are.

    `nodes`, `passes` and `values` start at the first of those rows.
    """
    count = row = 0
    for node in range(first, last):
        while row < starts[node + 1] - starts[first]:
            out.keys[count] = node << 32 | nodes[row]
            if len(values):
                out.values[count] = values[row]
            count += passes[row]
            row += 1
    return count


@kernel
def group(rows: Keyed, turn: bool, group_of: Int32s, ends: Int64s, out: Keyed) -> None:
    """Sort rows stably by their node's group. With `turn`, node and neighbour first change places.

    `ends` comes as zeros and leaves as each group's end.
    """
    shift = 0 if turn else 32
    for key in rows.keys:
        ends[unsigned(group_of[unsigned(key >> shift & LOW_HALF)])] += 1
    start = 0
    for number, size in enumerate(ends):
        ends[number] = start
        start += size
    for row, key in enumerate(rows.keys):
        node, neighbour = key >> shift & LOW_HALF, key >> 32 - shift & LOW_HALF
        number = unsigned(group_of[unsigned(node)])
        place = unsigned(ends[number])
        ends[number] += 1
        out.keys[place] = node << 32 | neighbour
        if len(rows.values):
            out.values[place] = rows.values[row]


@kernel
def merge(first: Keyed, second: Keyed, out: Keyed) -> None:
    """Merge two sorted runs of rows."""
    left = right = 0
    for place in range(len(out.keys)):
        is_left = right == len(second.keys) or (
            left < len(first.keys) and first.keys[unsigned(left)] <= second.keys[unsigned(right)]
        )
        out.keys[place] = first.keys[unsigned(left)] if is_left else second.keys[unsigned(right)]
        if len(out.values):
            out.values[place] = (
                first.values[unsigned(left)] if is_left else second.values[unsigned(right)]
            )
        left += is_left
        right += 1 - is_left


@kernel
def measure(rows: Keyed, by_strength: bool, links: Keyed) -> tuple[int, int]:
    """Give each link its cost. Return how many links have one, and how many do not."""
    count = unmeasured = row = 0
    while row < len(rows.keys):
        key, least, total = rows.keys[unsigned(row)], math.inf, 0.0
        while row < len(rows.keys) and rows.keys[unsigned(row)] == key:
            value = rows.values[unsigned(row)]
            if not math.isnan(value):
                least, total = min(least, abs(value)), total + value
            row += 1
        cost = (1 / total if total > 0 else math.inf) if by_strength else least
        links.keys[unsigned(count)], links.values[unsigned(count)] = key, cost
        count += cost < math.inf
        unmeasured += cost == math.inf
    return count, unmeasured


@step
def _class_of(cost: float) -> int:
    return unsigned(bits_of(cost) >> CLASS_SHIFT)


@kernel
def arrange(links: Keyed, offset: int, ranks: Int32s, places: Int64s, lists: CostLists) -> None:
    """Write the lists from `offset` on, each sorted by class. `ranks` comes as zeros."""
    for cost in links.values:
        ranks[_class_of(cost)] = 1
    classes = 0
    for number, is_used in enumerate(ranks):
        ranks[number] = classes
        classes += is_used
    start = 0
    while start < len(links.keys):
        node, end = links.keys[start] >> 32, start
        places[:classes] = 0
        while end < len(links.keys) and links.keys[unsigned(end)] >> 32 == node:
            places[unsigned(ranks[_class_of(links.values[unsigned(end)])])] += 1
            end += 1
        place = offset + start
        for rank in range(classes):
            places[rank], place = place, place + places[rank]
        for link in range(start, end):
            cost = links.values[unsigned(link)]
            rank = unsigned(ranks[_class_of(cost)])
            place = places[rank]
            places[rank] += 1
            lists.neighbours[unsigned(place)] = links.keys[unsigned(link)] & LOW_HALF
            lists.costs[unsigned(place)] = cost
        lists.spans[node, 0], lists.spans[node, 1] = offset + start, offset + end
        start = end


@kernel
def costs_along(lists: CostLists, route: Int64s, costs: Float64s) -> None:
    """Look up the cost of each link of a route. Cheap links are found first."""
    for position in range(len(route) - 1):
        costs[position] = math.nan
        for link in range(lists.spans[route[position], 0], lists.spans[route[position], 1]):
            if lists.neighbours[link] == route[position + 1]:
                costs[position] = lists.costs[link]
                break
