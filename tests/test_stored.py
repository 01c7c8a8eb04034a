"""What release 0.2.0 stored opens whole. `answers-2.json` has what that release read from it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from clusters import running
from fastapi.testclient import TestClient

from sixhop import Graph, Rules, ShardedGraph, open_map, run_tasks
from sixhop.cli import sixhop
from sixhop.crawl.outputs import Outputs
from sixhop.crawl.state import State
from sixhop.crawl.titles import plan_keys
from sixhop.crawl.walk import Limits
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

STORED = Path(__file__).with_name("stored")
ANSWERS = json.loads((STORED / "answers-2.json").read_text())


@pytest.fixture
def stored(tmp_path):
    """Copies, so that no test can change the originals."""
    return shutil.copytree(STORED, tmp_path / "stored")


def contents(graph):
    nodes = {
        str(name): {
            "label": graph.label(name),
            "tags": graph.tags(name),
            "description": graph.description(name),
            "text": None if "why" in graph.lacks else graph.article(name).text,
        }
        for name in graph
    }
    links = sorted(map(list, graph.to_networkx().edges))
    return {"origin": str(graph.origin), "links": links, "nodes": nodes}


def holds(now, then):
    """Tell whether a reply still has all that it had. It may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", ["graph-2.hop", "two-mode-2.hop", "crawl-2.hop"])
def test_a_graph(name, stored):
    assert contents(Graph.open(stored / name)) == ANSWERS[name]


def test_a_graph_takes_an_update(stored):
    graph = Graph.open(stored / "graph-2.hop").updated(add=[("Sun", "Luna")])
    assert graph.path("Sun", "The Moon") == ["Sun", "Moon"]
    assert contents(graph)["nodes"] == ANSWERS["graph-2.hop"]["nodes"]


def test_a_map(stored):
    drawn = open_map(Graph.open(stored / "graph-2.hop"))
    assert drawn.coordinates("pca").to_pydict() == ANSWERS["map"]
    assert (stored / "graph-2.hop.map").read_bytes() == (STORED / "graph-2.hop.map").read_bytes()


def test_shards(stored):
    answers = ANSWERS["graph-2.hop"]
    with running(1, processes=False, protocol="tcp://") as client:
        shards = ShardedGraph(stored / "shards-2", client)
        links = [[name, other] for name in answers["nodes"] for other in shards.links_from(name)]
        assert sorted(links) == answers["links"]
        for name, node in answers["nodes"].items():
            assert (shards.label(name), shards.tags(name)) == (node["label"], node["tags"])


def test_a_crawl_state_gives_its_graph(stored, tmp_path):
    outputs = Outputs(tmp_path / "out.hop", None, Limits(None, 3))
    shutil.copy(stored / "crawl-2.sqlite", outputs.state)
    with State(outputs.state) as state:
        outputs.write(state)
    assert contents(Graph.open(outputs.graph)) == ANSWERS["crawl-2.hop"]


def test_a_journal_under_every_rule_is_taken_up(stored):
    rules = Rules(
        avoid=["Cheese", "Cr*m", re.compile("^Phil")],
        no="main-page",
        hubs=1,
        avoid_tags="Food",
        only_tags=["Nature"],
        tag_depth=1,
        links="text",
        max_distance=5,
    )
    graph, journal = Graph.open(stored / "graph-2.hop"), stored / "run-1-rules.steps.jsonl"
    tasks = [("Cat", "Animal"), ("Sun", "Life")]
    run = run_tasks(graph, tasks, "optimal", rules=rules, journal=journal)
    assert run.table()["status"].to_pylist() == ["perfect", "perfect"]
    assert journal.read_bytes() == (STORED / journal.name).read_bytes()


def test_rooms_with_a_finished_and_an_open_round(stored):
    graph = Graph.open((stored / "rooms-1.hop").rename(stored / "web.hop"))
    app = create_app(Shelf.of(graph), None, rooms_file=stored / "rooms-1.sqlite")
    app.state.rooms.house.clock = lambda: ANSWERS["rooms"]["now"]
    with TestClient(app) as client:
        for room in ANSWERS["rooms"]["rooms"]:
            view = client.get(room["path"], headers={"Sixhop-Secret": room["secrets"]["host"]})
            for key in "players", "round":
                assert holds(view.json()[key], room["view"][key])
        seat = client.get(f"{room['path']}/game", headers={"Sixhop-Secret": room["secrets"]["cy"]})
        assert seat.json()["position"]["path"] == ["start", "far"]


def test_the_results_of_rooms_before_and_after_their_file_is_upgraded(stored):
    def routes():
        line = ["race", "results", "RVCQGC", "--routes", "--json", "--rooms-file", str(file)]
        rows = json.loads(CliRunner().invoke(sixhop, line, catch_exceptions=False).stdout)
        return [(r["player"], r["place"], r["points"], r["hint_seconds"], r["path"]) for r in rows]

    file, (room, _) = stored / "rooms-1.sqlite", ANSWERS["rooms"]["rooms"]
    before = routes()
    assert before == [
        ("ann", 1, 10, 15, ["start", "near", "goal"]),
        ("bob", 2, 8, 0, ["start", "far", "farther", "farthest", "goal"]),
    ]
    assert file.read_bytes() == (STORED / file.name).read_bytes()
    graph = Graph.open((stored / "rooms-1.hop").rename(stored / "web.hop"))
    app = create_app(Shelf.of(graph), None, rooms_file=file)
    app.state.rooms.house.clock = lambda: ANSWERS["rooms"]["now"]
    with TestClient(app, headers={"Sixhop-Secret": room["secrets"]["host"]}) as client:
        race = {"source": "start", "target": "goal"}
        client.post(f"{room['path']}/round", json=race).raise_for_status()
    assert routes() == before


def test_a_crawl_under_every_rule_keeps_its_key(stored):
    rules = Rules(
        avoid=["Cheese", "Ki*i", re.compile("^Phil")],
        no="lists,main-page",
        avoid_tags="Birds",
        only_tags=["Nature", "Food"],
        tag_depth=1,
        links="text",
        max_distance=5,
    )
    with State(stored / "crawl-2.sqlite") as state:
        assert (state.plan.links, state.plan.bans) == (rules.links, plan_keys(rules))
