"""Find the names that start with a prefix, and pick out the best known of them.

Names are sorted by their folded form, so finding them is a binary search. Folding takes Unicode's
tables, but an ASCII letter folds to its lower case whatever follows it, and that settles most
comparisons. At one that it does not, the search stops, and the caller takes that step.
"""

from sixhop.kernels.arrays import Bytes, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed

BEFORE, NOT_BEFORE, UNSETTLED = range(3)
FIRST_NOT_ASCII, CASE_BIT = 0x80, 0x20
CAPITAL_A, CAPITAL_Z = b"AZ"
ENTRY_BITS = 32


@step
def _compare(name: Bytes, folded: bytes) -> int:
    for position in range(min(len(name), len(folded))):
        byte = signed(name[position])
        if byte >= FIRST_NOT_ASCII:
            return UNSETTLED
        if CAPITAL_A <= byte <= CAPITAL_Z:
            byte |= CASE_BIT
        if byte != folded[position]:
            return BEFORE if byte < folded[position] else NOT_BEFORE
    return BEFORE if len(name) < len(folded) else NOT_BEFORE


@kernel
def narrow(
    text: Bytes, offsets: UInt32s, order: UInt32s, skips: Bytes, folded: bytes, low: int, high: int
) -> tuple[int, int]:
    """Return new bounds in `order`. If they differ, the name midway between them is unsettled.

    `skips` is empty, or has for each place in the order the bytes that its name is read without.
    """
    while low < high:
        middle = (low + high) // 2
        number = min(signed(order[middle]), len(offsets) - 2)
        start = signed(offsets[number]) + (skips[middle] if middle < len(skips) else 0)
        verdict = _compare(text[start : offsets[number + 1]], folded)
        if verdict == UNSETTLED:
            break
        low, high = (middle + 1, high) if verdict == BEFORE else (low, middle)
    return low, high


@kernel
def best_known(entries: UInt32s, alias_nodes: UInt32s, nodes: int, bound: int, keys: Int64s) -> int:
    """Write a key of node and entry for each entry whose node is below `bound`. Return how many."""
    count = 0
    for stored in entries:
        entry = min(signed(stored), nodes + len(alias_nodes) - 1)
        node = entry if entry < nodes else signed(alias_nodes[entry - nodes])
        keys[count] = node << ENTRY_BITS | entry
        count += node < bound
    return count
