"""Tell everyone in a room of each change, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple

from pydantic_core import to_json

from sixhop.base.errors import SixhopError
from sixhop.base.threads import CORES
from sixhop.race.rooms.house import House
from sixhop.race.rooms.room import Room, RoomError
from sixhop.race.rooms.views import view
from sixhop.web.errors import RefusalError
from sixhop.web.pools import Pool, Value

TICK_SECONDS, HEARTBEAT_SECONDS = 0.1, 5
STREAM_SECONDS = 60  # An ASGI server that is told to stop waits for its streams.
SWEEP_SECONDS = 3600
MAX_STREAMS = 200  # Of one room.
STATUSES = {
    "unknown-room": HTTPStatus.NOT_FOUND,
    "wrong-secret": HTTPStatus.FORBIDDEN,
    "storage": HTTPStatus.FAILED_DEPENDENCY,
}


class News(NamedTuple):
    """A room as JSON, for everyone and for the host, and when time alone will change it."""

    public: bytes
    private: bytes
    due: float
    racing: bool

    @classmethod
    def of(cls, room: Room) -> "News":
        due = room.heat.round.ends if room.heat else room.record.kept_until
        return cls(to_json(view(room, False)), to_json(view(room, True)), due, bool(room.heat))


@dataclass
class Channel:
    news: News
    streams: int = 0
    closed: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Rooms:
    """The house as the event loop uses it. A change is encoded once, however many watch."""

    def __init__(self, house: House) -> None:
        self.house, self._pool = house, Pool(CORES + 2)
        self._channels: dict[str, Channel] = {}

    async def run(self, work: Callable[[], Value]) -> Value:
        try:
            return await self._pool.run(work)
        except RoomError as error:
            status = STATUSES.get(error.code, HTTPStatus.CONFLICT)
            raise RefusalError(status, error.code, str(error)) from None

    async def visit(self, code: str, work: Callable[[Room], Value]) -> Value:
        """Do `work` in a room, store what it changed, and tell those who watch."""
        loop = asyncio.get_running_loop()

        def tell(room: Room) -> None:
            loop.call_soon_threadsafe(self._publish, code, News.of(room))

        return await self.run(lambda: self.house.visit(code, work, tell))

    async def close(self, code: str, secret: str) -> None:
        await self.run(lambda: self.house.close(code, secret))
        self._hang_up(code)

    async def keep_time(self) -> None:
        """End each round as its time runs out, and each room that has been kept long enough."""
        swept = self.house.clock()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            now = self.house.clock()
            for code in [
                code for code, channel in self._channels.items() if channel.news.due <= now
            ]:
                try:
                    await self.visit(code, lambda room: None)
                except SixhopError:  # Each page is told what is wrong as it connects again.
                    self._hang_up(code)
                    with suppress(SixhopError):
                        await self.run(self.house.sweep)
            if self._channels and now >= swept + SWEEP_SECONDS:
                swept = now
                await self._let_go()

    def hang_up(self) -> None:
        """End every stream."""
        for code in [*self._channels]:
            self._hang_up(code)

    async def events(self, code: str, secret: str | None) -> AsyncIterator[bytes]:
        """Return a stream that starts with the room as it is. Only the host gives a `secret`."""
        await self.visit(code, lambda room: None if secret is None else room.check_host(secret))
        if not (channel := self._channels.get(code)):
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, "busy", "The room is closing")
        if secret is None and channel.streams >= MAX_STREAMS:
            message = f"At most {MAX_STREAMS} pages may watch a room"
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, "busy", message)
        return self._stream(code, channel, secret is not None)

    async def _stream(self, code: str, channel: Channel, for_host: bool) -> AsyncIterator[bytes]:
        """A slow reader skips to the latest news, so nothing piles up for it."""
        clock, told = self.house.clock, b""
        until = clock() + STREAM_SECONDS
        channel.streams += 1
        try:
            while not channel.closed and clock() < until:
                changed, news = channel.changed, channel.news
                if (shown := news.private if for_host else news.public) == told:
                    yield b":\n\n"
                else:
                    yield b'data: {"now":%.3f,"room":%b}\n\n' % (clock(), told := shown)
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await changed.wait()
        finally:
            channel.streams -= 1

    async def _let_go(self) -> None:
        """Rooms are stored for weeks, but take memory only while they are in use."""
        for code, channel in [*self._channels.items()]:
            if not (channel.streams or channel.news.racing):
                self._hang_up(code)
        with suppress(SixhopError):
            await self.run(self.house.sweep)

    def _publish(self, code: str, news: News) -> None:
        if (channel := self._channels.setdefault(code, Channel(news))).news != news:
            channel.news = news
            channel.wake()

    def _hang_up(self, code: str) -> None:
        if channel := self._channels.pop(code, None):
            channel.closed = True
            channel.wake()
