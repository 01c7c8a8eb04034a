"""Graph files of other tools: every node and link is read or counted."""

import json
import random
import re
import shutil
import subprocess
from collections import Counter
from datetime import datetime

import igraph
import networkx as nx
import numpy as np
import pytest
from conftest import require

from sixhop import Graph, InputError, Rules
from sixhop.base import streams
from sixhop.export.files import export_graph
from sixhop.importers.formats import xml_trees
from sixhop.store.info import DESCRIPTION, TAGS
from sixhop.store.links.rows import Rows


@pytest.fixture
def save(tmp_path):
    def save(text, name="graph", encoding="utf-8"):
        (path := tmp_path / name).write_bytes(text.replace(" / ", "\n").encode(encoding))
        return path

    return save


@pytest.fixture
def read(save):
    return lambda text, name="graph", **options: Graph.from_files(save(text, name), **options)


def links(graph):
    """As `a>b`, or as `a-b` if the graph is undirected, and by label."""
    pairs = ([str(graph.label(n) or n) for n in pair] for pair in {*graph.to_networkx().edges()})
    joined = (">".join(p) if graph.info.directed else "-".join(sorted(p)) for p in pairs)
    return " ".join(sorted(joined))


def column(graph, which):
    values = graph.numbered.column(which, np.arange(len(graph))).to_pylist()
    return {name: value for name, value in zip(graph, values, strict=True) if value}


def rows(graph):
    stored, names = Rows(graph.numbered.file), [*graph]
    return Counter(
        (names[source], names[stored.targets[row]], *sorted(stored.record(row).items()))
        for source in range(len(names))
        for row in range(stored.starts[source], stored.starts[source + 1])
    )


def graphml(inside, keys="", way="directed"):
    return f'<graphml>{keys}<graph edgedefault="{way}">{inside}</graph></graphml>'


def gexf(inside, way="directed"):
    graph = f'<graph defaultedgetype="{way}">{inside}</graph>'
    return f'<gexf xmlns="http://www.gexf.net/9.9">{graph}</gexf>'


