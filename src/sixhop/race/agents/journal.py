"""The record of a run: a line of JSON for each game, added as it ends."""

import json
import logging
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.store.atomic import Permissions, appending

VERSION = 1
ERROR = "error"  # The status of a game in which the agent itself failed.
_OPENING = b'{"format": '
_log = logging.getLogger(__name__)  # Unlike progress, a program sees this without asking.


@dataclass(frozen=True)
class Player:
    """Who plays. `is_named` says that the user chose the `name`, and so vouches for the agent."""

    name: str
    identity: str | None
    is_named: bool
    settings: Json = field(default_factory=dict)


class Journal:
    """Its first line has the `player` and the `settings`, so that a run never goes on with others.

    Opening one reads the `games` that it has, unless `restart` discards them.
    """

    def __init__(
        self,
        path: Path,
        player: Player,
        settings: Json,
        restart: bool,
        permissions: Permissions = (),
    ) -> None:
        self._permissions = permissions
        self.path, self._player, self._lock = path, player, Lock()
        self._settings = json.loads(json.dumps({"format": VERSION, **settings, **player.settings}))
        self._head = self._settings | {"agent": player.name, "identity": player.identity}
        self.games: list[Json] = []
        self._size = 0  # Of the whole lines. A crash may have left part of one more.
        self._end = path.stat().st_size if path.exists() else 0  # As this run last saw it.
        if self._end and not restart:
            self._read()
        if not (self._size or player.identity or player.is_named):
            _log.warning(f"To go on with this run later, give --name {player.name!r}.")

    def add(self, game: Json) -> None:
        with self._lock, appending(self.path, self._permissions) as file:
            if file.tell() != self._end:
                raise InputError(f"Another run is writing {self.path}. Choose another output")
            lines = [game] if self._size else [self._head, game]
            file.truncate(self._size)
            text = "".join(json.dumps(line, default=repr) + "\n" for line in lines)
            self._end = self._size = self._size + file.write(text.encode())

    def _read(self) -> None:
        with self.path.open("rb") as file:
            if not _OPENING.startswith(file.read(len(_OPENING))):
                raise InputError(f"{self.path} exists and is not a journal. Choose another name")
            file.seek(0)
            lines = [line for line in file if line.endswith(b"\n")]
        try:
            head, *self.games = [dict(json.loads(line)) for line in lines] or [self._head]
        except (ValueError, TypeError) as error:
            problem = f"{self.path} is damaged ({error})"
            raise InputError(f"{problem}. Give --force to start again") from None
        if all(game.get("status") == ERROR for game in self.games):
            self.games = []  # There is no result to keep, so a mended agent starts afresh.
            return
        if differing := [key for key, value in self._settings.items() if head.get(key) != value]:
            raise InputError(
                f"The games in {self.path} were played with other settings: {', '.join(differing)}."
                " Use the same, choose another output, or give --force to start again"
            )
        self._check_player(head)
        self._size = sum(map(len, lines))

    def _check_player(self, head: Json) -> None:
        player, name = self._player, head.get("agent")
        if player.is_named or "identity" not in head:
            is_same = name == player.name
        else:
            is_same = player.identity is not None and player.identity == head["identity"]
        if not is_same:
            raise InputError(
                f"The games in {self.path} were played by {name!r}, and nothing shows that this is"
                " the same agent, with the same code and parameters. Choose another output, give"
                f" --force to start again, or give --name {name!r} if it is the same"
            )
        if not (player.is_named or "identity" in head):
            _log.warning(
                f"{self.path} knows its agent only by the name {name!r}. Its games are taken for"
                " this agent's. If they are not, give --force to start again."
            )
