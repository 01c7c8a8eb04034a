"""Levels: how many links each node lies from a root, and a shortest route to it."""

from typing import NamedTuple

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.top import top
from sixhop.base.typedefs import Name
from sixhop.kernels.analysis.map_layout import find_parents
from sixhop.mediawiki.philosophy import philosophy
from sixhop.query.whole_graph import distances_from
from sixhop.sources.graph import Graph
from sixhop.store.info import LEVEL
from sixhop.store.names.strings import UNKNOWN

CENTRE_CANDIDATES = 5


class LevelTree(NamedTuple):
    """For each node on the map, its level and the node before it on its route, or -1."""

    root: int
    levels: np.ndarray
    parents: np.ndarray


def tree(graph: Graph, size: int, root: Name | None = None) -> LevelTree:
    """Routes go through the whole graph, and so may pass through nodes that are not mapped."""
    links = graph.numbered.links()
    start = default_root(graph, size) if root is None else graph.numbered.names.node(root)
    distances, parents = distances_from(links, FORWARD, start), np.empty(size, np.int32)
    find_parents(links.directions[BACKWARD], distances, parents)
    return LevelTree(start, distances[:size], parents)


def default_root(graph: Graph, size: int) -> int:
    """Return the start of a crawl, else the article on philosophy, else the most central hub.

    Only a node on the map is chosen, so that routes can be drawn from their start.
    """
    if LEVEL in graph.info.columns:
        start = int(graph.numbered.column(LEVEL).to_numpy(zero_copy_only=False).argmin())
        if start < size:
            return start
    if (node := philosophy_node(graph)) != UNKNOWN and node < size:
        return node
    links, nodes = graph.numbered.links(), np.arange(size)

    def closeness(hub: int) -> float:
        distances = distances_from(links, FORWARD, hub)
        return (1 / distances[distances > 0]).sum()

    traffic = links.degrees(FORWARD, nodes) * (1 + links.degrees(BACKWARD, nodes))
    return max(top(traffic, CENTRE_CANDIDATES), key=closeness, default=0)


def philosophy_node(graph: Graph) -> int:
    return graph.numbered.names.known_node(philosophy(graph.info.origin.site))
