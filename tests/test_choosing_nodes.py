"""Choosing nodes by tag and by side gives the same on a graph file and on its shards."""

import random
import re
from collections import Counter

import pytest
from clusters import running

from sixhop import Graph, InputError, Rules, ShardedGraph, UnknownNameError, list_nodes, shard

TAGS = {n: f"subject.{random.Random(n).randrange(40)}.Topic" for n in range(300)}


@pytest.fixture(scope="module")
def client():
    with running(1, processes=False, protocol="tcp://") as client:
        yield client


@pytest.fixture(params=["file", "shards"])
def opened(request, tmp_path):
    def open_graph(graph):
        if request.param == "file":
            return graph
        graph.save(tmp_path / "graph.hop")
        shard(tmp_path / "graph.hop", tmp_path / "shards", 5)
        return ShardedGraph(tmp_path / "shards", request.getfixturevalue("client"))

    return open_graph


@pytest.fixture
def star(opened, tmp_path):
    (tmp_path / "links.csv").write_text("u,v\n" + "".join(f"0,{n}\n" for n in range(1, 300)))
    (tmp_path / "nodes.csv").write_text("id,kind\n" + "".join(f"{n},{TAGS[n]}\n" for n in TAGS))
    files = {"labels": tmp_path / "nodes.csv", "tag_columns": ["kind"]}
    return opened(Graph.from_files(tmp_path / "links.csv", directed=True, **files))


def test_the_largest_tags_are_found_by_their_start_or_else_by_a_later_word(star):
    sizes = Counter(TAGS.values())
    for limit in (1, 2, 3, 10, 50):
        found = star.complete_tags("SUB", limit)
        assert [*found.values()] == [size for _, size in sizes.most_common(limit)]
        assert found.items() <= sizes.items()
    assert star.complete_tags("topi", 50) == sizes
    assert star.complete_tags("opic") == star.complete_tags("(é \\") == {}


def test_a_category_with_only_subcategories_cannot_lift_a_ban(opened, tmp_path):
    pages = {
        "A": "[[B]]",
        "B": "[[C]] [[Category:Low]]",
        "C": "",
        "Category:Low": "[[Category:Top]]",
    }
    body = "".join(
        f"<page><title>{title}</title><ns>{14 * (':' in title)}</ns>"
        f"<revision><text>{text}</text></revision></page>"
        for title, text in pages.items()
    )
    (tmp_path / "dump.xml").write_text(f"<mediawiki>{body}</mediawiki>")
    graph = opened(Graph.from_files(tmp_path / "dump.xml", wiki="en"))
    with pytest.raises(InputError, match="'Top' holds only subcategories"):
        graph.path("A", "C", rules=Rules(avoid_tags=["Top"]))
    assert graph.path("A", "C", rules=Rules(avoid_tags=["Top"], tag_depth=1)) is None


def test_either_side_of_a_two_mode_graph_can_be_named(opened):
    cast = {"actor": ["Ed Wood", "Depp"], "film": ["Glen", "Ed Wood"]}
    graph = opened(Graph.from_frame(cast, "actor", "film", two_mode=True))
    typed = ["actor:Ed Wood", "film:Ed Wood", "film:Glen", "actor:depp"]
    assert [*map(graph.resolve, typed)] == ["Ed Wood", "film:Ed Wood", "Glen", "Depp"]
    with pytest.raises(UnknownNameError):
        graph.resolve("film:Depp")


def test_listing_nodes_asks_for_a_graph_file(client, tmp_path):
    shard(Graph.open("sample"), tmp_path, 2)
    with pytest.raises(InputError, match="needs a graph file"):
        list_nodes(ShardedGraph(tmp_path, client))


def test_the_stem_of_dotted_tags_suggests_a_pattern_that_takes_them_all(star):
    with pytest.raises(UnknownNameError) as raised:
        star.links_from(0, rules=Rules(only_tags=["Subject"]))
    assert (pattern := raised.value.suggestions[0]) == "subject.*"
    assert len(star.links_from(0, rules=Rules(only_tags=[pattern]))) == 299


def test_a_pattern_of_categories_may_have_their_namespace():
    sample = Graph.open("sample")
    listed = [
        list_nodes(sample, rules=Rules(only_tags=[tag])).names
        for tag in ("Countries", "Category:count*")
    ]
    assert listed[0] == listed[1]


@pytest.mark.parametrize(
    "rule", [{"avoid_tags": "\udcff*"}, {"avoid": "\udcff*"}, {"avoid": re.compile("\udcff")}]
)
def test_a_pattern_that_is_no_text_is_bad_input(rule):
    with pytest.raises(InputError):
        Graph.open("sample").path("Moon", "Zebra", rules=Rules(**rule))
