"""Change a few packed lists and copy the rest, and find the links that another graph lacks.

Lists lie end to end without padding, so after one change all later lists are shifted by some bits.
They are copied 32 bits at a time, without being decoded.
"""

from sixhop.kernels.arrays import Int32s, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed
from sixhop.kernels.search.links import WIDTH_BITS, Links, degree, follow, gap, locate
from sixhop.kernels.store.packing import pack


@step
def _copy(links: Links, start: int, end: int, position: int, words: UInt32s) -> int:
    """Append a run of bits. `words[0]` holds `position`. Return the position after them."""
    pending, word = signed(words[0]), 0
    for bit in range(start, end, 32):
        count = min(32, end - bit)
        pending |= gap(links, bit, count) << (position & 31)
        words[word] = pending
        filled = ((position & 31) + count) >> 5
        word += filled
        pending >>= 32 * filled
        position += count
    words[word] = pending
    return position


@step
def _merge(links: Links, node: int, drop: Int64s, put: Int64s, keys: Int64s) -> int:
    """Write the keys of a node's list, less `drop` and with `put`. Return how many there are."""
    count = dropped = taken = neighbour = 0
    if node < len(links.starts) - 1:
        start, _, width = locate(links, node)
        for member in range(degree(links, node)):
            neighbour += gap(links, start + member * width, width)  # It may be a tag's number.
            key = node << 32 | neighbour
            while taken < len(put) and put[taken] < key:
                keys[count] = put[taken]
                count, taken = count + 1, taken + 1
            while dropped < len(drop) and drop[dropped] < key:
                dropped += 1
            keys[count] = key
            count += dropped == len(drop) or drop[dropped] != key
    for key in put[taken:]:
        keys[count] = key
        count += 1
    return count


@step
def _run_of(keys: Int64s, node: int) -> int:
    """Count the keys at the front that are this node's."""
    count = 0
    while count < len(keys) and keys[count] >> 32 == node:
        count += 1
    return count


@kernel
def patch(
    links: Links,
    first_node: int,
    drop: Int64s,
    put: Int64s,
    position: int,
    index: Int64s,
    words: UInt32s,
    keys: Int64s,
) -> int:
    """Like `pack`, for the old lists of a range of nodes, less the keys in `drop` and with `put`.

    Both are sorted and in the range. Nodes past the old ones start empty. `keys` is scratch with
    room for any one list. Return the position after the last list.
    """
    first_word = position >> 5
    for offset in range(len(index)):
        node, rest = first_node + offset, words[(position >> 5) - first_word :]
        drops, puts = _run_of(drop, node), _run_of(put, node)
        if drops or puts or node >= len(links.starts) - 1:
            count = _merge(links, node, drop[:drops], put[:puts], keys)
            position = pack(keys[:count], node, position, index[offset : offset + 1], rest)[0]
            drop, put = drop[drops:], put[puts:]
        else:
            start, _, width = locate(links, node)
            index[offset] = position << WIDTH_BITS | (width - 1)
            position = _copy(links, start, start + width * degree(links, node), position, rest)
    return position


@kernel
def find_unmatched(
    ours: Links, theirs: Links, twin_of: Int32s, nodes: Int64s, marks: Int32s, keys: Int64s
) -> int:
    """Write the keys of the nodes' links that `theirs` lacks, and return how many.

    `twin_of` has each of our nodes' number there, or -1. `marks` has an item for each of their
    nodes and one more, and starts as -1.
    """
    count = 0
    for node in nodes:
        twin = signed(twin_of[node])
        if twin >= 0:
            start, _, width = locate(theirs, twin)
            neighbour = 0
            for member in range(degree(theirs, twin)):
                neighbour = follow(theirs, neighbour, start + member * width, width)
                marks[neighbour] = node
        start, _, width = locate(ours, node)
        neighbour = 0
        for member in range(degree(ours, node)):
            neighbour = follow(ours, neighbour, start + member * width, width)
            keys[count] = node << 32 | neighbour
            count += marks[twin_of[neighbour]] != node
    return count
