"""The command that serves the web app and the HTTP API."""

import os
from pathlib import Path

import click

from sixhop.cli.help import command
from sixhop.cli.places import Access, access_options
from sixhop.cli.race_options import rooms_file_option


@command()
@click.option(
    "-g",
    "--graph",
    "graphs",
    metavar="FILE|NAME",
    multiple=True,
    help="Serve this graph file or installed graph. Repeat it for several. Default:"
    " SIXHOP_GRAPH, else all installed graphs.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="Listen on this port. Default: 8000. 0 is any free port.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Listen on this address. Default: 127.0.0.1, for this machine only.",
)
@click.option(
    "--allow-host",
    "allowed_hosts",
    metavar="NAME",
    multiple=True,
    help="Also answer to this name in the Host header, as behind a proxy.",
)
@click.option(
    "--allow-origin",
    "allowed_origins",
    metavar="ORIGIN",
    multiple=True,
    help="Let the pages of this web site call the API, as in https://app.example.org.",
)
@click.option(
    "--access-log",
    is_flag=True,
    help="Print a line for each request, without its query, a room's code or any secret.",
)
@click.option("--open", "browse", is_flag=True, help="Open the page in a browser.")
@click.option(
    "--rooms-only",
    is_flag=True,
    help="Host races among friends, with the solver off so that players cannot look answers up.",
)
@rooms_file_option
@access_options
def serve(
    graphs: tuple[str, ...],
    port: int,
    host: str,
    allowed_hosts: tuple[str, ...],
    allowed_origins: tuple[str, ...],
    access_log: bool,
    browse: bool,
    rooms_only: bool,
    rooms_file: Path | None,
    access: Access,
) -> None:
    """Serve the web app and the HTTP API: for some graphs, a live wiki, or all that are installed.

    \b
    Examples:
      sixhop serve -g sample --open
      sixhop serve -g simplewiki --rooms-only --host 192.168.1.20
    """
    from sixhop.web import server
    from sixhop.web.shelf import Shelf

    if graphs or access.live or access.cluster or os.environ.get("SIXHOP_GRAPH"):
        shelf = Shelf.of(*access.open_all(graphs or [None]))
    else:
        access.check([])
        shelf = Shelf.installed()
    server.serve(
        shelf,
        host=host,
        port=port,
        allowed_hosts=allowed_hosts,
        allowed_origins=allowed_origins,
        access_log=access_log,
        browse=browse,
        rooms_only=rooms_only,
        rooms_file=rooms_file,
    )
