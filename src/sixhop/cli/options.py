"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]
FILE = click.Path(path_type=Path)

graph_option = click.option(
    "-g",
    "--graph",
    metavar="FILE|NAME",
    help="A graph file, an installed name or `sample`. Default: SIXHOP_GRAPH, else the only"
    " installed graph.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
contact_option = click.option(
    "--contact", help="Your email address or URL, for Wikimedia. Default: SIXHOP_CONTACT."
)
links_option = click.option(
    "--links",
    type=click.Choice(["all", "text"], case_sensitive=False),
    help="`text` leaves out navigation boxes and footnotes. Default: `all`, if the graph has it.",
)


def comma_separated(text: str | None) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, (text or "").split(","))))


def _gathered(into: str, build: Callable[..., object], *options: Command) -> Command:
    """Add options that reach the command as one argument, which `build` makes from them."""
    names = build.__code__.co_varnames[: build.__code__.co_argcount]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> Any:
            gathered = build(*map(arguments.pop, names))
            return command(**arguments, **{into: gathered})

        decorated: Command = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _table(
    columns: str | None, encoding: str, separator: str | None, header: bool | None
) -> object:
    from sixhop.sources.tables import TableOptions

    return TableOptions(
        columns=comma_separated(columns), encoding=encoding, separator=separator, header=header
    )


table_options = _gathered(
    "table",
    _table,
    click.option("--columns", metavar="A,B", help="The columns to read, by name or from 1."),
    click.option("--encoding", default="utf-8", help="The text encoding. Default: UTF-8."),
    click.option("--separator", help="The character between columns. Default: from the file."),
    click.option(
        "--header/--no-header", default=None, help="Whether a row names the columns, if unclear."
    ),
)


def _rules(links: str | None) -> object:
    from sixhop.search.rules import Rules

    return Rules(links=links)


rule_options = _gathered("rules", _rules, links_option)
