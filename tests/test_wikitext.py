import re
from collections import Counter

import mwparserfromhell
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sixhop.importers.xml.pages import page_blocks, parse_pages
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup.marked import links_in
from sixhop.mediawiki.markup.wikitext import render, scan
from sixhop.mediawiki.site import Site

SITE = Site.named("en")
FRAGMENTS = [
    *("[[", "]]", "[", "]", "|", "a", "b c", "é", "\n", "{{", "}}", "[[d]]", "[[e|", "<", ">"),
    *("<ref>", "</ref>", "<REF name=x>", "<ref/>", "<nowiki>", "</nowiki >", "<!--", "-->"),
]
markup = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


def targets(text):
    return scan(Spans.of([text]), SITE).targets.strings()


def shown(text, site=SITE):
    """Marked text with links as <target|words>, or as <~target|words> if they cannot be first."""
    [marked] = render(scan(Spans.of([text]), site), site).strings()
    return marked.translate({1: "<", 2: "|", 3: ">", 4: "<~"}).removesuffix("\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[a]]s [[B|label]] [[C#part|c]] [[#Top]] [[]]", ["a", "B", "C"]),
        ("[[O&#39;Brien]] [[A|one [two] three]] [[B|two\nlines]]", ["O&#39;Brien", "A", "B"]),
        ("[[File:x.png|thumb|A [[cat]] and a [[dog|hound]]]]", ["cat", "dog"]),
        ("<gallery>\nx.png|A [[cat]]\n</gallery>", ["cat"]),
        ("{{Infobox|a=[[A]]|b={{list|[[B|{{lang|b}}]]}}}}", ["A", "B"]),
        ("[[A\n]] [[{{B}}]] [[[C]]] [<nowiki/>[D]] [[E] ] [[F|never closed", []),
        ("[[A<!-- why -->|a]] [[B<!-- -->C]] [[D|<!-- [[E]] -->d]]", ["A", "BC", "D"]),
        ("[[Category:A]] [[de:B]] [[:File:C.png]] [[War: D]] [[en:E]]", ["War: D", "en:E"]),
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
    assert scan(Spans.of([text]), Site("wiki", language)).is_disambiguation.tolist() == [expected]


