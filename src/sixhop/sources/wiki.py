"""The public Wiki: a running MediaWiki, alone or beside a graph file of it."""

import pathlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self
from urllib.parse import urlsplit

from sixhop.backends.link_source import Subset
from sixhop.backends.live import LiveBackend
from sixhop.backends.wiki_and_file import WikiAndFileBackend
from sixhop.base.budget import Budget, metered
from sixhop.base.errors import InputError
from sixhop.mediawiki.network.api import Api, wiki_url
from sixhop.mediawiki.network.cache import Cache
from sixhop.mediawiki.network.client import Client
from sixhop.query.backend import Backend
from sixhop.query.rules import Rules
from sixhop.query.searchable import Searchable
from sixhop.sources.graph import Graph
from sixhop.store.origin import Kind, Origin

USUAL_BUDGET = Budget(requests=1000)
ADVICE = "To search without the network, download the wiki with `sixhop get`"


class Wiki(Searchable):
    """A live wiki. Close it, or use it in a `with` block.

    - `wiki`: a language, or the URL of any MediaWiki or of its API.
    - `contact`: your email address or URL, which Wikimedia requires.
    - `graph`: a graph of the same wiki. A whole one is searched as of its date, and the wiki
      supplies the text. A crawl saves requests if the wiki has been quiet since the day before it.
    - `budget`: the limit on each question.
    - `per_minute`: the rate of requests. Wikimedia's limit cannot be raised.
    - `cache`: a SQLite file, a redis:// URL or "off".
    - `cache_seconds`: accept cached data this old without checking that the wiki is unchanged.
    - `same_wiki`: take `graph` to be of this wiki whatever its name and address, as for a mirror.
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
        cache_seconds: float = 0,
        same_wiki: bool = False,
    ) -> None:
        if not isinstance(graph, Graph | None):
            raise InputError(f"Give the graph as Graph.open({graph!r})")
        address = wiki_url(wiki)
        self.graph, self.budget, self._same_wiki = graph, budget, same_wiki
        self._client = Client(address, contact, per_minute, ADVICE)
        self._cache = Cache(
            cache, urlsplit(address)._replace(query="", fragment="").geturl(), cache_seconds
        )
        self.api = Api(address, self._client, self._cache, cache_seconds)
        self._latest = threading.local()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections and the cache."""
        self._client.close()
        self._cache.close()

    @property
    def origin(self) -> Origin:
        """Where this thread's latest answer came from: the wiki itself, or data of some age."""
        return getattr(self._latest, "origin", None) or super().origin

    @contextmanager
    def question(self, *, batch: bool = False) -> Iterator[Backend]:
        with self._backend(batch) as backend:
            yield backend
            self._latest.origin = backend.origin

    @contextmanager
    def _backend(self, batch: bool) -> Iterator[Backend]:
        with metered(self.budget) as meter:
            api = self.api.for_one_question()
            if self.graph is None:
                yield LiveBackend(api, meter)
                return
            self.check_same_wiki(self.graph)
            with self.graph.question(batch=batch) as file:
                # Even a finished crawl has only the articles that it reached.
                is_whole = not file.origin.partial and file.origin.kind != Kind.CRAWL
                live = LiveBackend(api, meter, None if is_whole else file)
                yield WikiAndFileBackend(file, live) if is_whole else live

    def bans(self, rules: Rules) -> list[Subset[str]]:
        """Return the tests by which a crawl applies rules to the titles that it meets."""
        with metered(None) as meter:
            backend = LiveBackend(self.api, meter)
            backend.link_set(rules.links)
            return backend.bans(rules)

    def check_same_wiki(self, graph: Graph) -> None:
        """Raise InputError unless `graph` is of this wiki."""
        theirs, ours = graph.origin.site, self.api.identity
        if not (self._same_wiki or (theirs and ours.is_of(theirs))):
            where = f" at {theirs.article_url}" if theirs and theirs.article_url else ""
            raise InputError(
                f"{graph.origin.name}{where} is not a graph of the wiki {ours.site.name} at"
                f" {ours.site.article_url}. If one is a mirror of the other, give --same-wiki"
            )
