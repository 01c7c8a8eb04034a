"""The command for statistics."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import click

from sixhop.base.typedefs import Name
from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import graph_option, json_option, links_option
from sixhop.cli.places import cluster_option, is_sharded, join
from sixhop.cli.terminal import heading, labelled, source_note
from sixhop.cli.usage import not_with

if TYPE_CHECKING:
    from sixhop.analysis.distribution import Distribution
    from sixhop.analysis.statistics import PageStatistics, Statistics
    from sixhop.analysis.structure import Components


@command()
@click.argument("page", metavar="[NODE]", required=False)
@graph_option
@cluster_option
@links_option
@click.option("--exact", is_flag=True, help="Measure every pair, however long that takes.")
@click.option(
    "--seconds",
    type=click.FloatRange(0),
    default=60,
    metavar="N",
    help="Spend this long on the diameter. Default: 60.",
)
@click.option(
    "--top",
    type=click.IntRange(0, 1000),
    default=10,
    metavar="N",
    help="Put N nodes in each list. Default: 10.",
)
@json_option
def stats(
    page: str | None,
    graph: str | None,
    cluster: str | None,
    links: str | None,
    exact: bool,
    seconds: float,
    top: int,
    as_json: bool,
) -> None:
    """Measure the whole graph, or the distances from one NODE.

    \b
    Examples:
      sixhop stats -g sample
      sixhop stats Philosophy -g sample
    """
    from sixhop.analysis.statistics import page_statistics, statistics
    from sixhop.sources.graph import Graph

    not_with("NODE", page is not None, "--cluster", "--seconds", "--top")
    if cluster and is_sharded(graph):
        raise click.UsageError("Statistics need a graph file, of which each worker has a copy")
    opened = Graph.open(graph)
    if page is None:
        result = statistics(
            opened, links=links, exact=exact, seconds=seconds, listed=top, client=join(cluster)
        )
        terminal.show_result(result, _graph_lines, as_json)
    else:
        terminal.show_result(page_statistics(opened, page, links=links), _page_lines, as_json)


def _graph_lines(stats: "Statistics") -> Iterator[str]:
    def ranking(title: str, values: Mapping[Name, float | str], form: str) -> Iterator[str]:
        if values:
            yield from heading(title)
            yield from terminal.table(
                [
                    (format(value, form), labelled(name, stats.labels))
                    for name, value in values.items()
                ]
            )

    def parts(found: "Components") -> str:
        return f"{found.count:,}; the largest has {found.largest:,} nodes"

    typical = f"{stats.outgoing.mean:,.1f} on average, median {stats.outgoing.median:g}"
    settled = stats.diameter == stats.diameter_at_most
    diameter = (
        stats.diameter
        if settled
        else f"{stats.diameter} to {stats.diameter_at_most:,} (out of time)"
    )
    yield from terminal.table(
        [
            ("Nodes", f"{stats.nodes:,}"),
            ("Links", f"{stats.links:,}; per node {typical}"),
            ("Orphans", f"{stats.orphans:,}"),
            ("Dead ends", f"{stats.dead_ends:,}"),
            ("Components", parts(stats.weak_components)),
            *([("Strong components", parts(stats.strong_components))] if stats.directed else []),
            *_distance_rows(stats.distances),
            ("Diameter", diameter),
            ("", " → ".join(labelled(name, stats.labels) for name in stats.diameter_path[:100])),
        ]
    )
    sampled = (
        ""
        if stats.distances.exact
        else f" (estimated from {stats.distances.samples:,} random targets)"
    )
    yield from heading(f"Pairs at each distance{sampled}")
    yield from terminal.histogram(stats.distances.histogram, 1)
    yield from heading("Nodes by incoming links" if stats.directed else "Nodes by links")
    yield from terminal.bar_chart(
        {_degree_range(digits): count for digits, count in enumerate(stats.incoming.histogram)}
    )
    yield from ranking("Most linked to", stats.incoming.top, ",")
    yield from ranking("Most links out", stats.outgoing.top if stats.directed else {}, ",")
    yield from ranking("PageRank", stats.pagerank, ".5f")
    closeness = {
        name: f"{value:.4f} ({stats.central[name]:.3f})" for name, value in stats.closeness.items()
    }
    central = "Most central" if stats.distances.exact else "Most central as judged from the sample"
    yield from ranking(f"{central}, by harmonic closeness (and mean distance)", closeness, "")
    yield from ("", source_note(stats.origin))


def _degree_range(digits: int) -> str:
    """
    >>> [*map(_degree_range, range(4))]
    ['0', '1', '2-3', '4-7']
    """
    return f"{2 ** (digits - 1):,}-{2**digits - 1:,}" if digits > 1 else str(digits)


def percent(share: float) -> str:
    """Add decimals rather than round to everything or to nothing.

    >>> percent(0.5), percent(1), percent(0.99984), percent(0.00002)
    ('50.0%', '100.0%', '99.98%', '0.002%')
    """
    gap = min(share, 1 - share)
    return f"{share:.{max(1, math.ceil(-math.log10(gap)) - 2) if gap else 1}%}"


def _distance_rows(distances: "Distribution") -> Iterator[tuple[str, str]]:
    about = "" if distances.exact else "about "
    yield "Pairs with a path", f"{about}{percent(distances.connected_share)}"
    if distances.mean is not None:
        interval = distances.mean_interval
        doubt = (
            f" (sampled; 95% interval {interval[0]:.2f} to {interval[1]:.2f})" if interval else ""
        )
        yield "Mean distance", f"{distances.mean:.{2 if interval else 4}f}{doubt}"
        yield "90% are within", f"{about}{distances.effective_diameter:.2f}"


def _page_lines(stats: "PageStatistics") -> Iterator[str]:
    page = labelled(stats.name, stats.labels)
    sides = [("reaches", stats.outward), ("is reached from", stats.inward)]
    for verb, reach in sides if stats.directed else sides[:1]:
        mean = f", in {reach.mean:.2f} links on average" if reach.mean else ""
        yield terminal.styled(
            f"{page} {verb} {reach.nodes:,} of {stats.nodes - 1:,} others{mean}", bold=True
        )
        yield from (*terminal.histogram(reach.histogram, 1), "")
    yield source_note(stats.origin)
