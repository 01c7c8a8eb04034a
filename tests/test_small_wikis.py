"""Small wikis in every form, whose right links, categories and sentences are known."""

import json
from contextlib import nullcontext
from types import SimpleNamespace
from xml.sax.saxutils import escape

import numpy as np
import py7zr
import pytest
from libzim import writer

from sixhop import Graph, Rules
from sixhop.atlas.cards import cards
from sixhop.base import progress, streams
from sixhop.base.errors import InputError
from sixhop.mediawiki.markup.article import Article
from sixhop.mediawiki.markup.html import read_page
from sixhop.mediawiki.site import Site

NAMESPACES = {"Category": 14, "Anexo": 104, "Quest": 112}


def page(title, text="", day=1, *, more=()):
    revisions = "".join(
        f"<revision><timestamp>2026-01-{day:02}T10:00:00Z</timestamp><text>{escape(text)}</text>"
        "</revision>"
        for text, day in [(text, day), *more]
    )
    number = NAMESPACES.get(title.partition(":")[0], 0)
    return f"<page><title>{title}</title><ns>{number}</ns>{revisions}</page>"


@pytest.fixture
def dump(tmp_path):
    def write(
        *pages, wiki="enwiki", host="en.wikipedia.org", whole=True, name="w_pages_current.xml"
    ):
        spaces = "".join(
            f'<namespace key="{n}">{name}</namespace>' for name, n in NAMESPACES.items()
        )
        info = f"<dbname>{wiki}</dbname><base>https://{host}/wiki/Main_Page</base>"
        head = f"<siteinfo>{info}<namespaces>{spaces}</namespaces></siteinfo>"
        body = "".join(pages) + page("Main Page") * whole
        (tmp_path / name).write_text(f"<mediawiki>{head}{body}</mediawiki>", encoding="utf-8")
        return tmp_path / name

    return write


def links(graph):
    return {(name, target) for name in graph for target in graph.links_from(name)}


def first(graph, title):
    return graph.first_link(title).chain[1:2]


@pytest.mark.parametrize("text", [True, False])
@pytest.mark.parametrize("block", [50, 1 << 20])
def test_only_the_newest_copy_of_a_page_counts(dump, monkeypatch, text, block):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    old = "[[B]] [[Category:Old]] {{dab}} {{short description|Old}}"
    path = dump(
        *(page("A", old, 2), page("B", "[[A]]", 5, more=[("[[C]]", 4)]), page("R", old)),
        *(page("A", "[[C]] [[Category:New]]", 4), page("C", "#REDIRECT [[B]]"), page("A", old, 3)),
        *(page("C", "[[R]]", 2), page("R", "#REDIRECT [[B]]", 2)),
    )
    graph = Graph.from_files(path, text=text)
    assert links(graph) == {("A", "C"), ("B", "A"), ("C", "B")}
    assert (graph.tags("A"), graph.tags("B")) == (["New"], [])
    assert graph.description("A") != "Old"
    assert graph.info.dropped["second copies of pages"] == 4
    assert not text or first(graph, "A") == ["C"]


@pytest.mark.parametrize("text", [True, False])
def test_subpages_where_the_wiki_has_them(dump, text):
    pages = page("Book", "[[/Part]] [[/give]]"), page("Book/Part", "[[../]]"), page("/give")
    books = Graph.from_files(dump(*pages, wiki="enwikibooks", host="en.wikibooks.org"), text=text)
    assert links(books) == {("Book", "Book/Part"), ("Book/Part", "Book"), ("Book", "/give")}
    assert not text or books.why(["Book/Part", "Book"])[0].words == "../"
    assert links(Graph.from_files(dump(*pages), text=text)) == {("Book", "/give")}


def test_a_title_that_looks_like_another_wikis(dump):
    pages = page("A", "[[V:_The Series]] [[w:B]]"), page("V: The Series"), page("B")
    graph = Graph.from_files(dump(*pages, wiki="films", host="films.fandom.com"))
    assert links(graph) == {("A", "V: The Series")}


@pytest.mark.parametrize(
    ("wiki", "written", "title"), [("zh", "德国", "德國"), ("sr", "Beč", "Беч")]
)
def test_a_link_in_the_other_script(dump, wiki, written, title):
    graph = Graph.from_files(dump(page("A", f"[[{written}]]"), page(title), wiki=f"{wiki}wiki"))
    assert links(graph) == {("A", title)}
    assert graph.why(["A", title])[0].words == written


