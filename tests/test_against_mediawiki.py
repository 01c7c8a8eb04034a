"""Links, first links and categories read from wikitext, beside those of a real MediaWiki."""

import random
import re
from datetime import timedelta

import httpx2 as httpx
import mwparserfromhell
import pytest

from sixhop import Graph, Wiki
from sixhop.importers.xml import XmlDump
from sixhop.importers.xml.pages import page_blocks, parse_pages
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked, wikitext
from sixhop.mediawiki.markup.html import read_page
from sixhop.mediawiki.site import Site
from sixhop.sync import live
from sixhop.sync.live import update_from_wiki

SITE = Site.named("en")
GENERATED_PAGES = 120
PAGES_PER_SAMPLE = 12
LONGEST_PAGE = 12_000  # MediaWiki takes seconds over a long one.

# Each @ becomes a new title, and each ~ another of the phrases.
PHRASES = [
    *("word", "two words,", "~ ~", "~ and ~", "(~)", "（~）", "<b>~</b>", "<span id=a>~</span>"),
    *("[[@]]", "[[@]]s", "[[@|label]]", "[[:@]]", "[[ @_x ]]", "[[@#part|label]]", "[[#part]]"),
    *("[[@{{!}}label]]", "[[@&amp;x]]", "[[@%26x]]", "[[@|a [b] c]]", "[[@ (x)]]", "[[@: x]]"),
    *("''[[@]]''", "'''[[@]]'''", "'''''[[@]]'''''", "<i>[[@]]</i>", "[[@<!-- x -->]]"),
    *("<!-- [[@]] -->", "<nowiki>[[@]]</nowiki>", "[<nowiki/>[@]]", "[[@{x]]", "[[@] ]"),
    *("[[Help:@]]", "[[:Category:@]]", "[[category:@]]", "[[Category: @_x|key]]", "[[Talk:@|x]]"),
    *("[https://example.org/a_(b label]", "<includeonly>[[@]]</includeonly>", "a<br>~"),
    *("[[ Category : @ ]]", "[[category_:@]]", "[[: Category :@]]", "[[Help :@]]"),
    *("[[Category:{{PAGENAME}} @]]", "[[{{ FULLPAGENAME }} @]]", "[[@{{BASEPAGENAMEE}}|label]]"),
    *("<noinclude>~</noinclude>", "__NOTOC__", "&nbsp;~"),
]
BLOCKS = [
    *(
        "~ ~",
        "~ ~\n~",
        "* ~\n* ~",
        "# ~",
        ": ~ x",
        "== ~ ==",
        " x ~",
        "[[#part]] ~",
        "----",
        "<pre>[[@]]</pre>",
    ),
    *("{|\n! ~\n|-\n| x ~ || ~\n|}", "{| class=a\n| id=b | ~\n{|\n| ~\n|}\n|}"),
    *('<div class="infobox">~<div>~</div>~</div>', '<div style="float: right">\n~\n</div>'),
    *("<div>\n\n~\n\n</div>", "<blockquote>~</blockquote>", "<table><tr><td>~</td></tr></table>"),
    *("[[File:A.png|thumb|A [[@]] and [[@|b]]]]", "[[File:A.png|thumb|link=@|alt=[[@]]|A [[@]]]]"),
    *("<gallery>\nA.png|alt=x|A [[@]]\n</gallery>", "[[File:A.png|thumb|link=//example.org]]"),
]


def generated_page(seed):
    choose, numbers = random.Random(seed), iter(range(10_000))
    # Each line opens with a word. A space after something invisible would make it preformatted.
    text = re.sub("(?m)^~", "So ~", "\n\n".join(choose.choices(BLOCKS, k=5)))
    while "~" in text:
        text = text.replace("~", choose.choice(PHRASES), 1)
    return re.sub("@", lambda _: f"{choose.choice('tTé')}{next(numbers)}", text)


def first_candidate(marked_texts, site):
    links = marked.links_in(marked_texts)
    titles = map(site.article_title, links.targets.take(links.candidates).strings())
    return next(filter(None, titles), None)


def ours(text):
    scanned = wikitext.scan(Spans.of([text]), SITE, Spans.of(["Page"]))
    return {
        "links": set(map(SITE.article_title, scanned.targets.strings())) - {None},
        "categories": set(map(SITE.category_name, scanned.categories.texts.strings())),
        "first link": first_candidate(wikitext.render(scanned, SITE), SITE),
    }


