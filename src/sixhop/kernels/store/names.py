"""Find the number of each name in a hash table made of three flat arrays.

The table is open-addressed with linear probing, so it works straight from a mapped file. A lookup
is three dependent cache misses (slot, offset, text); batches hide them by prefetching each of the
three for a whole group of names before comparing any.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bytes, UInt32s
from sixhop.kernels.jit import brief, kernel, step, view
from sixhop.kernels.machine import prefetch, signed, unsigned
from sixhop.kernels.spans import Spans

MISSING = 0xFFFFFFFF
GROUP = 32
FNV_BASIS, FNV_PRIME, GOLDEN_RATIO = 0x811C9DC5, 0x01000193, 0x9E3779B1


class NameTable(NamedTuple):
    """Name i is `text[offsets[i] : offsets[i + 1]]`. A slot holds a number, or MISSING."""

    text: Bytes
    offsets: UInt32s
    slots: UInt32s


@step
def _home_slot(table: NameTable, name: Bytes | bytes) -> int:
    digest = FNV_BASIS
    for byte in name:
        digest = (digest ^ byte) * FNV_PRIME
    digest = ((digest ^ (digest >> 15 & 0x1FFFF)) * GOLDEN_RATIO) & 0xFFFFFFFF
    return signed(unsigned(digest) * unsigned(len(table.slots)) >> unsigned(32))


@step
def _is_named(table: NameTable, number: int, name: Bytes | bytes) -> bool:
    start = table.offsets[number]
    end = min(table.offsets[number + 1], len(table.text))
    if end - signed(start) != len(name):
        return False
    differences = 0
    for position in range(len(name)):
        differences |= table.text[start + position] ^ name[position]
    return differences == 0


@step
def _probe(table: NameTable, slot: int, name: Bytes | bytes) -> tuple[int, int]:
    """Return the name's number or MISSING, and the slot where the probe ended."""
    for _ in range(len(table.slots)):
        number = signed(table.slots[slot])
        if number >= len(table.offsets) - 1:
            break
        if _is_named(table, number, name):
            return number, slot
        slot = slot + 1 if slot + 1 < len(table.slots) else 0
    return MISSING, slot


@view
def _span(names: Spans, index: int) -> Bytes:
    return names.data[names.starts[index] : names.ends[index]]


@step
def _prefetch_group(table: NameTable, names: Spans, first: int, home_slots: UInt32s) -> None:
    group = range(first, min(first + GROUP, len(home_slots)))
    for index in group:
        home_slots[index] = _home_slot(table, _span(names, index))
        prefetch(table.slots, home_slots[index])
    for index in group:
        prefetch(table.offsets, table.slots[home_slots[index]])
    for index in group:
        number = table.slots[home_slots[index]]
        prefetch(table.text, table.offsets[min(number, len(table.offsets) - 1)])


@brief
def find_one(table: NameTable, name: bytes) -> int:
    return _probe(table, _home_slot(table, name), name)[0]


@kernel
def find(table: NameTable, names: Spans, numbers: UInt32s) -> None:
    for index in range(len(numbers)):
        if index % GROUP == 0:
            _prefetch_group(table, names, index, numbers)
        numbers[index] = _probe(table, signed(numbers[index]), _span(names, index))[0]


@kernel
def intern(table: NameTable, count: int, names: Spans, numbers: UInt32s) -> int:
    """Like `find`, but append unseen names to the `count` in the table. Return the new count.

    The caller leaves room for all of them.
    """
    for index in range(len(numbers)):
        if index % GROUP == 0:
            _prefetch_group(table, names, index, numbers)
        name = _span(names, index)
        number, slot = _probe(table, signed(numbers[index]), name)
        if number == MISSING:
            start = table.offsets[count]
            for position in range(len(name)):
                table.text[start + position] = name[position]
            table.offsets[count + 1] = start + len(name)
            table.slots[slot] = number = count
            count += 1
        numbers[index] = number
    return count


@kernel
def concatenate(names: Spans, text: Bytes) -> None:
    end = 0
    for index in range(len(names.starts)):
        for byte in _span(names, index):
            text[end] = byte
            end += 1
