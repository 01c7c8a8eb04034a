"""Read MediaWiki's SQL tables into the builder.

There is no common snapshot behind the files, so they disagree a little. The `page` table decides
what a page is, and the rows that contradict it are counted.
"""

from collections.abc import Iterator

import numpy as np

from sixhop.errors import InputError
from sixhop.importers.sql.dump import SqlDump, recognises
from sixhop.importers.sql.id_map import IdMap
from sixhop.importers.sql.table import Rows, Table
from sixhop.kernels.arrays import Bools, Bytes, Int64s, UInt32s
from sixhop.kernels.parse.sql_links import (
    CODES,
    FIRST_CODE,
    OTHER_NAMESPACE,
    UNKNOWN_ID,
    keep_links,
)
from sixhop.kernels.parse.sql_rows import INTEGER, TEXT
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.builder import Builder

__all__ = ["SqlDump", "read_sql", "recognises"]

_MAIN_NAMESPACE = 0
_DISAMBIGUATION = np.frombuffer(b"disambiguation", np.uint8)
_SOURCE, _TARGET = range(2)
_DROPPED_LINKS = {
    (_SOURCE, OTHER_NAMESPACE): "links outside the main namespace",
    (_SOURCE, UNKNOWN_ID): "links from unknown pages",
    (_TARGET, OTHER_NAMESPACE): "links outside the main namespace",
    (_TARGET, UNKNOWN_ID): "links to unknown target ids",
    (_TARGET, MISSING): "red links",
}
_DISAGREEING = "redirect flags that disagree with the redirect table"


def read_sql(dump: SqlDump, builder: Builder) -> None:
    """Add a wiki's articles, redirects, disambiguation flags and the link set "all"."""
    tables = dump.tables
    flagged = [np.empty(0, np.uint32)]
    pages = IdMap(_read_pages(tables["page"], builder, flagged))
    _read_redirects(tables["redirect"], builder, pages, np.concatenate(flagged))
    flagged.clear()
    if "page_props" in tables:
        _read_disambiguations(tables["page_props"], builder, pages)
    targets = _read_targets(tables["linktarget"], builder) if "linktarget" in tables else None
    _read_links(tables["pagelinks"], builder, pages, targets)


def _read_pages(
    table: Table, builder: Builder, flagged: list[UInt32s]
) -> Iterator[tuple[Int64s, UInt32s]]:
    """Add the articles, and yield page ids with their entries. Redirects go to `flagged`."""
    columns = {
        "page_id": INTEGER,
        "page_namespace": INTEGER,
        "page_title": TEXT,
        "page_is_redirect": INTEGER,
    }
    for rows in table.read(columns, lambda rows: rows):
        main = rows.integers["page_namespace"] == _MAIN_NAMESPACE
        is_redirect = rows.integers["page_is_redirect"] != 0
        entries = np.full(len(main), OTHER_NAMESPACE, np.uint32)
        entries[main] = builder.names.intern(rows.texts["page_title"].take(main))
        builder.add_nodes(entries[main & ~is_redirect])
        flagged.append(entries[main & is_redirect])
        _count(builder, "pages outside the main namespace", np.count_nonzero(~main))
        yield rows.integers["page_id"], entries


