"""MediaWiki XML dumps: real ones of every schema, and small ones written here."""

import bz2
import gzip
from collections import Counter
from dataclasses import replace
from xml.sax.saxutils import escape

import numpy as np
import pytest

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.importers.sql import SqlDump, read_sql
from sixhop.importers.xml import XmlDump, read_xml, recognises
from sixhop.importers.xml import pages as xml_pages
from sixhop.importers.xml.completeness import doubt
from sixhop.mediawiki.site import Site
from sixhop.store.builder import Builder
from sixhop.store.columns.texts import Texts
from sixhop.store.info import DISAMBIGUATION
from sixhop.store.links.link_set import LinkSet
from sixhop.store.names.index import Names
from sixhop.store.origin import Origin

LATGALIAN = "sql/ltgwiki/ltgwiki-20270101-pages-articles.xml.bz2"


def build(*paths, text=True):
    dump = XmlDump.of(paths, whole=True)
    with Builder() as builder:
        read_xml(dump, builder, dump.site or Site("wiki"), text=text)
        return builder.finish(Origin("test"))


def links(built, link_set="text"):
    name = Names(built).name
    blocks = LinkSet(built, link_set).blocks()
    return {(name(a), name(b)) for block in blocks for a, b in np.transpose(block).tolist()}


def meanings(built):
    """Map each title and redirect to its article."""
    names = Names(built)
    spellings = [names.strings[entry] for entry in range(built.info.nodes + built.info.aliases)]
    return {spelling: names.name(names.node(spelling)) for spelling in spellings}


def disambiguations(built):
    flagged = built.flagged(DISAMBIGUATION)
    return set(map(Names(built).name, flagged.tolist()))


def texts(built):
    return {Names(built).name(node): Texts(built)[node] for node in range(built.info.nodes)}


def first_links(built):
    name, targets = Names(built).name, built.array("first.links", np.int32).tolist()
    return {name(node): name(target) for node, target in enumerate(targets) if target >= 0}


def page(title, *revisions):
    texts = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in revisions)
    return f"<page><title>{title}</title><ns>0</ns>{texts}</page>\n"


def dump_of(*pages, wiki="testwiki", case="first-letter"):
    info = f"<siteinfo><dbname>{wiki}</dbname><case>{case}</case></siteinfo>"
    return f'<mediawiki xmlns="urn:export">{info}{"".join(pages)}</mediawiki>\n'.encode()


def write(path, content):
    path.write_bytes(bz2.compress(content) if path.suffix == ".bz2" else content)
    return path


TWO_PAGES = dump_of(page("Ä", "[[b]]"), page("B", "[[ä]]"))


def test_xml_and_sql_of_one_wiki_agree(data):
    from_xml, dump = build(data / LATGALIAN), XmlDump.of([data / LATGALIAN])
    with Builder() as builder:
        read_sql(SqlDump.of(sorted((data / "sql/ltgwiki").glob("*.sql.gz"))), builder)
        read_xml(dump, builder, dump.site, pages=False)
        both = builder.finish(Origin("test"))
    assert (both.info.nodes, both.info.links, both.info.aliases) == (931, 7880, 141)
    assert meanings(from_xml) == meanings(both)
    assert links(from_xml) == links(both, "text")
    assert links(both, "text") < links(both, "all")
    assert len(links(both, "text")) > both.info.links / 4


@pytest.mark.parametrize(
    "name", [LATGALIAN, "xml/odd-titles.xml", "xml/dbpedia-minidump-fr.xml.bz2"]
)
def test_the_links_are_the_same_without_text(data, name):
    with_text, without = build(data / name), build(data / name, text=False)
    assert (replace(with_text.info, has_text=False, has_first_links=False), links(with_text)) == (
        without.info,
        links(without),
    )
    assert not without.info.has_text


