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
from sixhop.kernels.search.ranking import (
    CELLS,
    END,
    HEAD,
    LOSS,
    ONWARD,
    SCRATCH_ROWS,
    new_samples,
    rank_links,
)
from sixhop.store.links.link_set import LinkSet

if TYPE_CHECKING:
    from sixhop.query.paths import Dag

_rank_links = unchecked(rank_links)
_idle_samples: list[np.ndarray] = []  # Each takes longer to make than to use again.


def natural_routes(links: LinkSet, legs: Sequence["Dag"]) -> Iterator[list[int]]:
    """Yield every route through the legs, the most natural first."""
    route = [legs[0].source]
    if sum([leg.count for leg in legs]) == len(legs):  # Each has one path.
        for leg in legs:
            route += leg.links[:, 1].tolist()
        yield route
        return
    choices, choice = _choices(links, legs)
    # An entry follows a route up to a position, takes another choice there, and then the best ones.
    heap: list[tuple[int, int, list[int], int, int]] = []
    loss = pushed = 0
    while True:
        taken, fork = [], len(route)
        while choice != END:
            taken.append(choice)
            route.append(choices[choice + HEAD])
            choice = choices[choice + ONWARD]
        yield route
        for position, choice in enumerate(taken, fork):
            if (further := choices[choice + LOSS]) != END:
                pushed += 1
                heappush(heap, (loss + further, pushed, route, position, choice + CELLS))
        if not heap:
            return
        loss, _, route, position, choice = heappop(heap)
        route = route[:position]


def _choices(links: LinkSet, legs: Sequence["Dag"]) -> tuple[memoryview, int]:
    """Return the choices of all legs, of which each leads on to the next, and the very first."""
    choices = np.empty(CELLS * sum([len(leg.links) for leg in legs]), np.int64)
    try:
        samples = _idle_samples.pop()
    except IndexError:
        samples = new_samples()
    filled, first = 0, END
    for leg in reversed(legs):
        if size := len(leg.links):
            scratch = np.empty(SCRATCH_ROWS * size, np.uint32)
            first = _rank_links(
                links.directions, leg.links, samples, scratch, choices, filled, first
            )
            filled += CELLS * size
    _idle_samples.append(samples)
    return choices.data, first
