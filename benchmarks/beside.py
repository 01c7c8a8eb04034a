"""This checkout beside another, such as the last release. They take turns on the same pairs."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

import click
import httpx2
import numpy as np

from benchmarks.measure import SIXHOP, report, run
from benchmarks.serve import load, server, workloads
from sixhop import Graph

HERE = Path(__file__).parents[1]
LOAD_SECONDS = 10
ROUNDS, WARM_UP_ROUNDS = 10, 2
# It uses only what every release has, and answers a line of a job and a seed with microseconds.
WORKER = """
import json, sys, time
import numpy as np
import sixhop

graph = sixhop.Graph.open(sys.argv[1])
graph.verify()
names = np.array(list(graph), object)

def typo(name, _):
    try:
        graph.resolve(f"{str(name)[:2]}q{str(name)[2:]}")
    except sixhop.UnknownNameError:
        pass

jobs = {
    "path": (500, graph.path),
    "paths().count": (500, lambda a, b: graph.paths(a, b).count),
    "answer, 1 path": (300, graph.answer),
    "answer, 10 paths": (300, lambda a, b: graph.answer(a, b, limit=10)),
    "distances of 10,000 pairs": (1, graph.distances),
    "distances_from": (3, lambda a, b: graph.distances_from(a)),
    "suggestions for a typo": (3, typo),
}
print(json.dumps(list(jobs)), flush=True)
for job, seed in map(json.loads, sys.stdin):
    (count, ask), times = jobs[job], []
    shape = (count, 2, 10_000) if count == 1 else (count, 2)
    for pair in names[np.random.default_rng(seed).integers(len(names), size=shape)].tolist():
        start = time.perf_counter()
        ask(*pair)
        times.append(1e6 * (time.perf_counter() - start))
    print(json.dumps(times), flush=True)
"""


@click.command()
@click.argument("checkout", type=click.Path(exists=True, path_type=Path))
@click.argument("graph", type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=1, show_default=True)
def beside(checkout: Path, graph: Path, seed: int) -> None:
    """Time searches of random pairs here and in CHECKOUT, on a GRAPH that both can open."""
    with ExitStack() as stack:
        workers = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", WORKER, graph],
                    env=os.environ | {"PYTHONPATH": str(folder / "src")},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for folder in (checkout, HERE)
        ]
        jobs, _ = (json.loads(worker.stdout.readline()) for worker in workers)
        for number, job in enumerate(jobs):
            times: list[list[float]] = [[], []]
            for turn in range(ROUNDS):
                for side in (turn % 2, 1 - turn % 2):
                    print(
                        json.dumps([job, [seed, number, turn]]),
                        file=workers[side].stdin,
                        flush=True,
                    )
                    times[side] += json.loads(workers[side].stdout.readline()) * (
                        turn >= WARM_UP_ROUNDS
                    )
            (theirs, their_p99), (ours, p99) = np.percentile(times, [50, 99], axis=1).T
            report(
                f"{job} (µs)",
                median=ours,
                p99=p99,
                theirs=theirs,
                their_p99=their_p99,
                speed_up=theirs / ours,
            )


@click.command()
@click.argument("checkout", type=click.Path(exists=True, path_type=Path))
@click.argument("graph", type=click.Path(exists=True, path_type=Path))
@click.option("--stats", is_flag=True, help="Also run `sixhop stats`, which may take minutes.")
def beside_commands(checkout: Path, graph: Path, stats: bool) -> None:
    """Time whole commands and the server here and in CHECKOUT, on a GRAPH that both can open."""
    requests = workloads(Graph.open(graph))
    ends = [*islice(Graph.open(graph), 2)]

    def path(sixhop: list[str]) -> float:
        return run(*sixhop, "path", "-g", graph, *ends).seconds

    def first_answer(sixhop: list[str]) -> float:
        start = time.perf_counter()
        with server(graph, sixhop) as (url, _):
            httpx2.get(url + requests["10 paths, random pairs"][0], timeout=None).raise_for_status()
            return time.perf_counter() - start

    def uncompiled(job: Callable[[list[str]], float], sixhop: list[str]) -> float:
        with tempfile.TemporaryDirectory() as folder:
            return job(["env", f"NUMBA_CACHE_DIR={folder}", *sixhop])

    def under_load(what: str, sixhop: list[str]) -> float:
        with server(graph, sixhop) as (url, _):
            load(url, requests[what][::-1], LOAD_SECONDS)
            answered, microseconds, errors, *_ = load(url, requests[what], LOAD_SECONDS)
        assert not errors
        return microseconds / answered / 1000

    jobs: dict[str, tuple[int, Callable[[list[str]], float]]] = {
        "first sixhop path (s)": (3, partial(uncompiled, path)),
        "warm sixhop path (s)": (21, path),
        "first sixhop serve to an answer (s)": (3, partial(uncompiled, first_answer)),
        "warm sixhop serve to an answer (s)": (3, first_answer),
    }
    for what in "10 paths, random pairs", "10 paths, well-known pairs":
        jobs[f"{what} (ms)"] = 3, partial(under_load, what)
    if stats:
        jobs["sixhop stats (s)"] = 1, lambda sixhop: run(*sixhop, "stats", "-g", graph).seconds
    sides = [["env", f"PYTHONPATH={folder / 'src'}", *SIXHOP] for folder in (checkout, HERE)]
    for what, (rounds, job) in jobs.items():
        theirs, ours = np.median([[*map(job, sides)] for _ in range(rounds)], axis=0)
        report(what, median=ours, theirs=theirs, speed_up=theirs / ours)
