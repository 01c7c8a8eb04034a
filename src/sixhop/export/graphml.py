"""Write GraphML, for Gephi, yEd, Cytoscape and NetworkX."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import IO
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.export.articles import node_groups, stored_columns
from sixhop.export.tables import joined, write_joined
from sixhop.importers.formats.xml_formats import OURS, OURS_WITH_ROWS, SIDE_KEYS
from sixhop.sources.graph import Graph
from sixhop.store.info import EXACT_INTEGERS, LABEL, TAGS, Column, LinkKind, Values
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
_CLOSING = b"</graph>\n</graphml>\n"
_KEY = '<key id="{0}" for="node" attr.name="{0}" attr.type="{1}"/>\n'
_LINK_KEY = '<key id="link{}" for="edge" attr.name={} attr.type="{}">{}</key>\n'
_SIDE_KEY = (
    '<key id="{0}" for="graph" attr.name="{0}" attr.type="string"><default>{1}</default></key>\n'
)
_RETURN = {"\r": "&#13;"}
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", **_RETURN}
_TYPES = {Values.FLAG: "boolean", Values.NUMBER: "int"}
_HELD = {pa.bool_(): "boolean", pa.int64(): "long", pa.float64(): "double"}


def write_graphml(graph: Graph, links: LinkSet, output: IO[bytes]) -> None:
    """Every column is an attribute. GraphML has no lists, so tags are written as JSON.

    Each row behind a link is an edge. GraphML has no dates either, so they are ISO strings.
    The descriptions of the file and of its keys let an import take all of this back.
    """
    rows, info = rows_behind(links), graph.info
    keys = [*map(_node_key, dict.fromkeys([LABEL, *info.columns]))]
    keys += () if rows is None else _link_keys(rows)
    for key, tag in zip(SIDE_KEYS, info.modes or (), strict=False):
        keys.append(_SIDE_KEY.format(key, escape(tag, _RETURN)))
    _write_opening(output, OURS if rows is None else OURS_WITH_ROWS, keys, directed=info.directed)
    ids = _write_nodes(output, _nodes(graph))
    with progress.task("Writing links", count_lines(links)) as advance:
        for batch in link_batches(links, ids, dates_as_text=True):
            _write_links(output, *batch.columns)
            advance(len(batch))
    output.write(_CLOSING)


def write_few_links(
    labels: Mapping[str, str], links: pa.Table, output: IO[bytes], *, about: str, directed: bool
) -> None:
    """Write nodes with their labels, and a table that starts with the links' two ends."""
    sources, targets, *values = (column.combine_chunks() for column in links.columns)
    _check_texts([about, *links.column_names])
    for column in values:
        _check_texts(as_text(column).to_pylist())
    keys = [_node_key(LABEL)]
    for number, field in enumerate([*links.schema][2:]):
        held = _HELD.get(field.type, "string")
        keys.append(_LINK_KEY.format(number, quoteattr(field.name), held, ""))
    _write_opening(output, about, keys, directed=directed)
    _write_nodes(output, ((name, {LABEL.name: label}) for name, label in labels.items()))
    ends = ([quoteattr(str(name)) for name in end.to_pylist()] for end in (sources, targets))
    _write_links(output, *(pa.array(ids, pa.large_string()) for ids in ends), *values)
    output.write(_CLOSING)


def _write_opening(output: IO[bytes], about: str, keys: Iterable[str], *, directed: bool) -> None:
    direction = "directed" if directed else "undirected"
    opening = _OPENING.format(about=escape(about), keys="".join(keys), direction=direction)
    output.write(opening.encode())


def _write_nodes(output: IO[bytes], nodes: Iterable[tuple[str, Mapping[str, str]]]) -> pa.Array:
    """Return their ids, quoted."""
    ids = []
    for name, values in nodes:
        data = "".join(
            f'<data key="{key}">{escape(text, _RETURN)}</data>'
            for key, text in values.items()
            if text
        )
        if _NOT_IN_XML.search(name + data):
            raise InputError(f"XML cannot hold the node {name!r}. Export to CSV or Parquet")
        ids.append(quoteattr(name))
        output.write(f"<node id={ids[-1]}>{data}</node>\n".encode())
    return pa.array(ids, pa.large_string())


def _write_links(output: IO[bytes], *columns: pa.Array) -> None:
    """The first two columns have quoted ids."""
    sources, targets, *values = columns
    ending = [">", *map(_link_data, count(), values), "</edge>\n"] if values else ["/>\n"]
    write_joined(output, "<edge source=", sources, " target=", targets, *ending)


def _check_texts(texts: Iterable[str]) -> None:
    if text := next(filter(_NOT_IN_XML.search, texts), None):
        raise InputError(f"XML cannot hold the text {text!r}. Export to CSV or Parquet")


def _node_key(column: Column) -> str:
    return _KEY.format(column.name, _TYPES.get(column.values, "string"))


def _link_keys(rows: Rows) -> Iterator[str]:
    for number, (name, kind) in enumerate(rows.columns):
        _check_texts([name, *(rows.texts(name) if kind == LinkKind.TEXT else ())])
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
    elements = joined(f'<data key="link{number}">', texts, "</data>", "")
    return pc.if_else(values.is_valid(), elements, "")


def _nodes(graph: Graph) -> Iterator[tuple[str, dict[str, str]]]:
    names = graph.numbered.names.as_arrow()
    for group in node_groups(graph):
        columns = stored_columns(graph, names, group)
        texts = {key: as_text(values).to_pylist() for key, values in columns.items()}
        for row, name in enumerate(as_text(names.take(group)).to_pylist()):
            values = {key: column[row] for key, column in texts.items()}
            if values.get(TAGS.name) == "[]":
                del values[TAGS.name]
            yield name, values | {LABEL.name: values.get(LABEL.name) or name}
