"""The option that writes a result's picture, page or links to a file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from sixhop.cli import terminal
from sixhop.cli.options import FILE, force_option, gathered
from sixhop.cli.usage import only_with

if TYPE_CHECKING:
    from sixhop.query.linked import Linked
    from sixhop.query.searchable import Searchable

Found = TypeVar("Found", bound="Linked")


@dataclass(frozen=True)
class ResultFile:
    """A file that cannot be written is refused before the search."""

    destination: Path | None
    force: bool

    def __post_init__(self) -> None:
        only_with("-o", self.destination, "--force")
        if self.destination:
            from sixhop.export.results import check_result_file

            check_result_file(self.destination, overwrite=self.force)

    def saved(self, graph: "Searchable", ask: Callable[..., Found], why: bool) -> Found:
        """Return `ask(why=why)` after writing it. A page has the sentences if the graph does."""
        found = ask(why=why)
        if not self.destination:
            return found
        from sixhop.export.results import HTML, export_result
        from sixhop.export.tables import format_of
        from sixhop.query.features import Feature

        if not found.sketch().walks:
            terminal.tell(f"There are no links to write to {self.destination}.")
            return found
        explains = format_of(self.destination) == HTML and Feature.WHY not in graph.lacks
        written = ask(why=True) if explains and not why else found
        export_result(graph, written, self.destination, overwrite=self.force)
        terminal.tell(f"Wrote {self.destination}.")
        return found


result_file = gathered(
    "output",
    ResultFile,
    click.option(
        "-o",
        "--output",
        "destination",
        type=FILE,
        help="Also write a picture (.svg), a page (.html), or the links as `export` does.",
    ),
    force_option,
)
