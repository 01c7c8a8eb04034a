"""A made-up language whose words are used with Zipf frequencies."""

import random

import numpy as np
from numba import njit

VOCABULARY_SIZE = 200_000
ACCENTED_SHARE = 0.05
ONSETS = [*"bcddfghjkllmmnnprrssttvw", "", "", "br", "ch", "gr", "pl", "sh", "st", "th", "tr"]
VOWELS = [*"aaaaeeeeeiiiooouuy", "ea", "ia", "ou"]
CODAS = [*"dllmnnnrrsst", "ck", "nd", "ng", "rt", *[""] * 20]
ACCENTS = str.maketrans("aeiouycnszl", "áéíöüýçñšžł")


def vocabulary(seed: int) -> list[str]:
    """Return distinct lower-case words, commonest first. Rare words are longer."""
    rng = random.Random(seed)
    words: dict[str, None] = {}
    while len(words) < VOCABULARY_SIZE:
        common = len(words) < 100
        syllables = 1 if common else rng.choice((1, 2, 2, 2, 3, 3))
        word = "".join(rng.choice(part) for part in (ONSETS, VOWELS, CODAS) * syllables)
        if not common and rng.random() < ACCENTED_SHARE:
            letter = rng.choice(word)
            word = word.replace(letter, letter.translate(ACCENTS), 1)
        words[word] = None
    return list(words)


@njit(cache=True)
def zipf_ranks(uniform: np.ndarray, count: int, flatness: float) -> np.ndarray:
    """Turn uniform numbers into ranks below `count` whose frequency is 1 / (rank + flatness)."""
    ranks = flatness * np.exp(uniform * np.log1p(count / flatness)) - flatness
    return np.minimum(ranks.astype(np.int32), count - 1)
