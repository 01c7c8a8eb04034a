"""The rules of play, against NetworkX and on every kind of source."""

import json
import random
import tracemalloc

import networkx as nx
import pytest
from fastapi.testclient import TestClient

from sixhop import (
    FunctionGraph,
    Graph,
    InputError,
    Rules,
    Wiki,
    run_tasks,
    score_route,
    score_table,
)
from sixhop.mediawiki.network import status
from sixhop.race.play.game import Game, Hint
from sixhop.race.play.moves import Move
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

SAMPLE = Graph.open("sample")
SMALL = Graph.from_edges(list("aaaacbx"), list("bcdxbzz"))


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


def open_part(oracle, banned, *ends):
    return nx.restricted_view(oracle, set(banned) - set(ends), [])


@pytest.mark.parametrize("source", ["file", "function"])
def test_random_play_agrees_with_networkx(source, tmp_path):
    for seed in range(40):
        rng, oracle = random.Random(seed), nx.gnp_random_graph(12, 0.2, seed, directed=True)
        file = Graph.from_networkx(oracle)
        graph = file if source == "file" else FunctionGraph(oracle.successors)
        (start, goal), banned = rng.sample(range(12), 2), rng.sample(range(12), 4)
        rules, allowed = Rules(avoid=banned), open_part(oracle, banned, start, goal)
        left = nx.shortest_path_length(allowed, target=goal)
        game = Game(graph, start, goal, rules=rules, max_clicks=25)
        while not game.done:
            here, page = game.page, rng.choice([*oracle.succ[game.page], rng.randrange(12), None])
            assert sorted(game.links) == sorted(allowed.succ[here])
            step = game.back() if page is None else game.click(page)
            if page is not None:
                assert step.legal == allowed.has_edge(here, page)
                assert game.page == (page if step.legal else here)
                assert (step.verdict == "banned") == (oracle.has_edge(here, page) != step.legal)
            assert step.left == game.left == left.get(game.page)
        score = game.score()
        assert (
            Game(graph, start, goal, rules=rules, max_clicks=25).replay(game.moves).score() == score
        )
        written = score_route(graph, game.path, goal, rules=rules)
        assert (written.wasted, written.counted) == (score.wasted, game.clicks)
        routes = tmp_path / "routes.csv"
        routes.write_text(f"path,goal\n{';'.join(map(str, game.path))},{goal}\n")
        (row,) = score_table(file, routes, rules=rules).to_pylist()
        assert (row["status"], row["wasted"], row["clicks"], row["distance"]) == (
            written.status,
            written.wasted,
            written.counted,
            left.get(start),
        )


def test_a_race_that_has_used_the_cache_is_not_live(sample_wiki, tmp_path, monkeypatch):
    monkeypatch.setattr(status, "BRIEFLY", status.JOBS_TAKE)

    def open_wiki(cache):
        return Wiki(sample_wiki.url, per_minute=6e5, cache=cache)

    with open_wiki(tmp_path / "cache") as wiki:
        wiki.links_from("Mars")
    with open_wiki(tmp_path / "cache") as wiki:
        game = Game(wiki, "Venus", "Neptune")
        assert "live at" in str(game.origin)
        game.click("Mars"), game.links
        assert "cached" in str(game.origin)
        game.click("Sun"), game.give_up()
        assert "cached" in str(game.score().origin)
    with open_wiki("off") as wiki:
        tasks, journal = [("Venus", "Neptune")], tmp_path / "journal"
        first, again = (run_tasks(wiki, tasks, "optimal", journal=journal) for _ in range(2))
        assert "earlier run" not in str(first.report().origin)
        assert again.report().origin.note == "with games of an earlier run"


def test_a_live_wiki_plays_like_its_file(sample_wiki):
    with Wiki(sample_wiki.url, per_minute=6e5, cache="off") as wiki:
        games = [Game(g, "Venus", "Neptune", rules=Rules(avoid="Earth")) for g in (SAMPLE, wiki)]
        for game in games:
            verdicts = [game.click(page).verdict for page in ("Earth", "Nowhere", "Zebra", "mars")]
            assert verdicts == ["banned", "unknown page", "no such link", "wasted"]
        file, live = games
        assert sorted(file.links) == sorted(live.links)
        assert live.hint() == Hint(1, "Neptune")
        assert "[[Planet|planet]] from the [[Sun]]" in live.text
        assert "[[Earth" not in live.text


def test_the_text_marks_just_the_legal_links_by_their_articles():
    for page in [*SAMPLE][:60]:
        game = Game(SAMPLE, page, "Zebra", rules=Rules(hubs=5))
        assert {to for _, runs in game.prose for _, to in runs} - {None} <= set(game.links)
    game = Game(SAMPLE, "Chuck Norris", "Computer")
    assert "[[Internet]]" in game.text
    assert "computer" in game.description.lower()
    assert (Game(SMALL, "a", "z").text, Game(SMALL, "a", "z").description) == ("", None)


def test_a_cap_on_links_does_not_depend_on_the_goal_or_limit_play():
    every = Game(SAMPLE, "Europe", "Zebra").links
    game = Game(SAMPLE, "Europe", every[-1], max_links=3)
    assert game.links == every[:3]
    assert game.click(every[-1]).legal
    assert game.won


