"""Commands that install and remove graphs."""

import click

from sixhop.base import progress
from sixhop.cli import terminal
from sixhop.cli.graphs import show_info
from sixhop.cli.options import contact_option, json_option
from sixhop.cli.places import contact_for


@click.command()
@click.argument("wiki")
@click.option(
    "--date", metavar="YYYYMMDD", help="The run to take. Default: the newest complete one."
)
@click.option("--mirror", metavar="URL", help="A mirror of dumps.wikimedia.org.")
@click.option(
    "--text", is_flag=True, help="Also take the articles, for --links text, --why and first links."
)
@click.option("--force", is_flag=True, help="Replace another graph of this name, such as a crawl.")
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


@click.command("list")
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
    for name in [*catalog.installed(), catalog.SAMPLE]:
        try:
            files[name] = GraphFile.open(catalog.installed_path(name), check=False)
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


@click.command()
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


COMMANDS = [get, list_, remove]
