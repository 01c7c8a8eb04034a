"""The command that serves a language model."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base import extras
from sixhop.base.rule_table import SEARCH
from sixhop.cli.help import command
from sixhop.cli.options import FILE, rule_options
from sixhop.cli.places import Place, place_options
from sixhop.cli.race_options import distance_option, terms_options
from sixhop.cli.race_runs import name_option, recorded, report_lines, restart_option
from sixhop.cli.terminal import tell
from sixhop.cli.usage import only_with

if TYPE_CHECKING:
    from sixhop.query.rules import Rules
    from sixhop.race.agents.run import Terms

RACING = "Call new_game, then click one link at a time until you reach the goal. Fewer is better."


@command()
@place_options
@click.option(
    "--evaluate", is_flag=True, help="Offer only the moves of games: no paths and no hints."
)
@click.option(
    "--tasks", type=FILE, multiple=True, help="Evaluate on the races in this table, in order."
)
@click.option("-o", "--output", type=FILE, help="Record those games, as `race run` does.")
@name_option
@restart_option
@distance_option
@click.option("--seed", help="Without --tasks, this text decides the races of an evaluation.")
@terms_options
@rule_options(SEARCH, has_tags=lambda given: not (given["evaluate"] or given["tasks"]))
def mcp(
    place: Place,
    evaluate: bool,
    tasks: tuple[Path, ...],
    output: Path | None,
    name: str | None,
    force: bool,
    distance: range | None,
    seed: str | None,
    terms: "Terms",
    rules: "Rules",
) -> None:
    """Serve paths, explanations, neighbours and games to an MCP client, on stdin and stdout.

    \b
    Examples:
      sixhop mcp -g sample
      sixhop mcp -g sample --evaluate --tasks tasks.csv -o runs.csv
    """
    extras.require("mcp", "mcp", "An MCP server")
    from sixhop.mcp.games import NO_GAMES, Evaluation, Practice
    from sixhop.mcp.questions import Questions
    from sixhop.mcp.server import new_server
    from sixhop.race.agents.journal import Player
    from sixhop.tables import TableOptions

    only_with("--tasks", tasks, "-o")
    only_with("-o", output, "--force", "--name")
    only_with("--evaluate, in place of --tasks", evaluate and not tasks, "--distance", "--seed")
    graph, terms = place.open(), replace(terms, rules=rules)
    if tasks:
        player = Player(name or "mcp", None, bool(name))  # No client says which model it runs.
        with recorded(graph, tasks, TableOptions(), terms, player, output, force) as run:
            new_server(graph, RACING, [], Evaluation.of_tasks(run).tools()).run()
        tell(*report_lines(run.report()))
    elif evaluate:
        races = Evaluation.of_new_races(graph, terms, distance, seed)
        new_server(graph, RACING, [], races.tools()).run()
    else:
        about = (
            f"The best paths by {rules.measure} on {graph.origin}. {NO_GAMES}."
            if rules.measure
            else f"Exact shortest paths and wikiraces on {graph.origin}. To race: {RACING}"
        )
        questions, moves = Questions(graph, rules).tools(), Practice(graph, terms).tools()
        new_server(graph, about, questions, moves).run()
