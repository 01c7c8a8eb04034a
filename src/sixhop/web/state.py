"""What a route finds on the app that it belongs to."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Query, Request

from sixhop.graph import Graph
from sixhop.web.pools import Pool, Pools
from sixhop.web.questions import WithRules
from sixhop.web.shelf import Served

GraphName = Annotated[str | None, Query(max_length=255, description="Default: the first served.")]


def served(request: Request, graph: str | None) -> Served:
    return request.app.state.shelf.get(graph)


def pools(request: Request) -> Pools:
    return request.app.state.pools


def pool_for(
    request: Request, chosen: Served, names: Sequence[str], ruled: WithRules | None = None
) -> Pool:
    """A misspelt name and a ban may each take a pass over all names."""
    if not isinstance(graph := chosen.searchable, Graph):
        return pools(request).remote
    bans = ruled and (ruled.avoid or ruled.no or ruled.hubs)
    if any(name not in graph for name in (*names, *(ruled.avoid if ruled else ()))):
        return pools(request).typos
    return pools(request).scan if bans else pools(request).search
