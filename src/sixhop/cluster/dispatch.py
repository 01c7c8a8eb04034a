"""Which worker serves which shard, and one round trip to them.

A round is one `Client.run` for each worker, all at once, which takes a fraction of the time of a
task. Dask decides when a worker is lost. Its shards then go to the others, and the round is
repeated whole, which is safe because workers keep no state of a search.
"""

import asyncio
import pickle
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from concurrent.futures import CancelledError, wait
from typing import Any

from sixhop import budget
from sixhop.cluster.manifest import ShardLayout
from sixhop.cluster.worker import serve
from sixhop.tasks import POLL_SECONDS, ClusterError, DaskClient, live_workers

ATTEMPTS = 5


class Dispatcher:
    """`traffic` counts rounds, and the bytes of the messages both ways."""

    def __init__(self, client: DaskClient, layout: ShardLayout) -> None:
        self._client, self._layout = client, layout
        self.traffic: Counter[str] = Counter()
        self.holders: dict[int, str] = {}
        self._deal()

    def ask_all(self, method: str, *arguments: Any) -> list[Any]:
        return [*self.ask(method, dict.fromkeys(range(self._layout.parts), arguments)).values()]

    def ask(self, method: str, arguments: Mapping[int, tuple]) -> dict[int, Any]:
        """Call a method of each `Shard` with its own arguments. Return the results in order."""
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

    def _round(self, method: str, arguments: Mapping[int, tuple]) -> dict[int, Any]:
        shares: dict[str, dict[int, tuple]] = defaultdict(dict)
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

        if client.status != "running":
            raise ConnectionError("the client is closed")
        replies = asyncio.run_coroutine_threadsafe(send_all(), client.loop.asyncio_loop)
        try:
            while not wait([replies], POLL_SECONDS).done:
                if lost := messages.keys() - live_workers(client).keys():
                    raise ConnectionError(f"{min(lost)} has left the cluster")
            return replies.result()
        finally:
            replies.cancel()
