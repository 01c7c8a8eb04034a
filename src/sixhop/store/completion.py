"""Rank the entries that start with a prefix by how well known their nodes are."""

from collections.abc import Callable, Sequence

import numpy as np

from sixhop.store.folding import fold
from sixhop.store.strings import Strings

FEW_ENTRIES = 24  # Python ranks this many sooner than NumPy gets going.
MANY_ENTRIES = 256  # A prefix with more is ranked once, and remembered.
MAX_REMEMBERED = 1 << 15
ENTRY_BITS = 32
Ranked = dict[int, int]  # For each node, its lowest entry that matches.


class Completer:
    def __init__(
        self,
        lists: Sequence[Strings],
        node_of: Callable[[int], int],
        nodes_of: Callable[[np.ndarray], np.ndarray],
    ) -> None:
        """The entries of all `lists` are numbered as those of the first."""
        self._lists, self._node_of, self._nodes_of = lists, node_of, nodes_of
        self._last = len(lists[0]) - 1
        self._remembered: dict[tuple[str, int], Ranked] = {}

    def complete(self, prefix: str, limit: int) -> Ranked:
        key = fold(prefix), limit
        if ranked := self._remembered.get(key):
            return ranked.copy()
        found = [strings.starting_with(prefix) for strings in self._lists]
        entries = np.concatenate(found) if found[1:] else found[0]
        if len(entries) <= FEW_ENTRIES:
            return self._rank_few(entries, limit)
        ranked = self._rank(np.minimum(entries, self._last), limit)
        if len(entries) > MANY_ENTRIES:
            if len(self._remembered) >= MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = ranked.copy()
        return ranked

    def _rank_few(self, entries: np.ndarray, limit: int) -> Ranked:
        falling = sorted([min(entry, self._last) for entry in entries.tolist()], reverse=True)
        return dict(sorted({self._node_of(entry): entry for entry in falling}.items())[:limit])

    def _rank(self, entries: np.ndarray, limit: int) -> Ranked:
        keys = self._nodes_of(entries) << ENTRY_BITS | entries
        keys.sort()
        ranked: Ranked = {}
        for key in keys.data:
            if len(ranked) >= limit:
                break
            ranked.setdefault(*divmod(key, 1 << ENTRY_BITS))
        return ranked
