"""Agents at play: `race run`, a chat API of our own on loopback, Gymnasium and MCP."""

import asyncio
import csv
import json
import os
import shutil
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Barrier, Thread

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from mcp import Client, StdioServerParameters
from scipy.stats import binomtest, ttest_1samp

from sixhop import FunctionGraph, Game, Graph, InputError, OutsideError, Rules, score_table
from sixhop.race.agents.agent import AGENTS, View
from sixhop.race.agents.chat import ChatAgent
from sixhop.race.agents.replies import chosen_title
from sixhop.race.agents.report import mean, share
from sixhop.race.agents.runner import run_tasks
from sixhop.race.draw.races import new_tasks

SAMPLE = Graph.open("sample")
RULES = Rules(hubs=10)
TASKS = new_tasks(SAMPLE, 12, distance=[2, 3], seed=1, rules=RULES)
KEY = "key-made-up-for-this-test"


@pytest.fixture
def tasks(tmp_path):
    with (path := tmp_path / "tasks.csv").open("w", newline="") as file:
        rows = [(task.id, task.source, task.target, task.distance) for task in TASKS]
        csv.writer(file).writerows([("id", "source", "target", "distance"), *rows])
    return path


def played(tasks, agent, **settings):
    return run_tasks(SAMPLE, tasks, agent, rules=RULES, **settings)


def test_the_agents_play_legally_and_rank_as_they_should(tasks):
    reports = {name: played(TASKS, name).report().overall for name in AGENTS}
    assert {report.illegal.value for report in reports.values()} == {0}
    assert reports["random"].wasted.value > reports["greedy"].wasted.value > 0
    assert (reports["optimal"].success.value, reports["optimal"].wasted.value) == (1, 0)
    once, again = (played(tasks, "random", jobs=jobs).table() for jobs in (1, 4))
    assert once["path"] == again["path"]
    assert once["id"].to_pylist() == [task.id for task in TASKS]


def test_games_are_played_at_the_same_time(tasks):
    all_thinking = Barrier(4, timeout=30)

    def give_up_together(view):
        all_thinking.wait()

    run = played(tasks, give_up_together, jobs=4)
    assert set(run.table()["status"].to_pylist()) == {"gave up"}


def test_a_run_goes_on_after_failures_and_a_torn_line(tasks, tmp_path):
    def agent(view):
        asked.add((view.path[0], view.goal))
        return AGENTS["optimal"](view) if is_mended or view.goal == TASKS[0].target else 1 / 0

    journal, asked, is_mended = tmp_path / "steps.jsonl", set(), False
    with pytest.raises(OutsideError, match="5 games in a row"):
        played(tasks, agent, jobs=1, journal=journal, name="mine")
    assert "ZeroDivisionError" in journal.read_text()
    with journal.open("a") as file:
        file.write('{"task": ["Ven')
    asked, is_mended = set(), True
    assert played(tasks, agent, journal=journal, name="mine").report().overall.games == 12
    assert asked == {(task.source, task.target) for task in TASKS if task.target != TASKS[0].target}
    games = [*map(json.loads, journal.read_text().splitlines())][1:]
    assert sum(len(game["steps"]) for game in games) == sum(task.distance for task in TASKS)
    with pytest.raises(InputError, match="other settings: max_clicks"):
        played(tasks, agent, journal=journal, max_clicks=5)


def test_two_runs_cannot_erase_the_games_of_one_journal(tmp_path):
    def overtaken(view):
        played(TASKS, "optimal", journal=journal)

    journal = tmp_path / "steps.jsonl"
    with pytest.raises(InputError, match="Another run is writing"):
        played(TASKS[:1], overtaken, journal=journal)
    assert len(journal.read_text().splitlines()) == 1 + len(TASKS)


def test_notes_cannot_replace_the_verdict(tmp_path):
    def agent(view):
        view.notes.update(verdict="closer", mood="sure")
        return "Nowhere"

    played(TASKS[:1], agent, max_clicks=1, journal=(journal := tmp_path / "steps.jsonl"))
    [step] = json.loads(journal.read_text().splitlines()[1])["steps"]
    assert (step["verdict"], step["note_verdict"]) == ("unknown page", "closer")
    assert step["mood"] == "sure"


def test_pairs_are_tasks_on_a_source_that_cannot_draw():
    graph = FunctionGraph({1: [2], 2: [3], 3: []}.__getitem__)
    [row] = run_tasks(graph, [(1, 3)], "optimal").table().to_pylist()
    assert (row["source"], row["path"], row["status"]) == ("1", ["1", "2", "3"], "perfect")
    with pytest.raises(InputError, match="not a graph file"):
        new_tasks(graph, 1)


@pytest.mark.parametrize(
    "bad",
    [{"graph": "sample"}, {"tasks": []}, {"tasks": ["ab"]}, {"agent": None}, {"jobs": 0}],
    ids=str,
)
def test_a_bad_argument_is_an_input_error(bad):
    with pytest.raises(InputError):
        run_tasks(**{"graph": SAMPLE, "tasks": TASKS, "agent": "random"} | bad)


