import gzip
import re
from urllib.parse import unquote, urljoin

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from sixhop.kernels.spans import Spans
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.html import (
    MAX_PAGE_BYTES,
    NotAWikiPageError,
    PageError,
    PageLimitError,
    read_page,
)
from sixhop.mediawiki.site import Site

PET = '<a href="/wiki/Pet">pet</a>'
WELL_FORMED = re.compile(
    r"(?:[plhtinfbgcxd](?:[^\x00-\x1f]|[\x01\x04][^\x00-\x1f]+\x02[^\x00-\x1f]*\x03)+\n)*"
)


def read(content, wiki="en"):
    html = f'<html><title>Cat</title><body><div id="mw-content-text">{content}</div></body></html>'
    return read_page(html.encode(), Site.named(wiki))


def shown(content, wiki="en"):
    return read(content, wiki).marked.decode().translate(str.maketrans("\1\2\3\4\n", "[|]{/"))


def saved(data, name, wiki):
    html = gzip.decompress((data / "html" / f"{name}.html.gz").read_bytes())
    return html, read_page(html, Site.named(wiki))


def links_of(page):
    return marked.links_in(Spans.of([page.marked.decode()]))


@pytest.mark.parametrize(
    ("attributes", "title"),
    [
        ('href="/wiki/%C3%89clair_(cake)#Name"', "Éclair (cake)"),
        ('href="https://en.wikipedia.org/wiki/AC/DC"', "AC/DC"),
        ("HREF=//en.wikipedia.org/wiki/Who%3F", "Who?"),
        ("href='./AT&amp;T'", "AT&T"),
        ('href="/wiki/R%26reg"', "R&reg"),
        ('href="/wiki/Alien:_Covenant"', "Alien: Covenant"),
        ('href="../w/_Weird__79e3.html" title="&quot;Weird&quot;"', '"Weird"'),
        ('href="/index.php?title=Pet" title="Pet"', "Pet"),
        ('href="../Pet"', "Pet"),
        ('href="./Pet?action=edit&amp;redlink=1" title="Pet"', None),
        ('href="/wiki/Pet" class="x new"', None),
        ('href="https://fr.wikipedia.org/wiki/Pet" title="Pet"', None),
        ('href="https://en.wikipedia.org.example/wiki/Pet"', None),
        ('href="/wiki/Help:Pet"', None),
        ('href="./Cat#Name"', None),
        ('href="#Name" title="Name"', None),
    ],
)
def test_only_links_to_articles_are_marked(attributes, title):
    assert shown(f"<p><a {attributes}>x</a></p>") == (f"p[{title}|x]/" if title else "px/")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<p> a\n <b>b</b>&#10;c<br>1 < 2</p><p> </p>", "pa b c 1 < 2/"),
        (f"<p><i>{PET}</i><span class=IPA>{PET}</span></p>", "p{Pet|pet]{Pet|pet]/"),
        ('<p><a href="./Canis"><i>Canis</i></a></p>', "p{Canis|Canis]/"),
        ('<p>a<sup class="reference">[1]</sup><style>p<b{}</style><!-- <p> --></p>', "pa/"),
        ('<p>a<span style="color: red; display: none">b</span></p>', "pa/"),
        ('<h2>Name<span class="mw-editsection">edit</span></h2><div id="toc">1</div>', "hName/"),
        ("<table class=infobox><tr><th>a</th><td>b</td></tr></table>", "ia b/"),
        ("<div role=note>a</div><div class=navbox><ul><li>b</li></ul></div>", "na/bb/"),
        ("<ol class=references><li>a</li></ol><blockquote><p>b</p></blockquote>", "fa/tb/"),
        ('<p><a href="./Peru"><img alt="Flag" src="f.png" width="20"></a></p>', "p{Peru|Flag]/"),
        ('<map><area href="/wiki/Peru" title="Peru"></map>', "t{Peru|Peru]/"),
        ('<a href="./File:A.png"><img alt="A" src="//x.test/a"></a>', "ghttps://x.test/a/"),
        (f"<p>a<p>{PET}<ul><li>b<li><b><i>c</b></i></ul>", "pa/p[Pet|pet]/lb/lc/"),
    ],
)
def test_blocks_and_words(content, expected):
    assert shown(content) == expected


