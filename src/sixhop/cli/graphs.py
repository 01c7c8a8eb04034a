"""Commands that make, install and inspect graphs."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from sixhop.base import progress
from sixhop.base.words import tally_text
from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import FILE, comma_separated, contact_option, graph_option, json_option
from sixhop.cli.places import contact_for
from sixhop.cli.tables import (
    adjacency_option,
    directed_option,
    language_option,
    mode_option,
    network_option,
    table_options,
)
from sixhop.cli.usage import not_with

if TYPE_CHECKING:
    from sixhop.importers.links import Reading
    from sixhop.store.graph_file import GraphFile
    from sixhop.store.info import Info
    from sixhop.tables import TableOptions


@command("import")
@click.argument("sources", nargs=-1, required=True, type=FILE)
@click.option("-o", "--output", required=True, type=FILE, help="Write this graph file.")
@click.option("--wiki", metavar="LANG|URL", help="Read the names as titles of this wiki.")
@directed_option
@mode_option
@table_options
@adjacency_option
@network_option
@language_option
@click.option(
    "--link-columns",
    metavar="A,B",
    help="Keep these columns of numbers, dates or text with the links. NAME=COLUMN renames one."
    " `all` keeps every column, and `rows` only the number of rows.",
)
@click.option(
    "--labels",
    type=FILE,
    multiple=True,
    help="Read labels or tags from this table. It may be repeated.",
)
@click.option(
    "--label-columns",
    metavar="ID,LABEL",
    multiple=True,
    help="Read ids and labels from these columns of --labels. Give it once, or once for each"
    " table. Without --labels, it names the attributes of a graph file.",
)
@click.option(
    "--tag-columns",
    metavar="A,B",
    multiple=True,
    help="Read tags from these columns of --labels. Give it once, or once for each table."
    " Without --labels, it names the attributes of a graph file.",
)
@click.option("--all-nodes", is_flag=True, help="Make nodes of the rows of --labels without links.")
@click.option(
    "--texts",
    type=FILE,
    metavar="DIR",
    help="Read a text file for each node from this folder or archive.",
)
@click.option("--no-text", is_flag=True, help="Leave the text of articles out.")
@click.option(
    "--namespace",
    "namespaces",
    multiple=True,
    metavar="NAME",
    help="Count this namespace's pages as articles. With only SQL tables, give NUMBER=NAME.",
)
@click.option(
    "--whole", is_flag=True, help="Say that the files hold the whole wiki, if nothing shows it."
)
@click.option("--force", is_flag=True, help="Replace an edited graph, or one of another source.")
@json_option
def import_(
    sources: tuple[Path, ...],
    output: Path,
    wiki: str | None,
    directed: bool | None,
    two_mode: bool | None,
    table: "TableOptions",
    adjacency: Literal["list", "matrix"] | None,
    network: str | None,
    language: str | None,
    link_columns: str | None,
    labels: tuple[Path, ...],
    label_columns: tuple[str, ...],
    tag_columns: tuple[str, ...],
    all_nodes: bool,
    texts: Path | None,
    no_text: bool,
    namespaces: tuple[str, ...],
    whole: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Build a graph file from wiki dumps, saved pages, a ZIM file, tables or other graph files.

    A table is CSV or like it, Parquet, Arrow, JSON, JSON Lines or a spreadsheet. Graph files are
    GraphML, GEXF, GML, Pajek, SIF, GDF, node-link or Cytoscape JSON, Matrix Market, N-Triples or
    Turtle. - reads standard input.

    \b
    Examples:
      sixhop import dumps/frwiki/ -o frwiki.hop
      sixhop import saved-pages.tar.xz -o pages.hop
      sixhop import friends.csv --undirected --where status=accepted -o friends.hop
      sixhop import mails.csv --directed --link-columns sent,subject -o mails.hop
      sixhop import cast.csv --two-mode --labels actors.csv --labels films.csv -o films.hop
    """
    from sixhop.importers.importer import ImportOptions, import_graph
    from sixhop.importers.node_tables import with_node_columns
    from sixhop.tables import LinkColumns

    columns = ([*map(comma_separated, given)] for given in (label_columns, tag_columns))
    table = replace(
        table, adjacency=adjacency, two_mode=two_mode, link_columns=LinkColumns.parse(link_columns)
    )
    options = ImportOptions(
        wiki,
        directed,
        *with_node_columns(
            replace(table, network=network, language=language),
            labels,
            *columns,
            all_nodes=all_nodes,
        ),
        texts,
        not no_text,
        namespaces,
        force,
        whole,
    )
    readings: list[Reading] = []
    show_info(import_graph(sources, output, options, readings), as_json, readings)


@command()
@click.argument("name", metavar="[GRAPH]", required=False)
@graph_option
@json_option
def info(name: str | None, graph: str | None, as_json: bool) -> None:
    """Show where a graph came from and what it holds.

    \b
    Example:
      sixhop info -g sample
    """
    show_info(_open(name, graph), as_json)


