"""Crawls that are stopped, or that meet a failing wiki."""

import multiprocessing
import os
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from itertools import count, product
from threading import Event

import httpx2
import pytest
from crawls import START, assert_equals_dump, command, fetched, pages_in
from servers import Reply, free_port

from sixhop import Graph
from sixhop.base.errors import InputError, OutsideError
from sixhop.crawl import fetcher, worker
from sixhop.crawl.coordinator import USUAL_AT_ONCE


def launch(folder, *arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "sixhop", *map(str, arguments)],
        cwd=folder,
        env={**os.environ, "SIXHOP_HOME": str(folder / "home")},
        stderr=subprocess.PIPE,
        text=True,
    )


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


def test_a_page_that_hangs_stops_the_crawl_once(proxy, crawl, monkeypatch):
    hanging = crawl(depth=0).pending[0].title

    def fetch(job):
        if job.url.endswith(hanging.replace(" ", "_")):
            raise httpx2.ReadTimeout("timed out")
        return worker.work(job)

    monkeypatch.setattr(fetcher, "work", fetch)
    with pytest.raises(OutsideError, match=r"no answer in 25 s.*resumes"):
        crawl(depth=1)
    assert list(crawl(depth=1).failed) == [hanging]


def test_pages_that_are_refused_from_the_start_come_through_the_api(proxy, crawl, dump):
    proxy.fault = lambda path, real: real if "api.php" in path else Reply(403)
    crawl(depth=0)
    assert_equals_dump(crawl(depth=1).graph, dump, depth=1)
    assert len(fetched(proxy)) == 1


def test_being_offline_is_one_line_and_leaves_no_file(run, tmp_path):
    errors = run(*command(f"http://127.0.0.1:{free_port()}"), status=3).stderr
    assert errors.splitlines()[-1].startswith("Error: Cannot read")
    assert not list(tmp_path.glob("out*"))


def test_lost_workers_stop_the_crawl(crawl):
    pool = ThreadPoolExecutor()
    pool.shutdown()
    with pytest.raises(OutsideError, match="workers failed"):
        crawl(executor=pool)


def test_a_crawl_stops_rather_than_undo_an_update_of_its_file(proxy, crawl, tmp_path):
    path, edited = tmp_path / "out.hop", []

    def edit_once(_path, reply):
        if path.exists() and not edited:
            edited.append(Graph.open(path).updated(add_nodes=["Mine"], output=path))
        return reply

    proxy.fault = edit_once
    with pytest.raises(OutsideError, match="has changed since it was read"):
        crawl(depth=2, at_once=1)
    assert "Mine" in Graph.open(path)
