"""A real scheduler and three worker processes, checked against the local engine and NetworkX."""

import asyncio
import json
import os
import random
import re
import shutil
import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from itertools import chain
from pathlib import Path

import dask
import httpx2
import networkx as nx
import pyarrow as pa
import pytest
from clusters import kill, mapped_shards, running, wait_for_replacement
from distributed import get_task_stream
from fastapi.testclient import TestClient
from graphs import random_graphs, shortest_paths
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet
from servers import Reply, free_port, web_server

import sixhop
from sixhop import Graph, InputError, OutsideError, Rules, UnknownNameError
from sixhop.backends import compiled_search
from sixhop.base import workers
from sixhop.cluster import batch, connection, edge_lists, manifest, source
from sixhop.sources.sharded_graph import ShardedGraph
from sixhop.sources.sharding import shard
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

WORKERS = 3
SAMPLE = Graph.open("sample")
STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def client(home):
    with running(WORKERS, env={"SIXHOP_HOME": str(home)}) as client:
        yield client


@pytest.fixture(scope="module")
def folder(client, tmp_path_factory):
    return Path(shard(SAMPLE, tmp_path_factory.mktemp("sample"), 5, client=client).layout.folder)


@pytest.fixture(scope="module")
def sample(client, folder):
    return ShardedGraph(folder, client)


def random_pairs(graph, count):
    names, seeded = list(graph), random.Random(0)
    return seeded.choices(names, k=count), seeded.choices(names, k=count)


def assert_same_answers(sharded, graph, batched, counted, **options):
    sources, targets = random_pairs(graph, batched)
    expected = graph.distances(sources, targets, **options).tolist()
    assert sharded.distances(sources, targets, **options).tolist() == expected
    for pair in list(zip(sources, targets, strict=True))[:counted]:
        paths, path = graph.paths(*pair, **options), sharded.path(*pair, **options)
        assert sorted(sharded.paths(*pair, **options)) == sorted(paths)
        assert path in list(paths) if paths else path is None


def test_wikispeedia(client, wikispeedia, tmp_path):
    wikispeedia.save(tmp_path / "graph.hop")
    shard(Graph.open(tmp_path / "graph.hop"), tmp_path / "shards", 7)
    sharded = ShardedGraph(tmp_path / "shards", client)
    assert sharded.info == wikispeedia.info
    assert sharded.paths("Zebra", "Computer programming").count == 36
    assert_same_answers(sharded, wikispeedia, 1000, 15)


@pytest.mark.parametrize(
    ("file", "directed"), [("facebook_combined.txt.gz", False), ("Wiki-Vote.txt.gz", True)]
)
def test_social_graphs_built_on_the_cluster(client, data, tmp_path, file, directed):
    graph = Graph.from_files(data / "social" / file, directed=directed)
    shard(data / "social" / file, tmp_path, 4, client=client, directed=directed)
    sharded = ShardedGraph(tmp_path, client)
    assert sharded.info == graph.info
    assert_same_answers(sharded, graph, 500, 15)


