"""The command that crawls a live wiki."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sixhop.base.rule_table import CRAWL
from sixhop.cli import terminal
from sixhop.cli.help import command
from sixhop.cli.options import FILE, contact_option, json_option, rule_options
from sixhop.cli.places import cluster_option, contact_for, join, rate_option

if TYPE_CHECKING:
    from sixhop.crawl.result import Crawl
    from sixhop.query.rules import Rules

FAILURES_SHOWN = 10


@command()
@click.argument("start")
@click.option("--live", required=True, metavar="LANG|URL", help="Crawl this wiki.")
@click.option("-o", "--output", required=True, type=FILE, help="Write this graph file.")
@click.option(
    "--depth",
    type=click.IntRange(0),
    metavar="N",
    help="Fetch pages at most N links from START. Default: no limit.",
)
@click.option(
    "--max-pages",
    type=click.IntRange(0),
    default=1000,
    metavar="N",
    help="Stop at N pages, counting earlier runs. Default: 1000. 0 is no limit.",
)
@rule_options(CRAWL)
@rate_option
@contact_option
@cluster_option
@click.option(
    "--plot", type=FILE, metavar="FILE.svg", help="Draw discovered against processed pages."
)
@click.option(
    "--force", is_flag=True, help="Replace another graph or crawl, or edits, at the output."
)
@json_option
def crawl(
    start: str,
    live: str,
    output: Path,
    depth: int | None,
    max_pages: int,
    rules: "Rules",
    rate: float | None,
    contact: str | None,
    cluster: str | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Build a graph from the pages around START on a live wiki, nearest first.

    The graph is usable at any point. The same command resumes, also with higher limits.

    \b
    Example:
      sixhop crawl Philosophy --live en --depth 2 -o philosophy.hop
    """
    from sixhop.base.workers import ClusterExecutor
    from sixhop.crawl.coordinator import USUAL_AT_ONCE, crawl_wiki
    from sixhop.mediawiki.network.api import wiki_url
    from sixhop.sources.wiki import Wiki

    contact = contact_for(wiki_url(live), contact)
    executor = ClusterExecutor(join(cluster)) if cluster else None
    # The crawl's state remembers all that a cache would.
    with Wiki(live, contact=contact, per_minute=rate, cache="off") as wiki:
        result = crawl_wiki(
            wiki,
            start,
            output,
            depth=depth,
            max_pages=max_pages or None,
            rules=rules,
            plot=plot,
            executor=executor,
            at_once=executor.threads if executor else USUAL_AT_ONCE,
            force=force,
        )
    terminal.show_result(result, _summary, as_json)


def _summary(crawl: "Crawl") -> Iterator[str]:
    info = crawl.graph.info
    rows: list[tuple[object, object]] = [
        ("Origin", info.origin),
        ("File", crawl.graph.file),
        ("Processed", f"{len(crawl.processed):,} of {crawl.discovered:,} pages discovered"),
        ("Fetched now", f"{crawl.fetched:,}"),
        ("Links", f"{info.links:,}"),
    ]
    for counts in crawl.levels():
        pending = f", {counts['pending']:,} pending" if counts["pending"] else ""
        rows.append((f"Level {counts['level']}", f"{counts['processed']:,} processed{pending}"))
    for title, reason in islice(crawl.failed.items(), FAILURES_SHOWN):
        rows.append(("Failed", f"{title}: {reason}"))
    yield from terminal.table(rows)
    if crawl.failed:
        failed = terminal.counted(len(crawl.failed), "page")
        yield f"Still pending after failing: {failed}. The same command tries again."
    if len(crawl.pending) > len(crawl.failed):
        yield "A limit was reached. To go on, run it again with a higher --depth or --max-pages."
