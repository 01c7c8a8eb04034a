"""Where a command's table of results goes."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.cli import terminal
from sixhop.cli.options import FILE, force_option, gathered, json_option

if TYPE_CHECKING:
    from sixhop.export.tables import Batches


@dataclass(frozen=True)
class TableOutput:
    destination: Path | None
    force: bool
    as_json: bool

    def write(self, rows: "Batches", tally: Counter[str], origin: object) -> None:
        """Write the rows, which fill `tally` as they are made, and then sum it up."""
        from sixhop.export import tables

        if self.destination:
            tables.save_table(rows, self.destination, overwrite=self.force)
        else:
            (tables.write_json if self.as_json else tables.write_delimited)(
                rows, terminal.results()
            )
        summary = ", ".join(f"{count:,} {what}" for what, count in tally.most_common())
        terminal.tell(f"{summary}. From {origin}.")


table_output = gathered(
    "output",
    TableOutput,
    click.option(
        "-o",
        "--output",
        "destination",
        type=FILE,
        help="A .csv, .tsv, .json or .parquet file. Default: CSV on stdout.",
    ),
    force_option,
    json_option,
)
