"""Read and write node columns as Arrow arrays, in which a node without a value has a null.

The builder, shards and export move columns through these functions, and know none by name. Tags
are read as lists of the visible ones. Copying them keeps the hidden ones and the subtags too.
"""

from collections import defaultdict
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.kernels.store.packing import NOWHERE
from sixhop.store.columns.tag_writer import NO_ENTRIES, TagWriter
from sixhop.store.columns.tags import Tags
from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import NO_VALUE, GraphFile
from sixhop.store.info import LABEL, Column, Values
from sixhop.store.names.name_writer import write_strings
from sixhop.store.names.strings import Strings
from sixhop.store.numbering import look_up


def read_column(
    file: GraphFile, column: Column, nodes: np.ndarray | None = None, *, hidden: bool = False
) -> pa.Array:
    """Return the values of the nodes, by default of all. With `hidden`, hidden tags too."""
    if column.values == Values.TAGS:
        nodes = np.arange(file.info.nodes) if nodes is None else nodes
        return _tag_lists(Tags(file, column), nodes, hidden)
    if column.values == Values.TEXT:
        strings = Strings(file, column.section, file.info.nodes)
        texts = strings.as_arrow() if nodes is None else strings.take(nodes)
        return pc.if_else(pc.equal(texts, ""), None, texts)
    numbers = file.numbers(column)[slice(None) if nodes is None else nodes]
    if column.values == Values.FLAG:
        return pa.array(numbers != 0)
    if column.values == Values.NODE:
        numbers = numbers.clip(NO_VALUE, file.info.nodes - 1)
    return pa.array(numbers, mask=numbers == NO_VALUE)


def _tag_lists(tags: Tags, nodes: np.ndarray, hidden: bool) -> pa.Array:
    numbers = tags.by_node.of(nodes)
    shown = ~tags.hidden[numbers] | hidden
    ends = np.append(0, shown.cumsum())[np.append(0, tags.by_node.lengths(nodes).cumsum())]
    return pa.LargeListArray.from_arrays(ends, tags.names.take(numbers[shown]))


def write_column(output: ContainerWriter, column: Column, values: pa.Array) -> None:
    """Write a value for every node."""
    if column.values == Values.TAGS:
        with ColumnWriter() as writer:
            writer.add(column, np.arange(len(values)), values)
            writer.write(output, _unchanged(len(values)), len(values))
    elif column.values == Values.TEXT:
        texts = values.cast(pa.large_string()).fill_null("")
        write_strings(output, column.section, texts, ordered=column == LABEL, worded=len(texts))
    elif column.values == Values.FLAG:
        output.add(column.section, values.fill_null(False).cast(pa.uint8()).to_numpy())
    else:
        output.add(column.section, values.cast(pa.int32()).fill_null(NO_VALUE).to_numpy())


def copy_column(
    output: ContainerWriter, file: GraphFile, column: Column, nodes: np.ndarray
) -> None:
    """Write the values of these nodes unchanged, for a file that has them in this order."""
    if column.values != Values.TAGS:
        write_column(output, column, read_column(file, column, nodes))
        return
    with ColumnWriter() as writer:
        writer.tags(column).copy(Tags(file, column), nodes, np.arange(len(nodes)))
        writer.tags(column).write(
            output, column.section, _unchanged(len(nodes)), len(nodes), prune=False
        )


def _unchanged(nodes: int) -> np.ndarray:
    return np.append(np.arange(nodes), NOWHERE).astype(np.int32)


class ColumnWriter:
    """Holds the values given to a builder's entries, until it is known which are nodes."""

    def __init__(self, scratch_folder: Path | None = None) -> None:
        self._scratch_folder = scratch_folder
        self._added: dict[Column, list[tuple[np.ndarray, pa.Array]]] = defaultdict(list)
        self._tags: dict[Column, TagWriter] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for writer in self._tags.values():
            writer.close()

    def tags(self, column: Column) -> TagWriter:
        if column not in self._tags:
            self._tags[column] = TagWriter(self._scratch_folder)
        return self._tags[column]

    def add(self, column: Column, entries: np.ndarray, values: pa.Array) -> None:
        """A value replaces the one that its entry had, but tags add to those that it has."""
        if column.values == Values.TAGS:
            names = Spans.from_arrow(values.flatten().cast(pa.large_string()).fill_null(""))
            owners = entries.repeat(values.value_lengths().fill_null(0).to_numpy())
            self.tags(column).add(owners, self.tags(column).number(names))
        elif len(entries):
            self._added[column].append((entries, values))

    def copy(
        self, file: GraphFile, column: Column, entry_of: np.ndarray, nodes: np.ndarray | None = None
    ) -> None:
        """Take over a column from a file. `entry_of` has the entry of each node, or MISSING.

        `nodes` limits it to the values of some of them.
        """
        entry_of = entry_of.astype(np.uint32, copy=False)
        nodes = np.flatnonzero(entry_of != MISSING) if nodes is None else nodes
        if column.values == Values.TAGS:
            self.tags(column).copy(Tags(file, column), nodes, entry_of[nodes])
            return
        values = read_column(file, column, nodes)
        if column.values == Values.NODE:
            values = pa.array(entry_of).take(values).fill_null(MISSING)
        self.add(column, entry_of[nodes], values)

    def write(
        self,
        output: ContainerWriter,
        node_of: np.ndarray,
        nodes: int,
        redirects: np.ndarray = NO_ENTRIES,
    ) -> tuple[Column, ...]:
        """Write for each node the last value that it was given. Return the columns.

        Text given to one of the `redirects` is about its target, but its other values are its own.
        """
        own_node_of = node_of.copy()
        own_node_of[redirects] = NOWHERE
        for column, parts in self._added.items():
            entries = np.concatenate([entries for entries, _ in parts])
            values = pa.concat_arrays([values.cast(parts[0][1].type) for _, values in parts])
            parts.clear()
            owners = look_up(node_of if column.values == Values.TEXT else own_node_of, entries)
            row_of = np.full(nodes, NO_VALUE)
            row_of[owners[owners >= 0]] = np.flatnonzero(owners >= 0)
            if column.values == Values.NODE:
                values = pa.array(look_up(node_of, values.to_numpy()))
            write_column(output, column, values.take(pa.array(row_of, mask=row_of == NO_VALUE)))
        for column, writer in self._tags.items():
            writer.write(output, column.section, own_node_of, nodes, prune=True)
            writer.close()
        return (*self._added, *self._tags)
