"""The distance between one node and every other."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise

import numpy as np

from sixhop.kernels.search import bfs as kernels
from sixhop.kernels.search.bfs import Traversal
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.query.rules import NO_LIMIT
from sixhop.store.link_set import NO_NODES, LinkSet
from sixhop.store.names import UNKNOWN, Names
from sixhop.threads import CORES, ordered_map
from sixhop.typedefs import Name

PULL_WEIGHT_PER_NODE = 48  # Pulling costs about as much per node as pushing this many bits.
PUSH_AGAIN_BELOW = 64  # When a level holds under one node in this many.
MIN_WORDS_PER_TASK, TASKS_PER_CORE = 1024, 3


def distances_from(
    links: LinkSet, side: int, node: int, banned: np.ndarray = NO_NODES, limit: int = NO_LIMIT
) -> np.ndarray:
    """Return each node's distance along FORWARD or BACKWARD links, or NO_PATH if past `limit`."""
    nodes, words = links.nodes, -(-links.nodes // 64)
    traversal = Traversal(
        distances=np.full(nodes, NO_PATH, np.int32),
        unreached=~_bitmap(np.append(np.arange(nodes, 64 * words), node), words),
        banned=_bitmap(banned[banned != node], words),
        queue=np.empty(nodes + 1, np.uint32),
    )
    traversal.distances[node], traversal.queue[0] = 0, node
    tasks = np.clip(words // MIN_WORDS_PER_TASK, 1, CORES * TASKS_PER_CORE)
    parts = [*pairwise(np.linspace(0, words, tasks + 1).astype(int).tolist())]
    size, depth = 1, 0
    while True:
        size, depth = kernels.push(
            links.directions[side], traversal, size, depth, PULL_WEIGHT_PER_NODE * nodes
        )
        if not size:
            if depth > limit:
                traversal.distances[traversal.distances > limit] = NO_PATH
            return traversal.distances
        size = nodes
        while size * PUSH_AGAIN_BELOW >= nodes:
            depth += 1
            passable = ~(traversal.unreached | traversal.banned)
            pull = partial(kernels.pull, links.directions[1 - side], traversal, passable, depth)
            size = sum(ordered_map(lambda part: pull(*part), parts, CORES))  # noqa: B023
        frontier = np.setdiff1d(np.flatnonzero(traversal.distances == depth), banned, True)
        traversal.queue[: (size := len(frontier))] = frontier


def _bitmap(nodes: np.ndarray, words: int) -> np.ndarray:
    bitmap = np.zeros(words, np.int64)
    np.bitwise_or.at(bitmap, nodes >> 6, 1 << (nodes & 63))
    return bitmap


class DistanceMap(Mapping[Name, int]):
    """The distances between one node and all that are connected to it, by name.

    `array` has one for every node in the order of `list(graph)`, with -1 for no path.
    """

    def __init__(self, names: Names, array: np.ndarray) -> None:
        self._names, self.array = names, array

    @property
    def histogram(self) -> list[int]:
        """How many nodes lie at each distance, from 0."""
        return np.bincount(self.array + 1)[1:].tolist()

    def __getitem__(self, name: Name) -> int:
        node = self._names.known_node(str(name))
        if node == UNKNOWN or self.array[node] == NO_PATH:
            raise KeyError(name)
        return int(self.array[node])

    def __iter__(self) -> Iterator[Name]:
        return map(self._names.name, np.flatnonzero(self.array != NO_PATH).tolist())

    def __len__(self) -> int:
        return int(np.count_nonzero(self.array != NO_PATH))
