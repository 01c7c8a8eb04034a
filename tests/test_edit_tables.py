"""Tables of edits as people save them: a few rows, with any header or none."""

import networkx as nx
import pandas as pd
import pytest

from benchmarks.wiki_edits import contents
from sixhop import Graph, InputError
from sixhop.edit.tables import EditTables, update_graph

PEOPLE = {"id": [1, 2, 3], "name": ["Ann", "Bob", "Cy"], "city": ["Rome", "Oslo", "Rome"]}
CAST = {"person_id": [1, 2, 2, 3], "movie_id": [1, 1, 2, 2]}


@pytest.fixture(scope="module")
def graphs():
    return {
        "names": Graph.from_edges(["ann", "bob", "José", "user"], ["bob", "cy", "Lee, Bo", "cy"]),
        "ids": Graph.from_edges([1, 2], [2, 3], labels=PEOPLE, tag_columns=["city"]),
        "sides": Graph.from_frame(CAST, "person_id", "movie_id", two_mode=True),
    }


def held(graph):
    return contents(graph) | {"labels": {name: graph.label(name) for name in graph}}


def saved(tmp_path, text, options=None):
    (path := tmp_path / "edits.csv").write_text(text, (options or {}).get("encoding", "utf-8"))
    return path


UNRELATED = [("ann", "u"), ("bob", "vv"), ("cy", "ww"), ("xx", "yy"), ("zz", "José")]
NO = {}


@pytest.mark.parametrize(
    ("graph", "edit", "text", "options", "meant"),
    [
        ("names", "add", "\n".join(map(",".join, UNRELATED)), NO, UNRELATED),
        ("names", "add", "ann,cy,di\n", {"adjacency": "list"}, {"ann": ["cy", "di"]}),
        ("names", "add", "% sym\nann cy\n", NO, [("ann", "cy"), ("cy", "ann")]),
        ("names", "remove_nodes", "José\n", {"encoding": "cp1252"}, ["José"]),
        ("names", "remove_nodes", "Lee, Bo\n", NO, ["Lee, Bo"]),
        ("names", "remove_nodes", 'name\n"Lee, Bo"\nann\ncy\n', NO, ["Lee, Bo", "ann", "cy"]),
        ("names", "remove_nodes", "user\nann\n", {"header": False}, ["user", "ann"]),
        ("names", "remove_nodes", "when;username\n2026;ann\n", NO, ["ann"]),
        ("names", "add_nodes", "folk\nzed\n", {"header": True}, ["zed"]),
        ("names", "rename", "old,new\nann,anna\n", NO, {"ann": "anna"}),
        ("names", "rename", "new,old\nanna,ann\n", NO, {"ann": "anna"}),
        ("names", "aliases", "alias,name\nannie,ann\n", NO, {"annie": "ann"}),
        ("names", "aliases", "annie,ann\n", NO, {"annie": "ann"}),
        ("names", "tags", "tag,name\ncook,ann\n", NO, {"ann": "cook"}),
        ("names", "labels", "name,label\nann,Ann\n", NO, {"ann": "Ann"}),
        ("ids", "remove_nodes", "id,name\n1,Ann\n", NO, [1]),
        ("ids", "remove_nodes", ",id\n0,3.0\n", NO, [3]),
        (
            "ids",
            "remove_nodes",
            "a,b,left\n1,2,yes\n2,3,no\n",
            {"columns": ["b"], "where": {"left": "yes"}},
            [2],
        ),
        ("ids", "add_nodes", "name,number\nDi,4\n", NO, [4]),
        ("ids", "labels", "1,\n2,Rob\n99,Zed\n", NO, {1: None, 2: "Rob"}),
        ("ids", "tags", "id,city\n1,Bern\n", NO, {1: "Bern"}),
        (
            "ids",
            "tags",
            'id,name,tags\n1,Ann,"[""a"", ""b""]"\n2,Bob,[]\n',
            NO,
            {1: ["a", "b"], 2: []},
        ),
        ("sides", "add", "film,actor\n1,3\n", NO, [(3, 1)]),
        ("sides", "labels", "movie_id,title\n2,Jaws\n", NO, {"movie_id:2": "Jaws"}),
        ("sides", "remove_nodes", "movie_id\n2\n", NO, ["movie_id:2"]),
    ],
)
def test_a_table_is_read_as_it_was_meant(graphs, tmp_path, graph, edit, text, options, meant):
    graph, table = graphs[graph], saved(tmp_path, text, options)
    new = graph.updated(**{edit: table}, **options)
    assert held(new) == held(graph.updated(**{edit: meant})) != held(graph)


