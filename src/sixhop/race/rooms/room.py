"""A room: who is in it, who may do what, and its rounds."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sixhop.base.errors import InputError
from sixhop.race.play.game import version_of
from sixhop.race.play.moves import Move
from sixhop.race.play.position import Position, position
from sixhop.race.rooms.names import checked_name, looks
from sixhop.race.rooms.round import COUNTDOWN_SECONDS, Clock, Heat, RaceCard, Round
from sixhop.sources.graph import Graph

MAX_PLAYERS, MAX_ROUNDS = 50, 100
MAX_IDLE_SECONDS = 24 * 3600  # After that a room is no longer in use, and is only stored.
KEPT_SECONDS, BARRED_SECONDS = 30 * 24 * 3600, 600
GRAPH_CHANGED, CALLED_OFF = "The graph changed while it was open", "The host called it off"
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
    left: bool = False


@dataclass(frozen=True)
class Bar:
    """It keeps a removed player out for a while. `marks` are digests of their secret and name."""

    marks: list[str]
    until: float


@dataclass
class Record:
    """A room, but for its earlier rounds and the moves of its open one. Secrets are digests."""

    code: str
    graph: str
    host: str
    used: float
    players: list[Player] = field(default_factory=list)
    joined: int = 0
    round: Round | None = None  # The latest.
    locked: bool = False  # Closed to newcomers.
    bars: list[Bar] = field(default_factory=list)

    @property
    def table(self) -> list[Player]:
        return sorted(self.players, key=lambda player: (-player.points, -player.wins))

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if not player.left]

    @property
    def scored(self) -> int:
        """How many rounds count. One that is void gives its number to the next."""
        return self.round.number - (not self.round.outcome) if self.round else 0

    @property
    def kept_until(self) -> float:
        return self.used + KEPT_SECONDS


class Room:
    """Each change adds to `revision`. `moves` has those of the open round."""

    def __init__(self, record: Record, last_scored: Round | None, clock: Clock) -> None:
        self.record, self.last_scored, self.clock = record, last_scored, clock
        self.heat: Heat | None = None
        self.moves: list[Played] = []
        self.revision = 0

    def resume(self, last: Round, graph: Graph, moves: Iterable[Played]) -> None:
        """Take up the round that was open when the room was stored."""
        if last.card.version != version_of(graph):
            last.void = GRAPH_CHANGED
            self.revision += 1
            return
        games = self._open(last, graph).games
        self.moves = [*moves]
        for player, move in self.moves:
            if player in games:
                games[player].replay([move])

    def check_host(self, secret: str) -> None:
        if not self._is_host(secret):
            raise RoomError("wrong-secret", "Only the host of this room may do that")

    def player(self, secret: str) -> Player:
        given = digest(secret)
        for player in self.record.present:
            if secrets.compare_digest(given, player.digest):
                return player
        raise RoomError("wrong-secret", "You are not among the players of this room")

    def join(self, typed: str, old_secret: str = "") -> tuple[Player, str]:
        """Return a player and their secret. A latecomer has what is left of the open round.

        One who has left gets their points back by giving the same name and their `old_secret`.
        """
        name, old = checked_name(typed), digest(old_secret)
        player = next((p for p in self.record.players if looks(p.name) == looks(name)), None)
        if player and player.left and secrets.compare_digest(old, player.digest):
            player.left, secret = False, old_secret
        else:
            self._check_newcomer({old, digest(looks(name))})
            if player:
                raise RoomError("name-taken", "Someone here already has that name")
            self.record.joined += 1
            player = Player(self.record.joined, name, digest(secret := new_secret()))
            self.record.players.append(player)
        if self.heat:
            self.heat.enter(player.id)
        self._changed()
        return player, secret

    def remove(self, secret: str, number: int) -> None:
        """The host erases a player, at any time. A player leaves, and keeps their results."""
        if not self._is_host(secret) and (player := self.player(secret)).id == number:
            self._leave(player)
            return
        self.check_host(secret)
        for player in [player for player in self.record.players if player.id == number]:
            self.record.players.remove(player)
            bar = Bar([player.digest, digest(looks(player.name))], self.clock() + BARRED_SECONDS)
            self.record.bars = [*self._bars(), bar]
            if self.heat:
                self.heat.games.pop(number, None)
            self._changed()

    def lock(self, secret: str, locked: bool) -> None:
        """Close the room to newcomers, or open it again."""
        self.check_host(secret)
        self.record.locked = locked
        self._changed()

    def start(self, secret: str, graph: Graph, card: RaceCard) -> None:
        """Begin the countdown of a round."""
        self.check_host(secret)
        number = self.record.scored + 1
        if self.heat:
            raise RoomError("round-open", "A round is under way")
        if not self.record.present:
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

    def end(self, secret: str, number: int | None = None, *, call_off: bool = False) -> None:
        """Score the open round as it stands, or call it off, as is always done in the countdown.

        With its `number`, a late request does not end the next round.
        """
        self.check_host(secret)
        latest = self.record.round
        if self.heat and number in (None, self.heat.round.number):
            self._end(self.heat, call_off=call_off)
        elif call_off and latest and (number or latest.number) <= self.record.scored:
            raise RoomError("round-over", "That round has been scored, and cannot be called off")

    def _is_host(self, secret: str) -> bool:
        return secrets.compare_digest(digest(secret), self.record.host)

    def _bars(self) -> list[Bar]:
        return [bar for bar in self.record.bars if bar.until > self.clock()]

    def _check_newcomer(self, marks: set[str]) -> None:
        if any(marks.intersection(bar.marks) for bar in self._bars()):
            wait = f"{BARRED_SECONDS // 60} minutes"
            raise RoomError("removed", f"A player whom the host has removed must wait {wait}")
        if self.record.locked:
            raise RoomError("room-locked", "The host has closed this room to newcomers")
        if len(self.record.players) >= MAX_PLAYERS:
            raise RoomError("room-full", f"A room holds at most {MAX_PLAYERS} players")

    def _leave(self, player: Player) -> None:
        if self.heat:  # Or one could join under a second name, take its hints, and slip away.
            raise RoomError("round-open", "A player can leave only between rounds")
        player.left = True
        if not self.record.scored:  # There is nothing to keep, and the name is free again.
            self.record.players.remove(player)
        self._changed()

    def _end(self, heat: Heat, *, call_off: bool = False) -> None:
        if heat.started and not call_off:
            heat.round.outcome, self.last_scored = heat.outcome(), heat.round
            points = {run.player: run.points for run in heat.round.outcome.runs}
            for player in self.record.present:
                player.points += points[player.id]
                player.wins += 0 < points[player.id] == max(points.values())
        else:
            heat.round.void = CALLED_OFF
        self.heat, self.moves = None, []
        self._changed()

    def _open(self, opened: Round, graph: Graph) -> Heat:
        self.heat = Heat(opened, graph, self.clock)
        for player in self.record.present:
            self.heat.enter(player.id)
        return self.heat

    def _changed(self) -> None:
        self.record.used = self.clock()
        self.revision += 1


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
