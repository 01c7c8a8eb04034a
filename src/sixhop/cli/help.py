"""`--help`, with the commands and the options under headings."""

import re
from collections.abc import Callable, Mapping

import click

from sixhop.base.rule_table import RULES
from sixhop.cli.options import Command

FEW_OPTIONS = 10  # So many read well as one list.
_RULES = " ".join(rule.option for rule in RULES)
# A flag means the same in every command. Any that is not here is its command's own.
HEADINGS = {
    "Reading tables": "--columns --where --encoding --separator --header --sheet --adjacency"
    " --backslash-escapes --day-first --decimal-comma",
    "Rules": f"{_RULES} --avoid-file --avoid-regex",
    "The source": "--graph --live --cluster",
    "Live wikis": "--same-wiki --contact --max-requests --max-seconds --rate --cache --cache-hours"
    " --since --follow --every",
    "Output": "--output --force --json --help",
}
_HEADING_OF = {flag: heading for heading, flags in HEADINGS.items() for flag in flags.split()}


class Sectioned(click.Command):
    """A command that lists its `own` options first, and then those that it shares."""

    own = "Options"

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        shown = [
            o for o in self.get_params(context) if isinstance(o, click.Option) and not o.hidden
        ]
        sections: dict[str, list[tuple[str, str]]] = {each: [] for each in (self.own, *HEADINGS)}
        for option in shown:
            shared = _HEADING_OF.get(max(option.opts, key=len))
            heading = shared if shared and len(shown) > FEW_OPTIONS else self.own
            sections[heading].append(_described(option, context))
        _write(sections, formatter)


class Question(Sectioned):
    own = "The question"


def command(
    name: str | None = None, kind: type[Sectioned] = Sectioned
) -> Callable[[Command], click.Command]:
    return click.command(name, cls=kind)


def list_commands(
    sections: Mapping[str, tuple[click.Command, ...]], formatter: click.HelpFormatter
) -> None:
    """Give each command the whole first sentence of its help, which click would cut short."""
    width = max(len(str(each.name)) for commands in sections.values() for each in commands)
    rows = {
        heading: [(str(each.name).ljust(width), each.get_short_help_str(200)) for each in commands]
        for heading, commands in sections.items()
    }
    _write(rows, formatter)


def _write(sections: Mapping[str, list[tuple[str, str]]], formatter: click.HelpFormatter) -> None:
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=24)


def _described(option: click.Option, context: click.Context) -> tuple[str, str]:
    """Say an upper limit in words, and leave out lower ones such as `[x>=0]`."""
    flags, text = option.get_help_record(context) or ("", "")
    most = getattr(option.type, "max", None)
    return flags, re.sub(r"  \[[^]]*x[<>][^]]*\]$", f" At most {most:,.0f}." if most else "", text)