def test_first_links_skip_what_a_reader_would(tmp_path):
    lead = ":''See [[B]].''\n{{Infobox|x=[[B]]}}\nA ([[B]]) is ''[[B]]'', [[red]], [[a]] or [[c]]."
    dump = dump_of(page("A", lead), page("B", "* [[A]]"), page("C", "{|\n| [[A]]\n|}"))
    assert first_links(build(write(tmp_path / "dump.xml", dump))) == {"A": "C", "B": "A"}


def test_odd_titles(data):
    built = build(data / "xml/odd-titles.xml")
    titles = meanings(built)
    from_cat = {target for source, target in links(built) if source == "Cat"}
    assert from_cat >= {"Mammal", "Éclair", "AC/DC", "C++", "What?", "100% Love", "A&B", "東京"}
    assert from_cat >= {"Star Trek: Voyager", 'O\'Brien "Q"', "Back\\slash", "X),(y", "ß"}
    assert not from_cat & {"Book", "Cat", "Philosophy"}
    assert [titles[alias] for alias in ("Kitty", "Double", "Sect")] == ["Cat", "Cat", "Mammal"]
    assert not titles.keys() & {"Loop A", "Cross", "Iw", "Broken", "Portal:Cats", "Category:Pets"}
    assert disambiguations(built) == {"Mercury"}


@pytest.mark.parametrize(
    ("name", "wiki", "date", "article"),
    [
        ("bgwiki-latest-*", "bgwiki", None, "Григориански календар"),
        ("enwiki-latest-*", "enwiki", None, "Anarchism"),
        ("enwiki-table-markup.*", None, None, "Constructive vote of no confidence"),
        ("frwiki-20101103-*", "frwiki", "2010-11-03", "Antoine Meillet"),
    ],
)
def test_real_dumps(data, name, wiki, date, article):
    [path] = (data / "xml").glob(name)
    dump = XmlDump.of([path])
    assert recognises(streams.head(path))
    assert (dump.wiki, dump.date) == (wiki, date)
    assert meanings(build(path))[article] == article


def test_the_site_comes_from_siteinfo(data):
    site = XmlDump.of([data / "xml/smallwiki-latest-pages-articles.xml.bz2"]).site
    assert (site.name, site.language, site.main_page) == ("ltgwiki", "ltg", "Suoku puslopa")
    assert site.url("Rēzekne") == "https://ltg.wikipedia.org/wiki/R%C4%93zekne"
    assert site.article_title("medeja:A.png") is None
    assert XmlDump.of([data / "xml/odd-titles.xml"]).site is None


@pytest.mark.parametrize(
    "encode",
    [
        gzip.compress,
        lambda xml: bz2.compress(xml[:100]) + bz2.compress(xml[100:]),
        lambda xml: xml.decode().encode("utf-16"),
        lambda xml: b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- note -->\n' + xml,
    ],
)
def test_every_encoding_gives_the_same_links(tmp_path, encode):
    assert links(build(write(tmp_path / "dump", encode(TWO_PAGES)))) == {("Ä", "B"), ("B", "Ä")}


def test_the_block_size_changes_nothing(data, monkeypatch):
    expected = build(data / LATGALIAN)
    monkeypatch.setattr(streams, "BLOCK_BYTES", 5000)
    built = build(data / LATGALIAN)
    assert (built.info, links(built)) == (expected.info, links(expected))


def test_only_the_last_revision_counts(tmp_path):
    dump = dump_of(page("A", "#REDIRECT [[B]]", "[[C]]"), page("B", "[[A]]", ""), page("C"))
    assert links(build(write(tmp_path / "history.xml", dump))) == {("A", "C")}


def test_a_wiki_that_does_not_capitalise(tmp_path):
    dump = dump_of(
        page("a", "[[cat]] [[dog]]"), *map(page, ["cat", "Cat", "Dog"]), case="case-sensitive"
    )
    assert links(build(write(tmp_path / "dump.xml", dump))) == {("a", "cat")}


