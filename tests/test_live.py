import json
import random
import re
import shutil
import subprocess
import time
from dataclasses import replace
from itertools import count, pairwise

import gymnasium
import httpx2
import pytest
from conftest import require
from gymnasium.utils.env_checker import check_env
from servers import Reply, free_port, web_server

from sixhop import (
    Budget,
    BudgetError,
    Graph,
    InputError,
    OutsideError,
    Rules,
    UnknownNameError,
    Wiki,
)
from sixhop.backends.live import LiveSource
from sixhop.mediawiki.network import api, client, live_links, status

QUICK = {"per_minute": 600_000, "cache": "off"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)
    monkeypatch.setattr(status, "BRIEFLY", status.JOBS_TAKE)  # Or a count would hang on the clock.


@pytest.fixture
def wiki(sample_wiki):
    with Wiki(sample_wiki.url, **QUICK) as wiki:
        yield wiki


@pytest.fixture(scope="module")
def sample():
    return Graph.open("sample")


@pytest.fixture
def proxy(sample_wiki):
    """Stands before MediaWiki. Set `fault` to change its replies."""

    def respond(request):
        real = upstream.get(request.path)
        return server.fault(Reply(real.status_code, real.content))

    with httpx2.Client(base_url=sample_wiki.url) as upstream, web_server(respond) as server:
        server.fault = lambda reply: reply
        yield server


def pairs(graph, count, seed=1):
    rng, titles = random.Random(seed), sorted(graph)
    return [rng.sample(titles, 2) for _ in range(count)]


def test_live_distances_equal_those_of_the_dump(odd_wiki):
    dump = Graph.from_files(*odd_wiki.dump.glob("*.sql.gz"))
    with Wiki(odd_wiki.url, **QUICK) as wiki:
        distances = [(wiki.distance(*pair), dump.distance(*pair)) for pair in pairs(dump, 300)]
    assert all(live == dumped for live, dumped in distances)
    assert {live is None for live, _ in distances} == {True, False}


def test_links_through_every_kind_of_redirect_equal_those_of_the_dump(odd_wiki):
    dump = Graph.from_files(*odd_wiki.dump.glob("*.sql.gz"))
    titles = sorted(dump)
    with Wiki(odd_wiki.url, **QUICK) as wiki:
        for side, expected in enumerate((dump.links_from, dump.links_to)):
            groups = [
                group
                for reply in LiveSource(wiki.api).links(side, titles)
                for group in reply.groups
            ]
            found = {
                (title, other) for title, others in groups for other in others if other != title
            }
            assert found == {(title, other) for title in titles for other in expected(title)}
        some = titles[::7]
        parts = live_links.between(wiki.api, some, titles[::3])
        found = {
            (tail, head) for part in parts for tail in part for head in part[tail] if tail != head
        }
    assert found == {
        (tail, head) for tail in some for head in dump.links_from(tail) if head in titles[::3]
    }


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(no=["lists", "dates", "disambiguation"], avoid=["Rome", "United *"]),
        Rules(links="text"),
    ],
    ids=["none", "bans", "text"],
)
def test_all_paths_under_rules_equal_the_local_ones(wiki, sample, rules):
    for pair in [("Venus", "Neptune"), ("Main Page", "Mercury (planet)"), *pairs(sample, 6)]:
        assert sorted(wiki.paths(*pair, rules=rules)) == sorted(sample.paths(*pair, rules=rules))


def test_titles_resolve_as_they_do_locally(wiki, sample_wiki):
    assert wiki.resolve(f"{sample_wiki.url}/wiki/C%2B%2B#History") == "C++"
    assert wiki.answer("moonwalk", "Rome").redirects == {"Moonwalk": "Michael Jackson"}
    with pytest.raises(UnknownNameError, match="Did you mean 'Chuck Norris'"):
        wiki.resolve("Chuck Nor")
    for typo, meant in ("Zebrra", "Zebra"), ("Mras", "Mars"), ("Chcuk Norris", "Chuck Norris"):
        with pytest.raises(UnknownNameError, match=f"Did you mean '{meant}'"):
            wiki.resolve(typo)
    for name in ("Rome|Venus", "Template:Planets", "", "Special:Random", "C++#"):
        with pytest.raises(UnknownNameError):
            wiki.resolve(name)


