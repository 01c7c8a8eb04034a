"""Find each point's nearest neighbours, and move points so that neighbours end up together.

The forces are UMAP's (McInnes, Healy and Melville, 2018) with the Cauchy kernel of t-SNE: each
neighbour pulls, and a few points drawn at random push. A point sees the others where the last
round left them, so threads share no writes and any number of them gives the same result.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Float32s, Int32s
from sixhop.kernels.jit import kernel
from sixhop.kernels.machine import prefetch, unsigned
from sixhop.kernels.search.links import Links, follow, locate

ONE, SOFTENING = np.float32(1), np.float32(0.02)
SPRINGS_AHEAD = 24
NO_PARENT = -1


class Springs(NamedTuple):
    """The neighbours of each point and how hard they pull, in compressed rows."""

    strengths: Float32s
    others: Int32s
    starts: Int32s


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


@kernel
def repel(
    axes: Float32s, shifts: Int32s, push: np.float32, forces: Float32s, first: int, last: int
) -> None:
    """Add to each point's force the push of the point that lies each of `shifts` after it.

    `axes` has a row each for x, y and z, written twice over so that shifts wrap around. All points
    share the random shifts, which lets the inner loop run on vectors.
    """
    for shift in shifts:
        for number in range(first, last):
            point, other = unsigned(number), unsigned(number + shift)
            dx = axes[0, other] - axes[0, point]
            dy = axes[1, other] - axes[1, point]
            dz = axes[2, other] - axes[2, point]
            square = dx * dx + dy * dy + dz * dz
            force = push / ((SOFTENING + square) * (ONE + square))
            forces[0, point] -= force * dx
            forces[1, point] -= force * dy
            forces[2, point] -= force * dz


@kernel
def move(
    springs: Springs,
    pull: np.float32,
    forces: Float32s,
    before: Float32s,
    after: Float32s,
    first: int,
    last: int,
) -> None:
    """Move each point by its force and the pull of its neighbours."""
    for point in range(first, last):
        x, y, z, stiffness = forces[0, point], forces[1, point], forces[2, point], np.float32(0)
        for spring in range(springs.starts[point], springs.starts[point + 1]):
            ahead = min(spring + SPRINGS_AHEAD, len(springs.others) - 1)
            prefetch(before, 3 * springs.others[ahead])
            other = unsigned(springs.others[unsigned(spring)])
            dx = before[other, 0] - before[unsigned(point), 0]
            dy = before[other, 1] - before[unsigned(point), 1]
            dz = before[other, 2] - before[unsigned(point), 2]
            square = dx * dx + dy * dy + dz * dz
            force = pull * springs.strengths[unsigned(spring)] / (ONE + square)
            x, y, z, stiffness = x + force * dx, y + force * dy, z + force * dz, stiffness + force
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
