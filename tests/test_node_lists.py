import json

import networkx as nx
import pytest
from graphs import random_graphs
from hypothesis import given

from sixhop import Graph, Rules, UnknownNameError, list_nodes, statistics
from sixhop.analysis import betweenness, survey

SAMPLE = Graph.open("sample")


def scores(found, sort):
    return dict(zip(found.names, found.table[sort].to_pylist(), strict=True))


@given(random_graphs())
def test_lists_agree_with_networkx(oracle):
    graph, directed = Graph.from_networkx(oracle), oracle.to_directed()
    found = list_nodes(graph, sort="betweenness")
    assert scores(found, "betweenness") == pytest.approx(
        nx.betweenness_centrality(oracle, normalized=False)
    )
    assert (
        found.table["betweenness"].to_pylist()
        == sorted(found.table["betweenness"].to_pylist())[::-1]
    )
    assert list_nodes(graph, sort="betweenness", limit=2).table[
        "betweenness"
    ].to_pylist() == pytest.approx(found.table["betweenness"].to_pylist()[:2])
    assert {*list_nodes(graph, orphans=True).names} == {n for n in oracle if not directed.pred[n]}
    assert {*list_nodes(graph, dead_ends=True).names} == {n for n in oracle if not directed.succ[n]}


def test_sampled_betweenness_says_so_and_is_near_the_exact(monkeypatch):
    exact = scores(list_nodes(SAMPLE, sort="betweenness", limit=5), "betweenness")
    monkeypatch.setattr(betweenness, "EXACT_WORK", 0)
    monkeypatch.setattr(betweenness, "SAMPLES", 20_000)
    found = list_nodes(SAMPLE, sort="betweenness")
    assert (found.samples, found.exact) == (20_000, False)
    assert {name: scores(found, "betweenness")[name] for name in exact} == pytest.approx(exact, 0.1)


def test_tags_select_nodes_in_lists_and_searches():
    countries = {name for name in SAMPLE if "Countries" in SAMPLE.tags(name)}
    assert {*list_nodes(SAMPLE, rules=Rules(only_tags="countries")).names} == countries
    assert SAMPLE.complete_tags("countries")["Countries"] == len(countries) > 3
    oracle = nx.restricted_view(SAMPLE.to_networkx(), countries, [])
    expected = nx.single_source_shortest_path_length(oracle, "Zebra")
    assert {
        "Zebra": 0,
        **SAMPLE.within("Zebra", 99, rules=Rules(avoid_tags=["Countries"])),
    } == expected
    with pytest.raises(UnknownNameError, match="Did you mean 'Countries'"):
        SAMPLE.path("Zebra", "Rome", rules=Rules(avoid_tags="Countris"))


def test_the_command(run, tmp_path):
    listed = json.loads(run("nodes", "-g", "sample", "--orphans", "--json").stdout)["nodes"]
    assert [node["name"] for node in listed] == [
        name for name in SAMPLE if not SAMPLE.links_to(name)
    ]
    run("nodes", "-g", "sample", "--orphans", "--limit", 0, "-o", "none.csv")
    assert (tmp_path / "none.csv").read_text() == "name,links_in,links_out\n"


def test_single_searches_measure_the_same_as_searches_together(monkeypatch):
    together = statistics(SAMPLE)
    monkeypatch.setattr(survey, "ONE_BY_ONE_FROM", 0)
    alone = statistics(SAMPLE)
    assert (alone.distances, alone.central, alone.diameter) == (
        together.distances,
        together.central,
        together.diameter,
    )
