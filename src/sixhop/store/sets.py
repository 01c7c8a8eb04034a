"""Treat arrays of numbers as sets, by sorting them.

NumPy's `unique`, `union1d`, `setdiff1d` and `isin` hash them, which is far slower for millions.
"""

import numpy as np


def distinct(*parts: np.ndarray) -> np.ndarray:
    """Return the numbers in order, each once.

    >>> distinct(np.array([3, 1, 3]), np.array([2, 1])).tolist()
    [1, 2, 3]
    """
    numbers = np.concatenate(parts)
    numbers.sort()
    is_first = np.ones(len(numbers), bool)
    is_first[1:] = numbers[1:] != numbers[:-1]
    return numbers[is_first]


def among(numbers: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Tell which numbers are in `others`.

    >>> among(np.array([3, 1, 9]), np.array([5, 3])).tolist()
    [True, False, False]
    """
    if not len(numbers) or not len(others):
        return np.zeros(len(numbers), bool)
    others = np.sort(others)
    return others.take(others.searchsorted(numbers), mode="clip") == numbers


def without(numbers: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Like `distinct`, less the `others`.

    >>> without(np.array([3, 1, 3, 2]), np.array([2, 7])).tolist()
    [1, 3]
    """
    numbers = distinct(numbers)
    return numbers[~among(numbers, others)]
