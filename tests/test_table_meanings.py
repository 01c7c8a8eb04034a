"""A table is read as it was meant, or the error names the option that settles it."""

import gzip
import io
import json
import os
import re
import sys
import threading
import uuid

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from sixhop import Graph, InputError, export_graph
from sixhop.race.play.route_files import score_table
from sixhop.tables import sample
from sixhop.tables.nodes import read_names

CHAIN = "ann>bob bob>cy cy>di"
FORK = "10>20 20>30 30>40 10>50"
LISTS = "1>2 1>3 1>4 2>5 3>5 3>6 4>7"
ANN, BOB = (str(uuid.UUID(int=n << 120)) for n in (161, 178))
KEYWORDS = {
    "--header": {"header": True},
    "--no-header": {"header": False},
    "--one-mode": {"two_mode": False},
    "--two-mode": {"two_mode": True},
    "--adjacency list": {"adjacency": "list"},
    "--backslash-escapes": {"backslash_escapes": True},
    "--where 3=link": {"where": {3: "link"}},
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="table", directed=True, **options):
        (tmp_path / name).write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return Graph.from_files(tmp_path / name, directed=directed, **options)

    return read


def links(graph):
    return {f"{a}>{b}".replace(" ", "_") for a, b in graph.to_networkx().edges}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,user_id,friend_id,at / 1,10,20,2020-01-01 / 2,20,30, / 3,30,40, / 4,10,50,", FORK),
        ("Unnamed: 0,u,v / 0,10,20 / 1,20,30 / 2,30,40 / 3,10,50", FORK),
        ("friend_id,user_id / 20,10 / 30,20 / 40,30 / 50,10", FORK),
        (
            "10 20 1 1300000000 / 20 30 1 1300000007 / 30 40 -1 1300000002 / 10 50 1 1300000009",
            FORK,
        ),
        ("dst_ip,src_ip,src_port,dst_port / 20,10,1,2 / 30,20,2,1 / 40,30,1,2 / 50,10,2,2", FORK),
        ("person1,person2,from,to / ann,bob,2001,2005 / bob,cy,2003,2009 / cy,di,2005,2010", CHAIN),
        ("user_id,user_name,friend_id,friend_name / 1,Ann,2,Ann / 2,Ann,3,Cy", "1>2 2>3"),
        ("ann -> bob / bob -> cy / cy -> di", CHAIN),
        ("ann bob {'w': 1, 'kind': 'x'} / bob cy {} / cy di {'w': 2, 'kind': 'y'}", CHAIN),
        ("(0, 0)\t(0, 1) / (0, 1)\t(1, 1)", "(0,_0)>(0,_1) (0,_1)>(1,_1)"),
        ("Paris\tParis, Texas / Paris, Texas\tUSA", "Paris>Paris,_Texas Paris,_Texas>USA"),
        ("source,target / 1,2.0 / 2e0,3.000 / 3,4.0e+00 / 4,", "1>2 2>3 3>4"),
        ("source;target / 1;2,0 / 2;3,0 / 3;", "1>2 2>3"),
        ("source,target / 99999,1e+05 / 100000,007 / 7,1", "99999>100000 100000>007 7>1"),
        ("source,target / 1.5,2.0 / 2.0,2", "1.5>2.0 2.0>2"),
        ("1,NULL / 1,2 / 2,\\N / NA,3 / 3,4 / nan,4", "1>2 3>4"),
        ("source,target / NA,ZA / ZA,\\N / BW,NA", "NA>ZA BW>NA"),
        ("source,target / ann,Jos\u00e9 / Jose\u0301,bob", "ann>Jos\u00e9 Jos\u00e9>bob"),
        (";A;B;C / A;0;1;0 / B;0;0;1 / C;1;0;0", "A>B B>C C>A"),
        ("name,B,A / A,2.5, / B,,", "A>B"),
        ("A,B,C / 0,1,0 / 0,0,1 / 1,0,0", "A>B B>C C>A"),
        ("0 1 0 / 0 0 1 / 1 0 0", "0>1 1>2 2>0"),
        (",0,1 / 0,0,1 / 1,1,2", "0>1 1>2"),
        ("head,relation,tail / a,r,b / b,r,c", "a>b b>c"),
        ("1 2 5 / 2 3 7 / 3 4 9", "1>2 2>3 3>4"),
        ("actor_id,film_id / 1,101 / 2,101", "1>101 2>101"),
        ('{"to": 2, "from": "1"} / {"from": 2, "to": 36893488147419103232}', f"1>2 2>{2**65}"),
        ("[[1, 2], [2, 3]]", "1>2 2>3"),
        ('{"source": ["2020-01-01"], "target": ["2020-01-02"]}', "2020-01-01>2020-01-02"),
        ("0,1,2,3 / 0,1,0,0 / 0,0,1,0 / 0,0,0,1 / 0,0,0,0", "0>1 1>2 2>3"),
        (f"source,target / {ANN},{BOB} / {BOB},NULL", f"{ANN}>{BOB}"),
        ('"V1","V2" / "ann","bob" / "bob","cy" / "cy","di"', CHAIN),
        (" u | v / ----+---- / ann | bob / bob | cy / cy | di / (3 rows)", CHAIN),
        ("+----+----+ / | u | v | / +----+----+ / | 1 | 2 | / | 2 | 3 | / +----+----+", "1>2 2>3"),
        ("u v / --- --- / ann bob / bob cy / cy di / (3 rows)", CHAIN),
        ("u,v / 1,2 / 2,#REF! / 3,- / 4,. / 5,(null) / 6,NULL", "1>2"),
        ("u,v / ann,bob / bob,cy / cy,di / di,#N/A / ann,#N/A", CHAIN),
        ("u,v / a@x.org,b@x.org / b@x.org,NULL", "a@x.org>b@x.org"),
        ("x,y / A1,B1 / B1,C1 / C1,D1 / D1,E1 / E1,A1", "A1>B1 B1>C1 C1>D1 D1>E1 E1>A1"),
        ("following_user_id,user_id / 20,10 / 30,20 / 40,30 / 50,10", FORK),
        ("from_id,to_id,source / 10,20,web / 20,30,app / 30,40,web / 10,50,app", FORK),
        (",Ann.Lee,Bo.Ray / Ann Lee,0,1 / Bo Ray,0,0", "Ann_Lee>Bo_Ray"),
        (",V1,V2,V3 / 1,0,1,0 / 2,0,0,1 / 3,0,0,0", "1>2 2>3"),
        (",A,B,C / A,-,1,inf / B,inf,-,1 / C,1,0,-", "A>B B>C C>A"),
        ("0,11,12,13 / 11,0,1,0 / 12,0,0,1 / 13,0,0,0", "11>12 12>13"),
        ("5 2 0 0 / 0 7 3 0 / 0 0 4 0 / 0 0 0 9", "0>1 1>2"),
        ('{"edges": [[1, 2], [2, 3]]}', "1>2 2>3"),
        ('{"nodes": [{"id": 1}, {"id": 2}], "edges": [{"from": 1, "to": 2}]}', "1>2"),
        ("u\tv / ann\tOslo, Norway / bob\tNorway", "ann>Oslo,_Norway bob>Norway"),
        (",ANN,BOB / Ann,0,1 / Bob,0,0", "Ann>Bob"),
        (",A,B,C, / A,0,1,0, / B,0,0,1, / C,0,0,0,", "A>B B>C"),
        ("alter,ego / bob,ann / cy,bob / di,cy", CHAIN),
        ("recipient,sender / bob,ann / cy,bob / di,cy", CHAIN),
        ("TARGET_X,SOURCE_X / bob,ann / cy,bob / di,cy", CHAIN),
        ("SOURCE_X,TARGET_X / ann,bob", "ann>bob"),
        ("child,parent / ann,bob / bob,cy / cy,di", CHAIN),
        ("node2,node1,weight / ann,bob,1 / bob,cy,2 / cy,di,3", CHAIN),
        ("v,u / ann,bob / bob,cy / cy,di", CHAIN),
        ("tail,head / ann,bob / bob,cy / cy,di", CHAIN),
        ("Source,Destination,Type,Source Label,Target Label / s1,s2,x,a,b", "s1>s2"),
        ("~id,~from,~to,~label,dist:int / 7,1,2,route,809 / 8,2,3,route,214", "1>2 2>3"),
        ("protein1 protein2 fusion cooccurence / p q 0 1 / q r 3 4", "p>q q>r"),
        ("V1,V2,V3 / 1,2,5 / 2,3,7 / 3,4,9", "1>2 2>3 3>4"),
        ("0 1 / 1 2", "0>1 1>2"),
        ("0\t1 / 2\t3", "0>1 2>3"),
        ("employee_id,dept_id,manager_id / 1,1,2 / 2,1,3", "1>2 2>3"),
    ],
)
def test_read_as_meant(read, text, expected):
    assert links(read(text)) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y,z / 1,2,3 / 2,3,1 / 3,1,2 / 1,3,2", r"(?s)1\. 'x': '1'.*--columns \d,\d"),
        ("wer,wen,from,to / ann,bob,1,3 / bob,cy,3,4", "--columns"),
        ("user,friend1,friend2 / ann,bob,cy / bob,cy,di", "--columns"),
        ("1\tCat\t2\tDog / 2\tDog\t3\tWolf / 1\tCat\t3\tWolf", "--columns"),
        ("id,boss_id,team / 1,2,1 / 2,3,2 / 3,1,2 / 4,1,3 / 5,2,3", "--columns"),
        ("name,phone_1,phone_2 / ann,5,6 / bob,7,8", "--columns"),
        ("from,to,author_1,author_2 / x,y,ann,bob / y,z,bob,cy", "--columns"),
        ("valid_from,valid_to,wer,wen / 2001,2005,ann,bob / 2003,2009,bob,cy", "--columns"),
        ("name,from,to / ann,2001,2005 / bob,2003,2009", "--columns"),
        ("2001,10,20 / 2001,30,40 / 2002,50,60", "--columns"),
        ("7 10 20 / 7 30 40", "--columns"),
        ("Ann Lee Bo / Bo Cy Day", "names hold blanks"),
        ("name,age / ann,1.5 / bob,2.5", "age holds weights"),
        ("id,neighbor_1,neighbor_2 / 1,2,3 / 2,3,4 / 3,4,1 / 4,1,2", "--adjacency list"),
        ("ann <- bob / bob <- cy / cy <- di", "point to the left"),
        ("1 2 3 4 / 2 5 / 3 5 6 / 4 7", "--adjacency list"),
        ("1,2,3,4 / 2,5,, / 3,5,6, / 4,7,,", "--adjacency list"),
        ("1 2 / 2 3 / 3 4 5", "--adjacency list"),
        ("user,friends / ann,bob;cy / bob,cy;di", "--adjacency list"),
        ("1\t2,3 / 2\t4,5", "--adjacency list"),
        ('{"ann": ["bob"], "bob": ["cy"]}', "--adjacency list"),
        ("Ann Lee Bo Ray {} / Bo Ray Cy Day {}", "names hold blanks"),
        ("New York Boston / Boston Los Angeles / Boston Rome", "--columns"),
        ("(0, 0) (1, 0) / (0, 0) (0, 1)", "halves of names"),
        ("source,target / 1.23457E+17,5 / 1.23457E+17,6", "1.23457E\\+17.*rounded"),
        ("1.23457e+06 5 / 5 6", "rounded"),
        ("1234567890123450000,1 / 1234567890123460000,2", "rounded"),
        ("actor_id,film_id / 1,1 / 2,1", "--two-mode.*--one-mode"),
        ("3 2 1 / 2 5 / 1 5 3 7 / 2 7", "METIS"),
        ("digraph G { / a -> b; / }", "DOT.*gv2gml"),
        ("c a comment / p edge 3 2 / e 1 2 / e 2 3", "DIMACS"),
        ("<graphml><graph><node", "cannot be read as GraphML"),
        ("%%MatrixMarket matrix coordinate pattern general / 3 3 2 / 1 2", "as Matrix Market"),
        ("wer,wen,from,to / ann,bob,2005,2001 / bob,cy,2003,2009", "--columns"),
        (",A,B,Total / A,0,1,1 / B,0,0,0 / Total,0,1,1", "with totals"),
        ("user,friend / ann,bob / ,cy / ,di / bob,cy", "the name above"),
        ("movie,actors / Big,Ann|Bo / Up,Bo|Cy / It,Cy", "--adjacency list"),
        ("a -> b, c / b -> c, d", "--adjacency list"),
        ('[{"user": {"id": 1}, "friend": {"id": 2}}]', "hold objects"),
        ("ann: bob / bob: cy", "--adjacency list"),
        ("1;2,7 / 2;3,8 / 3;7,1 / 8,2", "--separator"),
        (",A,A,B / A,0,1,0 / A,0,0,1 / B,1,0,0", "a name of its own"),
    ],
)
def test_asks(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 / 2 5 / 3 5 6 / 4 7 / 8",
        "#write.py -v / # GMT Mon / 1 2 3 4 / 2 5 / 3 5 6 / 4 7 / 8",
        ",0,1,2,3 / 0,1,2,3,4 / 1,2,5,, / 2,3,5,6, / 3,4,7,, / 4,8,,,",
        "1\t{2,3,4} / 2\t{5} / 3\t{5,6} / 4\t{7} / 8\t{}",
        "Who,Choice 1,Choice 2,Choice 3 / 1,2,3,4 / 2,5,, / 3,5,6, / 4,7,, / 8,,,",
        "1: 2 3 4 / 2: 5 / 3: 5 6 / 4: 7 / 8:",
        'user,friends / 1,"[2, 3, 4]" / 2,[5] / 3,"[5, 6]" / 4,[7] / 8,[]',
        "1\t2;3;4 / 2\t5 / 3\t5;6 / 4\t7 / 8\t",
        '{"1": [2, 3, 4], "2": [5], "3": [5, 6], "4": [7], "8": []}',
    ],
)
def test_adjacency_lists(read, text):
    graph = read(text, adjacency="list")
    assert (links(graph), len(graph)) == (set(LISTS.split()), 8)


