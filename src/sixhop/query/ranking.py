"""Order shortest paths by how likely a person is to take them, without listing them all.

A path's score is the sum of its hops' scores. So one pass over the DAG finds the best way on from
every node, and any other path is the best one with a few sidetracks, each at a known loss. A heap
of sidetracks then yields the paths in order (after Eppstein, "Finding the k shortest paths", 1998).
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from sixhop.kernels.search.links import BACKWARD, FORWARD
from sixhop.store.link_set import LinkSet

if TYPE_CHECKING:
    from sixhop.query.paths import Dag

# A conditional logit, fitted to the optimal Wikispeedia games of half the targets.
HOP_CITED_TOGETHER, HOP_LINKS_BACK = 0.28, 0.40
GOAL_CITED_TOGETHER, GOAL_SHARED_LINKS, GOAL_LINKS_BACK = 0.51, 0.51, 0.47
PER_LOG_OUTGOING, PER_LOG_INCOMING = -0.19, 0.11
COSINE_FLOOR = 0.02

Choices = dict[int, list[tuple[float, int]]]  # For each node, (loss, successor), the best first.


def hop_scores(links: LinkSet, dag: "Dag") -> np.ndarray:
    """Score a hop by how related its two pages are, and the page it reaches to the goal."""

    def related(side: int, pairs: np.ndarray) -> np.ndarray:
        return np.log(links.cosines(side, pairs) + COSINE_FLOOR)

    heads, head_of_link = np.unique(dag.links[:, 1], return_inverse=True)
    from_goal = np.column_stack((np.full_like(heads, dag.target), heads))
    of_heads = (
        GOAL_CITED_TOGETHER * related(BACKWARD, from_goal)
        + GOAL_SHARED_LINKS * related(FORWARD, from_goal)
        + GOAL_LINKS_BACK * links.has_links(from_goal)
        + PER_LOG_OUTGOING * np.log1p(links.degrees(FORWARD, heads))
        + PER_LOG_INCOMING * np.log1p(links.degrees(BACKWARD, heads))
    )
    return (
        of_heads[head_of_link]
        + HOP_CITED_TOGETHER * related(BACKWARD, dag.links)
        + HOP_LINKS_BACK * links.has_links(dag.links[:, ::-1])
    )


def _choices(links: LinkSet, dag: "Dag") -> Choices:
    scores = hop_scores(links, dag) if dag.count > 1 else np.zeros(len(dag.links))
    best, options = {dag.target: 0.0}, defaultdict(list)
    for (tail, head), score in zip(dag.links[::-1].tolist(), scores[::-1].tolist(), strict=True):
        if head in best:  # Always, but in a damaged file.
            options[tail].append((score + best[head], head))
            best[tail] = max(best.get(tail, -np.inf), score + best[head])
    return {
        tail: sorted((best[tail] - total, head) for total, head in ways)
        for tail, ways in options.items()
    }


def natural_routes(links: LinkSet, legs: Sequence["Dag"]) -> Iterator[list[int]]:
    """Yield every route through the legs, the most natural first."""
    choices_at = [choices for leg in legs for choices in [_choices(links, leg)] * leg.distance]
    tie_breaker = count()
    # An entry follows `route` up to `position`, takes choice number `rank` there, then the best.
    heap = [(0.0, next(tie_breaker), [legs[0].source], 0, 0)]
    while heap:
        loss, _, before, first, rank = heapq.heappop(heap)
        route = before[: first + 1]
        for position in range(first, len(choices_at)):
            options = choices_at[position][route[-1]]
            route.append(options[rank][1])
            if rank + 1 < len(options):
                further = loss - options[rank][0] + options[rank + 1][0]
                heapq.heappush(heap, (further, next(tie_breaker), route, position, rank + 1))
            rank = 0
        yield route
