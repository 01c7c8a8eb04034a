from itertools import islice, pairwise
from math import log, sqrt

import networkx as nx
import pytest
from graphs import diamonds, random_graphs
from hypothesis import given

from benchmarks.natural import evaluate
from sixhop import Graph
from sixhop.kernels.search import ranking


def score(oracle, path):
    def related(lists, a, b):
        shared = len({*lists[a]} & {*lists[b]})
        return log(shared / sqrt(max(len(lists[a]) * len(lists[b]), 1)) + ranking.COSINE_FLOOR)

    goal, outward, inward = path[-1], oracle.succ, oracle.pred
    return sum(
        ranking.HOP_CITED_TOGETHER * related(inward, tail, head)
        + ranking.HOP_LINKS_BACK * (tail in outward[head])
        + ranking.GOAL_CITED_TOGETHER * related(inward, goal, head)
        + ranking.GOAL_SHARED_LINKS * related(outward, goal, head)
        + ranking.GOAL_LINKS_BACK * (head in outward[goal])
        + ranking.PER_LOG_OUTGOING * log(1 + len(outward[head]))
        + ranking.PER_LOG_INCOMING * log(1 + len(inward[head]))
        for tail, head in pairwise(path)
    )


@given(random_graphs())
def test_paths_come_in_order_of_their_scores(oracle):
    graph, oracle = Graph.from_networkx(oracle), oracle.to_directed()
    for target in oracle:
        paths = graph.paths(0, target, via=[1])
        ranked = list(paths.natural())
        assert sorted(ranked) == sorted(paths)
        stop = graph.distance(0, 1) or 0
        totals = [score(oracle, path[: stop + 1]) + score(oracle, path[stop:]) for path in ranked]
        assert totals == pytest.approx(sorted(totals, reverse=True), abs=1e-5)


def test_ranking_does_not_list_the_paths():
    best = list(islice(Graph.from_edges(*diamonds(200)).paths(0, 600).natural(), 50))
    assert len(set(map(tuple, best))) == 50


def test_the_first_path_is_often_the_players_own(data, wikispeedia):
    assert evaluate(wikispeedia, data / "wikispeedia/games.tsv.gz")["held out"].natural >= 0.30


def test_many_choices_come_in_order_of_their_scores():
    """Lists this short are compared whole, and a tail this wide is sorted in several strides."""
    oracle = nx.gnm_random_graph(400, 40_000, seed=2, directed=True)
    oracle.add_edges_from((400, node) for node in range(200))
    oracle.add_edges_from((node, 401) for node in range(200, 260))
    ranked = list(Graph.from_networkx(oracle).paths(400, 401).natural())
    assert sorted(ranked) == sorted(nx.all_shortest_paths(oracle, 400, 401))
    totals = [score(oracle, path) for path in ranked[::10]]
    assert totals == pytest.approx(sorted(totals, reverse=True), abs=1e-5)
