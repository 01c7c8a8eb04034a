"""What is true of one race on any source: where clicks lead, and how far the goal is."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from sixhop.base.errors import InputError
from sixhop.base.rule_table import RACE, Effect
from sixhop.base.sides import FORWARD
from sixhop.base.typedefs import Name
from sixhop.kernels.parse import marks
from sixhop.mediawiki import kinds
from sixhop.query import routes
from sixhop.query.backend import Backend, MissingPageError, Search, labels_of
from sixhop.query.bans import REMEMBERED_RULES
from sixhop.query.features import Feature
from sixhop.query.ranking import natural_routes
from sixhop.query.rules import Rules, checked, with_effects
from sixhop.query.searchable import Searchable
from sixhop.race.play.moves import MISSES, NO_SUCH_LINK, click_fault
from sixhop.store.names.index import AMBIGUOUS
from sixhop.store.origin import Kind

if TYPE_CHECKING:
    from sixhop.mediawiki.markup.article import Article, Link

PROSE = {marks.PARAGRAPH: "paragraph", marks.HEADING: "heading", marks.LIST_ITEM: "item"}
Phrase = tuple[str, str | None]  # Some words, and the page that they lead to, if it may be clicked.
Prose = list[tuple[str, list[Phrase]]]  # The kind and the runs of each block.


def checked_graph(graph: Searchable) -> Searchable:
    if not isinstance(graph, Searchable):
        raise InputError(f"A race needs a graph, such as Graph.open(...), not {graph!r}")
    return graph


def race_rules(graph: Searchable, rules: Rules | None) -> Rules:
    """Return the rules for a race's searches. On a wiki, the main page is out of bounds.

    `max_distance` limits a player's clicks, and not the search for how far the goal still is.
    """
    return _for_searches(checked(rules, RACE), bool(graph.origin.site))


@lru_cache(REMEMBERED_RULES)
def _for_searches(rules: Rules, on_a_wiki: bool) -> Rules:
    """Games share the result, so that none holds its own copy of a long list of bans."""
    return replace(rules, no=(*rules.no, *[kinds.MAIN_PAGE] * on_a_wiki), max_distance=None)


class Course:
    """It speaks in names, since only a file keeps its numbers from one question to the next.

    It remembers only the distances that it was asked for, and the names that match no page.
    Its `origin` holds for all that it has read so far.
    """

    def __init__(self, graph: Searchable, start: Name, goal: Name, rules: Rules | None) -> None:
        self._graph, self._rules = checked_graph(graph), race_rules(graph, rules)
        self._unbanned = with_effects(self._rules, Effect.LINK_SET, Effect.LINKS)
        self._left: dict[Name, int | None] = {}
        self._invented: set[Name] = set()
        with graph.question() as backend:
            ends = backend.resolve([start, goal])
            self.start, self.goal = map(backend.name, ends)
            self._start_is_banned = backend.search(self._rules).bans(np.array(ends[:1]))[0]
            self.origin = backend.origin

    def pages(self, names: Sequence[Name]) -> list[Name]:
        """Return the page that each name means. An invented name stays as it is."""
        with self._question() as backend:
            nodes = zip(names, self._look_up(backend, names), strict=True)
            return [name if node < 0 else backend.name(node) for name, node in nodes]

    def towards(self, goal: Name) -> "Course":
        """Return the course to another of its `pages`. No route leads to an invented one."""
        course = copy(self)
        course.goal, course._left = goal, {}
        return course

    def click(self, page: Name, name: Name) -> tuple[Name, str | None]:
        """Return the page that `name` means, and why it cannot be clicked on `page`, if so."""
        with self._question() as backend:
            (node,) = self._look_up(backend, [name])
            if node < 0:
                return name, MISSES[node]
            target = backend.name(node)
            if page in self._invented:
                return target, NO_SUCH_LINK
            is_linked = node in self._linked(backend, page)
            is_banned = is_linked and backend.search(self._rules).bans(np.array([node]))[0]
            return target, click_fault(is_linked, is_banned, target in (self.start, self.goal))

    def links(self, page: Name, limit: int | None) -> list[Name]:
        """Return the pages that may be clicked, in an order that owes nothing to the goal."""
        with self._question() as backend:
            return backend.names_of(self._legal(backend, page)[:limit])

    def left(self, page: Name) -> int | None:
        if page not in self._left:
            way = self.way(page, natural=False)
            self._left[page] = len(way) - 1 if way else None
        return self._left[page]

    def way(self, page: Name, natural: bool = True) -> list[Name]:
        """Return a shortest route to the goal, or an empty one."""
        if page in self._invented or self.goal in self._invented:
            return []
        with self._question() as backend:
            search = backend.search(self._rules)
            here, start, goal = backend.resolve([page, self.start, self.goal])
            way = _route(search, here, goal, natural)
            # Searches go around a banned start, but a player may pass through it again.
            if self._start_is_banned and here != start and (home := search.route(here, start)):
                onward = _route(search, start, goal, natural)
                if onward and not 0 < len(way) < len(home) + len(onward):
                    way = home[:-1] + onward
            return [*map(backend.name, way)]

    def labels(self, pages: Iterable[Name]) -> dict[Name, str]:
        with self._question() as backend:
            known = [page for page in dict.fromkeys(pages) if page not in self._invented]
            return labels_of(backend, backend.resolve(known))

    def prose(self, page: Name) -> Prose:
        """Return an article's paragraphs, headings and list items, if the source has them."""
        with self._question() as backend:
            if not (article := _article(backend, page)):
                return []
            legal = set(self._legal(backend, page).tolist())
            if not article.links:
                return [*_blocks(article, *_by_names(backend, article, legal))]
            titles = [*{link.target for link in article.links}]
            nodes = zip(titles, _look_up(backend, titles), strict=True)
            leads_to = {title: str(backend.name(node)) for title, node in nodes if node in legal}
            return [*_blocks(article, article.links, leads_to)]

    @cached_property
    def description(self) -> str | None:
        with suppress(MissingPageError):
            description = self._graph.description(self.goal)
            self.origin = self.origin.weaker(self._graph.origin)
            return description
        return None

    @contextmanager
    def _question(self) -> Iterator[Backend]:
        with self._graph.question() as backend:
            yield backend
            self.origin = self.origin.weaker(backend.origin)

    def _look_up(self, backend: Backend, names: Sequence[Name]) -> list[int]:
        nodes = _look_up(backend, names)
        self._invented.update(name for name, node in zip(names, nodes, strict=True) if node < 0)
        return nodes

    def _linked(self, backend: Backend, page: Name) -> list[int]:
        return routes.neighbours(backend.search(self._unbanned), FORWARD, *backend.resolve([page]))

    def _legal(self, backend: Backend, page: Name) -> np.ndarray:
        linked = np.array(self._linked(backend, page), np.int64)
        start, goal = backend.resolve([self.start, self.goal])
        is_an_end = (linked == start) | (linked == goal)
        return linked[is_an_end | ~backend.search(self._rules).bans(linked)]