@pytest.mark.parametrize(
    ("wiki", "written", "exact"),
    [("uz", "Тошкент", False), ("tg", "Тошкент", False), ("uz", "B", True), ("en", "Red", True)],
)
def test_a_link_that_may_be_in_a_script_without_a_converter(dump, wiki, written, exact):
    pages = page("A", f"[[B]] [[{written}]]"), page("B", "[[Toshkent]]"), page("Toshkent")
    graph = Graph.from_files(dump(*pages, wiki=f"{wiki}wiki"))
    assert graph.answer("A", "Toshkent").exact is graph.answer("Toshkent", "A").exact is exact
    assert ("none across scripts" in str(graph.origin)) is not exact


def test_an_export_of_chosen_pages_is_partial(dump):
    pages = page("Cat", "A [[mammal]], unlike a [[dog]]."), page("Dog")
    assert not Graph.from_files(dump(*pages)).origin.partial
    graph = Graph.from_files(dump(*pages, whole=False))
    assert (graph.origin.partial, first(graph, "Cat")) == (True, ["Mammal"])
    assert Graph.from_files(dump(pages[0], whole=False)).origin.partial


@pytest.mark.parametrize(
    ("shards", "listed", "partial"),
    [
        (["p2p900"], [], True),
        (["p2p900"], ["p2p900"], False),
        (["p2p900", "p95000p99000"], [], True),
        (["p2p900", "p95000p99000"], ["p2p900", "p95000p99000"], False),
        (["p2p900"], ["p2p900", "p901p999"], True),
    ],
)
def test_content_file_exports(dump, tmp_path, shards, listed, partial):
    name = "enwiki-2026-02-01-{}.xml".format
    paths = [dump(page("A", "[[B]]"), page("B"), name=name(shard)) for shard in shards]
    if listed:
        (tmp_path / "SHA256SUMS").write_text("".join(f"00  {name(n)}.bz2\n" for n in listed))
    assert Graph.from_files(*paths).origin.partial == partial


def test_a_dump_is_current_up_to_its_newest_revision(dump):
    graph = Graph.from_files(dump(page("A", "[[B]]", 9), page("B", day=3)))
    assert graph.origin.as_of == "2026-01-09T10:00:00Z"


def test_a_long_dump_is_current_only_up_to_its_start(dump):
    pages = [page(f"P{number}", "[[Main Page]]") for number in range(1000)]
    path = dump(*pages, page("Late", day=9), name="enwiki-20260105-pages-articles.xml")
    assert Graph.from_files(path).origin.as_of == "2026-01-05T00:00:00Z"


def test_content_namespaces(dump, tmp_path):
    pages = page("A", "[[anexo:b]] [[Quest:C]]"), page("Anexo:B", "[[A]]"), page("Quest:C")
    path = dump(*pages, wiki="eswiki")
    assert links(Graph.from_files(path)) == {("A", "Anexo:B"), ("Anexo:B", "A")}
    assert Graph.from_files(path, namespaces=["quest"]).links_to("quest:c") == ["A"]
    spaces = {"104": {"*": "Anexo"}, "112": {"*": "Quest", "content": ""}}
    (tmp_path / "siteinfo.json").write_text(json.dumps({"query": {"namespaces": spaces}}))
    assert links(Graph.from_files(path, tmp_path / "siteinfo.json")) == {("A", "Quest:C")}


@pytest.mark.parametrize("text", [True, False])
def test_categories_and_descriptions_in_wikitext(dump, text):
    path = dump(
        page("A", "{{Short description|An ''A''}} [[B]] [[category:big_cats|Z]][[Category:Stubs]]"),
        page("B", "{{short description|none}} [[C]] [[:Category:Cats]] <!--[[Category:Cats]]-->"),
        page("C", "[[A]] [[D]]"),
        page("D"),
        page("Category:Big cats", "[[Category:Cats]]"),
        page("Category:Cats", "[[Category:Big cats]]"),
        page("Category:Stubs", "__HIDDENCAT__"),
    )
    graph = Graph.from_files(path, text=text)
    assert [graph.tags(title) for title in "AB"] == [["Big cats"], []]
    assert graph.description("A") == "An A"
    assert graph.description("B") != "none"
    assert graph.path("C", "B", rules=Rules(avoid_tags=["Cats"], tag_depth=1)) is None
    with pytest.raises(InputError, match="only subcategories"):
        graph.path("C", "B", rules=Rules(avoid_tags=["Cats"], tag_depth=0))


