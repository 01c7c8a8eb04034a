"""A whole graph file with its live wiki, which supplies the text that the file lacks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sixhop.backends.file import FileBackend
from sixhop.backends.link_backend import OF_FILES, LinkSearch
from sixhop.backends.link_source import Ban, LinkSource, Replies, Reply, Restrictions
from sixhop.backends.live import LiveBackend
from sixhop.query.backend import Pages, Search
from sixhop.query.features import Feature
from sixhop.query.rules import Rules
from sixhop.store.link_set import LinkSet

NODES_PER_REPLY = 64
FROM_THE_WIKI = (Feature.WHY, Feature.FIRST_LINK, Feature.TEXT_LINKS)


class WikiAndFileBackend:
    """Searches are the file's. Without its own text links, those are checked on the live pages."""

    def __init__(self, file: FileBackend, live: LiveBackend) -> None:
        self._file, self._live = file, live
        self.origin = replace(file.origin, note="with its live pages")
        self.name, self.label, self.redirect = file.name, file.label, file.redirect
        self.resolve, self.look_up, self.suggest = file.resolve, file.look_up, file.suggest

    @property
    def requests(self) -> int:
        return self._live.requests

    @property
    def pages(self) -> Pages:
        return self._live.pages

    def lacks(self, feature: Feature) -> bool:
        if feature in OF_FILES - {Feature.NATURAL}:  # These are asked of the graph alone.
            return True
        return feature not in FROM_THE_WIKI and self._file.lacks(feature)

    def link_set(self, name: str | None) -> str:
        return name if name == "text" else self._file.link_set(name)

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> Search:
        if rules.links != "text" or not self._file.lacks(Feature.TEXT_LINKS):
            return self._file.search(rules, stops)
        compiled = self._file.search(replace(rules, links=None))

        def banned(nodes: list[int]) -> list[int]:
            return np.compress(compiled.bans(np.array(nodes, np.int64)), nodes).tolist()

        restrictions = Restrictions([Ban(banned)] * rules.bans, self._text_links)
        return LinkSearch(_FileSource(compiled.links), self, restrictions, stops)

    def numbers(self, nodes: Sequence[int]) -> list[int]:
        return [*nodes]

    def node(self, number: int) -> int:
        return number

    def _text_links(self, node: int) -> set[int]:
        names = self._file.names
        return {*map(names.exact_node, self._live.pages.text_links(names.strings[node]))}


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
