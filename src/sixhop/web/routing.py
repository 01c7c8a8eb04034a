"""Routes whose parameters are one model, read in one step.

FastAPI would go through them one by one, which takes longer than most searches.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import get_origin, get_type_hints
from urllib.parse import parse_qs

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError

from sixhop.base.budget import awaited


def api_router(tag: str) -> APIRouter:
    return APIRouter(prefix="/api", tags=[tag], route_class=_Route)


class _Route(APIRoute):
    """Takes over a GET whose endpoint has just the parameters `request` and `ask`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[None, None, Response]]:
        hints, endpoint = get_type_hints(self.endpoint), self.endpoint
        if self.methods != {"GET"} or hints.keys() != {"request", "ask", "return"}:
            return super().get_route_handler()
        fields, validate = hints["ask"].model_fields, hints["ask"].model_validate
        lists = {name for name, field in fields.items() if get_origin(field.annotation) is list}

        async def handle(request: Request) -> Response:
            given = parse_qs(request.scope["query_string"].decode("latin-1"), True)
            for key, each in given.items():
                if len(each) > 1 and key in fields and key not in lists:
                    raise RequestValidationError([{"type": "repeated", "loc": [key], "msg": ""}])
            try:
                ask = validate(
                    {key: each if key in lists else each[0] for key, each in given.items()}
                )
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            reply = endpoint(request, ask)
            is_remote = request.app.state.shelf.has_remote
            return await (_while_wanted(request, reply) if is_remote else reply)

        return handle


async def _while_wanted(request: Request, reply: Coroutine[None, None, Response]) -> Response:
    """Once the client hangs up, its work leaves the queue, and a wiki is asked no more."""
    with awaited():
        work, left = asyncio.create_task(reply), asyncio.create_task(_leaving(request))
        await asyncio.wait([work, left], return_when=asyncio.FIRST_COMPLETED)
        left.cancel()
        return Response() if work.cancel() else work.result()


async def _leaving(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
