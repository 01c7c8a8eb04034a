"""Turn texts into counts of terms, and lists of links into samples of a bounded size.

A term is a hashed word or, in a script that is written without spaces, a pair of neighbouring
characters. A text contributes its first so many distinct terms, so memory is bounded and what is
kept of a long article is its lead, which says best what it is about.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bytes, Float32s, Int32s, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.search.links import Links, follow, locate
from sixhop.kernels.spans import Spans

BUCKET_BITS = 21
UNSPACED = 1 << 16  # Added to a letter of a script without spaces.
NO_COLUMN = -1
MIXER = 0x2545F4914F6CDD1D


class Rows(NamedTuple):
    """A sparse matrix in compressed rows."""

    counts: Float32s
    columns: Int32s
    starts: Int32s


@step
def _next_letter(data: Bytes, at: int, end: int, letters: Int64s) -> tuple[int, int]:
    """Decode one character. Return its entry in `letters`, 0 for a separator, and its end."""
    if at >= end:
        return 0, at + 1
    code = data[at] + 0
    if code < 0xC0:
        return letters[code] if code < 0x80 else 0, at + 1
    length = 2 + (code >= 0xE0) + (code >= 0xF0)
    code &= 0x7F >> length
    for position in range(at + 1, min(at + length, end)):
        code = code << 6 | data[position] & 0x3F
    return letters[code] if code < len(letters) else 0, min(at + length, end)


@step
def _count(rows: Rows, slots: Int32s, column: int, first: int, size: int, room: int) -> int:
    """Count a term in the row that lies from `first` to `size`, and return the row's new end."""
    if column == NO_COLUMN:
        return size
    if first <= slots[column] < size and rows.columns[slots[column]] == column:
        rows.counts[slots[column]] += 1
    elif size < room:
        slots[column], rows.columns[size], rows.counts[size] = size, column, 1
        return size + 1
    return size


@kernel
def count_terms(
    texts: Spans,
    letters: Int64s,
    column_of: Int32s,
    limit: int,
    slots: Int32s,
    rows: Rows,
) -> None:
    """`column_of` has an entry for each hash bucket, and `slots` is scratch for each column."""
    size = 0
    for text in range(len(texts.starts)):
        position, end, first = texts.starts[text], texts.ends[text], size
        room, word, previous = min(size + limit, len(rows.columns)), 0, 0
        while position <= end:
            letter, position = _next_letter(texts.data, position, end, letters)
            term = 0
            if 0 < letter < UNSPACED:
                word = (word + letter) * MIXER
            elif word:
                term, word = word, 0
            elif letter and previous:
                term = (previous * MIXER + letter) * MIXER
            if term:
                column = column_of[term >> (64 - BUCKET_BITS) & (1 << BUCKET_BITS) - 1]
                size = _count(rows, slots, column, first, size, room)
            previous = letter
        rows.starts[text + 1] = size


@kernel
def sample_neighbours(links: Links, nodes: Int64s, limit: int, rows: Rows) -> None:
    """List at most `limit` neighbours of each node, evenly spread over its list."""
    size = 0
    for row, node in enumerate(nodes):
        bit, end, width = locate(links, node)
        neighbour, credit, span = 0, 0, end - bit
        while bit < end and size < len(rows.columns):
            neighbour = follow(links, neighbour, bit, width)
            bit += width
            credit += limit * width
            if credit >= span:
                credit -= span
                rows.columns[size], rows.counts[size] = neighbour, 1
                size += 1
        rows.starts[row + 1] = size
