"""Work out which links of a set really change, and write its lists with those changes."""

from collections.abc import Iterator

import numpy as np

from sixhop.base import progress
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.edit.edits import Edits, Places
from sixhop.kernels.search.links import Links, count_neighbours
from sixhop.kernels.store import patching
from sixhop.store.container import ContainerWriter
from sixhop.store.links.link_set import NO_NODES, LinkSet, block_bounds
from sixhop.store.links.link_writer import Packer, ends_of, keys_of, mutual_keys, reversed_keys
from sixhop.store.sets import among, distinct, without


class LinkChanges:
    """`added` has the keys of the links that were not there, and `removed` of those that were.

    Each key is there once. `removed` is in no order, as sorting would be most of a large update.
    """

    def __init__(self, edits: Edits, name: str) -> None:
        self.links = LinkSet(edits.file, name)
        self._directed, self._gone = edits.file.info.directed, edits.gone
        wanted = distinct(NO_NODES, *edits.added[name])
        unwanted = without(np.concatenate([NO_NODES, *edits.removed[name]]), wanted)
        self.added = wanted[~self._were_there(wanted)]
        cut = unwanted[self._were_there(unwanted)]
        self._cut = self._between_survivors(cut)
        self.removed = np.append(self._cut, self._touching(np.flatnonzero(edits.gone)))
        self.already_there = len(wanted) - len(self.added)
        self.already_absent = len(unwanted) - len(cut)

    def __len__(self) -> int:
        return len(self.added) + len(self.removed)

    @property
    def total(self) -> int:
        """The links of the set afterwards."""
        return self.links.file.info.link_sets[self.links.name] + len(self.added) - len(self.removed)

    def are_there(self, keys: np.ndarray) -> np.ndarray:
        """Tell which links are there afterwards."""
        return (self._were_there(keys) & ~among(keys, self.removed)) | among(keys, self.added)

    def moving(self, places: Places) -> np.ndarray:
        """Return the keys of the old links that have an end which moves."""
        return self._touching(places.moved[places.moved < self.links.nodes])

    def patch(self, output: ContainerWriter, places: Places) -> None:
        """A node that moves loses its links under its old number, and gains them under its new."""
        moving = self.moving(places)
        staying = self._between_survivors(moving[~among(moving, self._cut)])
        drop = np.append(self.removed, staying)
        sources, targets = ends_of(np.append(self.added, staying))
        put = keys_of(places.place[sources], places.place[targets])
        if self._directed:
            sides = [
                ("out", FORWARD, drop, put),
                ("in", BACKWARD, reversed_keys(drop), reversed_keys(put)),
            ]
        else:
            drop, put = np.append(drop, reversed_keys(drop)), np.append(put, reversed_keys(put))
            sides = [("out", FORWARD, drop, put)]
        for word, side, dropping, putting in sides:
            prefix = f"links.{self.links.name}.{word}"
            lists, nodes = self.links.directions[side], len(places.source)
            patch_lists(output, prefix, lists, nodes, dropping, putting)

    def _were_there(self, keys: np.ndarray) -> np.ndarray:
        pairs = np.column_stack(ends_of(keys))
        found = np.maximum(*ends_of(keys)) < self.links.nodes
        found[found] = self.links.has_links(pairs[found])
        return found

    def _touching(self, nodes: np.ndarray) -> np.ndarray:
        """Return the keys of the links with one of these nodes at either end, each once."""
        is_other = np.ones(self.links.nodes, bool)
        is_other[nodes] = False
        leaving = keys_of(*self.links.ends(FORWARD, nodes))
        if not self._directed:
            sources, targets = ends_of(leaving)
            return mutual_keys(leaving[is_other[targets] | (sources > targets)])
        sources, targets = self.links.ends(BACKWARD, nodes)
        return np.append(leaving, keys_of(sources, targets)[is_other[sources]])

    def _between_survivors(self, keys: np.ndarray) -> np.ndarray:
        sources, targets = ends_of(keys)
        return keys[~(self._gone[sources] | self._gone[targets])]


def patch_lists(
    output: ContainerWriter, prefix: str, old: Links, lists: int, drop: np.ndarray, put: np.ndarray
) -> None:
    """Write so many lists, which may be more or fewer than before. `drop` and `put` are keys."""
    room, kept = np.zeros(lists, np.int64), min(lists, len(old.starts) - 1)
    count_neighbours(old, np.arange(kept), room[:kept])
    np.add.at(room, put >> 32, 1)
    drop, put, packer = np.sort(drop), np.sort(put), Packer(lists)
    scratch = np.empty(room.max(initial=0) + 1, np.int64)

    def patched(advance: progress.Advance) -> Iterator[np.ndarray | bytes]:
        for first, last in block_bounds(room):
            count, limits = int(room[first:last].sum()), [first << 32, last << 32]
            dropping, putting = (keys[slice(*keys.searchsorted(limits))] for keys in (drop, put))
            index, words = packer.index[first:last], packer.room_for(count)
            yield packer.whole_words(
                patching.patch(
                    old, first, dropping, putting, packer.position, index, words, scratch
                )
            )
            advance(count)
        yield packer.finish()

    with progress.task(f"Updating {prefix.partition('.')[0]}", int(room.sum())) as advance:
        output.add_stream(f"{prefix}.bits", patched(advance))
    output.add(f"{prefix}.index", packer.index)
