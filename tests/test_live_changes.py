"""A live answer is true of the wiki now. These tests edit a real MediaWiki between questions."""

from dataclasses import replace
from itertools import count
from xml.sax.saxutils import escape

import pytest
from servers import local_wiki

from sixhop import Graph, InputError, Rules, UnknownNameError, Wiki, crawl_wiki
from sixhop.mediawiki.network import live_tags, status
from sixhop.mediawiki.site import Site

PAGES = {
    "A": "[[B]], [[Red]] and [[Alias]]. {{Box}}",
    "B": "[[C]]",
    "C": "[[D]]",
    "D": "The end.",
    "Alias": "#REDIRECT [[B]]",
    "Template:Box": "Nothing yet.",
    "Start": "[[Short]] or [[Long]].",
    "Short": "[[Goal]] [[Category:Small islands]] [[Category:Stubs]]",
    "Long": "The long way is by [[Longer]]. It is dull. [[Category:Roads of Rome]]",
    "Longer": "[[Goal]] [[Category:Roads of Rome]]",
    "Category:Small islands": "[[Category:Islands]]",
    "Category:Islands": "[[Category:Land]]",
    "Category:Land": "[[Category:Small islands]]",
    "Category:Stubs": "__HIDDENCAT__",
    "Goal": "The end.",
    "Fork": "[[Left]], [[Right]], [[Middle]] or [[Long]].",
    "Left": "[[Goal]] [[Category:Talk:Big firm]] [[Category:Talk:Big firms]]",
    "Right": "[[Goal]] [[Category:Talk:big FirM]] [[Category:Talk:Bigger]]",
    "Middle": "[[Goal]] [[Category:TALK:BIG FIRM]] [[Category:Tall]]",
    "Draft:Lore": "[[Goal]]",
    "Teller": "[[Draft:Lore]]",
}


@pytest.fixture(scope="module")
def site(start_wiki, tmp_path_factory):
    pages = "".join(
        f"<page><title>{title}</title><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"
        f"<text>{escape(text)}</text></revision></page>"
        for title, text in PAGES.items()
    )
    file = tmp_path_factory.mktemp("pages") / "pages.xml"
    file.write_text(
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{pages}</mediawiki>'
    )
    return start_wiki("en", file)


@pytest.fixture
def wiki(site, tmp_path, monkeypatch):
    monkeypatch.setattr(status, "BRIEFLY", status.JOBS_TAKE)
    return lambda **options: Wiki(
        site.url, **{"per_minute": 6e5, "cache": tmp_path / "cache"} | options
    )


@pytest.mark.parametrize("listed", [30, 0], ids=["listed", "tested"])
def test_tags_ban_to_a_depth_through_cycles(wiki, monkeypatch, listed):
    monkeypatch.setattr(live_tags, "MOST_REQUESTS_TO_LIST", listed)

    def distance(**rules):
        return wiki().distance("Start", "Goal", rules=Rules(**rules))

    depths = 0, 1, 2, 10**6
    assert [distance(avoid_tags="land", tag_depth=depth) for depth in depths] == [2, 2, 3, 3]
    assert distance(avoid_tags="Category:Stubs") == 3
    assert distance(only_tags="roads of rome") == 3
    assert distance(only_tags=["Islands", "Roads_of_Rome"], tag_depth=1) == 2
    assert distance(only_tags="Land") is None
    assert wiki().answer("Start", "Goal", rules=Rules(avoid_tags="Category:Stubs")).requests == 1


@pytest.mark.parametrize("listed", [500, 1])
def test_a_tag_means_every_spelling(wiki, monkeypatch, listed):
    monkeypatch.setattr(live_tags, "LISTED_PER_REQUEST", listed)
    assert wiki().distance("Fork", "Goal", rules=Rules(avoid_tags="talk:big firm")) == 3


def test_tags_and_descriptions_of_a_page(wiki):
    assert wiki().tags("Short") == ["Small islands"]
    assert wiki().complete_tags("s") == {"Small islands": 1}
    assert next(iter(wiki().complete_tags())) == "Roads of Rome"
    assert wiki().complete_tags("[") == {}
    assert wiki().description("Long") == "The long way is by Longer."
    for tag, hint in ("Islnds", "Did you mean 'Islands'"), ("A|B", "No tag"), ("", "No tag"):
        with pytest.raises(InputError, match=hint):
            wiki().path("Start", "Goal", rules=Rules(avoid_tags=tag))


def test_a_crawl_keeps_tags_and_obeys_them(wiki, tmp_path):
    rules = Rules(avoid_tags="Islands", tag_depth=1, max_distance=2)
    graph = crawl_wiki(wiki(), "Start", tmp_path / "out.hop", rules=rules).graph
    assert (sorted(graph), graph.tags("Long")) == (["Long", "Longer", "Start"], ["Roads of Rome"])
    with pytest.raises(InputError, match=r"other rules.*--force"):
        crawl_wiki(wiki(), "Start", tmp_path / "out.hop")
    assert len(crawl_wiki(wiki(), "Start", tmp_path / "out.hop", force=True).graph) == 5


