"""An edge list: two integers a line, separated by a tab, with no header."""

from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from .graph import wikipedia_like


def write_edges(path: Path, nodes: int, links: int, seed: int, hubs: float = 1) -> None:
    table = pa.table(list(wikipedia_like(nodes, links, seed, hubs)), names=["source", "target"])
    csv.write_csv(table, path, csv.WriteOptions(include_header=False, delimiter="\t"))
