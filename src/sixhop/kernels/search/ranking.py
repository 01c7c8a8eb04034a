"""Score the links of all shortest paths by how likely a person is to follow each.

A hop scores by how related its two pages are, and how related the page it reaches is to the goal.
Relatedness is the cosine of two lists. A hub's list can be a million long, so only its start is
read. Lists are sorted, so that is a range of nodes, and the cosine within that range stands in.
"""

import math
from typing import NamedTuple

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.jit import kernel, step, view
from sixhop.kernels.machine import signed, unsigned
from sixhop.kernels.search.links import (
    ANY_NODE,
    Directions,
    Links,
    degree,
    fold,
    has_link,
    locate,
    prefetch_ahead,
)

# A conditional logit, fitted to the optimal Wikispeedia games of half the targets.
HOP_CITED_TOGETHER, HOP_LINKS_BACK = 0.28, 0.40
GOAL_CITED_TOGETHER, GOAL_SHARED_LINKS, GOAL_LINKS_BACK = 0.51, 0.51, 0.47
PER_LOG_OUTGOING, PER_LOG_INCOMING = -0.19, 0.11
COSINE_FLOOR = 0.02
UNIT = 1 << 24  # Scores are whole numbers, so that their sums do not depend on the order.

MAX_READ, SLOTS = 256, 4096
CITERS_OF_GOAL, LINKS_OF_GOAL, CITERS_OF_TAIL, COMPARED = range(SAMPLES := 4)
HEAD, ONWARD, LOSS, AHEAD = range(CELLS := 4)  # Of a choice.
TAILS, FIRST, NEXT, HASHED = range(4)  # The rows of scratch. The last is two rows long.
SCRATCH_ROWS = 5
NOTHING, END = ANY_NODE, -1


class Sample(NamedTuple):
    """The start of a list. Once noted, it is in a table too, where a node may displace another."""

    nodes: UInt32s
    last: int  # The highest node that it tells about.
    table: UInt32s


def new_samples() -> UInt32s:
    return np.full((SAMPLES, MAX_READ + SLOTS), NOTHING, np.uint32)


@step
def _append(nodes: UInt32s, count: int, node: int) -> int:
    nodes[unsigned(count)] = node
    return count + 1


@view
def _sample(links: Links, node: int, last: int, room: UInt32s) -> Sample:
    """Read the start of a list, but not far past the node `last`."""
    start, end, width = locate(links, node)
    stop = min(end, start + MAX_READ * width)
    bit, neighbour, size = fold(links, start, stop, width, 0, last, _append, room, 0)
    return Sample(room[:size], neighbour if bit < end else ANY_NODE, room[MAX_READ:])


@step
def _note(sample: Sample, is_noted: bool) -> None:
    for node in sample.nodes:
        sample.table[unsigned(node & SLOTS - 1)] = node if is_noted else NOTHING


@step
def _count_up_to(sample: Sample, last: int) -> int:
    low, high = len(sample.nodes) if last >= sample.last else 0, len(sample.nodes)
    while low < high:
        middle = (low + high) >> 1
        is_within = sample.nodes[unsigned(middle)] <= last
        low, high = middle + 1 if is_within else low, high if is_within else middle
    return low


@step
def _related(noted: Sample, other: Sample) -> float:
    """Return the logarithm of the cosine of two lists."""
    shared, size = 0, _count_up_to(other, noted.last)
    for node in other.nodes[:size]:
        shared += noted.table[unsigned(node & SLOTS - 1)] == node
    sizes = size * _count_up_to(noted, other.last)
    return math.log(shared / math.sqrt(max(sizes, 1)) + COSINE_FLOOR)


@step
def _has_link(outward: Links, tail: int, head: int, sample: Sample, wanted: int) -> bool:
    """The sample is of one end's list, and the other end is `wanted` there."""
    if wanted > sample.last:
        return has_link(outward, tail, head)
    count = _count_up_to(sample, wanted)
    return count > 0 and sample.nodes[count - 1] == wanted


@step
def _slot(scratch: UInt32s, node: int) -> int:
    """Return where among the HASHED a tail's place is, or would be."""
    links = len(scratch) // SCRATCH_ROWS
    slot = HASHED * links + ((node * 0x9E3779B1 & ANY_NODE) * links >> 31)
    while scratch[slot] != NOTHING and scratch[TAILS * links + scratch[slot]] != node:
        slot = slot + 1 if slot + 1 < len(scratch) else HASHED * links
    return slot


