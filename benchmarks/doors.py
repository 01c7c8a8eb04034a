"""Commands, Python calls and endpoints in turn, on one graph, to find what is out of line."""

import itertools
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import httpx2
import numpy as np

import sixhop
from benchmarks.doors_rows import time_rows
from benchmarks.measure import SIXHOP, proc_field, report, run, seconds
from benchmarks.serve import server
from benchmarks.subject import EDITS, WELL_KNOWN, Question, Subject, write_pairs
from sixhop import Graph, Rules

REPEATS = 21


def commands(subject: Subject, folder: Path, slow: bool) -> None:
    ask = next(subject.questions())
    ends = "--", ask.source, ask.target
    pairs = write_pairs(folder / "pairs.csv", subject.pairs)
    edits = write_pairs(folder / "edits.csv", subject.pairs[:EDITS])
    tasks, updated = folder / "tasks.csv", folder / "updated.hop"
    jobs = {
        "info": ["info"],
        "path": ["path", *ends],
        "path --all": ["path", "--all", *ends],
        "path --longer": ["path", "--longer", *ends],
        "path --why": ["path", "--why", *ends],
        "path --no": ["path", "--no", ",".join(subject.kinds), *ends],
        "path --no-hubs": ["path", "--no-hubs", 10, *ends],
        "path with a rule on tags": ["path", "--avoid-tag", subject.tag, *ends],
        "path with a typo": ["path", "--", ask.typo, ask.target],
        "relate": ["relate", *ends],
        "links --within 2": ["links", "--within", 2, "--", ask.source],
        "common": ["common", *ends],
        "node": ["node", "--", ask.source],
        "nodes --orphans": ["nodes", "--orphans"],
        "tags": ["tags"],
        "batch": ["batch", pairs],
        "first-link": ["first-link", "--", ask.source],
        "roads": ["first-link"],
        "race new": ["race", "new", "--seed", 1],
        "race new, 100": ["race", "new", "--count", 100, "--seed", 1, "--force", "-o", tasks],
        "race run": ["race", "run", tasks, "--agent", "greedy"],
        "race score": ["race", "score", "--", *subject.graph.path(ask.source, ask.target)],
        "stats PAGE": ["stats", "--", ask.source],
        "subgraph": ["subgraph", f"--around={ask.source}", "--force", "-o", folder / "part.hop"],
        "verify": ["verify"],
    }
    long_jobs = {
        "update": ["update", "--add", edits, "-o", updated],
        "diff": ["diff", subject.path, updated],
        "nodes --sort pagerank": ["nodes", "--sort", "pagerank", "--limit", 10],
        "nodes --sort betweenness": ["nodes", "--sort", "betweenness", "--limit", 10],
        "export --articles": ["export", "--force", "--articles", folder / "articles.parquet"],
        "export to Parquet": ["export", "--force", folder / "links.parquet"],
        "export to CSV": ["export", "--force", folder / "links.csv.zst"],
        "stats": ["stats"],
        "shard": ["shard", "--parts", 16, "-o", folder / "shards"],
        "map": ["map", "--force", "--seed", secrets.randbits(30), "-o", folder / "m.html"],
    }
    for job, arguments in (jobs | long_jobs if slow else jobs).items():
        if subject.can(job):
            command = "env", f"SIXHOP_GRAPH={subject.path}", *SIXHOP, *arguments
            if job in jobs:
                run(*command, statuses=(0, 1, 2))  # Fills the caches of kernels and of the file.
            timed = run(*command, statuses=(0, 2) if "typo" in job else (0, 1))
            report(f"sixhop {job}", seconds=timed.seconds, peak_MB=1000 * timed.peak_gb)


def calls(subject: Subject) -> None:
    graph, sources, targets = subject.graph, *zip(*subject.pairs, strict=True)

    def typo(ask: Question) -> None:
        with suppress(sixhop.UnknownNameError):
            graph.resolve(ask.typo)

    _time_each(
        subject,
        {
            "Graph.open": lambda _: Graph.open(subject.path),
            "path": lambda ask: graph.path(*ask[:2]),
            "paths": lambda ask: graph.paths(*ask[:2]).count,
            "answer, 100 ranked": lambda ask: graph.answer(*ask[:2], limit=100),
            "answer with why": lambda ask: graph.answer(*ask[:2], why=True),
            "path with new rules": lambda ask: graph.path(
                *ask[:2], rules=Rules(avoid=ask.other, no=subject.kinds)
            ),
            "relate": lambda ask: graph.relate(*ask[:2]),
            "distances": lambda _: graph.distances(sources, targets),
            "distances_to": lambda ask: graph.distances_to(ask.target),
            "complete": lambda ask: graph.complete(ask.other[:3]),
            "resolve with a typo": typo,
            "links_to": lambda ask: graph.links_to(ask.target),
            "within 2": lambda ask: [*graph.within(ask.source, 2)],
            "common": lambda ask: graph.common(*ask[:2]),
            "article, as for why": lambda ask: graph.article(ask.source).links,
            "details": lambda ask: graph.details(ask.source),
            "suggest": lambda ask: graph.suggest(ask.other[:3]),
            "path with a new rule on tags": lambda ask: graph.path(
                *ask[:2], rules=Rules(avoid=ask.other, avoid_tags=subject.tag)
            ),
            "Game": lambda ask: sixhop.Game(graph, *ask[:2]).links,
            "first-link": lambda ask: graph.first_link(ask.source),
            "new_races": lambda ask: next(sixhop.new_races(graph, seed=ask)),
            "score_route": lambda ask: sixhop.score_route(graph, graph.path(*ask[:2])),
        },
    )


