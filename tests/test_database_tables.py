"""What Neo4j, Neptune, LDBC and Gephi write, and tables that only look like edge lists."""

import pytest
import test_link_columns
from test_link_columns import kinds, rows_of

from sixhop import InputError

read = test_link_columns.read


def links(graph):
    return {f"{a}>{b}" for a, b, *_ in graph.to_frame().itertuples(index=False)}


@pytest.fixture
def table(tmp_path):
    def table(text, name="nodes.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return table


ROUTES = "~id,~from,~to,~label,dist:int,gate:string\n9,1,2,route,809,12\n10,2,3,route,214,7\n"
AIRPORTS = "~id,~label,code:string\n1,airport,AAA\n2,airport;hub,BBB\n3,airport,CCC\n4,airport,D\n"


def test_typed_headers_are_plain_names(read):
    graph = read(ROUTES, link_columns="dist,gate,type", where="label=route")
    assert rows_of(graph)[0] == (1, 2, {"dist": 809, "gate": "12", "type": "route"})
    assert [*kinds(read(ROUTES, link_columns="all"))] == ["type", "id", "dist", "gate"]


def test_a_label_of_neptune_is_a_tag(read, table):
    with pytest.raises(InputError, match="--label-columns"):
        read(ROUTES, labels=table(AIRPORTS))
    graph = read(ROUTES, labels=table(AIRPORTS), label_columns=["id", "code"])
    assert (graph.label(2), {*graph.tags(2)}) == ("BBB", {"airport", "hub"})
    bare = read(ROUTES, labels=table("~id,~label\n1,airport\n2,airport\n"))
    assert bare.label(1) != "airport"
    assert [*bare.tags(1)] == ["airport"]


def test_rows_without_links_become_nodes_on_request(read, table):
    options = {"labels": table(AIRPORTS), "label_columns": ["id", "code"]}
    assert 4 not in read(ROUTES, **options)
    graph = read(ROUTES, all_nodes=True, **options)
    assert (graph.path("D", 1), [*graph.tags(4)], len(graph)) == (None, ["airport"], 4)


ROLES = ":END_ID(Film),role,:START_ID(Actor),:TYPE\n1,Hero,1,ACTED_IN\n1,Villain,2,ACTED_IN\n"


def test_the_id_spaces_of_neo4j_are_kept_apart(read, table):
    with pytest.raises(InputError, match="--two-mode"):
        read(ROLES)
    films = table("filmId:ID(Film),title,:LABEL\n1,Up,Film\n2,Down,Film\n3,Out,Film\n", "a.csv")
    actors = table("id:ID(Actor),name,:LABEL\n1,Ann,P\n2,Bob,P\n3,Cy,P\n", "b.csv")
    graph = read(ROLES, two_mode=True, labels=[films, actors], all_nodes=True, link_columns="type")
    assert [*map(graph.label, graph.path("Ann", "Bob"))] == ["Ann", "Up", "Bob"]
    assert {graph.label(n) for n in graph if "Film" in graph.tags(n)} == {"Up", "Down", "Out"}
    assert {graph.label(n) for n in graph if "Actor" in graph.tags(n)} == {"Ann", "Bob", "Cy"}
    assert kinds(graph) == {"type": "text"}


def test_ids_of_two_kinds_do_not_merge_across_files(read):
    knows = "Person.id|Person.id|creationDate\n1|2|1278777892244\n"
    replies = "Comment.id|Comment.id|creationDate\n{}|7|1278777892244\n"
    with pytest.raises(InputError, match="'2' is an id of both Comment and Person"):
        read(knows, replies.format(2))
    assert read(knows, replies.format(2), two_mode=False).distance(1, 7) == 2
    graph = read(knows, replies.format(6), link_columns="all")
    assert (links(graph), kinds(graph)) == ({"1>2", "6>7"}, {"creationDate": "date"})


def test_a_node_table_of_another_kind_labels_nothing(read, table):
    films = table(":ID(Film),title\n1,Up\n2,Down\n")
    with pytest.raises(InputError, match="'1' is an id of both Film and Person"):
        read(":START_ID(Person),:END_ID(Person)\n1,2\n", labels=films)


MIXED = "Source,Target,Type,Weight\nann,bob,Directed,1\nbob,cy,Undirected,2\n"


def test_gephi_tells_direction_link_by_link(read):
    assert links(read(MIXED, directed=None)) == {"ann>bob", "bob>cy", "cy>bob"}
    assert not read(MIXED, directed=False).info.directed
    assert not read(MIXED.replace(",Directed", ",Undirected"), directed=None).info.directed
    one_way = read(MIXED.replace("Undirected", "Directed"), directed=None)
    assert links(one_way) == {"ann>bob", "bob>cy"}
    assert kinds(read(MIXED, directed=None, link_columns="all")) == {"Weight": "number"}
    assert read(MIXED, directed=None, link_columns="Type").distance("cy", "bob") == 1


def test_a_film_is_directed_in_another_sense(read):
    assert read("actor,film,role\nann,Up,directed\n", link_columns="all").info.link_columns
    with pytest.raises(InputError, match="--directed"):
        read("user,friend,status\nann,bob,mutual\n", directed=None)


def test_the_last_row_of_gephi_counts(read):
    rows = "".join(f"{n},{n + 1},Undirected\n" for n in range(100_000))
    graph = read(f"Source,Target,Type\n{rows}-1,0,Directed\n", directed=None)
    assert (graph.distance(1, 0), graph.distance(0, -1)) == (1, None)


def test_adjacency_lists_ask_about_an_unknown_header(read):
    text = "knoten,nachbarn\nanna,bert,carl\nbert,carl\n"
    with pytest.raises(InputError, match="--header"):
        read(text, adjacency="list")
    assert len(read(text, adjacency="list", header=True)) == 3
    assert len(read(text.partition("\n")[2], adjacency="list")) == 3


@pytest.mark.parametrize("detail", ["phone", "colour"])
def test_numbered_details_of_a_row_are_not_its_ends(read, detail):
    with pytest.raises(InputError, match="--columns"):
        read(f"id,{detail}_1,{detail}_2\n1,555100,555200\n2,555300,555400\n")
    assert links(read("id,gene_1,gene_2\n1,a,b\n2,b,c\n")) == {"a>b", "b>c"}
