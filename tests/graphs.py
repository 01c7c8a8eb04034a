"""Small graphs for property tests, with NetworkX as the oracle."""

import networkx as nx
from hypothesis import strategies as st


@st.composite
def random_graphs(draw, max_nodes=24):
    """Sparse enough for long paths and unreachable pairs, dense enough for many shortest ones."""
    nodes = draw(st.integers(2, max_nodes))
    links = draw(st.integers(1, 3 * nodes))
    return nx.gnm_random_graph(
        nodes, links, seed=draw(st.integers(0, 2**32)), directed=draw(st.booleans())
    )


def shortest_paths(oracle, source, target):
    if not nx.has_path(oracle, source, target):
        return []
    return sorted(nx.all_shortest_paths(oracle, source, target))


def diamonds(count):
    """Return the links of a chain of diamonds from 0 to 3 * count, with 2 ** count paths."""
    corners = [(0, 1), (0, 2), (1, 3), (2, 3)]
    links = [(3 * step + a, 3 * step + b) for step in range(count) for a, b in corners]
    return list(zip(*links, strict=True))