@command()
@click.argument("name", metavar="[GRAPH]", required=False)
@graph_option
@json_option
def verify(name: str | None, graph: str | None, as_json: bool) -> None:
    """Check every byte of a graph file against its checksums.

    \b
    Example:
      sixhop verify -g sample
    """
    file = _open(name, graph, check=False)
    file.verify()
    if as_json:
        terminal.show_json({"origin": str(file.info.origin), "intact": True})
    else:
        terminal.show(f"{file.info.origin} is intact")


@command()
@click.argument("wiki")
@click.option(
    "--date",
    metavar="YYYYMMDD",
    help="Take the dump of this day. Default: the newest complete one.",
)
@click.option("--mirror", metavar="URL", help="Use this mirror of dumps.wikimedia.org.")
@click.option(
    "--text", is_flag=True, help="Also take the articles, for --links text, --why and first links."
)
@click.option("--force", is_flag=True, help="Replace an edited graph, or another of this name.")
@contact_option
@json_option
def get(
    wiki: str,
    date: str | None,
    mirror: str | None,
    text: bool,
    force: bool,
    contact: str | None,
    as_json: bool,
) -> None:
    """Download a Wikimedia wiki, import it, and install it under its name.

    WIKI is a language (fr) or a database name (simplewiki). Run it again to resume or to update.

    \b
    Example:
      sixhop get simplewiki --text
    """
    from sixhop.importers.install import install
    from sixhop.mediawiki.network.dump_runs import WIKIMEDIA_DUMPS

    mirror = mirror or WIKIMEDIA_DUMPS
    show_info(install(wiki, mirror, date, text, contact_for(mirror, contact), force=force), as_json)


@command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the installed graphs.

    \b
    Example:
      sixhop list
    """
    from sixhop.base.errors import GraphFileError
    from sixhop.store import catalog
    from sixhop.store.graph_file import GraphFile

    files = {}
    for name, path in catalog.offered().items():
        try:
            files[name] = GraphFile.open(path, check=False)
        except GraphFileError as error:
            terminal.tell(error)
    if as_json:
        terminal.show_json([{"name": name, **file.info.to_json()} for name, file in files.items()])
        return
    rows = [
        (
            name,
            f"{file.info.nodes:,} nodes, {progress.size(file.size)}, {file.info.origin}",
        )
        for name, file in files.items()
    ]
    terminal.show(*terminal.table(rows))


@command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an installed graph with its map, or an unfinished download, and list what went.

    \b
    Example:
      sixhop remove simplewiki
    """
    from sixhop.importers import install

    for path in install.remove(name):
        terminal.tell(f"Removed {path}")


def _open(name: str | None, graph: str | None, *, check: bool = True) -> "GraphFile":
    from sixhop.store import catalog
    from sixhop.store.graph_file import GraphFile

    not_with("GRAPH", name, "-g")
    return GraphFile.open(catalog.locate(name or graph), check=check)


def show_info(file: "GraphFile", as_json: bool, readings: Sequence["Reading"] = ()) -> None:
    info, size = file.info, file.size
    if as_json:
        read = {"read": [*map(asdict, readings)]} if readings else {}
        terminal.show_json({**info.to_json(), "file": str(file.path), "bytes": size, **read})
        return
    site = info.origin.site
    rows: list[tuple[object, object]] = [
        ("Origin", info.origin),
        *([("Address", site.article_url)] if site and site.article_url else []),
        ("File", f"{file.path} ({progress.size(size)})"),
        *_reading_rows(readings),
        *count_rows(info),
    ]
    terminal.show(*terminal.table(rows))


def _reading_rows(readings: Sequence["Reading"]) -> list[tuple[object, object]]:
    """Files that were read alike, such as the parts of one table, are shown once."""
    alike: dict[object, list[Reading]] = {}
    for each in readings:
        alike.setdefault((each.form, *each.taken, each.are_links or each.file), []).append(each)
    rows: list[tuple[object, object]] = []
    for first, *more in alike.values():
        files = first.file + f" and {len(more):,} more" * bool(more)
        what, between = ("link", " → ") if first.are_links else ("row", ", ")
        details = {
            "  Columns taken": between.join(first.taken),
            "  Columns kept": ", ".join(f"{name} ({kind})" for name, kind in first.kept.items()),
            "  Columns left": ", ".join(first.left) or (first.taken and "none"),
            "": first.advice,
            f"  First {what}": between.join(first.first),
        }
        rows += [("Read", f"{files} as {first.form}"), *(row for row in details.items() if row[1])]
    return rows


def count_rows(info: "Info") -> list[tuple[object, object]]:
    kind = "directed" if info.directed else "undirected"
    columns = ", ".join(f"{column.name} ({column.kind})" for column in info.link_columns)
    return [
        ("Nodes", f"{info.nodes:,}"),
        *([("Sides", " and ".join(info.modes))] if info.modes else []),
        ("Aliases", f"{info.aliases:,}"),
        *((f"Links ({name})", f"{count:,} {kind}") for name, count in info.link_sets.items()),
        *([] if info.rows is None else [("Rows", f"{info.rows:,}")]),
        *([("Link columns", columns)] if columns else []),
        *(("Dropped", tally_text(count, what)) for what, count in info.dropped.items()),
    ]
