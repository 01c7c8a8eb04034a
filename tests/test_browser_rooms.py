"""Rooms in real browsers, several at once."""

import re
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
ROUTE = SAMPLE.path("Zebra", "Computer", rules=RULES)
MARKUP = "<img src=x onerror=x()>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), "-g", "sample") as server:
        yield server


class Room:
    """A room that is driven through the API, for browsers to look at."""

    def __init__(self, server, api):
        self.api, self.url, self.players = api, f"{server.url}/api/rooms", {}
        self.code, self.secret = self.ask("POST", "", data={}).values()
        self.url += f"/{self.code}"
        self.link = f"{server.url}/room/{self.code}"
        self.host_link = f"{self.link}#host={self.secret}"

    def ask(self, method, route, secret="", data=None):
        headers = {"Sixhop-Secret": secret}
        reply = self.api.fetch(self.url + route, method=method, headers=headers, data=data)
        assert reply.ok, reply.text()
        return reply.json()

    def join(self, *names):
        for name in names:
            self.players[name] = self.ask("POST", "/players", data={"name": name})["secret"]

    def start(self):
        race = {"source": ROUTE[0], "target": ROUTE[-1], "hints": 1}
        self.ask("POST", "/round", self.secret, race)

    def move(self, name, *moves):
        for after, move in enumerate(moves):
            body = {"move": move, "round": 1, "after": after}
            self.ask("POST", "/game", self.players[name], body)


@pytest.fixture
def room(server, page):
    return Room(server, page.request)


def join(tab, link, name):
    tab.goto(link)
    tab.fill("#name", name)
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text(f"You are in, {name}")


def in_sight(tab, selector):
    for element in tab.locator(selector).all():
        expect(element).to_be_in_viewport(ratio=0.99, timeout=5000)


