"""Read the tables that give nodes their labels and tags."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.importers.edges import Edges
from sixhop.importers.links import NODE_TABLE, Reading
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.tables import Table, TableOptions, as_list, find_columns, open_table, rereadable, words
from sixhop.tables.cells import MISSING_WORDS, as_text, composed
from sixhop.tables.columns import Column, Holds, Preview, Purpose, Values
from sixhop.tables.table import TypedTable
from sixhop.tables.typed import in_memory

_LABEL_OPTION, _TAG_OPTION = "--label-columns ID,LABEL", "--tag-columns A,B"
Columns = Sequence[Column]


@dataclass(frozen=True)
class NodeTable:
    """A table with a node in each row. `columns` are those of its id and its label."""

    source: Path | pa.Table
    columns: Columns = ()
    tag_columns: Columns = ()


def node_tables(
    sources: Sequence[Path | pa.Table],
    columns: Columns | Sequence[Columns],
    tag_columns: Columns | Sequence[Columns],
) -> list[NodeTable]:
    """Pair tables with their columns, which are given once for all or once for each."""
    pairs = _for_each(columns, len(sources), "--label-columns")
    tags = _for_each(tag_columns, len(sources), "--tag-columns")
    return [*map(NodeTable, sources, pairs, tags)]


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
                    f"it has no column {missing[0]!r}", f"Give {_TAG_OPTION} by name or by number"
                )
        sides = _sides([table for table, _ in opened], edges)
        for (opened_table, tags), side in zip(opened, sides, strict=True):
            _read(opened_table, _positions(opened_table.preview, tags), side, edges)


@contextmanager
def _opened(table: NodeTable, edges: Edges, encoding: str) -> Iterator[tuple[Table, Columns]]:
    """Give the open table, and those of the tag columns that it has."""
    options, tally = TableOptions(table.columns, encoding), edges.builder.tally
    tags = table.tag_columns
    if not isinstance(table.source, Path):
        source = in_memory(table.source)
        yield TypedTable(Path("labels"), source, _purpose(edges, tags), options, tally), tags
        return
    with rereadable(table.source) as path:
        named = [tag for tag in map(str, tags) if not tag.isdecimal()]
        present = [tag for tag in named if find_columns(path, options, [tag.casefold()], ())]
        tags = [tag for tag in tags if str(tag) in present or str(tag) not in named]
        options = replace(options, also=present)
        with open_table(path, _purpose(edges, tags), options, tally) as opened:
            if not opened:
                raise InputError(f"{path} is empty")
            yield opened, tags


def _purpose(edges: Edges, tags: Columns) -> Purpose:
    return Purpose(2, words.label_columns, partial(_choose, edges, tags), _LABEL_OPTION)


def _positions(preview: Preview, tags: Columns) -> list[int]:
    return [preview.position(tag, _TAG_OPTION) for tag in tags]


def _read(table: Table, tags: list[int], side: int, edges: Edges) -> None:
    preview, counts = table.preview, Counter[str]()
    has_labels = table.columns[1] not in tags or words.is_label(preview.names[table.columns[1]])
    reading = Reading(preview.path.name, NODE_TABLE, *table.titles(tags))
    matched = 0
    for ids, labels, *tag_cells in table.batches(tags):
        entries = edges.find(ids, side)
        known = np.flatnonzero(entries != MISSING)
        if len(known) and not matched:
            reading.first = [ids[known[0]].as_py(), labels[known[0]].as_py()]
        matched += len(known)
        counts["labels of ids that are not in the graph"] += len(entries) - len(known)
        if has_labels:
            first, second = edges.add_labels(entries, labels)
            counts["rows without an id or a label"] += len(known) - first - second
            counts["second labels of ids"] += 0 if tags else second  # Tags take a row each.
        for cells in tag_cells:
            _add_tags(edges, entries[known], composed(as_text(cells).take(known)))
    if not matched:
        raise preview.ask(
            "it labels no node of the graph", f"Pick its columns with {_LABEL_OPTION}"
        )
    table.dropped.update(counts)
    edges.readings.append(reading)


def _add_tags(edges: Edges, entries: np.ndarray, cells: pa.Array) -> None:
    encoded = cells.dictionary_encode()
    lists = [
        [] if cell in MISSING_WORDS else [cell] if (listed := as_list(cell)) is None else listed
        for cell in encoded.dictionary.to_pylist()
    ]
    tags = pa.array(lists, pa.list_(pa.large_string())).take(encoded.indices)
    rows = np.repeat(entries, tags.value_lengths().to_numpy())
    edges.builder.add_tags(rows, Spans.from_arrow(tags.flatten()))


def _choose(edges: Edges, tag_columns: Columns, preview: Preview) -> tuple[int, int]:
    """The ids are the column whose values are nodes, and the label is named like one."""
    tags = _positions(preview, tag_columns)
    free = [at for at in preview.usable if at not in tags]
    ids = _id_columns(preview, free, edges)
    rest = [at for at in free if at not in ids[:1]]
    named = [at for at in preview.usable if at not in ids[:1] and words.is_label(preview.names[at])]
    named.sort(key=lambda at: (words.label_rank(preview.names[at]), -len({*preview.values[at]})))
    labels = named[:1] or tags[:1]
    if not labels and len(rest) > 1:
        rest = [at for at in rest if Values(preview.values[at]).holds == Holds.WORDS]
    if len(ids) == len(labels := labels or rest) == 1:
        # Where an id has many labels it is a department's, say, and the nodes are elsewhere.
        rows = {*zip(preview.values[ids[0]], preview.values[labels[0]], strict=True)}
        if tags or len(preview.names) == 2 or not len(rows) >= 2 * len(dict(rows)) > 0:
            return ids[0], labels[0]
    problem = "cannot tell which columns are the id and the label"
    raise preview.ask(problem, f"Pick them with {_LABEL_OPTION}")


def _id_columns(preview: Preview, columns: list[int], edges: Edges) -> list[int]:
    known = {at: max(_known(preview.values[at], edges)) for at in columns}
    most = max(known.values(), default=0)
    ids = [at for at in columns if 2 * known[at] >= most]
    linked = {title for reading in edges.readings for title in reading.taken}
    for is_likelier in (
        lambda at: preview.names[at] in linked,
        lambda at: len(set(preview.values[at])) == len(preview.values[at]),  # No foreign key.
        lambda at: not words.ID_WORDS.isdisjoint(words.words(preview.names[at])),
        lambda at: at == columns[0] and (len(columns) == 2 or not most),
    ):
        ids = [*filter(is_likelier, ids)] or ids
    return ids


def _known(cells: Sequence[str], edges: Edges) -> list[int]:
    """Count the distinct cells that are nodes, on each side."""
    names = pa.array({cell.removesuffix(".0") for cell in cells}, pa.large_string())
    sides = range(2 if edges.modes else 1)
    return [int(np.count_nonzero(edges.find(names, side) != MISSING)) for side in sides]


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
    for name in (preview.names[at], preview.path.name):
        alike = [words.same_thing(name, mode) for mode in modes]
        if sum(alike) == 1:
            return alike.index(True)
    known = _known(preview.values[at], edges)
    # Both sides may be numbered from 1. Only names that the other side mostly lacks are evidence.
    is_clear = 2 * min(known) < max(known) and Values(preview.values[at]).holds == Holds.WORDS
    return known.index(max(known)) if is_clear or not min(known) else None
