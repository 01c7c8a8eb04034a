"""Write a graph's node columns after edits."""

from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa

from sixhop.edit.edits import Edits, Places
from sixhop.edit.links import patch_lists
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.packing import NOWHERE
from sixhop.store.columns.tag_writer import with_ancestors
from sixhop.store.columns.tags import Tags
from sixhop.store.columns.values import ColumnWriter, read_column, write_column
from sixhop.store.container import ContainerWriter
from sixhop.store.info import Column, Values
from sixhop.store.links.link_set import map_lists
from sixhop.store.links.link_writer import keys_of, reversed_keys
from sixhop.store.sets import distinct


def patch_columns(
    output: ContainerWriter,
    edits: Edits,
    places: Places,
    scratch_folder: Path | None,
    *,
    tidy: bool,
) -> tuple[Column, ...]:
    columns = (*dict.fromkeys([*edits.file.info.columns, *filter(edits.values.get, edits.values)]),)
    for column in columns:
        are_tags = column.values == Values.TAGS
        if are_tags and (
            edits.values[column] or edits.tag_parents or (tidy and _has_unused_tags(edits, column))
        ):
            _write_tags(output, edits, places, column, scratch_folder)
        elif not (edits.changes_nodes or edits.values[column]):
            output.copy(edits.file.container, column.section)
        elif are_tags:
            _move_tags(output, edits, places, column)
        else:
            write_column(output, column, _values(edits, places, column))
    return columns


def _values(edits: Edits, places: Places, column: Column) -> pa.Array:
    """Return the value of each node of the new file."""
    given, rows = edits.values[column], np.full(len(places.place), -1, np.int32)
    if column in edits.file.info.columns:
        values = read_column(edits.file, column)
        rows[: len(values)] = np.arange(len(values), dtype=np.int32)
        if given:
            values = pa.concat_arrays([values, pa.array(given.values(), values.type)])
    else:
        values = pa.array(given.values())
    rows[[*given]] = np.arange(len(values) - len(given), len(values))
    rows = rows[places.source]
    values = values.take(pa.array(rows, mask=rows < 0))
    return pa.array(places.place).take(values) if column.values == Values.NODE else values


def _has_unused_tags(edits: Edits, column: Column) -> bool:
    """Whether some tag would have no node in it or below it."""
    tags = Tags(edits.file, column)
    every = np.arange(len(tags))
    leaving = np.bincount(tags.by_node.of(np.flatnonzero(edits.gone)), minlength=len(tags))
    if (is_used := tags.by_tag.lengths(every) > leaving).all():
        return False
    parents = every.repeat(tags.subtags.lengths(every))
    return not with_ancestors(is_used, parents, tags.subtags.of(every)).all()


def _move_tags(output: ContainerWriter, edits: Edits, places: Places, column: Column) -> None:
    """Only nodes come and go, so the tags keep their numbers."""
    file, tags, old_nodes = edits.file, Tags(edits.file, column), edits.file.info.nodes
    leaving = distinct(np.flatnonzero(edits.gone), places.moved[places.moved < old_nodes])
    nodes, numbers = leaving.repeat(tags.by_node.lengths(leaving)), tags.by_node.of(leaving)
    drop, put = keys_of(nodes, numbers), keys_of(places.place[nodes], numbers)[~edits.gone[nodes]]
    by_node, by_tag = f"{column.section}.of", f"{column.section}.members"
    patch_lists(output, by_node, map_lists(file, by_node, old_nodes), len(places.source), drop, put)
    drop, put = reversed_keys(drop), reversed_keys(put)
    patch_lists(output, by_tag, map_lists(file, by_tag, len(tags)), len(tags), drop, put)
    output.copy(file.container, column.section)


def _write_tags(
    output: ContainerWriter, edits: Edits, places: Places, column: Column, scratch: Path | None
) -> None:
    given, parents = edits.values[column], edits.tag_parents
    nodes = np.array([*given], np.int64)
    with ColumnWriter(scratch) as writer:
        if column in edits.file.info.columns:
            is_kept = ~edits.gone
            is_kept[nodes[nodes < len(is_kept)]] = False
            writer.copy(edits.file, column, np.arange(len(is_kept)), np.flatnonzero(is_kept))
        writer.add(column, nodes, pa.array(given.values(), pa.list_(pa.string())))
        tags = writer.tags(column)
        tags.forget(children := tags.number(Spans.of(parents)))
        above = tags.number(Spans.of(chain.from_iterable(parents.values())))
        tags.add_subtags(children.repeat(np.array([*map(len, parents.values())], int)), above)
        tags.hide(tags.number(Spans.of(edits.hidden_tags)))
        writer.write(output, np.where(places.place < 0, NOWHERE, places.place), len(places.source))
