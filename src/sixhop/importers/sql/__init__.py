"""Read MediaWiki's SQL tables into the builder.

There is no common snapshot behind the files, so they disagree a little. The `page` table decides
what a page is, and the rows that contradict it are counted.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from sixhop.importers.sql.categories import read_categories, tags_of
from sixhop.importers.sql.detours import Detours
from sixhop.importers.sql.dump import SqlDump, recognises
from sixhop.importers.sql.id_map import IdMap
from sixhop.importers.sql.table import Rows, Table
from sixhop.importers.sql.titles import Titles
from sixhop.kernels.arrays import Bools, Int64s, UInt32s
from sixhop.kernels.parse.sql_links import (
    CODES,
    FIRST_CATEGORY,
    FIRST_CODE,
    OTHER_NAMESPACE,
    UNKNOWN_ID,
    keep_links,
)
from sixhop.kernels.parse.sql_rows import INTEGER, TEXT, VERBATIM
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.info import DESCRIPTION

__all__ = ["SqlDump", "read_sql", "recognises"]

_SOURCE, _TARGET = range(2)
_DROPPED_LINKS = {
    (_SOURCE, OTHER_NAMESPACE): "links outside the main namespace",
    (_SOURCE, UNKNOWN_ID): "links from unknown pages",
    (_TARGET, OTHER_NAMESPACE): "links outside the main namespace",
    (_TARGET, UNKNOWN_ID): "links to unknown target ids",
    (_TARGET, MISSING): "red links",
}
_DISAGREEING = "redirect flags that disagree with the redirect table"


def read_sql(dump: SqlDump, builder: Builder, site: Site | None = None) -> None:
    """Add a wiki's articles, redirects, page properties, categories and the link set "all".

    Articles are the pages of the main namespace, and of the content namespaces of `site`.
    """
    tables = dump.tables
    has_categories = "categorylinks" in tables
    titles = Titles(builder, site, categories=has_categories)
    flagged, detours = [np.empty(0, np.uint32)], Detours()
    pages = IdMap(_read_pages(tables["page"], builder, titles, flagged, detours))
    _read_redirects(tables["redirect"], builder, titles, pages, np.concatenate(flagged), detours)
    del flagged, detours
    if "page_props" in tables:
        _read_properties(tables["page_props"], builder, pages, has_categories)
    if "linktarget" in tables:
        titles.read_link_targets(tables["linktarget"])
    if has_categories:
        read_categories(tables["categorylinks"], builder.tags, pages, titles)
    _read_links(tables["pagelinks"], builder, titles, pages)
    dump.check_one_run()


def _read_pages(
    table: Table, builder: Builder, titles: Titles, flagged: list[UInt32s], detours: Detours
) -> Iterator[tuple[Int64s, UInt32s]]:
    """Add the articles, and yield page ids with their entries. Redirects go to `flagged`."""
    columns = {
        "page_id": INTEGER,
        "page_namespace": INTEGER,
        "page_title": TEXT,
        "page_is_redirect": INTEGER,
    }
    for rows in table.read(columns, lambda rows: rows):
        ids, namespaces = rows.integers["page_id"], rows.integers["page_namespace"]
        entries = titles.add(namespaces, rows.texts["page_title"])
        main, is_redirect = entries < FIRST_CATEGORY, rows.integers["page_is_redirect"] != 0
        builder.add_nodes(entries[main & ~is_redirect])
        flagged.append(entries[main & is_redirect])
        others = ~main & is_redirect
        detours.add_pages(ids[others], namespaces[others], rows.texts["page_title"].take(others))
        _count(builder, "pages outside the main namespace", np.count_nonzero(~main))
        yield ids, entries


def _read_redirects(
    table: Table, builder: Builder, titles: Titles, pages: IdMap, flagged: UInt32s, detours: Detours
) -> None:
    """Add an alias for each row of a page that is flagged as a redirect."""
    columns = {"rd_from": INTEGER, "rd_namespace": INTEGER, "rd_title": TEXT}
    if "rd_interwiki" in table.columns:
        columns["rd_interwiki"] = TEXT
    awaited = np.zeros(int(flagged.max(initial=0)) + 1, bool)
    awaited[flagged] = True

    def resolve(rows: Rows) -> tuple[Int64s, UInt32s, UInt32s, Int64s, Bools]:
        ids, named = (
            rows.integers["rd_from"],
            (rows.integers["rd_namespace"], rows.texts["rd_title"]),
        )
        targets, keys = titles.find(*named), np.zeros_like(ids)
        outside = targets == OTHER_NAMESPACE
        keys[outside] = detours.keys(named[0][outside], named[1].take(outside))
        prefixes = rows.texts.get("rd_interwiki")
        local = np.ones(len(ids), bool) if prefixes is None else prefixes.lengths == 0
        return ids, pages[ids], targets, keys, local

    leaving: list[tuple[UInt32s, Int64s]] = []
    for ids, sources, targets, keys, local in table.read(columns, resolve):
        agreed = (sources < len(awaited)) & awaited.take(sources, mode="clip")
        awaited[sources[agreed]] = False
        inside = agreed & local & (targets != OTHER_NAMESPACE)
        builder.add_aliases(sources[inside], targets[inside])
        leaves, others = agreed & local & ~inside, local & (sources >= FIRST_CATEGORY)
        leaving.append((sources[leaves], keys[leaves]))
        detours.add_redirects(ids[others], keys[others], targets[others])
        for reason, dropped in {
            "redirects from unknown pages": sources == UNKNOWN_ID,
            _DISAGREEING: (sources < FIRST_CATEGORY) & ~agreed,
            "redirects to other wikis": agreed & ~local,
        }.items():
            _count(builder, reason, np.count_nonzero(dropped))
    if leaving:
        sources, keys = map(np.concatenate, zip(*leaving, strict=True))
        returns = (targets := detours.ends(keys)) != OTHER_NAMESPACE
        builder.add_aliases(sources[returns], targets[returns])
        _count(builder, "redirects to other namespaces", np.count_nonzero(~returns))
    _count(builder, _DISAGREEING, np.count_nonzero(awaited))


def _read_properties(table: Table, builder: Builder, pages: IdMap, has_categories: bool) -> None:
    def select(rows: Rows) -> tuple[UInt32s, UInt32s, UInt32s, pa.Array]:
        names, entries = rows.texts["pp_propname"], pages[rows.integers["pp_page"]]
        is_article = entries < FIRST_CATEGORY
        described = is_article & _equal_to(names, b"wikibase-shortdesc")
        return (
            entries[is_article & _equal_to(names, b"disambiguation")],
            tags_of(entries[_equal_to(names, b"hiddencat")]),
            entries[described],
            pa.array(rows.texts["pp_value"].take(described).strings(), pa.large_string()),
        )

    columns = {"pp_page": INTEGER, "pp_propname": TEXT, "pp_value": VERBATIM}
    for ambiguous, hidden, described, descriptions in table.read(columns, select):
        builder.mark_disambiguation(ambiguous)
        builder.add_values(DESCRIPTION, described, descriptions)
        if has_categories:
            builder.tags.hide(hidden)


def _read_links(table: Table, builder: Builder, titles: Titles, pages: IdMap) -> None:
    # pl_from_namespace is not read: it is a copy of what `page` says, and can be out of date.
    columns = {"pl_from": INTEGER}
    if "pl_title" in table.columns:
        columns |= {"pl_namespace": INTEGER, "pl_title": TEXT}
    if "pl_target_id" in table.columns or "pl_title" not in table.columns:
        columns["pl_target_id"] = INTEGER

    def link_targets(rows: Rows) -> UInt32s:
        if "pl_title" not in rows.texts:
            return titles.by_id(rows.integers["pl_target_id"], table)
        written = rows.texts["pl_title"]
        entries = titles.find(rows.integers["pl_namespace"], written)
        # While wikis moved from titles to ids, old rows had no id and the newest had no title.
        if "pl_target_id" in rows.integers and (untitled := written.lengths == 0).any():
            entries[untitled] = titles.by_id(rows.integers["pl_target_id"][untitled], table)
        return entries

    def resolve(rows: Rows) -> tuple[UInt32s, UInt32s, Int64s]:
        sources, entries = pages[rows.integers["pl_from"]], link_targets(rows)
        dropped = np.zeros((2, CODES), np.int64)
        kept = keep_links(sources, entries, dropped)
        return sources[:kept], entries[:kept], dropped

    for sources, entries, dropped in table.read(columns, resolve):
        builder.add_links("all", sources, entries)
        for (end, code), reason in _DROPPED_LINKS.items():
            _count(builder, reason, dropped[end, code - FIRST_CODE])


def _equal_to(strings: Spans, word: bytes) -> Bools:
    equal: Bools = strings.lengths == len(word)
    letters = strings.data[strings.starts[equal, None] + np.arange(len(word))]
    equal[equal.copy()] = (letters == np.frombuffer(word, np.uint8)).all(axis=1)
    return equal


def _count(builder: Builder, reason: str, amount: int | np.integer) -> None:
    if amount:
        builder.tally[reason] += int(amount)
