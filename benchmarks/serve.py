"""The server's throughput under wrk, and its memory."""

import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import click
import numpy as np

from benchmarks.measure import SIXHOP, proc_field, report
from sixhop import Graph

CONNECTIONS, QUESTIONS, WELL_KNOWN, LONGEST_PREFIX = 64, 50_000, 10_000, 12
# Asks the lines of a file in turn, and prints requests, microseconds, errors, median and p99.
WRK_SCRIPT = """
local requests, position = {}, 0
function init(arguments)
  for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  position = position % #requests + 1
  return requests[position]
end
function done(summary, latency)
  local e = summary.errors
  print("figures", summary.requests, summary.duration,
    e.connect + e.read + e.write + e.status + e.timeout,
    latency:percentile(50), latency:percentile(99))
end
"""


def workloads(graph: Graph) -> dict[str, list[str]]:
    random, name = np.random.default_rng(0), graph.numbered.names.strings.__getitem__

    def pairs(route: str, among: int, **more: int) -> list[str]:
        nodes = random.integers(min(among, len(graph)), size=(QUESTIONS, 2)).tolist()
        queries = ({"source": name(a), "target": name(b), **more} for a, b in nodes)
        return [f"/api/{route}?{urlencode(query)}" for query in queries]

    typed = random.integers([0, 1], [len(graph), LONGEST_PREFIX + 1], (QUESTIONS, 2)).tolist()
    return {
        "health": ["/api/health"],
        "distance, well-known pairs": pairs("distance", WELL_KNOWN),
        "distance, random pairs": pairs("distance", len(graph)),
        "suggestions": [
            f"/api/suggest?{urlencode({'prefix': name(node)[:length]})}" for node, length in typed
        ],
        "10 paths, well-known pairs": pairs("path", WELL_KNOWN, limit=10),
        "10 paths, random pairs": pairs("path", len(graph), limit=10),
    }


@contextmanager
def server(graph: Path, sixhop: Sequence[str] = SIXHOP) -> Iterator[tuple[str, int]]:
    command = [*sixhop, "serve", "--port", "0", "-g", str(graph)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stderr or ():
                if url := re.search(r"http://[\d.:]+", line):
                    yield url[0], process.pid
                    return
                click.echo(line, err=True, nl=False)
            raise click.ClickException("The server did not start")
        finally:
            process.terminate()


def load(url: str, paths: list[str], seconds: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "ask.lua")).write_text(WRK_SCRIPT)
        (lines := Path(folder, "paths")).write_text("\n".join(paths))
        options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout=30s", f"-s{script}"]
        printed = subprocess.check_output(["wrk", *options, url, "--", lines], text=True)
    return [*map(float, printed.rpartition("figures")[2].split())]


@click.command()
@click.argument("graph", type=click.Path(exists=True, path_type=Path))
@click.option("--seconds", default=20, help="How long each kind of request is sent.")
def serve(graph: Path, seconds: int) -> None:
    """Load `sixhop serve` on GRAPH from 64 connections, each kind of request after a warm-up."""
    rates: list[float] = []
    with server(graph) as (url, process):
        for what, paths in workloads(Graph.open(graph)).items():
            load(url, paths[::-1], max(seconds // 3, 1))
            before = proc_field(process, "status", "RssAnon")
            requests, microseconds, errors, median, p99 = load(url, paths, seconds)
            rates.append(1e6 * requests / microseconds)
            report(
                what,
                requests=requests,
                per_second=rates[-1],
                of_health=rates[-1] / rates[0],
                median_ms=median / 1000,
                p99_ms=p99 / 1000,
                errors=errors,
                MB_before=before / 1000,
                MB_after=proc_field(process, "status", "RssAnon") / 1000,
            )
