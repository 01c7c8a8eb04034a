"""What is checked before any request is read, and the headers that every reply carries."""

from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus

from pydantic import HttpUrl, TypeAdapter, ValidationError
from starlette._utils import get_route_path  # The router's own, so that the two cannot disagree.
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sixhop.base.errors import InputError
from sixhop.web.errors import RefusalError

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
ANY_ORIGIN = "*"
MAX_QUERY_BYTES, MAX_BODY_BYTES = 1 << 15, 1 << 21
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
    " connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cache-control": b"no-cache",
}


class Guard:
    """`hosts` are the names that the Host header may give, or None for any.

    Checking them stops a web site from reaching the server by pointing its own name at loopback.
    `origins` are the other web sites that may call the API, as `exact_origin` spells them.
    A reply that sets one of the headers itself keeps its own value.
    """

    def __init__(
        self, app: ASGIApp, hosts: Collection[str] | None, origins: Collection[str]
    ) -> None:
        self._app, self._hosts, self._origins = app, hosts, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*(_HEADERS | dict(message["headers"])).items()]
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal.response() if refusal else self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> RefusalError | None:
        headers = dict(scope["headers"])
        if self._hosts is not None and _host_name(headers.get(b"host", b"")) not in self._hosts:
            message = f"This server answers only as {', '.join(self._hosts)}. See --allow-host"
            return RefusalError(HTTPStatus.BAD_REQUEST, "wrong-host", message)
        if (
            headers.get(b"sec-fetch-site") == b"cross-site"
            and get_route_path(scope).startswith("/api/")
            and ANY_ORIGIN not in self._origins
            and headers.get(b"origin", b"").decode("latin-1") not in self._origins
        ):
            message = "Other web sites may not call this API. See --allow-origin"
            return RefusalError(HTTPStatus.FORBIDDEN, "cross-site", message)
        if len(scope["query_string"]) > MAX_QUERY_BYTES:
            message = f"A query string has at most {MAX_QUERY_BYTES:,} bytes"
            return RefusalError(HTTPStatus.REQUEST_URI_TOO_LONG, "too-large", message)
        if b"transfer-encoding" in headers:
            message = "A request with a body must give its Content-Length"
            return RefusalError(HTTPStatus.LENGTH_REQUIRED, "length-required", message)
        if int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
            message = f"A body has at most {MAX_BODY_BYTES:,} bytes"
            return RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too-large", message)
        return None


def exact_origin(typed: str) -> str:
    """Spell an origin as browsers send it.

    >>> exact_origin("HTTPS://Bücher.example:443/"), exact_origin("http://[::1]:3000")
    ('https://xn--bcher-kva.example', 'http://[::1]:3000')
    """
    if typed == ANY_ORIGIN:
        return typed
    with suppress(ValidationError):
        url = TypeAdapter(HttpUrl).validate_python(typed)
        if url.path == "/" and not set("*@?#,") & set(typed):
            return str(url).removesuffix("/")
    raise InputError(
        f"{typed!r} is not an origin. Give a scheme, one host and perhaps a port, with no path,"
        " as in https://app.example.org or http://localhost:3000"
    )


def _host_name(header: bytes) -> str:
    """
    >>> _host_name(b"LocalHost:8000"), _host_name(b"[::1]")
    ('localhost', '[::1]')
    """
    name, colon, port = header.rpartition(b":")
    return (name if colon and port.isdigit() else header).decode("latin-1").lower()
