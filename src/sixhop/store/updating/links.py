"""Work out which links of a set really change, and write its lists with those changes."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sixhop import progress
from sixhop.kernels.search.links import BACKWARD, FORWARD, SPARE_BYTES, WIDTH_BITS
from sixhop.kernels.store import patching
from sixhop.store.container import ContainerWriter
from sixhop.store.link_set import BLOCK_LINKS, NO_NODES, LinkSet
from sixhop.store.link_writer import ends_of, keys_of
from sixhop.store.updating.edits import Edits, Places, links_of


def block_bounds(degrees: np.ndarray) -> Iterator[tuple[int, int]]:
    """Cut a row of lists into ranges with about BLOCK_LINKS links each."""
    cuts = np.searchsorted(degrees.cumsum(), np.arange(BLOCK_LINKS, degrees.sum(), BLOCK_LINKS))
    return pairwise([0, *cuts.tolist(), len(degrees)])


class LinkChanges:
    """`added` has the keys of the links that were not there, and `removed` of those that were."""

    def __init__(self, edits: Edits, name: str) -> None:
        self.links = LinkSet(edits.file, name)
        self._directed = edits.file.info.directed
        wanted = np.unique(np.concatenate([NO_NODES, *edits.added[name]]))
        unwanted = np.unique(np.concatenate([NO_NODES, *edits.removed[name]]))
        unwanted = np.setdiff1d(unwanted, wanted, assume_unique=True)
        self.added = wanted[~self._were_there(wanted)]
        cut = unwanted[self._were_there(unwanted)]
        self.removed = np.union1d(cut, self._touching(np.flatnonzero(edits.gone)))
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
        return (self._were_there(keys) & ~np.isin(keys, self.removed)) | np.isin(keys, self.added)

    def write(self, output: ContainerWriter, places: Places) -> None:
        """A node that moves loses its links under its old number, and gains them under its new."""
        moving = self._touching(places.moved[places.moved < self.links.nodes])
        drop = np.union1d(self.removed, moving)
        sources, targets = ends_of(np.union1d(self.added, np.setdiff1d(moving, self.removed)))
        put = keys_of(places.place[sources], places.place[targets])
        if self._directed:
            sides = [("out", FORWARD, drop, put), ("in", BACKWARD, _reversed(drop), _reversed(put))]
        else:
            drop, put = np.append(drop, _reversed(drop)), np.append(put, _reversed(put))
            sides = [("out", FORWARD, drop, put)]
        for word, side, dropping, putting in sides:
            prefix = f"links.{self.links.name}.{word}"
            index = np.empty(len(places.source) + 1, np.int64)
            words = self._patched(side, np.sort(dropping), np.sort(putting), index)
            output.add_stream(f"{prefix}.bits", words)
            output.add(f"{prefix}.index", index)

    def _were_there(self, keys: np.ndarray) -> np.ndarray:
        pairs = np.column_stack(ends_of(keys))
        found = np.maximum(*ends_of(keys)) < self.links.nodes
        found[found] = self.links.has_links(pairs[found])
        return found

    def _touching(self, nodes: np.ndarray) -> np.ndarray:
        """Return the keys of the links with one of these nodes at either end."""
        found = [keys_of(*links_of(self.links, side, nodes)) for side in (FORWARD, BACKWARD)]
        keys = np.union1d(*found)
        return keys if self._directed else keys[np.greater(*ends_of(keys))]

    def _patched(
        self, side: int, drop: np.ndarray, put: np.ndarray, index: np.ndarray
    ) -> Iterator[np.ndarray | bytes]:
        """Yield the bits of one side's lists, and fill in their `index`."""
        lists, nodes = self.links.directions[side], len(index) - 1
        room = np.bincount(put >> 32, minlength=nodes)
        room[: self.links.nodes] += self.links.degrees(side)[:nodes]
        scratch = np.empty(room.max() + 1, np.int64)
        position, unfinished = 0, np.zeros(1, np.uint32)
        description = f"Updating {'outgoing' if side == FORWARD else 'incoming'} links"
        with progress.task(description, int(room.sum())) as advance:
            for first, last in block_bounds(room):
                count, limits = int(room[first:last].sum()), [first << 32, last << 32]
                dropping, putting = (
                    keys[slice(*keys.searchsorted(limits))] for keys in (drop, put)
                )
                words = np.empty(count + 2, np.uint32)
                words[:1] = unfinished
                end = patching.patch(
                    lists, first, dropping, putting, position, index[first:last], words, scratch
                )
                whole = end // 32 - position // 32
                yield words[:whole]
                position, unfinished = end, words[whole : whole + 1]
                advance(count)
        index[-1] = position << WIDTH_BITS
        yield unfinished
        yield bytes(SPARE_BYTES)


def _reversed(keys: np.ndarray) -> np.ndarray:
    sources, targets = ends_of(keys)
    return keys_of(targets, sources)
