"""Changes that a real MediaWiki makes without a revision or a public log entry."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest
from servers import local_wiki
from wikis import write_dump

from benchmarks.wiki_edits import contents
from sixhop import Budget, Graph, InputError, Wiki, crawl_wiki, follow_wiki, update_from_wiki
from sixhop.cli import updates
from sixhop.edit.edits import Edits
from sixhop.edit.update import Update
from sixhop.store.writer import writing
from sixhop.sync import live

PAGES = {
    "A": "[[B]], [[Secret]], [[Hush]] and [[Fed]]. {{Box|unused=[[Later]]}}",
    "B": "[[C]] [[Category:Child]]",
    "C": "[[D]] {{Slow}}",
    "D": "The end.",
    "Secret": "[[D]]",
    "Hush": "#REDIRECT [[C]]",
    "Fed": "{{#fed:}}",
    "Category:Child": "[[Category:Parent]]",
    "Template:Box": "Nothing.",
    "Template:Slow": "Nothing yet.",
}
# Like Wikidata, `#fed` takes a link from outside the wiki. Files switch the queue's faults on.
SETTINGS = """<?php
$wgHooks['ParserBeforeInternalParse'][] = static function ( $parser, &$text ) {
    $text = str_replace( '{{#fed:}}', (string)@file_get_contents( __DIR__ . '/fed' ), $text );
};
if ( is_file( __DIR__ . '/lagging' ) ) $wgJobTypesExcludedFromDefaultQueue[] = 'refreshLinks';
$wgHooks['APIQuerySiteInfoStatisticsInfo'][] = static function ( &$counts ) {
    if ( is_file( __DIR__ . '/uncounted' ) ) $counts['jobs'] = 0;
};"""
SUPPRESS = (
    "$s = MediaWiki\\MediaWikiServices::getInstance(); foreach ( [%s] as $t )"
    " $s->getDeletePageFactory()->newDeletePage( $s->getWikiPageFactory()->newFromTitle("
    " MediaWiki\\Title\\Title::newFromText( $t ) ), $s->getUserFactory()->newFromName( 'Admin' ) )"
    "->setSuppress( true )->deleteUnsafe( '' );\n"
)


@pytest.fixture(scope="module")
def site(start_wiki, tmp_path_factory):
    file = write_dump(tmp_path_factory.mktemp("pages") / "pages.xml", PAGES)
    text = file.read_text().replace("<ns>0</ns>", "")
    file.write_text(text.replace("<text>", "<timestamp>2020-01-01T00:00:00Z</timestamp><text>"))
    wiki = start_wiki("en", file)
    (wiki.folder / "extra.php").write_text(SETTINGS)
    return wiki


def connect(site, **options):
    return Wiki(site.url, per_minute=1e6, cache="off", **options)


def imported(site, folder, pattern="*.sql.gz", **options):
    dump = local_wiki("dump", site.folder, folder)
    files = sorted(folder.joinpath(dump).glob(pattern))
    return Graph.from_files(*files, output=folder / "wiki.hop", **options)


def updated(site, graph, **options):
    with connect(site, **options) as wiki:
        update_from_wiki(graph, wiki)
    return Graph.open(graph.file)


def time_passes(site, hours, *graphs):
    """Move all that the wiki and the graphs have recorded into the past."""
    columns = {"revision": "rev_timestamp", "logging": "log_timestamp", "page": "page_touched"}
    shift = "UPDATE {0} SET {1} = DATE_FORMAT({1} - INTERVAL {2} HOUR, '%Y%m%d%H%i%s');"
    sql = "".join(shift.format(*each, hours) for each in columns.items())
    local_wiki("sql", site.folder, text=sql)
    for graph in graphs:
        edits = Edits(Graph.open(graph.file).numbered.links().file)
        times = {
            name: f"{datetime.fromisoformat(time) - timedelta(hours=hours):%Y-%m-%dT%H:%M:%SZ}"
            for name in ("as_of", "checked", "listed")
            if (time := getattr(edits.origin, name))
        }
        edits.origin = replace(edits.origin, **times)
        with writing(graph.file) as writer:
            Update(edits).save(writer)


def test_suppressed_pages_go_and_links_from_outside_come(site, tmp_path):
    tables, text = imported(site, tmp_path / "sql"), imported(site, tmp_path / "xml", "*.bz2")
    with connect(site) as wiki:
        crawl = crawl_wiki(wiki, "A", tmp_path / "crawl.hop").graph
    graphs = [updated(site, graph) for graph in (tables, text, crawl)]
    time_passes(site, 30, *graphs)
    local_wiki("maint", site.folder, "eval", text=SUPPRESS % "'Secret', 'Hush', 'Category:Child'")
    (site.folder / "fed").write_text("[[D]]")
    local_wiki("maint", site.folder, "purgeList", "--db-touch", text="Fed")
    local_wiki("maint", site.folder, "refreshLinks")

    short = updated(site, tables, budget=Budget(requests=5))
    assert "Secret" in short
    assert f"last checked whole {datetime.now(UTC) - timedelta(hours=30):%F}" in str(short.origin)
    tables, text, crawl = (updated(site, graph) for graph in graphs)
    assert contents(tables) == contents(imported(site, tmp_path / "sql2"))
    assert contents(text) == contents(imported(site, tmp_path / "xml2", "*.bz2"))
    assert contents(crawl)["all"] == contents(tables)["all"]
    assert tables.path("A", "D") == crawl.path("A", "D") == ["A", "Fed", "D"]
    assert "last checked" not in f"{text.origin} {crawl.origin}"


@pytest.mark.parametrize(("counted", "hours", "target"), [(True, 60, "A"), (False, 5, "B")])
def test_a_job_that_lags_is_not_missed(site, tmp_path, counted, hours, target):
    graph = updated(site, imported(site, tmp_path))
    for name in ["lagging"] + ["uncounted"] * (not counted):
        (site.folder / name).touch()
    site.edit("Template:Slow", f"[[{target}]]")
    time_passes(site, hours, graph)
    waiting = updated(site, graph)
    assert target not in waiting.links_from("C")
    assert ("last checked whole" in str(waiting.origin)) == counted
    (site.folder / "lagging").unlink()
    local_wiki("maint", site.folder, "runJobs")
    assert target in updated(site, graph).links_from("C")


def test_an_unseen_job_is_caught_however_late(site, tmp_path):
    (site.folder / "lagging").touch()
    (site.folder / "uncounted").touch()
    site.edit("Template:Slow", "[[Fed]]")
    graph = updated(site, imported(site, tmp_path))
    time_passes(site, 24 * 20, graph)
    assert "Fed" not in updated(site, graph).links_from("C")
    (site.folder / "lagging").unlink()
    local_wiki("maint", site.folder, "runJobs")
    time_passes(site, 24 * 20, graph)
    assert "Fed" in updated(site, graph).links_from("C")


def test_a_red_link_that_is_never_shown_turns_blue(site, tmp_path):
    time_passes(site, 30)
    graphs = [imported(site, tmp_path / str(text), "*.bz2", text=text) for text in (True, False)]
    graphs = [updated(site, graph) for graph in graphs]
    site.edit("Later", "New.")
    assert all("Later" in updated(site, graph).links_from("A") for graph in graphs)


def test_following_checks_daily(site, tmp_path, monkeypatch):
    with connect(site) as wiki:
        turns = follow_wiki(imported(site, tmp_path, "*.bz2"), wiki, every=0)
        first, second = islice(turns, 2)
        monkeypatch.setattr(live, "CHECK_EVERY", timedelta(0))
        third = next(turns)
    assert (second.origin.checked, second.requests) == (first.as_of, 2)
    assert (third.origin.checked, third.requests > 2) == (third.as_of, True)


def test_edits_from_tables_are_not_undone_unasked(site, tmp_path):
    with connect(site) as wiki:
        graph = crawl_wiki(wiki, "A", path := tmp_path / "crawl.hop").graph
        turns = follow_wiki(graph, wiki, every=0)
        next(turns)
        graph.updated(remove_nodes=["B"], output=path)
        stored = path.read_bytes()
        for undo in (
            lambda: next(turns),
            lambda: update_from_wiki(graph, wiki),
            lambda: crawl_wiki(wiki, "A", path),
        ):
            with pytest.raises(InputError, match=r"edited from tables.*--force"):
                undo()
        assert path.read_bytes() == stored
        words = ["-g", str(path), "--live", site.url, "--rate", "1e6", "--force"]
        updates.update.main(words, standalone_mode=False)
        assert path.read_bytes() != stored
        forced = crawl_wiki(wiki, "A", path, force=True)
    assert ("B" in forced.graph, forced.fetched) == (True, 0)
    assert "edited" not in str(forced.graph.origin)


def test_resuming_a_crawl_keeps_its_updates(site, tmp_path):
    with connect(site) as wiki:
        graph = crawl_wiki(wiki, "B", path := tmp_path / "crawl.hop", max_pages=2).graph
        site.edit("B", "[[C]] [[D]]")
        site.edit("C", "[[D]] [[B]]")
        update_from_wiki(graph, wiki)
        resumed = crawl_wiki(wiki, "B", path).graph
    assert (resumed.distance("B", "D"), resumed.distance("C", "B")) == (1, 1)
