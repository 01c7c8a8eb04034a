"""The command that serves the web app and the HTTP API."""

import os
from pathlib import Path

import click

from sixhop.cli.places import Place, place_options


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="Default: 8000. 0 is any free port.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="The address to listen on. Default: 127.0.0.1, for this machine only.",
)
@click.option(
    "--allow-host",
    "allowed_hosts",
    metavar="NAME",
    multiple=True,
    help="Also answer to this name in the Host header, as behind a proxy.",
)
@click.option("--open", "browse", is_flag=True, help="Open the page in a browser.")
@click.option(
    "--rooms-only",
    is_flag=True,
    help="Host races among friends, with the solver off so that players cannot look answers up.",
)
@click.option(
    "--rooms-file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where rooms are kept. Default: rooms.sqlite in the data folder.",
)
@place_options
def serve(
    port: int,
    host: str,
    allowed_hosts: tuple[str, ...],
    browse: bool,
    rooms_only: bool,
    rooms_file: Path | None,
    place: Place,
) -> None:
    """Serve the web app and the HTTP API: for one graph, a live wiki, or all installed graphs.

    \b
    Examples:
      sixhop serve -g sample --open
      sixhop serve -g simplewiki --rooms-only --host 192.168.1.20
    """
    from sixhop.web import server
    from sixhop.web.shelf import Shelf

    chosen = place.graph or place.live or place.cluster or os.environ.get("SIXHOP_GRAPH")
    shelf = Shelf.of(place.open()) if chosen else Shelf.installed()
    server.serve(
        shelf,
        host=host,
        port=port,
        allowed_hosts=allowed_hosts,
        browse=browse,
        rooms_only=rooms_only,
        rooms_file=rooms_file,
    )


COMMANDS = [serve]
