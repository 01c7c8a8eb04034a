"""The command that changes a graph, by tables of edits or from its wiki."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from sixhop.base.words import tally_text
from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import (
    FILE,
    Command,
    comma_separated,
    gathered,
    graph_option,
    json_option,
)
from sixhop.cli.places import WikiAccess, wiki_options
from sixhop.cli.tables import adjacency_option, language_option, network_option, table_options
from sixhop.cli.usage import only_with

if TYPE_CHECKING:
    from sixhop.compare.difference import Difference
    from sixhop.edit.tables import Outcome
    from sixhop.edit.update import Changes
    from sixhop.sync.live import WikiUpdate
    from sixhop.tables import TableOptions

EDIT_TABLES = {
    "add": "Add these links, with their link columns. New names become nodes.",
    "remove": "Remove these links, or with link columns the matching rows. Their nodes stay.",
    "add-nodes": "Add these nodes.",
    "remove-nodes": "Remove these nodes and their links.",
    "rename": "Rename nodes. A row has the old name and the new.",
    "aliases": "Add aliases. A row has an alias and its node.",
    "labels": "Set labels. A row has a node and its label.",
    "tags": "Replace the tags of nodes. A row has a node and one tag.",
}


@dataclass(frozen=True)
class Live(WikiAccess):
    since: str | None
    follow: bool
    every: float

    def updates(self, path: Path, output: Path | None, force: bool) -> Iterator["WikiUpdate"]:
        from sixhop.sources.graph import Graph
        from sixhop.sync.live import follow_wiki

        with self.wiki(cache="off") as wiki:
            updates = follow_wiki(
                Graph.open(path),
                wiki,
                since=self.since,
                output=output,
                force=force,
                every=self.every,
            )
            yield from islice(updates, None if self.follow else 1)


live_options = gathered(
    "live",
    Live,
    click.option("--live", metavar="LANG|URL", help="Take the changes from this wiki."),
    click.option(
        "--since", metavar="TIME", help="Say when the graph was made, if it does not tell."
    ),
    click.option("--follow", is_flag=True, help="Keep updating until interrupted."),
    click.option(
        "--every",
        type=click.FloatRange(1, 1e6),
        default=120,
        metavar="SECONDS",
        help="Wait this long between updates with --follow. Default: 120.",
    ),
    *wiki_options,
)


def _edit_options(command: Command) -> Command:
    for name, meaning in reversed(EDIT_TABLES.items()):
        option = click.option(f"--{name}", type=FILE, multiple=True, metavar="TABLE", help=meaning)
        command = option(command)
    return command


@command()
@graph_option
@_edit_options
@table_options
@click.option(
    "--link-columns",
    metavar="NAME=COLUMN",
    help="Read the link column NAME from this column of the table.",
)
@adjacency_option
@network_option
@language_option
@click.option("--label-columns", metavar="A,B", help="Read labels from these attributes.")
@click.option("--tag-columns", metavar="A,B", help="Read tags from these attributes.")
@live_options
@click.option("-o", "--output", type=FILE, help="Write here, and leave the graph as it is.")
@click.option(
    "--force",
    is_flag=True,
    help="Replace the output if it exists. With --live, also risk undoing edits made from tables.",
)
@json_option
def update(
    graph: str | None,
    table: "TableOptions",
    link_columns: str | None,
    adjacency: Literal["list", "matrix"] | None,
    network: str | None,
    language: str | None,
    label_columns: str | None,
    tag_columns: str | None,
    live: Live,
    output: Path | None,
    force: bool,
    as_json: bool,
    **paths: tuple[Path, ...],
) -> None:
    """Change a graph without importing it again, by tables of edits or from its wiki.

    The file is replaced whole, so searches and a running server go on meanwhile. Repeat an option
    to give several tables.

    \b
    Examples:
      sixhop update -g friends.hop --add new.csv --remove ended.csv
      sixhop update -g mtwiki --live mt --follow
    """
    from sixhop.edit.tables import EditTables, update_graph
    from sixhop.store import catalog
    from sixhop.store.graph_file import GraphFile

    tables = {name: [*files] for name, files in paths.items() if files}
    if bool(tables) == bool(live.live):
        raise click.UsageError("Give either tables of edits, such as --add and --remove, or --live")
    only_with("--live", live.live, live_options)
    only_with("--follow", live.follow, "--every")
    only_with("tables of edits", tables, table_options)
    only_with(
        "--add or --remove",
        tables.keys() & {"add", "remove"},
        "--link-columns",
        "--adjacency",
        "--network",
        "--language",
    )
    only_with("--add", "add" in tables, "--label-columns", "--tag-columns")
    only_with("-o or --live", output or live.live, "--force")
    path = catalog.locate(graph)
    is_in_place = not output or output.resolve() == path.resolve()
    if output and not is_in_place:
        check_output(output, force)
    if live.live:
        for number, turn in enumerate(live.updates(path, output, force)):
            terminal.show_result(turn, _turn_lines if number else _wiki_update_lines, as_json)
        return
    edits = EditTables.of(
        **tables,
        **vars(table)
        | {
            "adjacency": adjacency,
            "network": network,
            "language": language,
            "link_columns": link_columns,
            "label_columns": comma_separated(label_columns),
            "tag_columns": comma_separated(tag_columns),
        },
    )
    done = update_graph(GraphFile.open(path), edits, output or path, overwrite=force or is_in_place)
    terminal.show_result(done, _edit_lines, as_json)


def _edit_lines(done: "Outcome") -> list[terminal.Styled]:
    rows: list[tuple[object, object]] = []
    for each in done.readings:
        between = " → " if each.are_links else ", "
        columns = f" ({between.join(each.taken)})" * bool(each.taken)
        first = f", starting with {between.join(each.first)}" * bool(each.first)
        rows.append(("Read", each.file + columns + first))
        if each.are_links and (names := [name for name, _ in done.file.info.link_columns]):
            details = {
                "  Link columns": [f"{name} ({kind})" for name, kind in each.kept.items()],
                "  Not in the table": [name for name in names if name not in each.kept],
                "  Columns left": each.left,
            }
            rows += ((what, ", ".join(some)) for what, some in details.items() if some)
    rows += change_rows(done.changes)
    if done.file.info.rows is not None:
        added, removed = done.counts["rows_added"], done.counts["rows_removed"]
        rows.append(("Rows", f"{added:,} added, {removed:,} removed"))
    for kind in ("names", "aliases", "labels", "tags"):
        changed, same = (done.counts.get(f"{kind}_{how}", 0) for how in ("changed", "already_so"))
        if changed or same:
            rows.append((kind.capitalize(), f"{changed:,} changed, {same:,} already so"))
    for state, kind in product(("there", "absent"), ("node", "link", "row")):
        if count := done.counts.get(f"{kind}s_already_{state}"):
            rows.append((f"Already {state}", terminal.counted(count, kind)))
    if done.unknown:
        more = f" and {len(done.unknown) - 1:,} more" * (len(done.unknown) > 1)
        rows.append(("Not in the graph", f"{done.unknown[0]!r}{more}"))
    rows += (("Dropped", tally_text(count, what)) for what, count in done.dropped.items())
    return terminal.table([*rows, ("Origin", done.file.info.origin)])


def _wiki_update_lines(done: "WikiUpdate") -> list[terminal.Styled]:
    titles, requests = (
        terminal.counted(done.titles, "title"),
        terminal.counted(done.requests, "request"),
    )
    rows = [("Read", f"{titles} in {requests}"), ("Origin", done.origin)]
    return terminal.table([*change_rows(done), *rows])


def _turn_lines(done: "WikiUpdate") -> list[str]:
    counts = "; ".join(f"{what} {count}".lower() for what, count in change_rows(done))
    return [f"{done.as_of}  {counts}"]


def change_rows(counts: "Changes | WikiUpdate | Difference") -> list[tuple[object, object]]:
    return [
        ("Nodes", f"{counts.nodes_added:,} added, {counts.nodes_removed:,} removed"),
        ("Links", f"{counts.links_added:,} added, {counts.links_removed:,} removed"),
    ]


def check_output(output: Path, force: bool) -> None:
    from sixhop.export.tables import check_creatable
    from sixhop.store.writer import check_replaceable

    check_replaceable(output)
    check_creatable(output, overwrite=force)
