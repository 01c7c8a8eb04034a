"""The HTTP API, through a real server."""

import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import httpx2
import pytest
from browser import serving
from fastapi.testclient import TestClient
from servers import Reply, web_server

from sixhop import Graph
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

ENDS = {"source": "Chuck Norris", "target": "Computer programming"}
SAMPLE = Graph.open("sample")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "graphs").mkdir()
    SAMPLE.save(home / "graphs/a-wiki.hop")
    people = ["ann", "M*A*S*H", "bob", "ann", "Mrs A"], ["M*A*S*H", "bob", "cy", "Mrs A", "bob"]
    Graph.from_edges(*people).save(home / "graphs/people.hop")
    (home / "graphs/broken.hop").write_text("not a graph")
    return home


@pytest.fixture(scope="module")
def api(home):
    with serving(home) as server, client_of(server) as client:
        yield client


def client_of(server):
    return httpx2.Client(base_url=f"{server.url}/api/", timeout=120, trust_env=False)


def ask(api, route, status=200, /, **parameters):
    response = api.get(route, params=parameters)
    assert response.status_code == status, response.text
    return response.json()


def test_a_picture_tells_a_node_from_a_namesake_that_is_not_drawn():
    graph = Graph.from_edges([1, 2, 3], [2, 3, 4], labels={1: "Lee", 2: "Kim", 3: "Al", 4: "Kim"})
    client = TestClient(create_app(Shelf.of(graph), None))
    for question in "path?source=1&target=3", "among?names=1&names=3":
        svg = client.get(f"/api/picture/{question}").raise_for_status().text
        assert {"Lee", "Kim [2]", "Al"} <= {*re.findall(r'aria-label="(.*?)"', svg)}


def test_a_parameter_of_one_value_is_refused_twice(api):
    routes = ask(api, "openapi.json")["paths"]
    singles = [
        (path.removeprefix("/api/"), each["name"])
        for path, methods in routes.items()
        for each in methods.get("get", {}).get("parameters", ())
        if each["in"] == "query" and each["schema"].get("type") != "array"
    ]
    assert {("path", "target"), ("diff", "old")} <= {*singles}
    for route, name in singles:
        refusal = ask(api, route, 422, **{name: ["1", "2"]})
        assert refusal["message"] == f"`{name}` can be given only once"


@pytest.mark.parametrize(
    ("route", "parameters", "command"),
    [
        ("path", ENDS, ["path", *ENDS.values()]),
        (
            "path",
            {
                "source": "usa",
                "target": "Zebra",
                "limit": 5,
                "why": 1,
                "no": "lists",
                "via": "Mars",
            },
            ["path", "usa", "Zebra", "--limit=5", "--why", "--no=lists", "--via=Mars"],
        ),
        ("first-link", {"start": "Zebra"}, ["first-link", "Zebra"]),
        ("statistics", {}, ["stats"]),
    ],
)
def test_the_api_says_what_the_command_prints(api, run, route, parameters, command):
    assert ask(api, route, **parameters) == json.loads(
        run(*command, "-g", "sample", "--json").stdout
    )


def test_every_installed_graph_is_served_but_a_broken_one(api):
    info = ask(api, "info", graph="people")
    assert (info["graphs"], info["nodes"]) == (["a-wiki", "people", "sample"], 5)
    refusal = ask(api, "first-link", 409, graph="people", start="ann")
    assert (refusal["code"], refusal["message"]) == ("unavailable", info["lacks"]["first-link"])


def test_no_path_is_an_answer(api):
    ends = {"graph": "people", "source": "cy", "target": "ann"}
    assert ask(api, "path", **ends)["reason"] == "cy links nowhere"
    assert ask(api, "distance", **ends)["distance"] is None
    assert ask(api, "layers", **ends)["layers"] == []


@pytest.mark.parametrize("route", ["path", "distance"])
@pytest.mark.parametrize(("limit", "expected"), [(0, (None, 1)), (2, (None, 3)), (3, (3, None))])
def test_past_a_limit_is_not_no_path(api, route, limit, expected):
    found = ask(api, route, **ENDS, max_distance=limit)
    assert (found["distance"], found["at_least"]) == expected


