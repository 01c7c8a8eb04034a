"""The application: routes, the page, and the guard around both."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypedDict

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from sixhop.version import __version__
from sixhop.web import (
    graph_routes,
    map_routes,
    node_routes,
    race_routes,
    replies,
    search_routes,
    update_routes,
)
from sixhop.web.errors import Problem, handle_errors
from sixhop.web.guard import LOOPBACK_NAMES, Guard
from sixhop.web.pools import Pools
from sixhop.web.shelf import Shelf

STATIC = Path(__file__).with_name("static")
REFRESH_SECONDS = 0.5
ROUTERS = [
    search_routes.router,
    node_routes.router,
    race_routes.router,
    graph_routes.router,
    update_routes.router,
    map_routes.router,
]


def create_app(shelf: Shelf, hosts: Collection[str] | None = LOOPBACK_NAMES) -> FastAPI:
    """Return the ASGI app. `hosts` are the names that it answers to, or None for any."""
    app = FastAPI(
        title="sixhop",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages load scripts from a CDN.
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "What is wrong, and what to try."}},
        lifespan=_watching,
    )
    app.state.shelf, app.state.pools = shelf, Pools()
    app.add_api_route("/api/health", health, responses=replies.of(Health))
    for router in ROUTERS:
        app.include_router(router)
    app.add_api_route("/", _page, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may say otherwise.
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, hosts=hosts)
    handle_errors(app)
    return app


class Health(TypedDict):
    status: str


async def health() -> Response:
    """Say that the server is up."""
    return replies.json_response({"status": "ok"})


async def _page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


@asynccontextmanager
async def _watching(app: FastAPI) -> AsyncIterator[None]:
    async def watch() -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            with suppress(OSError):  # The folder may be back by the next look.
                await asyncio.to_thread(app.state.shelf.refresh)

    watcher = asyncio.create_task(watch())
    yield
    watcher.cancel()
