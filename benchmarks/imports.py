"""`sixhop import` beside the least that reading the same input can cost."""

import sys
import tempfile
from pathlib import Path

import click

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
