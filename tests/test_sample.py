import networkx as nx
import pytest
from test_link_columns import rows_of
from test_xml import disambiguations, first_links, links, meanings, texts

from sixhop import Graph
from sixhop.store.graph_file import GraphFile
from tools import build_sample


@pytest.fixture(scope="module")
def sample():
    return GraphFile.open(build_sample.GRAPH)


def test_the_committed_graph_is_up_to_date(sample):
    def contents(built):
        flags = disambiguations(built)
        link_sets = links(built, "all"), links(built, "text")
        return built.info, meanings(built), link_sets, flags, texts(built), first_links(built)

    assert contents(sample) == contents(build_sample.build()), "run tools/build_sample.py"


def test_it_says_that_it_is_not_wikipedia(sample):
    assert str(sample.info.origin) == "sample (a model-written sample, not Wikipedia)"
    assert sample.info.origin.site.url("Philosophy") is None


def test_navigation_boxes_are_in_all_and_not_in_text(sample):
    assert links(sample, "text") < links(sample, "all")
    assert ("Mercury (planet)", "Neptune") in links(sample, "all") - links(sample, "text")
    assert "\nb\x01Mercury (planet)\x02Mercury\x03 · " in texts(sample)["Neptune"]


def test_it_has_the_articles_that_the_examples_use(sample):
    people = {"Chuck Norris", "Michael Jackson", "Dalai Lama", "Idris Elba", "Robert Downey Jr."}
    subjects = {"Computer programming", "Murder", "Philosophy"}
    assert people | subjects <= set(meanings(sample).values())
    assert disambiguations(sample)


def test_the_committed_people_are_up_to_date():
    def contents(graph):
        return graph.info, rows_of(graph), {name: graph.tags(name) for name in graph}

    assert contents(Graph.open("people")) == contents(Graph(build_sample.build_people()))
    assert "model-written" in str(Graph.open("people").origin)


def test_among_the_people_the_shortest_path_is_the_weakest():
    people, ties = Graph.open("people"), nx.DiGraph()
    for source, target, row in rows_of(people):
        known = ties.get_edge_data(source, target, {"emails": 0})["emails"]
        ties.add_edge(source, target, emails=known + row.get("emails", 0))
    strongest = nx.shortest_path(ties, "Ann", "Zoe", lambda _, __, d: 1 / (d["emails"] or 1e-9))
    assert people.path("Ann", "Zoe") == ["Ann", "Lou", "Zoe"]
    assert strongest == ["Ann", "Gus", "Hana", "Zoe"]
    assert nx.node_connectivity(ties, "Ann", "Zoe") >= 3
    assert {*people.tags("Zoe")} == {"Acme", "person"}


def test_an_installed_graph_called_people_hides_the_sample(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path))
    (tmp_path / "graphs").mkdir()
    Graph.from_edges([1], [2]).save(tmp_path / "graphs" / "people.hop")
    assert len(Graph.open("people")) == 2
