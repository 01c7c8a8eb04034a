"""The links that one file or object holds, whatever its form, and how they were read."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.store.info import Column
from sixhop.store.links.cells import as_mirrors
from sixhop.store.links.rows import MIRROR_TITLE
from sixhop.tables import Batch
from sixhop.tables.cells import as_text
from sixhop.tables.link_values import Notation

UNNAMED_SIDES = ("left", "right")
NODE_TABLE = "a node table"
TYPE = "type"  # The link column that is always kept, where a format gives each link a type.
TO_KEEP = "To keep some with the links, give --link-columns A,B or all"
MATRIX_SIDES = ("row", "column")


@dataclass
class Reading:
    """How a file was read, for the user to check."""

    file: str
    form: str
    taken: Sequence[str] = ()  # The titles of columns.
    left: Sequence[str] = ()
    first: Sequence[str] = ()  # The names in the first link, or the first id and its label.
    kept: dict[str, str] = field(default_factory=dict)  # What each link column was taken for.
    advice: str = ""  # How to get what was left.

    @property
    def are_links(self) -> bool:
        return self.form != NODE_TABLE


class LinkBatch(NamedTuple):
    """Some rows. `values` has link columns by name, which other batches may lack.

    Cells may be plain text, as an import decides their kind once it has seen them all. A dictionary
    of strings is text for sure. Where a file tells direction link by link, `mutual` has booleans.
    So has `mirrors`, where an export marks the rows that sixhop made.
    """

    sources: pa.Array
    targets: pa.Array
    values: Mapping[str, pa.Array] = {}
    mutual: pa.Array | None = None
    mirrors: pa.Array | None = None

    def filter(self, keep: pa.Array) -> "LinkBatch":
        values = {name: cells.filter(keep) for name, cells in self.values.items()}
        flags = (None if each is None else each.filter(keep) for each in self[3:])
        return LinkBatch(self.sources.filter(keep), self.targets.filter(keep), values, *flags)

    def with_values(self, values: Mapping[str, pa.Array]) -> "LinkBatch":
        """The column that marks mirrors is no link column."""
        kept, mirrors = dict(values), None
        if (marks := kept.pop(MIRROR_TITLE, None)) is not None:
            mirrors = pc.is_in(pc.ascii_lower(as_text(marks)), pa.array(["true", "1", "1.0"]))
        return self._replace(values=kept, mirrors=mirrors)

    def typed(self, notations: Mapping[str, Notation]) -> "LinkBatch":
        """Read the cells of the columns that have a notation, and leave out the others."""
        kept = (name for name in self.values if name in notations)
        return self._replace(values={n: notations[n].read(self.values[n]) for n in kept})

    def swapped(self) -> "LinkBatch":
        return self._replace(sources=self.targets, targets=self.sources)

    def as_stored(self, *, directed: bool) -> Iterator["LinkBatch"]:
        """Yield the rows as a graph keeps them.

        In a directed graph a mutual link has a second row, which is marked as a mirror among its
        values. An undirected graph has no mirrors.
        """
        if self.mirrors is None:
            yield self
        elif directed:
            yield self._marked(self.mirrors.to_numpy(zero_copy_only=False))
        else:
            yield self.filter(pc.invert(self.mirrors))
        if directed and self.mutual is not None:
            back = self.filter(pc.and_(self.mutual, pc.not_equal(self.sources, self.targets)))
            yield back.swapped()._marked(np.ones(len(back.sources), bool))

    def _marked(self, is_mirror: np.ndarray) -> "LinkBatch":
        return self._replace(values=as_mirrors(self.values, is_mirror))


def marks_among(titles: Iterable[str]) -> dict[str, str]:
    """Return the column that marks mirrors, if it is there. It is read without being asked for."""
    return {title: title for title in titles if title == MIRROR_TITLE}


class NodeValues(NamedTuple):
    """What a file says of some nodes. One with several tags is there once for each."""

    column: Column
    side: int
    names: pa.Array
    values: pa.Array


@dataclass
class KnownNames:
    """What a file's short names must not clash with: the nodes and types of the graph so far."""

    # Gives the name of the node that each name or alias stands for, if any.
    node_names: Callable[[list[str]], list[str | None]] = lambda names: [None] * len(names)
    terms: dict[str, str] = field(default_factory=dict)  # As in `Origin`.


@dataclass
class Links:
    """`nodes` and `directed` are final only once `batches` have been read."""

    reading: Reading
    batches: Iterable[LinkBatch]
    directed: bool | None = None  # As the file declares it.
    modes: tuple[str, str] | None = None  # What the two sides are called, if they are kept apart.
    # Nodes that need have no links, each lot with its side.
    nodes: list[tuple[int, pa.Array]] = field(default_factory=list)
    node_values: list[NodeValues] = field(default_factory=list)
    dictionary: pa.Array | None = None  # Of names, if the ends of all batches are encoded by it.
    aliases: Batch | None = None  # Other names, and the names of their nodes.
    keeps_rows: bool = False  # Whether its rows are to be kept without being asked for.
    id_spaces: tuple[str, str] = ("", "")  # What a database says that each end's ids count.
    is_presumed_mutual: bool = False  # Unless the user says otherwise.
    titles: dict[str, str] = field(default_factory=dict)  # The headers of renamed link columns.

    def as_stored(self, *, directed: bool) -> Iterator[LinkBatch]:
        """Like `LinkBatch.as_stored`, also where the file says once that all links are mutual."""
        for batch in self.batches:
            if batch.mutual is None and self.directed is False:
                batch = batch._replace(mutual=pa.repeat(True, len(batch.sources)))
            yield from batch.as_stored(directed=directed)