def test_distances_asked_at_once_each_get_their_own_answer(api):
    titles = list(SAMPLE)
    pairs = [("sample", *pair) for pair in zip(titles, titles[::-1], strict=True)]
    pairs[::5] = [("people", "ann", "CY")] * len(pairs[::5])

    def distance(pair):
        return ask(api, "distance", graph=pair[0], source=pair[1], target=pair[2])["distance"]

    with ThreadPoolExecutor(16) as pool:
        found = list(pool.map(distance, pairs))
    assert found == [SAMPLE.distance(a, b) if graph == "sample" else 3 for graph, a, b in pairs]


def test_a_batch(api):
    pairs = [["ann", "cy"], ["cy", "ann"], ["ann", "nobody"]]
    reply = api.post("batch", json={"graph": "people", "pairs": pairs}).json()
    assert reply["distances"] == [3, -1, -2]


def test_a_race_is_drawn_played_and_scored(api):
    race = ask(api, "race", seed="2027-01-03")
    assert race == ask(api, "race", seed="2027-01-03")
    route, goal = [race["source"]], race["target"]
    while route[-1] != goal:
        hint = ask(api, "race/score", route=route[-1], goal=goal)["best_path"][1]
        assert hint in ask(api, "race/turn", page=route[-1], goal=goal)["links"]
        route.append(hint)
    assert ask(api, "race/score", route=route)["status"] == "perfect"


def test_a_typo_gets_suggestions(api):
    for route in ("path", "distance", "layers"):
        problem = ask(api, route, 404, source="Zebra", target="Philosphy")
        assert (problem["code"], problem["name"]) == ("unknown-name", "Philosphy")
        assert problem["suggestions"][0] == "Philosophy"


def test_a_name_is_never_a_pattern_a_file_or_a_url_to_fetch(api, home):
    ends = {"graph": "people", "source": "ann", "target": "bob"}
    assert ask(api, "path", **ends, avoid="m*a*s*h")["paths"] == [["ann", "Mrs A", "bob"]]
    (file := home / "bans.txt").write_text("Mrs A\n")
    with web_server(lambda _request: Reply()) as bystander:
        for name in ("M*", str(file), f"{bystander.url}/wiki/A"):
            assert ask(api, "path", 404, **ends, avoid=name)["code"] == "unknown-name"
        for name in (str(home / "graphs/people.hop"), "../graphs/people", bystander.url):
            assert ask(api, "info", 404, graph=name)["code"] == "unknown-graph"
        assert bystander.log == []


@pytest.mark.parametrize(
    ("route", "parameters", "status"),
    [
        ("path", {"source": "Zebra"}, 422),
        ("path", {**ENDS, "limit": 101}, 422),
        ("path", {**ENDS, "offset": 100_001}, 422),
        ("path", {**ENDS, "via": ["Mars"] * 11}, 422),
        ("path", {**ENDS, "avoid": ["x" * 1000] * 40}, 414),
        ("path", {"graph": "people", "source": "ann", "target": "cy", "links": "text"}, 400),
        ("suggest", {"prefix": "a", "limit": 51}, 422),
        ("distance", {}, 422),
        ("nothing", {}, 404),
        ("batch", {}, 405),
    ],
)
def test_refusals_have_one_shape(api, route, parameters, status):
    assert ask(api, route, status, **parameters).keys() >= {"code", "message", "suggestions"}


def test_bodies_are_limited(api):
    assert api.post("batch", json={"pairs": [["a", "b"]] * 10_001}).status_code == 422
    assert api.post("batch", content=b" " * (2**21 + 1)).status_code == 413
    assert api.post("batch", content=iter([b"{}"])).status_code == 411


