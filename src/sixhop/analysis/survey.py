"""Search from many sources, on all cores, and add up what is found."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from sixhop.base.sides import FORWARD
from sixhop.base.threads import CORES, ordered_map
from sixhop.base.workers import DaskClient
from sixhop.kernels.analysis import multi_bfs
from sixhop.kernels.analysis.multi_bfs import SOURCES, Bitsets, Totals
from sixhop.kernels.spans import indices
from sixhop.query.replicas import map_on_replicas
from sixhop.query.whole_graph import distances_from
from sixhop.store.links.link_set import LinkSet

MEMORY_BYTES = 2 << 30
ONE_BY_ONE_FROM = 2_000_000  # Nodes.
PASSES_PER_BATCH = 5  # Over all links, as the same sources would take together.
BYTES_PER_NODE = 124  # For one thread's bitsets and totals.


class Span(NamedTuple):
    """Two nodes, and how far it is from the first to the second."""

    distance: int
    source: int
    target: int

    @classmethod
    def along(cls, side: int, distance: int, start: int, end: int) -> "Span":
        return cls(distance, start, end) if side == FORWARD else cls(distance, end, start)


class SourceBatch(NamedTuple):
    longest: Span
    work: int
    groups: np.ndarray


class Survey:
    def __init__(self, links: LinkSet, side: int) -> None:
        self._links, self._side = links, side
        self._threads = int(np.clip(MEMORY_BYTES // (BYTES_PER_NODE * links.nodes), 1, CORES))
        self._idle: list[tuple[Bitsets, Totals]] = []

    def batches(self, sources: np.ndarray) -> Iterator[SourceBatch]:
        return ordered_map(self._search, _parts(sources), self._threads)

    def pairs_at(self) -> np.ndarray:
        """Count the pairs found so far at each distance."""
        return np.trim_zeros(np.sum([totals.pairs_at for _, totals in self._idle], axis=0), "b")

    def nearness(self) -> np.ndarray:
        return np.sum([totals.nearness for _, totals in self._idle], axis=0)

    def _take(self, rows: int) -> tuple[Bitsets, Totals]:
        try:
            bitsets, totals = self._idle.pop()
        except IndexError:
            bitsets, totals = multi_bfs.new_bitsets(rows), multi_bfs.new_totals(self._links.nodes)
        totals.groups[:] = 0
        return bitsets, totals

    def _search(self, sources: np.ndarray) -> SourceBatch:
        bitsets, totals = self._take(self._links.nodes)
        links = self._links.directions[self._side]
        distance, start, end, work = multi_bfs.search_from(links, indices(sources), bitsets, totals)
        batch = SourceBatch(
            Span.along(self._side, distance, start, end), work, totals.groups.copy()
        )
        self._idle.append((bitsets, totals))
        return batch


class SampledSurvey(Survey):
    """For sources that reach most of a graph.

    Where a row of bits for each node is too large for the caches, single searches are quicker.
    """

    def _search(self, sources: np.ndarray) -> SourceBatch:
        links, side = self._links, self._side
        if links.nodes < ONE_BY_ONE_FROM:
            return super()._search(sources)
        bitsets, totals = self._take(0)
        spans = []
        for index, source in enumerate(sources.tolist()):
            distances = distances_from(links, side, source, cores=1)
            end = multi_bfs.add_search(distances, index, totals)
            spans.append(Span.along(side, int(distances[end]), source, end))
        work = PASSES_PER_BATCH * (links.file.info.link_sets[links.name] + links.nodes)
        batch = SourceBatch(max(spans), work, totals.groups.copy())
        self._idle.append((bitsets, totals))
        return batch


class ClusterSurvey(Survey):
    """The same, on the workers of a Dask cluster."""

    def __init__(self, client: DaskClient, links: LinkSet, side: int) -> None:
        self._map = partial(map_on_replicas, client, links, partial(_survey, side))
        self._pairs_at, self._nearness = np.zeros(links.nodes + 1, np.int64), np.zeros(links.nodes)

    def batches(self, sources: np.ndarray) -> Iterator[SourceBatch]:
        for batch, pairs_at, nearness in self._map(_parts(sources)):
            self._pairs_at[: len(pairs_at)] += pairs_at
            self._nearness += nearness
            yield batch

    def pairs_at(self) -> np.ndarray:
        return np.trim_zeros(self._pairs_at, "b")

    def nearness(self) -> np.ndarray:
        return self._nearness


def _survey(
    side: int, links: LinkSet, sources: np.ndarray
) -> tuple[SourceBatch, np.ndarray, np.ndarray]:
    survey = SampledSurvey(links, side)
    (batch,) = survey.batches(sources)
    return batch, survey.pairs_at(), survey.nearness()


def _parts(sources: np.ndarray) -> Iterator[np.ndarray]:
    return (sources[start : start + SOURCES] for start in range(0, len(sources), SOURCES))
