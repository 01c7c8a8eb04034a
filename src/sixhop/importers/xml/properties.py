"""Collect what pages say of themselves: their categories, short descriptions and flags."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sixhop.importers.xml.pages import Pages
from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.bulk_titles import category_names
from sixhop.mediawiki.markup import wikitext
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.info import DESCRIPTION
from sixhop.store.names.interner import Interner
from sixhop.store.names.name_writer import as_arrow
from sixhop.store.sets import without

_TEXTS_AT_ONCE = 1 << 16


class _Rows(NamedTuple):
    """Articles' entries, and for each the number of a text."""

    entries: UInt32s
    texts: UInt32s

    def without(self, entries: UInt32s) -> "_Rows":
        kept = np.isin(self.entries, entries, invert=True)
        return _Rows(self.entries[kept], self.texts[kept])


class Properties:
    """Texts wait as they are written, so that Python normalises each only once."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._links, self._written = Interner(), Interner()  # To categories; descriptions.
        self._members: list[_Rows] = []
        self._described: list[_Rows] = []
        self._subtags: list[tuple[UInt32s, UInt32s]] = []
        self._hidden: list[UInt32s] = []
        self._disambiguations: list[UInt32s] = []

    def add(self, pages: Pages, entries: UInt32s, scanned: wikitext.Scan) -> None:
        """`entries` and `scanned` are of the articles among the pages."""
        for rows, table, (texts, counts) in (
            (self._members, self._links, scanned.categories),
            (self._described, self._written, scanned.descriptions),
        ):
            if texts.size:
                rows.append(_Rows(entries.repeat(counts), table.intern(texts)))
        self._disambiguations.append(entries[scanned.is_disambiguation])
        if pages.is_category.any():
            titles = pages.titles.take(pages.is_category)
            scanned = wikitext.scan(pages.texts.take(pages.is_category), self._site, titles)
            children = self._links.intern(titles)
            parents, counts = scanned.categories
            self._subtags.append((children.repeat(counts), self._links.intern(parents)))
            self._hidden.append(children[scanned.is_hidden])

    def drop(self, entries: UInt32s) -> None:
        self._members = [rows.without(entries) for rows in self._members]
        self._described = [rows.without(entries) for rows in self._described]
        self._disambiguations = [without(some, entries) for some in self._disambiguations]

    def write(self, builder: Builder, *, flags: bool) -> None:
        for entries in self._disambiguations if flags else ():
            builder.mark_disambiguation(entries)
        if self._members:
            self._write_tags(builder)
        if self._described:
            words = pa.chunked_array(
                [[*map(wikitext.description, texts)] for texts in _in_parts(self._written)],
                pa.large_string(),
            ).combine_chunks()
            for entries, texts in self._described:
                values = words.take(texts)
                known = values.is_valid().to_numpy(zero_copy_only=False)
                builder.add_values(DESCRIPTION, entries[known], values.drop_null())

    def _write_tags(self, builder: Builder) -> None:
        tags = builder.tags
        tag_of = tags.number(Spans.from_arrow(category_names(as_arrow(self._links), self._site)))
        for entries, links in self._members:
            tags.add(entries, tag_of[links])
        for children, parents in self._subtags:
            tags.add_subtags(tag_of[children], tag_of[parents])
        for links in self._hidden:
            tags.hide(tag_of[links])


def _in_parts(table: Interner) -> Iterator[list[str]]:
    for start in range(0, table.count, _TEXTS_AT_ONCE):
        yield table.spans(np.arange(start, min(start + _TEXTS_AT_ONCE, table.count))).strings()
