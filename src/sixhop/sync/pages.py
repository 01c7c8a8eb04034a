"""Fetch articles in the form in which a graph was made from them: tables, wikitext or HTML."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from sixhop.base import progress
from sixhop.base.typedefs import Json
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked, wikitext
from sixhop.mediawiki.markup.article import Article
from sixhop.mediawiki.markup.html import Page
from sixhop.mediawiki.network.api import MAX_TITLES, Api, title_batches
from sixhop.mediawiki.network.client import NotFoundError
from sixhop.mediawiki.network.live_pages import PageFetcher
from sixhop.store.info import TAGS, Info

ROWS_PER_REQUEST = 500
RED_LINKS = 1.2  # A page has about this many links for each that the graph holds.


@dataclass
class Content:
    """What an article holds now. `links` has the targets of each link set, as they are spelt."""

    links: dict[str, list[str]] = field(default_factory=dict)
    marked_text: str | None = None
    tags: list[str] = field(default_factory=list)
    hidden_tags: list[str] = field(default_factory=list)
    description: str | None = None
    is_disambiguation: bool = False
    is_hidden: bool = False  # As a category.


class PageReader:
    def __init__(self, api: Api, info: Info) -> None:
        self._api, self._info, self._site = api, info, info.origin.site or api.site
        self._fetcher = PageFetcher(api)
        self.reads_html = info.origin.rendered
        self.reads_tables = not self.reads_html and "all" in info.link_sets
        self.reads_wikitext = not self.reads_html and "text" in info.link_sets
        self.reads_categories = not self.reads_html and TAGS in info.columns

    def requests_for(self, pages: int) -> int:
        """Estimate what it takes to read so many."""
        if self.reads_html:
            return pages
        links = self.reads_tables * RED_LINKS * self._info.links / self._info.nodes
        return math.ceil(pages / MAX_TITLES + pages * links / ROWS_PER_REQUEST)

    def read(self, titles: Iterable[str]) -> dict[str, Content]:
        """One that has just gone is left out. The next update will hear of that."""
        contents: dict[str, Content] = {}
        titles = sorted(titles)
        batches = [[title] for title in titles] if self.reads_html else title_batches(titles)
        with progress.task("Reading pages", len(titles)) as advance:
            for batch in batches:
                contents |= self._rendered(*batch) if self.reads_html else self._from_api(batch)
                advance(len(batch))
        return contents

    def _rendered(self, title: str) -> dict[str, Content]:
        with suppress(NotFoundError):
            if (page := self._fetcher.page(title)).title == title:
                return {title: self._content_of(page)}
        return {}

    def _content_of(self, page: Page) -> Content:
        article = Article(page.title, text := page.marked.decode(), self._site)
        links = marked.links_in(Spans.of([text]))
        return Content(
            {"all": links.targets.strings(), "text": links.targets.take(links.in_text).strings()},
            text,
            article.categories + article.hidden_categories,
            article.hidden_categories,
            article.description,
            page.is_disambiguation,
        )

    def _from_api(self, titles: list[str]) -> dict[str, Content]:
        wanted: dict[str, dict[str, str]] = {}
        if self.reads_tables:
            wanted["links"] = self._api.of_articles("pl")
            wanted["pageprops"] = {"ppprop": "disambiguation|hiddencat|wikibase-shortdesc"}
            if TAGS in self._info.columns:
                wanted["categories"] = {"clprop": "hidden", "cllimit": "max"}
        if self.reads_wikitext:
            wanted["revisions"] = {"rvprop": "content", "rvslots": "main"}
        parameters = {key: value for some in wanted.values() for key, value in some.items()}
        contents: dict[str, Content] = {}
        for part in self._api.query(titles="|".join(titles), prop="|".join(wanted), **parameters):
            for page in part.get("pages", ()):
                if "pageid" in page:
                    content = contents.setdefault(page["title"], Content())
                    if self.reads_tables:
                        _add_rows(content, page)
                    for revision in page.get("revisions", ()):
                        text = revision["slots"]["main"].get("content", "")
                        self._add_wikitext(content, page["title"], text)
        return contents

    def _add_wikitext(self, content: Content, title: str, text: str) -> None:
        scanned = wikitext.scan(Spans.of([text]), self._site, Spans.of([title]))
        content.links["text"] = scanned.targets.strings()
        content.tags += filter(None, map(self._site.category_name, scanned.categories[0].strings()))
        for written in scanned.descriptions.texts.strings():
            content.description = wikitext.description(written) or content.description
        if self._info.has_text:
            content.marked_text = wikitext.render(scanned, self._site).strings()[0]
        content.is_hidden |= bool(scanned.is_hidden[0])
        if not self.reads_tables:
            content.is_disambiguation = bool(scanned.is_disambiguation[0])


def _add_rows(content: Content, page: Json) -> None:
    """A page's rows may come in several replies."""
    content.links.setdefault("all", []).extend(link["title"] for link in page.get("links", ()))
    for category in page.get("categories", ()):
        content.tags.append(category["title"].partition(":")[2])
        if category.get("hidden"):
            content.hidden_tags.append(content.tags[-1])
    properties = page.get("pageprops", {})
    content.is_disambiguation |= "disambiguation" in properties
    content.is_hidden |= "hiddencat" in properties
    content.description = content.description or properties.get("wikibase-shortdesc")