def test_7z(dump, tmp_path):
    path, packed = dump(page("A", "[[B]] " + "word " * 100_000), page("B")), tmp_path / "a.xml.7z"
    with py7zr.SevenZipFile(packed, "w") as archive:
        archive.write(path, "a.xml")
    assert links(Graph.from_files(packed)) == {("A", "B")}
    (tmp_path / "cut.7z").write_bytes(packed.read_bytes()[:-40])
    with pytest.raises(InputError, match=r"cut\.7z is cut off or damaged"):
        Graph.from_files(tmp_path / "cut.7z")
    with py7zr.SevenZipFile(packed, "a") as archive:
        archive.write(path, "b.xml")
    with pytest.raises(InputError, match="exactly one file"):
        Graph.from_files(packed)


def html(content, namespace=0, shown=(), hidden=(), head=""):
    def items(names):
        return "".join(f'<li><a href="/c" title="Category:{n} (red)">{n}</a> </li>' for n in names)

    return (
        f'<html><head>{head}</head><body class="ns-{namespace}">'
        f'<div id="mw-content-text">{content}</div><div id="catlinks">'
        f'<div><a href="/h" title="Help:Category">Categories</a>: <ul>{items(shown)}</ul></div>'
        f'<div id="mw-hidden-catlinks"><ul>{items(hidden)}</ul></div></div></body></html>'
    )


def to(*paths):
    return "<p>" + " ".join(f'<a href="{path}">x</a>' for path in paths) + "</p>"


class Item(writer.Item):
    def __init__(self, path, content):
        super().__init__()
        path, title = path if isinstance(path, tuple) else (path, path)
        self.get_path, self.get_title = lambda: path, lambda: title
        self.get_contentprovider = lambda: writer.StringProvider(content)
        self.get_mimetype = lambda: "text/html"
        self.get_hints = dict


@pytest.fixture
def zim(tmp_path):
    def load(pages, name="wikipedia_fr_all", redirects=(), **metadata):
        with writer.Creator(tmp_path / "wiki.zim") as creator:
            for key, value in {"Name": name, **metadata}.items():
                creator.add_metadata(key, value)
            for path, content in pages.items():
                creator.add_item(Item(path, content))
            for path, target in redirects:
                creator.add_redirection(path, path, target, {})
        return Graph.from_files(tmp_path / "wiki.zim")

    return load


def test_other_namespaces_in_a_zim_file(zim):
    graph = zim(
        {
            "A": html(
                to("Cat%C3%A9gorie:C", "Portail:P", "Projet:Q", "Mission:Z"), 0, ["C"], ["H"]
            ),
            "B": html('<div class="shortdescription">Un B</div>' + to("A"), 0, ["D"]),
            "Mission:Z": html(to("A")),
            "Catégorie:C": html(to("B"), 14, ["D"]),
            "Portail:P": html(to("B")),
            "Projet:Q": html(to("B"), 102),
        }
    )
    assert links(graph) == {("A", "Mission:Z"), ("Mission:Z", "A"), ("B", "A")}
    assert (graph.tags("A"), graph.description("B")) == (["C"], "Un B")
    assert graph.article("A").hidden_categories == ["H"]
    assert graph.path("B", "Mission:Z", rules=Rules(avoid_tags=["D"], tag_depth=1)) is None


def test_a_zim_file_whose_entries_end_in_html(zim):
    pages = {"Cat.html": html(to("Pup.html")), "Dog.html": html(to("Cat.html"))}
    graph = zim(pages, redirects=[("Pup.html", "Dog.html")])
    assert links(graph) == {("Cat", "Dog"), ("Dog", "Cat")}


