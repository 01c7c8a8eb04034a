"""Search any function that lists someone's friends."""

import asyncio
import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from contextvars import ContextVar
from functools import partial, wraps
from threading import Event, Semaphore, Thread
from typing import Any

from sixhop.backends.functions import Function, FunctionSource, Mapper, lookalikes_of
from sixhop.budget import Budget
from sixhop.errors import InputError
from sixhop.query.paths import Path
from sixhop.query.rules import Rules, as_tuple
from sixhop.query.searchable import Explorer
from sixhop.tasks import DaskClient, growing_chunks, live_workers, map_on_cluster
from sixhop.threads import ordered_map

ASYNC_CONCURRENCY = 8
CALLS_PER_TASK = 64
_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


def connect(
    source: Any,
    target: Any,
    get_friends: Function,
    *,
    mutual: bool = False,
    incoming: Function | None = None,
    batch_size: int | None = None,
    concurrency: int | None = None,
    via: Sequence[Any] = (),
    rules: Rules | None = None,
    budget: Budget | None = None,
    loop: asyncio.AbstractEventLoop | None = None,
    client: DaskClient = None,
) -> Path | None:
    """Return a shortest path over the links that a plain or async function gives, or None.

    Only outgoing links are followed, unless they are `mutual` or a function lists the `incoming`
    ones; then the search meets in the middle and makes far fewer calls. With a `batch_size`, a
    function takes a list of names and returns a dict of lists. `concurrency` calls run at once: by
    default 8 if async, else 1, on the calling thread. Async functions run on `loop`, or a new one.
    With a Dask `client`, the functions run on its workers, `concurrency` at once in each task.

    >>> friends = {"ann": ["bob"], "bob": ["ann", "cy"], "cy": ["bob"]}
    >>> connect("ann", "cy", friends.get, mutual=True)
    ['ann', 'bob', 'cy']
    """
    if mutual and incoming:
        raise InputError(
            "Mutual links are their own incoming links: give mutual or incoming, not both"
        )
    if any(number is not None and number < 1 for number in (batch_size, concurrency)):
        raise InputError("batch_size and concurrency must be at least 1")
    functions = [get_friends, *([get_friends] if mutual else [incoming] if incoming else [])]
    threads = concurrency or (ASYNC_CONCURRENCY if inspect.iscoroutinefunction(get_friends) else 1)
    with nullcontext(loop) if loop else _background_loop() as running:
        if client:
            mapper: Mapper = partial(_on_workers, client, threads)
        else:
            # The two sides of the search each have calls under way, and share the limit.
            mapper, slots = _on_threads(threads), Semaphore(threads)
            functions = [_blocking(function, running, slots) for function in functions]
        stops = source, *as_tuple(via), target
        links = FunctionSource(functions, batch_size, mapper, lookalikes_of(stops))
        path = Explorer(links, budget).path(source, target, via=stops[1:-1], rules=rules)
    if path is None and links.mistaken:
        given, asked = links.mistaken
        raise InputError(
            f"{links.origin.name} gives {given!r}, not {asked!r}. Use one type of name"
        )
    return path


async def connect_async(
    source: Any, target: Any, get_friends: Function, **options: Any
) -> Path | None:
    """Like `connect`, with async functions running on the caller's event loop."""
    loop, token = asyncio.get_running_loop(), _abandoned.set(abandoned := Event())
    try:
        return await asyncio.to_thread(connect, source, target, get_friends, loop=loop, **options)
    finally:
        abandoned.set()  # Cancelling the wait does not stop the thread.
        _abandoned.reset(token)


def _on_threads(threads: int) -> Mapper:
    return map if threads == 1 else partial(ordered_map, threads=threads)


def _on_workers(
    client: DaskClient, threads: int, function: Function, arguments: Iterable[Any]
) -> Iterator[Any]:
    chunks = growing_chunks(arguments, sum(live_workers(client).values()), CALLS_PER_TASK)
    for results in map_on_cluster(client, partial(_call_each, threads, function), chunks):
        yield from results


def _call_each(threads: int, function: Function, arguments: list[Any]) -> list[Any]:
    with _background_loop() as loop:
        return [*_on_threads(threads)(_blocking(function, loop, Semaphore(threads)), arguments)]


def _blocking(function: Function, loop: asyncio.AbstractEventLoop, slots: Semaphore) -> Function:
    async def settled(result: Any) -> Any:
        return [item async for item in result] if inspect.isasyncgen(result) else await result

    @wraps(function)
    def call(argument: Any) -> Any:
        with slots:
            if (abandoned := _abandoned.get()) and abandoned.is_set():
                raise asyncio.CancelledError
            result = function(argument)
            if inspect.isawaitable(result) or inspect.isasyncgen(result):
                return asyncio.run_coroutine_threadsafe(settled(result), loop).result()
            return list(result) if inspect.isgenerator(result) else result

    return call


@contextmanager
def _background_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """A loop on a thread of its own works even where one is running already, as in a notebook."""
    with closing(asyncio.new_event_loop()) as loop:
        thread = Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield loop
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
