"""Fetch a few pages at a time on workers, under the rate limit of the coordinator's client.

The workers stand where the client's network transport would. Whatever the client sends, a retry or
a redirect too, has waited for its turn before a worker hears of it.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Thread

import httpx2

from sixhop.base import progress
from sixhop.base.errors import OutsideError, SixhopError
from sixhop.crawl.worker import Fetched, Job, work
from sixhop.mediawiki.markup.html import Page
from sixhop.mediawiki.network.api import Api
from sixhop.mediawiki.network.client import Throttle, TryAgainError
from sixhop.mediawiki.network.live_pages import PageFetcher
from sixhop.mediawiki.site import Site

LONG_WAIT_SECONDS = 5
PageOrError = tuple[str, Page | Exception]


class WorkersError(OutsideError):
    """The pool of workers failed, and not the wiki."""


class _Workers(httpx2.BaseTransport):
    def __init__(self, site: Site, executor: Executor | None) -> None:
        self._site, self._executor, self._closed = site, executor, False

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        if self._closed:
            raise WorkersError("The crawl has ended")
        reply = self._run(Job(str(request.url), request.headers["User-Agent"], self._site))
        return httpx2.Response(reply.status, headers=reply.headers, extensions={"page": reply.page})

    def close(self) -> None:
        self._closed = True

    def _run(self, job: Job) -> Fetched:
        if not self._executor:
            return work(job)
        try:
            return self._executor.submit(work, job).result()
        except (httpx2.HTTPError, SixhopError, TryAgainError):
            raise
        except Exception as error:  # Each kind of executor has errors of its own.
            raise WorkersError(f"The workers failed: {error!r}") from error


class Fetcher:
    """Without an `executor`, the threads that wait for the replies also do the work."""

    def __init__(
        self, api: Api, pages: PageFetcher, executor: Executor | None, at_once: int, delay: float
    ) -> None:
        self._client = api.client.through(_Workers(api.site, executor))
        self._pages, self._at_once = pages, at_once
        self._spacing = Throttle(60 / delay) if delay > 0 else None

    def close(self) -> None:
        self._client.close()

    def fetch(self, titles: Sequence[str]) -> Iterator[PageOrError]:
        """Yield each title with its page or its error, in the order of the replies."""
        waiting, outcomes = iter(titles), SimpleQueue[PageOrError]()

        def start(count: int) -> None:
            for title in islice(waiting, count):
                # A daemon, so that Ctrl-C need not sit out a slow reply or a Retry-After.
                Thread(target=self._fetch, args=[title, outcomes], daemon=True).start()

        start(self._at_once)
        for _ in titles:
            yield _next(outcomes)
            start(1)

    def _fetch(self, title: str, outcomes: SimpleQueue[PageOrError]) -> None:
        try:
            if self._spacing:
                self._spacing.wait()
            outcomes.put((title, self._pages.page(title, self._download)))
        except Exception as error:
            outcomes.put((title, error))

    def _download(self, url: str) -> Page:
        return self._client.fetch(url, lambda reply: reply.extensions["page"])


def _next(outcomes: SimpleQueue[PageOrError]) -> PageOrError:
    with suppress(Empty):
        return outcomes.get(timeout=LONG_WAIT_SECONDS)
    with progress.task("Waiting for the wiki"):
        return outcomes.get()