AB, BC = '<edge source="a" target="b"/>', '<edge source="b" target="c"/>'
MIXED = "a>b b>c c>b"
GML_NODES = 'node [ id 0 label "a" ] node [ id 1 label "b" ] node [ id 2 label "c" ]'
VERTICES = '*Vertices 3 / 1 a / 2 "b" 0.1 0.2 box ic Red / 3 c'
YED = '<data key="g"><y:ShapeNode><y:NodeLabel>{}<y:M/></y:NodeLabel></y:ShapeNode></data>'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (graphml(AB + '<edge source="b" target="c" directed="false"/>'), MIXED),
        (graphml(f'{AB}<node id="g"><graph edgedefault="undirected">{BC}</graph></node>'), MIXED),
        (graphml(f'<edge source="a" target="b" directed="1"/>{BC}', way="undirected"), MIXED),
        (graphml(f'{AB}<node id="a"><data key="x"><graph>{BC}</graph></data></node>'), "a>b"),
        (graphml(f'<node id="a">{YED.format("Ann")}</node>{AB}'), "Ann>b"),
        (
            graphml(
                f'{AB}<node id="a"><data key="label"><![CDATA[<]]>&#233;<!-- > -->&amp;'
                "</data></node>"
            ),
            "<é&>b",
        ),
        (
            '<!DOCTYPE g:graphml SYSTEM "graphml.dtd"><g:graphml xmlns:g="x"><g:graph>'
            "<g:edge target = 'b' source='a'></g:edge ></g:graph></g:graphml>",
            "a-b",
        ),
        (gexf(f'<edges>{AB}<edge source="b" target="c" type="mutual"/></edges>'), MIXED),
        (gexf(f'<edges><edge source="a" target="b" type="directed"/>{BC}</edges>', "mixed"), MIXED),
        (
            gexf(
                f'<nodes><node id="g"><nodes><node id="a" label="Ann"/></nodes></node></nodes>{AB}'
            ),
            "Ann>b",
        ),
        (
            f"graph [ {GML_NODES} edge [ source 0 target 1 ] / # a ] / "
            "edge [ source 1 target 2 directed 0 ] directed 1 ]",
            MIXED,
        ),
        (
            'graph [ node [ id g graph [ node [ id x label "R&copy &amp; [ / ]" ] ] ] '
            "edge [ source x target g graphics [ source 7 ] ] ]",
            "R&copy & [\n]-g",
        ),
        (f"{VERTICES} / *Arcs / 1 2 / *Edges / 2 3 1.5 c Blue", MIXED),
        (f"{VERTICES} / *Arcslist / 1 2 / *Edgeslist / 3 -2", MIXED),
        (f"{VERTICES} / *Matrix / 0 1 0 0 / 0 2 / 0 1 0", MIXED),
        (f"*Network x / {VERTICES} / *Arcs / 1 2 [1-5] / *Vector v / *Vertices 3 / 1 / 2", "a>b"),
        (
            "nodedef>name,label VARCHAR(9) / a,'Lee, Ann' / b,\"O'Neil\" / "
            "edgedef>node1,node2,directed BOOLEAN / a,b,true / b,c,",
            "Lee, Ann>O'Neil O'Neil>c c>O'Neil",
        ),
        ("nodedef>name / a / edgedef>node1,node2 / a,b", "a-b"),
        (
            '{"options": {"type": "mixed"}, "nodes": [{"key": "a"}, {"key": "b"}, {"key": "c"}], '
            '"edges": [{"source": "a", "target": "b"}, '
            '{"source": "b", "target": "c", "undirected": true}]}',
            MIXED,
        ),
        (json.dumps(nx.cytoscape_data(nx.DiGraph([("a", "b")]))), "a>b"),
    ],
)
def test_links_go_as_the_file_says(read, text, expected):
    assert links(read(text)) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sif", "lone / a pp b c"),
        ("a.tgf", "1 a / 2 b / 3 c / 4 lone / # / 1 2 knows well / 1 3"),
        ("a", "nodedef>name / lone / edgedef>node1,node2 / a,b / a,c"),
        ("a", '{"nodes": ["a", "b", "c", "lone"], "edges": [["a", "b"], ["a", "c"]]}'),
        (
            "a",
            '[{"data": {"id": "lone"}}, {"data": {"id": "a"}}, '
            '{"data": {"source": "a", "target": "b"}}, {"data": {"source": "a", "target": "c"}}]',
        ),
    ],
)
def test_the_user_gives_the_direction_where_the_file_does_not(read, name, text):
    graph = read(text, name, directed=True)
    assert (links(graph), len(graph)) == ("a>b a>c", 4)


def test_json_nodes_may_follow_any_number_of_links(read):
    many = [{"source": n, "target": n + 1} for n in range(3000)]
    text = json.dumps({"links": many, "nodes": [{"id": n} for n in range(3002)]})
    assert len(read(text, directed=True)) == 3002


def test_what_is_not_read_is_counted(read):
    odd = '<node/><node id="a"/><node id="a"/><edge source="a"/><hyperedge/>'
    assert read(graphml(odd + AB)).info.dropped == {
        "hyperedges": 1,
        "nodes without an id": 1,
        "nodes with the id of another": 1,
        "links without a source or a target": 1,
    }


