"""Shortlist the names that resemble a query, for "did you mean".

A name's signature is a 64-bit word in which each pair of neighbouring letters sets one bit, as in
a Bloom filter. A typo changes a few bits, while unrelated names differ in dozens. So one pass of
XOR and counting, which runs on vectors, finds the nearest names without reading any of them.
"""

from sixhop.kernels.arrays import Bytes, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import count_ones, signed
from sixhop.kernels.store.names import GOLDEN_RATIO
from sixhop.kernels.store.prefixes import CASE_BIT, ENTRY_BITS

DISTANCES = 2 * 64 + 1
BLOCK = 128
SPACE = 0x20
FIRST_LEADING_BYTE = 0xC0  # In UTF-8 these tell a letter's script, and the next bytes the letter.


@step
def _bit(letter: int, following: int) -> int:
    return 1 << ((letter * 251 + following) * GOLDEN_RATIO >> 26 & 63)


@kernel
def sign(text: Bytes, offsets: UInt32s, signatures: Int64s) -> None:
    """Names are read as if between two spaces, and mostly without regard to case."""
    for number in range(len(signatures)):
        signature, previous = 0, SPACE
        for byte in text[offsets[number] : offsets[number + 1]]:
            if byte < FIRST_LEADING_BYTE:
                signature |= _bit(previous, signed(byte) | CASE_BIT)
                previous = signed(byte) | CASE_BIT
        signatures[number] = signature | _bit(previous, SPACE)


@step
def _distance(signature: int, query: int) -> int:
    """A pair of the query's that a name lacks counts twice, or short names would be favoured."""
    return count_ones(signature ^ query) + count_ones(query & ~signature)


@step
def _any_nearer(signatures: Int64s, query: int, bound: int) -> bool:
    signs = 0
    for position in range(len(signatures)):
        signs |= _distance(signatures[position], query) - bound
    return signs < 0


@kernel
def shortlist(signatures: Int64s, query: int, wanted: int, counts: Int64s, keys: Int64s) -> int:
    """Write keys of distance and number, among them the `wanted` lowest. Return how many.

    `counts` is DISTANCES zeros, and `keys` has room for `wanted` at each distance.
    """
    bound, nearer, written = DISTANCES, 0, 0
    for first in range(0, len(signatures), BLOCK):
        block = signatures[first : first + BLOCK]
        if not _any_nearer(block, query, bound):
            continue
        for position in range(len(block)):
            distance = _distance(block[position], query)
            if distance < bound:
                keys[written] = distance << ENTRY_BITS | first + position
                written += 1
                counts[distance] += 1
                nearer += 1
                while nearer >= wanted:
                    bound -= 1
                    nearer -= counts[bound]
    return written
