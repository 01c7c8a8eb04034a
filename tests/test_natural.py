from itertools import islice, pairwise

import pytest
from graphs import diamonds, random_graphs
from hypothesis import given

from benchmarks.natural import evaluate
from sixhop import Graph
from sixhop.kernels.search.links import BACKWARD, FORWARD
from sixhop.query.ranking import hop_scores


@given(random_graphs())
def test_paths_come_in_order_of_their_scores(oracle):
    graph = Graph.from_networkx(oracle)
    for target in oracle:
        paths = graph.paths(0, target)
        ranked = list(paths.natural())
        assert sorted(ranked) == sorted(paths)
        for dag in paths.legs:
            hops = [tuple(map(graph.numbered.names.name, link)) for link in dag.links]
            score = dict(zip(hops, hop_scores(graph.numbered.links(), dag), strict=True))
            totals = [sum(map(score.get, pairwise(path))) for path in ranked]
            assert totals == pytest.approx(sorted(totals, reverse=True))


@given(random_graphs())
def test_cosines_equal_those_of_the_sets(oracle):
    links = Graph.from_networkx(oracle).numbered.links()
    pairs = [(a, b) for a in range(links.nodes) for b in range(links.nodes)]
    for side in (FORWARD, BACKWARD):
        sets = [set(links.neighbours(side, [node])) for node in range(links.nodes)]
        expected = [
            len(sets[a] & sets[b]) / max(len(sets[a]) * len(sets[b]), 1) ** 0.5 for a, b in pairs
        ]
        assert links.cosines(side, pairs) == pytest.approx(expected)


def test_ranking_does_not_list_the_paths():
    best = list(islice(Graph.from_edges(*diamonds(200)).paths(0, 600).natural(), 50))
    assert len(set(map(tuple, best))) == 50


def test_the_first_path_is_often_the_players_own(data, wikispeedia):
    assert evaluate(wikispeedia, data / "wikispeedia/games.tsv.gz")["held out"].natural >= 0.30
