"""The record of a run: a line of JSON for each game, added as it ends."""

import json
from pathlib import Path
from threading import Lock

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json

VERSION = 1


class Journal:
    """Its first line has the `settings`, so that a run never goes on under others.

    Opening one reads the `games` that it has, unless `restart` discards them.
    """

    def __init__(self, path: Path, settings: Json, restart: bool) -> None:
        self.path, self._lock = path, Lock()
        self._head = json.loads(json.dumps({"format": VERSION, **settings}))
        self.games: list[Json] = []
        self._size = 0  # Of the whole lines. A crash may have left part of one more.
        self._end = path.stat().st_size if path.exists() else 0  # As this run last saw it.
        if self._end and not restart:
            self._read()

    def add(self, game: Json) -> None:
        with self._lock, self.path.open("ab") as file:
            if file.tell() != self._end:
                raise InputError(f"Another run is writing {self.path}. Choose another output")
            lines = [game] if self._size else [self._head, game]
            file.truncate(self._size)
            text = "".join(json.dumps(line, default=repr) + "\n" for line in lines)
            self._end = self._size = self._size + file.write(text.encode())

    def _read(self) -> None:
        with self.path.open("rb") as file:
            lines = [line for line in file if line.endswith(b"\n")]
        try:
            head, *self.games = [dict(json.loads(line)) for line in lines] or [self._head]
        except (ValueError, TypeError) as error:
            problem = f"{self.path} is damaged ({error})"
            raise InputError(f"{problem}. Give --force to start again") from None
        if differing := [key for key, value in self._head.items() if head.get(key) != value]:
            raise InputError(
                f"The games in {self.path} were played with other settings: {', '.join(differing)}."
                " Use the same, choose another output, or give --force to start again"
            )
        self._size = sum(map(len, lines))
