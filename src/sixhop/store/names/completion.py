"""Rank the entries that start with a prefix by how well known their nodes are."""

from collections.abc import Sequence

import numpy as np

from sixhop.kernels.jit import entry_point
from sixhop.kernels.store import prefixes
from sixhop.kernels.store.prefixes import ENTRY_BITS
from sixhop.store.names.strings import Strings, fold

MANY_ENTRIES = 128  # A prefix with more is ranked once, and remembered.
MAX_REMEMBERED = 1 << 15
SURPLUS = 3
ENTRY_MASK = (1 << ENTRY_BITS) - 1
Ranked = dict[int, int]  # For each node, its lowest entry that matches.


class Completer:
    def __init__(self, lists: Sequence[Strings], nodes: int, alias_nodes: np.ndarray) -> None:
        self._lists, self._nodes, self._alias_nodes = lists, nodes, alias_nodes
        self._remembered: dict[tuple[str, int, bool], Ranked] = {}
        example = lists[0].starting_with(""), alias_nodes, 0, 0, np.empty(0, np.int64)
        self._best_known = entry_point(prefixes.best_known, *example)

    def complete(self, prefix: str, limit: int, any_word: bool) -> Ranked:
        key = fold(prefix), limit, any_word
        if ranked := self._remembered.get(key):
            return ranked.copy()
        found = [strings.starting_with(prefix) for strings in self._lists]
        if any_word:
            found += [strings.words.starting_with(prefix) for strings in self._lists]
        matches = sum(map(len, found))
        ranked = self._rank(found, matches, limit) if matches and limit > 0 else {}
        if matches > MANY_ENTRIES:
            if len(self._remembered) >= MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = ranked.copy()
        return ranked

    def _rank(self, found: list[np.ndarray], matches: int, limit: int) -> Ranked:
        """Sort only the entries of the best-known nodes: as many as should hold enough of them."""
        keys, nodes = np.empty(matches, np.int64), self._nodes
        bound = min(SURPLUS * limit * nodes // matches + 1, nodes)
        while True:
            count = 0
            for entries in found:
                count += self._best_known(entries, self._alias_nodes, nodes, bound, keys[count:])
            kept = keys[:count]
            kept.sort()
            ranked: Ranked = {}
            for key in kept.data:
                ranked.setdefault(key >> ENTRY_BITS, key & ENTRY_MASK)
                if len(ranked) == limit:
                    return ranked
            if bound == nodes:
                return ranked
            bound = min(SURPLUS * bound, nodes)
