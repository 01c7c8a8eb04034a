"""Turn what Python holds into Arrow: names, rows, mappings, columns and data frames.

Such values have types, so `"2.0"` and `"NA"` are names like any other, and only None is missing.
"""

import math
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from numbers import Integral
from pathlib import Path
from typing import Any, TypeAlias
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.kernels.spans import Spans
from sixhop.store.names.index import as_text as name_as_text
from sixhop.tables.cells import as_text, is_text, value_as_text
from sixhop.tables.typed import MEMORY_ROWS
from sixhop.tables.words import are_column_names

Source: TypeAlias = Path | pa.Table  # The columns of rows and mappings have no names.
MAX_DICT_COLUMNS = 40
_SEVERAL = (list, tuple, set)
_NOT_ARROW = (pa.ArrowException, OverflowError, UnicodeError, TypeError, ValueError)


def as_source(
    value: Any,
    width: int = 2,
    has_node: Callable[[list[str]], bool] | None = None,
    *,
    are_names: bool = False,
) -> Source:
    """Return a path, or the table of a data frame, of `width` names a row, or of a mapping.

    A dict of lists is a frame. With `has_node` it may instead give nodes several values each.
    A list of values stands for a row with each. Unless they `are_names`, they may be missing.
    """
    if isinstance(value, str | os.PathLike):
        return Path(value)
    if _is_frame(value, has_node):
        return _frame(value)
    if not hasattr(value, "__iter__"):
        raise InputError(f"Give a list, a data frame or the path of a table, not {value!r}")
    if width == 1:
        return unnamed(_column([*value]))
    is_series = hasattr(value, "iloc")
    # NetworkX's edges are a mapping from pairs.
    if is_series or (isinstance(value, Mapping) and not isinstance(next(iter(value), 0), tuple)):
        value = (value.dropna() if is_series else value).items()
    names, values = split_pairs(value)
    if any(isinstance(each, _SEVERAL) for each in values):
        rows, if_empty = [], [] if are_names else [None]
        for name, each in zip(names, values, strict=True):
            items = (each or if_empty) if isinstance(each, _SEVERAL) else [each]
            rows += [(name, item) for item in items]
        names, values = split_pairs(rows)
    if are_names:
        return unnamed(_column(names), name_column(_column(values), "second values"))
    return unnamed(_column(names), _column(values, value_as_text))


def unnamed(*columns: pa.Array | pa.ChunkedArray) -> pa.Table:
    return pa.table(list(columns), names=[""] * len(columns))


def split_pairs(pairs: Any) -> tuple[Any, Any]:
    """Return the two columns of pairs. A dict after a pair, as in NetworkX, is left."""
    if isinstance(pairs, np.ndarray) and pairs.shape[1:] == (2,):
        return pairs[:, 0], pairs[:, 1]
    if isinstance(pairs, str | bytes) or not isinstance(pairs, Iterable):
        raise InputError(f"Give pairs of names, or sources and targets, not {pairs!r}")
    rows = list(pairs)
    for row in rows:
        if not isinstance(row, tuple | list | np.ndarray):  # Such as the rows of a database.
            if isinstance(row, str | bytes | Mapping) or not isinstance(row, Collection):
                raise _not_a_pair(row)
            return split_pairs([tuple(each) if type(each) is type(row) else each for each in rows])
        if len(row) != 2 and not (len(row) == 3 and isinstance(row[2], dict)):
            raise _not_a_pair(row)
    return [row[0] for row in rows], [row[1] for row in rows]


def with_titles(frame: Any) -> tuple[Any, list[Any]]:
    """Return a frame that can be read again, and the titles of its columns."""
    if _is_lazy(frame):
        return frame, frame.collect_schema().names()
    if isinstance(frame, Mapping) or hasattr(frame, "iloc"):
        return frame, list(frame.keys())
    return (table := _frame(frame)), table.column_names