def _look_up(backend: Backend, names: Sequence[Name]) -> list[int]:
    """Unlike `resolve`, this does not read all names to suggest others for an unknown one."""
    if backend.origin.kind != Kind.FUNCTION:  # Only a user's function has other types of name.
        names = [str(name).encode(errors="replace").decode() for name in names]
    return backend.look_up([*names], AMBIGUOUS).tolist()


def _route(search: Search, source: int, target: int, natural: bool) -> list[int]:
    if not natural or search.links is None:
        return search.route(source, target) or []
    dag = search.dag(source, target)
    return next(natural_routes(search.links, [dag])) if dag else []


def _article(backend: Backend, page: Name) -> "Article | None":
    try:
        return None if backend.lacks(Feature.WHY) else backend.pages.article(str(page))
    except MissingPageError:
        return None


def _by_names(
    backend: Backend, article: "Article", legal: set[int]
) -> tuple[list["Link"], dict[str, str]]:
    """Plain text marks no links, so it is given one where it names a page that may be clicked."""
    from sixhop.mediawiki.markup.mentions import mentions

    labels = {str(backend.name(node)): backend.label(node) for node in legal}
    names = {name: label or name for name, label in labels.items()}
    return [*mentions(article, names)], {name: name for name in names}


def _blocks(
    article: "Article", links: Sequence["Link"], leads_to: dict[str, str]
) -> Iterator[tuple[str, list[Phrase]]]:
    links_in = {key: [*some] for key, some in groupby(links, lambda link: id(link.block))}
    for block in article.blocks:
        if block.kind in PROSE:
            runs: list[Phrase] = []
            done = 0
            for link in links_in.get(id(block), ()):
                runs += (
                    (block.text[done : link.start], None),
                    (link.words, leads_to.get(link.target)),
                )
                done = link.end
            yield PROSE[block.kind], [*runs, (block.text[done:], None)]
