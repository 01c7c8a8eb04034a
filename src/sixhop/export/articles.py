"""A table with a row for each node, and all that the graph knows about it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from sixhop.graph import Graph
from sixhop.kernels.search.links import BACKWARD, FORWARD
from sixhop.mediawiki.markup import marked
from sixhop.mediawiki.markup.article import lead_image
from sixhop.store.conversions import node_names
from sixhop.store.lineage import NO_PARENT, Lineage
from sixhop.store.link_set import LinkSet

BATCH_ROWS = 1 << 16


def article_batches(graph: Graph, links: LinkSet, *, text: bool) -> Iterator[pa.RecordBatch]:
    """Columns that a graph has nothing for are left out."""
    names, nodes = node_names(graph.engine.file), np.arange(len(graph))
    lineage = Lineage.of(graph.engine.file)
    if text or graph.engine.file.has("text.data"):
        groups = graph.reader.texts.groups(nodes)
    else:
        groups = np.split(nodes, range(BATCH_ROWS, len(graph), BATCH_ROWS))
    for group in groups:
        columns = _about_links(graph, links, group, names.take(group))
        if lineage:
            parents = lineage.parents[group]
            columns["level"] = lineage.levels[group]
            columns["parent"] = names.take(pa.array(parents, mask=parents == NO_PARENT))
        if graph.engine.file.has("text.data"):
            columns |= _about_text(graph, group, text)
        yield pa.record_batch(columns)


def _about_links(
    graph: Graph, links: LinkSet, nodes: np.ndarray, names: pa.Array
) -> dict[str, Any]:
    file, site = graph.engine.file, graph.info.origin.site
    columns = {"title" if site else "name": names}
    if file.has("labels.text"):
        columns["label"] = _strings(map(graph.engine.names.label, nodes.tolist()))
    if site and site.article_url:
        columns["url"] = _strings(map(site.url, names.to_pylist()))
    columns["links_out"] = links.degrees(FORWARD, nodes)
    columns["links_in"] = links.degrees(BACKWARD, nodes)
    if file.has("first.links"):
        first = graph.reader.first_links
        columns["first_link"] = _strings(map(first.title, first.targets(nodes).tolist()))
    return columns


def _about_text(graph: Graph, nodes: np.ndarray, with_text: bool) -> dict[str, Any]:
    texts, site = graph.reader.texts.read(nodes), graph.info.origin.site
    plain = marked.plain(texts)
    columns = {
        "image": _strings(lead_image(text, site) for text in texts.strings()),
        **plain.counts(),
    }
    return columns | ({"text": _strings(plain.texts.strings())} if with_text else {})


def _strings(values: Any) -> pa.Array:
    return pa.array(list(values), pa.string())
