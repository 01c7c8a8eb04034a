"""Read the formats that are made for graphs.

Each reader feeds a `Network`, and `choices` makes links of that. Every node and link in a file is
either read or counted.
"""

import codecs
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sixhop.base import streams
from sixhop.base.errors import InputError
from sixhop.importers.formats import matrix_market
from sixhop.importers.formats.choices import links_of
from sixhop.importers.formats.gml import read_gml
from sixhop.importers.formats.lists import read_gdf, read_sif, read_tgf
from sixhop.importers.formats.network import Network
from sixhop.importers.formats.node_link import read_node_link
from sixhop.importers.formats.pajek import read_pajek
from sixhop.importers.formats.rdf import read_rdf
from sixhop.importers.formats.text import Text
from sixhop.importers.formats.xml_formats import read_gexf, read_graphml
from sixhop.importers.links import KnownNames, Links
from sixhop.tables import TableOptions

SIF, TGF, JSON, RDF = "SIF", "TGF", "node-link JSON", "RDF"
_READERS: dict[str, Callable[[Network], None]] = {
    "GraphML": read_graphml,
    "GEXF": read_gexf,
    "GML": read_gml,
    "Pajek": read_pajek,
    "GDF": read_gdf,
    SIF: read_sif,
    TGF: read_tgf,
    JSON: read_node_link,
    RDF: read_rdf,
}
_XML = rb"\s*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*+>\s*)*+<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?"
_COMMENTS = rb"(?:\s+|#[^\r\n]*)*+"
_TERM = rb"(?:<[^<>\s]*+>|_:\S++)[ \t]*+"
_STARTS = {
    "CX": rb'\s*\[\s*\{\s*"(?:numberVerification|CXVersion|metaData)"',
    "JSON-LD": rb'\s*(?:\[\s*)?\{\s*"(?:@context"|@graph"|@id"\s*:\s*"(?:https?|urn|_):)',
    "GraphML": _XML + rb"graphml\b",
    "GEXF": _XML + rb"gexf\b",
    "GML": rb'(?:\s+|#[^\r\n]*|(?i:creator|version|comment)\s+(?:"[^"]*"|\S+))*+graph\s*\[',
    "Pajek": rb"(?i:(?:\s+|%[^\r\n]*|\*network[^\r\n]*)*+\*vertices\s+\d)",
    "GDF": _COMMENTS + rb"(?i:(?:node|edge)def\s*>)",
    matrix_market.FORM: rb"(?i:%%MatrixMarket)",
    TGF: rb"(?:\d+ [^\d\s][^\n]*\n)++#\r?\n\d+ \d",
    JSON: (
        rb'\s*(?:\{\s*"directed"\s*:\s*\w+\s*,\s*"(?:multigraph|graph|edges|links|nodes)"'
        rb'|\{.*?"nodes"\s*:\s*(?:\[\s*\{|\{\s*"[^"]*"\s*:\s*\{)'
        rb'|[{\[].*?"elements"\s*:\s*(?:\{\s*"(?:nodes|edges)"|\[\s*\{\s*"(?:data|group)")'
        rb'|\[\s*\{\s*(?:"group"\s*:\s*"\w+"\s*,\s*)?"data"\s*:\s*\{\s*"id")'
    ),
    RDF: (
        _COMMENTS + rb"(?:(?i:@?prefix\s+[\w.-]*:|@?base\s)\s*<"
        rb"|" + _TERM + rb"\s*(?:<[^<>\s]*+>|a\s)[^\r\n]*[.;,][ \t]*(?:#[^\r\n]*)?(?:[\r\n]|\Z))"
    ),
}
# SIF and TGF may look like any table, and Turtle starts in many ways.
_ENDINGS = {".sif": SIF, ".tgf": TGF, ".ttl": RDF}
_NAMED_GRAPHS = {".nq": "N-Quads", ".trig": "TriG"}
# What to convert the formats to that are recognised but not read.
_NOT_READ = {"CX": "GraphML", "JSON-LD": "Turtle", "N-Quads": "Turtle", "TriG": "Turtle"}
_FIRST_LIST = re.compile(rb'\s*\{\s*"(nodes|links|edges)"\s*:\s*\[')


def recognise(path: Path, head: bytes) -> str | None:
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        head = head.decode("utf-16", "replace").encode()
    start = head.removeprefix(codecs.BOM_UTF8)
    ending = Path(streams.unpacked_name(path.name)).suffix.lower()
    if ending in _NAMED_GRAPHS:
        return _NAMED_GRAPHS[ending]
    found = (form for form, mark in _STARTS.items() if re.match(mark, start, re.S))
    form = next(found, _ENDINGS.get(ending))
    # Without nodes, a list of links is a table. They may come after any number of links.
    if not form and (first := _FIRST_LIST.match(start)):
        other = rb"links|edges" if first[1] == b"nodes" else rb"nodes"
        with streams.open_stream(path) as stream:
            return JSON if re.search(rb'"(?:%s)"\s*:\s*\[' % other, stream.read()) else None
    return form


def check_readable(path: Path, form: str | None, options: TableOptions) -> None:
    """Refuse a form that is not read, and options that would have no effect on it or on a table."""
    if form in _NOT_READ:
        raise InputError(f"{path} is {form}, which is not read. Convert it to {_NOT_READ[form]}")
    if form and (options.columns or options.where or options.adjacency):
        raise InputError(f"{path} is {form}, which has no columns or rows to choose")
    if options.language and form != RDF:
        raise InputError(f"--language goes with N-Triples or Turtle, which {path} is not")
    if form not in _READERS and options.network is not None:
        raise InputError(f"--network picks a graph in a graph file, and {path} is a table")
    for option, given in (("label", options.label_columns), ("tag", options.tag_columns)):
        if given and form not in _READERS:
            raise InputError(f"--{option}-columns goes with --labels, or with a graph file")


@contextmanager
def open_graph_file(
    path: Path, form: str, options: TableOptions, dropped: Counter[str], known: KnownNames
) -> Iterator[Links]:
    if form == matrix_market.FORM:
        yield matrix_market.read_matrix_market(path, options)
        return
    with tempfile.TemporaryFile() as spool:
        network = Network(Text(path, form, options.encoding), options, dropped, known, spool)
        _READERS[form](network)
        network.finish()
        yield links_of(network)
