"""Updates from a real MediaWiki that is edited, against the import of a fresh dump."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

import pytest
from servers import local_wiki

import sixhop
from benchmarks.wiki_edits import Editor, contents, make_edits
from sixhop import Budget, BudgetError, Graph, InputError, Wiki
from sixhop.base import progress
from sixhop.cli import progress_display, updates
from sixhop.edit.edits import Edits
from sixhop.edit.update import Update
from sixhop.store.writer import writing
from sixhop.sync import live
from sixhop.sync.live import follow_wiki, update_from_wiki

SAMPLE = Path(sixhop.__file__).parent / "sample" / "sample.xml"
SOURCES = {
    "sql": ("*.sql.gz", True),
    "xml": ("*.xml.bz2", True),
    "xml without text": ("*.xml.bz2", False),
    "both": ("*.[sx][qm]l.*", True),
}


def imported(dump, source, output=None):
    pattern, text = SOURCES[source]
    return Graph.from_files(*sorted(dump.glob(pattern)), text=text, output=output)


@pytest.fixture(autouse=True)
def by_history_alone(monkeypatch):
    """A check of the whole graph would make up for anything that the history missed."""
    monkeypatch.setattr(live, "CHEAP_CHECK", 0)
    monkeypatch.setattr(live, "CHECK_EVERY", timedelta.max)


def connect(wiki, **options):
    return Wiki(wiki.url, per_minute=1e6, cache="off", **options)


@pytest.fixture(scope="module")
def edited(start_wiki, tmp_path_factory):
    """The sample wiki after edits of every kind, with graphs from before and a dump from after."""
    wiki, folder = start_wiki("en", SAMPLE), tmp_path_factory.mktemp("edited")
    editor = Editor(imported(wiki.dump, "sql"), seed=1)
    make_edits(wiki.folder, editor.draw(14))
    before = Path(local_wiki("dump", wiki.folder, folder / "before"))
    with connect(wiki) as connected:
        sixhop.crawl_wiki(connected, "Moon", wiki.folder / "crawl.hop", max_pages=80)
    make_edits(wiki.folder, editor.draw(56))
    return wiki, before, Path(local_wiki("dump", wiki.folder, folder / "after"))


@pytest.mark.parametrize("source", SOURCES)
def test_an_updated_graph_equals_the_import_of_a_fresh_dump(edited, source, tmp_path, monkeypatch):
    monkeypatch.setattr("sixhop.edit.update.RENUMBER_AFTER", 1e9)
    wiki, before, after = edited
    graph, fresh = imported(before, source, tmp_path / "wiki.hop"), imported(after, source)
    with connect(wiki) as connected:
        first = update_from_wiki(graph, connected)
        assert contents(Graph.open(graph.file)) == contents(fresh) != contents(graph)
        version = Graph.open(graph.file).numbered.fingerprint
        monkeypatch.setattr(live, "CHEAP_CHECK", 20)
        again = update_from_wiki(graph, connected)
    assert Graph.open(graph.file).numbered.fingerprint == version != graph.numbered.fingerprint
    assert (again.links_added, again.links_removed, again.nodes_added) == (0, 0, 0)
    assert contents(Graph.open(graph.file)) == contents(fresh)
    assert f"as of {again.as_of[:10]}" in str(Graph.open(graph.file).origin)
    assert first.requests < 30
    assert first.titles < len(graph) / 2


def test_a_crawl_gets_the_links_that_its_pages_have_now(edited, tmp_path):
    wiki, _, after = edited
    crawled, fresh = Graph.open(wiki.folder / "crawl.hop"), imported(after, "sql")
    with connect(wiki) as connected:
        done = update_from_wiki(crawled, connected, output=(path := tmp_path / "crawl.hop"))
    assert Graph.open(crawled.file).origin == crawled.origin
    updated = Graph.open(path)
    assert done.links_added + done.links_removed
    assert contents(updated)["all"] == contents(fresh.subgraph(updated))["all"]
    assert (updated.origin.partial, done.nodes_added) == (True, 0)


def test_a_graph_made_in_python_keeps_to_its_own_pages(edited, tmp_path):
    wiki, before, _ = edited
    old = imported(before, "sql")
    chosen = Graph.from_edges(["Moon"], ["Earth"])
    chosen.save(tmp_path / "chosen.hop")
    with connect(wiki, same_wiki=True) as connected:
        done = update_from_wiki(
            Graph.open(tmp_path / "chosen.hop"), connected, since=old.origin.as_of
        )
    assert (done.nodes_added, len(Graph.open(tmp_path / "chosen.hop"))) == (0, 2)


def test_an_update_past_the_budget_changes_nothing(edited, tmp_path):
    wiki, before, _ = edited
    graph = imported(before, "sql", tmp_path / "wiki.hop")
    stored = graph.file.read_bytes()
    with connect(wiki, budget=Budget(requests=5)) as connected:
        for output in (None, tmp_path / "new.hop"):
            with pytest.raises(BudgetError, match=r"pages have changed.*sixhop get"):
                update_from_wiki(graph, connected, output=output)
    assert graph.file.read_bytes() == stored
    assert [*tmp_path.glob("*.hop")] == [graph.file]


def test_finished_steps_survive_an_interruption(edited, tmp_path, monkeypatch):
    wiki, before, after = edited
    graph, save = imported(before, "both", tmp_path / "wiki.hop"), Update.save

    def save_and_stop(update, writer):
        save(update, writer)
        raise KeyboardInterrupt

    monkeypatch.setattr(live, "TITLES_PER_SAVE", 20)
    with connect(wiki) as connected:
        monkeypatch.setattr(Update, "save", save_and_stop)
        with pytest.raises(KeyboardInterrupt):
            update_from_wiki(graph, connected)
        monkeypatch.setattr(Update, "save", save)
        halfway = Graph.open(graph.file)
        assert halfway.origin.as_of > graph.origin.as_of
        update_from_wiki(graph, connected)
    assert (
        contents(Graph.open(graph.file)) == contents(imported(after, "both")) != contents(halfway)
    )


def test_a_graph_without_a_time_needs_since(edited, tmp_path):
    wiki, before, after = edited
    edits = Edits(imported(before, "sql").numbered.links().file)
    edits.origin = replace(edits.origin, date=None, as_of=None)
    with writing(tmp_path / "wiki.hop") as writer:
        graph = Graph(Update(edits).save(writer))
    with connect(wiki) as connected:
        for since, message in ((None, "--since"), ("May", "not a time"), ("2999-01-01", "future")):
            with pytest.raises(InputError, match=message):
                update_from_wiki(graph, connected, since=since)
        update_from_wiki(graph, connected, since=datetime.now(UTC))
    assert contents(Graph.open(graph.file)) == contents(imported(after, "sql"))


def test_a_graph_of_another_wiki_is_refused(edited, tmp_path):
    Graph.from_edges(["a"], ["b"]).save(path := tmp_path / "other.hop")
    with connect(edited[0]) as connected, pytest.raises(InputError, match="not a graph of"):
        update_from_wiki(Graph.open(path), connected, since="2020-01-01")


def test_the_command_says_what_it_waits_for(edited, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress_display, "NOTICEABLE_SECONDS", 0)
    wiki, before, _ = edited
    graph = imported(before, "sql", tmp_path / "wiki.hop")
    with progress.reporting(progress_display.ProgressDisplay()):
        words = ["-g", str(graph.file), "--live", wiki.url, "--rate", "1e6"]
        updates.update.main(words, standalone_mode=False)
    shown = capsys.readouterr()
    for doing in ("Requests to the wiki", "Changed titles: ", "Reading pages"):
        assert doing in shown.err
    assert str(Graph.open(graph.file).origin) in shown.out


def test_following_reads_only_what_is_new(edited, tmp_path):
    wiki, before, _ = edited
    graph = imported(before, "sql", tmp_path / "wiki.hop")
    with connect(wiki) as connected:
        first, second = islice(
            follow_wiki(graph, connected, output=tmp_path / "new.hop", every=0), 2
        )
    assert (first.titles > 30, second.titles, second.requests) == (True, 0, 2)
    assert contents(Graph.open(tmp_path / "new.hop")) == contents(imported(edited[2], "sql"))


def test_following_starts_again_from_a_graph_that_was_imported_meanwhile(edited, tmp_path):
    wiki, before, after = edited
    with connect(wiki) as connected:
        turns = follow_wiki(imported(before, "sql", path := tmp_path / "g.hop"), connected, every=0)
        next(turns)
        imported(before, "sql", path)
        next(turns)
    assert contents(Graph.open(path)) == contents(imported(after, "sql"))
