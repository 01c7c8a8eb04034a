"""Order shortest paths by how likely a person is to take them, without listing them all.

A path's score is the sum of its hops' scores. So one pass over the DAG finds the best way on from
every node, and any other path is the best one with a few sidetracks, each at a known loss. A heap
of sidetracks then yields the paths in order (after Eppstein, "Finding the k shortest paths", 1998).
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import TYPE_CHECKING

import numpy as np

from sixhop.kernels.jit import unchecked
from sixhop.kernels.search.ranking import COLUMNS, HEAD, LOSS, ONWARD, TAIL, new_samples, rank_links
from sixhop.store.links.link_set import LinkSet

if TYPE_CHECKING:
    from sixhop.query.paths import Dag

_rank_links = unchecked(rank_links)
_idle_samples: list[np.ndarray] = []  # Each takes longer to make than to use again.


def natural_routes(links: LinkSet, legs: Sequence["Dag"]) -> Iterator[list[int]]:
    """Yield every route through the legs, the most natural first."""
    if all(leg.count == 1 for leg in legs):
        yield [legs[0].source, *(head for leg in legs for head in leg.links[:, 1].tolist())]
        return
    # For each step of a route: the choices of its leg, and the first row if it opens that leg.
    steps: list[tuple[memoryview, int | None]] = []
    for leg in legs:
        if leg.distance:
            choices, start = _choices(links, leg)
            steps += [(choices, start), *[(choices, None)] * (leg.distance - 1)]
    # An entry follows `route` up to `position`, takes the choice in `row`, and then the best ones.
    heap, pushed = [(0, 0, [legs[0].source], 0, 0)], 0
    while heap:
        loss, rank, before, fork, row = heappop(heap)
        route = before[: fork + 1]
        for position in range(fork, len(steps)):
            choices, first = steps[position]
            if first is not None and (position > fork or not rank):
                row = first
            route.append(choices[row, HEAD])
            if row + 1 < len(choices) and choices[row + 1, TAIL] == choices[row, TAIL]:
                further = loss - choices[row, LOSS] + choices[row + 1, LOSS]
                heappush(heap, (further, pushed := pushed + 1, route, position, row + 1))
            row = choices[row, ONWARD]
        yield route


def _choices(links: LinkSet, dag: "Dag") -> tuple[memoryview, int]:
    """Return a row for each link, by tail and then the best first, and where the source's start."""
    tails, choices = dag.links[:, 0].copy(), np.empty((len(dag.links), COLUMNS), np.int64)
    tails.sort()
    try:
        samples = _idle_samples.pop()
    except IndexError:
        samples = new_samples()
    _rank_links(links.directions, dag.links, tails, dag.target, samples, choices)
    _idle_samples.append(samples)
    return choices.take(np.lexsort(choices.T[HEAD::-1]), 0).data, choices.item(0, TAIL)
