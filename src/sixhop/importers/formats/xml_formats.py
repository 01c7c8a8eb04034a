"""Read GraphML and GEXF, of any version and in any namespace."""

from functools import partial

import numpy as np
import pyarrow.compute as pc

from sixhop.importers.formats.network import (
    LIST,
    ONE_WAY,
    UNSAID,
    Cells,
    Network,
    direction,
    directions,
)
from sixhop.importers.formats.xml_trees import Tree, for_each_tree
from sixhop.store.info import DESCRIPTION, DISAMBIGUATION, TAGS
from sixhop.tables import LinkColumns

# How the files that sixhop exports describe themselves.
OURS, OURS_WITH_ROWS = "Written by sixhop", "Written by sixhop, with an edge for each row"
SIDE_KEYS = ("first_side", "second_side")  # Their defaults are the tags of a two-mode graph.
_ITEMS = ("node", "edge", "hyperedge")
_ROOT = [0]
_GEXF_LINK_FIELDS = ("label", "weight", "kind", "start", "end", "timestamp")


def read_graphml(network: Network) -> None:
    for_each_tree(network.text, _ITEMS, partial(_add_graphml, network))


def _add_graphml(network: Network, tree: Tree) -> None:
    _declare_keys(network, tree)
    if (chosen := _chosen(network, tree, "edgedefault")) is None:
        return
    # What looks like a graph inside <data> is a value.
    graphs = tree.named("graph")
    graphs = graphs[(chosen[0] <= graphs) & (graphs <= chosen[-1])]
    data = tree.named("data")
    graphs = graphs[tree.enclosing(graphs, data) == 0]
    nodes, edges, hyperedges = (tree.children(graphs, name) for name in _ITEMS)
    edges, ways = tree.new(edges), np.zeros(len(tree.parents), np.int8)
    network.dropped["hyperedges"] += len(tree.new(hyperedges))
    cells = _graphml_cells(tree, nodes, "NodeLabel", "labels")
    if tree.get(nodes, "labels").null_count < len(nodes):
        network.nodes.kinds["labels"] = LIST
    network.add_nodes(tree.get(nodes, "id"), cells, len(nodes) - len(tree.new(nodes)))
    ways[graphs] = directions(tree.get(graphs, "edgedefault"))
    own = directions(tree.get(edges, "directed"))
    network.add_links(
        tree.get(edges, "source"),
        tree.get(edges, "target"),
        np.where(own == UNSAID, ways[tree.parents[edges]], own),
        _graphml_cells(tree, edges, "EdgeLabel", "label"),
    )


def _declare_keys(network: Network, tree: Tree) -> None:
    keys = tree.children(_ROOT, "key")
    defaults = {}
    for key, title, domain, default in _declarations(tree, keys, "id", "attr.name", "for"):
        defaults[key] = default
        for attributes, own in ((network.nodes, "node"), (network.links, "edge")):
            if domain in (own, "all", ""):
                attributes.declare(key, title, default)
    about = tree.get(tree.children(_ROOT, "desc")).to_pylist()
    if about in ([OURS], [OURS_WITH_ROWS]):
        for column in (DESCRIPTION, TAGS, DISAMBIGUATION):
            network.fill(column, column.name)
        first, second = map(defaults.get, SIDE_KEYS)
        if first and second and first != second:
            network.sides = first, second
    if about == [OURS_WITH_ROWS]:
        kinds = tree.children(keys, "desc")
        titles = tree.get(tree.parents[kinds], "attr.name").to_pylist()
        network.links.kinds |= zip(titles, tree.get(kinds).to_pylist(), strict=True)
        if not network.link_columns:
            network.link_columns = LinkColumns(everything=True)
            network.links.everything = network.keeps_rows = True
        network.links.found |= dict.fromkeys(titles)


def _graphml_cells(tree: Tree, owners: np.ndarray, drawn: str, plain: str) -> list[Cells]:
    """yEd has a label inside the `drawn` element, and Neo4j a kind in the `plain` attribute."""
    data, labels = tree.children(owners, "data"), tree.named(drawn)
    holders = tree.enclosing(labels, data)
    labels, holders = labels[holders > 0], holders[holders > 0]
    return [
        Cells(np.searchsorted(owners, tree.parents[data]), tree.get(data, "key"), tree.get(data)),
        Cells(np.searchsorted(owners, tree.parents[holders]), "label", tree.get(labels)),
        Cells(np.arange(len(owners)), plain, tree.get(owners, plain)),
    ]


def read_gexf(network: Network) -> None:
    network.links.defaults["weight"] = "1"  # Gephi leaves it out.
    for_each_tree(network.text, _ITEMS, partial(_add_gexf, network))


def _add_gexf(network: Network, tree: Tree) -> None:
    if (chosen := _chosen(network, tree, "defaultedgetype")) is None:
        return
    lists = tree.children(chosen, "attributes")
    of_links = np.array([each == "edge" for each in tree.get(lists, "class").to_pylist()], bool)
    for attributes, own in ((network.nodes, ~of_links), (network.links, of_links)):
        declared = tree.children(lists[own], "attribute")
        for key, title, kind, default in _declarations(tree, declared, "id", "title", "type"):
            attributes.declare(key, title, default)
            if kind.startswith("list"):
                attributes.kinds[title or key] = LIST
    nodes, edges = tree.children(chosen, "node"), tree.new(tree.children(chosen, "edge"))
    cells = _gexf_cells(tree, nodes, ("label",))
    network.add_nodes(tree.get(nodes, "id"), cells, len(nodes) - len(tree.new(nodes)))
    network.add_links(
        tree.get(edges, "source"),
        tree.get(edges, "target"),
        directions(tree.get(edges, "type")),
        _gexf_cells(tree, edges, _GEXF_LINK_FIELDS),
    )


def _gexf_cells(tree: Tree, owners: np.ndarray, fields: tuple[str, ...]) -> list[Cells]:
    values = tree.children(tree.children(owners, "attvalues"), "attvalue")
    rows = np.searchsorted(owners, tree.parents[tree.parents[values]])
    keys = pc.coalesce(tree.get(values, "for"), tree.get(values, "id"))  # The second is of 1.0.
    return [
        *(Cells(np.arange(len(owners)), field, tree.get(owners, field)) for field in fields),
        Cells(rows, keys, tree.get(values, "value")),
    ]


def _declarations(tree: Tree, elements: np.ndarray, *attributes: str) -> list[tuple[str, ...]]:
    """Return these attributes of each element, and then the text of its <default>."""
    defaults = tree.children(elements, "default")
    texts = dict(zip(tree.parents[defaults], tree.records(defaults, None), strict=True))
    records = zip(elements, tree.records(elements, *attributes), strict=True)
    return [record + texts.get(element, ("",)) for element, record in records]


def _chosen(network: Network, tree: Tree, default: str) -> np.ndarray | None:
    """Return the elements from the chosen graph up to the next, if it is in this tree."""
    graphs, chosen = tree.children(_ROOT, "graph"), None
    ends = [*graphs[1:], len(tree.parents)][: len(graphs)]
    for graph, end, (name, way) in zip(
        graphs, ends, tree.records(graphs, "id", default), strict=True
    ):
        if network.is_chosen if graph < tree.repeated else network.begin(name):
            network.directed, chosen = direction(way) == ONE_WAY, np.arange(graph, end)
    return chosen
