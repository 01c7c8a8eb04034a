"""A graph file as a backend."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from sixhop.backends.compiled_search import CompiledSearch, Memory
from sixhop.errors import InputError
from sixhop.kernels.search.links import BACKWARD
from sixhop.mediawiki import kinds
from sixhop.query.backend import MissingPageError, Pages
from sixhop.query.bans import REMEMBERED_RULES, ListSelector, scan_names
from sixhop.query.features import Feature, lacks_by_language, require
from sixhop.query.rules import NO_RULES, Rules
from sixhop.store.first_links import FirstLinks
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DISAMBIGUATION, Column
from sixhop.store.link_set import NO_NODES, LinkSet
from sixhop.store.names import UNKNOWN, Names, Suggestion
from sixhop.store.origin import Kind
from sixhop.store.ranking import top
from sixhop.typedefs import Name

if TYPE_CHECKING:
    import pyarrow as pa

    from sixhop.mediawiki.markup.article import Article
    from sixhop.store.texts import Texts


class FileBackend:
    """It keeps no state of a question, and so serves all questions and threads.

    Reading ahead is off while it is first entered, so that one query reads 1 MB from disk and not
    50. Whoever goes on to ask more is better served by having the file read in bulk.
    """

    requests: int | None = None

    def __init__(self, file: GraphFile) -> None:
        self.file, self.origin, self.names = file, file.info.origin, Names(file)
        self.name, self.label = self.names.name, self.names.label
        self.redirect, self.link_set = self.names.redirect, file.info.link_set
        self.fingerprint = file.container.fingerprint
        self._selector, self._is_first = _FileSelector(self), True
        self._idle: list[Memory] = []
        self._unruled = CompiledSearch(self.links(), self._idle)
        self._ruled = lru_cache(REMEMBERED_RULES)(self._new_search)

    def __enter__(self) -> Self:
        if self._is_first:
            self.file.container.read_ahead(False)
        return self

    def __exit__(self, *_error: object) -> None:
        if self._is_first:
            self._is_first = False
            self.file.container.read_ahead()

    @property
    def path(self) -> Path | None:
        return self.file.path and self.file.given_path

    @cached_property
    def pages(self) -> Pages:
        return _FilePages(self)

    @cached_property
    def texts(self) -> "Texts":
        from sixhop.store.texts import Texts  # It needs PyArrow, which searches do not.

        require(self, Feature.WHY)
        return Texts(self.file)

    @cached_property
    def first_links(self) -> FirstLinks:
        require(self, Feature.FIRST_LINK)
        return FirstLinks(self.file)

    def lacks(self, feature: Feature) -> bool:
        match feature:
            case Feature.WHY:
                return not self.file.info.has_text
            case Feature.FIRST_LINK | Feature.ROADS:
                return not self.file.info.has_first_links
            case Feature.TEXT_LINKS:
                return "text" not in self.file.info.link_sets
            case Feature.DISAMBIGUATION:
                return not len(self.of_kind(kinds.DISAMBIGUATION))
        return lacks_by_language(self.origin, feature)

    def links(self, name: str | None = None) -> LinkSet:
        return LinkSet(self.file, self.link_set(name))

    def column(self, column: Column) -> "pa.Array":
        from sixhop.store.columns import read_column

        return read_column(self.file, column)

    def of_kind(self, kind: str) -> np.ndarray:
        return self._selector.of_kind(kind)

    def resolve(self, names: Sequence[Name]) -> list[int]:
        return [*map(self.names.node, names)]

    def look_up(self, names: "pa.ChunkedArray") -> np.ndarray:
        from sixhop.importers.memory import as_spans

        return np.concatenate([NO_NODES, *map(self.names.nodes, as_spans(names))])

    def suggest(self, prefix: str, limit: int, typed_first: bool) -> list[Suggestion]:
        return [found for _, found in self.names.suggest(prefix, limit, typed_first)]

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> CompiledSearch:
        if rules is NO_RULES:
            return self._unruled
        search = self._ruled(rules)
        if not stops or not search.bans(np.array(stops)).any():
            return search
        return CompiledSearch(
            search.links, self._idle, np.setdiff1d(search.banned, np.array(stops), True)
        )

    def _new_search(self, rules: Rules) -> CompiledSearch:
        links = self.links(rules.links)
        if not rules.bans and links.name == self._unruled.links.name:
            return self._unruled
        return CompiledSearch(links, self._idle, self._selector.banned(rules))


class _FileSelector(ListSelector):
    def __init__(self, backend: FileBackend) -> None:
        super().__init__(backend)
        self._file, self._names, self._links = backend.file, backend.names, backend.links

    def exists(self, name: str) -> bool:
        return self._names.known_node(name) != UNKNOWN

    def named(self, names: Sequence[Name]) -> np.ndarray:
        return np.array([*map(self._names.node, names)], np.int64)

    def of_kind(self, kind: str) -> np.ndarray:
        if kind != kinds.MAIN_PAGE:
            return super().of_kind(kind)
        title = kinds.main_page(self._file.info.origin.site)  # A pattern would read every title.
        node = self._names.exact_node(title)
        return (
            np.array([node]) if node != UNKNOWN and self._names.strings[node] == title else NO_NODES
        )

    def scan(self, pattern: str, labels: bool) -> np.ndarray:
        return scan_names(self._names, pattern, labels)

    def disambiguation_pages(self) -> np.ndarray:
        return self._file.flagged(DISAMBIGUATION)

    def hubs(self, link_set: str | None, count: int) -> np.ndarray:
        return np.array(top(self._links(link_set).degrees(BACKWARD), count), np.int64)


class _FilePages:
    unseen_link = (
        "It is not in the article's own text: a navigation box, footnote or other template adds it."
    )

    def __init__(self, backend: FileBackend) -> None:
        self._backend, self._names = backend, backend.names

    def title(self, name: Name) -> str:
        return self._names.strings[self._names.node(name)]

    def find(self, title: str) -> str | None:
        node = self._names.known_node(title)
        return None if node == UNKNOWN else self._names.strings[node]

    def article(self, title: str) -> "Article":
        from sixhop.mediawiki.markup.article import Article

        return Article(
            title, self._backend.texts[self._names.node(title)], self._backend.origin.site
        )

    def leads_to(self, page: "Article", target: str) -> Callable[[str], bool] | None:
        link = self._backend.resolve([page.title, target])
        if not self._backend.links().has_links(np.array([link]))[0]:
            raise InputError(f"{page.title} does not link to {target}")
        if self._backend.origin.kind == Kind.TABLE:  # Its texts are plain.
            return None
        return lambda title: self._names.exact_node(title) == link[1]

    def first_link(self, title: str) -> str | None:
        if (node := self._names.exact_node(title)) == UNKNOWN:
            raise MissingPageError(title)
        links = self._backend.first_links
        return links.title(int(links.targets(node)))
