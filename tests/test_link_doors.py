"""Link rules and measures over HTTP and MCP."""

import inspect
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pyarrow as pa
import pytest
from fastapi.testclient import TestClient

from sixhop import Graph, InputError, Rules
from sixhop.backends import ruled_links
from sixhop.mcp.games import Practice
from sixhop.mcp.questions import Questions
from sixhop.query.lookups import LinkValues, Namesakes
from sixhop.race.agents.run import Terms
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

PEOPLE = Graph.open("people")
ENDS = {"source": "Ann", "target": "Zoe"}


@pytest.fixture
def api(tmp_path):
    app = create_app(Shelf.of(PEOPLE, Graph.open("sample")), rooms_file=tmp_path / "rooms.sqlite")
    with TestClient(app, base_url="http://127.0.0.1/api/") as client:
        yield client


def ask(api, route, status=200, /, **parameters):
    response = api.get(route, params=parameters)
    assert response.status_code == status, response.text
    return response.json()


def test_a_measured_answer_is_the_librarys(api):
    expected = PEOPLE.answer(*ENDS.values(), limit=3, rules=Rules(strength="emails")).to_json()
    assert ask(api, "path", **ENDS, strength="emails", limit=3) == expected
    second = ask(api, "path", **ENDS, strength="emails", offset=1)
    assert (second["paths"], second["cost"]) == (expected["paths"][1:2], expected["cost"])
    assert ask(api, "distance", **ENDS, cost="emails")["cost"] == 2
    pairs = [["Ann", "Zoe"], ["Ann", "Otto"]]
    assert api.post("batch", json={"pairs": pairs, "cost": "emails"}).json()["costs"] == [2, -1]


def test_what_a_measure_cannot_do_is_refused(api):
    for route, more, reason in [
        ("path", {"offset": 100}, "only the 100 best"),
        ("path", {"strength": "rows"}, "not by both"),
        ("layers", {}, "equally cheap paths are not counted"),
    ]:
        reply = api.get(route, params=ENDS | {"cost": "emails"} | more)
        assert reply.is_client_error
        assert reason in reply.json()["message"]


def test_openapi_has_the_new_fields(api):
    schemas = ask(api, "openapi.json")["components"]["schemas"]
    assert {"how", "cost", "costs", "unmeasured"} <= schemas["Answer"]["properties"].keys()
    (tie, *_), *_ = ask(api, "path", **ENDS)["how"]
    assert schemas["Tie"]["properties"].keys() == tie.keys()
    row = schemas[schemas["Tie"]["properties"]["rows"]["items"]["$ref"].rpartition("/")[2]]
    assert {"type": "number"} in row["properties"]["values"]["additionalProperties"]["anyOf"]


def test_the_first_use_of_a_rule_holds_up_nothing_else(api, monkeypatch):
    used = ENDS | {"only_links": "relation!=school"}
    ask(api, "path", **used)
    started, may_finish, make = Event(), Event(), ruled_links._Maker.__init__

    def slowly(*arguments):
        started.set()
        assert may_finish.wait(60)
        make(*arguments)

    monkeypatch.setattr(ruled_links._Maker, "__init__", slowly)
    with ThreadPoolExecutor(12) as clients:
        waiting = [
            clients.submit(ask, api, route, **ENDS, only_links=f"emails>{least}")
            for least in range(6)
            for route in ("path", "race/game")
        ]
        assert started.wait(60)
        for asked in ENDS, ENDS | {"avoid": "Lou"}, used, used | {"avoid": "Bob"}:
            assert ask(api, "path", **asked)["paths"]
        # These two read both directions without merging their lists.
        assert ask(api, "nearest", name="Ann", tags="Acme", any_direction=True)["nodes"]
        assert ask(api, "among", names=["Ann", "Zoe"])["tree"]
        assert not any(each.done() for each in waiting)
        may_finish.set()
        assert all(each.result() for each in waiting)


def test_the_values_of_link_columns(api):
    reply = ask(api, "link-columns")
    relation, emails, since = reply["columns"]
    rows = [
        row
        for name in PEOPLE
        for near in PEOPLE.list_within(name).nodes
        for row in near.how[0].rows
    ]
    mails = [row.values["emails"] for row in rows if "emails" in row.values]
    assert (emails["rows"], emails["least"], emails["most"]) == (len(mails), min(mails), max(mails))
    assert since["least"] == str(min(row.values["since"] for row in rows).date())
    colleagues = sum(row.values["relation"] == "colleague" for row in rows)
    assert relation["commonest"][0] == {"text": "colleague", "rows": colleagues}
    assert "keeps no values" in ask(api, "link-columns", 409, graph="sample")["message"]


