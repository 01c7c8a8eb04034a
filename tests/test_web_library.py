"""What the library does for the web app, against NetworkX and brute force."""

import asyncio
from collections import Counter
from itertools import pairwise

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixhop import Game, Graph, Rules
from sixhop.race.draw.races import random_pair
from sixhop.race.play import position
from sixhop.store.names.strings import fold
from sixhop.web.pools import Pool

edge_lists = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=12, max_size=40)
names = st.text("aAbZ_[éÉßя ", min_size=1, max_size=4).filter(lambda name: name == name.strip())


@given(edge_lists, st.integers(1, 4), st.booleans())
def test_the_picture_is_part_of_the_true_dag(edges, width, with_stop):
    oracle = networkx.DiGraph([*edges, (0, 5), (5, 6), (6, 9)])
    graph, stops = Graph.from_networkx(oracle), [0, 5, 9] if with_stop else [0, 9]
    paths = [["0"]]
    for leg in pairwise(stops):
        ways = list(networkx.all_shortest_paths(oracle, *leg))
        paths = [[*path, *map(str, way[1:])] for path in paths for way in ways]

    layers = graph.layers(0, 9, via=stops[1:-1], width=width).layers
    assert len(layers) == len(paths[0])
    for depth, layer in enumerate(layers):
        through = Counter(path[depth] for path in paths)
        assert layer.size == len(through)
        assert 1 <= len(layer.names) <= width
        assert layer.shares == pytest.approx([through[name] / len(paths) for name in layer.names])
    for depth, (before, layer) in enumerate(pairwise(layers)):
        drawn = {(before.names[tail], layer.names[head]) for tail, head in layer.links}
        true = {tuple(path[depth : depth + 2]) for path in paths}
        assert drawn == {(a, b) for a, b in true if a in before.names and b in layer.names}
        assert [{*ends} for ends in zip(*drawn, strict=True)] == [{*before.names}, {*layer.names}]


def test_pictures_of_no_path_and_of_no_link():
    graph = Graph.from_edges([1], [2])
    assert graph.layers(2, 1).layers == []
    assert [layer.names for layer in graph.layers(1, 1).layers] == [["1"]]


def test_pages_of_paths_join_up(wikispeedia):
    ends = ["Zebra", "Chess"]
    whole = list(wikispeedia.paths(*ends).natural())
    pages = [wikispeedia.answer(*ends, offset=n, limit=2) for n in range(0, 200, 2)]
    assert 2 < len(whole) < 200
    assert [path for page in pages for path in page.paths] == whole


@given(st.lists(names, min_size=2, max_size=40, unique=True), names, st.integers(0, 5))
def test_completion_matches_a_scan(titles, prefix, limit):
    graph = Graph.from_edges(titles[1:], titles[:-1])
    for start in (prefix[:1], prefix[:2], prefix):
        expected = [name for name in graph if fold(name).startswith(fold(start))]
        assert graph.complete(start, limit) == expected[:limit]


def test_completion_among_many_is_the_same_when_remembered(wikispeedia):
    for prefix in ("s", "s", "Li", "list of", ""):
        expected = [name for name in wikispeedia if fold(name).startswith(fold(prefix))]
        assert wikispeedia.complete(prefix, 7) == expected[:7]


def test_a_name_typed_in_full_is_suggested_first():
    graph = Graph.from_edges(["cat", "x"], ["catalog", "catalog"])
    assert [found["name"] for found in graph.suggest("ca", 2)] == ["catalog", "cat"]
    assert [found["name"] for found in graph.suggest("cat", 2)] == ["cat", "catalog"]


def test_a_turn_offers_what_the_rules_allow():
    graph = Graph.open("sample")
    rules, linked = Rules(avoid=["Internet"]), graph.links_from("Chuck Norris")
    turn = position.turn(Game(graph, "Chuck Norris", "Computer", rules=rules))
    assert turn.links == [name for name in linked if name != "Internet"]
    assert ("Internet", None) in [run for _, runs in turn.text for run in runs]
    assert "".join(words for words, _ in turn.text[0][1]) in graph.article("Chuck Norris").text
    assert position.turn(Game(graph, "Chuck Norris", "Internet", rules=rules)).links == linked


def test_a_turn_on_a_hub_is_cut_short_but_keeps_the_goal():
    friends = range(1, position.MAX_LINKS + 100)
    graph = Graph.from_edges([0] * len(friends), list(friends))
    turn = position.turn(Game(graph, 0, goal := graph.links_from(0)[-1]))
    assert (len(turn.links), turn.open_links) == (position.MAX_LINKS + 1, len(friends))
    assert str(goal) in turn.links


def test_a_random_pair_of_a_tiny_graph():
    assert random_pair(Graph.from_edges(["a"], ["b"])) == ("a", "b")


def test_work_that_raises_stop_iteration_fails_and_does_not_hang():
    with pytest.raises(RuntimeError, match="StopIteration"):
        asyncio.run(asyncio.wait_for(Pool(1).run(iter(()).__next__), 30))


def test_the_node_behind_a_redirect_is_a_string_in_json():
    graph = Graph.from_edges([2**60 + 1], [2]).updated(aliases={77: 2**60 + 1})
    assert graph.answer(77, 2).to_json()["redirects"] == {"77": str(2**60 + 1)}
