"""Run the app on a socket."""

import errno
import gc
import ipaddress
import socket
import sys
import webbrowser
from collections.abc import Collection

import uvicorn

from sixhop import progress
from sixhop.errors import InputError
from sixhop.web.app import create_app
from sixhop.web.guard import LOOPBACK_NAMES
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
    page: str = "/",
    browse: bool = False,
) -> None:
    """Serve until interrupted. Port 0 is any free one. `page` is the address to announce."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        name = f"[{address}]" if ":" in address else address
        hosts = dict.fromkeys([*LOOPBACK_NAMES, name, *map(str.lower, (host, *allowed_hosts))])
        checked = allowed_hosts or ipaddress.ip_address(address).is_loopback
        config = uvicorn.Config(
            create_app(shelf, hosts if checked else None),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        url = f"http://{name}:{port}{page}"
        progress.say(f"Serving {', '.join(shelf.served)} at {url} (Ctrl-C stops)")
        if browse:
            webbrowser.open(url)
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.set_threshold(*COLLECT_AFTER)
        start_warming()
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port") from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
