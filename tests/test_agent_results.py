"""A benchmark's results are its agent's: journals, outputs, chat replies, vector environments."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient
from test_agents import SAMPLE, chat_server

from sixhop import Graph, InputError, Rules
from sixhop.cli import sixhop
from sixhop.mcp.questions import Questions
from sixhop.race.agents import chat
from sixhop.race.agents.chat import ChatAgent
from sixhop.race.agents.identity import identity
from sixhop.race.agents.runner import run_tasks
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

TASK = [("Venus", "Neptune")]


def pick(place, view):
    return view.links[place]


@dataclass
class Picker:
    weights: object

    def __call__(self, view):
        return self.first(view)

    def first(self, view):
        return view.links[int(self.weights[0])]


def defined(text):
    exec(text, scope := {"__name__": "mine"})
    return scope["agent"]


MAKERS = {
    "closure": lambda n: lambda view: view.links[n],
    "default": lambda n: lambda view, n=n: view.links[n],
    "partial": lambda n: partial(pick, n),
    "cached": lambda n: cache(lambda view: view.links[n]),
    "object": lambda n: Picker(np.array([n])),
    "method": lambda n: Picker([n]).first,
    "code": lambda n: defined(f"agent = lambda view: view.links[{n}]"),
    "global": lambda n: defined(f"N = {n}\nf = lambda v: v.links[N]\nagent = lambda v: f(v)"),
    "model": lambda n: ChatAgent("http://127.0.0.1/v1", f"m{n}", key=os.urandom(4).hex()),
    "server": lambda n: ChatAgent(f"http://127.0.0.1/{n}/v1", "m"),
    "parameters": lambda n: ChatAgent("http://127.0.0.1/v1", "m", parameters={"seed": n}),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_an_agent_is_known_by_its_code_and_parameters(make):
    assert None is not identity(make(0)) == identity(make(0)) != identity(make(1))


def test_an_agent_is_known_in_another_process_with_what_it_reads(tmp_path):
    (tmp_path / "prompt.txt").write_text("a")
    (tmp_path / "mine.py").write_text(
        "import os, re, httpx2\nfrom random import choice\nfrom pathlib import Path\n"
        "from sixhop.race.agents.identity import identity\n"
        "client, words = httpx2.Client(), {'a', 'b', 'c', re.compile('d')}\n"
        "def agent(view):\n"
        "    return client, words, choice, os.environ['MODEL'], Path('prompt.txt').read_text()\n"
        "print(identity(agent))\nos.environ['MODEL'] = 'b'\nprint(identity(agent))\n"
        "import sys\nif sys.argv[1:]: Path('prompt.txt').write_text('bb'); print(identity(agent))"
    )
    ask = partial(subprocess.check_output, cwd=tmp_path, text=True)
    first, second = (ask([sys.executable, "mine.py", *more]).split() for more in ([], ["edit"]))
    assert first == second[:2]
    assert len({*second} - {"None"}) == 3


def test_a_journal_goes_on_only_with_its_agent(tmp_path):
    def counting(view):
        calls.append(view.page)

    calls, play = [], partial(run_tasks, SAMPLE, TASK, journal=tmp_path / "steps.jsonl")
    play(lambda view: 1 / 0)  # Errors are nobody's results.
    play(counting)
    play(counting)
    assert calls == ["Venus"]
    for name in None, "other":
        with pytest.raises(InputError, match="--name 'counting' if it is the same"):
            play(lambda view: view.goal, name=name)
    assert play("optimal", name="counting").table()["status"].to_pylist() == ["gave up"]


def test_an_agent_that_cannot_be_read_needs_a_name(tmp_path):
    play = partial(run_tasks, SAMPLE, TASK, journal=tmp_path / "steps.jsonl")
    database = sqlite3.connect(":memory:")
    play(agent := lambda view: database and view.goal)
    with pytest.raises(InputError, match="nothing shows"):
        play(agent)
    database.close()


def test_an_old_journal_goes_on_by_name_with_a_notice(tmp_path, caplog):
    stored = Path(__file__).parent / "stored"
    journal = shutil.copy(stored / "run-1.steps.jsonl", tmp_path)
    play = partial(run_tasks, Graph.open(stored / "graph-1.hop"), [("Éclair", "Cake")])
    play("optimal", rules=Rules(max_distance=9), journal=journal)
    assert "only by the name 'optimal'" in caplog.text
    with pytest.raises(InputError, match="played by 'optimal'"):
        play("greedy", rules=Rules(max_distance=9), journal=journal)


def test_another_file_is_not_taken_for_a_torn_journal(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("one line")
    with pytest.raises(InputError, match="not a journal"):
        run_tasks(SAMPLE, TASK, "optimal", journal=notes)
    assert notes.read_text() == "one line"


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIXHOP_GRAPH", "sample")
    return partial(CliRunner().invoke, sixhop, catch_exceptions=False)


@pytest.mark.parametrize("output", ["runs.csv", "runs.tsv.gz", "runs.json", "runs.parquet"])
def test_a_run_replaces_only_its_own_results(call, output):
    def run(rows, more=""):
        Path("tasks.csv").write_text(f"id,source,target\n{rows}")
        assert call(f"race run tasks.csv --agent optimal -o {output} {more}").exit_code == 0
        return Path(output).read_bytes()

    run("1,Venus,Mars\n")
    before = run("1,Venus,Mars\n2,Moon,Zebra\n")
    for other in "1,Rome,Mars\n", "1,Venus,Mars\n", "7,Venus,Mars\n8,Moon,Zebra\n":
        with pytest.raises(InputError, match="results of other tasks"):
            run(other)
        assert Path(output).read_bytes() == before
    assert run("1,Rome,Mars\n", "--force") != before
    Path(output).write_text("my notes")
    with pytest.raises(InputError, match="has been changed"):
        run("1,Rome,Mars\n")


def test_a_column_added_to_the_results_is_not_lost(call):
    Path("tasks.csv").write_text("source,target\nVenus,Mars\n")
    call(line := "race run tasks.csv --agent optimal -o runs.csv")
    head, row = csv.reader(Path("runs.csv").read_text().splitlines())
    with Path("runs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([[*head, "remark"], [*row, "good"]])
    with pytest.raises(InputError, match="has been changed"):
        call(line)


def said(content, finish="stop", tokens=None, **more):
    choice = {"message": {"content": content}, "finish_reason": finish, **more}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": tokens}}


def chatted(respond, monkeypatch, pause=0, **settings):
    monkeypatch.setattr(chat, "FIRST_PAUSE_SECONDS", pause)
    with chat_server(respond) as url, ChatAgent(url, "m") as agent:
        return run_tasks(SAMPLE, TASK, agent, max_clicks=1, **settings).table().to_pylist()[0]


THOUGHT = {"type": "thinking", "thinking": [{"type": "text", "text": "Mars?"}]}
CHUNKS = [THOUGHT, {"type": "text", "text": "Nep"}, THOUGHT, {"type": "text", "text": "tune"}]


@pytest.mark.parametrize(
    ("replies", "outcome"),
    [
        ([said(CHUNKS)], "perfect"),
        ([said("Neptune", "length")], "perfect"),
        ([(529, "overloaded"), said("Neptune")], "perfect"),
        ([(200, {"error": {"code": 429}}), said("Neptune")], "perfect"),
        ([said("", "error", error={"code": 502}), said("Neptune")], "perfect"),
        ([said("Pluto")], "out of clicks"),
        ([said("", error={"code": 402, "message": "No credit"})], "No credit"),
        ([said("Nep", "error")] * 5, "ended in an error"),
        ([said(None, "length")], "ran out of tokens"),
        ([said([THOUGHT], "model_length")], "ran out of tokens"),
        ([said("The links are:\nMars", "length")], "ran out of tokens"),
        ([said("", "content_filter")], "withheld"),
        ([said(None)], "no content"),
    ],
)
def test_only_the_models_own_answers_count(replies, outcome, monkeypatch):
    left = [*replies]
    row = chatted(lambda *_: left.pop(0), monkeypatch)
    assert outcome in (row["error"] or row["status"])
    assert not left


@pytest.mark.parametrize(
    ("count", "is_cut"),
    [
        (lambda size: size // 3, False),
        (lambda size: size // 3 if size % 2 else size // 3 + 1, False),
        (lambda size: min(size // 3, 40), True),
        (lambda size: 2050, True),
    ],
)
def test_a_prompt_that_was_cut_is_an_error(count, is_cut, monkeypatch, tmp_path):
    def respond(request, _key):
        counts.append(count(sum(len(each["content"]) for each in request["messages"])))
        return said("Neptune", tokens=counts[-1])

    counts = []
    row = chatted(respond, monkeypatch, journal=(journal := tmp_path / "steps.jsonl"))
    assert ("cut the prompt short" in str(row["error"])) == is_cut
    if not is_cut:
        [step] = json.loads(journal.read_text().splitlines()[1])["steps"]
        assert [step["prompt_tokens"]] == counts


def test_a_round_count_that_grows_is_no_cut(monkeypatch):
    counts = [2048, 2140]
    assert chatted(lambda *_: said("Neptune", tokens=counts.pop(0)), monkeypatch)["error"] is None
    assert not counts


def test_waiting_for_a_busy_server_is_not_the_models_time(monkeypatch):
    left = [(429, "busy"), said("Neptune")]
    row = chatted(lambda *_: left.pop(0), monkeypatch, pause=1.5, max_seconds=1.4)
    assert row["status"] == "perfect"


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_pass_any_text_and_dead_ends(mode):
    graph = Graph.from_edges(["a", "a", "é b"], ["é b", "尽头" * 30, "z"])
    ask = {"graph": graph, "tasks": [("a", "z")]}
    envs = gymnasium.make_vec("sixhop.gym:WikiRace-v0", 2, vectorization_mode=mode, **ask)
    try:
        first, _ = envs.reset(seed=1)
        seen, _, _, _, info = envs.step(("é b", "尽头" * 30))
        assert (first["page"], seen["page"]) == (("a", "a"), ("é b", "尽头" * 30))
        assert (seen["links"], info["left"].tolist()) == ((("z",), ()), [1, -1])
        assert seen in envs.observation_space
        assert envs.step(("z", "<"))[1].tolist() == [1, 0]
        assert envs.step(("", "é b"))[0]["page"] == ("a", "é b")
    finally:
        envs.close()


def test_tag_depth_needs_a_tag(call):
    for line in "path Venus Mars", "race new", "race new --pool all", "subgraph Moon -o a.hop":
        assert "--tag-depth goes with a tag" in call(f"{line} --tag-depth 1").stderr
    for line in "race new --pool tag:Countries", "subgraph --tag Countries -o a.hop":
        assert call(f"{line} --tag-depth 1").exit_code == 0


def test_a_race_over_http_is_given_each_thing_once():
    with TestClient(create_app(Shelf.of(SAMPLE), None)) as client:
        for query in "distance=2&difficulty=medium", "pool=all&pool_tag=Countries":
            assert "not both" in client.get(f"/api/race?{query}").text
        assert client.get("/api/race?distance=2&pool_tag=Countries").json()["distance"] == 2


def test_a_task_that_states_no_distance_contradicts_none(tmp_path, monkeypatch):
    monkeypatch.setattr("sixhop.base.progress.say", (said := []).append)
    tasks = tmp_path / "tasks.csv"
    tasks.write_text("source,target,distance\nVenus,Neptune,\nVenus,Mars,1\nMars,Venus,7\n")
    run_tasks(SAMPLE, tasks, "optimal").report()
    assert [message.partition(",")[0] for message in said] == ["In 1 of the tasks"]


def test_mcp_explains_a_link_that_was_followed_backwards_from_its_own_page():
    source = min({*SAMPLE.links_to("Zebra")} - {*SAMPLE.links_from("Zebra")})
    rules = Rules(any_direction=True)
    (hop,) = SAMPLE.answer("Zebra", source, rules=rules, why=True).why[0]
    assert Questions(SAMPLE, rules).explain(("Zebra", source)) == {"hops": [asdict(hop)]}
