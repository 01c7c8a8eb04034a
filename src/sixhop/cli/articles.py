"""Commands that read or write out the articles."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.cli import terminal
from sixhop.cli.help import Question, command
from sixhop.cli.options import FILE, force_option, graph_option, json_option, links_option
from sixhop.cli.places import Place, place_options
from sixhop.cli.statistics import percent
from sixhop.cli.terminal import counted, heading, source_note

if TYPE_CHECKING:
    from sixhop.analysis.first_links import Roads
    from sixhop.query.chains import Chain

CUT_SHORT = "chains may end early"
SKIPPED = "Links in italics or parentheses are skipped."


@command("first-link", kind=Question)
@click.argument("start", required=False)
@click.option(
    "--until",
    metavar="TITLE",
    help="Stop at this article. Default: the wiki's article on philosophy.",
)
@place_options
@json_option
def first_link(start: str | None, place: Place, until: str | None, as_json: bool) -> None:
    """Follow first links from START to Philosophy, or without START report on the whole wiki.

    Links in italics or parentheses are skipped.

    \b
    Example:
      sixhop first-link Zebra -g sample
    """
    from sixhop.sources.graph import Graph

    if start is not None:
        terminal.show_result(place.open().first_link(start, until), _chain_lines, as_json)
    elif place.live or place.cluster:
        raise click.UsageError(
            "A whole wiki is too much to ask of --live or --cluster. Give an article to start from"
        )
    else:
        from sixhop.analysis.first_links import roads

        place.check([place.graph])
        terminal.show_result(roads(Graph.open(place.graph), until), _roads_lines, as_json)


def _chain_lines(chain: "Chain") -> Iterator[str]:
    last, length = chain.chain[-1], counted(len(chain.chain) - 1, "link")
    endings = {
        "arrived": f"Arrived after {length}.",
        "loop": f"A loop: {last} leads back to {chain.loops_to}.",
        "dead end": f"A dead end: {last} has no first link.",
        "missing page": f"The chain leaves the graph, which lacks {last}.",
    }
    yield terminal.styled(" → ".join(chain.chain), bold=True)
    yield terminal.line(endings[chain.ending], " ", source_note(chain.origin, CUT_SHORT))
    yield SKIPPED


def _roads_lines(roads: "Roads") -> Iterator[str]:
    articles, endings = counted(roads.articles, "article"), dict(roads.endings)
    if roads.has_goal:
        yield f"{percent(roads.share)} of {articles} lead to {roads.goal}."
    else:
        yield f"This graph has no article “{roads.goal}”. Choose another goal with --until."
        yield f"Without a goal, the chains of its {articles} end like this:"
        del endings["arrived"]
    yield from terminal.table([(ending, f"{count:,}") for ending, count in endings.items()])
    if roads.longest is not None:
        yield from heading(
            f"Links to arrive: {roads.mean_length:.1f} on average, most from “{roads.longest}”"
        )
        yield from terminal.histogram(roads.lengths)
    if roads.loops:
        yield from heading("The loops in which most chains end")
        yield from terminal.table(
            [(f"{loop.articles:,}", " → ".join(map(str, loop.members))) for loop in roads.loops]
        )
    for title, counts in (
        ("The dead ends at which most chains stop", roads.dead_ends),
        ("The articles that most chains pass through", roads.funnels),
    ):
        if counts:
            yield from heading(title)
            yield from terminal.table([(f"{count:,}", name) for name, count in counts.items()])
    yield from ("", SKIPPED, source_note(roads.origin, CUT_SHORT))


@command()
@click.argument("file", type=FILE)
@graph_option
@links_option
@click.option("--articles", is_flag=True, help="Write a row for each node, not for each link.")
@click.option("--text", is_flag=True, help="Write the articles with their plain text.")
@force_option
def export(
    file: Path, graph: str | None, links: str | None, articles: bool, text: bool, force: bool
) -> None:
    """Write the links or the nodes to FILE: .csv, .tsv, .json, .jsonl, .parquet or .graphml.

    Add .gz, .bz2, .xz or .zst to compress it.

    \b
    Examples:
      sixhop export links.csv.gz -g sample
      sixhop export articles.parquet --articles --text -g sample
    """
    from sixhop.export.files import export_graph
    from sixhop.sources.graph import Graph

    opened = Graph.open(graph)
    export_graph(opened, file, links=links, articles=articles, text=text, overwrite=force)
    terminal.tell(f"Wrote {file}, from {opened.info.origin}.")
