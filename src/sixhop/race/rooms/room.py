"""A room: who is in it, who may do what, and its rounds."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sixhop.base.errors import InputError
from sixhop.race.play.game import version_of
from sixhop.race.play.moves import Move
from sixhop.race.play.position import Position, position
from sixhop.race.rooms.round import COUNTDOWN_SECONDS, Clock, Heat, RaceCard, Round
from sixhop.sources.graph import Graph

MAX_PLAYERS, MAX_ROUNDS, MAX_NAME_LENGTH = 50, 100, 24
MAX_IDLE_SECONDS = 24 * 3600
GRAPH_CHANGED, CALLED_OFF = "The graph changed while it was open", "The host called it off"
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
Played = tuple[int, Move]  # With the id of its player.


class RoomError(InputError):
    """Something that a room does not allow now. `code` says which kind."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass
class Player:
    id: int
    name: str
    digest: str
    points: int = 0
    wins: int = 0


@dataclass
class Record:
    """All that is stored of a room, but for the moves of its open round. Secrets are digests."""

    code: str
    graph: str
    host: str
    used: float
    players: list[Player] = field(default_factory=list)
    joined: int = 0
    round: Round | None = None  # The latest.


class Room:
    """Each change adds to `revision`. `moves` has those of the open round."""

    def __init__(self, record: Record, clock: Clock) -> None:
        self.record, self.clock = record, clock
        self.heat: Heat | None = None
        self.moves: list[Played] = []
        self.revision = 0

    def resume(self, graph: Graph, moves: Iterable[Played]) -> None:
        """Take up the round that was open when the room was stored, if there is one."""
        if not (last := self.record.round) or last.outcome or last.void:
            return
        if last.card.version != version_of(graph):
            last.void = GRAPH_CHANGED
            self.revision += 1
            return
        games = self._open(last, graph).games
        self.moves = [*moves]
        for player, move in self.moves:
            if player in games:
                games[player].replay([move])

    @property
    def expires(self) -> float:
        return self.record.used + MAX_IDLE_SECONDS

    def check_host(self, secret: str) -> None:
        if not self._is_host(secret):
            raise RoomError("wrong-secret", "Only the host of this room may do that")

    def player(self, secret: str) -> Player:
        given = digest(secret)
        for player in self.record.players:
            if secrets.compare_digest(given, player.digest):
                return player
        raise RoomError("wrong-secret", "You are not among the players of this room")

    def join(self, typed: str) -> tuple[Player, str]:
        """Return a new player and their secret. A latecomer has what is left of the open round."""
        name, players = _tidied(typed), self.record.players
        if not 0 < len(name) <= MAX_NAME_LENGTH or not _looks(name):
            raise InputError(f"A name has 1 to {MAX_NAME_LENGTH} characters")
        if any(_looks(name) == _looks(player.name) for player in players):
            raise RoomError("name-taken", "Someone here already has that name")
        if len(players) >= MAX_PLAYERS:
            raise RoomError("room-full", f"A room holds at most {MAX_PLAYERS} players")
        self.record.joined += 1
        players.append(player := Player(self.record.joined, name, digest(secret := new_secret())))
        if self.heat:
            self.heat.enter(player.id)
        self._changed()
        return player, secret

    def remove(self, secret: str, player: int) -> None:
        """Take a player out, at the host's wish, or between rounds at their own."""
        if self._is_host(secret) or self.player(secret).id != player:
            self.check_host(secret)
        elif self.heat:  # Or one could join under a second name, take its hints, and vanish.
            raise RoomError("round-open", "A player can leave only between rounds")
        self.record.players = [other for other in self.record.players if other.id != player]
        if self.heat:
            self.heat.games.pop(player, None)
        self._changed()

    def start(self, secret: str, graph: Graph, card: RaceCard) -> None:
        """Begin the countdown of a round."""
        self.check_host(secret)
        number = self.record.round.number + 1 if self.record.round else 1
        if self.heat:
            raise RoomError("round-open", "A round is under way")
        if not self.record.players:
            raise RoomError("no-players", "Nobody has joined yet")
        if number > MAX_ROUNDS:
            raise RoomError("room-full", f"A room has at most {MAX_ROUNDS} rounds. Open a new one")
        self.record.round = Round(number, card, self.clock() + COUNTDOWN_SECONDS)
        self._open(self.record.round, graph)
        self._changed()

    def move(self, secret: str, move: Move, number: int, after: int) -> None:
        """Make a move in round `number`, if the player has made just `after` moves in it.

        So a move that is sent twice is made once, and a late one is not made in the next round.
        """
        player = self.player(secret)
        if self.heat and self.heat.round.number == number:
            game = self.heat.games[player.id]
            if len(game.moves) == after:
                game.play(move)
                for made in game.moves[after:]:
                    self.moves.append((player.id, made))
                    self.revision += 1

    def position(self, secret: str) -> tuple[Position | None, int]:
        """Return what a player sees while a round runs, and how many moves they have made.

        It has no score, or one who gave up could tell the others the way.
        """
        player = self.player(secret)
        if not self.heat or not self.heat.started:
            return None, 0
        game = self.heat.games[player.id]
        return replace(position(game), score=None), len(game.moves)

    def settle(self) -> None:
        """End the open round if nobody is still racing."""
        if self.heat and self.heat.over:
            self._end(self.heat)

    def end(self, secret: str) -> None:
        """Score the open round as it stands. During the countdown, call it off."""
        self.check_host(secret)
        if self.heat:
            self._end(self.heat)

    def _is_host(self, secret: str) -> bool:
        return secrets.compare_digest(digest(secret), self.record.host)

    def _end(self, heat: Heat) -> None:
        if heat.started:
            heat.round.outcome = heat.outcome()
            points = {run.player: run.points for run in heat.round.outcome.runs}
            for player in self.record.players:
                player.points += points[player.id]
                player.wins += 0 < points[player.id] == max(points.values())
        else:
            heat.round.void = CALLED_OFF
        self.heat, self.moves = None, []
        self._changed()

    def _open(self, opened: Round, graph: Graph) -> Heat:
        self.heat = Heat(opened, graph, self.clock)
        for player in self.record.players:
            self.heat.enter(player.id)
        return self.heat

    def _changed(self) -> None:
        self.record.used = self.clock()
        self.revision += 1


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _tidied(name: str) -> str:
    """Drop control characters, and those that would turn the name or the words after it around.

    >>> _tidied(" Ann\\n\\x00 \\u202eLee ")
    'Ann Lee'
    """
    return " ".join(CONTROLS.sub(" ", name).split())


def _looks(name: str) -> str:
    """Names that differ only in case or in what cannot be seen are the same name.

    >>> _looks("A\\u200bNN") == _looks("ann")
    True
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c) not in ("Cf", "Zs"))
