"""Neighbourhoods and betweenness beside igraph, and a page of badges."""

from functools import partial

import click
import numpy as np

from benchmarks.measure import each_microseconds, report, seconds
from benchmarks.search import race
from benchmarks.whole_graph import graph_argument
from sixhop import Graph, Rules, list_nodes

PEOPLE_ON_A_PAGE = 50


def _in_igraph(graph: Graph):
    import igraph

    links = np.transpose(graph.to_scipy()[0].nonzero())
    if not graph.info.directed:
        links = links[links[:, 0] < links[:, 1]]
    return igraph.Graph(len(graph), links, directed=graph.info.directed)


@click.command()
@graph_argument
def within(file: str) -> None:
    """Time two levels around random nodes of FILE beside igraph, and distances to 50 people."""
    graph = Graph.open(file)
    peer, names, rng = _in_igraph(graph), np.array(list(graph), object), np.random.default_rng(1)
    for _ in range(2):  # The first round warms up.
        nodes = rng.integers(len(graph), size=(3, 1000, 1))
        times = race(
            {
                "counted": (lambda name: len(graph.within(name, 2)), names[nodes[0]]),
                "named": (lambda name: [*graph.within(name, 2)], names[nodes[1]]),
                "igraph": (partial(peer.neighborhood, order=2, mode="out"), nodes[2]),
            }
        )
    report("two levels (µs)", **{name: np.median(sample) for name, sample in times.items()})
    pages = names[rng.integers(len(graph), size=(2000, 1 + PEOPLE_ON_A_PAGE))].tolist()
    badges = partial(graph.distances, rules=Rules(max_distance=3))
    report(
        "a viewer and 50 people (µs)",
        distances=np.median(each_microseconds(badges, ((row[0], row[1:]) for row in pages[:1000]))),
        single_search=np.median(
            each_microseconds(graph.distance, (row[:2] for row in pages[1000:]))
        ),
    )


@click.command()
@graph_argument
def betweenness(file: str) -> None:
    """Time exact betweenness in FILE, beside igraph."""
    graph, rank = Graph.open(file), partial(list_nodes, sort="betweenness", exact=True)
    rank(Graph.open("sample"))
    ours, theirs = seconds(partial(rank, graph)), seconds(_in_igraph(graph).betweenness)
    report("betweenness (s)", sixhop=ours, igraph=theirs, speed_up=theirs / ours)