@pytest.mark.parametrize(
    "unit", ["[[", "[[a|", "[[&#", "{{", "{{ ", "<ref>", "<ref ", "<", "<a", "<pre></pr", "_"]
)
def test_markup_that_never_closes_is_scanned_once(unit):
    # In quadratic time this would take hours.
    assert targets(unit * 1_000_000 + " [[End]]") == ["End"]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        *(("{{nowrap|a", "}}"), ("{{a|[[b]]", "}}"), ("[[File:a.png|", "]]"), ("[[a|", "]]")),
        *(
            (unit, "")
            for unit in ("{{", "<b ", "[//", "&a", "'", "__A", "|| ", "[[a#]]", "({{a}};")
        ),
        *((unit, "") for unit in (" ", "\n", "=", "[[", ", ", ",{{a}}", "{{a|}}\n", "{{|", "__")),
    ],
)
def test_rendering_is_linear(opening, closing):
    assert "End|End>" in shown(f"{opening * 300_000}{closing * 300_000} [[End]]")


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
    together = scan(Spans.of(pages), SITE)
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
    found = scan(Spans.of(texts), site)
    ours = np.split(found.targets.strings(), np.cumsum(found.counts)[:-1])
    assert found.targets.size > 500
    for text, spellings in zip(texts, ours, strict=True):
        expected = set(map(site.article_title, parsed_targets(text))) - {None}
        assert set(map(site.article_title, spellings)) - {None} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One\ntwo.\n\nThree\n== Four ==\n* five\n#: six", "pOne two.\npThree\nhFour\nlfive\nlsix"),
        ("[[cat]]s, [[A#b|c]], [[D#e]], [[:F]]'s", "p<cat|cats>, <A|c>, <D|D#e>, <:F|F>'s"),
        ("[[a]]<nowiki/>s <nowiki>[[b]] {{c}}</nowiki>", "p<a|a>s [[b]] {{c}}"),
        ("'''A''' ''[[b]]'' [[c]] <i>[[d]]</i>", "pA <~b|b> <c|c> <~d|d>"),
        ("L'''[[a]]'' est [[b]]", "pL'<~a|a> est <b|b>"),
        ("&Eacute;&eacute;&nbsp;&#x41;&#1;&amp;lt; &x; 1 < 2", "pÉé A &lt; &x; 1 < 2"),
        ("__TOC__a<br/><span id=x>b</span><ref>c</ref><!-- d -->.", "pa b."),
        ("[https://example.org An example] [//example.org] [sic]", "pAn example [sic]"),
        ("[[wikt:a|b]] [[:Category:C]] [[#D|e]][[Category:F|g]][[fr:H]]", "pb Category:C e\ncF"),
        ("A [[File:B c.jpg|thumb|A [[d]]|90px]]cat.", "pA cat.\ngB c.jpg\ntA <d|d>"),
        ("[[File:A.png|[http://a.org B c]]] [[Bild:D.png|left]]", "gA.png\ntB c\ngD.png"),
        ("<gallery>\nFile:A.png|B\n</gallery>\nC", "gA.png\ntB\npC"),
        (
            "{| id=a\n|+B\n|-\n!C!!D\n|-\n|id=e|F||[[g|h]]\ni\n|}\nJ",
            "tB\ntC\ntD\ntF\nt<g|h>\nti\npJ",
        ),
        ("A <blockquote>B</blockquote> C {{quote|D}}", "pA\ntB\npC\ntD"),
        (":''For others, see [[a]].''\n:B", "nFor others, see <~a|a>.\nlB"),
        (
            "{{Infobox cat\n|image=A.jpg\n|born_in={{plainlist|\n*[[b]]\n*[[c]]}}\n|age=3}}\nD",
            "gA.jpg\niBorn in: <b|b>, <c|c>\npD",
        ),
        ("A{{efn|See [[b]].}} is\nc.\n==D==", "pA is c.\nvSee <b|b>.\nhD"),
        ("{{lang|fr|[[a]]}} {{Lang-de|b}} {{nowrap|1=c = d}}", "p<a|a> b c = d"),
        (
            "{{convert|5|ft|6|in|m}}, {{cvt|1|to|2|km|0}}, {{formatnum:3}}",
            "p5 ft 6 in, 1 to 2 km, 3",
        ),
        ("[[#A]] b\n c\n {{d}}e", "p#A b\ntc\npe"),
        ("[[A{{!}}b]] {{!}} [[C{{ ! }}d|e]]", "p<A|b> | <C|d|e>"),
        ("[[File:A.png|link=B c|alt=D|9px]]", "t<B c|B c>"),
        ("[[File:A.png|link=//b.org]][[File:C.png|link=|{{d|link=E}}]]", "gA.png\ngC.png"),
        ("[[File:A.png|alt=A [[b]]|link=C#d|E]]", "gA.png\nt<b|b>\nt<C|C>\ntE"),
        ("<gallery>\nA.png|alt=B|link=C|D [[e]]\n</gallery>", "gA.png\nt<C|C>\ntD <e|e>"),
        ("{|\n|A\n{{b}}\nC\n|-\n|D\n{{end}}\nE\n==F==", "tA\ntC\ntD\npE\nhF"),
        ('<div class="infobox"><div>A</div>B</div><div id=c>D</div>', "tA\ntB\npD"),
        ("{{Short description|A ''cat''}}\nB -{c}-", "dA cat\npB -{c}-"),
        ("A ({{x}}; {{y}}) is B ({{x}}; c, {{y}}) {{z}}, f() ; d", "pA is B (c), f() ; d"),
    ],
)
def test_marked_text(text, expected):
    assert shown(text) == expected


def test_one_script_variant_shows():
    text = "-{H|zh-cn:甲;zh-tw:乙}-是-{zh-hans:联邦州; zh-hant:邦}-的-{A|zh:一}--{[[二]]}--{三}-"
    assert shown(text, Site.named("zh")) == "p是联邦州的一<二|二>三"


def test_french_templates():
    text = "Le {{date|4|mai|1900}}, au {{XIXe siècle}}, {{unité|3|km}} {{Citation|a}}."
    assert shown(text, Site.named("fr")) == "pLe 4 mai 1900, au XIXe siècle, 3 km « a »."


RICH_FRAGMENTS = [
    *FRAGMENTS,
    *("{{lang|", "{{convert|", "{{Infobox|", "{{quote|", "1=", "=", "#", ":", "*", "''", "(", ")"),
    *("[[File:a.png|", "[[Category:", "[[f#", "{|", "|}", "|-", "||", "!", "<b ", "<table>", ";"),
    *("<br>", "[//a", "&#1;", "&", "\x01", "\x02", "\x08", "\t", " ", "a.png", "[[g]]", "[[h|i]]"),
    *("|link=", "|alt=", "{{!}}", "<gallery>", "</gallery>", "<div class=thumb>", "</div>"),
    *("{{short description|", "__", "-{", "}-"),
]
WORDS = r"[^\x00-\x1f]"
LINE = re.compile(rf"[plhtivngcd](?:{WORDS}|[\x01\x04]{WORDS}*\x02{WORDS}*\x03)+")


@settings(max_examples=1000)
@given(st.lists(st.lists(st.sampled_from(RICH_FRAGMENTS), max_size=30).map("".join), max_size=3))
def test_any_markup_gives_well_formed_text_with_the_same_links(pages):
    scanned = scan(Spans.of(pages), SITE)
    texts = render(scanned, SITE)
    for line in "".join(texts.strings()).split("\n")[:-1]:
        assert LINE.fullmatch(line)
    written, rendered = (
        Counter(map(SITE.article_title, links.targets.strings()))
        for links in (scanned, links_in(texts))
    )
    assert rendered == written
