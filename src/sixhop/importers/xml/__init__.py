"""Read the articles, redirects, categories and written links of a MediaWiki XML dump.

Links are interned as they are spelled. Most spellings are titles already, so Python normalises
only the distinct ones that are left over at the end.
"""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sixhop.base.threads import ordered_map
from sixhop.importers import articles
from sixhop.importers.xml.copies import Copies
from sixhop.importers.xml.coverage import Coverage, Survey
from sixhop.importers.xml.dump import XmlDump
from sixhop.importers.xml.pages import Pages, page_blocks, parse_pages, recognises
from sixhop.importers.xml.properties import Properties
from sixhop.importers.xml.spellings import intern_targets, resolve_spellings
from sixhop.kernels.arrays import UInt32s
from sixhop.mediawiki import variants
from sixhop.mediawiki.markup import wikitext
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder

__all__ = ["Coverage", "XmlDump", "read_xml", "recognises"]


class _Batch(NamedTuple):
    pages: Pages
    scanned: wikitext.Scan  # Of the articles.
    rendered: articles.Articles | None


def read_xml(
    dump: XmlDump, builder: Builder, site: Site, *, pages: bool = True, text: bool = True
) -> Coverage:
    """Fill the link set "text" and the tags. With `text`, keep articles' text and first links.

    With `pages=False`, the builder has its nodes and aliases already.
    """
    variants.converters(site.language)  # A missing extra is better told now than at the end.
    copies, survey, properties = Copies(), Survey(dump, site), Properties(site)

    def add(batch: _Batch, entries: UInt32s) -> None:
        sources = entries[batch.pages.is_article[batch.pages.is_content]]
        _add_links(builder, batch, sources, site)
        properties.add(batch.pages, sources, batch.scanned)
        if pages:
            add_roles(builder, batch.pages, entries)

    for path in dump.paths:
        for batch in ordered_map(partial(_read_block, path, site, text), page_blocks(path)):
            survey.add(path, batch.pages)
            entries = builder.names.intern(batch.pages.titles.take(batch.pages.is_content))
            if (is_first := copies.first_ones(batch.pages, entries)).all():
                add(batch, entries)
            else:
                kept = batch.pages.take(is_first)
                add(_prepare(kept, site, text), entries[is_first[batch.pages.is_content]])
    if len(outdated := copies.outdated()):
        builder.drop_links_from(outdated, ["text"])
        properties.drop(outdated)
        for newer in copies.newer_ones():
            add(_prepare(newer, site, text), builder.names.intern(newer.titles))
    builder.tally["second copies of pages"] += copies.repeats
    properties.write(builder, flags=pages)
    coverage = survey.coverage()
    resolve_spellings(builder, site, partial=coverage.partial and pages)
    return coverage


def _read_block(path: Path, site: Site, text: bool, block: bytes) -> _Batch:
    return _prepare(parse_pages(block, path, site), site, text)


def _prepare(pages: Pages, site: Site, text: bool) -> _Batch:
    titles = pages.titles.take(pages.is_article)
    scanned = wikitext.scan(pages.texts.take(pages.is_article), site, titles)
    if not text:
        return _Batch(pages, scanned, None)
    texts = wikitext.render(scanned, site)
    return _Batch(pages, scanned, articles.prepare(titles, texts, keep_text=True))


def _add_links(builder: Builder, batch: _Batch, entries: UInt32s, site: Site) -> None:
    intern = partial(intern_targets, builder.names, site)
    if batch.rendered:
        links = batch.rendered.links
        targets = intern(entries[links.articles], links.targets)
        articles.add_interned(builder, batch.rendered, entries, targets, as_rendered=False)
    else:
        sources = np.repeat(entries, batch.scanned.counts)
        builder.add_links("text", sources, intern(sources, batch.scanned.targets))


def add_roles(builder: Builder, pages: Pages, entries: UInt32s) -> None:
    """Give their roles to the articles and redirects among the pages, which are `entries`."""
    is_article = pages.is_article[pages.is_content]
    builder.add_nodes(entries[is_article])
    targets = builder.names.intern(pages.redirects.take(pages.is_alias))
    builder.add_aliases(entries[~is_article], targets)
    if pages.is_detour.any():
        detours = (column.take(pages.is_detour) for column in (pages.titles, pages.redirects))
        builder.add_spellings(*map(builder.names.intern, detours))
    others = ~pages.is_content & ~pages.may_be_content
    builder.tally["pages in other namespaces"] += int(others.sum())
    for title in pages.titles.take(pages.may_be_content).strings():
        builder.tally[f"pages in the namespace {title.partition(':')[0]} (see --namespace)"] += 1
