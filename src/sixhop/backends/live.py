"""A live wiki as a backend."""

import hashlib
import json
import math
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

from sixhop.backends.file import FileBackend
from sixhop.backends.link_backend import (
    OF_FILES,
    Leg,
    LinkBackend,
    LinkSearch,
    NameSelector,
    SubsetSelection,
)
from sixhop.backends.link_source import LinkSource, Replies, Reply, Restrictions, Subset
from sixhop.backends.live_pages import LivePages
from sixhop.base import budget, progress
from sixhop.base.sides import FORWARD
from sixhop.base.typedefs import Name
from sixhop.mediawiki.network import live_links, live_tags, live_titles
from sixhop.mediawiki.network.api import MAX_TITLES, Api, title_batches
from sixhop.mediawiki.network.cache import Cache
from sixhop.mediawiki.network.live_links import Found
from sixhop.mediawiki.network.live_pages import EXTRACTS_PER_REQUEST, descriptions
from sixhop.query.backend import Search, Selection
from sixhop.query.bans import unknown_tag
from sixhop.query.features import Feature
from sixhop.query.rules import Rules
from sixhop.store.names.index import Suggestion
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Kind, Origin

LINKS_PER_REQUEST = 500
ASSUMED_DEGREE, ASSUMED_ALIASES = 100, 1.5
Result = TypeVar("Result")
_KINDS = ("outgoing", "incoming")
_LISTERS = (live_links.outgoing, live_links.incoming)


class LiveBackend(LinkBackend[str]):
    """`held` is a crawl of the wiki. Its pages are not fetched if the wiki is still as it was."""

    lacking = OF_FILES | {Feature.HUBS}

    def __init__(self, api: Api, meter: budget.Meter, held: FileBackend | None = None) -> None:
        if held and not api.status.confirms(held.origin.wiki_state, held.origin.as_of):
            held = None
        super().__init__(Origin(api.site.name, site=api.site, kind=Kind.LIVE), meter)
        self.api, self._held, self._source = api, held, LiveSource(api, held)

    @property
    def origin(self) -> Origin:
        """It is called live only while all that the question has used was fetched for it."""
        api, url = self.api, self.api.site.article_url
        times = [api.status.time_at(api.cached_at)] if api.cached_at else []
        note = f"live at {url}"
        if api.cached_at:
            note = f"cached {progress.duration(max(time.time() - api.cached_at, 0))} ago from {url}"
        if self._held:
            times += filter(None, [self._held.origin.as_of])
            note = f"from {url}, with the pages in {self._held.origin}"
        return replace(
            self._origin, note=note, as_of=min(times, default=None), cached_at=api.cached_at
        )

    @cached_property
    def pages(self) -> LivePages:
        return LivePages(self.api)

    def lacks(self, feature: Feature) -> bool:
        if feature == Feature.DISAMBIGUATION:
            return not self.api.status.marks_disambiguation
        return super().lacks(feature)

    def nodes_named(self, names: Sequence[Name]) -> list[str]:
        articles = [article for _, article in live_titles.resolve(self.api, names)]
        self.api.known.update(zip(articles, articles, strict=True))
        return articles

    def nodes_if_named(self, names: Sequence[Name]) -> list[str | None]:
        return live_titles.look_up(self.api, names)

    def describe(self, nodes: Sequence[str]) -> list[tuple[Name, str | None]]:
        return [(title, None) for title in nodes]

    def redirect(self, name: Name) -> str | None:
        ((title, article),) = live_titles.resolve(self.api, [name])
        return title if title != article else None

    def suggest(self, prefix: str, limit: int, typed_first: bool) -> list[Suggestion]:
        titles = live_titles.similar_titles(self.api, prefix.strip())[:limit]
        return [{"name": title, "label": None, "redirect": None} for title in titles]

    def description(self, node: int) -> str | None:
        return descriptions(self.api, self._met_with(node))[self.node(node)]

    def tags(self, node: int) -> list[str]:
        categories = live_tags.categories_of(self.api, self._met_with(node))[self.node(node)]
        return sorted(name for name, hidden in categories.items() if not hidden)

    def suggest_tags(self, prefix: str, limit: int) -> list[tuple[str, int]]:
        found = live_tags.starting_with(self.api, prefix)[:limit]
        return [(category.name, category.pages) for category in found]

    def bans(self, rules: Rules) -> list[Subset[str]]:
        return [*_LiveSelector(self).selections(rules)]

    def tagged(self, tags: Sequence[str], depth: int = 0) -> Selection:
        return SubsetSelection(_LiveSelector(self).with_tags(tags, depth), self)

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> Search:
        in_text = self.pages.text_links if self.link_set(rules.links) == "text" else None
        restrictions = Restrictions(self.bans(rules), in_text, rules.limit, rules.any_direction)
        search = _CachedSearch(self._source, self, restrictions, stops)
        avoided = [
            (a.pattern, a.flags) if isinstance(a, re.Pattern) else repr(a) for a in rules.avoid
        ]
        search.cache = self.api.cache
        search.key = [
            self._held and self._held.fingerprint,
            avoided,
            repr(replace(rules, avoid=())),
        ]
        return search

    def _met_with(self, node: int) -> list[str]:
        """A question about one node is usually put to the others too, in the same request."""
        start = node - node % EXTRACTS_PER_REQUEST
        return self._nodes[start : start + EXTRACTS_PER_REQUEST]


