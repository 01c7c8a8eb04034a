"""The next cheapest paths on a map, where most detours are ruled out without a search."""

import random
from itertools import islice
from unittest.mock import patch

import networkx as nx
import pytest

from sixhop import Graph, Rules
from sixhop.backends.cheapest_search import CheapestSearch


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
