"""Read the articles, redirects and written links of a MediaWiki XML dump.

Links are interned as they are spelled. Most spellings are titles already, so Python normalises
only the distinct ones that are left over at the end.
"""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sixhop import progress
from sixhop.kernels.spans import Spans
from sixhop.sources.xml_dump import XmlDump
from sixhop.sources.xml_pages import Page, page_blocks, parse_pages, recognises
from sixhop.store.builder import Builder
from sixhop.threads import ordered_map
from sixhop.wiki import wikitext
from sixhop.wiki.site import Site

__all__ = ["XmlDump", "read_xml", "recognises"]

_SPELLINGS_AT_ONCE = 1 << 16


class _Batch(NamedTuple):
    articles: Spans
    links: wikitext.Scan
    redirects: Spans
    redirect_targets: Spans
    other_pages: int


def read_xml(dump: XmlDump, builder: Builder, site: Site, *, pages: bool = True) -> None:
    """Fill the link set "text". With `pages=False`, the builder has its nodes and aliases."""
    for path in dump.paths:
        for batch in ordered_map(partial(_read_block, path, site), page_blocks(path)):
            articles = builder.names.intern(batch.articles)
            sources = np.repeat(articles, batch.links.counts)
            builder.add_links("text", sources, builder.names.intern(batch.links.targets))
            if pages:
                _add_pages(builder, articles, batch)
    _resolve_spellings(builder, site)


def _read_block(path: Path, site: Site, block: bytes) -> _Batch:
    pages = parse_pages(block, path)
    main = [page for page in pages if _in_main_namespace(page, site)]
    articles = [page for page in main if page.redirect is None]
    redirects = {page.title: page.redirect for page in main if page.redirect is not None}
    offsets = np.cumsum([0, *(len(page.text) for page in articles)])
    texts = Spans.within(b"".join(page.text for page in articles), offsets[:-1], offsets[1:])
    return _Batch(
        articles=Spans.of(page.title for page in articles),
        links=wikitext.scan(texts, site.language),
        redirects=Spans.of(redirects),
        redirect_targets=Spans.of(redirects.values()),
        other_pages=len(pages) - len(main),
    )


def _in_main_namespace(page: Page, site: Site) -> bool:
    if page.namespace is None:
        return not site.in_other_namespace(page.title)
    return page.namespace == "0"


def _add_pages(builder: Builder, articles: np.ndarray, batch: _Batch) -> None:
    intern = builder.names.intern
    builder.add_nodes(articles)
    builder.mark_disambiguation(articles[batch.links.is_disambiguation])
    builder.add_aliases(intern(batch.redirects), intern(batch.redirect_targets))
    builder.tally["pages in other namespaces"] += batch.other_pages


def _resolve_spellings(builder: Builder, site: Site) -> None:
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