@pytest.mark.parametrize(
    ("text", "answers", "expected"),
    [
        ("von,nach / ann,bob / bob,cy / cy,di", ["--header"], CHAIN),
        ("von,nach / ann,bob", ["--header"], "ann>bob"),
        ("von,nach / ann,bob / von,nach / bob,cy / cy,di", ["--header"], CHAIN),
        ("ann,bob / cy,di", ["--no-header"], "ann>bob cy>di"),
        ("0,1 / 10,20 / 20,30 / 30,40 / 10,50", ["--header"], FORK),
        ("0;1;2 / 10;20;1 / 20;30;1 / 30;40;2 / 10;50;1", ["--header"], FORK),
        ("0,1 / 1,2", ["--no-header"], "0>1 1>2"),
        ("1 2 3 / 2 3 / 3 4", ["--adjacency list"], "1>2 1>3 2>3 3>4"),
        ("0.5 10 20 / 0.7 20 30 / 0.1 30 40 / 0.9 10 50", ["--columns 2,3"], FORK),
        ("1 10 20 / 2 20 30 / 1 30 40 / 1 10 50", ["--columns 2,3"], FORK),
        ("ann\tknows\tbob / bob\tlikes\tcy / cy\tknows\tdi", ["--columns 1,3"], CHAIN),
        ("wer,wen,wie oft / ann,bob,1 / bob,cy,1 / cy,di,3", ["--columns 1,2"], CHAIN),
        (
            "nr,wer,wen / 1,10,20 / 2,20,30 / 3,30,40 / 4,10,50",
            ["--columns 2,3", "--one-mode"],
            FORK,
        ),
        (
            "other-search\tCat\texternal\t5 / Cat\tDog\tlink\t5 / Dog\tFox\tlink\t2",
            ["--columns 1,2", "--where 3=link"],
            "Cat>Dog Dog>Fox",
        ),
        ("Organisation.id|Place.id / 1|2 / 2|3", ["--two-mode"], "1>Place.id:2 2>3"),
        ("department_id,manager_id / 1,2 / 2,3", ["--one-mode"], "1>2 2>3"),
        ("id,film_id / 1,2 / 2,3", ["--one-mode"], "1>2 2>3"),
        (
            r'u,v / "A\"1\"","B\\" / "B\\",C\,D / "E",\N',
            ["--backslash-escapes"],
            r'A"1">B\ B\>C,D',
        ),
        ("actor,film / Ann,Ed / Ed,Up", ["--two-mode"], "Ann>film:Ed Ed>Up"),
    ],
)
def test_the_option_that_a_question_names_settles_it(read, text, answers, expected):
    options = {"directed": None if "--two-mode" in answers else True}
    for answer in answers:
        with pytest.raises(InputError, match=answer):
            read(text, **options)
        option, _, value = answer.partition(" ")
        options |= {"columns": value.split(",")} if option == "--columns" else KEYWORDS[answer]
    found = read(text, **options).to_networkx()
    assert nx.utils.edges_equal(
        nx.relabel_nodes(found, str).edges, [link.split(">") for link in expected.split()]
    )
    assert not found.is_directed() or links(read(text, **options)) == set(expected.split())


