"""Crawls of real MediaWikis, checked against their SQL dumps and their request logs."""

import csv
import json
import multiprocessing
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import count, pairwise, product
from pathlib import Path
from threading import Event
from urllib.parse import unquote
from xml.etree import ElementTree

import httpx
import networkx as nx
import pytest
from servers import Reply, free_port, web_server

from sixhop import Graph, Rules, Wiki
from sixhop.crawl.coordinator import USUAL_AT_ONCE, USUAL_MAX_PAGES, crawl_wiki
from sixhop.crawl.outputs import Outputs
from sixhop.crawl.state import State
from sixhop.crawl.walk import Limits
from sixhop.errors import InputError, OutsideError
from sixhop.store.lineage import Lineage
from sixhop.wiki import client

STORED = Path(__file__).parent / "stored"
FAST = 600_000
START = "Cat"


@pytest.fixture(scope="module")
def dump(sample_wiki):
    return Graph.from_files(*sample_wiki.dump.glob("*.sql.gz")).to_networkx()


@pytest.fixture(scope="module")
def real_reply(sample_wiki):
    """MediaWiki's reply to a path. It is asked once, as it is slow to render a page."""
    with httpx.Client(base_url=sample_wiki.url, timeout=60) as upstream:
        get = cache(upstream.get)
        yield lambda path: Reply(get(path).status_code, get(path).content)


@pytest.fixture
def proxy(real_reply, monkeypatch):
    """Stands before MediaWiki. `fault(path, reply)` may change a reply."""
    monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)
    with web_server(lambda asked: server.fault(asked.path, real_reply(asked.path))) as server:
        server.fault = lambda _path, reply: reply
        yield server


@pytest.fixture
def crawl(proxy, tmp_path):
    def crawl(start=START, url=proxy.url, rate=FAST, **options):
        with Wiki(url, per_minute=rate, cache="off") as wiki:
            return crawl_wiki(wiki, start, tmp_path / "out.hop", **options)

    return crawl


def pages_in(paths):
    titles = (unquote(path.removeprefix("/wiki/")) for path in paths if path.startswith("/wiki/"))
    return [title.replace("_", " ") for title in titles]


def fetched(proxy):
    return pages_in(request.path for request in proxy.log)


def levels_of(graph):
    return dict(zip(graph, Lineage.of(graph.engine.file).levels.tolist(), strict=True))


def assert_equals_dump(graph, dump, start=START, depth=None):
    levels = nx.single_source_shortest_path_length(dump, start, depth)
    assert levels_of(graph) == levels
    assert set(graph.to_networkx().edges) == set(dump.subgraph(levels).edges)


def command(url, *options):
    return "crawl", START, "--live", url, "-o", "out.hop", "--rate", FAST, *options


def launch(folder, *arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "sixhop", *map(str, arguments)],
        cwd=folder,
        env={**os.environ, "SIXHOP_HOME": str(folder / "home")},
        stderr=subprocess.PIPE,
        text=True,
    )


def test_a_finished_crawl_is_the_reachable_part_of_the_dump_and_is_exact(crawl, proxy, dump):
    result = crawl()
    assert_equals_dump(result.graph, dump)
    assert sorted(fetched(proxy)) == sorted(result.graph)
    assert (result.pending, result.growth[-1]) == ([], len(result.graph))
    for source, target in product(list(result.graph)[::17], repeat=2):
        answer = result.graph.answer(source, target)
        distances = nx.single_source_shortest_path_length(dump, source)
        assert (answer.distance, answer.exact) == (distances.get(target), True)


def test_odd_titles_and_redirects(start_wiki, data, crawl):
    wiki = start_wiki("en", data / "xml/odd-titles.xml")
    before = len(wiki.requests())
    graph = crawl("Double", url=wiki.url).graph
    dump = Graph.from_files(*wiki.dump.glob("*.sql.gz")).to_networkx()
    dump.remove_edge("Cat", "Philosophy")  # MediaWiki 1.43 records an #ifexist test as a link.
    assert_equals_dump(graph, dump)
    assert not graph.info.origin.partial
    assert graph.resolve("Double") == "Cat"
    asked = pages_in(word for line in wiki.requests()[before:] for word in line.split())
    assert sorted(asked) == sorted(graph)

    def crawled(name, rules):
        with Wiki(wiki.url, per_minute=FAST, cache="off") as live:
            return crawl_wiki(live, "Cat", wiki.folder / name, rules=rules).graph

    text = crawled("text.hop", Rules(links="text"))
    assert set(graph) - set(text) == {"Navonly", "Book", "Cat (Unix)"}
    assert text.info.origin.partial
    assert set(graph) - set(crawled("no.hop", Rules(no="disambiguation"))) == {"Mercury"}


