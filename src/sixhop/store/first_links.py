"""The first link of each article in a graph file."""

import numpy as np

from sixhop.errors import InputError
from sixhop.store.graph_file import NO_FIRST_LINK, GraphFile
from sixhop.store.strings import Strings

NO_FIRST_LINKS = (
    "has no first links, as link tables and edge lists keep no order. Import XML dumps or HTML"
    " with their text, or use `sixhop get --text`"
)


class FirstLinks:
    """A target is a node, NO_FIRST_LINK, or past the nodes a page that the graph lacks."""

    def __init__(self, file: GraphFile) -> None:
        if not file.has("first.links"):
            raise InputError(f"{file.info.origin.name} {NO_FIRST_LINKS}")
        self.nodes = file.info.nodes
        self._targets = file.array("first.links", np.int32, self.nodes)
        self._names = Strings(file, "names", self.nodes + file.info.aliases)
        absent = max(len(file.array("first.absent.offsets", np.uint32)) - 1, 0)
        self._absent = Strings(file, "first.absent", absent)

    def targets(self, nodes: np.ndarray | slice | int = slice(None)) -> np.ndarray:
        return np.clip(self._targets[nodes], NO_FIRST_LINK, self.nodes + len(self._absent) - 1)

    def title(self, target: int) -> str | None:
        if target == NO_FIRST_LINK:
            return None
        return self._names[target] if target < self.nodes else self._absent[target - self.nodes]
