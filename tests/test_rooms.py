"""Rooms through the HTTP API, on a clock that the test turns. NetworkX knows the distances."""

import csv
import io
import json
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx2
import networkx
import pytest
from browser import serving
from click.testing import CliRunner
from fastapi import FastAPI
from fastapi.testclient import TestClient

from sixhop import Graph
from sixhop.base.errors import InputError
from sixhop.cli import sixhop
from sixhop.race.rooms import house
from sixhop.race.rooms.room import BARRED_SECONDS, KEPT_SECONDS, MAX_IDLE_SECONDS, MAX_PLAYERS
from sixhop.race.rooms.round import COUNTDOWN_SECONDS
from sixhop.web.app import NAMING_ROUTES, ROUTERS, create_app
from sixhop.web.shelf import Shelf

WEB = networkx.DiGraph()
networkx.add_path(WEB, ["start", "near", "goal", "start"])
networkx.add_path(WEB, ["start", "far", "farther", "farthest", "goal"])
networkx.add_path(WEB, ["start", "pit"])
RACE = {"source": "start", "target": "goal", "seconds": 60}
SHORT, LONG = ("near", "goal"), ("far", "farther", "farthest", "goal")


class Party:
    """A server, a room on it, and everyone's secrets."""

    def __init__(self, folder):
        self.now, self.secrets, self.ids, self._stack = 1e9, {}, {}, ExitStack()
        self.graph, self.file = folder / "web.hop", folder / "rooms.sqlite"
        self.set_graph(WEB)

    def set_graph(self, links):
        Graph.from_networkx(links).save(self.graph)

    def restart(self, **options):
        self._stack.close()
        self.app = create_app(
            Shelf.of(Graph.open(self.graph)), None, rooms_file=self.file, **options
        )
        self.app.state.rooms.house.clock = lambda: self.now
        self.client = self._stack.enter_context(TestClient(self.app))

    def open(self, who=None):
        opened = self.ask("POST", "/api/rooms", who, {})
        self.path, self.secrets["host"] = f"/api/rooms/{opened['code']}", opened["secret"]

    def ask(self, method, route, who=None, body=None, status=200):
        reply = self.client.request(
            method,
            route if route.startswith("/api") else self.path + route,
            content=None if body is None else json.dumps(body),
            headers={
                "Sixhop-Secret": self.secrets.get(who, ""),
                "Content-Type": "application/json",
            },
        )
        assert reply.status_code == status, reply.text
        return reply.json()

    def join(self, *names):
        for name in names:
            joined = self.ask("POST", "/players", body={"name": name})
            self.secrets[name], self.ids[name] = joined["secret"], joined["id"]

    def start(self, wait=COUNTDOWN_SECONDS, **settings):
        self.ask("POST", "/round", "host", RACE | settings)
        self.now += wait

    def move(self, who, *moves):
        for move in moves:
            self.now += 1
            body = {
                "move": f"click:{move}" if move in WEB else move,
                "round": self.view()["round"]["number"],
                "after": self.ask("GET", "/game", who)["moves"],
            }
            seat = self.ask("POST", "/game", who, body)
        return seat["position"]

    def view(self, who=None):
        return self.ask("GET", "", who)

    def table(self):
        return [(player["name"], player["points"]) for player in self.view()["players"]]

    def download(self, sheet):
        return self.client.get(f"{self.path}/{sheet}.csv").raise_for_status().content

    def export(self, *options):
        return command("results", self.path.rpartition("/")[2], "--rooms-file", self.file, *options)

    def progress(self, key, who=None):
        return {player["name"]: player["progress"][key] for player in self.view(who)["players"]}


