"""Where on a page the link to the next one is."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from sixhop.kernels.parse import marks
from sixhop.mediawiki.markup.article import PLACES, Article, Link
from sixhop.mediawiki.site import Site

NOT_IN_THE_TEXT = (
    "It is not in the article's own text: a navigation box, footnote or other template adds it."
)
ONLY_NAMED = "The text has no links marked; this is where it names the page."
NOT_NAMED = "The text has no links marked, and does not name the page."
NO_TEXT = "The graph has no text for this page."
_NOTES = {
    marks.OTHER_BODY: "It is in a table, a caption or a quotation.",
    marks.NAVIGATION: "It is only in a navigation box.",
    marks.TEMPLATE: "It is only in a template, which may not show it.",
}
_RANK = {kind: rank for rank, kind in enumerate(PLACES)}


@dataclass(frozen=True, kw_only=True)
class Hop:
    """One link of a path. `words` are the link's own, found at `start` in `sentence`."""

    source: str
    target: str
    place: str | None = None
    section: str | None = None
    sentence: str | None = None
    words: str | None = None
    start: int | None = None
    redirect: str | None = None
    url: str | None = None  # Scrolls to the link.
    note: str | None = None


def explain(
    article: Article, target: str, leads_there: Callable[[str], bool], site: Site | None
) -> Hop:
    """Describe the link that a reader would find most easily."""
    links = [link for link in article.links if leads_there(link.target)]
    link = min(links, key=lambda link: _RANK[link.block.kind], default=None)
    url = site.url(article.title) if site else None
    if not link:
        note = NOT_IN_THE_TEXT if article.blocks else NO_TEXT
        return Hop(source=article.title, target=target, url=url, note=note)
    return _hop(article, target, link, url, _NOTES.get(link.block.kind))


def explain_by_name(article: Article, target: str, name: str, site: Site | None) -> Hop:
    """For plain text, in which the best guess at a link is the name of its target."""
    words = re.compile(
        rf"(?<!\w){re.escape(name.partition(' (')[0])}\w{{0,2}}(?!\w)", re.IGNORECASE
    )
    url = site.url(article.title) if site else None
    for block in article.blocks:
        if found := words.search(block.text):
            return _hop(article, target, Link(target, *found.span(), block), url, ONLY_NAMED)
    return Hop(
        source=article.title, target=target, url=url, note=NOT_NAMED if article.blocks else NO_TEXT
    )


def _hop(article: Article, target: str, link: Link, url: str | None, note: str | None) -> Hop:
    before, after = link.context
    return Hop(
        source=article.title,
        target=target,
        place=link.place,
        section=link.section,
        sentence=before + link.words + after,
        words=link.words,
        start=len(before),
        redirect=link.target if link.target != target else None,
        url=url and url + _fragment(link, before),
        note=note,
    )


def _fragment(link: Link, before: str) -> str:
    """Name the section, for any browser, and the words, for those that can scroll to text."""
    anchor = quote((link.section or "").replace(" ", "_"))
    # Footnote marks, which the text lacks, follow punctuation. So the context stops at any.
    context = (
        re.search(r"(?<!\w)(?:\w+ ){1,3}$", before) if link.place in ("lead", "body") else None
    )
    prefix = f"{_quoted(context[0].strip())}-," if context else ""
    return f"#{anchor}:~:text={prefix}{_quoted(link.words)}"


def _quoted(text: str) -> str:
    return quote(text, safe="").replace("-", "%2D")
