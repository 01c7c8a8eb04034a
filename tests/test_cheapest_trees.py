"""Cheapest paths that share one search of the whole graph: the next best, and those of one end."""

import random
from itertools import islice
from unittest.mock import patch

import networkx as nx
import pytest

from sixhop import Graph, Rules
from sixhop.backends.cheapest_search import CheapestSearch
from sixhop.query.routes import measure_through, pair_up


@pytest.mark.parametrize("seed", range(3))
def test_the_next_cheapest_paths_across_a_grid_take_few_searches(seed):
    chance, grid = random.Random(seed), nx.convert_node_labels_to_integers(nx.grid_2d_graph(15, 15))
    rows = [(a, b, chance.randint(1, 10**6)) for a, b in grid.edges]
    grid.add_weighted_edges_from(rows)
    graph = Graph.from_edges(rows, directed=False, link_columns=["km"])
    banned = graph.path(0, 224, rules=Rules(cost="km"))[14]
    grid.remove_node(banned)
    expected = [*islice(nx.shortest_simple_paths(grid, 0, 224, "weight"), 10)]
    search = CheapestSearch.detour
    with patch.object(CheapestSearch, "detour", autospec=True, side_effect=search) as detour:
        answer = graph.answer(0, 224, rules=Rules(cost="km", avoid=[banned]), limit=10)
    assert answer.paths == expected
    assert detour.call_count < 60  # One at every link would be more than twice as many.


@pytest.mark.parametrize("limit", [None, 3])
@pytest.mark.parametrize("seed", range(4))
def test_pairs_that_share_an_end_get_the_answers_of_single_searches(seed, limit):
    chance, links = random.Random(seed), nx.gnm_random_graph(40, 120, seed, directed=True).edges
    graph = Graph.from_edges([(*link, chance.randint(0, 5)) for link in links], link_columns=["km"])
    names = [*graph]
    rules = Rules(cost="km", avoid=names[:2], max_distance=limit)
    pairs = [pair for end in names[1:4] for name in names for pair in [(end, name), (name, end)]]
    pairs += [chance.sample(names, 2) for _ in range(10)]
    expected = [graph.path(*pair, rules=rules) for pair in pairs]
    with graph.question() as backend:
        ends = pair_up(backend, *zip(*pairs, strict=True))
        distances, costs = measure_through(backend, *ends, (), rules)
    assert [*distances] == [path.distance if path else -1 for path in expected]
    each = graph.path_to_each(names[1], names, rules=rules)
    assert [path and path.cost for path in each.values()] == [
        graph.distance(names[1], name, rules=rules) for name in names
    ]
    assert [*costs] == [path.cost if path else -1 for path in expected]
