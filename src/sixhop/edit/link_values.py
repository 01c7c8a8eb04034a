"""Read the values in a table of links to add or remove, as the kinds that a graph keeps."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.importers.links import LinkBatch, Links
from sixhop.store.info import Info
from sixhop.store.links.cells import as_mirrors
from sixhop.tables import LinkColumns, TableOptions, name_column
from sixhop.tables.link_values import notation_of
from sixhop.tables.objects import value_column

_UNTITLED = re.compile(r"^column ?(\d+)(?: \(.*)?$")  # As a column without a header is called.


def with_kept_columns(options: TableOptions, info: Info) -> TableOptions:
    """Ask a table for each link column by its name, unless the options say where to find it."""
    columns = {name: _UNTITLED.sub(r"\1", name) for name, _ in info.link_columns}
    asked = LinkColumns.parse(options.link_columns)
    for name, column in asked.named:
        columns[_kept(name or column, info)] = column
    if asked and info.rows is None:
        raise InputError(f"{info.origin.name} keeps no rows. Import it with --link-columns")
    return replace(options, link_columns=LinkColumns((*columns.items(),), optional=True))


def with_values(links: Links, info: Info, options: TableOptions) -> Iterator[LinkBatch]:
    """Yield the batches, both ways if the graph needs that, with the values that it keeps.

    `options` are the user's own.
    """
    bare = (batch._replace(values={}) for batch in links.batches)  # A file may bring its own.
    for batch in _typed(links, info, options) if info.link_columns else bare:
        if batch.mirrors is not None and info.directed:
            marks = batch.mirrors.to_numpy(zero_copy_only=False)
            batch = batch._replace(values=as_mirrors(batch.values, marks))
        elif batch.mirrors is not None:
            batch = batch.filter(pc.invert(batch.mirrors))
        yield batch
        if info.directed and (batch.mutual is not None or links.directed is False):
            back = batch.swapped() if batch.mutual is None else batch.filter(batch.mutual).swapped()
            yield back._replace(values=as_mirrors(back.values, np.ones(len(back.sources), bool)))


def _typed(links: Links, info: Info, options: TableOptions) -> Iterator[LinkBatch]:
    reading, whole = links.reading, [*links.batches]  # Any cell may tell how its column is written.
    notations = {
        name: notation_of(parts.__iter__, f"{reading.file}: {name}", kind, options)
        for name, kind in info.link_columns
        if (parts := [batch.values[name] for batch in whole if name in batch.values])
    }
    for name, column in LinkColumns.parse(options.link_columns).named:
        if whole and _kept(name or column, info) not in notations:
            raise InputError(f"{reading.file} has no column {column!r}")
    is_untitled = reading.left and all(map(_UNTITLED.match, [*reading.taken, *reading.left]))
    if is_untitled and not (notations or options.columns):
        raise InputError(
            f"{reading.file} has more than two columns, and no header to tell what they are. Give"
            f" such as --link-columns {info.link_columns[0].name}=3, or --columns 1,2 to leave them"
        )
    reading.kept, reading.advice = {name: str(each) for name, each in notations.items()}, ""
    for batch in whole:
        kept = batch.values.keys() & notations.keys()
        yield batch._replace(values={n: notations[n].read(batch.values[n]) for n in kept})


def as_frames(table: Any, info: Info, *, adds: bool) -> Sequence[Any]:
    """Turn Python's rows into frames if they have values: in a dict, or in the columns' order.

    Rows to remove share a frame only if they name the same columns, since only those must match.
    """
    is_rows = isinstance(table, list | tuple | set | Iterator) or type(table).__name__.endswith(
        "DataView"
    )
    if not (info.link_columns and is_rows) or hasattr(table, "__arrow_c_stream__"):
        return [table]
    rows, names = [*table], [name for name, _ in info.link_columns]
    if not all(isinstance(row, tuple | list) for row in rows) or {*map(len, rows)} <= {2}:
        return [rows]

    def values_of(row: Sequence[Any]) -> dict[str, Any]:
        if len(row) == 3 and isinstance(row[2], Mapping):
            return {_kept(str(name), info): value for name, value in row[2].items()}
        if len(row) not in (2, 2 + len(names)):
            raise InputError(f"A row is a source, a target and {', '.join(names)}, not {row!r}")
        return dict(zip(names, row[2:], strict=False))

    def given(record: tuple[Any, dict[str, Any]]) -> list[str]:
        return names if adds else sorted(record[1])

    frames = []
    for columns, group in groupby(sorted(((r, values_of(r)) for r in rows), key=given), given):
        ends, records = zip(*group, strict=True)
        frame = {
            end: name_column([row[at] for row in ends], f"{end}s")
            for at, end in enumerate(("source", "target"))
        }
        frames.append(
            frame
            | {name: value_column([each.get(name) for each in records], name) for name in columns}
        )
    return frames


def _kept(name: str, info: Info) -> str:
    names = [column.name for column in info.link_columns]
    if found := [each for each in names if each.casefold() == name.casefold()]:
        return found[0]
    raise InputError(
        f"{info.origin.name} has no link column {name!r}. "
        + (f"It has {', '.join(names)}" if names else "Import it with --link-columns")
    )
