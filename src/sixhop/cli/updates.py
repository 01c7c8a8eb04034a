"""Commands that make a graph from another, and that compare two."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.cli import terminal
from sixhop.cli.graphs import show_info
from sixhop.cli.options import (
    FILE,
    Command,
    contact_option,
    force_option,
    gathered,
    graph_option,
    json_option,
    links_option,
    rule_options,
)
from sixhop.cli.places import contact_for, rate_option
from sixhop.cli.tables import TableOutput, table_options, table_output

if TYPE_CHECKING:
    from sixhop.importers.edit_tables import Outcome
    from sixhop.importers.tables import TableOptions
    from sixhop.query.rules import Rules
    from sixhop.store.updating.writer import Changes
    from sixhop.update.difference import Difference
    from sixhop.update.live import WikiUpdate

EDIT_TABLES = {
    "add": "Links to add. New names become nodes.",
    "remove": "Links to remove. Their nodes stay.",
    "add-nodes": "Names to add.",
    "remove-nodes": "Names to remove, with their links.",
    "rename": "Old and new names.",
    "aliases": "Aliases and the names they lead to.",
    "labels": "Names and their labels.",
    "tags": "Names and their tags, a row for each. They replace a node's tags.",
}


@dataclass(frozen=True)
class Live:
    live: str | None
    since: str | None
    follow: bool
    every: float
    contact: str | None
    max_requests: int
    max_seconds: float | None
    rate: float | None
    same_wiki: bool

    def updates(self, path: Path) -> Iterator["WikiUpdate"]:
        from sixhop.budget import Budget
        from sixhop.graph import Graph
        from sixhop.mediawiki.network.api import wiki_url
        from sixhop.update.live import follow_wiki
        from sixhop.wiki import Wiki

        with Wiki(
            str(self.live),
            contact=contact_for(wiki_url(str(self.live)), self.contact),
            budget=Budget(requests=self.max_requests or None, seconds=self.max_seconds),
            per_minute=self.rate,
            cache="off",
            same_wiki=self.same_wiki,
        ) as wiki:
            updates = follow_wiki(Graph.open(path), wiki, since=self.since, every=self.every)
            yield from islice(updates, None if self.follow else 1)


live_options = gathered(
    "live",
    Live,
    click.option("--live", metavar="LANG|URL", help="Take the changes from this wiki."),
    click.option("--since", metavar="TIME", help="When the graph was made, if it does not say."),
    click.option("--follow", is_flag=True, help="Keep updating until interrupted."),
    click.option(
        "--every",
        type=click.FloatRange(1, 1e6),
        default=120,
        metavar="SECONDS",
        help="The pause between updates with --follow. Default: 120.",
    ),
    contact_option,
    click.option(
        "--max-requests",
        type=click.IntRange(0),
        default=1000,
        metavar="N",
        help="For each update. Default: 1000. 0 is no limit.",
    ),
    click.option("--max-seconds", type=click.FloatRange(0), metavar="N", help="For each update."),
    rate_option,
    click.option(
        "--same-wiki",
        is_flag=True,
        help="The graph is of this wiki, under another name or address.",
    ),
)


def _edit_options(command: Command) -> Command:
    for name, meaning in reversed(EDIT_TABLES.items()):
        command = click.option(f"--{name}", type=FILE, metavar="TABLE", help=meaning)(command)
    return command


@click.command()
@graph_option
@_edit_options
@table_options
@live_options
@click.option("-o", "--output", type=FILE, help="Write here, and leave the graph as it is.")
@force_option
@json_option
def update(
    graph: str | None,
    table: "TableOptions",
    live: Live,
    output: Path | None,
    force: bool,
    as_json: bool,
    **paths: Path | None,
) -> None:
    """Change a graph without importing it again, by tables of edits or from its wiki.

    The file is replaced whole, so searches and a running server go on meanwhile.

    \b
    Examples:
      sixhop update -g friends.hop --add new.csv --remove ended.csv
      sixhop update -g mtwiki --live mt --follow
    """
    from sixhop.importers.edit_tables import EditTables, update_graph
    from sixhop.store import catalog
    from sixhop.store.graph_file import GraphFile

    tables = {name: path for name, path in paths.items() if path}
    if bool(tables) == bool(live.live):
        raise click.UsageError("Give either tables of edits, such as --add and --remove, or --live")
    if not live.live and (live.since or live.follow):
        raise click.UsageError("--since and --follow go with --live")
    file = GraphFile.open(catalog.locate(graph))
    if output and output.resolve() != file.path:
        _check_output(output, force)
        if live.live:
            file.save(output)
    if live.live:
        for turn in live.updates(output or file.given_path):
            terminal.show_result(turn, _wiki_update_lines, as_json)
        return
    done = update_graph(file, EditTables.of(**tables, **vars(table)), output or file.given_path)
    terminal.show_result(done, _edit_lines, as_json)


def _edit_lines(done: "Outcome") -> list[terminal.Styled]:
    rows = _count_rows(done.changes)
    for key, count in done.already.items():
        kind, _, state = key.split("_")
        if count:
            rows.append((f"Already {state}", terminal.counted(count, kind.removesuffix("s"))))
    rows += (("Dropped", f"{count:,} {what}") for what, count in done.dropped.items())
    return terminal.table([*rows, ("Origin", done.file.info.origin)])


def _wiki_update_lines(done: "WikiUpdate") -> list[terminal.Styled]:
    titles, requests = (
        terminal.counted(done.titles, "title"),
        terminal.counted(done.requests, "request"),
    )
    rows = [("Read", f"{titles} in {requests}"), ("Origin", done.origin)]
    return terminal.table([*_count_rows(done), *rows])


def _count_rows(counts: "Changes | WikiUpdate | Difference") -> list[tuple[object, object]]:
    return [
        ("Nodes", f"{counts.nodes_added:,} added, {counts.nodes_removed:,} removed"),
        ("Links", f"{counts.links_added:,} added, {counts.links_removed:,} removed"),
    ]


def _check_output(output: Path, force: bool) -> None:
    from sixhop.export.tables import check_creatable
    from sixhop.store.graph_file import check_replaceable

    check_replaceable(output)
    check_creatable(output, overwrite=force)


@click.command()
@click.argument("names", nargs=-1)
@graph_option
@click.option("-o", "--output", required=True, type=FILE, help="The graph file to write.")
@click.option("--around", metavar="A", multiple=True, help="Take this node and those near it.")
@click.option("--within", type=click.IntRange(1), metavar="N", help="How near. Default: 1 link.")
@click.option("--in", "incoming", is_flag=True, help="Go against the links from --around.")
@click.option("--tag", "tags", metavar="T", multiple=True, help="Take the nodes with this tag.")
@click.option("--names", "name_file", type=FILE, help="Take the names in this file.")
@rule_options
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
    name_file: Path | None,
    rules: "Rules",
    force: bool,
    as_json: bool,
) -> None:
    """Write a part of a graph as a graph file, with its redirects, text, labels and tags.

    The part has the NAMES and whatever the options add. Rules limit --around and --tag.

    \b
    Examples:
      sixhop subgraph -g sample --around Moon --within 2 -o moon.hop
      sixhop subgraph -g frwiki --tag Peintre --tag-depth 3 -o painters.hop
    """
    from sixhop.graph import Graph
    from sixhop.importers.tables.name_lists import read_names
    from sixhop.store.graph_file import GraphFile
    from sixhop.update.subgraphs import select

    if (within or incoming) and not around:
        raise click.UsageError("--within and --in go with --around")
    if not (names or around or name_file):
        tags = tags or tuple(rules.only_tags)
        if not tags:
            raise click.UsageError("Choose the nodes: by name, or with --around, --tag or --names")
    _check_output(output, force)
    listed = [*names, *(read_names(name_file)[1] if name_file else ())]
    part = select(Graph.open(graph), listed, around, within or 1, incoming, tags, rules)
    part.save(output)
    show_info(GraphFile.open(output), as_json)


@click.command()
@click.argument("old")
@click.argument("new")
@links_option
@click.option(
    "--limit", type=click.IntRange(0), default=10, help="Examples of each kind. Default: 10."
)
@click.option("--all", "everything", is_flag=True, help="List every change as a table, as -o does.")
@click.option("--pairs", type=FILE, metavar="TABLE", help="List the pairs whose distance changed.")
@table_options
@table_output
def diff(
    old: str,
    new: str,
    links: str | None,
    limit: int,
    everything: bool,
    pairs: Path | None,
    table: "TableOptions",
    output: TableOutput,
) -> None:
    """Count and list the nodes and links that came and went between two graphs.

    \b
    Examples:
      sixhop diff march.hop april.hop
      sixhop diff march.hop april.hop -o changes.parquet
      sixhop diff march.hop april.hop --pairs pairs.csv
    """
    from sixhop.graph import Graph
    from sixhop.update import difference

    before, after, tally = Graph.open(old), Graph.open(new), Counter[str]()
    origins = f"{before.origin} to {after.origin}"
    if pairs:
        output.write(
            difference.diff_pairs(before, after, pairs, table, links, tally), tally, origins
        )
    elif everything or output.destination:
        rows = difference.diff_rows(before, after, links=links)
        output.write(difference.tallied(rows, tally), tally, origins)
    else:
        found = difference.diff(before, after, links=links, limit=limit)
        terminal.show_result(found, _difference_lines, output.as_json)


def _difference_lines(found: "Difference") -> Iterator[str]:
    yield from terminal.table([("Old", found.old), ("New", found.new), *_count_rows(found)])
    for change, rows in groupby(found.examples, lambda row: row.change):
        yield from terminal.heading(change.replace(" ", "s ").capitalize())
        yield from (" → ".join(filter(None, (row.source, row.target))) for row in rows)


COMMANDS = [update, subgraph, diff]
