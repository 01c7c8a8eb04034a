"""Rooms in SQLite: a row for each room, each scored round, and each move of an open round."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from sixhop.base import home
from sixhop.base.errors import InputError
from sixhop.race.play.moves import ARRIVED, Move
from sixhop.race.rooms.results import Results
from sixhop.race.rooms.room import Played, Record, RoomError
from sixhop.race.rooms.round import HINT_SECONDS, Round

VERSION = 2
ONLY_OWNER = 0o600
BUSY_SECONDS = 1  # A reader that closes the file locks it for a moment.
SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
"""
SCHEMA_1 = """
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, used REAL NOT NULL, record TEXT NOT NULL);
CREATE TABLE moves (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player INTEGER NOT NULL, action TEXT NOT NULL, page TEXT, seconds REAL NOT NULL
);
CREATE INDEX moves_by_room ON moves (room);
PRAGMA user_version = 1;
COMMIT;
"""
ROUNDS = """
CREATE TABLE rounds (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL, round TEXT NOT NULL, PRIMARY KEY (room, number)
)
"""
_RECORD, _ROUND = TypeAdapter(Record), TypeAdapter(Round)


def usual_file() -> Path:
    return home.data_folder() / "rooms.sqlite"


class RoomStore:
    """The file is opened, or made, only when rooms are first used."""

    def __init__(self, path: Path, database: sqlite3.Connection | None = None) -> None:
        self._path, self._database, self._lock = path, database, Lock()
        # This keeps a second server from holding its own idea of the same rooms. SQLite's own
        # lock would keep readers out too.
        self._owner = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)

    def load(self, code: str) -> tuple[Record, Round | None, list[Played]] | None:
        """Return a room, its last scored round, and the moves of its open one."""
        with self._transaction() as run:
            if not (record := _record(run, code)):
                return None
            moves = run.execute(
                "SELECT player, action, page, seconds FROM moves WHERE room = ? ORDER BY rowid",
                [code],
            )
            played = [(player, Move(*move)) for player, *move in moves]
            return record, next(iter(_rounds(run, code, record.scored)), None), played

    def results(self, code: str) -> Results | None:
        with self._transaction() as run:
            record = _record(run, code)
            return Results(record, _rounds(run, code, 1)) if record else None

    def records(self) -> list[Record]:
        """Return all rooms, the latest first."""
        with self._transaction() as run:
            rows = run.execute("SELECT record FROM rooms ORDER BY used DESC")
            return [_RECORD.validate_json(text) for (text,) in rows]

    def save(self, record: Record, new_moves: Sequence[Played] | None) -> None:
        """Store a room and add to its moves. None says that no round is open."""
        with self._transaction() as run:
            _write(run, record)
            if new_moves is None:
                run.execute("DELETE FROM moves WHERE room = ?", [record.code])
            rows = [(record.code, player, *move) for player, move in new_moves or ()]
            run.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)

    def delete(self, code: str) -> None:
        with self._transaction() as run:
            run.execute("DELETE FROM rooms WHERE code = ?", [code])

    def delete_before(self, time: float) -> None:
        with self._transaction() as run:
            run.execute("DELETE FROM rooms WHERE used <= ?", [time])

    def used_since(self, time: float) -> set[str]:
        with self._transaction() as run:
            return {
                code for (code,) in run.execute("SELECT code FROM rooms WHERE used > ?", [time])
            }

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None
            self._owner.release()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                self._database = self._database or self._open()
                with self._database:
                    self._database.execute("BEGIN")  # So that reads see one state too.
                    yield self._database
        except (sqlite3.Error, OSError) as error:
            busy = _is_busy(error)
            cause = "another server has it open" if busy else getattr(error, "strerror", error)
            problem = f"Rooms cannot be kept in {self._path.name}: {cause}"
            raise RoomError("storage", f"{problem}. `--rooms-file` names another file") from None

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():  # It will hold the rooms' codes, and paths of any served graph.
            self._path.touch(ONLY_OWNER)
        database = sqlite3.connect(self._path, BUSY_SECONDS, check_same_thread=False)
        try:
            _version(database)  # Nothing is left beside a file that is not ours.
            self._owner.acquire()
            database.executescript(SETTINGS)
            _upgrade(database)
        except BaseException:
            database.close()
            self._owner.release()
            raise
        return database