class _LiveSelector(NameSelector[str]):
    def __init__(self, backend: LiveBackend) -> None:
        super().__init__(
            backend, lambda title: bool(backend.pages.find(title)), backend.nodes_named
        )
        self._api = backend.api

    def disambiguation_pages(self) -> Subset[str]:
        return Subset(partial(live_titles.disambiguation_pages, self._api), costly=True)

    def tagged(self, tags: Sequence[str], depth: int) -> Subset[str]:
        categories = [*dict.fromkeys(each for tag in tags for each in self._categories(tag))]
        if (members := live_tags.members(self._api, categories, depth)) is not None:
            return Subset.of(members)
        return Subset(partial(live_tags.in_any, self._api, categories, depth), costly=True)

    def all_but(self, selection: Subset[str]) -> Subset[str]:
        """Nearly every path found would fail this ban, so it cannot wait for them."""
        return super().all_but(selection)._replace(costly=False)

    def _categories(self, tag: str) -> list[live_tags.Category]:
        if found := live_tags.spellings(self._api, tag):
            return found
        raise unknown_tag(self._backend.origin, tag, live_tags.similar(self._api, tag))


class _CachedSearch(LinkSearch[str]):
    """A search stops in the middle of lists, which cannot be cached. Its result can."""

    cache: Cache
    key: list[object]  # All that the result depends on, but for the nodes.

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        def find() -> list[str] | None:
            found = LinkSearch.detour(self, route, fork, avoided)
            return [*map(self._node, found)] if found else None

        asked = [[*map(self._node, route)], fork, sorted(map(self._node, avoided))]
        return self._numbers(titles) if (titles := self._cached(asked, find)) else None

    def _shortest(
        self, starts: list[str], goals: list[str], limit: int, *, every_path: bool
    ) -> Leg[str] | None:
        find = partial(super()._shortest, starts, goals, limit, every_path=every_path)
        leg = self._cached([starts, goals, limit, every_path], find)
        return Leg(*leg) if leg else None

    def _cached(self, asked: list[object], find: Callable[[], Result]) -> Result:
        key = hashlib.sha256(json.dumps([self.key, self._stops, asked]).encode()).hexdigest()
        if not (stored := self.cache.get("search", [key])):
            self.cache.put("search", stored := {key: find()})
        return stored[key]


class LiveSource(LinkSource[str]):
    """The cost of everything is counted in requests."""

    def __init__(self, api: Api, held: FileBackend | None = None) -> None:
        self.api, self._held = api, held
        # For each side, how many articles and links have been listed, from a guess to start with.
        self._seen = [[1, ASSUMED_DEGREE], [1, ASSUMED_DEGREE]]

    def links(self, side: int, nodes: Sequence[str]) -> Replies[str]:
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

    def cost(self, side: int, nodes: Sequence[str]) -> float:
        """A reply of links takes a second request to resolve, and a batch to follow redirects."""
        missing = len(nodes) - len(self._at_hand(side, nodes))
        articles, links = self._seen[side]
        pages, batches = (
            missing * links / articles / LINKS_PER_REQUEST,
            math.ceil(missing / MAX_TITLES),
        )
        if side == FORWARD:
            return math.ceil(max(pages, batches)) * min(missing, 2)
        return math.ceil(max(pages, batches)) + batches

    def between(self, tails: Sequence[str], heads: Sequence[str]) -> Replies[str]:
        return _replies(live_links.between(self.api, list(tails), list(heads)))

    def cost_between(self, tails: Sequence[str], heads: Sequence[str]) -> float:
        titles = len(heads) * (1 + ASSUMED_ALIASES)
        return (math.ceil(len(tails) / MAX_TITLES) + 1) * math.ceil(titles / MAX_TITLES)

    def _held_links(self, title: str) -> list[str] | None:
        """Return a page's links if the partial graph holds them all."""
        file = self._held
        if not file or file.lacks(Feature.WHY):
            return None
        if (node := file.names.exact_node(title)) == UNKNOWN:
            return None
        links = file.pages.article(file.names.strings[node]).links
        targets = [file.names.exact_node(link.target) for link in links]
        return None if UNKNOWN in targets else [file.names.strings[target] for target in targets]

    def _at_hand(self, side: int, nodes: Sequence[str]) -> Found:
        held = {
            node: links
            for node in nodes
            if side == FORWARD and (links := self._held_links(node)) is not None
        }
        found = held | self.api.cache.get(
            _KINDS[side], [node for node in nodes if node not in held]
        )
        self.api.known.update((title, title) for links in found.values() for title in links)
        return found

    def _count(self, side: int, lists: Found) -> None:
        seen = self._seen[side]
        seen[:] = seen[0] + len(lists), seen[1] + sum(map(len, lists.values()))


def _replies(parts: Iterator[Found]) -> Replies[str]:
    meter = budget.current()
    before = meter.requests
    for found in parts:
        yield Reply(list(found.items()), meter.requests - before, 0)
        before = meter.requests
