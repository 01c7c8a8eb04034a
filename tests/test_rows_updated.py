"""Updates of a graph that keeps rows."""

import random

import pandas as pd
import pytest
from test_rows import build, counted, random_rows, stored
from test_rows_kept import DAY, each_direction, edges, graph_of, multigraph, rows_of

from sixhop import Graph
from sixhop.base.errors import InputError
from sixhop.edit import update
from sixhop.edit.edits import Edits
from sixhop.edit.tables import EditTables, update_graph
from sixhop.export.files import export_graph
from sixhop.store.links.rows import Rows

TRIPS = [("a", "b", {"n": 1, "how": "bus"}), ("a", "b", {"n": 2, "how": "secret"})]


def table(tmp_path, text):
    (path := tmp_path / "edits.csv").write_text(text)
    return path


def after(rows, edits, directed):
    """What an update should leave, worked out on a list."""

    def is_removed(a, b, values):
        return any(
            (a, b) in [(c, d), *[(d, c)] * (not directed)] and wanted.items() <= values.items()
            for c, d, wanted in edits["remove"]
        )

    name = edits["rename"].get
    rows = [row for row in rows if not {*row[:2]} & {*edits["remove_nodes"]}]
    rows = [(name(a, a), name(b, b), values) for a, b, values in rows]
    rows = [row for row in rows if not is_removed(*row)]
    return rows + [row for row in edits["add"] if row not in rows and row[0] != row[1]]


@each_direction
@pytest.mark.parametrize("renumber_after", [0, 1e9])
@pytest.mark.parametrize("seed", range(3))
def test_updates_agree_with_a_multigraph(seed, renumber_after, directed, monkeypatch):
    monkeypatch.setattr(update, "RENUMBER_AFTER", renumber_after)
    monkeypatch.setattr("sixhop.edit.rows.BLOCK_ROWS", 17)
    rng = random.Random(seed)
    rows = [row for row in random_rows(rng, 200) if row[0] != row[1]]
    graph = graph_of(rows, directed)
    for turn in range(5):
        gone, renamed = rng.sample(sorted(graph), 2)
        edits = {
            "remove_nodes": [gone] * (turn % 2),
            "rename": {renamed: f"r{turn}"},
            "remove": [
                (a, b, {k: v for k, v in values.items() if rng.random() < 0.5})
                for a, b, values in rng.sample(rows, 12)
            ],
            "add": random_rows(rng, 25, nodes=12 + turn) + rng.sample(rows, 8),
        }
        graph, rows = graph.updated(**edits), after(rows, edits, directed)
        oracle = multigraph(rows, directed)
        assert rows_of(graph) == counted(rows)
        assert edges(graph.to_networkx()) == edges(oracle)
        assert graph.info.rows == len(rows)
        assert graph.info.links == graph.to_scipy(column="rows")[0].nnz // (2 - directed)
        assert graph.info.links == len({row[:2] for row in edges(oracle)})
        assert graph.updated(add=edits["add"]).numbered.fingerprint == graph.numbered.fingerprint


def test_a_table_is_matched_by_name_and_read_as_the_kept_kinds(tmp_path):
    graph = graph_of([("a", "b", {"n": 1, "when": DAY, "how": "bus"})])
    path = table(tmp_path, 'HOW,source,note,target,n\n007,a,x,b,"0,1"\n,b,y,c,\n')
    done = update_graph(graph.numbered.file, EditTables(add=path), None)
    assert counted(stored(done.file)) - rows_of(graph) == counted(
        [("a", "b", {"how": "007", "n": 0.1}), ("b", "c", {})]
    )
    assert (done.counts["rows_added"], done.changes.links_added) == (2, 1)
    with pytest.raises(InputError, match=r"edits\.csv: n holds numbers, and 'far' is none"):
        graph.updated(add=table(tmp_path, "source,target,n\na,b,far\n"))


@pytest.mark.parametrize(
    "add",
    [
        [("b", "c", 3, "car")],
        [("b", "c", {"N": 3, "how": "car"})],
        pd.DataFrame({"n": [3], "from": ["b"], "to": ["c"], "how": ["car"]}),
        {"source": ["b"], "target": ["c"], "how": ["car"], "n": ["3"]},
        multigraph([("b", "c", {"n": 3, "how": "car"})], True).edges(data=True),
    ],
)
def test_python_gives_rows_in_many_forms(add):
    new = graph_of(TRIPS).updated(add=add)
    assert rows_of(new) == counted([*TRIPS, ("b", "c", {"n": 3, "how": "car"})])


def test_values_that_cannot_be_placed_are_refused(tmp_path):
    graph, untitled = graph_of(TRIPS), table(tmp_path, "a,b,2\nb,a,5\n")
    with pytest.raises(InputError, match="no link column 'hwo'"):
        graph.updated(remove=[("a", "b", {"hwo": "bus"})])
    with pytest.raises(InputError, match="--link-columns n=3"):
        graph.updated(remove=untitled)
    with pytest.raises(InputError, match="has no column '4'"):
        graph.updated(remove=untitled, link_columns=["n=4"])
    assert rows_of(graph.updated(remove=untitled, link_columns=["n=3"])) == counted(TRIPS[:1])
    assert graph.updated(remove=untitled, columns=[1, 2]).info.rows == 0


