"""Rooms in SQLite: a row for each room, and one for each move of an open round."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from pydantic import TypeAdapter

from sixhop.race.play.moves import Move
from sixhop.race.rooms.room import Played, Record, RoomError

VERSION = 1
# The lock keeps a second server from holding its own idea of the same rooms.
SETTINGS = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
"""
SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, used REAL NOT NULL, record TEXT NOT NULL);
CREATE TABLE moves (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player INTEGER NOT NULL, action TEXT NOT NULL, page TEXT, seconds REAL NOT NULL
);
CREATE INDEX moves_by_room ON moves (room);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_RECORD = TypeAdapter(Record)


class RoomStore:
    """The file is opened, or made, only when rooms are first used."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        self._database: sqlite3.Connection | None = None

    def load(self, code: str) -> tuple[Record, list[Played]] | None:
        with self._transaction() as run:
            row = run.execute("SELECT record FROM rooms WHERE code = ?", [code]).fetchone()
            moves = run.execute(
                "SELECT player, action, page, seconds FROM moves WHERE room = ? ORDER BY rowid",
                [code],
            )
            played = [(player, Move(*move)) for player, *move in moves]
            return row and (_RECORD.validate_json(row[0]), played)

    def save(self, record: Record, new_moves: Sequence[Played] | None) -> None:
        """Store a room and add to its moves. None says that no round is open."""
        with self._transaction() as run:
            run.execute(
                "INSERT INTO rooms VALUES (:code, :used, :record)"
                " ON CONFLICT (code) DO UPDATE SET used = :used, record = :record",
                vars(record) | {"record": _RECORD.dump_json(record).decode()},
            )
            if new_moves is None:
                run.execute("DELETE FROM moves WHERE room = ?", [record.code])
            rows = [(record.code, player, *move) for player, move in new_moves or ()]
            run.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)

    def delete(self, code: str) -> None:
        with self._transaction() as run:
            run.execute("DELETE FROM rooms WHERE code = ?", [code])

    def keep_since(self, time: float) -> set[str]:
        """Delete the rooms that were last used before `time`, and return the codes of the rest."""
        with self._transaction() as run:
            run.execute("DELETE FROM rooms WHERE used <= ?", [time])
            return {code for (code,) in run.execute("SELECT code FROM rooms")}

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                self._database = self._database or self._open()
                with self._database:
                    yield self._database
        except (sqlite3.Error, OSError) as error:
            busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            cause = "another server has it open" if busy else getattr(error, "strerror", error)
            problem = f"Rooms cannot be kept in {self._path.name}: {cause}"
            raise RoomError("storage", f"{problem}. `--rooms-file` names another file") from None

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
        try:
            is_empty = not database.execute("SELECT 1 FROM sqlite_master").fetchall()
            if not is_empty and database.execute("PRAGMA user_version").fetchall() != [(VERSION,)]:
                raise sqlite3.DatabaseError("another program or a later version wrote it")
            database.executescript(SETTINGS + SCHEMA * is_empty)
        except sqlite3.Error:
            database.close()
            raise
        return database