@pytest.mark.parametrize(
    "header",
    [
        *["user_id,friend_id", "employee_id,manager_id", "follower_id,followee_id", "id1,id2"],
        *["Person.id,Person.id", "id,parent_id", "paper_id,cited_paper_id", "FromNodeId,ToNodeId"],
        *["x,y", "src_ip,dst_ip", "userid,friendid", "from_page,to"],
    ],
)
def test_ids_of_one_kind_do_not_ask(read, header):
    assert links(read(f"{header} / 1,2 / 2,3")) == {"1>2", "2>3"}


def test_adjacency_lists_under_numbered_columns_ask(read):
    with pytest.raises(InputError, match="--header"):
        read(text := "0,1,2 / 1,2,3 / 2,3,", adjacency="list")
    assert links(read(text, adjacency="list", header=True)) == {"1>2", "1>3", "2>3"}


def test_an_update_takes_no_header_for_a_link(tmp_path):
    graph, path = Graph.from_edges([("ann", "bob")]), tmp_path / "new.csv"
    path.write_text("SOURCE_X,TARGET_X\nbob,cy\n")
    assert links(graph.updated(add=path)) == {"ann>bob", "bob>cy"}
    path.write_text("von,nach\nbob,cy\n")
    with pytest.raises(InputError, match="--header"):
        graph.updated(add=path)
    assert links(graph.updated(add=path, header=True)) == {"ann>bob", "bob>cy"}
    path.write_text("von,nach\n")
    with pytest.raises(InputError, match="--header"):
        graph.updated(add=path)
    path.write_text("bob,cy\n")
    assert links(graph.updated(add=path)) == {"ann>bob", "bob>cy"}
    path.write_text("0,1\n1,2\n")
    with pytest.raises(InputError, match="--header"):
        Graph.from_edges([(0, 2)]).updated(add=path)


