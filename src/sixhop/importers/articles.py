"""Add articles that are read as marked text: their links, first links and text."""

from typing import NamedTuple

from sixhop.kernels.arrays import UInt32s
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.store.builder import Builder
from sixhop.store.columns import texts


class Articles(NamedTuple):
    titles: Spans
    links: marked.PageLinks
    texts: texts.PackedTexts | None


def prepare(titles: Spans, marked_texts: Spans, *, keep_text: bool) -> Articles:
    """Do the work that can run on many threads. The texts lie in order in one buffer."""
    return Articles(
        titles, marked.links_in(marked_texts), texts.pack(marked_texts) if keep_text else None
    )


def add(builder: Builder, articles: Articles, *, as_rendered: bool) -> UInt32s:
    """Return the articles' entries. The caller gives them their role.

    A page `as_rendered` shows every link, and so fills both link sets. Wikitext fills "text".
    """
    entries = builder.names.intern(articles.titles)
    targets = builder.names.intern(articles.links.targets)
    add_interned(builder, articles, entries, targets, as_rendered=as_rendered)
    return entries


def add_interned(
    builder: Builder, articles: Articles, entries: UInt32s, targets: UInt32s, *, as_rendered: bool
) -> None:
    """Like `add`, given the entries of the articles and of their links' targets."""
    links, sources = articles.links, entries[articles.links.articles]
    if as_rendered:
        builder.add_links("all", sources, targets)
        builder.add_links("text", sources[links.in_text], targets[links.in_text])
    else:
        builder.add_links("text", sources, targets)
    builder.add_first_link_candidates(sources[links.candidates], targets[links.candidates])
    if articles.texts:
        builder.add_texts(entries, articles.texts)
