"""Sort cells into ranks, and place them across each rank so that links are short and seldom cross.

This is the method of Sugiyama, Tagawa and Toda (1981). A tree comes out without crossings.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import accumulate, pairwise
from statistics import fmean

from sixhop.picture.text import Text

SWEEPS = 4


@dataclass(eq=False)
class Cell:
    """The room for a node, for a link's text, or for a link to pass. `x` and `y` are its centre."""

    text: Text
    width: float = 0
    height: float = 0
    x: float = 0
    y: float = 0
    across: float = 0
    before: list["Cell"] = field(default_factory=list)
    after: list["Cell"] = field(default_factory=list)


def layers_of(count: int, links: Iterable[tuple[int, int]]) -> list[int]:
    """Put each node one layer past all that lead to it. A link that closes a loop runs back."""
    tails: dict[int, set[int]] = {node: set() for node in range(count)}
    heads: dict[int, set[int]] = defaultdict(set)
    for tail, head in links:
        if _leads(heads, head, tail):
            continue
        tails[head].add(tail)
        heads[tail].add(head)
    layers = [0] * count
    for node in TopologicalSorter(tails).static_order():
        layers[node] = max((layers[tail] + 1 for tail in tails[node]), default=0)
    return layers


def _leads(heads: dict[int, set[int]], start: int, goal: int) -> bool:
    seen, waiting = {start}, [start]
    while waiting and goal not in seen:
        waiting += (new := heads[waiting.pop()] - seen)
        seen |= new
    return goal in seen


def arrange(ranks: Sequence[list[Cell]], upright: bool, gap: float) -> None:
    """Order each rank, and set how far `across` it each cell is."""
    down = [(rank, "before") for rank in ranks[1:]]
    up = [(rank, "after") for rank in ranks[-2::-1]]
    for rank in ranks:
        _number(rank)
    for rank, side in (down + up) * SWEEPS + down:
        rank.sort(key=lambda cell: _pull(cell, side))
        _number(rank)
    for rank, side in [(ranks[0], "before"), *(down + up) * SWEEPS]:
        sizes = [cell.width if upright else cell.height for cell in rank]
        offsets = [0, *accumulate((a + b) / 2 + gap for a, b in pairwise(sizes))]
        wanted = [_pull(cell, side) - offset for cell, offset in zip(rank, offsets, strict=True)]
        for cell, offset, place in zip(rank, offsets, _rising(wanted), strict=True):
            cell.across = place + offset


def _number(rank: list[Cell]) -> None:
    for position, cell in enumerate(rank):
        cell.across = position


def _pull(cell: Cell, side: str) -> float:
    return fmean([other.across for other in getattr(cell, side) or [cell]])


def _rising(values: list[float]) -> list[float]:
    """Return the nearest values that never fall, by pooling adjacent violators.

    >>> _rising([1, 4, 2, 5])
    [1.0, 3.0, 3.0, 5.0]
    """
    pools: list[tuple[float, int]] = []
    for value in values:
        total, count = value, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            earlier, more = pools.pop()
            total, count = total + earlier, count + more
        pools.append((total, count))
    return [total / count for total, count in pools for _ in range(count)]