def test_a_class_and_the_controls_fit_the_big_screen(page, room):
    count = MAX_PLAYERS
    names = [f"Player number {number}" for number in range(count)]
    room.join(*names)
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(room.host_link)
    expect(page.locator(".standings li")).to_have_count(count)
    expect(page.locator(".qr svg")).to_be_visible()
    in_sight(page, ".standings, .setting, .invitation, .controls")
    room.start()
    expect(page.locator(".left")).to_have_text([str(len(ROUTE) - 1)] * count)
    in_sight(page, ".track, .screen > .row")
    with_hint = re.compile(rf"{len(ROUTE) - 1} \+ 1 clicks in \d:\d\d · 1 hint")
    room.move(names[0], "hint", *(f"click:{name}" for name in ROUTE[1:]))
    expect(page.locator(".lane").first).to_contain_text(with_hint)

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="End the round").click()
    assert room.ask("GET", "")["round"]["outcome"] is None
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="End the round").click()
    expect(page.locator(".standings li").first).to_contain_text(with_hint)
    expect(page.locator(".qr svg")).to_be_visible()
    in_sight(page, ".standings, .setting, .invitation, .controls, .track")
    points, cross = (page.locator(each).first.bounding_box() for each in (".points", ".remove"))
    assert points["x"] + points["width"] <= cross["x"]

    page.get_by_role("button", name="Next round").click()
    with page.expect_request(re.compile(r"/round\?round=2&call_off=true")):
        page.get_by_role("button", name="Call it off").click()
    expect(page.locator("h1")).to_have_text(f"{names[0]} wins the round")
    expect(page.locator("#start")).to_have_text("Start round 2")
    expect(page.locator(".kept")).to_have_text(re.compile(r"Kept until \d+ \w+ \d{4}"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the routes").click()
    assert download.value.suggested_filename == f"room-{room.code}-routes.csv"
    assert len(download.value.path().read_text("utf-8").splitlines()) == 1 + count


def test_a_guest_is_removed_during_a_round_and_told_so(room, new_browser):
    host, rude, late = new_browser(), new_browser(**PHONE), new_browser()
    join(host, room.host_link, "Teacher")
    join(rude, room.link, "Rude")
    (screen := new_browser()).goto(room.host_link)
    room.join("Worse")
    late.goto(room.link)
    late.type("#name", "Ha")
    room.start()
    expect(late.locator(".lede")).to_contain_text("under way")
    late.keyboard.type("lf")
    expect(late.locator("#name")).to_have_value("Half")

    screen.get_by_role("button", name="Remove Rude").click()
    expect(rude.locator(".notice h2")).to_have_text("The host removed you from this room")
    host.get_by_role("button", name="Players").click()
    host.get_by_role("button", name="Remove Worse").click()
    for tab in host, screen:
        expect(tab.locator(".who bdi")).to_have_text(["Teacher"])
    rude.reload()
    expect(rude.locator(".notice h2")).to_have_text("The host removed you from this room")
    rude.fill("#name", "Ruder")
    rude.keyboard.press("Enter")
    expect(rude.locator(".join")).to_contain_text("must wait 10 minutes")
    is_sound(rude)

    host.get_by_label("Close to newcomers").click()
    expect(screen.get_by_label("Close to newcomers")).to_be_checked()
    expect(late.locator(".join")).to_contain_text("closed to newcomers")


def test_a_guest_finds_the_room_however_they_type(server, room, new_browser):
    phone, spaced = new_browser(**PHONE), f"{room.code[:3]} {room.code[3:].lower()}"
    for address, typed in ("room/", spaced), ("Room/BBBBBB", room.link):
        phone.goto(f"{server.url}/{address}")
        phone.fill("#code", typed)
        is_sound(phone)
        phone.keyboard.press("Enter")
        expect(phone.locator("#name")).to_be_visible()
    join(phone, f"{server.url}/{spaced}", "Ann")
    phone.get_by_role("button", name="Leave").click()
    expect(phone.locator("h1")).to_have_text("Join the race")
    phone.reload()
    expect(phone.locator(".standings h2")).to_have_text("0 players")
    expect(phone.locator(".notice")).to_have_count(0)


def test_the_score_of_a_race_alone_gives_nothing_away(server, page):
    page.goto(f"{server.url}/?view=play&route={ROUTE[0]}&goal={ROUTE[-1]}")
    follow(page, *ROUTE[1:])
    text, link = copied(page, "Copy my score").rsplit(" ", 1)
    assert text == f"sixhop race: Zebra → Computer. I made it with {len(ROUTE) - 1} clicks."
    assert link == copied(page, "Copy link")


def test_an_evening_in_a_room(new_browser, tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOST_KEY", "a key & more")
    options = "-g", "sample", "--rooms-only", "--port", free_port()
    host, screen, ann, bob = new_browser(), new_browser(), new_browser(), new_browser(**PHONE)
    route, asked = ROUTE, []
    for tab in host, screen, ann, bob:
        tab.on("request", lambda request: asked.append(request.url))

    with serving(tmp_path, *options) as server:
        host.goto(f"{server.url}/#key=a%20key%20%26%20more")
        host.get_by_role("button", name="Host a room").click()
        link = copied(host, "Copy the link")
        host.get_by_text("The big screen").click()
        screen.goto(secret_link := copied(host, "Copy its secret link"))
        for tab, name in (ann, "Ann"), (bob, MARKUP):
            join(tab, link, name)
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
        score = (
            rf"sixhop race: Zebra → Computer. I made it with {distance} clicks. Place 1 of 2, in"
        )
        assert re.fullmatch(rf"{score} \d:\d\d\.", copied(ann, "Copy my score"))
        ann.get_by_role("button", name="Leave").click()
        expect(ann.locator("#name")).to_be_visible()
        bob.reload()
        expect(bob.locator("h1")).to_have_text("Ann wins the round")
        expect(bob.locator(".standings li").first).to_contain_text("left")
        ann.get_by_role("button", name="Join").click()
        expect(ann.locator(".me .points")).to_have_text("10")

        secret = secret_link.partition("#host=")[2]
        assert not any(
            secret in url or "key" in url for url in (host.url, screen.url, link, *asked)
        )
        host.get_by_role("button", name="Close the room").click()
        expect(ann.locator(".notice h2")).to_have_text("No room here")
