"""Sort the rows behind links, in the buckets that `packing` deals, and find those of a link.

A row travels as a record of 64-bit cells: the key of its link, and then its values. Every step is
stable, so the rows of one link stay in the order in which they were written.
"""

from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import trailing_zeros, unsigned
from sixhop.kernels.store.packing import DIGITS, LOW_HALF, sizes_to_starts


@kernel
def sort(records: Int64s, pairs: Int64s, spare: Int64s, starts: Int64s, columns: Int64s) -> None:
    """Write the records as columns, sorted by key. Only pairs of a key and a position move."""
    varying = 0
    for position in range(len(records)):
        pairs[position, 0], pairs[position, 1] = records[position, 0], position
        varying |= records[position, 0] ^ records[0, 0]
    while varying:
        shift = trailing_zeros(varying)
        varying &= ~((DIGITS - 1) << shift)
        starts[:] = 0
        for position in range(len(pairs)):
            starts[unsigned(pairs[position, 0] >> shift & DIGITS - 1)] += 1
        sizes_to_starts(starts)
        for position in range(len(pairs)):
            key, origin = pairs[position, 0], pairs[position, 1]
            digit = unsigned(key >> shift & DIGITS - 1)
            place = unsigned(starts[digit])
            starts[digit] += 1
            spare[place, 0], spare[place, 1] = key, origin
        pairs, spare = spare, pairs
    for position in range(len(pairs)):
        record = unsigned(pairs[position, 1])
        for column in range(len(columns)):
            columns[column, position] = records[record, column]


@step
def _first_from(targets: UInt32s, low: int, high: int, target: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if targets[middle] < target:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def find(starts: Int64s, targets: UInt32s, keys: Int64s, firsts: Int64s, ends: Int64s) -> None:
    """Find where the rows of each key are, or would go. Its nodes need not be in the graph."""
    nodes = len(starts) - 1
    for position, key in enumerate(keys):
        source, target = key >> 32 & LOW_HALF, key & LOW_HALF
        low, high = starts[min(source, nodes)], starts[min(source + 1, nodes)]
        firsts[position] = low = _first_from(targets, low, high, target)
        ends[position] = _first_from(targets, low, high, target + 1)
