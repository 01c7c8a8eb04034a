"""Choose what a command searches: a graph file, a live wiki, both, or shards on a cluster."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from sixhop.base.errors import InputError
from sixhop.cli.options import contact_option, gathered, graph_option
from sixhop.cli.usage import not_with, only_with

if TYPE_CHECKING:
    from sixhop.base.budget import Budget
    from sixhop.base.workers import DaskClient
    from sixhop.query.searchable import Searchable
    from sixhop.sources.wiki import Wiki

BUDGET_FLAGS = "--max-requests", "--max-seconds"


@dataclass(frozen=True)
class WikiAccess:
    """How a live wiki is asked, from `wiki_options`."""

    live: str | None
    contact: str | None
    max_requests: int
    max_seconds: float | None
    rate: float | None
    same_wiki: bool

    @property
    def budget(self) -> "Budget":
        from sixhop.base.budget import Budget

        return Budget(requests=self.max_requests or None, seconds=self.max_seconds)

    def wiki(self, cache: str | None, cache_hours: float = 0, graph: str | None = None) -> "Wiki":
        from sixhop.mediawiki.network.api import wiki_url
        from sixhop.sources.graph import Graph
        from sixhop.sources.wiki import Wiki

        return Wiki(
            str(self.live),
            contact=contact_for(wiki_url(str(self.live)), self.contact),
            graph=Graph.open(graph) if graph else None,
            budget=self.budget,
            per_minute=self.rate,
            cache=cache or os.environ.get("SIXHOP_CACHE"),
            cache_seconds=3600 * cache_hours,
            same_wiki=self.same_wiki,
        )


@dataclass(frozen=True)
class Access(WikiAccess):
    """How graphs are reached, from `access_options`."""

    cache: str | None
    cache_hours: float
    cluster: str | None

    def check(self, graphs: Sequence[str | None]) -> None:
        only_with("--live", self.live, "--contact", "--rate", "--cache", "--cache-hours")
        only_with("--live and -g", self.live and any(graphs), "--same-wiki")
        only_with("--live or --cluster", self.live or self.cluster, *BUDGET_FLAGS)
        not_with("--cache off", self.cache == "off", "--cache-hours")
        not_with("more than one -g", graphs[1:], "--live")
        if self.cluster and (self.live or not all(map(is_sharded, graphs))):
            raise click.UsageError(
                "Here --cluster needs -g with a folder of shards, which `sixhop shard` makes"
            )

    def open_all(self, graphs: Sequence[str | None]) -> list["Searchable"]:
        self.check(graphs)
        if self.live:
            return [self.wiki(self.cache, self.cache_hours, graphs[0])]
        client = join(self.cluster)
        return [open_graph(graph, client, self.budget) for graph in graphs]


@dataclass(frozen=True)
class Place(Access):
    graph: str | None

    def open(self) -> "Searchable":
        return self.open_all([self.graph])[0]


def join(cluster: str | None) -> "DaskClient":
    """Return a Dask client that lasts as long as the command, or None."""
    if cluster is None:
        return None
    from sixhop.cluster.connection import joined

    return click.get_current_context().with_resource(joined(cluster))


def is_sharded(graph: str | None) -> bool:
    """Only the workers need see a folder of shards, so it is whatever is not a graph file."""
    from sixhop.store import catalog

    with suppress(InputError):
        catalog.locate(graph)
        return False
    return bool(_chosen(graph))


def open_graph(
    graph: str | None, client: "DaskClient", budget: "Budget | None" = None
) -> "Searchable":
    if client and is_sharded(graph):
        from sixhop.sources.sharded_graph import ShardedGraph

        return ShardedGraph(_chosen(graph), client, budget)
    from sixhop.sources.graph import Graph
    from sixhop.store.catalog import SEARCHING_SHARDS

    if "://" in _chosen(graph):
        raise InputError(f"Only shards can lie at a URL. {SEARCHING_SHARDS}")
    return Graph.open(graph)


def _chosen(graph: str | None) -> str:
    return graph or os.environ.get("SIXHOP_GRAPH", "")


def contact_for(url: str, given: str | None) -> str | None:
    """Ask once for the contact that Wikimedia requires, if there is someone to ask."""
    from sixhop.mediawiki.network.contact import is_wikimedia, remember_contact, wikimedia_contact

    if is_wikimedia(url) and not wikimedia_contact(given) and sys.stdin.isatty():
        question = "Wikimedia requires a contact with each request. Your email address or URL"
        remember_contact(click.prompt(question, err=True))
    return given


cluster_option = click.option(
    "--cluster",
    metavar="ADDRESS|local",
    help="Work on the Dask cluster with this scheduler, or start one on this machine.",
)
rate_option = click.option(
    "--rate",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    help="Send up to N requests a minute. Default: 200, which is the most that Wikimedia allows.",
)
wiki_options = (
    click.option(
        "--same-wiki",
        is_flag=True,
        help="Take -g for a graph of the --live wiki, although its name or address differs.",
    ),
    contact_option,
    click.option(
        "--max-requests",
        type=click.IntRange(0),
        default=1000,
        metavar="N",
        help="Stop a question or an update after N requests. Default: 1000. 0 is no limit.",
    ),
    click.option(
        "--max-seconds",
        type=click.FloatRange(0),
        metavar="N",
        help="Stop a question or an update after N seconds. This works on shards too.",
    ),
    rate_option,
)
_access = (
    click.option(
        "--live",
        metavar="LANG|URL",
        help="Ask a live wiki. With -g, it is asked only for what the graph lacks.",
    ),
    *wiki_options,
    click.option(
        "--cache",
        metavar="FILE|URL|off",
        help="Cache in this SQLite file or redis:// URL. Default: SIXHOP_CACHE, else a file.",
    ),
    click.option(
        "--cache-hours",
        type=click.FloatRange(0, 1e6),
        default=0,
        metavar="N",
        help="Accept cached data this old, even if the wiki has changed since. Default: 0.",
    ),
    cluster_option,
)
access_options = gathered("access", Access, *_access)
place_options = gathered("place", Place, graph_option, *_access)
