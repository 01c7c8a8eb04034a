"""Run work on the workers of a Dask client, without importing Dask and without ever hanging."""

import operator
import time
from collections import deque
from collections.abc import Callable, Collection, Coroutine, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from sixhop.base import progress
from sixhop.base.errors import OutsideError

DaskClient = Any  # A distributed.Client, or None.
Item = TypeVar("Item")
Result = TypeVar("Result")

POLL_SECONDS = 0.5
PATIENCE_SECONDS = 15  # For the scheduler to reply, and for a cluster to have any worker.
SILENT_SECONDS = 4  # Without a heartbeat, before the user is told of a worker.
FROZEN_SECONDS = 40  # Before it is dropped, which Dask would do only after 5 minutes.
TASKS_PER_THREAD = 2
LOST_SCHEDULER = "The cluster's scheduler is gone or does not answer. Check it, and run this again"


class ClusterError(OutsideError):
    """The cluster failed, and not the work."""


def live_workers(client: DaskClient) -> dict[str, int]:
    """Return the threads of each worker that the scheduler counts as alive."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while client.status == "running":
        try:
            if workers := client.nthreads(callback_timeout=PATIENCE_SECONDS):
                return workers
        except (OSError, CancelledError):
            break
        if time.monotonic() > deadline:
            raise ClusterError("The cluster has no workers. Start some with `dask worker`")
        time.sleep(POLL_SECONDS)
    raise ClusterError(LOST_SCHEDULER)


def awaited(
    client: DaskClient,
    work: Callable[[], Coroutine[None, None, Result]],
    workers: Collection[str] = (),
) -> Result:
    """Run `work` on the client's loop, watching the cluster. Losing one of `workers` ends it."""
    import asyncio

    if client.status != "running":
        raise ClusterError(LOST_SCHEDULER)
    outcome = asyncio.run_coroutine_threadsafe(work(), client.loop.asyncio_loop)
    checked, told = time.monotonic(), set[str]()
    try:
        while not wait([outcome], POLL_SECONDS).done:
            if time.monotonic() - checked > SILENT_SECONDS:
                checked = time.monotonic()
                for worker in _silent_workers(client) - told:
                    progress.say(f"Waiting for the worker {worker}, which does not answer")
                    told.add(worker)
            if lost := set(workers) - live_workers(client).keys():
                raise ConnectionError(f"{min(lost)} has left the cluster")
        return outcome.result()
    finally:
        outcome.cancel()


def _silent_workers(client: DaskClient) -> set[str]:
    """Return those whose heartbeat is late, and drop the frozen, whose work then goes to others."""
    late, frozen = SILENT_SECONDS, FROZEN_SECONDS

    async def on_scheduler(dask_scheduler: Any) -> list[str]:  # Nested, so that it travels whole.
        now = time.time()
        silences = {name: now - state.last_seen for name, state in dask_scheduler.workers.items()}
        for worker in (name for name, seconds in silences.items() if seconds > frozen):
            await dask_scheduler.remove_worker(worker, stimulus_id="sixhop-frozen")
        return [name for name, seconds in silences.items() if seconds > late]

    async def ask() -> list[str]:
        return await client.run_on_scheduler(on_scheduler)

    try:
        return set(client.sync(ask, callback_timeout=PATIENCE_SECONDS))
    except (OSError, CancelledError):
        raise ClusterError(LOST_SCHEDULER) from None


def map_on_cluster(
    client: DaskClient, function: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """Like `map`, as tasks, reading only a few items ahead. Dask reruns those that it loses."""
    ahead = TASKS_PER_THREAD * sum(live_workers(client).values())
    pending: deque[Future[Result]] = deque()  # Dask cancels the tasks that are dropped with this.
    for item in items:
        if client.status != "running":
            raise ClusterError(LOST_SCHEDULER)
        pending.append(client.submit(_call, function, _Sealed(item), pure=False))
        if len(pending) >= ahead:
            yield _result(client, pending.popleft())
    while pending:
        yield _result(client, pending.popleft())


class ClusterExecutor(ThreadPoolExecutor):
    """Unlike Dask's own executor, it fails when no workers are left instead of waiting for ever."""

    def __init__(self, client: DaskClient) -> None:
        self._client, self.threads = client, sum(live_workers(client).values())
        super().__init__(TASKS_PER_THREAD * self.threads)

    def submit(
        self, function: Callable[..., Result], /, *arguments: object, **options: object
    ) -> Future[Result]:
        return super().submit(self._run, partial(function, *arguments, **options))

    def _run(self, job: Callable[[], Result]) -> Result:
        try:
            return next(map_on_cluster(self._client, operator.call, [job]))
        except ClusterError as error:
            raise BrokenExecutor(str(error)) from error


def growing_chunks(items: Iterable[Item], each: int, largest: int) -> Iterator[list[Item]]:
    """Yield `each` chunks of every size, so that a short list too is spread over all workers.

    >>> list(growing_chunks(range(9), 2, 2))
    [[0], [1], [2, 3], [4, 5], [6, 7], [8]]
    """
    items, size, count = iter(items), 1, 0
    while chunk := list(islice(items, size)):
        yield chunk
        count += 1
        size = size if count % each else min(2 * size, largest)


class _Sealed(Generic[Item]):
    """Dask looks inside lists and tuples for tasks and keys, which a user's names may resemble."""

    def __init__(self, item: Item) -> None:
        self.item = item


def _call(function: Callable[[Item], Result], sealed: _Sealed[Item]) -> Result:
    return function(sealed.item)


def _result(client: DaskClient, future: Any) -> Any:
    async def fetch() -> Any:
        return await future

    try:
        return awaited(client, fetch)
    except CancelledError:
        raise ClusterError(LOST_SCHEDULER) from None
    except Exception as error:
        if type(error).__name__ != "KilledWorker":
            raise
        raise ClusterError(
            "One task ended several workers in turn, most likely by using up their memory"
        ) from error
