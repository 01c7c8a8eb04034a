"""The shortest paths as layers of named nodes, trimmed to what a picture can hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from sixhop.base.typedefs import Name
from sixhop.base.words import counted
from sixhop.picture.diagram import Diagram, Link, Node
from sixhop.query.backend import Backend, labels_of
from sixhop.query.diagrams import USUAL_WIDTH, kept_nodes, left_out, told_apart, widths_from
from sixhop.query.linked import source_notes
from sixhop.query.paths import Dag, Paths
from sixhop.query.results import Result
from sixhop.query.routes import paths_through
from sixhop.query.rules import Rules
from sixhop.query.ties import tie_between
from sixhop.store.origin import Origin


@dataclass(frozen=True)
class Layer:
    """The nodes at one distance from the start: `size` in all, of which `names` are kept.

    `shares` has for each kept node the share of all paths that pass through it. `links` join
    positions in the layer before to positions in this one.
    """

    size: int
    names: list[str]
    shares: list[float]
    links: list[tuple[int, int]]


@dataclass(frozen=True)
class Layers(Result):
    """All shortest paths as a `Layer` for each distance from the start. No path has none."""

    origin: Origin
    layers: list[Layer]
    labels: dict[Name, str]


def layers_of(backend: Backend, paths: Paths, width: int) -> Layers:
    """Keep the most natural paths that fit in `width` nodes a layer, and all links among them."""
    return _layers(backend, paths, kept_nodes(paths.natural_routes(), width))


def diagrams_of_all(
    backend: Backend, typed: Sequence[Name], rules: Rules, *, directed: bool
) -> Iterator[Diagram]:
    """Unlike an answer's, these know each node's share of all paths, and what a layer lacks."""
    stops = backend.resolve(typed)
    paths = paths_through(backend, stops, rules)
    for width in widths_from(USUAL_WIDTH):
        yield _diagram(backend, paths, stops, rules, width, directed)


def _diagram(
    backend: Backend, paths: Paths, stops: list[int], rules: Rules, width: int, directed: bool
) -> Diagram:
    tie, kept = tie_between(backend, rules), kept_nodes(paths.natural_routes(), width)
    layers = _layers(backend, paths, kept).layers
    flat, starts = [*chain(*kept)], [0, *accumulate(map(len, kept))]
    shown = {node: backend.label(node) or str(backend.name(node)) for node in (*stops, *flat)}
    nodes = [
        Node(name, shown[node], node in stops, share)
        for layer, own in zip(layers, kept, strict=True)
        for node, name, share in zip(own, layer.names, layer.shares, strict=True)
    ]
    links, ways = [], Counter({0: 1})
    for depth, layer in enumerate(layers):
        for before, here in layer.links:
            tail, head = starts[depth - 1] + before, starts[depth] + here
            how = tie(flat[tail], flat[head])
            direction = how.direction if directed or how.count else "both"
            links.append(Link(tail, head, how.text, direction))
            ways[head] += ways[tail]
    source, *via, target = map(shown.__getitem__, stops)
    found = counted(paths.count, "shortest path" if paths.exact else "path")
    notes = [
        f"Found {found} of {counted(paths.distance or 0, 'link')}." if paths else "Found no path.",
        *source_notes(backend.origin, rules, via),
    ]
    lacking = left_out(ways[len(nodes) - 1], paths.count)
    more = [layer.size - len(layer.names) for layer in layers]
    return Diagram(f"From {source} to {target}", told_apart(nodes), links, notes, lacking, more)


def _layers(backend: Backend, paths: Paths, kept: list[dict[int, int]]) -> Layers:
    names = [[str(paths.name(node)) for node in layer] for layer in kept]
    layers = [Layer(1, names[0], [1.0], [])] if paths else []
    steps = (step for leg in paths.legs for step in _steps(leg))
    for depth, (links, shares) in enumerate(steps, 1):
        before, here = kept[depth - 1], kept[depth]
        drawn = sorted((before[a], here[b]) for a, b in links if a in before and b in here)
        layers.append(Layer(len(shares), names[depth], [shares[node] for node in here], drawn))
    return Layers(paths.origin, layers, labels_of(backend, [*chain(*kept)]))


def _steps(dag: Dag) -> Iterator[tuple[list[tuple[int, int]], dict[int, float]]]:
    """Yield the links into each layer after the first, and the share of paths through its nodes."""
    depth, ways_in = {dag.source: 0}, Counter({dag.source: 1})
    into: list[list[tuple[int, int]]] = [[] for _ in range(dag.distance)]
    for tail, head in dag.links.tolist():
        into[depth[tail]].append((tail, head))
        depth[head] = depth[tail] + 1
        ways_in[head] += ways_in[tail]
    for links in into:
        yield links, {head: ways_in[head] * dag.ways[head] / dag.count for _, head in links}
