"""The coordinator: it owns the frontier, the state and the rate limit, and writes the graph."""

from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sixhop.base import progress
from sixhop.base.errors import InputError, OutsideError, SixhopError
from sixhop.base.typedefs import FilePath
from sixhop.crawl.fetcher import Fetcher, WorkersError
from sixhop.crawl.outputs import Outputs
from sixhop.crawl.result import Crawl
from sixhop.crawl.state import State
from sixhop.crawl.titles import TitleResolver
from sixhop.crawl.walk import Limits, Walk
from sixhop.mediawiki.markup.html import Page
from sixhop.mediawiki.network.api import MAX_TITLES
from sixhop.mediawiki.network.client import (
    AGENT,
    LONGEST_PAUSE_SECONDS,
    SilenceError,
    UnavailableError,
)
from sixhop.mediawiki.network.contact import is_wikimedia
from sixhop.mediawiki.network.live_pages import PageFetcher
from sixhop.query.rules import NO_RULES, Rules
from sixhop.sources.graph import Graph
from sixhop.sources.wiki import ADVICE, Wiki
from sixhop.store.writer import check_replaceable
from sixhop.sync.live import update_from_wiki

USUAL_MAX_PAGES = 1000
USUAL_AT_ONCE = 3
# Writing the graph whenever it has grown by a share keeps the cost of all writes linear.
GROWTH_BETWEEN_WRITES = 1.25
FAILURES_IN_A_ROW = 5  # With this many, the fault is not in the pages.
ROBOTS_FORBID = "The wiki's robots.txt forbids fetching it"


def crawl_wiki(
    wiki: Wiki,
    start: str,
    output: FilePath,
    *,
    depth: int | None = None,
    max_pages: int | None = USUAL_MAX_PAGES,
    rules: Rules | None = None,
    plot: FilePath | None = None,
    executor: Executor | None = None,
    at_once: int = USUAL_AT_ONCE,
    force: bool = False,
) -> Crawl:
    """Crawl breadth first from `start` into a graph file, or resume, as `sixhop crawl` does.

    - `output`: the graph file. The state of the crawl is kept beside it.
    - `depth`, `max_pages`: how many links from the start to go, and how many pages to take in all.
    - `plot`: an SVG file for the chart of discovered against processed pages.
    - `executor`: workers that fetch and read the pages, always within the wiki's rate.
    - `at_once`: how many pages to fetch at a time, at most 3 from Wikimedia.
    - `force`: replace another graph or crawl at `output`, or one that was edited from tables.
    """
    _check_at_least(0, depth=depth)
    _check_at_least(1, max_pages=max_pages, at_once=at_once)
    rules = rules or NO_RULES
    depth = min((most for most in (depth, rules.max_distance) if most is not None), default=None)
    limits = Limits(depth, max_pages)
    outputs = Outputs(Path(output), Path(plot) if plot else None, limits, force=force)
    titles = TitleResolver(wiki, start, rules)
    check_replaceable(outputs.graph, titles.plan.origin(partial=True), force=force)
    pages = PageFetcher(wiki.api)
    with (
        closing(_fetcher(wiki, pages, executor, at_once)) as fetcher,
        State(outputs.state) as state,
    ):
        state.begin(titles.plan, force=force)
        if state.count_pages():
            pages.through_api = state.plan.through_api
        old, began = outputs.replaced, state.plan.as_of
        was_updated = old and old.as_of and began and old.as_of > began
        crawl = _Coordinator(pages, titles, fetcher, state, outputs).run()
    if was_updated:  # The stored pages are older than the graph that they have replaced.
        update_from_wiki(crawl.graph, wiki)
        return replace(crawl, graph=Graph.open(outputs.graph))
    return crawl


def _check_at_least(least: int, **values: int | None) -> None:
    for name, value in values.items():
        if value is not None and value < least:
            raise InputError(f"{name} must be {least} or more, not {value}")


def _fetcher(wiki: Wiki, pages: PageFetcher, executor: Executor | None, at_once: int) -> Fetcher:
    site = wiki.api.site
    if is_wikimedia(str(site.article_url)):
        at_once = min(at_once, USUAL_AT_ONCE)
    delay = pages.robots.crawl_delay(AGENT) or 0
    if delay > LONGEST_PAUSE_SECONDS:
        raise OutsideError(f"The wiki's robots.txt asks for {delay:g} s between pages. {ADVICE}")
    return Fetcher(wiki.api, pages, executor, at_once, delay)


