"""Keep slow work off the event loop, and each kind of it out of the way of the others."""

from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Request

from sixhop.threads import CORES
from sixhop.web.errors import RefusalError

Result = TypeVar("Result")
MAX_WAITING = 256


class Pool:
    """A few threads, and a queue of limited length for them."""

    def __init__(self, threads: int) -> None:
        self._limiter, self._places = CapacityLimiter(threads), threads + MAX_WAITING

    async def run(self, work: Callable[[], Result]) -> Result:
        if not self._places:
            message = "Too many requests of this kind are waiting. Try again shortly"
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, "busy", message)
        self._places -= 1
        try:
            return await to_thread.run_sync(work, limiter=self._limiter, abandon_on_cancel=True)
        finally:
            self._places += 1


class Pools:
    def __init__(self) -> None:
        self.search = Pool(2 * CORES + 2)  # Milliseconds, or seconds for a huge DAG.
        self.typos = Pool(1)  # A pass over all names, on all cores.
        self.scan = Pool(CORES + 1)  # Perhaps such a pass: new rules, or a race.
        self.bulk = Pool(2)  # Seconds: a batch, the data of a map, all first links.
        self.survey = Pool(1)  # Many passes over all links.
        self.remote = Pool(4)  # Searches that wait for a wiki or a cluster.
        self.lookup = Pool(4)  # Single questions to either.


def pools(request: Request) -> Pools:
    return request.app.state.pools
