"""Pick the top few of many."""

import numpy as np


def top(scores: np.ndarray, count: int) -> list[int]:
    """Return the positions of the highest positive scores. A tie goes to the lowest position.

    >>> top(np.array([1, 5, 0, 5]), 9)
    [1, 3, 0]
    """
    floor = np.partition(scores, -count)[-count] if 0 < count < len(scores) else 0
    candidates = np.flatnonzero((scores >= floor) & (scores > 0))
    return candidates[np.argsort(-scores[candidates], kind="stable")[:count]].tolist()
