"""Commands that look around one node or two, and list nodes and tags."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

import click

from sixhop.base.rule_table import NEIGHBOURHOOD, NODE_LIST
from sixhop.base.typedefs import Name
from sixhop.cli import terminal
from sixhop.cli.answers import path_lines
from sixhop.cli.help import Question, command
from sixhop.cli.options import graph_option, json_option, rule_options
from sixhop.cli.places import Place, place_options
from sixhop.cli.tables import TableOutput, table_output
from sixhop.cli.terminal import counted, labelled, line, source_note, styled
from sixhop.cli.usage import only_with

if TYPE_CHECKING:
    from sixhop.query.neighbours import Details, Listing, Neighbour
    from sixhop.query.rules import Rules

LISTED_ON_A_TERMINAL = 100

in_option = click.option("--in", "incoming", is_flag=True, help="Follow links backwards.")
limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"List up to N nodes. Default: {LISTED_ON_A_TERMINAL} on a terminal, and otherwise all.",
)


@command(kind=Question)
@click.argument("name")
@in_option
@click.option(
    "--within", type=click.IntRange(0), default=1, metavar="N", help="Go up to N links away."
)
@limit_option
@rule_options(NEIGHBOURHOOD)
@place_options
@json_option
def links(
    name: str,
    incoming: bool,
    within: int,
    limit: int | None,
    rules: "Rules",
    place: Place,
    as_json: bool,
) -> None:
    """List what NAME links to, what links to it, or everything within some links of it.

    \b
    Examples:
      sixhop links Moon -g sample
      sixhop links Moon -g sample --in --within 2
    """
    found = place.open().list_within(
        name, within, incoming=incoming, rules=rules, limit=_limit(limit, as_json)
    )
    terminal.show_result(found, _listing_lines, as_json)


@command(kind=Question)
@click.argument("first")
@click.argument("second")
@in_option
@limit_option
@rule_options(NEIGHBOURHOOD)
@place_options
@json_option
def common(
    first: str,
    second: str,
    incoming: bool,
    limit: int | None,
    rules: "Rules",
    place: Place,
    as_json: bool,
) -> None:
    """List the mutual friends of FIRST and SECOND: the nodes that both link to.

    \b
    Example:
      sixhop common Mars Venus -g sample
    """
    found = place.open().list_common(
        first, second, incoming=incoming, rules=rules, limit=_limit(limit, as_json)
    )
    terminal.show_result(found, _listing_lines, as_json)


@command(kind=Question)
@click.argument("name")
@place_options
@json_option
def node(name: str, place: Place, as_json: bool) -> None:
    """Show a node's description, tags and numbers of links.

    \b
    Example:
      sixhop node Moon -g sample
    """
    terminal.show_result(place.open().details(name), _details_lines, as_json)


@command(kind=Question)
@click.argument("prefix", default="")
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=50,
    metavar="N",
    help="List up to N tags. Default: 50.",
)
@place_options
@json_option
def tags(prefix: str, limit: int, place: Place, as_json: bool) -> None:
    """List the tags that start with PREFIX, those of the most nodes first.

    If none does, a file or shards give those with a later word that starts so.

    \b
    Example:
      sixhop tags -g sample
    """
    from sixhop.query.lookups import TagList

    found = TagList.of(place.open(), prefix, limit)
    if as_json:
        terminal.show_json(found.to_json())
    elif found.tags:
        terminal.show(*terminal.table([(f"{tag.nodes:,}", tag.name) for tag in found.tags]))
    else:
        terminal.tell(f"No tag starts with {prefix!r}.")


@command(kind=Question)
@graph_option
@click.option("--orphans", is_flag=True, help="List only the nodes that nothing links to.")
@click.option("--dead-ends", is_flag=True, help="List only the nodes that link nowhere.")
@click.option(
    "--sort",
    type=click.Choice(["links", "pagerank", "betweenness"], case_sensitive=False),
    default="links",
    help="Sort by this score. Default: the number of incoming links.",
)
@click.option("--exact", is_flag=True, help="Never sample betweenness, however long that takes.")
@limit_option
@rule_options(NODE_LIST)
@table_output
def nodes(
    graph: str | None,
    orphans: bool,
    dead_ends: bool,
    sort: str,
    exact: bool,
    limit: int | None,
    rules: "Rules",
    output: TableOutput,
) -> None:
    """List the nodes that the rules allow, the most important first.

    \b
    Examples:
      sixhop nodes -g sample --orphans
      sixhop nodes -g sample --only-tag Countries --sort pagerank -o countries.csv
    """
    from sixhop.analysis.node_lists import list_nodes
    from sixhop.sources.graph import Graph

    only_with("--sort betweenness", sort == "betweenness", "--exact")
    limit = _limit(limit, output.as_json or bool(output.destination))
    found = list_nodes(
        opened := Graph.open(graph),
        orphans=orphans,
        dead_ends=dead_ends,
        sort=sort,
        limit=limit,
        rules=rules,
        exact=exact,
    )
    if output.as_json and not output.destination:
        terminal.show_json(found.to_json())
        return
    if found.samples:
        terminal.tell(f"Betweenness is estimated from {found.samples:,} random pairs. See --exact.")
    listed = "node" if found.count == 1 else "nodes"
    if len(found.table) < found.count:
        listed = f"of {found.count:,} {listed} (see --limit)"
    output.write([found.table], Counter({listed: len(found.table)}), found.origin, opened)


def _limit(given: int | None, for_a_program: bool) -> int | None:
    return (
        LISTED_ON_A_TERMINAL
        if given is None and not for_a_program and terminal.is_screen()
        else given
    )


def _listing_lines(found: "Listing") -> Iterator[str]:
    for distance, level in groupby(found.nodes, lambda node: node.distance):
        if len(found.counts) > 1:
            yield styled(f"{counted(distance, 'link')} away", bold=True)
        for each in level:
            yield from _neighbour_lines(each, found.labels)
    yield from [found.note] if found.note else ()
    total = counted(found.count, "article" if found.origin.site else "node")
    if len(found.around) > 1:
        total += f" common to {' and '.join(labelled(name, found.labels) for name in found.around)}"
    if len(found.counts) > 1:
        total += ": " + ", ".join(
            f"{n:,} at {counted(d, 'link')}" for d, n in enumerate(found.counts, 1)
        )
    shown = f"; {len(found.nodes):,} shown (see --limit)" if len(found.nodes) < found.count else ""
    yield line(f"{total}{shown}. ", source_note(found.origin, "there may be more"))


def _neighbour_lines(near: "Neighbour", labels: Mapping[Name, str]) -> Iterator[str]:
    """Write each of its links as a path, where there is more to say than its name."""
    labels = {**labels, near.name: near.label} if near.label else labels
    links = [path_lines((tie.source, tie.target), labels, [tie])[0] for tie in near.how or ()]
    if len(links) == 1:
        yield links[0]
    else:
        yield labelled(near.name, labels)
        yield from (line("  ", link) for link in links)


def _details_lines(details: "Details") -> Iterator[str]:
    rows = {
        "Name": details.name,
        "Label": details.label,
        "Description": details.description,
        "Tags": ", ".join(details.tags) or None,
        "Links out": None if details.links_out is None else f"{details.links_out:,}",
        "Links in": None if details.links_in is None else f"{details.links_in:,}",
    }
    yield from terminal.table(
        [(title, value) for title, value in rows.items() if value is not None]
    )
