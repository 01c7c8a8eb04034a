"""The part of `doors` on link columns, questions beyond a pair and pictures, in CPU time."""

import re
import resource
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import httpx2
import numpy as np

from benchmarks.measure import SIXHOP, proc_field, report, run
from benchmarks.serve import server
from benchmarks.subject import EDITS, Question, Subject, write_pairs
from sixhop import Graph, Rules
from sixhop.store.links.rows import Rows

REPEATS, FEWEST_REPEATS, PATIENCE_MS = 21, 4, 1000
COST_PAIRS, GROUP = 100, 10
Jobs = dict[str, Callable[[Question], object]]


class Columns:
    """A number column with a rule that half of its rows pass, and a rule on a text column."""

    def __init__(self, graph: Graph) -> None:
        first = {kind: name for name, kind in reversed(graph.info.link_columns)}
        self.number, text = first.get("number"), first.get("text")
        rows = Rows(graph.numbered.file) if first else None
        self.half = self.number and f"{self.number}<={np.nanmedian(rows.values(self.number)[::7])}"
        self.texts = text and f"{text}!={rows.strings(text)[0]}"


def time_rows(subject: Subject, folder: Path, slow: bool, match: str) -> None:
    """A job whose name ends in a feature, `number` or `texts` is left out if the graph lacks it."""
    columns = Columns(subject.graph)
    lacking = tuple(kind for kind in ("number", "texts") if not getattr(columns, kind))

    def wanted(job: str) -> bool:
        return subject.can(job) and not job.endswith(lacking) and bool(re.search(match, job))

    for job, arguments in _commands(subject, columns, folder, slow).items():
        if wanted(job := f"sixhop {job}"):
            before = _children_seconds()
            timed = run("env", f"SIXHOP_GRAPH={subject.path}", *SIXHOP, *arguments, statuses=(0, 1))
            report(job, CPU_seconds=_children_seconds() - before, peak_MB=1000 * timed.peak_gb)
    _time_each(subject, _calls(subject, columns), wanted, time.CLOCK_PROCESS_CPUTIME_ID)
    if any(map(wanted, _requests(subject, columns, httpx2.Client()))):
        with (
            server(subject.path) as (url, process),
            httpx2.Client(base_url=f"{url}/api/", timeout=None) as client,
        ):
            its_cpu_clock = ~process << 3 | 2  # As Linux's clock_getcpuclockid gives it.
            _time_each(subject, _requests(subject, columns, client), wanted, its_cpu_clock)
            report("the server afterwards", MB=proc_field(process, "status", "RssAnon") / 1000)


def _commands(subject: Subject, columns: Columns, folder: Path, slow: bool) -> dict[str, list[Any]]:
    ask, cost = next(subject.questions()), ("--cost", columns.number)
    ends, updated = ("--", ask.source, ask.target), folder / "with-rows.hop"
    pairs = write_pairs(folder / "cost-pairs.csv", subject.pairs[:COST_PAIRS])
    edits = write_pairs(folder / "row-edits.csv", subject.pairs[:EDITS])
    links = subject.graph.distance(ask.source, ask.target)
    jobs = {
        "path, told how": ["path", *ends],
        "path --only-links on a number": ["path", "--only-links", columns.half, *ends],
        "path --only-links on texts": ["path", "--only-links", columns.texts, *ends],
        "path --any-direction": ["path", "--any-direction", *ends],
        "path --cost by a number": ["path", *cost, *ends],
        "path --strength by a number": ["path", "--strength", columns.number, *ends],
        "path --max-distance by a number": ["path", *cost, "--max-distance", links, *ends],
        "path --cost --limit 10 by a number": ["path", *cost, "--limit", 10, *ends],
        "batch --cost by a number": ["batch", *cost, pairs],
        "links, told how": ["links", "--in", "--", ask.source],
        "nearest with tags": ["nearest", "--tag", subject.tag, "--", ask.source],
        "path --independent": ["path", "--independent", *ends],
        "among": ["among", "--", *subject.names(GROUP, len(subject.graph))],
        "path --all -o SVG": ["path", "--all", "-o", folder / "paths.svg", *ends],
        "path --all -o HTML": ["path", "--all", "-o", folder / "paths.html", *ends],
        "subgraph with a number": ["subgraph", f"--around={ask.source}", "-o", folder / "rows.hop"],
    }
    long_jobs = {
        "update with a number": ["update", "--add", edits, "-o", updated],
        "diff after an update with a number": ["diff", subject.path, updated],
        "export with a number": ["export", folder / "rows.parquet"],
    }
    return jobs | long_jobs if slow else jobs


