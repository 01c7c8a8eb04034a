"""Rooms. A secret travels only in a header, and in the one reply that hands it out."""

import codecs
import io
from http import HTTPStatus
from secrets import compare_digest
from typing import Annotated, Literal, TypedDict
from urllib.parse import unquote

from fastapi import Header, Path, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from sixhop.base.errors import InputError
from sixhop.base.rule_table import MAX_NAME_LENGTH
from sixhop.export.tables import write_delimited
from sixhop.query.features import Feature
from sixhop.race.draw.races import both_ends
from sixhop.race.play.moves import Back, Move
from sixhop.race.play.position import Position
from sixhop.race.rooms.house import tidied_code
from sixhop.race.rooms.room import Room, digest
from sixhop.race.rooms.round import MAX_CLICKS, RaceCard, RoundTerms, Winner
from sixhop.race.rooms.views import RoomView, view
from sixhop.sources.graph import Graph
from sixhop.web import questions, replies
from sixhop.web.errors import RefusalError
from sixhop.web.race_routes import Difficulty, MoveText
from sixhop.web.replies import json_response
from sixhop.web.room_events import Rooms
from sixhop.web.routing import api_router
from sixhop.web.shelf import served

MIN_SECONDS, MAX_SECONDS = 5, 3600
USUAL = RoundTerms()
router = api_router("room")
Code = Annotated[str, Path(max_length=32), AfterValidator(tidied_code)]
Secret = Annotated[str, Header(alias="Sixhop-Secret", max_length=MAX_NAME_LENGTH)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewPlayer(Body):
    name: questions.Text


class Door(Body):
    locked: bool = Field(description="Whether the room is closed to newcomers.")


class NewRound(questions.WithRules):
    """An end that is not given is drawn, at the distance that `difficulty` says."""

    source: questions.Title | None = None
    target: questions.Title | None = None
    difficulty: Difficulty = "medium"
    seconds: int = Field(USUAL.seconds, ge=MIN_SECONDS, le=MAX_SECONDS)
    hints: int = Field(USUAL.hints, ge=0, le=MAX_CLICKS, description="For each player.")
    back: Back = Field(USUAL.back, description="What going back costs.")
    winner: Winner = Field(USUAL.winner, description="The fewest clicks, or the least time.")

    def card(self, graph: Graph) -> RaceCard:
        rules = self.rules(graph)
        ends = both_ends(graph, self.source, self.target, difficulty=self.difficulty, rules=rules)
        terms = RoundTerms(self.seconds, self.hints, self.back, self.winner)
        return RaceCard.on(graph, *ends, rules, terms)


class Ending(Body):
    round: int | None = Field(None, ge=1, description="If given, no other round is ended.")
    call_off: bool = Field(False, description="Call the round off even if it has begun.")


class NewMove(Body):
    move: MoveText = Field(description="`click:TITLE`, `back`, `give-up`, `distance` or `hint`.")
    round: int = Field(description="The number of the round that it is meant for.")
    after: int = Field(description="`moves` of the last reply. So a repeated request is harmless.")


class Opened(TypedDict):
    code: str
    secret: str


class Joined(TypedDict):
    id: int
    secret: str


class Seat(TypedDict):
    """There is a `position` only while a round runs, and it never has a score."""

    position: Position | None
    moves: int


@router.post("/rooms", responses=replies.of(Opened))
async def open_room(request: Request, ask: questions.OfGraph, secret: Secret = "") -> Response:
    """Open a room, and get its host's secret. With `--rooms-only`, send the server's host key."""
    key, chosen = request.app.state.host_key, served(request, ask.graph)
    if key is not None and not compare_digest(digest(unquote(secret)), digest(key)):
        message = "To open a room here, use the link that `sixhop serve` printed as it started"
        raise RefusalError(HTTPStatus.FORBIDDEN, "wrong-secret", message)
    chosen.able_to(Feature.RACE)
    code, secret = await _rooms(request).run(lambda: _rooms(request).house.open(chosen.name))
    return _private({"code": code, "secret": secret})


@router.get("/rooms/{code}", responses=replies.of(RoomView))
async def look(request: Request, code: Code, secret: Secret = "") -> Response:
    """The table and the latest round. With the host's secret, also each player's distance left."""

    def read(room: Room) -> Response:
        if secret:
            room.check_host(secret)
        return _private(view(room, bool(secret)))

    return await _rooms(request).visit(code, read)


@router.get("/rooms/{code}/events", response_class=StreamingResponse)
async def events(request: Request, code: Code, secret: Secret = "") -> Response:
    """The same as server-sent events, `{"now", "room"}`: at once, and then after each change.

    The stream ends after a minute. Connect again.
    """
    stream = await _rooms(request).events(code, secret or None)
    headers = {"cache-control": "no-store", "x-accel-buffering": "no"}
    return StreamingResponse(stream, media_type="text/event-stream", headers=headers)


@router.get("/rooms/{code}/{sheet}.csv", response_class=Response)
async def download(request: Request, code: Code, sheet: Literal["table", "routes"]) -> Response:
    """The table with each round's points, or the routes of all scored rounds."""

    def write() -> bytes:
        results, output = _rooms(request).house.results(code), io.BytesIO()
        write_delimited([results.table() if sheet == "table" else results.routes()], output)
        return codecs.BOM_UTF8 + output.getvalue()  # Without it, Excel garbles accents.

    await _rooms(request).visit(code, lambda room: None)  # This scores a round whose time is up.
    headers = {
        "content-disposition": f'attachment; filename="room-{code}-{sheet}.csv"',
        "cache-control": "no-store",
    }
    return Response(await _rooms(request).run(write), media_type="text/csv", headers=headers)


@router.patch("/rooms/{code}")
async def lock(request: Request, code: Code, ask: Door, secret: Secret = "") -> Response:
    """For the host: close the room to newcomers, or open it again."""
    await _rooms(request).visit(code, lambda room: room.lock(secret, ask.locked))
    return _private({})


@router.delete("/rooms/{code}")
async def close_room(request: Request, code: Code, secret: Secret = "") -> Response:
    """For the host: delete the room."""
    await _rooms(request).close(code, secret)
    return _private({})


@router.post("/rooms/{code}/players", responses=replies.of(Joined))
async def join(request: Request, code: Code, ask: NewPlayer, secret: Secret = "") -> Response:
    """Join under a name, and get the secret that moves this player.

    A player who has left comes back by sending the same name with their secret.
    """

    def enter(room: Room) -> Joined:
        player, own = room.join(ask.name, secret)
        return {"id": player.id, "secret": own}

    return _private(await _rooms(request).visit(code, enter))


@router.delete("/rooms/{code}/players/{player}")
async def remove(request: Request, code: Code, player: int, secret: Secret = "") -> Response:
    """For the host: erase a player. For that player, between rounds: leave, and keep the points."""
    await _rooms(request).visit(code, lambda room: room.remove(secret, player))
    return _private({})


@router.post("/rooms/{code}/round")
async def start(request: Request, code: Code, ask: NewRound, secret: Secret = "") -> Response:
    """For the host: set a race and begin its countdown."""

    def graph_name(room: Room) -> str:
        room.check_host(secret)
        if ask.graph not in (None, room.record.graph):
            raise InputError(f"This room plays on {room.record.graph}")
        return room.record.graph

    name = await _rooms(request).visit(code, graph_name)
    graph = (chosen := served(request, name)).graph_for(Feature.RACE)
    pool = chosen.race_pool(request, ask)
    card = await pool.run(lambda: ask.card(graph))  # Slow, so outside the room.
    await _rooms(request).visit(code, lambda room: room.start(secret, graph, card))
    return _private({})


@router.delete("/rooms/{code}/round")
async def end(
    request: Request, code: Code, ask: Annotated[Ending, Query()], secret: Secret = ""
) -> Response:
    """For the host: score the open round as it stands, or call it off during the countdown."""
    await _rooms(request).visit(
        code, lambda room: room.end(secret, ask.round, call_off=ask.call_off)
    )
    return _private({})


@router.get("/rooms/{code}/game", responses=replies.of(Seat))
async def seat(request: Request, code: Code, secret: Secret = "") -> Response:
    """For a player: their page, and the links that they may click."""
    return await _rooms(request).visit(code, lambda room: _seat(room, secret))


@router.post("/rooms/{code}/game", responses=replies.of(Seat))
async def move(request: Request, code: Code, ask: NewMove, secret: Secret = "") -> Response:
    """For a player: make a move. An illegal one is an outcome, not an error."""

    def play(room: Room) -> Response:
        room.move(secret, Move.parse(ask.move), ask.round, ask.after)
        return _seat(room, secret)

    return await _rooms(request).visit(code, play)


def _seat(room: Room, secret: str) -> Response:
    position, moves = room.position(secret)
    return _private({"position": position and position.to_json(), "moves": moves})


def _rooms(request: Request) -> Rooms:
    return request.app.state.rooms


def _private(content: object) -> Response:
    response = json_response(content)
    response.headers["cache-control"] = "no-store"
    return response
