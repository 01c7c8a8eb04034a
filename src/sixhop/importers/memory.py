"""Build a graph from what Python holds: pairs, arrays, data frames, NetworkX and SciPy."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from sixhop.base.errors import InputError
from sixhop.importers.edges import Edges
from sixhop.importers.link_files import open_links
from sixhop.importers.links import MATRIX_SIDES, Links
from sixhop.importers.node_tables import NodeTable, node_tables, read_node_tables
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Kind, Origin
from sixhop.tables import DEFAULTS, NAMES, read_columns
from sixhop.tables.cells import value_as_text
from sixhop.tables.objects import holds_integers, name_column, split_pairs, unnamed


def build_from_edges(
    ends: tuple[Any, Any],
    name: str,
    *,
    directed: bool,
    nodes: Sequence[Any] = (),
    modes: tuple[str, str] | None = None,
    labels: Sequence[NodeTable] = (),
) -> GraphFile:
    """`nodes` has more names: those of one side, or of both."""
    tails, heads = map(name_column, ends, ("sources", "targets"))
    extra = [name_column(names, "nodes") for names in nodes]
    if len(tails) != len(heads):
        raise InputError(f"There are {len(tails):,} sources but {len(heads):,} targets")
    kinds = {holds_integers(column) for column in (tails, heads, *extra) if len(column)}
    if not kinds or (len(kinds) > 1 and not modes):
        raise InputError(
            "Names must be all strings or all integers" if kinds else "There are no links"
        )
    alone = [
        (side, names)
        for side, column in enumerate(extra)
        for (names,) in read_columns(unnamed(column), NAMES)
    ]
    with Builder() as builder, open_links(unnamed(tails, heads), DEFAULTS, Counter()) as links:
        edges, links.modes = Edges(builder), modes
        builder.add_links("all", np.empty(0), np.empty(0))
        edges.add(Links(links.reading, (), modes=modes, nodes=alone))  # Their order breaks ties.
        edges.add(links)
        edges.name_nodes()
        read_node_tables(labels, edges)
        return builder.finish(
            Origin(name, kind=Kind.PYTHON),
            directed=edges.finish(bool(directed)),
            integer_names=kinds == {True} and not edges.has_prefixes,
            modes=modes,
        )


def sides(two_mode: bool | Sequence[str], default: tuple[str, str]) -> tuple[str, str] | None:
    """Return what the two sides of a graph are called, if it has two."""
    if isinstance(two_mode, bool):
        return default if two_mode else None
    if isinstance(two_mode, str) or len(two_mode) != 2 or len({*filter(None, two_mode)}) != 2:
        raise InputError(f"two_mode is True or the two names of the sides, not {two_mode!r}")
    return str(two_mode[0]), str(two_mode[1])


def build_from_networkx(graph: Any, unnamed: str) -> GraphFile:
    if not (hasattr(graph, "is_multigraph") and hasattr(graph, "nodes")):
        raise InputError(f"from_networkx takes a NetworkX graph, not {type(graph).__name__}")
    labels = {n: value_as_text(text) for n, text in graph.nodes(data="label") if text is not None}
    return build_from_edges(
        split_pairs(graph.edges()),
        str(graph.name or unnamed),
        directed=graph.is_directed(),
        nodes=[list(graph)],
        labels=node_tables(labels or None),
    )


def build_from_matrix(
    matrix: Any, name: str, *, directed: bool, two_mode: bool | Sequence[str]
) -> GraphFile:
    if len(getattr(matrix, "shape", ())) != 2 or not hasattr(matrix, "nonzero"):
        raise InputError("An adjacency matrix is a SciPy or NumPy array of two dimensions")
    modes = sides(two_mode or matrix.shape[0] != matrix.shape[1], MATRIX_SIDES)
    nodes = [*map(np.arange, matrix.shape)]
    return build_from_edges(matrix.nonzero(), name, directed=directed, nodes=nodes, modes=modes)
