"""Options that several commands share."""

import inspect
import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from sixhop.base.rule_table import LINK_SET, RULES, Rule, Takes, Work

Command = Callable[..., Any]
FILE = click.Path(path_type=Path)
_TABLE_FILE = re.compile(r"\.(txt|csv|tsv|parquet)(\.\w+)?$", re.IGNORECASE)

graph_option = click.option(
    "-g",
    "--graph",
    metavar="FILE|NAME",
    help="Use this graph file or installed graph. `sample` and `people` are built in."
    " Default: SIXHOP_GRAPH, else the only installed graph.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
why_option = click.option(
    "--why", is_flag=True, help="Show the sentence in which each link appears."
)
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
contact_option = click.option(
    "--contact", help="Give Wikimedia your email address or URL. Default: SIXHOP_CONTACT."
)


def comma_separated(text: str | None) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, (text or "").split(","))))


def gathered(into: str, build: Callable[..., object], *options: Command) -> Command:
    """Add options that reach the command as one argument, which `build` makes from them."""
    return _gathered(into, build, [*inspect.signature(build).parameters], options)


def _gathered(
    into: str, build: Callable[..., object], names: Sequence[str], options: Sequence[Command]
) -> Command:
    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> Any:
            built = build(**{name: arguments.pop(name) for name in names})
            return command(**arguments, **{into: built})

        decorated: Command = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _avoided(text: str) -> str | Path:
    """A file is told from a title by its ending, so that a stray file named Python bans nothing."""
    return Path(text) if _TABLE_FILE.search(text) and os.path.isfile(text) else text  # noqa: PTH113


def _expressions(_context: object, _option: object, texts: Sequence[str]) -> list[re.Pattern[str]]:
    expressions = []
    for text in texts:
        try:
            expressions.append(re.compile(text))
        except (re.error, OverflowError, RecursionError) as error:
            raise click.BadParameter(f"{text!r}: {error}") from None
    return expressions


def _options(rule: Rule, hidden: bool = False) -> Iterator[tuple[str, Command]]:
    """Yield the options that set a rule, each with the name of its argument."""

    def option(suffix: str = "", **own: Any) -> tuple[str, Command]:
        name = rule.name + suffix.replace("-", "_")
        usual: dict[str, Any] = {
            "metavar": rule.metavar,
            "help": rule.help,
            "multiple": rule.is_list,
        }
        return name, click.option(rule.option + suffix, name, hidden=hidden, **usual | own)

    if rule.takes is Takes.NODES:  # Only a command may read files, or match every name.
        yield option(help="Ban a node. X may also be a pattern with *, or a .txt or .csv file.")
        yield option("-file", metavar=None, type=FILE, help="Ban the nodes that this file names.")
        found = "Ban the nodes in whose names this regular expression is found."
        yield option("-regex", metavar="REGEX", callback=_expressions, help=found)
    elif rule.takes is Takes.NUMBER:
        yield option(type=click.IntRange(0), default=rule.default)
    elif rule.takes is Takes.CHOICE:
        yield option(type=click.Choice(rule.values, case_sensitive=False))
    else:
        yield option(is_flag=rule.takes is Takes.FLAG)


def rule_options(work: Work, has_tags: Callable[[dict[str, Any]], object] | None = None) -> Command:
    """Give a command `rules`. One that its work cannot obey is not in the help, and is refused.

    `has_tags` tells from the command's arguments whether it has tags of its own for --tag-depth.
    """

    def build(**given: Any) -> object:
        from sixhop.query.rules import Rules, checked

        for name in (rule.name for rule in RULES if rule.takes is Takes.NODES):
            files, expressions = given.pop(f"{name}_file"), given.pop(f"{name}_regex")
            given[name] = [*map(_avoided, given[name]), *files, *expressions]
        rules = checked(Rules(**given), work)
        has_own = has_tags and has_tags(click.get_current_context().params)
        if rules.tag_depth and not (rules.avoid_tags or rules.only_tags or has_own):
            raise click.UsageError("--tag-depth goes with a tag, as in --avoid-tag or --only-tag")
        return rules

    options = dict(each for rule in RULES for each in _options(rule, hidden=not work.obeys(rule)))
    return _gathered("rules", build, [*options], [*options.values()])


((_, links_option),) = _options(LINK_SET)
via_option = click.option(
    "--via",
    metavar="X",
    multiple=True,
    help="Pass through this node. Repeat it for several, in order.",
)
