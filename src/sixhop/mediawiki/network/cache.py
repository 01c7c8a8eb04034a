"""Remember what a wiki has said. Only whole values are stored.

Each value belongs to an edition: a span of time in which the wiki showed no change (see `status`).
It also has the time at which it was true, so that an answer can give its age.
"""

import json
import math
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from threading import Lock
from typing import Any, Self

from sixhop.base import extras, home
from sixhop.base.errors import InputError, OutsideError
from sixhop.base.typedefs import Json

DAY = 24 * 60 * 60
KEY_VERSION = 3  # Raise it when the meaning of a stored value changes.
BUSY_SECONDS = 30


class Store(ABC):
    @abstractmethod
    def read(self, keys: list[str]) -> list[str | None]: ...

    @abstractmethod
    def write(self, values: dict[str, str], seconds: float) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class Cache:
    """`place` is a SQLite file or a redis:// URL, None for the usual file, or "off".

    Values are kept for `seconds`, and at least a day. Without an edition, none is kept.
    """

    def __init__(self, place: str | Path | None, wiki: str, seconds: float = 0) -> None:
        self._prefix, self._seconds = f"sixhop:{KEY_VERSION}:{wiki}", max(seconds, DAY)
        self._edition: str | None = None
        self.oldest = math.inf  # When the oldest value that this view has given out was true.
        if str(place).startswith(("redis://", "rediss://", "unix://")):
            self._store: Store = _Redis(str(place))
        elif "://" in str(place):
            raise InputError("A cache is a file, a redis:// URL, or off")
        else:
            self._store = _Sqlite(
                None
                if str(place).lower() == "off"
                else Path(place or home.cache_folder() / "live.sqlite")
            )

    def of(self, edition: str, now: float = 0) -> Self:
        """Return a view that reads and writes the values of one edition."""
        other = copy(self)
        other._edition, other.oldest = edition, now
        return other

    def get(self, kind: str, keys: Sequence[str]) -> Json:
        """Return the values that are there."""
        stored = self._store.read([f"{self._prefix}:{kind}:{key}" for key in keys]) if keys else []
        entries = {key: json.loads(text) for key, text in zip(keys, stored, strict=True) if text}
        entries = {key: entry for key, entry in entries.items() if entry[0] == self._edition}
        self.oldest = min([self.oldest, *(when for _, when, _ in entries.values())])
        return {key: value for key, (_, _, value) in entries.items()}

    def put(self, kind: str, values: Mapping[str, Any]) -> None:
        """A value may have been worked out from others, so it is as old as the oldest of them."""
        if values and self._edition:
            texts = {
                f"{self._prefix}:{kind}:{key}": json.dumps([self._edition, self.oldest, value])
                for key, value in values.items()
            }
            self._store.write(texts, self._seconds)

    def close(self) -> None:
        self._store.close()


class _Sqlite(Store):
    def __init__(self, path: Path | None) -> None:
        self._path, self._lock = path, Lock()
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._using():
            self._database = sqlite3.connect(
                path or ":memory:", timeout=BUSY_SECONDS, check_same_thread=False
            )
            tables = self._database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            if {name for (name,) in tables} - {"sixhop_cache"}:
                raise InputError(f"{path} is another program's database, not a cache")
            self._database.executescript(
                """PRAGMA journal_mode = WAL;
                PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS sixhop_cache
                    (key TEXT PRIMARY KEY, expires REAL, value TEXT);
                CREATE INDEX IF NOT EXISTS sixhop_expiry ON sixhop_cache (expires);
                DELETE FROM sixhop_cache WHERE expires < CAST(strftime('%s') AS REAL);"""
            )

    def read(self, keys: list[str]) -> list[str | None]:
        query = "SELECT value FROM sixhop_cache WHERE key = ? AND expires > ?"
        with self._using():
            rows = (self._database.execute(query, [key, time.time()]).fetchone() for key in keys)
            return [row and row[0] for row in rows]

    def write(self, values: dict[str, str], seconds: float) -> None:
        rows = [(key, time.time() + seconds, value) for key, value in values.items()]
        with self._using(), self._database:
            self._database.executemany("REPLACE INTO sixhop_cache VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            raise OutsideError(
                f"The cache {self._path} failed: {error}. Give --cache another file, or off"
            ) from error


class _Redis(Store):
    def __init__(self, url: str) -> None:
        self._redis = extras.require("redis", "redis", "A Redis cache")
        try:
            self._client = self._redis.Redis.from_url(
                url, socket_timeout=BUSY_SECONDS, decode_responses=True
            )
        except ValueError as error:
            raise InputError(f"The Redis URL cannot be used: {error}") from None

    def read(self, keys: list[str]) -> list[str | None]:
        with self._using():
            return self._client.mget(keys)

    def write(self, values: dict[str, str], seconds: float) -> None:
        with self._using(), self._client.pipeline(transaction=False) as batch:
            for key, value in values.items():
                batch.set(key, value, px=int(seconds * 1000) + 1)
            batch.execute()

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            yield
        except self._redis.RedisError as error:
            raise OutsideError(f"The Redis cache failed: {error}") from error
