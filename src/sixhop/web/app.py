"""The application: routes, the page, and the guard around both."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import TextIO, TypedDict

from fastapi import APIRouter, FastAPI, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from sixhop.base.version import __version__
from sixhop.query.features import Feature
from sixhop.race.rooms.house import House
from sixhop.race.rooms.store import RoomStore, usual_file
from sixhop.web import (
    graph_routes,
    group_routes,
    map_routes,
    node_routes,
    picture_routes,
    race_routes,
    replies,
    room_invitations,
    room_routes,
    rule_script,
    search_routes,
)
from sixhop.web.access_log import AccessLog
from sixhop.web.errors import Problem, RefusalError, handle_errors
from sixhop.web.guard import LOOPBACK_NAMES, Guard, exact_origin
from sixhop.web.pools import Pools
from sixhop.web.room_events import Rooms
from sixhop.web.shelf import Checked, Shelf

STATIC = Path(__file__).with_name("static")
REFRESH_SECONDS = 0.5
ROUTERS = [
    search_routes.router,
    group_routes.router,
    picture_routes.router,
    node_routes.router,
    race_routes.router,
    graph_routes.router,
    map_routes.router,
]
# All of those that `--rooms-only` leaves on. They tell names, and never a link or a distance.
NAMING_ROUTES = {"/api/info", "/api/name", "/api/suggest", "/api/tags", "/api/namesakes"}


def create_app(
    shelf: Shelf,
    hosts: Collection[str] | None = LOOPBACK_NAMES,
    *,
    rooms_file: Path | None = None,
    host_key: str | None = None,
    origins: Collection[str] = (),
    access_log: TextIO | None = None,
) -> FastAPI:
    """Return the ASGI app.

    - `hosts`: the names that it answers to, or None for any.
    - `rooms_file`: where rooms are kept. Default: rooms.sqlite in the data folder.
    - `host_key`: serve only rooms, and open one only for whoever has this key. Without that, a
      player could look the answer up as the host of a second room.
    - `origins`: other web sites whose pages may call the API, such as "https://app.example.org".
    - `access_log`: where to write a line for each request, such as `sys.stdout`.
    """
    origins = [*map(exact_origin, [origins] if isinstance(origins, str) else origins)]
    app = FastAPI(
        title="sixhop",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages load scripts from a CDN.
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "What is wrong, and what to try."}},
        lifespan=_lifespan,
        redirect_slashes=False,  # It would drop a prefix that a proxy has stripped.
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
    app.state.chores = Chores(shelf, app.state.rooms)
    app.add_middleware(_with_chores, app.state.chores)
    app.add_middleware(Guard, hosts=hosts, origins=origins)
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Content-Disposition", "Server-Timing"],
        )
    if access_log:
        app.add_middleware(AccessLog, access_log)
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


class Chores:
    """Taking up replaced graphs, and ending rounds on time."""

    def __init__(self, shelf: Shelf, rooms: Rooms) -> None:
        self._shelf, self._rooms = shelf, rooms
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        if all(task.done() for task in self._tasks):
            self._tasks = [*map(asyncio.create_task, (self._watch(), self._rooms.keep_time()))]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._rooms.house.store.close()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            with suppress(OSError):  # The folder may be back by the next look.
                await asyncio.to_thread(self._shelf.refresh)


def _with_chores(app: ASGIApp, chores: Chores) -> ASGIApp:
    """Any event starts them, since an app that is mounted in another gets none of its lifespan."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        chores.start()
        await app(scope, receive, send)

    return handle


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.chores.stop()
