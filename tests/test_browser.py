"""The page, used as a person would, on Simple English Wikipedia of 2007."""

import re
from itertools import islice
from urllib.parse import urlencode

import pytest
from browser import chromium, page, serving  # noqa: F401
from playwright.sync_api import expect

from sixhop import Graph, Rules

# ruff: noqa: F811
MARKUP = "<img src=x onerror=alert(1)><b>"
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    (home := tmp_path_factory.mktemp("home")).joinpath("graphs").mkdir()
    return home


@pytest.fixture(scope="module")
def simple(data, home):
    pages = data / "simplewiki-2007/simplewiki-2007-04-html.tar.xz"
    return Graph.from_files(pages, output=home / "graphs/simple.hop")


@pytest.fixture(scope="module")
def server(simple, home):
    layers = [["start"], *([f"{letter}{n}" for n in range(10)] for letter in "abcde"), [MARKUP]]
    links = [(a, b) for depth in range(6) for a in layers[depth] for b in layers[depth + 1]]
    Graph.from_edges(*zip(*links, strict=True)).save(home / "graphs/wide.hop")
    with serving(home) as server:
        yield server


@pytest.fixture
def visit(page, server):
    return lambda **state: page.goto(f"{server.url}/?{urlencode(state, doseq=True)}")


def shows(page, paths):
    """Wait until the list starts with the most natural of the paths, and their count is right."""
    expect(page.locator(".paths li").first.locator(".page")).to_have_text(next(paths.natural()))
    expect(page.locator(".figure strong").nth(0)).to_have_text(str(paths.distance))
    expect(page.locator(".figure strong").nth(1)).to_have_text(f"{paths.count:,}")


def test_a_search_from_the_keyboard(page, visit, simple):
    visit()
    expect(page.locator("#origin")).to_contain_text("simple")
    page.get_by_label("From", exact=True).first.focus()
    page.keyboard.type("zebr")
    expect(page.locator("#source-0 bdi")).to_have_text("Zebra")
    expect(page.locator("#source-0")).to_contain_text(simple.description("Zebra"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.type("piano")
    page.keyboard.press("Enter")
    shows(page, paths := simple.paths("Zebra", "Piano"))
    hop = simple.why(next(paths.natural()))[0]
    expect(page.locator(".hop mark").first).to_have_text(hop.words)
    expect(page.locator(".hop a").first).to_have_attribute("href", hop.url)

    page.locator(".drawing .box").first.focus()
    page.keyboard.press("ArrowRight")
    banned = page.locator("figcaption bdi").inner_text()
    page.keyboard.press("Enter")
    shows(page, simple.paths("Zebra", "Piano", rules=Rules(avoid=banned)))


def test_hovering_lights_the_routes_through_a_page(page, visit, simple):
    visit(source="Zebra", target="Piano")
    paths = list(simple.paths("Zebra", "Piano"))
    page.locator(".drawing").get_by_label(f"Ban {paths[0][2]}", exact=True).hover()
    through = {name for path in paths if paths[0][2] in path for name in path}
    lit = (box.get_attribute("aria-label") for box in page.locator(".box.lit").all())
    assert {label.removeprefix("Ban ") for label in lit} == through


def test_rules_sharing_and_back(page, visit, simple):
    ends = "Chuck Norris", "Banana"
    visit(source=ends[0], target=ends[1])
    shows(page, simple.paths(*ends))
    page.get_by_label("No navigation boxes").check()
    page.get_by_label("No dates").check()
    before = simple.paths(*ends, rules=Rules(links="text", no="dates"))
    shows(page, before)
    banned = next(before.natural())[1]
    page.locator(".paths").get_by_label(f"Ban {banned}", exact=True).first.click()
    rules = Rules(links="text", no="dates", avoid=banned)
    shows(page, simple.paths(*ends, rules=rules))
    page.locator("#via").fill("Moon")
    page.keyboard.press("Enter")
    shows(page, final := simple.paths(*ends, via=["Moon"], rules=rules))

    friend = page.context.new_page()
    friend.goto(page.url)
    shows(friend, final)
    expect(friend.get_by_label("No dates")).to_be_checked()
    expect(friend.locator(".chip")).to_have_text(["via Moon", f"not {banned}"])

    page.go_back()
    page.go_back()
    shows(page, before)
    expect(page.locator(".chip")).to_have_count(0)


def test_a_typo_a_swap_and_a_random_pair(page, visit, simple):
    visit(source="Zebrra", target="Piano")
    page.locator(".notice").get_by_text("Zebra", exact=True).click()
    shows(page, simple.paths("Zebra", "Piano"))
    page.get_by_label("Swap").click()
    shows(page, simple.paths("Piano", "Zebra"))
    page.get_by_label("Random pair").click()
    expect(page).not_to_have_title(re.compile("Piano → Zebra"))
    shows(page, simple.paths(page.input_value("#source"), page.input_value("#target")))


def test_first_links_and_statistics(page, visit, simple):
    visit(view="first-link", start="Zebra")
    expect(page.locator(".trail bdi")).to_have_text(simple.first_link("Zebra").chain)
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator(".tiles strong").first).to_have_text(f"{len(simple):,}")
    most_linked = max(islice(simple, 100), key=lambda name: len(simple.links_to(name)))
    expect(page.locator(".ranking a").first).to_have_text(most_linked)


def test_100_000_paths_between_names_that_look_like_markup(page, visit):
    visit(graph="wide", source="start", target=MARKUP)
    expect(page.locator(".summary")).to_contain_text("100,000 shortest paths")
    expect(page.locator(".drawing .box").last).to_have_accessible_name(MARKUP)
    page.get_by_label("Next page").last.click()
    expect(page.locator(".rank").first).to_have_text("11")
    expect(page.locator(".rank").first).to_be_in_viewport()
    page.locator("#top-page").fill("10000")
    page.keyboard.press("Enter")
    expect(page.locator(".rank").last).to_have_text("100,000")
    expect(page.locator("main img, main b")).to_have_count(0)


def test_states_that_are_not_an_answer(page, visit):
    visit(graph="wide", source="b1", target="a1")
    expect(page.locator(".notice")).to_contain_text("only the opposite direction connects")
    expect(page.get_by_label("No lists")).to_be_disabled()
    page.route("**/api/path?*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Try the other way").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".summary")).to_contain_text("1 degree")
    page.get_by_role("link", name="First link").click()
    expect(page.locator(".notice")).to_contain_text("has no first links")
    visit(graph="gone")
    page.get_by_role("button", name="simple").click()
    expect(page.locator(".welcome")).to_contain_text("articles")


@pytest.mark.parametrize(
    ("state", "last_part"),
    [
        ({"source": "Zebra", "target": "Piano"}, ".paths"),
        ({"view": "play", "route": "Zebra", "goal": "Piano"}, "article"),
        ({"view": "statistics"}, ".tiles"),
    ],
)
def test_nothing_overflows_a_phone(page, visit, state, last_part):
    page.set_viewport_size(PHONE)
    visit(**state)
    expect(page.locator(last_part)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
