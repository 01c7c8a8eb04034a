"""Write GraphML, for Gephi, yEd, Cytoscape and NetworkX."""

import re
from typing import IO
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa

from sixhop import progress
from sixhop.errors import InputError
from sixhop.export.tables import write_joined
from sixhop.graph import Graph
from sixhop.store.conversions import link_blocks
from sixhop.store.link_set import LinkSet

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OPENING = """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<graph edgedefault="{}">
"""


def write_graphml(graph: Graph, links: LinkSet, output: IO[bytes]) -> None:
    names, ids = graph.numbered.names, []
    output.write(_OPENING.format("directed" if graph.info.directed else "undirected").encode())
    for node in range(len(graph)):
        name = names.strings[node]
        label = names.label(node) or name
        if _NOT_IN_XML.search(name + label):
            raise InputError(f"XML cannot hold the name {name!r}. Export to CSV or Parquet")
        ids.append(quoteattr(name))
        output.write(
            f'<node id={ids[-1]}><data key="label">{escape(label)}</data></node>\n'.encode()
        )
    quoted = pa.array(ids, pa.large_string())
    with progress.task("Writing links", graph.info.link_sets[links.name]) as advance:
        for sources, targets in link_blocks(links):
            write_joined(
                output,
                "<edge source=",
                quoted.take(sources),
                " target=",
                quoted.take(targets),
                "/>\n",
            )
            advance(len(sources))
    output.write(b"</graph>\n</graphml>\n")
