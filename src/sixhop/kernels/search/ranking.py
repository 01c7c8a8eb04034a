"""Score the links of all shortest paths by how likely a person is to follow each.

A hop scores by how related its two pages are, and how related the page it reaches is to the goal.
Relatedness is the cosine of two lists. A hub's list can be a million long, so only its start is
read. Lists are sorted, so that is a range of nodes, and the cosine within that range stands in.
"""

import math

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import prefetch, signed, unsigned
from sixhop.kernels.search.links import (
    WIDEST_PAIR,
    Directions,
    Links,
    degree,
    gap,
    has_link,
    locate,
    prefetch_list,
    two_gaps,
)

# A conditional logit, fitted to the optimal Wikispeedia games of half the targets.
HOP_CITED_TOGETHER, HOP_LINKS_BACK = 0.28, 0.40
GOAL_CITED_TOGETHER, GOAL_SHARED_LINKS, GOAL_LINKS_BACK = 0.51, 0.51, 0.47
PER_LOG_OUTGOING, PER_LOG_INCOMING = -0.19, 0.11
COSINE_FLOOR = 0.02
UNIT = 1 << 24  # Scores are whole numbers, so that their sums do not depend on the order.

MAX_READ, SLOTS = 256, 4096
TAIL, LOSS, HEAD, ONWARD, BEST, AHEAD = range(COLUMNS := 6)  # Of a choice.
CITERS_OF_GOAL, LINKS_OF_GOAL, CITERS_OF_TAIL = range(3)
UNSCORED = -(1 << 62)


def new_samples() -> UInt32s:
    return np.zeros((3, MAX_READ + SLOTS), np.uint32)


@step
def _count_below(nodes: UInt32s, bound: int) -> int:
    low, high = 0, len(nodes)
    while low < high:
        middle = (low + high) >> 1
        if nodes[unsigned(middle)] < bound:
            low = middle + 1
        else:
            high = middle
    return low


@step
def _load(links: Links, node: int, sample: UInt32s) -> None:
    """Fill a sample: the start of a list, then a table in which a node may displace another."""
    for position in range(MAX_READ):
        sample[MAX_READ + (sample[position] & SLOTS - 1)] = 0
    bit, _, width = locate(links, node)
    neighbour, size = 0, min(degree(links, node), MAX_READ)
    for position in range(size):
        neighbour += gap(links, bit + position * width, width)
        sample[position] = neighbour
        sample[MAX_READ + (neighbour & SLOTS - 1)] = neighbour + 1


@step
def _holds(sample: UInt32s, node: int) -> int:
    return signed(sample[MAX_READ:][unsigned(node & SLOTS - 1)] == node + 1)


@step
def _related(links: Links, loaded: int, sample: UInt32s, node: int) -> float:
    """Return the logarithm of the cosine of two lists, of which the first is in the sample."""
    whole, own = degree(links, loaded), degree(links, node)
    size = min(whole, MAX_READ)
    last = signed(sample[MAX_READ - 1]) if whole > size else 1 << 32
    bit, _, width = locate(links, node)
    neighbour = shared = read = 0
    while read + 1 < min(own, MAX_READ) and width <= WIDEST_PAIR:  # Most go by two at a time.
        first, second = two_gaps(links, bit + read * width, width)
        if neighbour + first + second > last:
            break
        first, neighbour = neighbour + first, neighbour + first + second
        shared += _holds(sample, first) + _holds(sample, neighbour)
        read += 2
    while read < min(own, MAX_READ):
        neighbour += gap(links, bit + read * width, width)
        if neighbour > last:
            break
        shared += _holds(sample, neighbour)
        read += 1
    if read == MAX_READ < own:
        size = _count_below(sample[:size], neighbour + 1)
    return math.log(shared / math.sqrt(max(size * read, 1)) + COSINE_FLOOR)


@kernel
def rank_links(
    graph: Directions, links: UInt32s, tails: UInt32s, goal: int, samples: UInt32s, choices: Int64s
) -> None:
    """Fill a row of `choices` for each link. `links` go layer by layer, and `tails` is sorted.

    LOSS is how much worse the best way on through a link is than the best from its tail. ONWARD is
    where its head's rows start once all rows are sorted. The other columns are scratch.
    """
    outward, inward, last = graph[FORWARD], graph[BACKWARD], len(links) - 1
    best, ahead = choices[:, BEST], choices[:, AHEAD]  # By a node's place in `tails`.
    for node in tails:
        prefetch(outward.starts, node)
        prefetch(inward.starts, node)
    for place in range(len(tails)):
        prefetch_list(outward, signed(tails[place]))
        prefetch_list(inward, signed(tails[place]))
        best[place] = ahead[place] = UNSCORED
    _load(inward, goal, samples[CITERS_OF_GOAL])
    _load(outward, goal, samples[LINKS_OF_GOAL])
    loaded = -1
    for row in range(last, -1, -1):
        tail, head = signed(links[row, 0]), signed(links[row, 1])
        own, onward = _count_below(tails, tail), min(_count_below(tails, head), last)
        if head != goal and ahead[onward] == UNSCORED:
            of_head = (
                GOAL_CITED_TOGETHER * _related(inward, goal, samples[CITERS_OF_GOAL], head)
                + GOAL_SHARED_LINKS * _related(outward, goal, samples[LINKS_OF_GOAL], head)
                + GOAL_LINKS_BACK * has_link(outward, goal, head)
                + PER_LOG_OUTGOING * math.log(1.0 + degree(outward, head))
                + PER_LOG_INCOMING * math.log(1.0 + degree(inward, head))
            )
            ahead[onward] = best[onward] + int(UNIT * of_head)
        if head == goal:
            related = _related(inward, goal, samples[CITERS_OF_GOAL], tail)
        else:
            if loaded != tail:
                _load(inward, tail, samples[CITERS_OF_TAIL])
                loaded = tail
            related = _related(inward, tail, samples[CITERS_OF_TAIL], head)
        of_hop = HOP_CITED_TOGETHER * related + HOP_LINKS_BACK * has_link(outward, head, tail)
        total = int(UNIT * of_hop) + (0 if head == goal else ahead[onward])
        best[own] = max(best[own], total)
        choices[row, TAIL], choices[row, LOSS] = own, total
        choices[row, HEAD], choices[row, ONWARD] = head, onward
    for row in range(len(links)):
        choices[row, LOSS] = best[choices[row, TAIL]] - choices[row, LOSS]
