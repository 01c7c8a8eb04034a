"""Questions about whole graphs."""

from importlib.util import find_spec
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sixhop.analysis import first_links
from sixhop.analysis.abilities import Searchable
from sixhop.analysis.statistics import statistics as measure
from sixhop.atlas.stored import may_be_stored
from sixhop.graph import Graph
from sixhop.web import questions
from sixhop.web.errors import json_response
from sixhop.web.map_routes import MAX_DRAWN_ON_REQUEST
from sixhop.web.state import GraphName, lanes, served

DIAMETER_SECONDS = 20
router = APIRouter(prefix="/api", tags=["graph"])


@router.get("/info")
async def info(request: Request, graph: GraphName = None) -> Response:
    """What `sixhop info --json` says of a graph, what it `lacks`, and which `graphs` are served."""
    chosen = served(request, graph)
    names = {"name": chosen.name, "graphs": [*request.app.state.shelf.served]}
    has_map = _has_map(chosen.searchable)
    return json_response(names | chosen.abilities.to_json() | {"map": has_map})


def _has_map(graph: Searchable) -> bool:
    if not isinstance(graph, Graph) or not find_spec("pydeck"):
        return False
    return len(graph) <= MAX_DRAWN_ON_REQUEST or may_be_stored(graph)


@router.get("/statistics")
async def statistics(request: Request, ask: Annotated[questions.OfLinks, Query()]) -> Response:
    """What `sixhop stats --json` prints. The first request for a large graph takes minutes."""
    chosen = served(request, ask.graph)
    graph = chosen.able_to("statistics")
    links = graph.info.link_set(ask.links)
    measured = await chosen.remembered(
        ("statistics", links),
        lanes(request).survey,
        lambda: measure(graph, links=links, seconds=DIAMETER_SECONDS),
    )
    return json_response(measured.to_json())


@router.get("/roads")
async def roads(request: Request, graph: GraphName = None) -> Response:
    """Where the first links of all articles lead, as `sixhop first-link --json` prints it."""
    chosen = served(request, graph)
    wiki = chosen.able_to("roads")
    found = await chosen.remembered("roads", lanes(request).bulk, lambda: first_links.roads(wiki))
    return json_response(found.to_json())
