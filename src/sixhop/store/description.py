"""The description that a graph file stores of itself, in this version and in older ones.

The format grows by optional keys and sections: a reader skips those that it does not know, and has
a default for those that are missing. Only a change of meaning takes a new version, and a step in
`upgrade`. docs/file-format.md has the keys.
"""

from collections.abc import Collection
from dataclasses import fields, replace

from sixhop.base.typedefs import Json
from sixhop.mediawiki.site import Site
from sixhop.store.container import Container
from sixhop.store.info import (
    DISAMBIGUATION,
    LABEL,
    LEVEL,
    PARENT,
    RED_LINKS,
    Column,
    Info,
    LinkColumn,
    LinkKind,
    Values,
)
from sixhop.store.origin import Kind, Origin

_AS_THEY_ARE = ("directed", "integer_names", "nodes", "aliases", "link_sets", "dropped", "edited")


def describe(info: Info) -> Json:
    """Return what a file stores about the graph in it."""
    rows = {
        "rows": info.rows,
        "link_columns": [column._asdict() for column in info.link_columns],
        "mirrored_rows": info.mirrored_rows,
    }
    return {
        "origin": info.origin.to_json(),
        **{key: getattr(info, key) for key in _AS_THEY_ARE},
        "columns": [column._asdict() for column in info.columns],
        "modes": info.modes,
        **({} if info.rows is None else rows),
    }


def read_info(container: Container) -> Info:
    stored = upgrade(container.version, container.description, container.sections)
    origin = _origin(stored["origin"] | {"text_only": "all" not in stored["link_sets"]})
    if origin.text_only and origin.misses_other_script and stored.get("dropped", {}).get(RED_LINKS):
        origin = replace(origin, partial=True)
    return Info(
        origin=origin,
        **{key: stored[key] for key in _AS_THEY_ARE if key in stored},
        columns=tuple(
            Column(column["name"], Values(column["values"]), column["section"])
            for column in stored.get("columns", ())
            if column["values"] in [*Values]
        ),
        has_text="text.data" in container.sections,
        has_first_links="first.links" in container.sections,
        modes=tuple(stored["modes"]) if stored.get("modes") else None,
        link_columns=tuple(
            LinkColumn(str(column["name"]), LinkKind(column["kind"]))
            for column in stored.get("link_columns", ())
        ),
        rows=int(stored["rows"]) if "rows" in stored else None,
        mirrored_rows=bool(stored.get("mirrored_rows")),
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
