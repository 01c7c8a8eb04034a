"""Find where the two searches meet, if possible without marking their last and largest level.

One path, all paths and batches all meet here. Marking a level misses the cache at every link, so it
is gathered instead: its links go into a small hash table, repeats and all, and its nodes into a
sieve. The other frontier's nodes then tell whether one link parts the frontiers, and their lists
whether two do. Only what passes the sieve is looked up, as in a database's hash join with a Bloom
filter. If nothing meets, the level is marked after all.
"""

import math
from typing import NamedTuple

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.jit import step, view
from sixhop.kernels.machine import leading_zeros, signed, unsigned
from sixhop.kernels.search.frontier import (
    ANY_WEIGHT,
    BANNED,
    DEPTH,
    LENGTH,
    LEVEL,
    NO_PATH,
    UNSEEN,
    WEIGHT_SAMPLES,
    Workspace,
    expand,
    frontier,
    mark_of,
    next_side,
    set_mark,
    weigh,
)
from sixhop.kernels.search.links import (
    ANY_NODE,
    NODE_COST_BITS,
    Directions,
    Links,
    prefetch_ahead,
    prefetch_list,
)
from sixhop.kernels.search.sieve import (
    Cursor,
    Sieve,
    neighbour_of,
    new_sieve,
    note,
    passes,
    position_of,
    read,
    sieve_of,
    sift,
)

MIN_WEIGHT = 4000  # Bits. A lighter level is as soon marked. Also read between looks for a meeting.
LARGE_FRONTIER = 500
MAX_GATHERED = 4  # Levels. On a graph of long paths, all but the last would be read twice.
SIEVE_PER_LINK, BITS_PER_LINK = 40, 20  # The second is a guess, for links not counted yet.
ENOUGH = 4  # Links for one meeting, per root of the number of nodes (the birthday bound).
PATIENCE_FOR_ONE, PATIENCE_FOR_ALL = 10, 16
TOUCHED, UNFINISHED = -1, -2


class Level(NamedTuple):
    """The links are in the sieve's buffer. The table numbers them from 1, and 0 ends a chain."""

    sieve: Sieve
    latest: UInt32s  # By the low bits of a node.
    earlier: UInt32s  # By link.


@view
def _new_level(work: Workspace, links: int) -> Level:
    sieve = new_sieve(work.sieves[0], SIEVE_PER_LINK * links, work.links[LEVEL])
    latest = work.latest[: 1 << 64 - leading_zeros(links >> 1)]
    for slot in range(len(latest)):
        latest[unsigned(slot)] = 0
    return Level(sieve, latest, work.earlier)


@step
def _add(level: Level, count: int, link: int) -> int:
    slot = unsigned(link & len(level.latest) - 1)
    level.sieve.links[unsigned(count)] = link
    level.earlier[unsigned(count)], level.latest[slot] = level.latest[slot], count + 1
    note(level.sieve, link)
    return count + 1


@step
def _find(level: Level, node: int, after: int) -> int:
    """Return the number of a link to the node, or 0. It is the first, or the next `after` one."""
    slot = unsigned(node & len(level.latest) - 1)
    number = signed(level.earlier[after - 1] if after else level.latest[slot])
    while number and level.sieve.links[unsigned(number - 1)] & ANY_NODE != node:
        number = signed(level.earlier[unsigned(number - 1)])
    return number


@step
def _gather(
    links: Links, work: Workspace, side: int, level: Level, most: int, apart: bool
) -> tuple[Cursor, int]:
    """Gather up to `most` links of a side's next level. Return where it stops, and their number.

    That is TOUCHED if one reaches the other frontier, which `apart` says that none does.
    """
    nodes, others = frontier(work, side), frontier(work, 1 - side)
    cursor, length, budget = (0, 0, 0), 0, MIN_WEIGHT + 32 * len(others)
    while cursor[0] < len(nodes) and length < most:
        cursor, length = read(links, nodes, cursor, budget, ANY_NODE, _add, level, length, most)
        for node in others[: 0 if apart else len(others)]:
            if passes(level.sieve, signed(node)) and _find(level, signed(node), 0):
                work.links[side, 0] = level.sieve.links[_find(level, signed(node), 0) - 1]
                return cursor, TOUCHED
        budget *= 2
    return cursor, length


@step
def _rest_touches(links: Links, work: Workspace, side: int, cursor: Cursor) -> bool:
    """Read what is left of a side's next level only for a link to the other frontier."""
    nodes, others = frontier(work, side), frontier(work, 1 - side)
    sieve = sieve_of(work.sieves[1], others, work.links[side])
    while cursor[0] < len(nodes):
        cursor, passed = sift(links, nodes, cursor, MIN_WEIGHT, ANY_NODE, sieve, 0)
        for link in sieve.links[:passed]:
            if mark_of(work.marks, neighbour_of(link, links)) == 2 - side:
                work.links[side, 0] = link
                return True
    return False


