"""Commands about more than a pair of nodes, and how their answers are worded."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from sixhop.base.rule_table import AMONG, SEARCH
from sixhop.base.words import cost_text
from sixhop.cli import terminal
from sixhop.cli.answers import better, last_line, path_lines, unmeasured_lines, why_lines
from sixhop.cli.help import Question, command
from sixhop.cli.options import json_option, rule_options, why_option
from sixhop.cli.places import Place, place_options
from sixhop.cli.result_files import ResultFile, result_file
from sixhop.cli.terminal import counted, labelled, line, styled

if TYPE_CHECKING:
    from sixhop.query.among import Among
    from sixhop.query.independent import IndependentPaths
    from sixhop.query.nearest import Nearest
    from sixhop.query.rules import Rules

USUAL_NEAREST, USUAL_INDEPENDENT = 5, 3


@command(kind=Question)
@click.argument("name")
@click.option(
    "--tag",
    "tags",
    metavar="TAG",
    multiple=True,
    required=True,
    help="Look for this tag, or on a wiki this category. Several mean any of them.",
)
@click.option("--in", "incoming", is_flag=True, help="Find those from which NAME is closest.")
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(1),
    default=USUAL_NEAREST,
    help=f"List up to N nodes. Default: {USUAL_NEAREST}.",
)
@why_option
@rule_options(SEARCH, lambda given: given["tags"])
@place_options
@result_file
@json_option
def nearest(
    name: str,
    tags: tuple[str, ...],
    incoming: bool,
    limit: int,
    why: bool,
    rules: "Rules",
    place: Place,
    output: ResultFile,
    as_json: bool,
) -> int:
    """Find the nodes with a tag that are closest to NAME, each with its path.

    A banned node is no result. --only-tag limits only the nodes between.

    \b
    Example:
      sixhop nearest Ann --tag Acme -g people
    """
    graph = place.open()
    ask = partial(graph.nearest, name, tags, limit=limit, incoming=incoming, rules=rules)
    found = output.saved(graph, ask, why)
    terminal.show_result(found, partial(_nearest_lines, rules=rules, limit=limit), as_json)
    return 0 if found.nodes else terminal.NOT_CONNECTED


@command(kind=Question)
@click.argument("names", nargs=-1, required=True)
@why_option
@rule_options(AMONG)
@place_options
@result_file
@json_option
def among(
    names: tuple[str, ...],
    why: bool,
    rules: "Rules",
    place: Place,
    output: ResultFile,
    as_json: bool,
) -> int:
    """Find a small tree of links that joins 2 to 50 NAMES, whichever way the links run.

    It may not be the smallest. If some of them cannot be joined, the exit status is 1.

    \b
    Example:
      sixhop among Ann Bob Zoe -g people
    """
    graph = place.open()
    found = output.saved(graph, partial(graph.among, names, rules=rules), why)
    terminal.show_result(found, partial(_among_lines, rules=rules), as_json)
    return terminal.NOT_CONNECTED if found.unjoined else 0


def independent_lines(found: "IndependentPaths", rules: "Rules") -> Iterator[str]:
    source, target = (labelled(end, found.labels) for end in (found.source, found.target))
    for number, path in enumerate(found.paths):
        how = found.how[number] if found.how else None
        yield from path_lines(path, found.labels, how, bold=bool(found.why))
        yield from why_lines(found.why[number], how) if found.why else ()
    count = counted(len(found.paths), "independent path")
    if not found.paths:
        verdict = "No path" if found.exact else "Found no path"
        summary = f"{verdict} from {source} to {target}{_under(rules)}. "
    elif found.cut is None:
        summary = f"{count}. There may be more (see --limit). "
    else:
        every = "Every other route" if len(found.paths[0]) == 2 else "Every route"
        cut = _listed([labelled(name, found.labels) for name in found.cut], "or")
        yield f"{every} runs through {cut}." if cut else "There is no route but the direct link."
        summary = f"{count}, and no more{'' if found.exact else ' in this part'}{_under(rules)}. "
    yield last_line(summary, found, "more may exist")
    if found.note:
        yield found.note


def _nearest_lines(found: "Nearest", rules: "Rules", limit: int) -> Iterator[str]:
    for near in found.nodes:
        cost = "" if near.cost is None else f", cost {cost_text(near.cost)}"
        length = styled(f"  ({counted(near.distance, 'link')}{cost})", dim=True)
        yield line(styled(labelled(near.name, found.labels), bold=True), length)
        yield from (line("  ", text) for text in path_lines(near.path, found.labels, near.how))
        yield from why_lines(near.why, near.how) if near.why else ()
    yield from unmeasured_lines(found.unmeasured, rules, dim=bool(found.nodes))
    tagged, name = f"with the tag {_listed(found.tags, 'or')}", labelled(found.name, found.labels)
    way = f"can reach {name}" if found.incoming else f"can be reached from {name}"
    if rules.max_distance is not None:
        way += f" within {counted(rules.max_distance, 'link')}"
    if len(found.nodes) == limit:
        summary = f"The nearest {counted(limit, 'node')} {tagged} (see --limit). "
    else:
        some = f"Only {counted(len(found.nodes), 'node')}" if found.nodes else "No node"
        summary = f"{some} {tagged} {way}{_under(rules)}. "
    yield last_line(summary, found, "nearer ones may exist")
    if found.note:
        yield found.note


def _among_lines(found: "Among", rules: "Rules") -> Iterator[str]:
    for number, tie in enumerate(found.tree):
        yield from path_lines([tie.source, tie.target], found.labels, [tie], bold=bool(found.why))
        yield from why_lines([found.why[number]]) if found.why else ()
    yield from unmeasured_lines(found.unmeasured, rules, dim=not found.unjoined)
    unjoined = _listed([labelled(name, found.labels) for name in found.unjoined], "and")
    if found.tree:
        if unjoined:
            yield f"{unjoined} cannot be joined to this tree{_under(rules)}."
        joined = len(found.members) - len(found.unjoined)
        cost = "" if found.cost is None else f", at a cost of {cost_text(found.cost)}"
        summary = f"{joined} nodes joined by {counted(len(found.tree), 'link')}{cost}. "
        summary += f"A {better(rules, 'smaller')} tree may exist. "
    else:
        summary = f"No two of {unjoined} can be joined{_under(rules)}. "
    yield last_line(summary, found, "more links exist")


def _listed(names: list[str], word: str) -> str:
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _under(rules: "Rules") -> str:
    """What was not found may be there without the rules."""
    is_narrowed = rules.bans or rules.only_links or rules.links == "text"
    return " under these rules" if is_narrowed else ""
