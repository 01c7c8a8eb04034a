"""Search from many sources, on all cores, and add up what is found."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sixhop.kernels import many_sweeps
from sixhop.kernels.links import FORWARD
from sixhop.kernels.many_sweeps import SOURCES, Lanes, Totals
from sixhop.kernels.spans import indices
from sixhop.store.link_set import LinkSet
from sixhop.threads import CORES, ordered_map

MEMORY_BYTES = 2 << 30
BYTES_PER_NODE = 124  # For one thread's lanes and totals.


class Span(NamedTuple):
    """Two nodes, and how far it is from the first to the second."""

    distance: int
    source: int
    target: int

    @classmethod
    def along(cls, side: int, distance: int, start: int, end: int) -> "Span":
        return cls(distance, start, end) if side == FORWARD else cls(distance, end, start)


class Batch(NamedTuple):
    longest: Span
    work: int
    groups: np.ndarray


class Survey:
    def __init__(self, links: LinkSet, side: int) -> None:
        self._links, self._side = links, side
        self._threads = int(np.clip(MEMORY_BYTES // (BYTES_PER_NODE * links.nodes), 1, CORES))
        self._idle: list[tuple[Lanes, Totals]] = []

    def batches(self, sources: np.ndarray) -> Iterator[Batch]:
        parts = (sources[start : start + SOURCES] for start in range(0, len(sources), SOURCES))
        return ordered_map(self._sweep, parts, self._threads)

    def pairs_at(self) -> np.ndarray:
        """Count the pairs found so far at each distance."""
        return np.trim_zeros(np.sum([totals.pairs_at for _, totals in self._idle], axis=0), "b")

    def nearness(self) -> np.ndarray:
        # Rounded, because the order of the additions depends on the threads.
        return np.sum([totals.nearness for _, totals in self._idle], axis=0).round(6)

    def _sweep(self, sources: np.ndarray) -> Batch:
        try:
            lanes, totals = self._idle.pop()
        except IndexError:
            lanes, totals = (
                many_sweeps.new_lanes(self._links.nodes),
                many_sweeps.new_totals(self._links.nodes),
            )
        totals.groups[:] = 0
        links = self._links.directions[self._side]
        distance, start, end, work = many_sweeps.sweep_from(links, indices(sources), lanes, totals)
        batch = Batch(Span.along(self._side, distance, start, end), work, totals.groups.copy())
        self._idle.append((lanes, totals))
        return batch
