"""All shortest paths between two nodes, held as the links that they use."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from itertools import accumulate
from typing import Any, cast

import numpy as np

from sixhop.kernels.search.all_paths_search import count_ways

LARGEST_EXACT_FLOAT = 2**53


class Dag:
    """`links` has a row of tail and head for each link, layer by layer from the source."""

    def __init__(
        self, source: int, target: int, distance: int, links: np.ndarray, estimate: float
    ) -> None:
        self.source, self.target, self.distance, self.links = source, target, distance, links
        self.count = int(estimate) if estimate < LARGEST_EXACT_FLOAT else self.ways[source]

    @cached_property
    def ways(self) -> dict[int, int]:
        """For each node, the number of paths from it to the target."""
        ways: dict[int, int] = defaultdict(int)
        cast(Any, count_ways).py_func(self.links.tolist(), self.target, ways)
        return ways

    @cached_property
    def _branches(self) -> dict[int, tuple[list[int], list[int]]]:
        """For each node: its successors, and how many paths leave through earlier ones."""
        successors = defaultdict(list)
        for tail, head in sorted(self.links.tolist()):
            successors[tail].append(head)
        return {
            tail: (heads, [0, *accumulate(self.ways[head] for head in heads)])
            for tail, heads in successors.items()
        }

    def route(self, index: int) -> list[int]:
        """Return the nodes of path number `index`, without visiting the paths before it."""
        route = [self.source]
        for _ in range(self.distance):
            heads, earlier = self._branches[route[-1]]
            branch = bisect_right(earlier, index) - 1
            index -= earlier[branch]
            route.append(heads[branch])
        return route
