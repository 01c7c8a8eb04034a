"""Measure distances on a thread of their own, so that searching overlaps with speaking HTTP.

Handing a thread one job takes about as long as a search. So this thread takes the pairs that are
waiting together, and searches them in one kernel call that does not hold the GIL.
"""

import asyncio
from itertools import groupby
from operator import attrgetter
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from sixhop.backends.compiled_search import Searcher

MAX_AT_ONCE = 16  # More would leave the event loop idle, with all its connections waiting here.


class _Job(NamedTuple):
    searcher: Searcher
    pair: tuple[int, int]
    result: asyncio.Future[int]


class Express:
    """Enter it on the event loop to start the thread."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()

    def __enter__(self) -> None:
        self._loop = asyncio.get_running_loop()
        Thread(target=self._work, daemon=True).start()

    def __exit__(self, *_error: object) -> None:
        self._jobs.put(None)

    def distance(self, searcher: Searcher, source: int, target: int) -> asyncio.Future[int]:
        self._jobs.put(_Job(searcher, (source, target), result := self._loop.create_future()))
        return result

    def _work(self) -> None:
        while all(taken := self._take()):
            for searcher, group in groupby(filter(None, taken), attrgetter("searcher")):
                jobs = [*group]
                outcome: list[int] | Exception
                try:
                    outcome = searcher.few_distances([job.pair for job in jobs])
                except Exception as error:
                    outcome = error
                self._loop.call_soon_threadsafe(_deliver, jobs, outcome)

    def _take(self) -> list[_Job | None]:
        first = self._jobs.get()
        return [first, *(self._jobs.get() for _ in range(min(self._jobs.qsize(), MAX_AT_ONCE - 1)))]


def _deliver(jobs: list[_Job], outcome: list[int] | Exception) -> None:
    for position, job in enumerate(jobs):
        if job.result.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.result.set_exception(outcome)
        else:
            job.result.set_result(outcome[position])
