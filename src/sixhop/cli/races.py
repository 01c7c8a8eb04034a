"""Commands for wikiraces."""

import datetime
import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.cli import terminal
from sixhop.cli.options import FILE, graph_option, json_option, rule_options
from sixhop.cli.tables import TableOutput, table_options, table_output
from sixhop.cli.terminal import counted, labelled, line, source_note, styled

if TYPE_CHECKING:
    from sixhop.importers.tables import TableOptions
    from sixhop.query.rules import Rules
    from sixhop.race.score import Score

COLOURS = {"closer": "green", "wasted": "yellow"}


@click.group()
def race() -> None:
    """Draw wikiraces and score played routes. The main page is always banned."""


@click.command()
@graph_option
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    default="medium",
    help="2, 3 or 4 links. Default: medium.",
)
@click.option(
    "--distance", type=click.IntRange(1), metavar="N", help="An exact number of links instead."
)
@click.option("--seed", help="Any text. The same seed gives the same races.")
@click.option("--date", metavar="YYYY-MM-DD|today", help="Draw the race of that day.")
@click.option("--count", type=click.IntRange(1, 1_000_000), metavar="N", help="Draw N races.")
@rule_options
@json_option
def new(
    graph: str | None,
    difficulty: str,
    distance: int | None,
    seed: str | None,
    date: str | None,
    count: int | None,
    rules: "Rules",
    as_json: bool,
) -> None:
    """Draw a solvable pair of well-known articles.

    \b
    Example:
      sixhop race new -g sample --date today --no lists,dates
    """
    from sixhop.graph import Graph
    from sixhop.race.draw import new_races

    if date and seed:
        raise click.UsageError("Give --seed or --date, not both")
    seed = _day(date) if date else seed
    drawn = new_races(
        Graph.open(graph), difficulty=difficulty, distance=distance, seed=seed, rules=rules
    )
    races = list(islice(drawn, count or 1))
    if as_json:
        terminal.show_json([race.to_json() for race in races] if count else races[0].to_json())
        return
    for race in races:
        ends = (labelled(name, race.labels) for name in (race.source, race.target))
        terminal.show(styled(" → ".join(ends), bold=True))
    par = counted(races[0].distance, "click")
    terminal.show(
        line(
            f"{'Each' if races[1:] else 'It'} can be done in {par}. Seed {races[0].seed}. ",
            source_note(races[0].origin),
        )
    )


def _day(date: str) -> str:
    try:
        return str(datetime.date.today() if date == "today" else datetime.date.fromisoformat(date))
    except ValueError:
        raise click.BadParameter(f"{date!r} is not like 2027-01-03", param_hint="--date") from None


@click.command()
@click.argument("pages", nargs=-1)
@graph_option
@click.option("--goal", metavar="TITLE", help="The goal, if the route did not reach it.")
@click.option("--file", type=FILE, help="A table of routes: one to a row, or in a column `path`.")
@table_options
@rule_options
@table_output
def score(
    pages: tuple[str, ...],
    graph: str | None,
    goal: str | None,
    file: Path | None,
    table: "TableOptions",
    rules: "Rules",
    output: TableOutput,
) -> None:
    """Check each click of the route through PAGES, and show where clicks were wasted.

    \b
    Examples:
      sixhop race score Venus Earth Mars Neptune -g sample
      sixhop race score --file games.tsv -g sample -o scores.csv
    """
    from sixhop.graph import Graph
    from sixhop.race.route_files import score_batches
    from sixhop.race.score import score_route

    if len(pages) == 1 and not (goal or file) and os.path.isfile(pages[0]):  # noqa: PTH113
        file, pages = Path(pages[0]), ()
    if file and (pages or goal):
        raise click.UsageError("Give the pages of one route, or else a --file of routes")
    if not file and len(pages) + bool(goal) < 2:
        raise click.UsageError("Give a file of routes, or two pages, or a page and --goal")
    if not file and output.destination:
        raise click.UsageError("-o goes with a file of routes")
    opened, tally = Graph.open(graph), Counter[str]()
    if file:
        output.write(score_batches(opened, file, table, rules, tally), tally, opened.info.origin)
    else:
        terminal.show_result(
            score_route(opened, pages, goal, rules=rules), _score_lines, output.as_json
        )


race.add_command(new)
race.add_command(score)


def _score_lines(score: "Score") -> Iterator[str]:
    def left(distance: int | None) -> str:
        return "no way on" if distance is None else f"{distance} left"

    shown = partial(labelled, labels=score.labels)
    rows: list[tuple[object, object]] = [(shown(score.source), left(score.distance))]
    for step in score.clicks:
        verdict = styled(step.verdict, fg=COLOURS.get(step.verdict, "red"))
        best = None if step.verdict == "closer" else step.best
        advice = "" if best is None else f"; best was {shown(best)}"
        rows.append((f"→ {shown(step.target)}", line(left(step.left), ", ", verdict, advice)))
    yield from terminal.table(rows)
    clicks = counted(len(score.clicks), "click")
    yield f"{score.status.capitalize()}: {clicks}, {score.wasted} wasted."
    if score.best_path and score.status != "perfect":
        yield f"Best: {' → '.join(map(shown, score.best_path))}"
    yield source_note(score.origin)


COMMANDS = [race]
