"""How a crawl reached each node: its level, and the node whose link led to it."""

from typing import NamedTuple, Self

import numpy as np

from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import GraphFile
from sixhop.store.numbering import look_up

NO_PARENT = -1


class Lineage(NamedTuple):
    """An item for each node. The start alone has level 0 and NO_PARENT."""

    levels: np.ndarray
    parents: np.ndarray

    @classmethod
    def of(cls, file: GraphFile) -> Self | None:
        """Return None for a graph that is not from a crawl."""
        if not file.has("crawl.levels"):
            return None
        nodes = file.info.nodes
        parents = np.clip(file.array("crawl.parents", np.int32, nodes), NO_PARENT, nodes - 1)
        return cls(file.array("crawl.levels", np.int32, nodes), parents)

    @property
    def start(self) -> int:
        return int(self.levels.argmin())


def write_lineage(
    output: ContainerWriter,
    node_of: np.ndarray,
    entries: np.ndarray,
    levels: np.ndarray,
    parents: np.ndarray,
) -> None:
    """`entries` holds every node once."""
    order = np.argsort(look_up(node_of, entries))
    output.add("crawl.levels", levels[order].astype(np.int32))
    output.add("crawl.parents", look_up(node_of, parents[order]).astype(np.int32))