def endpoints(subject: Subject, slow: bool) -> None:
    with (
        server(subject.path) as (url, process),
        httpx2.Client(base_url=f"{url}/api/", timeout=None) as client,
    ):

        def get(route: str, /, **parameters: Any) -> None:
            status = client.get(route, params=parameters).status_code
            assert status in (200, 404), (route, status)  # The typo is not found.

        def search(route: str, ask: Question, **more: Any) -> None:
            get(route, source=ask.source, target=ask.target, **more)

        _time_each(
            subject,
            {
                "GET info": lambda _: get("info"),
                "GET distance": lambda ask: search("distance", ask),
                "GET suggest": lambda ask: get("suggest", prefix=ask.other[:3]),
                "GET path": lambda ask: search("path", ask, limit=10),
                "GET path with why": lambda ask: search("path", ask, limit=10, why=True),
                "GET path with new rules": lambda ask: search(
                    "path", ask, limit=10, avoid=ask.other, no=subject.kinds
                ),
                "GET path with a typo": lambda ask: search("path", ask._replace(source=ask.typo)),
                "GET layers": lambda ask: search("layers", ask),
                "POST batch": lambda _: client.post(
                    "batch", json={"pairs": subject.pairs}
                ).raise_for_status(),
                "GET first-link": lambda ask: get("first-link", start=ask.source),
                "GET roads": lambda _: get("roads"),
                "GET links": lambda ask: get("links", name=ask.source, within=2),
                "GET common": lambda ask: search("common", ask),
                "GET node": lambda ask: get("node", name=ask.source),
                "GET nodes": lambda _: get("nodes", orphans=True),
                "GET tags": lambda ask: get("tags", prefix=ask.other[:1]),
                "GET statistics/page": lambda ask: get("statistics/page", page=ask.source),
                "GET map/card": lambda ask: get("map/card", name=ask.source),
                "GET map/levels": lambda ask: get("map/levels", root=ask.source, size=WELL_KNOWN),
                "GET race/game": lambda ask: search("race/game", ask),
                "GET random": lambda _: get("random"),
                "GET race": lambda ask: get("race", seed=ask.other),
                "GET race/turn": lambda ask: get("race/turn", page=ask.source, goal=ask.target),
                "GET race/score": lambda ask: get("race/score", route=ask.source, goal=ask.target),
            },
        )
        if slow:
            report("GET map/points", seconds=seconds(lambda: get("map/points")))
        report("the server afterwards", MB=proc_field(process, "status", "RssAnon") / 1000)


def _time_each(subject: Subject, jobs: dict[str, Callable[[Question], object]]) -> None:
    """Each repeat asks a new question. The first also loads kernels and fills caches."""
    for job, work in jobs.items():
        if subject.can(job):
            asked = [*itertools.islice(subject.questions(), REPEATS)]
            first, *rest = (1000 * seconds(lambda: work(ask)) for ask in asked)  # noqa: B023
            report(job, first_ms=first, median_ms=np.median(rest), worst_ms=max(rest))


@click.command()
@click.argument("graph")
@click.option("--seed", default=0, help="Another seed asks about other pages.")
@click.option("--slow/--quick", default=True, help="Whether to export, shard, map and measure it.")
@click.option(
    "--rows",
    "only_rows",
    is_flag=True,
    help="Time only link columns, questions beyond a pair and pictures.",
)
@click.option("--match", default="", help="Of those, time only the jobs with this pattern.")
def doors(graph: str, seed: int, slow: bool, only_rows: bool, match: str) -> None:
    """Time the commands, Python calls and endpoints that GRAPH has the data for.

    The map is drawn afresh, and takes the place of any that is stored beside GRAPH.
    """
    subject = Subject(graph, seed)
    with tempfile.TemporaryDirectory() as folder:
        if not only_rows:
            commands(subject, Path(folder), slow)
            calls(subject)
            endpoints(subject, slow)
        time_rows(subject, Path(folder), slow, match)
