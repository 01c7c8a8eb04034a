import sys
import unicodedata
from functools import partial
from uuid import UUID

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from graphs import random_graphs
from hypothesis import example, given
from hypothesis import strategies as st

from sixhop import Graph, InputError

composed = partial(unicodedata.normalize, "NFC")


@given(random_graphs())
def test_networkx_scipy_and_frames_round_trip(oracle):
    graph = Graph.from_networkx(oracle)
    assert (graph.info.nodes, graph.info.links) == (len(oracle), oracle.size())
    assert nx.utils.graphs_equal(graph.to_networkx(), oracle)

    matrix, names = graph.to_scipy()
    assert (matrix != nx.to_scipy_sparse_array(oracle, names)).nnz == 0
    from_matrix = Graph.from_scipy(nx.to_scipy_sparse_array(oracle), oracle.is_directed())
    assert nx.utils.graphs_equal(from_matrix.to_networkx(), oracle)

    frame = graph.to_frame()
    assert len(frame) == oracle.size()
    from_frame = Graph.from_frame(frame, directed=oracle.is_directed())
    assert nx.utils.edges_equal(from_frame.to_networkx().edges, oracle.edges)


@given(st.lists(st.text(), min_size=2, max_size=30, unique_by=composed))
@example(["", "\u2000"])
def test_any_text_is_a_name(names):
    path = Graph.from_edges(names[:-1], names[1:]).path(names[0], names[-1])
    assert path == [*map(composed, names)]


@given(st.lists(st.integers(-(2**100), 2**100), min_size=2, max_size=30, unique=True))
def test_any_integer_is_a_name(names):
    assert Graph.from_edges(names[:-1], names[1:]).path(names[0], names[-1]) == names


@pytest.mark.parametrize(
    "wrap", [list, tuple, iter, np.array, pd.Series, pd.Categorical, pd.Index, pa.array]
)
@pytest.mark.parametrize("names", [[70, 5, 900], ["70", "5", "007"]])
def test_names_keep_their_type_in_any_container(wrap, names):
    graph = Graph.from_edges(wrap(names[:-1]), wrap(names[1:]))
    assert graph.path(names[0], names[-1]) == names
    assert graph.distances(wrap(names), wrap(names[::-1])).tolist() == [2, 0, -1]


def test_numpy_strings_that_arrow_splits_into_chunks():
    names = np.char.add("x" * 100, np.arange(200_000).astype(str))
    assert Graph.from_edges(names[:-1], names[1:]).distance(names[0], names[-1]) == 199_999


def test_self_links_and_repeats_are_dropped_and_counted():
    info = Graph.from_edges([1, 1, 2, 2], [2, 2, 2, 1], directed=False).info
    assert (info.links, info.dropped) == (1, {"self-links": 1, "repeated links": 2})


@pytest.mark.parametrize(
    ("sources", "targets", "cause"),
    [
        ([1, 2], [2], "2 sources but 1 target$"),
        ([1, "a"], [2, 3], "all strings or all integers"),
        ([1], ["a"], "all strings or all integers"),
        (["a", None], ["b", "c"], "no name at position 1"),
        ([1.5], [2.5], "strings or integers, not double"),
        ([(0, 1)], [(1, 1)], "strings or integers"),
        (np.ones((2, 2), int), [1, 2], "strings or all integers"),
        ("ab", "cd", "sequence of names"),
        ([], [], "no links"),
    ],
)
def test_bad_edges_are_refused(sources, targets, cause):
    with pytest.raises(InputError, match=cause):
        Graph.from_edges(sources, targets)


@pytest.mark.parametrize("wrap", [list, iter, np.array, lambda pairs: nx.DiGraph(pairs).edges])
def test_pairs(wrap):
    assert Graph.from_edges(wrap([(1, 2), (2, 3)])).path(1, 3) == [1, 2, 3]


def test_uuids_are_their_text():
    ids = [UUID(int=n) for n in range(3)]
    relation = duckdb.sql(f"SELECT '{ids[0]}'::UUID AS source, '{ids[1]}'::UUID AS target")
    assert Graph.from_edges(ids[:-1], ids[1:]).path(ids[0], ids[2]) == [*map(str, ids)]
    assert Graph.from_frame(relation).distances(ids[:1], pa.array(ids[1:2])).tolist() == [1]


@pytest.mark.parametrize(
    "wrap",
    [
        dict,
        pd.DataFrame,
        pl.DataFrame,
        pl.LazyFrame,
        pa.record_batch,
        lambda columns: pa.table(columns).to_reader(),
        lambda columns: duckdb.from_arrow(pa.table(columns)),
    ],
)
def test_any_table_gives_links_labels_and_tags(wrap):
    people = wrap({"team": ["red", "blue"], "name": ["Ann", "Cy"], "id": [1, 3]})
    links = wrap({"source": [1, 2], "target": [2.0, 3.0]})
    graph = Graph.from_frame(links, labels=people, tag_columns=["team"])
    assert (graph.path("Ann", "Cy"), graph.tags(3)) == ([1, 2, 3], ["blue"])


def test_labels_survive_networkx():
    graph = Graph.from_edges([(1, 2)], labels={1: "Ann"})
    again = Graph.from_networkx(graph.to_networkx())
    assert (again.label(1), again.label(2)) == ("Ann", None)


@pytest.mark.parametrize(
    "build", [Graph.from_edges, Graph.from_frame, Graph.from_networkx, Graph.from_scipy]
)
@pytest.mark.parametrize("wrong", [None, 5, "links.csv", [1, 2], [(1, 2, 3)], {"a": ["b"]}])
def test_wrong_input_is_our_own_error(build, wrong):
    with pytest.raises(InputError):
        build(wrong)


def test_a_missing_pandas_is_our_own_error(monkeypatch):
    graph = Graph.from_edges([(1, 2)])
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(InputError, match="pip install"):
        graph.to_frame()
