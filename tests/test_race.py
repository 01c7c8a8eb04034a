import csv
import json
from itertools import islice

import pytest

from sixhop import Graph, InputError, Rules, new_races, score_route


@pytest.mark.parametrize("distance", [1, 3, 5, 6])
def test_races_are_solvable_under_their_rules_and_repeatable(wikispeedia, distance):
    ask = {"distance": distance, "seed": 7, "rules": Rules(hubs=20, no="dates")}
    races = list(islice(new_races(wikispeedia, **ask), 5))
    assert races == list(islice(new_races(wikispeedia, **ask), 5))
    assert len(set(races)) > 1
    for race in races:
        assert wikispeedia.distance(race.source, race.target, rules=ask["rules"]) == distance


def test_races_start_and_end_at_real_articles():
    races = islice(new_races(Graph.open("sample"), seed=1), 300)
    ends = {end for race in races for end in (race.source, race.target)}
    assert not ends & {"Main Page", "Mercury", "1940", "20th century"}


def test_an_impossible_race_is_an_error():
    with pytest.raises(InputError, match="no page 40 links"):
        next(new_races(Graph.open("sample"), distance=40))


@pytest.mark.parametrize(
    ("route", "status", "verdicts", "left"),
    [
        ("abz", "perfect", ["closer", "closer"], [1, 0]),
        ("acbz", "finished", ["wasted", "closer", "closer"], [2, 1, 0]),
        ("ad", "unfinished", ["wasted"], [None]),
        ("az", "invalid", ["no such link"], [0]),
        ("axz", "invalid", ["banned", "closer"], [1, 0]),
        ("a", "unfinished", [], []),
    ],
)
def test_each_click_is_judged(route, status, verdicts, left):
    graph = Graph.from_edges(list("aaaacbx"), list("bcdxbzz"))
    score = score_route(graph, list(route), "z", rules=Rules(avoid="x"))
    assert (score.status, score.distance, score.best_path) == (status, 2, list("abz"))
    assert [click.verdict for click in score.clicks] == verdicts
    assert [click.left for click in score.clicks] == left
    assert all(click.best == "b" for click in score.clicks[:1])


def test_the_commands(run, tmp_path):
    ask = ["race", "new", "-g", "sample", "--date", "2027-01-03", "--json"]
    assert json.loads(run(*ask).stdout) == json.loads(run(*ask).stdout)
    assert (
        "best was Neptune"
        in run("race", "score", "Venus", "Mars", "Neptune", "-g", "sample").stdout
    )
    (tmp_path / "routes.csv").write_text("Venus,Neptune\nVenus,Mars,Neptune\nVenus,Nowhere\n")
    rows = csv.DictReader(run("race", "score", "routes.csv", "-g", "sample").stdout.splitlines())
    assert [row["status"] for row in rows] == ["perfect", "finished", "unknown page"]


def test_a_table_with_goals_shows_abandoned_games(run, tmp_path):
    rows = [
        "Games of May,",
        "",
        "Target,Path",
        "Neptune,Venus > Mars",
        "Mars,",
        "Mars,Venus;Nowhere",
        "Mars,Venus;Zebra;Mars",
    ]
    (tmp_path / "games.csv").write_text("\n".join(rows))
    scores = json.loads(run("race", "score", "games.csv", "-g", "sample", "--json").stdout)
    assert [row["status"] for row in scores] == [
        "unfinished",
        "no route",
        "unknown page",
        "invalid",
    ]
    assert [row["fault"] for row in scores[2:]] == ["Nowhere", "Venus → Zebra: no such link"]


def test_integer_names_are_strings_in_json():
    score = score_route(Graph.from_edges([1], [2**60]), [1, 2**60]).to_json()
    assert (score["best_path"], score["clicks"][0]["left"]) == (["1", str(2**60)], 0)


def test_all_wikispeedia_games_are_scored(run, tmp_path, data, wikispeedia):
    wikispeedia.save(tmp_path / "w.hop")
    result = run("race", "score", "--file", data / "wikispeedia/games.tsv.gz", "-g", "w.hop")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert len(rows) == 51_301
    assert all((r["status"] == "perfect") == (r["clicks"] == r["distance"]) for r in rows)
    assert {row["status"] for row in rows} == {"perfect", "finished"}
