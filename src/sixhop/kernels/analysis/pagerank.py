"""Sum a value over each node's neighbours: the step that PageRank repeats.

Values fetched from all over a large graph would each miss the caches. Lists are sorted, so all are
read up to the end of one block of nodes before any goes on to the next.
"""

from sixhop.kernels.arrays import Float32s, Float64s, Int64s
from sixhop.kernels.jit import kernel
from sixhop.kernels.machine import prefetch, unsigned
from sixhop.kernels.search.links import Links, follow, locate

BIT, NEIGHBOUR = 0, 1  # Of a cursor: how far a list has been read.
LISTS_AHEAD = 8


@kernel
def sum_over_neighbours(
    links: Links, values: Float32s, first: int, block: int, cursors: Int64s, totals: Float64s
) -> None:
    """Fill `totals` and use `cursors`, which both have a row for each node from `first` on."""
    for row in range(len(totals)):
        cursors[row, BIT], cursors[row, NEIGHBOUR] = locate(links, first + row)[0], 0
        totals[row] = 0
    for bound in range(block, len(values) + block, block):
        for row in range(len(totals)):
            prefetch(links.bits, cursors[min(row + LISTS_AHEAD, len(totals) - 1), BIT] >> 3)
            _, end, width = locate(links, first + row)
            bit, neighbour, total = cursors[row, BIT], cursors[row, NEIGHBOUR], totals[row]
            while bit < end:
                following = follow(links, neighbour, bit, width)
                if following >= bound:
                    break
                bit, neighbour = bit + width, following
                total += values[unsigned(neighbour)]
            cursors[row, BIT], cursors[row, NEIGHBOUR], totals[row] = bit, neighbour, total
