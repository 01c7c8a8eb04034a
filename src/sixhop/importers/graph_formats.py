"""Read the formats that are made for graphs, through NetworkX, igraph and SciPy."""

import html
import io
import re
import tempfile
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from sixhop.base import extras, streams
from sixhop.base.errors import InputError
from sixhop.importers.links import MATRIX_SIDES, LinkBatch, Links, Reading
from sixhop.store.names.interner import MAX_NAMES
from sixhop.tables import TableOptions
from sixhop.tables.cells import composed, value_as_text
from sixhop.tables.typed import parse_json

if TYPE_CHECKING:
    import networkx

EXTRA = "formats"
_XML = rb"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<"
_STARTS = {
    "GraphML": _XML + rb"graphml\b",
    "GEXF": _XML + rb"gexf\b",
    "GML": rb'(?:\s+|#[^\n]*|(?:Creator|Version)\s+(?:"[^"]*"|\S+))*+graph\s*\[',
    "Pajek": rb"(?i:(?:\s+|%[^\n]*|\*network[^\n]*)*+\*vertices\s+\d)",
    "Matrix Market": rb"(?i:%%MatrixMarket)",
    "node-link JSON": rb'\s*\{(?:\s*"directed"\s*:[^\n]*?"multigraph"|.*?"nodes"\s*:\s*\[\s*\{)',
}
_PAJEK_SECTION = re.compile(rb"(?im)^\*(arcs|edges|matrix)[^\n]*\n(?:\s|%[^\n]*)*+\d")


def recognise(head: bytes) -> str | None:
    start = head.removeprefix(b"\xef\xbb\xbf")
    return next((form for form, mark in _STARTS.items() if re.match(mark, start, re.S)), None)


def read(path: Path, form: str, options: TableOptions) -> Links:
    if options.columns or options.where or options.adjacency:
        raise InputError(f"{path} is {form}, which has no columns or rows to choose")
    if options.two_mode and form != "Matrix Market":
        raise InputError(f"{path} is {form}, whose nodes are apart already. Leave --two-mode out")
    try:
        with warnings.catch_warnings(action="ignore"):  # Of attributes, which are not read.
            return _READERS[form](path, Reading(path.name, form), options)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # The libraries raise whatever a damaged file makes them trip on.
        raise InputError(f"{path} cannot be read as {form}: {error}") from error


def _xml(path: Path, reading: Reading, _options: TableOptions) -> Links:
    networkx = extras.require("networkx", EXTRA, f"Reading {reading.form}")
    with streams.reading(path) as stream:
        text = io.BytesIO(stream.read())  # GraphML without a namespace is read twice.
    graph = (networkx.read_gexf if reading.form == "GEXF" else networkx.read_graphml)(text)
    return _of_networkx(reading, graph, graph.is_directed())


def _node_link(path: Path, reading: Reading, _options: TableOptions) -> Links:
    networkx = extras.require("networkx", EXTRA, f"Reading {reading.form}")
    with streams.reading(path) as stream:
        document = parse_json(path, stream.read())
    if not isinstance(document, dict) or not {"links", "edges"} & document.keys():
        raise InputError(f"{path} is JSON with nodes, but with neither links nor edges beside them")
    key = "links" if "links" in document else "edges"
    nodes, links = document["nodes"], document[key]
    source, target = ("from", "to") if links and "from" in links[0] else ("source", "target")
    ends = {value_as_text(link[end]) for link in links for end in (source, target)}
    # Links give a node by one of its keys or, as D3's do, by its place in the list.
    keys = [k for k in ("id", "key", "name") if ends <= {value_as_text(n.get(k)) for n in nodes}]
    if not keys and ends <= {*map(str, range(len(nodes)))}:
        nodes = [{"name": node.get("id")} | node | {"id": at} for at, node in enumerate(nodes)]
    # As directed, links keep their order of ends for a user who says that they are.
    graph = networkx.node_link_graph(
        document | {"directed": True, "nodes": nodes},
        source=source,
        target=target,
        name=[*keys, "id"][0],
        edges=key,
    )
    return _of_networkx(reading, graph, document.get("directed"))


