"""Questions about whole graphs."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sixhop.analysis import first_links
from sixhop.analysis.statistics import statistics as measure
from sixhop.web import questions
from sixhop.web.map_routes import has_map
from sixhop.web.replies import json_response
from sixhop.web.state import GraphName, pools, served

DIAMETER_SECONDS = 20
router = APIRouter(prefix="/api", tags=["graph"])


@router.get("/info")
async def info(request: Request, graph: GraphName = None) -> Response:
    """What `sixhop info --json` says of a graph, what it `lacks`, and which `graphs` are served."""
    chosen = served(request, graph)
    names = {"name": chosen.name, "graphs": [*request.app.state.shelf.served]}
    return json_response(names | chosen.abilities.to_json() | {"map": has_map(chosen.searchable)})


@router.get("/statistics")
async def statistics(request: Request, ask: Annotated[questions.OfLinks, Query()]) -> Response:
    """What `sixhop stats --json` prints. The first request for a large graph takes minutes."""
    chosen = served(request, ask.graph)
    graph = chosen.able_to("statistics")
    links = graph.info.link_set(ask.links)
    measured = await chosen.remembered(
        ("statistics", links),
        pools(request).survey,
        lambda: measure(graph, links=links, seconds=DIAMETER_SECONDS),
    )
    return json_response(measured.to_json())


@router.get("/roads")
async def roads(request: Request, graph: GraphName = None) -> Response:
    """Where the first links of all articles lead, as `sixhop first-link --json` prints it."""
    chosen = served(request, graph)
    wiki = chosen.able_to("roads")
    found = await chosen.remembered("roads", pools(request).bulk, lambda: first_links.roads(wiki))
    return json_response(found.to_json())
