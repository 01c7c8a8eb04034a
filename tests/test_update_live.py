"""Updates from a real MediaWiki that is edited, against the import of a fresh dump."""

from dataclasses import replace
from pathlib import Path

import pytest
from servers import local_wiki

import sixhop
from benchmarks.wiki_edits import Editor, contents, make_edits
from sixhop import Budget, BudgetError, Graph, InputError, Wiki
from sixhop.store.updating import writer
from sixhop.update import live
from sixhop.update.live import follow_wiki, update_from_wiki

SOURCES = {
    "sql": ("*.sql.gz", True),
    "xml": ("*.xml.bz2", True),
    "xml without text": ("*.xml.bz2", False),
    "both": ("*.[sx][qm]l.*", True),
}


def imported(dump, source, output=None):
    pattern, text = SOURCES[source]
    return Graph.from_files(*sorted(dump.glob(pattern)), text=text, output=output)


def connect(wiki, **options):
    return Wiki(wiki.url, per_minute=1e6, cache="off", **options)


def crawl(wiki, output):
    with connect(wiki) as connected:
        sixhop.crawl_wiki(connected, "Moon", output, depth=1)
    return Graph.open(output)


@pytest.fixture(scope="module")
def edited(start_wiki, tmp_path_factory):
    """The sample wiki after edits of every kind, with graphs from before and a dump from after."""
    wiki, folder = start_wiki("en", SAMPLE), tmp_path_factory.mktemp("edited")
    editor = Editor(imported(wiki.dump, "sql"), seed=1)
    make_edits(wiki.folder, editor.draw(13))
    before = Path(local_wiki("dump", wiki.folder, folder / "before"))
    make_edits(wiki.folder, editor.draw(39))
    return wiki, before, Path(local_wiki("dump", wiki.folder, folder / "after"))


SAMPLE = Path(sixhop.__file__).parent / "sample" / "sample.xml"


@pytest.mark.parametrize("source", SOURCES)
def test_an_updated_graph_equals_the_import_of_a_fresh_dump(edited, source, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "RENUMBER_AFTER", 1e9)
    wiki, before, after = edited
    graph, fresh = imported(before, source, tmp_path / "wiki.hop"), imported(after, source)
    with connect(wiki) as connected:
        first = update_from_wiki(graph, connected)
        assert contents(Graph.open(graph.file)) == contents(fresh) != contents(graph)
        again = update_from_wiki(graph, connected)
    assert (again.links_added, again.links_removed, again.nodes_added) == (0, 0, 0)
    assert contents(Graph.open(graph.file)) == contents(fresh)
    assert f"as of {again.as_of[:10]}" in str(Graph.open(graph.file).origin)
    assert first.requests < 52
