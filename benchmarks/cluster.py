"""Sharded search on a Dask cluster: round trips, queries, batches, faults and memory."""

import os
import signal
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np
import pyarrow as pa
from pyarrow import parquet

from sixhop import Graph
from sixhop.cluster.connection import joined, local_cluster
from sixhop.cluster.shard import Shard
from sixhop.sources.sharded_graph import ShardedGraph
from sixhop.sources.sharding import shard

from .measure import each_microseconds, proc_field, report, seconds

WORKERS = 3
SINGLES, COUNTED = 200, 100


class Idle:
    def nothing(self) -> None:
        pass


@contextmanager
def _client(address: str | None = None, **options) -> Iterator:
    if address:
        with joined(address) as client:
            yield client
    else:
        with local_cluster(WORKERS, **options) as started, started.get_client() as client:
            yield client


@click.command("cluster-trips")
def cluster_trips() -> None:
    """An empty round trip to three workers, in each of the ways that Dask offers."""
    with _client() as client:
        workers, nothing = list(client.nthreads()), Idle().nothing
        actors = [
            client.submit(Idle, actor=True, workers=[w], pure=False).result() for w in workers
        ]

        def tasks() -> None:
            client.gather([client.submit(nothing, workers=[w], pure=False) for w in workers])

        def calls() -> None:
            for call in [actor.nothing() for actor in actors]:
                call.result()

        ways = {"tasks": tasks, "actors": calls, "Client.run": lambda: client.run(nothing)}
        for name, way in ways.items():
            report(name, median_ms=np.median(each_microseconds(way, [()] * 100)) / 1000)


@click.command()
@click.argument("graph_name", metavar="GRAPH")
@click.option("--shards", help="Where GRAPH's shards are. Default: make them.")
@click.option("--cluster", "address", help="A scheduler. Default: start three workers.")
@click.option("--pairs", default=5000)
@click.option("--kill", is_flag=True, help="Repeat the batch, killing a local worker meanwhile.")
def cluster(graph_name: str, shards: str | None, address: str | None, pairs: int, kill: bool):
    """Random pairs on shards, each answer checked against the local engine."""
    graph = Graph.open(graph_name)
    nodes = np.random.default_rng(0).integers(len(graph), size=(2, pairs)).tolist()
    sources, targets = ([*map(graph.numbered.names.name, side)] for side in nodes)
    expected = graph.distances(sources, targets)
    with tempfile.TemporaryDirectory() as folder, _client(address) as client:
        if not shards:
            shard(graph, folder, 2 * WORKERS)
        sharded = ShardedGraph(shards or folder, client)
        for pair in zip(sources[:COUNTED], targets[:COUNTED], strict=True):
            assert sharded.paths(*pair).count == graph.paths(*pair).count, pair
        single = _single_queries(sharded, list(zip(sources, targets, strict=True))[:SINGLES])

        def batch() -> None:
            assert (sharded.distances(sources, targets) == expected).all()

        sharded.dispatcher.traffic.clear()
        taken = seconds(batch)
        traffic = _per_query(sharded.dispatcher.traffic, pairs)
        report("batch", per_second=pairs / taken, times_single=pairs / taken * single, **traffic)
        if kill:
            victim, process = min(client.run(os.getpid).items())
            threading.Timer(taken / 3, os.kill, (process, signal.SIGKILL)).start()
            report("batch with a worker killed", seconds=seconds(batch))
            assert victim not in sharded.dispatcher.holders.values()


def _single_queries(sharded: ShardedGraph, pairs: list) -> float:
    """Return the mean seconds. Each query follows an empty round, so both meet the same load."""
    empty, taken, traffic = [], [], Counter()
    for pair in pairs:
        empty.append(seconds(lambda: sharded.dispatcher.ask_all(Shard.check)))
        sharded.dispatcher.traffic.clear()
        taken.append(seconds(lambda: sharded.path(*pair)))  # noqa: B023
        traffic += sharded.dispatcher.traffic
    figures, trip = _per_query(traffic, len(pairs)), 1000 * np.median(empty)
    report("empty round trip", median_ms=trip)
    times = {"median_ms": 1000 * np.median(taken), "mean_ms": 1000 * np.mean(taken)}
    report("one path", **times, **figures)
    return float(np.mean(taken))


def _per_query(traffic: Counter, queries: int) -> dict[str, float]:
    return {"rounds": traffic["rounds"] / queries, "kB": traffic["bytes"] / queries / 1000}


@click.command("cluster-memory")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--people", default=26_000_000)
@click.option("--files", default=80)
@click.option("--links-per-file", default=1_000_000)
@click.option("--parts", default=64)
@click.option("--limit", default=470, help="Each worker's memory limit, in MB.")
def cluster_memory(
    folder: Path, people: int, files: int, links_per_file: int, parts: int, limit: int
) -> None:
    """Build and search generated friendships that outweigh any process. Report the peaks."""
    (edges := folder / "edges").mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(1) as apart:  # Making the input is no part of the peaks.
        for number in range(files):
            if not (path := edges / f"part-{number}.parquet").exists():
                apart.submit(_write_friendships, path, number, people, links_per_file).result()
    with _client(memory_limit=limit * 10**6, env={"ARROW_DEFAULT_MEMORY_POOL": "system"}) as client:
        workers = client.run(os.getpid)
        start = time.perf_counter()
        made = shard(edges, folder / "shards", parts, client=client, directed=False)
        sizes = {"people": made.info.nodes, "friendships": made.info.links, "MB": made.size / 1e6}
        report("built", seconds=time.perf_counter() - start, **sizes)
        sharded = ShardedGraph(folder / "shards", client)
        rows = next(parquet.ParquetFile(edges / "part-0.parquet").iter_batches(2 * SINGLES))
        pairs = rows["source"].to_numpy().reshape(-1, 2).tolist()
        single = _single_queries(sharded, pairs)
        start = time.perf_counter()
        distances = sharded.distances(*zip(*pairs, strict=True))
        rate = len(pairs) / (time.perf_counter() - start)
        report("batch", per_second=rate, times_single=rate * single, mean=distances.mean())
        for name, process in {
            "coordinator and scheduler": os.getpid(),
            **client.run(os.getpid),
        }.items():
            report(name, peak_MB=proc_field(process, "status", "VmHWM") * 1024 / 1e6)
        assert client.run(os.getpid) == workers, "a worker was restarted"


def _write_friendships(path: Path, seed: int, people: int, links: int) -> None:
    """One end is anyone, and the other favours the few who are popular. Names have 18 digits."""
    random = np.random.default_rng(seed)
    ends = people * random.random((2, links)) ** [[1], [2]]
    table = pa.table([*(10**17 + 7919 * ends.astype(np.int64))], ["source", "target"])
    parquet.write_table(table, path, row_group_size=1 << 18, use_dictionary=False)