@pytest.fixture(scope="module")
def theirs(sample_wiki):
    site = Site.named(sample_wiki.url)

    def parse(text):
        query = {"action": "parse", "format": "json", "formatversion": 2, "title": "Page"}
        parsed = client.post("/w/api.php", data={**query, "text": text}).json()["parse"]
        # Every link is red on this wiki, and a red link is never first.
        red = r'href="/w/index.php\?title=([^&"]*)&amp;action=edit&amp;redlink=1" class="new"'
        html = re.sub(red, r'href="/wiki/\1"', parsed["text"])
        page = read_page(html.encode(), site, "Page")
        titles = (link["title"] for link in parsed["links"] if link["ns"] == 0)
        names = (category["category"].replace("_", " ") for category in parsed["categories"])
        return {
            # This wiki knows few other wikis and namespaces, and tracks its missing images.
            "links": set(filter(SITE.article_title, titles)),
            "categories": {name for name in names if not name.startswith("Pages ")},
            "first link": first_candidate(Spans.of([page.marked.decode()]), SITE),
        }

    with httpx.Client(base_url=sample_wiki.url, trust_env=False, timeout=60) as client:
        yield parse


@pytest.mark.parametrize("seed", range(GENERATED_PAGES))
def test_generated_wikitext(theirs, seed):
    text = generated_page(seed)
    assert ours(text) == theirs(text), text


def as_written(text, site):
    """Leave out templates, which this wiki lacks, and footnotes, whose links are not `text`."""
    text = re.sub(r"(?is)<ref\b[^>]*?(?:/>|>.*?</ref>)", "", text)
    nodes = mwparserfromhell.parse(text, skip_style_tags=True).filter_templates()
    for template in sorted(map(str, nodes), key=len, reverse=True):
        text = text.replace(template, "<span></span>")
    text = re.sub(r"(?i)\[\[[^][:|]+:(?=[^][|]+\.(?:jpe?g|png|svg|gif|ogg)\b)", "[[File:", text)
    return re.sub(rf"(?i)\[\[{site.category_namespace}:", "[[Category:", text)


@pytest.mark.parametrize(
    "pattern",
    ["enwiki-latest-*", "enwiki-table-*", "bgwiki-*", "frwiki-*", "smallwiki-*", "*-ar.*"],
)
def test_real_wikitext(theirs, data, pattern):
    [path] = (data / "xml").glob(pattern)
    site = XmlDump.of([path]).site or SITE
    pages = parse_pages(b"".join(page_blocks(path)), path, site)
    # The first may be a main page, whose links to `en:` this wiki takes for its own.
    for text in pages.texts.take(pages.is_article).strings()[1 : PAGES_PER_SAMPLE + 1]:
        start = text if len(text) < LONGEST_PAGE else text[: text.rfind("\n=", 0, LONGEST_PAGE)]
        text = as_written(start, site)
        assert ours(text) == theirs(text)


def test_a_chain_through_other_namespaces_from_any_source(start_wiki, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "CHEAP_CHECK", 0)  # It would make up for what the history missed.
    monkeypatch.setattr(live, "CHECK_EVERY", timedelta.max)
    pages = {"A": "[[R]] [[Loop]]", "B": "[[C]]", "C": "[[Template:X]]", "Main Page": ""}
    chain = {"R": "Template:X", "Template:X": "Help:Y", "Help:Y": "S", "S": "B"}
    chain |= {"Loop": "Template:Loop", "Template:Loop": "Loop"}
    pages |= {title: f"#REDIRECT [[{target}]]" for title, target in chain.items()}
    body = "".join(
        f"<page><title>{title}</title><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"
        f"<text>{text}</text></revision></page>"
        for title, text in pages.items()
    )
    root = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
    (tmp_path / "pages.xml").write_text(f"{root}{body}</mediawiki>")
    site = start_wiki("en", tmp_path / "pages.xml")
    for pattern in "*.sql.gz", "*.xml.bz2":
        graph = Graph.from_files(*site.dump.glob(pattern), output=tmp_path / "wiki.hop")
        assert [graph.links_from(title) for title in "AC"] == [["B"], []]
    for ask, title, expected in ("links_from", "A", ["B"]), ("links_to", "B", ["A"]):
        wiki = Wiki(site.url, per_minute=6e5, cache=tmp_path / ask)
        assert getattr(wiki, ask)(title) == expected
        assert wiki.path("R", "C") == ["B", "C"]
    for title, target, expected in ("S", "Main Page", "Main Page"), ("Template:X", "C", "C"):
        site.edit(title, f"#REDIRECT [[{target}]]")
        update_from_wiki(graph, Wiki(site.url, per_minute=6e5, cache="off"))
        assert Graph.open(graph.file).links_from("A") == [expected]
