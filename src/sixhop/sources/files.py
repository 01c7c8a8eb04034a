"""The graph file behind a source, for what depends on that file: tables of answers, and servers."""

import os
from pathlib import Path

from sixhop.query.searchable import Searchable
from sixhop.sources.graph import Graph
from sixhop.sources.sharded_graph import ShardedGraph
from sixhop.store.atomic import Permissions, permissions_of
from sixhop.store.graph_file import GraphFile


def file_of(source: Searchable) -> GraphFile | None:
    graph = getattr(source, "graph", source)  # A wiki may have one beside it.
    return graph.numbered.links().file if isinstance(graph, Graph) else None


def permissions(*sources: Searchable | Path) -> Permissions:
    """Return what limits who may read answers that come from these graphs and files."""
    found: list[os.stat_result] = []
    for source in sources:
        if isinstance(source, Path):
            found += permissions_of(source)
        elif isinstance(source, ShardedGraph):
            found += permissions_of(source.layout.shard(0))
        elif file := file_of(source):
            found += file.permissions
    return found