@pytest.mark.parametrize(
    ("name", "metadata", "wiki", "partial"),
    [
        ("wikipedia_en-simple_all", {}, "simplewiki", False),
        ("kiwix.wikipedia_en_simple_all", {}, "simplewiki", False),
        ("wikipedia_en_all_nopic_2017-08", {}, "enwiki", False),
        ("wikipedia_en_all", {"Flavour": "mini"}, "enwiki", True),
        ("wikipedia_en_100", {}, "enwiki", True),
        ("My favourites", {}, "My favourites", True),
    ],
)
def test_a_zim_file_is_whole_only_if_it_says_so(zim, name, metadata, wiki, partial):
    origin = zim({"A": html(to("B")), "B": html("")}, name, **metadata).origin
    assert (origin.name, origin.partial) == (wiki, partial)


def test_the_pages_of_a_zim_file_name_its_wiki(zim):
    head = '<link rel="canonical" href="https://simple.wikipedia.org/wiki/A">'
    graph = zim({"A": html(to("B"), head=head), "B": html("")}, "wikipedia_en_all")
    assert graph.origin.site.url("B") == "https://simple.wikipedia.org/wiki/B"


def article(title, content):
    site = Site.named("en")
    return Article(title, read_page(html(content).encode(), site, title).marked.decode(), site)


def test_categories_in_parsoids_html():
    declared = '<link rel="mw:PageProp/Category" href="./Category:A%26B_c#key"/>'
    assert article("A", declared).categories == ["A&B c"]


@pytest.mark.parametrize(
    ("before", "opening"),
    [
        (
            '<div class="messagebox"><p>This page is a candidate to be copied elsewhere.</p></div>',
            "",
        ),
        (f"<p><i>For the people who lived in it long ago, go to {to('B')[3:-4]}.</i></p>", ""),
        ("<p>This article is about the place. It is not about the people.</p>", ""),
        ("<figure>Israel can be seen from space on a clear day.</figure>", ""),
        (
            "<p>Israel (1948? Or earlier. ) is a state. More.</p>",
            "Israel (1948? Or earlier. ) is a state.",
        ),
        (
            "Israel is a state in the Middle East, by the sea. More.<h2>A</h2>",
            "Israel is a state in the Middle East, by the sea.",
        ),
    ],
)
def test_the_opening_sentence(before, opening):
    usual = "The State of Israel is a small country in the Middle East."
    assert article("Israel", f"{before}<p>{usual} More.</p>").opening == (opening or usual)


def test_a_sister_project_box_is_not_text():
    box = f'<div class="infobox sisterproject"><img src="/logo.png">{to("Wiktionary")}</div>'
    read = article("Water", box + '<img src="/tap.png">')
    assert [link.place for link in read.links] == ["navigation box"]
    assert read.image == "https://en.wikipedia.org/tap.png"


@pytest.mark.parametrize(
    ("written", "description"),
    [
        ("Queen (1501{{ndash}}1536)", "Queen (1501–1536)"),
        ("A [[Dog|pet]] of note", "It chases a Dog."),
        ("A pet<!-- Agreed. -->", "A pet"),
    ],
)
def test_a_short_description_is_not_cut_at_its_markup(dump, written, description):
    text = "{{Short description|" + written + "}}It chases a [[Dog]]."
    assert Graph.from_files(dump(page("Cat", text), page("Dog"))).description("Cat") == description


def test_the_summary_names_a_namespace_that_may_hold_articles(dump):
    graph = Graph.from_files(dump(page("A", "[[B]]"), page("B"), page("Quest:One", "[[A]]")))
    assert graph.info.dropped == {"pages in the namespace Quest (see --namespace)": 1}


def test_a_part_of_a_wiki_does_not_say_that_a_page_links_nowhere(dump):
    graph = Graph.from_files(dump(page("Cat", "[[Dog]]"), page("Dog", "[[Wolf]]"), whole=False))
    assert graph.answer("Dog", "Cat").reason == "Dog links to nothing in this part"


@pytest.mark.parametrize("listing", ["enwiki-20260201-md5sums.txt", "dumpstatus.json", None])
@pytest.mark.parametrize("ids", [["-p1p9", "-p10p20", "-p21p30"], ["", "", ""]])
def test_parts_are_whole_only_by_a_listing(dump, tmp_path, listing, ids):
    names = [f"enwiki-20260201-pages-articles{n}.xml{part}" for n, part in enumerate(ids, 1)]
    paths = [dump(page("A", "[[B]]"), page("B"), name=name) for name in names]
    if listing:
        others = ["enwiki-20260201-pages-meta-current4.xml-p1p40", "enwiki-20260201-page.sql"]
        (tmp_path / listing).write_text(" ".join(f'"{name}.bz2"' for name in names + others))
        with pytest.raises(InputError, match=f"also names {names[2]}"):
            Graph.from_files(*paths[:2], whole=True)
    said = []
    with progress.reporting(SimpleNamespace(say=said.append, task=lambda *_: nullcontext(int))):
        assert Graph.from_files(*paths[:2]).origin.partial
    assert any("--whole" in message for message in said)
    assert Graph.from_files(*paths).origin.partial != bool(listing)
    assert not Graph.from_files(*paths, whole=True).origin.partial


