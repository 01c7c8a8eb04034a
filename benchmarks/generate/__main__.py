"""The command line: `python -m benchmarks.generate --help`."""

import json
import logging
from pathlib import Path

import click

from .edges import write_edges
from .rows import SHAPES, write_rows
from .sql import write_sql
from .text import write_with_text
from .xml import write_xml

# A smaller wiki has too few articles for English Wikipedia's links per article.
MIN_SCALE = 0.0002
MAX_SCALE = 1.5  # The titles must fit in one array.
MIN_ARTICLES = 250

seed_option = click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
output_option = click.option("-o", "--output", type=click.Path(path_type=Path), required=True)


@click.group()
def main() -> None:
    """Generate Wikipedia-like data. Equal arguments give equal data."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")


@main.command()
@click.option("--nodes", type=click.IntRange(1), default=1_000_000, show_default=True)
@click.option("--links", type=click.IntRange(1), default=60_000_000, show_default=True)
@click.option("--hubs", type=click.FloatRange(0, 1), default=1, help="Below 1, weaker hubs.")
@seed_option
@output_option
def edges(nodes: int, links: int, hubs: float, seed: int, output: Path) -> None:
    """Write a tab-separated list of directed links between integers."""
    try:
        write_edges(output, nodes, links, seed, hubs)
    except ValueError as error:
        raise click.UsageError(str(error)) from error


@main.command()
@click.option("--scale", type=click.FloatRange(MIN_SCALE, MAX_SCALE), required=True)
@seed_option
@output_option
def sql(scale: float, seed: int, output: Path) -> None:
    """Write a folder of SQL dumps, and expected.json. Scale 1 is English Wikipedia."""
    write_sql(output, scale, seed)


@main.command()
@click.option("--articles", type=click.IntRange(MIN_ARTICLES), required=True)
@seed_option
@output_option
def xml(articles: int, seed: int, output: Path) -> None:
    """Write a multistream .xml.bz2 dump, and print the counts that an import must find."""
    click.echo(json.dumps(write_xml(output, articles, seed)))


@main.command()
@click.argument("graph", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@seed_option
@output_option
def text(graph: Path, seed: int, output: Path) -> None:
    """Write a copy of the file GRAPH, with a text for each node that holds its links."""
    if output.exists():
        raise click.UsageError(f"{output} exists")
    click.echo(f"{write_with_text(graph, output, seed):,} bytes of text before compression")


@main.command()
@click.option("--shape", type=click.Choice([*SHAPES]), default="wiki", show_default=True)
@click.option("--rows", "count", type=click.IntRange(50_000), default=600_000, show_default=True)
@seed_option
@output_option
def rows(shape: str, count: int, seed: int, output: Path) -> None:
    """Write a graph file that keeps rows, with a tag on one node in a thousand."""
    write_rows(output, shape, count, seed)


if __name__ == "__main__":
    main()
