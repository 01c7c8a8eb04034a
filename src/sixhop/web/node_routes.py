"""Questions about one node and those around it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, TypedDict

from fastapi import Query, Request, Response
from pydantic import Field

from sixhop.analysis.node_lists import list_nodes, rank_nodes
from sixhop.base.rule_table import MAX_DISTANCE
from sixhop.query.features import Feature
from sixhop.query.lookups import TagList
from sixhop.query.neighbours import Details, Listing
from sixhop.query.searchable import Searchable
from sixhop.web import replies
from sixhop.web.pools import Pool, pools
from sixhop.web.questions import OfGraph, Prefix, Title, WithRules
from sixhop.web.replies import json_response
from sixhop.web.routing import api_router
from sixhop.web.shelf import served
from sixhop.web.wording import with_notes_for_the_web

USUAL_LISTED, MAX_LISTED, MAX_SKIPPED, MAX_DESCRIBED = 1000, 10_000, 1_000_000, 100

router = api_router("node")


class ListPage(WithRules):
    incoming: bool = Field(False, description="Follow links backwards.")
    offset: int = Field(0, ge=0, le=MAX_SKIPPED, description="How many nodes to skip.")
    limit: int = Field(USUAL_LISTED, ge=0, le=MAX_LISTED, description="How many to list.")


class Around(ListPage):
    name: Title
    within: int = Field(1, ge=0, le=MAX_DISTANCE, description="How many links to go.")


class Shared(ListPage):
    source: Title
    target: Title


class NodeQuery(WithRules):
    orphans: bool = Field(False, description="Only the nodes that nothing links to.")
    dead_ends: bool = Field(False, description="Only the nodes that link nowhere.")
    sort: Literal["links", "pagerank", "betweenness"] = "links"
    limit: int = Field(USUAL_LISTED, ge=0, le=MAX_LISTED, description="How many to list.")


class RankedNodes(TypedDict):
    """A node has `name`, `links_in` and `links_out`, and any `label` and score."""

    origin: str
    exact: bool
    samples: int | None
    count: int
    nodes: list[dict[str, object]]


class Named(OfGraph):
    name: list[Title] = Field(min_length=1, max_length=MAX_DESCRIBED)


class Nodes(TypedDict):
    nodes: list[Details]


@router.get("/links", responses=replies.of(Listing))
async def links(request: Request, ask: Annotated[Around, Query()]) -> Response:
    """The nodes within some links of one, nearest first, as `sixhop links --json` prints them."""
    chosen = served(request, ask.graph)
    graph = chosen.searchable
    is_wide = ask.within > 2 and chosen.file is not None  # It may reach the whole graph.
    pool = pools(request).bulk if is_wide else chosen.pool(request, [ask.name], ask)
    return await _listed(pool, graph, ask, partial(graph.list_within, ask.name, ask.within))


@router.get("/common", responses=replies.of(Listing))
async def common(request: Request, ask: Annotated[Shared, Query()]) -> Response:
    """The nodes that two both link to, as `sixhop common --json` prints them."""
    chosen = served(request, ask.graph)
    graph, ends = chosen.searchable, [ask.source, ask.target]
    listing = partial(graph.list_common, *ends)
    return await _listed(chosen.pool(request, ends, ask), graph, ask, listing)


@router.get("/node", responses=replies.of(Nodes))
async def node(request: Request, ask: Annotated[Named, Query()]) -> Response:
    """For each `name`, what `sixhop node --json` prints: its description, tags and links."""
    chosen = served(request, ask.graph)
    found = await chosen.pool(request, ask.name).run(
        lambda: [chosen.searchable.details(name).to_json() for name in ask.name]
    )
    return json_response({"nodes": found})


@router.get("/nodes", responses=replies.of(RankedNodes))
async def nodes(request: Request, ask: Annotated[NodeQuery, Query()]) -> Response:
    """The nodes that the rules allow, as `sixhop nodes --json` prints them."""
    chosen = served(request, ask.graph)
    graph = chosen.graph_for(Feature.STATISTICS)
    links = graph.info.link_set(ask.links)
    ranking = await chosen.remembered(
        (ask.sort, links), pools(request).survey, lambda: rank_nodes(graph, ask.sort, links)
    )
    found = await pools(request).bulk.run(
        lambda: list_nodes(
            graph,
            orphans=ask.orphans,
            dead_ends=ask.dead_ends,
            sort=ranking,
            limit=ask.limit,
            rules=ask.rules(graph),
        ).to_json()
    )
    return json_response(found)


@router.get("/tags", responses=replies.of(TagList))
async def tags(request: Request, ask: Annotated[Prefix, Query()]) -> Response:
    """The tags that start so, those of the most nodes first."""
    chosen = served(request, ask.graph)
    graph = chosen.able_to(Feature.TAGS)
    found = await chosen.pool(request, []).run(lambda: TagList.of(graph, ask.prefix, ask.limit))
    return json_response(found.to_json())


async def _listed(
    pool: Pool, graph: Searchable, ask: ListPage, listing: Callable[..., Listing]
) -> Response:
    page = partial(listing, incoming=ask.incoming, offset=ask.offset, limit=ask.limit)
    found = await pool.run(lambda: with_notes_for_the_web(page(rules=ask.rules(graph)).to_json()))
    return json_response(found)
