"""Cheapest paths beside NetworKit, and paths under a link rule beside Ladybug."""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.generate.graph import wikipedia_like
from benchmarks.measure import report
from sixhop import Graph, Rules

SHAPES = {
    "uniform": lambda rng, size: rng.integers(1, 256, size),
    "skewed": lambda rng, size: np.ceil(rng.lognormal(3, 1.5, size)),
}


@click.command()
@click.option("--nodes", default=1_000_000, show_default=True)
@click.option("--links", default=60_000_000, show_default=True)
@click.option("--shape", type=click.Choice([*SHAPES]), default="uniform", help="Of the costs.")
@click.option(
    "--air-routes", type=Path, help="air-routes-edges.csv.gz, in place of a generated graph."
)
@click.option("--ladybug", "with_ladybug", is_flag=True, help="Also time its filtered SHORTEST.")
@click.option("--pairs", default=300, show_default=True)
@click.option("--seed", default=1, show_default=True)
def costs(
    nodes: int,
    links: int,
    shape: str,
    air_routes: Path | None,
    with_ladybug: bool,
    pairs: int,
    seed: int,
) -> None:
    """Time cheapest paths, and paths along the cheaper half of the links."""
    import networkit

    rng = np.random.default_rng(seed)
    if air_routes:
        import pandas as pd

        flights = pd.read_csv(air_routes).dropna(subset="dist:int")
        sources, targets, sizes = (flights[key].to_numpy() for key in ("~from", "~to", "dist:int"))
    else:
        sources, targets = wikipedia_like(nodes, links, seed)
        sizes = SHAPES[shape](rng, len(sources)).astype(float)
    table = pa.table({"source": sources, "target": targets, "size": sizes})
    graph, half = Graph.from_frame(table, link_columns=["size"]), float(np.median(sizes))
    graph.verify()  # Reads the file into memory.
    asked = rng.choice(np.array([*graph]), (pairs, 2)).tolist()
    cheapest, ruled = Rules(cost="size"), Rules(only_links=f"size<={half}")
    small = Graph.from_frame(table[:100], link_columns=["size"])
    for name, rules in ("cost", cheapest), ("link rule", ruled):
        small.path(*[*small][:2], rules=rules)  # Loads the kernels.
        start = time.perf_counter()
        graph.path(*asked[0], rules=rules)
        report(f"first use of a {name}", seconds=time.perf_counter() - start)

    ends = sources.astype(np.uint64), targets.astype(np.uint64)
    size = int(max(sources.max(), targets.max())) + 1
    peer = networkit.GraphFromCoo((sizes, ends), size, weighted=True, directed=True)

    def peer_cost(source: int, target: int) -> float | None:
        cost = networkit.distance.BidirectionalDijkstra(peer, source, target).run().getDistance()
        return cost if cost < 1e300 else None

    ours, theirs = _beside(
        lambda a, b: (path := graph.path(a, b, rules=cheapest)) and path.cost, peer_cost, asked
    )
    report("cheapest path (µs)", median=ours, NetworKit=theirs, speed_up=theirs / ours)
    ours, plain = (
        _median(lambda a, b, r=r: graph.path(a, b, rules=r), asked) for r in (ruled, None)
    )
    report("path under a link rule (µs)", median=ours, without=plain, ratio=ours / plain)
    if with_ladybug:
        with tempfile.TemporaryDirectory() as folder:
            ask = _ladybug(Path(folder), table, size, half)
            ours, theirs = _beside(lambda a, b: graph.distance(a, b, rules=ruled), ask, asked[:50])
        report("beside Ladybug (µs)", median=ours, Ladybug=theirs, speed_up=theirs / ours)


def _ladybug(
    folder: Path, table: pa.Table, nodes: int, most: float
) -> Callable[[int, int], object]:
    import ladybug

    pq.write_table(pa.table({"id": np.arange(nodes)}), folder / "nodes.parquet")
    pq.write_table(table, folder / "links.parquet")
    database = ladybug.Connection(ladybug.Database(str(folder / "database")))
    database.execute("CREATE NODE TABLE N(id INT64, PRIMARY KEY(id))")
    database.execute("CREATE REL TABLE L(FROM N TO N, size DOUBLE)")
    database.execute(f"COPY N FROM '{folder}/nodes.parquet'")
    database.execute(f"COPY L FROM '{folder}/links.parquet'")
    links = f"[r:L* SHORTEST 1..30 (e, n | WHERE e.size <= {most})]"

    def distance(source: int, target: int) -> object:
        query = f"MATCH (a:N {{id: {source}}})-{links}->(b:N {{id: {target}}}) RETURN length(r)"
        return next(iter(database.execute(query)), [None])[0]

    return distance


def _beside(ours: Callable, theirs: Callable, pairs: Sequence[list[int]]) -> tuple[float, float]:
    """Return both medians, once the answers are seen to agree."""
    times = _median(ours, pairs), _median(theirs, pairs)
    if wrong := [
        pair for pair in pairs[:50] if pair[0] != pair[1] and ours(*pair) != theirs(*pair)
    ]:
        raise click.ClickException(f"The answers differ for {wrong[0]}")
    return times


def _median(ask: Callable, pairs: Sequence[list[int]]) -> float:
    times = []
    for pair in pairs:
        start = time.perf_counter()
        ask(*pair)
        times.append(time.perf_counter() - start)
    return 1e6 * float(np.median(times))