def test_local_namespaces_are_told_by_their_shape():
    links = '<p><a href="./Aide:Accueil">a</a> <a href="./Re:Zero">b</a></p>'
    assert shown(links, "fr") == "pa [Re:Zero|b]/"


@pytest.mark.parametrize(
    ("name", "wiki", "title", "first"),
    [
        ("en-2016/Mathematics", "en", "Mathematics", "Quantity"),
        ("en-2016/Philosophy", "en", "Philosophy", "Reality"),
        ("parsoid/Dog", "en", "Dog", "Evolution of the wolf"),  # Canis is in italics.
        ("parsoid-vs-legacy-2022/Paris_en", "en", "Paris", "Capital city"),
        ("parsoid-vs-legacy-2022/Paris_en_MWC", "en", "Paris", "Capital city"),
        ("parsoid-vs-legacy-2022/Paris_fr", "fr", "Paris", "Capitale"),
        ("parsoid-vs-legacy-2022/Paris_fr_MWC", "fr", "Paris", "Capitale"),
        ("mars-multilingual/russian", "ru", "Марс", "Солнце"),
    ],
)
def test_known_first_links(data, name, wiki, title, first):
    _, page = saved(data, name, wiki)
    links = links_of(page)
    assert (page.title, links.targets.take(links.candidates).strings()[0]) == (title, first)
    assert WELL_FORMED.fullmatch(page.marked.decode())


def test_links_are_those_that_beautiful_soup_finds(data):
    html, page = saved(data, "en-2016/Knowledge", "en")
    links = BeautifulSoup(html, "lxml").select("#mw-content-text a[href]:not(.external)")
    base = "https://en.wikipedia.org/wiki/Knowledge"
    paths = (
        re.match(r"https://en\.wikipedia\.org/wiki/([^#]+)", urljoin(base, a["href"]))
        for a in links
    )
    titles = [unquote(path[1]).replace("_", " ") for path in paths if path]
    expected = [title for title in titles if not re.match(r"[\w ]+:\S|Knowledge$", title)]
    assert links_of(page).targets.strings() == expected


def test_redirects(data):
    assert saved(data, "parsoid/enterprise-redirect", "en")[1].redirect == "Aşkale"
    assert saved(data, "parsoid-vs-legacy-2022/USA_fr_MWC", "fr")[1].redirect == "États-Unis"
    page = saved(data, "en-2016/redirected-Java_(Programming_Language)", "en")[1]
    assert page.title == "Java (programming language)"
    assert page.redirected_from == "Java (Programming Language)"


def test_disambiguation():
    assert read('<div id="disambigbox">x</div>').is_disambiguation
    assert not read("<p>x</p>").is_disambiguation


@pytest.mark.parametrize(
    "content",
    ["<div>" * 100_000, "<b><div></b>" * 100_000, "<a " + "x " * 1000 + ">", " " * MAX_PAGE_BYTES],
    ids=["deep", "misnested", "attributes", "large"],
)
def test_limits(content):
    with pytest.raises(PageLimitError):
        read(content)


def test_other_files_are_refused():
    with pytest.raises(NotAWikiPageError, match=r"blog\.html"):
        read_page(b"<html><p>Hello</p></html>", Site.named("en"), "blog.html")
    with pytest.raises(PageError, match="cut off"):
        read_page(b'<title>A</title><div id="bodyContent"><p>Hel', Site.named("en"))


PIECES = [
    *(
        f"<{slash}{name}>"
        for name in ["p", "li", "i", "a", "td", "table", "div", "h2"]
        for slash in ("", "/")
    ),
    *('<a href="./A%01%26">', '<a href="./B:%zz">', '<area href="./C">', '<a href="./Cat">'),
    *('<img src="//x/&#10;" alt="&#3;">', "<span style=display:none>", "<!--", "-->", "<script>"),
    *("</script>", "<", ">", '"', "&#2;", "&", "\x01", "\n", " ", "é", "word"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_markup_gives_well_formed_text(pieces):
    assert WELL_FORMED.fullmatch(read("".join(pieces)).marked.decode())
