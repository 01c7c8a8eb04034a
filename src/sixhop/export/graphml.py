"""Write GraphML, for Gephi, yEd, Cytoscape and NetworkX."""

import re
from collections.abc import Iterator
from typing import IO
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.export.articles import node_groups, stored_columns
from sixhop.export.tables import write_joined
from sixhop.sources.graph import Graph
from sixhop.store.info import LABEL, Values
from sixhop.store.links.conversions import link_blocks
from sixhop.store.links.link_set import LinkSet
from sixhop.tables.cells import as_text

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OPENING = """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
{keys}<graph edgedefault="{direction}">
"""
_KEY = '<key id="{0}" for="node" attr.name="{0}" attr.type="{1}"/>\n'
_TYPES = {Values.FLAG: "boolean", Values.NUMBER: "int"}


def write_graphml(graph: Graph, links: LinkSet, output: IO[bytes]) -> None:
    """Every column is an attribute. GraphML has no lists, so tags are written as JSON."""
    columns, ids = [*dict.fromkeys([LABEL, *graph.info.columns])], []
    keys = "".join(_KEY.format(each.name, _TYPES.get(each.values, "string")) for each in columns)
    direction = "directed" if graph.info.directed else "undirected"
    output.write(_OPENING.format(keys=keys, direction=direction).encode())
    for name, values in _nodes(graph):
        data = "".join(
            f'<data key="{key}">{escape(text)}</data>'
            for key, text in values.items()
            if text not in (None, "", "[]")
        )
        if _NOT_IN_XML.search(name + data):
            raise InputError(f"XML cannot hold the node {name!r}. Export to CSV or Parquet")
        ids.append(quoteattr(name))
        output.write(f"<node id={ids[-1]}>{data}</node>\n".encode())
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


def _nodes(graph: Graph) -> Iterator[tuple[str, dict[str, str]]]:
    names = graph.numbered.names.as_arrow()
    for group in node_groups(graph):
        columns = stored_columns(graph, names, group)
        texts = {key: as_text(values).to_pylist() for key, values in columns.items()}
        for row, name in enumerate(as_text(names.take(group)).to_pylist()):
            values = {key: column[row] for key, column in texts.items()}
            yield name, values | {LABEL.name: values.get(LABEL.name) or name}