def test_two_mode_pajek(read):
    vertices = "*Vertices 4 2 / 1 ann / 2 bob / 3 chess / 4 choir"
    for section in ("*Matrix / 1 0 / 1 1", "*Edges / 3 1 / 2 3 / 2 4"):
        graph = read(f"{vertices} / {section}")
        assert graph.path("ann", "bob") == ["ann", "chess", "bob"]
        assert column(graph, TAGS)["chess"] == ["column"]
    assert read(f"{vertices} / *Edges / 1 2").info.modes is None
    twins = read("*Vertices 2 1 / 1 Paris / 2 Paris / *Edges / 1 2")
    assert (twins.label(1), twins.label(2)) == ("Paris", "Paris")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a", f'{VERTICES} / *Arcs :1 "likes" / 1 2 / *Arcs :2 "7" / 2 3 / 1: 1 3'),
        ("a.sif", "a\tlikes\tb\tc / b\t7\tc"),
    ],
)
def test_types_are_always_kept(read, name, text):
    typed = [("a", "b", "likes"), ("a", "c", "likes"), ("b", "c", "7")]
    assert rows(read(text, name, directed=True)) == {(a, b, ("type", t)): 1 for a, b, t in typed}


SEVERAL = [
    f'<graphml><graph id="x">{AB}</graph><graph id="y">{BC}</graph></graphml>',
    'graph [ name "x" edge [ source a target b ] ] graph [ name "y" edge [ source b target c ] ]',
    f"*Network x / {VERTICES} / *Edges / 1 2 / *Network y / {VERTICES} / *Edges / 2 3",
    json.dumps({n: nx.cytoscape_data(nx.Graph([e])) for n, e in {"x": "ab", "y": "bc"}.items()}),
]


@pytest.mark.parametrize("text", SEVERAL)
def test_of_several_graphs_the_user_picks_one(read, text):
    for network in (None, "z", 3):
        with pytest.raises(InputError, match=r"--network.*1 'x', 2 'y'"):
            read(text, network=network)
    assert [links(read(text, network=each)) for each in ("x", "Y", 2)] == ["a-b", "b-c", "b-c"]


@pytest.mark.parametrize(
    "text",
    [
        graphml(f'\n<node id="a"><data key="label">Zoë</data></node>{AB}', way="undirected"),
        'graph [ / node [ id a label "Zoë" ] edge [ source a target b ] ]',
        '*Vertices 2 / 1 "Zoë" / 2 b / *Edges / 1 2',
        "nodedef>name,label / a,Zoë / edgedef>node1,node2 / a,b",
        '{"directed": false, / "nodes": [{"id": "Zoë"}], "links": [["Zoë", "b"]]}',
    ],
)
def test_encodings_are_as_for_tables(save, text):
    with pytest.raises(InputError, match=r"line 2 is not UTF-8.*--encoding cp1252"):
        Graph.from_files(path := save(text, encoding="cp1252"))
    assert links(Graph.from_files(path, encoding="cp1252")) == "Zoë-b"
    for encoding in ("utf-8-sig", "utf-16"):
        path = save(text.replace(" / ", "\r\n").replace("ë", "e\u0308"), encoding=encoding)
        assert links(Graph.from_files(path)) == "Zoë-b"


