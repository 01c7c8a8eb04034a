"""The command that shards a graph."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base import progress
from sixhop.cli import terminal
from sixhop.cli.graphs import count_rows
from sixhop.cli.help import command
from sixhop.cli.options import graph_option, json_option
from sixhop.cli.places import cluster_option, join
from sixhop.cli.tables import directed_option, table_options

if TYPE_CHECKING:
    from sixhop.tables import TableOptions


@command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@graph_option
@click.option("--parts", required=True, type=int, metavar="N", help="Make this many shards.")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="DIR",
    help="Write to this folder or fsspec URL, such as s3://bucket/shards.",
)
@cluster_option
@directed_option
@table_options
@click.option(
    "--one-mode", is_flag=True, help="A name is one node, though the columns name two kinds."
)
@click.option("--force", is_flag=True, help="Replace shards of another wiki or kind of source.")
@json_option
def shard(
    sources: tuple[str, ...],
    graph: str | None,
    parts: int,
    output: str,
    cluster: str | None,
    directed: bool | None,
    table: "TableOptions",
    one_mode: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Split a graph into shards, for searching on a Dask cluster.

    SOURCE is a graph file, or Parquet or CSV edge lists: files, folders, patterns or URLs.

    \b
    Examples:
      sixhop shard -g sample --parts 4 -o shards
      sixhop shard friends/ --undirected --parts 64 -o shards --cluster tcp://10.0.0.1:8786
      sixhop path Rome Philosophy -g shards --cluster local
    """
    from sixhop.cluster.manifest import check_replaceable
    from sixhop.sources import sharding
    from sixhop.sources.graph import Graph
    from sixhop.store.container import is_container
    from sixhop.store.origin import Kind, Origin

    if sources and graph:
        raise click.UsageError("Give SOURCE or -g, not both")
    if len(sources) == 1 and is_container(Path(sources[0])):
        graph = sources[0]
        sources = ()
    source = sources or Graph.open(graph)
    if not force:
        origin = source.origin if isinstance(source, Graph) else Origin("", kind=Kind.TABLE)
        check_replaceable(output, origin)
    table = replace(table, two_mode=False) if one_mode else table
    made = sharding.shard(
        source, output, parts, client=join(cluster), directed=directed, table=table
    )
    info, folder = made.info, made.layout.folder
    whole = source.info if isinstance(source, Graph) else info
    left_out = [] if whole.rows is None else ["rows", *(name for name, _ in whole.link_columns)]
    if as_json:
        more = {"folder": folder, "parts": parts, "bytes": made.size, "left_out": left_out}
        terminal.show_json(info.to_json() | more)
        return
    rows: list[tuple[object, object]] = [
        ("Origin", info.origin),
        ("Shards", f"{parts:,} in {output} ({progress.size(made.size)})"),
        *count_rows(info),
    ]
    if left_out:
        columns = f" and their link columns ({', '.join(left_out[1:])})" * (len(left_out) > 1)
        rows.append(("Left out", f"the rows{columns}. Shards hold the links alone"))
    terminal.show(*terminal.table(rows))
