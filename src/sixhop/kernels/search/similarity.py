"""Measure how alike two nodes' lists are: the cosine of the two sets, by merging them.

A hub's list can be a million long, so a merge stops after a fixed number of steps. Both lists are
sorted, so what has been read by then is the same range of nodes in each, and its cosine stands in.
"""

import math

from sixhop.kernels.arrays import Bools, Float64s, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.search.links import Links, degree, follow, locate

MAX_STEPS = 3000


@step
def _cosine(links: Links, first: int, second: int) -> float:
    bit_a, end_a, width_a = locate(links, first)
    bit_b, end_b, width_b = locate(links, second)
    last_a = last_b = read_a = read_b = shared = 0
    while bit_a < end_a and bit_b < end_b:
        if read_a + read_b > MAX_STEPS and read_a and read_b:
            return shared / math.sqrt(read_a * read_b)
        a, b = follow(links, last_a, bit_a, width_a), follow(links, last_b, bit_b, width_b)
        shared += a == b
        if a <= b:
            last_a, bit_a, read_a = a, bit_a + width_a, read_a + 1
        if b <= a:
            last_b, bit_b, read_b = b, bit_b + width_b, read_b + 1
    return shared / math.sqrt(max(degree(links, first) * degree(links, second), 1))


@step
def _has_neighbour(links: Links, node: int, wanted: int) -> bool:
    bit, end, width = locate(links, node)
    neighbour = 0
    while bit < end:
        neighbour = follow(links, neighbour, bit, width)
        if neighbour >= wanted:
            return neighbour == wanted
        bit += width
    return False


@kernel
def compare(links: Links, pairs: Int64s, cosines: Float64s) -> None:
    for row in range(len(pairs)):
        cosines[row] = _cosine(links, pairs[row, 0], pairs[row, 1])


@kernel
def find_links(links: Links, pairs: Int64s, linked: Bools) -> None:
    for row in range(len(pairs)):
        linked[row] = _has_neighbour(links, pairs[row, 0], pairs[row, 1])