@pytest.mark.parametrize(
    "address", ["", "/", "/w/api.php", "/wiki/Rome", "/w/index.php?title=Rome"]
)
def test_any_address_on_the_wiki_will_do(sample_wiki, address):
    assert Wiki(sample_wiki.url + address, **QUICK).distance("Venus", "Neptune") == 1


def test_why_first_link_and_relate_equal_the_local_ones(wiki, sample):
    path = sample.path("Michael Jackson", "Dalai Lama")
    assert [replace(hop, url=None) for hop in wiki.why(path)] == sample.why(path)
    assert wiki.why(["Venus", "Neptune"])[0].place == "navigation box"
    for start in ("Zebra", "Word", "Cul-de-sac"):
        assert replace(wiki.first_link(start), origin=sample.info.origin) == sample.first_link(
            start
        )
    assert all(b in sample.links_from(a) for a, b in pairwise(wiki.relate("Murder", "Zebra")))


def test_a_graph_from_sql_borrows_its_text_from_the_wiki(run, sample_wiki, tmp_path):
    Graph.from_files(*sample_wiki.dump.glob("*.sql.gz"), output=tmp_path / "sql.hop")
    ask = [
        "path",
        "Venus",
        "Neptune",
        "-g",
        "sql.hop",
        "--live",
        sample_wiki.url,
        "--rate",
        6e5,
        "--json",
    ]
    before = len(sample_wiki.requests())
    assert json.loads(run(*ask, "--why").stdout)["why"][0][0]["place"] == "navigation box"
    assert sum("/wiki/" in line for line in sample_wiki.requests()[before:]) == 1
    assert json.loads(run(*ask, "--links", "text").stdout)["distance"] == 3


@pytest.fixture(params=["sqlite", "redis"])
def cache(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / "cache.sqlite"
        return
    require(shutil.which("redis-server"), "redis-server is not installed")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path) as server:
        next(line for line in server.stdout if b"Ready to accept" in line)
        yield f"redis://127.0.0.1:{port}"
        server.terminate()


def test_a_repeat_only_asks_whether_the_wiki_has_changed(proxy, cache):
    def requests(**options):
        before = len(proxy.log)
        with Wiki(proxy.url, per_minute=6e5, cache=cache, **options) as wiki:
            assert wiki.answer("chuck Norris", "Computer programming", why=True).distance == 3
        return len(proxy.log) - before

    assert requests() > 5
    assert (requests(), requests(cache_seconds=3600), requests(cache_seconds=0.001)) == (1, 0, 1)


def test_a_repeat_of_longer_paths_is_cached_too(sample_wiki, tmp_path):
    wiki = Wiki(sample_wiki.url, per_minute=6e5, cache=tmp_path / "cache")
    first, second = (wiki.answer("Venus", "Neptune", limit=3, longer=True) for _ in range(2))
    assert (len(first.paths), second.paths, second.requests) == (3, first.paths, 1)


def test_cached_answers_are_kept_apart_by_their_rules(sample_wiki, tmp_path):
    wiki = Wiki(sample_wiki.url, per_minute=6e5, cache=tmp_path / "cache")
    for banned in ("Zebra", "Internet"):
        rules = Rules(avoid=re.compile("x" * 300 + f"|^{banned}$"))
        assert banned not in wiki.path("CHUCK NORRIS", "Computer programming", rules=rules)


def test_an_answer_counts_all_its_requests(proxy):
    assert Wiki(proxy.url, **QUICK).answer("Murder", "Zebra", why=True).requests == len(proxy.log)


