"""The pages of a live wiki, as its readers get them."""

from functools import cached_property
from urllib.parse import urljoin

from protego import Protego

from sixhop.errors import OutsideError
from sixhop.wiki.api import Api
from sixhop.wiki.client import AGENT, Client, NotFoundError, whole_body
from sixhop.wiki.html import Page, read_page
from sixhop.wiki.site import Site


def fetch_page(client: Client, site: Site, title: str) -> Page:
    """Fetch and read one page. This holds no state, so any worker can do it."""
    url = str(site.url(title))
    return read_page(client.fetch(url, whole_body), site, url)


class LivePages:
    def __init__(self, api: Api) -> None:
        self._api = api

    def may_fetch(self, title: str) -> bool:
        return self.robots.can_fetch(str(self._api.site.url(title)), AGENT)

    def marked_text(self, article: str) -> str:
        cache = self._api.cache
        if not (stored := cache.get("page", [article])):
            if not self.may_fetch(article):
                raise OutsideError(
                    f"The wiki's robots.txt forbids fetching {self._api.site.url(article)}"
                )
            page = fetch_page(self._api.client, self._api.site, article)
            cache.put("page", stored := {article: page.marked.decode()})
        return stored[article]

    @cached_property
    def robots(self) -> Protego:
        url = urljoin(str(self._api.site.article_url), "/robots.txt")
        if not (stored := self._api.cache.get("robots", [url])):
            try:
                text = self._api.client.fetch(url, whole_body).decode("utf-8-sig", "replace")
            except NotFoundError:
                text = ""
            self._api.cache.put("robots", stored := {url: text})
        return Protego.parse(stored[url])
