"""Rooms in real browsers, several at once."""

import signal

import pytest
from browser import PHONE, chromium, copied, follow, is_sound, new_browser, page, serving  # noqa: F401
from playwright.sync_api import expect
from servers import free_port

from sixhop import Graph, Rules
from sixhop.race.rooms.room import MAX_PLAYERS

# ruff: noqa: F811
SAMPLE = Graph.open("sample")
RULES = Rules(no="main-page")
MARKUP = "<img src=x onerror=x()>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), "-g", "sample") as server:
        yield server


def test_the_big_screen_shows_a_full_room_at_once(page, server):
    rooms = f"{server.url}/api/rooms"
    code, secret = page.request.post(rooms, data={}).json().values()
    for player in range(MAX_PLAYERS):
        page.request.post(f"{rooms}/{code}/players", data={"name": f"Player {player}"})
    race = {"source": "Zebra", "target": "Computer"}
    page.request.post(f"{rooms}/{code}/round", data=race, headers={"Sixhop-Secret": secret})
    page.goto(f"{server.url}/room/{code}#host={secret}")
    expect(page.locator(".left")).to_have_text(
        [str(SAMPLE.distance("Zebra", "Computer", rules=RULES))] * MAX_PLAYERS
    )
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
