"""Steps that look at bytes of text and move through them, without ever passing the end."""

import numpy as np

from sixhop.kernels.jit import step

_SPACE, _CAPITAL_A, _CAPITAL_Z = b" AZ"


def word(text: bytes) -> np.ndarray:
    return np.frombuffer(text, np.uint8)


def byte_set(members: bytes) -> np.ndarray:
    return np.isin(np.arange(256), list(members))


@step
def at(text: np.ndarray, position: int) -> int:
    return text[np.uint64(position)] if position < len(text) else 0


@step
def seek(text: np.ndarray, position: int, wanted: np.ndarray) -> int:
    # An unsigned index spares the test for a negative one, in the loop that sees every byte.
    while position < len(text) and not wanted[text[np.uint64(position)]]:
        position += 1
    return position


@step
def skip_spaces(text: np.ndarray, position: int) -> int:
    while position < len(text) and text[position] <= _SPACE:
        position += 1
    return position


@step
def matches(text: np.ndarray, position: int, lower_case: np.ndarray) -> bool:
    """Tell whether a word starts here, with its ASCII letters in either case."""
    for offset in range(len(lower_case)):
        byte = at(text, position + offset)
        if (byte | _SPACE if _CAPITAL_A <= byte <= _CAPITAL_Z else byte) != lower_case[offset]:
            return False
    return True


@step
def skip_past(text: np.ndarray, start: int, lower_case: np.ndarray) -> int:
    """Return the position after the next occurrence of a word, or the end of the text."""
    for position in range(start, len(text)):
        if matches(text, position, lower_case):
            return position + len(lower_case)
    return len(text)