def _read_redirects(table: Table, builder: Builder, pages: IdMap, flagged: UInt32s) -> None:
    """Add an alias for each row of a page that is flagged as a redirect."""
    columns = {"rd_from": INTEGER, "rd_namespace": INTEGER, "rd_title": TEXT}
    if "rd_interwiki" in table.columns:
        columns["rd_interwiki"] = TEXT
    awaited = np.zeros(int(flagged.max(initial=0)) + 1, bool)
    awaited[flagged] = True

    def resolve(rows: Rows) -> tuple[UInt32s, UInt32s, Bools]:
        sources = pages[rows.integers["rd_from"]]
        targets = _find(builder, rows.integers["rd_namespace"], rows.texts["rd_title"])
        prefixes = rows.texts.get("rd_interwiki")
        local = np.ones(len(sources), bool) if prefixes is None else prefixes.lengths == 0
        return sources, targets, local

    for sources, targets, local in table.read(columns, resolve):
        agreed = (sources < len(awaited)) & awaited.take(sources, mode="clip")
        awaited[sources[agreed]] = False
        inside = agreed & local & (targets != OTHER_NAMESPACE)
        builder.add_aliases(sources[inside], targets[inside])
        for reason, dropped in {
            "redirects from unknown pages": sources == UNKNOWN_ID,
            _DISAGREEING: (sources < FIRST_CODE) & ~agreed,
            "redirects to other wikis": agreed & ~local,
            "redirects to other namespaces": agreed & local & ~inside,
        }.items():
            _count(builder, reason, np.count_nonzero(dropped))
    _count(builder, _DISAGREEING, np.count_nonzero(awaited))


def _read_disambiguations(table: Table, builder: Builder, pages: IdMap) -> None:
    def select(rows: Rows) -> UInt32s:
        chosen = _rows_equal_to(rows.texts["pp_propname"], _DISAMBIGUATION)
        entries = pages[rows.integers["pp_page"][chosen]]
        return entries[entries < FIRST_CODE]

    for entries in table.read({"pp_page": INTEGER, "pp_propname": TEXT}, select):
        builder.mark_disambiguation(entries)


def _read_targets(table: Table, builder: Builder) -> IdMap:
    def resolve(rows: Rows) -> tuple[Int64s, UInt32s]:
        return rows.integers["lt_id"], _find(
            builder, rows.integers["lt_namespace"], rows.texts["lt_title"]
        )

    return IdMap(table.read({"lt_id": INTEGER, "lt_namespace": INTEGER, "lt_title": TEXT}, resolve))


def _read_links(table: Table, builder: Builder, pages: IdMap, targets: IdMap | None) -> None:
    # pl_from_namespace is not read: it is a copy of what `page` says, and can be out of date.
    columns = {"pl_from": INTEGER}
    if "pl_title" in table.columns:
        columns |= {"pl_namespace": INTEGER, "pl_title": TEXT}
    if "pl_target_id" in table.columns or "pl_title" not in table.columns:
        columns["pl_target_id"] = INTEGER

    def by_id(ids: Int64s) -> UInt32s:
        if targets is None:
            raise InputError(
                f"{table.path} names some targets only by id, so the SQL dump is missing the "
                "table linktarget. Add *-linktarget.sql.gz from the same wiki and date."
            )
        return targets[ids]

    def link_targets(rows: Rows) -> UInt32s:
        if "pl_title" not in rows.texts:
            return by_id(rows.integers["pl_target_id"])
        titles = rows.texts["pl_title"]
        entries = _find(builder, rows.integers["pl_namespace"], titles)
        # While wikis moved from titles to ids, old rows had no id and the newest had no title.
        if "pl_target_id" in rows.integers and (untitled := titles.lengths == 0).any():
            entries[untitled] = by_id(rows.integers["pl_target_id"][untitled])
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


def _find(builder: Builder, namespaces: Int64s, titles: Spans) -> UInt32s:
    """Return the entry of each title, or else MISSING or OTHER_NAMESPACE."""
    main = namespaces == _MAIN_NAMESPACE
    entries = np.full(len(main), OTHER_NAMESPACE, np.uint32)
    entries[main] = builder.names.find(titles.take(main))
    return entries


def _rows_equal_to(strings: Spans, word: Bytes) -> Int64s:
    rows = np.flatnonzero(strings.lengths == len(word))
    letters = strings.data[strings.starts[rows, None] + np.arange(len(word))]
    return rows[(letters == word).all(axis=1)]


def _count(builder: Builder, reason: str, amount: int | np.integer) -> None:
    if amount:
        builder.tally[reason] += int(amount)
