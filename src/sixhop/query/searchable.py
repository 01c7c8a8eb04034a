"""Every question, asked in the same way of a file, a live wiki, a function and shards."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from sixhop.base.rule_table import AMONG, INDEPENDENT, NEIGHBOURHOOD
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient
from sixhop.query import routes
from sixhop.query.among import Among, among
from sixhop.query.answer import Answer, answer
from sixhop.query.backend import Backend
from sixhop.query.best_first import best_first
from sixhop.query.chains import Chain, follow_first_links
from sixhop.query.features import Feature, reason, require
from sixhop.query.independent import IndependentPaths, independent_paths
from sixhop.query.layers import Layers, layers_of
from sixhop.query.nearest import Nearest, nearest
from sixhop.query.neighbours import (
    Details,
    Listing,
    Neighbourhood,
    description_of,
    details_of,
    listing,
)
from sixhop.query.paths import Path, Paths
from sixhop.query.rules import NO_RULES, Rules, as_tuple, checked, whole_number
from sixhop.query.ties import Tie, ties_of_path
from sixhop.query.why import Hop, explain_path
from sixhop.store.info import Info
from sixhop.store.names.index import Suggestion
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    from sixhop.mediawiki.markup.article import Article

NO_STOPS = ()
_PLACES = range(sys.maxsize)  # No iterator can be sliced further.


class Searchable(ABC):
    """The questions that a `Graph`, a `Wiki`, a `FunctionGraph` and a `ShardedGraph` all answer.

    - `source`, `target` and `name` are each a name, a redirect, a label or a pasted URL.
    - `via` lists required stops, in order.
    - `rules` are `Rules`.

    An unknown name raises `UnknownNameError`, and a spent budget `BudgetError`: never "no path".
    A question that needs what this source lacks raises an `InputError` that says what has it.
    """

    info: Info | None = None  # A live wiki and a function have no counts.

    @abstractmethod
    def question(self, *, batch: bool = False) -> AbstractContextManager[Backend]:
        """Give the backend for one question, or for a `batch` of many."""

    @property
    def origin(self) -> Origin:
        """Where the nodes and links come from."""
        with self.question() as backend:
            return backend.origin

    @cached_property
    def lacks(self) -> dict[str, str]:
        """For each feature or rule that this source lacks, which source would provide it."""
        with self.question(batch=True) as backend:
            return {each: reason(backend.origin, each) for each in Feature if backend.lacks(each)}

    def distance(
        self,
        source: Name,
        target: Name,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
    ) -> float | None:
        """Return the number of links on a shortest path, or None.

        Under a cost or a strength, return the total cost of the cheapest path.
        """
        with self.question() as backend:
            stops, rules = backend.resolve(_stops(source, via, target)), checked(rules)
            route = routes.route_through(backend, stops, rules)
            if route and rules is not NO_RULES and rules.measure:
                return routes.cost_of(backend, route, rules)
        return len(route) - 1 if route else None

    def path(
        self,
        source: Name,
        target: Name,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
    ) -> Path | None:
        """Return the names along one shortest path, or None. Under a cost, it is the cheapest."""
        with self.question() as backend:
            stops, rules = backend.resolve(_stops(source, via, target)), checked(rules)
            return routes.as_path(backend, routes.route_through(backend, stops, rules), rules)

    def paths(
        self,
        source: Name,
        target: Name,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
    ) -> Paths:
        """Return all shortest paths, counted exactly and listed lazily.

        Anywhere but in a file, this takes more requests than finding one.

        >>> from sixhop import Graph
        >>> paths = Graph.from_edges([1, 1, 2, 3], [2, 3, 4, 4]).paths(1, 4)
        >>> paths.count, list(paths)
        (2, [[1, 2, 4], [1, 3, 4]])
        """
        with self.question() as backend:
            stops = backend.resolve(_stops(source, via, target))
            return routes.paths_through(backend, stops, checked(rules))

    def answer(
        self,
        source: Name,
        target: Name,
        *,
        limit: int = 1,
        offset: int = 0,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
        why: bool = False,
        longer: bool = False,
        best_first: bool = False,
    ) -> Answer:
        """Return what `sixhop path` shows: the count of shortest paths, and the most natural.

        - `limit` paths are listed, after skipping `offset` of them.
        - `why` adds the sentence of each link.
        - `longer` goes on past the shortest paths to the next-shortest loop-free ones.
        - Under a cost or a strength, the paths are the cheapest without loops, and are not counted.
        - `best_first` gives what `sixhop relate` shows.

        A spent budget is reported in the answer, and not raised.

        >>> from sixhop import Graph
        >>> Graph.from_edges([1, 1, 2, 3], [2, 3, 4, 4]).answer(1, 4, offset=1, limit=5).paths
        [[1, 3, 4]]
        """
        page = _PLACES[
            whole_number(offset, "offset") : offset + whole_number(limit, "limit on paths")
        ]
        with self.question() as backend:
            if why:
                require(backend, Feature.WHY)
            stops = _stops(source, via, target)
            return answer(
                backend,
                stops,
                checked(rules),
                page,
                why=why,
                longer=longer,
                related=best_first,
                modes=self.info.modes if self.info else None,
            ).in_graph(self.info)

    def layers(
        self,
        source: Name,
        target: Name,
        *,
        width: int = 12,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
    ) -> Layers:
        """Return all shortest paths as layers to draw, each cut to at most `width` nodes.

        >>> from sixhop import Graph
        >>> Graph.from_edges([1, 1, 2, 3], [2, 3, 4, 4]).layers(1, 4, width=1).layers[1]
        Layer(size=2, names=['2'], shares=[0.5], links=[(0, 0)])
        """
        with self.question() as backend:
            stops = backend.resolve(_stops(source, via, target))
            paths = routes.paths_through(backend, stops, checked(rules))
            return layers_of(backend, paths, whole_number(width, "width"))

    def relate(self, source: Name, target: Name, *, rules: Rules | None = None) -> Path | None:
        """Return a path found best-first by outgoing links. It may not be a shortest one."""
        with self.question() as backend:
            start, goal = backend.resolve((source, target))
            route = best_first(backend, start, goal, checked(rules))
            return Path(map(backend.name, route), backend.origin, exact=False) if route else None

    def distances(
        self,
        sources: Iterable[Name] | Name,
        targets: Iterable[Name] | Name,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
        client: DaskClient = None,
    ) -> np.ndarray:
        """Return the distance of each pair. No path gives -1, an unknown name -2 and a warning.

        Under a cost or a strength, the distances are total costs.

        - `sources` and `targets` are sequences or arrays of names. Either may be a single name.
        - `client` is a Dask client, whose workers share the pairs of a graph file. Without one, a
          file is searched on all cores.

        >>> from sixhop import Graph
        >>> Graph.from_edges([1, 2], [2, 3]).distances([1, 3], [3, 1]).tolist()
        [2, -1]
        """
        with self.question(batch=True) as backend:
            starts, goals = routes.pair_up(backend, sources, targets)
            stops = backend.resolve(as_tuple(via))
            found, costs = routes.measure_through(
                backend, starts, goals, stops, checked(rules), client
            )
        routes.warn_of_unknown(found)
        return found if costs is None else costs

    def path_to_each(
        self, source: Name, targets: Iterable[Name], *, rules: Rules | None = None
    ) -> dict[Name, Path | None]:
        """Return a shortest path from `source` to each of `targets`, or None, in one question."""
        names, rules = as_tuple(targets), checked(rules)
        with self.question(batch=True) as backend:
            start, *goals = backend.resolve((source, *names))
            found = routes.router(backend, rules).routes(start, goals)
            return {
                name: routes.as_path(backend, route, rules)
                for name, route in zip(names, found, strict=True)
            }

    def nearest(
        self,
        name: Name,
        tags: Iterable[str] | str,
        *,
        limit: int = 5,
        incoming: bool = False,
        rules: Rules | None = None,
        why: bool = False,
    ) -> Nearest:
        """Return the `limit` nodes with any of the `tags` that are closest, each with its path.

        - `incoming` gives those from which `name` is closest.
        - A banned node is no result, but `only_tags` limits only the nodes between.
        - `why` adds the sentence of each link.
        """
        wanted, limit = [*map(str, as_tuple(tags))], whole_number(limit, "limit")
        with self.question() as backend:
            return nearest(
                backend, name, wanted, checked(rules), limit=limit, incoming=incoming, why=why
            ).in_graph(self.info)

    def independent_paths(
        self,
        source: Name,
        target: Name,
        *,
        limit: int = 3,
        rules: Rules | None = None,
        why: bool = False,
    ) -> IndependentPaths:
        """Return up to `limit` paths that share no node but their ends, and if fewer the cut.

        >>> from sixhop import Graph
        >>> found = Graph.from_edges([1, 1, 2, 3, 4], [2, 3, 4, 4, 5]).independent_paths(1, 5)
        >>> len(found.paths), found.cut
        (1, [4])
        """
        rules, limit = checked(rules, INDEPENDENT), whole_number(limit, "limit on paths")
        with self.question() as backend:
            return independent_paths(
                backend, (source, target), rules, limit=limit, why=why
            ).in_graph(self.info)

    def among(
        self, names: Iterable[Name], *, rules: Rules | None = None, why: bool = False
    ) -> Among:
        """Return a small tree that joins 2 to 50 nodes, whichever way its links run.

        >>> from sixhop import Graph
        >>> tree = Graph.from_edges([1, 2, 4], [4, 4, 3]).among([1, 2, 3]).tree
        >>> sorted((tie.source, tie.target) for tie in tree)
        [(1, 4), (2, 4), (4, 3)]
        """
        with self.question() as backend:
            return among(backend, as_tuple(names), checked(rules, AMONG), why=why)

    def within(
        self, name: Name, distance: int = 1, *, incoming: bool = False, rules: Rules | None = None
    ) -> Neighbourhood:
        """Return the other nodes up to `distance` links from `name`, or with `incoming` to it.

        >>> from sixhop import Graph
        >>> Graph.from_edges(["ann", "bob"], ["bob", "cy"]).within("ann", 2)
        {'bob': 1, 'cy': 2}
        """
        with self.question() as backend:
            return _within(backend, backend.resolve([name])[0], distance, incoming, rules)

    def common(
        self, first: Name, second: Name, *, incoming: bool = False, rules: Rules | None = None
    ) -> list[Name]:
        """Return the nodes that `first` and `second` both link to, or that link to both."""
        with self.question() as backend:
            return [*_common(backend, backend.resolve([first, second]), incoming, rules)]

    def list_within(
        self,
        name: Name,
        distance: int = 1,
        *,
        incoming: bool = False,
        rules: Rules | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing:
        """Return what `sixhop links` shows: `limit` of the nodes of `within`, after `offset`."""
        with self.question() as backend:
            around = backend.resolve([name])
            found = _within(backend, around[0], distance, incoming, rules)
            return listing(backend, around, found, offset, limit, checked(rules), incoming)

    def list_common(
        self,
        first: Name,
        second: Name,
        *,
        incoming: bool = False,
        rules: Rules | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing:
        """Return what `sixhop common` shows: `limit` of the nodes of `common`, after `offset`."""
        with self.question() as backend:
            around = backend.resolve([first, second])
            found = _common(backend, around, incoming, rules)
            return listing(backend, around, found, offset, limit, checked(rules), incoming)

    def links_from(
        self, name: Name, links: str | None = None, *, rules: Rules | None = None
    ) -> list[Name]:
        """Return the nodes that `name` links to and the rules allow, in a file best known first.

        - `links` is the link set, "all" or "text", as in `Rules`.
        """
        return [*self.within(name, rules=checked(rules).along(links))]

    def links_to(
        self, name: Name, links: str | None = None, *, rules: Rules | None = None
    ) -> list[Name]:
        """Return the nodes that link to `name`. The parameters are those of `links_from`."""
        return [*self.within(name, incoming=True, rules=checked(rules).along(links))]

    def resolve(self, name: Name) -> Name:
        """Return the node that a name, redirect, label or URL means, or raise UnknownNameError."""
        with self.question() as backend:
            return backend.name(backend.resolve([name])[0])

    def label(self, name: Name) -> str | None:
        """Return the label that a node was given on import, if any."""
        with self.question() as backend:
            return backend.label(backend.resolve([name])[0])

    def tags(self, name: Name) -> list[str]:
        """Return a node's tags: on a wiki its categories, without the hidden ones."""
        with self.question() as backend:
            require(backend, Feature.TAGS)
            return backend.tags(backend.resolve([name])[0])

    def description(self, name: Name) -> str | None:
        """Return the wiki's short description, else the opening sentence, else the tags."""
        with self.question() as backend:
            return description_of(backend, backend.resolve([name])[0])

    def details(self, name: Name) -> Details:
        """Return what `sixhop node` shows: the description, the tags and the links."""
        with self.question() as backend:
            return details_of(backend, backend.resolve([name])[0])

    def complete_tags(self, prefix: str = "", limit: int = 10) -> dict[str, int]:
        """Return up to `limit` tags that start so, with their numbers of nodes, largest first."""
        with self.question(batch=True) as backend:
            require(backend, Feature.TAGS)
            return dict(backend.suggest_tags(prefix, limit))

    def complete(self, prefix: str, limit: int = 10) -> list[Name]:
        """Return up to `limit` nodes whose name, redirect or label starts so, best known first."""
        return [found["name"] for found in self._suggest(prefix, limit)]

    def suggest(self, prefix: str, limit: int = 10) -> list[Suggestion]:
        """Like `complete` for a search box: any word may match, and a whole name comes first.

        >>> from sixhop import Graph
        >>> Graph.open("sample").suggest("usa", 1)
        [{'name': 'United States', 'label': None, 'redirect': 'USA'}]
        """
        return self._suggest(prefix, limit, typed_first=True)

    def article(self, name: Name) -> "Article":
        """Return an article's text, links, lead image and counts. Needs article text."""
        with self.question() as backend:
            require(backend, Feature.WHY)
            return backend.pages.article(backend.pages.title(name))

    def why(self, path: Sequence[Name]) -> list[Hop]:
        """Return the sentence, section and URL of each link of a path. Needs article text."""
        with self.question() as backend:
            require(backend, Feature.WHY)
            return explain_path(backend, [*map(backend.pages.title, path)])

    def how(self, path: Sequence[Name], *, rules: Rules | None = None) -> list[Tie]:
        """Return the direction of each link of a path, and its rows that pass the rules."""
        with self.question() as backend:
            return ties_of_path(backend, checked(rules), backend.resolve([*path]))

    def first_link(self, start: Name, until: Name | None = None) -> Chain:
        """Follow first links from `start` to `until`, by default the article on philosophy."""
        with self.question() as backend:
            require(backend, Feature.FIRST_LINK)
            return follow_first_links(backend, start, until)

    def __deepcopy__(self, memo: object) -> Self:
        """Nothing here can be changed, and Gymnasium copies an environment's arguments."""
        return self

    def _suggest(self, prefix: str, limit: int, typed_first: bool = False) -> list[Suggestion]:
        with self.question(batch=True) as backend:
            require(backend, Feature.SUGGEST)
            return backend.suggest(prefix, limit, typed_first)


def _stops(source: Name, via: Sequence[Name], target: Name) -> tuple[Name, ...]:
    return (source, target) if via is NO_STOPS else (source, *as_tuple(via), target)


def _within(
    backend: Backend, node: int, distance: int, incoming: bool, rules: Rules | None
) -> Neighbourhood:
    if incoming:
        require(backend, Feature.INCOMING)
    search = backend.search(checked(rules, NEIGHBOURHOOD))
    depth = whole_number(distance, "distance")
    return Neighbourhood(
        search.levels(BACKWARD if incoming else FORWARD, node, depth), backend.names_of
    )


def _common(
    backend: Backend, nodes: list[int], incoming: bool, rules: Rules | None
) -> Neighbourhood:
    first, second = (_within(backend, node, 1, incoming, rules) for node in nodes)
    return first.shared_with(second)
