"""Breadth-first search from 256 sources at once.

Each node has one bit per source, so a single pass over a list advances every search that is at that
node (Then and others, "The more the merrier", 2014). Only nodes that gained a bit are expanded, and
only those touched are cleared, so long thin graphs and tiny components cost what they should.
"""

from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Float64s, Int32s, Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import count_ones, prefetch, signed, trailing_zeros, unsigned
from sixhop.kernels.search.links import Links, follow, locate, prefetch_ahead

WORDS = 4
SOURCES = 64 * WORDS
GROUP_BITS = 16  # Sources are counted in groups, whose variance gives a sample's margin of error.
GROUPS = SOURCES // GROUP_BITS
PAIRS, TOTAL_DISTANCE = range(2)
WORK_PER_NODE = 48  # In links read. A node that gains bits misses the cache in three arrays.
LOOKAHEAD = 8


class Bitsets(NamedTuple):
    """One thread's memory, which is clean again after each batch."""

    seen: Int64s
    current: Int64s
    arriving: Int64s
    queues: UInt32s  # The nodes that are active, those being touched, and all that were seen.


class Totals(NamedTuple):
    pairs_at: Int64s  # By distance.
    nearness: Float64s  # For each node, the sum of 1 / distance from the sources.
    groups: Int64s


def new_bitsets(nodes: int) -> Bitsets:
    words = np.zeros((3 * nodes + 1) * WORDS, np.int64)
    first = -words.ctypes.data // 8 % WORDS  # So that no row lies in two cache lines.
    seen, current, arriving = words[first : first + 3 * nodes * WORDS].reshape(3, nodes, WORDS)
    return Bitsets(seen, current, arriving, np.empty((3, nodes + 1), np.uint32))


def new_totals(nodes: int) -> Totals:
    return Totals(np.zeros(nodes + 1, np.int64), np.zeros(nodes), np.zeros((GROUPS, 2), np.int64))


@step
def _expand(links: Links, bitsets: Bitsets, active: UInt32s) -> tuple[int, int]:
    """Pass each active node's bits to its neighbours. Return the nodes touched and links read."""
    arriving, touched, count, read = bitsets.arriving, bitsets.queues[1], 0, 0
    for position in range(len(active)):
        prefetch_ahead(links, active, position)
        prefetch(
            bitsets.current, WORDS * signed(active[min(position + LOOKAHEAD, len(active) - 1)])
        )
        bits = bitsets.current[active[position]]
        a, b, c, d = bits[0], bits[1], bits[2], bits[3]
        bit, end, width = locate(links, signed(active[position]))
        neighbour = 0
        while bit < end:
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            row = arriving[unsigned(neighbour)]
            w, x, y, z = row[0], row[1], row[2], row[3]
            row[0], row[1], row[2], row[3] = w | a, x | b, y | c, z | d
            touched[unsigned(count)] = neighbour
            count += (w | x | y | z) == 0
            read += 1
    return count, read


@step
def _settle(bitsets: Bitsets, totals: Totals, node: int, depth: int) -> int:
    """Keep the bits that are new to a node, and return how many they are."""
    gained = 0
    for word in range(WORDS):
        new = bitsets.arriving[node, word] & ~bitsets.seen[node, word]
        bitsets.seen[node, word] |= new
        bitsets.current[node, word], bitsets.arriving[node, word] = new, 0
        for part in range(64 // GROUP_BITS if new and depth else 0):
            pairs = count_ones(new >> GROUP_BITS * part & (1 << GROUP_BITS) - 1)
            totals.groups[word * (64 // GROUP_BITS) + part, PAIRS] += pairs
            totals.groups[word * (64 // GROUP_BITS) + part, TOTAL_DISTANCE] += pairs * depth
        gained += count_ones(new)
    if depth:
        totals.pairs_at[depth] += gained
        totals.nearness[node] += gained / depth
    return gained


@step
def _lowest_bit(bits: Int64s) -> int:
    word = 0
    while bits[word] == 0:
        word += 1
    return 64 * word + trailing_zeros(bits[word])


@kernel
def search_from(
    links: Links, sources: Int64s, bitsets: Bitsets, totals: Totals
) -> tuple[int, int, int, int]:
    """Add to `totals`. Return the greatest distance, a pair that far apart, and the work done.

    There are 1 to SOURCES sources, all different.
    """
    active, touched, visited = bitsets.queues[0], bitsets.queues[1], bitsets.queues[2]
    for index, source in enumerate(sources):
        bitsets.arriving[source, index >> 6] = 1 << (index & 63)
        touched[index] = source
    count, depth, visits, work, start, end = len(sources), -1, 0, 0, 0, 0
    while True:
        size = 0
        for position, node in enumerate(touched[:count]):
            upcoming = signed(touched[min(position + LOOKAHEAD, count - 1)])
            prefetch(bitsets.seen, WORDS * upcoming)
            prefetch(bitsets.arriving, WORDS * upcoming)
            prefetch(bitsets.current, WORDS * upcoming)
            prefetch(totals.nearness, upcoming)
            seen = bitsets.seen[node]
            visited[visits] = active[size] = node
            visits += (seen[0] | seen[1] | seen[2] | seen[3]) == 0
            size += _settle(bitsets, totals, signed(node), depth + 1) > 0
        if size == 0:
            break
        depth, end = depth + 1, signed(active[0])
        start = sources[_lowest_bit(bitsets.current[end])]
        count, read = _expand(links, bitsets, active[:size])
        work += read + WORK_PER_NODE * count
    for node in visited[:visits]:
        bitsets.seen[node, :] = 0
    return depth, start, end, work


@kernel
def add_search(distances: Int32s, index: int, totals: Totals) -> int:
    """Add to `totals` a search from source number `index` alone. Return the furthest node."""
    pairs = total = furthest = 0
    for node, distance in enumerate(distances):
        if distance > 0:
            totals.pairs_at[unsigned(distance)] += 1
            totals.nearness[node] += 1 / distance
            pairs, total = pairs + 1, total + distance
        if distance > distances[furthest]:
            furthest = node
    totals.groups[index // GROUP_BITS, PAIRS] += pairs
    totals.groups[index // GROUP_BITS, TOTAL_DISTANCE] += total
    return furthest
