"""The pages of a live wiki, as its readers get them."""

from functools import cached_property
from urllib.parse import urljoin

from protego import Protego

from sixhop.errors import OutsideError
from sixhop.mediawiki.markup.html import read_page
from sixhop.mediawiki.network.api import Api
from sixhop.mediawiki.network.client import AGENT, NotFoundError, whole_body


class PageFetcher:
    def __init__(self, api: Api) -> None:
        self._api = api

    def may_fetch(self, title: str) -> bool:
        return self.robots.can_fetch(str(self._api.site.url(title)), AGENT)

    def marked_text(self, article: str) -> str:
        cache = self._api.cache
        if not (stored := cache.get("page", [article])):
            url = str(self._api.site.url(article))
            if not self.may_fetch(article):
                raise OutsideError(f"The wiki's robots.txt forbids fetching {url}")
            page = read_page(self._api.client.fetch(url, whole_body), self._api.site, url)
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
