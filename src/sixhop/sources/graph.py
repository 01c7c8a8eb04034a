"""The public Graph: names in, results out."""

import pathlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sixhop.backends.file import FileBackend
from sixhop.base import extras
from sixhop.base.errors import InputError
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.typedefs import FilePath, Name
from sixhop.query.backend import Numbered
from sixhop.query.rules import Rules, checked
from sixhop.query.searchable import Searchable
from sixhop.query.whole_graph import DistanceMap, distances_from
from sixhop.store import catalog, writer
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import Info
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin

if TYPE_CHECKING:
    import networkx
    import pandas as pd
    from scipy.sparse import csr_array, sparray

    from sixhop.edit.tables import Pairs

UNNAMED = "a graph made in Python"
Labels = object  # A file, a data frame or a mapping, or a list of those.
Columns = Sequence[str | int] | Sequence[Sequence[str | int]]
LinkColumnNames = str | Sequence[str | int] | Mapping[str, str | int]


class Graph(Searchable):
    """An immutable graph in a memory-mapped file, safe to share between threads.

    `info` has its origin and counts, and `file` its path, unless it has not been saved.

    >>> graph = Graph.from_edges(["ann", "bob"], ["bob", "cy"], directed=False)
    >>> graph.path("cy", "ann")
    ['cy', 'bob', 'ann']
    """

    def __init__(self, file: GraphFile) -> None:
        self._file, self._backend = file, FileBackend(file)
        self.info: Info = file.info
        self.file = file.path
        self.numbered: Numbered = self._backend

    def question(self, *, batch: bool = False) -> AbstractContextManager[FileBackend]:
        return nullcontext(self._backend) if batch else self._backend

    @property
    def origin(self) -> Origin:
        return self.info.origin

    @classmethod
    def open(cls, graph: FilePath | None = None) -> Self:
        """Open `graph`: a file, an installed name, "sample" or "people". None is the default."""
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
        force: bool = False,
    ) -> Self:
        """Download, import and install a Wikimedia wiki, as `sixhop get` does.

        - `wiki`: a language or a database name.
        - `mirror`: the URL of a mirror of dumps.wikimedia.org.
        - `date`: the run to take, by default the newest complete one.
        - `text`: also take the articles.
        - `contact`: your email address or URL, which Wikimedia requires.
        - `force`: replace an installed graph of this name, even an edited one or another source's.
        """
        from sixhop.importers.install import install
        from sixhop.mediawiki.network.dump_runs import WIKIMEDIA_DUMPS

        return cls(install(wiki, mirror or WIKIMEDIA_DUMPS, date, text, contact, force=force))

    @classmethod
    def from_files(
        cls,
        *sources: FilePath,
        output: FilePath | None = None,
        wiki: str | None = None,
        directed: bool | None = None,
        two_mode: bool | None = None,
        link_columns: LinkColumnNames = (),
        labels: Labels = None,
        label_columns: Columns = (),
        tag_columns: Columns = (),
        all_nodes: bool = False,
        texts: FilePath | None = None,
        text: bool = True,
        namespaces: Sequence[str | int] = (),
        whole: bool = False,
        force: bool = False,
        **table: Any,
    ) -> Self:
        """Import dumps, saved pages, a ZIM file, tables or graph files, as `sixhop import` does.

        - `output`: the graph file to write. Without one, the graph lasts as long as the object.
        - `wiki`: the language or URL of the wiki whose titles the names are.
        - `directed`: whether the links are one-way, where the file does not say.
        - `two_mode`: whether a table's two columns hold different kinds of node.
        - `link_columns`: the columns to keep with the links: names or numbers, `"NAME=COLUMN"`
          or a mapping to rename them, `"all"`, or `"rows"` for only the number of rows.
        - `labels`: a node table or a list of them, as in `from_edges`.
        - `label_columns`, `tag_columns`: its columns of the id and the label, and of tags. For
          several tables, one list for all or a list for each. Without `labels`, they are attributes
          of the nodes in a graph file.
        - `all_nodes`: make nodes of the rows of `labels` that have no link.
        - `texts`: a folder or archive with a text file for each node.
        - `text`: whether to keep the text of articles.
        - `namespaces`: more namespaces whose pages are articles, by name, or for SQL tables alone
          as `"104=Anexo"`.
        - `whole`: the files hold every page of their wiki, though nothing in them shows it.
        - `force`: replace `output` even if it is edited, or of another wiki or kind of source.
        - `table`: any of `columns`, `encoding`, `separator`, `header`, `sheet`, `adjacency`,
          `backslash_escapes`, `day_first`, `decimal_comma`, and `where`. That has comparisons, such
          as `["miles<500"]`, or maps a column to the value or values of the rows to keep.
          For a graph file, `network` picks one of several graphs, and `language` that of labels.
        """
        from sixhop.importers.importer import ImportOptions, import_graph
        from sixhop.importers.node_tables import with_node_columns
        from sixhop.tables import LinkColumns, TableOptions

        output, texts = (pathlib.Path(path) if path else None for path in (output, texts))
        options = ImportOptions(
            wiki,
            directed,
            *with_node_columns(
                TableOptions(
                    two_mode=two_mode, link_columns=LinkColumns.parse(link_columns), **table
                ),
                labels,
                label_columns,
                tag_columns,
                all_nodes=all_nodes,
            ),
            texts,
            text,
            namespaces,
            force,
            whole,
        )
        return cls(import_graph([*map(pathlib.Path, sources)], output, options))

    @classmethod
    def from_edges(
        cls,
        sources: Iterable[Name] | Iterable[Sequence[Any]],
        targets: Iterable[Name] | None = None,
        directed: bool = True,
        nodes: Iterable[Name] = (),
        name: str = UNNAMED,
        *,
        two_mode: bool | Sequence[str] = False,
        link_columns: LinkColumnNames | Mapping[str, Iterable[object]] = (),
        labels: Labels = None,
        label_columns: Columns = (),
        tag_columns: Columns = (),
        day_first: bool | None = None,
        decimal_comma: bool | None = None,
    ) -> Self:
        """Build from pairs, or from `sources` and `targets`: strings, integers or UUIDs.

        - `directed`: whether the links are one-way.
        - `nodes`: more nodes, which need have no links.
        - `name`: what answers cite as their origin.
        - `two_mode`: keep sources and targets apart, with mutual links. True calls the sides
          "source" and "target"; or give two names, such as `("actor", "film")`.
        - `link_columns`: names for the values that follow each pair, or keys of the dict that does.
          Or a mapping from a name to all its values. `"all"` and `"rows"` are as in `from_files`.
        - `labels`: a mapping from name to label, or a node table as a data frame or a file.
          A list gives several, such as one for each side.
        - `label_columns`, `tag_columns`: as in `from_files`.
        - `day_first`, `decimal_comma`: how to read the texts `1/2/2020` and `1,500`, if unclear.

        >>> Graph.from_edges([(1, 2), (2, 3)], labels={3: "Cy"}).path(1, "Cy")
        [1, 2, 3]
        """
        from sixhop.importers import memory
        from sixhop.importers.node_tables import node_tables
        from sixhop.tables import TableOptions

        ends, values = memory.of_edges(sources, targets, link_columns)
        file = memory.build_from_edges(
            ends,
            name,
            directed=directed,
            nodes=[nodes],
            modes=memory.sides(two_mode, ("source", "target")),
            labels=node_tables(labels, label_columns, tag_columns),
            values=values,
            options=TableOptions(day_first=day_first, decimal_comma=decimal_comma),
        )
        return cls(file)

    @classmethod
    def from_frame(
        cls,
        frame: Any,
        source: Name = "source",
        target: Name = "target",
        directed: bool = True,
        *,
        two_mode: bool | Sequence[str] | None = None,
        link_columns: LinkColumnNames = (),
        labels: Labels = None,
        label_columns: Columns = (),
        tag_columns: Columns = (),
        day_first: bool | None = None,
        decimal_comma: bool | None = None,
    ) -> Self:
        """Build from the columns `source` and `target` of a table.

        - `frame`: a dict of columns, a pandas frame, a Polars frame, lazy or not, a DuckDB relation
          or any Arrow stream.
        - `two_mode`: keep the two columns' nodes apart. True calls the sides after the columns.
          None asks, if the titles suggest two kinds of node and a name is in both columns.
        - `link_columns`: as in `from_files`.
        - `directed`, `labels`, `label_columns`, `tag_columns`, `day_first`, `decimal_comma`: as in
          `from_edges`.
        """
        from sixhop.importers import memory
        from sixhop.importers.node_tables import node_tables
        from sixhop.tables import TableOptions

        ends, values = memory.of_frame(frame, source, target, link_columns)
        titles = str(source), str(target)
        file = memory.build_from_edges(
            ends,
            UNNAMED,
            directed=directed,
            modes=None if two_mode is None else memory.sides(two_mode, titles),
            labels=node_tables(labels, label_columns, tag_columns),
            values=values,
            titles=titles if two_mode is None else ("", ""),
            options=TableOptions(day_first=day_first, decimal_comma=decimal_comma),
        )
        return cls(file)

    @classmethod
    def from_networkx(
        cls,
        graph: "networkx.Graph",
        *,
        link_columns: LinkColumnNames = (),
        day_first: bool | None = None,
        decimal_comma: bool | None = None,
    ) -> Self:
        """Build from a NetworkX graph. The node attribute `label` gives the labels.

        - `link_columns`: the edge attributes to keep, as in `from_files`. Each edge of a multigraph
          is a row.
        - `day_first`, `decimal_comma`: as in `from_edges`.
        """
        from sixhop.importers.memory import build_from_networkx
        from sixhop.tables import TableOptions

        options = TableOptions(day_first=day_first, decimal_comma=decimal_comma)
        return cls(build_from_networkx(graph, UNNAMED, link_columns, options))

    @classmethod
    def from_scipy(
        cls, matrix: "sparray", directed: bool = True, *, two_mode: bool | Sequence[str] = False
    ) -> Self:
        """Build from an adjacency matrix. A node's name is its row number.

        - `directed`: whether the links are one-way.
        - `two_mode`: keep rows and columns apart, as they are if the matrix is not square. True
          calls the sides "row" and "column"; or give two names.
        """
        from sixhop.importers.memory import build_from_matrix

        return cls(build_from_matrix(matrix, UNNAMED, directed=directed, two_mode=two_mode))

    def save(self, path: FilePath) -> None:
        """Write the graph atomically. It replaces another graph, but no other kind of file.

        It fails on the file that this graph was opened or made from, if that has changed since.
        """
        writer.save(self._file, pathlib.Path(path))

    def updated(
        self,
        add: "Pairs" = (),
        remove: "Pairs" = (),
        *,
        output: FilePath | None = None,
        **more: Any,
    ) -> Self:
        """Return a graph with these edits, as `sixhop update` makes it. This one is unchanged.

        - `add`, `remove`: links, as pairs or as the path of a table. New names become nodes.
        - `output`: the file to write. If it is this graph's, its latest version gets the edits.
        - `more`: `add_nodes` and `remove_nodes` take names. `rename`, `aliases`, `labels`,
          `descriptions`, `tags` and `texts` take pairs or a mapping, from a name to its value.
          `columns`, `encoding`, `separator` and `header` say how to read tables. `network`,
          `language`, `label_columns` and `tag_columns` are for graph files, as in `from_files`.

        >>> Graph.from_edges(["a"], ["b"]).updated(add=[("b", "c")]).path("a", "c")
        ['a', 'b', 'c']
        """
        from sixhop.edit.tables import EditTables, update_graph

        tables = EditTables.of(add=add, remove=remove, **more)
        return type(self)(update_graph(self._file, tables, output).file)

    def subgraph(self, names: Iterable[Name], *, note: str | None = None) -> Self:
        """Return the graph of these nodes, with their aliases, text, labels, tags and link values.

        Its origin says that it is a part, and `note` may say which.
        """
        from sixhop.edit.parts import part_of
        from sixhop.tables import name_column

        nodes = self._backend.resolve(name_column(names, "nodes").to_pylist())
        return type(self)(part_of(self._file, nodes, note))

    def verify(self) -> None:
        """Check every byte against its checksum, and raise GraphFileError on damage."""
        self._file.verify()

    def distances_to(self, target: Name, *, rules: Rules | None = None) -> DistanceMap:
        """Return the distance from every node to one, in a single search of the whole graph.

        >>> dict(Graph.from_edges(["a", "b"], ["b", "c"]).distances_to("b"))
        {'b': 0, 'a': 1}
        """
        return self._distance_map(target, BACKWARD, rules)

    def distances_from(self, source: Name, *, rules: Rules | None = None) -> DistanceMap:
        """Return the distance from one node to every other."""
        return self._distance_map(source, FORWARD, rules)

    def to_frame(self, links: str | None = None) -> "pd.DataFrame":
        """Return the links as a pandas data frame with the columns source and target.

        A graph that keeps rows gives each of them, with its link columns. Dates are in UTC.
        """
        import pyarrow as pa

        from sixhop.store.links.conversions import link_batches

        extras.require("pandas", "pandas", "to_frame")
        batches = link_batches(self._backend.links(links), self._backend.names.as_arrow())
        return pa.Table.from_batches(batches).to_pandas()

    def to_networkx(self, links: str | None = None) -> "networkx.Graph":
        """Return a NetworkX Graph or DiGraph. Labels become the node attribute `label`.

        Each row that is kept is an edge, with its values as attributes. If a link has several, the
        result is a MultiGraph or MultiDiGraph.
        """
        from sixhop.store.links.conversions import count_lines, networkx_edges

        networkx = extras.require("networkx", "formats", "to_networkx")
        names, link_set = np.array(list(self), object), self._backend.links(links)
        is_multi = count_lines(link_set) > self.info.link_sets[link_set.name]
        graph = getattr(networkx, "Multi" * is_multi + "Di" * self.info.directed + "Graph")()
        graph.add_nodes_from(names)
        networkx.set_node_attributes(graph, self._backend.names.labels(names), "label")
        graph.add_edges_from(networkx_edges(link_set, names))
        return graph

    def to_scipy(
        self, links: str | None = None, *, column: str | None = None
    ) -> tuple["csr_array", list[Name]]:
        """Return a sparse adjacency matrix, and the name of each row.

        - `links`: the link set, "all" or "text".
        - `column`: a link column of numbers, whose sum over a link's rows is its entry, or "rows"
          for their number. A link without any value has no entry.
        """
        from sixhop.store.links.conversions import adjacency_matrix

        extras.require("scipy", "formats", "to_scipy")
        return adjacency_matrix(self._backend.links(links), column), list(self)

    def __len__(self) -> int:
        return self.info.nodes

    def __iter__(self) -> Iterator[Name]:
        """Yield every node's name, best known first."""
        return map(self._backend.names.name, range(len(self)))

    def __contains__(self, name: object) -> bool:
        return self._backend.names.known_node(str(name)) != UNKNOWN

    def __repr__(self) -> str:
        return f"<Graph {self.info.origin}: {len(self):,} nodes, {self.info.links:,} links>"

    def __reduce__(self) -> tuple[object, ...]:
        return Graph, (self._file,)

    def _distance_map(self, name: Name, side: int, rules: Rules | None) -> DistanceMap:
        rules, names = checked(rules), self._backend.names
        if rules.measure:
            return DistanceMap(
                names, self._backend.cheapest(rules).costs_from(side, names.node(name))
            )
        search = self._backend.search(rules)
        found = distances_from(search.links, side, names.node(name), search.banned, rules.limit)
        return DistanceMap(names, found)


def require_file(graph: object, work: str) -> None:
    """For work that reads every node, which a wiki, a function and shards cannot offer."""
    if not isinstance(graph, Graph):
        raise InputError(f"{work} needs a graph file, such as Graph.open(...), not {graph!r}")
