"""Write GraphML, for Gephi, yEd, Cytoscape and NetworkX."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import IO
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.export.articles import node_groups, stored_columns
from sixhop.export.tables import write_joined
from sixhop.importers.formats.xml_formats import OURS, OURS_WITH_ROWS, SIDE_KEYS
from sixhop.sources.graph import Graph
from sixhop.store.info import EXACT_INTEGERS, LABEL, LinkKind, Values
from sixhop.store.links.conversions import count_lines, link_batches, rows_behind
from sixhop.store.links.link_set import LinkSet
from sixhop.store.links.rows import MIRROR_TITLE, Rows
from sixhop.tables.cells import as_text

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OPENING = """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<desc>{about}</desc>
{keys}<graph edgedefault="{direction}">
"""
_KEY = '<key id="{0}" for="node" attr.name="{0}" attr.type="{1}"/>\n'
_LINK_KEY = '<key id="link{}" for="edge" attr.name={} attr.type="{}">{}</key>\n'
_SIDE_KEY = '<key id="{0}" for="graph" attr.name="{0}" attr.type="string">{1}</key>\n'
_RETURN = {"\r": "&#13;"}
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", **_RETURN}
_TYPES = {Values.FLAG: "boolean", Values.NUMBER: "int"}
_HELD = {pa.bool_(): "boolean", pa.int64(): "long", pa.float64(): "double"}


def write_graphml(graph: Graph, links: LinkSet, output: IO[bytes]) -> None:
    """Every column is an attribute. GraphML has no lists, so tags are written as JSON.

    Each row behind a link is an edge. GraphML has no dates either, so they are ISO strings.
    The descriptions of the file and of its keys let an import take all of this back.
    """
    columns, ids = [*dict.fromkeys([LABEL, *graph.info.columns])], []
    keys = "".join(_KEY.format(each.name, _TYPES.get(each.values, "string")) for each in columns)
    keys += "".join(_link_keys(rows)) if (rows := rows_behind(links)) is not None else ""
    for key, tag in zip(SIDE_KEYS, graph.info.modes or (), strict=False):
        keys += _SIDE_KEY.format(key, f"<default>{escape(tag, _RETURN)}</default>")
    direction = "directed" if graph.info.directed else "undirected"
    about = OURS if rows is None else OURS_WITH_ROWS
    output.write(_OPENING.format(about=about, keys=keys, direction=direction).encode())
    for name, values in _nodes(graph):
        data = "".join(
            f'<data key="{key}">{escape(text, _RETURN)}</data>'
            for key, text in values.items()
            if text not in (None, "", "[]")
        )
        if _NOT_IN_XML.search(name + data):
            raise InputError(f"XML cannot hold the node {name!r}. Export to CSV or Parquet")
        ids.append(quoteattr(name))
        output.write(f"<node id={ids[-1]}>{data}</node>\n".encode())
    quoted = pa.array(ids, pa.large_string())
    with progress.task("Writing links", count_lines(links)) as advance:
        for batch in link_batches(links, quoted, dates_as_text=True):
            sources, targets, *values = batch.columns
            ending = [">", *map(_link_data, count(), values), "</edge>\n"] if values else ["/>\n"]
            write_joined(output, "<edge source=", sources, " target=", targets, *ending)
            advance(len(batch))
    output.write(b"</graph>\n</graphml>\n")


def write_few_links(
    labels: Mapping[str, str], links: pa.Table, output: IO[bytes], *, about: str, directed: bool
) -> None:
    """Write nodes with their labels, and a table that starts with the links' two ends."""
    sources, targets, *values = (column.combine_chunks() for column in links.columns)
    keys = _KEY.format(LABEL.name, "string") + "".join(
        _LINK_KEY.format(number, quoteattr(field.name), _HELD.get(field.type, "string"), "")
        for number, field in enumerate([*links.schema][2:])
    )
    direction = "directed" if directed else "undirected"
    lines = [_OPENING.format(about=escape(about), keys=keys, direction=direction)]
    for name, label in labels.items():
        data = f'<data key="{LABEL.name}">{escape(label, _RETURN)}</data>'
        lines.append(f"<node id={quoteattr(name)}>{data}</node>\n")
    columns = (sources, targets, *map(_link_data, count(), values))
    for source, target, *cells in zip(*(each.to_pylist() for each in columns), strict=True):
        ends = f"source={quoteattr(str(source))} target={quoteattr(str(target))}"
        lines.append(f"<edge {ends}>{''.join(cells)}</edge>\n")
    if unfit := next(filter(_NOT_IN_XML.search, lines), None):
        raise InputError(f"XML cannot hold {unfit.strip()!r}. Export to CSV or Parquet")
    output.write("".join([*lines, "</graph>\n</graphml>\n"]).encode())


def _link_keys(rows: Rows) -> Iterator[str]:
    for number, (name, kind) in enumerate(rows.columns):
        for text in (name, *(rows.texts(name) if kind == LinkKind.TEXT else ())):
            if _NOT_IN_XML.search(text):
                raise InputError(f"XML cannot hold the text {text!r}. Export to CSV or Parquet")
        held = "string"
        if kind == LinkKind.NUMBER:
            blocks = (np.nan_to_num(rows.values(name, block)) for block, _, _ in rows.blocks())
            whole = all(((b % 1 == 0) & (abs(b) < EXACT_INTEGERS)).all() for b in blocks)
            held = "long" if whole else "double"
        yield _LINK_KEY.format(number, quoteattr(name), held, f"<desc>{kind}</desc>")
    if rows.has_mirrors:
        yield _LINK_KEY.format(len(rows.columns), quoteattr(MIRROR_TITLE), "boolean", "")


def _link_data(number: int, values: pa.Array) -> pa.Array:
    texts = as_text(values)
    for letter, entity in _ENTITIES.items():
        texts = pc.replace_substring(texts, letter, entity)
    parts = (pa.scalar(part, texts.type) for part in (f'<data key="link{number}">', "</data>"))
    return pc.if_else(values.is_valid(), pc.binary_join_element_wise(*parts, texts), "")


def _nodes(graph: Graph) -> Iterator[tuple[str, dict[str, str]]]:
    names = graph.numbered.names.as_arrow()
    for group in node_groups(graph):
        columns = stored_columns(graph, names, group)
        texts = {key: as_text(values).to_pylist() for key, values in columns.items()}
        for row, name in enumerate(as_text(names.take(group)).to_pylist()):
            values = {key: column[row] for key, column in texts.items()}
            yield name, values | {LABEL.name: values.get(LABEL.name) or name}
