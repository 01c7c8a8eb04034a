"""Commands for wikiraces."""

import datetime
import os
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base.errors import UnknownNameError
from sixhop.base.rule_table import RACE
from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import FILE, comma_separated, graph_option, rule_options
from sixhop.cli.race_options import back_option, distance_option
from sixhop.cli.race_results import results
from sixhop.cli.race_runs import run
from sixhop.cli.tables import TableOutput, table_options, table_output
from sixhop.cli.terminal import counted, labelled, line, source_note, styled
from sixhop.cli.usage import Commands, not_with, only_with, was_typed

if TYPE_CHECKING:
    from sixhop.query.rules import Rules
    from sixhop.race.draw.races import PoolPages, Race
    from sixhop.race.play.moves import Back
    from sixhop.race.play.score import Score
    from sixhop.sources.graph import Graph
    from sixhop.tables import TableOptions

COLOURS = {"closer": "green", "wasted": "yellow", "back": "yellow"}


@click.group(cls=Commands)
def race() -> None:
    """Draw wikiraces, have agents play them, and score routes. The main page is always banned."""


def _splits(_context: object, _option: object, text: str | None) -> dict[str, float]:
    parts = [part.partition("=") for part in comma_separated(text)]
    try:
        return {name.strip(): float(share.removesuffix("%")) for name, _, share in parts}
    except ValueError:
        raise click.BadParameter(f"{text!r} is not like train=80,test=20") from None


@command()
@graph_option
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    default="medium",
    help="Draw a race of two, three or four links. Default: medium.",
)
@distance_option
@click.option("--seed", help="The same seed gives the same races. Any text will do.")
@click.option("--date", metavar="YYYY-MM-DD|today", help="Draw the race of that day.")
@click.option("--count", type=click.IntRange(1, 1_000_000), metavar="N", help="Draw N races.")
@click.option(
    "--pool",
    "pools",
    multiple=True,
    metavar="POOL",
    help="Draw starts and goals from: well-known (the default), all, tag:NAME, or files of titles.",
)
@click.option("--start", metavar="TITLE", help="Start every race here.")
@click.option("--goal", metavar="TITLE", help="End every race here.")
@click.option(
    "--splits",
    "--split",
    metavar="NAME=SHARE,...",
    callback=_splits,
    help="Divide the races into sets that share no goal, such as train=80,test=20.",
)
@rule_options(RACE, has_tags=lambda given: any(p.startswith("tag:") for p in given["pools"]))
@table_output
def new(
    graph: str | None,
    difficulty: str,
    distance: range | None,
    seed: str | None,
    date: str | None,
    count: int | None,
    pools: tuple[str, ...],
    start: str | None,
    goal: str | None,
    splits: dict[str, float],
    rules: "Rules",
    output: TableOutput,
) -> None:
    """Draw a solvable race, or a table of distinct ones as tasks for agents.

    \b
    Examples:
      sixhop race new -g sample --date today --no lists,dates
      sixhop race new -g sample --distance 3-4 --count 100 --splits train=80,test=20 -o tasks.csv
    """
    from sixhop.race.draw.races import DIFFICULTIES, new_tasks
    from sixhop.race.draw.task_files import task_rows
    from sixhop.sources.graph import Graph

    not_with("--date", date, "--seed")
    not_with("--distance", distance, "--difficulty")
    not_with("both --start and --goal", start and goal, "--pool")
    races = new_tasks(
        opened := Graph.open(graph),
        count or 1,
        distance=distance or DIFFICULTIES[difficulty],
        splits=splits,
        seed=_day(date) if date else seed,
        rules=rules,
        pool=_pool(pools, rules),
        start=start,
        goal=goal,
    )
    if output.destination:
        tally = Counter(f"of distance {race.distance}" for race in races)
        output.write(
            [task_rows(races)], tally, f"{races[0].origin}, with seed {races[0].seed}", opened
        )
    elif output.as_json:
        terminal.show_json([race.to_json() for race in races] if count else races[0].to_json())
    else:
        terminal.show(*_race_lines(races))


def _pool(texts: tuple[str, ...], rules: "Rules") -> "PoolPages":
    from sixhop.race.draw.races import ALL, WELL_KNOWN, tag_pool
    from sixhop.tables.nodes import read_names

    if texts in ((), (ALL,), (WELL_KNOWN,)):
        return texts[0] if texts else WELL_KNOWN
    if all(text.startswith("tag:") for text in texts):
        return tag_pool([text.removeprefix("tag:") for text in texts], rules)
    for text in texts:
        if text in (ALL, WELL_KNOWN) or text.startswith("tag:"):
            raise click.UsageError("--pool can be repeated only with files, or only with tags")
        if not os.path.exists(text):  # noqa: PTH110
            problem = f"{text!r} is not {WELL_KNOWN}, {ALL}, tag:NAME or a file"
            raise click.BadParameter(problem, param_hint="--pool")
    return [name for text in texts for name in read_names(Path(text))[1]]


