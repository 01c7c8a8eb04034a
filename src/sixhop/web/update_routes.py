"""What differs between two of the graphs that are served. No route changes a graph."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Query, Request, Response

from sixhop.compare.difference import Difference, diff
from sixhop.web import replies
from sixhop.web.errors import RefusalError
from sixhop.web.pools import pools
from sixhop.web.routing import api_router
from sixhop.web.shelf import served

router = api_router("graph")
ServedName = Annotated[str, Query(min_length=1, max_length=255, description="A served graph.")]


@router.get("/diff", responses=replies.of(Difference))
async def difference(
    request: Request,
    old: ServedName,
    new: ServedName,
    limit: Annotated[int, Query(ge=0, le=1000, description="Examples of each kind.")] = 10,
) -> Response:
    """The nodes and links that came and went, as `sixhop diff --json` prints them."""
    before, after = (served(request, name).file for name in (old, new))
    if before is None or after is None:
        raise RefusalError(HTTPStatus.CONFLICT, "unavailable", "Only graph files can be compared")
    found = await pools(request).survey.run(lambda: diff(before, after, limit=limit))
    return replies.json_response(found.to_json())
