"""Races in real browsers: alone, and several at once in a room."""

import re
import signal
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from browser import accessibility_faults, chromium, page, serving  # noqa: F401
from playwright.sync_api import expect
from servers import free_port

from sixhop import Graph, Rules
from sixhop.race.rooms.room import MAX_PLAYERS

# ruff: noqa: F811
SAMPLE = Graph.open("sample")
RULES = Rules(no="main-page")
MARKUP = "<img src=x onerror=x()>"
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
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


@pytest.fixture
def new_browser(chromium):
    """Each has its own storage, as another person's would, and no clipboard API."""
    faults = []
    with ExitStack() as contexts:

        def new_browser(**device):
            tab = contexts.enter_context(chromium.new_context(**device)).new_page()
            tab.add_init_script("delete Navigator.prototype.clipboard")
            tab.on("pageerror", faults.append)
            tab.on("dialog", lambda dialog: dialog.accept())
            return tab

        yield new_browser
    assert faults == []


def follow(tab, *names):
    for name in names:
        tab.fill("#filter", name)
        tab.keyboard.press("Enter")
        expect(
            tab.locator("article h2").filter(has_not_text=re.compile(f"^{name}$"))
        ).to_have_count(0)


def copied(tab, button):
    tab.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    tab.get_by_role("button", name=button).click()
    return tab.evaluate("window.copied")


def is_sound(tab):
    assert tab.evaluate("document.documentElement.scrollWidth") == tab.viewport_size["width"]
    assert accessibility_faults(tab) == []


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


def test_the_big_screen_shows_a_full_room_at_once(page, server):
    rooms = f"{server.url}/api/rooms"
    code, secret = page.request.post(rooms, data={"graph": "people"}).json().values()
    for player in range(MAX_PLAYERS):
        page.request.post(f"{rooms}/{code}/players", data={"name": f"Player {player}"})
    race = {"source": "Ann", "target": "Zoe"}
    page.request.post(f"{rooms}/{code}/round", data=race, headers={"Sixhop-Secret": secret})
    page.goto(f"{server.url}/room/{code}#host={secret}")
    expect(page.locator(".left")).to_have_text(["2"] * MAX_PLAYERS)
    expect(page.locator(".track")).to_be_in_viewport(ratio=1)


def test_an_evening_in_a_room(new_browser, tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOST_KEY", "a key & more")
    options = "-g", "sample", "--rooms-only", "--port", free_port()
    host, screen, ann, bob = new_browser(), new_browser(), new_browser(), new_browser(**PHONE)
    route = SAMPLE.path("Zebra", "Computer", rules=RULES)
    asked = []
    for tab in host, screen, ann, bob:
        tab.on("request", lambda request: asked.append(request.url))

    with serving(tmp_path, *options) as server:
        host.goto(f"{server.url}/#key=a%20key%20%26%20more")
        host.get_by_role("button", name="Host a room").click()
        link = copied(host, "Copy the link")
        host.get_by_text("The big screen").click()
        screen.goto(secret_link := copied(host, "Copy its secret link"))
        for tab, name in (ann, "Ann"), (bob, MARKUP):
            tab.goto(link)
            tab.fill("#name", name)
            tab.keyboard.press("Enter")
            expect(tab.locator("h1")).to_have_text(f"You are in, {name}")
        expect(host.locator(".standings bdi")).to_have_text(["Ann", MARKUP])
        is_sound(host)
        host.select_option("#seconds", "600")
        host.fill("#avoid", "Mars")
        host.fill("#source", route[0])
        host.fill("#target", route[-1])
        host.click("#start")
        expect(bob.locator(".countdown h1")).to_have_text("Zebra → Computer")
        follow(ann, route[1])
        distance = len(route) - 1
        expect(screen.locator(".left")).to_have_text([str(distance - 1), str(distance)])
        for tab in screen, bob:
            is_sound(tab)

        bob.context.set_offline(True)
        expect(bob.locator(".banner")).to_contain_text("No connection")
        bob.locator("article p a").first.tap()
        expect(bob.locator(".notice h2")).to_have_text("No connection")
        bob.context.set_offline(False)
        expect(bob.locator("#clicks")).to_have_text("0")
        server.process.send_signal(signal.SIGKILL)
        expect(screen.locator(".banner")).to_contain_text("No connection")

    with serving(tmp_path, *options):
        ann.reload()
        expect(ann.locator("article h2")).to_have_text(route[1])
        follow(ann, *route[2:])
        expect(ann.locator("h1")).to_have_text("You made it")
        expect(screen.locator(".left")).to_have_text(["0", str(distance)])
        expect(bob.locator(".rivals")).to_contain_text("Arrived: Ann")
        bob.tap("#give-up")
        expect(ann.locator("h1")).to_have_text("You win the round")
        for tab in host, bob:
            expect(tab.locator(".points")).to_have_text(["10", "0"])
            expect(tab.locator(".runs li").nth(1).locator(".page")).to_have_text([*route])
            is_sound(tab)

        expect(screen.locator("#seconds")).to_have_value("600")
        expect(screen.locator(".chip")).to_have_text(["not Mars"])
        ann.get_by_role("button", name="Leave").click()
        expect(ann.locator("#name")).to_be_visible()
        bob.reload()
        expect(bob.locator("h1")).to_have_text("The winner has left")

        secret = secret_link.partition("#host=")[2]
        assert not any(
            secret in url or "key" in url for url in (host.url, screen.url, link, *asked)
        )
        host.get_by_role("button", name="Close the room").click()
        expect(ann.locator(".notice h2")).to_have_text("No room here")