@pytest.mark.parametrize("answer", [None, "", ["b"], 2.5, "\ud800", "b" * 10**5, "<"])
def test_any_answer_is_an_outcome(answer):
    game = Game(SMALL, "a", "z", max_clicks=1)
    assert game.click(answer).verdict == "unknown page"
    assert (game.page, game.clicks, game.score().illegal) == ("a", 0, 1)
    assert game.status == "out of clicks"


@pytest.mark.parametrize(
    ("back", "page", "clicks", "wasted"),
    [("counted", "a", 2, 2), ("free", "a", 1, 1), ("forbidden", "d", 1, 1)],
)
def test_going_back_erases_nothing(back, page, clicks, wasted):
    game = Game(SMALL, "a", "z", back=back)
    assert game.back().verdict == "no way back"
    game.hint(distance_only=True), game.hint(), game.hint(), game.click("d"), game.back()
    game.give_up()
    score = game.score()
    assert (game.page, score.counted, score.wasted) == (page, clicks, wasted)
    assert (score.hints, score.status) == (2, "gave up")
    assert (game.back().verdict, game.hint(), game.score()) == ("game over", None, score)


def test_hints_are_limited():
    game = Game(SMALL, "a", "z", rules=Rules(avoid="x"), max_hints=2)
    assert (game.hint(distance_only=True), game.hint()) == (Hint(2, None), Hint(2, "b"))
    game.click("b")
    assert (game.last_hint, game.hint(), game.hints) == (None, None, 2)


def test_a_stored_game_keeps_its_clock():
    clock = Clock()
    settings = {"max_seconds": 60, "clock": clock, "started": 110}
    game = Game(SMALL, "a", "z", **settings)
    assert (game.click("b").verdict, game.moves, game.seconds_left) == ("not started", [], 60)
    clock.now = 130
    game.click("b")
    stored = json.dumps(game.moves)
    game.click("z")
    clock.now = 500
    assert (game.status, game.seconds) == ("perfect", 20)
    late = Game(SMALL, "a", "z", **settings).replay(json.loads(stored))
    assert (late.page, late.click("z").verdict, late.status) == ("b", "game over", "out of time")


def test_a_game_stays_on_its_graph(tmp_path):
    SMALL.save(tmp_path / "g.hop")
    game = Game(Graph.open(tmp_path / "g.hop"), "a", "z")
    Graph.from_edges(["a"], ["z"]).save(tmp_path / "g.hop")
    assert (game.click("z").verdict, game.left) == ("no such link", 2)
    assert game.version != Game(Graph.open(tmp_path / "g.hop"), "a", "z").version


def test_a_game_holds_nothing_the_size_of_the_graph():
    graph, rules = Graph.from_edges(range(200_000), range(1, 200_001)), Rules(avoid=[5, 9])

    def played():
        game = Game(graph, 5, 9, rules=rules)
        assert game.click(6).left == 3
        return game

    played()
    tracemalloc.start()
    games = [played() for _ in range(20)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(graph), f"{len(games)} games took {peak} bytes"


@pytest.mark.parametrize(
    "bad", [{"back": "no"}, {"max_clicks": -1}, {"max_links": 1.5}, {"rules": "x"}]
)
def test_bad_settings_are_errors(bad):
    with pytest.raises(InputError):
        Game(SMALL, "a", "z", **bad)


@pytest.mark.parametrize(
    ("route", "goal", "status", "verdicts"),
    [
        ("ad<bz", None, "finished", ["wasted", "back", "closer", "closer"]),
        ("a<bz", None, "invalid", ["no way back", "closer", "closer"]),
        ("aqz", None, "invalid", ["unknown page", "no such link"]),
        ("abq", None, "invalid", ["wasted", "unknown page"]),
        ("abq", "z", "invalid", ["closer", "unknown page"]),
    ],
)
def test_written_routes_with_back_clicks_and_invented_pages(route, goal, status, verdicts):
    score = score_route(SMALL, list(route), goal)
    assert (score.status, [click.verdict for click in score.clicks]) == (status, verdicts)


def test_the_route_replays_the_moves_and_tells_nothing_unasked():
    with TestClient(create_app(Shelf.of(SAMPLE)), "http://localhost") as client:

        def after(*moves, **more):
            ask = {"source": "venus", "target": "Neptune", "move": moves, **more}
            return client.get("/api/race/game", params=ask).json()

        moves = [*map(str, [Move("distance"), Move("hint"), Move("click", "Mars"), Move("back")])]
        assert after(*moves[:2])["hint"] == {"left": 1, "best": "Neptune"}
        seen = after(*moves, "click:Nowhere")
        assert (seen["page"], seen["clicks"], seen["hints"]) == ("Venus", 2, 2)
        assert (seen["fault"], seen["hint"], seen["score"]) == ("unknown page", None, None)
        ended = after(*moves, "give-up", "click:Neptune", version=seen["version"])
        assert (ended["score"]["status"], ended["score"]["hints"]) == ("gave up", 2)
        assert after(version="0")["code"] == "graph-changed"
        assert "move" in after("jump")["message"]
