import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest
from graphs import diamonds, random_graphs, shortest_paths
from hypothesis import given

from sixhop import Graph, InputError, Rules
from sixhop.backends import compiled_search
from sixhop.query import whole_graph
from sixhop.store.links import link_writer


@given(random_graphs())
def test_every_search_agrees_with_networkx(oracle):
    graph = Graph.from_networkx(oracle)
    pairs = list(product(oracle, oracle))
    batch = graph.distances(*zip(*pairs, strict=True))
    for (source, target), in_batch in zip(pairs, batch, strict=True):
        expected = shortest_paths(oracle, source, target)
        paths = graph.paths(source, target)
        assert sorted(paths) == expected
        assert paths.count == len(expected)
        assert graph.path(source, target) in (expected or [None])
        assert graph.distance(source, target) == (len(expected[0]) - 1 if expected else None)
        assert in_batch == (len(expected[0]) - 1 if expected else -1)


@pytest.fixture(scope="module", params=[True, False], ids=["directed", "undirected"])
def oracle(request):
    """Large enough that sides are weighed from samples, and balls stop short of the whole graph."""
    graph = nx.DiGraph(nx.scale_free_graph(3000, alpha=0.15, beta=0.8, gamma=0.05, seed=1))
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    return graph if request.param else graph.to_undirected()


def test_a_graph_built_in_many_buckets_agrees_with_networkx(oracle, monkeypatch):
    monkeypatch.setattr(link_writer, "BUCKET_KEYS", 100)
    monkeypatch.setattr(link_writer, "BLOCK_KEYS", 1000)
    monkeypatch.setattr(compiled_search, "FIRST_DAG_LINKS", 2)
    graph = Graph.from_networkx(oracle)
    assert nx.utils.edges_equal(graph.to_networkx().edges, oracle.edges)
    for source, target in np.random.default_rng(1).integers(len(oracle), size=(150, 2)).tolist():
        assert sorted(graph.paths(source, target)) == shortest_paths(oracle, source, target)


@pytest.mark.parametrize(
    ("sources", "targets"), [(3000, 3000), (200, 3000), (3000, 200), (3, 3000)]
)
def test_batches_that_share_ends_equal_single_searches(oracle, sources, targets):
    graph = Graph.from_networkx(oracle)
    pairs = np.random.default_rng(2).integers([sources, targets], size=(2000, 2))
    single = [graph.distance(*pair) for pair in pairs]
    assert graph.distances(*pairs.T).tolist() == [-1 if d is None else d for d in single]


def test_threads_share_a_graph(oracle):
    graph = Graph.from_networkx(oracle)
    pairs = np.random.default_rng(3).integers(len(oracle), size=(3000, 2)).tolist()

    def solve(pair):
        return graph.path(*pair), graph.paths(*pair).count

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve, pairs)) == list(map(solve, pairs))


def test_paths_are_counted_beyond_64_bits_and_listed_lazily():
    paths = Graph.from_edges(*diamonds(1100)).paths(0, 3300)
    assert paths.count == 2**1100
    assert paths[0] != paths[2**1099] != paths[-1]
    assert paths[2**80 :][:2] == [paths[2**80], paths[2**80 + 1]]
    assert next(iter(paths)).distance == 2200
    with pytest.raises(IndexError):
        paths[2**1100]


def test_a_limit_of_any_size_lists_every_path():
    graph = Graph.from_edges(*diamonds(2))
    assert len(graph.answer(0, 6, offset=1, limit=10**30).paths) == 3
    assert graph.answer(0, 0, offset=10**30).paths == []


def test_there_is_no_depth_limit():
    chain = np.arange(200_001)
    graph = Graph.from_edges(chain[:-1], chain[1:])
    assert graph.path(0, 200_000) == chain.tolist()
    assert graph.paths(0, 200_000).count == 1
    assert graph.distances([0, 200_000], [200_000, 0]).tolist() == [200_000, -1]


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("end", "a", "end links nowhere"),
        ("a", "start", "nothing links to start"),
        ("b", "a", "only the opposite direction connects"),
        ("a", "y", "nor back"),
    ],
)
def test_no_path_says_why(source, target, reason):
    graph = Graph.from_edges(["start", "a", "b", "x"], ["a", "b", "end", "y"])
    answer = graph.answer(source, target)
    assert (answer.distance, answer.paths, answer.exact) == (None, [], True)
    assert reason in answer.reason


def test_an_unknown_name_in_a_batch_marks_its_row():
    graph = Graph.from_edges(["a", "b"], ["b", "c"])
    with pytest.warns(UserWarning, match="1 pair has .* position 1"):
        assert graph.distances(["A", "nobody", "c"], ["c", "c", "a"]).tolist() == [2, -2, -1]


