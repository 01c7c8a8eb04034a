"""Shards as a backend. No process holds all names, so every shard is asked about its own."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from heapq import nsmallest
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz import fuzz

from sixhop.backends.link_backend import OF_FILES, Leg, LinkBackend, LinkSearch, SubsetSelection
from sixhop.backends.link_source import Restrictions, Subset
from sixhop.base.budget import Meter
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient
from sixhop.cluster import batch
from sixhop.cluster.dispatch import Dispatcher, Result
from sixhop.cluster.manifest import Manifest
from sixhop.cluster.shard import Match, Shard
from sixhop.cluster.source import ShardSource
from sixhop.query.backend import Search, Selection
from sixhop.query.bans import REMEMBERED_RULES, Listed, ListSelector
from sixhop.query.features import Feature, lacks_by_language
from sixhop.query.rules import Rules
from sixhop.store.info import DISAMBIGUATION, TAGS
from sixhop.store.names.index import Suggestion, as_text, unknown_name
from sixhop.store.names.strings import SUGGESTIONS, UNKNOWN, fold

if TYPE_CHECKING:
    import pyarrow as pa

NAMES_AT_ONCE = 1 << 14
LACKING = OF_FILES | {Feature.WHY, Feature.FIRST_LINK, Feature.RANDOM}


class _Directory:
    """Between names and ids. It never asks twice."""

    def __init__(self, dispatcher: Dispatcher, manifest: Manifest) -> None:
        self._dispatcher, self._manifest = dispatcher, manifest
        self._matches: dict[str, list[Match]] = {}
        self._described: dict[int, tuple[Name, str | None]] = {}

    def matches(self, names: Iterable[Name]) -> list[list[Match]]:
        """Return the best matches of each name. It means a node if it has just one."""
        texts = [*map(as_text, names)]
        new = [text for text in dict.fromkeys(texts) if text not in self._matches]
        for start in range(0, len(new), NAMES_AT_ONCE):
            self._look_up(new[start : start + NAMES_AT_ONCE])
        return [self._matches[text] for text in texts]

    def resolve(self, names: Sequence[Name]) -> list[Match]:
        """Return the node that each name means, or raise UnknownNameError."""
        for name, matches in zip(names, found := self.matches(names), strict=True):
            if len(matches) != 1:
                options = [match.alias or str(match.name) for match in matches]
                raise unknown_name(
                    self._manifest.info.origin, as_text(name), options, self._similar
                )
        return [match for (match,) in found]

    def describe(self, ids: Sequence[int]) -> list[tuple[Name, str | None]]:
        unknown = defaultdict(list)
        for id_ in ids:
            if id_ not in self._described:
                unknown[id_ % self._manifest.layout.parts].append(id_)
        for described in self._dispatcher.ask(Shard.describe, unknown).values() if unknown else ():
            self._described |= described
        return [self._described[id_] for id_ in ids]

    def _look_up(self, texts: list[str]) -> None:
        found: dict[str, list[Match]] = {text: [] for text in texts}
        for exact in (True, False):
            if open_texts := [text for text, matches in found.items() if not matches]:
                for text, match in chain(
                    *self._dispatcher.ask_all(Shard.look_up, open_texts, exact)
                ):
                    found[text].append(match)
                    self._described[match.id] = match.name, match.label
        for text, matches in found.items():
            self._matches[text] = sorted(m for m in matches if m.step == min(matches).step)

    def _similar(self, text: str) -> list[str]:
        found = chain(*self._dispatcher.ask_all(Shard.similar, text))
        return nsmallest(SUGGESTIONS, found, key=lambda name: -fuzz.ratio(fold(text), fold(name)))


class ShardSelector(ListSelector):
    """It outlasts a question, so that rules are worked out once."""

    def __init__(self, dispatcher: Dispatcher, manifest: Manifest) -> None:
        self.origin, self._dispatcher, self._manifest = manifest.info.origin, dispatcher, manifest
        super().__init__(self)
        self.bans = lru_cache(REMEMBERED_RULES)(self._bans)

    def _bans(self, rules: Rules) -> list[Subset[int]]:
        return [*map(_subset, self.selections(rules))]

    def lacks(self, feature: Feature) -> bool:
        info = self._manifest.info
        if feature == Feature.DISAMBIGUATION:
            return DISAMBIGUATION not in info.columns or not len(self.disambiguation_pages().nodes)
        if feature == Feature.TAGS:
            return TAGS not in info.columns
        if feature == Feature.TEXT_LINKS:
            return "text" not in info.link_sets
        return feature in LACKING or lacks_by_language(self.origin, feature)

    def exists(self, name: str) -> bool:
        return len(_Directory(self._dispatcher, self._manifest).matches([name])[0]) == 1

    def named(self, names: Sequence[Name]) -> Listed:
        matches = _Directory(self._dispatcher, self._manifest).resolve(names)
        return Listed(np.array([match.id for match in matches], np.int64))

    def scan(self, pattern: str, typed: bool) -> np.ndarray:
        return np.concatenate(self._dispatcher.ask_all(Shard.scan, pattern, typed))

    def disambiguation_pages(self) -> Listed:
        return Listed(np.concatenate(self._dispatcher.ask_all(Shard.flagged, DISAMBIGUATION)))

    def hubs(self, link_set: str | None, count: int) -> Listed:
        link_set = self._manifest.info.link_set(link_set)
        hubs = nsmallest(count, chain(*self._dispatcher.ask_all(Shard.hubs, link_set, count)))
        return Listed(np.array([id_ for _, _, id_ in hubs], np.int64))

    def tagged(self, tags: Sequence[str], depth: int) -> Listed:
        return Listed(np.concatenate(self._dispatcher.ask_all(Shard.tagged, tags, depth)))


def _subset(listed: Listed) -> Subset[int]:
    subset = Subset.of(listed.nodes.tolist())
    return subset.complement() if listed.but else subset


class ShardBackend(LinkBackend[int]):
    def __init__(
        self, dispatcher: Dispatcher, manifest: Manifest, selector: ShardSelector, meter: Meter
    ) -> None:
        super().__init__(manifest.info.origin, meter)
        self._dispatcher, self._manifest, self._selector = dispatcher, manifest, selector
        self._directory = _Directory(dispatcher, manifest)

    def lacks(self, feature: Feature) -> bool:
        return self._selector.lacks(feature)

    def link_set(self, name: str | None) -> str:
        return self._manifest.info.link_set(name)

    def nodes_named(self, names: Sequence[Name]) -> list[int]:
        return [match.id for match in self._directory.resolve(names)]

    def nodes_if_named(self, names: Sequence[Name]) -> list[int | None]:
        return [
            found[0].id if len(found) == 1 else None for found in self._directory.matches(names)
        ]

    def look_up(
        self, names: "Sequence[Name] | pa.ChunkedArray", ambiguous: int = UNKNOWN
    ) -> np.ndarray:
        listed = names if isinstance(names, Sequence) else names.to_pylist()
        several = [len(found) > 1 for found in self._directory.matches(listed)]
        return np.where(several, ambiguous, super().look_up(listed))

    def describe(self, nodes: Sequence[int]) -> list[tuple[Name, str | None]]:
        return self._directory.describe(nodes)

    def redirect(self, name: Name) -> str | None:
        return self._directory.resolve([name])[0].alias

    def description(self, node: int) -> str | None:
        return self._about(Shard.description, node)

    def tags(self, node: int) -> list[str]:
        return self._about(Shard.tags_of, node)

    def suggest_tags(self, prefix: str, limit: int) -> list[tuple[str, int]]:
        """Count the largest tags of each shard on all, until no other tag can be larger."""
        wanted = limit
        while wanted > 0:
            lists = self._dispatcher.ask_all(Shard.largest_tags, prefix, wanted := 4 * wanted)
            tags = sorted({tag for tag, _ in chain(*lists)}, key=lambda tag: (fold(tag), tag))
            sizes = np.sum(self._dispatcher.ask_all(Shard.tag_sizes, tags), axis=0).tolist()
            largest = nsmallest(limit, zip(tags, sizes, strict=True), key=lambda tag: -tag[1])
            most_of_others = sum(own[-1][1] for own in lists if len(own) == wanted)
            if not largest or largest[-1][1] >= most_of_others:
                return largest
        return []

    def _about(self, method: Callable[[Shard, int], Result], node: int) -> Result:
        own, shard = divmod(self.node(node), self._manifest.layout.parts)
        return self._dispatcher.ask(method, {shard: own})[shard]

    def suggest(self, prefix: str, limit: int, typed_first: bool) -> list[Suggestion]:
        found = chain(*self._dispatcher.ask_all(Shard.starting_with, prefix, limit, typed_first))
        return [
            suggestion for _, suggestion in nsmallest(limit, found, key=lambda ranked: ranked[0])
        ]

    def tagged(self, tags: Sequence[str], depth: int = 0) -> Selection:
        return SubsetSelection(_subset(self._selector.with_tags(tags, depth)), self)

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> Search:
        source = ShardSource(self._dispatcher, self._manifest, self.link_set(rules.links))
        bans = self._selector.bans(rules)
        either_way = rules.any_direction and self._manifest.info.directed
        return _ShardSearch(source, self, Restrictions(bans, None, rules.limit, either_way), stops)


class _ShardSearch(LinkSearch[int]):
    _source: ShardSource

    def distances(self, sources: np.ndarray, targets: np.ndarray, client: DaskClient) -> np.ndarray:
        if self._restrictions.any_direction:  # A batch asks the shards for one direction.
            return super().distances(sources, targets, client)
        pairs = [*zip(map(self._node, sources), map(self._node, targets), strict=True)]
        self._source.distinct = True
        return batch.distances(self._source, pairs, self._ruled, self._limit)

    def routes(self, source: int, targets: Sequence[int]) -> list[list[int] | None]:
        self._source.distinct = False  # Each target needs its own links.
        return super().routes(source, targets)

    def detour(self, route: list[int], fork: int, avoided: list[int]) -> list[int] | None:
        self._source.distinct = False  # The one link that a shard names might be a closed one.
        return super().detour(route, fork, avoided)

    def _shortest(
        self, starts: list[int], goals: list[int], limit: int, *, every_path: bool
    ) -> Leg[int] | None:
        self._source.distinct = not every_path
        return super()._shortest(starts, goals, limit, every_path=every_path)
