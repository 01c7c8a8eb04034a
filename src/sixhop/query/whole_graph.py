"""The distance between one node and every other."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from sixhop.base.errors import InputError
from sixhop.base.threads import CORES, ordered_map
from sixhop.base.typedefs import Name
from sixhop.kernels.search import bfs as kernels
from sixhop.kernels.search.bfs import Traversal
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.query.rules import NO_LIMIT
from sixhop.store.links.link_set import NO_NODES, LinkSet
from sixhop.store.names.index import Names
from sixhop.store.names.strings import UNKNOWN

PUSHED_BITS_PER_NODE = 2  # A frontier with more to read is worth a pass over the bitmaps.
SCATTER_BELOW = 16  # While so many times more nodes are unreached than in the frontier.
PUSH_AGAIN_BELOW = 256  # When a level holds under one node in this many.
MIN_WEIGHT = 100_000
MIN_WORDS_PER_TASK, TASKS_PER_CORE = 1024, 3


def distances_from(
    links: LinkSet,
    side: int,
    node: int,
    banned: np.ndarray = NO_NODES,
    limit: int = NO_LIMIT,
    cores: int = CORES,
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
    size, depth = 1, 0
    while size and depth < limit:
        most = PUSHED_BITS_PER_NODE * nodes + MIN_WEIGHT
        size, depth, first = kernels.push(links.directions[side], traversal, size, depth, most)
        frontier = _bitmap(traversal.queue[first : first + size].astype(np.int64), words)
        while size and depth < limit:
            frontier = _advance(links, side, traversal, frontier, depth := depth + 1, cores)
            if (size := _count(frontier)) * PUSH_AGAIN_BELOW < nodes:
                kernels.settle(traversal, frontier, depth, True)
                break
    if depth > limit:
        traversal.distances[traversal.distances > limit] = NO_PATH
    return traversal.distances


def _advance(
    links: LinkSet, side: int, traversal: Traversal, frontier: np.ndarray, depth: int, cores: int
) -> np.ndarray:
    """Find the next level, and return those of its nodes that are not banned."""
    unreached, size, words = traversal.unreached, _count(frontier), len(frontier)
    tasks = min(max(words // MIN_WORDS_PER_TASK, 1), cores * TASKS_PER_CORE if cores > 1 else 1)
    if size * SCATTER_BELOW < _count(unreached):
        bitmaps = np.zeros((shares := min(tasks, cores), words), np.int64)
        scatter = partial(kernels.scatter, links.directions[side], frontier)
        _run(lambda share: scatter(share, shares, bitmaps[share]), shares)
        level = np.bitwise_or.reduce(bitmaps) & unreached
        unreached ^= level
        kernels.settle(traversal, level, depth, False)
    else:
        level, bounds = unreached.copy(), [words * task // tasks for task in range(tasks + 1)]
        pull = partial(kernels.pull, links.directions[1 - side], traversal, frontier, depth)
        _run(lambda task: pull(bounds[task], bounds[task + 1]), tasks)
        level ^= unreached
    return level & ~traversal.banned


def _run(task: Callable[[int], object], count: int) -> None:
    [*(ordered_map(task, range(count), CORES) if count > 1 else map(task, range(count)))]


def _count(bitmap: np.ndarray) -> int:
    return int(np.bitwise_count(bitmap.view(np.uint64)).sum())


def _bitmap(nodes: np.ndarray, words: int) -> np.ndarray:
    bitmap = np.zeros(words, np.int64)
    np.bitwise_or.at(bitmap, nodes >> 6, 1 << (nodes & 63))
    return bitmap


class DistanceMap(Mapping[Name, float]):
    """The distances between one node and all that are connected to it, by name.

    `array` has one for every node in the order of `list(graph)`, with -1 for no path.
    Under a cost or a strength, the distances are total costs.
    """

    def __init__(self, names: Names, array: np.ndarray) -> None:
        self._names, self.array = names, array

    @property
    def histogram(self) -> list[int]:
        """How many nodes lie at each distance, from 0."""
        if self.array.dtype.kind == "f":
            raise InputError("Costs have no histogram by links. Use numpy.histogram on `array`")
        return np.bincount(self.array + 1)[1:].tolist()

    def __getitem__(self, name: Name) -> float:
        node = self._names.known_node(str(name))
        if node == UNKNOWN or self.array[node] == NO_PATH:
            raise KeyError(name)
        return self.array.item(node)

    def __iter__(self) -> Iterator[Name]:
        return map(self._names.name, np.flatnonzero(self.array != NO_PATH).tolist())

    def __len__(self) -> int:
        return int(np.count_nonzero(self.array != NO_PATH))

    def __repr__(self) -> str:
        return f"<DistanceMap of {len(self):,} nodes>"
