"""Keep a graph's map in a file beside it, so that it is drawn once. docs/map.md has the format."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from sixhop.atlas.maps import LAYOUTS, MAX_NODES, MAX_SEED, MAX_TSNE_NODES, Map, Settings
from sixhop.base import extras, progress
from sixhop.base.errors import GraphFileError, InputError
from sixhop.sources.graph import Graph, require_file
from sixhop.store import catalog, maps
from sixhop.store.atomic import replacing
from sixhop.store.container import ContainerWriter

VERSION = 1


def open_map(
    graph: Graph, layout: str = LAYOUTS[0], *, seed: int = 0, limit: int = MAX_NODES
) -> Map:
    """Return the stored map if it has this layout, seed and limit, or else draw and store one.

    - `layout`: "neighbours", "pca" or "tsne".
    - `seed`: another one gives another map.
    - `limit`: how many of the best-known nodes to place.

    >>> open_map(Graph.from_edges([1, 2, 3], [2, 3, 1])).layouts["pca"].shape
    (3, 3)
    """
    _check(graph, layout, seed, limit)
    settings, larger = Settings(int(seed), min(int(limit), len(graph))), []
    for path, stored in _stored_maps(graph):
        if stored.settings == settings and layout in stored.layouts:
            with suppress(OSError):
                path.touch()  # The web app shows the last asked for among the largest.
            return stored
        if stored.settings.size > settings.size:
            larger.append(path)
        del stored  # Windows cannot replace a file that is mapped.
    if layout == "tsne" and settings.size > MAX_TSNE_NODES:
        raise InputError(
            f"t-SNE suits up to {MAX_TSNE_NODES:,} nodes, not {settings.size:,}."
            f" Use the default layout, or --limit {MAX_TSNE_NODES}"
        )
    for module in ("scipy", "threadpoolctl", *["sklearn"] * (layout == "tsne")):
        extras.require(module, "map", "The map")
    from sixhop.atlas.drawing import draw

    if origin := outdated_origin(graph):
        progress.say(f"The stored map is of an older version, {origin}. Drawing it again.")
    drawn = draw(graph, settings, with_tsne=layout == "tsne")
    for path, _ in [*_outdated(graph)]:
        with suppress(OSError):
            path.unlink()
    places = _places(graph)
    _store(drawn, [path for path in places[:-1] if path not in larger] + places[-1:])
    return drawn


def stored_map(graph: Graph, size: int | None = None) -> Map | None:
    """Return an intact map of this very graph: one of `size` nodes, or else the largest."""
    found = (stored for _, stored in _stored_maps(graph))
    return max(found, key=lambda stored: (len(stored) == size, len(stored)), default=None)


def outdated_origin(graph: Graph) -> str | None:
    """If a stored map was drawn from an earlier version of the graph, return that one's origin."""
    return next((origin for _, origin in _outdated(graph)), None)


def may_be_stored(graph: Graph) -> bool:
    """Tell without reading anything whether there is a file to try."""
    return any(path.is_file() for path in _places(graph))


def _stored_maps(graph: Graph) -> Iterator[tuple[Path, Map]]:
    files = [path for path in _places(graph) if path.is_file()]
    for path in sorted(files, key=lambda path: -path.stat().st_mtime_ns):
        with suppress(OSError, LookupError, TypeError, ValueError, AttributeError):
            yield path, _read(path, graph)


def _outdated(graph: Graph) -> Iterator[tuple[Path, str]]:
    found = maps.outdated(graph.file, graph.numbered.fingerprint) if graph.file else ()
    return ((path, about["of"]) for path, about in found)


def _check(graph: Graph, layout: str, seed: int, limit: int) -> None:
    require_file(graph, "open_map")
    if layout not in LAYOUTS:
        raise InputError(f"There is no layout {layout!r}; choose from {', '.join(LAYOUTS)}")
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be from 0 to {MAX_SEED}, not {seed}")
    if not 1 <= limit <= MAX_NODES:
        raise InputError(f"The limit must be from 1 to {MAX_NODES:,} nodes, not {limit:,}")
    if not len(graph):
        raise InputError(f"{graph.info.origin.name} has no nodes to map")


def _places(graph: Graph) -> list[Path]:
    """Return where a map may lie, best first. The last is for when the others hold larger ones."""
    if (path := graph.file) is None:
        return []
    stem = f"{graph.numbered.fingerprint:08x}"
    cached = [maps.cache_folder() / f"{stem}{end}{maps.SUFFIX}" for end in ("", "-part")]
    if catalog.is_built_in(path):
        return cached
    return [maps.beside(path), *cached]


def _read(path: Path, graph: Graph) -> Map:
    container = maps.open_container(path)
    about = container.description
    if (about["map"], about["fingerprint"]) != (VERSION, graph.numbered.fingerprint):
        raise GraphFileError(f"{path} is of another version or another graph")
    container.verify()
    size = about["size"]
    layouts = {
        name: container.array(f"layout.{name}", np.float32, 3 * size).reshape(size, 3)
        for name in about["layouts"]
    }
    counts = {name: container.array(name, np.uint32, size) for name in about["counts"]}
    districts = container.array("districts", np.uint8, size)
    names = dict(about["regions"]), dict(about["districts"])
    return Map(graph, Settings(about["seed"], size), layouts, counts, districts, *names)


def _store(drawn: Map, places: list[Path]) -> None:
    """A map that cannot be stored is still a map."""
    for path in places:
        with suppress(OSError, InputError):
            if os.path.lexists(path):
                maps.open_container(path)  # Only a map may be replaced.
            path.parent.mkdir(parents=True, exist_ok=True)
            return _write(drawn, path)
        progress.say(f"Could not store the map as {path}")
    return None


def _write(drawn: Map, path: Path) -> None:
    with replacing(path, permissions=drawn.permissions) as file:
        output = ContainerWriter(file)
        for name, places in drawn.layouts.items():
            output.add(f"layout.{name}", places.ravel())
        for name, counts in drawn.counts.items():
            output.add(name, counts.astype(np.uint32))
        output.add("districts", drawn.districts)
        output.finish(
            {
                "map": VERSION,
                "of": str(drawn.graph.info.origin),
                "file": str(drawn.graph.file) if path.parent == maps.cache_folder() else None,
                "fingerprint": drawn.graph.numbered.fingerprint,
                **drawn.settings._asdict(),
                "layouts": [*drawn.layouts],
                "counts": [*drawn.counts],
                "regions": [*drawn.region_names.items()],
                "districts": [*drawn.district_names.items()],
            }
        )
