"""What everyone may see of a room, and what only its host may."""

from dataclasses import dataclass, replace

from sixhop.query.lookups import shown_names
from sixhop.race.play.game import Game
from sixhop.race.play.moves import FINISHED
from sixhop.race.rooms.room import Room
from sixhop.race.rooms.round import Round, RoundTerms


@dataclass(frozen=True)
class Progress:
    """A player in the open round. `seconds` is set once they are done.

    Only the host is told their `page`, as it is shown, and the distance `left` from it.
    """

    status: str
    clicks: int
    hints: int
    hint_clicks: int
    hint_seconds: int
    seconds: float | None
    page: str | None = None
    left: int | None = None


@dataclass(frozen=True)
class Standing:
    """A row of the table. One who has `left` keeps it."""

    id: int
    name: str
    points: int
    wins: int
    left: bool
    progress: Progress | None


@dataclass(frozen=True)
class RoomView:
    """`players` are in the order of the table. Only the host is told the race's `distance`.

    While `round` is void, `previous` is the last that counts. A `locked` room takes no newcomers.
    Unless it is used again, the room is deleted at `kept_until`, in Unix time.
    """

    code: str
    graph: str
    players: list[Standing]
    round: Round | None
    previous: Round | None
    distance: int | None
    locked: bool
    kept_until: float


def view(room: Room, for_host: bool) -> RoomView:
    record, progress, distance = room.record, {}, None
    if heat := room.heat:
        pages = [game.page for game in heat.games.values()] if for_host else []
        shown = shown_names(heat.graph, heat.graph.numbered.names.labels(pages))
        for player, game in heat.games.items():
            page = shown.get(str(game.page), str(game.page)) if for_host else None
            progress[player] = _progress(game, heat.round.card.terms, page)
        if for_host and heat.games:
            distance = next(iter(heat.games.values())).distance
    return RoomView(
        record.code,
        record.graph,
        [
            Standing(p.id, p.name, p.points, p.wins, p.left, progress.get(p.id))
            for p in record.table
        ],
        record.round,
        room.last_scored if record.round and record.round.void else None,
        distance,
        record.locked,
        record.kept_until,
    )


def _progress(game: Game, terms: RoundTerms, page: str | None) -> Progress:
    """Only the host's view is given a `page`."""
    status = FINISHED if game.won else game.status  # "perfect" would tell the distance.
    seconds = game.seconds if game.done else None
    known = Progress(status, game.clicks, game.hints, *terms.added_by(game.hints), seconds)
    return known if page is None else replace(known, page=page, left=game.left)
