"""Read JSON with a list of nodes and a list of links: NetworkX, D3, Graphology and Cytoscape."""

from collections.abc import Iterator
from typing import Any

from sixhop.importers.formats.network import MUTUAL, ONE_WAY, UNSAID, Network, direction
from sixhop.tables.cells import value_as_text
from sixhop.tables.typed import parse_json

_Object = dict[str, Any]
_HOLDERS = ("data", "attributes")  # Cytoscape and Graphology keep an element's fields in these.


def read_node_link(network: Network) -> None:
    text = network.text
    document = parse_json(text.path, b"".join(text.blocks(b",")))
    try:
        for name, graph in _graphs(document):
            about = _fields(graph) | _fields(graph.get("graph"))
            if network.begin(value_as_text(about.get("name") or about.get("id")) or name):
                _read_graph(network, graph)
        network.flush()
    except UnicodeEncodeError as error:
        raise text.error(f"{error.object!a:.60} has half of a character") from None


def _graphs(document: object, name: str = "", depth: int = 2) -> Iterator[tuple[str, _Object]]:
    """A graph may be one of a list, or of an object that gives each a name."""
    if isinstance(document, dict) and {"nodes", "elements"} & document.keys():
        yield name, document
    elif isinstance(document, dict) and depth:
        for key, value in document.items():
            yield from _graphs(value, key, depth - 1)
    elif isinstance(document, list) and depth:
        found = [graph for each in document for graph in _graphs(each, "", 0)]
        yield from found or [(name, {"elements": document})] * (depth == 2)


def _read_graph(network: Network, graph: _Object) -> None:
    said = graph.get("directed", _fields(graph.get("options")).get("type"))
    network.directed = {ONE_WAY: True, MUTUAL: False}.get(direction(value_as_text(said)))
    nodes, links = _elements(network, graph)
    ends = ("from", "to") if links and "from" in links[0] else ("source", "target")
    used = {_end(link.get(end)) for link in links for end in ends} - {""}
    # Links give a node by one of its keys or, as D3's do, by its place in the list.
    ids = {key: {value_as_text(n.get(key)) for n in nodes} for key in ("id", "key", "name")}
    key = next((key for key in ids if used <= ids[key] and any(ids[key])), None)
    if not key and not used <= {*map(str, range(len(nodes)))}:
        key = max(ids, key=lambda key: len(used & ids[key]))
        if nodes and not used & ids[key]:
            raise network.text.error("its links give their nodes by no id, key, name or place")
    for place, node in enumerate(nodes):
        node_id = value_as_text(node.pop(key, None)) if key else str(place)
        network.add_node(node_id, _texts(node if key else {"name": node.get("id")} | node))
    for link in links:
        source, target = (_end(link.pop(end, None)) for end in ends)
        way = direction(value_as_text(link.pop("directed", None)))
        way = MUTUAL if link.pop("undirected", None) is True and way == UNSAID else way
        network.add_link(source, target, way, _texts(link))


def _elements(network: Network, graph: _Object) -> tuple[list[_Object], list[_Object]]:
    held = graph.get("elements", graph)
    if isinstance(held, list):
        elements = [*map(_fields, held)]
        return [e for e in elements if "source" not in e], [e for e in elements if "source" in e]
    if held is graph and "adjacency" in graph:
        raise network.text.error("NetworkX's adjacency_data is not read. Write node_link_data")
    if not isinstance(held, dict) or not ({"links", "edges"} & held.keys() or held is not graph):
        raise network.text.error("it has nodes, but neither links nor edges beside them")
    nodes, links = held.get("nodes") or [], held.get("links") or held.get("edges") or []
    if isinstance(nodes, dict):
        nodes = [_fields(node) | {"id": key} for key, node in nodes.items()]
    if not isinstance(nodes, list) or not isinstance(links, list):
        raise network.text.error("its nodes and links are not lists")
    return (
        [_fields(node) if isinstance(node, dict) else {"id": node} for node in nodes],
        [
            dict(zip(("source", "target"), link, strict=False))
            if isinstance(link, list)
            else _fields(link)
            for link in links
        ],
    )


def _fields(element: object) -> _Object:
    if not isinstance(element, dict):
        return {}
    fields = dict(element)
    for holder in _HOLDERS:
        if isinstance(fields.get(holder), dict):
            fields = fields.pop(holder) | fields
    return fields


def _end(end: object) -> str:
    """D3 puts the node itself in the place of its id."""
    return value_as_text(end.get("id", end.get("index")) if isinstance(end, dict) else end)


def _texts(fields: _Object) -> list[tuple[str, str]]:
    return [(key, value_as_text(value)) for key, value in fields.items()]
