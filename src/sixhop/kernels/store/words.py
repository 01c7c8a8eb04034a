"""Find where the words of a name start, after its first."""

from sixhop.kernels.arrays import Bytes, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.store.prefixes import CAPITAL_A, CAPITAL_Z, CASE_BIT, FIRST_NOT_ASCII

MAX_SKIP = 255
ZERO, NINE = b"09"
PUNCTUATION_1, PUNCTUATION_2, _ = "\N{EN DASH}".encode()  # All dashes and quotes start alike.


@step
def _separator_bytes(name: Bytes, at: int) -> int:
    """Return the length of the space or punctuation mark here, or 0 in a word."""
    byte = name[at]
    if byte >= FIRST_NOT_ASCII:
        is_mark = byte == PUNCTUATION_1 and at + 1 < len(name) and name[at + 1] == PUNCTUATION_2
        return 3 if is_mark else 0
    return 0 if ZERO <= byte <= NINE or CAPITAL_A <= byte & ~CASE_BIT <= CAPITAL_Z else 1


@kernel
def find_words(text: Bytes, offsets: UInt32s, numbers: UInt32s, skips: Bytes) -> int:
    """Write each later word's name and the bytes before it, while there is room. Count them all."""
    count = 0
    for number in range(len(offsets) - 1):
        name = text[offsets[number] : offsets[number + 1]]
        at, separated = 0, False
        while at < min(len(name), MAX_SKIP + 1):
            length = _separator_bytes(name, at)
            if separated and not length:
                if count < len(numbers):
                    numbers[count], skips[count] = number, at
                count += 1
            at, separated = at + max(length, 1), length > 0
    return count
