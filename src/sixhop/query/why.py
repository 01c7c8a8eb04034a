"""Where on a page the link to the next one is."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, pairwise
from urllib.parse import quote

from sixhop.base.errors import OutsideError
from sixhop.kernels.parse import marks
from sixhop.mediawiki.markup.article import PLACES, Article, Link
from sixhop.mediawiki.markup.mentions import mentions
from sixhop.mediawiki.site import Site
from sixhop.query.backend import Backend, MissingPageError
from sixhop.query.features import Feature, require
from sixhop.query.rules import Rules
from sixhop.query.ties import tie_between

PAGE_GONE = "The page is no longer on the wiki."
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


def find_and_explain(
    backend: Backend, find: Callable[[], list[list[int]]], rules: Rules, why: bool
) -> tuple[list[list[int]], list[list[Hop]] | None]:
    """Find routes, and with `why` their sentences. If a page lacks a link, find others."""
    if not why:
        return find(), None
    require(backend, Feature.WHY)
    while True:
        routes = find()
        if (hops := explain_routes(backend, routes, rules)) is not None:
            return routes, hops


def explain_routes(
    backend: Backend, routes: Sequence[list[int]], rules: Rules
) -> list[list[Hop]] | None:
    """Return the hops of each route, or None if a page turns out to lack one of the links.

    A link that was followed against its direction is on the page that the route goes on to.
    """
    if not rules.any_direction:
        return _confirmed_hops(backend, routes)
    tie = cache(tie_between(backend, rules))
    links = [
        link[::-1] if tie(*link).direction == "backward" else link
        for route in routes
        for link in pairwise(route)
    ]
    if (found := _confirmed_hops(backend, links)) is None:
        return None
    hops = chain.from_iterable(found)
    return [[*islice(hops, len(route) - 1)] for route in routes]


def _confirmed_hops(backend: Backend, routes: Sequence[Sequence[int]]) -> list[list[Hop]] | None:
    """A failure of the wiki becomes a note, so that it does not cost the paths."""
    paths = [[str(backend.name(node)) for node in route] for route in routes]
    hops: dict[tuple[str, str], Hop] = {}
    try:
        if not backend.pages.confirm(paths):
            return None
        for link, hop in _explained(backend, paths):
            hops[link] = hop
    except OutsideError as error:
        note = f"The sentence could not be fetched: {error}."
        for a, b in _links(paths):
            hops.setdefault((a, b), Hop(source=a, target=b, note=note))
    return [[hops[link] for link in pairwise(path)] for path in paths]


def explain_path(backend: Backend, path: Sequence[str]) -> list[Hop]:
    hops = dict(_explained(backend, [path]))
    return [hops[link] for link in pairwise(path)]


def _links(paths: Sequence[Sequence[str]]) -> Iterable[tuple[str, str]]:
    return dict.fromkeys(link for path in paths for link in pairwise(path))


def _explained(
    backend: Backend, paths: Sequence[Sequence[str]]
) -> Iterator[tuple[tuple[str, str], Hop]]:
    """Explain each link once. Paths share most of their links and pages."""
    pages, site = backend.pages, backend.origin.site
    article = cache(pages.article)

    def hop(source: str, target: str) -> Hop:
        try:
            page = article(source)
        except MissingPageError:
            return Hop(source=source, target=target, note=PAGE_GONE)
        if leads_there := pages.leads_to(page, target):
            return _by_link(page, target, leads_there, site, pages.unseen_link)
        return _by_name(page, target, backend.label(backend.resolve([target])[0]) or target, site)

    return ((link, hop(*link)) for link in _links(paths))


def _by_link(
    article: Article,
    target: str,
    leads_there: Callable[[str], bool],
    site: Site | None,
    unseen: str,
) -> Hop:
    """Describe the link that a reader would find most easily."""
    links = [link for link in article.links if leads_there(link.target)]
    link = min(links, key=lambda link: _RANK[link.block.kind], default=None)
    url = site.url(article.title) if site else None
    if not link:
        note = unseen if article.blocks else NO_TEXT
        return Hop(source=article.title, target=target, url=url, note=note)
    return _hop(article, target, link, url, _NOTES.get(link.block.kind))


def _by_name(article: Article, target: str, name: str, site: Site | None) -> Hop:
    url = site.url(article.title) if site else None
    if link := next(mentions(article, {target: name}), None):
        return _hop(article, target, link, url, ONLY_NAMED)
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
