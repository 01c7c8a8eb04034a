"""How many shortest paths run through each node: exactly on a small graph, else from a sample."""

from functools import partial

import numpy as np

from sixhop.base import progress
from sixhop.base.sides import FORWARD
from sixhop.base.threads import CORES, ordered_map
from sixhop.kernels.analysis import betweenness as kernels
from sixhop.query.backend import NumberedSearch
from sixhop.store.links.link_set import LinkSet

EXACT_WORK = 2 * 10**10  # Nodes times links, at about a nanosecond each on two cores.
LINKS_PER_TASK = 1 << 25
SAMPLES, SAMPLES_PER_TASK = 100_000, 2000


def betweenness(search: NumberedSearch, exact: bool, seed: int) -> tuple[np.ndarray, int | None]:
    """Return the scores over ordered pairs, and the number of pairs sampled unless it is all."""
    nodes, links = search.links.nodes, int(search.links.degrees(FORWARD).sum())
    if exact or nodes * links <= EXACT_WORK:
        return _of_all_pairs(search.links, links), None
    pairs = np.random.default_rng(seed).integers(nodes, size=(SAMPLES, 2))
    scores, tasks = np.zeros(nodes), np.split(pairs, SAMPLES // SAMPLES_PER_TASK)
    with progress.task("Sampling shortest paths", SAMPLES) as advance:
        for passed, shares in ordered_map(partial(_of_pairs, search), tasks, CORES):
            np.add.at(scores, passed, shares)
            advance(SAMPLES_PER_TASK)
    return scores * (nodes**2 / SAMPLES), SAMPLES


def _of_all_pairs(links: LinkSet, count: int) -> np.ndarray:
    step = max(min(LINKS_PER_TASK // (count + links.nodes), links.nodes // 16), 1)

    def from_sources(first: int) -> np.ndarray:
        scores, last = np.zeros(links.nodes), min(first + step, links.nodes)
        tree = kernels.new_tree(links.nodes, count)
        kernels.add_from_sources(links.directions[FORWARD], first, last, tree, scores)
        return scores

    total = np.zeros(links.nodes)
    with progress.task("Following all shortest paths", links.nodes) as advance:
        for scores in ordered_map(from_sources, range(0, links.nodes, step), CORES):
            total += scores
            advance(step)
    return total


def _of_pairs(search: NumberedSearch, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the nodes between the pairs, once for each link into them, and those links' shares."""
    passed, shares = [np.empty(0, np.uint32)], [np.empty(0)]
    ways_in, ways_on = np.empty((2, search.links.nodes))
    for source, target in pairs.tolist():
        if (dag := search.dag(source, target)) and dag.distance > 1:
            kernels.share_links(dag.links, ways_in, ways_on, own := np.empty(len(dag.links)))
            inner = dag.links[:, 1] != target
            passed.append(dag.links[inner, 1])
            shares.append(own[inner])
    return np.concatenate(passed), np.concatenate(shares)
