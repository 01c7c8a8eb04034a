"""`sixhop import` of a generated GraphML file, beside igraph's reader."""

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


@click.command()
@click.option("--nodes", default=1_000_000)
@click.option("--links", default=10_000_000)
@click.option("--weights", is_flag=True, help="Give each link a number, which both tools keep.")
def graphml(nodes: int, links: int, weights: bool) -> None:
    """Time importing GraphML. igraph only reads it, where sixhop also writes the graph file."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "graph.graphml"), Path(folder, "graph.hop")
        write(source, nodes, links, weights)
        ours = run(*SIXHOP, "import", source, "-o", output, *["--link-columns", "all"] * weights)
        info = Graph.open(output).info
        report("graph", nodes=info.nodes, links=info.links, GB=source.stat().st_size / 1e9)
        report("sixhop import", seconds=ours.seconds, peak_GB=ours.peak_gb)
        theirs = run(sys.executable, "-c", IGRAPH, source)
    speed_up = theirs.seconds / ours.seconds
    report("igraph", seconds=theirs.seconds, peak_GB=theirs.peak_gb, speed_up=speed_up)
