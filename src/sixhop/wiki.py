"""The public Wiki: the questions that a Graph answers, asked of a running MediaWiki."""

import hashlib
import json
import pathlib
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self
from urllib.parse import urlsplit

from sixhop.backends.checked import CheckedSource, held_links
from sixhop.backends.link_source import LinkSource
from sixhop.backends.live import LiveSource
from sixhop.budget import Budget
from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.article import Article
from sixhop.mediawiki.network import live_links, live_titles
from sixhop.mediawiki.network.api import Api, wiki_url
from sixhop.mediawiki.network.cache import DAY, Cache
from sixhop.mediawiki.network.client import Client, NotFoundError
from sixhop.mediawiki.philosophy import philosophy
from sixhop.query import chains
from sixhop.query.answer import Answer
from sixhop.query.chains import Chain
from sixhop.query.rules import Rules
from sixhop.query.searchable import Explorer, LinkList
from sixhop.query.why import Hop, explain
from sixhop.store.lineage import Lineage
from sixhop.store.names import Name

USUAL_BUDGET = Budget(requests=1000)
ADVICE = "To search without the network, download the wiki with `sixhop get`"
CANDIDATES_AT_ONCE = 10
GONE = "The live page no longer has this link."


class Wiki(Explorer):
    """A live wiki: a language, or the URL of any MediaWiki or of its API.

    Wikimedia requires a `contact`. `per_minute` sets the rate for other hosts. `cache` is a SQLite
    file, a redis:// URL or "off". With a `graph` of the same wiki, that is searched, and the wiki
    is asked only for what the graph lacks.
    """

    def __init__(
        self,
        wiki: str,
        *,
        contact: str | None = None,
        graph: Graph | None = None,
        budget: Budget | None = USUAL_BUDGET,
        per_minute: float | None = None,
        cache: str | pathlib.Path | None = None,
        cache_seconds: float = DAY,
    ) -> None:
        if not isinstance(graph, Graph | None):
            raise InputError(f"Give the graph as Graph.open({graph!r})")
        address = wiki_url(wiki)
        self.graph, self.budget = graph, budget
        self._client = Client(contact, per_minute, ADVICE)
        self._cache = Cache(
            cache, urlsplit(address)._replace(query="", fragment="").geturl(), cache_seconds
        )
        self.api = Api(address, self._client, self._cache)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()
        self._cache.close()

    @cached_property
    def live(self) -> LiveSource:
        """Made on first use, since it asks the wiki what it is."""
        if self.graph is None:
            return LiveSource(self.api)
        theirs, ours = self.graph.info.origin.site, self.api.site
        languages = {site.language for site in (theirs, ours) if site and site.language}
        if theirs is None or (theirs.name != ours.name and len(languages) > 1):
            raise InputError(
                f"{self.graph.info.origin.name} is not a graph of the wiki {ours.name}"
            )
        source = LiveSource(self.api, held_links(self.graph.engine, self.graph.reader))
        note = f"{source.origin.note}, with the pages in {self.graph.info.origin}"
        source.origin = replace(source.origin, note=note)
        return source

    @cached_property
    def source(self) -> LinkSource:  # type: ignore[override]
        return CheckedSource(self._whole.engine, self.live) if self._whole else self.live

    @property
    def _whole(self) -> Graph | None:
        """The graph, if it has every article. Even a finished crawl has only those it reached."""
        graph = self.graph
        return (
            graph
            if graph and not (graph.info.origin.partial or Lineage.of(graph.engine.file))
            else None
        )

    def answer(self, source: Name, target: Name, *, why: bool = False, **options: Any) -> Answer:
        """Return what `sixhop path --live` shows. The options are those of `Graph.answer`."""
        links = getattr(options.get("rules"), "links", None)
        with self._metered() as meter:
            if self._whole and links in (None, *self._whole.info.link_sets):
                answer = self._whole.answer(source, target, **options)
            else:
                answer = super().answer(source, target, **options)
            hops = self._hops(answer.paths) if why else None
        return replace(answer, why=hops, requests=meter.requests)

    def why(self, path: Sequence[Name]) -> list[Hop]:
        """Return the sentence, section and URL of each link of a path, from the live pages."""
        return self._hops([self.live.resolve(path)])[0]

    def article(self, name: Name) -> Article:
        """Return an article's text, links, lead image and counts."""
        return self._article(self.resolve(name))

    def resolve(self, name: Name) -> str:
        """Return the article that a title, redirect or URL means, or raise UnknownNameError."""
        return self.live.resolve([name])[0]

    def complete(self, prefix: str, limit: int = 10) -> list[str]:
        """Return titles that start so, as the wiki's own search box would."""
        return live_titles.similar_titles(self.api, prefix.strip())[:limit]

    def first_link(self, start: Name, until: Name | None = None) -> Chain:
        """Follow first links to `until`, by default the wiki's article on philosophy."""
        with self._metered():
            usual = philosophy(self.api.site)
            goal = (
                live_titles.articles_of(self.api, [usual])[usual] or usual
                if until is None
                else self.resolve(until)
            )
            return chains.follow(self.live.origin, self.resolve(start), goal, self._first_link)

    def _first_link(self, article: str) -> str | None:
        links = marked.links_in(Spans.of([self.live.pages.marked_text(article)]))
        titles = links.targets.take(links.candidates).strings()
        for start in range(0, len(titles), CANDIDATES_AT_ONCE):
            some = titles[start : start + CANDIDATES_AT_ONCE]
            leads_to = live_titles.articles_of(self.api, some)
            if found := next(
                (leads_to[title] for title in some if leads_to[title] not in (None, article)), None
            ):
                return found
        return None

    def _article(self, title: str) -> Article:
        return Article(title, self.live.pages.marked_text(title), self.api.site)

    def _hops(self, paths: Sequence[Sequence[Name]]) -> list[list[Hop]]:
        routes = [[*map(str, path)] for path in paths]
        with self._metered():
            hops = {
                link: self._hop(*link)
                for link in dict.fromkeys(link for route in routes for link in pairwise(route))
            }
        return [[hops[link] for link in pairwise(route)] for route in routes]

    def _hop(self, source: str, target: str) -> Hop:
        try:
            page = self._article(source)
        except NotFoundError:
            return Hop(source=source, target=target, note="The page is no longer on the wiki.")
        # Only a link through a redirect needs another request.
        direct = any(
            link.target == target and link.place in ("lead", "body") for link in page.links
        )
        leads_to = {} if direct else live_links.linked_titles(self.api, source)
        hop = explain(
            page, target, lambda title: target in (title, leads_to.get(title)), self.api.site
        )
        return hop if hop.place else replace(hop, note=GONE)

    def _legs(
        self, stops: list[Any], rules: Rules, *, every_path: bool
    ) -> list[tuple[int, LinkList]]:
        """A search stops in the middle of lists, which cannot be cached. Its result can."""
        avoided = [
            (item.pattern, item.flags) if isinstance(item, re.Pattern) else repr(item)
            for item in rules.avoid
        ]
        graph = self.graph and self.graph.engine.file.container.fingerprint
        question = json.dumps(
            [graph, stops, avoided, rules.no, rules.hubs, rules.links, every_path]
        )
        key = hashlib.sha256(question.encode()).hexdigest()
        if not (stored := self._cache.get("paths", [key])):
            stored = {key: super()._legs(stops, rules, every_path=every_path)}
            self._cache.put("paths", stored)
        return stored[key]
