"""A live wiki as a link source. The cost of everything is counted in requests."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sixhop import budget
from sixhop.backends.link_source import Banned, Corrections, LinkSource, Replies, Reply
from sixhop.backends.name_bans import banned_by_name
from sixhop.kernels.search.links import FORWARD
from sixhop.kernels.spans import Spans
from sixhop.mediawiki import kinds
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.network import live_links, live_titles
from sixhop.mediawiki.network.api import MAX_TITLES, Api, title_batches
from sixhop.mediawiki.network.client import NotFoundError
from sixhop.mediawiki.network.live_links import Found
from sixhop.mediawiki.network.live_pages import LivePages
from sixhop.query.rules import Rules
from sixhop.store.graph_file import check_link_set_name
from sixhop.store.origin import Origin

LINKS_PER_REQUEST = 500
ASSUMED_DEGREE, ASSUMED_ALIASES = 100, 1.5
_KINDS = ("outgoing", "incoming")
_LISTERS = (live_links.outgoing, live_links.incoming)


class LiveSource(LinkSource):
    """`held` gives an article's outgoing links if they are at hand, as in a crawl, or else None."""

    def __init__(
        self, api: Api, held: Callable[[str], list[str] | None] = lambda _title: None
    ) -> None:
        self.api, self.pages, self._held = api, LivePages(api), held
        self.origin = Origin(api.site.name, note=f"live at {api.site.article_url}", site=api.site)

    def links(self, side: int, nodes: Sequence[Any]) -> Replies:
        at_hand = self._at_hand(side, nodes)
        if at_hand:
            self._count(side, at_hand)
            yield Reply(list(at_hand.items()), 0, 0)
        finished = 0
        for batch in title_batches([node for node in nodes if node not in at_hand]):
            whole: Found = {article: [] for article in batch}
            for reply in _replies(_LISTERS[side](self.api, batch)):
                for article, neighbours in reply.groups:
                    whole.setdefault(article, []).extend(neighbours)
                yield reply
            self.api.cache.put(_KINDS[side], whole)
            self._count(side, whole)
            yield Reply([], 0, len(batch) + len(at_hand) * (finished == 0))
            finished += len(batch)

    def cost(self, side: int, nodes: Sequence[Any]) -> float:
        """A reply of links takes a second request to resolve, and a batch to follow redirects."""
        missing = len(nodes) - len(self._at_hand(side, nodes))
        articles, links = self._seen(side)
        pages, batches = (
            missing * links / articles / LINKS_PER_REQUEST,
            math.ceil(missing / MAX_TITLES),
        )
        if side == FORWARD:
            return math.ceil(max(pages, batches)) * min(missing, 2)
        return math.ceil(max(pages, batches)) + batches

    def between(self, tails: Sequence[Any], heads: Sequence[Any]) -> Replies:
        return _replies(live_links.between(self.api, list(tails), list(heads)))

    def cost_between(self, tails: Sequence[Any], heads: Sequence[Any]) -> float:
        titles = len(heads) * (1 + ASSUMED_ALIASES)
        return (math.ceil(len(tails) / MAX_TITLES) + 1) * math.ceil(titles / MAX_TITLES)

    def resolve(self, names: Sequence[Any]) -> list[Any]:
        articles = [article for _, article in live_titles.resolve(self.api, names)]
        live_links.known_titles(self.api).update(zip(articles, articles, strict=True))
        return articles

    def redirect(self, name: Any) -> str | None:
        ((title, article),) = live_titles.resolve(self.api, [name])
        return title if title != article else None

    def banned(self, rules: Rules) -> Banned | None:
        check_link_set_name(rules.links)
        return banned_by_name(rules, self.api.site, self.resolve, self._exists)

    def correct(self, links: Sequence[tuple[Any, Any]], rules: Rules, known: Corrections) -> None:
        if kinds.DISAMBIGUATION in rules.no:
            known.banned |= live_titles.disambiguation_pages(self.api, [head for _, head in links])
        if rules.links == "text":
            for tail, head in links:
                if tail not in known.only:
                    known.only[tail] = self.text_links(tail)
                if head not in known.only[tail]:
                    return  # The pages further on may no longer matter.

    def text_links(self, article: str) -> set[str]:
        """Return the articles linked from the lead, the body or the infobox of a page."""
        try:
            links = marked.links_in(Spans.of([self.pages.marked_text(article)]))
        except NotFoundError:
            return set()
        leads_to = live_links.linked_titles(self.api, article)
        titles = links.targets.take(links.in_text).strings()
        return {leads_to.get(title) or title for title in titles}

    def _exists(self, title: str) -> bool:
        return any(live_titles.articles_of(self.api, [title]).values())

    def _at_hand(self, side: int, nodes: Sequence[Any]) -> Found:
        held = {
            node: links
            for node in nodes
            if side == FORWARD and (links := self._held(node)) is not None
        }
        found = held | self.api.cache.get(
            _KINDS[side], [node for node in nodes if node not in held]
        )
        live_links.known_titles(self.api).update(
            (title, title) for links in found.values() for title in links
        )
        return found

    def _seen(self, side: int) -> list[int]:
        """How many articles and links this query has listed, from a guess to start with."""
        return budget.current().memo.setdefault((self, side), [1, ASSUMED_DEGREE])

    def _count(self, side: int, lists: Found) -> None:
        seen = self._seen(side)
        seen[:] = seen[0] + len(lists), seen[1] + sum(map(len, lists.values()))


def _replies(parts: Iterator[Found]) -> Replies:
    meter = budget.current()
    before = meter.requests
    for found in parts:
        yield Reply(list(found.items()), meter.requests - before, 0)
        before = meter.requests