@settings(max_examples=20)
@given(random_graphs(), st.integers(1, 6), st.sampled_from([3, 32]), st.booleans())
def test_partitioned_edge_lists(client, tmp_path_factory, oracle, parts, band_bits, in_pieces):
    """Narrow bands stand in for ids beyond 32 bits, and tiny limits for huge levels."""
    edges, folder = list(oracle.edges), tmp_path_factory.mktemp("edges")
    oracle.remove_nodes_from(list(nx.isolates(oracle)))
    (folder / "day=1").mkdir()
    (folder / "_SUCCESS").write_text("not a table")
    (folder / "part-0.csv").write_text("src,dst\n" + "".join(f"{a},{b}\n" for a, b in edges[::2]))
    columns = [pa.array([edge[end] for edge in edges[1::2]], pa.int64()) for end in (1, 0)]
    parquet.write_table(pa.table(columns, ["target", "source"]), folder / "day=1/part-1.parquet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(manifest, "BAND_BITS", band_bits)
        if in_pieces:
            patch.setattr(edge_lists, "MAX_CHUNK_LINKS", 1)
            patch.setattr(source, "QUESTION_COST", 4)
            patch.setattr(source, "PROBE_COST", 0)
            patch.setattr(batch, "ROUND_COST", 500)
        shard(folder, folder / "_shards", parts, directed=oracle.is_directed())
        sharded = ShardedGraph(folder / "_shards", client)
        assert (len(sharded), sharded.info.links) == (len(oracle), len(edges))
        pairs = list(zip(*random_pairs(oracle, 40), strict=True))
        expected = [shortest_paths(oracle, *pair) for pair in pairs]
        distances = [len(paths[0]) - 1 if paths else -1 for paths in expected]
        assert sharded.distances(*zip(*pairs, strict=True)).tolist() == distances
        assert [sorted(sharded.paths(*pair)) for pair in pairs[:2]] == expected[:2]


@pytest.mark.parametrize(
    "options",
    [
        {"rules": Rules(links="text", no=["lists", "dates", "disambiguation", "main-page"])},
        {"rules": Rules(avoid=["usa", "M*", re.compile("ic$")], hubs=9)},
        {"rules": Rules(avoid=["Rome", "Earth"]), "via": ["Rome", "TV"]},
    ],
)
def test_rules_and_stops(sample, options):
    assert_same_answers(sample, SAMPLE, 300, 4, **options)


def test_typed_names(sample):
    for typed in ("USA", "usa", "chuck_Norris", " PELÉ ", "mercury", 1940):
        assert sample.resolve(typed) == SAMPLE.resolve(typed)
    assert sample.answer("soccer", "Cat").redirects == {"Soccer": "Association football"}
    assert sample.complete("ma", 4) == SAMPLE.complete("ma", 4)
    assert sample.relate("Cat", "Rome")[-1] == "Rome"
    with pytest.raises(UnknownNameError, match="Did you mean 'Chuck Norris'"):
        sample.path("Chuk Noris", "Cat")
    with pytest.warns(UserWarning, match="1 pair has"):
        assert sample.distances(["nobody", "cat"], "Cat").tolist() == [-2, 0]


def test_labels_and_names_that_differ_only_in_case(client, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\nann,ANN\nANN,x\nx,y\n")
    (tmp_path / "labels.csv").write_text("id,name\nx,Bob\ny,BOB\n")
    options = {"output": tmp_path / "g.hop", "labels": tmp_path / "labels.csv", "directed": True}
    shard(Graph.from_files(tmp_path / "edges.csv", **options), tmp_path / "shards", 6)
    sharded = ShardedGraph(tmp_path / "shards", client)
    answer = sharded.answer("ann", "Bob")
    assert (answer.paths, answer.labels) == ([["ann", "ANN", "x"]], {"x": "Bob"})
    for typed in ("Ann", "bob"):
        with pytest.raises(UnknownNameError, match="matches 2 nodes"):
            sharded.resolve(typed)
    with pytest.raises(InputError, match="lacks the link set text"):
        sharded.path("x", "y", rules=Rules(links="text"))


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"why": True}, "no article text"),
        ({"rules": Rules(avoid="Zz*")}, "matches nothing"),
        ({"rules": Rules(avoid=re.compile("(?=a)"))}, "cannot be used"),
    ],
)
def test_what_shards_cannot_do(sample, options, complaint):
    with pytest.raises(InputError, match=complaint):
        sample.answer("Cat", "Dog", **options)


def test_a_mutual_row_of_gephi_is_sharded_both_ways(client, tmp_path):
    (table := tmp_path / "links.csv").write_text(
        "Source,Target,Type\na,b,Directed\nb,c,Undirected\n"
    )
    shard(table, tmp_path / "shards", 2, directed=True)
    sharded = ShardedGraph(tmp_path / "shards", client)
    assert [sharded.distance(*pair) for pair in ("ac", "cb", "ba")] == [2, 1, None]


def test_a_batch_shares_its_round_trips(sample):
    sample.dispatcher.traffic.clear()
    sample.distances(*random_pairs(SAMPLE, 500))
    assert sample.dispatcher.traffic["rounds"] < 25


def test_a_worker_maps_only_its_own_shards(client, sample, folder):
    mapped = mapped_shards(client, folder).values()
    assert sorted(chain(*mapped)) == [0, 1, 2, 3, 4]
    assert sorted(map(len, mapped)) == [1, 2, 2]


def test_threads_share_a_sharded_graph(sample):
    pairs = random_pairs(SAMPLE, 24)
    with ThreadPoolExecutor(6) as pool:
        assert [*pool.map(sample.distance, *pairs)] == [*map(SAMPLE.distance, *pairs)]


def test_stored_shards_of_version_1(client):
    assert_same_answers(ShardedGraph(STORED / "shards-1", client), SAMPLE, 100, 1)