def command(*words):
    result = CliRunner().invoke(sixhop, ["race", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout_bytes


def cells(table, *columns):
    rows = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    return [tuple(row[column] for column in columns) for row in rows]


@pytest.fixture
def party(tmp_path):
    party = Party(tmp_path)
    party.restart()
    party.open()
    party.join("ann", "bob")
    with party._stack:
        yield party


def test_rounds_add_up_to_a_table(party):
    party.join("cy")
    party.start()
    party.move("ann", *LONG)
    party.move("bob", *SHORT)
    party.move("cy", "pit", "give-up")
    outcome = party.view()["round"]["outcome"]
    assert party.table() == [("bob", 10), ("ann", 8), ("cy", 0)]
    assert outcome["best_path"] == networkx.shortest_path(WEB, "start", "goal")
    assert [run["status"] for run in outcome["runs"]] == ["perfect", "finished", "gave up"]
    left = networkx.shortest_path_length(WEB, target="goal")
    assert all(s["left"] == left.get(s["page"]) for run in outcome["runs"] for s in run["stops"])

    party.start(winner="time")
    party.move("ann", *LONG)
    party.move("cy", *SHORT)
    party.ask("DELETE", "/round", "host")
    assert party.table() == [("ann", 18), ("bob", 10), ("cy", 8)]


def test_hints_are_limited_and_cost_a_click(party):
    party.start(hints=1)
    assert party.move("ann", "distance", "hint")["hint"] == {"left": 2, "best": None}
    party.move("ann", *SHORT)
    party.move("bob", *SHORT)
    assert party.table() == [("bob", 10), ("ann", 8)]
    party.start()
    assert party.move("ann", "hint")["hint"] is None


@pytest.mark.parametrize(("winner", "added"), [("clicks", (1, 0)), ("time", (0, 15))])
def test_a_hint_adds_only_to_what_wins(party, winner, added):
    party.start(hints=1, winner=winner, back="free")
    party.move("ann", "hint", *SHORT)  # At 0:03.
    assert (party.progress("hint_clicks")["ann"], party.progress("hint_seconds")["ann"]) == added
    party.now += 11
    party.move("bob", "far", "back", *SHORT)  # One click more, at 0:18.
    first, second = party.view()["round"]["outcome"]["runs"]
    assert (first["hint_clicks"], first["hint_seconds"]) == added
    assert (first["place"], second["place"]) == (1, 2)
    assert party.table() == [("ann", 10), ("bob", 8)]


def test_a_round_that_is_called_off_takes_neither_the_replay_nor_a_number(party):
    party.start()
    party.move("ann", *SHORT)
    party.ask("DELETE", "/round", "host")
    first = party.view()["round"]
    for _ in range(2):
        party.start(wait=0)
        assert (party.view()["round"]["number"], party.view()["previous"]) == (2, None)
        party.ask("DELETE", "/round", "host")
        assert party.view()["previous"] == first
        party.restart()
        assert party.view()["previous"] == first


def test_one_who_leaves_keeps_their_place_and_may_come_back(party):
    party.join("typo")
    party.ask("DELETE", f"/players/{party.ids['typo']}", "typo")
    party.start()
    party.move("ann", *SHORT)
    party.move("bob", *LONG)
    party.ask("DELETE", f"/players/{party.ids['ann']}", "ann")
    party.restart()
    assert party.table() == [("ann", 10), ("bob", 8)]
    assert [player["left"] for player in party.view()["players"]] == [True, False]
    assert party.ask("POST", "/players", "bob", {"name": "ann"}, 409)["code"] == "name-taken"
    party.start()
    party.move("bob", *SHORT)  # The round does not wait for her.
    assert cells(party.download("table"), "player", "left", "round_1", "round_2") == [
        ("bob", "false", "8", "10"),
        ("ann", "true", "10", ""),
    ]
    party.ask("PATCH", "", "host", {"locked": True})
    party.start()
    assert party.ask("POST", "/players", "ann", {"name": "Ann"})["id"] == party.ids["ann"]
    party.move("ann", *SHORT)
    party.move("bob", "give-up")
    assert party.table() == [("ann", 20), ("bob", 18)]


def test_a_removed_guest_is_gone_and_stays_out(party):
    party.join("rude")
    party.start()
    party.move("rude", *SHORT)
    party.ask("DELETE", "/round", "host")
    party.start()
    party.move("ann", *SHORT)
    party.move("bob", *SHORT)
    party.ask("DELETE", f"/players/{party.ids['rude']}", "host")
    assert party.view()["round"]["outcome"]
    party.restart()
    shown = json.dumps(party.view()).encode() + party.download("table") + party.download("routes")
    assert b"rude" not in shown
    for who, name in ("rude", "polite"), (None, "RU DE"):
        assert party.ask("POST", "/players", who, {"name": name}, 409)["code"] == "removed"
    party.now += BARRED_SECONDS
    party.ask("POST", "/players", "rude", {"name": "polite"})


def test_the_host_closes_the_room_to_newcomers(party):
    party.ask("PATCH", "", "ann", {"locked": True}, 403)
    party.ask("PATCH", "", "host", {"locked": True})
    party.restart()
    assert party.view()["locked"]
    assert party.ask("POST", "/players", None, {"name": "cy"}, 409)["code"] == "room-locked"
    party.ask("PATCH", "", "host", {"locked": False})
    party.join("cy")


def test_results_are_kept_and_race_score_reads_the_routes(party, tmp_path):
    odd, formula = 'a; b > "c", d', "=1+1"
    party.set_graph(networkx.relabel_nodes(WEB, {"far": odd}))
    party.restart()
    party.join(formula)
    assert cells(party.download("routes"), "path") == []
    for _ in range(3):
        party.start()
        party.move("ann", f"click:{odd}", "click:nowhere", "back", *SHORT)
        party.move(formula, *SHORT)
        party.ask("DELETE", "/round", "host")
    party.start()
    party.move("ann", "near")  # The open round is in no download.
    table, routes = party.download("table"), party.download("routes")
    assert cells(table, "place", "player", "points", "round_3") == [
        ("1", "'=1+1", "30", "10"),
        ("2", "ann", "24", "8"),
        ("3", "bob", "0", "0"),
    ]
    assert cells(routes, "round", "player", "place") == [
        (number, *run) for number in "123" for run in (("'=1+1", "1"), ("ann", "2"), ("bob", ""))
    ]
    # The server is running, and goes on afterwards.
    assert party.export() == table.decode("utf-8-sig").encode()
    party.export("--routes", "-o", tmp_path / "routes.parquet")
    listed = command("results", "--rooms-file", party.file)
    assert cells(listed, "players", "rounds", "kept_until")[0][:2] == ("3", "3")
    party.move("ann", "goal")

    (tmp_path / "routes.csv").write_bytes(routes)
    for name in "routes.csv", "routes.parquet":
        scores = command("score", tmp_path / name, "-g", party.graph)
        assert cells(scores, "player", "status", "clicks", "wasted") == 3 * [
            ("'=1+1", "perfect", "2", "0"),
            ("ann", "finished", "4", "2"),
            ("bob", "unfinished", "0", "0"),
        ]


def test_only_their_owner_reads_the_rooms_file_and_the_results_from_it(party, tmp_path):
    party.start()
    party.move("ann", *SHORT)
    party.ask("DELETE", "/round", "host")
    party.export("--routes", "-o", routes := tmp_path / "routes.csv")
    command("results", "--rooms-file", party.file, "-o", codes := tmp_path / "codes.csv")
    files = party.file, tmp_path / "rooms.sqlite-wal", routes, codes
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * len(files)


def test_routes_among_integers_are_scored_under_the_rules_that_they_name(party, tmp_path):
    party.set_graph(networkx.DiGraph([(1, 2), (2, 3), (1, 4), (4, 5), (5, 3)]))
    party.restart()
    party.start(source="1", target="3", avoid=["2"])
    party.move("ann", "click:4", "click:5", "click:3")
    party.move("bob", "give-up")
    (file := tmp_path / "routes.csv").write_bytes(party.download("routes"))
    scores = command("score", file, "-g", party.graph)
    assert cells(scores, "status", "distance", "rules") == [
        (status, "3", '{"avoid": [2]}') for status in ("perfect", "unfinished")
    ]


def test_each_route_is_scored_under_the_settings_of_its_round(party, tmp_path):
    for settings in {}, {"avoid": ["near"], "back": "free"}, {"max_distance": 5}, {}:
        party.start(**settings)
        party.move("ann", "pit", "back", *LONG[:3])
        if "max_distance" not in settings:
            party.move("ann", "goal")
        party.ask("DELETE", "/round", "host")
    (file := tmp_path / "routes.csv").write_bytes(routes := party.download("routes"))

    def scored(*options, file=file):
        return cells(command("score", file, "-g", party.graph, *options), "clicks", "distance")

    party.export("--routes", "-o", lines := tmp_path / "routes.jsonl")
    assert scored() == scored(file=lines) == cells(routes, "clicks", "distance")
    assert scored()[::2] == [("6", "2"), ("5", "4"), ("5", "2"), ("6", "2")]
    assert scored("--back", "counted", "--max-distance", 9)[2] == ("6", "4")
    assert scored("--avoid", "far")[2] == ("5", "2")

    file.write_text("path,back,rules\nstart;pit;<;near;goal,1,be fair\n")
    assert scored() == [("4", "2")]
    for bad in "{oops", '{"speed": 1}', '{"hubs": -1}', '{"cost": "miles"}':
        lines.write_text(json.dumps({"path": ["start", "near"], "rules": bad}))
        with pytest.raises(InputError, match="column `rules` of"):
            scored(file=lines)


def test_a_late_request_calls_off_or_ends_only_the_round_that_was_meant(party):
    party.start()
    party.move("ann", *SHORT)
    party.ask("DELETE", "/round?round=1&call_off=true", "host")
    assert party.view()["round"]["void"]
    party.restart()
    assert party.table() == [("ann", 0), ("bob", 0)]
    party.start()
    party.ask("DELETE", "/round?round=1", "host")
    party.start()
    party.ask("DELETE", "/round?round=1", "host")
    refusal = party.ask("DELETE", "/round?round=1&call_off=true", "host", status=409)
    assert refusal["code"] == "round-over"
    latest = party.view()["round"]
    assert (latest["number"], latest["outcome"], latest["void"]) == (2, None, None)


def test_namesakes_are_told_apart_on_the_big_screen_and_in_the_routes(party, tmp_path):
    (links := tmp_path / "links.csv").write_text("source,target\nstart,near\nnear,goal\n")
    (labels := tmp_path / "labels.csv").write_text("id,name\nstart,Ann\nnear,Cy\ngoal,Cy\n")
    party.graph.unlink()
    Graph.from_files(links, labels=labels, directed=True).save(party.graph)
    party.restart()
    party.start()
    party.move("ann", "near")
    assert party.progress("page", "host") == {"ann": "Cy [near]", "bob": "Ann"}
    assert party.progress("page") == {"ann": None, "bob": None}
    party.ask("DELETE", "/round", "host")
    assert cells(party.download("routes"), "pages")[0] == ("Ann [start] → Cy [near]",)


def test_an_idle_room_leaves_the_memory_by_itself(party):
    rooms, deadline = party.app.state.rooms, time.monotonic() + 30
    party.now += MAX_IDLE_SECONDS
    while rooms.house._rooms or rooms._channels:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert party.table() == [("ann", 0), ("bob", 0)]


def test_results_outlast_their_graph(party):
    party.start()
    party.ask("DELETE", "/round", "host")
    party.graph = party.graph.rename(party.graph.with_name("another.hop"))
    party.restart()
    assert cells(party.download("routes"), "player") == [("ann",), ("bob",)]


def test_the_command_names_what_it_cannot_read(party, tmp_path):
    for file, said in [
        (party.file, "has no room 'BBBBBB'"),
        (tmp_path / "missing", "There is no rooms file"),
        (party.graph, "not a database"),
    ]:
        with pytest.raises(InputError, match=said):
            command("results", "BBBBBB", "--rooms-file", file)
    assert not (tmp_path / "missing").exists()


def test_an_address_works_as_guests_type_it_under_any_prefix(party):
    outer = FastAPI()
    outer.mount("/class/7b", party.app)
    client, base = TestClient(outer), "http://testserver/class/7b/"
    for typed in "K7MP2X", "k7m p2x/", "Room/K7MP2X", "room/k7m-p2x/", "room K7MP2X", "roomK7MP2X":
        assert client.get(base + typed).url == f"{base}?view=play&room=K7MP2X", typed
    for typed in "room", "room/", "ROOMS":
        assert client.get(base + typed).url == f"{base}?view=play&room=", typed
    for other in "health", "api/K7MP2X", "favicon.ico":
        assert client.get(base + other).status_code == 404
    assert party.ask("GET", f"{party.path[:-3]} {party.path[-3:].lower()}") == party.view()


def test_a_qr_code_is_only_of_the_room_and_needs_its_extra(party, monkeypatch):
    body = {"address": f"http://school/sixhop/room/{party.view()['code']}"}
    rows = party.ask("POST", "/qr", None, body)["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[4].startswith("000011111110")  # The border, and the top of a corner's square.
    party.ask("POST", "/qr", None, {"address": "http://school/"}, 400)
    monkeypatch.setitem(sys.modules, "segno", None)
    assert "sixhop[qr]" in party.ask("POST", "/qr", None, body, 400)["message"]


def test_the_server_keeps_the_clock(party):
    party.start(wait=0)
    assert party.move("ann", "near") is None
    party.now += COUNTDOWN_SECONDS
    assert party.move("ann", "near")["path"] == ["start", "near"]
    party.now += RACE["seconds"]
    party.move("ann", "goal")
    assert {run["status"] for run in party.view()["round"]["outcome"]["runs"]} == {"out of time"}
    party.start(wait=0)
    party.ask("DELETE", "/round", "host")
    assert "called it off" in party.view()["round"]["void"]


def test_the_server_checks_each_move(party):
    party.start(avoid=["near"], back="forbidden")
    faults = [
        party.move("ann", move)["fault"] for move in ("goal", "near", "click:x", "far", "back")
    ]
    assert faults == ["no such link", "banned", "unknown page", None, "no way back"]
    assert party.progress("left", "host") == {"ann": 3, "bob": 4}


def test_a_move_sent_many_times_is_made_once_and_only_in_its_round(party):
    party.start(back="free")
    party.move("ann", "far", "farther")
    back = {"move": "back", "round": 1, "after": 2}
    with ThreadPoolExecutor(4) as threads:
        seats = threads.map(lambda _: party.ask("POST", "/game", "ann", back), range(8))
        assert {seat["position"]["page"] for seat in seats} == {"far"}
    party.ask("DELETE", "/round", "host")
    party.start()
    late = {"move": "click:far", "round": 1, "after": 0}
    assert party.ask("POST", "/game", "ann", late)["position"]["page"] == "start"


def test_players_learn_no_distance_and_no_route_until_the_end(party):
    party.join("cy")
    party.start()
    party.move("ann", *SHORT)
    assert party.move("bob", "give-up")["score"] is None
    assert "near" not in json.dumps(seen := party.view())
    assert seen["distance"] is None
    assert {*party.progress("left").values()} == {None}
    assert party.progress("status")["ann"] == "finished"
    assert party.progress("left", "host") == {"ann": 0, "bob": 2, "cy": 2}


def test_each_secret_does_only_its_own_work(party):
    party.start()
    party.secrets["stranger"] = "guess"
    bob, move = f"/players/{party.ids['bob']}", {"move": "give-up", "round": 1, "after": 0}
    for who in (None, "stranger", "ann"):
        party.ask("POST", "/round", who, RACE, 403)
        for route in ("", "/round", bob):
            party.ask("DELETE", route, who, status=403)
    for who in ("stranger", "ann"):
        party.ask("GET", "", who, status=403)
        party.ask("GET", "/events", who, status=403)
    for who in (None, "stranger", "host"):
        party.ask("POST", "/game", who, move, 403)
    told = json.dumps(party.view("host")).encode()
    stored = b"".join(file.read_bytes() for file in party.file.parent.glob("rooms.sqlite*"))
    assert not any(secret.encode() in told + stored for secret in party.secrets.values())

    party.ask("DELETE", bob, "bob", status=409)  # Nobody takes hints and then vanishes.
    party.ask("DELETE", "/round", "host")
    party.ask("DELETE", bob, "bob")
    party.ask("POST", "/game", "bob", move, 403)
    party.ask("DELETE", "", "host")
    party.restart()
    party.ask("GET", "", status=404)


def test_a_room_survives_a_restart(party):
    party.start(hints=2, avoid=["pit"])
    party.move("ann", "far", "hint", "back", "near")
    party.join("late")
    party.move("late", "far")
    party.ask("DELETE", f"/players/{party.ids['late']}", "host")
    before = party.view("host"), party.ask("GET", "/game", "ann")
    party.restart()
    assert (party.view("host"), party.ask("GET", "/game", "ann")) == before
    party.move("ann", "goal")
    party.now += RACE["seconds"]
    party.restart()
    assert party.table() == [("ann", 10), ("bob", 0)]
    party.restart()
    assert party.table() == [("ann", 10), ("bob", 0)]


def test_a_changed_graph_voids_the_open_round_only_after_a_restart(party):
    party.start()
    party.set_graph(networkx.restricted_view(WEB, ["near"], []))
    party.app.state.shelf.refresh()
    party.move("ann", *SHORT)
    party.move("bob", "give-up")
    party.start()
    party.move("bob", *LONG)
    party.set_graph(WEB)
    party.restart()
    assert "graph changed" in party.view()["round"]["void"]
    assert party.table() == [("ann", 10), ("bob", 0)]
    party.start()
    assert party.move("bob", "near")["path"] == ["start", "near"]


def test_a_move_that_cannot_be_stored_was_not_made(party):
    party.start()
    database = party.app.state.rooms.house.store._database
    database.execute("PRAGMA query_only = ON")
    move = {"move": "click:near", "round": 1, "after": 0}
    assert party.ask("POST", "/game", "ann", move, 424)["code"] == "storage"
    database.execute("PRAGMA query_only = OFF")
    assert party.progress("clicks") == {"ann": 0, "bob": 0}


def test_a_file_that_is_not_ours_to_write_is_left_alone(party, tmp_path):
    with closing(sqlite3.connect(other := tmp_path / "other.sqlite")) as database:
        database.execute("CREATE TABLE notes (text)")
    shelf, before = Shelf.of(Graph.open(party.graph)), other.read_bytes()
    for file, cause in (party.file, "another server"), (other, "another program"):
        with TestClient(create_app(shelf, None, rooms_file=file)) as client:
            assert cause in client.post("/api/rooms", json={}).json()["message"]
    assert other.read_bytes() == before


@pytest.mark.parametrize(
    ("route", "body", "status", "said"),
    [
        ("/players", {"name": " A\u200bNN "}, 409, "already has"),
        ("/players", {"name": "\u202e\u2067"}, 400, "1 to 24"),
        ("/players", {"name": "\u200b \n"}, 400, "1 to 24"),
        ("/players", {"name": "\u3164\u2800\uffa0\u115f"}, 400, "can be seen"),
        ("/players", {"name": "\ufe0f\u034f\u0301\U000e0100"}, 400, "can be seen"),
        ("/players", {"name": "ann\u3164"}, 409, "already has"),
        ("/players", {"name": "x" * 25}, 400, "1 to 24"),
        ("/players", {"name": "\ud800"}, 422, "name"),
        ("/round", RACE | {"target": "start"}, 400, "same page"),
        ("/round", RACE | {"source": "pit"}, 400, "no route"),
        ("/round", RACE | {"max_distance": 1}, 400, "no route"),
        ("/round", RACE | {"avoid": ["neer"]}, 404, "near"),
        ("/round", RACE | {"seconds": 10**6}, 422, "at most"),
    ],
)
def test_bad_input_is_named(party, route, body, status, said):
    assert said in party.ask("POST", route, "host", body, status)["message"]
    assert party.view()["round"] is None


def test_a_name_cannot_turn_text_around(party):
    party.join("\u202enna", "\U0001f469\u200d\U0001f680")
    assert [name for name, _ in party.table()[2:]] == ["nna", "\U0001f469\u200d\U0001f680"]


def test_an_end_that_is_not_given_is_drawn(party):
    party.start(target=None, difficulty="hard", source="far")
    card = party.view()["round"]["card"]
    assert networkx.shortest_path_length(WEB, "far", card["target"]) == 4
    assert party.ask("POST", "/round", "host", RACE, 409)["code"] == "round-open"


def test_limits_on_players_rooms_and_age(party, monkeypatch):
    party.join(*map(str, range(MAX_PLAYERS - 2)))
    assert party.ask("POST", "/players", None, {"name": "x"}, 409)["code"] == "room-full"
    monkeypatch.setattr(house, "MAX_ROOMS", 1)
    party.ask("POST", "/api/rooms", None, {}, 409)
    idle, until = party.path, party.view()["kept_until"]
    assert until == party.now + KEPT_SECONDS
    party.now += MAX_IDLE_SECONDS
    party.open()
    party.now = until - 1
    assert len(party.ask("GET", idle)["players"]) == MAX_PLAYERS
    party.now = until
    party.ask("GET", idle, status=404)
    party.open()
    assert len(cells(command("results", "--rooms-file", party.file), "code")) == 2


def test_rooms_only_leaves_no_way_to_look_an_answer_up(party):
    party.restart(host_key="key")
    for route in (route for router in ROUTERS for route in router.routes):
        reply = party.client.request(*route.methods, route.path, params={"name": "start"})
        assert (reply.status_code == 403) == (route.path not in NAMING_ROUTES), route.path
    assert party.ask("GET", "/api/info")["rooms_only"]
    for who in (None, "ann", "host"):
        party.ask("POST", "/api/rooms", who, {}, 403)
    party.secrets["owner"] = "key"
    party.open("owner")


def test_events_come_by_themselves_and_do_not_hold_up_a_stop(tmp_path):
    with (
        serving(tmp_path, "-g", "sample") as server,
        httpx2.Client(base_url=f"{server.url}/api/", timeout=120, trust_env=False) as api,
    ):
        code, secret = api.post("rooms", json={}).json().values()
        with api.stream("GET", f"rooms/{code.lower()}/events") as stream:
            events = (json.loads(line[6:])["room"] for line in stream.iter_lines() if line[1:])
            assert next(events)["players"] == []
            api.post(f"rooms/{code}/players", json={"name": "ann"})
            assert next(events)["players"][0]["name"] == "ann"
            api.post(f"rooms/{code}/round", json={"seconds": 5}, headers={"Sixhop-Secret": secret})
            ended = next(room["round"]["outcome"] for room in events if room["round"]["outcome"])
            assert ended["runs"][0]["status"] == "out of time"
            server.process.terminate()
            assert [*events] == []