@contextmanager
def reading(path: Path) -> Iterator[RoomStore]:
    """Open a file that a server may be using. One of an earlier version is upgraded in memory."""
    if not path.is_file():
        raise InputError(f"There is no rooms file {path}. `--rooms-file` names another")
    address = f"{path.resolve().as_uri()}?mode=rw"  # With `ro`, SQLite would leave its log behind.
    try:
        with (
            closing(sqlite3.connect(address, BUSY_SECONDS, uri=True)) as database,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            if is_old := _version(database) < VERSION:
                database.backup(copy)
                _upgrade(copy)
            yield RoomStore(path, copy if is_old else database)
    except sqlite3.Error as error:
        locked = "a server of release 0.2.0 has locked it. Stop that server first"
        cause = locked if _is_busy(error) else error
        raise InputError(f"Cannot read rooms from {path}: {cause}") from None


def _is_busy(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    return code == sqlite3.SQLITE_BUSY or isinstance(error, Timeout)


def _record(database: sqlite3.Connection, code: str) -> Record | None:
    row = database.execute("SELECT record FROM rooms WHERE code = ?", [code]).fetchone()
    return row and _RECORD.validate_json(row[0])


def _rounds(database: sqlite3.Connection, code: str, first: int) -> list[Round]:
    query = "SELECT round FROM rounds WHERE room = ? AND number >= ? ORDER BY number"
    return [_ROUND.validate_json(text) for (text,) in database.execute(query, [code, first])]


def _write(database: sqlite3.Connection, record: Record) -> None:
    database.execute(
        "INSERT INTO rooms VALUES (:code, :used, :record)"
        " ON CONFLICT (code) DO UPDATE SET used = :used, record = :record",
        vars(record) | {"record": _RECORD.dump_json(record).decode()},
    )
    if (last := record.round) and last.outcome:
        row = record.code, last.number, _ROUND.dump_json(last).decode()
        database.execute("INSERT OR IGNORE INTO rounds VALUES (?, ?, ?)", row)


def _version(database: sqlite3.Connection) -> int:
    """Return 0 for an empty file."""
    if not (tables := {name for (name,) in database.execute("SELECT name FROM sqlite_master")}):
        return 0
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if not (1 <= version <= VERSION and {"rooms", "moves"} <= tables):
        raise sqlite3.DatabaseError("another program or a later version wrote it")
    return version


def _upgrade(database: sqlite3.Connection) -> None:
    if _version(database) == 0:
        database.executescript(SCHEMA_1)
    if _version(database) == 1:
        with database:
            database.execute("BEGIN")
            database.execute(ROUNDS)
            for (text,) in database.execute("SELECT record FROM rooms").fetchall():
                _write(database, _record_of_version_1(text))
            database.execute("PRAGMA user_version = 2")


def _record_of_version_1(text: str) -> Record:
    """Its one round had no places, and was ranked with each hint adding both a click and time."""
    record = json.loads(text)
    runs = record["round"]["outcome"]["runs"] if (record["round"] or {}).get("outcome") else []
    costs = [(r["clicks"] + r["hints"], r["seconds"] + HINT_SECONDS * r["hints"]) for r in runs]
    for run, cost in zip(runs, costs, strict=True):
        run["hint_clicks"], run["hint_seconds"] = run["hints"], HINT_SECONDS * run["hints"]
        run["place"] = costs.index(cost) + 1 if run["status"] in ARRIVED else None
    return _RECORD.validate_python(record)
