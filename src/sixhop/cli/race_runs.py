"""The command that has an agent play tasks."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base.errors import OutsideError
from sixhop.base.rule_table import RACE
from sixhop.base.typedefs import Json
from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import FILE, graph_option, json_option, rule_options
from sixhop.cli.race_options import terms_options
from sixhop.cli.tables import table_options
from sixhop.cli.usage import not_with, only_with

if TYPE_CHECKING:
    from sixhop.query.rules import Rules
    from sixhop.query.searchable import Searchable
    from sixhop.race.agents.journal import Player
    from sixhop.race.agents.report import Estimate, Group, Report
    from sixhop.race.agents.run import Run, Terms
    from sixhop.tables import TableOptions

KEY_VARIABLE = "SIXHOP_API_KEY"
JOURNAL_SUFFIX = ".steps.jsonl"
restart_option = click.option(
    "--force", is_flag=True, help="Start again, and replace the output if it exists."
)
name_option = click.option(
    "--name", help="Record the games under this name. A run goes on with the games of its name."
)


def _parameters(_context: object, _option: object, text: str) -> Json:
    try:
        return {**json.loads(text)}
    except (ValueError, TypeError):
        raise click.BadParameter(f'{text!r} is not JSON like {{"temperature": 0}}') from None


@command()
@click.argument("tasks", type=FILE)
@graph_option
@click.option(
    "--agent",
    required=True,
    metavar="NAME",
    help="Play with random, greedy, optimal, module:function, or a chat-completions URL.",
)
@click.option("--model", help=f"Use this model at that URL. Its key is read from {KEY_VARIABLE}.")
@click.option(
    "--text",
    "text_length",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Send the model N characters of each page's text, besides its links.",
)
@click.option(
    "--parameters",
    default="{}",
    metavar="JSON",
    callback=_parameters,
    help="Add these fields to each request to the model, such as its temperature.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    default=4,
    metavar="N",
    help="Play N games at a time. Default: 4.",
)
@click.option("--seed", default="0", help="Seed an agent that plays by chance with this text.")
@terms_options
@table_options
@rule_options(RACE)
@click.option("-o", "--output", type=FILE, help="Write a table with a row for each game.")
@name_option
@restart_option
@json_option
def run(
    tasks: Path,
    graph: str | None,
    agent: str,
    model: str | None,
    text_length: int,
    parameters: Json,
    jobs: int,
    seed: str,
    terms: "Terms",
    table: "TableOptions",
    rules: "Rules",
    output: Path | None,
    name: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Have an agent play the races in the table TASKS, and report how it did by distance.

    Every step is kept beside the output, in OUTPUT.steps.jsonl. From that, the same command goes on
    where it stopped, if the agent is the same.

    \b
    Examples:
      sixhop race run tasks.csv -g sample --agent greedy -o runs.csv
      sixhop race run tasks.csv -g sample --agent http://localhost:8080/v1 --model NAME -o runs.csv
    """
    from sixhop.race.agents.agent import Agent, find_agent
    from sixhop.race.agents.chat import ChatAgent
    from sixhop.race.agents.identity import identity
    from sixhop.race.agents.journal import Player
    from sixhop.race.agents.runner import play_all
    from sixhop.sources.graph import Graph

    if ("://" in agent) != bool(model) or (not model and (text_length or parameters)):
        raise click.UsageError("A URL needs --model. That, --text and --parameters need a URL")
    not_with("--model", model, "--seed")
    only_with("-o", output, "--force", "--name")
    player: Agent
    aside = redirect_stdout(sys.stderr)  # What an agent prints must not spoil the report.
    if model:
        key = os.environ.get(KEY_VARIABLE)
        chat = ChatAgent(agent, model, key=key, text_length=text_length, parameters=parameters)
        player = click.get_current_context().with_resource(chat)
        own, settings = "chat", {"model": model, "text": text_length, "parameters": parameters}
    else:
        with aside:
            player, own, settings = find_agent(agent), agent, {"seed": seed}
    who = Player(name or own, identity(player) if output else None, bool(name), settings)
    terms = replace(terms, rules=rules)
    with recorded(Graph.open(graph), [tasks], table, terms, who, output, force) as played, aside:
        play_all(played, player, jobs, seed)
    terminal.show_result(report := played.report(), report_lines, as_json)
    if report.errors:
        games = terminal.counted(report.errors, "game")
        raise OutsideError(f"The agent failed in {games}. The same command tries again")


@contextmanager
def recorded(
    graph: "Searchable",
    tasks: Sequence[Path],
    options: "TableOptions",
    terms: "Terms",
    player: "Player",
    output: Path | None,
    force: bool,
) -> Iterator["Run"]:
    """Give a run, and then write the games that have ended, even after an error or Ctrl-C."""
    from sixhop.cli.race_outputs import check_rewritable
    from sixhop.export.tables import check_table, save_table
    from sixhop.race.agents.run import Run
    from sixhop.race.draw.task_files import read_tasks
    from sixhop.sources.files import permissions

    journal = Path(f"{output}{JOURNAL_SUFFIX}") if output else None
    if output and journal:  # A table with a journal is written anew from that.
        check_table(output, overwrite=force or journal.is_file())
        if output.resolve() in map(Path.resolve, tasks):
            raise click.UsageError("The output would replace the tasks. Choose another")
    played = Run(graph, read_tasks(graph, tasks, options), terms, player, journal, force)
    is_replaced = bool(output and output.exists())
    if output and is_replaced and not force:
        check_rewritable(output, played.table())
    try:
        yield played
    finally:
        if output and len(table := played.table()):
            save_table(
                table.to_batches(),
                output,
                overwrite=force or is_replaced,
                permissions=permissions(graph),
            )


def report_lines(report: "Report") -> Iterator[str]:
    rows = [("Distance", "Games", "Won", "Wasted clicks", "Illegal moves")]
    for group in report.by_distance:
        rows.append(_cells("no path" if group.distance is None else group.distance, group))
    if report.overall and report.by_distance[1:]:
        rows.append(_cells("all", report.overall))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield "Clicks and moves are means for a game. Brackets hold 95% confidence intervals."
    yield terminal.source_note(report.origin)


def _cells(title: object, group: "Group") -> tuple[str, str, str, str, str]:
    def shown(estimate: "Estimate", form: str) -> str:
        interval = (
            "" if estimate.low is None else f" ({estimate.low:{form}}-{estimate.high:{form}})"
        )
        return f"{estimate.value:{form}}{interval}"

    means = shown(group.wasted, ".1f"), shown(group.illegal, ".1f")
    return str(title), f"{group.games:,}", shown(group.success, ".0%"), *means