@pytest.mark.parametrize("status", ["done", "in-progress"])
def test_the_listing_of_a_running_job_is_no_evidence(dump, tmp_path, status):
    path = dump(page("A", "[[B]]"), page("B"), name="enwiki-20260201-pages-articles1.xml-p1p9")
    jobs = {"articlesdump": {"status": status, "files": {f"{path.name}.bz2": {}}}}
    (tmp_path / "dumpstatus.json").write_text(json.dumps({"jobs": jobs}))
    assert Graph.from_files(path).origin.partial == (status != "done")


@pytest.mark.parametrize(
    ("name", "partial"),
    [
        ("Wikipedia-20260101000000.xml", True),
        ("enwiki-20260101-pages-articles-sample.xml", True),
        ("enwiki-20260101-pages-articles-multistream.xml", False),
        ("enwiki-latest-pages-meta-current.xml", False),
        ("films_pages_full.xml", False),
    ],
)
def test_one_file_is_whole_by_its_name_or_the_users_word(dump, name, partial):
    path = dump(page("A", "[[B]] [[Red]]"), page("B"), name=name)
    assert Graph.from_files(path).answer("A", "B").exact != partial
    assert Graph.from_files(path, whole=True).answer("A", "B").exact


@pytest.mark.parametrize("text", [True, False])
def test_a_page_may_name_itself_by_a_variable(dump, text):
    long = "Long " * 40 + "title"
    path = dump(
        page("A&amp;B", "{{PAGENAME}} is a [[{{PAGENAME}}/Part|part]]. [[Category:{{PAGENAME}}]]"),
        page("A&amp;B/Part", "[[{{BASEPAGENAME}}]] [[ Category : {{SUBPAGENAME}}s ]]"),
        page(long, "{{PAGENAME}}" * 500 + "[[category_:{{ PAGENAME }}]]"),
        page("Category:Parts", "[[Category:All {{PAGENAME}}]]"),
        wiki="films",
    )
    graph = Graph.from_files(path, text=text)
    assert links(graph) == {("A&B", "A&B/Part"), ("A&B/Part", "A&B")}
    assert [graph.tags(t) for t in ("A&B", "A&B/Part", long)] == [["A&B"], ["Parts"], [long]]
    assert graph.path("A&B", "A&B/Part", rules=Rules(only_tags=["All Parts"], tag_depth=1))
    assert not text or graph.description("A&B") == "A&B is a part."


@pytest.mark.parametrize(
    ("base", "wiki", "articles"),
    [
        ("https://a.org/w/Start", None, "https://a.org/w/"),
        ("https://a.org/Start", None, "https://a.org/"),
        ("https://a.org/doc/Start", "https://a.org", "https://a.org/doc/"),
        ("https://a.org/w/index.php/Start", None, "https://a.org/w/index.php/"),
        ("http:///db/wiki/Start", "https://a.org/doc/", "https://a.org/doc/"),
        ("http://http://a/wiki/Start", "a.fandom.com/de", "https://a.fandom.com/de/wiki/"),
        ("http:///db/wiki/Start", None, None),
    ],
)
def test_the_addresses_of_a_wikis_pages(dump, base, wiki, articles):
    path = dump(page("Start", "[[A/B]]"), page("A/B"), wiki="films")
    path.write_text(path.read_text().replace("https://en.wikipedia.org/wiki/Main_Page", base))
    graph = Graph.from_files(path, wiki=wiki)
    site = graph.origin.site
    assert (site.article_url, site.main_page, graph.origin.partial) == (articles, "Start", False)
    for start in ("https://", "http://www.", "") if articles else ():
        assert graph.path("Start", site.url("A/B").replace("https://", start)) == ["Start", "A/B"]


