"""Questions about the way between pages."""

import time
import warnings
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from sixhop.analysis.browsing import page_of_paths, picture_of_paths
from sixhop.web import questions
from sixhop.web.pools import Pool
from sixhop.web.replies import json_response
from sixhop.web.state import pool_for, pools, served

router = APIRouter(prefix="/api", tags=["search"])


@router.get("/path")
async def path(request: Request, ask: Annotated[questions.PathPage, Query()]) -> Response:
    """One page of the shortest paths, the most natural first, as `sixhop path --json` prints it.

    No path is an answer too, with status 200. The Server-Timing header has the time taken.
    """
    chosen, page = served(request, ask.graph), range(ask.offset, ask.offset + ask.limit)
    source = chosen.able_to("why") if ask.why else chosen.searchable
    return await _timed(
        pool_for(request, chosen, ask.stops, ask),
        lambda: page_of_paths(source, ask.stops, ask.rules(source), page, why=ask.why).to_json(),
    )


@router.get("/layers")
async def layers(request: Request, ask: Annotated[questions.Picture, Query()]) -> Response:
    """All shortest paths as layers of pages and the links between them, trimmed for drawing."""
    chosen = served(request, ask.graph)
    source = chosen.searchable
    return await _timed(
        pool_for(request, chosen, ask.stops, ask),
        lambda: picture_of_paths(source, ask.stops, ask.rules(source), ask.width).to_json(),
    )


@router.post("/batch")
async def batch(request: Request, ask: questions.Batch) -> Response:
    """The distance of each pair: -1 if there is no path, -2 if a name is unknown."""
    chosen = served(request, ask.graph)
    graph = chosen.able_to("batch")
    sources, targets = zip(*ask.pairs, strict=True)

    def measure() -> dict[str, Any]:
        found = graph.distances(sources, targets, via=ask.via, rules=ask.rules(graph))
        return {"distances": found.tolist(), **chosen.citation}

    return await _timed(pools(request).bulk, measure)


@router.get("/first-link")
async def first_link(request: Request, ask: Annotated[questions.FirstLink, Query()]) -> Response:
    """The chain of first links from an article, as `sixhop first-link --json` prints it."""
    chosen = served(request, ask.graph)
    source, names = chosen.able_to("first-link"), [ask.start, ask.until or ask.start]
    return await _timed(
        pool_for(request, chosen, names), lambda: source.first_link(ask.start, ask.until).to_json()
    )


async def _timed(pool: Pool, work: Callable[[], dict[str, Any]]) -> Response:
    def run() -> Response:
        start = time.perf_counter()
        response = json_response(work())
        response.headers["server-timing"] = f"search;dur={1000 * (time.perf_counter() - start):.3f}"
        return response

    return await pool.run(run)


# The reply to a batch marks each unknown name, so the library's warning would only fill the log.
warnings.filterwarnings("ignore", ".* pairs have an unknown or ambiguous name", module=__name__)
