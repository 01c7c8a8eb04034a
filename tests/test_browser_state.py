"""What the page keeps across tabs, graphs, Back and a network that fails."""

import re
from urllib.parse import urlencode

import pytest
from browser import PHONE, chromium, follow, is_sound, new_browser, page, serving  # noqa: F401
from playwright.sync_api import expect
from wikis import wiki

from sixhop import Graph

# ruff: noqa: F811
CROWD = [f"Guest {number}" for number in range(400)]
LINKS = [("Tea", "India"), ("Tea", "Crowd"), ("India", "Asia"), ("Asia", "Earth"), ("Earth", "Sun")]
LINKS += [("Crowd", guest) for guest in CROWD]
TEXTS = {"Tea": "Much tea is Indian.\n\nIt is no sun.", "India": "It names nothing."}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home, texts = map(tmp_path_factory.mktemp, ["home", "texts"])
    (links := home / "links.csv").write_text("source,target\n" + "\n".join(map(",".join, LINKS)))
    for name, text in TEXTS.items():
        (texts / f"{name}.txt").write_text(text)
    Graph.from_files(links, texts=texts, directed=True, output=home / "plain.hop")
    wiki(home, {"Cat": "A [[dog]] chases it.", "Dog": "It barks."}).save(home / "pets.hop")
    with serving(home, "-g", "sample", "-g", home / "plain.hop", "-g", home / "pets.hop") as server:
        yield server


@pytest.fixture
def visit(page, server):
    def visit(graph="sample", tab=page, **state):
        tab.goto(f"{server.url}/?{urlencode({'graph': graph, **state}, True)}")

    return visit


def open_tab(page, name):
    (tab := page.locator("nav").get_by_role("link", name=name)).click()
    expect(tab).to_have_attribute("aria-current", "page")


def test_a_move_that_got_no_answer_is_not_made(page, visit):
    visit("plain", view="play", route="Tea", goal="Sun")
    follow(page, "India")
    page.context.set_offline(True)
    for fail in page.locator(".links a").click, page.go_back:
        fail()
        expect(page.locator(".notice h2")).to_have_text("No connection")
        expect(page.locator("article h2")).to_have_text("India")
        expect(page).to_have_url(re.compile("step=1"))
    page.context.set_offline(False)
    page.go_back()
    expect(page.locator("article h2")).to_have_text("Tea")
    page.reload()
    expect(page.locator("#clicks")).to_have_text("2")


def test_each_of_several_quick_backs_is_a_move(page, visit):
    visit("plain", view="play", route="Tea", goal="Sun")
    follow(page, "India", "Asia", "Earth")
    held = []
    page.route("**/race/game?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/race/game?*"):
        page.go_back()
    with page.expect_response("**/api/info?*"):
        page.evaluate("history.go(-2)")
    held[0].continue_()
    expect(page.locator("article h2")).to_have_text("Tea")
    expect(page.locator("#clicks")).to_have_text("6")


def test_typed_text_and_the_open_page_outlast_a_change_of_tab_or_graph(page, server):
    page.goto(server.url)
    page.fill("#source", "Zeb")
    page.fill("#avoid", "Ro")
    page.select_option("#graph", "plain")
    expect(page.locator(".welcome")).to_contain_text("406")
    expect(page.locator("#source")).to_have_value("Zeb")
    open_tab(page, "Look up")
    page.fill("#name", "Earth")
    page.keyboard.press("Enter")
    expect(page.locator(".about h2")).to_have_text("Earth")
    open_tab(page, "Search")
    expect(page.locator("#source")).to_have_value("Zeb")
    expect(page.locator("#avoid")).to_have_value("Ro")
    open_tab(page, "Look up")
    page.select_option("#graph", "sample")
    page.get_by_role("link", name="First links").wait_for()
    page.get_by_role("link", name="Paths from here").click()
    expect(page.locator("#source")).to_have_value("Earth")


def test_back_returns_to_the_place_in_a_list(page, visit):
    page.set_viewport_size({"width": 500, "height": 400})
    visit("plain", view="node", name="Crowd", out=3)
    page.locator(".chart:not(.neighbours)").first.wait_for()
    (link := page.locator(".neighbours a").nth(25)).scroll_into_view_if_needed()
    name, top = link.inner_text(), page.evaluate("scrollY")
    assert top > 100
    link.click()
    expect(page.locator(".about h2")).to_have_text(name)
    page.go_back()
    expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert page.evaluate("scrollY") == top


def test_lists_start_again_under_a_new_rule_and_never_pass_their_end(page, visit):
    visit("plain", view="node", name="Crowd", out=99)
    expect(page.locator("#out-page")).to_have_value("14")
    expect(page.locator(".neighbours").first.locator("li")).to_have_count(10)
    visit(view="node", name="Earth", out=2, **{"in": 2})
    page.get_by_role("switch", name="No navigation boxes").check()
    expect(page).to_have_url(re.compile(r"name=Earth&links=text$"))
    expect(page.locator(".neighbours a").first).to_be_visible()


def test_messages_name_controls_and_no_options(page, visit):
    visit(source="Zebra", target="Mars", only_links="miles<5")
    expect(page.locator(".notice")).to_contain_text("keeps no values on its links")
    assert "--" not in page.locator("main").text_content()
    visit(source="Zebra", target="Mars", hubs=-1)
    expect(page.locator(".notice")).to_contain_text("“Biggest hubs to ban” must be at least 0")
    visit(source="--force. It", target="Mars")
    expect(page.locator(".notice")).to_contain_text("--force. It")


def test_plain_text_has_links_and_a_phone_shows_the_rest(visit, new_browser):
    visit("plain", phone := new_browser(**PHONE), view="play", route="Tea", goal="Sun")
    expect(phone.locator("article p a")).to_have_text(["Indian"])
    expect(phone.locator(".links a", has_text="Crowd")).to_be_visible()
    phone.locator("article p a").tap()
    expect(phone.locator(".links a", has_text="Asia")).to_be_in_viewport()
    is_sound(phone)


def test_all_links_of_a_page_can_be_browsed(page, visit):
    visit("plain", view="play", route="Crowd", goal="Guest 0")
    page.get_by_role("button", name="Show the other 100").click()
    expect(page.locator(".links a")).to_have_text(CROWD)
    expect(page.locator(".links a").nth(300)).to_be_focused()


def test_first_link_says_that_its_goal_is_missing(page, visit):
    visit("pets", view="first-link")
    expect(page.locator(".lede")).to_contain_text("italics or parentheses")
    expect(page.locator(".card h2").first).to_have_text("This graph has no article “Philosophy”")
    page.fill("#until", "Dog")
    page.keyboard.press("Enter")
    expect(page.locator(".figure")).to_contain_text("of 2 articles lead to Dog")
