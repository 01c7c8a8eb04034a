"""The public Graph: names in, results out."""

import os
import pathlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sixhop.backends.file import NO_STOPS, Engine
from sixhop.kernels.search.links import BACKWARD, FORWARD
from sixhop.query import batch
from sixhop.query.answer import Answer
from sixhop.query.paths import Path, Paths
from sixhop.query.rules import NO_RULES, Rules, as_tuple
from sixhop.query.whole_graph import DistanceMap, distances_from
from sixhop.store import catalog
from sixhop.store.container import FirstQuery
from sixhop.store.graph_file import GraphFile, Info
from sixhop.store.names import UNKNOWN, Name

if TYPE_CHECKING:
    from sixhop.backends.file_pages import Reader
    from sixhop.mediawiki.markup.article import Article
    from sixhop.query.chains import Chain
    from sixhop.query.searchable import Explorer
    from sixhop.query.why import Hop

FilePath = str | os.PathLike[str]
UNNAMED = "a graph made in Python"


class Graph:
    """An immutable graph in a memory-mapped file, safe to share between threads.

    >>> graph = Graph.from_edges(["ann", "bob"], ["bob", "cy"], directed=False)
    >>> graph.path("cy", "ann")
    ['cy', 'bob', 'ann']
    """

    def __init__(self, file: GraphFile) -> None:
        self.engine = Engine(file)  # Speaks in node numbers. For sixhop's own features only.
        self.info: Info = file.info
        self._first_query = FirstQuery(file.container)

    @cached_property
    def reader(self) -> "Reader":
        """Like `engine`, for sixhop's own features only."""
        from sixhop.backends.file_pages import Reader

        return Reader(self.engine)

    @classmethod
    def open(cls, graph: FilePath | None = None) -> Self:
        """Open a file, an installed name or "sample". By default, the command's default graph."""
        return cls(GraphFile.open(catalog.locate(graph)))

    @classmethod
    def get(
        cls,
        wiki: str,
        *,
        mirror: str | None = None,
        date: str | None = None,
        text: bool = False,
        contact: str | None = None,
    ) -> Self:
        """Download, import and install a Wikimedia wiki, as `sixhop get` does."""
        from sixhop.importers.install import install
        from sixhop.mediawiki.network.dump_runs import WIKIMEDIA_DUMPS

        return cls(install(wiki, mirror or WIKIMEDIA_DUMPS, date, text, contact))

    @classmethod
    def from_files(
        cls,
        *sources: FilePath,
        output: FilePath | None = None,
        wiki: str | None = None,
        directed: bool | None = None,
        labels: FilePath | None = None,
        label_columns: Sequence[str | int] = (),
        texts: FilePath | None = None,
        text: bool = True,
        **table: Any,
    ) -> Self:
        """Import as `sixhop import` does. `table` takes columns, encoding, separator and header."""
        from sixhop.importers.importer import ImportOptions, import_graph
        from sixhop.importers.tables import TableOptions

        output, labels, texts = (pathlib.Path(p) if p else None for p in (output, labels, texts))
        options = ImportOptions(
            wiki, directed, TableOptions(**table), labels, label_columns, texts, text
        )
        return cls(import_graph([*map(pathlib.Path, sources)], output, options))

    @classmethod
    def from_edges(
        cls, sources: Any, targets: Any, directed: bool = True, nodes: Any = (), name: str = UNNAMED
    ) -> Self:
        """Build from sequences or arrays of strings or integers. `nodes` may add unlinked ones."""
        from sixhop.importers.memory import build_from_edges

        return cls(
            build_from_edges(sources, targets, directed=bool(directed), nodes=nodes, name=name)
        )

    @classmethod
    def from_frame(
        cls, frame: Any, source: Any = "source", target: Any = "target", directed: bool = True
    ) -> Self:
        """Build from two columns of a pandas, Polars or Arrow table."""
        from sixhop.importers.memory import frame_edges

        return cls.from_edges(*frame_edges(frame, source, target), directed)

    @classmethod
    def from_networkx(cls, graph: Any) -> Self:
        """Build from a NetworkX graph whose nodes are strings or integers."""
        sources, targets = ([edge[end] for edge in graph.edges()] for end in (0, 1))
        return cls.from_edges(
            sources, targets, graph.is_directed(), list(graph), graph.name or UNNAMED
        )

    @classmethod
    def from_scipy(cls, matrix: Any, directed: bool = True) -> Self:
        """Build from an adjacency matrix. A node's name is its row number."""
        from sixhop.importers.memory import matrix_edges

        sources, targets, nodes = matrix_edges(matrix)
        return cls.from_edges(sources, targets, directed, nodes)

    def save(self, path: FilePath) -> None:
        """Write the graph atomically. It replaces another graph, but no other kind of file."""
        self.engine.file.save(pathlib.Path(path))

    def verify(self) -> None:
        """Check every byte against its checksum, and raise GraphFileError on damage."""
        self.engine.file.container.verify()

    def distance(
        self,
        source: Name,
        target: Name,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
    ) -> int | None:
        """Return the number of links on a shortest path, or None."""
        with self._first_query:
            route = self._route(source, target, via, rules)
        return len(route) - 1 if route else None

    def path(
        self,
        source: Name,
        target: Name,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
    ) -> Path | None:
        """Return the names along one shortest path, or None."""
        with self._first_query:
            route = self._route(source, target, via, rules)
            return self.engine.path(route) if route else None

    def paths(
        self,
        source: Name,
        target: Name,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
    ) -> Paths:
        """Return all shortest paths, counted exactly and listed lazily.

        >>> paths = Graph.from_edges([1, 1, 2, 3], [2, 3, 4, 4]).paths(1, 4)
        >>> paths.count, list(paths)
        (2, [[1, 2, 4], [1, 3, 4]])
        """
        with self._first_query:
            return self.engine.paths(self.engine.stops(source, target, via), rules or NO_RULES)

    def answer(
        self,
        source: Name,
        target: Name,
        *,
        limit: int = 1,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
        why: bool = False,
        longer: bool = False,
        best_first: bool = False,
    ) -> Answer:
        """Return what `sixhop path` shows: the count of shortest paths, and the most natural.

        With `longer`, the next-shortest loop-free paths fill the list up to `limit`. With
        `best_first`, it is what `sixhop relate` shows.
        """
        if best_first:
            answer = self._explorer(rules).answer(
                source, target, via=via, rules=rules, best_first=True
            )
            answer = replace(
                answer, labels=self.engine.names.labels(chain(*answer.paths)), requests=None
            )
        else:
            stops = source, *as_tuple(via), target
            with self._first_query:
                answer = self.engine.answer(stops, rules or NO_RULES, limit, longer=longer)
        return replace(answer, why=self.reader.hops(answer.paths)) if why else answer

    def relate(self, source: Name, target: Name, *, rules: Rules | None = None) -> Path | None:
        """Return a path found best-first by shared links. It is not necessarily a shortest one."""
        return next(iter(self.answer(source, target, rules=rules, best_first=True).paths), None)

    def why(self, path: Sequence[Name]) -> "list[Hop]":
        """Return the sentence, section and URL of each link of a path. Needs article text."""
        return self.reader.hops([path])[0]

    def first_link(self, start: Name, until: Name | None = None) -> "Chain":
        """Follow first links to `until`, by default the wiki's article on philosophy."""
        return self.reader.chain(start, until)

    def article(self, name: Name) -> "Article":
        """Return an article's text, links, lead image and counts. Needs article text."""
        return self.reader.article(self.engine.names.node(name))

    def distances(
        self,
        sources: Any,
        targets: Any,
        *,
        via: Sequence[Name] = NO_STOPS,
        rules: Rules | None = None,
        client: Any = None,
    ) -> np.ndarray:
        """Return the distance of each pair, on all cores. Either side may be a single name.

        No path gives -1. An unknown name gives -2 and a warning. With a Dask `client`, its workers
        share the pairs.

        >>> Graph.from_edges([1, 2], [2, 3]).distances([1, 3], [3, 1]).tolist()
        [2, -1]
        """
        starts, goals = self._nodes(sources, "sources"), self._nodes(targets, "targets")
        measure = partial(
            batch.measure, self.engine, via=via, rules=rules or NO_RULES, client=client
        )
        return batch.of_pairs(starts, goals, measure)

    def distances_to(self, target: Name, *, rules: Rules | None = None) -> DistanceMap:
        """Return the distance from every node to one, in a single search of the whole graph.

        >>> dict(Graph.from_edges(["a", "b"], ["b", "c"]).distances_to("b"))
        {'b': 0, 'a': 1}
        """
        return self._distance_map(target, BACKWARD, rules)

    def distances_from(self, source: Name, *, rules: Rules | None = None) -> DistanceMap:
        """Return the distance from one node to every other."""
        return self._distance_map(source, FORWARD, rules)

    def resolve(self, name: Name) -> Name:
        """Return the node that a name, redirect, label or URL means, or raise UnknownNameError."""
        return self.engine.names.name(self.engine.names.node(name))

    def label(self, name: Name) -> str | None:
        """Return the label that a node was given on import, if any."""
        return self.engine.names.label(self.engine.names.node(name))

    def complete(self, prefix: str, limit: int = 10) -> list[Name]:
        """Return nodes whose name, redirect or label starts so, in any case, best known first."""
        return [*map(self.engine.names.name, self.engine.names.complete(prefix, limit))]

    def links_from(self, name: Name, links: str | None = None) -> list[Name]:
        """Return the nodes that `name` links to, best known first."""
        return self._neighbours(name, FORWARD, links)

    def links_to(self, name: Name, links: str | None = None) -> list[Name]:
        """Return the nodes that link to `name`, best known first."""
        return self._neighbours(name, BACKWARD, links)

    def to_frame(self, links: str | None = None) -> Any:
        """Return the links as a pandas data frame with the columns source and target."""
        import pyarrow as pa

        from sixhop.store.conversions import link_batches, node_names

        file = self.engine.file
        batches = link_batches(file, self.engine.links(links), node_names(file))
        return pa.Table.from_batches(batches).to_pandas()

    def to_networkx(self, links: str | None = None) -> Any:
        """Return a NetworkX Graph or DiGraph. Labels become the node attribute `label`."""
        import networkx

        names = np.array(list(self), object)
        graph = networkx.DiGraph() if self.info.directed else networkx.Graph()
        graph.add_nodes_from(names)
        networkx.set_node_attributes(graph, self.engine.names.labels(names), "label")
        for sources, targets in self.engine.links(links).blocks():
            graph.add_edges_from(zip(names[sources], names[targets], strict=True))
        return graph

    def to_scipy(self, links: str | None = None) -> tuple[Any, list[Name]]:
        """Return a sparse adjacency matrix, and the name of each row."""
        from sixhop.store.conversions import adjacency_matrix

        return adjacency_matrix(self.engine.links(links)), list(self)

    def __len__(self) -> int:
        return self.info.nodes

    def __iter__(self) -> Iterator[Name]:
        """Yield every node's name, best known first."""
        return map(self.engine.names.name, range(len(self)))

    def __contains__(self, name: object) -> bool:
        return self.engine.names.known_node(str(name)) != UNKNOWN

    def __repr__(self) -> str:
        return f"<Graph {self.info.origin}: {len(self):,} nodes, {self.info.links:,} links>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self.engine.file,)

    def _route(
        self, source: Name, target: Name, via: Sequence[Name], rules: Rules | None
    ) -> list[int] | None:
        engine = self.engine
        if via is not NO_STOPS:
            return engine.route(engine.stops(source, target, via), rules or NO_RULES)
        searcher = engine.searcher(rules or NO_RULES)
        return searcher.route(engine.names.node(source), engine.names.node(target))

    def _explorer(self, rules: Rules | None) -> "Explorer":
        from sixhop.backends.local import LocalSource
        from sixhop.query.searchable import Explorer

        return Explorer(LocalSource(self.engine, rules.links if rules else None))

    def _distance_map(self, name: Name, side: int, rules: Rules | None) -> DistanceMap:
        searcher, names = self.engine.searcher(rules or NO_RULES), self.engine.names
        return DistanceMap(
            names, distances_from(searcher.links, side, names.node(name), searcher.banned)
        )

    def _nodes(self, names: Any, role: str) -> np.ndarray:
        if isinstance(names, str | Integral):
            return np.array(self.engine.names.node(names))  # type: ignore[arg-type]
        from sixhop.importers.memory import as_spans, name_column

        parts = map(self.engine.names.nodes, as_spans(name_column(names, role)))
        return np.concatenate([np.empty(0, np.int64), *parts])

    def _neighbours(self, name: Name, side: int, links: str | None) -> list[Name]:
        nodes = self.engine.links(links).neighbours(side, [self.engine.names.node(name)])
        return [*map(self.engine.names.name, nodes.tolist())]