def frame_columns(frame: Any, wanted: Sequence[Any]) -> list[Any]:
    """Return some columns of a frame. Its others are not converted, where that can be helped."""
    frame, names = with_titles(frame)
    if missing := [column for column in wanted if column not in names]:
        raise InputError(f"The data frame has no column {missing[0]!r}, only {names}")
    if _is_lazy(frame):
        frame = _frame(frame.select([*{*wanted}]))
    return [frame[column] for column in wanted]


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
    except _NOT_ARROW as error:
        if not all(isinstance(name, Integral) for name in names):
            raise InputError(f"The {role} must be all strings or all integers: {error}") from None
        column = pa.chunked_array([list(map(int, names))], pa.decimal256(76))
    if isinstance(column, pa.Array):  # A large array of strings comes in chunks already.
        column = pa.chunked_array([column])
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if (missing := column.is_null(nan_is_null=True)).num_chunks and pc.any(missing).as_py():
        at = missing.index(True).as_py()
        raise InputError(f"The {role} have no name at position {at}. Give a string or an integer")
    if column.type == pa.uuid():
        column = pa.chunked_array([as_text(column.combine_chunks())])
    if pa.types.is_floating(column.type) and len(column):
        text = as_text(column.combine_chunks())
        is_whole = not pc.match_substring_regex(text, "[.ein]").true_count
        column = column.cast(pa.int64()) if is_whole else column
    if len(column) and not (holds_integers(column) or is_text(column.type)):
        raise InputError(f"The {role} must be strings or integers, not {column.type}")
    return column


def value_column(values: Any, name: str) -> pa.ChunkedArray:
    """Return the cells of a link column. Objects of several types become text, to be read anew."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"The link column {name} must be a sequence of values, not {values!r}")
    if not isinstance(values, pa.Array | pa.ChunkedArray):
        if not hasattr(values, "dtype") or str(values.dtype) == "object":
            values = list(values)
            # Arrow would cut times down to days, if a day came first.
            if len({*map(type, values)} - {type(None)}) > 1:
                values = [None if _is_missing(each) else value_as_text(each) for each in values]
        values = _column(values, value_as_text)
    return values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def holds_integers(column: pa.ChunkedArray) -> bool:
    return pa.types.is_integer(column.type) or (
        pa.types.is_decimal(column.type) and column.type.scale == 0
    )


def as_spans(column: pa.ChunkedArray) -> Iterator[Spans]:
    for start in range(0, len(column), MEMORY_ROWS):
        names = column[start : start + MEMORY_ROWS].cast(pa.large_string())
        yield Spans.from_arrow(names.combine_chunks())


def _not_a_pair(row: object) -> InputError:
    return InputError(
        f"{row!r:.60} is not a pair of names. Give pairs, such as [('ann', 'bob')], "
        "or a data frame, for which there is from_frame"
    )


def _column(values: Any, text: Callable[[Any], str] = name_as_text) -> pa.Array:
    """Values of several types become text."""
    with suppress(*_NOT_ARROW):
        return pa.array(values, from_pandas=True)
    texts = [None if _is_missing(each) else text(each) for each in values]
    try:
        return pa.array(texts, pa.large_string())
    except UnicodeError as error:
        raise InputError(f"A name is not Unicode text: {error}") from None


def _is_frame(value: Any, has_node: Callable[[list[str]], bool] | None) -> bool:
    if not isinstance(value, dict):
        is_stream = hasattr(value, "__arrow_c_stream__") and not hasattr(value, "__len__")
        return is_stream or _is_lazy(value) or hasattr(value, "columns")
    if not value or any(isinstance(v, str) or not isinstance(v, Iterable) for v in value.values()):
        return False
    if not has_node:
        return True
    titles = [*map(str, value)]
    return len(titles) <= MAX_DICT_COLUMNS and are_column_names(titles) and not has_node(titles)


def _is_lazy(frame: Any) -> bool:
    return hasattr(frame, "collect") and hasattr(frame, "collect_schema")


def _frame(frame: Any) -> pa.Table:
    try:
        return pa.table(frame.collect() if _is_lazy(frame) else frame)
    except _NOT_ARROW as error:
        raise InputError(
            "A table is a dict of columns, a pandas or Polars frame, a DuckDB relation or an Arrow "
            f"stream. This {type(frame).__name__} cannot be read as one: {error}"
        ) from error
