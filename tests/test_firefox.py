"""Play and rooms in Firefox, with a guest on another host of a network."""

from contextlib import ExitStack

import pytest
from browser import serving
from firefox import ENTER, firefox
from networks import new_host  # noqa: F401

from sixhop import Graph, Rules

# ruff: noqa: F811
pytestmark = pytest.mark.slow
ROUTE = Graph.open("sample").path("Zebra", "Computer", rules=Rules(no="main-page"))


def follow(tab, *names):
    for name in names:
        tab.type("#filter", name + ENTER)
        if name != ROUTE[-1]:
            tab.wait_for("article h2", name)


def test_a_race_alone(new_host, tmp_path):
    with (
        new_host().entered(),
        serving(tmp_path, "-g", "sample") as server,
        firefox(tmp_path / "profile") as tab,
    ):
        tab.goto(f"{server.url}/?view=play&route={ROUTE[0]}&goal={ROUTE[-1]}")
        tab.click(".links a", ROUTE[1])
        tab.wait_for("article h2", ROUTE[1])
        tab.back()
        tab.wait_for("#clicks", "2")
        assert tab.text("article h2") == ROUTE[0]
        tab.reload()
        tab.wait_for("#clicks", "2")
        tab.click("#hint")
        tab.wait_for(".hint", f"The goal is {len(ROUTE) - 1} clicks away.")
        follow(tab, *ROUTE[1:])
        tab.wait_for("a", "See every shortest path")
        assert tab.text(".figure strong") == str(2 + len(ROUTE) - 1)


def test_a_room_with_a_guest_on_another_host(new_host, tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOST_KEY", "key")
    laptop, phone = new_host(), new_host()
    options = "-g", "sample", "--rooms-only", "--host", laptop.address
    with ExitStack() as stack:
        with laptop.entered():
            server = stack.enter_context(serving(tmp_path, *options))
            host = stack.enter_context(firefox(tmp_path / "host"))
        with phone.entered():
            guest = stack.enter_context(firefox(tmp_path / "guest"))

        host.goto(f"{server.url}/#key=key")
        host.click("button", "Host a room")
        host.wait_for(".qr svg")
        code = host.evaluate("new URLSearchParams(location.search).get('room')")
        host.wait_for(".invitation", f"{server.url.removeprefix('http://')}/room/{code}")
        guest.goto(f"{server.url}/room/{code.lower()}")
        guest.type("#name", f"Zoë{ENTER}")
        guest.wait_for("h1", "You are in, Zoë")
        assert not guest.evaluate("isSecureContext")  # So it lacks APIs that loopback has.
        host.wait_for(".standings li", "Zoë")

        host.type("#source", ROUTE[0])
        host.click("h1")  # The suggestions close.
        host.type("#target", ROUTE[-1])
        host.click("#start")
        follow(guest, ROUTE[1])
        host.wait_for(".left", str(len(ROUTE) - 2))
        with phone.cut_off():
            guest.wait_for(".banner", "No connection")
        follow(guest, *ROUTE[2:])
        guest.wait_for("h1", "You win the round")
        host.wait_for("h1", "Zoë wins the round")
