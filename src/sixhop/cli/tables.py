"""How a command reads tables, and where its table of results goes."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base.words import tally_text
from sixhop.cli import terminal
from sixhop.cli.options import FILE, comma_separated, force_option, gathered, json_option
from sixhop.cli.usage import only_with

if TYPE_CHECKING:
    from sixhop.export.tables import Batches
    from sixhop.query.searchable import Searchable
    from sixhop.tables import TableOptions


directed_option = click.option(
    "--directed/--undirected", default=None, help="Say whether the links are one-way."
)


def _table(
    columns: str | None,
    where: tuple[str, ...],
    encoding: str,
    separator: str | None,
    header: bool | None,
    sheet: str | None,
    backslash_escapes: bool,
    day_first: bool | None,
    decimal_comma: bool | None,
) -> "TableOptions":
    from sixhop.tables import TableOptions

    return TableOptions(
        comma_separated(columns),
        encoding,
        separator,
        header,
        where or {},  # As in the defaults, with which `shard` compares.
        sheet,
        backslash_escapes=backslash_escapes,
        day_first=day_first,
        decimal_comma=decimal_comma,
    )


table_options = gathered(
    "table",
    _table,
    click.option(
        "--columns", metavar="A,B", help="Read these columns. Name them, or count from 1."
    ),
    click.option(
        "--where",
        multiple=True,
        metavar="'COLUMN OP VALUE'",
        help="Read only the rows that pass a test, such as 'miles<500'. It may be repeated.",
    ),
    click.option("--encoding", default="utf-8", help="Read text in this encoding. Default: UTF-8."),
    click.option(
        "--separator", help="Split columns at this character. By default the file shows it."
    ),
    click.option(
        "--header/--no-header", default=None, help="Say whether the first row names the columns."
    ),
    click.option("--sheet", metavar="NAME", help="Read this sheet of a workbook."),
    click.option("--backslash-escapes", is_flag=True, help='Read \\" as a quote within a name.'),
    click.option(
        "--day-first/--month-first", default=None, help="Say how to read a date like 1/2/2020."
    ),
    click.option(
        "--decimal-comma/--decimal-point", default=None, help="Say how to read a number like 1,500."
    ),
)
adjacency_option = click.option(
    "--adjacency",
    type=click.Choice(["list", "matrix"]),
    help="Each row has a node and all its neighbours, or is a row of a matrix.",
)
network_option = click.option(
    "--network", metavar="NAME", help="Read this one of a file's graphs. Name it, or count from 1."
)
language_option = click.option(
    "--language", metavar="TAG", help="Take RDF's labels in this language. Default: en."
)
mode_option = click.option(
    "--two-mode/--one-mode",
    default=None,
    help="Say whether the two columns hold different kinds of node, such as actors and films.",
)


@dataclass(frozen=True)
class TableOutput:
    """A file that cannot be written is refused before the work."""

    destination: Path | None
    force: bool
    as_json: bool

    def __post_init__(self) -> None:
        only_with("-o", self.destination, "--force")
        if self.destination:
            from sixhop.export.tables import check_table

            check_table(self.destination, overwrite=self.force)

    def write(
        self, rows: "Batches", tally: Counter[str], origin: object, *sources: "Searchable | Path"
    ) -> None:
        """Write the rows, which fill `tally` as they are made, and then sum it up.

        A file is no more readable than the `sources`.
        """
        from sixhop.export import tables
        from sixhop.sources.files import permissions

        if self.destination:
            tables.save_table(
                rows, self.destination, overwrite=self.force, permissions=permissions(*sources)
            )
            if self.as_json:
                written = {"file": str(self.destination), "origin": str(origin), "counts": tally}
                terminal.show_json(written)
        else:
            (tables.write_json if self.as_json else tables.write_delimited)(
                rows, terminal.results()
            )
        summary = ", ".join(tally_text(count, what) for what, count in tally.most_common())
        terminal.tell(f"{summary}. From {origin}.")


table_output = gathered(
    "output",
    TableOutput,
    click.option(
        "-o",
        "--output",
        "destination",
        type=FILE,
        help="Write a .csv, .tsv, .json, .jsonl or .parquet file. By default CSV is printed.",
    ),
    force_option,
    json_option,
)
