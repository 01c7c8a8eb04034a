"""A whole graph file with its live wiki, which supplies the text that the file lacks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from sixhop.backends.file import FileBackend
from sixhop.backends.link_backend import OF_FILES, LinkSearch
from sixhop.backends.link_source import Link, LinkSource, Replies, Reply, Restrictions, Subset
from sixhop.backends.live import LiveBackend
from sixhop.backends.live_pages import LivePages
from sixhop.base.sides import FORWARD
from sixhop.mediawiki.network.api import Api
from sixhop.query.backend import MissingPageError, Search, Sweeps
from sixhop.query.features import Feature, require
from sixhop.query.rules import Rules
from sixhop.store.links.link_set import LinkSet
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin

NODES_PER_REPLY = 64
FROM_THE_WIKI = (Feature.WHY, Feature.FIRST_LINK, Feature.TEXT_LINKS)


class WikiAndFileBackend:
    """Searches are the file's, and go around any link that a live page turns out to lack.

    Without the file's own text links, those are told on the live pages too.
    """

    def __init__(self, file: FileBackend, live: LiveBackend) -> None:
        self._file, self._live = file, live
        self.pages = _PagesOfFile(live.api, file)
        self.name, self.label, self.redirect = file.name, file.label, file.redirect
        self.resolve, self.look_up, self.suggest = file.resolve, file.look_up, file.suggest
        self.description, self.tags, self.tagged = file.description, file.tags, file.tagged
        self.suggest_tags, self.names_of = file.suggest_tags, file.names_of
        self.cheapest = self.row_rules = live.cheapest

    @property
    def requests(self) -> int:
        return self._live.requests

    @property
    def origin(self) -> Origin:
        """A file that is known to be out of date may lack a shorter path too."""
        origin, note = self._file.origin, "the file's links, with text from the wiki"
        if self._live.api.cached_at:
            note = f"the file's links, with text {self._live.origin.note}"
        if self.pages.changed:
            note = "out of date, so searched around links that the wiki no longer has"
        return replace(
            origin, note=note, partial=bool(self.pages.changed), cached_at=self._live.api.cached_at
        )

    def lacks(self, feature: Feature) -> bool:
        if feature in OF_FILES - {Feature.NATURAL}:  # These are asked of the graph alone.
            return True
        return feature not in FROM_THE_WIKI and self._file.lacks(feature)

    def link_set(self, name: str | None) -> str:
        return name if name == "text" else self._file.link_set(name)

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> Search:
        if rules.only_links:
            require(self, Feature.LINK_COLUMNS)
        live_text = self._needs_live_text(rules)
        if not (live_text or self.pages.changed):
            return self._file.search(rules, stops)
        one_way = replace(rules, any_direction=False, links=None if live_text else rules.links)
        compiled = self._file.search(one_way)

        def banned(nodes: list[int]) -> list[int]:
            return np.compress(compiled.bans(np.array(nodes, np.int64)), nodes).tolist()

        bans, changed = [Subset(banned)] * rules.bans, self.pages.changed
        restrictions = (
            _InText(bans, self.pages, rules.limit)
            if live_text
            else Restrictions(bans, limit=rules.limit, only={**changed})
        )
        restrictions.any_direction = rules.any_direction
        return LinkSearch(_FileSource(compiled.links), self, restrictions, stops)

    def sweeps(self, rules: Rules) -> Sweeps | None:
        is_of_file = not (rules.only_links or self._needs_live_text(rules) or self.pages.changed)
        return self._file.sweeps(rules) if is_of_file else None

    def _needs_live_text(self, rules: Rules) -> bool:
        return rules.links == "text" and self._file.lacks(Feature.TEXT_LINKS)

    def numbers(self, nodes: Sequence[int]) -> list[int]:
        return [*nodes]

    def node(self, number: int) -> int:
        return number


class _PagesOfFile(LivePages):
    """`changed` has the links of each page that was found to lack a link on a path."""

    def __init__(self, api: Api, file: FileBackend) -> None:
        super().__init__(api)
        self._file = file
        self.changed: dict[int, set[int]] = {}

    def confirm(self, paths: Sequence[Sequence[str]]) -> bool:
        links = dict.fromkeys(link for path in paths for link in pairwise(path))
        broken = {self._file.names.exact_node(link[0]) for link in links if not self._shows(*link)}
        new = broken - self.changed.keys()
        self.changed |= {node: self.linked(node, in_text=False) for node in new}
        return not new

    def linked(self, node: int, *, in_text: bool) -> set[int]:
        """Return the file's nodes that a live page links to, even if they have been moved since."""
        names = self._file.names
        links = self.links(names.strings[node], in_text=in_text)
        found = {*map(names.exact_node, links.values())}
        as_written = {title: names.exact_node(title) for title in links}
        moved = {n for title, n in as_written.items() if n != UNKNOWN and names.strings[n] == title}
        return (found | moved) - {UNKNOWN}

    def gone(self, node: int) -> set[int]:
        """Return the file's links from a node that its live page does not have."""
        in_file = self._file.links().neighbours(FORWARD, [node]).tolist()
        return set(in_file) - self.linked(node, in_text=False)

    def _shows(self, source: str, target: str) -> bool:
        try:
            page = self.article(source)
        except MissingPageError:
            return False
        return any(map(self.leads_to(page, target), (link.target for link in page.links)))


class _InText(Restrictions[int]):
    """A link that is gone stays until a path takes it, since only then does it matter."""

    def __init__(self, bans: Sequence[Subset[int]], pages: _PagesOfFile, limit: int) -> None:
        super().__init__(
            bans, lambda node: pages.linked(node, in_text=True) | pages.gone(node), limit
        )
        self._pages = pages

    def look_at(self, links: Sequence[Link[int]]) -> None:
        super().look_at(links)
        pages, gone = self._pages, cache(self._pages.gone)
        for tail, head in links:
            if tail in self.only and head in gone(tail):
                pages.changed[tail] = self.only[tail] = pages.linked(tail, in_text=True)


class _FileSource(LinkSource[int]):
    """For the Python search, which can go around links that turn out to be wrong."""

    def __init__(self, links: LinkSet) -> None:
        self._links = links

    def links(self, side: int, nodes: Sequence[int]) -> Replies[int]:
        for start in range(0, len(nodes), NODES_PER_REPLY):
            batch = nodes[start : start + NODES_PER_REPLY]
            groups = [(node, self._links.neighbours(side, [node]).tolist()) for node in batch]
            yield Reply(groups, sum(len(near) for _, near in groups), len(batch))

    def cost(self, side: int, nodes: Sequence[int]) -> float:
        return int(self._links.degrees(side, [*nodes]).sum())
