import gzip
import shutil
import sys
from urllib.parse import quote

import httpx2
import pytest
from libzim import writer

from sixhop import Graph
from sixhop.base.errors import InputError
from sixhop.importers.importer import ImportOptions, import_graph
from sixhop.store.columns.texts import Texts


def page(title, content):
    return (
        f'<html><head><link rel="canonical" href="https://fr.wikipedia.org/wiki/{title}"></head>'
        f'<body><div id="mw-content-text">{content}</div></body></html>'
    )


def link(title):
    return f'<a href="./{title}">{title}</a>'


PAGES = {
    "A": page("A", f'<p>{link("R")}</p><div class="navbox">{link("C")}</div>'),
    "B": page("B", f"<p>{link('C')}</p>"),
    "C": page("C", "<p>Fin</p>"),
}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "saved"
    (folder / "more").mkdir(parents=True)
    for title, html in PAGES.items():
        (folder / f"{title}.html").write_text(html)
    redirect = page("R", f'<ul class="redirectText"><li>{link("B")}</li></ul>')
    (folder / "more/R.html.gz").write_bytes(gzip.compress(redirect.encode()))
    (folder / "style.css").write_text("p {}")
    return folder


def load(*sources, **options):
    return import_graph(sources, None, ImportOptions(**options))


def check_links(file):
    graph = Graph(file)
    assert sorted(graph.links_from("A")) == ["B", "C"]
    assert graph.links_from("A", "text") == ["B"]
    assert file.info.origin.site.url("A") == "https://fr.wikipedia.org/wiki/A"


@pytest.mark.parametrize("packing", [None, "zip", "tar", "gztar", "bztar", "xztar"])
def test_folders_and_archives(folder, packing):
    source = folder.parent / shutil.make_archive(folder, packing, folder) if packing else folder
    file = load(source)
    check_links(file)
    assert not file.info.origin.partial


def test_a_file_about_the_pages_is_passed_over(folder):
    (folder / "metadata.json").write_text('{"@context": "https://schema.org"}')
    check_links(load(folder))


def test_a_missing_article_makes_the_graph_partial(folder):
    assert load(folder / "B.html").info.origin.partial


def test_a_broken_redirect_does_not(folder):
    red = '<ul class="redirectText"><li><a class="new" href="./Z">Z</a></li></ul>'
    (folder / "Y.html").write_text(page("Y", red))
    assert not load(folder).info.origin.partial


def test_refused_pages_are_counted(folder):
    (folder / "deep.html").write_text(page("D", "<div>" * 9999))
    (folder / "cut.html.gz").write_bytes(gzip.compress(PAGES["A"].encode())[:50])
    (folder / "copy.html").write_text(page("C", link("A")))
    (folder / "de.html").write_text(page("E", link("A")).replace("//fr.", "//de."))
    file = load(folder)
    check_links(file)
    assert Graph(file).links_from("C") == []
    assert file.info.origin.partial
    assert file.info.dropped == {
        "pages that are too large or too deeply nested": 1,
        "pages that are cut off or damaged": 1,
        "second copies of pages": 1,
        "pages of other wikis": 1,
        "files that are not wiki pages": 1,
    }


def test_text_can_be_left_out(folder):
    assert load(folder).info.has_text
    assert not load(folder, text=False).info.has_text


def test_a_page_of_another_kind_of_site(tmp_path):
    (tmp_path / "blog.html").write_text("<html><p>Hello</p></html>")
    with pytest.raises(InputError, match=r"blog\.html holds no article"):
        load(tmp_path / "blog.html")


def test_a_whole_static_dump(data):
    file = load(data / "simplewiki-2007/simplewiki-2007-04-html.tar.xz", text=False)
    assert (file.info.nodes, file.info.origin.partial) == (15_546, False)
    assert "Tibet" in Graph(file).links_from("Dalai Lama")


def test_a_zim_file_of_the_old_scheme(data):
    file = load(data / "zim/wikipedia_en_ray_charles_maxi_2023-09.zim")
    assert (file.info.nodes, file.info.aliases, file.info.origin.partial) == (138, 196, True)
    assert "The Raelettes" in Graph(file).links_from("Ray Charles", "text")


class ZimPage(writer.Item):
    def __init__(self, title):
        super().__init__()
        self.get_path = self.get_title = lambda: title
        self.get_contentprovider = lambda: writer.StringProvider(PAGES[title])
        self.get_mimetype = lambda: "text/html"
        self.get_hints = dict


def test_a_zim_file_of_the_new_scheme(tmp_path, monkeypatch):
    path = tmp_path / "wiki.zim"
    with writer.Creator(path) as zim:
        zim.add_metadata("Name", "wikipedia_fr_all")
        for title in PAGES:
            zim.add_item(ZimPage(title))
        zim.add_redirection("R", "R", "B", {})
    file = load(path)
    check_links(file)
    assert not file.info.origin.partial
    (tmp_path / "cut.zim").write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="cut off"):
        load(tmp_path / "cut.zim")
    monkeypatch.setitem(sys.modules, "libzim.reader", None)
    with pytest.raises(InputError, match=r'pip install "sixhop\[zim\]"'):
        load(path)


def test_texts_for_an_edge_list(tmp_path):
    edges, texts = tmp_path / "edges.tsv", tmp_path / "texts"
    edges.write_text("source\ttarget\nÅland\tSea\n", encoding="utf-8")
    texts.mkdir()
    (texts / "other.txt").write_text("x")
    with pytest.raises(InputError, match="named after a node"):
        load(edges, directed=True, texts=texts)
    (texts / "%C3%85land.txt").write_bytes(b"  One\r\n  two\x01.\r\n\r\nThree.\r\n")
    file = load(edges, directed=True, texts=texts)
    assert {Texts(file)[node] for node in range(2)} == {"", "pOne two.\npThree.\n"}
    assert not file.info.has_first_links


@pytest.mark.parametrize("parsoid", [0, 1])
def test_pages_of_a_real_wiki_have_the_links_of_its_dump(sample_wiki, tmp_path, parsoid):
    dumped = Graph.from_files(*sample_wiki.dump.glob("*.sql.gz"))
    titles = list(dumped)[:15]
    with httpx2.Client(base_url=sample_wiki.url, trust_env=False, timeout=60) as client:
        query = "action=query&list=allpages&apfilterredir=redirects&aplimit=max&format=json"
        redirects = client.get(f"/w/api.php?{query}").json()["query"]["allpages"]
        for number, title in enumerate(titles + [redirect["title"] for redirect in redirects]):
            reply = client.get(
                f"/wiki/{quote(title.replace(' ', '_'))}?redirect=no&useparsoid={parsoid}"
            )
            (tmp_path / f"{number}.html").write_bytes(reply.content)
    read = Graph.from_files(tmp_path)
    for title in titles:
        assert set(read.links_from(title)) == set(dumped.links_from(title)) & set(titles)