def test_shards_at_a_url_are_cached_on_the_workers(client, home, tmp_path):
    (tmp_path / "a.csv").write_text("source,target\nann,bob\nbob,cy\n")
    url = f"file://{tmp_path}/shards"
    made = shard(f"file://{tmp_path}/*.csv", url, 2, client=client, directed=True)
    whole = (path := next(tmp_path.glob("shards/*/0001.shard"))).read_bytes()
    path.write_bytes(whole[:-1])
    with pytest.raises(InputError, match=re.escape(f"file://{path} is damaged")):
        ShardedGraph(url, client)
    path.write_bytes(whole)
    ShardedGraph(url, client)
    assert (home / "cache/shards" / made.layout.graph / path.name).read_bytes() == whole
    path.unlink()
    assert ShardedGraph(url, client).path("ann", "cy") == ["ann", "bob", "cy"]


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (Path.unlink, "is missing"),
        (flip_a_bit, "fails its checksum"),
        (lambda path: os.truncate(path, 100), "cut off"),
        (lambda path: shutil.copy(path.with_stem("0000"), path), "is not shard 1"),
        (
            lambda path: shutil.copy(next(STORED.glob(f"shards-1/*/{path.name}")), path),
            "is not shard 1",
        ),
        (lambda path: shutil.copy(SAMPLE.file, path), "is a whole graph"),
    ],
)
def test_a_bad_shard_is_an_error_even_after_opening(client, tmp_path, harm, complaint):
    shard(SAMPLE, tmp_path, 2)
    opened = ShardedGraph(tmp_path, client)
    harm(next(tmp_path.glob("*/0001.shard")))
    for attempt in (lambda: opened.path("Cat", "Dog"), lambda: ShardedGraph(tmp_path, client)):
        with pytest.raises(InputError, match=f"0001.shard .*{complaint}"):
            attempt()


def test_a_bad_manifest_is_an_error(client, tmp_path):
    with pytest.raises(InputError, match="no finished shards"):
        ShardedGraph(tmp_path, client)
    shard(SAMPLE, tmp_path, 2)
    flip_a_bit(tmp_path / "manifest")
    with pytest.raises(InputError, match="manifest is damaged"):
        ShardedGraph(tmp_path, client)


def test_a_graph_file_spreads_pairs_and_sources(client, monkeypatch):
    monkeypatch.setattr(compiled_search, "PAIRS_PER_WORKER", 100)
    pairs, options = random_pairs(SAMPLE, 350), {"via": ["Cat"], "rules": Rules(hubs=3)}
    expected = SAMPLE.distances(*pairs, **options).tolist()
    assert SAMPLE.distances(*pairs, client=client, **options).tolist() == expected


def test_statistics_on_the_cluster(client, wikispeedia, tmp_path):
    wikispeedia.save(tmp_path / "graph.hop")
    graph = Graph.open(tmp_path / "graph.hop")
    assert sixhop.statistics(graph, client=client) == sixhop.statistics(graph)
    SAMPLE.save(tmp_path / "graph.hop")
    with pytest.raises(InputError, match="lacks this graph"):
        graph.distances("Zebra", "Cat", client=client)


def test_a_function_runs_on_all_workers(client, tmp_path):
    def friends(cell):
        (tmp_path / str(os.getpid())).touch()
        yield from ((cell[0] + x, cell[1] + y) for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0)))

    async def many(cells):
        await asyncio.sleep(0)
        return {cell: list(friends(cell)) for cell in cells}

    def broken(_name):
        raise TimeoutError("the directory is down")

    path = sixhop.connect((0, 0), (4, 4), friends, mutual=True, client=client)
    processes = {int(file.name) for file in tmp_path.iterdir()}
    assert len(processes) > 1
    assert processes <= set(client.run(os.getpid).values())
    assert path == sixhop.connect((0, 0), (4, 4), friends, mutual=True)
    assert sixhop.connect((0, 0), (2, 1), many, batch_size=3, client=client).distance == 3
    with pytest.raises(TimeoutError, match="directory is down"):
        sixhop.connect(1, 2, broken, client=client)
    with pytest.raises(sixhop.BudgetError):
        sixhop.connect((0, 0), (9, 9), friends, budget=sixhop.Budget(requests=9), client=client)


