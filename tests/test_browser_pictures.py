"""The page's picture, its downloads, and the questions about more than a pair."""

import struct
from itertools import pairwise
from urllib.parse import unquote, urlencode
from xml.etree import ElementTree

import pytest
from browser import PHONE, chromium, is_sound, new_browser, page, serving  # noqa: F401
from playwright.sync_api import expect

from sixhop import Graph, Rules

# ruff: noqa: F811
SCRIPTS = [
    "中华人民共和国国务院国有资产监督管理委员会",
    "محمد بن عبد الله بن عبد المطلب (570)",
    "سش صض",
    "שלום עולם!",
    "தமிழ்நாடு அரசு",
    "മലയാളം",
    "नई दिल्ली",
    "กรุงเทพมหานครอมรรัตนโกสินทร์มหินทรายุธยา",
    "대한민국",
    "ЖЮЩ Щедрый",
    "W" * 40,
    "<b>x</b> & 😀😀",
]
STICKING_OUT = """() => [...document.querySelectorAll(".box text")].filter((text) => {
  const [own, box] = [text, text.parentNode.querySelector("rect")].map((part) => part.getBBox());
  return own.x < box.x || own.x + own.width > box.x + box.width;
}).map((text) => text.textContent)"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def people():
    return Graph.open("people")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    Graph.from_edges(SCRIPTS[:-1], SCRIPTS[1:]).save(home / "scripts.hop")
    graphs = [
        part for graph in ("people", "sample", home / "scripts.hop") for part in ("-g", graph)
    ]
    with serving(home, *graphs) as server:
        yield (
            lambda graph="people", **state: (
                f"{server.url}/?{urlencode({'graph': graph, **state}, doseq=True)}"
            )
        )


def lists(page, paths):
    expect(page.locator(".paths .page")).to_have_text([name for path in paths for name in path])
    expect(page.locator(".box")).to_have_count(len({name for path in paths for name in path}))


def test_names_in_any_script_fit_their_boxes(page, address):
    page.goto(address("scripts", source=SCRIPTS[0], target=SCRIPTS[-1]))
    expect(page.locator(".box")).to_have_count(len(SCRIPTS))
    for font in ("DejaVu Sans", "Noto Sans", "Liberation Sans"):
        page.locator(".drawing").evaluate("(svg, font) => (svg.style.fontFamily = font)", font)
        assert page.evaluate(STICKING_OUT) == []


def test_the_picture_of_all_paths_is_part_of_them(page, address):
    paths = Graph.open("sample").paths(*(ends := ("Michael Jackson", "Venus")))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(address("sample", source=ends[0], target=ends[1]))
    expect(page.locator(".more").first).to_be_visible()
    names = {unquote(box.get_attribute("data-name")) for box in page.locator(".box").all()}
    drawn = [path for path in paths if {*path} <= names]
    expect(page.locator("figcaption")).to_contain_text(f"has {len(drawn)} of {paths.count} paths")
    expect(page.locator(".link")).to_have_count(len({a for path in drawn for a in pairwise(path)}))


def test_downloads(page, address, people):
    page.goto(address(source="Ann", target="Zoe", strength="emails"))
    files = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_label(f"Download {kind}").click()
        assert download.value.suggested_filename == f"From-Ann-to-Zoe.{kind.lower()}"
        files[kind] = download.value.path().read_bytes()
    svg = ElementTree.fromstring(files["SVG"])
    assert f"strongest by emails. From {people.origin}" in svg.find("{*}desc").text
    size = tuple(2 * int(svg.get(side)) for side in ("width", "height"))
    assert struct.unpack(">II", files["PNG"][16:24]) == size


def test_the_keyboard_reaches_every_node(page, address):
    page.goto(address("sample", source="Michael Jackson", target="Venus"))
    boxes, reached = page.locator(".box"), set()
    expect(boxes.first).to_be_visible()
    for box in boxes.all():
        for key in ("ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"):
            box.focus()
            page.keyboard.press(key)
            reached |= {page.evaluate("document.activeElement.dataset.name")} - {
                box.get_attribute("data-name")
            }
    assert len(reached) == boxes.count()


def test_nearest(page, address, people):
    page.goto(address(source="Ann", target="Zoe"))
    page.get_by_role("link", name="Nearest with a tag").click()
    page.get_by_label("With the tag").first.fill("Acme")
    page.keyboard.press("Enter")
    lists(page, [near.path for near in people.nearest("Ann", "Acme").nodes])
    page.get_by_label("Paths that lead to it").check()
    lists(page, paths := [near.path for near in people.nearest("Ann", "Acme", incoming=True).nodes])
    page.locator(".drawing").get_by_label(f"Ban {paths[0][1]}").click()
    rest = people.nearest("Ann", "Acme", incoming=True, rules=Rules(avoid=paths[0][1]))
    lists(page, paths := [near.path for near in rest.nodes])
    page.reload()
    lists(page, paths)
    is_sound(page)
    page.goto(address(view="nearest", source="Ann", tags="Acme", max_distance=0))
    expect(page.locator(".notice")).to_contain_text("can be reached from Ann under these rules")
    page.goto(address("scripts", view="nearest"))
    expect(page.locator(".notice")).to_contain_text("has no tags")


def test_independent_paths(page, address, people):
    page.goto(address(view="independent", source="ann", target="Zoe", limit=20))
    found = people.independent_paths("Ann", "Zoe", limit=20)
    lists(page, found.paths)
    expect(page.locator(".finding")).to_contain_text(f"Every route runs through {found.cut[0]}")
    page.goto(address(view="independent", source="Ann", target="Zoe", strength="emails"))
    page.get_by_role("button", name="Clear the rules").click()
    lists(page, people.independent_paths("Ann", "Zoe").paths)


def test_a_group_on_a_phone_in_the_dark(new_browser, address, people):
    tab, names = new_browser(**PHONE, color_scheme="dark"), ["Ann", "Hugo", "Acme"]
    tab.goto(address(view="among", names=["Ann", "Hugoo"], strength="emails", any_direction="true"))
    tab.locator(".choices button").filter(has_text="Hugo").first.tap()
    tab.locator(".chip", has_text="emails").tap()
    tab.fill("#names", "Acme")
    tab.keyboard.press("Enter")
    lists(tab, links := [(tie.source, tie.target) for tie in people.among(names).tree])
    is_sound(tab)
    between = next(name for link in links for name in link if name not in names)
    box = tab.locator(".drawing").get_by_label(f"Ban {between}")
    box.tap()
    expect(tab.locator("figcaption")).to_contain_text("Tap again")
    box.tap()
    tree = people.among(names, rules=Rules(avoid=between)).tree
    lists(tab, [(tie.source, tie.target) for tie in tree])