class _Coordinator:
    def __init__(
        self,
        pages: PageFetcher,
        titles: TitleResolver,
        fetcher: Fetcher,
        state: State,
        outputs: Outputs,
    ) -> None:
        self._pages, self._titles, self._fetcher = pages, titles, fetcher
        self._state, self._outputs, self._walk = state, outputs, Walk(state, outputs.limits)
        self._failed_before = state.failures().keys()
        self._stored_before = self._stored = state.count_pages()
        self._failures_in_a_row = self._written = 0

    def run(self) -> Crawl:
        try:
            while self._advance():
                pass
        except KeyboardInterrupt:
            progress.say(self._save_for_later() or "No page was stored")
            raise
        except OutsideError as error:
            if saved := self._save_for_later():
                raise type(error)(f"{error}. {saved}") from error
            raise
        return self._finish()

    def _advance(self) -> bool:
        """Take the walk a batch further. Titles are resolved only now, as most never get here."""
        walk = self._walk
        if not (batch := walk.ahead(walk.room(MAX_TITLES))):
            return False
        doing = (
            f"Level {batch[0].level}: {len(walk.processed):,} pages processed"
            f" of {walk.discovered:,} discovered"
        )
        with progress.task(doing, len(batch)) as advance:
            self._titles.resolve(self._state, [visit.title for visit in walk.ahead(MAX_TITLES)])
            wanted = dict.fromkeys(filter(None, (walk.wanted(visit.title) for visit in batch)))
            missing = [article for article in wanted if not self._state.has_page(article)]
            advance(len(batch) - len(missing))
            self._fetch(missing, advance)
            for _ in batch:
                walk.step()
        return True

    def _fetch(self, articles: list[str], advance: progress.Advance) -> None:
        allowed = []
        for article in articles:
            if self._pages.may_fetch(article):
                allowed.append(article)
            else:
                self._state.add_failure(article, ROBOTS_FORBID)
        self._titles.add_aliases(self._state, allowed)
        allowed.sort(key=lambda article: article in self._failed_before)
        for article, outcome in self._fetcher.fetch(allowed):
            if isinstance(outcome, Exception):
                self._fail(article, outcome)
            elif not self._is_page_of(article, outcome):
                self._fail(article, OutsideError(f"The wiki sent {outcome.title!r} in its place"))
            else:
                self._store(article, outcome)
            advance(1)

    def _is_page_of(self, article: str, page: Page) -> bool:
        """The page may have been moved since its title was resolved."""
        return not page.redirect and page.title == self._walk.plan.site.normal_title(article)

    def _store(self, article: str, page: Page) -> None:
        if self._pages.through_api and not self._stored:
            self._state.set_plan(self._walk.plan._replace(through_api=True))
        self._state.add_page(article, page)
        self._stored += 1
        self._failures_in_a_row = 0
        if self._stored >= GROWTH_BETWEEN_WRITES * self._written:
            self._outputs.write(self._state)
            self._written = self._stored

    def _fail(self, article: str, error: Exception) -> None:
        about_the_page = isinstance(error, SixhopError)
        if not about_the_page or isinstance(error, UnavailableError | WorkersError):
            raise error
        self._state.add_failure(article, str(error).removesuffix(f". {ADVICE}"))
        # Pages that failed in an earlier run do not count, or they could bar every later one.
        is_new = article not in self._failed_before
        self._failures_in_a_row += is_new
        if is_new and isinstance(error, SilenceError):  # Each further page would take a minute.
            raise error
        if self._failures_in_a_row >= FAILURES_IN_A_ROW:
            raise OutsideError(f"{FAILURES_IN_A_ROW} pages in a row failed. {error}")

    def _save_for_later(self) -> str | None:
        if not self._state.count_pages():
            return None
        pages = len(self._outputs.write(self._state).processed)
        return f"Pages saved in {self._outputs.graph}: {pages:,}. The same command resumes"

    def _finish(self) -> Crawl:
        failures, start = self._state.failures(), self._walk.plan.start
        if not self._stored:
            raise OutsideError(f"Cannot crawl from {start!r}. {failures[start]}. {ADVICE}")
        walk = self._outputs.write(self._state)
        pending = walk.pending
        assert self._outputs.written
        return Crawl(
            graph=Graph(self._outputs.written),
            state=self._outputs.state,
            fetched=self._stored - self._stored_before,
            failed={title: failures[title] for title, _, _ in pending if title in failures},
            processed=list(walk.processed.values()),
            pending=pending,
            growth=walk.growth,
        )
