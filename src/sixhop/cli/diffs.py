"""The command that compares two graphs."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import (
    FILE,
    links_option,
)
from sixhop.cli.tables import TableOutput, table_options, table_output
from sixhop.cli.updates import change_rows
from sixhop.cli.usage import not_with, only_with

if TYPE_CHECKING:
    from sixhop.base.typedefs import Json
    from sixhop.compare.difference import Difference
    from sixhop.tables import TableOptions

ROWS_SHOWN = 5
MIDNIGHT = "T00:00:00+00:00"


@command()
@click.argument("old")
@click.argument("new")
@links_option
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=10,
    metavar="N",
    help="Show N examples of each kind. Default: 10.",
)
@click.option("--all", "everything", is_flag=True, help="List every change as a table, as -o does.")
@click.option(
    "--pairs",
    type=FILE,
    multiple=True,
    metavar="TABLE",
    help="List the pairs whose distance changed.",
)
@table_options
@table_output
def diff(
    old: str,
    new: str,
    links: str | None,
    limit: int,
    everything: bool,
    pairs: tuple[Path, ...],
    table: "TableOptions",
    output: TableOutput,
) -> None:
    """Count and list the nodes and links that came and went between two graphs.

    If both keep link columns, the links whose values changed are listed too.

    \b
    Examples:
      sixhop diff march.hop april.hop
      sixhop diff march.hop april.hop -o changes.parquet
      sixhop diff march.hop april.hop --pairs pairs.csv
    """
    from sixhop.compare import difference
    from sixhop.sources.graph import Graph

    only_with("--pairs", pairs, table_options)
    not_with("--pairs", pairs, "--all")
    not_with("--all, --pairs or -o", everything or pairs or output.destination, "--limit")
    before, after, tally = Graph.open(old), Graph.open(new), Counter[str]()
    origins = f"{before.origin} to {after.origin}"
    if pairs:
        changed = (
            difference.diff_pairs(before, after, path, table, links, tally) for path in pairs
        )
        output.write(chain.from_iterable(changed), tally, origins, before, after, *pairs)
    elif everything or output.destination:
        rows = difference.diff_rows(before, after, links=links)
        output.write(difference.tallied(rows, tally), tally, origins, before, after)
    else:
        found = difference.diff(before, after, links=links, limit=limit)
        terminal.show_result(found, _difference_lines, output.as_json)


def _difference_lines(found: "Difference") -> Iterator[str]:
    changed = found.links_changed
    values = (
        [] if changed is None else [("Values", f"changed on {terminal.counted(changed, 'link')}")]
    )
    yield from terminal.table(
        [("Old", found.old), ("New", found.new), *change_rows(found), *values]
    )
    for change, rows in groupby(found.examples, lambda row: row.change):
        yield from terminal.heading(change.replace(" ", "s ").capitalize())
        for row in rows:
            yield " → ".join(filter(None, (row.source, row.target)))
            yield from _value_lines("-", row.old or [])
            yield from _value_lines("+", row.new or [])


def _value_lines(sign: str, records: list["Json"]) -> Iterator[str]:
    for record in records[:ROWS_SHOWN]:
        values = (f"{name} {value}".removesuffix(MIDNIGHT) for name, value in record.items())
        yield f"  {sign} {', '.join(values) or 'a row without values'}"
    if more := records[ROWS_SHOWN:]:
        yield f"  {sign} {len(more):,} more"
