"""Questions about a graph: what it is, what a name means in it, its statistics and what changed."""

from functools import partial
from http import HTTPStatus
from typing import Annotated, TypedDict

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from sixhop.analysis import first_links
from sixhop.analysis.statistics import PageStatistics, Statistics, page_statistics
from sixhop.analysis.statistics import statistics as measure
from sixhop.compare.difference import Difference, diff
from sixhop.query.features import Feature
from sixhop.query.lookups import LinkValues, Meaning, Namesakes
from sixhop.web import questions, replies
from sixhop.web.errors import RefusalError
from sixhop.web.map_routes import has_map
from sixhop.web.pools import pools
from sixhop.web.replies import json_response
from sixhop.web.routing import api_router
from sixhop.web.shelf import served

SERVED_DIAMETER_SECONDS = 20
router = api_router("graph")


class About(TypedDict):
    """A graph file or shards add the other keys of `sixhop info --json`."""

    name: str
    graphs: list[str]
    origin: dict[str, object]
    lacks: dict[str, str]
    map: bool
    rooms_only: bool


class Versions(BaseModel, extra="forbid"):
    old: questions.Text = Field(description="A served graph.")
    new: questions.Text = Field(description="A served graph.")
    limit: int = Field(10, ge=0, le=1000, description="Examples of each kind.")


@router.get("/info", responses=replies.of(About))
async def info(request: Request, ask: Annotated[questions.OfGraph, Query()]) -> Response:
    """What `sixhop info --json` says of a graph, what it `lacks`, and which `graphs` are served."""
    chosen = served(request, ask.graph)
    names = {"name": chosen.name, "graphs": [*request.app.state.shelf.served]}
    counts = chosen.searchable.info
    described = counts.to_json() if counts else {"origin": chosen.origin.to_json()}
    offers = {"map": has_map(chosen.file), "rooms_only": request.app.state.rooms_only}
    return json_response(names | described | {"lacks": chosen.lacks} | offers)


@router.get("/name", responses=replies.of(Meaning))
async def meaning(request: Request, ask: Annotated[questions.OfName, Query()]) -> Response:
    """The exact name of the node that a name, a label, a redirect or a pasted URL means."""
    chosen = served(request, ask.graph)
    pool = chosen.pool(request, [ask.name]) if chosen.file else pools(request).lookup
    found = await pool.run(lambda: Meaning.of(chosen.searchable, ask.name))
    return json_response(found.to_json())


@router.post("/namesakes", responses=replies.of(Namesakes))
async def namesakes(request: Request, ask: questions.NameList) -> Response:
    """Which of some nodes share their label with another, and so need their name beside it."""
    chosen = served(request, ask.graph)
    pool = pools(request).search if chosen.file else pools(request).lookup
    found = await pool.run(lambda: Namesakes.of(chosen.searchable, ask.names))
    return json_response(found.to_json())


@router.get("/link-columns", responses=replies.of(LinkValues))
async def link_columns(request: Request, ask: Annotated[questions.OfGraph, Query()]) -> Response:
    """Each link column's kind, with its range or its commonest texts, to write link rules with."""
    chosen = served(request, ask.graph)
    read = partial(LinkValues.of, chosen.able_to(Feature.LINK_COLUMNS))
    found = await chosen.remembered("link-columns", pools(request).bulk, read)
    return json_response(found.to_json())


@router.get("/statistics", responses=replies.of(Statistics))
async def statistics(request: Request, ask: Annotated[questions.OfLinks, Query()]) -> Response:
    """What `sixhop stats --json` prints. The first request for a large graph takes minutes."""
    chosen = served(request, ask.graph)
    graph = chosen.graph_for(Feature.STATISTICS)
    links = graph.info.link_set(ask.links)
    measured = await chosen.remembered(
        ("statistics", links),
        pools(request).survey,
        lambda: measure(graph, links=links, seconds=SERVED_DIAMETER_SECONDS),
    )
    return json_response(measured.to_json())


@router.get("/statistics/page", responses=replies.of(PageStatistics))
async def of_page(request: Request, ask: Annotated[questions.OfPage, Query()]) -> Response:
    """How many others lie at each distance from a page, as `sixhop stats NODE --json` prints it."""
    graph = served(request, ask.graph).graph_for(Feature.STATISTICS)
    found = await pools(request).bulk.run(lambda: page_statistics(graph, ask.page, links=ask.links))
    return json_response(found.to_json())


@router.get("/roads", responses=replies.of(first_links.Roads))
async def roads(request: Request, ask: Annotated[questions.Until, Query()]) -> Response:
    """Where the first links of all articles lead, as `sixhop first-link --json` prints it."""
    chosen, pool = served(request, ask.graph), pools(request).bulk
    follow = partial(first_links.roads, chosen.graph_for(Feature.ROADS), ask.until)
    # Only the usual goal is remembered: every title might be asked for.
    found = await (pool.run(follow) if ask.until else chosen.remembered("roads", pool, follow))
    return json_response(found.to_json())


@router.get("/diff", responses=replies.of(Difference))
async def difference(request: Request, ask: Annotated[Versions, Query()]) -> Response:
    """The nodes and links that came and went, as `sixhop diff --json` prints them."""
    before, after = (served(request, name).file for name in (ask.old, ask.new))
    if before is None or after is None:
        raise RefusalError(HTTPStatus.CONFLICT, "unavailable", "Only graph files can be compared")
    found = await pools(request).survey.run(lambda: diff(before, after, limit=ask.limit))
    return json_response(found.to_json())
