"""Commands that find paths."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base.rule_table import BEST_FIRST, SEARCH
from sixhop.cli import terminal
from sixhop.cli.answers import answer_lines
from sixhop.cli.groups import USUAL_INDEPENDENT, independent_lines
from sixhop.cli.help import Question, command
from sixhop.cli.options import FILE, graph_option, json_option, rule_options, via_option, why_option
from sixhop.cli.places import Place, cluster_option, join, open_graph, place_options
from sixhop.cli.result_files import ResultFile, result_file
from sixhop.cli.tables import TableOutput, table_options, table_output
from sixhop.cli.usage import not_with

if TYPE_CHECKING:
    from sixhop.query.answer import Answer
    from sixhop.query.rules import Rules
    from sixhop.tables import TableOptions

LISTED_PATHS = 100


@command(kind=Question)
@click.argument("source")
@click.argument("target")
@click.option(
    "--all", "find_all", is_flag=True, help="List all shortest paths, the most natural first."
)
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(0, 1_000_000),
    help="List up to N paths, or with --cost or --strength the N best."
    f" Default with --all: {LISTED_PATHS}, and with --independent: {USUAL_INDEPENDENT}.",
)
@click.option("--longer", is_flag=True, help="Go on past the shortest paths to the next-shortest.")
@click.option(
    "--independent",
    is_flag=True,
    help="Find paths that share no node but their ends. If there are fewer than --limit,"
    " also name the nodes without which there would be none.",
)
@via_option
@why_option
@rule_options(SEARCH)
@place_options
@result_file
@json_option
def path(
    source: str,
    target: str,
    place: Place,
    find_all: bool,
    limit: int | None,
    longer: bool,
    independent: bool,
    via: tuple[str, ...],
    why: bool,
    rules: "Rules",
    output: ResultFile,
    as_json: bool,
) -> int:
    """Find a shortest path from SOURCE to TARGET, or the cheapest or the strongest.

    Give each node by its name or its label. On a wiki, a redirect or a pasted URL will do too.

    \b
    Examples:
      sixhop path "Chuck Norris" "Computer programming" -g sample --all
      sixhop path Ann Zoe -g people --strength emails --limit 3 -o paths.svg
    """
    not_with("--independent", independent, "--all", "--longer", "--via")
    if independent:
        limit = USUAL_INDEPENDENT if limit is None else limit
        graph = place.open()
        apart = partial(graph.independent_paths, source, target, limit=limit, rules=rules)
        found = output.saved(graph, apart, why)
        terminal.show_result(found, partial(independent_lines, rules=rules), as_json)
        return 0 if found.paths else terminal.NOT_CONNECTED
    if find_all and rules.measure:
        raise click.UsageError(
            "--all lists the shortest paths, and equally cheap or strong paths are not counted."
            " With --cost or --strength, --limit N lists the N best"
        )
    if limit is None:
        limit = LISTED_PATHS if find_all or longer else 1
    graph = place.open()
    ask = partial(graph.answer, source, target, limit=limit, via=via, rules=rules, longer=longer)
    return _show(output.saved(graph, ask, why), rules, as_json)


@command(kind=Question)
@click.argument("source")
@click.argument("target")
@why_option
@rule_options(BEST_FIRST)
@place_options
@json_option
def relate(source: str, target: str, why: bool, rules: "Rules", place: Place, as_json: bool) -> int:
    """Find a good path by following links towards TARGET's topics.

    The path may not be a shortest one. The search needs only outgoing links.

    \b
    Example:
      sixhop relate "Michael Jackson" "Dalai Lama" -g sample --why
    """
    answer = place.open().answer(source, target, rules=rules, why=why, best_first=True)
    return _show(answer, rules, as_json)


def _show(answer: "Answer", rules: "Rules", as_json: bool) -> int:
    terminal.show_result(answer, partial(answer_lines, rules=rules), as_json)
    if answer.budget_spent and answer.distance is None:
        return terminal.OUTSIDE_FAILURE
    return terminal.NOT_CONNECTED if answer.distance is None else 0


@command(kind=Question)
@click.argument("pairs", type=FILE)
@graph_option
@cluster_option
@table_options
@via_option
@rule_options(SEARCH)
@table_output
def batch(
    pairs: Path,
    graph: str | None,
    cluster: str | None,
    table: "TableOptions",
    via: tuple[str, ...],
    rules: "Rules",
    output: TableOutput,
) -> None:
    """Measure the distance of every pair in a table, on all cores.

    A row with an unknown name is marked in the status column, and the rest go on.
    With --cost or --strength there is a cost column too.

    \b
    Example:
      sixhop batch pairs.csv -g sample -o distances.csv
    """
    from sixhop.analysis.pairs import measure_pairs

    client, tally = join(cluster), Counter[str]()
    opened = open_graph(graph, client)
    rows = measure_pairs(opened, pairs, table, via, rules, tally, client)
    output.write(rows, tally, opened.origin, opened, pairs)
