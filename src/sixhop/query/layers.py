"""The shortest paths as layers of named nodes, trimmed to what a picture can hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sixhop.query.dag import Dag
from sixhop.query.paths import Paths
from sixhop.query.results import as_json
from sixhop.store.names import Name
from sixhop.store.origin import Origin

PATHS_CONSIDERED = 500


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
class Layers:
    origin: Origin
    layers: list[Layer]
    labels: dict[Name, str]

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


def layers_of(
    paths: Paths, width: int, labels: Callable[[Iterable[Name]], dict[Name, str]]
) -> Layers:
    """Keep the most natural paths that fit in `width` nodes a layer, and all links among them."""
    kept = _kept_names(paths, width)
    layers = [Layer(1, [*map(str, kept[0])], [1.0], [])] if paths else []
    steps = (step for leg in paths.legs for step in _steps(leg))
    for depth, (links, shares) in enumerate(steps, 1):
        names = {node: paths.name(node) for node in {node for link in links for node in link}}
        before, here = kept[depth - 1], kept[depth]
        named = ((names[tail], names[head]) for tail, head in links)
        drawn = sorted((before[a], here[b]) for a, b in named if a in before and b in here)
        share_of = {names[node]: share for node, share in shares.items()}
        layers.append(Layer(len(shares), [*map(str, here)], [share_of[n] for n in here], drawn))
    return Layers(paths.origin, layers, labels(name for layer in kept for name in layer))


def _kept_names(paths: Paths, width: int) -> list[dict[Name, int]]:
    """Return for each layer the position of each kept name. Whole paths are kept, or left out."""
    kept: list[dict[Name, int]] = [{} for _ in paths[0]] if paths else []
    for path in islice(paths.natural(), PATHS_CONSIDERED):
        if all(name in layer or len(layer) < width for layer, name in zip(kept, path, strict=True)):
            for layer, name in zip(kept, path, strict=True):
                layer.setdefault(name, len(layer))
    return kept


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
