import json
from collections import Counter

import networkx as nx
import pytest
from graphs import random_graphs
from hypothesis import given

from sixhop import Graph, page_statistics, statistics
from sixhop.analysis import diameter, distribution, structure
from sixhop.analysis.structure import Components
from sixhop.analysis.survey import Span


def lengths(oracle):
    return Counter(
        d for _, row in nx.all_pairs_shortest_path_length(oracle) for d in row.values() if d
    )


@given(random_graphs(40))
def test_statistics_agree_with_networkx(oracle):
    stats, directed = statistics(Graph.from_networkx(oracle), listed=40), oracle.to_directed()
    assert +Counter(dict(enumerate(stats.distances.histogram))) == lengths(oracle)
    assert stats.exact
    assert stats.diameter == max(lengths(oracle))
    assert nx.is_path(oracle, stats.diameter_path)
    assert (
        nx.shortest_path_length(oracle, stats.diameter_path[0], stats.diameter_path[-1])
        == stats.diameter
    )
    assert stats.pagerank == pytest.approx(nx.pagerank(oracle, tol=1e-9, max_iter=999), abs=1e-4)
    for found, find in (
        (stats.strong_components, nx.strongly_connected_components),
        (stats.weak_components, nx.weakly_connected_components),
    ):
        sizes = [len(component) for component in find(directed)]
        assert found == Components(len(sizes), max(sizes))
    assert stats.dead_ends == sum(not degree for _, degree in directed.out_degree)
    closeness = nx.harmonic_centrality(directed.reverse())
    expected = {node: total / (len(oracle) - 1) for node, total in closeness.items() if total}
    assert stats.closeness == pytest.approx(expected)
    assert [*stats.closeness.values()] == sorted(stats.closeness.values(), reverse=True)
    assert [*stats.central] == [*stats.closeness]


@pytest.mark.parametrize("directed", [True, False])
def test_a_sample_that_misses_a_stray_node_does_not_say_that_all_pairs_connect(
    monkeypatch, directed
):
    oracle = nx.complete_bipartite_graph(2, 20_000)
    oracle = oracle.to_directed() if directed else oracle
    oracle.add_edge(30_000, 0 if directed else 30_001)
    monkeypatch.setattr(distribution, "EXACT_WORK", 0)
    monkeypatch.setattr(distribution, "SAMPLE_WORK", 0)
    found, nodes = statistics(Graph.from_networkx(oracle), seconds=0).distances, len(oracle)
    without_path = nodes - 1 if directed else 4 * (nodes - 2)
    assert not found.exact
    assert found.connected_share == pytest.approx(1 - without_path / (nodes * (nodes - 1)))


@given(random_graphs(60))
def test_bounding_finds_the_diameter_from_any_hub(oracle):
    links, expected = Graph.from_networkx(oracle).numbered.links(), max(lengths(oracle))
    for hub in (0, len(oracle) - 1):
        longest, at_most = diameter.bound_diameter(
            links, oracle.is_directed(), hub, Span(0, 0, 0), 60
        )
        assert longest.distance == at_most == expected
        longest, at_most = diameter.bound_diameter(
            links, oracle.is_directed(), hub, Span(0, 0, 0), 0
        )
        assert longest.distance <= expected <= at_most


@pytest.mark.parametrize(
    ("source", "options", "core", "longest", "mean"),
    [
        ("wikispeedia/links.tsv", {"wiki": "en"}, 4051, 9, 3.2025),
        ("sql/mtwiki", {}, 2584, 11, 4.2288),
        ("sql/ltgwiki", {}, 361, 13, 4.0055),
        ("social/facebook_combined.txt.gz", {"directed": False}, 4039, 8, 3.6925),
        ("social/Wiki-Vote.txt.gz", {"directed": True}, 1300, 10, 3.3410),
    ],
)
def test_known_answers_exact_and_sampled(data, monkeypatch, source, options, core, longest, mean):
    graph = Graph.from_files(data / source, **options)
    stats = statistics(graph)
    assert (stats.strong_components.largest, stats.diameter) == (core, longest)
    assert round(stats.mean_distance, 4) == mean

    monkeypatch.setattr(distribution, "EXACT_WORK", 0)
    monkeypatch.setattr(distribution, "SAMPLE_WORK", 0)
    sampled = statistics(graph)
    assert not sampled.exact
    assert sampled.diameter == sampled.diameter_at_most == longest
    assert sampled.distances.mean_interval[0] < mean < sampled.distances.mean_interval[1]


def test_the_wikispeedia_histogram_to_the_pair(wikispeedia):
    expected = [0, 119_772, 2_977_875, 9_675_454, 4_821_269, 836_526, 142_199, 14_667, 468, 5]
    assert statistics(wikispeedia).distances.histogram == expected


def test_one_page():
    stats = page_statistics(Graph.from_edges(["a", "b", "b"], ["b", "c", "d"]), "A")
    assert (stats.outward.histogram, stats.inward.nodes) == ([0, 1, 2], 0)


def test_the_command(run):
    stats = json.loads(run("stats", "-g", "sample", "--json").stdout)
    assert f"{stats['mean_distance']:.4f}" in run("stats", "-g", "sample").stdout
    assert stats["diameter"] == len(stats["diameter_path"]) - 1
    assert "Okapi is reached from 0 of 171" in run("stats", "Okapi", "-g", "sample").stdout


def test_pagerank_does_not_depend_on_how_the_work_is_cut(monkeypatch):
    links = Graph.open("sample").numbered.links()
    whole = structure.pagerank(links)
    monkeypatch.setattr(structure, "NODES_PER_BLOCK", 1)
    monkeypatch.setattr(structure, "LINKS_PER_VISIT", 1)
    monkeypatch.setattr(structure, "LINKS_PER_TASK", 100)
    assert structure.pagerank(links).tolist() == whole.tolist()