def test_saved_pages_show_where_the_articles_are(tmp_path):
    for title, other in ("A/B", "C"), ("C", "A/B"):
        head = f'<title>{title}</title><link rel="canonical" href="https://a.org/doc/{title}">'
        head += f'<script>"wgPageName":"{title}"</script>'
        (tmp_path / f"{title[0]}.html").write_text(html(to(f"/doc/{other}"), head=head))
    graph = Graph.from_files(tmp_path)
    assert links(graph) == {("A/B", "C"), ("C", "A/B")}
    assert graph.origin.site.article_url == "https://a.org/doc/"


def test_a_chain_of_redirects_through_other_namespaces(dump, zim):
    chain = {"R": "Quest:X y", "Quest:X y": "Category:Y", "Category:Y": "S", "S": "B"}
    chain |= {"Loop": "Quest:Loop", "Quest:Loop": "Quest:Loop"}
    redirects = (page(a, f"#REDIRECT [[:{b.lower().replace(' ', '_')}]]") for a, b in chain.items())
    path = dump(page("A", "[[R]] [[Loop]]"), page("B"), page("C", "[[Quest:X y]]"), *redirects)
    assert links(Graph.from_files(path)) == {("A", "B")}
    refresh = '<html><head><title>x</title><meta http-equiv="refresh" content="0;url=./{}"></head>'
    pages = {"R": refresh.format("User:X"), "User:X": refresh.format("B")}
    pages |= {"A": html(to("R")), "B": html(""), "C": html(to("User:X"))}
    assert links(zim(pages)) == {("A", "B")}


def test_a_zim_file_is_followed_by_path_and_named_by_title(zim):
    pages = {
        "Home.html": html(to("Baking_Bread.html", "./Baking_Bread_1.html")),
        ("Baking_Bread.html", "Baking/Bread"): html(to("Home.html")),
        ("Baking_Bread_1.html", "Baking Bread"): html(to("Baking_Bread.html")),
    }
    graph = zim(pages, "wikibooks_en_all")
    assert links(graph) == {
        *(("Home", "Baking/Bread"), ("Home", "Baking Bread")),
        *(("Baking/Bread", "Home"), ("Baking Bread", "Baking/Bread")),
    }
    assert graph.why(["Home", "Baking/Bread"])[0].words == "x"


def test_a_link_in_a_zim_file_starts_from_the_folder_of_its_page(zim):
    pages = {"A/B": html(to("C", "../D", "../Catégorie:E")), "A/C": html(to("./A/B"))}
    graph = zim({**pages, "C": html(""), "D": html(to("A/C"))})
    assert links(graph) == {("A/B", "A/C"), ("A/B", "D"), ("A/C", "A/B"), ("D", "A/C")}


def test_namespaces_that_the_pages_of_a_zim_file_do_not_state(zim):
    titles = ["Code:Breaker", "Projet:X", *(f"Verkefni:P{n}" for n in range(5))]
    pages = {title: html(to("A"), "") for title in titles}
    graph = zim({**pages, "Aide:Y": html(to("A"), 0), "A": html(to(*titles, "Aide:Y"))})
    assert sorted(graph) == ["A", "Code:Breaker"]


@pytest.mark.parametrize(
    "before",
    [
        "#copyright\n\nZebra\n\n2007 Selection. Related subjects: Mammals",
        "A zebra grazing in the dry season, 1973. Enlarge A zebra grazing in the dry season, 1973.",
        "Zebra Kingdom: Animalia Phylum: Chordata Class: Mammalia Genus: Equus L. 1758.",
        "Years: 1930 1931 1932 1933 1934",
    ],
)
def test_the_opening_sentence_of_plain_text(tmp_path, before):
    (texts := tmp_path / "texts").mkdir()
    (texts / "Zebra.txt").write_text(f"{before}\n\nZebras are striped\nhorses. They graze.")
    (texts / "Ann.txt").write_text("Ann\n\nKeeper at the zoo")
    (tmp_path / "links.csv").write_text("source,target\nAnn,Zebra\n")
    graph = Graph.from_files(tmp_path / "links.csv", texts=texts, directed=True)
    openings = ["Keeper at the zoo", "Zebras are striped horses."]
    assert [graph.description(name) for name in ("Ann", "Zebra")] == openings
    assert sorted(card.opening for card in cards(graph, np.arange(2)).values()) == openings
