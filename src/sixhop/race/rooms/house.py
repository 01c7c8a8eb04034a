"""All the rooms of a server. Nobody learns of a change before it is stored."""

import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar

from sixhop.base.errors import OutsideError
from sixhop.race.rooms.results import Results
from sixhop.race.rooms.room import (
    KEPT_SECONDS,
    MAX_IDLE_SECONDS,
    Record,
    Room,
    RoomError,
    digest,
    new_secret,
)
from sixhop.race.rooms.round import Clock, Heat
from sixhop.race.rooms.store import RoomStore
from sixhop.sources.graph import Graph

MAX_ROOMS = 200  # In use.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ23456789", 6  # No words, and no 0 beside O.
LOCKS = 64
Result = TypeVar("Result")


class House:
    """`graphs` gives the graph that now has a name. Any thread may call any method."""

    def __init__(
        self, store: RoomStore, graphs: Callable[[str], Graph], clock: Clock = time.time
    ) -> None:
        self.store, self.clock, self._graphs = store, clock, graphs
        self._rooms: dict[str, Room] = {}
        self._opening, self._locks = Lock(), [Lock() for _ in range(LOCKS)]

    def open(self, graph: str) -> tuple[str, str]:
        """Return the code of a new room, and its host's secret."""
        with self._opening:
            if len(self.sweep()) >= MAX_ROOMS:
                raise RoomError("room-full", f"This server has {MAX_ROOMS} rooms in use already")
            code = next(code for code in iter(_new_code, None) if not self.store.load(code))
            self.store.save(Record(code, graph, digest(secret := new_secret()), self.clock()), None)
            return code, secret

    def close(self, code: str, secret: str) -> None:
        with self._lock(code):
            self._find(code).check_host(secret)
            self.store.delete(code)
            self._rooms.pop(code, None)

    def sweep(self) -> set[str]:
        """Delete old rooms, unload idle ones, and return the codes of those in use."""
        loaded, now = {*self._rooms}, self.clock()
        self.store.delete_before(now - KEPT_SECONDS)
        in_use = self.store.used_since(now - MAX_IDLE_SECONDS)
        for code in loaded - in_use:
            self._rooms.pop(code, None)
        return in_use

    def results(self, code: str) -> Results:
        if not (found := self.store.results(code)):
            raise _unknown()
        return found

    def visit(
        self, code: str, work: Callable[[Room], Result], tell: Callable[[Room], None]
    ) -> Result:
        """Do `work` in a room, alone, and store what it changed. If that fails, it was never done.

        `tell` is then shown the room while it is still locked, so that news keeps its order.
        """
        with self._lock(code):
            room = self._find(code)
            with self._storing(room):
                room.settle()
            with self._storing(room):
                result = work(room)
            tell(room)
            return result

    @contextmanager
    def _storing(self, room: Room) -> Iterator[None]:
        revision, stored = room.revision, len(room.moves)
        try:
            with self._on_a_whole_graph(room):
                yield
                if room.revision != revision:
                    room.settle()
            if room.revision != revision:
                self.store.save(room.record, room.moves[stored:] if room.heat else None)
        except BaseException:
            if room.revision != revision:
                self._rooms.pop(room.record.code, None)
            raise

    @contextmanager
    def _on_a_whole_graph(self, room: Room) -> Iterator[None]:
        """Unload a room whose graph has been written into. It goes on once the file is whole."""

        def check(*heats: Heat | None) -> None:
            try:
                for heat in filter(None, heats):
                    heat.graph.numbered.links().file.check_unchanged()
            except OutsideError:
                self._rooms.pop(room.record.code, None)
                raise

        check(before := room.heat)
        try:
            yield
        finally:
            check(before, room.heat)

    def _lock(self, code: str) -> Lock:
        return self._locks[hash(code) % LOCKS]

    def _find(self, code: str) -> Room:
        room = self._rooms.get(code) or self._load(code)
        if not room or room.record.kept_until <= self.clock():
            raise _unknown()
        return room

    def _load(self, code: str) -> Room | None:
        if not (stored := self.store.load(code)):
            return None
        record, last_scored, moves = stored
        room = Room(record, last_scored, self.clock)
        if record.round and record.round.is_open:  # Results need no graph, and outlast it.
            with self._storing(room):
                room.resume(record.round, self._graphs(record.graph), moves)
        self._rooms[code] = room
        return room


def tidied_code(typed: str) -> str:
    """
    >>> tidied_code(" k7m p2x/")
    'K7MP2X'
    """
    return re.sub(r"[\W_]", "", typed).upper()


def _unknown() -> RoomError:
    return RoomError("unknown-room", "There is no such room. It may have closed")


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
