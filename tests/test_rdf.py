"""Knowledge graphs in N-Triples and Turtle."""

import gzip
import sys

import pyoxigraph
import pytest
from test_formats import column, links, rows

from sixhop import Graph, InputError
from sixhop.store.info import TAGS

PREFIXES = """\
@prefix : <http://people.example/> .
@prefix geo: <http://places.example/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
PEOPLE = """
:ann a :Person ; :knows :bob ; :age 40 ; :name "A. Lee" ;
    rdfs:label "Anne"@fr, "Ann Lee", "Ann"@en-GB .
:bob a :Person, :Pilot ; :worksFor :acme ; rdfs:label "Robert"@fr .
:cy :age 7 .
"""


@pytest.fixture
def save(tmp_path):
    def save(text, name="graph"):
        (path := tmp_path / name).write_text(PREFIXES + text, encoding="utf-8")
        return path

    return save


def test_types_tags_labels_and_literals(save):
    graph = Graph.from_files(save(PEOPLE))
    assert {*graph} == {"ann", "bob", "acme", "cy"}
    assert {*rows(graph)} == {
        ("ann", "bob", ("type", "knows")),
        ("bob", "acme", ("type", "worksFor")),
    }
    assert column(graph, TAGS) == {"ann": ["Person"], "bob": ["Person", "Pilot"]}
    assert links(graph) == "Ann>bob bob>acme"
    assert graph.path("http://people.example/ann", "acme") == ["ann", "bob", "acme"]
    assert graph.info.dropped == {
        "literals": 3,
        "labels in other languages": 2,
        "second labels of ids": 1,
    }


def test_labels_may_be_in_another_language_or_predicate(save):
    assert links(Graph.from_files(save(PEOPLE), language="fr")) == "Anne>Robert Robert>acme"
    graph = Graph.from_files(save(PEOPLE), label_columns="name", tag_columns="age")
    assert (graph.label("ann"), column(graph, TAGS)["cy"]) == ("A. Lee", ["7"])


def test_n_triples(tmp_path):
    text = '<urn:x:a> <urn:x:p> <http://b.example/Zo%C3%AB> .\n_:b <urn:x:q> "a b c" .\n'
    (path := tmp_path / "triples").write_text(text)
    assert links(Graph.from_files(path)) == "a>Zoë"


def test_iris_never_merge(save):
    text = ":ann :likes :Paris ; a :City . geo:Paris geo:Likes geo:France ; a geo:City ."
    graph = Graph.from_files(save(text))
    assert (len(graph), graph.distance("ann", "France")) == (4, None)
    assert graph.path("geo:Paris", "France") == ["geo:Paris", "France"]
    assert {row[2][1] for row in rows(graph)} == {"likes", "geo:Likes"}
    assert column(graph, TAGS) == {"ann": ["City"], "geo:Paris": ["geo:City"]}


FIRST = ":ann :likes :Paris, [ :near :bob ] ."
SECOND = "geo:Paris :near geo:France . :Paris :likes :cy . _:x :near :di ."


def check_two_files(graph):
    assert (len(graph), graph.path("ann", "cy")) == (9, ["ann", "Paris", "cy"])
    assert [graph.distance("ann", end) for end in ("bob", "France", "di")] == [2, None, None]


def test_nor_do_those_of_two_files(save):
    check_two_files(Graph.from_files(save(FIRST, "1"), save(SECOND, "2")))


def test_nor_do_those_of_an_update(save):
    graph = Graph.from_files(save(FIRST + ':ann a :Pilot ; rdfs:label "Ann" .', "1"))
    second = save(SECOND + ':ann a :Person . :cy rdfs:label "Cy" .', "2")
    check_two_files(graph := graph.updated(add=second))
    check_two_files(graph.updated(add=second))
    assert (graph.label("ann"), graph.label("cy")) == ("Ann", "Cy")
    assert sorted(column(graph, TAGS)["ann"]) == ["Person", "Pilot"]
    assert graph.updated(remove=second).distance("ann", "cy") is None


def test_nor_do_the_types_and_tags_of_an_update(save, tmp_path):
    Graph.from_files(save(":a :near :b ; a :City ."), output=(path := tmp_path / "graph.hop"))
    for text in (":b geo:near :c ; a geo:City .", ":c geo:near :d . :d :near :e ."):
        graph = Graph.open(path).updated(add=save(text), output=path)
    types = {source: kind for source, _, (_, kind) in rows(graph)}
    assert types == {"a": "near", "b": "geo:near", "c": "geo:near", "d": "near"}
    assert column(graph, TAGS) == {"a": ["City"], "b": ["geo:City"]}


def test_blank_nodes_get_the_same_names_each_time(save):
    assert [*Graph.from_files(save(FIRST))] == [*Graph.from_files(save(FIRST))]


def test_a_fault_has_its_line(save):
    with pytest.raises(InputError, match="line 5 cannot be read as RDF"):
        Graph.from_files(save(":a :b :c .\n:a :b nowhere:c ."))
    path = save(":a :b :c .")
    path.write_bytes(path.read_bytes() + '\n:a :b "é" .'.encode("cp1252"))
    with pytest.raises(InputError, match="line 5 is not UTF-8"):
        Graph.from_files(path)


def test_without_the_extra(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyoxigraph", None)
    with pytest.raises(InputError, match=r"sixhop\[rdf\]"):
        Graph.from_files(save(PEOPLE))


def test_dbpedia(data):
    path = data / "links/dbpedia-music.ttl.gz"
    graph = Graph.from_files(path, label_columns=["hasName", "hasTitle"])
    assert graph.label("David_Bowie") == "David Bowie"
    triples = pyoxigraph.parse(gzip.decompress(path.read_bytes()), pyoxigraph.RdfFormat.TURTLE)
    pairs = {
        (subject, value)
        for subject, predicate, value, _ in triples
        if isinstance(value, pyoxigraph.NamedNode) and not predicate.value.endswith("#type")
    }
    assert graph.info.links == sum(subject != value for subject, value in pairs)


def test_a_table_may_call_a_node_by_its_iri(save, tmp_path):
    first, last = save(":ann :knows :bob .", "1"), save(':bob :knows :di ; rdfs:label "Bob" .', "2")
    (table := tmp_path / "more.csv").write_text("source,target\nhttp://people.example/bob,cy\n")
    (people := tmp_path / "people.csv").write_text("id,name,job\nhttp://people.example/ann,A,pilot")
    graph = Graph.from_files(first, table, last, directed=True, labels=people, tag_columns="job")
    assert links(graph) == "A>Bob Bob>cy Bob>di"
    assert column(graph, TAGS) == {"ann": ["pilot"]}