@pytest.mark.parametrize(
    ("graph", "edit", "text", "message"),
    [
        ("ids", "tags", "id,name,city\n1,Ann,Bern\n", "--columns A,B"),
        ("ids", "remove_nodes", "1,2,3\n", "--columns NAME"),
        ("ids", "remove", "Ann,Bob\n", "are integers"),
        ("ids", "labels", "99,Zed\n", "No node named '99'"),
        ("names", "remove_nodes", "user\nann\n", "--no-header"),
        ("names", "rename", "ann,x\nann,y\n", "both 'x' and 'y'"),
        ("names", "rename", "ann,x\nbob,x\n", "there is a node 'x'"),
        ("sides", "add_nodes", "9\n", "person_id or movie_id"),
    ],
)
def test_a_doubtful_table_is_refused(graphs, tmp_path, graph, edit, text, message):
    with pytest.raises(InputError, match=message):
        graphs[graph].updated(**{edit: saved(tmp_path, text)})


def test_frames_series_and_networkx_edges_are_tables(graphs):
    graph, columns = graphs["ids"], {"target": [1], "source": [3]}
    for table in (columns, pd.DataFrame(columns), nx.DiGraph([(3, 1)]).edges):
        assert graph.updated(add=table, remove=None).links_from(3) == [1]
    assert [*graph.updated(remove_nodes=pd.DataFrame(PEOPLE)[:2])] == [3]
    assert graph.updated(labels=pd.Series({1: "Anna"})).label(1) == "Anna"
    with pytest.raises(InputError, match="Give pairs"):
        graph.updated(add=[{"source": 3, "target": 1}])
    with pytest.raises(InputError, match=r"\['ann'\]"):
        graphs["names"].updated(remove_nodes="ann")


def test_two_nodes_may_swap_their_names(graphs):
    swapped = graphs["names"].updated(rename={"ann": "bob", "bob": "ann", "cy": "cy"})
    assert swapped.path("bob", "cy") == ["bob", "ann", "cy"]


def test_a_number_may_come_to_be_on_both_sides():
    rows = {"person": [1, 2], "film": [7, 7]}
    graph = Graph.from_frame(rows, "person", "film", two_mode=True).updated(add=[(7, 7), (1, 2)])
    rows = {"person": [1, 2, 7, 1], "film": [7, 7, 7, 2]}
    assert contents(graph) == contents(Graph.from_frame(rows, "person", "film", two_mode=True))


def test_every_kind_of_edit_is_counted(graphs, tmp_path):
    labels = saved(tmp_path, "id,name\n1,Ann\n2,Rob\n99,Zed\n")
    tables = EditTables(labels=labels, tags={1: "Rome"}, rename={3: 4}, aliases={7: 1})
    summary = update_graph(graphs["ids"].numbered.links().file, tables, None).to_json()
    assert {key for key, count in summary.items() if count == 1} == {
        *("labels_changed", "labels_already_so", "tags_already_so"),
        *("names_changed", "aliases_changed", "unknown_names"),
    }


def test_several_tables_of_one_kind_add_up(graphs, tmp_path):
    def files(edit, *rows):
        paths = [tmp_path / f"{edit}{at}.csv" for at in range(len(rows))]
        for path, row in zip(paths, rows, strict=True):
            path.write_text(row)
        return {edit: paths}

    graph = graphs["names"].updated(
        **files("remove_nodes", "José\n", "Lee, Bo\n"),
        **files("rename", "ann,bob\n", "bob,ann\n"),
        **files("add", "cy,di\n", "di,ed\n"),
        **files("tags", "cy,cook\n", "cy,poet\n"),
    )
    assert sorted(graph) == ["ann", "bob", "cy", "di", "ed", "user"]
    assert graph.path("bob", "ed") == ["bob", "ann", "cy", "di", "ed"]
    assert graph.tags("cy") == ["cook", "poet"]


def test_an_alias_leads_to_one_node(graphs):
    with pytest.raises(InputError, match="both 'ann' and 'bob'"):
        graphs["names"].updated(aliases=[("x", "ann"), ("x", "bob")])
