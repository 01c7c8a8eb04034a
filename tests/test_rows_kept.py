"""Rows and their values through updates, subgraphs, exports, conversions, diff and shards."""

import csv
import json
import random
from datetime import UTC, datetime

import networkx as nx
import pyarrow.parquet as pq
import pytest
from test_rows import build, counted, random_rows, stored

from sixhop import Graph
from sixhop.base.errors import InputError
from sixhop.compare.difference import diff, diff_rows
from sixhop.export.files import export_graph
from sixhop.sources.sharding import shard

each_direction = pytest.mark.parametrize("directed", [True, False])
DAY = datetime(2020, 1, 2, tzinfo=UTC)


def graph_of(rows, directed=True):
    return Graph(build(rows, directed=directed))


def rows_of(graph):
    return counted(stored(graph.numbered.links().file))


def multigraph(rows, directed):
    oracle = nx.MultiDiGraph() if directed else nx.MultiGraph()
    oracle.add_nodes_from(name for row in rows for name in row[:2])
    oracle.add_edges_from((a, b, dict(values)) for a, b, values in rows if a != b)
    return oracle


def edges(graph):
    ends = tuple if graph.is_directed() else sorted
    return counted((*ends((a, b)), values) for a, b, values in graph.edges(data=True))


@each_direction
def test_a_subgraph_has_the_rows_among_its_nodes_and_no_other_text(directed, tmp_path):
    rows = [*random_rows(random.Random(1), 150), ("p0", "p11", {"how": "a secret"})]
    names = [f"p{number}" for number in range(7)]
    graph_of(rows, directed).subgraph(names).save(tmp_path / "part.hop")
    part = Graph.open(tmp_path / "part.hop")
    assert rows_of(part) == counted(row for row in rows if {*row[:2]} <= {*names})
    assert b"secret" not in (tmp_path / "part.hop").read_bytes()
    assert part.subgraph(["p0"]).info.link_columns == graph_of(rows).info.link_columns


@each_direction
def test_conversions_agree_with_networkx(directed):
    rows = random_rows(random.Random(2), 150)
    graph, oracle = graph_of(rows, directed), multigraph(rows, directed)
    assert type(graph.to_networkx()) is type(oracle)
    assert edges(graph.to_networkx()) == edges(oracle)
    frame = graph.to_frame()
    frame["when"] = frame["when"].dt.tz_localize("UTC")
    records = (row.dropna().to_dict() for _, row in frame.iterrows())
    assert counted((r.pop("source"), r.pop("target"), r) for r in records) == counted(rows)
    for column, weight in (("rows", None), ("n", "n")):
        matrix, names = graph.to_scipy(column=column)
        some = multigraph([row for row in rows if not weight or "n" in row[2]], directed)
        wanted = nx.to_scipy_sparse_array(some, names, weight=weight)
        assert matrix.nnz == wanted.nnz
        assert matrix.toarray() == pytest.approx(wanted.toarray())
    with pytest.raises(InputError, match="Choose n or rows"):
        graph.to_scipy(column="how")


def test_links_with_one_row_each_make_a_plain_networkx_graph():
    plain = graph_of([("a", "b", {"n": 3}), ("b", "a", {})]).to_networkx()
    assert (type(plain), plain["a"]["b"], plain["b"]["a"]) == (nx.DiGraph, {"n": 3}, {})


def read_export(path):
    if path.suffix == ".graphml":
        found = nx.read_graphml(path, force_multigraph=True).edges(data=True)
        return [{"source": a, "target": b, **values} for a, b, values in found]
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    with path.open(newline="") as file:
        return [*csv.DictReader(file)] if path.suffix == ".csv" else json.load(file)


@pytest.mark.parametrize("suffix", [".csv", ".json", ".parquet", ".graphml"])
def test_an_export_has_a_line_for_each_row(suffix, tmp_path):
    rows = [*random_rows(random.Random(3), 80), ("a", "b", {"how": '<"x">\r\n& y'})]
    export_graph(graph_of(rows), path := tmp_path / f"out{suffix}")
    read = {
        "n": float,
        "how": str,
        "when": lambda v: datetime.fromisoformat(str(v)).replace(tzinfo=UTC),
    }
    found = [
        (r["source"], r["target"], {k: read[k](r[k]) for k in read if r.get(k) not in (None, "")})
        for r in read_export(path)
    ]
    assert counted(found) == counted(rows)


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({}, "2020-01-02"),
        ({"hour": 3}, "2020-01-02T03:00:00Z"),
        ({"microsecond": 5000}, "2020-01-02T00:00:00.005Z"),
    ],
)
def test_dates_are_written_no_longer_than_they_need(change, text, tmp_path):
    graph = graph_of([("a", "b", {"n": 2, "when": DAY.replace(**change), "how": "=1+1"})])
    export_graph(graph, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == f"source,target,n,when,how\na,b,2,{text},'=1+1\n"


@each_direction
@pytest.mark.parametrize("seed", range(3))
def test_diff_finds_the_links_whose_values_changed(seed, directed):
    rng = random.Random(seed)
    before = random_rows(rng, 150)
    after = rng.sample(before, 135) + random_rows(rng, 10, nodes=14)
    after = [(b, a, v) if not directed and rng.random() < 0.5 else (a, b, v) for a, b, v in after]
    old, new = graph_of(before, directed), graph_of(after, directed)
    had, has = (edges(multigraph(rows, directed)) for rows in (before, after))
    shared = {row[:2] for row in had} & {row[:2] for row in has}
    found = diff(old, new, limit=1000)
    changes = [row for row in found.examples if row.change == "link changed"]
    for field, lone in (("old", had - has), ("new", has - had)):
        listed = [
            (
                row.source,
                row.target,
                v | {k: datetime.fromisoformat(v[k]) for k in v.keys() & {"when"}},
            )
            for row in changes
            for v in getattr(row, field)
        ]
        assert edges(multigraph(listed, directed)) == {
            r: n for r, n in lone.items() if r[:2] in shared
        }
    table = [row for batch in diff_rows(old, new) for row in batch.to_pylist() if row["old"]]
    assert [json.loads(row["new"]) for row in table] == [row.new for row in changes]
    assert found.links_changed == len(changes) > 3
    assert diff(old, old).links_changed == 0
    assert diff(old, Graph.from_edges(["p1"], ["p2"], directed)).links_changed is None


def test_shards_leave_the_rows_out(tmp_path):
    graph_of([("a", "b", {"how": "a secret"})]).save(tmp_path / "g.hop")
    assert shard(tmp_path / "g.hop", tmp_path / "shards", 2).info.rows is None
    files = [path.read_bytes() for path in (tmp_path / "shards").rglob("*") if path.is_file()]
    assert [(data[8], b"secret" in data) for data in files] == [(2, False)] * 3
