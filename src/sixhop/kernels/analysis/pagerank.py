"""Sum a value over each node's neighbours: the step that PageRank repeats."""

from sixhop.kernels.arrays import Float32s, Float64s
from sixhop.kernels.jit import kernel
from sixhop.kernels.machine import prefetch, unsigned
from sixhop.kernels.search.links import Links, follow, locate


@kernel
def sum_over_neighbours(
    links: Links, values: Float32s, first: int, last: int, totals: Float64s
) -> None:
    for node in range(first, last):
        start, end, width = locate(links, node)
        # A first pass sets off all the list's cache misses at once.
        neighbour = 0
        for bit in range(start, end, width):
            neighbour = follow(links, neighbour, bit, width)
            prefetch(values, neighbour)
        neighbour, total = 0, 0.0
        for bit in range(start, end, width):
            neighbour = follow(links, neighbour, bit, width)
            total += values[unsigned(neighbour)]
        totals[node] = total
