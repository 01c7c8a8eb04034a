"""How soon a move shows, with many rooms racing at once."""

import asyncio
import gc
import json
import os
import random
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import click
import httpx2
import numpy as np

from benchmarks.measure import proc_field, report
from benchmarks.serve import server
from sixhop.base import home
from sixhop.race.rooms.round import COUNTDOWN_SECONDS

WARM_UP_SECONDS = 5


@dataclass
class Delays:
    """Seconds from the sending of a move until it is shown."""

    mover: list[float] = field(default_factory=list)
    screen: list[float] = field(default_factory=list)
    others: list[float] = field(default_factory=list)


class Party:
    """A room's players and its big screen, each with connections of its own, as browsers have."""

    def __init__(self, url: str, delays: Delays) -> None:
        self.url, self.delays = f"{url}/api/rooms", delays
        self.sent: dict[tuple[int, int], float] = {}  # By player, and the count of their clicks.

    def client(self, secret: str = "") -> httpx2.AsyncClient:
        return httpx2.AsyncClient(
            headers={"Sixhop-Secret": secret},
            timeout=None,
            trust_env=False,
            verify=False,  # This is plain HTTP, and loading certificates would hold up the players.
            limits=httpx2.Limits(max_keepalive_connections=0),  # The server may be closing one.
        )

    async def post(self, route: str, secret: str = "", **body: object) -> dict:
        async with self.client(secret) as client:
            return (await client.post(self.url + route, json=body)).raise_for_status().json()

    async def gather(self, players: int) -> None:
        code, self.host = (await self.post("")).values()
        self.url += f"/{code}"
        self.players = [await self.post("/players", name=str(n)) for n in range(players)]

    async def watch(self, secret: str, delays: list[float]) -> None:
        shown = {player["id"]: 0 for player in self.players}
        async with self.client(secret) as client:
            while True:
                async with client.stream("GET", f"{self.url}/events") as stream:
                    async for line in stream.raise_for_status().aiter_lines():
                        now = time.perf_counter()
                        for player in json.loads(line[6:])["room"]["players"] if line[1:] else ():
                            who, clicks = player["id"], (player["progress"] or {}).get("clicks", 0)
                            news = [(who, n + 1) for n in range(shown[who], clicks)]
                            delays += [now - self.sent[move] for move in news if move in self.sent]
                            shown[who] = clicks

    async def play(self, player: dict, pause: float, measured_from: float) -> None:
        """Click at random, or go back from a dead end, but never arrive."""
        chance, url = random.Random(player["secret"]), f"{self.url}/game"
        async with self.client(player["secret"]) as client:
            await asyncio.sleep(chance.uniform(0, pause))
            seat = (await client.get(url)).raise_for_status().json()
            while (position := seat["position"]) and not position["done"]:
                await asyncio.sleep(chance.expovariate(1 / pause))
                links = [link for link in position["links"] if link != position["goal"]]
                move = f"click:{chance.choice(links)}" if links else "back"
                if measured := (began := time.perf_counter()) >= measured_from:
                    self.sent[player["id"], position["clicks"] + 1] = began
                body = {"move": move, "round": 1, "after": seat["moves"]}
                seat = (await client.post(url, json=body)).raise_for_status().json()
                self.delays.mover += [time.perf_counter() - began] * measured


async def evening(url: str, rooms: int, players: int, pause: float, seconds: int) -> Delays:
    delays, tasks = Delays(), []
    parties = [Party(url, delays) for _ in range(rooms)]
    async with asyncio.TaskGroup() as group:
        for party in parties:
            await party.gather(players)
            await party.post("/round", party.host, seconds=3600)
            tasks.append(group.create_task(party.watch(party.host, delays.screen)))
            tasks += [group.create_task(party.watch("", delays.others)) for _ in party.players]
        await asyncio.sleep(COUNTDOWN_SECONDS)
        gc.disable()  # A collection here would stop all the players, as no real ones are stopped.
        measured_from = time.perf_counter() + WARM_UP_SECONDS
        for party in parties:
            tasks += [group.create_task(party.play(p, pause, measured_from)) for p in party.players]
        await asyncio.sleep(WARM_UP_SECONDS + seconds)
        for task in tasks:
            task.cancel()
    return delays


@click.command()
@click.argument("graph", type=click.Path(exists=True, path_type=Path))
@click.option("--rooms", "count", default=20, help="How many rooms.")
@click.option("--players", default=10, help="How many in each.")
@click.option("--pause", default=3.0, help="The mean seconds between a player's clicks.")
@click.option("--seconds", default=30, help="How long to measure.")
def rooms(graph: Path, count: int, players: int, pause: float, seconds: int) -> None:
    """Race in rooms on GRAPH, and time each move to its player, the big screen and the others."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("NUMBA_CACHE_DIR", str(home.cache_folder()))
        os.environ["SIXHOP_HOME"] = folder  # For the rooms' file.
        with server(graph) as (url, process):
            delays = asyncio.run(evening(url, count, players, pause, seconds))
            report("server", MB=proc_field(process, "status", "RssAnon") / 1000)
    for what, times in vars(delays).items():
        median, p99, most = 1000 * np.quantile(times, [0.5, 0.99, 1])
        report(f"shown to {what}", moves=len(times), median_ms=median, p99_ms=p99, max_ms=most)
