"""Commands that make and inspect graphs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop import progress
from sixhop.cli import terminal
from sixhop.cli.options import FILE, comma_separated, graph_option, json_option
from sixhop.cli.tables import directed_option, table_options

if TYPE_CHECKING:
    from sixhop.importers.tables import TableOptions
    from sixhop.store.graph_file import GraphFile
    from sixhop.store.info import Info


@click.command("import")
@click.argument("sources", nargs=-1, required=True, type=FILE)
@click.option("-o", "--output", required=True, type=FILE, help="The graph file to write.")
@click.option("--wiki", metavar="LANG|URL", help="The wiki whose titles the names are.")
@directed_option
@table_options
@click.option("--labels", type=FILE, help="A second table that gives the nodes labels.")
@click.option("--label-columns", metavar="ID,LABEL", help="The columns to read from --labels.")
@click.option(
    "--texts", type=FILE, metavar="DIR", help="A folder or archive with a text file for each node."
)
@click.option("--no-text", is_flag=True, help="Leave the text of articles out.")
@json_option
def import_(
    sources: tuple[Path, ...],
    output: Path,
    wiki: str | None,
    directed: bool | None,
    table: "TableOptions",
    labels: Path | None,
    label_columns: str | None,
    texts: Path | None,
    no_text: bool,
    as_json: bool,
) -> None:
    """Build a graph file from wiki dumps, saved pages, a ZIM file or edge lists.

    \b
    Examples:
      sixhop import dumps/frwiki/ -o frwiki.hop
      sixhop import saved-pages.tar.xz -o pages.hop
      sixhop import friends.csv --undirected -o friends.hop
    """
    from sixhop.importers.importer import ImportOptions, import_graph

    columns = comma_separated(label_columns)
    options = ImportOptions(wiki, directed, table, labels, columns, texts, not no_text)
    show_info(import_graph(sources, output, options), as_json)


@click.command()
@click.argument("name", metavar="[GRAPH]", required=False)
@graph_option
@json_option
def info(name: str | None, graph: str | None, as_json: bool) -> None:
    """Show where a graph came from and what it holds.

    \b
    Example:
      sixhop info -g sample
    """
    show_info(_open(name or graph), as_json)


@click.command()
@click.argument("name", metavar="[GRAPH]", required=False)
@graph_option
@json_option
def verify(name: str | None, graph: str | None, as_json: bool) -> None:
    """Check every byte of a graph file against its checksums.

    \b
    Example:
      sixhop verify -g sample
    """
    file = _open(name or graph)
    file.container.verify()
    if as_json:
        terminal.show_json({"origin": str(file.info.origin), "intact": True})
    else:
        terminal.show(f"{file.info.origin} is intact")


def _open(graph: str | None) -> "GraphFile":
    from sixhop.store import catalog
    from sixhop.store.graph_file import GraphFile

    return GraphFile.open(catalog.locate(graph))


def show_info(file: "GraphFile", as_json: bool) -> None:
    info, size = file.info, file.size
    if as_json:
        terminal.show_json({**info.to_json(), "file": str(file.path), "bytes": size})
        return
    site = info.origin.site
    rows: list[tuple[object, object]] = [
        ("Origin", info.origin),
        *([("Address", site.article_url)] if site and site.article_url else []),
        ("File", f"{file.path} ({progress.size(size)})"),
        *count_rows(info),
    ]
    terminal.show(*terminal.table(rows))


def count_rows(info: "Info") -> list[tuple[object, object]]:
    kind = "directed" if info.directed else "undirected"
    return [
        ("Nodes", f"{info.nodes:,}"),
        ("Aliases", f"{info.aliases:,}"),
        *((f"Links ({name})", f"{count:,} {kind}") for name, count in info.link_sets.items()),
        *(("Dropped", f"{count:,} {what}") for what, count in info.dropped.items()),
    ]


COMMANDS = [import_, info, verify]
