"""Collect the tags of a builder's entries, and write the sections that `Tags` reads."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from sixhop.base.threads import ordered_map
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.columns.tags import Tags
from sixhop.store.container import ContainerWriter
from sixhop.store.links.link_writer import BLOCK_KEYS, ends_of, keys_of, write_lists
from sixhop.store.names import name_writer
from sixhop.store.names.interner import Interner
from sixhop.store.numbering import look_up
from sixhop.store.sets import without
from sixhop.store.spill import Spill

COPIED_NODES = 1 << 17
NO_ENTRIES = np.empty(0, np.uint32)


class TagWriter:
    """Tags are given by their numbers in `names`. A row with MISSING in it is dropped."""

    def __init__(self, scratch_folder: Path | None) -> None:
        self.names = Interner()
        self._scratch_folder = scratch_folder
        self._rows = Spill(scratch_folder, np.int64)
        self._subtags = [keys_of(NO_ENTRIES, NO_ENTRIES)]
        self._hidden = [NO_ENTRIES]

    def close(self) -> None:
        self._rows.close()
        self.names, self._subtags = Interner(), []  # A builder goes on to its largest steps.

    def number(self, tags: Spans) -> np.ndarray:
        """Return the number of each tag, and MISSING for an empty name."""
        numbers = np.full(tags.size, MISSING, np.uint32)
        named = tags.lengths > 0
        numbers[named] = self.names.intern(tags.take(named))
        return numbers

    def add(self, entries: np.ndarray, tags: np.ndarray) -> None:
        self._rows.append(keys_of(entries, tags)[(entries != MISSING) & (tags != MISSING)])

    def add_subtags(self, children: np.ndarray, parents: np.ndarray) -> None:
        self._subtags.append(
            keys_of(parents, children)[(children != MISSING) & (parents != MISSING)]
        )

    def hide(self, tags: np.ndarray) -> None:
        self._hidden.append(tags[tags != MISSING])

    def forget(self, tags: np.ndarray) -> None:
        """Take back what these tags lie under, and that they are hidden."""
        self._subtags = [keys[~np.isin(ends_of(keys)[1], tags)] for keys in self._subtags]
        self._hidden = [without(hidden, tags) for hidden in self._hidden]

    def copy(self, tags: Tags, nodes: np.ndarray, entries: np.ndarray) -> None:
        """Give each entry the tags of a node of another file, and take over how its tags relate."""
        every = np.arange(len(tags))
        numbers = self.number(tags.names.spans(every))
        self.hide(numbers[tags.hidden])
        self.add_subtags(
            numbers[tags.subtags.of(every)], numbers.repeat(tags.subtags.lengths(every))
        )
        for start in range(0, len(nodes), COPIED_NODES):
            part = slice(start, start + COPIED_NODES)
            owners = entries[part].repeat(tags.by_node.lengths(nodes[part]))
            self.add(owners, numbers[tags.by_node.of(nodes[part])])

    def write(
        self, output: ContainerWriter, prefix: str, node_of: np.ndarray, nodes: int, *, prune: bool
    ) -> None:
        """With `prune`, leave out the tags that have no node in them or anywhere below them."""
        by_node, by_tag = self._count(node_of, nodes)
        parents, children = ends_of(np.concatenate(self._subtags))
        kept = np.flatnonzero(with_ancestors(by_tag > 0, parents, children) | (not prune))
        names = name_writer.as_arrow(self.names)
        kept = kept[name_writer.alphabetical_order(names.take(kept))]
        number_of = np.full(self.names.count, MISSING, np.uint32)
        number_of[kept] = np.arange(len(kept))
        name_writer.write_strings(output, f"{prefix}.names", names.take(kept))
        output.add(f"{prefix}.hidden", np.isin(kept, np.concatenate(self._hidden)).view(np.uint8))

        def rows(block: np.ndarray, by_members: bool) -> np.ndarray:
            members, tags = _resolve(block, node_of)
            ends = members, number_of[tags]
            return keys_of(*ends) if by_members else keys_of(*reversed(ends))

        for name, lengths in (("of", by_node), ("members", by_tag[kept])):
            keys = partial(rows, by_members=name == "of")
            self._pack(output, f"{prefix}.{name}", lengths, self._rows.blocks(BLOCK_KEYS), keys)
        below = number_of[children] != MISSING
        parents, children = number_of[parents[below]], number_of[children[below]]
        lengths = np.bincount(parents, minlength=len(kept))
        self._pack(output, f"{prefix}.subtags", lengths, [keys_of(parents, children)], np.asarray)

    def _count(self, node_of: np.ndarray, nodes: int) -> tuple[np.ndarray, np.ndarray]:
        """Return how many rows each node has, and each tag."""
        by_node, by_tag = np.zeros(nodes, np.int64), np.zeros(self.names.count, np.int64)
        resolve = partial(_resolve, node_of=node_of)
        for members, tags in ordered_map(resolve, self._rows.blocks(BLOCK_KEYS)):
            np.add.at(by_node, members, 1)
            np.add.at(by_tag, tags, 1)
        return by_node, by_tag

    def _pack(
        self,
        output: ContainerWriter,
        prefix: str,
        lengths: np.ndarray,
        blocks: Iterable[np.ndarray],
        keys: Callable[[np.ndarray], np.ndarray],
    ) -> None:
        write_lists(output, prefix, lengths, blocks, keys, self._scratch_folder, "Packing tags")


def _resolve(block: np.ndarray, node_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    entries, tags = ends_of(block)
    nodes = look_up(node_of, entries)
    return nodes[nodes >= 0], tags[nodes >= 0]


def with_ancestors(chosen: np.ndarray, parents: np.ndarray, children: np.ndarray) -> np.ndarray:
    """Choose also the tags above the chosen ones."""
    while (reached := chosen[children]).any():
        chosen[parents[reached]] = True
        parents, children = parents[~reached], children[~reached]
    return chosen
