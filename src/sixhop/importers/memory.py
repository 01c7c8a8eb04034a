"""Names and links already in Python: sequences, arrays, NetworkX, SciPy and data frames."""

from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import Any

import numpy as np
import pyarrow as pa

from sixhop.errors import InputError
from sixhop.kernels.spans import Spans
from sixhop.store.builder import Builder
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Kind, Origin

BATCH = 1 << 20


def name_column(names: Any, role: str) -> pa.ChunkedArray:
    """Return strings or integers as an Arrow column, without a copy where they are arrays."""
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise InputError(f"The {role} must be a sequence of names, not {names!r}")
    if not hasattr(names, "__getitem__"):
        names = list(names)
    try:
        column = names if isinstance(names, pa.Array | pa.ChunkedArray) else pa.array(names)
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        if not all(isinstance(name, Integral) for name in names):
            raise InputError(f"The {role} must be all strings or all integers: {error}") from None
        column = pa.chunked_array([list(map(int, names))], pa.decimal256(76))
    if isinstance(column, pa.Array):  # A large array of strings comes in chunks already.
        column = pa.chunked_array([column])
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if column.null_count:
        row = column.is_null().index(True).as_py()
        raise InputError(f"The {role} have no name at position {row}")
    if len(column) and not (_holds_integers(column) or "string" in str(column.type)):
        raise InputError(f"The {role} must be strings or integers, not {column.type}")
    return column


def as_spans(column: pa.ChunkedArray) -> Iterator[Spans]:
    for start in range(0, len(column), BATCH):
        yield Spans.from_arrow(
            column[start : start + BATCH].cast(pa.large_string()).combine_chunks()
        )


def _holds_integers(column: pa.ChunkedArray) -> bool:
    return pa.types.is_integer(column.type) or (
        pa.types.is_decimal(column.type) and column.type.scale == 0
    )


def build_from_edges(
    sources: Any, targets: Any, *, directed: bool, nodes: Any, name: str
) -> GraphFile:
    roles = {"sources": sources, "targets": targets, "nodes": nodes}
    tails, heads, extra = columns = [name_column(names, role) for role, names in roles.items()]
    if len(tails) != len(heads):
        raise InputError(f"There are {len(tails):,} sources but {len(heads):,} targets")
    kinds = {_holds_integers(column) for column in columns if len(column)}
    if len(kinds) != 1:
        raise InputError(
            "Names must be all strings or all integers" if kinds else "There are no links"
        )
    with Builder() as builder:
        intern = builder.names.intern
        for spans in as_spans(extra):
            intern(spans)
        builder.add_links("all", np.empty(0), np.empty(0))
        for tail_spans, head_spans in zip(as_spans(tails), as_spans(heads), strict=True):
            builder.add_links("all", intern(tail_spans), intern(head_spans))
        builder.add_nodes(np.arange(builder.names.count))
        return builder.finish(
            Origin(name, kind=Kind.PYTHON), directed=directed, integer_names=kinds.pop()
        )


def matrix_edges(matrix: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the sources, targets and nodes of a SciPy adjacency matrix."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"An adjacency matrix must be square, not of shape {matrix.shape}")
    sources, targets = matrix.nonzero()
    return sources, targets, np.arange(matrix.shape[0])


def frame_edges(frame: Any, source: Any, target: Any) -> tuple[Any, Any]:
    """Return two columns of a pandas, Polars or Arrow table."""
    names = list(frame.column_names if isinstance(frame, pa.Table) else frame.columns)
    if missing := [column for column in (source, target) if column not in names]:
        raise InputError(f"The data frame has no column {missing[0]!r}, only {names}")
    return frame[source], frame[target]
