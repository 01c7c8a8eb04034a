"""Turn a stream of links in any order into the packed lists that `search.links` reads.

A link travels as one 64-bit key, its node above its neighbour, so sorting keys sorts the lists. To
bound memory and stay in the cache, keys are first dealt into buckets that each hold a range of
nodes; each bucket is then sorted and packed on its own. `resolve` and `deal` take columns of
64-bit cells, of which the first has the keys. Any others have values, which stay with their keys.
"""

from sixhop.kernels.arrays import Int32s, Int64s, UInt16s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import leading_zeros, prefetch, signed, trailing_zeros, unsigned
from sixhop.kernels.search.links import WIDTH_BITS

NOWHERE = -(2**31)
LOW_HALF = 0xFFFFFFFF
LOOKAHEAD = 16
DIGITS = 1 << 11
FROM_NO_NODE, TO_NO_NODE, TO_ITSELF = range(3)
LINKS, CITERS, LAST_CITER = range(3)


@step
def _look_up(node_of: Int32s, entry: int) -> int:
    return signed(node_of[min(entry, len(node_of) - 1)])


@kernel
def resolve(columns: Int64s, node_of: Int32s, dropped: Int64s) -> int:
    """Turn keys of entries into keys of nodes in place, and return how many are left.

    `node_of` holds a node, its complement for an alias of that node, or NOWHERE, as its last item
    must. `dropped` counts the links lost for each reason.
    """
    keys, kept = columns[0], 0
    for position in range(len(keys)):
        upcoming = keys[min(position + LOOKAHEAD, len(keys) - 1)]
        prefetch(node_of, upcoming >> 32 & LOW_HALF)
        prefetch(node_of, upcoming & LOW_HALF)
        source = _look_up(node_of, keys[position] >> 32 & LOW_HALF)
        target = _look_up(node_of, keys[position] & LOW_HALF)
        if source < 0:
            dropped[FROM_NO_NODE] += 1
        elif target == NOWHERE:
            dropped[TO_NO_NODE] += 1
        elif source == max(target, ~target):
            dropped[TO_ITSELF] += 1
        else:
            keys[kept] = source << 32 | max(target, ~target)
            for column in range(1, len(columns)):
                columns[column, kept] = columns[column, position]
            kept += 1
    return kept


@kernel
def add_degrees(keys: Int64s, outgoing: Int64s, incoming: Int64s) -> None:
    """`incoming` has a row for each node. A page that repeats a link is one of its CITERS."""
    for position, key in enumerate(keys):
        upcoming = keys[min(position + LOOKAHEAD, len(keys) - 1)]
        prefetch(outgoing, upcoming >> 32)
        prefetch(incoming, incoming.shape[1] * (upcoming & LOW_HALF))
        outgoing[key >> 32] += 1
        row, citer = incoming[key & LOW_HALF], (key >> 32) + 1
        row[LINKS] += 1
        row[CITERS] += row[LAST_CITER] != citer
        row[LAST_CITER] = citer


@step
def sizes_to_starts(sizes: Int64s) -> None:
    start = 0
    for position, size in enumerate(sizes):
        sizes[position] = start
        start += size


@kernel
def deal(columns: Int64s, bucket_of: UInt16s, ends: Int64s, records: Int64s) -> None:
    """Group records by their node's bucket. `ends` comes as zeros and leaves with each group's."""
    keys = columns[0]
    for key in keys:
        ends[bucket_of[key >> 32]] += 1
    sizes_to_starts(ends)
    for position, key in enumerate(keys):
        bucket = bucket_of[key >> 32]
        record = unsigned(ends[bucket])
        ends[bucket] += 1
        records[record, 0] = key
        for column in range(1, len(columns)):
            records[record, column] = columns[column, position]


@kernel
def radix_sort(keys: Int64s, spare: Int64s, starts: Int64s) -> bool:
    """Sort by 11 bits at a time, skipping those that never vary. Tell if it ends in `spare`."""
    varying, in_spare = 0, False
    for key in keys:
        varying |= key ^ keys[0]
    while varying:
        shift = trailing_zeros(varying)
        varying &= ~((DIGITS - 1) << shift)
        starts[:] = 0
        for key in keys:
            starts[unsigned(key >> shift & DIGITS - 1)] += 1
        sizes_to_starts(starts)
        for key in keys:
            digit = unsigned(key >> shift & DIGITS - 1)
            spare[unsigned(starts[digit])] = key
            starts[digit] += 1
        keys, spare, in_spare = spare, keys, not in_spare
    return in_spare


@kernel
def pack(
    keys: Int64s, first_node: int, position: int, index: Int64s, words: UInt32s
) -> tuple[int, int]:
    """Pack a sorted bucket from bit `position`. Return where it ends and its distinct links.

    `index` is the bucket's own part. `words[0]` is the 32-bit word that holds `position`, with the
    bits that the bucket before left in it.
    """
    pending, word, distinct, start = signed(words[0]), 0, 0, 0
    for offset in range(len(index)):
        base = (first_node + offset) << 32
        end, previous, all_gaps = start, base, 1
        while end < len(keys) and keys[end] <= base + LOW_HALF:
            all_gaps |= keys[end] - previous
            previous = keys[end]
            end += 1
        width = 64 - leading_zeros(all_gaps)
        index[offset] = position << WIDTH_BITS | (width - 1)

        previous = base
        for member in range(start, end):
            if member > start and keys[member] == previous:
                continue
            pending |= (keys[member] - previous) << (position & 31)
            previous = keys[member]
            words[word] = pending
            filled = ((position & 31) + width) >> 5
            word += filled
            pending >>= 32 * filled
            position += width
            distinct += 1
        start = end
    words[word] = pending
    return position, distinct