def test_one_side_of_a_batch_may_be_a_single_name():
    graph = Graph.from_edges(["a", "b"], ["b", "c"])
    assert graph.distances("a", ["a", "b", "c"]).tolist() == [0, 1, 2]
    assert graph.distances([], []).tolist() == []
    with pytest.raises(InputError, match="1 source but 2 targets"):
        graph.distances(["a"], ["b", "c"])


@pytest.mark.parametrize("names", [[1, 2, 3], ["a", "b", "c"]])
def test_lazy_results_can_come_back_from_another_process(tmp_path, names):
    Graph.from_edges(names[:-1], names[1:]).save(tmp_path / "g.hop")
    graph = Graph.open(tmp_path / "g.hop")
    results = graph.paths(names[0], names[2]), graph.distances_to(names[1])
    paths, distances = pickle.loads(pickle.dumps(results))
    assert (list(paths.natural()), dict(distances)) == ([names], {names[0]: 1, names[1]: 0})


def test_a_saved_graph_can_be_sent_to_another_process(tmp_path):
    Graph.from_edges([1], [2]).save(tmp_path / "g.hop")
    sent = pickle.dumps(Graph.open(tmp_path / "g.hop"))
    assert pickle.loads(sent).path(1, 2) == [1, 2]
    Graph.from_edges([3], [4]).save(tmp_path / "g.hop")
    with pytest.raises(InputError, match="has been replaced"):
        pickle.loads(sent)


@pytest.mark.parametrize("seed", range(3))
def test_searches_that_probe_large_levels_agree_with_a_search_of_the_whole_graph(seed):
    """More nodes than the probe's table has slots, and levels heavy enough to be probed."""
    rng, nodes = np.random.default_rng(seed), 60_000
    ends = (nodes * rng.random((2, 1_200_000)) ** (1 + seed / 2)).astype(np.int64)
    graph = Graph.from_edges(*ends, directed=seed < 2)
    matrix, names = graph.to_scipy()
    for limit, hubs in ((None, 0), (None, 3000), (3, 0)):
        rules, source = Rules(hubs=hubs, max_distance=limit), names[-1 - seed]
        expected = graph.distances_from(source, rules=rules).array
        banned = set(graph.numbered.search(rules).banned.tolist())
        targets = rng.integers(len(names), size=150).tolist()
        for target in targets:
            route = graph.numbered.search(rules).route(len(names) - 1 - seed, target) or []
            assert len(route) - 1 == expected[target]
            assert all(matrix[link] for link in pairwise(route))
            assert banned.isdisjoint(route[1:-1])
        found = graph.distances(source, [names[target] for target in targets], rules=rules)
        assert found.tolist() == expected[targets].tolist()


@pytest.mark.parametrize("scatter_below", [0, 4, 10**6])
def test_scattering_and_pulling_agree_with_networkx(monkeypatch, scatter_below):
    monkeypatch.setattr(whole_graph, "MIN_WEIGHT", 0)
    monkeypatch.setattr(whole_graph, "MIN_WORDS_PER_TASK", 4)
    monkeypatch.setattr(whole_graph, "SCATTER_BELOW", scatter_below)
    oracle = nx.gnm_random_graph(2000, 8000, seed=1, directed=True)
    graph = Graph.from_networkx(oracle)
    for node in range(5):
        assert dict(graph.distances_from(node)) == nx.shortest_path_length(oracle, node)


@pytest.mark.parametrize("seed", range(4))
def test_all_paths_where_the_last_level_goes_unmarked(seed):
    """Levels must be large for that. A few hubs make one side far heavier than the other."""
    chance = random.Random(seed)
    oracle = nx.gnm_random_graph(20_000, 240_000 if seed % 2 else 400_000, seed, directed=seed < 3)
    oracle.add_edges_from((node, node % 3) for node in chance.sample(range(3, 20_000), 6000))
    graph, banned = Graph.from_networkx(oracle), {*chance.sample(range(20_000), 1000)}
    rules = Rules(avoid=banned, max_distance=[None, 4][seed == 2])
    source = min(banned)
    allowed = nx.restricted_view(oracle, banned - {source}, [])
    before = nx.predecessor(allowed, source, cutoff=rules.max_distance)

    def paths_to(node):
        return [[*path, node] for each in before[node] for path in paths_to(each)] or [[node]]

    for target in {*chance.sample(range(20_000), 300)} - banned:
        expected = sorted(paths_to(target)) if target in before else []
        assert sorted(graph.paths(source, target, rules=rules)) == expected
