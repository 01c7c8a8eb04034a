"""Answer the questions of many searches from one shard's lists, and say which shard owns a name.

A shard's lists are packed like a graph file's, but hold ids of the whole graph, so they are never
used as indices here. Two hash tables serve all the questions without being cleared in between. One
drops repeats: it holds positions in the output, and one before the current question's first is a
free slot. The other holds the low byte of the last question that wanted a node there, which spares
nearly all other nodes the binary search.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bytes, Int64s, UInt16s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.machine import signed, unsigned
from sixhop.kernels.search.links import Directions, degree, gap, locate
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import FNV_BASIS, FNV_PRIME, GOLDEN_RATIO

HINTS = 1 << 16


class Questions(NamedTuple):
    """Question q follows links of `sides[q]`, to any node or only to those that it wants.

    These are `wanted[bounds[q] : bounds[q + 1]]`, sorted.
    """

    sides: Int64s
    bounds: Int64s
    wanted: Int64s


class Rows(NamedTuple):
    """The nodes of one shard, each with the question that asks about it, in order of question."""

    nodes: Int64s
    questions: Int64s


@step
def _slot(node: int, slots: int) -> int:
    return unsigned(node * GOLDEN_RATIO >> 16 & (slots - 1))


@step
def _leave_hints(questions: Questions, question: int, hints: Bytes) -> bool:
    """Return whether the question wants certain nodes only."""
    for position in range(questions.bounds[question], questions.bounds[question + 1]):
        hints[_slot(questions.wanted[position], HINTS)] = question & 0xFF
    return questions.bounds[question] < questions.bounds[question + 1]


@step
def _is_wanted(questions: Questions, question: int, hints: Bytes, node: int) -> bool:
    if hints[_slot(node, HINTS)] != question & 0xFF:
        return False
    low, size = questions.bounds[question], questions.bounds[question + 1]
    size -= low
    while size > 1:
        half = size >> 1
        low += half * (questions.wanted[low + half] <= node)
        size -= half
    return questions.wanted[low] == node


@step
def _is_new(slots: Int64s, found: Int64s, first: int, count: int) -> bool:
    """Enter `found[count]`, unless it is in `found[first:count]`. A slot is a position plus 1."""
    if not len(slots):
        return True
    slot = signed(_slot(found[count], len(slots)))
    while slots[slot] > first:
        if found[slots[slot] - 1] == found[count]:
            return False
        slot = (slot + 1) & (len(slots) - 1)
    slots[slot] = count + 1
    return True


@kernel
def measure(directions: Directions, questions: Questions, rows: Rows) -> tuple[int, int]:
    """Return the length of all the rows' lists, and the most that one question has."""
    total = most = own = 0
    for row, question in enumerate(rows.questions):
        size = degree(directions[questions.sides[question]], rows.nodes[row])
        own = size + own * (row > 0 and question == rows.questions[row - 1])
        total, most = total + size, max(most, own)
    return total, most


@kernel
def expand(
    directions: Directions,
    base: int,
    questions: Questions,
    rows: Rows,
    hints: Bytes,
    slots: Int64s,
    found: Int64s,
    ends: Int64s,
) -> None:
    """Write the neighbours, which count from `base`, and where each row's end.

    `hints` is any HINTS bytes. `slots` is empty to keep repeats, or else a power of two of zeros,
    more than any question needs.
    """
    count, first, choosy = 0, 0, False
    for row, question in enumerate(rows.questions):
        if row == 0 or question != rows.questions[row - 1]:
            first, choosy = count, _leave_hints(questions, question, hints)
        links = directions[questions.sides[question]]
        start, _, width = locate(links, rows.nodes[row])
        neighbour = base
        for member in range(degree(links, rows.nodes[row])):
            neighbour += gap(links, start + member * width, width)
            if not choosy or _is_wanted(questions, question, hints, neighbour):
                found[count] = neighbour
                count += _is_new(slots, found, first, count)
        ends[row] = count


@kernel
def find_owners(names: Spans, shards: int, owners: UInt16s) -> None:
    """Mix otherwise than the name table does, or a shard's names would crowd into few slots."""
    for index in range(len(owners)):
        digest = FNV_BASIS
        for position in range(names.starts[index], names.ends[index]):
            digest = (digest ^ names.data[position]) * FNV_PRIME
        owners[index] = (digest * GOLDEN_RATIO >> 32 & 0xFFFFFFFF) % shards
