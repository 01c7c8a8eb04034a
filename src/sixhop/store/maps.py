"""Where the maps of a graph file lie, and what becomes of them when it is replaced."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sixhop.base import home
from sixhop.base.errors import GraphFileError
from sixhop.base.typedefs import Json
from sixhop.store.atomic import open_shared, replacing
from sixhop.store.container import Container, ContainerWriter

SUFFIX = ".map"


def beside(graph: Path) -> Path:
    return graph.with_name(graph.name + SUFFIX)


def cache_folder() -> Path:
    return home.cache_folder() / "maps"


def open_container(path: Path) -> Container:
    with open_shared(path) as file:
        container = Container(file, str(path))
    if "map" not in container.description:
        raise GraphFileError(f"{path} is not a map")
    return container


def outdated(graph: Path, fingerprint: int) -> Iterator[tuple[Path, Json]]:
    """Yield the maps of other versions of this file, with their descriptions.

    A map in the cache is named by its graph's contents, and so records the graph's file.
    """
    for path in [beside(graph), *cache_folder().glob(f"*{SUFFIX}")]:
        with suppress(OSError, LookupError, ValueError):
            about = open_container(path).description
            is_of_file = path == beside(graph) or about["file"] == str(graph)
            if is_of_file and about["fingerprint"] != fingerprint:
                yield path, about


def empty_outdated(graph: Path, fingerprint: int, lost_note: str | None) -> None:
    """A map names nodes and tags that may have gone. Keep only which version it was drawn from."""
    for path, about in [*outdated(graph, fingerprint)]:
        kept = {key: about.get(key) for key in ("map", "of", "file", "fingerprint")}
        if lost_note:
            kept["of"] = str(kept["of"]).replace(lost_note, "…")
        if kept != about:
            with replacing(path) as file:
                ContainerWriter(file).finish(kept)
