"""What a graph is: its origin, its counts, and the columns that its nodes and links have."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.store.origin import Origin

LINK_SETS = {
    "all": "every link a reader can click, from SQL dumps or HTML",
    "text": "the links written in an article's text, from XML dumps or HTML",
}


class Values(StrEnum):
    """What a column holds for each node. `store/columns/values.py` reads and writes each type."""

    FLAG = "flag"
    NUMBER = "number"
    NODE = "node"
    TEXT = "text"
    TAGS = "tags"


class Column(NamedTuple):
    """Data that any node may have. A file lists its own, so none has to be known to be carried."""

    name: str
    values: Values
    section: str


class LinkKind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"


class LinkColumn(NamedTuple):
    """Data that any row behind a link may have. `store/links/rows.py` reads it."""

    name: str
    kind: LinkKind


ROWS = "rows"  # In place of a link column, the number of the rows behind a link.
EXACT_INTEGERS = 2**53  # A float holds every integer up to this.
RED_LINKS = "links that lead to no article"  # As `Info.dropped` counts them.
LABEL = Column("label", Values.TEXT, "labels")
DESCRIPTION = Column("description", Values.TEXT, "descriptions")
TAGS = Column("tags", Values.TAGS, "tags")
DISAMBIGUATION = Column("disambiguation", Values.FLAG, "flags")
LEVEL = Column("level", Values.NUMBER, "crawl.levels")  # Links from the start of a crawl.
PARENT = Column("parent", Values.NODE, "crawl.parents")  # Whose link led a crawl here.


@dataclass(frozen=True)
class Info:
    """What a graph is. `link_sets` counts the links of each set, the default one first.

    `modes` has the tags of the two sides of a two-mode graph. `edited` counts the links that have
    changed since the nodes were numbered. `rows` counts the rows behind the links, which hold the
    values of the `link_columns`, and is None if they were not kept. With `mirrored_rows` the graph
    was taken for undirected because every link had its mirror, so a row and its mirror count once.
    """

    origin: Origin
    directed: bool
    integer_names: bool
    nodes: int
    aliases: int
    link_sets: dict[str, int]
    dropped: dict[str, int] = field(default_factory=dict)
    columns: tuple[Column, ...] = ()
    has_text: bool = False
    has_first_links: bool = False
    modes: tuple[str, str] | None = None
    edited: int = 0
    link_columns: tuple[LinkColumn, ...] = ()
    rows: int | None = None
    mirrored_rows: bool = False

    @property
    def links(self) -> int:
        """The links of the default set. An undirected pair counts once."""
        return next(iter(self.link_sets.values()))

    def link_set(self, name: str | None) -> str:
        """Check that the graph has the link set `name`, or choose the default."""
        if name is None:
            return next(iter(self.link_sets))
        check_link_set_name(name)
        if name not in self.link_sets:
            raise InputError(f"{self.origin.name} lacks the link set {name}: {LINK_SETS[name]}")
        beside_sql = name == "text" and self.dropped.get(f"{RED_LINKS} in text")
        if beside_sql and self.origin.misses_other_script:
            raise InputError(
                f"The link set text of {self.origin.name} lacks the links across its scripts. Ask"
                " the live wiki, or import the XML dump alone, whose answers say partial"
            )
        return name

    def without_rows(self) -> "Info":
        return replace(self, link_columns=(), rows=None, mirrored_rows=False)

    def to_json(self) -> Json:
        """Return what `sixhop info --json` prints."""
        columns = [column.name for column in self.columns]
        return {key: value for key, value in vars(self).items() if key != "mirrored_rows"} | {
            "origin": self.origin.to_json(),
            "columns": columns,
            "link_columns": [{"name": name, "kind": str(kind)} for name, kind in self.link_columns],
            "links": self.links,
        }


def check_link_set_name(name: str | None) -> None:
    if name is not None and name not in LINK_SETS:
        raise InputError(f"There is no link set {name!r}; choose {' or '.join(LINK_SETS)}")