def test_an_async_agent_plays_every_game_on_one_loop():
    loops = set()

    async def agent(view):
        loops.add(asyncio.get_running_loop())
        return SAMPLE.path(view.page, view.goal)[1]

    assert set(run_tasks(SAMPLE, TASKS, agent).table()["status"].to_pylist()) == {"perfect"}
    assert len(loops) == 1


def test_a_stored_journal_is_taken_up(tmp_path):
    stored = Path(__file__).parent / "stored"
    graph, journal = Graph.open(stored / "graph-1.hop"), tmp_path / "steps.jsonl"
    shutil.copy(stored / "run-1.steps.jsonl", journal)
    tasks = new_tasks(graph, 1, distance=1, seed=1)
    run = run_tasks(graph, tasks, "optimal", rules=Rules(max_distance=9), journal=journal)
    assert run.table()["status"].to_pylist() == ["perfect"]
    assert journal.read_bytes() == (stored / "run-1.steps.jsonl").read_bytes()


@pytest.mark.parametrize(("hits", "trials"), [(0, 5), (3, 10), (50, 50), (1, 1000)])
def test_intervals_agree_with_scipy(hits, trials):
    found, expected = share(hits, trials), binomtest(hits, trials).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("games", [2, 3, 20, 5000])
def test_the_interval_of_a_mean_is_students(games):
    found = mean(counts := [50 + game % 3 for game in range(games)])
    expected = ttest_1samp(counts, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-3)


def test_the_command_runs_a_function_and_its_rows_can_be_scored(run, tasks, tmp_path):
    (tmp_path / "mine.py").write_text(
        "print('loading')\n"
        "def play(view):\n"
        "    print('thinking')\n"
        "    return [view.links[0], 'Nowhere', '<'][-view.clicks_left % 3] if view.links else '<'\n"
    )
    ask = "race", "run", tasks, "-g", "sample", "--agent", "mine:play", "--no-hubs", 10, "--json"
    report = json.loads(run(*ask, "--max-clicks", 3, "-o", "runs.jsonl").stdout)
    assert [group["distance"] for group in report["by_distance"]] == [2, 3]
    assert report["overall"]["illegal"] == {"value": 1, "low": 1, "high": 1}
    scores = score_table(SAMPLE, tmp_path / "runs.jsonl", rules=RULES).to_pylist()
    assert [(row["clicks"], row["wasted"]) for row in scores] == [
        (2, row["input_wasted"]) for row in scores
    ]


