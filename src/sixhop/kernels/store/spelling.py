"""Score every name by how much it resembles a query, to shortlist candidates for "did you mean".

The score is the share of letter pairs in common (Dice's coefficient), ignoring ASCII case. It needs
no index: one pass over the names, skipping those whose length alone rules them out.
"""

from sixhop.kernels.arrays import Bytes, UInt32s
from sixhop.kernels.jit import kernel, step

PAIRS = 1 << 16
BEST_SCORE = 255
CASE_BIT = 0x20
SPACE = 0x20


@step
def _shift_in(pair: int, byte: int) -> int:
    return (pair << 8 | byte | CASE_BIT) & (PAIRS - 1)


@kernel
def resemblance(
    text: Bytes, offsets: UInt32s, query: bytes, in_query: Bytes, scores: Bytes
) -> None:
    """Fill `scores`, given `in_query` as PAIRS zeros. Names are read as if between two spaces."""
    pair = SPACE
    for byte in query:
        pair = _shift_in(pair, byte)
        in_query[pair] = 1
    in_query[_shift_in(pair, SPACE)] = 1

    for number in range(len(scores)):
        name = text[offsets[number] : offsets[number + 1]]
        shared = 0
        if len(query) <= 2 * len(name) <= 4 * len(query):
            pair = SPACE
            for byte in name:
                pair = _shift_in(pair, byte)
                shared += in_query[pair]
            shared = min(shared + in_query[_shift_in(pair, SPACE)], len(query) + 1)
        scores[number] = BEST_SCORE * 2 * shared // (len(name) + len(query) + 2)
