"""Add up the share of shortest paths that run through each node.

From one source to all nodes this is Brandes's algorithm ("A faster algorithm for betweenness
centrality", 2001). The links on shortest paths are kept on the way out, so the way back reads
only those.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Float64s, Int32s, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed, unsigned
from sixhop.kernels.search.links import Links, follow, locate

FAR = 2**31 - 1


class Tree(NamedTuple):
    """One thread's memory. `depths` and `ways` are clean again after each source."""

    depths: Int32s
    ways: Float64s
    queue: UInt32s
    ends: Int64s  # Where the successors of the node at each place in the queue end.
    successors: UInt32s


def new_tree(nodes: int, links: int) -> Tree:
    return Tree(
        np.full(nodes, FAR, np.int32),
        np.zeros(nodes),
        np.empty(nodes + 1, np.uint32),
        np.zeros(nodes + 1, np.int64),
        np.empty(links + 1, np.uint32),
    )


@step
def _count_ways(links: Links, source: int, tree: Tree) -> int:
    """Search from the source, and return how many nodes it reaches."""
    depths, ways, queue, ends, successors = tree
    depths[source], ways[source], queue[0] = 0, 1, source
    place, length, count = 0, 1, 0
    while place < length:
        node, first = signed(queue[place]), count
        depth, neighbour = depths[node] + 1, 0
        bit, end, width = locate(links, node)
        while bit < end:
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            successors[unsigned(count)] = neighbour
            count += depths[unsigned(neighbour)] >= depth
        for successor in successors[first:count]:
            queue[unsigned(length)] = successor
            length += depths[successor] == FAR
            depths[successor] = depth
            ways[successor] += ways[node]
        place += 1
        ends[place] = count
    return length


@kernel
def add_from_sources(links: Links, first: int, last: int, tree: Tree, scores: Float64s) -> None:
    depths, ways, queue, ends, successors = tree
    for source in range(first, last):
        length = _count_ways(links, source, tree)
        # A node that is done holds the shares through it and to it, for each way to it.
        for place in range(length - 1, 0, -1):
            node, onward = queue[place], 0.0
            for successor in successors[ends[place] : ends[place + 1]]:
                onward += ways[successor]
            scores[node] += ways[node] * onward
            ways[node] = onward + 1 / ways[node]
        for node in queue[:length]:
            depths[node], ways[node] = FAR, 0


@kernel
def share_links(links: UInt32s, ways_in: Float64s, ways_on: Float64s, shares: Float64s) -> None:
    """For all shortest paths of one pair, layer by layer, give each link its share of them."""
    for row in range(len(links)):
        for end in range(2):
            ways_in[links[row, end]] = ways_on[links[row, end]] = 0
    ways_in[links[0, 0]] = ways_on[links[-1, 1]] = 1
    for row in range(len(links)):
        ways_in[links[row, 1]] += ways_in[links[row, 0]]
        ways_on[links[-1 - row, 0]] += ways_on[links[-1 - row, 1]]
    for row in range(len(links)):
        shares[row] = ways_in[links[row, 0]] * ways_on[links[row, 1]] / ways_on[links[0, 0]]
