"""What is to change in a graph file.

Edits speak of nodes by number. The file's nodes keep theirs and new nodes follow them, until
`Places` says where each goes in the new file.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sixhop.base.errors import InputError
from sixhop.base.sides import FORWARD
from sixhop.kernels.spans import Spans
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import Column
from sixhop.store.links.link_set import LinkSet
from sixhop.store.links.link_writer import keys_of, mutual_keys
from sixhop.store.names.index import Names
from sixhop.store.names.strings import UNKNOWN


class Edits:
    """Removals come before additions, so a link that is given to both is there afterwards."""

    def __init__(self, file: GraphFile) -> None:
        self.file, self.names = file, Names(file)
        self.origin, self.integer_names = file.info.origin, file.info.integer_names
        self.new_nodes: list[str] = []
        self.renamed: dict[int, str] = {}
        self.gone = np.zeros(file.info.nodes, bool)
        self.aliases: dict[str, int] = {}  # UNKNOWN for one that goes.
        self.added: dict[str, list[np.ndarray]] = defaultdict(list)
        self.removed: dict[str, list[np.ndarray]] = defaultdict(list)
        self.values: dict[Column, dict[int, object]] = defaultdict(dict)
        self.texts: dict[int, str] = {}  # Marked texts, from which first links are chosen too.
        self.relinked: set[int] = set()  # Articles whose links have come to mean other nodes.
        self.absent: dict[str, str] = {}  # Titles that lead to a page that the graph lacks.
        self.tag_parents: dict[str, list[str]] = {}  # These are hidden only if named below.
        self.hidden_tags: set[str] = set()
        self._meanings: dict[str, int] = {}

    @property
    def changes_nodes(self) -> bool:
        return bool(self.new_nodes or self.gone.any())

    @property
    def keeps_contents(self) -> bool:
        """Whether nothing is asked of nodes, their names, values or texts."""
        others = self.aliases, self.texts, self.tag_parents, *self.values.values()
        return not self.changes_nodes and not any(others)

    def nodes(self, names: Sequence[str]) -> np.ndarray:
        """Return the node that each exact name or alias now stands for, or UNKNOWN."""
        entries, old_nodes = self.names.exact_entries(Spans.of(names)), self.file.info.nodes
        nodes, is_alias = entries.copy(), entries >= old_nodes
        nodes[is_alias] = self.names.alias_nodes[entries[is_alias] - old_nodes]
        nodes[(nodes >= 0) & self.gone.take(nodes, mode="clip")] = UNKNOWN
        if self._meanings:
            nodes[:] = [*map(self._meanings.get, names, nodes.tolist())]
        return nodes

    def name(self, node: int) -> str:
        new = node - self.file.info.nodes
        return self.new_nodes[new] if new >= 0 else self.renamed.get(node, self.names.strings[node])

    def own_nodes(self, names: Sequence[str]) -> np.ndarray:
        """Like `nodes`, with UNKNOWN for an alias."""
        nodes = self.names.exact_entries(Spans.of(names))
        nodes[(nodes >= len(self.gone)) | self.gone.take(nodes, mode="clip")] = UNKNOWN
        for row, name in enumerate(names if self._meanings else ()):
            if (node := self._meanings.get(name)) is not None:
                nodes[row] = node if node != UNKNOWN and self.name(node) == name else UNKNOWN
        return nodes

    def add_nodes(self, names: Iterable[str]) -> None:
        """Make each name a node, unless it is one. An alias of that name goes."""
        distinct = [*dict.fromkeys(names)]
        for name, node in zip(distinct, self.own_nodes(distinct).tolist(), strict=True):
            if node == UNKNOWN:
                self._meanings[name] = self.file.info.nodes + len(self.new_nodes)
                self.new_nodes.append(name)
                self.aliases[name] = UNKNOWN

    def remove_nodes(self, nodes: np.ndarray) -> None:
        """Remove nodes of the file, with their links and aliases. Do so before anything else."""
        self.gone[nodes] = True

    def rename(self, names: Mapping[int, str]) -> None:
        """Give nodes other names at one stroke, so two may swap. An alias of such a name goes."""
        taken = set[str]()
        holders = self.own_nodes([*names.values()]).tolist()
        for (node, name), holder in zip(names.items(), holders, strict=True):
            if name in taken or (holder != UNKNOWN and holder not in names):
                raise InputError(f"{self.name(node)!r} cannot be renamed: there is a node {name!r}")
            taken.add(name)
        self._meanings |= dict.fromkeys(map(self.name, names), UNKNOWN)
        for node, name in names.items():
            self._meanings[name], self.aliases[name] = node, UNKNOWN
            if node < len(self.gone):
                self.renamed[node] = name
            else:
                self.new_nodes[node - len(self.gone)] = name

    def set_aliases(self, names: Sequence[str], nodes: np.ndarray) -> None:
        """Let each name lead to a node. With UNKNOWN, it is an alias no more."""
        for name, own, node in zip(names, self.own_nodes(names), nodes.tolist(), strict=True):
            if own != UNKNOWN:
                raise InputError(f"{name!r} is a node, and so cannot be an alias")
            self._meanings[name] = self.aliases[name] = node

    def add_links(self, link_set: str, sources: np.ndarray, targets: np.ndarray) -> None:
        self.added[link_set].append(self._keys(sources, targets))

    def remove_links(self, link_set: str, sources: np.ndarray, targets: np.ndarray) -> None:
        self.removed[link_set].append(self._keys(sources, targets))

    def clear_links(self, link_set: str, sources: np.ndarray) -> None:
        """Remove all the links that these nodes had."""
        links, sources = LinkSet(self.file, link_set), sources[sources < self.file.info.nodes]
        self.remove_links(link_set, *links.ends(FORWARD, sources))

    def _keys(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Leave out self-links and links to no node. A mutual link starts at its higher number."""
        real = (sources != targets) & (sources >= 0) & (targets >= 0)
        keys = keys_of(sources[real], targets[real])
        return keys if self.file.info.directed else mutual_keys(keys)


class Places(NamedTuple):
    """Where nodes go. The last ones fill the gaps of those that are gone, and the rest stay put.

    The last nodes are the new and the least linked, so few lists name a node that moves.
    """

    source: np.ndarray  # For each node of the new file, its number in the edits.
    place: np.ndarray  # The reverse, with -1 for a node that is gone, and as an extra last item.
    moved: np.ndarray  # The numbers in the edits of the nodes that move.

    @classmethod
    def after(cls, edits: Edits) -> "Places":
        gone, total = np.flatnonzero(edits.gone), len(edits.gone) + len(edits.new_nodes)
        source = np.arange(total - len(gone), dtype=np.int32)
        if not len(source):
            raise InputError("That would leave the graph without any node")
        moved = np.setdiff1d(np.arange(len(source), total), gone, assume_unique=True)
        source[gone[: len(moved)]] = moved
        place = np.full(total + 1, -1, np.int32)
        place[source] = np.arange(len(source), dtype=np.int32)
        return cls(source, place, moved)