def test_the_guard(api):
    assert api.get("health", headers={"Host": "localhost:1"}).status_code == 200
    assert api.get("health", headers={"Host": "rebound.example"}).json()["code"] == "wrong-host"
    assert api.get("health", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    page = api.get(api.base_url.join("/"))
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert [api.get(api.base_url.join(path)).status_code for path in ("/docs", "/redoc")] == [
        404
    ] * 2


def test_a_port_in_use(api, run):
    assert "--port" in run("serve", "--port", api.base_url.port, status=2).stderr


def test_a_replaced_graph_is_picked_up_without_a_failed_request(api, home):
    file, ends = home / "graphs/changing.hop", {"graph": "changing", "source": "a", "target": "c"}
    Graph.from_edges(["a", "b"], ["b", "c"]).save(file)
    deadline = time.monotonic() + 60
    while "changing" not in ask(api, "info")["graphs"]:
        assert time.monotonic() < deadline
    assert ask(api, "distance", **ends)["distance"] == 2
    Graph.from_edges(["a"], ["c"]).save(file)
    while ask(api, "distance", **ends)["distance"] == 2:
        assert time.monotonic() < deadline
    assert ask(api, "path", **ends)["paths"] == [["a", "c"]]
    file.unlink()
    while "changing" in ask(api, "info")["graphs"]:
        assert time.monotonic() < deadline


def test_a_live_wiki_and_a_stalled_search_that_holds_up_nothing(sample_wiki, tmp_path):
    stalling, stalled, released = Event(), Event(), Event()

    def relay(request):
        if stalling.is_set() and "links" in request.path:
            stalled.set()
            released.wait(60)
        reply = httpx2.get(sample_wiki.url + request.path, trust_env=False)
        return Reply(
            reply.status_code, reply.content, {"Content-Type": reply.headers["content-type"]}
        )

    with (
        web_server(relay) as wiki,
        serving(tmp_path, "--live", wiki.url, "--rate", 60_000) as server,
        client_of(server) as api,
        ThreadPoolExecutor() as pool,
    ):
        stalling.set()
        search = pool.submit(ask, api, "path", **ENDS, why=True)
        assert stalled.wait(60)
        assert "sixhop get" in ask(api, "statistics", 409)["message"]
        assert "race" in ask(api, "info")["lacks"]
        assert not search.done()
        released.set()
        assert ask(api, "suggest", prefix="Zeb")["suggestions"][0]["name"] == "Zebra"
        assert search.result()["distance"] == 3
        assert search.result()["why"][0][0]["sentence"]
        assert len(ask(api, "layers", **ENDS)["layers"]) == 4
        assert ask(api, "path", 404, **ENDS, avoid="Inter*")["code"] == "unknown-name"
        assert ask(api, "random")["source"] in SAMPLE


def test_the_docs_list_every_route_and_parameter(api):
    manual = (Path(__file__).parents[1] / "docs/server.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| `(\w[\w/-]*)`[^|]*\|([^|]*)\|[^|]*\|$", manual, re.MULTILINE))
    rules = re.search(r"\*Rules\* are (.*?), as in", manual, re.DOTALL)[1]
    document = ask(api, "openapi.json")
    actual = {}
    for path, methods in document["paths"].items():
        if not path.startswith("/api/rooms"):
            (operation,) = methods.values()
            names = {parameter["name"] for parameter in operation.get("parameters", [])}
            if body := operation.get("requestBody"):
                model = body["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
                names |= document["components"]["schemas"][model]["properties"].keys()
            actual[path.removeprefix("/api/")] = names - {"graph"}
    assert actual == {
        route: {*re.findall(r"`(\w+)`", row.replace("rules", rules))} - {"graph"}
        for route, row in rows.items()
    }


@pytest.mark.parametrize("route", ["info", "map/points", "roads"])
def test_a_misspelt_graph_parameter_is_not_ignored(api, route):
    assert ask(api, route, 422, grpah="people")["message"] == "There is no parameter `grpah`"


def test_schemathesis_finds_no_server_error(api, tmp_path):
    program = shutil.which("schemathesis", path=sys.prefix + "/bin") or "schemathesis"
    options = "--checks not_a_server_error --phases examples,coverage,fuzzing"
    options += " --max-examples 10 --seed 1 --suppress-health-check all"
    command = [program, "run", f"{api.base_url}openapi.json", *options.split()]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
