"""Run the app on a socket."""

import errno
import gc
import ipaddress
import os
import socket
import sys
import webbrowser
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

import uvicorn

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.query.features import Feature
from sixhop.race.rooms.room import new_secret
from sixhop.web.app import create_app
from sixhop.web.guard import LOOPBACK_NAMES
from sixhop.web.room_events import Rooms
from sixhop.web.shelf import Shelf
from sixhop.web.warming import start_warming

BACKLOG = 2048
GRACE_SECONDS = 2
# A thread that runs Python keeps the event loop waiting this long at each turn. The usual is 5 ms.
SWITCH_SECONDS = 0.0002
# A full collection stops every thread, and the many tuples of a huge DAG would set off several.
COLLECT_AFTER = 20_000, 20, 100


def serve(
    shelf: Shelf,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    allowed_hosts: Collection[str] = (),
    allowed_origins: Collection[str] = (),
    access_log: bool = False,
    page: str = "/",
    browse: bool = False,
    rooms_only: bool = False,
    rooms_file: Path | None = None,
) -> None:
    """Serve until interrupted. Port 0 is any free one. `page` is the address to announce."""
    given_key = os.environ.get("SIXHOP_HOST_KEY")
    key = (given_key or new_secret()) if rooms_only else None
    if rooms_only:
        shelf.get(None).able_to(Feature.RACE)
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        name = f"[{address}]" if ":" in address else address
        hosts = dict.fromkeys([*LOOPBACK_NAMES, name, *map(str.lower, (host, *allowed_hosts))])
        checked = allowed_hosts or ipaddress.ip_address(address).is_loopback
        app = create_app(
            shelf,
            hosts if checked else None,
            rooms_file=rooms_file,
            host_key=key,
            origins=allowed_origins,
            access_log=sys.stdout if access_log else None,
        )
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        url = f"http://{name}:{port}{page}"
        progress.say(f"Serving {', '.join(shelf.served)} at {url} (Ctrl-C stops)")
        if key:
            shown = "$SIXHOP_HOST_KEY" if given_key else key
            progress.say(f"Open rooms at {url}#key={shown} and keep this link from the players")
            url += f"#key={quote(key)}"
        if browse:
            webbrowser.open(url)
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.set_threshold(*COLLECT_AFTER)
        start_warming()
        _Server(config, app.state.rooms).run([listener])


class _Server(uvicorn.Server):
    """It ends the rooms' streams as it stops, where it would wait for them and then cancel them."""

    def __init__(self, config: uvicorn.Config, rooms: Rooms) -> None:
        super().__init__(config)
        self._rooms = rooms

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._rooms.hang_up()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port") from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
