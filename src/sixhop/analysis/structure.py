"""PageRank and components."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from sixhop.base import progress
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.threads import CORES, ordered_map
from sixhop.kernels.analysis import components
from sixhop.kernels.analysis.pagerank import sum_over_neighbours
from sixhop.query.whole_graph import distances_from
from sixhop.store.links.link_set import LinkSet

DAMPING = 0.85
# Rounds end when the ranks, which sum to 1, change by less than the larger of these in all.
TOLERANCE, TOLERANCE_PER_NODE = 1e-6, 1e-10
MAX_ROUNDS = 100
LINKS_PER_TASK = 1 << 23
NODES_PER_BLOCK, LINKS_PER_VISIT = 1 << 19, 4  # Each block costs a visit to every list.


def pagerank(links: LinkSet) -> np.ndarray:
    """A dead end shares its rank among all nodes."""
    outgoing, ends = links.degrees(FORWARD), links.degrees(BACKWARD).cumsum()
    cuts = np.searchsorted(ends, np.arange(LINKS_PER_TASK, ends[-1], LINKS_PER_TASK))
    parts = [*pairwise([0, *cuts.tolist(), links.nodes])]
    weights = DAMPING / np.maximum(outgoing, 1)
    ranks, shares = np.full(links.nodes, 1 / links.nodes), np.empty(links.nodes, np.float32)
    sums = np.empty(links.nodes)
    block = max(NODES_PER_BLOCK, LINKS_PER_VISIT * links.nodes**2 // max(int(ends[-1]), 1))

    def gather(part: tuple[int, int]) -> None:
        totals = sums[part[0] : part[1]]
        cursors = np.empty((len(totals), 2), np.int64)
        sum_over_neighbours(links.directions[BACKWARD], shares, part[0], block, cursors, totals)

    with progress.task("Computing PageRank"):
        for _ in range(MAX_ROUNDS):
            shares[:] = ranks * weights
            list(ordered_map(gather, parts, CORES))
            previous, ranks = ranks, sums + (1 - sums.sum()) / links.nodes
            if np.abs(ranks - previous).sum() < max(TOLERANCE, TOLERANCE_PER_NODE * links.nodes):
                break
    return ranks


@dataclass(frozen=True)
class Components:
    count: int
    largest: int

    @classmethod
    def of(cls, labels: np.ndarray) -> Self:
        sizes = np.bincount(labels)
        return cls(int(np.count_nonzero(sizes)), int(sizes.max()))


def label_components(links: LinkSet, directed: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return a representative of each node's strong component, and of its weak one.

    Two quick searches from the best-known node find its own, which is most of a usual graph.
    """
    reached = [distances_from(links, side, 0) >= 0 for side in (FORWARD, BACKWARD)[: 1 + directed]]
    in_core, weak = reached[0] & reached[-1], np.arange(links.nodes, dtype=np.int32)
    weak[in_core], others = 0, np.flatnonzero(~in_core)
    for direction in links.directions[: 1 + directed]:
        components.weak_components(direction, others, weak)
    if not directed:
        return weak, weak
    low, pending, strong = np.zeros((3, links.nodes), np.int32)
    low[in_core] = components.DONE
    calls = np.empty((links.nodes, 4), np.int64)
    components.strong_components(links.directions[FORWARD], low, calls, pending, strong)
    return strong, weak
