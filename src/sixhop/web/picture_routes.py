"""Answers as pictures, which the page shows and lets its user keep."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from sixhop.picture.diagram import Diagram
from sixhop.picture.layout import MIN_ROOM, USUAL_ROOM
from sixhop.picture.svg import draw
from sixhop.query.diagrams import diagrams_of
from sixhop.query.layers import diagrams_of_all
from sixhop.query.lookups import shown_names
from sixhop.query.searchable import Searchable
from sixhop.web import questions
from sixhop.web.group_routes import Group, GroupQuestion, Independent, NearestTagged
from sixhop.web.routing import api_router
from sixhop.web.shelf import served

MAX_PIXELS = 4000
router = api_router("search")


class Picture(Response):
    media_type = "image/svg+xml"


class Sized(BaseModel):
    pixels: int = Field(
        USUAL_ROOM,
        ge=MIN_ROOM,
        le=MAX_PIXELS,
        description="How wide the picture should be at most.",
    )


class PathPicture(Sized, questions.Between):
    limit: int | None = Field(
        None,
        ge=1,
        le=questions.MAX_PAGE_LENGTH,
        description="Draw the first so many paths. Default: all the shortest, or the one cheapest.",
    )


class NearestPicture(Sized, NearestTagged): ...


class IndependentPicture(Sized, Independent): ...


class GroupPicture(Sized, Group): ...


@router.get("/picture/path", response_class=Picture)
async def path_picture(request: Request, ask: Annotated[PathPicture, Query()]) -> Response:
    """The paths as SVG. The picture says how many it has no room for."""
    chosen = served(request, ask.graph)
    graph = chosen.searchable

    def drawn() -> Response:
        if (rules := ask.rules(graph)).measure or ask.limit:
            limit = ask.limit or 1
            answer = graph.answer(ask.source, ask.target, limit=limit, via=ask.via, rules=rules)
            return _picture(graph, diagrams_of(answer.sketch()), ask.pixels)
        directed = graph.info is None or graph.info.directed
        with graph.question() as backend:
            diagrams = diagrams_of_all(backend, ask.stops, rules, directed=directed)
            return _picture(graph, diagrams, ask.pixels)

    return await chosen.pool(request, ask.stops, ask).run(drawn)


@router.get("/picture/nearest", response_class=Picture)
async def nearest_picture(request: Request, ask: Annotated[NearestPicture, Query()]) -> Response:
    """The paths to the closest nodes with a tag, as SVG."""
    return await _drawn(request, ask, ask.pixels)


@router.get("/picture/independent", response_class=Picture)
async def independent_picture(
    request: Request, ask: Annotated[IndependentPicture, Query()]
) -> Response:
    """Paths that share no node but their ends, as SVG."""
    return await _drawn(request, ask, ask.pixels)


@router.get("/picture/among", response_class=Picture)
async def among_picture(request: Request, ask: Annotated[GroupPicture, Query()]) -> Response:
    """A small tree that joins the nodes, as SVG."""
    return await _drawn(request, ask, ask.pixels)


async def _drawn(request: Request, ask: GroupQuestion, pixels: int) -> Response:
    chosen = served(request, ask.graph)
    graph = chosen.searchable
    return await ask.pool(request, chosen).run(
        lambda: _picture(graph, diagrams_of(ask.answer(graph, why=False).sketch()), pixels)
    )


def _picture(graph: Searchable, diagrams: Iterable[Diagram], pixels: int) -> Response:
    """Name the nodes as the page does, which also tells them from namesakes that are not drawn."""

    def renamed(diagram: Diagram) -> Diagram:
        bare = (node for node in diagram.nodes if not node.text.endswith(f" [{node.name}]"))
        shown = shown_names(
            graph, {node.name: node.text for node in bare if node.text != node.name}
        )
        nodes = [replace(node, text=shown.get(node.name, node.text)) for node in diagram.nodes]
        return replace(diagram, nodes=nodes)

    return Picture(draw(map(renamed, diagrams), pixels))