def _race_lines(races: "list[Race]") -> Iterator[str]:
    is_mixed = len({race.distance for race in races}) > 1
    for race in races:
        ends = (labelled(name, race.labels) for name in (race.source, race.target))
        notes = ", ".join(filter(None, [counted(race.distance, "click") * is_mixed, race.split]))
        yield line(styled(" → ".join(ends), bold=True), f" ({notes})" * bool(notes))
    par = f"{'Each' if races[1:] else 'It'} can be done in {counted(races[0].distance, 'click')}. "
    yield line("" if is_mixed else par, f"Seed {races[0].seed}. ", source_note(races[0].origin))


def _day(date: str) -> str:
    try:
        return str(datetime.date.today() if date == "today" else datetime.date.fromisoformat(date))
    except ValueError:
        raise click.BadParameter(f"{date!r} is not like 2027-01-03", param_hint="--date") from None


@command()
@click.argument("pages", nargs=-1)
@graph_option
@click.option("--goal", metavar="TITLE", help="Name the goal, if the route did not reach it.")
@click.option(
    "--file",
    "files",
    type=FILE,
    multiple=True,
    help="Score this table of routes. Each is a row, or is in the column `path`.",
)
@table_options
@back_option
@rule_options(RACE)
@table_output
def score(
    pages: tuple[str, ...],
    graph: str | None,
    goal: str | None,
    files: tuple[Path, ...],
    table: "TableOptions",
    back: "Back",
    rules: "Rules",
    output: TableOutput,
) -> None:
    """Check each click of the route through PAGES, and show where clicks were wasted.

    A page "<" is a back click. A room's routes are scored under the settings of their rounds.

    \b
    Examples:
      sixhop race score Venus Earth Mars Neptune -g sample
      sixhop race score --file games.tsv -g sample -o scores.csv
    """
    from sixhop.race.play.route_files import score_batches
    from sixhop.race.play.score import score_route
    from sixhop.race.union import with_same_columns
    from sixhop.sources.graph import Graph

    if len(pages) == 1 and not (goal or files) and os.path.isfile(pages[0]):  # noqa: PTH113
        files, pages = (Path(pages[0]),), ()
    if files and (pages or goal):
        raise click.UsageError("Give the pages of one route, or else a --file of routes")
    if not files and len(pages) + bool(goal) < 2:
        raise click.UsageError("Give a file of routes, or two pages, or a page and --goal")
    only_with("a file of routes", files, "-o", table_options)
    opened, tally = Graph.open(graph), Counter[str]()
    if files:
        chosen = back if was_typed("--back") else None
        scores = (score_batches(opened, file, table, rules, chosen, tally) for file in files)
        rows = chain.from_iterable(scores)
        output.write(
            with_same_columns(rows) if files[1:] else rows,
            tally,
            opened.info.origin,
            opened,
            *files,
        )
    else:
        scored = score_route(opened, pages, goal, rules=rules, back=back)
        terminal.show_result(scored, _score_lines, output.as_json)
        _explain_unknown_pages(opened, scored)


def _explain_unknown_pages(graph: "Graph", score: "Score") -> None:
    for step in score.clicks:
        try:
            graph.resolve(step.target)
        except UnknownNameError as error:
            terminal.tell(error)


race.add_command(new)
race.add_command(results)
race.add_command(run)
race.add_command(score)


def _score_lines(score: "Score") -> Iterator[str]:
    def left(distance: int | None) -> str:
        return "no way on" if distance is None else f"{distance} left"

    shown = partial(labelled, labels=score.labels)
    rows: list[tuple[object, object]] = [(shown(score.source), left(score.distance))]
    for step in score.clicks:
        verdict = styled(step.verdict, fg=COLOURS.get(step.verdict, "red"))
        best = None if step.verdict in ("closer", "back") else step.best
        advice = "" if best is None else f"; best was {shown(best)}"
        arrow = "←" if step.verdict == "back" else "→"
        rows.append((f"{arrow} {shown(step.target)}", line(left(step.left), ", ", verdict, advice)))
    yield from terminal.table(rows)
    clicks = counted(score.counted + score.illegal, "click")
    yield f"{score.status.capitalize()}: {clicks}, {score.wasted} wasted."
    if score.best_path and score.status != "perfect":
        yield f"Best: {' → '.join(map(shown, score.best_path))}"
    yield source_note(score.origin)
