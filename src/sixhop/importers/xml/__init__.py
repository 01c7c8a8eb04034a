"""Read the articles, redirects and written links of a MediaWiki XML dump.

Links are interned as they are spelled. Most spellings are titles already, so Python normalises
only the distinct ones that are left over at the end.
"""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sixhop import progress
from sixhop.importers import articles
from sixhop.importers.xml.dump import XmlDump
from sixhop.importers.xml.pages import Pages, page_blocks, parse_pages, recognises
from sixhop.kernels.arrays import Bools, UInt32s
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import wikitext
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.threads import ordered_map

__all__ = ["Coverage", "XmlDump", "read_xml", "recognises"]

_SPELLINGS_AT_ONCE = 1 << 16


class Coverage(NamedTuple):
    """Whether a dump lacks some of the wiki's pages, and the time up to which it is current."""

    partial: bool = False
    as_of: str | None = None


def read_xml(
    dump: XmlDump, builder: Builder, site: Site, *, pages: bool = True, text: bool = True
) -> Coverage:
    """Fill the link set "text" and, with `text`, keep the articles' text and first links.

    With `pages=False`, the builder has its nodes and aliases already.
    """
    for path in dump.paths:
        read = partial(_read_block, path, site, text)
        for batch, scanned, rendered in ordered_map(read, page_blocks(path)):
            if rendered:
                entries = articles.add(builder, rendered, as_rendered=False)
            else:
                entries = builder.names.intern(batch.titles.take(batch.is_article))
                sources = np.repeat(entries, scanned.counts)
                builder.add_links("text", sources, builder.names.intern(scanned.targets))
            if pages:
                add_pages(builder, batch, entries, scanned.is_disambiguation)
    resolve_spellings(builder, site)
    return Coverage(dump.lacks_parts)


def _read_block(
    path: Path, site: Site, text: bool, block: bytes
) -> tuple[Pages, wikitext.Scan, articles.Articles | None]:
    batch = parse_pages(block, path, site)
    scanned = wikitext.scan(batch.texts.take(batch.is_article), site)
    if not text:
        return batch, scanned, None
    titles = batch.titles.take(batch.is_article)
    return batch, scanned, articles.prepare(titles, wikitext.render(scanned, site), keep_text=True)


def add_pages(builder: Builder, batch: Pages, entries: UInt32s, is_disambiguation: Bools) -> None:
    """Give their roles to a batch's redirects, and to its articles, which are `entries`."""
    builder.add_nodes(entries)
    builder.mark_disambiguation(entries[is_disambiguation])
    aliases = builder.names.intern(batch.titles.take(batch.is_alias))
    builder.add_aliases(aliases, builder.names.intern(batch.redirects.take(batch.is_alias)))
    builder.tally["pages in other namespaces"] += int((~batch.is_article & ~batch.is_alias).sum())


def resolve_spellings(builder: Builder, site: Site) -> None:
    unknown = builder.without_role()
    with progress.task("Matching links to titles", len(unknown)) as advance:
        for start in range(0, len(unknown), _SPELLINGS_AT_ONCE):
            entries = unknown[start : start + _SPELLINGS_AT_ONCE]
            spellings = builder.names.spans(entries).strings()
            respelled = {
                index: title
                for index, spelling in enumerate(spellings)
                if (title := site.article_title(spelling)) and title != spelling
            }
            titles = builder.names.find(Spans.of(respelled.values()))
            builder.add_spellings(entries[list(respelled)], titles)
            advance(len(entries))
