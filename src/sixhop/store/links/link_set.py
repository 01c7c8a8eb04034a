"""One link set of a graph file, as the kernels and as NumPy see it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sixhop.base.sides import FORWARD
from sixhop.kernels.search import links as kernels
from sixhop.kernels.search.links import SPARE_BYTES, Directions, Links
from sixhop.kernels.spans import indices
from sixhop.store.graph_file import GraphFile

BLOCK_LINKS = 1 << 20
NO_NODES = np.empty(0, np.int64)


def block_bounds(lengths: np.ndarray) -> Iterator[tuple[int, int]]:
    """Cut a row of lists into ranges with about BLOCK_LINKS links each."""
    cuts = np.searchsorted(lengths.cumsum(), np.arange(BLOCK_LINKS, lengths.sum(), BLOCK_LINKS))
    return pairwise([0, *cuts.tolist(), len(lengths)])


def map_lists(file: GraphFile, prefix: str, count: int) -> Links:
    bits = file.array(f"{prefix}.bits", np.uint8)
    if len(bits) < SPARE_BYTES:
        raise file.container.damaged(f"section {prefix}.bits has the wrong length")
    return Links(file.array(f"{prefix}.index", np.int64, count + 1), bits)


def packed_lists(file: GraphFile, outward: str, inward: str) -> Directions:
    """Map the lists in the sections with these prefixes. An undirected graph has only the first."""
    inward, nodes = inward if file.info.directed else outward, file.info.nodes
    return map_lists(file, outward, nodes), map_lists(file, inward, nodes)


class LinkSet:
    """`directions` are lists to take the place of the file's, such as those that a rule leaves."""

    def __init__(self, file: GraphFile, name: str, directions: Directions | None = None) -> None:
        self.name, self.file = name, file
        self.nodes = file.info.nodes
        self.is_stored = directions is None
        self.directions = directions or packed_lists(file, f"links.{name}.out", f"links.{name}.in")

    def __reduce__(self) -> tuple[object, ...]:
        return LinkSet, (self.file, self.name)

    def degrees(self, side: int, nodes: np.ndarray | list[int] | None = None) -> np.ndarray:
        """Count the FORWARD or BACKWARD neighbours of the nodes, by default of all."""
        nodes = np.arange(self.nodes) if nodes is None else indices(nodes)
        degrees = np.empty(len(nodes), np.int64)
        kernels.count_neighbours(self.directions[side], nodes, degrees)
        return degrees

    def neighbours(self, side: int, nodes: np.ndarray | list[int]) -> np.ndarray:
        """Return the nodes' lists, one after another."""
        nodes = indices(nodes)
        neighbours = np.empty(self.degrees(side, nodes).sum(), np.uint32)
        kernels.list_neighbours(self.directions[side], nodes, neighbours)
        return neighbours

    def ends(self, side: int, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the sources and targets of the links that leave (FORWARD) or reach these nodes."""
        ends = np.repeat(nodes, self.degrees(side, nodes)), self.neighbours(side, nodes)
        return ends if side == FORWARD else (ends[1], ends[0])

    def has_links(self, pairs: np.ndarray) -> np.ndarray:
        """Tell for each row whether its first node links to its second."""
        linked = np.empty(len(pairs), bool)
        kernels.find_links(self.directions[FORWARD], indices(pairs), linked)
        return linked

    def blocks(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the sources and targets of all links. A mutual link comes in both directions."""
        for first, last in block_bounds(self.degrees(FORWARD)):
            yield self.ends(FORWARD, np.arange(first, last, dtype=np.uint32))