def test_every_kind_of_change_shows_at_once(site, wiki, tmp_path):
    crawl = crawl_wiki(wiki(), "A", tmp_path / "crawl.hop").graph
    lasting, turn = wiki(cache="off"), count()

    def distances():
        wikis = wiki(), lasting, wiki(graph=crawl, cache=tmp_path / f"cache{next(turn)}")
        return {each.distance("A", "D") for each in wikis}

    assert distances() == {3}
    assert "with the pages in" in str(wiki(graph=crawl).origin)
    before = len(site.requests())
    assert wiki().answer("A", "D").requests == len(site.requests()) - before == 1
    with pytest.raises(UnknownNameError):
        wiki().resolve("Red")
    site.edit("Red", "[[D]]")
    assert (distances(), wiki().resolve("Red")) == ({2}, "Red")
    assert "with the pages in" not in str(wiki(graph=crawl).origin)
    (tmp_path / "doomed").write_text("Red")
    local_wiki("maint", site.folder, "deleteBatch", tmp_path / "doomed")
    assert distances() == {3}
    site.edit("Alias", "#REDIRECT [[C]]")
    assert distances() == {2}
    site.edit("Template:Box", "[[D]]")
    assert distances() == {1}
    resumed = crawl_wiki(wiki(), "A", tmp_path / "crawl.hop").graph
    assert resumed.origin.as_of == crawl.origin.as_of
    assert wiki(graph=resumed).distance("A", "D") == 1


def test_older_data_is_an_option_and_gives_its_age(site, wiki):
    assert "live at" in str(wiki(cache_seconds=3600).answer("D", "C").origin)
    assert "live" not in str(wiki().answer("D", "C").origin)
    assert "live at" in str(wiki().answer("Longer", "Long").origin)
    assert (again := wiki()).distance("Longer", "Long") is None
    assert "cached" in str(again.origin)
    site.edit("D", "[[C]]")
    old = wiki(cache_seconds=3600).answer("D", "C")
    assert (old.distance, old.requests, "live" in str(old.origin)) == (None, 0, False)
    assert " s ago" in str(old.origin)
    assert wiki().distance("D", "C") == 1


def test_only_a_wiki_that_was_long_quiet_and_shows_its_jobs_is_trusted_for_long(site):
    seen = replace(Wiki(site.url, cache="off").api.check(), changed="2030-01-01T00:00:00Z", jobs=0)
    soon, later = (replace(seen, now=f"2030-01-0{at}Z") for at in ("1T00:00:30", "3T09:00:00"))
    assert soon.confirms(seen.state, "2030-01-01T00:00:10Z")
    assert not later.confirms(seen.state, "2030-01-01T05:00:00Z")
    assert later.confirms(seen.state, quiet := "2030-01-03T00:00:00Z")
    assert not replace(later, jobs=2).confirms(seen.state, quiet)
    assert not replace(later, api_url=Site.named("mt").article_url).confirms(seen.state, quiet)


def test_a_change_from_wikidata_ends_the_cache(site, wiki):
    assert wiki().distance("Goal", "B") is None
    sql = """INSERT INTO pagelinks (pl_from, pl_from_namespace, pl_target_id)
        SELECT page_id, 0, lt_id FROM page, linktarget WHERE page_title = 'Goal' AND lt_title = 'B';
        INSERT INTO recentchanges
        (rc_timestamp, rc_actor, rc_title, rc_comment_id, rc_type, rc_source)
        SELECT DATE_FORMAT(UTC_TIMESTAMP(), '%Y%m%d%H%i%s'), 1, 'Goal', 1, 5, 'wb'"""
    local_wiki("sql", site.folder, text=sql)
    assert wiki().distance("Goal", "B") == 1
    site.edit("Goal", "The end, again.")


def test_a_dump_goes_around_a_link_that_is_gone(site, wiki):
    dump, text = Graph.from_files(*site.dump.glob("*.sql.gz")), Rules(links="text")
    assert wiki(graph=dump).answer("Start", "Goal", why=True, rules=text).exact
    site.edit("Short", "No more.")
    dated = wiki(graph=dump).answer("Start", "Goal")
    assert (dated.distance, dated.exact, "2027-01-01" in str(dated.origin)) == (2, True, True)
    for options in {"why": True}, {"rules": text}, {"why": True, "rules": text}:
        answer = wiki(graph=dump).answer("Start", "Goal", **options)
        assert (answer.paths, answer.exact) == ([["Start", "Long", "Longer", "Goal"]], False)
    assert not wiki(graph=dump).path("Start", "Goal", rules=text).exact
    assert not wiki(graph=dump).answer("Short", "Goal", why=True).exact
    assert wiki(graph=dump).answer("Long", "Goal", why=True).exact


def test_a_graph_of_another_wiki_is_refused_unless_it_is_called_a_mirror(wiki, tmp_path):
    (tmp_path / "links.tsv").write_text("A\tB\n")
    other = Graph.from_files(tmp_path / "links.tsv", wiki="simple")
    with pytest.raises(InputError, match=r"not a graph of the wiki enwiki.*--same-wiki"):
        wiki(graph=other).path("A", "B")
    assert wiki(graph=other, same_wiki=True).path("A", "B") == ["A", "B"]
    ours = wiki().api.check()
    assert ours.is_of(Site("copy", article_url=ours.site.article_url))
    assert not ours.is_of(Site("enwiki", "en", "https://other.invalid/wiki/"))


def test_no_disambiguation_needs_a_wiki_that_marks_some(wiki):
    with pytest.raises(InputError, match="marks no disambiguation"):
        wiki().path("A", "B", rules=Rules(no="disambiguation"))


def test_content_namespaces_are_the_wikis_own(site, wiki, tmp_path):
    assert wiki().path("Teller", "Goal") is None
    (site.folder / "extra.php").write_text("<?php $wgContentNamespaces[] = 118;")
    path = ["Teller", "Draft:Lore", "Goal"]
    assert wiki().path("Teller", "Goal") == path
    assert "Draft:Lore" in wiki().links_to("Goal")
    assert crawl_wiki(wiki(), "Teller", tmp_path / "out.hop").graph.path("Teller", "Goal") == path
