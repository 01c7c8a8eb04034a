"""A worker's job: make one request and read the page. It keeps no state, and never asks twice.

Retries and redirects are left to the coordinator's client, so that it paces every request.
"""

from functools import cache
from typing import NamedTuple

import httpx2

from sixhop.mediawiki.markup.html import Page, read_page
from sixhop.mediawiki.network.client import TryAgainError, connect, whole_body
from sixhop.mediawiki.site import Site

_HEADERS_THAT_MATTER = ("Location", "Retry-After")


class Job(NamedTuple):
    url: str
    agent: str
    site: Site


class Fetched(NamedTuple):
    status: int
    headers: dict[str, str]
    page: Page | None


def work(job: Job) -> Fetched:
    """The job, the reply and any error can all be pickled."""
    try:
        with _connections().stream("GET", job.url, headers={"User-Agent": job.agent}) as reply:
            body = whole_body(reply) if reply.is_success else None
    except httpx2.HTTPError as error:
        raise type(error)(str(error)) from None  # Without the request, which holds a stream.
    # A reply that states no length can be cut off without any error from HTTP.
    if body is not None and b"</html>" not in body:
        raise TryAgainError("the page is cut off")
    headers = {name: reply.headers[name] for name in _HEADERS_THAT_MATTER if name in reply.headers}
    page = None if body is None else read_page(body, job.site, job.url)
    return Fetched(reply.status_code, headers, page)


@cache
def _connections() -> httpx2.Client:
    return connect()
