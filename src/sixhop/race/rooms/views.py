"""What everyone may see of a room, and what only its host may."""

from dataclasses import dataclass, replace

from sixhop.race.play.game import Game
from sixhop.race.play.moves import FINISHED
from sixhop.race.rooms.room import Room
from sixhop.race.rooms.round import Round


@dataclass(frozen=True)
class Progress:
    """A player in the open round. `seconds` is set once they are done.

    Only the host is told their `page`, as it is shown, and the distance `left` from it.
    """

    status: str
    clicks: int
    hints: int
    seconds: float | None
    page: str | None = None
    left: int | None = None


@dataclass(frozen=True)
class Standing:
    id: int
    name: str
    points: int
    wins: int
    progress: Progress | None


@dataclass(frozen=True)
class RoomView:
    """`players` are in the order of the table. Only the host is told the race's `distance`."""

    code: str
    graph: str
    players: list[Standing]
    round: Round | None
    distance: int | None


def view(room: Room, for_host: bool) -> RoomView:
    record, games = room.record, room.heat.games if room.heat else {}
    players = [
        Standing(p.id, p.name, p.points, p.wins, _progress(games.get(p.id), for_host))
        for p in sorted(record.players, key=lambda player: (-player.points, -player.wins))
    ]
    distance = next(iter(games.values())).distance if for_host and games else None
    return RoomView(record.code, record.graph, players, record.round, distance)


def _progress(game: Game | None, for_host: bool) -> Progress | None:
    if game is None:
        return None
    status = FINISHED if game.won else game.status  # "perfect" would tell the distance.
    known = Progress(status, game.clicks, game.hints, game.seconds if game.done else None)
    if not for_host:
        return known
    page = game.labels([game.page]).get(game.page, str(game.page))
    return replace(known, page=page, left=game.left)
