"""Find the builder's entry for a row that names a page by its namespace and title, or by an id."""

from collections.abc import Iterator

import numpy as np

from sixhop.base.errors import InputError
from sixhop.importers.sql.id_map import IdMap
from sixhop.importers.sql.table import Rows, Table
from sixhop.kernels.arrays import Bools, Int64s, UInt32s
from sixhop.kernels.parse.sql_links import FIRST_CATEGORY, OTHER_NAMESPACE
from sixhop.kernels.parse.sql_rows import INTEGER, TEXT
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.site import Site
from sixhop.mediawiki.site_names import CATEGORY_NAMESPACE
from sixhop.store.builder import Builder

_MAIN_NAMESPACE = 0


class Titles:
    def __init__(self, builder: Builder, site: Site | None, *, categories: bool) -> None:
        self._builder, self._wants_categories = builder, categories
        self._prefixes = {n: f"{name}:" for n, name in site.content_namespaces if n} if site else {}
        self._link_targets: IdMap | None = None

    def add(self, namespaces: Int64s, titles: Spans) -> UInt32s:
        """Return the entry of each page, or else its category's code or OTHER_NAMESPACE."""
        entries = np.full(len(namespaces), OTHER_NAMESPACE, np.uint32)
        for rows, names in self._articles(namespaces, titles):
            entries[rows] = self._builder.names.intern(names)
        return self._with_categories(entries, namespaces, titles)

    def find(self, namespaces: Int64s, titles: Spans) -> UInt32s:
        """Return the entry of each title, or else MISSING or OTHER_NAMESPACE. Safe on threads."""
        entries = np.full(len(namespaces), OTHER_NAMESPACE, np.uint32)
        for rows, names in self._articles(namespaces, titles):
            entries[rows] = self._builder.names.find(names)
        return entries

    def read_link_targets(self, table: Table) -> None:
        def resolve(rows: Rows) -> tuple[Int64s, UInt32s, Int64s, Spans]:
            names = rows.integers["lt_namespace"], rows.texts["lt_title"]
            return rows.integers["lt_id"], self.find(*names), *names

        batches = table.read({"lt_id": INTEGER, "lt_namespace": INTEGER, "lt_title": TEXT}, resolve)
        self._link_targets = IdMap(
            (ids, self._with_categories(entries, namespaces, titles))
            for ids, entries, namespaces, titles in batches
        )

    def by_id(self, ids: Int64s, table: Table) -> UInt32s:
        """Return what these ids of link targets, which `table` has, stand for."""
        if self._link_targets is None:
            raise InputError(
                f"{table.path} names some targets only by id, so the SQL dump is missing the "
                "table linktarget. Add *-linktarget.sql.gz from the same wiki and date."
            )
        return self._link_targets[ids]

    def _articles(self, namespaces: Int64s, titles: Spans) -> Iterator[tuple[Bools, Spans]]:
        """Yield the rows of each namespace that holds articles, with their full titles."""
        rows = namespaces == _MAIN_NAMESPACE
        yield rows, titles.take(rows)
        for number, prefix in self._prefixes.items():
            rows = namespaces == number
            yield rows, Spans.of(prefix + title for title in titles.take(rows).strings())

    def _with_categories(self, entries: UInt32s, namespaces: Int64s, titles: Spans) -> UInt32s:
        if self._wants_categories:
            rows = (namespaces == CATEGORY_NAMESPACE) & (entries >= FIRST_CATEGORY)
            entries[rows] = self._builder.tags.number(titles.take(rows)) | FIRST_CATEGORY
        return entries
