"""Searches on graphs whose levels are heavy enough to be gathered and not marked."""

from functools import cache
from itertools import islice, pairwise

import numba
import numpy as np
import pytest
from scipy import sparse

from benchmarks.generate.graph import wikipedia_like
from sixhop import Graph, Rules
from sixhop.backends import compiled_search
from sixhop.kernels.jit import step
from sixhop.kernels.search import frontier
from sixhop.kernels.search.links import ANY_NODE, Links, fold

NODES = 20_000


@cache
def links_of(shape):
    rng = np.random.default_rng(4)
    if shape == "hubs":
        return wikipedia_like(NODES, 20 * NODES, 4)
    sources = np.repeat(np.arange(NODES), 24)
    if shape == "even":
        return sources, rng.integers(NODES, size=len(sources))
    # Bands of 2,000 nodes that each link only to the next, so that many levels in a row are heavy.
    return sources, (sources // 2000 * 2000 + 2000 + rng.integers(2000, size=len(sources))) % NODES


def count_by_products(matrix, source, target, banned, limit):
    """Return the distance and the number of paths, from powers of the adjacency matrix."""
    ways, closed = np.zeros(NODES, np.int64), np.zeros(NODES, bool)
    ways[source], closed[banned], closed[target] = 1, True, False
    for distance in range(limit + 1):
        if ways[target]:
            return distance, ways[target]
        closed |= ways > 0
        ways = np.where(closed, 0, ways @ matrix)
    return None, 0


@pytest.mark.parametrize("room", [frontier.MOST_BUFFERED, 300], ids=["roomy", "cramped"])
@pytest.mark.parametrize("shape", ["hubs", "even", "bands"])
@pytest.mark.parametrize(("bans", "limit"), [(0, 12), (4000, 12), (0, 3), (500, 4)])
def test_one_path_all_paths_and_batches_agree_with_matrix_powers(
    monkeypatch, room, shape, bans, limit
):
    monkeypatch.setattr(frontier, "MOST_BUFFERED", room)
    monkeypatch.setattr(frontier, "CACHED_NODES", 0)
    monkeypatch.setattr(compiled_search, "FIRST_DAG_LINKS", room // 100)
    graph, rng = Graph.from_edges(*links_of(shape)), np.random.default_rng(bans + limit)
    sources, targets = links_of(shape)
    matrix = sparse.csr_array((np.ones(len(sources), bool), (sources, targets)), (NODES, NODES))
    banned = rng.choice(sources, bans)
    rules = Rules(avoid=banned.tolist(), max_distance=limit)
    pairs = np.column_stack([rng.choice(sources, 40), rng.choice(targets, 40)])
    pairs[:10, 0] = pairs[0, 0]  # A batch grows one ball for these.
    batch = graph.distances(*pairs.T, rules=rules)
    for (source, target), in_batch in zip(pairs.tolist(), batch, strict=True):
        distance, count = count_by_products(matrix, source, target, banned, limit)
        paths = graph.paths(source, target, rules=rules)
        assert (paths.distance, paths.count) == (distance, count)
        assert in_batch == (-1 if distance is None else distance)
        path = graph.path(source, target, rules=rules)
        assert (path is None) == (distance is None)
        for found in [path, *islice(paths.natural(), 2)] if path else ():
            assert (found[0], found[-1], found.distance) == (source, target, distance)
            assert all(matrix[link] for link in pairwise(found))
            assert not np.isin(found[1:-1], banned).any()


@step
def append(nodes, count, node):
    nodes[count] = node
    return count + 1


@numba.njit
def unpack(links, start, end, width, nodes):
    return fold(links, start, end, width, 0, ANY_NODE << 8, append, nodes, 0)[2]


def test_gaps_of_every_width_are_read_from_any_bit():
    rng = np.random.default_rng(5)
    for width in range(1, 33):
        for start, size in enumerate([0, 1, 7, 8, 9, 16, 23, 40]):
            gaps = rng.integers(1 << width, size=size)
            own = (gaps[:, None] >> np.arange(width) & 1).ravel()
            bits = np.packbits([1] * start + [*own] + [1] * 72, bitorder="little")
            nodes, links = np.zeros(size, np.int64), Links(np.zeros(1, np.int64), bits)
            assert unpack(links, start, start + size * width, width, nodes) == size
            assert nodes.tolist() == gaps.cumsum().tolist()
