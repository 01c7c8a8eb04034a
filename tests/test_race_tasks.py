"""Drawing tasks, and scoring tables of routes."""

import csv
import json
import random
from collections import Counter
from itertools import islice

import networkx as nx
import pytest
from fastapi.testclient import TestClient

from sixhop import Game, Graph, InputError, Rules, new_races, score_route, score_table
from sixhop.race.draw.races import new_tasks
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

SAMPLE = Graph.open("sample")
# The first, eighth and fifteenth race that the first release draws from Wikispeedia.
RELEASED = {
    (3, "2027-01-03"): [
        ("American football", "Language"),
        ("Chicago", "Chemical element"),
        ("Education", "Bird migration"),
    ],
    (5, 1): [
        ("City", "Upsilon Andromedae b"),
        ("Christianity", "Mallard"),
        ("Natural gas", "RSS (file format)"),
    ],
}


def pairs(races):
    return [(race.source, race.target) for race in races]


def test_far_races_are_distinct_and_their_goals_spread(wikispeedia):
    races = new_tasks(wikispeedia, 250, distance=7, seed=1)
    assert len({race.id for race in races}) == 250
    assert max(Counter(race.target for race in races).values()) <= 10
    assert set(wikispeedia.distances(*zip(*pairs(races), strict=True))) == {7}


@pytest.mark.parametrize("seed", range(12))
def test_every_race_that_exists_is_drawn_once_and_then_counted(seed):
    rng, oracle = random.Random(seed), nx.gnp_random_graph(14, 0.2, seed, directed=True)
    (banned, *pool), distance = rng.sample(range(14), 11), rng.randint(1, 3)
    ends = rng.choice([{}, {"start": banned}, {"goal": pool[0]}])
    expected = {
        (a, b)
        for a in ([ends["start"]] if "start" in ends else pool)
        for b in ([ends["goal"]] if "goal" in ends else pool)
        if nx.shortest_path_length(nx.restricted_view(oracle, {banned} - {a}, []), a).get(b)
        == distance
    }
    ask = {"distance": distance, "seed": seed, "pool": pool, "rules": Rules(avoid=banned)}
    races = new_races(Graph.from_networkx(oracle), **ask, **ends)
    assert set(pairs(islice(races, len(expected)))) == expected
    with pytest.raises(InputError, match=f"only {len(expected)} " if expected else "no page"):
        next(races)


def test_splits_have_their_shares_and_share_no_goal_across_seeds():
    ask = {"distance": range(2, 4), "splits": {"train": 80, "test": 20}}
    first, second = (new_tasks(SAMPLE, 100, seed=seed, **ask) for seed in (1, 2))
    assert sorted(Counter((race.distance, race.split) for race in first).values()) == [
        10,
        10,
        40,
        40,
    ]
    tasks = first + second
    assert len({(race.target, race.split) for race in tasks}) == len(
        {race.target for race in tasks}
    )
    assert len({race.id for race in tasks}) == len(set(pairs(tasks))) < len(tasks)


@pytest.mark.parametrize(
    "bad",
    [
        {"distance": []},
        {"distance": 4, "rules": Rules(max_distance=3)},
        {"pool": "famous"},
        {"splits": {"a": 0}},
        {"splits": {"a": 1, "b": 1}, "goal": "Rome"},
    ],
)
def test_impossible_requests_are_errors(bad):
    with pytest.raises(InputError):
        new_tasks(SAMPLE, 2, **bad)


@pytest.mark.parametrize(
    ("start", "goal", "problem"), [(1, 3, "the distance is 2, not 1"), (3, 1, "no path leads")]
)
def test_two_fixed_ends_at_another_distance_say_theirs(start, goal, problem):
    with pytest.raises(InputError, match=f"From {start} to {goal} {problem}"):
        new_tasks(Graph.from_edges([1, 2], [2, 3]), 1, distance=1, start=start, goal=goal)


def test_the_command_writes_tasks(run, tmp_path):
    (tmp_path / "pool.txt").write_text("Venus\nMars\nZebra\nRome\nUSA\nComputer\n")
    ask = "race", "new", "-g", "sample", "--distance", "2-3", "--pool", "pool.txt", "--seed", 1
    run(*ask, "--count", 4, "-o", "tasks.csv")
    rows = [*csv.DictReader((tmp_path / "tasks.csv").read_text().splitlines())]
    assert [*rows[0]] == ["id", "source", "target", "distance"]
    assert [row["distance"] for row in rows] == ["2", "3", "2", "3"]
    assert "there are only" in run(*ask, "--count", 99, "-o", "more.csv", status=2).stderr
    assert not (tmp_path / "more.csv").exists()


def test_the_greatest_distance_limits_clicks_and_not_what_is_left():
    rules, game = Rules(max_distance=1), Game(SAMPLE, "Zebra", "Computer")
    limited = Game(SAMPLE, "Zebra", "Computer", rules=rules)
    assert limited.click(game.best).left == game.left - 1 > 1
    assert limited.status == "out of clicks"
    assert score_route(SAMPLE, ["Venus", "Mars", "Neptune"], rules=rules).status == "out of clicks"


def test_scores_keep_other_columns_and_name_the_kind_of_miss(tmp_path):
    (tmp_path / "links.csv").write_text("source,target\na,b\nb,c\na,d\n")
    (tmp_path / "labels.csv").write_text("id,name\na,Ann\nb,Bob\nc,Cy\nd,Bob\n")
    graph = Graph.from_files(tmp_path / "links.csv", labels=tmp_path / "labels.csv", directed=True)
    paths = [["a", "d", "<", "b", "c"], ["Ann", "Bob"], ["a", "Eve"], ["a", "<"], []]
    lines = (json.dumps({"player": n, "path": path}) for n, path in enumerate(paths))
    (tmp_path / "games.jsonl").write_text("\n".join(lines))
    rows = score_table(graph, tmp_path / "games.jsonl", back="free").to_pylist()
    assert [(row["player"], row["status"], row["fault"]) for row in rows] == [
        (0, "finished", None),
        (1, "ambiguous name", "Bob"),
        (2, "unknown page", "Eve"),
        (3, "invalid", "a → <: no way back"),
        (4, "no route", ""),
    ]
    assert (rows[0]["clicks"], rows[0]["wasted"]) == (3, 1)
    assert Game(graph, "Ann", "Cy").click("Bob").verdict == "ambiguous name"


def test_a_pool_by_tag_limits_the_ends_and_not_the_route():
    tag = next(iter(SAMPLE.complete_tags()))
    races = new_tasks(SAMPLE, 5, distance=3, pool=Rules(only_tags=tag), seed=1)
    assert all(tag in SAMPLE.tags(end) for pair in pairs(races) for end in pair)
    assert set(SAMPLE.distances(*zip(*pairs(races), strict=True))) == {3}
    with TestClient(create_app(Shelf.of(SAMPLE)), "http://localhost") as client:
        race = client.get("/api/race", params={"pool_tag": tag, "seed": 1}).json()
    assert race == races[0].to_json()


@pytest.mark.parametrize(("distance", "seed"), RELEASED)
def test_released_seeds_keep_their_races(wikispeedia, distance, seed):
    races = new_tasks(wikispeedia, 15, distance=distance, seed=seed)
    assert pairs(races)[::7] == RELEASED[distance, seed]
