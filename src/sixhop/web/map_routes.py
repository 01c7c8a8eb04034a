"""The map's page, and the data that only that page asks for."""

from http import HTTPStatus
from importlib.util import find_spec
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from pydantic import Field

from sixhop.atlas import bundle, stored
from sixhop.atlas.maps import LAYOUTS, MAX_NODES, Map
from sixhop.query.features import Feature
from sixhop.sources.graph import Graph
from sixhop.web import map_page
from sixhop.web.errors import RefusalError
from sixhop.web.guard import POLICY
from sixhop.web.pools import pools
from sixhop.web.questions import MAX_ROUTE, OfGraph, OfName, Text
from sixhop.web.replies import json_response
from sixhop.web.routing import api_router
from sixhop.web.shelf import GraphName, served

MAX_DRAWN_ON_REQUEST = 30_000  # Nodes. About ten seconds.
BINARY = "application/octet-stream"

router, pages = api_router("map"), APIRouter(include_in_schema=False)
router.include_in_schema = False  # Their replies change with the page.


class Points(OfGraph):
    limit: int | None = Field(None, ge=1)


class Levels(OfGraph):
    root: Text
    size: int = Field(ge=1, le=MAX_NODES)


class Stops(OfGraph):
    path: list[Text] = Field(min_length=2, max_length=MAX_ROUTE)


@pages.get("/map")
async def page(request: Request, graph: GraphName = None) -> Response:
    try:
        site, status = served(request, graph).origin.site, int(HTTPStatus.OK)
    except RefusalError as refusal:  # The page gets the same refusal with its data, and shows it.
        site, status = None, refusal.status
    policy = POLICY.replace("img-src", map_page.image_policy(site))
    return FileResponse(map_page.PAGE, status, {"content-security-policy": policy})


@pages.get("/map/")
async def page_with_slash(request: Request) -> Response:
    """The page's addresses are relative, so that it works under any prefix."""
    return RedirectResponse(f"../map?{request.url.query}")


@pages.get("/map/deck.js")
async def deck() -> Response:
    return FileResponse(map_page.deck_script())


@router.get("/map/points")
async def points(request: Request, ask: Annotated[Points, Query()]) -> Response:
    map_page.deck_script()  # The page can show this refusal, but not that of its script.
    drawn = await _map(request, ask.graph, ask.limit)
    data = await pools(request).bulk.run(
        lambda: bundle.points_bundle(drawn, LAYOUTS[0], None, offline=False)
    )
    return Response(data, media_type=BINARY)


@router.get("/map/levels")
async def levels(request: Request, ask: Annotated[Levels, Query()]) -> Response:
    """The levels of the first `size` nodes."""
    opened = served(request, ask.graph).graph_for(Feature.MAP)
    data = await pools(request).bulk.run(
        lambda: bundle.levels_bundle(opened, min(ask.size, len(opened)), ask.root)
    )
    return Response(data, media_type=BINARY)


@router.get("/map/card")
async def card(request: Request, ask: Annotated[OfName, Query()]) -> Response:
    chosen = served(request, ask.graph)
    opened = chosen.graph_for(Feature.MAP)
    found = await chosen.pool(request, [ask.name]).run(lambda: bundle.card(opened, ask.name))
    return json_response(found)


@router.get("/map/path")
async def checked_path(request: Request, ask: Annotated[Stops, Query()]) -> Response:
    """The nodes that these names mean, if each links to the next."""
    chosen = served(request, ask.graph)
    opened = chosen.graph_for(Feature.MAP)
    found = await chosen.pool(request, ask.path).run(lambda: bundle.checked_path(opened, ask.path))
    return json_response(found)


def has_map(graph: Graph | None) -> bool:
    if graph is None or not find_spec("pydeck"):
        return False
    return len(graph) <= MAX_DRAWN_ON_REQUEST or stored.may_be_stored(graph)


async def _map(request: Request, name: str | None, limit: int | None) -> Map:
    """A request draws a map only of a small graph, and only once. `limit` picks a stored one."""
    chosen = served(request, name)
    graph = chosen.graph_for(Feature.MAP)
    is_large = len(graph) > MAX_DRAWN_ON_REQUEST
    found = await pools(request).bulk.run(lambda: stored.stored_map(graph, limit))
    if found and (is_large or len(found) in (limit, len(graph))):
        return found
    if is_large:
        origin = stored.outdated_origin(graph)
        lack = f"a map only of an older version, {origin}" if origin else "no map yet"
        message = f"{chosen.name} has {lack}. Run `sixhop map` on it once, then reload"
        raise RefusalError(HTTPStatus.CONFLICT, "no-map", message)
    return await chosen.remembered("map", pools(request).survey, lambda: stored.open_map(graph))
