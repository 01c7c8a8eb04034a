"""How often the first path shown is the one that a Wikispeedia player took."""

import csv
import gzip
import zlib
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.measure import report
from sixhop import Graph

MIN_PATHS = 3


class Agreement(NamedTuple):
    games: int
    natural: float
    random: float


def evaluate(graph: Graph, games: Path) -> dict[str, Agreement]:
    """Score the optimal games. The weights were fitted to the targets with an even checksum."""
    outcomes: dict[str, list[tuple[bool, float]]] = {"fitted": [], "held out": []}
    with gzip.open(games, "rt", encoding="utf-8") as file:
        for game in csv.DictReader(file, delimiter="\t"):
            if game["human_clicks"] != game["snap_distance"]:
                continue
            played = [graph.resolve(page) for page in game["path"].split(";")]
            paths = graph.paths(played[0], played[-1])
            if paths.count >= MIN_PATHS:
                half = "held out" if zlib.crc32(str(played[-1]).encode()) % 2 else "fitted"
                outcomes[half].append((next(paths.natural()) == played, 1 / paths.count))
    return {half: Agreement(len(rows), *np.mean(rows, axis=0)) for half, rows in outcomes.items()}


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def natural(folder: Path) -> None:
    """Evaluate the ranking on the Wikispeedia FOLDER."""
    graph = Graph.from_files(folder / "links.tsv", wiki="en")
    for half, agreement in evaluate(graph, folder / "games.tsv.gz").items():
        report(f"{half} targets", **agreement._asdict())
