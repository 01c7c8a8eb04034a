"""What the viewer reads. A bundle is a length, a JSON header, and the arrays that it lists."""

import json
from itertools import pairwise

import numpy as np

from sixhop.atlas import cards, levels
from sixhop.atlas.maps import DISTRICTS_PER_REGION, Map
from sixhop.base.errors import InputError
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.typedefs import Json, Name
from sixhop.query.lookups import Namesakes, shown_names
from sixhop.sources.graph import Graph
from sixhop.store.sets import distinct

MAX_OFFLINE_CARDS, MAX_OFFLINE_LINKS = 50_000, 5_000_000
MAX_NODES_WITH_ALIASES = 50_000
BEFORE_ALIAS = "\x1f"
LAST_LEVEL, UNREACHED = 15, 255  # All deeper levels count as the last.
ALIGNMENT = 4
GRID = np.iinfo(np.uint16).max
Arrays = dict[str, np.ndarray]


def points_bundle(drawn: Map, layout: str, root: Name | None, *, offline: bool) -> bytes:
    """Offline, the bundle also holds as much as fits of what a server would be asked for."""
    drawn.check_layout(layout)
    graph, site = drawn.graph, drawn.graph.info.origin.site
    about, arrays = _levels(graph, len(drawn), root)
    about |= {
        "origin": str(graph.info.origin),
        "coverage": drawn.coverage,
        "articleUrl": site and site.article_url,
        "layout": layout,
        "reach": {name: float(abs(xyz).max()) or 1 for name, xyz in drawn.layouts.items()},
        "regions": drawn.region_names,
        "districts": drawn.district_names,
        "districtsPerRegion": DISTRICTS_PER_REGION,
        "lastLevel": LAST_LEVEL,
        "hasChains": graph.info.has_first_links,
    }
    for name, places in drawn.layouts.items():
        arrays[name] = np.rint((places / about["reach"][name] + 1) * GRID / 2).astype(np.uint16)
    arrays |= _details(drawn) | _titles(drawn)
    if offline:
        about["cards"] = cards.cards(graph, np.arange(min(len(drawn), MAX_OFFLINE_CARDS)))
        about["philosophy"] = levels.philosophy_node(graph)
        about["beyond"] = beyond = _beyond(drawn, about["root"])
        labelled = [name for name, label, *_ in beyond.values() if label]
        about["namesakesBeyond"] = Namesakes.of(graph, labelled).namesakes
        arrays |= _links(drawn)
        if graph.info.has_first_links:
            arrays["firstLinks"] = _first_links(graph)[: len(drawn)]
    return _packed(about, arrays)


def levels_bundle(graph: Graph, size: int, root: Name) -> bytes:
    return _packed(*_levels(graph, size, root))


def card(graph: Graph, name: Name) -> Json:
    names = graph.numbered.names
    node = names.node(name)
    found = cards.cards(graph, np.array([node])).get(node, cards.Card())
    return {"label": names.label(node), "card": found, "version": version(graph)}


def checked_path(graph: Graph, path: list[str]) -> Json:
    """Return the nodes that these names mean, if each links to the next."""
    names = graph.numbered.names
    nodes = [*map(names.node, path)]
    link_sets = [*map(graph.numbered.links, graph.info.link_sets)]
    for pair in pairwise(nodes):
        if not any(each.has_links(np.array([pair]))[0] for each in link_sets):
            source, target = (names.label(node) or names.name(node) for node in pair)
            raise InputError(f"That is not a path: {source} does not link to {target}")
    found = [*map(names.name, nodes)]
    return {"path": found, "labels": names.labels(found), "version": version(graph)}


def version(graph: Graph) -> str:
    """Node numbers mean the same only within one version of a graph."""
    return f"{graph.numbered.fingerprint:08x}"


