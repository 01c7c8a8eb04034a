import re

import mwparserfromhell
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixhop.kernels.spans import Spans
from sixhop.sources.xml.pages import page_blocks, parse_pages
from sixhop.wiki.site import Site
from sixhop.wiki.wikitext import scan

FRAGMENTS = [
    *("[[", "]]", "[", "]", "|", "a", "b c", "é", "\n", "{{", "}}", "[[d]]", "[[e|", "<", ">"),
    *("<ref>", "</ref>", "<REF name=x>", "<ref/>", "<nowiki>", "</nowiki >", "<!--", "-->"),
]
markup = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


def targets(text):
    return scan(Spans.of([text])).targets.strings()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[a]]s [[B|label]] [[C#part|c]] [[#Top]] [[]]", ["a", "B", "C"]),
        ("[[O&#39;Brien]] [[A|one [two] three]] [[B|two\nlines]]", ["O&#39;Brien", "A", "B"]),
        ("[[File:x.png|thumb|A [[cat]] and a [[dog|hound]]]]", ["cat", "dog"]),
        ("<gallery>\nx.png|A [[cat]]\n</gallery>", ["cat"]),
        ("{{Infobox|a=[[A]]|b={{list|[[B|{{lang|b}}]]}}}}", ["A", "B"]),
        ("[[A\n]] [[{{B}}]] [[[C]]] [<nowiki/>[D]] [[E] ] [[F|never closed", []),
        ("[[A<!-- why -->|a]] [[B<!-- -->C]] [[D|<!-- [[E]] -->d]]", ["A", "D"]),
        ("<!-- [[A]] --> [[B]] <!--> [[C]]", ["B"]),
        ("<ref>[[A]]</ref> <Ref name='n'>[[B]]</REF > <ref name=n /> [[C]] <ref></ref>", ["C"]),
        ("<references>[[A]]</references> <preface>[[B]]</preface> 1 < 2 [[C]]", ["A", "B", "C"]),
        ("<nowiki>[[A]]</nowiki><pre>[[B]]</pre><math>[[C]]</math>", []),
        ('<syntaxhighlight lang="lua">[[A]] <!--</syntaxhighlight> [[B]]', ["B"]),
        ("<ref>[[A]] <nowiki>[[B]]</nowiki> [[C]]", ["A", "C"]),
    ],
)
def test_targets(text, expected):
    assert targets(text) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "A may be: ___DISAMBIG__", True),
        ("en", "{{Disambiguation}}", True),
        ("en", "{{ hndis \n|Smith, Ann}}", True),
        ("en", "{{disambiguation needed}} {{Other uses|Cat (disambiguation)}}", False),
        ("en", "<!-- {{dab}} --> <nowiki>__DISAMBIG__</nowiki> {{dp}}", False),
        ("fr", "{{Homonymie}}", True),
        ("ru", "{{Неоднозначность}}", True),
    ],
)
def test_disambiguation(language, text, expected):
    assert scan(Spans.of([text]), language).is_disambiguation.tolist() == [expected]


@pytest.mark.parametrize(
    "unit", ["[[", "[[a|", "[[&#", "{{", "{{ ", "<ref>", "<ref ", "<", "<a", "<pre></pr", "_"]
)
def test_markup_that_never_closes_is_scanned_once(unit):
    # In quadratic time this would take hours.
    assert targets(unit * 1_000_000 + " [[End]]") == ["End"]


def split_like_mediawiki(text):
    hidden = r"(?si)<!--.*?(?:-->|\Z)|<(ref|nowiki)(?=[\s/>])[^>]*?(?:/>|>(?:.*?</\1\s*>)?)"
    pieces = re.sub(hidden, "<>", text).split("[[")[1:]
    links = (re.match(r"(?s)([^][{}<>|\n]+)(?:\|.*?)?]]", piece) for piece in pieces)
    return [link[1] for link in links if link]


@given(markup.filter(lambda text: not re.search(r"\[\[[^][|]*<!--", text)))
def test_agrees_with_a_slow_reader(text):
    assert targets(text) == split_like_mediawiki(text)


@given(st.lists(markup, max_size=5))
def test_pages_do_not_affect_each_other(pages):
    together = scan(Spans.of(pages))
    alone = [targets(page) for page in pages]
    assert together.counts.tolist() == list(map(len, alone))
    assert together.targets.strings() == [target for page in alone for target in page]


def parsed_targets(text):
    code = mwparserfromhell.parse(text, skip_style_tags=True)
    footnotes = code.filter_tags(matches=lambda tag: tag.tag.lower() in ("ref", "includeonly"))
    hidden = {id(link) for tag in footnotes for link in tag.contents.filter_wikilinks()}
    galleries = code.filter_tags(matches=lambda tag: tag.tag.lower() in ("gallery", "imagemap"))
    shown = [str(link.title) for link in code.filter_wikilinks() if id(link) not in hidden]
    return shown + [target for tag in galleries for target in parsed_targets(str(tag.contents))]


@pytest.mark.parametrize("name", ["enwiki-table-markup.xml.bz2", "dbpedia-minidump-fr.xml.bz2"])
def test_agrees_with_mwparserfromhell(data, name):
    path = data / "xml" / name
    site = Site("wiki", namespaces=("Fichier",))
    texts = parse_pages(b"".join(page_blocks(path)), path, site).texts.strings()
    found = scan(Spans.of(texts))
    ours = np.split(found.targets.strings(), np.cumsum(found.counts)[:-1])
    assert found.targets.size > 500
    for text, spellings in zip(texts, ours, strict=True):
        expected = set(map(site.article_title, parsed_targets(text))) - {None}
        assert set(map(site.article_title, spellings)) - {None} == expected
