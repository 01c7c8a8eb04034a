"""The text of a live wiki's articles."""

from collections.abc import Callable, Sequence

from sixhop.base.typedefs import Name
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.article import Article
from sixhop.mediawiki.network import live_links, live_titles
from sixhop.mediawiki.network.api import Api
from sixhop.mediawiki.network.client import NotFoundError
from sixhop.mediawiki.network.live_pages import PageFetcher
from sixhop.query.backend import MissingPageError

CANDIDATES_AT_ONCE = 10


class LivePages:
    unseen_link = "The live page no longer has this link."

    def __init__(self, api: Api) -> None:
        self._api, self._fetcher = api, PageFetcher(api)

    def title(self, name: Name) -> str:
        return live_titles.resolve(self._api, [name])[0][1]

    def find(self, title: str) -> str | None:
        return live_titles.articles_of(self._api, [title])[title]

    def article(self, title: str) -> Article:
        return Article(title, self._marked_text(title), self._api.site)

    def leads_to(self, page: Article, target: str) -> Callable[[str], bool]:
        # Only a link through a redirect needs another request.
        direct = any(
            link.target == target and link.place in ("lead", "body") for link in page.links
        )
        articles = {} if direct else live_links.linked_titles(self._api, page.title)
        return lambda title: target in (title, articles.get(title))

    def confirm(self, paths: Sequence[Sequence[str]]) -> bool:
        return True

    def first_link(self, title: str) -> str | None:
        links = marked.links_in(Spans.of([self._marked_text(title)]))
        candidates = links.targets.take(links.candidates).strings()
        for start in range(0, len(candidates), CANDIDATES_AT_ONCE):
            some = candidates[start : start + CANDIDATES_AT_ONCE]
            for article in map(live_titles.articles_of(self._api, some).get, some):
                if article not in (None, title):
                    return article
        return None

    def links(self, title: str, *, in_text: bool) -> dict[str, str]:
        """Return the titles that a page links to, each with its article.

        With `in_text`, only those in the lead, the body or the infobox.
        """
        try:
            links = marked.links_in(Spans.of([self._marked_text(title)]))
        except MissingPageError:
            return {}
        articles = live_links.linked_titles(self._api, title)
        written = links.targets.take(links.in_text if in_text else slice(None)).strings()
        return {link: articles.get(link) or link for link in written}

    def text_links(self, title: str) -> set[str]:
        return {*self.links(title, in_text=True).values()}

    def _marked_text(self, title: str) -> str:
        try:
            return self._fetcher.marked_text(title)
        except NotFoundError as error:
            raise MissingPageError(str(error)) from error