def _levels(graph: Graph, size: int, root: Name | None) -> tuple[Json, Arrays]:
    tree = levels.tree(graph, size, root)
    name = graph.numbered.names.strings[tree.root]
    about = {
        "version": version(graph),
        "root": tree.root,
        "rootName": name,
        "rootLabel": shown_names(graph, graph.numbered.names.labels([name])).get(name),
    }
    capped = np.where(tree.levels < 0, UNREACHED, tree.levels.clip(max=LAST_LEVEL))
    return about, {"levels": capped.astype(np.uint8), "parents": tree.parents}


def _details(drawn: Map) -> Arrays:
    graph, nodes = drawn.graph, np.arange(len(drawn))
    arrays = {
        name: counts.clip(max=GRID).astype(np.uint16) for name, counts in drawn.counts.items()
    }
    arrays["links"] = graph.numbered.links().degrees(BACKWARD, nodes).astype(np.uint32)
    arrays["district"] = drawn.districts
    return arrays


def _first_links(graph: Graph) -> np.ndarray:
    if not graph.info.has_first_links:
        return np.full(len(graph), -1, np.int32)
    return graph.numbered.first_links.targets().astype(np.int32)


def _beyond(drawn: Map, root: int) -> dict[int, tuple[str, str | None, int, int]]:
    """The name, label, parent and first link of each node off the map on a route or a chain."""
    graph, names = drawn.graph, drawn.graph.numbered.names
    if len(drawn) == len(graph):
        return {}
    parents, firsts = levels.tree(graph, len(graph), names.name(root)).parents, _first_links(graph)
    known = np.arange(len(graph)) < len(drawn)
    known[root] = True
    reached = np.flatnonzero(known)
    while len(reached):
        reached = distinct(parents[reached], firsts[reached])
        reached = reached[(reached >= 0) & (reached < len(graph))]
        reached = reached[~known[reached]]
        known[reached] = True
    known[: len(drawn)] = False
    return {
        node: (names.strings[node], names.label(node), int(parents[node]), int(firsts[node]))
        for node in np.flatnonzero(known).tolist()
    }


def _titles(drawn: Map) -> Arrays:
    """A node's line has its name and then, if it is well known, its redirects."""
    index = drawn.graph.numbered.names
    names, nodes = index.as_text()[: len(drawn)].to_pylist(), index.alias_nodes
    for alias in np.flatnonzero(nodes < min(len(drawn), MAX_NODES_WITH_ALIASES)).tolist():
        names[nodes[alias]] += BEFORE_ALIAS + index.strings[len(drawn.graph) + alias]
    arrays = {"names": _lines(names)}
    if index.label_strings:
        labels = index.label_strings.as_arrow(len(drawn.graph))
        arrays["labels"] = _lines(labels[: len(drawn)].to_pylist())
        # The other node with a label may be off the map.
        codes = labels.dictionary_encode().indices.to_numpy()
        arrays["isShared"] = (np.bincount(codes)[codes[: len(drawn)]] > 1).astype(np.uint8)
    return arrays


def _lines(strings: list[str]) -> np.ndarray:
    text = "\n".join(string.replace("\n", " ") for string in strings)
    return np.frombuffer(text.encode(), np.uint8)


def _links(drawn: Map) -> Arrays:
    """With all the links, a page can count levels from any root by itself."""
    if len(drawn) < len(drawn.graph) or drawn.graph.info.links > MAX_OFFLINE_LINKS:
        return {}
    links = drawn.graph.numbered.links()
    return {
        "linkStarts": np.append(0, links.degrees(FORWARD).cumsum()).astype(np.uint32),
        "linkTargets": links.neighbours(FORWARD, np.arange(len(drawn))),
    }


def _packed(about: Json, arrays: Arrays) -> bytes:
    listing = [(name, array.dtype.name, array.size) for name, array in arrays.items()]
    header = json.dumps(about | {"arrays": listing}, ensure_ascii=False).encode()
    parts = (
        len(header).to_bytes(ALIGNMENT, "little"),
        header,
        *map(np.ndarray.tobytes, arrays.values()),
    )
    return b"".join(part + bytes(-len(part) % ALIGNMENT) for part in parts)
