"""`sixhop import` beside the least that reading the same input can cost."""

import sys
import tempfile
from pathlib import Path

import click
import numpy as np
import pyarrow as pa
from pyarrow import csv

from benchmarks.measure import SIXHOP, report, run
from sixhop import Graph

DECOMPRESS = """\
import sys, indexed_bzip2
with indexed_bzip2.open(sys.argv[1], parallelization=0) as file:
    while file.read(1 << 22):
        pass
"""
NETWORKIT = """\
import sys, networkit
networkit.graphio.EdgeListReader("\\t", 0, directed=True).read(sys.argv[1])
"""


@click.command("import", context_settings={"ignore_unknown_options": True})
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.argument("options", nargs=-1)
@click.option("-o", "--output", type=Path, help="Keep the graph here.")
def import_(source: Path, options: tuple[str, ...], output: Path | None) -> None:
    """Time importing a folder of .sql.gz files, an .xml.bz2 file or a .tsv edge list."""
    if source.is_dir():
        peer, command = "gzip -dc", ("gzip", "-dc", *sorted(source.glob("*.sql.gz")))
    elif source.suffix == ".bz2":
        peer, command = "bzip2 on all cores", (sys.executable, "-c", DECOMPRESS, source)
    else:
        peer, command = "NetworKit's reader", (sys.executable, "-c", NETWORKIT, source)
    with tempfile.TemporaryDirectory(dir=source.parent) as folder:
        output = output or Path(folder, "graph.hop")
        ours = run(*SIXHOP, "import", source, "--directed", "-o", output, *options)
        info = Graph.open(output).info
        report(
            "graph",
            nodes=info.nodes,
            links=info.links,
            aliases=info.aliases,
            GB=output.stat().st_size / 1e9,
        )
    report("sixhop import", seconds=ours.seconds, peak_GB=ours.peak_gb)
    theirs = run(*command)
    report(
        peer,
        seconds=theirs.seconds,
        peak_GB=theirs.peak_gb,
        our_time_over_this=ours.seconds / theirs.seconds,
    )


@click.command("import-values")
@click.option("--rows", default=5_000_000, help="The rows of the generated table.")
@click.option("--rounds", default=3, help="The best of so many runs counts.")
def import_values(rows: int, rounds: int) -> None:
    """Time importing a generated CSV file with one number and one date, and without."""
    rng = np.random.default_rng(1)
    sources, targets = (rng.random((2, rows)) ** 2 * (rows // 10)).astype(np.int64)
    times = rng.integers(10**9, 17 * 10**8, rows).astype("M8[s]")
    amounts = rng.integers(1, 10**5, rows) / 100
    table = pa.table({"source": sources, "target": targets, "amount": amounts, "sent": times})
    with tempfile.TemporaryDirectory() as folder:
        csv.write_csv(table, source := Path(folder, "links.csv"))
        command = *SIXHOP, "import", source, "--directed", "-o", Path(folder, "graph.hop")
        options = (), ("--link-columns", "amount,sent")
        runs = [[run(*command, *each) for each in options] for _ in range(rounds)]
    plain, kept = (min(some, key=lambda each: each.seconds) for some in zip(*runs, strict=True))
    report("without link columns", seconds=plain.seconds, peak_GB=plain.peak_gb)
    report(
        "with them", seconds=kept.seconds, peak_GB=kept.peak_gb, ratio=kept.seconds / plain.seconds
    )
