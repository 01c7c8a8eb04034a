"""Races. The server keeps no game: each request says where the player has been."""

from typing import Annotated, TypedDict

from fastapi import APIRouter, Query, Request, Response

from sixhop.query.features import Feature
from sixhop.race import play
from sixhop.race.draw import Race, new_races
from sixhop.race.score import Score, score_route
from sixhop.web import questions, replies
from sixhop.web.pools import pools
from sixhop.web.replies import json_response
from sixhop.web.shelf import GraphName, served

router = APIRouter(prefix="/api", tags=["race"])


class Pair(TypedDict):
    source: str
    target: str


@router.get("/race", responses=replies.of(Race))
async def race(request: Request, ask: Annotated[questions.NewRace, Query()]) -> Response:
    """A solvable race between well-known pages. The same seed and rules give the same one."""
    graph = served(request, ask.graph).graph_for(Feature.RACE)
    drawn = await pools(request).scan.run(
        lambda: next(
            new_races(
                graph,
                difficulty=ask.difficulty,
                distance=ask.distance,
                seed=ask.seed,
                rules=ask.rules(graph),
            )
        )
    )
    return json_response(drawn.to_json())


@router.get("/race/turn", responses=replies.of(play.Turn))
async def turn(request: Request, ask: Annotated[questions.RaceTurn, Query()]) -> Response:
    """The links that a player may click on a page, and the prose around them."""
    graph = served(request, ask.graph).graph_for(Feature.RACE)
    seen = await pools(request).scan.run(
        lambda: play.turn(graph, ask.page, ask.goal, rules=ask.rules(graph))
    )
    return json_response(seen.to_json())


@router.get("/race/score", responses=replies.of(Score))
async def score(request: Request, ask: Annotated[questions.RaceRoute, Query()]) -> Response:
    """A verdict on each click, and the best route. For a hint, give one page and the goal."""
    graph = served(request, ask.graph).graph_for(Feature.RACE)
    scored = await pools(request).scan.run(
        lambda: score_route(graph, ask.route, ask.goal, rules=ask.rules(graph))
    )
    return json_response(scored.to_json())


@router.get("/random", responses=replies.of(Pair))
async def random_pair(request: Request, graph: GraphName = None) -> Response:
    """Two well-known pages that a path joins, or any two articles of a live wiki."""
    chosen = served(request, graph).able_to(Feature.RANDOM)
    source, target = await pools(request).scan.run(lambda: play.random_pair(chosen))
    return json_response({"source": source, "target": target})
