"""What a crawl keeps on disk, and what it leaves alone."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from crawls import START, levels_of

from sixhop import Graph, Rules
from sixhop.base.errors import InputError
from sixhop.crawl.outputs import Outputs
from sixhop.crawl.state import State
from sixhop.crawl.walk import Limits
from sixhop.store.info import LEVEL

STORED = Path(__file__).parents[1] / "stored"


def test_a_crawl_never_replaces_an_imported_graph(crawl, tmp_path):
    Graph.open("sample").save(tmp_path / "out.hop")
    with pytest.raises(InputError, match="--force"):
        crawl()
    assert len(Graph.open(tmp_path / "out.hop")) == 172


def test_the_state_of_another_crawl_is_refused(crawl, sample_wiki, tmp_path):
    avoided = tmp_path / "avoid.txt"
    avoided.write_text("Rome\n")
    rules = Rules(avoid=avoided)
    crawl(depth=0, rules=rules)
    assert crawl("cat", depth=0, rules=Rules(avoid="Rome", links="all")).fetched == 0
    with pytest.raises(InputError, match="a crawl from 'Cat'"):
        crawl("Zebra", rules=rules)
    with pytest.raises(InputError, match="a crawl of http"):
        crawl(url=sample_wiki.url, rules=rules)
    avoided.write_text("Zebra\n")
    for other in Rules(avoid=avoided), None, Rules(avoid="Rome", links="text"):
        with pytest.raises(InputError, match="other rules"):
            crawl(rules=other)


@pytest.mark.parametrize("name", ["out.hop", "out.hop.crawl", "plot.svg"])
def test_unrelated_files_are_left_alone(name, crawl, tmp_path):
    (tmp_path / name).write_text("A thesis\n" * 100)
    with pytest.raises(InputError, match=name):
        crawl(plot=tmp_path / "plot.svg")
    assert (tmp_path / name).read_text() == "A thesis\n" * 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 2", "newer sixhop"),
        ("PRAGMA application_id = 0", "not the state"),
        ("UPDATE pages SET marked = x'00'", "damaged"),
    ],
)
def test_an_unusable_state_is_refused(change, message, tmp_path):
    path = Path(shutil.copy(STORED / "crawl-1.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(change)
    with pytest.raises(InputError, match=message), State(path) as state:
        state.page(START)


def test_a_stored_state_of_version_1_gives_the_stored_graph(tmp_path):
    outputs = Outputs(tmp_path / "out.hop", None, Limits(None, None))
    shutil.copy(STORED / "crawl-1.sqlite", outputs.state)
    with State(outputs.state) as state:
        outputs.write(state)
    graph, stored = Graph.open(outputs.graph), Graph.open(STORED / "crawl-1.hop")
    assert levels_of(graph) == levels_of(stored)
    assert list(stored)[stored.numbered.column(LEVEL).to_pylist().index(0)] == START
    assert set(graph.to_networkx().edges) == set(stored.to_networkx().edges)
    assert graph.article(START).text == stored.article(START).text != ""