def test_answers_stay_right_and_within_the_rate_under_faults(proxy, sample, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 1)
    lagging = json.dumps({"error": {"code": "maxlag", "info": "Waiting"}}).encode()
    faults = [
        lambda reply: Reply(429, b"Slow down"),
        lambda reply: Reply(503),
        lambda reply: replace(reply, cut_at=30),
        lambda reply: replace(reply, body=reply.body[:-9]),
        lambda reply: Reply(body=lagging),
        lambda reply: Reply(body=b"{}"),
    ]
    wiki, turn = Wiki(proxy.url, per_minute=3000, cache="off"), count()
    wiki.resolve("Rome")

    def fault(reply):
        if (number := next(turn)) == 5:
            return replace(reply, delay=1.2)
        return reply if number % 2 else faults[number // 2 % len(faults)](reply)

    proxy.fault = fault
    for pair in pairs(sample, 5):
        assert wiki.distance(*pair) == sample.distance(*pair)
    times = [request.time for request in proxy.log]
    assert len(times) > 30
    assert all(
        later - earlier > 19 * 60 / 3000 for earlier, later in zip(times, times[20:], strict=False)
    )


@pytest.mark.parametrize(
    "reply",
    [
        Reply(500),
        Reply(403),
        Reply(body=b'{"error": {"code": "readapidenied"}}'),
        Reply(body=b"<html>"),
    ],
)
def test_a_failure_is_never_no_path_and_is_never_cached(proxy, tmp_path, reply):
    wiki = Wiki(proxy.url, per_minute=6e5, cache=tmp_path / "cache")
    wiki.resolve("Murder"), wiki.resolve("Zebra")
    proxy.fault = lambda _real: reply
    with pytest.raises(OutsideError, match="sixhop get"):
        wiki.path("Murder", "Zebra")
    proxy.fault = lambda real: real
    assert wiki.distance("Murder", "Zebra") == Graph.open("sample").distance("Murder", "Zebra")


def test_mediawikis_own_maxlag_refusal_is_waited_out(sample_wiki):
    def respond(request):
        lag = "maxlag=-2" if len(server.log) == 1 else "maxlag=5"
        real = httpx2.get(sample_wiki.url + request.path.replace("maxlag=5", lag))
        return Reply(
            body=real.content, headers={"Retry-After": "1"} if "Retry-After" in real.headers else {}
        )

    with web_server(respond) as server:
        started = time.monotonic()
        assert Wiki(server.url, **QUICK).resolve("rome") == "Rome"
    assert server.log[1].time - started >= 1


def test_a_slow_reply_from_wikimedia_is_followed_by_a_pause(proxy, monkeypatch):
    monkeypatch.setattr(api, "is_wikimedia", lambda _url: True)
    monkeypatch.setattr(api, "SLOW_SECONDS", 0)
    monkeypatch.setattr(api, "PAUSE_AFTER_SLOW_SECONDS", 0.5)
    with Wiki(proxy.url, **QUICK) as wiki:
        assert wiki.resolve("USA") == "United States"
    assert proxy.log[1].time - proxy.log[0].time >= 0.5


def test_a_spent_budget_gives_a_lower_bound(run, sample_wiki):
    with pytest.raises(BudgetError) as error:
        Wiki(sample_wiki.url, budget=Budget(requests=6), **QUICK).path(
            "Michael Jackson", "Dalai Lama"
        )
    assert 2 <= error.value.at_least <= 5
    ask = ["path", "Michael Jackson", "Dalai Lama", "--live", sample_wiki.url, "--rate", 6e5]
    assert "at least" in run(*ask, "--max-requests", 6, status=3).stdout
    assert "5 links" in run(*ask).stdout


def test_sentences_that_fail_cost_neither_the_path_nor_those_before(sample_wiki, sample):
    def respond(request):
        if "Internet" in request.path and "action=query" not in request.path:
            return Reply(500)
        reply = upstream.get(request.path)
        return Reply(reply.status_code, body=reply.content)

    with httpx2.Client(base_url=sample_wiki.url) as upstream, web_server(respond) as proxy:
        answer = Wiki(proxy.url, **QUICK).answer("Chuck Norris", "Computer", why=True)
    assert answer.paths == [["Chuck Norris", "Internet", "Computer"]]
    fetched, failed = answer.why[0]
    assert fetched.sentence == sample.why(["Chuck Norris", "Internet"])[0].sentence
    assert failed.note.startswith("The sentence could not be fetched")


def test_a_wiki_passes_gymnasiums_checks(wiki):
    env = gymnasium.make("sixhop.gym:WikiRace-v0", graph=wiki, tasks=[("Moon", "Venus")])
    check_env(env.unwrapped)


def test_being_offline_is_one_line_that_points_to_get(run):
    result = run("path", "A", "B", "--live", f"http://127.0.0.1:{free_port()}", status=3)
    assert "sixhop get" in result.stderr.splitlines()[-1]


def test_a_site_that_is_no_wiki_and_a_bad_contact_are_bad_input():
    with web_server(lambda _request: Reply(body=b"<html>")) as server:
        with pytest.raises(InputError, match="no MediaWiki API"):
            Wiki(server.url, **QUICK).resolve("A")
        with pytest.raises(InputError, match="cannot be sent"):
            Wiki(server.url, contact="me\r\nX-Evil: 1")
