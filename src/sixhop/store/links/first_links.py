"""The first link of each article: chosen when a graph is built, and read from its file."""

import numpy as np

from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import NO_VALUE, GraphFile
from sixhop.store.links.link_writer import BLOCK_KEYS
from sixhop.store.names.interner import Interner
from sixhop.store.names.strings import Strings
from sixhop.store.numbering import look_up
from sixhop.store.spill import Spill

NO_FIRST_LINK = NO_VALUE


class FirstLinks:
    """A target is a node, NO_FIRST_LINK, or past the nodes a page that the graph lacks."""

    def __init__(self, file: GraphFile) -> None:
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


def write_first_links(
    output: ContainerWriter,
    candidates: Spill,
    node_of: np.ndarray,
    nodes: int,
    absent_end: np.ndarray,
    names: Interner,
) -> None:
    """Skip red links and self-links. `absent_end` is the absent page an entry leads to, or -1."""
    from sixhop.store.names import name_writer

    inside = look_up(node_of, np.arange(len(node_of)))
    leads_to = np.where(absent_end >= 0, nodes + absent_end.astype(np.int64), inside)
    first = np.full(nodes, NO_FIRST_LINK, np.int64)
    for keys in candidates.blocks(BLOCK_KEYS):
        entries = np.minimum(keys.view(np.uint32), len(node_of) - 1)
        sources, targets = node_of[entries[1::2]], leads_to[entries[::2]]
        usable = (sources >= 0) & (targets != NO_FIRST_LINK) & (targets != sources)
        sources, targets = sources[usable], targets[usable]
        earliest = np.flatnonzero(np.diff(sources, prepend=-1))
        earliest = earliest[first[sources[earliest]] == NO_FIRST_LINK]
        first[sources[earliest]] = targets[earliest]
    outside = first >= nodes
    outside_entries, numbers = np.unique(first[outside] - nodes, return_inverse=True)
    first[outside] = nodes + numbers
    output.add("first.links", first.astype(np.int32))
    outside_names = name_writer.as_arrow(names.select(outside_entries))
    name_writer.write_strings(output, "first.absent", outside_names, ordered=False)
