"""The map's page, and the data that only that page asks for."""

from http import HTTPStatus
from importlib.util import find_spec
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from sixhop.atlas import bundle, cards, stored
from sixhop.atlas.maps import LAYOUTS, Map
from sixhop.graph import Graph
from sixhop.query.features import Feature
from sixhop.web import map_page
from sixhop.web.errors import RefusalError
from sixhop.web.guard import POLICY
from sixhop.web.pools import pools
from sixhop.web.questions import MAX_NAME_LENGTH
from sixhop.web.replies import json_response
from sixhop.web.shelf import GraphName, served

MAX_DRAWN_ON_REQUEST = 30_000  # Nodes. About ten seconds.
BINARY = "application/octet-stream"
Title = Annotated[str, Query(max_length=MAX_NAME_LENGTH)]

router = APIRouter(include_in_schema=False)


@router.get("/map")
async def page(request: Request, graph: GraphName = None) -> Response:
    site = served(request, graph).origin.site
    policy = POLICY.replace("img-src", map_page.image_policy(site))
    return FileResponse(map_page.PAGE, headers={"content-security-policy": policy})


@router.get("/map/deck.js")
async def deck() -> Response:
    return FileResponse(map_page.deck_script())


@router.get("/api/map/points")
async def points(request: Request, graph: GraphName = None, root: Title = "") -> Response:
    map_page.deck_script()  # The page can show this refusal, but not that of its script.
    drawn = await _map(request, graph)
    data = await pools(request).bulk.run(
        lambda: bundle.points_bundle(drawn, LAYOUTS[0], root or None, offline=False)
    )
    return Response(data, media_type=BINARY)


@router.get("/api/map/levels")
async def levels(request: Request, root: Title, graph: GraphName = None) -> Response:
    drawn = await _map(request, graph)
    data = await pools(request).bulk.run(lambda: bundle.levels_bundle(drawn, root))
    return Response(data, media_type=BINARY)


@router.get("/api/map/card")
async def card(request: Request, name: Title, graph: GraphName = None) -> Response:
    opened = served(request, graph).graph_for(Feature.MAP)

    def read() -> cards.Card:
        node = opened.numbered.names.node(name)
        return cards.cards(opened, np.array([node])).get(node, cards.Card())

    return json_response(await pools(request).search.run(read))


def has_map(graph: Graph | None) -> bool:
    if graph is None or not find_spec("pydeck"):
        return False
    return len(graph) <= MAX_DRAWN_ON_REQUEST or stored.may_be_stored(graph)


async def _map(request: Request, name: str | None) -> Map:
    """A request draws a map only of a small graph, and only once."""
    chosen = served(request, name)
    graph = chosen.graph_for(Feature.MAP)
    if found := await pools(request).bulk.run(lambda: stored.stored_map(graph)):
        return found
    if len(graph) > MAX_DRAWN_ON_REQUEST:
        message = f"{chosen.name} has no map yet. Run `sixhop map` on it once, then reload"
        raise RefusalError(HTTPStatus.CONFLICT, "no-map", message)
    return await chosen.remembered("map", pools(request).survey, lambda: stored.open_map(graph))
