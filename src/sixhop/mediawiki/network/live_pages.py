"""The pages of a live wiki, as its readers get them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from html import escape
from urllib.parse import urljoin

from protego import Protego

from sixhop.base.errors import OutsideError
from sixhop.mediawiki.markup.article import sentence_around
from sixhop.mediawiki.markup.html import Page, read_page
from sixhop.mediawiki.network.api import Api
from sixhop.mediawiki.network.client import AGENT, ForbiddenError, NotFoundError, whole_body
from sixhop.mediawiki.network.contact import is_wikimedia
from sixhop.mediawiki.network.live_titles import cached_batches

EXTRACTS_PER_REQUEST = 20
_SHORT_DESCRIPTION = "wikibase-shortdesc"


def descriptions(api: Api, articles: Sequence[str]) -> dict[str, str | None]:
    """Return each article's short description, else its first sentence if the API has extracts."""

    def fetch(batch: list[str]) -> dict[str, str | None]:
        found: dict[str, str | None] = dict.fromkeys(batch)
        asked = {"ppprop": _SHORT_DESCRIPTION, "exintro": "1", "explaintext": "1", "exlimit": "max"}
        for part in api.query(titles="|".join(batch), prop="pageprops|extracts", **asked):
            for page in part.get("pages", ()):
                paragraph = page.get("extract", "").strip().partition("\n")[0]
                found[page["title"]] = (
                    page.get("pageprops", {}).get(_SHORT_DESCRIPTION)
                    or found.get(page["title"])
                    or sentence_around(paragraph, 0, 0, ())[1]
                    or None
                )
        return found

    return cached_batches(api, "description", articles, fetch)


class PageFetcher:
    """Some hosts, such as Fandom, refuse programs their pages and offer the API for them.

    The first page settles whether they are read `through_api`. A later refusal is a refusal.
    """

    def __init__(self, api: Api) -> None:
        self._api = api
        self.through_api: bool | None = False if is_wikimedia(api.identity.api_url) else None

    def may_fetch(self, title: str) -> bool:
        return self.robots.can_fetch(str(self._api.site.url(title)), AGENT)

    def marked_text(self, article: str) -> str:
        cache = self._api.cache
        if not (stored := cache.get("page", [article])):
            cache.put("page", stored := {article: self.page(article).marked.decode()})
        return stored[article]

    def page(self, title: str, download: Callable[[str], Page] | None = None) -> Page:
        """Return a page, which `download` gets from its URL unless the wiki refuses that."""
        url = str(self._api.site.url(title))
        if not self.may_fetch(title):
            raise OutsideError(f"The wiki's robots.txt forbids fetching {url}")
        if not self.through_api:
            try:
                page = (download or self._download)(url)
            except ForbiddenError:
                if self.through_api is False:
                    raise
            else:
                self.through_api = False
                return page
        page, self.through_api = self._parse(title), True
        return page

    def _download(self, url: str) -> Page:
        return read_page(self._api.client.fetch(url, whole_body), self._api.site, url)

    def _parse(self, title: str) -> Page:
        parts = self._api.parse(page=title, redirects="1", prop="text|categorieshtml|properties")
        html = (
            f'<h1 id="firstHeading">{escape(parts["title"])}</h1>'
            f'<div id="mw-content-text">{parts["text"]}</div>{parts.get("categorieshtml", "")}'
        )
        page = read_page(html.encode(), self._api.site, self._api.site.url(title))
        return page._replace(is_disambiguation="disambiguation" in parts.get("properties", ()))

    @cached_property
    def robots(self) -> Protego:
        url = urljoin(str(self._api.site.article_url), "/robots.txt")
        if not (stored := self._api.lasting.get("robots", [url])):
            try:
                text = self._api.client.fetch(url, whole_body).decode("utf-8-sig", "replace")
            except (NotFoundError, ForbiddenError):  # Either means no rules, by RFC 9309.
                text = ""
            self._api.lasting.put("robots", stored := {url: text})
        return Protego.parse(stored[url])
