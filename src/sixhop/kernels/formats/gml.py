"""List the graphs, nodes and edges of some GML, with their keys and values, as flat arrays.

Any other list, such as a node's `graphics`, is checked and passed over.
"""

from typing import NamedTuple

from sixhop.kernels.arrays import Bytes, Int64s
from sixhop.kernels.jit import kernel, step
from sixhop.kernels.parse.cursor import at, byte_set, seek, skip_spaces, word

WHOLE, UNFINISHED, OPEN_QUOTE, NO_PAIR, BAD_END, TOO_DEEP = range(6)
OTHER, GRAPH, NODE, EDGE, ID, LABEL, SOURCE, TARGET, DIRECTED = range(9)
MAX_DEPTH = 1000
SHORTEST = len('a""')
NO_OWNER = -1

_OPENS, _CLOSES, _QUOTE, _HASH = b'[]"#'
_GRAPH, _NODE, _EDGE, _ID = map(word, (b"graph", b"node", b"edge", b"id"))
_LABEL, _SOURCE, _TARGET, _DIRECTED = map(word, (b"label", b"source", b"target", b"directed"))
_LIST_START = word(b"_networkx_list_start")  # It comes before the item of a list of one.
_BLANKS = bytes(range(33))
_ENDS_KEY, _ENDS_VALUE = byte_set(_BLANKS + b'[]"#'), byte_set(_BLANKS + b'[]"')
_IS_QUOTE, _ENDS_LINE = byte_set(b'"'), byte_set(b"\r\n")


class Pairs(NamedTuple):
    """In the order of the file. A graph, a node or an edge is a pair too, with an empty value."""

    roles: Int64s
    owners: Int64s
    bounds: Int64s  # Four for each: where its key starts and ends, and where its value does.


@kernel
def split_pairs(text: Bytes, pairs: Pairs) -> tuple[int, int, int, int, int]:
    """Return the outcome, where it was met, and three things about the part that is complete.

    Those are its length, its number of pairs, and whether a graph is open at its end. It ends with
    a graph or with something directly in one. The arrays have room for a pair every SHORTEST bytes.
    """
    count = depth = aside = cut = kept = is_open = 0
    inside, outcome = NO_OWNER, WHOLE
    position = skip_spaces(text, 0)
    while position < len(text):
        if text[position] == _HASH:
            position = seek(text, position, _ENDS_LINE)
        elif text[position] == _CLOSES:
            if not depth:
                return BAD_END, position, cut, kept, is_open
            position, depth = position + 1, depth - 1
            if aside:
                aside -= 1
            else:
                inside = pairs.owners[inside]
                if depth <= 1:
                    cut, kept, is_open = position, count, depth
        else:
            key_end = seek(text, position, _ENDS_KEY)
            start = skip_spaces(text, key_end)
            is_list = at(text, start) == _OPENS
            start, end, after = _value(text, start)
            if key_end == position or after == start:
                outcome = NO_PAIR
            elif after > len(text):
                outcome = OPEN_QUOTE
            elif is_list and depth == MAX_DEPTH:
                outcome = TOO_DEEP
            if outcome:
                return outcome, position, cut, kept, is_open
            role = _role(text, position, key_end, is_list)
            if is_list and (aside or not _may_hold(pairs, inside, role)):
                aside += 1
            elif is_list or (depth and not aside and not _is(text, start, end, _LIST_START)):
                pairs.roles[count], pairs.owners[count] = role, inside
                pairs.bounds[4 * count], pairs.bounds[4 * count + 1] = position, key_end
                pairs.bounds[4 * count + 2], pairs.bounds[4 * count + 3] = start, end
                inside, count = count if is_list else inside, count + 1
            position, depth = after, depth + is_list
        position = skip_spaces(text, position)
    return UNFINISHED if depth else WHOLE, position, cut, kept, is_open


@step
def _value(text: Bytes, position: int) -> tuple[int, int, int]:
    """Return where a value starts and ends, and what follows it."""
    if at(text, position) == _QUOTE:
        end = seek(text, position + 1, _IS_QUOTE)
        return position + 1, end, end + 1
    end = seek(text, position, _ENDS_VALUE)
    return position, end, end + (at(text, position) == _OPENS)


@step
def _may_hold(pairs: Pairs, owner: int, role: int) -> bool:
    return role == GRAPH if owner == NO_OWNER else role != OTHER and pairs.roles[owner] != EDGE


@step
def _role(text: Bytes, start: int, end: int, is_list: bool) -> int:
    """At most one word matches, so the sum is its role."""
    if is_list:
        return (
            GRAPH * _is(text, start, end, _GRAPH)
            + NODE * _is(text, start, end, _NODE)
            + EDGE * _is(text, start, end, _EDGE)
        )
    return (
        ID * _is(text, start, end, _ID)
        + LABEL * _is(text, start, end, _LABEL)
        + SOURCE * _is(text, start, end, _SOURCE)
        + TARGET * _is(text, start, end, _TARGET)
        + DIRECTED * _is(text, start, end, _DIRECTED)
    )


@step
def _is(text: Bytes, start: int, end: int, wanted: Bytes) -> bool:
    same = 0
    while end - start == len(wanted) > same and text[start + same] == wanted[same]:
        same += 1
    return same == len(wanted)
