import csv
import gzip
import shutil
from dataclasses import replace

import pytest
from wikis import write_dump

from sixhop import Graph, InputError, Rules, UnknownNameError, page_statistics


@pytest.mark.parametrize(
    ("source", "options", "counts"),
    [
        ("wikispeedia/links.tsv", {"wiki": "en"}, (4592, 119_772, 0)),
        ("sql/mtwiki", {}, (3170, 72_586, 1808)),
        ("sql/ltgwiki", {}, (931, 7880, 141)),
        ("social/facebook_combined.txt.gz", {"directed": False}, (4039, 88_234, 0)),
        ("social/Wiki-Vote.txt.gz", {"directed": True}, (7115, 103_689, 0)),
    ],
)
def test_known_counts(data, source, options, counts):
    info = Graph.from_files(data / source, **options).info
    assert (info.nodes, info.links, info.aliases) == counts


def test_known_path_counts(data, wikispeedia):
    paths = wikispeedia.paths("Zebra", "Computer programming")
    assert (paths.count, paths.distance) == (36, 4)
    paths = Graph.from_files(data / "sql/mtwiki").paths("Futbol", "Ġappun")
    assert (paths.count, paths.distance) == (6, 2)


def test_every_wikispeedia_game_has_the_distance_that_snap_found(data, wikispeedia):
    with gzip.open(data / "wikispeedia/games.tsv.gz", "rt", encoding="utf-8") as file:
        games = list(csv.DictReader(file, delimiter="\t"))
    distances = wikispeedia.distances(
        *([game[end] for game in games] for end in ("source", "target"))
    )
    assert len(games) == 51_301
    assert distances.tolist() == [int(game["snap_distance"]) for game in games]


def test_text_links_that_lack_another_script_are_refused_beside_sql(data):
    info = Graph.from_files(data / "sql/ltgwiki").info
    site = replace(info.origin.site, language="uz")
    uzbek = replace(info, origin=replace(info.origin, site=site))
    assert (info.link_set("text"), uzbek.link_set(None)) == ("text", "all")
    with pytest.raises(InputError, match="across its scripts"):
        uzbek.link_set("text")


def test_sql_and_xml_together_give_both_link_sets(data):
    graph = Graph.from_files(data / "sql/ltgwiki")
    assert str(graph.info.origin) == "ltgwiki (dump of 2027-01-01)"
    assert 0 < graph.info.link_sets["text"] < graph.info.link_sets["all"]


def test_a_missing_link_set_names_its_source(data):
    with pytest.raises(InputError, match="XML dumps"):
        Graph.from_files(data / "sql/mtwiki").path("Futbol", "Malta", rules=Rules(links="text"))


def test_dumps_of_different_wikis_are_refused(data, tmp_path):
    shutil.copytree(data / "sql/mtwiki", tmp_path, dirs_exist_ok=True)
    write_dump(tmp_path / "pages.xml", {"A": "[[B]]", "B": ""})
    with pytest.raises(InputError, match=r"different wikis.*mtwiki.*enwiki"):
        Graph.from_files(tmp_path)


def test_a_page_that_repeats_a_link_does_not_make_it_well_known(tmp_path):
    pages = {"Calendar": "[[Sunday]] " * 9 + "[[Rome]]", "Sunday": "[[Rome]]", "Rome": ""}
    assert next(iter(Graph.from_files(write_dump(tmp_path / "pages.xml", pages)))) == "Rome"


def test_no_links_is_an_error_that_writes_nothing(tmp_path):
    dump = write_dump(tmp_path / "pages.xml", {"A": "[[Missing]]"})
    with pytest.raises(InputError, match=r"No links.*1 link that leads to no article"):
        Graph.from_files(dump, output=tmp_path / "wiki.hop", whole=True)
    assert list(tmp_path.iterdir()) == [dump]


def test_direction_is_asked_for_unless_every_link_has_its_reverse(tmp_path):
    edges = tmp_path / "edges.csv"
    edges.write_text("source,target\na,b\nb,a\nb,c\n")
    with pytest.raises(InputError, match=r"--undirected.*--directed"):
        Graph.from_files(edges)
    edges.write_text("source,target\na,b\nb,a\nb,c\nc,b\n")
    graph = Graph.from_files(edges, output=tmp_path / "g.hop")
    graph.verify()
    assert (graph.info.directed, graph.info.links, graph.distance("c", "a")) == (False, 2, 2)


def test_labels_may_repeat_and_never_merge_nodes(tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\n1,2\n2,3\n")
    (tmp_path / "people.csv").write_text("id,name\n1,Ann\n2,Bob\n3,Ann\n")
    graph = Graph.from_files(tmp_path / "edges.csv", directed=False, labels=tmp_path / "people.csv")
    assert graph.answer("bob", 3).labels == {2: "Bob", 3: "Ann"}
    with pytest.raises(UnknownNameError, match="matches 2 nodes") as error:
        graph.resolve("Ann")
    assert error.value.suggestions == ["1", "3"]


def test_a_folder_of_unrelated_tables_is_not_merged(data):
    with pytest.raises(InputError, match="name the files"):
        Graph.from_files(data / "social", directed=True)


def test_empty_parts_of_an_edge_list_are_counted_but_an_empty_source_is_refused(tmp_path):
    for number, text in enumerate(["", "source,target\n1,2\n2,3\n", "source,target\n"]):
        (tmp_path / f"part-{number}.csv").write_text(text)
    info = Graph.from_files(tmp_path, directed=True).info
    assert (info.links, info.dropped["files without links"]) == (2, 2)
    with pytest.raises(InputError, match=r"part-0\.csv is empty"):
        Graph.from_files(tmp_path / "part-0.csv")


def test_labels_serve_in_patterns_and_statistics_and_a_second_one_is_counted(tmp_path):
    (links := tmp_path / "links.csv").write_text("source,target\n1,2\n2,4\n1,3\n3,4\n")
    (labels := tmp_path / "people.csv").write_text("id,name\n2,Bob Ray\n3,Cy\n2,Rob\n3,Cy\n")
    graph = Graph.from_files(links, labels=labels, directed=True)
    assert graph.info.dropped["second labels of ids"] == 2
    assert graph.paths(1, 4, rules=Rules(avoid="bob*")) == [[1, 3, 4]]
    assert [*map(graph.label, (1, 2))] == [None, graph.to_networkx().nodes[2]["label"]]
    assert page_statistics(graph, "Cy").labels == {3: "Cy"}
