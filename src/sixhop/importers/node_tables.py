"""Read the tables that give nodes their labels and tags."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.importers.edges import Edges
from sixhop.importers.links import NODE_TABLE, Reading
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.store.columns.tags import not_a_tag
from sixhop.store.names.strings import caseless
from sixhop.tables import Source, Table, TableOptions, as_file, as_source, find_columns, words
from sixhop.tables.columns import Column, Holds, Values
from sixhop.tables.nodes import (
    LABELS,
    TAG_OPTION,
    Known,
    open_nodes,
    side_named,
    split_tags,
)

_LABEL_OPTION = "--label-columns ID,LABEL"
_UNLINKED = "labels of ids that are not in the graph"
Columns = Sequence[Column]


@dataclass(frozen=True)
class NodeTable:
    """A table with a node in each row. `columns` are those of its id and its label."""

    source: Source
    columns: Columns = ()
    tag_columns: Columns = ()
    all_nodes: bool = False  # Its rows become nodes even if they have no link.


def node_tables(
    given: Any,
    columns: Columns | Sequence[Columns] = (),
    tag_columns: Columns | Sequence[Columns] = (),
    *,
    all_nodes: bool = False,
) -> list[NodeTable]:
    """Pair one table or a list with their columns, which are given once for all or for each."""
    is_list = isinstance(given, list | tuple) and not any(isinstance(t, tuple) for t in given)
    if not is_list:
        given = [] if given is None else [given]
    sources = [*map(as_source, given)]
    pairs = _for_each(columns, len(sources), "--label-columns")
    tags = _for_each(tag_columns, len(sources), "--tag-columns")
    if all_nodes and not sources:
        raise InputError("--all-nodes goes with --labels")
    return [*map(partial(NodeTable, all_nodes=all_nodes), sources, pairs, tags)]


def with_node_columns(
    options: TableOptions,
    given: Any,
    columns: Columns | Sequence[Columns],
    tag_columns: Columns | Sequence[Columns],
    *,
    all_nodes: bool = False,
) -> tuple[TableOptions, list[NodeTable]]:
    """Like `node_tables`. Without any table, the columns are attributes in a graph file."""
    is_absent = given is None or (isinstance(given, list | tuple) and not given)
    if all_nodes or not is_absent:
        return options, node_tables(given, columns, tag_columns, all_nodes=all_nodes)
    (labels,) = _for_each(columns, 1, "--label-columns")
    (tags,) = _for_each(tag_columns, 1, "--tag-columns")
    return replace(options, label_columns=labels, tag_columns=tags), []


def _for_each(given: Columns | Sequence[Columns], count: int, option: str) -> list[Columns]:
    given = [given] if isinstance(given, str | int) else given
    lots: list[Columns] = [each for each in given if not isinstance(each, str | int)]
    lots = lots or [[each for each in given if isinstance(each, str | int)]]
    if any(lots) and not count:
        raise InputError(f"{option} goes with --labels")
    if len(lots) not in (1, count):
        raise InputError(f"Give {option} once, or once for each --labels")
    return lots * count if len(lots) == 1 else lots


def read_node_tables(tables: Sequence[NodeTable], edges: Edges, encoding: str = "utf-8") -> None:
    """A node keeps its first label, and all its tags. Labels never merge nodes."""
    with ExitStack() as stack:
        opened = [stack.enter_context(_opened(table, edges, encoding)) for table in tables]
        found = {str(tag) for _, tags in opened for tag in tags}
        for table, (first, _) in zip(tables, opened, strict=True):
            if missing := [tag for tag in map(str, table.tag_columns) if tag not in found]:
                raise first.preview.ask(
                    f"it has no column {missing[0]!r}", f"Give {TAG_OPTION} by name or by number"
                )
        sides = _sides([table for table, _ in opened], edges)
        for table, (opened_table, tags), side in zip(tables, opened, sides, strict=True):
            positions = [opened_table.preview.position(tag, TAG_OPTION) for tag in tags]
            _read(opened_table, positions, side, edges, all_nodes=table.all_nodes)


@contextmanager
def _opened(table: NodeTable, edges: Edges, encoding: str) -> Iterator[tuple[Table, Columns]]:
    """Give the open table, and those of the tag columns that it has."""
    linked = {title for reading in edges.readings for title in reading.taken}
    sides = range(2 if edges.modes else 1)
    known = Known(lambda names: max(_count(edges, side, names) for side in sides), titles=linked)
    with as_file(table.source, TableOptions(table.columns, encoding), 2) as (source, options):
        named = [tag for tag in map(str, table.tag_columns) if not tag.isdecimal()]
        present = [tag for tag in named if find_columns(source, options, [tag.casefold()], ())]
        tags = [tag for tag in table.tag_columns if str(tag) in present or str(tag) not in named]
        options, tally = replace(options, also=present), edges.builder.tally
        with open_nodes(source, LABELS, options, known, tally, _LABEL_OPTION, tags) as opened:
            if not opened:
                raise InputError(f"{source} is empty")
            yield opened, tags


def _count(edges: Edges, side: int, names: list[str]) -> int:
    return int(np.count_nonzero(edges.find(pa.array(names, pa.large_string()), side) != MISSING))


def _read(table: Table, tags: list[int], side: int, edges: Edges, *, all_nodes: bool) -> None:
    preview, counts = table.preview, Counter[str]()
    chosen = table.columns if table.options.columns else ()
    kinds = [at for at in preview.usable if words.is_kind(preview.names[at]) and at not in chosen]
    tags = [*dict.fromkeys(tags + kinds)]
    has_labels = table.columns[1] not in tags or words.is_label(preview.names[table.columns[1]])
    reading = Reading(preview.path.name, NODE_TABLE, *table.titles(tags))
    matched = 0
    for ids, labels, *tag_cells in table.batches(tags):
        if all_nodes:
            edges.add_nodes(ids, side)
        entries = edges.find(ids, side)
        edges.check_ids(words.id_space(preview.names[table.columns[0]]), reading.file, entries, ids)
        known = np.flatnonzero(entries != MISSING)
        if len(known) and not matched:
            reading.first = [ids[known[0]].as_py(), labels[known[0]].as_py()]
        matched += len(known)
        counts[_UNLINKED] += len(entries) - len(known)
        if has_labels:
            first, second = edges.add_labels(entries, labels)
            counts["rows without an id or a label"] += len(known) - first - second
            counts["second labels of ids"] += 0 if tags else second  # Tags take a row each.
        for at, cells in zip(tags, tag_cells, strict=True):
            rows, names = split_tags(cells.take(known), preview.names[at])
            if edges.modes:
                _check_tags(ids.take(known).take(rows), names, edges.modes, side)
            edges.builder.add_tags(entries[known][rows], Spans.from_arrow(names))
    if not matched:
        raise preview.ask(
            "it labels no node of the graph", f"Pick its columns with {_LABEL_OPTION}"
        )
    if counts[_UNLINKED] and not all_nodes:
        reading.advice = "To make nodes of its rows that have no link, give --all-nodes"
    table.dropped.update(counts)
    edges.readings.append(reading)


def _check_tags(ids: pa.Array, tags: pa.Array, modes: tuple[str, str], side: int) -> None:
    for tag in tags.unique().to_pylist():
        if tag != modes[side] and caseless(tag) == caseless(modes[1 - side]):
            raise not_a_tag(tag, ids[tags.index(tag).as_py()].as_py(), modes[side])


def _sides(tables: Sequence[Table], edges: Edges) -> list[int]:
    """Tell which side of a two-mode graph each table is about. Two tables are about one each."""
    if not edges.modes:
        return [0] * len(tables)
    sides = [_side(table, edges.modes, edges) for table in tables]
    if len(tables) == 2 and None in sides:
        return [1, 0] if sides[0] == 1 or sides[1] == 0 else [0, 1]
    for table, side in zip(tables, sides, strict=True):
        if side is None:
            raise table.preview.ask(
                "its ids could be those of either side",
                f"Call its id column {' or '.join(edges.modes)}, or give a table for each side",
            )
    return [side or 0 for side in sides]


def _side(table: Table, modes: tuple[str, str], edges: Edges) -> int | None:
    preview, at = table.preview, table.columns[0]
    if (side := side_named(modes, preview.names[at], preview.path.name)) is not None:
        return side
    known = [Known(partial(_count, edges, side)).among(preview.values[at]) for side in (0, 1)]
    # Both sides may be numbered from 1. Only names that the other side mostly lacks are evidence.
    is_clear = 2 * min(known) < max(known) and Values(preview.values[at]).holds == Holds.WORDS
    return known.index(max(known)) if is_clear or not min(known) else None
