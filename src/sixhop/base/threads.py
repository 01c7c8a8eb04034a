"""Run work on other threads: over the cores in bounded memory, or on an event loop."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from contextvars import copy_context
from threading import Event, Thread
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# Each import thread holds a block in memory, and beyond this many the disk is the limit.
IMPORT_THREADS = min(CORES, 8)


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int = IMPORT_THREADS
) -> Iterator[Result]:
    """Like `map`, on threads. Unlike `Executor.map`, it reads only a few items ahead.

    >>> list(ordered_map(abs, [-1, -2, 3]))
    [1, 2, 3]
    """
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, function, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def for_each(
    function: Callable[[Item], object], items: Iterable[Item], threads: int, stop: Event
) -> None:
    """Run long jobs on threads. The first error, or Ctrl-C, sets `stop` for the others to see."""
    pool = ThreadPoolExecutor(threads)
    try:
        for job in as_completed(
            [pool.submit(copy_context().run, function, item) for item in items]
        ):
            job.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def background_loop() -> Iterator["AbstractEventLoop"]:
    """A loop on a thread of its own works even where one is running already, as in a notebook."""
    import asyncio

    with closing(asyncio.new_event_loop()) as loop:
        thread = Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield loop
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
