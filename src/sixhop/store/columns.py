"""Read and write node columns as Arrow arrays, in which a node without a value has a null.

The builder, shards and export move columns through these functions, and know none by name.
"""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import NO_VALUE, GraphFile
from sixhop.store.info import Column, Values
from sixhop.store.name_writer import write_strings
from sixhop.store.numbering import look_up
from sixhop.store.strings import Strings


def read_column(file: GraphFile, column: Column) -> pa.Array:
    """Return the values of all nodes."""
    if column.values == Values.TEXT:
        texts = Strings(file, column.section, file.info.nodes).as_arrow()
        return pc.if_else(pc.equal(texts, ""), None, texts)
    numbers = file.numbers(column)
    if column.values == Values.FLAG:
        return pa.array(numbers != 0)
    if column.values == Values.NODE:
        numbers = numbers.clip(NO_VALUE, file.info.nodes - 1)
    return pa.array(numbers, mask=numbers == NO_VALUE)


def write_column(output: ContainerWriter, column: Column, values: pa.Array) -> None:
    if column.values == Values.TEXT:
        write_strings(output, column.section, values.cast(pa.large_string()).fill_null(""))
    elif column.values == Values.FLAG:
        output.add(column.section, values.fill_null(False).cast(pa.uint8()).to_numpy())
    else:
        output.add(column.section, values.cast(pa.int32()).fill_null(NO_VALUE).to_numpy())


class ColumnWriter:
    """Holds the values given to a builder's entries, until it is known which are nodes."""

    def __init__(self) -> None:
        self._added: dict[Column, list[tuple[np.ndarray, pa.Array]]] = defaultdict(list)

    def add(self, column: Column, entries: np.ndarray, values: pa.Array) -> None:
        if len(entries):
            self._added[column].append((entries, values))

    def write(self, output: ContainerWriter, node_of: np.ndarray, nodes: int) -> tuple[Column, ...]:
        """Write for each node the last value that it was given. Return the columns."""
        for column, parts in self._added.items():
            entries = np.concatenate([entries for entries, _ in parts])
            values = pa.concat_arrays([values.cast(parts[0][1].type) for _, values in parts])
            # Text given to a redirect is about its target, but its flags are its own.
            owners = look_up(node_of, entries, through_aliases=column.values == Values.TEXT)
            row_of = np.full(nodes, NO_VALUE)
            row_of[owners[owners >= 0]] = np.flatnonzero(owners >= 0)
            if column.values == Values.NODE:
                values = pa.array(look_up(node_of, values.to_numpy()))
            write_column(output, column, values.take(pa.array(row_of, mask=row_of == NO_VALUE)))
        return tuple(self._added)
