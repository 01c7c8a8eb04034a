"""A growing table that numbers names in the order they are first seen."""

import numpy as np

from sixhop.base.errors import InputError
from sixhop.base.threads import IMPORT_THREADS, ordered_map
from sixhop.kernels.spans import Spans
from sixhop.kernels.store import names as kernels
from sixhop.kernels.store.names import MISSING, NameTable

BATCH = 1 << 17
MIN_NAMES_PER_THREAD = 1 << 15
SLOTS_PER_NAME = 1.6  # When the table is full.
MAX_NAMES = 2**31 - 1
MAX_TEXT_BYTES = 2**32 - 1


class Interner:
    """
    >>> Interner().intern(Spans.of(["ann", "bob", "ann"])).tolist()
    [0, 1, 0]
    """

    def __init__(self, names: int = 0, text_bytes: int = 0) -> None:
        self.count = 0
        self.table = NameTable(
            np.empty(text_bytes, np.uint8),
            np.zeros(names + 1, np.uint32),
            np.full(int(names * SLOTS_PER_NAME) + 1, MISSING, np.uint32),
        )

    def intern(self, names: Spans) -> np.ndarray:
        """Return the entry of each name, adding those that are new. One thread at a time."""
        if names.size < 2 * MIN_NAMES_PER_THREAD or not self.count:
            return self._add(names)
        # Most names have been seen before, and looking them up can use all cores.
        step = max(MIN_NAMES_PER_THREAD, -(-names.size // IMPORT_THREADS))
        parts = (names.take(slice(start, start + step)) for start in range(0, names.size, step))
        return self.add_missing(names, np.concatenate([*ordered_map(self.find, parts)]))

    def add_missing(self, names: Spans, entries: np.ndarray) -> np.ndarray:
        """Finish interning names of which `find` gave the `entries`, however long ago."""
        new = np.flatnonzero(entries == MISSING)
        entries[new] = self._add(names.take(new))
        return entries

    def _add(self, names: Spans) -> np.ndarray:
        entries = np.empty(names.size, np.uint32)
        for start in range(0, names.size, BATCH):
            part = slice(start, start + BATCH)
            batch = names.take(part)
            self._make_room(batch)
            self.count = kernels.intern(self.table, self.count, batch, entries[part])
        return entries

    def find(self, names: Spans) -> np.ndarray:
        """Return the entry of each name, or MISSING. Another thread may be adding names."""
        settled, entries = self.count, np.empty(names.size, np.uint32)
        kernels.find(self.table, names, entries)
        entries[entries >= settled] = MISSING  # A later name may have been only half written.
        return entries

    def spans(self, entries: np.ndarray) -> Spans:
        offsets = self.table.offsets
        return Spans.within(self.table.text, offsets[entries], offsets[1:][entries])

    def select(self, entries: np.ndarray, spare_names: int = 0, spare_bytes: int = 0) -> "Interner":
        """Return a table of just these entries, renumbered in this order."""
        offsets = self.table.offsets
        text_bytes = int((offsets[1:][entries] - offsets[entries]).sum())
        selection = Interner(len(entries) + spare_names, text_bytes + spare_bytes)
        for start in range(0, len(entries), BATCH):
            selection._add(self.spans(entries[start : start + BATCH]))
        return selection

    def _make_room(self, names: Spans) -> None:
        size, used = names.total_bytes, int(self.table.offsets[self.count])
        if self.count + names.size > MAX_NAMES or used + size > MAX_TEXT_BYTES:
            raise InputError("A graph holds at most 2 billion names, of 4 GB in all")
        if self.count + names.size >= len(self.table.offsets):
            spare_names = min(self.count + names.size, MAX_NAMES - self.count)
            self.table = self.select(np.arange(self.count), spare_names, used + size).table
        elif used + size > len(self.table.text):
            text = np.empty(2 * (used + size), np.uint8)
            text[:used] = self.table.text[:used]
            self.table = self.table._replace(text=text)
