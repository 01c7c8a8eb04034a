"""Keep slow work off the event loop, and each kind of it out of the way of the others."""

import asyncio
import weakref
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from http import HTTPStatus
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from fastapi import Request

from sixhop.base.threads import CORES
from sixhop.web.errors import RefusalError

Value = TypeVar("Value")
Job = tuple[Callable[[], object], asyncio.Future]
MAX_WAITING = 256


class Pool:
    """A few threads, and a queue of limited length for them.

    AnyIO's threads cost a third of a request's time, and an executor's would hold up Ctrl-C.
    """

    def __init__(self, threads: int) -> None:
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._unstarted, self._places = threads, threads + MAX_WAITING

    async def run(self, work: Callable[[], Value]) -> Value:
        if not self._places:
            message = "Too many requests of this kind are waiting. Try again shortly"
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, "busy", message)
        if self._unstarted:
            self._unstarted -= 1
            Thread(target=_serve, args=[self._jobs], daemon=True).start()
            weakref.finalize(self, self._jobs.put, None)
        outcome: asyncio.Future[Value] = asyncio.get_running_loop().create_future()
        self._jobs.put((partial(copy_context().run, work), outcome))
        self._places -= 1
        try:
            return await outcome
        finally:
            self._places += 1


def _serve(jobs: SimpleQueue[Job | None]) -> None:
    while _do(jobs.get()):  # Between jobs it holds nothing, such as a graph that was replaced.
        pass


def _do(job: Job | None) -> bool:
    if job and not (outcome := job[1]).cancelled():
        try:
            settle = partial(outcome.set_result, job[0]())
        except StopIteration as error:  # A future refuses it, and its request would never end.
            settle = partial(outcome.set_exception, RuntimeError(repr(error)))
        except Exception as error:
            settle = partial(outcome.set_exception, error)
        with suppress(RuntimeError):  # The loop has closed.
            outcome.get_loop().call_soon_threadsafe(lambda: outcome.done() or settle())
    return job is not None


class Pools:
    def __init__(self) -> None:
        self.search = Pool(CORES + 1)  # Milliseconds, or seconds for a huge DAG.
        self.typos = Pool(1)  # A pass over all names, on all cores.
        self.scan = Pool(CORES + 1)  # Perhaps such a pass: new rules, or a race.
        self.choosing = Pool(1)  # Seconds: the first use of a link rule or a cost.
        self.measured = Pool(CORES)  # Cheapest paths, each many times the work of a shortest.
        self.bulk = Pool(2)  # Seconds: a batch, the data of a map, all first links.
        self.survey = Pool(1)  # Many passes over all links.
        self.remote = Pool(4)  # Searches that wait for a wiki or a cluster.
        self.lookup = Pool(4)  # Single questions to either.
        self.suggest = Pool(4)  # One for each key pressed, which must not hold up the rest.


def pools(request: Request) -> Pools:
    return request.app.state.pools