@pytest.mark.parametrize(
    "edit",
    [{"remove": [("a", "b", {"n": 2.25})]}, {"remove": [("a", "b")]}, {"remove_nodes": ["b"]}],
)
def test_no_byte_of_a_removed_value_stays(edit, monkeypatch):
    monkeypatch.setattr(update, "RENUMBER_AFTER", 1e9)
    graph = graph_of([("a", "b", {"n": 2.25, "how": "secret"}), ("a", "c", {"n": 1, "how": "bus"})])
    for each, is_there in ((graph, True), (graph.updated(**edit), False)):
        data = each.numbered.file.container.data[:]
        assert (b"secret" in data, b"\0\0\x10\x40" in data) == (is_there, is_there)


def test_a_graph_of_bare_rows_counts_each_one():
    graph = graph_of([("a", "b", {})]).updated(add=[("a", "b")] * 2).updated(add=[("a", "b")])
    assert (graph.info.rows, graph.info.links) == (4, 1)
    assert graph.updated(remove=[("a", "b")]).info.rows == 0


def test_a_mirror_is_no_new_row_where_mirrors_made_the_graph_undirected():
    both = [*TRIPS, *((b, a, values) for a, b, values in TRIPS)]
    graph = Graph(build(both, directed=None)).subgraph(["a", "b"])
    assert graph.updated(add=both).info.rows == 2
    assert graph.updated(add=[("a", "c", {"n": 1}), ("c", "a", {"n": 1})]).info.rows == 3
    assert graph_of(TRIPS, directed=False).updated(add=both).info.rows == 4


def test_the_mirrors_that_sixhop_makes_stay_marked_while_they_have_an_original(tmp_path):
    def mirrors(graph):
        file = graph.numbered.file
        return [
            row[:2] for row, made in zip(stored(file), Rows(file).mirrors(), strict=True) if made
        ]

    mixed = table(tmp_path, "source,target,type,n\nb,c,Undirected,4\nc,d,Directed,5\n")
    graph = graph_of(TRIPS).updated(add=mixed)
    assert (graph.info.rows, mirrors(graph)) == (5, [("c", "b")])
    assert mirrors(graph.subgraph(["b", "c"])) == [("c", "b")]
    assert mirrors(graph.updated(remove_nodes=["a"])) == [("c", "b")]
    one_way = graph.updated(remove=[("b", "c")])
    assert (one_way.info.rows, mirrors(one_way)) == (4, [])


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_an_export_comes_back_whole(suffix, tmp_path):
    graph = graph_of(
        [*random_rows(random.Random(4), 60), ("p1", "p2", {"how": "=1+1", "n": -1e-9})]
    )
    export_graph(graph, path := tmp_path / f"out{suffix}")
    assert rows_of(Graph.from_files(path, directed=True, link_columns="all")) == rows_of(graph)
    assert graph.updated(add=path).info.rows == graph.info.rows
    assert graph.updated(remove=path).info.links == 0


def test_many_rows_of_one_link_go_without_comparing_each_with_each():
    count = 200_000
    frame = {"source": ["a"] * count, "target": ["b"] * count, "n": [*range(count)]}
    graph = Graph.from_frame(frame, link_columns=["n"])
    new = graph.updated(remove={name: cells[1:] for name, cells in frame.items()})
    assert rows_of(new) == counted([("a", "b", {"n": 0})])


def test_edits_that_know_nothing_of_rows_leave_each_link_with_some():
    """An update from a wiki makes such edits."""
    edits = Edits(graph_of([*TRIPS, ("a", "c", {"n": 3})]).numbered.file)
    edits.clear_links("all", edits.nodes(["a"]))
    edits.add_links("all", edits.nodes(["a", "c"]), edits.nodes(["b", "b"]))
    assert counted(stored(update.Update(edits).build())) == counted([*TRIPS, ("c", "b", {})])


def test_the_commands_tell_of_rows(run, tmp_path):
    graph_of(TRIPS).save(old := tmp_path / "old.hop")
    edits, new = table(tmp_path, "a,b,2\n"), tmp_path / "new.hop"
    done = run("update", "-g", old, "--remove", edits, "--link-columns", "n=3", "-o", new)
    assert "0 added, 1 removed" in done.stdout
    assert "a → b\n  - n 2, how secret\n" in run("diff", old, new).stdout
    assert "n (number), how (text)" in run("info", "-g", new).stdout
    sharded = run("shard", "-g", new, "--parts", 2, "-o", tmp_path / "shards")
    assert "the rows and their link columns (n, how)" in sharded.stdout


def test_a_mutual_link_from_a_node_to_itself_is_dropped_once(tmp_path):
    path = table(tmp_path, "Source,Target,Type\na,a,Undirected\na,b,Undirected\nb,c,Directed\n")
    graph = Graph.from_files(path)
    done = update_graph(graph.numbered.file, EditTables(add=path), None)
    assert done.dropped["self-links"] == graph.info.dropped["self-links"] == 1