@contextmanager
def chat_server(respond):
    """Serve `respond(request, authorization) -> (status, body)`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            assert self.path == "/v1/chat/completions"
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, body = respond(request, self.headers["Authorization"])
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def test_a_model_plays_and_its_key_is_never_written(run, tasks, tmp_path):
    mishaps = [(503, "busy"), (401, f"{KEY} is wrong")]

    def respond(request, authorization):
        assert (request["model"], authorization) == ("tiny", f"Bearer {KEY}")
        if mishaps:
            return mishaps.pop(0)
        lines = request["messages"][-1]["content"].splitlines()
        told = dict(line.split(": ", 1) for line in lines if ": " in line)
        best = SAMPLE.path(told["Current page"], told["Goal"], rules=Rules(no="main-page"))[1]
        return 200, {"choices": [{"message": {"content": f"With {KEY}:\n**{best}**."}}]}

    with chat_server(respond) as url:
        ask = "race", "run", tasks, "-g", "sample", "--agent", url, "--model", "tiny", "--jobs", 1
        first = run(*ask, "-o", "runs.csv", status=3, SIXHOP_API_KEY=KEY)
        assert "HTTP 401" in first.stderr
        assert "11 of 12" in run(*ask, "-o", "runs.csv", SIXHOP_API_KEY=KEY).stderr
    table, journal = (path.read_text() for path in sorted(tmp_path.glob("runs.csv*")))
    assert {row["status"] for row in csv.DictReader(table.splitlines())} == {"perfect"}
    assert KEY not in first.stdout + first.stderr + table + journal
    assert "With [key]" in journal


def test_a_password_in_the_url_is_refused_and_not_shown():
    with pytest.raises(InputError, match="password") as caught:
        ChatAgent(f"http://me:{KEY}@127.0.0.1/v1", "m")
    assert KEY not in str(caught.value)


def test_a_reply_that_is_no_completion_is_an_error():
    with (
        chat_server(lambda *_: (200, {"choices": []})) as url,
        ChatAgent(url, "m") as agent,
        pytest.raises(OutsideError, match="no chat completion"),
    ):
        agent(View(Game(SAMPLE, "Venus", "Zebra")))


@pytest.mark.parametrize(
    ("reply", "title"),
    [
        ("Hmm.\nAnswer: [[Mars|the red planet]]\n", "Mars"),
        ('"Washington, D.C."', "Washington, D.C."),
        ('The link "Mars" is the one that leads towards Mars.', "Mars"),
        ('Either "Mars" or "Io" will do', 'Either "Mars" or "Io" will do'),
        ("*NSYNC", "*NSYNC"),
        ("`<`", "<"),
        ("Here:\n```text\nMars\n```\n", "Mars"),
        ("```Mars```", "Mars"),
        ('<think>Is it "Io"?\nNo.</think>Mars', "Mars"),
        ("[THINK]Hmm[/THINK]<answer>Mars</answer>", "Mars"),
        ("<think>Perhaps\nMars", ""),
        ("", ""),
    ],
)
def test_the_title_is_found_in_a_reply(reply, title):
    graph = Graph.from_edges(["a"] * 3, ["Mars", "Washington, D.C.", "*NSYNC"])
    assert chosen_title(reply, View(Game(graph, "a", "Mars"))) == title


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("reward", ["sparse", "shaped"])
def test_the_environment_passes_gymnasiums_checks(reward):
    env = gymnasium.make("sixhop.gym:WikiRace-v0", graph=SAMPLE, reward=reward)
    check_env(env.unwrapped)
    seen, info = env.reset(seed=1)
    assert (seen["links"], info["left"]) == (tuple(env.unwrapped.game.links), 3)


@pytest.mark.parametrize(
    ("reward", "rewards"), [("sparse", [0, 0, 0, 0, 1]), ("shaped", [-1, 0, 1, 1, 2])]
)
def test_rewards(reward, rewards):
    ask = {"graph": Graph.from_edges(list("aab"), list("bdz")), "tasks": [("a", "z")]}
    env = gymnasium.make("sixhop.gym:WikiRace-v0", **ask, reward=reward, max_clicks=5)
    env.reset()
    steps = [env.step(action) for action in "dq<bz"]
    assert [step[1] for step in steps] == rewards
    assert steps[-1][2:4] == (True, False)
    env.reset()
    assert [env.step("q")[2:4] for _ in range(5)][-2:] == [(False, False), (False, True)]


def test_the_environment_takes_a_file_of_tasks_and_never_none(tasks):
    seen, _ = gymnasium.make("sixhop.gym:WikiRace-v0", graph=SAMPLE, tasks=tasks).reset()
    assert (seen["page"], seen["goal"]) in {(task.source, task.target) for task in TASKS}
    with pytest.raises(InputError, match="Tasks are"):
        gymnasium.make("sixhop.gym:WikiRace-v0", graph=SAMPLE, tasks=[])


def converse(script, *arguments):
    async def session():
        command = ["-m", "sixhop", "mcp", "-g", "sample", *map(str, arguments)]
        server = StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
        async with Client(server) as client:

            async def call(tool, **parameters):
                result = await client.call_tool(tool, parameters)
                return result.content[0].text if result.is_error else result.structured_content

            await script(call, {tool.name for tool in (await client.list_tools()).tools})

    asyncio.run(session())


def test_mcp_answers_questions_and_hosts_games():
    async def script(call, tools):
        (path,) = (await call("path", source="usa", target="Zebra"))["paths"]
        assert len(path) - 1 == SAMPLE.distance("USA", "Zebra")
        assert [hop["target"] for hop in (await call("explain", path=path))["hops"]] == path[1:]
        nodes = (await call("neighbours", name="Zebra", incoming=True))["nodes"]
        assert [node["name"] for node in nodes] == SAMPLE.links_to("Zebra")
        assert (await call("search", prefix="zeb"))["suggestions"][0]["name"] == "Zebra"
        assert "Did you mean 'Zebra'" in await call("describe", name="Zebbra")
        assert "new_game" in await call("back")
        seen = await call("new_game", target="Zebra", distance=2)
        assert "[[" in (await call("look", text=True))["text"]
        assert (await call("click", title="Nowhere"))["refused"] == "unknown page"
        while not seen["done"]:
            seen = await call("click", title=(await call("hint"))["best"])
        assert (seen["won"], seen["score"]["hints"], seen["clicks"]) == (True, 2, 2)

    converse(script)


def test_mcp_evaluation_offers_only_moves_and_keeps_the_games(tasks, tmp_path):
    async def script(call, tools):
        assert tools == {"new_game", "look", "click", "back", "give_up"}
        seen = await call("new_game")
        assert "under way" in await call("new_game")
        for page in SAMPLE.path(seen["page"], seen["goal"], rules=RULES)[1:]:
            seen = await call("click", title=page)
        assert (await call("new_game"))["goal"] == TASKS[1].target
        assert set(await call("give_up")) == {
            "refused",
            "page",
            "goal",
            "done",
            "path",
            "clicks",
            "won",
        }

    converse(script, "--evaluate", "--tasks", tasks, "--no-hubs", 10, "-o", tmp_path / "runs.csv")
    rows = csv.DictReader((tmp_path / "runs.csv").read_text().splitlines())
    assert [row["status"] for row in rows] == ["perfect", "gave up"]
