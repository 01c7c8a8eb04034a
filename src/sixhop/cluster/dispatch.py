"""Which worker serves which shard, and one round trip to them.

A round is one `Client.run` for each worker, all at once, which takes a fraction of the time of a
task. The shards of a worker that is lost or frozen go to the others, and the round is repeated
whole, which is safe because workers keep no state of a search.
"""

import asyncio
import pickle
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import CancelledError
from typing import Concatenate, ParamSpec, TypeVar

from sixhop.base import budget
from sixhop.base.workers import POLL_SECONDS, ClusterError, DaskClient, awaited, live_workers
from sixhop.cluster.manifest import ShardLayout
from sixhop.cluster.shard import Shard
from sixhop.cluster.worker import serve

ATTEMPTS = 5

Arguments = ParamSpec("Arguments")
Argument = TypeVar("Argument")
Result = TypeVar("Result")
Call = tuple[tuple[object, ...], Mapping[str, object]]


class Dispatcher:
    """`traffic` counts rounds, and the bytes of the messages both ways."""

    def __init__(self, client: DaskClient, layout: ShardLayout) -> None:
        self._client, self._layout = client, layout
        self.traffic: Counter[str] = Counter()
        self.holders: dict[int, str] = {}
        self._deal()

    def ask_all(
        self,
        method: Callable[Concatenate[Shard, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> list[Result]:
        """Call a method of every shard."""
        calls = dict.fromkeys(range(self._layout.parts), (arguments, options))
        return [*self._ask(method, calls).values()]

    def ask(
        self, method: Callable[[Shard, Argument], Result], arguments: Mapping[int, Argument]
    ) -> dict[int, Result]:
        """Call a method of some shards, each with its own argument."""
        return self._ask(method, {number: ((own,), {}) for number, own in arguments.items()})

    def _ask(
        self, method: Callable[..., Result], arguments: Mapping[int, Call]
    ) -> dict[int, Result]:
        budget.current().spend()
        for attempt in range(ATTEMPTS):
            try:
                results = self._round(method, arguments)
                return {number: results[number] for number in arguments}
            except (OSError, CancelledError) as error:
                cause = error
                time.sleep(attempt * POLL_SECONDS)  # The scheduler may not know yet.
                self._deal()
        raise ClusterError(
            f"Workers were lost {ATTEMPTS} times in one step, perhaps for lack of memory: {cause}"
        )

    def _deal(self) -> None:
        """Give each shard without a live holder to the worker that has the fewest."""
        load = dict.fromkeys(sorted(live_workers(self._client)), 0)
        holders = {number: worker for number, worker in self.holders.items() if worker in load}
        load.update(Counter(holders.values()))
        for number in range(self._layout.parts):
            if number not in holders:
                holders[number] = min(load, key=load.__getitem__)
                load[holders[number]] += 1
        self.holders = holders

    def _round(
        self, method: Callable[..., Result], arguments: Mapping[int, Call]
    ) -> dict[int, Result]:
        shares: dict[str, dict[int, Call]] = defaultdict(dict)
        for number, own in arguments.items():
            shares[self.holders[number]][number] = own
        messages = {
            worker: pickle.dumps((self._layout, method, share), pickle.HIGHEST_PROTOCOL)
            for worker, share in shares.items()
        }
        replies = self._exchange(messages)
        self.traffic.update(rounds=1, bytes=sum(map(len, [*messages.values(), *replies])))
        return {key: value for reply in replies for key, value in pickle.loads(reply).items()}

    def _exchange(self, messages: dict[str, bytes]) -> Collection[bytes]:
        client = self._client

        async def send(worker: str) -> bytes:
            return (await client.run(serve, messages[worker], workers=[worker]))[worker]

        async def send_all() -> Collection[bytes]:
            return await asyncio.gather(*map(send, messages))

        return awaited(client, send_all, messages)
