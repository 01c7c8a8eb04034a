"""Build a graph from what Python holds: pairs, arrays, data frames, NetworkX and SciPy."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.words import counted
from sixhop.importers.edges import Edges
from sixhop.importers.link_files import of_memory, while_apart
from sixhop.importers.links import MATRIX_SIDES, LinkBatch, Links, marks_among
from sixhop.importers.node_tables import NodeTable, node_tables, read_node_tables
from sixhop.store.atomic import permissions_of
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Kind, Origin
from sixhop.tables import DEFAULTS, LINKS, NAMES, LinkColumns, TableOptions, read_columns, shapes
from sixhop.tables.cells import one_chunk, value_as_text
from sixhop.tables.objects import (
    frame_columns,
    holds_integers,
    name_column,
    split_pairs,
    unnamed,
    value_column,
    with_titles,
)
from sixhop.tables.table import MemoryTable

Values = Mapping[str, Any]  # Link columns by name, with a value for each link.
_WHICH_MODE = "Give two_mode=True to keep them apart, or False if the same name is the same node"


def build_from_edges(
    ends: tuple[Any, Any],
    name: str,
    *,
    directed: bool,
    nodes: Sequence[Any] = (),
    modes: tuple[str, str] | None = None,
    labels: Sequence[NodeTable] = (),
    values: Values | None = None,
    titles: tuple[str, str] = ("", ""),
    options: TableOptions = DEFAULTS,
) -> GraphFile:
    """`nodes` has more names: those of one side, or of both. With any `values`, rows are kept.

    The `titles` of the two ends tell whether they could be two kinds of thing.
    """
    tails, heads = map(name_column, ends, ("sources", "targets"))
    extra = [name_column(names, "nodes") for names in nodes]
    if len(tails) != len(heads):
        raise InputError(f"Got {counted(len(tails), 'source')} but {counted(len(heads), 'target')}")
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
    table = MemoryTable(pa.table([tails, heads], titles), LINKS, TableOptions((1, 2)), Counter())
    links = of_memory(table)
    links.batches = _with_values(links.batches, values or {}, len(tails))
    if any(titles) and shapes.may_be_two_kinds(table):
        links.batches = while_apart(table, links.batches, _WHICH_MODE)
    options = replace(options, link_columns=LinkColumns(rows=values is not None))
    with Builder() as builder:
        edges, links.modes = Edges(builder, options=options), modes
        builder.add_links("all", np.empty(0), np.empty(0))
        edges.add(Links(links.reading, (), modes=modes, nodes=alone))  # Their order breaks ties.
        edges.add(links)
        edges.name_nodes()
        read_node_tables(labels, edges)
        built = builder.finish(
            Origin(name, kind=Kind.PYTHON),
            directed=edges.finish(bool(directed)),
            integer_names=kinds == {True} and not edges.has_prefixes,
            modes=modes,
        )
    built.sources = permissions_of(*(each.source for each in labels))
    return built


def _with_values(batches: Iterable[LinkBatch], values: Values, count: int) -> Iterator[LinkBatch]:
    columns, done = {name: value_column(each, name) for name, each in values.items()}, 0
    for name, column in columns.items():
        if len(column) != count:
            raise InputError(f"There are {count:,} links but {len(column):,} values of {name}")
    for batch in batches:
        part = slice(done, done := done + len(batch.sources))
        yield batch.with_values({name: one_chunk(c[part]) for name, c in columns.items()})


def of_frame(
    frame: Any, source: Any, target: Any, asked: Any
) -> tuple[tuple[Any, Any], Values | None]:
    """Return the ends of a frame's links, and any link columns that are asked for."""
    asked, (frame, titles) = LinkColumns.parse(asked), with_titles(frame)
    by_text = {str(title): title for title in titles}
    kept = asked.among([*by_text], "the data frame", [str(source), str(target)])
    kept |= marks_among(by_text) if asked else {}
    sources, targets, *more = frame_columns(
        frame, [source, target, *map(by_text.get, kept.values())]
    )
    return (sources, targets), dict(zip(kept, more, strict=True)) if asked else None