def test_a_stacked_matrix_asks_for_the_rows_that_are_links(read):
    rows = [f"{a},{b},{int(b == a + 1)}" for a in range(3) for b in range(3)]
    text = " / ".join(["from,to,tie", *rows])
    with pytest.raises(InputError, match="--where tie=1"):
        read(text)
    assert links(read(text, where={"tie": 1})) == {"0>1", "1>2"}


def test_two_ratings_are_not_the_ends_of_a_star(read):
    rows = [f"hub,{100 + n},{n % 5},{n // 5 % 5}" for n in range(30)]
    with pytest.raises(InputError, match="--columns"):
        read(" / ".join(["wer,wen,trust,liking", *rows]))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,dept_id,manager_id", "{n},{dept},{boss}"),
        ("am,wer,wen,hier,dort", "0.5,{n},{boss},c{dept},c{boss}"),
        ("0,1,0", "{n},{next},{boss}"),
    ],
)
def test_a_tree_whose_ids_count_up_asks(read, header, row):
    rows = [
        row.format(n=n, next=n + 1, boss=n // 4 % (5 if "c" in row else 99), dept=n % 7 * 2 % 9)
        for n in range(1, 120)
    ]
    with pytest.raises(InputError, match="--columns"):
        read(" / ".join([header, *rows]))


def test_a_few_cities_beside_many_people_ask(read):
    rows = [f"p{n},p{n * 7 % 40},c{n % 3},c{n % 4}" for n in range(40)]
    with pytest.raises(InputError, match="--columns"):
        read(" / ".join(["inviter,invitee,origin,destination", *rows]))
    rows = [f"re {n},text {n},c{n % 3},c{n % 4}" for n in range(40)]
    assert len(read(" / ".join(["topic,body,from,to", *rows]))) == 4


def test_the_index_of_a_data_frame_may_be_an_end(tmp_path):
    frame = pd.DataFrame({"source": [*"aab"], "target": [*"bcc"], "weight": 1})
    frame.set_index(["source", "target"]).to_excel(path := tmp_path / "merged.xlsx")
    assert links(Graph.from_files(path, directed=True)) == {"a>b", "a>c", "b>c"}
    frame = pd.DataFrame({"target": [7, 8], "n": 3}, pd.RangeIndex(1, 3, name="source"))
    frame.to_parquet(path := tmp_path / "range.parquet")
    assert links(Graph.from_files(path, directed=True)) == {"1>7", "2>8"}


@pytest.mark.parametrize("key", ["id", "key", "name"])
@pytest.mark.parametrize("ends", [("a", "b"), (0, 1)])
def test_json_links_give_their_nodes_by_key_or_by_place(read, key, ends):
    nodes = [{key: name, "label": name} for name in "abc"]
    graph = read(json.dumps({"nodes": nodes, "links": [{"source": ends[0], "target": ends[1]}]}))
    assert (len(graph), graph.distance("a", "b")) == (3, 1)


def test_graph_files_written_by_hand(read):
    assert read("*Vertices 2 / *Edges / % all / 1 2", directed=None).path(2, 1) == [2, 1]
    inside = '<node id="a"/><node id="b"/><edge source="a" target="b"/>'
    graphml = f'<graphml><graph edgedefault="directed">{inside}</graph></graphml>'
    assert links(read(graphml)) == {"a>b"}


def test_labels_are_not_those_of_another_thing(read, tmp_path):
    (labels := tmp_path / "people.csv").write_text("id,club_name,full_name\n1,X,Ann\n2,X,Bob\n")
    assert read("1 2", labels=labels).label(1) == "Ann"
    labels.write_text(",name,dept\n1,Ann,2\n2,Bob,2\n3,Cy,1\n4,Di,1\n")
    with pytest.raises(InputError, match="--label-columns"):
        read("1 2 / 3 4", labels=labels)


@pytest.mark.parametrize(
    "text",
    [
        ",0\n0,20\n1,30",
        '["20", 30]',
        "user_id,reason\n20,spam\n30,spam",
        "id\tuser_id\n1\t20\n2\t30",
    ],
)
def test_ban_lists_as_tools_save_them(tmp_path, text):
    (path := tmp_path / "banned").write_text(text)
    assert read_names(path)[1] == ["20", "30"]


@pytest.mark.parametrize(
    "text",
    [",0,1,2\n0,1,2,3.0\n1,1,3,", "1,2,3\n1,3,NULL", "[1, 2, 3]\n[1, 3]", "path\n{1,2,3}\n{1,3}"],
)
def test_played_routes_as_tools_save_them(tmp_path, text):
    (path := tmp_path / "routes").write_text(re.sub("{.*}", r'"\g<0>"', text))
    scores = score_table(Graph.from_edges([(1, 2), (2, 3), (1, 3)]), path)
    assert scores["status"].to_pylist() == ["finished", "perfect"]


def test_a_numpy_file_is_named(tmp_path):
    np.save(path := tmp_path / "links.npy", [[1, 2]])
    with pytest.raises(InputError, match="NumPy array"):
        Graph.from_files(path)


@pytest.mark.parametrize("options", [{"columns": "u,v"}, {"where": "u"}])
def test_options_written_as_for_the_command_are_refused(read, options):
    with pytest.raises(InputError, match="such as"):
        read("u,v / 1,2", **options)


def test_a_wiki_takes_titles_and_not_page_ids(read):
    header = "page_id_from\tpage_title_from\tpage_id_to\tpage_title_to"
    graph = read(f"{header} / 1\tCat\t2\tDog / 2\tDog\t3\tGrey wolf", wiki="en")
    assert graph.path("Cat", "Grey wolf") == ["Cat", "Dog", "Grey wolf"]
    with pytest.raises(InputError, match="needs titles"):
        read("page_id_from,page_id_to / 1,2", wiki="en")


def test_where_keeps_some_rows(read):
    text = "user,friend,status,n / ann,bob,Accepted,1 / bob,cy,blocked,1 / cy,di,new,2.0"
    graph = read(text, where={"status": "accepted"})
    assert links(graph) == {"ann>bob"}
    assert graph.info.dropped["rows that --where leaves out"] == 2
    assert links(read(text, where={3: ["accepted", "new"], "n": 2})) == {"cy>di"}
    with pytest.raises(InputError, match="no row has the values"):
        read(text, where={"status": "acepted"})


@pytest.mark.parametrize(
    "opening",
    [
        "%%MatrixMarket matrix coordinate pattern symmetric / 3 3 2",
        "% sym",
        "%MatrixMarket matrix coordinate pattern symmetric",
        "# Undirected graph: x",
    ],
)
@pytest.mark.parametrize("directed", [None, True])
def test_a_declared_symmetry_is_believed(read, opening, directed):
    graph = read(f"{opening} / 2 1 / 3 2", directed=directed)
    assert (graph.info.directed, graph.path(1, 3)) == (False, [1, 2, 3])


def test_gephi_says_that_links_are_mutual(read):
    assert read("Source,Target,Type / 1,2,Undirected", directed=None).path(2, 1) == [2, 1]


def test_the_start_of_a_long_sorted_file_does_not_make_weights_an_end(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_BYTES", 2000)
    monkeypatch.setattr(sample, "WIDE_SAMPLE_BYTES", 4000)
    rng = np.random.default_rng(0)
    rows = np.c_[np.arange(3000) // 5, rng.integers(10**6, size=3000), rng.integers(20, size=3000)]
    np.savetxt(path := tmp_path / "links.txt", rows, "%d")
    found = Graph.from_files(path, directed=True).to_networkx()
    assert set(found.edges) == {(a, b) for a, b, _ in rows.tolist()}


def test_facebook_as_a_database_saves_it(data, tmp_path):
    frame = pd.read_csv(
        data / "social/facebook_combined.txt.gz", sep=" ", names=["u", "v"], comment="#"
    )
    frame.assign(am="2020-01-01").to_csv(path := tmp_path / "friends.csv", index_label="nr")
    info = Graph.from_files(path, directed=False).info
    assert (info.nodes, info.links) == (4_039, 88_234)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".json", ".jsonl", ".parquet", ".graphml"])
def test_names_survive_export_and_import(tmp_path, suffix):
    names = [" ann", "ann", "ann ", "\u00a0b", 'say "hi" ', "NULL", "2.0", "2", "[1]", "{}"]
    graph = Graph.from_edges(names, names[1:] + names[:1])
    export_graph(graph, path := tmp_path / f"links{suffix}")
    again = Graph.from_files(path, directed=True)
    assert nx.utils.graphs_equal(again.to_networkx(), graph.to_networkx())


@pytest.mark.parametrize("directed", [True, False])
def test_our_graphml_keeps_direction_labels_and_lone_nodes(tmp_path, directed):
    graph = Graph.from_edges([(1, 2)], directed=directed, nodes=[7], labels={1: "Ann", 7: "Ann"})
    export_graph(graph, path := tmp_path / "graph.graphml.gz")
    again = Graph.from_files(path)
    assert again.info.directed == directed
    assert nx.utils.graphs_equal(again.to_networkx(), graph.to_networkx())


def test_nodes_of_one_label_stay_apart(read):
    graph = read('*Vertices 3 / 1 "Ann" / 2 "Ann" / 3 "Cy" / *Arcs / *Edges / 1 3', directed=None)
    assert (graph.path(3, 1), graph.path(3, 2), graph.label(2)) == ([3, 1], None, "Ann")


def test_a_workbook_of_several_sheets_asks(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        pd.DataFrame({"id": [1], "name": ["Ann"]}).to_excel(book, sheet_name="People")
        pd.DataFrame({"from": [1], "to": [2]}).to_excel(book, sheet_name="Links", startrow=2)
        pd.DataFrame({"from": [10**17 + 1], "to": [2]}).to_excel(book, sheet_name="Long")
    with pytest.raises(InputError, match=r"'People', 'Links'.*--sheet"):
        Graph.from_files(path, directed=True)
    assert links(Graph.from_files(path, directed=True, sheet="links")) == {"1>2"}
    with pytest.raises(InputError, match=f"{path}.*rounded"):
        Graph.from_files(path, directed=True, sheet="Long")


def test_standard_input_and_pipes(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"1 2\n"))))
    graph = Graph.from_files("-", directed=True)
    assert (links(graph), graph.origin.name) == ({"1>2"}, "standard input")
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=["1 2\n"], daemon=True).start()
    assert links(Graph.from_files(pipe, directed=True)) == {"1>2"}


def test_the_summary_shows_how_a_table_was_read(run, tmp_path):
    (tmp_path / "f.csv").write_text("id,u,v,status\n1,10,20,ok\n2,20,NULL,ok\n3,20,30,blocked\n")
    command = "import", "f.csv", "--directed", "-o", "f.hop"
    printed = " ".join(run(*command).stdout.split())
    assert "Columns taken u → v Columns left id, status (blocked, ok) To keep" in printed
    assert "--link-columns A,B or all First link 10 → 20" in printed
    assert "1 row without a source or a target" in printed
    summary = json.loads(run(*command, "--where", "status=ok", "--json").stdout)
    assert (summary["links"], summary["read"][0]["first"]) == (1, ["10", "20"])


def test_an_unrelated_graph_is_replaced_only_by_force(read, tmp_path):
    Graph.open("sample").save(output := tmp_path / "graph.hop")
    with pytest.raises(InputError, match="--force"):
        read("1 2", output=output)
    assert "Rome" in Graph.open(output)
    assert len(read("1 2", output=output, force=True)) == 2
    assert len(read("1 2 / 2 3", output=output)) == 3
