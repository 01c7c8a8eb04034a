"""The frontier: a breadth-first walk over what the state holds.

Each run walks again from the start, which costs no request. Levels and parents therefore depend
only on the stored pages, and not on the order of replies, on failures or on interruptions.
"""

from collections import deque
from itertools import islice, takewhile
from typing import NamedTuple

from sixhop.crawl.state import Lead, State
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.html import Page


class Limits(NamedTuple):
    depth: int | None
    pages: int | None


class Visit(NamedTuple):
    """A page, its distance from the start, and the first page that was found to link to it."""

    title: str
    level: int
    parent: str | None


class Walk:
    def __init__(self, state: State, limits: Limits) -> None:
        self.plan, self._state, self._limits = state.plan, state, limits
        self.processed: dict[str, Visit] = {}
        self.growth: list[int] = []  # The pages discovered, after each that was processed.
        self._passed: dict[str, Visit] = {}  # Their turn came, but they were not stored.
        self._queue = deque([Visit(self.plan.start, 0, None)])
        self._seen = {self.plan.start}

    @classmethod
    def over_stored_pages(cls, state: State, limits: Limits) -> "Walk":
        walk = cls(state, limits)
        while walk.room(1) and walk.ahead(1):
            walk.step()
        return walk

    @property
    def pending(self) -> list[Visit]:
        """Until its turn comes, a title here may be a redirect that is not yet known as one."""
        return [*self._passed.values(), *self._queue]

    @property
    def discovered(self) -> int:
        return len(self.processed) + len(self._passed) + len(self._queue)

    def room(self, wanted: int) -> int:
        """Return how many of `wanted` more pages the limit allows."""
        limit = self._limits.pages
        return wanted if limit is None else min(wanted, limit - len(self.processed))

    def ahead(self, count: int) -> list[Visit]:
        """Return the next titles that are within the depth."""
        depth = self._limits.depth
        visits = islice(self._queue, count)
        return list(takewhile(lambda visit: depth is None or visit.level <= depth, visits))

    def wanted(self, title: str) -> str | None:
        """Return the article that a title leads to, unless it is banned or has had its turn."""
        article, banned = self._state.lead(title) or Lead(title)
        return None if banned or article in self.processed or article in self._passed else article

    def step(self) -> None:
        """Process the next title if its page is stored, or else pass it by."""
        visit = self._queue.popleft()
        if not (article := self.wanted(visit.title)):
            return
        self._seen.add(article)
        visit = visit._replace(title=article)
        if not (page := self._state.page(article)):
            self._passed[article] = visit
            return
        self.processed[article] = visit
        for title in self._links(page):
            if title not in self._seen:
                self._discover(title, visit)
        self.growth.append(self.discovered)

    def _discover(self, title: str, parent: Visit) -> None:
        if (article := self.wanted(title)) and article not in self._seen:
            self._queue.append(Visit(article, parent.level + 1, parent.title))
            self._seen.add(article)
        self._seen.add(title)

    def _links(self, page: Page) -> list[str]:
        links = marked.links_in(Spans.of([page.marked.decode()]))
        followed = links.in_text if self.plan.links == "text" else slice(None)
        return links.targets.take(followed).strings()
