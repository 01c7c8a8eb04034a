"""Options that several commands share."""

import inspect
import os
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]
FILE = click.Path(path_type=Path)
_TABLE_FILE = re.compile(r"\.(txt|csv|tsv|parquet)(\.\w+)?$", re.IGNORECASE)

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


def gathered(into: str, build: Callable[..., object], *options: Command) -> Command:
    """Add options that reach the command as one argument, which `build` makes from them."""
    names = list(inspect.signature(build).parameters)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> Any:
            built = build(*map(arguments.pop, names))
            return command(**arguments, **{into: built})

        decorated: Command = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _avoided(text: str) -> str | Path:
    """A file is told from a title by its ending, so that a stray file named Python bans nothing."""
    return Path(text) if _TABLE_FILE.search(text) and os.path.isfile(text) else text  # noqa: PTH113


def _expression(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise click.BadParameter(f"{text!r}: {error}", param_hint="--avoid-regex") from None


def _rules(
    avoid: tuple[str, ...],
    avoid_file: tuple[Path, ...],
    avoid_regex: tuple[str, ...],
    no: tuple[str, ...],
    hubs: int,
    links: str | None,
    max_distance: int | None,
    avoid_tag: tuple[str, ...],
    only_tag: tuple[str, ...],
    tag_depth: int,
) -> object:
    from sixhop.query.rules import Rules

    avoided = [*map(_avoided, avoid), *avoid_file, *map(_expression, avoid_regex)]
    return Rules(
        avoid=avoided,
        no=no,
        hubs=hubs,
        links=links,
        max_distance=max_distance,
        avoid_tags=avoid_tag,
        only_tags=only_tag,
        tag_depth=tag_depth,
    )


rule_options = gathered(
    "rules",
    _rules,
    click.option(
        "--avoid",
        metavar="X",
        multiple=True,
        help="Ban a title, a pattern with *, or those in a .txt or .csv file.",
    ),
    click.option("--avoid-file", type=FILE, multiple=True, help="Ban the titles in any file."),
    click.option(
        "--avoid-regex",
        metavar="REGEX",
        multiple=True,
        help="Ban the titles in which this is found.",
    ),
    click.option(
        "--no",
        metavar="KINDS",
        multiple=True,
        help="Ban any of lists,dates,disambiguation,main-page.",
    ),
    click.option(
        "--no-hubs",
        "hubs",
        metavar="N",
        type=click.IntRange(0),
        default=0,
        help="Ban the N most linked pages.",
    ),
    click.option("--avoid-tag", metavar="TAG", multiple=True, help="Ban the pages with this tag."),
    click.option(
        "--only-tag", metavar="TAG", multiple=True, help="Ban the pages with none of these tags."
    ),
    click.option(
        "--tag-depth",
        metavar="N",
        type=click.IntRange(0),
        default=0,
        help="Take in N levels of subcategories.",
    ),
    click.option(
        "--max-distance", metavar="N", type=click.IntRange(0), help="Allow paths of up to N links."
    ),
    links_option,
)
via_option = click.option(
    "--via", metavar="X", multiple=True, help="A required stop. Repeat it for several, in order."
)
