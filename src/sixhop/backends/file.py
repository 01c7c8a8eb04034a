"""A graph file as a backend."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from sixhop.backends.compiled_search import CompiledSearch, Memory, marks_of
from sixhop.backends.ruled_links import RuledLinks
from sixhop.base.errors import InputError, UnknownNameError
from sixhop.base.rule_table import ALL_PATHS, Effect
from sixhop.base.sides import BACKWARD
from sixhop.base.typedefs import Name
from sixhop.kernels.spans import Spans
from sixhop.mediawiki import kinds
from sixhop.query.backend import MissingPageError, Pages
from sixhop.query.bans import (
    REMEMBERED_RULES,
    Listed,
    ListSelector,
    biggest_hubs,
    scan_names,
    tagged_nodes,
)
from sixhop.query.features import Feature, lacks_by_language, require
from sixhop.query.link_rules import RowRules
from sixhop.query.nearest import eligible
from sixhop.query.neighbours import details_of
from sixhop.query.rules import NO_RULES, Rules, checked, with_effects
from sixhop.store.columns.tags import Tags
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DESCRIPTION, DISAMBIGUATION, TAGS, Column
from sixhop.store.links.first_links import FirstLinks
from sixhop.store.links.link_set import NO_NODES, LinkSet
from sixhop.store.links.rows import Rows
from sixhop.store.names.index import AMBIGUOUS, Names, Suggestion, as_text
from sixhop.store.names.strings import UNKNOWN, Strings
from sixhop.store.origin import Kind

if TYPE_CHECKING:
    import pyarrow as pa

    from sixhop.backends.cheapest_search import CheapestSearch
    from sixhop.backends.sweeps import CompiledSweeps
    from sixhop.kernels.costs.labels import Labels
    from sixhop.mediawiki.markup.article import Article
    from sixhop.store.columns.texts import Texts


MAX_CHOICES = 200  # Described, for a name that matches several nodes.


class FileBackend:
    """It keeps no state of a question, and so serves all questions and threads.

    Reading ahead is off while it is first entered, so that one query reads 1 MB from disk and not
    50. Whoever goes on to ask more is better served by having the file read in bulk.
    """

    requests: int | None = None

    def __init__(self, file: GraphFile) -> None:
        self.file, self.origin, self.names = file, file.info.origin, Names(file)
        self.name, self.names_of, self.label = self.names.name, self.names.of, self.names.label
        self.redirect, self.link_set = self.names.redirect, file.info.link_set
        self.fingerprint = file.container.fingerprint
        self.lacks: Callable[[Feature], bool] = cache(self._lacks)
        self._selector, self._is_first = _FileSelector(self), True
        self._idle: list[Memory] = []
        self._unruled = CompiledSearch(self.links(), self._idle)
        self._ruled = lru_cache(REMEMBERED_RULES)(self._new_search)
        self._ruled_links = RuledLinks(self.names, self._forget_searches)
        self._idle_labels: list[Labels] = []
        self._cheapest = lru_cache(REMEMBERED_RULES)(self._new_cheapest)
        self.row_rules = lru_cache(REMEMBERED_RULES)(self._new_row_rules)
        self._tagged = lru_cache(REMEMBERED_RULES)(self._selector.with_tags)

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
        from sixhop.store.columns.texts import Texts

        require(self, Feature.WHY)
        return Texts(self.file)

    @cached_property
    def first_links(self) -> FirstLinks:
        require(self, Feature.FIRST_LINK)
        return FirstLinks(self.file)

    @cached_property
    def _sweeps(self) -> "CompiledSweeps":
        from sixhop.backends.sweeps import CompiledSweeps

        def tagged(rules: Rules, tags: Sequence[str]) -> np.ndarray:
            return eligible(self, rules, self.tagged(tags, rules.tag_depth))

        return CompiledSweeps(self.file.info.nodes, self._unmerged, tagged)

    @cached_property
    def tag_index(self) -> Tags:
        return Tags(self.file)

    @cached_property
    def _descriptions(self) -> Strings | None:
        info = self.file.info
        return (
            Strings(self.file, DESCRIPTION.section, info.nodes)
            if DESCRIPTION in info.columns
            else None
        )

    def description(self, node: int) -> str | None:
        return self._descriptions[node] if self._descriptions else None

    def tags(self, node: int) -> list[str]:
        return self.tag_index.of(node)

    def suggest_tags(self, prefix: str, limit: int) -> list[tuple[str, int]]:
        return self.tag_index.complete(prefix, limit)

    def _lacks(self, feature: Feature) -> bool:
        match feature:
            case Feature.WHY:
                return not self.file.info.has_text
            case Feature.FIRST_LINK | Feature.ROADS:
                return not self.file.info.has_first_links
            case Feature.TEXT_LINKS:
                return "text" not in self.file.info.link_sets
            case Feature.LINK_COLUMNS:
                return self.file.info.rows is None
            case Feature.TAGS:
                return TAGS not in self.file.info.columns
            case Feature.DISAMBIGUATION:
                return not len(self.of_kind(kinds.DISAMBIGUATION))
        return lacks_by_language(self.origin, feature)

    def links(self, name: str | None = None) -> LinkSet:
        return LinkSet(self.file, self.link_set(name))

    def column(self, column: Column, nodes: np.ndarray | None = None) -> "pa.Array":
        from sixhop.store.columns.values import read_column

        return read_column(self.file, column, nodes)

    def of_kind(self, kind: str) -> np.ndarray:
        return self._selector.of_kind(kind).nodes

    def resolve(self, names: Sequence[Name]) -> list[int]:
        try:
            return [*map(self.names.node, names)]
        except UnknownNameError as error:
            if error.ambiguous:
                choices = (
                    details_of(self, self.names.node(name))
                    for name in error.suggestions[:MAX_CHOICES]
                )
                error.add_note("\n".join(f"  {choice}" for choice in choices))
            raise

    def look_up(
        self, names: "Sequence[Name] | pa.ChunkedArray", ambiguous: int = UNKNOWN
    ) -> np.ndarray:
        if isinstance(names, list | tuple):
            nodes = self.names.identify(Spans.of(map(as_text, names)))
        else:
            from sixhop.tables import as_spans

            nodes = np.concatenate([NO_NODES, *map(self.names.identify, as_spans(names))])
        nodes[nodes == AMBIGUOUS] = ambiguous
        return nodes

    def suggest(self, prefix: str, limit: int, typed_first: bool) -> list[Suggestion]:
        return [found for _, found in self.names.suggest(prefix, limit, typed_first)]

    def tagged(self, tags: Sequence[str], depth: int = 0) -> Listed:
        return self._tagged(tuple(tags), depth)

    def search(self, rules: Rules, stops: Sequence[int] = ()) -> CompiledSearch:
        if rules is NO_RULES:
            return self._unruled
        return self._ruled(rules).sparing(stops) if stops else self._ruled(rules)

    def cheapest(self, rules: Rules, stops: Sequence[int] = ()) -> "CheapestSearch":
        return self._cheapest(rules).sparing(stops) if stops else self._cheapest(rules)

    def is_ready_for(self, rules: Rules) -> bool:
        if rules.measure:
            return with_effects(rules, Effect.LINKS, Effect.COST) in self._ruled_links
        chosen = with_effects(rules, Effect.LINK_SET, Effect.LINKS)
        return not self._changes_links(rules) or chosen in self._ruled_links

    def _changes_links(self, rules: Rules) -> bool:
        return bool(rules.only_links) or (rules.any_direction and self.file.info.directed)

    def sweeps(self, rules: Rules) -> "CompiledSweeps | None":
        return None if rules.measure else self._sweeps

    def _new_search(self, rules: Rules) -> CompiledSearch:
        links = self.links(checked(rules, ALL_PATHS).links)
        marks = marks_of(self._selector.selections(rules), links.nodes) if rules.bans else None
        self._check_direction(rules)
        if self._changes_links(rules):
            chosen = with_effects(rules, Effect.LINK_SET, Effect.LINKS)
            rows = self.row_rules(chosen) if rules.only_links else None
            links = self._ruled_links.chosen(links, chosen, rows)
        return CompiledSearch(links, self._idle, marks, rules.limit)

    def _unmerged(self, rules: Rules) -> tuple[CompiledSearch, int]:
        """Return a search that keeps to direction, and in how many directions to read its lists."""
        if not rules.any_direction:
            return self.search(rules), 1
        self._check_direction(rules)
        return self.search(replace(rules, any_direction=False)), 1 + self.file.info.directed

    def _check_direction(self, rules: Rules) -> None:
        if rules.any_direction and self.origin.lacks_links_in:
            raise InputError(
                f"{self.origin.name} is a crawl, which lacks the pages that only link into it."
                " For --any-direction or `among`, ask the wiki with --live, or import its dump"
            )

    def _new_cheapest(self, rules: Rules) -> "CheapestSearch":
        from sixhop.backends.cheapest_search import CheapestSearch

        measured = with_effects(rules, Effect.LINKS, Effect.COST)
        plain = self.search(with_effects(rules, Effect.BANS, Effect.LINK_SET, Effect.LENGTH))
        costs = self._ruled_links.measured(plain.links, measured, self.row_rules(measured))
        return CheapestSearch(costs, plain, self._idle_labels)

    def _new_row_rules(self, rules: Rules) -> RowRules:
        require(self, Feature.LINK_COLUMNS)
        return RowRules(self._rows, rules)

    @cached_property
    def _rows(self) -> Rows:
        return Rows(self.file)

    def _forget_searches(self) -> None:
        self._ruled.cache_clear()
        self._cheapest.cache_clear()


class _FileSelector(ListSelector):
    def __init__(self, backend: FileBackend) -> None:
        super().__init__(backend)
        self._file, self._names, self._links = backend.file, backend.names, backend.links
        self._tags = lambda: backend.tag_index

    def exists(self, name: str) -> bool:
        return self._names.known_node(name) != UNKNOWN

    def named(self, names: Sequence[Name]) -> Listed:
        return Listed(np.array([*map(self._names.node, names)], np.int64))

    def of_kind(self, kind: str) -> Listed:
        if kind != kinds.MAIN_PAGE:
            return super().of_kind(kind)
        title = kinds.main_page(self._file.info.origin.site)  # A pattern would read every title.
        node = self._names.exact_node(title)
        return self.named([title] if node != UNKNOWN and self._names.strings[node] == title else [])

    def scan(self, pattern: str, typed: bool) -> np.ndarray:
        return scan_names(self._names, pattern, typed)

    def disambiguation_pages(self) -> Listed:
        return Listed(self._file.flagged(DISAMBIGUATION))

    def hubs(self, link_set: str | None, count: int) -> Listed:
        return Listed(biggest_hubs(self._names, self._links(link_set).degrees(BACKWARD), count))

    def tagged(self, tags: Sequence[str], depth: int) -> Listed:
        return Listed(tagged_nodes(self._file.info.origin, self._tags(), tags, depth))


class _FilePages:
    unseen_link = (
        "It is not in the article's own text: a navigation box, a footnote, another template or an"
        " edit of the graph adds it."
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

    def confirm(self, paths: Sequence[Sequence[str]]) -> bool:
        return True

    def leads_to(self, page: "Article", target: str) -> Callable[[str], bool] | None:
        link = self._backend.resolve([page.title, target])
        if not self._backend.links().has_links(np.array([link]))[0]:
            raise InputError(f"{page.title} does not link to {target}")
        if self._backend.origin.kind in (Kind.TABLE, Kind.PYTHON):  # Its texts are plain.
            return None
        return lambda title: self._names.exact_node(title) == link[1]

    def first_link(self, title: str) -> str | None:
        if (node := self._names.exact_node(title)) == UNKNOWN:
            raise MissingPageError(title)
        links = self._backend.first_links
        return links.title(int(links.targets(node)))
