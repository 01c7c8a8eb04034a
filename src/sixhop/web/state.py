"""What a route finds on the app that it belongs to."""

from typing import Annotated

from fastapi import Query, Request

from sixhop.web.lanes import Lanes
from sixhop.web.shelf import Served

GraphName = Annotated[str | None, Query(max_length=255, description="Default: the first served.")]


def served(request: Request, graph: str | None) -> Served:
    return request.app.state.shelf.get(graph)


def lanes(request: Request) -> Lanes:
    return request.app.state.lanes
