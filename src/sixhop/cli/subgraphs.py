"""The command that cuts a part out of a graph."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base.rule_table import NEIGHBOURHOOD
from sixhop.cli.graphs import show_info
from sixhop.cli.help import command
from sixhop.cli.options import (
    FILE,
    force_option,
    graph_option,
    json_option,
    rule_options,
)
from sixhop.cli.updates import check_output
from sixhop.cli.usage import only_with

if TYPE_CHECKING:
    from sixhop.query.rules import Rules


@command()
@click.argument("names", nargs=-1)
@graph_option
@click.option("-o", "--output", required=True, type=FILE, help="Write this graph file.")
@click.option("--around", metavar="A", multiple=True, help="Take this node and those near it.")
@click.option(
    "--within",
    type=click.IntRange(1),
    metavar="N",
    help="Go up to N links from --around. Default: 1.",
)
@click.option("--in", "incoming", is_flag=True, help="Go against the links from --around.")
@click.option("--tag", "tags", metavar="T", multiple=True, help="Take the nodes with this tag.")
@click.option(
    "--names", "name_files", type=FILE, multiple=True, help="Take the names in this file."
)
@rule_options(NEIGHBOURHOOD, has_tags=lambda given: given["tags"])
@force_option
@json_option
def subgraph(
    names: tuple[str, ...],
    graph: str | None,
    output: Path,
    around: tuple[str, ...],
    within: int | None,
    incoming: bool,
    tags: tuple[str, ...],
    name_files: tuple[Path, ...],
    rules: "Rules",
    force: bool,
    as_json: bool,
) -> None:
    """Write a part of a graph as a graph file, with its aliases, text, labels and tags.

    The part has the NAMES and whatever the options add. Rules limit --around and --tag.

    \b
    Examples:
      sixhop subgraph -g sample --around Moon --within 2 -o moon.hop
      sixhop subgraph -g frwiki --tag Peintre --tag-depth 3 -o painters.hop
    """
    from sixhop.sources.graph import Graph
    from sixhop.sources.subgraphs import select
    from sixhop.store.writer import save
    from sixhop.tables.nodes import read_names

    only_with("--around", around, "--within", "--in")
    if not (names or around or name_files):
        tags = tags or tuple(rules.only_tags)
        if not tags:
            raise click.UsageError("Choose the nodes: by name, or with --around, --tag or --names")
    check_output(output, force)
    listed = [*names, *(name for file in name_files for name in read_names(file)[1])]
    part = select(Graph.open(graph), listed, around, within or 1, incoming, tags, rules)
    show_info(save(part, output, overwrite=force), as_json)
