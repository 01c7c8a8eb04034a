"""Single queries and batches through the public API, beside NetworKit's bidirectional search."""

from collections.abc import Callable
from typing import Any

import click
import numpy as np
import pyarrow as pa

from benchmarks.generate.graph import wikipedia_like
from benchmarks.generate.titles import titles
from benchmarks.measure import each_microseconds, report, seconds
from sixhop import Graph

HUB_SHARE = 0.01
ROUNDS = 10  # The contestants take turns, so that a drift in the machine's speed hits all alike.
Contestant = Callable[[int, int], Any]


def draw_pairs(graph: Graph, count: int, seed: int) -> dict[str, np.ndarray]:
    """Return pairs of each kind, as positions in `list(graph)`, which has the best known first."""
    rng, names = np.random.default_rng(seed), np.array(list(graph), object)
    candidates = rng.integers(len(graph), size=(40 * count, 2))
    unreachable = candidates[graph.distances(*names[candidates].T) < 0][:count]
    return {
        "random": names[rng.integers(len(graph), size=(count, 2))],
        "hub": names[rng.integers(int(HUB_SHARE * len(graph)), size=(count, 2))],
        "unreachable": names[unreachable],
    }


def race(contestants: dict[str, tuple[Contestant, np.ndarray]]) -> dict[str, np.ndarray]:
    """Time each contestant once on each of its pairs."""
    times: dict[str, list[np.ndarray]] = {name: [] for name in contestants}
    for turn in range(ROUNDS):
        for name, (solve, pairs) in contestants.items():
            times[name].append(each_microseconds(solve, pairs[turn::ROUNDS].tolist()))
    return {name: np.concatenate(parts) for name, parts in times.items()}


def compare(graph: Graph, count: int, seed: int, **others: tuple[Contestant, Callable]) -> None:
    """Report single queries. Each other contestant comes with a way to translate the pairs."""

    def all_paths(source: int, target: int) -> int:
        return graph.paths(source, target).count

    for timed in (False, True):  # Warm up on other pairs than those that are timed.
        for kind, pairs in draw_pairs(graph, count, 2 * seed + timed).items():
            contestants = {name: (solve, adapt(pairs)) for name, (solve, adapt) in others.items()}
            ours = {"path": (graph.path, pairs), "all paths": (all_paths, pairs[::-1])}
            times = race(ours | contestants)
            for name, sample in times.items() if timed else ():
                median, p99 = np.percentile(sample, [50, 99])
                peer = (
                    {"speed-up": np.median(times["NetworKit"]) / median}
                    if "NetworKit" in times
                    else {}
                )
                report(f"{kind} pairs, {name} (µs)", median=median, p99=p99, **peer)


def batches(graph: Graph, count: int, seed: int) -> None:
    rng, names = np.random.default_rng(seed), pa.array(list(graph))

    def draw(choices: int) -> pa.Array:
        return names.take(rng.choice(rng.integers(len(graph), size=choices), count))

    pairs = zip(draw(len(graph)).to_pylist(), draw(len(graph)).to_pylist(), strict=True)
    single = count / (each_microseconds(graph.distance, pairs).sum() / 1e6)
    report("single calls", pairs_per_second=single)
    for kind, sources, targets in (
        ("unrelated pairs", draw(len(graph)), draw(len(graph))),
        ("100 sources", draw(100), draw(len(graph))),
        ("1 target", draw(len(graph)), draw(1)),
    ):
        rate = count / seconds(lambda: graph.distances(sources, targets))  # noqa: B023
        report(f"distances, {kind}", pairs_per_second=rate, times_single_calls=rate / single)


@click.command()
@click.option("--nodes", default=1_000_000, show_default=True)
@click.option("--links", default=60_000_000, show_default=True)
@click.option("--pairs", default=3000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("-g", "--graph", "existing", help="Time this graph alone instead.")
def search(nodes: int, links: int, pairs: int, seed: int, existing: str | None) -> None:
    """Time searches on a generated graph, beside NetworKit."""
    if existing:
        graph = Graph.open(existing)
        graph.verify()  # Reads the file into the page cache.
        compare(graph, pairs, seed)
        batches(graph, 30 * pairs, seed)
        return
    import networkit

    sources, targets = wikipedia_like(nodes, links, seed)
    graph, title_of = Graph.from_edges(sources, targets), titles(nodes, seed)
    titled = Graph.from_edges(*(_named(title_of, ends) for ends in (sources, targets)))
    ends = sources.astype(np.uint64), targets.astype(np.uint64)
    peer = networkit.GraphFromCoo(ends, nodes, directed=True)

    def peer_path(source: int, target: int) -> list[int]:
        # A reused BidirectionalBFS returns wrong distances.
        return networkit.distance.BidirectionalBFS(peer, source, target).run().getPath()

    for source, target in draw_pairs(graph, 200, seed)["random"].tolist():
        expected = networkit.distance.BidirectionalBFS(peer, source, target).run().getDistance()
        if graph.distance(source, target) != (expected if expected < nodes else None):
            raise click.ClickException(f"NetworKit disagrees on {source} to {target}")
    title_array = title_of.to_numpy(zero_copy_only=False)
    others = {
        "path by title": (titled.path, lambda pairs: title_array[pairs.astype(int)]),
        "NetworKit": (peer_path, lambda pairs: pairs),
    }
    compare(graph, pairs, seed, **others)
    batches(graph, 30 * pairs, seed)


def _named(names: pa.Array, numbers: np.ndarray) -> pa.ChunkedArray:
    return pa.chunked_array(names.take(part) for part in np.array_split(numbers, 64))