def test_a_link_that_is_not_utf8_leads_nowhere(tmp_path):
    dump = dump_of(page("A", "[[b]] [[X]] [[aX]] [[Category:X]] {{shortdesc|X}}"), page("B"))
    assert links(build(write(tmp_path / "a.xml", dump.replace(b"X", b"\xff\xc3")))) == {("A", "B")}


def test_links_cross_parts(tmp_path):
    first = write(tmp_path / "1.xml", dump_of(page("A", "[[to_b#c]]")))
    second = write(tmp_path / "2.xml", dump_of(page("To b", "#redirect: [[b]]"), page("B")))
    empty = write(tmp_path / "3.xml", dump_of())
    assert links(build(first, second, empty)) == {("A", "B")}


@pytest.mark.parametrize(
    ("kept", "left", "is_doubted"),
    [
        (["pages-articles.xml"], ["pages-articles.xml.bz2", "stub-articles.xml"], False),
        (
            ["pages-articles.xml"],
            ["pages-articles-multistream.xml", "pages-meta-current.xml"],
            False,
        ),
        (["pages-articles-multistream.xml"], ["pages-articles1.xml-p1p9"], False),
        (["pages-articles-multistream.xml"], ["pages-articles-multistream-index.txt"], False),
        (
            ["pages-articles1.xml-p1p9", "pages-articles2.xml-p10p20"],
            ["pages-articles-multistream1.xml-p1p9"],
            True,
        ),
        (["pages-articles1.xml-p1p9", "pages-articles3.xml-p21p30"], [], True),
        (["pages-articles1.xml-p1p9"], [], True),
    ],
)
def test_one_copy_of_a_dump_is_read(tmp_path, kept, left, is_doubted):
    paths = [write(tmp_path / f"testwiki-20260101-{name}", TWO_PAGES) for name in kept + left]
    dump = XmlDump.of(paths)
    assert Counter(dump.paths) == Counter(paths[: len(kept)])
    assert (dump.date, bool(doubt(dump.paths, whole=False))) == ("2026-01-01", is_doubted)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.xml": TWO_PAGES, "b.xml": dump_of(wiki="frwiki")}, "different wikis.*frwiki"),
        ({"a-20260101-x.xml": TWO_PAGES, "a-2026-02-01-x.xml": TWO_PAGES}, "different dates"),
        ({"a-20260101-stub-articles.xml": TWO_PAGES}, "no article text"),
        ({"a.xml": b"<html><mediawiki>"}, "not a MediaWiki XML dump"),
        ({"a.xml": TWO_PAGES.replace(b"</title>", b"</name>")}, "a.xml is cut off or damaged"),
        ({"a.xml": TWO_PAGES.replace(b">B<", b">\xff<")}, "a.xml is cut off or damaged"),
        ({"a.xml": dump_of(page(""))}, "has no title"),
        ({"a.xml": dump_of(page("<b>" * 1000 + "</b>" * 1000))}, "damaged"),
        ({"a.xml": b'<!DOCTYPE mediawiki [<!ENTITY e "A">]>' + dump_of(page("&e;"))}, "a.xml"),
    ],
)
def test_bad_input(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        build(*(write(tmp_path / name, content) for name, content in files.items()))


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress])
def test_a_file_cut_anywhere_is_an_error(tmp_path, compress):
    whole = compress(TWO_PAGES.rstrip())
    for size in range(0, len(whole) - 1, 7):
        with pytest.raises(InputError, match=r"cut\.xml"):
            build(write(tmp_path / "cut.xml", whole[:size]))


def test_a_real_dump_that_stops_between_pages_is_an_error(data):
    with pytest.raises(InputError, match=r"testdata_ja\.bz2 is cut off"):
        build(data / "xml/wp2txt-testdata_ja.bz2")


def test_an_oversized_page_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 100)
    monkeypatch.setattr(xml_pages, "MAX_PAGE_BYTES", 1000)
    with pytest.raises(InputError, match="without history"):
        build(write(tmp_path / "history.xml", dump_of(page("A", *["text"] * 500))))
