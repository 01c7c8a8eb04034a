"""A map from a database's 64-bit ids to entries, at 4 bytes an id where the ids are dense."""

from collections.abc import Iterable

import numpy as np

from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.parse.sql_links import UNKNOWN_ID, look_up

# The flat array may have this many slots whatever the input, and so many more for each row.
_FREE_SLOTS = 1 << 20
_SLOTS_PER_ROW = 8
_GROWTH = 1.125


class IdMap:
    """Ids index a flat array. Those too large for the number of rows are searched in a sorted one.

    >>> ids = IdMap([(np.array([7, 2**60]), np.array([1, 2], np.uint32))])
    >>> ids[np.array([2**60, 7, 8])].tolist() == [2, 1, UNKNOWN_ID]
    True
    """

    def __init__(self, batches: Iterable[tuple[Int64s, UInt32s]]) -> None:
        """Read batches of int64 ids and their uint32 entries, in any order."""
        self._flat = np.empty(0, np.uint32)
        max_slots = _FREE_SLOTS
        waiting = [(np.empty(0, np.int64), np.empty(0, np.uint32))]
        for ids, entries in batches:
            max_slots += _SLOTS_PER_ROW * len(ids)
            waiting.append(self._place(ids, entries, max_slots))
        # Most ids that looked too large early on fit now that every row is counted.
        for number, (ids, entries) in enumerate(waiting):
            waiting[number] = self._place(ids, entries, max_slots)
        ids, entries = map(np.concatenate, zip(*waiting, strict=True))
        order = np.argsort(ids)
        self._far_ids, self._far_entries = ids[order], entries[order]

    def __getitem__(self, ids: Int64s) -> UInt32s:
        """Return the entry of each id, or UNKNOWN_ID. Safe on many threads."""
        entries = np.empty(len(ids), np.uint32)
        look_up(self._flat, ids, entries)
        if len(self._far_ids):
            rows = np.flatnonzero(entries == UNKNOWN_ID)
            places = np.searchsorted(self._far_ids, ids[rows]).clip(max=len(self._far_ids) - 1)
            found = self._far_ids[places] == ids[rows]
            entries[rows[found]] = self._far_entries[places[found]]
        return entries

    def _place(self, ids: Int64s, entries: UInt32s, max_slots: int) -> tuple[Int64s, UInt32s]:
        """Store the ids below `max_slots`. Return the others, with their entries."""
        near = (ids >= 0) & (ids < max_slots)
        near_ids = ids[near]
        slots, needed = len(self._flat), int(near_ids.max(initial=-1)) + 1
        if needed > slots:
            # In place, so that the old array and the new are never both in memory.
            self._flat.resize(max(needed, int(slots * _GROWTH)), refcheck=False)
            self._flat[slots:] = UNKNOWN_ID
        self._flat[near_ids] = entries[near]
        return ids[~near], entries[~near]
