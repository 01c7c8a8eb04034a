"""What a graph is: its origin, its counts and its columns, and how its file describes those.

The format grows by optional keys and sections: a reader skips those that it does not know, and has
a default for those that are missing. Only a change of meaning takes a new version, and a step in
`upgrade`. docs/file-format.md has the keys.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.mediawiki.site import Site
from sixhop.store.origin import Kind, Origin

if TYPE_CHECKING:
    from sixhop.store.container import Container

LINK_SETS = {
    "all": "every link a reader can click, from SQL dumps or HTML",
    "text": "the links written in an article's text, from XML dumps or HTML",
}
_AS_THEY_ARE = ("directed", "integer_names", "nodes", "aliases", "link_sets", "dropped", "edited")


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
    changed since the nodes were numbered.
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
        return name

    def to_json(self) -> Json:
        """Return what `sixhop info --json` prints."""
        columns = [column.name for column in self.columns]
        return vars(self) | {
            "origin": self.origin.to_json(),
            "columns": columns,
            "links": self.links,
        }


def check_link_set_name(name: str | None) -> None:
    if name is not None and name not in LINK_SETS:
        raise InputError(f"There is no link set {name!r}; choose {' or '.join(LINK_SETS)}")


def describe(info: Info) -> Json:
    """Return what a file stores about the graph in it."""
    return {
        "origin": info.origin.to_json(),
        **{key: getattr(info, key) for key in _AS_THEY_ARE},
        "columns": [column._asdict() for column in info.columns],
        "modes": info.modes,
    }


def read_info(container: "Container") -> Info:
    stored = upgrade(container.version, container.description, container.sections)
    return Info(
        origin=_origin(stored["origin"] | {"text_only": "all" not in stored["link_sets"]}),
        **{key: stored[key] for key in _AS_THEY_ARE if key in stored},
        columns=tuple(
            Column(column["name"], Values(column["values"]), column["section"])
            for column in stored.get("columns", ())
            if column["values"] in [*Values]
        ),
        has_text="text.data" in container.sections,
        has_first_links="first.links" in container.sections,
        modes=tuple(stored["modes"]) if stored.get("modes") else None,
    )


def _origin(stored: Json) -> Origin:
    known = {field.name: stored[field.name] for field in fields(Origin) if field.name in stored}
    site, kind = stored.get("site"), stored.get("kind")
    known["site"] = site and Site.from_json(site)
    known["kind"] = next((each for each in Kind if each == kind), Kind.UNKNOWN)
    return Origin(**known)


def upgrade(version: int, stored: Json, sections: Collection[str]) -> Json:
    """Return the description of a file of any version as the newest version would have it."""
    if version < 2:  # Its columns and its kind could only be told from its sections.
        origin, crawled = stored["origin"], LEVEL.section in sections
        present = {
            LABEL: "labels.text" in sections or stored.get("shards", {}).get("labelled"),
            DISAMBIGUATION: origin["site"],
            LEVEL: crawled,
            PARENT: crawled,
        }
        stored = stored | {
            "origin": origin | {"kind": Kind.CRAWL if crawled else _kind_in_version_1(stored)},
            "columns": [column._asdict() for column, is_there in present.items() if is_there],
        }
    return stored


def _kind_in_version_1(stored: Json) -> Kind:
    origin = stored["origin"]
    if origin["note"]:
        return Kind.PAGES if origin["note"] == "saved pages" else Kind.ZIM
    if origin["date"] or "text" in stored["link_sets"]:
        return Kind.DUMP
    return Kind.UNKNOWN if origin["site"] else Kind.TABLE