def _of_networkx(reading: Reading, graph: "networkx.Graph", directed: bool | None) -> Links:
    ids = [*map(value_as_text, graph)]
    names, labels = ([value for _, value in graph.nodes(data=key)] for key in ("name", "label"))
    # igraph numbers the nodes, and keeps their names apart.
    if ids == [f"n{n}" for n in range(len(ids))]:
        ids = _distinct(names) or ids
    labels = [name if label is None else label for name, label in zip(names, labels, strict=True)]
    number = {node: n for n, node in enumerate(graph)}
    ends = [(number[source], number[target]) for source, target in graph.edges()]
    return _numbered(reading, ids, labels, ends, directed)


def _with_igraph(path: Path, reading: Reading, _options: TableOptions) -> Links:
    """NetworkX refuses many real files of these two formats, or merges nodes of one label."""
    igraph = extras.require("igraph", EXTRA, f"Reading {reading.form}")
    with streams.reading(path) as stream, tempfile.TemporaryDirectory() as folder:
        text, plain = stream.read().removeprefix(b"\xef\xbb\xbf"), Path(folder, "graph")
        plain.write_bytes(text)
        graph = igraph.Graph.Read(str(plain), reading.form.lower())
    found = {key: graph.vs[key] for key in graph.vs.attributes()}
    ids, directed = found.get("id") or range(1, graph.vcount() + 1), graph.is_directed()
    labels = [_text(label) for label in found.get("label") or found.get("name") or ids]
    if reading.form == "GML":
        labels = [*map(html.unescape, labels)]
    else:
        sections = {section.lower() for section in _PAJEK_SECTION.findall(text)}
        if {b"arcs", b"edges"} <= sections:
            raise InputError(f"{path} has both arcs and edges. Write each edge as two arcs")
        directed = b"edges" not in sections
    names = _distinct(labels) or [*map(_text, ids)]
    return _numbered(reading, names, labels, graph.get_edgelist(), directed)


def _matrix_market(path: Path, reading: Reading, options: TableOptions) -> Links:
    scipy_io = extras.require("scipy.io", EXTRA, f"Reading {reading.form}")
    is_general = b"general" in streams.head(path).split(b"\n")[0].lower()
    with streams.reading(path) as stream:
        matrix = scipy_io.mmread(stream)
    if sum(matrix.shape) > MAX_NAMES:
        raise InputError(f"{path} has more rows and columns than a graph can have nodes")
    rows, columns = matrix.nonzero()
    keep = slice(None) if is_general else rows >= columns  # SciPy adds the other triangle.
    sides = [pa.array(np.arange(1, size + 1)).cast(pa.large_string()) for size in matrix.shape]
    batch = LinkBatch(sides[0].take(rows[keep]), sides[1].take(columns[keep]))
    two_mode = len(set(matrix.shape)) > 1 if options.two_mode is None else options.two_mode
    return Links(
        reading, [batch], is_general, MATRIX_SIDES if two_mode else None, [*enumerate(sides)]
    )


def _numbered(
    reading: Reading,
    names: Sequence[str],
    labels: Sequence[object],
    ends: Sequence[tuple[int, int]],
    directed: bool | None,
) -> Links:
    nodes = composed(pa.array(names, pa.large_string()))
    shown = [
        "" if text == name else text for name, text in zip(names, map(_text, labels), strict=True)
    ]
    batch = LinkBatch(*map(nodes.take, np.array(ends, np.int64).reshape(-1, 2).T))
    labelled = (nodes, composed(pa.array(shown, pa.large_string())))
    return Links(reading, [batch], directed, nodes=[(0, nodes)], labels=labelled)


def _distinct(values: Sequence[object]) -> list[str] | None:
    """Return the values as names, if every node has one of its own."""
    names = [*map(_text, values)]
    return names if all(names) and len(set(names)) == len(names) else None


def _text(value: object) -> str:
    """igraph holds every number as a float."""
    if isinstance(value, float) and not value % 1 > 0:
        return str(int(value)) if value.is_integer() else ""
    return value_as_text(value)


_READERS: dict[str, Callable[[Path, Reading, TableOptions], Links]] = {
    "GraphML": _xml,
    "GEXF": _xml,
    "GML": _with_igraph,
    "Pajek": _with_igraph,
    "Matrix Market": _matrix_market,
    "node-link JSON": _node_link,
}
