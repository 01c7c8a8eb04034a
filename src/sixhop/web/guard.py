"""What is checked before any request is read, and the headers that every reply carries."""

from collections.abc import Collection
from http import HTTPStatus

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sixhop.web.errors import RefusalError

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
MAX_QUERY_BYTES, MAX_BODY_BYTES = 1 << 15, 1 << 21
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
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
    A reply that sets one of the headers itself keeps its own value.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app, self._hosts = app, hosts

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
        if headers.get(b"sec-fetch-site") == b"cross-site" and scope["path"].startswith("/api/"):
            message = "Other web sites may not call this API"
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


def _host_name(header: bytes) -> str:
    """
    >>> _host_name(b"LocalHost:8000"), _host_name(b"[::1]")
    ('localhost', '[::1]')
    """
    name, colon, port = header.rpartition(b":")
    return (name if colon and port.isdigit() else header).decode("latin-1").lower()