def of_edges(sources: Any, targets: Any, asked: Any) -> tuple[tuple[Any, Any], Values | None]:
    """Return ends and link columns. Values follow each pair, perhaps in a dict, or come whole."""
    values: Values | None = None
    if isinstance(asked, Mapping) and not all(isinstance(v, str | int) for v in asked.values()):
        names = LinkColumns.parse(dict.fromkeys(asked, 1)).names([""] * len(asked))
        values = dict(zip(names, asked.values(), strict=True))
    elif (asked := LinkColumns.parse(asked)) and targets is None and isinstance(sources, Iterable):
        rows = [tuple(row) if isinstance(row, list | np.ndarray) else row for row in sources]
        sources = [row[:2] if isinstance(row, tuple) else row for row in rows]
        split_pairs(sources)
        values = _of_rows([tuple(row)[2:] for row in rows], asked)
    elif asked.named:
        raise InputError("Beside sources and targets, give link_columns as {'miles': [809, 214]}")
    elif asked:
        values = {}
    return split_pairs(sources) if targets is None else (sources, targets), values


def _of_rows(rests: list[tuple[Any, ...]], asked: LinkColumns) -> Values:
    """Values without names take those that are asked for, in order, or are columns 3 and on."""
    plain = [column for name, column in asked.named if not (name or column.isdecimal())]
    width = max(map(len, rests), default=0)
    titles = [*plain, *(f"column{at + 3}" for at in range(len(plain), width))]
    records = [
        {str(key): value for key, value in rest[0].items()}
        if rest and isinstance(rest[0], Mapping)
        else dict(zip(titles, rest, strict=False))
        for rest in rests
    ]
    keys = [*dict.fromkeys(key for record in records for key in record)]
    ends = ["the source", "the target"] * (keys[:1] == titles[:1] and not plain)
    kept = replace(asked, optional=not rests).among([*ends, *keys], "the graph", ends)
    kept |= marks_among(keys)
    return {name: [record.get(key) for record in records] for name, key in kept.items()}


def sides(two_mode: bool | Sequence[str], default: tuple[str, str]) -> tuple[str, str] | None:
    """Return what the two sides of a graph are called, if it has two."""
    if isinstance(two_mode, bool):
        return default if two_mode else None
    if isinstance(two_mode, str) or len(two_mode) != 2 or len({*filter(None, two_mode)}) != 2:
        raise InputError(f"two_mode is True or the two names of the sides, not {two_mode!r}")
    return str(two_mode[0]), str(two_mode[1])


def build_from_networkx(
    graph: Any, default_name: str, link_columns: Any, options: TableOptions
) -> GraphFile:
    if not (hasattr(graph, "is_multigraph") and hasattr(graph, "nodes")):
        raise InputError(f"from_networkx takes a NetworkX graph, not {type(graph).__name__}")
    labels = {n: value_as_text(text) for n, text in graph.nodes(data="label") if text is not None}
    asked = LinkColumns.parse(link_columns)
    ends, values = of_edges(graph.edges(data=bool(asked)), None, asked)
    return build_from_edges(
        ends,
        str(graph.name or default_name),
        directed=graph.is_directed(),
        nodes=[list(graph)],
        labels=node_tables(labels or None),
        values=values,
        options=options,
    )


def build_from_matrix(
    matrix: Any, name: str, *, directed: bool, two_mode: bool | Sequence[str]
) -> GraphFile:
    if len(getattr(matrix, "shape", ())) != 2 or not hasattr(matrix, "nonzero"):
        raise InputError("An adjacency matrix is a SciPy or NumPy array of two dimensions")
    modes = sides(two_mode or matrix.shape[0] != matrix.shape[1], MATRIX_SIDES)
    nodes = [*map(np.arange, matrix.shape)]
    return build_from_edges(matrix.nonzero(), name, directed=directed, nodes=nodes, modes=modes)