def test_higher_limits_go_on_without_fetching_again(crawl, proxy, dump):
    assert list(crawl(depth=0).graph) == [START]
    assert len(crawl(max_pages=12).graph) == len(fetched(proxy)) == 12
    result = crawl(depth=2)
    assert_equals_dump(result.graph, dump, depth=2)
    assert sorted(fetched(proxy)) == sorted(result.graph)
    assert result.fetched == len(result.graph) - 12
    assert not result.graph.answer(START, result.processed[-1].title).exact
    assert {visit.level for visit in result.pending} == {3}
    assert {visit.parent for visit in result.pending} <= set(result.graph)
    lower = crawl(depth=1)
    assert_equals_dump(lower.graph, dump, depth=1)
    assert lower.fetched == 0


def test_banned_pages_are_not_fetched(crawl, proxy, dump):
    first, *_, last = sorted(dump[START])
    result = crawl(depth=3, rules=Rules(avoid=[START, first, f"{last[:-1]}*"]))
    allowed = [title for title in dump if title != first and not title.startswith(last[:-1])]
    assert_equals_dump(result.graph, dump.subgraph(allowed), depth=3)
    assert sorted(fetched(proxy)) == sorted(result.graph)
    assert result.graph.info.origin.partial


def test_the_command_its_plot_and_the_article_table(run, proxy, dump, tmp_path):
    arguments = command(proxy.url, "--depth", 2, "--plot", "growth.svg")
    result = json.loads(run(*arguments, "--json").stdout)
    levels = nx.single_source_shortest_path_length(dump, START, 2)
    assert [row["processed"] for row in result["levels"]] == [*Counter(levels.values()).values(), 0]
    assert f"{len(levels)} of {result['discovered']} pages discovered" in run(*arguments).stdout
    *_, curve = ElementTree.parse(tmp_path / "growth.svg").findall("{*}polyline")
    assert len(curve.get("points").split()) == len(levels) + 1
    run("export", "-g", "out.hop", "--articles", "pages.csv")
    rows = list(csv.DictReader((tmp_path / "pages.csv").read_text().splitlines()))
    assert {row["title"]: int(row["level"]) for row in rows} == levels
    assert [row["title"] for row in rows if not row["parent"]] == [START]
    for row in filter(lambda row: row["parent"], rows):
        assert dump.has_edge(row["parent"], row["title"])
        assert levels[row["parent"]] == levels[row["title"]] - 1
    assert f"Default: {USUAL_MAX_PAGES}," in run("crawl", "--help").stdout


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_crawl_is_usable_and_resumes(stop, proxy, crawl, dump, tmp_path):
    answered, stuck, release = [], Event(), Event()
    turn, waiting = count(), count(1)

    def hang_after_twenty_pages(path, reply):
        if pages_in([path]) and next(turn) < 20:
            answered.extend(pages_in([path]))
        elif pages_in([path]):
            if next(waiting) == USUAL_AT_ONCE:  # So every earlier reply has been dealt with.
                stuck.set()
            release.wait()
        return reply

    proxy.fault = hang_after_twenty_pages
    with launch(tmp_path, *command(proxy.url)) as process:
        try:
            assert stuck.wait(300)
            with pytest.raises(InputError, match="Another crawl"):
                crawl()
            process.send_signal(stop)
            messages = process.communicate(timeout=60)[1]
        finally:
            process.kill()
            release.set()
    saved = Graph.open(tmp_path / "out.hop")
    assert saved.info.origin.partial
    assert set(saved) <= set(answered)
    if stop == signal.SIGINT:
        assert (process.returncode, len(saved)) == (130, 20)
        assert "same command resumes" in messages
        assert "Traceback" not in messages
    proxy.fault = lambda _path, reply: reply
    proxy.log.clear()
    graph = crawl(depth=3).graph
    assert_equals_dump(graph, dump, depth=3)
    assert sorted(answered + fetched(proxy)) == sorted(graph)


