"""Find each point's nearest neighbours, and move points so that neighbours end up together.

The forces are UMAP's (McInnes, Healy and Melville, 2018) with the Cauchy kernel of t-SNE: each
neighbour pulls, and a few points drawn at random push. A point sees the others where the last
round left them, so threads share no writes and any number of them gives the same result.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Float32s, Int32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import prefetch, unsigned
from sixhop.kernels.search.links import Links, follow, locate

MULTIPLIER, INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's, for MMIX.
ONE, SOFTENING = np.float32(1), np.float32(0.02)
SPRINGS_AHEAD = 24
NO_PARENT = -1


class Springs(NamedTuple):
    """The neighbours of each point and how hard they pull, in compressed rows."""

    strengths: Float32s
    others: Int32s
    starts: Int32s


class Round(NamedTuple):
    pull: np.float32
    push: np.float32
    pushers: int
    seed: int


@kernel
def keep_highest(scores: Float32s, best: Float32s, columns: Int32s) -> None:
    """Write each row's highest scores and their columns in order. `best` starts at its lowest."""
    last = best.shape[1] - 1
    for row in range(len(scores)):
        floor = best[row, last]
        for column in range(scores.shape[1]):
            score = scores[row, unsigned(column)]
            if score > floor:
                place = last
                while place and best[row, place - 1] < score:
                    best[row, place] = best[row, place - 1]
                    columns[row, place] = columns[row, place - 1]
                    place -= 1
                best[row, place], columns[row, place] = score, column
                floor = best[row, last]


@step
def _offset(places: Float32s, point: int, other: int) -> tuple[float, float, float, float]:
    """Return the vector from one point to another, and its squared length."""
    x = places[unsigned(other), 0] - places[unsigned(point), 0]
    y = places[unsigned(other), 1] - places[unsigned(point), 1]
    z = places[unsigned(other), 2] - places[unsigned(point), 2]
    return x, y, z, x * x + y * y + z * z


@step
def _draw(state: int, size: int) -> tuple[int, int]:
    """Return the next random state, and a point below `size`."""
    state = (state ^ state >> 29) * MULTIPLIER + INCREMENT
    return state, (state >> 32 & 0xFFFFFFFF) * size >> 32


@kernel
def move(
    springs: Springs, now: Round, before: Float32s, after: Float32s, first: int, last: int
) -> None:
    for point in range(first, last):
        state = (now.seed + point + 1) * MULTIPLIER
        for _ in range(now.pushers):  # Those of the next point.
            state, other = _draw(state, len(before))
            prefetch(before, 3 * other)
        x = y = z = stiffness = np.float32(0)
        for spring in range(springs.starts[point], springs.starts[point + 1]):
            ahead = min(spring + SPRINGS_AHEAD, len(springs.others) - 1)
            prefetch(before, 3 * springs.others[ahead])
            dx, dy, dz, square = _offset(before, point, springs.others[unsigned(spring)])
            force = now.pull * springs.strengths[unsigned(spring)] / (ONE + square)
            x, y, z, stiffness = x + force * dx, y + force * dy, z + force * dz, stiffness + force
        state = (now.seed + point) * MULTIPLIER
        for _ in range(now.pushers):
            state, other = _draw(state, len(before))
            dx, dy, dz, square = _offset(before, point, other)
            force = now.push / ((SOFTENING + square) * (ONE + square))
            x, y, z = x - force * dx, y - force * dy, z - force * dz
        # However many neighbours pull, a point does not overshoot them.
        for axis, distance in enumerate((x, y, z)):
            after[point, axis] = before[point, axis] + distance / (ONE + stiffness)


@kernel
def find_parents(incoming: Links, distances: Int32s, parents: Int32s) -> None:
    """Give each of the first nodes the best-known node that links to it from the level above."""
    for node in range(len(parents)):
        bit, end, width = locate(incoming, node)
        neighbour, parents[node] = 0, NO_PARENT
        while bit < end and distances[node] > 0 and parents[node] == NO_PARENT:
            neighbour = follow(incoming, neighbour, bit, width)
            bit += width
            if distances[neighbour] == distances[node] - 1:
                parents[node] = neighbour
