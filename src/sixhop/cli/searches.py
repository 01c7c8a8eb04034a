"""Commands that find paths."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base.rule_table import SEARCH
from sixhop.base.typedefs import Name
from sixhop.cli import terminal
from sixhop.cli.options import FILE, graph_option, json_option, rule_options, via_option
from sixhop.cli.places import Place, cluster_option, join, open_graph, place_options
from sixhop.cli.tables import TableOutput, table_options, table_output
from sixhop.cli.terminal import counted, labelled, line, source_note, styled

if TYPE_CHECKING:
    from sixhop.query.answer import Answer
    from sixhop.query.rules import Rules
    from sixhop.query.why import Hop
    from sixhop.tables import TableOptions

LISTED_PATHS = 100
why_option = click.option(
    "--why", is_flag=True, help="Show the sentence in which each link appears."
)


@click.command()
@click.argument("source")
@click.argument("target")
@click.option(
    "--all", "find_all", is_flag=True, help="List all shortest paths, the most natural first."
)
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(0, 1_000_000),
    help=f"List up to N paths. Default with --all: {LISTED_PATHS}.",
)
@click.option("--longer", is_flag=True, help="Go on past the shortest paths to the next-shortest.")
@via_option
@why_option
@rule_options(SEARCH)
@place_options
@json_option
def path(
    source: str,
    target: str,
    place: Place,
    find_all: bool,
    limit: int | None,
    longer: bool,
    via: tuple[str, ...],
    why: bool,
    rules: "Rules",
    as_json: bool,
) -> int:
    """Find a shortest path from SOURCE to TARGET.

    Each is a title, a redirect, a pasted URL, or a name or label from your own data.

    \b
    Example:
      sixhop path "Chuck Norris" "Computer programming" -g sample --all
    """
    if limit is None:
        limit = LISTED_PATHS if find_all or longer else 1
    answer = place.open().answer(
        source, target, limit=limit, via=via, rules=rules, why=why, longer=longer
    )
    return _show(answer, as_json)


@click.command()
@click.argument("source")
@click.argument("target")
@why_option
@rule_options(SEARCH)
@place_options
@json_option
def relate(source: str, target: str, why: bool, rules: "Rules", place: Place, as_json: bool) -> int:
    """Find a good path, not necessarily a shortest, by following links towards TARGET's topics.

    It needs only outgoing links.

    \b
    Example:
      sixhop relate "Michael Jackson" "Dalai Lama" -g sample --why
    """
    return _show(
        place.open().answer(source, target, rules=rules, why=why, best_first=True), as_json
    )


def _show(answer: "Answer", as_json: bool) -> int:
    terminal.show_result(answer, _answer_lines, as_json)
    if answer.budget_spent and answer.distance is None:
        return terminal.OUTSIDE_FAILURE
    return terminal.NOT_CONNECTED if answer.distance is None else 0


@click.command()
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

    \b
    Example:
      sixhop batch pairs.csv -g sample -o distances.csv
    """
    from sixhop.analysis.pairs import measure_pairs

    client, tally = join(cluster), Counter[str]()
    opened = open_graph(graph, client)
    rows = measure_pairs(opened, pairs, table, via, rules, tally, client)
    output.write(rows, tally, opened.origin, opened, pairs)


def _answer_lines(answer: "Answer") -> Iterator[str]:
    def shown(name: Name) -> str:
        return labelled(name, answer.labels)

    for alias, name in answer.redirects.items():
        yield styled(f"{alias} redirects to {name}.", dim=True)
    if answer.budget_spent and answer.distance is None:
        bound = (
            f" Any path has at least {counted(answer.at_least, 'link')}." if answer.at_least else ""
        )
        yield f"No answer yet: {answer.reason}.{bound} See --max-requests and --max-seconds."
    elif answer.distance is None and answer.at_least:
        yield f"From {shown(answer.source)} to {shown(answer.target)} is {answer.reason}."
    elif answer.distance is None:
        verdict = "No path" if answer.exact else "Found no path"
        yield f"{verdict} from {shown(answer.source)} to {shown(answer.target)}: {answer.reason}."
    for number, path in enumerate(answer.paths):
        yield styled(" → ".join(map(shown, path)), bold=len(answer.paths) == 1 or bool(answer.why))
        if answer.why:
            for hop in answer.why[number]:
                yield from _hop_lines(hop)
            yield ""
    if answer.steps is not None:
        yield from (f"  {step}." for step in answer.steps)
        yield styled(f"{_degrees(answer)}.", bold=True)
    if answer.count_is_lower_bound:
        yield f"There may be more: {answer.reason}. See --max-requests and --max-seconds."
    if answer.note:
        yield styled(answer.note, dim=answer.distance is not None)
    requests = "" if answer.requests is None else f"{counted(answer.requests, 'request')}. "
    yield line(_summary(answer), requests, source_note(answer.origin))


def _degrees(answer: "Answer") -> str:
    """Such numbers are named after a surname, if the target seems to have one."""
    *given, surname = answer.labels.get(answer.target, str(answer.target)).split(" ")
    is_person = given and surname.isalpha() and all(" was in " in s for s in answer.steps or ())
    return (
        f"{surname} number {answer.degrees}"
        if is_person
        else counted(answer.degrees or 0, "degree")
    )


def _hop_lines(hop: "Hop") -> Iterator[str]:
    where = [f"in the {hop.place}" if hop.place not in (None, "body") else None]
    where.append(hop.section and f"under “{hop.section}”")
    where.append(hop.redirect and f"through the redirect {hop.redirect}")
    details = "".join(f", {detail}" for detail in where if detail)
    yield from ("", line(f"  {hop.source} → {hop.target}", styled(details, dim=True)))
    if hop.sentence is not None and hop.words is not None and hop.start is not None:
        before, after = hop.sentence[: hop.start], hop.sentence[hop.start + len(hop.words) :]
        yield line("    ", before, styled(f"[{hop.words}]", fg="cyan", bold=True), after)
    yield from (styled(f"    {extra}", dim=True) for extra in (hop.note, hop.url) if extra)


def _summary(answer: "Answer") -> str:
    if answer.distance is None:
        return ""
    summary = counted(answer.distance, "link") + (
        "" if answer.exact else ", not necessarily the shortest"
    )
    if answer.count is None:
        return f"{summary}. "
    shown, paths = (
        len(answer.paths),
        counted(answer.count, "shortest path" if answer.exact else "such path"),
    )
    if answer.count_is_lower_bound:
        paths = f"at least {paths}"
    if shown > answer.count:
        return f"{summary}; {paths} and {shown - answer.count:,} longer. "
    if shown < answer.count:
        return f"{summary}; {shown:,} of {paths} (see {'--all' if shown == 1 else '--limit'}). "
    return f"{summary}; {paths}. "
