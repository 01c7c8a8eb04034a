"""This checkout beside another, such as the last release. They take turns on the same pairs."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import report

ROUNDS, WARM_UP_ROUNDS = 10, 2
# It uses only what every release has, and answers a line of a job and a seed with microseconds.
WORKER = """
import json, sys, time
import numpy as np
import sixhop

graph = sixhop.Graph.open(sys.argv[1])
graph.verify()
names = np.array(list(graph), object)
jobs = {
    "path": (500, graph.path),
    "paths().count": (500, lambda a, b: graph.paths(a, b).count),
    "answer, 1 path": (300, graph.answer),
    "answer, 10 paths": (300, lambda a, b: graph.answer(a, b, limit=10)),
    "distances of 10,000 pairs": (1, graph.distances),
    "distances_from": (3, lambda a, b: graph.distances_from(a)),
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
            for folder in (checkout, Path(__file__).parents[1])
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
