"""Races alone, in real browsers."""

from urllib.parse import urlencode

import pytest
from browser import PHONE, chromium, copied, follow, is_sound, new_browser, page, serving  # noqa: F401
from playwright.sync_api import expect

from sixhop import Graph, Rules

# ruff: noqa: F811
SAMPLE = Graph.open("sample")
RULES = Rules(no="main-page")
PEOPLE = {"1": "Ann", "2": "Council of Europe", "3": "Europe", "4": "Dead End", "5": "Zoe"}
PEOPLE |= {"6": "Twin", "7": "Twin"}
LINKS = [("1", "2"), ("1", "3"), ("1", "4"), ("2", "5"), ("3", "1"), ("6", "1"), ("7", "4")]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    (home := tmp_path_factory.mktemp("home")).joinpath("graphs").mkdir()
    (links := home / "links.csv").write_text("source,target\n" + "\n".join(map(",".join, LINKS)))
    (labels := home / "labels.csv").write_text(
        "id,label\n" + "\n".join(map(",".join, PEOPLE.items()))
    )
    Graph.from_files(links, labels=labels, directed=True, output=home / "graphs/people.hop")
    with serving(home) as server:
        yield server


@pytest.fixture
def visit(page, server):
    def visit(graph="sample", tab=page, **state):
        tab.goto(f"{server.url}/?{urlencode({'graph': graph, 'view': 'play', **state}, True)}")

    return visit


def test_the_race_of_the_day_by_hints(page, visit):
    visit()
    page.get_by_role("button", name="Today's race").click()
    start, goal = page.locator("article h2").inner_text(), page.locator("#goal").inner_text()
    assert SAMPLE.distance(start, goal, rules=RULES) == 3
    for left in "3 clicks", "2 clicks", "1 click":
        page.click("#hint")
        expect(page.locator(".hint")).to_have_text(f"The goal is {left} away.")
        page.click("#hint")
        page.click(".hint a")
        expect(page.locator(".hint")).to_have_count(0)
    expect(page.locator("h1")).to_have_text("A perfect race")
    expect(page.locator(".figure strong")).to_have_text(["3", "3", "0", "6"])


def test_back_is_a_move_and_takes_nothing_away(page, visit):
    visit("people", route="ann", goal="Zoe")
    follow(page, "Europe")
    page.click("#hint")
    expect(page.locator(".hint")).to_be_visible()
    page.click("#hint")
    expect(page.locator(".hint a")).to_have_text("Ann")
    page.reload()
    expect(page.locator(".hint a")).to_have_text("Ann")
    page.go_back()
    expect(page.locator("article h2")).to_have_text("Ann")
    follow(page, "Dead End")
    page.get_by_role("button", name="Go back").click()
    expect(page.locator("#clicks")).to_have_text("4")
    page.click("#give-up")
    expect(page.locator(".figure")).to_have_text(["4 clicks", "2 at best", "4 wasted", "2 hints"])
    with page.expect_response("**/api/info*"):
        page.go_back()
    page.reload()
    expect(page.locator("h1")).to_have_text("Not this time")
    expect(page).to_have_title("Race from Ann to Zoe · sixhop")
    expect(page.locator(".trail").last.locator("li")).to_have_text([*map(PEOPLE.get, "125")])
    page.get_by_role("button", name="Try this one again").click()
    expect(page.locator(".terms")).to_contain_text("seen the answer")


def test_a_double_click_is_one_move(page, visit):
    visit("people", route="3", goal="5")
    page.locator(".links a").first.hover()
    for count in 1, 2:  # Slowly enough for the next page to arrive between the two.
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("article h2")).to_have_text("Ann")
        page.locator(".links a").first.hover()
    page.click("#give-up")
    expect(page.locator(".figure").first).to_have_text("1 click")


def test_a_shared_race_has_its_rules_and_not_its_answer(visit, new_browser):
    first, second = new_browser(), new_browser()
    visit("people", first, route="1", goal="5", avoid="4", max_distance=9)
    follow(first, "Council of Europe", "Zoe")
    expect(first.locator("h1")).to_have_text("A perfect race")
    for link in copied(first, "Copy link"), first.url:
        second.goto(link)
        expect(second.locator(".terms li")).to_have_text(["not Dead End", "at most 9 links"])
        expect(second.locator(".links a")).to_have_text(["Council of Europe", "Europe"])
        expect(second.locator("#filter")).to_be_focused()


def test_the_lobby_checks_bans_and_keeps_hubs(page, visit):
    visit(hubs=3)
    page.fill("#avoid", "Zebraa")
    page.get_by_role("button", name="Random race").click()
    expect(page.locator(".notice h2")).to_have_text("Not found")
    page.locator(".choices button").first.click()
    expect(page.locator(".notice")).to_have_count(0)
    is_sound(page)
    page.get_by_role("button", name="Random race").click()
    expect(page.locator(".terms li")).to_have_text(["not Zebra", "not the 3 biggest hubs"])


def test_the_lobby_tells_namesakes_apart_and_sets_no_race_without_a_route(page, visit):
    visit("people")
    page.fill("#target", "Zoe")

    def race_from_the_twin_of(neighbour):
        page.fill("#source", "Twin")
        page.press("#target", "Enter")
        page.keyboard.press("Enter")
        page.get_by_role("button", name=f"to {neighbour}").click()
        expect(page.locator(".notice")).to_have_count(0)
        expect(page.locator("#source")).to_have_value("Twin")
        page.get_by_role("button", name="Race", exact=True).click()

    race_from_the_twin_of("Dead End")
    expect(page.locator(".notice")).to_contain_text("no route")
    race_from_the_twin_of("Ann")
    expect(page.locator(".links a")).to_have_text(["Ann"])


def test_on_a_phone_the_goal_and_the_links_stay_at_hand(visit, new_browser):
    visit(tab=(phone := new_browser(**PHONE)), route="Earth", goal="Zebra")
    phone.locator("article p").last.scroll_into_view_if_needed()
    expect(phone.locator("#goal")).to_be_in_viewport()
    is_sound(phone)
    phone.get_by_role("button", name="Links").tap()
    expect(phone.locator(".links a").first).to_be_in_viewport()
    phone.locator(".links a").last.tap()
    expect(phone.locator("#clicks")).to_have_text("1")
    expect(phone.locator("article h2")).to_be_in_viewport()
    phone.tap("#give-up")
    expect(phone.locator(".score h1")).to_be_in_viewport()
    is_sound(phone)
