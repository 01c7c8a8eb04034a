"""Sum a value over each node's neighbours: the step that PageRank repeats."""

import numpy as np

from sixhop.kernels.jit import kernel
from sixhop.kernels.links import Links, follow, locate
from sixhop.kernels.machine import unsigned


@kernel
def sum_over_neighbours(
    links: Links, values: np.ndarray, first: int, last: int, sums: np.ndarray
) -> None:
    for node in range(first, last):
        bit, end, width = locate(links, node)
        neighbour, total = 0, 0.0
        while bit < end:
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            total += values[unsigned(neighbour)]
        sums[node] = total
