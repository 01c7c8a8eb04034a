"""The links that one file or object holds, whatever its form, and how they were read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from sixhop.tables import Batch

UNNAMED_SIDES = ("left", "right")
NODE_TABLE = "a node table"
MATRIX_SIDES = ("row", "column")


@dataclass
class Reading:
    """How a file was read, for the user to check."""

    file: str
    form: str
    taken: Sequence[str] = ()  # The titles of columns.
    left: Sequence[str] = ()
    first: Sequence[str] = ()  # The names in the first link, or the first id and its label.

    @property
    def are_links(self) -> bool:
        return self.form != NODE_TABLE


@dataclass
class Links:
    """`batches` has sources and targets. `nodes` is whole only once those have been read."""

    reading: Reading
    batches: Iterable[Batch]
    directed: bool | None = None  # As the file declares it.
    modes: tuple[str, str] | None = None  # What the two sides are called, if they are kept apart.
    # Nodes that need have no links, each lot with its side.
    nodes: list[tuple[int, pa.Array]] = field(default_factory=list)
    labels: Batch | None = None  # Names and their labels.
