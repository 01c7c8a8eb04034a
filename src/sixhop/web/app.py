"""The application: routes, the page, and the guard around both."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import TypedDict

from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles

from sixhop.base.version import __version__
from sixhop.query.features import Feature
from sixhop.race.rooms.house import House
from sixhop.race.rooms.store import RoomStore, usual_file
from sixhop.web import (
    graph_routes,
    map_routes,
    node_routes,
    race_routes,
    replies,
    room_invitations,
    room_routes,
    rule_script,
    search_routes,
)
from sixhop.web.errors import Problem, RefusalError, handle_errors
from sixhop.web.guard import LOOPBACK_NAMES, Guard
from sixhop.web.pools import Pools
from sixhop.web.room_events import Rooms
from sixhop.web.shelf import Checked, Shelf

STATIC = Path(__file__).with_name("static")
REFRESH_SECONDS = 0.5
ROUTERS = [
    search_routes.router,
    node_routes.router,
    race_routes.router,
    graph_routes.router,
    map_routes.router,
]
# All of those that `--rooms-only` leaves on. They tell names, and never a link or a distance.
NAMING_ROUTES = {"/api/info", "/api/name", "/api/suggest", "/api/tags"}


def create_app(
    shelf: Shelf,
    hosts: Collection[str] | None = LOOPBACK_NAMES,
    *,
    rooms_file: Path | None = None,
    host_key: str | None = None,
) -> FastAPI:
    """Return the ASGI app.

    - `hosts`: the names that it answers to, or None for any.
    - `rooms_file`: where rooms are kept. Default: rooms.sqlite in the data folder.
    - `host_key`: serve only rooms, and open one only for whoever has this key. Without that, a
      player could look the answer up as the host of a second room.
    """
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
    store = RoomStore(rooms_file or usual_file())
    app.state.rooms = Rooms(House(store, lambda name: shelf.get(name).graph_for(Feature.RACE)))
    app.state.host_key, app.state.rooms_only = host_key, host_key is not None
    for router in ROUTERS:
        app.include_router(router if host_key is None else _without_solver(router))
    app.include_router(room_routes.router)
    app.include_router(room_invitations.router)
    app.include_router(room_invitations.pages)
    app.include_router(map_routes.pages)
    app.add_api_route("/", _page, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may say otherwise.
    app.add_api_route(f"/{rule_script.PATH}", _rule_table, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Checked)
    app.add_middleware(Guard, hosts=hosts)
    handle_errors(app)
    return app


def _without_solver(router: APIRouter) -> APIRouter:
    kept = APIRouter()
    for route in router.routes:
        if isinstance(route, APIRoute) and route.path in NAMING_ROUTES:
            kept.routes.append(route)
        elif isinstance(route, APIRoute):
            kept.add_api_route(route.path, _refuse, methods=route.methods, include_in_schema=False)
    return kept


async def _refuse() -> None:
    message = "This server hosts only rooms, so that nobody can look an answer up"
    raise RefusalError(HTTPStatus.FORBIDDEN, "rooms-only", message)


class Health(TypedDict):
    status: str


async def health() -> Response:
    """Say that the server is up."""
    return replies.json_response({"status": "ok"})


async def _page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


async def _rule_table() -> Response:
    return Response(rule_script.SOURCE, media_type="text/javascript")


@asynccontextmanager
async def _watching(app: FastAPI) -> AsyncIterator[None]:
    async def watch() -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            with suppress(OSError):  # The folder may be back by the next look.
                await asyncio.to_thread(app.state.shelf.refresh)

    tasks = [asyncio.create_task(work) for work in (watch(), app.state.rooms.keep_time())]
    yield
    for task in tasks:
        task.cancel()
    app.state.rooms.house.store.close()
