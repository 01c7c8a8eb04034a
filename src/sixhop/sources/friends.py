"""Search any function that lists someone's friends."""

import asyncio
import inspect
from collections.abc import AsyncIterable, Awaitable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial, wraps
from threading import Semaphore
from typing import Any, TypedDict, Unpack

from sixhop.backends.functions import Function, FunctionBackend, FunctionSource, Mapper
from sixhop.base.budget import Budget, awaited, current, metered
from sixhop.base.errors import InputError
from sixhop.base.threads import background_loop, ordered_map
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient, growing_chunks, live_workers, map_on_cluster
from sixhop.query.backend import Backend
from sixhop.query.paths import Path
from sixhop.query.rules import Rules
from sixhop.query.searchable import Searchable

ASYNC_CONCURRENCY = 8
CALLS_PER_TASK = 64


class FunctionGraph(Searchable):
    """The graph whose links a plain or async function gives. It may change between questions.

    - `get_friends` takes a name and returns the names that it links to.
    - `mutual` says that every link goes both ways, and `incoming` is a function for the links into
      a name. With either, a search meets in the middle and makes far fewer calls.
    - `batch_size` makes a function take a list of up to so many names, and return a dict of lists.
    - `concurrency` calls run at once: by default 8 if async, else 1, on the calling thread.
    - `budget` limits each question. By default nothing does.
    - `loop` runs async functions. By default a new one does.
    - `client` is a Dask client, whose workers run the functions, `concurrency` at once a task.

    >>> FunctionGraph(lambda number: [number + 1, 2 * number]).path(1, 10)
    [1, 2, 4, 5, 10]
    """

    def __init__(
        self,
        get_friends: Function,
        *,
        mutual: bool = False,
        incoming: Function | None = None,
        batch_size: int | None = None,
        concurrency: int | None = None,
        budget: Budget | None = None,
        loop: asyncio.AbstractEventLoop | None = None,
        client: DaskClient = None,
    ) -> None:
        if mutual and incoming:
            raise InputError(
                "Mutual links are their own incoming links: give mutual or incoming, not both"
            )
        if any(number is not None and number < 1 for number in (batch_size, concurrency)):
            raise InputError("batch_size and concurrency must be at least 1")
        self._functions = [
            get_friends,
            *([get_friends] if mutual else [incoming] if incoming else []),
        ]
        is_async = inspect.iscoroutinefunction(get_friends)
        self._threads = concurrency or (ASYNC_CONCURRENCY if is_async else 1)
        self._batch_size, self._loop, self._client, self.budget = batch_size, loop, client, budget

    @contextmanager
    def question(self, *, batch: bool = False) -> Iterator[Backend]:
        running = nullcontext(self._loop) if self._loop else background_loop()
        with running as loop, metered(self.budget) as meter:
            if self._client:
                mapper: Mapper = partial(_on_workers, self._client, self._threads)
                functions = self._functions
            else:
                # The two sides of the search each have calls under way, and share the limit.
                mapper, slots = _on_threads(self._threads), Semaphore(self._threads)
                blocking = {id(each): _blocking(each, loop, slots) for each in self._functions}
                functions = [blocking[id(each)] for each in self._functions]
            yield FunctionBackend(FunctionSource(functions, self._batch_size, mapper), meter)


class _Options(TypedDict, total=False):
    mutual: bool
    incoming: Function | None
    batch_size: int | None
    concurrency: int | None
    budget: Budget | None
    loop: asyncio.AbstractEventLoop | None
    client: DaskClient


def connect(
    source: Name,
    target: Name,
    get_friends: Function,
    *,
    via: Sequence[Name] = (),
    rules: Rules | None = None,
    **options: Unpack[_Options],
) -> Path | None:
    """Return a shortest path over the links that `get_friends` gives, or None.

    It is `FunctionGraph(get_friends, **options).path(source, target, via=via, rules=rules)`.

    >>> friends = {"ann": ["bob"], "bob": ["ann", "cy"], "cy": ["bob"]}
    >>> connect("ann", "cy", friends.get, mutual=True)
    ['ann', 'bob', 'cy']
    """
    return FunctionGraph(get_friends, **options).path(source, target, via=via, rules=rules)


def connect_many(
    source: Name,
    targets: Iterable[Name],
    get_friends: Function,
    *,
    rules: Rules | None = None,
    **options: Unpack[_Options],
) -> dict[Name, Path | None]:
    """Like `connect`, to each of `targets`. They share the search, and nobody is fetched twice.

    >>> friends = {"ann": ["bob"], "bob": ["ann", "cy"], "cy": ["bob"]}
    >>> connect_many("ann", ["bob", "cy"], friends.get, mutual=True, rules=Rules(max_distance=1))
    {'bob': ['ann', 'bob'], 'cy': None}
    """
    return FunctionGraph(get_friends, **options).path_to_each(source, targets, rules=rules)


async def connect_async(
    source: Name, target: Name, get_friends: Function, **options: Any
) -> Path | None:
    """Like `connect`, with async functions running on the caller's event loop."""
    loop = asyncio.get_running_loop()
    with awaited():
        return await asyncio.to_thread(connect, source, target, get_friends, loop=loop, **options)


def _on_threads(threads: int) -> Mapper:
    return map if threads == 1 else partial(ordered_map, threads=threads)


def _on_workers(
    client: DaskClient, threads: int, function: Function, arguments: Iterable[object]
) -> Iterator[object]:
    chunks = growing_chunks(arguments, sum(live_workers(client).values()), CALLS_PER_TASK)
    for results in map_on_cluster(client, partial(_call_each, threads, function), chunks):
        yield from results


def _call_each(threads: int, function: Function, arguments: list[object]) -> list[object]:
    with background_loop() as loop:
        return [*_on_threads(threads)(_blocking(function, loop, Semaphore(threads)), arguments)]


def _blocking(function: Function, loop: asyncio.AbstractEventLoop, slots: Semaphore) -> Function:
    async def settled(result: Awaitable[object] | AsyncIterable[object]) -> object:
        return (
            [item async for item in result] if isinstance(result, AsyncIterable) else await result
        )

    @wraps(function)
    def call(argument: object) -> object:
        with slots:
            current().check_time()  # It may have waited long for its turn.
            result = function(argument)
            if inspect.isawaitable(result) or inspect.isasyncgen(result):
                return asyncio.run_coroutine_threadsafe(settled(result), loop).result()
            return list(result) if inspect.isgenerator(result) else result

    return call
