"""Whole-graph searches beside SciPy and igraph, and searches under rules."""

import statistics as stats
from functools import partial
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import report, seconds
from benchmarks.search import draw_pairs, race
from sixhop import Graph, Rules
from sixhop.analysis.distribution import measure

graph_argument = click.argument("file", type=click.Path(exists=True, path_type=Path))


@click.command()
@graph_argument
def whole(file: Path) -> None:
    """Time one search of the whole graph in FILE, beside SciPy."""
    from scipy.sparse.csgraph import breadth_first_order

    graph = Graph.open(file)
    matrix, names = graph.to_scipy()
    matrix = matrix.astype(float)  # Otherwise SciPy converts it on every call.
    ours, theirs = [], []
    for row in np.random.default_rng(1).integers(len(graph), size=21):
        ours.append(seconds(partial(graph.distances_from, names[row])))
        theirs.append(seconds(partial(breadth_first_order, matrix, row, return_predecessors=False)))
    report("SciPy", milliseconds=1000 * stats.median(theirs))
    report(
        "sixhop",
        milliseconds=1000 * stats.median(ours),
        speed_up=stats.median(theirs) / stats.median(ours),
    )


@click.command()
@graph_argument
def histogram(file: Path) -> None:
    """Time the exact histogram of distances in FILE, beside igraph."""
    import igraph

    graph = Graph.open(file)
    peer = igraph.Graph(len(graph), np.transpose(graph.to_scipy()[0].nonzero()), directed=True)
    ours = stats.median(
        seconds(partial(measure, graph.numbered.links(), True, 0)) for _ in range(5)
    )
    theirs = seconds(peer.path_length_hist)
    report("igraph", seconds=theirs)
    report("sixhop", seconds=ours, speed_up=theirs / ours)


@click.command()
@graph_argument
def rules(file: Path) -> None:
    """Time searches under rules, beside the same graph without the banned nodes."""
    graph = Graph.open(file)
    matrix, names = graph.to_scipy()
    sources, targets = matrix.nonzero()
    some = np.random.default_rng(1).choice(len(graph), len(graph) // 20, replace=False)
    for kind, banned in (("the 1,000 top hubs", np.arange(1000)), ("a random 5%", some)):
        kept = ~(np.isin(sources, banned) | np.isin(targets, banned))
        reduced = Graph.from_edges(*(np.array(names)[ends[kept]] for ends in (sources, targets)))
        ruled = partial(graph.path, rules=Rules(avoid=[names[node] for node in banned]))
        for seed in (0, 1):  # The first round warms up.
            pairs = draw_pairs(reduced, 3000, seed)["random"]
            times = race({"ruled": (ruled, pairs), "reduced": (reduced.path, pairs)})
        medians = {name: float(np.median(sample)) for name, sample in times.items()}
        report(f"without {kind} (µs)", **medians, ratio=medians["ruled"] / medians["reduced"])
