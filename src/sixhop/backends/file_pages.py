"""What a graph's article text can tell: articles, the place of each link, and first links."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from sixhop.backends.file import Engine
from sixhop.errors import InputError
from sixhop.kernels.search.links import FORWARD
from sixhop.mediawiki.markup.article import Article
from sixhop.mediawiki.philosophy import philosophy
from sixhop.query import chains, why
from sixhop.store.first_links import FirstLinks
from sixhop.store.names import UNKNOWN, Name

if TYPE_CHECKING:
    from sixhop.store.texts import Texts


class Reader:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._names, self._site = engine, engine.names, engine.origin.site

    @cached_property
    def texts(self) -> "Texts":
        from sixhop.store.texts import Texts  # It needs PyArrow, which first links do not.

        return Texts(self._engine.file)

    @cached_property
    def first_links(self) -> FirstLinks:
        return FirstLinks(self._engine.file)

    def article(self, node: int) -> Article:
        return Article(self._names.strings[node], self.texts[node], self._site)

    def hops(self, paths: Sequence[Sequence[Name]]) -> list[list[why.Hop]]:
        """Explain each link of each path. Paths share most of their links and pages."""
        article = cache(self.article)
        hop = cache(lambda source, target: self._hop(article, source, target))
        routes = ([self._names.node(name) for name in path] for path in paths)
        return [[hop(*link) for link in pairwise(route)] for route in routes]

    def goal(self, until: Name | None) -> str:
        if until is not None:
            return self._names.strings[self._names.node(until)]
        node = self._names.known_node(title := philosophy(self._site))
        return title if node == UNKNOWN else self._names.strings[node]

    def chain(self, start: Name, until: Name | None) -> chains.Chain:
        def first_link(title: str) -> str | None:
            if (node := self._names.exact_node(title)) == UNKNOWN:
                raise chains.MissingPageError
            return links.title(int(links.targets(node)))

        links, title = self.first_links, self._names.strings[self._names.node(start)]
        return chains.follow(self._engine.origin, title, self.goal(until), first_link)

    def _hop(self, article: Callable[[int], Article], source: int, target: int) -> why.Hop:
        page, title = article(source), self._names.strings[target]
        if target not in self._engine.links().neighbours(FORWARD, [source]):
            raise InputError(f"{page.title} does not link to {title}")
        if not self._engine.file.has("first.links"):
            label = next(iter(self._names.labels([title]).values()), title)
            return why.explain_by_name(page, title, label, self._site)
        return why.explain(
            page, title, lambda link: self._names.exact_node(link) == target, self._site
        )
