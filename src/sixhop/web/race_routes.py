"""Races. The server keeps no game: each request carries the moves so far."""

from http import HTTPStatus
from typing import Annotated, Literal, TypedDict

from fastapi import Query, Request, Response
from pydantic import Field

from sixhop.base.errors import InputError
from sixhop.base.rule_table import MAX_DISTANCE, MAX_NAME_LENGTH, Effect, Work
from sixhop.query.features import Feature
from sixhop.query.rules import checked
from sixhop.race.draw import races
from sixhop.race.draw.races import Race, new_races, tag_pool
from sixhop.race.play import position
from sixhop.race.play.game import Game
from sixhop.race.play.moves import BACK_MARK, Back, Move
from sixhop.race.play.score import Score, score_route
from sixhop.web import questions, replies
from sixhop.web.errors import RefusalError
from sixhop.web.pools import Pool, pools
from sixhop.web.replies import json_response
from sixhop.web.routing import api_router
from sixhop.web.shelf import served

router = api_router("race")
MAX_MOVES = 1000
TURN = Work("A turn", Effect.BANS, Effect.LINK_SET, reason="it only shows the links of one page")
Difficulty = Literal["easy", "medium", "hard"]
MoveText = Annotated[
    str,
    Field(
        pattern=r"^(click:[\s\S]+|back|distance|hint|give-up)$",
        max_length=len("click:") + MAX_NAME_LENGTH,
    ),
]


class RaceToDraw(questions.WithRules):
    difficulty: Difficulty = "medium"
    distance: int | None = Field(
        None, ge=1, le=MAX_DISTANCE, description="In place of `difficulty`."
    )
    seed: questions.Text | None = Field(
        None, description="Any text, such as a date. Default: a random one."
    )
    pool: Literal["well-known", "all"] = Field("well-known", description="The starts and goals.")
    pool_tag: questions.Text | None = Field(None, description="In place of `pool`: their tag.")
    start: questions.Title | None = Field(None, description="Default: a drawn one.")
    goal: questions.Title | None = Field(None, description="Default: a drawn one.")


class GameSoFar(questions.WithRules):
    source: questions.Title
    target: questions.Title
    move: list[MoveText] = Field(
        [],
        max_length=MAX_MOVES,
        description="In order: `click:TITLE`, `back`, `give-up`, or a hint: `distance` or `hint`.",
    )
    back: Back = Field("counted", description="What going back costs.")
    max_clicks: int | None = Field(None, ge=1, le=MAX_MOVES)
    max_hints: int | None = Field(None, ge=0, le=MAX_MOVES)
    version: questions.Text | None = Field(
        None, description="From the first reply. The request is refused if the graph has changed."
    )


class RaceTurn(questions.WithRules):
    page: questions.Title
    goal: questions.Title


class RaceRoute(questions.WithRules):
    route: list[questions.Title] = Field(
        min_length=1, max_length=questions.MAX_ROUTE, description="The pages visited."
    )
    goal: questions.Title | None = Field(None, description="Default: the last of them.")


class Pair(TypedDict):
    source: str
    target: str


@router.get("/race", responses=replies.of(Race))
async def race(request: Request, ask: Annotated[RaceToDraw, Query()]) -> Response:
    """A solvable race, by default between well-known pages. A seed makes it repeatable."""
    given = request.query_params  # `ask` does not tell a default from a value that was given.
    if "pool" in given and "pool_tag" in given:
        raise InputError("Give pool or pool_tag, not both")
    graph = served(request, ask.graph).graph_for(Feature.RACE)

    def draw() -> Race:
        rules = ask.rules(graph)
        tagged = ask.pool_tag and tag_pool([ask.pool_tag], rules)
        return next(
            new_races(
                graph,
                difficulty=ask.difficulty if "difficulty" in given else None,
                distance=ask.distance,
                seed=ask.seed,
                rules=rules,
                pool=tagged or ask.pool,
                start=ask.start,
                goal=ask.goal,
            )
        )

    return json_response((await _pool(request, ask).run(draw)).to_json())


@router.get("/race/game", responses=replies.of(position.Position))
async def game(request: Request, ask: Annotated[GameSoFar, Query()]) -> Response:
    """What a player sees after some moves, and at the end the score. Illegal moves are outcomes."""
    shelved = served(request, ask.graph)

    def replay() -> position.Position:
        graph = shelved.searchable
        limits = ask.model_dump(include={"back", "max_clicks", "max_hints"})
        game = Game(graph, ask.source, ask.target, rules=ask.rules(graph), **limits)
        if ask.version not in (None, game.version):
            message = "The graph has changed since this race began. Start it again"
            raise RefusalError(HTTPStatus.CONFLICT, "graph-changed", message)
        return position.position(game.replay(map(Move.parse, ask.move)))

    return json_response((await shelved.race_pool(request, ask).run(replay)).to_json())


@router.get("/race/turn", responses=replies.of(position.Turn))
async def turn(request: Request, ask: Annotated[RaceTurn, Query()]) -> Response:
    """The links that a player may click on a page, and the prose around them."""
    graph = served(request, ask.graph).graph_for(Feature.RACE)
    seen = await _pool(request, ask).run(
        lambda: position.turn(
            Game(graph, ask.page, ask.goal, rules=checked(ask.rules(graph), TURN))
        )
    )
    return json_response(seen.to_json())


@router.get("/race/score", responses=replies.of(Score))
async def score(request: Request, ask: Annotated[RaceRoute, Query()]) -> Response:
    """A verdict on each click, and the best route. For a hint, give one page and the goal."""
    graph = served(request, ask.graph).graph_for(Feature.RACE)

    def scored() -> Score:
        # Here a misspelt page is answered with suggestions, as on every other route.
        route = [page if page == BACK_MARK else graph.resolve(page) for page in ask.route]
        return score_route(graph, route, ask.goal, rules=ask.rules(graph))

    return json_response((await _pool(request, ask).run(scored)).to_json())


@router.get("/random", responses=replies.of(Pair))
async def random_pair(request: Request, ask: Annotated[questions.OfGraph, Query()]) -> Response:
    """Two well-known pages that a path joins, or any two articles of a live wiki."""
    chosen = served(request, ask.graph).able_to(Feature.RANDOM)
    source, target = await pools(request).scan.run(lambda: races.random_pair(chosen))
    return json_response({"source": source, "target": target})


def _pool(request: Request, ask: questions.WithRules) -> Pool:
    return served(request, ask.graph).race_pool(request, ask)
