"""Questions about the server and about whole graphs."""

from fastapi import APIRouter, Request, Response

from sixhop.web.errors import json_response
from sixhop.web.state import GraphName, served

router = APIRouter(prefix="/api")


@router.get("/health")
async def health() -> Response:
    """Say that the server is up."""
    return json_response({"status": "ok"})


@router.get("/info")
async def info(request: Request, graph: GraphName = None) -> Response:
    """What `sixhop info --json` says of a graph, what it `lacks`, and which `graphs` are served."""
    chosen = served(request, graph)
    names = {"name": chosen.name, "graphs": [*request.app.state.shelf.served]}
    return json_response(names | chosen.abilities.to_json())
