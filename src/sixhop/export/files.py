"""Export a graph in the format that a file's name asks for."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from sixhop.base import progress
from sixhop.base.typedefs import FilePath
from sixhop.export import tables
from sixhop.export.articles import article_batches
from sixhop.export.graphml import write_graphml
from sixhop.sources.graph import Graph, require_file
from sixhop.store.info import LinkKind
from sixhop.store.links.conversions import count_lines, link_batches, rows_behind
from sixhop.store.links.link_set import LinkSet

GRAPHML = ".graphml"


def export_graph(
    graph: Graph,
    file: FilePath,
    *,
    links: str | None = None,
    articles: bool = False,
    text: bool = False,
    overwrite: bool = False,
) -> None:
    """Write the links as an edge list or GraphML, or with `articles` a row for each node.

    A graph that keeps rows is written with a line for each, and with its link columns.

    - `file`: ends in .csv, .tsv, .json, .jsonl, .parquet or .graphml, then perhaps .gz, .bz2, .xz
      or .zst.
    - `links`: the link set, "all" or "text".
    - `text`: write the articles with their plain text.
    - `overwrite`: replace a file that exists.
    """
    require_file(graph, "export_graph")
    path, link_set = Path(file), graph.numbered.links(links)
    tables.check_table(path, overwrite=overwrite, also=[] if articles or text else [GRAPHML])
    permissions = link_set.file.permissions
    if tables.format_of(path) == GRAPHML:
        with tables.creating(path, overwrite=overwrite, permissions=permissions) as output:
            write_graphml(graph, link_set, output)
        return
    if articles or text:
        batches, rows = article_batches(graph, link_set, text=text), len(graph)
    else:
        names = tables.as_written(graph.numbered.names.as_arrow(), path, _texts(link_set))
        has_dates = tables.format_of(path) == tables.PARQUET
        batches = link_batches(link_set, names, dates_as_text=not has_dates)
        rows = count_lines(link_set)
    with progress.task(f"Writing {path.name}", rows) as advance:
        tables.save_table(
            _counted(batches, advance), path, overwrite=overwrite, permissions=permissions
        )


def _texts(links: LinkSet) -> Iterator[pa.Array]:
    if (rows := rows_behind(links)) is not None:
        yield from (
            pa.array(rows.texts(name)) for name, kind in rows.columns if kind == LinkKind.TEXT
        )


def _counted(
    batches: Iterator[pa.RecordBatch], advance: progress.Advance
) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        yield batch
        advance(len(batch))