def test_commands(client, folder, run, tmp_path):
    cluster = "--cluster", client.scheduler.address
    shown = run("path", "chuck norris", "Programming", "--all", "--json", "-g", folder, *cluster)
    expected = SAMPLE.paths("Chuck Norris", "Computer programming")
    assert sorted(json.loads(shown.stdout)["paths"]) == sorted(expected)
    (tmp_path / "pairs.csv").write_text("source,target\nCat,usa\nCat,Okapi\nNobody,Cat\n")
    table = run("batch", "pairs.csv", "-g", "sample").stdout
    for graph in (folder, "sample"):
        assert run("batch", "pairs.csv", "-g", graph, *cluster).stdout == table
    assert "sixhop shard" in run("path", "Cat", "Dog", "-g", "sample", *cluster, status=2).stderr
    assert "need a graph file" in run("stats", "-g", folder, *cluster, status=2).stderr


def test_a_local_cluster(folder, run):
    shown = run("path", "Cat", "Okapi", "-g", folder, "--cluster", "local", status=1)
    assert shown.stdout.startswith("No path from Cat to Okapi")


def test_serving_shards(sample):
    with TestClient(create_app(Shelf.of(sample), None)) as web:
        found = web.get("/api/path", params={"source": "usa", "target": "Cat", "avoid": "London"})
        assert found.json()["distance"] == SAMPLE.distance(
            "USA", "Cat", rules=Rules(avoid="London")
        )
        batched = web.post("/api/batch", json={"pairs": [["Cat", "Cat"], ["Cat", "Okapi"]]})
        assert batched.json()["distances"] == [0, -1]


def test_a_crawl_keeps_its_rate_on_the_cluster(client, sample_wiki, run, tmp_path):
    per_second = 10
    with httpx2.Client(base_url=sample_wiki.url, timeout=60) as upstream:
        get = cache(upstream.get)
        with web_server(
            lambda ask: Reply(get(ask.path).status_code, get(ask.path).content)
        ) as wiki:
            crawl = "crawl", "Cat", "--live", wiki.url, "--max-pages", 12, "--rate", 60 * per_second
            run(*crawl, "-o", "here.hop")
            wiki.log.clear()
            with get_task_stream(client) as tasks:
                run(*crawl, "-o", "there.hop", "--cluster", client.scheduler.address)
    here, there = (Graph.open(tmp_path / name) for name in ("here.hop", "there.hop"))
    assert nx.utils.graphs_equal(here.to_networkx(), there.to_networkx())
    assert len(tasks.data) == 12
    times = [request.time for request in wiki.log]
    assert len(times) <= (max(times) - min(times)) * per_second + WORKERS


def test_a_worker_killed_during_a_batch(client, folder, monkeypatch):
    sharded = ShardedGraph(folder, client)
    victim, answers, rounds = sharded.dispatcher.holders[0], source.ShardSource.answers, []

    def answers_with_a_death(self, questions):
        rounds.append(questions)
        if len(rounds) == 2:
            kill(client, victim)
        return answers(self, questions)

    monkeypatch.setattr(source.ShardSource, "answers", answers_with_a_death)
    assert_same_answers(sharded, SAMPLE, 300, 2)
    assert victim not in sharded.dispatcher.holders.values()
    wait_for_replacement(client, victim, WORKERS)


def test_losing_every_worker_and_then_the_scheduler(folder, monkeypatch):
    with ExitStack() as outer, running(1, processes=False, protocol="tcp://") as client:
        sharded, executor = ShardedGraph(folder, client), workers.ClusterExecutor(client)
        monkeypatch.setattr(workers, "PATIENCE_SECONDS", 1)
        outer.enter_context(dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}))
        cluster = client.cluster
        cluster.sync(cluster.workers[0].close)
        with pytest.raises(OutsideError, match="no workers"):
            sharded.path("Cat", "Dog")
        cluster.sync(cluster.scheduler.close)
        with pytest.raises(OutsideError, match="scheduler is gone"):
            sharded.path("Cat", "Dog")
        with pytest.raises(OutsideError, match="scheduler is gone"):
            sixhop.connect(1, 2, str, client=client)
        with pytest.raises(BrokenExecutor, match="scheduler is gone"):
            executor.submit(abs, 1).result()


def test_an_address_where_no_scheduler_is(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.2)
    address = f"tcp://127.0.0.1:{free_port()}"
    with pytest.raises(OutsideError, match="No Dask scheduler"), connection.joined(address):
        pass
    before = {*threading.enumerate()}
    with pytest.raises(InputError, match="takes `local`"), connection.joined("127.0.0.1:port"):
        pass
    assert "IO loop" not in [thread.name for thread in {*threading.enumerate()} - before]


def test_another_version_on_the_workers(client, monkeypatch):
    monkeypatch.setattr(connection, "__version__", "99")
    with (
        pytest.raises(OutsideError, match="Install 99"),
        connection.joined(client.scheduler.address),
    ):
        pass