def test_xml_may_name_its_encoding(save):
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + graphml(AB.replace('"a"', '"ë"'))
    assert links(Graph.from_files(save(text, encoding="latin-1"))) == "ë>b"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (graphml(" / <node id='a'> / </edge>"), "line 3 .* end tag"),
        (graphml(" / <node id=a/>"), "line 2 .* malformed"),
        (graphml(" / <node id='AT&T'/>"), "line 2 .* &amp;"),
        (graphml(AB) + graphml(BC), "out of place"),
        (graphml(AB)[:-10], "cut off"),
        ('<!DOCTYPE graphml [<!ENTITY a "aa">]>' + graphml("<node id='&a;'/>"), "entities"),
        ("<graphml>" + "<a>" * 100_000, "1,000 elements deep"),
        ("<gexf/>", "no graph"),
        ("graph [" + " a [" * 100_000, "1,000 deep"),
        ("graph [ / node [ id ] ]", "line 2 .* not a key and its value"),
        ('graph [ / node [ label "a ] ]', "line 2 .* not a key and its value"),
        ("graph [ edge [ source 1 target 2 ]", "cut off"),
        ("*Vertices 2 / *Arcs / 1 3", "line 3 .* '3' is not a vertex from 1 to 2"),
        ("*Vertices 2 / *Matrix / 0 1 / 1", "3 cells, and needs 4"),
        ("*Vertices 2 / *Events / TI 1", r"line 2 .* \*Events"),
        ("*Vertices 99999999999", "up to"),
        ("nodedef>name,label / a,Lee, Ann", "line 2 .* Quote"),
        ('{"nodes": [{"id": 1}], / "links": [}', "line 2 is not valid JSON"),
        ('{"nodes": [{"id": "\\ud800"}], "links": []}', "half of a character"),
        ('{"nodes": [{"x": "a"}], "links": [{"source": "a", "target": "a"}]}', "by no id"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named_with_their_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_an_endless_element_is_refused(read, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(xml_trees, "MAX_ELEMENT_BYTES", 5000)
    with pytest.raises(InputError, match="an element is over"):
        read(graphml(f"<node id='a'>{'<data/>' * 2000}</node>"))


def test_options_name_what_the_file_has(read):
    text = graphml('<node id="a"><data key="city">Oslo</data></node>' + AB)
    for option in ("tag_columns", "label_columns"):
        with pytest.raises(InputError, match=r"no attribute 'town'.* city"):
            read(text, **{option: ["town"]})
        with pytest.raises(InputError, match="goes with --labels"):
            read("a,b", directed=True, **{option: ["town"]})
    for options in ({"link_columns": "miles"}, {"language": "fr"}, {"two_mode": True}):
        with pytest.raises(InputError, match=r"miles|--language|--two-mode"):
            read(text, **options)
    assert links(read(text, label_columns=["id", "City"])) == "Oslo>b"


def test_defaults_and_lists(read):
    keys = (
        '<key id="k" for="node" attr.name="kind"><default>plain</default></key>'
        '<key id="k" for="edge" attr.name="miles"><default>5</default></key>'
    )
    inside = '<node id="a"><data key="k">["x", "y"]</data></node>'
    inside += AB + '<edge source="b" target="c"><data key="k">7</data></edge>'
    graph = read(graphml(inside, keys), tag_columns="kind", link_columns="miles")
    assert column(graph, TAGS) == {"a": ["x", "y"], "b": ["plain"], "c": ["plain"]}
    assert rows(graph) == {("a", "b", ("miles", 5)): 1, ("b", "c", ("miles", 7)): 1}
    assert read(graphml(inside, keys)).info.link_columns == ()


def test_gexf_lists_are_tags(read):
    declared = '<attribute id="0" title="clubs" type="liststring"/>'
    node = '<node id="{}"><attvalues><attvalue for="0" value="{}"/></attvalues></node>'
    nodes = node.format("a", "chess|choir") + node.format("b", "[chess, go]")
    text = gexf(f'<attributes class="node">{declared}</attributes><nodes>{nodes}</nodes>{AB}')
    tags = column(read(text, tag_columns="clubs"), TAGS)
    assert {n: sorted(t) for n, t in tags.items()} == {
        "a": ["chess", "choir"],
        "b": ["chess", "go"],
    }


WRITERS = {
    "a.graphml": nx.write_graphml,
    "a.gexf": nx.write_gexf,
    "a.gml": nx.write_gml,
    "a.json": lambda g, path: path.write_text(json.dumps(nx.node_link_data(g, edges="links"))),
    "a.cyjs": lambda g, path: path.write_text(json.dumps(nx.cytoscape_data(g))),
    "igraph.graphml": lambda g, path: as_igraph(g).write_graphml(str(path)),
    "igraph.gml": lambda g, path: as_igraph(g).write_gml(str(path)),
}


def as_igraph(graph):
    return igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("seed", range(3))
def test_what_networkx_and_igraph_write_comes_back_however_it_is_cut(
    tmp_path, monkeypatch, name, seed
):
    rng = random.Random(seed)
    monkeypatch.setattr(streams, "BLOCK_BYTES", rng.randint(150, 900))
    written = nx.MultiDiGraph()
    names = [f"{n}{''.join(rng.choices('aé<>&]# ,', k=3))}x" for n in range(25)]
    written.add_nodes_from((node, {"club": rng.choice(["go", "a>b"])}) for node in names)
    written.add_edges_from((*rng.sample(names, 2), {"miles": n + 0.5}) for n in range(60))
    WRITERS[name](written, path := tmp_path / name)
    graph = Graph.from_files(path, tag_columns="club", link_columns="miles")
    assert column(graph, TAGS) == {node: [club] for node, club in written.nodes(data="club")}
    assert rows(graph) == {(a, b, ("miles", m)): 1 for a, b, m in written.edges(data="miles")}


@pytest.mark.parametrize("size", [9, 40, 4000])
def test_gml_is_read_alike_wherever_a_block_ends(read, monkeypatch, size):
    monkeypatch.setattr(streams, "BLOCK_BYTES", size)
    text = (
        'Creator "x" / graph [ edge [ source 8 target 9 ] ] / graph [ look [ ] name "b" # ] [ / '
        'node [ id 1 graphics [ node [ id 7 ] label "no" ] node [ id 2 label "]" ] label "[ / a" ]'
        ' / edge [ source 1 target 2 note "" Source "&quot;" fill #F00 ] / directed 1 ]'
    )
    graph = read(text, network="b", link_columns="all")
    assert graph.info.directed
    assert rows(graph) == {("[\na", "]", ("fill", "#F00"), ("input_Source", '"')): 1}
    with pytest.raises(InputError, match=r"line 8 .* closes nothing"):
        read(text + " / ]", network="b")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [60, 4000])
def test_pajek_as_people_type_it(read, monkeypatch, line_end, size):
    monkeypatch.setattr(streams, "BLOCK_BYTES", size)
    text = (
        '*Vertices 4 / 1 "Al "Ace" Lee" 0.1 0.2 box club go / % 2 no / 2 "6"wide" 0.5 / '
        '  3\t"&#233; "c" [1-3, 5] / 4 "*d" club chess /  / *Arcs :1 "likes" /    1   2 inf / '
        '2: 2 3 l "a b" / *Arcslist / 3 -4 / 4 / *Matrix / 0 0 0 0 0 0 0 0 / 0 0.0 0 0 / 2.5 0 0 0'
    ).replace(" / ", line_end)
    graph = read(text, link_columns="all", tag_columns="club")
    assert column(graph, TAGS) == {'Al "Ace" Lee': ["go"], "*d": ["chess"]}
    assert set(rows(graph)) == {
        ('Al "Ace" Lee', '6"wide', ("type", "likes"), ("weight", float("inf"))),
        ('6"wide', 'é "c', ("l", "a b"), ("type", "2"), ("weight", 1)),
        ('é "c', "*d", ("weight", 1)),
        ("*d", 'Al "Ace" Lee', ("weight", 2.5)),
    }


@pytest.mark.parametrize("size", [40, 75, 333])
def test_groups_of_any_depth_may_span_blocks(read, monkeypatch, size):
    monkeypatch.setattr(streams, "BLOCK_BYTES", size)
    inside = ""
    for n in range(30):
        label, link = f'<data key="label">g{n}</data>', f'<edge source="{n}" target="{n + 1}"/>'
        inside = f'<node id="{n}"><graph>{inside}{link}</graph>{label}</node>\n'
    graph = read(graphml(inside))
    assert (graph.distance(0, 30), graph.distance(30, 0)) == (30, None)
    assert [*map(graph.label, range(30))] == [f"g{n}" for n in range(30)]
    assert not graph.info.dropped
    with pytest.raises(InputError, match="line 31 "):
        read(graphml(inside + "<node id/>"))


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("kept", ["all", "rows"])
def test_our_graphml_comes_back_whole(read, tmp_path, directed, kept):
    table = "source,target,n,on,code / a,b,1600000000,2020-01-31,x / a,b,1700000000,,7 / c,b,,,"
    graph = read(
        table, directed=directed, link_columns=kept if kept == "rows" else "sent=n,on,code"
    )
    graph = graph.updated(tags={"a": ["x", "y,z"]}, descriptions={"b": "<b>"}, labels={"c": "Cy"})
    export_graph(graph, path := tmp_path / "ours.graphml")
    again = Graph.from_files(path)
    assert (links(again), rows(again)) == (links(graph), rows(graph))
    assert again.info.link_columns == graph.info.link_columns
    for which in (TAGS, DESCRIPTION):
        assert column(again, which) == column(graph, which)


MIXED = (
    "Source,Target,Type,n / a,b,Directed,1 / b,c,Undirected,2 / c,b,Directed,2 / c,d,Undirected,"
)


def strength(graph, column="n"):
    return 1 / graph.path("b", "c", rules=Rules(strength=column, any_direction=True)).cost


@pytest.mark.parametrize("ending", ["csv", "json", "parquet", "graphml"])
def test_a_mutual_link_counts_once_after_an_export(read, tmp_path, ending):
    graph = read(MIXED, link_columns="n")
    export_graph(graph, path := tmp_path / f"out.{ending}")
    for asked in ("n", "all"):
        again = Graph.from_files(path, link_columns=asked)
        assert (rows(again), again.info.link_columns) == (rows(graph), graph.info.link_columns)
        assert strength(again) == strength(graph) == 4
    assert strength(Graph.from_files(path, link_columns="rows"), "rows") == 2
    assert strength(Graph.from_files(path, link_columns="n", directed=False)) == 4
    assert links(Graph.from_files(path, directed=True)) == links(graph)
    assert rows(graph.updated(add=path)) == rows(graph)
    for directed in (True, False):
        small = Graph.from_edges([("x", "y", 1)], directed=directed, link_columns=["n"])
        assert strength(grown := small.updated(add=path)) == 4
        assert links(grown.updated(remove=path)) == links(small)


@pytest.mark.parametrize("asked", ["n", "all"])
def test_a_mutual_link_counts_once_after_a_conversion(read, asked):
    graph = read(MIXED, link_columns="n")
    for again in (
        Graph.from_frame(graph.to_frame(), link_columns=asked),
        Graph.from_networkx(graph.to_networkx(), link_columns=asked),
    ):
        assert (rows(again), strength(again)) == (rows(graph), 4)


def test_our_graphml_keeps_two_sides(read, tmp_path):
    graph = read("actor,film / Depp,Ed Wood / Ed Wood,Glen / Depp,Glen", two_mode=True)
    export_graph(graph, path := tmp_path / "ours.graphml")
    again = Graph.from_files(path)
    assert (again.info.modes, links(again)) == (("actor", "film"), links(graph))
    assert column(again, TAGS) == column(graph, TAGS)
    assert links(graph.updated(add=path)) == links(graph)
    other_way = read("film,actor / Up,Asner", two_mode=True).updated(add=path)
    assert {n: other_way.tags(n) for n in ("Depp", "Glen")} == {"Depp": ["actor"], "Glen": ["film"]}
    assert Graph.from_files(path, two_mode=False).info.modes is None
    assert len(nx.read_graphml(path)) == len(igraph.Graph.Read_GraphML(str(path)).vs) == 4


def test_a_summary_names_the_option_for_what_it_left(save, run, tmp_path):
    path = save("graph [ edge [ source 1 target 2 miles 3 ] ]")
    assert "--link-columns" in run("import", path, "-o", tmp_path / "a.hop").stdout


def test_neo4j_labels_in_graphml_are_a_list(read):
    node = '<node id="a" labels=":Person:Actor"><data key="labels">:Person:Actor</data></node>'
    graph = read(graphml(node + AB), tag_columns="labels")
    assert sorted(graph.tags("a")) == ["Actor", "Person"]


@pytest.mark.parametrize("header", [":START_ID,:END_ID,:TYPE,n:int", "~from,~to,~label,n:int"])
def test_the_types_of_a_database_are_always_kept(read, save, header):
    def kept(asked):
        graph = read(f"{header} / a,b,7,1", directed=True, link_columns=asked)
        return graph.to_networkx()["a"]["b"]

    assert kept(()) == kept("type") == {"type": "7"}
    assert kept("n") == kept("all") == {"type": "7", "n": 1}
    assert kept("how=3") == {"how": "7"}
    bare = Graph.from_edges([("x", "y")]).updated(add=save(f"{header} / a,b,7,1"))
    assert (links(bare), bare.info.rows) == ("a>b x>y", None)


@pytest.mark.parametrize("kept", [(), "rows", "miles"])
@pytest.mark.parametrize(
    "text",
    [
        graphml(
            '<node id="c"><data key="label">Cy</data></node><node id="d"/>'
            '<edge source="b" target="c" directed="false"><data key="miles">7</data></edge>'
        ),
        "nodedef>name,label / c,Cy / d / edgedef>node1,node2,directed,miles / b,c,false,7",
    ],
)
def test_an_update_takes_links_labels_and_lone_nodes(read, save, text, kept):
    graph = read("source,target,miles / a,b,5", "first", directed=True, link_columns=kept)
    graph = graph.updated(add=save(text))
    assert (links(graph), len(graph)) == ("Cy>b a>b b>Cy", 4)
    assert kept != "miles" or rows(graph)["c", "b", ("miles", 7)] == 1
    assert links(graph.updated(remove=save(text))) == "a>b"


def test_an_update_by_the_command(read, save, run, tmp_path):
    read("a pp b", "first.sif", directed=True, output=(path := tmp_path / "graph.hop"))
    node = '<node id="c"><data key="who">Cy</data><data key="club">go</data></node>'
    added = save(f'<graphml><graph/><graph edgedefault="directed">{node}{BC}</graph></graphml>')
    options = "--network", "2", "--label-columns", "who", "--tag-columns", "club"
    run("update", "-g", path, "--add", added, *options)
    assert (links(graph := Graph.open(path)), column(graph, TAGS)) == ("a>b b>Cy", {"c": ["go"]})


def test_real_files(data):
    novel = Graph.from_files(data / "gephi/Les_Miserables.gexf", link_columns="weight")
    expected = nx.les_miserables_graph()
    assert (len(novel), novel.info.links, novel.info.directed) == (77, 254, False)
    assert sum(row[2][1] for row in rows(novel)) == expected.size("weight")
    league = Graph.from_files(path := data / "links/epl-2013-2014.graphml", link_columns="date")
    assert league.info.links == nx.DiGraph(nx.read_graphml(path)).size()
    assert any(row[2:] and isinstance(row[2][1], datetime) for row in rows(league))


@pytest.mark.parametrize(
    ("text", "directed", "expected"),
    [
        ('digraph { a -> b; subgraph x { b -> "c d" } }', None, "a>b b>c d"),
        ("c a road / p sp 3 2 / a 1 2 5 / a  2\t3 7", True, "1>2 2>3"),
        ("dl n=3 / format=edgelist1 / labels embedded / data: / a b / b c / ", None, "a>b b>c"),
        ("# a / b / # b / c / # c / d / ", None, "a-b b-c c-d"),
        ("LEDA.GRAPH / string / int / -1 / 2 / |{a}| / |{b}| / 1 / 1 2 0 |{4}|", None, "a>b"),
        (">>graph6<<Bg", None, "0-1 1-2"),
        (">>sparse6<<:An", None, "0-1"),
    ],
)
def test_advice_to_convert_gives_the_right_graph(save, tmp_path, text, directed, expected):
    with pytest.raises(InputError) as error:
        Graph.from_files(path := save(text), directed=directed)
    remedy, out = str(error.value).split(" with: ")[1], tmp_path / "out"
    if "in Python" in str(error.value):
        exec(remedy, {"igraph": igraph, "networkx": nx, "FILE": str(path), "OUT": str(out)})
    else:
        require(shutil.which(remedy.split()[0]), f"{remedy.split()[0]} is not installed")
        command = remedy.replace("FILE", path.name).replace("OUT", out.name)
        subprocess.run(command, shell=True, check=True, cwd=tmp_path)
    assert links(Graph.from_files(out, directed=directed)) == expected


def test_advice_for_sif_of_another_name(read):
    text = "lone / a\tpd\tb\tc / b\tpd\td / c\tpd\td"
    with pytest.raises(InputError, match="end its name in") as error:
        read(text, directed=True)
    ending = re.search(r"in (\.\w+)", str(error.value))[1]
    assert links(read(text, f"a{ending}", directed=True)) == "a>b a>c b>d c>d"


@pytest.mark.parametrize(
    "text",
    [
        '<graph xmlns="http://www.cs.rpi.edu/XGMML"> / <edge source="1" target="2"/> / </graph>',
        '<rdf:RDF xmlns:rdf="x"> / </rdf:RDF>',
        "*node data / ID name / 1 a / *tie data / from to / 1 2",
        '[{"CXVersion": "2.0"}, {"edges": [{"s": 1, "t": 2}]}]',
        '[{"@id": "http://e.org/a", "http://e.org/p": [{"@id": "http://e.org/b"}]}]',
        json.dumps(nx.adjacency_data(nx.path_graph(2))),
        '(tlp "2.0" / (nodes 0 1) / (edge 0 0 1) / )',
    ],
)
def test_other_formats_are_said_not_to_be_read(read, text):
    with pytest.raises(InputError, match=r"is not read|only GraphML and GEXF are read"):
        read(text, directed=True)


@pytest.mark.parametrize("name", ["a.nq", "a.trig"])
def test_named_graphs_are_said_not_to_be_read(read, name):
    with pytest.raises(InputError, match="is not read"):
        read("<http://e.org/a> <http://e.org/p> <http://e.org/b> <http://e.org/g> .", name)


def test_two_files_may_have_their_sides_in_either_order(read, tmp_path):
    paths = tmp_path / "1.graphml", tmp_path / "2.graphml"
    export_graph(read("actor,film / Depp,Ed Wood", two_mode=True), paths[0])
    other_way = read("film,actor / Glen,Ed Wood", two_mode=True).updated(labels={"Glen": "G"})
    export_graph(other_way, paths[1])
    graph = Graph.from_files(*paths)
    assert graph.label("Glen") == "G"
    assert sorted(column(graph, TAGS).values()) == [["actor"], ["actor"], ["film"], ["film"]]


def test_a_symmetric_matrix_of_two_sides_has_both_its_halves(read):
    text = "%%MatrixMarket matrix coordinate pattern symmetric / 3 3 2 / 2 1 / 3 2 / "
    assert [read(text, two_mode=two_mode).info.links for two_mode in (False, True)] == [2, 4]


def test_an_attribute_is_found_without_its_type(read):
    text = graphml('<edge source="a" target="b"><data key="dist:int">7</data></edge>')
    assert [*rows(read(text, link_columns="dist"))] == [("a", "b", ("dist", 7))]


def test_on_a_wiki_a_mutual_link_of_an_export_stays_mutual(read, save, tmp_path):
    mixed = "Source,Target,Type / A,B,Directed / B,C,Undirected"
    export_graph(read(mixed, link_columns="rows"), path := tmp_path / "ours.csv")
    graph = Graph.from_files(path, save("source,target / C,D"), wiki="en", link_columns="rows")
    assert links(graph) == "A>B B>C C>B C>D"


def test_a_number_may_stand_on_a_line_of_its_own(read):
    text = graphml('<edge source="a" target="b"><data key="n"> /   1.5 / </data></edge>')
    assert [*rows(read(text, link_columns="n"))] == [("a", "b", ("n", 1.5))]
