"""Neighbourhoods, the limit on distance, and one search to many, against NetworkX."""

import json
import re
from itertools import islice, pairwise

import networkx as nx
import pytest
from graphs import random_graphs, shortest_paths
from hypothesis import given
from hypothesis import strategies as st

from sixhop import Budget, FunctionGraph, Graph, InputError, Rules, connect, connect_many

bans = st.lists(st.integers(0, 1), max_size=2)


def in_each_form(oracle):
    directed = oracle.to_directed()
    yield Graph.from_networkx(oracle)
    yield FunctionGraph(directed.successors)
    yield FunctionGraph(directed.successors, incoming=directed.predecessors)
    if not oracle.is_directed():
        yield FunctionGraph(oracle.neighbors, mutual=True)


@given(random_graphs(14), bans, st.integers(0, 4))
def test_every_question_keeps_to_the_limit(oracle, banned, limit):
    rules, source = Rules(avoid=banned, max_distance=limit), len(oracle) - 1
    for graph in in_each_form(oracle):
        routes = graph.path_to_each(source, list(oracle), rules=rules)
        distances = graph.distances(source, list(oracle), rules=rules).tolist()
        for target, distance in zip(oracle, distances, strict=True):
            allowed = nx.restricted_view(oracle, set(banned) - {source, target}, [])
            expected = [p for p in shortest_paths(allowed, source, target) if len(p) <= limit + 1]
            assert sorted(graph.paths(source, target, rules=rules)) == expected
            assert routes[target] in (expected or [None])
            assert graph.path(source, target, rules=rules) in (expected or [None])
            assert distance == (len(expected[0]) - 1 if expected else -1)
            assert len(graph.relate(source, target, rules=rules) or ()) in (
                range(1, limit + 2) if expected else [0]
            )
        listed = graph.answer(source, 0, limit=50, longer=True, rules=rules).paths
        allowed = nx.restricted_view(oracle, set(banned) - {source, 0}, [])
        simple = sorted(map(len, nx.all_simple_paths(allowed, source, 0, limit)))
        assert [*map(len, listed)] == simple[:50]


@given(random_graphs(), bans, st.integers(0, 5))
def test_within(oracle, banned, depth):
    centre, rules = len(oracle) - 1, Rules(avoid=banned)
    allowed = nx.restricted_view(oracle, set(banned) - {centre}, [])
    expected = nx.single_source_shortest_path_length(allowed, centre, depth)
    for graph in in_each_form(oracle):
        assert dict(graph.within(centre, depth, rules=rules)) | {centre: 0} == expected
    assert Graph.from_networkx(oracle).distances_from(
        centre, rules=Rules(max_distance=depth)
    ) == nx.single_source_shortest_path_length(oracle, centre, depth)


def test_a_page_of_badges_takes_three_calls_and_fetches_nobody_twice():
    oracle, calls = nx.powerlaw_cluster_graph(5000, 8, 0.3, seed=1), []

    def get_friends(people):
        calls.append(people)
        return {person: list(oracle[person]) for person in people}

    people, rules = range(100, 5000, 98), Rules(max_distance=3)
    found = connect_many(4999, people, get_friends, mutual=True, batch_size=1000, rules=rules)
    near = nx.single_source_shortest_path_length(oracle, 4999, 3)
    assert {p: path and path.distance for p, path in found.items()} == {
        p: near.get(p) for p in people
    }
    fetched = [person for call in calls for person in call]
    assert (len(calls), len(fetched)) == (3, len(set(fetched)))


def test_rows_of_several_columns_are_refused_but_tuples_can_be_names():
    with pytest.raises(InputError, match=r"rows like \(1, 2\)"):
        connect(1, 3, lambda name: [(name, name + 1)])
    grid = nx.grid_2d_graph(3, 3)
    assert connect((0, 0), (2, 2), grid.neighbors, mutual=True).distance == 4


def test_a_spent_budget_keeps_the_paths_found():
    oracle = nx.complete_multipartite_graph(1, 40, 1)
    oracle.remove_edge(0, 41)
    graph = FunctionGraph(oracle.neighbors, budget=Budget(requests=11))
    answer = graph.answer(0, 41, limit=100)
    assert (answer.distance, answer.exact, answer.count, answer.count_is_lower_bound) == (
        2,
        True,
        10,
        True,
    )
    assert answer.paths == [[0, middle, 41] for middle in range(1, 11)]


def test_classes_in_a_regex_know_all_letters():
    graph = Graph.from_edges(["a 1", "Édith", "a 1", "x é y"], ["Édith", "b 1", "x é y", "b 1"])
    for pattern, flags, left in [
        (r"^\w+$", 0, ["x é y"]),
        (r"\bé\b", 0, ["Édith"]),
        (r"^\w+$|x", re.ASCII, ["Édith"]),
    ]:
        assert graph.links_from("a 1", rules=Rules(avoid=re.compile(pattern, flags))) == left


@given(st.permutations([*pairwise("sat"), *pairwise("sbct"), ("x", "a"), ("x", "b")]))
def test_a_tie_between_hubs_does_not_depend_on_the_order_of_rows(links):
    graph = Graph.from_edges(*zip(*links, strict=True))
    assert graph.path("s", "t", rules=Rules(hubs=1)) == [*"sbct"]


def test_the_commands(run):
    sample = Graph.open("sample")
    listed = json.loads(
        run("links", "Moon", "-g", "sample", "--in", "--within", 2, "--json").stdout
    )
    found = {node["name"]: node["distance"] for node in listed["nodes"]}
    assert found == sample.within("Moon", 2, incoming=True)
    assert run("common", "Mars", "Venus", "-g", "sample").stdout.splitlines()[:2] == [
        *islice(sample.common("Mars", "Venus"), 2)
    ]
    far = run("path", "Chuck Norris", "Computer", "-g", "sample", "--max-distance", 1, status=1)
    assert "more than 1 link" in far.stdout
    assert "o path" not in far.stdout


@pytest.mark.parametrize("named", [int, lambda n: n * 10**20, "zoë {}".format])
def test_many_neighbours_keep_the_type_of_their_names(named):
    hub, *others = map(named, range(-1, 300))
    graph = Graph.from_edges([hub] * len(others), others)
    assert graph.within(hub) == dict.fromkeys(others, 1)
    assert graph.within(hub, incoming=True) == {}


def test_a_limit_may_be_larger_than_any_list():
    graph = Graph.from_edges([(1, 2, 5), (1, 3, 7)], link_columns=["fare"]).updated(tags={3: "far"})
    assert len(graph.list_within(1, offset=1, limit=10**30).nodes) == 1
    assert graph.list_within(1, offset=10**30).nodes == []
    assert len(graph.nearest(1, "far", limit=10**30, rules=Rules(cost="fare")).nodes) == 1