def test_the_values_of_link_columns_are_bounded():
    texts, empty = ["x" * 5000] * 2 + [f"t{n}" for n in range(98)], pa.nulls(100, pa.float64())
    rows = pa.table({"source": range(100), "target": range(1, 101), "note": texts, "size": empty})
    note, size = LinkValues.of(Graph.from_frame(rows, directed=True, link_columns="all")).columns
    assert (len(note.commonest), note.distinct, size.rows, size.least) == (49, 99, 0, None)
    assert str(note).endswith("50 more)")


def test_namesakes():
    labels = {"1": "Kim", "2": "Kim", "3": "Ann", "4": "1"}
    graph = Graph.from_edges(["1", "2", "3", "4"], ["2", "3", "4", "5"], labels=labels)
    assert Namesakes.of(graph, ["1", "3", "4", "5", "nobody"]).namesakes == ["1", "4"]
    assert Namesakes.of(graph, ["5"]).namesakes == []


def test_a_race_and_a_room_obey_link_rules(api):
    rules = {"only_links": ["relation=director of"], "any_direction": True}
    ends = {"source": "Zoe", "target": "Hana"}
    assert ask(api, "race/game", **ends, **rules)["links"] == ["Acme"]
    played = ask(api, "race/game", **ends, **rules, move=["click:Acme", "click:Hana"])
    assert played["score"]["best_path"] == ["Zoe", "Acme", "Hana"]
    assert ask(api, "race", **rules, start="Zoe", goal="Hana", distance=2)["distance"] == 2
    room = api.post("rooms", json={}).json()
    api.post(f"rooms/{room['code']}/players", json={"name": "Sam"}).raise_for_status()
    start = {"url": f"rooms/{room['code']}/round", "headers": {"Sixhop-Secret": room["secret"]}}
    assert "no route" in api.post(**start, json=ends | rules | {"any_direction": False}).text
    assert "each click counts" in api.post(**start, json=ends | {"cost": "emails"}).text
    api.post(**start, json=ends | rules).raise_for_status()


def test_mcp_tells_of_link_columns_and_gives_rows():
    path, neighbours, *_ = Questions(PEOPLE, Rules(strength="emails")).tools()
    for tool in path, neighbours:
        assert "relation (text: 'colleague', " in inspect.getdoc(tool)
        assert "emails (number, 1 to " in inspect.getdoc(tool)
    found = path(**ENDS)
    assert found["cost"] == pytest.approx(sum(tie["cost"] for tie in found["how"][0]))
    (near,) = neighbours(name="Acme", any_direction=True, only_links=["relation=founded"])["nodes"]
    assert (near["name"], near["how"][0]["arrow"]) == ("Max", "←founded, 1979-04-01—")
    plain, *_ = Questions(Graph.open("sample"), Rules()).tools()
    assert "link columns" not in inspect.getdoc(plain)


def test_mcp_under_a_measure_refuses_games_and_a_misspelt_column():
    tools = Practice(PEOPLE, Terms(rules=Rules(cost="emails"))).tools()
    assert len(tools) == 6
    for tool in tools:
        with pytest.raises(InputError, match="started without --cost"):
            tool()
    with pytest.raises(InputError, match="Did you mean 'emails'"):
        Questions(PEOPLE, Rules(cost="email"))


def test_a_measured_batch_is_limited_by_its_searches(api):
    for pairs, more, status in [
        (500, {"cost": "emails"}, 200),
        (501, {"strength": "rows"}, 422),
        (251, {"cost": "emails", "via": ["Bob"]}, 422),
        (501, {"only_links": ["emails>1"]}, 200),
    ]:
        reply = api.post("batch", json={"pairs": [["Ann", "Zoe"]] * pairs} | more)
        assert reply.status_code == status
        assert status == 200 or f"at most {pairs - 1} pairs" in reply.json()["message"]


def test_notes_name_rules_by_their_parameters(api):
    ends = {"source": "Acme", "target": "Zoe"}
    nearest = {"name": "Acme", "tags": "Acme"}
    for route, asked in ("path", ends), ("independent", ends), ("nearest", nearest):
        assert "`any_direction` follows" in ask(api, route, **asked)["note"]
    note = ask(api, "links", name="Acme", only_tags="Acme", within=2)["note"]
    assert note == "`only_tags` also bans the nodes between"


def test_the_guests_of_rooms_see_no_values_of_links(tmp_path):
    app = create_app(Shelf.of(PEOPLE), None, rooms_file=tmp_path / "rooms", host_key="key")
    with TestClient(app) as guest:
        assert guest.get("/api/link-columns").json()["code"] == "rooms-only"
