"""Questions about the way between pages."""

import time
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response

from sixhop.base.typedefs import Json
from sixhop.query.answer import Answer, Distance, Distances
from sixhop.query.chains import Chain
from sixhop.query.features import Feature
from sixhop.query.layers import Layers
from sixhop.query.lookups import Suggestions
from sixhop.web import questions, replies
from sixhop.web.pools import Pool, pools
from sixhop.web.replies import json_response
from sixhop.web.routing import api_router
from sixhop.web.shelf import served
from sixhop.web.wording import with_notes_for_the_web

router = api_router("search")


@router.get("/path", responses=replies.of(Answer))
async def path(request: Request, ask: Annotated[questions.PathPage, Query()]) -> Response:
    """One page of the shortest paths, the most natural first, as `sixhop path --json` prints it.

    With `cost` or `strength` they are the best by that, with `costs`, and are not counted. `how`
    has each link's direction and rows. No path is an answer too, with status 200.
    The Server-Timing header has the time taken.
    """
    chosen = served(request, ask.graph)
    graph = chosen.able_to(Feature.WHY) if ask.why else chosen.searchable

    def search() -> Json:
        found = graph.answer(
            ask.source,
            ask.target,
            limit=ask.limit,
            offset=ask.offset,
            via=ask.via,
            rules=ask.rules(graph),
            why=ask.why,
            longer=ask.longer,
        ).to_json()
        return with_notes_for_the_web(found)

    return await timed(chosen.pool(request, ask.stops, ask), search)


@router.get("/distance", responses=replies.of(Distance))
async def distance(request: Request, ask: Annotated[questions.Between, Query()]) -> Response:
    """The number of links on a shortest path, or null. Past `max_distance`, `at_least`.

    With `cost` or `strength`, the links and the `cost` of the best path.
    """
    chosen = served(request, ask.graph)
    graph = chosen.searchable

    def search() -> Json:
        return Distance.of(graph, ask.stops, ask.rules(graph)).to_json()

    return await timed(chosen.pool(request, ask.stops, ask), search)


@router.get("/suggest", responses=replies.of(Suggestions))
async def suggest(request: Request, ask: Annotated[questions.Prefix, Query()]) -> Response:
    """Pages with a word of their name, redirect or label that starts so, whatever its accents."""
    chosen = served(request, ask.graph)
    find = partial(Suggestions.of, chosen.able_to(Feature.SUGGEST), ask.prefix, ask.limit)
    found = find() if chosen.file else await pools(request).suggest.run(find)
    return json_response(found.to_json())


@router.get("/layers", responses=replies.of(Layers))
async def layers(request: Request, ask: Annotated[questions.Layered, Query()]) -> Response:
    """All shortest paths as layers of pages and the links between them, trimmed for drawing.

    It refuses `cost` and `strength`, as the cheapest paths lie in no layers.
    """
    chosen = served(request, ask.graph)
    graph = chosen.searchable

    def search() -> Json:
        return graph.layers(
            ask.source, ask.target, width=ask.width, via=ask.via, rules=ask.rules(graph)
        ).to_json()

    return await timed(chosen.pool(request, ask.stops, ask), search)


@router.post("/batch", responses=replies.of(Distances))
async def batch(request: Request, ask: questions.PairList) -> Response:
    """The distance of each pair: -1 if the rules leave no path, -2 if a name is unknown.

    With `cost` or `strength`, `costs` has the totals of the same paths. It then takes at most 500
    pairs, and a pair counts once more for each required stop.
    """
    chosen = served(request, ask.graph)
    graph = chosen.searchable

    def measure() -> Json:
        return Distances.of(graph, ask.pairs, ask.via, ask.rules(graph)).to_json()

    return await timed(pools(request).bulk, measure)


@router.get("/first-link", responses=replies.of(Chain))
async def first_link(request: Request, ask: Annotated[questions.FirstLink, Query()]) -> Response:
    """The chain of first links from an article, as `sixhop first-link --json` prints it."""
    chosen = served(request, ask.graph)
    graph, names = chosen.able_to(Feature.FIRST_LINK), [ask.start, ask.until or ask.start]
    return await timed(
        chosen.pool(request, names),
        lambda: graph.first_link(ask.start, ask.until).to_json(),
    )


async def timed(pool: Pool, work: Callable[[], Json]) -> Response:
    def run() -> Response:
        start = time.perf_counter()
        response = json_response(work())
        taken = b"search;dur=%.3f" % (1000 * (time.perf_counter() - start))
        response.raw_headers.append((b"server-timing", taken))
        return response

    return await pool.run(run)
