"""Follow the chains of redirects that leave the articles, as by a user page, and come back."""

import numpy as np

from sixhop.importers.sql.id_map import IdMap
from sixhop.kernels.arrays import Int64s, UInt32s
from sixhop.kernels.parse.sql_links import OTHER_NAMESPACE
from sixhop.kernels.spans import Spans
from sixhop.store.names.interner import Interner
from sixhop.store.numbering import follow_redirects


class Detours:
    """The redirects in other namespaces, where a page's key is its namespace and title in one."""

    def __init__(self) -> None:
        self._titles = Interner()
        self._pages: list[tuple[Int64s, Int64s]] = []
        self._rows: list[tuple[Int64s, Int64s, UInt32s]] = []

    def add_pages(self, ids: Int64s, namespaces: Int64s, titles: Spans) -> None:
        self._pages.append((ids, namespaces << 32 | self._titles.intern(titles)))

    def keys(self, namespaces: Int64s, titles: Spans) -> Int64s:
        """Safe on threads, once all pages are added."""
        return namespaces << 32 | self._titles.find(titles)

    def add_redirects(self, ids: Int64s, keys: Int64s, entries: UInt32s) -> None:
        """Each leads to an entry, or if that is OTHER_NAMESPACE, to the page with the key."""
        self._rows.append((ids, keys, entries))

    def ends(self, keys: Int64s) -> UInt32s:
        """Return the entry at which the chain from each page comes back, or OTHER_NAMESPACE."""
        ids, leads_to, entries = map(np.concatenate, zip(*self._rows, strict=True))
        row_of_id = IdMap([(ids, np.arange(len(ids), dtype=np.uint32))])
        row_of_key = IdMap((keys, row_of_id[ids]) for ids, keys in self._pages)
        outside = np.flatnonzero(entries == OTHER_NAMESPACE)
        last_row = follow_redirects(outside, row_of_key[leads_to[outside]], len(ids))
        entries = np.append(entries, np.uint32(OTHER_NAMESPACE))
        return entries[last_row[np.minimum(row_of_key[keys], len(ids))]]
