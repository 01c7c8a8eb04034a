"""`sixhop update` beside copying or importing again, on a real wiki, and under a busy server."""

import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain, count
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import SIXHOP, each_microseconds, proc_field, report, run
from benchmarks.serve import load, server, workloads
from benchmarks.wiki_edits import LOCAL_WIKI, Editor, contents, make_edits
from sixhop import Graph, Wiki
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.compare.difference import diff
from sixhop.edit.parts import renumbered
from sixhop.edit.update import RENUMBER_AFTER
from sixhop.sync.live import update_from_wiki

EXISTING = click.Path(exists=True, path_type=Path)
NEW_NODES = 0.01  # The share of the edits that bring a node, and of those that take one away.
Pairs = list[tuple[str, str]]


def random_edits(graph: Graph, edits: int, seed: int = 0) -> tuple[Pairs, Pairs]:
    """Half add a link from a random node, and half remove one. Targets are drawn as links are."""
    random, links = np.random.default_rng(seed), graph.numbered.links()
    name, degrees = graph.numbered.names.strings.__getitem__, links.degrees(FORWARD)
    citations = links.degrees(BACKWARD).cumsum()
    sources = random.integers(len(graph), size=edits - edits // 2)
    targets = citations.searchsorted(random.integers(citations[-1], size=len(sources)), "right")
    tails = random.choice(np.flatnonzero(degrees), edits // 2)
    starts = degrees[tails].cumsum() - degrees[tails]
    heads = links.neighbours(FORWARD, tails)[starts + random.integers(degrees[tails])]
    add, remove = (
        [*zip(map(name, first.tolist()), map(name, second.tolist()), strict=True)]
        for first, second in ((sources, targets), (tails, heads))
    )
    return add, remove


def _table(path: Path, rows: Pairs) -> Path:
    path.write_text("source\ttarget\n" + "".join(f"{a}\t{b}\n" for a, b in rows), "utf-8")
    return path


@click.command()
@click.argument("graph", type=EXISTING)
@click.option("--edits", default=100_000)
@click.option("--source", type=EXISTING, help="The edge list of GRAPH, to time importing it again.")
@click.option("--folder", type=EXISTING, help="Where to write. Default: the temporary folder.")
def update(graph: Path, edits: int, source: Path | None, folder: Path | None) -> None:
    """Time random edits of GRAPH beside copying and syncing it, and `sixhop diff` after them."""
    opened = Graph.open(graph)
    add, remove = random_edits(opened, edits)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch, nodes = Path(name), max(int(NEW_NODES * edits), 1)
        output = scratch / "new.hop"
        sample = Graph.open("sample")
        diff(sample, sample.updated([("Moon", "New")], remove_nodes=["Earth"]))  # Compiles.
        copy = run("sh", "-c", 'cp --reflink=never "$0" "$1" && sync "$1"', graph, output)
        report("cp and sync", seconds=copy.seconds, GB=output.stat().st_size / 1e9)
        peers = {"copy": copy.seconds}
        if source:
            peers["import"] = run(*SIXHOP, "import", source, "--directed", "-o", output, "--force")[
                0
            ]
            report("sixhop import", seconds=peers["import"])
        arriving = [(old, str(10**12 + row)) for row, (old, _) in enumerate(add[:nodes])]
        (leaving := scratch / "leaving.txt").write_text(
            "\n".join(a for a, _ in add[-nodes:]), "utf-8"
        )
        removing = ["--remove", _table(scratch / "remove.tsv", remove)]
        for what, options in {
            "1 link": ["--add", _table(scratch / "one.tsv", add[:1])],
            f"{edits:,} links": ["--add", _table(scratch / "add.tsv", add), *removing],
            f"the same, {nodes:,} nodes in and out": [
                *("--add", _table(scratch / "more.tsv", add[:-nodes] + arriving), *removing),
                *("--remove-nodes", leaving),
            ],
        }.items():
            output.unlink()
            ours = run(*SIXHOP, "update", "-g", graph, "-o", output, *options)
            ratios = {f"over_{peer}": ours.seconds / theirs for peer, theirs in peers.items()}
            report(what, seconds=ours.seconds, peak_GB=ours.peak_gb, **ratios)
        compared = run(*SIXHOP, "diff", graph, output)
        report("sixhop diff", seconds=compared.seconds, peak_GB=compared.peak_gb)


@click.command("update-drift")
@click.argument("graph", type=EXISTING)
def update_drift(graph: Path) -> None:
    """Time searches just before GRAPH would be renumbered, beside the same graph renumbered."""
    opened = Graph.open(graph)
    add, remove = random_edits(opened, int(0.98 * RENUMBER_AFTER * opened.info.links))
    # Newcomers are last in the order, and a tenth of the new links go to the 1,000 of them.
    add[::10] = [(source, str(10**12 + row % 1000)) for row, (source, _) in enumerate(add[::10])]
    patched = opened.updated(add, remove)
    fresh = Graph(renumbered(patched.numbered.links().file, patched.info.integer_names, None))
    names = fresh.numbered.names.name
    pairs = [
        [*map(names, pair)]
        for pair in np.random.default_rng(1).integers(len(fresh), size=(4000, 2)).tolist()
    ]
    report("edited", share_of_links=patched.info.edited / patched.info.links)
    for question in ("path", "paths"):
        rounds = [
            [
                np.median(each_microseconds(getattr(each, question), pairs))
                for each in (patched, fresh)
            ]
            for _ in range(7)
        ]
        ours, theirs = np.min(rounds, axis=0)
        report(question, patched_µs=ours, renumbered_µs=theirs, ratio=ours / theirs)


@click.command("update-wiki")
@click.argument("wiki", type=EXISTING)
@click.argument("url")
@click.option("--edits", default=200)
@click.option("--seed", default=1, help="Give each run on one wiki another.")
def update_wiki(wiki: Path, url: str, edits: int, seed: int) -> None:
    """Edit the local wiki in the folder WIKI, update its graphs, and compare with a fresh dump."""
    with tempfile.TemporaryDirectory() as name:

        def graphs(when: str) -> dict[str, Graph]:
            command = ["bash", str(LOCAL_WIKI), "dump", str(wiki), f"{name}/{when}"]
            dump = Path(subprocess.check_output(command, text=True).strip())
            sql, xml = [*dump.glob("*.sql.gz")], [*dump.glob("*.xml.bz2")]
            return {
                kind: Graph.from_files(*files, output=f"{name}/{when} {kind}.hop")
                for kind, files in {"SQL": sql, "XML": xml, "SQL and XML": sql + xml}.items()
            }

        old = graphs("before")
        make_edits(wiki, Editor(old["SQL"], seed).draw(edits))
        for kind, fresh in graphs("after").items():
            with Wiki(url, per_minute=1e6, cache="off") as connected:
                done = update_from_wiki(old[kind], connected)
            ours, theirs = contents(Graph.open(old[kind].file)), contents(fresh)
            differing = [part for part in ours | theirs if ours.get(part) != theirs.get(part)]
            report(
                f"{kind}: {f'differs in {differing}' if differing else 'equal to a fresh import'}",
                titles=done.titles,
                requests=done.requests,
                per_edit=done.requests / edits,
            )


@click.command("update-serve")
@click.argument("graph", type=EXISTING)
@click.option("--seconds", default=20, help="The length of each of three rounds.")
def update_serve(graph: Path, seconds: int) -> None:
    """Load a server from 64 connections while a copy of GRAPH is updated every 2 seconds."""
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(1) as pool:
        Graph.open(graph).save(path := Path(name, "served.hop"))
        kinds, seeds = workloads(opened := Graph.open(graph)), count()
        asked = [*chain(*zip(kinds["10 paths, random pairs"], kinds["suggestions"], strict=True))]
        with server(path) as (url, process):
            for _ in range(3):
                loading, updates = pool.submit(load, url, asked, seconds), 0
                while wait([loading], timeout=2).not_done:
                    Graph.open(path).updated(*random_edits(opened, 100, next(seeds)), output=path)
                    updates += 1
                requests, _, errors, *_ = loading.result()
                maps = Path(f"/proc/{process}/maps").read_text()
                report(
                    f"{updates} updates",
                    requests=requests,
                    errors=errors,
                    MB=proc_field(process, "status", "RssAnon") / 1000,
                    versions_open=maps.count(path.name),
                )
