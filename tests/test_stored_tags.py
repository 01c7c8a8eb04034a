"""Tags in a graph file, against plain dictionaries and NetworkX."""

import pickle
import random
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from sixhop import Graph, export_graph, shard
from sixhop.kernels.spans import Spans
from sixhop.kernels.store.names import MISSING
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.columns.tags import Tags
from sixhop.store.columns.values import read_column
from sixhop.store.graph_file import GraphFile
from sixhop.store.info import DESCRIPTION, DISAMBIGUATION, TAGS
from sixhop.store.names.index import Names
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin

RANDOM = random.Random(1)
PAGES = [f"Page {number}" for number in range(60)]
TOPICS = [f"Topic {number:02}" for number in range(90)]
ROWS = [(RANDOM.choice(PAGES[:50]), RANDOM.choice(TOPICS[:70])) for _ in range(300)]
BELOW = nx.DiGraph((RANDOM.choice(TOPICS), RANDOM.choice(TOPICS)) for _ in range(150))
BELOW.add_nodes_from(TOPICS)
HIDDEN = TOPICS[:10]


def ring(builder, names):
    entries = builder.names.intern(Spans.of(names))
    builder.add_nodes(entries)
    builder.add_links("all", entries, np.roll(entries, 1))
    return entries


def build(rows=ROWS):
    with Builder() as builder:
        entries = ring(builder, PAGES)
        builder.add_aliases(builder.names.intern(Spans.of(["Redirect"])), entries[:1])
        pages, tags = zip(*rows, ("Redirect", "Redirects"), ("No page", "Nothing"), strict=True)
        builder.add_tags(builder.names.intern(Spans.of(pages)), Spans.of(tags))
        parents, children = zip(*BELOW.edges, strict=True)
        builder.add_subtags(Spans.of(children), Spans.of(parents))
        builder.hide_tags(Spans.of(HIDDEN))
        builder.add_values(DESCRIPTION, entries[:1], pa.array(["The first page"]))
        return builder.finish(Origin("test", site=Site.named("en")))


@pytest.fixture(scope="module")
def file():
    return build()


def assert_holds_the_tags_of_its_nodes(file):
    tags, names = Tags(file), Names(file)
    pages = [names.name(node) for node in range(file.info.nodes)]
    for node, page in enumerate(pages):
        expected = sorted({tag for member, tag in ROWS if member == page})
        assert tags.of(node, hidden=True) == expected
        assert tags.of(node) == [tag for tag in expected if tag not in HIDDEN]
    assert read_column(file, TAGS).to_pylist() == [tags.of(node) for node in range(len(pages))]
    for topic in TOPICS:
        for depth in (0, 1, 2, 10**9):
            below = nx.single_source_shortest_path_length(BELOW, topic, depth)
            members = {page for page, tag in ROWS if tag in below}
            found = [] if (tag := tags.find(topic)) == UNKNOWN else tags.members([tag], depth)
            assert [*found] == [node for node, page in enumerate(pages) if page in members]


def test_tags_and_subtags_come_back(file):
    assert_holds_the_tags_of_its_nodes(file)
    assert read_column(file, DESCRIPTION).drop_null().to_pylist() == ["The first page"]


def test_tags_of_redirects_and_unknown_pages_are_dropped(file):
    assert Tags(file).find("Redirects") == Tags(file).find("Nothing") == UNKNOWN


def test_the_order_of_rows_does_not_change_the_file(file):
    assert build(ROWS[::-1]).container.data[:] == file.container.data[:]


@pytest.mark.parametrize("typed", ["TOPIC 20", " topic_20", "Category:Topic 20"])
def test_a_tag_is_found_however_it_is_typed(file, typed):
    assert Tags(file).spellings(typed) == [Tags(file).find("Topic 20")]


def test_the_largest_visible_tags_are_suggested(file):
    sizes = {topic: len({page for page, tag in ROWS if tag == topic}) for topic in TOPICS[10:]}
    assert Tags(file).complete("top", 4) == sorted(sizes.items(), key=lambda item: -item[1])[:4]
    assert Tags(file).complete("topic 0", 4) == []
    assert Tags(file).similar("Topci 20")[0] == "Topic 20"


def test_each_shard_has_its_nodes_tags_and_all_subtags(file, tmp_path):
    Graph(file).save(tmp_path / "tags.hop")
    layout = shard(Graph.open(tmp_path / "tags.hop"), tmp_path / "shards", 3).layout
    for number in range(3):
        part = GraphFile.open(Path(layout.shard(number)))
        assert_holds_the_tags_of_its_nodes(part)
        assert len(pickle.loads(pickle.dumps(Tags(part)))) == len(Tags(file))


def test_a_graph_file_adds_to_hidden_tags_too(file, tmp_path):
    page = next(page for page, tag in ROWS if tag in HIDDEN)
    (more := nx.DiGraph()).add_edge(page, "New page")
    more.nodes[page]["kind"] = "New tag"
    nx.write_graphml(more, path := tmp_path / "more.graphml")
    new = Graph(file).updated(add=path, tag_columns="kind").numbered.file
    expected = {"New tag", *(tag for member, tag in ROWS if member == page)}
    assert Tags(new).of(Names(new).node(page), hidden=True) == sorted(expected)


def test_an_update_takes_the_disambiguation_pages_of_our_graphml(tmp_path):
    export_graph(sample := Graph.open("sample"), path := tmp_path / "sample.graphml")
    graphs = sample, Graph.from_edges([("x", "y")]).updated(add=path)
    files = (graph.numbered.file for graph in graphs)
    expected, found = ({*Names(each).of(each.flagged(DISAMBIGUATION))} for each in files)
    assert found == expected != set()


def test_a_builder_takes_over_the_columns_of_some_nodes(file):
    with Builder() as builder:
        entry_of = np.full(file.info.nodes, MISSING, np.uint32)
        entry_of[Names(file).nodes(Spans.of(PAGES[:7]))] = ring(builder, PAGES[:7])
        builder.copy_columns(file, entry_of)
        part = builder.finish(Origin("part"))
    assert_holds_the_tags_of_its_nodes(part)
    assert read_column(part, DESCRIPTION).drop_null().to_pylist() == ["The first page"]
    assert len(Tags(part)) < len(Tags(file))
