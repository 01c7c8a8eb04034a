"""A table with a row for each node, and all that the graph knows about it."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.article import lead_image
from sixhop.sources.graph import Graph
from sixhop.store.info import Values
from sixhop.store.links.link_set import LinkSet

BATCH_ROWS = 1 << 16

Columns = dict[str, "pa.Array | np.ndarray"]


def article_batches(graph: Graph, links: LinkSet, *, text: bool) -> Iterator[pa.RecordBatch]:
    """Columns that a graph has nothing for are left out."""
    info, names = graph.info, graph.numbered.names.as_arrow()
    by_text = text or info.has_text
    groups = graph.numbered.texts.groups(np.arange(len(graph))) if by_text else node_groups(graph)
    for group in groups:
        columns: Columns = {"title" if info.origin.site else "name": names.take(group)}
        columns |= stored_columns(graph, names, group)
        columns |= _about_links(graph, links, group, names.take(group))
        if info.has_text:
            columns |= _about_text(graph, group, text)
        yield pa.record_batch(columns)


def node_groups(graph: Graph) -> list[np.ndarray]:
    return np.split(np.arange(len(graph)), range(BATCH_ROWS, len(graph), BATCH_ROWS))


def stored_columns(graph: Graph, names: pa.Array, nodes: np.ndarray) -> dict[str, pa.Array]:
    """A column of nodes is given as their `names`."""
    columns = {}
    for column in graph.info.columns:
        values = graph.numbered.column(column, nodes)
        columns[column.name] = names.take(values) if column.values == Values.NODE else values
    return columns


def _about_links(graph: Graph, links: LinkSet, nodes: np.ndarray, names: pa.Array) -> Columns:
    site, columns = graph.info.origin.site, {}
    if site and site.article_url:
        columns["url"] = _strings(map(site.url, names.to_pylist()))
    columns["links_out"] = links.degrees(FORWARD, nodes)
    columns["links_in"] = links.degrees(BACKWARD, nodes)
    if graph.info.has_first_links:
        first = graph.numbered.first_links
        columns["first_link"] = _strings(map(first.title, first.targets(nodes).tolist()))
    return columns


def _about_text(graph: Graph, nodes: np.ndarray, with_text: bool) -> Columns:
    texts, site = graph.numbered.texts.read(nodes), graph.info.origin.site
    plain = marked.plain(texts)
    columns = {
        "image": _strings(lead_image(text, site) for text in texts.strings()),
        **plain.counts(),
    }
    return columns | ({"text": _strings(plain.texts.strings())} if with_text else {})


def _strings(values: Iterable[str | None]) -> pa.Array:
    return pa.array(list(values), pa.string())