@pytest.mark.parametrize("processes", [False, True], ids=["threads", "processes"])
def test_faults_change_nothing_and_every_request_is_paced(processes, proxy, crawl, dump):
    faults = [
        lambda path, reply: Reply(429, b"Slow down"),
        lambda path, reply: Reply(503),
        lambda path, reply: replace(reply, cut_at=len(reply.body) // 2),
        lambda path, reply: replace(reply, body=reply.body[: len(reply.body) * 3 // 4]),
        lambda path, reply: Reply(302, headers={"Location": path}),
    ]
    tries, turn = Counter(), count()

    def fail_twice(path, reply):
        tries[path] += 1
        if tries[path] > 2 or "siteinfo" in path or path == "/robots.txt":
            return reply
        return faults[next(turn) % len(faults)](path, reply)

    proxy.fault, per_second = fail_twice, 50
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        result = crawl(depth=2, rate=60 * per_second, executor=pool if processes else None)
    assert_equals_dump(result.graph, dump, depth=2)
    assert set(Counter(fetched(proxy)).values()) == {3}
    times = sorted(request.time for request in proxy.log)
    # Those in flight when a window opens were let go before it.
    for (first, opens), (last, closes) in product(enumerate(times), repeat=2):
        assert last < first or last - first <= (closes - opens) * per_second + USUAL_AT_ONCE


def test_a_page_that_keeps_failing_stays_pending_until_it_works(proxy, crawl, dump, real_reply):
    replies = [
        Reply(500),
        Reply(404),
        Reply(body=b"<html><p>Log in</html>"),
        real_reply("/wiki/Rome"),
    ]
    broken = dict(zip(sorted(dump[START]), replies, strict=False))
    proxy.fault = lambda path, reply: broken.get("".join(pages_in([path])), reply)
    for _ in range(2):
        result = crawl(depth=3)
        assert set(result.failed) == set(broken) <= {visit.title for visit in result.pending}
        assert_equals_dump(result.graph, dump.subgraph(set(dump) - set(broken)), depth=3)
    assert "HTTP 500" in result.failed[min(broken)]
    broken.clear()
    result = crawl(depth=3)
    assert_equals_dump(result.graph, dump, depth=3)  # The levels behind them have come down.
    assert result.failed == {}


@pytest.mark.parametrize(
    ("reply", "most_pages"),
    [
        (Reply(403), 8),
        (Reply(429), USUAL_AT_ONCE),
        (Reply(503, headers={"Retry-After": "86400"}), USUAL_AT_ONCE),
    ],
)
def test_being_blocked_stops_the_crawl_and_loses_nothing(reply, most_pages, proxy, crawl, dump):
    crawl(depth=1)
    proxy.log.clear()
    proxy.fault = lambda path, real: reply if pages_in([path]) else real
    with pytest.raises(OutsideError, match=rf"^.*HTTP {reply.status}.*sixhop get.*resumes$"):
        crawl()
    assert len(set(fetched(proxy))) <= most_pages
    proxy.fault = lambda _path, real: real
    assert_equals_dump(crawl(depth=2).graph, dump, depth=2)


def test_being_offline_is_one_line_and_leaves_no_file(run, tmp_path):
    errors = run(*command(f"http://127.0.0.1:{free_port()}"), status=3).stderr
    assert errors.splitlines()[-1].startswith("Error: Cannot read")
    assert not list(tmp_path.glob("out*"))


def test_lost_workers_stop_the_crawl(crawl):
    pool = ThreadPoolExecutor()
    pool.shutdown()
    with pytest.raises(OutsideError, match="workers failed"):
        crawl(executor=pool)


def with_robots(proxy, text):
    robots = Reply(body=text.encode())
    proxy.fault = lambda path, reply: robots if path == "/robots.txt" else reply


@pytest.mark.parametrize(
    ("rules", "title", "allowed"),
    [
        ("Allow: /w/load.php?\nDisallow: /w/\nDisallow: /wiki/Special:", "W/x", True),
        ("Disallow: /w/\n#\nDisallow: /wiki/Special%3A", "Special:Random", False),
        ("Disallow: /wiki/Användare", "Användare", False),
        ("Disallow: /wiki/Anv%C3%A4ndare", "Användare", False),
        ("Disallow: /w/\n\nDisallow: /wiki/Cat", "Cat", False),
        ("Disallow: /w/\nUser-agent: *\nDisallow: /wiki/Cat", "Cat", False),
        ("Disallow: /wiki/*/doc$", "Cat/doc", False),
        ("Disallow: /?", "Cat", True),
        ("Disallow: /\nAllow: /wiki/", "Cat", True),
        ("Disallow: /w/\nUser-agent: Zealbot\nUser-agent: bot\nDisallow: /", "Cat", True),
        ("Disallow: /w/\nUser-agent: sixhop-bot\nDisallow: /", "Cat", False),
    ],
)
def test_robots_rules(rules, title, allowed, proxy):
    with_robots(proxy, f"\ufeffUser-agent: *\n{rules}")
    with Wiki(proxy.url, per_minute=FAST, cache="off") as wiki:
        assert wiki.live.pages.may_fetch(title) == allowed


def test_a_crawl_obeys_robots(proxy, crawl, dump):
    with_robots(proxy, "User-agent: *\nDisallow: /")
    with pytest.raises(OutsideError, match=r"robots\.txt forbids"):
        crawl("Rome")
    forbidden = min(dump[START])
    rule = f"Disallow: /wiki/{forbidden.replace(' ', '_')}$"
    with_robots(proxy, f"User-agent: *\n{rule}\nCrawl-delay: 0.2")
    began = time.monotonic()
    result = crawl(depth=1)
    assert list(result.failed) == [forbidden]
    assert sorted(fetched(proxy)) == sorted({START, *dump[START]} - {forbidden})
    assert proxy.log[-1].time - began >= 0.2 * (len(result.graph) - 1)


def test_a_partial_crawl_saves_a_live_search_requests(crawl, proxy, dump):
    graph = crawl(depth=3).graph
    inner = [title for title, level in levels_of(graph).items() if level <= 1]
    outside = min(nx.descendants(dump, START) - set(graph))
    requests = []
    for held in None, graph:
        proxy.log.clear()
        for source, target in [*pairwise(inner), (START, outside), (START, max(graph))]:
            with Wiki(proxy.url, graph=held, per_minute=FAST, cache="off") as wiki:
                answer = wiki.answer(source, target)
            distances = nx.single_source_shortest_path_length(dump, source)
            assert (answer.distance, answer.exact) == (distances.get(target), True)
        requests.append(len(proxy.log))
    assert requests[1] < requests[0]


def test_a_crawl_never_replaces_an_imported_graph(crawl, tmp_path):
    Graph.open("sample").save(tmp_path / "out.hop")
    with pytest.raises(InputError, match="not a crawl"):
        crawl()
    assert len(Graph.open(tmp_path / "out.hop")) == 172


def test_the_state_of_another_crawl_is_refused(crawl, sample_wiki, tmp_path):
    avoided = tmp_path / "avoid.txt"
    avoided.write_text("Rome\n")
    rules = Rules(avoid=avoided)
    crawl(depth=0, rules=rules)
    assert crawl("cat", depth=0, rules=Rules(avoid="Rome", links="all")).fetched == 0
    with pytest.raises(InputError, match="a crawl from 'Cat'"):
        crawl("Zebra", rules=rules)
    with pytest.raises(InputError, match="a crawl of http"):
        crawl(url=sample_wiki.url, rules=rules)
    avoided.write_text("Zebra\n")
    for other in Rules(avoid=avoided), None, Rules(avoid="Rome", links="text"):
        with pytest.raises(InputError, match="other --links, --no or --avoid"):
            crawl(rules=other)


@pytest.mark.parametrize("name", ["out.hop", "out.hop.crawl", "plot.svg"])
def test_unrelated_files_are_left_alone(name, crawl, tmp_path):
    (tmp_path / name).write_text("A thesis\n" * 100)
    with pytest.raises(InputError, match=name):
        crawl(plot=tmp_path / "plot.svg")
    assert (tmp_path / name).read_text() == "A thesis\n" * 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 2", "newer sixhop"),
        ("PRAGMA application_id = 0", "not the state"),
        ("UPDATE pages SET marked = x'00'", "damaged"),
    ],
)
def test_an_unusable_state_is_refused(change, message, tmp_path):
    path = Path(shutil.copy(STORED / "crawl-1.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(change)
    with pytest.raises(InputError, match=message), State(path) as state:
        state.page(START)


def test_a_stored_state_of_version_1_gives_the_stored_graph(tmp_path):
    outputs = Outputs(tmp_path / "out.hop", None, Limits(None, None))
    shutil.copy(STORED / "crawl-1.sqlite", outputs.state)
    with State(outputs.state) as state:
        outputs.write(state)
    graph, stored = Graph.open(outputs.graph), Graph.open(STORED / "crawl-1.hop")
    assert levels_of(graph) == levels_of(stored)
    assert list(stored)[Lineage.of(stored.engine.file).start] == START
    assert set(graph.to_networkx().edges) == set(stored.to_networkx().edges)
    assert graph.article(START).text == stored.article(START).text != ""
