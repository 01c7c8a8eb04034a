"""The nearest with a tag, independent paths beside igraph, and trees beside NetworkX."""

from pathlib import Path

import click
import numpy as np

from benchmarks.measure import each_microseconds, report
from sixhop import Graph

TAG_SIZES = 100, 1000, 10_000, 100_000
WARMING_PAIRS = 20_000  # Enough to touch the pages of the file that searches read.


def _drawn(graph: Graph, rng: np.random.Generator, count: int, size: int) -> list[list[object]]:
    """Return `count` lists of `size` different names."""
    with graph.question() as backend:
        return [backend.names_of(rng.choice(len(graph), size, False)) for _ in range(count)]


def _tagged(graph: Graph, rng: np.random.Generator) -> Graph:
    """Give random nodes tags that are named after their sizes, unless the graph has those."""
    if "tags" not in graph.lacks and {*map(str, TAG_SIZES)} <= {*graph.complete_tags("1", 99)}:
        return graph
    tags: dict[object, list[str]] = {}
    for size in TAG_SIZES:
        for name in _drawn(graph, rng, 1, min(size, len(graph)))[0]:
            tags.setdefault(name, []).append(str(size))
    return graph.updated(tags=tags)


@click.command()
@click.argument("file", type=Path)
@click.option("--questions", default=300, show_default=True)
@click.option("--igraph", "peer_pairs", default=0, help="Also time igraph on so many pairs.")
@click.option("--seed", default=1, show_default=True)
def groups(file: Path, questions: int, peer_pairs: int, seed: int) -> None:
    """Time the three questions on a graph FILE, each in turns with a single `path`."""
    rng = np.random.default_rng(seed)
    graph = _tagged(Graph.open(file), rng)
    graph.distances(*zip(*_drawn(graph, rng, WARMING_PAIRS, 2), strict=True))
    asks = {
        f"nearest 5 of {size:,}": (1, lambda names, size=size: graph.nearest(*names, str(size)))
        for size in TAG_SIZES
    }
    asks["3 independent paths"] = 2, lambda names: graph.independent_paths(*names)
    asks["among 10"] = 10, graph.among
    for what, (size, ask) in asks.items():
        for _ in range(2):  # The first round warms up, on other questions.
            rounds = [
                (
                    each_microseconds(graph.path, _drawn(graph, rng, questions // 10, 2)),
                    each_microseconds(ask, zip(_drawn(graph, rng, questions // 10, size))),
                )
                for _ in range(10)
            ]
        path, ours = np.median(rounds, axis=(0, 2))
        slow = np.percentile([times for _, times in rounds], 90)
        report(f"{what} (µs)", median=ours, p90=slow, path=path, ratio=ours / path)
    if peer_pairs:
        _beside_igraph(graph, _drawn(graph, rng, peer_pairs, 2))


def _beside_igraph(graph: Graph, pairs: list[list[object]]) -> None:
    """igraph can only count all the paths, so sixhop is timed on that too."""
    import igraph

    links = np.concatenate([np.column_stack(ends) for ends in graph.numbered.links().blocks()])
    peer = igraph.Graph(len(graph), links, directed=True)
    numbers = {name: number for number, name in enumerate(graph)}
    pairs = [pair for pair in pairs if graph.distance(*pair) != 1]
    found, counts = [], []
    three = each_microseconds(graph.independent_paths, pairs)
    ours = each_microseconds(
        lambda *pair: found.append(len(graph.independent_paths(*pair, limit=len(graph)).paths)),
        pairs,
    )
    theirs = each_microseconds(
        lambda a, b: counts.append(peer.vertex_disjoint_paths(numbers[a], numbers[b])), pairs
    )
    if found != counts:
        raise click.ClickException(f"sixhop found {found} paths, and igraph {counts}")
    three, ours, theirs = map(np.median, (three, ours, theirs))
    report("independent paths (µs)", three=three, all=ours, igraph=theirs, speed_up=theirs / ours)


@click.command()
@click.argument("edges", type=Path)
@click.option("--questions", default=10, show_default=True)
@click.option("--seed", default=1, show_default=True)
def trees(edges: Path, questions: int, seed: int) -> None:
    """Compare `among` with NetworkX's `steiner_tree` on a connected, undirected list of EDGES."""
    from networkx.algorithms.approximation import steiner_tree

    graph, rng = Graph.from_files(edges, directed=False), np.random.default_rng(seed)
    peer = graph.to_networkx()
    graph.among(_drawn(graph, rng, 1, 2)[0])
    for size in (3, 10, 50):
        asked = [*zip(_drawn(graph, rng, questions, size))]
        sizes, peer_sizes = [], []
        ours = each_microseconds(lambda n, to=sizes: to.append(len(graph.among(n).tree)), asked)
        theirs = each_microseconds(
            lambda n, to=peer_sizes: to.append(steiner_tree(peer, n).size()), asked
        )
        ours, theirs = np.median(ours), np.median(theirs)
        report(f"among {size} (µs)", median=ours, NetworkX=theirs, speed_up=theirs / ours)
        report(f"among {size} (links)", mean=np.mean(sizes), NetworkX=np.mean(peer_sizes))