def _calls(subject: Subject, columns: Columns) -> Jobs:
    graph, group = subject.graph, partial(subject.names, GROUP, len(subject.graph))
    cheapest = Rules(cost=columns.number)
    sources, targets = zip(*subject.pairs[:COST_PAIRS], strict=True)

    def answer(ask: Question, limit: int = 1, **rules: Any) -> object:
        return graph.answer(*ask[:2], limit=limit, rules=Rules(**rules))

    return {
        "answer, told how": answer,
        "answer under a rule on a number": partial(answer, only_links=columns.half),
        "answer under a rule on texts": partial(answer, only_links=columns.texts),
        "answer in any direction": partial(answer, any_direction=True),
        "answer, strongest by a number": partial(answer, strength=columns.number),
        "answer, cheapest by a number": partial(answer, cost=columns.number),
        "answer, cheapest within a limit by a number": lambda ask: answer(
            ask, cost=columns.number, max_distance=graph.distance(*ask[:2])
        ),
        "answer, 10 cheapest by a number": partial(answer, limit=10, cost=columns.number),
        "distances by a number": lambda _: graph.distances(sources, targets, rules=cheapest),
        "distances_from by a number": lambda ask: graph.distances_from(ask.source, rules=cheapest),
        "nearest with tags": lambda ask: graph.nearest(ask.source, subject.tag),
        "independent_paths": lambda ask: graph.independent_paths(*ask[:2]),
        "among": lambda _: graph.among(group()),
        "among by a number": lambda _: graph.among(group(), rules=cheapest),
    }


def _requests(subject: Subject, columns: Columns, client: httpx2.Client) -> Jobs:
    group = partial(subject.names, GROUP, len(subject.graph))

    def get(route: str, /, **parameters: Any) -> None:
        client.get(route, params=parameters).raise_for_status()

    def search(route: str, ask: Question, **more: Any) -> None:
        get(route, source=ask.source, target=ask.target, **more)

    def nearest(route: str, ask: Question) -> None:
        get(route, name=ask.source, tags=subject.tag)

    return {
        "GET path, told how": partial(search, "path", limit=10),
        "GET path under a rule on a number": partial(search, "path", only_links=columns.half),
        "GET path by a number": partial(search, "path", limit=1, cost=columns.number),
        "GET links, told how": lambda ask: get("links", name=ask.source),
        "GET link-columns with a number": lambda _: get("link-columns"),
        "POST namesakes": lambda _: client.post(
            "namesakes", json={"names": group()}
        ).raise_for_status(),
        "GET nearest with tags": partial(nearest, "nearest"),
        "GET independent": partial(search, "independent"),
        "GET among": lambda _: get("among", names=group()),
        "GET picture/path": partial(search, "picture/path"),
        "GET picture/nearest with tags": partial(nearest, "picture/nearest"),
        "GET picture/independent": partial(search, "picture/independent"),
        "GET picture/among": lambda _: get("picture/among", names=group()),
    }


def _time_each(subject: Subject, jobs: Jobs, wanted: Callable[[str], bool], clock: int) -> None:
    """Each repeat asks a new question. The first also loads kernels and works out the links."""
    for job in filter(wanted, jobs):
        times: list[float] = []
        for ask in islice(subject.questions(), REPEATS):
            start = time.clock_gettime(clock)
            jobs[job](ask)
            times.append(1000 * (time.clock_gettime(clock) - start))
            if len(times) >= FEWEST_REPEATS and sum(times[1:]) > PATIENCE_MS:
                break
        report(job, first_CPU_ms=times[0], median=np.median(times[1:]), worst=max(times[1:]))


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
