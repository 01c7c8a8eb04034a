"""Distinct page titles in MediaWiki's normal form, with spaces."""

import numpy as np
import pyarrow as pa
from numba import njit
from numpy.random import Generator

from .graph import Groups, offsets_of
from .words import VOCABULARY_SIZE, vocabulary, zipf_ranks

# How often each shape is drawn. W is a capitalised word, w a lower-case one and # a digit.
SHAPES = {
    "W": 8,
    "W W": 30,
    "W w": 10,
    "W W W": 13,
    "W w w": 4,
    "W of W": 3,
    "The W W": 2,
    "W W of W W": 2,
    "W (w)": 4,
    "W W (w)": 5,
    "W W (19## film)": 1,
    "W, W": 4,
    "W W, W W": 2,
    "W's W": 2,
    "W O'W": 0.5,
    'W "W" W': 0.3,
    "W & W": 0.4,
    "W-W W": 2,
    "W/W": 0.3,
    "W #: W W": 0.5,
    "W ###": 1.5,
    "19## W W w": 3,
    "20##\N{EN DASH}## W W season": 1,
    "List of W w in W": 2.5,
    "W W W W": 7,
    "W W w w w": 3,
    "W W W (W W)": 2,
    "W at the 19## W W \N{EN DASH} W's ### w w": 2,
}
CAPITALISED, LOWER_CASE, DIGIT, ZERO = b"Ww#0"
FLATNESS = 20.0  # Titles have few stop words.
MAX_MEAN_BYTES = 24
MAX_TITLE_BYTES = 255


def titles(count: int, seed: int) -> pa.StringArray:
    """Return `count` distinct titles of about 19 bytes each."""
    if count * MAX_MEAN_BYTES >= 2**31:
        raise ValueError(f"{count} titles do not fit in one string array")
    words = vocabulary(seed)
    spellings = pack(words + [word.capitalize() for word in words])
    shapes = pack([shape for shape, weight in SHAPES.items() for _ in range(round(10 * weight))])
    rng = np.random.default_rng(seed)
    ranks = zipf_ranks(rng.random(1 << 22), VOCABULARY_SIZE, FLATNESS)
    offsets, text = _distinct_titles(count, shapes, spellings, ranks, rng)
    return pa.StringArray.from_buffers(count, pa.py_buffer(offsets), pa.py_buffer(text))


def pack(strings: list[str]) -> Groups:
    encoded = [string.encode() for string in strings]
    offsets = offsets_of(np.array([len(string) for string in encoded]))
    return Groups(offsets, np.frombuffer(b"".join(encoded), np.uint8))


@njit(cache=True)
def _distinct_titles(
    count: int, shapes: Groups, spellings: Groups, ranks: np.ndarray, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    offsets = np.zeros(count + 1, np.int32)
    text = np.empty(count * MAX_MEAN_BYTES + 16 * MAX_TITLE_BYTES, np.uint8)
    # A title whose hash is taken is drawn again, so a collision costs time but no duplicate.
    taken = np.zeros(8 * count + 1, np.bool_)
    done = 0
    while done < count:
        shape = int(rng.random() * (len(shapes.offsets) - 1))
        end = offsets[done]
        for symbol in shapes.members[shapes.offsets[shape] : shapes.offsets[shape + 1]]:
            if symbol in (CAPITALISED, LOWER_CASE):
                word = ranks[int(rng.random() * len(ranks))]
                word += VOCABULARY_SIZE * (symbol == CAPITALISED)
                for index in range(spellings.offsets[word], spellings.offsets[word + 1]):
                    text[end] = spellings.members[index]
                    end += 1
            else:
                text[end] = ZERO + int(rng.random() * 10) if symbol == DIGIT else symbol
                end += 1
        slot = _fnv1a(text[offsets[done] : end]) % np.uint64(len(taken))
        if not taken[slot]:
            taken[slot] = True
            done += 1
            offsets[done] = end
    return offsets, text[: offsets[-1]]


@njit(cache=True)
def _fnv1a(text: np.ndarray) -> np.uint64:
    digest = np.uint64(0xCBF29CE484222325)
    for byte in text:
        digest = (digest ^ byte) * np.uint64(0x100000001B3)
    return digest
