"""Choose what a command searches: a graph file, a live wiki, or both."""

import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from sixhop.cli.options import contact_option, gathered, graph_option

if TYPE_CHECKING:
    from sixhop.graph import Graph
    from sixhop.live import Wiki


@dataclass(frozen=True)
class Place:
    graph: str | None
    live: str | None
    contact: str | None
    max_requests: int
    max_seconds: float | None
    rate: float | None
    cache: str | None
    cache_hours: float

    def open(self) -> "Graph | Wiki":
        from sixhop.graph import Graph

        return self.wiki(self.live) if self.live else Graph.open(self.graph)

    def wiki(self, live: str) -> "Wiki":
        from sixhop.budget import Budget
        from sixhop.graph import Graph
        from sixhop.live import Wiki
        from sixhop.wiki.api import wiki_url

        return Wiki(
            live,
            contact=contact_for(wiki_url(live), self.contact),
            graph=Graph.open(self.graph) if self.graph else None,
            budget=Budget(requests=self.max_requests or None, seconds=self.max_seconds),
            per_minute=self.rate,
            cache=self.cache or os.environ.get("SIXHOP_CACHE"),
            cache_seconds=3600 * self.cache_hours,
        )


def contact_for(url: str, given: str | None) -> str | None:
    """Ask once for the contact that Wikimedia requires, if there is someone to ask."""
    from sixhop.wiki.contact import find_contact, is_wikimedia, remember_contact

    if is_wikimedia(url) and not find_contact(given) and sys.stdin.isatty():
        question = "Wikimedia requires a contact with each request. Your email address or URL"
        remember_contact(click.prompt(question, err=True))
    return given


rate_option = click.option(
    "--rate",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    help="Requests a minute. Default, and Wikimedia's most: 200.",
)
place_options = gathered(
    "place",
    Place,
    graph_option,
    click.option(
        "--live",
        metavar="LANG|URL",
        help="Ask a live wiki. With -g, only for what the graph lacks.",
    ),
    contact_option,
    click.option(
        "--max-requests",
        type=click.IntRange(0),
        default=1000,
        metavar="N",
        help="Default: 1000. 0 is no limit.",
    ),
    click.option(
        "--max-seconds",
        type=click.FloatRange(0),
        metavar="N",
        help="A time limit for a live search.",
    ),
    rate_option,
    click.option(
        "--cache",
        metavar="FILE|URL|off",
        help="SQLite or redis://. Default: SIXHOP_CACHE, else a file.",
    ),
    click.option(
        "--cache-hours", type=click.FloatRange(0, 1e6), default=24, metavar="N", help="Default: 24."
    ),
)
