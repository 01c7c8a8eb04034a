"""Names and links already in Python: sequences, arrays, NetworkX, SciPy and data frames."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.importers.edges import Edges
from sixhop.importers.links import MATRIX_SIDES, Links, Reading
from sixhop.importers.node_tables import NodeTable, node_tables, read_node_tables
from sixhop.kernels.spans import Spans
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Kind, Origin
from sixhop.tables.cells import as_text, value_as_text

BATCH = 1 << 20


def name_column(names: Any, role: str) -> pa.ChunkedArray:
    """Return strings or integers as an Arrow column, without a copy where they are arrays.

    A UUID is its usual text, and a float that is a whole number is that integer.
    """
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise InputError(f"The {role} must be a sequence of names, not {names!r}")
    if not hasattr(names, "__getitem__") or isinstance(names, Mapping):
        names = list(names)
    if isinstance(next(iter(names), None), UUID):
        names = [str(name) if isinstance(name, UUID) else name for name in names]
    try:
        column = names if isinstance(names, pa.Array | pa.ChunkedArray) else pa.array(names)
    except (pa.ArrowException, OverflowError, UnicodeError, TypeError) as error:
        if not all(isinstance(name, Integral) for name in names):
            raise InputError(f"The {role} must be all strings or all integers: {error}") from None
        column = pa.chunked_array([list(map(int, names))], pa.decimal256(76))
    if isinstance(column, pa.Array):  # A large array of strings comes in chunks already.
        column = pa.chunked_array([column])
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if (missing := column.is_null(nan_is_null=True)).num_chunks and pc.any(missing).as_py():
        raise InputError(f"The {role} have no name at position {missing.index(True).as_py()}")
    if column.type == pa.uuid():
        column = pa.chunked_array([as_text(column.combine_chunks())])
    if pa.types.is_floating(column.type) and len(column):
        text = as_text(column.combine_chunks())
        is_whole = not pc.match_substring_regex(text, "[.ein]").true_count
        column = column.cast(pa.int64()) if is_whole else column
    if len(column) and not (_holds_integers(column) or _holds_strings(column)):
        raise InputError(f"The {role} must be strings or integers, not {column.type}")
    return column


def as_spans(column: pa.ChunkedArray) -> Iterator[Spans]:
    return map(Spans.from_arrow, _as_strings(column))


def _as_strings(column: pa.ChunkedArray) -> Iterator[pa.Array]:
    for start in range(0, len(column), BATCH):
        yield column[start : start + BATCH].cast(pa.large_string()).combine_chunks()


def _holds_integers(column: pa.ChunkedArray) -> bool:
    return pa.types.is_integer(column.type) or (
        pa.types.is_decimal(column.type) and column.type.scale == 0
    )


def _holds_strings(column: pa.ChunkedArray) -> bool:
    return column.type in (pa.string(), pa.large_string(), pa.string_view())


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
    kinds = {_holds_integers(column) for column in (tails, heads, *extra) if len(column)}
    if not kinds or (len(kinds) > 1 and not modes):
        raise InputError(
            "Names must be all strings or all integers" if kinds else "There are no links"
        )
    alone = [(side, names) for side, column in enumerate(extra) for names in _as_strings(column)]
    batches = zip(_as_strings(tails), _as_strings(heads), strict=True)
    with Builder() as builder:
        edges, reading = Edges(builder), Reading(name, "Python objects")
        builder.add_links("all", np.empty(0), np.empty(0))
        edges.add(Links(reading, (), modes=modes, nodes=alone))  # Ties are broken in their order.
        edges.add(Links(reading, batches, modes=modes))
        edges.name_nodes()
        read_node_tables(labels, edges)
        return builder.finish(
            Origin(name, kind=Kind.PYTHON),
            directed=edges.direction(bool(directed)),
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


def pair_edges(pairs: Any) -> tuple[Any, Any]:
    """Return the sources and targets of pairs. A dict after a pair, as in NetworkX, is left."""
    if isinstance(pairs, np.ndarray) and pairs.shape[1:] == (2,):
        return pairs[:, 0], pairs[:, 1]
    if isinstance(pairs, str | bytes) or not isinstance(pairs, Iterable):
        raise InputError(f"Give pairs of names, or sources and targets, not {pairs!r}")
    rows = list(pairs)
    for row in rows:
        is_row = isinstance(row, tuple | list | np.ndarray)
        if not (is_row and (len(row) == 2 or (len(row) == 3 and isinstance(row[2], dict)))):
            raise InputError(
                f"{row!r:.60} is not a pair of names. Give pairs, or sources and targets, "
                "or use from_frame for a table"
            )
    return [row[0] for row in rows], [row[1] for row in rows]


def build_from_networkx(graph: Any, unnamed: str) -> GraphFile:
    if not (hasattr(graph, "is_multigraph") and hasattr(graph, "nodes")):
        raise InputError(f"from_networkx takes a NetworkX graph, not {type(graph).__name__}")
    labels = {node: label for node, label in graph.nodes(data="label") if label is not None}
    return build_from_edges(
        pair_edges(graph.edges()),
        str(graph.name or unnamed),
        directed=graph.is_directed(),
        nodes=[list(graph)],
        labels=[NodeTable(_mapping_table(labels), (1, 2))] if labels else (),
    )


def build_from_matrix(
    matrix: Any, name: str, *, directed: bool, two_mode: bool | Sequence[str]
) -> GraphFile:
    if len(getattr(matrix, "shape", ())) != 2 or not hasattr(matrix, "nonzero"):
        raise InputError("An adjacency matrix is a SciPy or NumPy array of two dimensions")
    modes = sides(two_mode or matrix.shape[0] != matrix.shape[1], MATRIX_SIDES)
    nodes = [*map(np.arange, matrix.shape)]
    return build_from_edges(matrix.nonzero(), name, directed=directed, nodes=nodes, modes=modes)


def frame_edges(frame: Any, source: Any, target: Any) -> tuple[Any, Any]:
    """Return two columns of a table. Its others are not converted, where that can be helped."""
    if _is_lazy(frame):
        names = frame.collect_schema().names()
    elif isinstance(frame, Mapping) or hasattr(frame, "iloc"):
        names = list(frame.keys())
    else:
        names = (frame := _arrow_table(frame)).column_names
    if missing := [column for column in (source, target) if column not in names]:
        raise InputError(f"The data frame has no column {missing[0]!r}, only {names}")
    if _is_lazy(frame):
        frame = _arrow_table(frame.select([*{source, target}]))
    return frame[source], frame[target]


def label_tables(labels: Any, columns: Any, tag_columns: Any) -> list[NodeTable]:
    """Return node tables, given as files, data frames or mappings from name to label."""
    lots = labels if isinstance(labels, list | tuple) else [] if labels is None else [labels]
    sources = [Path(each) if isinstance(each, str | os.PathLike) else _table(each) for each in lots]
    return node_tables(sources, columns, tag_columns)


def _table(labels: Any) -> pa.Table:
    is_series = hasattr(labels, "iloc") and labels.ndim == 1
    is_mapping = isinstance(labels, Mapping) and not any(
        isinstance(value, Iterable) and not isinstance(value, str) for value in labels.values()
    )
    if is_series or is_mapping:
        return _mapping_table(labels.dropna() if is_series else labels)
    return _arrow_table(labels)


def _mapping_table(labels: Mapping) -> pa.Table:
    names = name_column(list(labels.keys()), "names of the labels")
    return pa.table({"id": names, "label": [value_as_text(label) for _, label in labels.items()]})


def _is_lazy(frame: Any) -> bool:
    return hasattr(frame, "collect") and hasattr(frame, "collect_schema")


def _arrow_table(frame: Any) -> pa.Table:
    try:
        return pa.table(frame.collect() if _is_lazy(frame) else frame)
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise InputError(
            "A table is a dict of columns, a pandas or Polars frame, a DuckDB relation or an Arrow "
            f"stream. This {type(frame).__name__} cannot be read as one: {error}"
        ) from error