@step
def _cross(
    links: Links, work: Workspace, side: int, level: Level, once: bool, patience: int
) -> tuple[int, int]:
    """Read the other frontier's lists for the nodes of a side's level, but only so many bits.

    Return how many links of this side, or UNFINISHED, and how many of the other reach those found.
    """
    nodes, near, far = frontier(work, 1 - side), work.links[side], work.links[1 - side]
    sieve, budget = Sieve(level.sieve.bits, level.sieve.mask, far), MIN_WEIGHT if once else patience
    cursor, nears, fars = (0, 0, 0), 0, 0
    while cursor[0] < len(nodes) and patience > 0 and not (once and nears):
        cursor, passed = sift(links, nodes, cursor, budget, ANY_NODE, sieve, fars)
        patience -= budget
        for link in far[fars:passed]:
            node = neighbour_of(link, links)
            number = _find(level, node, 0)
            mark = mark_of(work.marks, node) if number else BANNED
            far[fars] = link
            fars += mark != BANNED
            if mark == UNSEEN:  # It is marked for now, so that its links are listed only once.
                set_mark(work.marks, node, side + 1)
                while number:
                    near[nears], number = level.sieve.links[number - 1], _find(level, node, number)
                    nears += 1
    for link in near[:nears]:
        set_mark(work.marks, link & ANY_NODE, UNSEEN)
    return nears if cursor[0] == len(nodes) or (once and nears) else UNFINISHED, fars


@step
def _mark(links: Links, work: Workspace, side: int, gathered: int) -> None:
    """Make a gathered level its side's frontier, as `expand` would have."""
    marks, queue, nodes = work.marks, work.queues[side], frontier(work, side)
    depth, length = work.extents[side, DEPTH], work.extents[side, LENGTH]
    child_ends, parent = work.child_ends[side][work.level_starts[side, depth] :], 0
    for link in work.links[LEVEL][:gathered]:
        while parent < position_of(link, nodes):
            child_ends[parent] = length
            parent += 1
        node = neighbour_of(link, links)
        queue[unsigned(length)] = node
        length += mark_of(marks, node) == UNSEEN
        marks[unsigned(node >> 2)] |= side + 1 << 2 * (node & 3)
    child_ends[parent : len(nodes)] = length
    work.extents[side, DEPTH], work.extents[side, LENGTH] = depth + 1, length
    work.level_starts[side, depth + 2] = length


@step
def _is_heavy(work: Workspace, side: int, weight: int, may_touch: bool) -> bool:
    """Whether a level is worth gathering.

    It is not if opening its lists takes longer than reading them, or if marking it would soon touch
    a large frontier and stop.
    """
    lists, others = len(frontier(work, side)), len(frontier(work, 1 - side))
    per_other = 200 if may_touch and others > LARGE_FRONTIER else 8
    return weight > max(MIN_WEIGHT + per_other * others, 2 * NODE_COST_BITS * lists)


@step
def _patience(links: Links, others: UInt32s, gathered: int, once: bool) -> int:
    """Return how many bits of the other frontier's lists to read before marking a level instead.

    One meeting comes soon if at all. For all of them, it may be less to read the level's own lists.
    """
    if once:
        return PATIENCE_FOR_ONE * BITS_PER_LINK * gathered
    most = PATIENCE_FOR_ALL * NODE_COST_BITS * gathered
    return ANY_WEIGHT * (weigh(links, others, len(others) // WEIGHT_SAMPLES + 1, most) <= most)


@step
def meet(graph: Directions, work: Workspace, limit: int, once: bool) -> tuple[int, int, int]:
    """Return the distance or NO_PATH, and how many links each side has in `work.links`.

    If two links part the frontiers, those are the links into the nodes between: all of them, or if
    `once` at least a pair. If one does, a single side has one link to the other's frontier.
    """
    nears, most = UNFINISHED, len(work.earlier)
    gathers = MAX_GATHERED if most else 0
    if once:
        most = min(most, int(ENOUGH * math.sqrt(len(graph[FORWARD].starts))))
    for side in range(2):
        for end in frontier(work, side)[:1]:
            prefetch_list(graph[side], signed(end))
    while True:
        side, weight = next_side(graph, work, limit)
        if side == NO_PATH:
            return NO_PATH, 0, 0
        depths = work.extents[FORWARD, DEPTH] + work.extents[BACKWARD, DEPTH]
        # If no node lay between the frontiers a level ago, they cannot touch now.
        others, apart, nears = frontier(work, 1 - side), nears == 0, UNFINISHED
        fits = once or weight < BITS_PER_LINK * most
        if gathers and fits and _is_heavy(work, side, weight, once and not apart):
            gathers, level = gathers - 1, _new_level(work, min(weight // BITS_PER_LINK, most))
            prefetch_ahead(graph[1 - side], others, 0)
            cursor, gathered = _gather(graph[side], work, side, level, most, apart)
            is_whole = cursor[0] == len(frontier(work, side))
            if gathered == TOUCHED or (
                not (is_whole or apart) and _rest_touches(graph[side], work, side, cursor)
            ):
                return depths + 1, 1 - side, side
            if depths + 1 >= limit:
                return NO_PATH, 0, 0
            if is_whole or once:
                patience = _patience(graph[1 - side], others, gathered, once)
                nears, fars = _cross(graph[1 - side], work, side, level, once, patience)
                if nears > 0:
                    forward, backward = (nears, fars) if side == FORWARD else (fars, nears)
                    return depths + 2, forward, backward
            if is_whole:
                _mark(graph[side], work, side, gathered)
                continue
            nears = UNFINISHED
        position, node = expand(graph[side], work, side)
        if position != NO_PATH:
            work.links[side, 0] = position << 32 | node
            return depths + 1, 1 - side, side
