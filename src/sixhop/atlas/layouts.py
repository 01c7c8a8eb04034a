"""From vectors to places in three dimensions that keep neighbours together."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from sixhop.base import progress
from sixhop.base.threads import CORES, ordered_map
from sixhop.kernels.analysis import map_layout
from sixhop.kernels.analysis.map_layout import Springs

NEIGHBOURS = 10
RANK_DECAY = 0.8  # Each neighbour pulls this much as hard as the one before.
MIN_ROUNDS, MAX_ROUNDS, MOVE_BUDGET = 300, 500, 4_000_000
PUSHERS, PUSH = 32, 3.0
GATHERING_SHARE, GATHERING_PUSH = 0.2, 0.25  # At first topics may pass through one another.
FIRST_STEP = 0.5
START_RADIUS = 3.0
POINTS_PER_TASK = 1 << 14
PERPLEXITY, POINTS_PER_RATE = 30, 48


def by_neighbours(
    neighbours: np.ndarray, start: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    springs, size = _springs(neighbours), len(start)
    places = np.ascontiguousarray(START_RADIUS * normalised(start))
    rounds = int(np.clip(MOVE_BUDGET // size, MIN_ROUNDS, MAX_ROUNDS))
    with progress.task("Laying out", rounds) as advance:
        for done in np.arange(rounds) / rounds:
            step = FIRST_STEP * (1 - done)
            push = step * PUSH * (GATHERING_PUSH if done < GATHERING_SHARE else 1)
            shifts = rng.integers(size, size=PUSHERS, dtype=np.int32)
            places = _moved(places, springs, shifts, np.float32(step), np.float32(push))
            advance(1)
    return places


def by_tsne(vectors: np.ndarray, seed: int) -> np.ndarray:
    from sklearn.manifold import TSNE

    perplexity = min(PERPLEXITY, (len(vectors) - 1) / 3)
    rate = len(vectors) / POINTS_PER_RATE  # The usual rule, less a floor that upsets small graphs.
    tsne = TSNE(3, perplexity=perplexity, learning_rate=rate, random_state=seed)
    with progress.task("Running t-SNE"):
        return tsne.fit_transform(vectors)


def normalised(places: np.ndarray) -> np.ndarray:
    """Centre the places, and scale them so that their mean squared radius is 1."""
    centred = places - places.mean(axis=0, dtype=float)
    return (centred / (np.sqrt((centred**2).sum(axis=1).mean()) or 1)).astype(np.float32)


def _moved(
    before: np.ndarray, springs: Springs, shifts: np.ndarray, pull: np.float32, push: np.float32
) -> np.ndarray:
    size, after = len(before), np.empty_like(before)
    axes, forces = np.tile(before.T.copy(), 2), np.zeros((3, size), np.float32)

    def move(part: tuple[int, int]) -> None:
        map_layout.repel(axes, shifts, push, forces, *part)
        map_layout.move(springs, pull, forces, before, after, *part)

    parts = [*pairwise([*range(0, size, POINTS_PER_TASK), size])]
    list(ordered_map(move, parts, CORES) if len(parts) > 1 else map(move, parts))
    return after


def _springs(neighbours: np.ndarray) -> Springs:
    size, count = neighbours.shape
    strengths = np.tile(RANK_DECAY ** np.arange(count, dtype=np.float32), size)
    starts = np.arange(0, neighbours.size + 1, count, dtype=np.int32)
    one_way = sparse.csr_array((strengths, neighbours.ravel(), starts), (size, size))
    both_ways = one_way + one_way.T
    return Springs(both_ways.data, both_ways.indices, both_ways.indptr)