@step
def _group(links: UInt32s, scratch: UInt32s) -> int:
    """List the TAILS from the goal back, with each one's FIRST link and each link's NEXT.

    Return how many they are.
    """
    count, size = 0, len(links)
    scratch[HASHED * size :] = NOTHING
    for link in range(size - 1, -1, -1):
        slot = _slot(scratch, signed(links[link, 0]))
        if scratch[slot] == NOTHING:
            scratch[slot], scratch[TAILS * size + count] = count, links[link, 0]
            scratch[FIRST * size + count] = NOTHING
            count += 1
        first = FIRST * size + scratch[slot]
        scratch[NEXT * size + link], scratch[first] = scratch[first], link
    return count


@step
def _put_in_order(choices: Int64s) -> None:
    """Sort by the score in LOSS and then by head (Shell, 1959). Then turn scores into losses."""
    stride = len(choices)
    while stride > CELLS:
        stride = CELLS * max(stride // CELLS * 5 // 11, 1)
        for upper in range(stride, len(choices), CELLS):
            for high in range(upper, stride - 1, -stride):
                low = high - stride
                lead = choices[low + LOSS] - choices[high + LOSS]
                if lead > 0 or (lead == 0 and choices[low + HEAD] < choices[high + HEAD]):
                    break
                for cell in range(CELLS):
                    choices[low + cell], choices[high + cell] = (
                        choices[high + cell],
                        choices[low + cell],
                    )
    choices[AHEAD] = choices[LOSS]
    for choice in range(0, len(choices) - CELLS, CELLS):
        choices[choice + LOSS] -= choices[choice + CELLS + LOSS]
    choices[len(choices) - CELLS + LOSS] = END


@step
def _worth(
    graph: Directions, node: int, goal: int, links_of_goal: Sample, like_goal: float, room: UInt32s
) -> int:
    """Return what a hop scores for reaching this node."""
    outward, inward = graph[FORWARD], graph[BACKWARD]
    own_links = _sample(outward, node, links_of_goal.last, room)
    score = (
        GOAL_CITED_TOGETHER * like_goal
        + GOAL_SHARED_LINKS * _related(links_of_goal, own_links)
        + GOAL_LINKS_BACK * _has_link(outward, goal, node, links_of_goal, node)
        + PER_LOG_OUTGOING * math.log(1.0 + degree(outward, node))
        + PER_LOG_INCOMING * math.log(1.0 + degree(inward, node))
    )
    return int(UNIT * score)


@kernel
def rank_links(
    graph: Directions,
    links: UInt32s,
    samples: UInt32s,
    scratch: UInt32s,
    choices: Int64s,
    filled: int,
    after: int,
) -> int:
    """Add a choice for each link to the `filled` cells, and return where the source's start.

    `links` go layer by layer. The choices of a tail come together, the best first. LOSS is how much
    worse the best way on through the next one is, or END. ONWARD is where the head's choices start,
    which for the goal is `after`. AHEAD is what reaching the tail is worth, with the best way on.
    """
    outward, inward, goal = graph[FORWARD], graph[BACKWARD], signed(links[-1, 1])
    tails, start = scratch[: _group(links, scratch)], after
    firsts, nexts = scratch[FIRST * len(links) :], scratch[NEXT * len(links) :]
    citers_of_goal = _sample(inward, goal, ANY_NODE, samples[CITERS_OF_GOAL])
    links_of_goal = _sample(outward, goal, ANY_NODE, samples[LINKS_OF_GOAL])
    _note(citers_of_goal, True)
    _note(links_of_goal, True)
    for place in range(len(tails)):
        for side in range(2):
            prefetch_ahead(graph[side], tails, place)
        tail, link, start, is_noted = signed(tails[place]), firsts[place], filled, False
        citers = _sample(inward, tail, ANY_NODE, samples[CITERS_OF_TAIL])
        like_goal = _related(citers_of_goal, citers)
        while link != NOTHING:
            head, related, onward, ahead = signed(links[link, 1]), like_goal, after, 0
            ranked = scratch[_slot(scratch, head)]
            if ranked < place:  # Or else it is the goal.
                if not is_noted:
                    _note(citers, True)
                related = _related(citers, _sample(inward, head, citers.last, samples[COMPARED]))
                onward, is_noted = CELLS * signed(firsts[ranked]), True
                ahead = choices[onward + AHEAD]
            links_back = _has_link(outward, head, tail, citers, head)
            of_hop = HOP_CITED_TOGETHER * related + HOP_LINKS_BACK * links_back
            choices[filled + HEAD], choices[filled + ONWARD] = head, onward
            choices[filled + LOSS] = int(UNIT * of_hop) + ahead
            filled, link = filled + CELLS, nexts[link]
        if is_noted:
            _note(citers, False)
        _put_in_order(choices[start:filled])
        choices[start + AHEAD] += _worth(
            graph, tail, goal, links_of_goal, like_goal, samples[COMPARED]
        )
        firsts[place] = start // CELLS  # From now on, it is the tail's first choice.
    _note(citers_of_goal, False)
    _note(links_of_goal, False)
    return start
