"""A line for each request, with nothing in it that the client chose but the method."""

import time
from contextlib import suppress
from http import HTTPStatus
from typing import TextIO

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class AccessLog:
    """It names the route and not the address, in which a room's code or a question may stand."""

    def __init__(self, app: ASGIApp, output: TextIO) -> None:
        self._app, self._output = app, output

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status, start = int(HTTPStatus.INTERNAL_SERVER_ERROR), time.perf_counter()

        async def send_noted(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_noted)
        finally:
            now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            client = (scope.get("client") or ["-"])[0]
            route = getattr(scope.get("route"), "path", "-")
            taken = f"{1000 * (time.perf_counter() - start):.1f}ms"
            with suppress(OSError):  # A full disk or a closed pipe must not stop the answers.
                self._output.write(f"{now} {client} {scope['method']} {route} {status} {taken}\n")
                self._output.flush()
