"""Keep a graph's map in a file beside it, so that it is drawn once. docs/map.md has the format."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from sixhop import extras, home, progress
from sixhop.atlas.maps import LAYOUTS, MAX_NODES, MAX_SEED, MAX_TSNE_NODES, Map, Settings
from sixhop.errors import GraphFileError, InputError
from sixhop.graph import Graph
from sixhop.store import catalog
from sixhop.store.atomic import replacing
from sixhop.store.container import Container, ContainerWriter

VERSION = 1
SUFFIX = ".map"


def open_map(
    graph: Graph, layout: str = LAYOUTS[0], *, seed: int = 0, limit: int = MAX_NODES
) -> Map:
    """Return the stored map if it has this layout, seed and limit, or else draw and store one.

    >>> open_map(Graph.from_edges([1, 2, 3], [2, 3, 1])).layouts["pca"].shape
    (3, 3)
    """
    _check(graph, layout, seed, limit)
    stored, settings = stored_map(graph), Settings(int(seed), min(int(limit), len(graph)))
    if stored and stored.settings == settings and layout in stored.layouts:
        return stored
    if layout == "tsne" and settings.size > MAX_TSNE_NODES:
        raise InputError(
            f"t-SNE suits up to {MAX_TSNE_NODES:,} nodes, not {settings.size:,}."
            f" Use the default layout, or --limit {MAX_TSNE_NODES}"
        )
    for module in ("scipy", "threadpoolctl", *["sklearn"] * (layout == "tsne")):
        extras.require(module, "map", "The map")
    from sixhop.atlas.drawing import draw

    _store(drawn := draw(graph, settings, with_tsne=layout == "tsne"))
    return drawn


def stored_map(graph: Graph) -> Map | None:
    """Return the newest stored map that is intact and was drawn from this very graph."""
    files = [path for path in _places(graph) if path.is_file()]
    for path in sorted(files, key=lambda path: -path.stat().st_mtime_ns):
        with suppress(OSError, LookupError, TypeError, ValueError, AttributeError):
            return _read(path, graph)
    return None


def fingerprint(graph: Graph) -> str:
    """A digest of the sizes and checksums of all that a graph file holds."""
    return hashlib.sha256(json.dumps(graph.engine.file.container.sections).encode()).hexdigest()[
        :16
    ]


def _check(graph: Graph, layout: str, seed: int, limit: int) -> None:
    if layout not in LAYOUTS:
        raise InputError(f"There is no layout {layout!r}; choose from {', '.join(LAYOUTS)}")
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be from 0 to {MAX_SEED}, not {seed}")
    if not 1 <= limit <= MAX_NODES:
        raise InputError(f"The limit must be from 1 to {MAX_NODES:,} nodes, not {limit:,}")
    if not len(graph):
        raise InputError(f"{graph.info.origin.name} has no nodes to map")


def _places(graph: Graph) -> list[Path]:
    """Return where the map may lie, the preferred place first."""
    if (path := graph.engine.file.path) is None:
        return []
    cached = home.cache_folder() / "maps" / f"{fingerprint(graph)}{SUFFIX}"
    if path == catalog.installed_path(catalog.SAMPLE).resolve():
        return [cached]
    return [path.with_name(path.name + SUFFIX), cached]


def _container(path: Path) -> Container:
    with path.open("rb") as file:
        container = Container(file, str(path))
    if "map" not in container.description:
        raise GraphFileError(f"{path} is not a map")
    return container


def _read(path: Path, graph: Graph) -> Map:
    container = _container(path)
    about = container.description
    if (about["map"], about["fingerprint"]) != (VERSION, fingerprint(graph)):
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


def _store(drawn: Map) -> None:
    """A map that cannot be stored is still a map."""
    for path in _places(drawn.graph):
        with suppress(OSError, GraphFileError):
            if os.path.lexists(path):
                _container(path)  # Only a map may be replaced.
            path.parent.mkdir(parents=True, exist_ok=True)
            return _write(drawn, path)
        progress.say(f"Could not store the map as {path}")
    return None


def _write(drawn: Map, path: Path) -> None:
    with replacing(path) as file:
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
                "fingerprint": fingerprint(drawn.graph),
                **drawn.settings._asdict(),
                "layouts": [*drawn.layouts],
                "counts": [*drawn.counts],
                "regions": [*drawn.region_names.items()],
                "districts": [*drawn.district_names.items()],
            }
        )
