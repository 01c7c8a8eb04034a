"""The command that draws the map."""

from pathlib import Path
from urllib.parse import urlencode

import click

from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import FILE, force_option, graph_option, json_option
from sixhop.cli.usage import not_with, only_with


@command("map")
@graph_option
@click.option(
    "--layout",
    type=click.Choice(["neighbours", "pca", "tsne"], case_sensitive=False),
    default="neighbours",
    help="Choose the layout. Default: neighbours, which works like UMAP."
    " tsne is slow, and takes up to 20,000 nodes.",
)
@click.option("-o", "--output", type=FILE, metavar="FILE.html", help="Write one offline page.")
@click.option("--coordinates", type=FILE, metavar="FILE.csv", help="Write a table of title,x,y,z.")
@click.option(
    "--root",
    metavar="NODE",
    help="Count levels from here. Default: a crawl's start, Philosophy or a central node.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Another seed gives another map.")
@click.option(
    "--limit",
    type=int,
    default=1_000_000,
    metavar="N",
    help="Map the N best-known nodes. Default and most: a million.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Serve the map on this port. Default: any free one.",
)
@force_option
@json_option
def map_(
    graph: str | None,
    layout: str,
    output: Path | None,
    coordinates: Path | None,
    root: str | None,
    seed: int,
    limit: int,
    port: int,
    force: bool,
    as_json: bool,
) -> None:
    """Place every node in 3D by what it is about, and open the map or write it to a file.

    \b
    Examples:
      sixhop map -g sample
      sixhop map -g sample -o map.html --coordinates map.csv
    """
    from sixhop.atlas import stored
    from sixhop.export import tables
    from sixhop.sources.graph import Graph
    from sixhop.web import map_page

    only_with("-o or --coordinates", output or coordinates, "--force")
    not_with("-o or --coordinates", output or coordinates, "--port")
    not_with("--coordinates alone", coordinates and not output, "--root")
    opened = Graph.open(graph)
    # What can be refused is refused before the long work.
    start = None if root is None else opened.resolve(root)
    if output or not coordinates:
        map_page.deck_script()
    if output:
        tables.check_creatable(output, overwrite=force)
    if coordinates:
        tables.check_table(coordinates, overwrite=force)

    drawn = stored.open_map(opened, layout, seed=seed, limit=limit)
    terminal.tell(f"Mapped {drawn.coverage}, from {opened.info.origin}.")
    if coordinates:
        tables.save_table(
            [drawn.coordinates(layout)], coordinates, overwrite=force, permissions=drawn.permissions
        )
        terminal.tell(f"Wrote {coordinates}.")
    if output:
        map_page.write_map(drawn, output, layout, root=start, overwrite=force)
        terminal.tell(f"Wrote {output}.")
    if as_json:
        terminal.show_json(drawn.to_json())
    if not (output or coordinates):
        from sixhop.web import server
        from sixhop.web.shelf import Shelf

        part = len(drawn) if len(drawn) < len(opened) else None
        chosen = {"layout": layout, "root": start, "limit": part}
        query = urlencode({key: value for key, value in chosen.items() if value is not None})
        server.serve(Shelf.of(opened), port=port, page=f"/map?{query}", browse=True)
