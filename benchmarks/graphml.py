"""`sixhop import` of a generated GraphML file, beside igraph's reader."""

import os
import sys
import tempfile
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import SIXHOP, report, run
from sixhop import Graph

IGRAPH = "import sys, igraph; igraph.Graph.Read_GraphML(sys.argv[1])"
OPENING = """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="d0" for="node" attr.name="label" attr.type="string"/>
  <key id="d1" for="edge" attr.name="weight" attr.type="double"/>
  <graph edgedefault="directed">
"""
NODE = '    <node id="u{0}">\n      <data key="d0">Person {0}</data>\n    </node>\n'
BARE = '    <edge source="u{}" target="u{}"/>\n'
WEIGHTED = '    <edge source="u{}" target="u{}">\n      <data key="d1">{}</data>\n    </edge>\n'
BATCH = 1 << 18


def write(path: Path, nodes: int, links: int, weights: bool) -> None:
    """The links are random and in no order, in the layout that NetworkX and igraph write."""
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        file.write(OPENING)
        file.writelines(map(NODE.format, range(nodes)))
        for start in range(0, links, BATCH):
            columns = rng.integers(nodes, size=(3, min(BATCH, links - start))).tolist()
            file.writelines(map((WEIGHTED if weights else BARE).format, *columns))
        file.write("  </graph>\n</graphml>\n")


def measured(what: str, *command: object) -> tuple[float, float]:
    """Return the seconds by the clock, and those of CPU time."""
    before, done, after = os.times(), run(*command), os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    report(what, seconds=done.seconds, CPU_seconds=cpu, peak_GB=done.peak_gb)
    return done.seconds, cpu


@click.command()
@click.option("--nodes", default=1_000_000)
@click.option("--links", default=10_000_000)
@click.option("--weights", is_flag=True, help="Give each link a number, which both tools keep.")
def graphml(nodes: int, links: int, weights: bool) -> None:
    """Time importing GraphML. igraph only reads it, where sixhop also writes the graph file."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "graph.graphml"), Path(folder, "graph.hop")
        write(source, nodes, links, weights)
        options = ["--link-columns", "all"] * weights
        ours = measured("sixhop import", *SIXHOP, "import", source, "-o", output, *options)
        theirs = measured("igraph", sys.executable, "-c", IGRAPH, source)
        info = Graph.open(output).info
        report("graph", nodes=info.nodes, links=info.links, GB=source.stat().st_size / 1e9)
    report("speed-up", by_the_clock=theirs[0] / ours[0], in_CPU_time=theirs[1] / ours[1])
