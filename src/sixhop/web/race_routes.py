"""Races. The server keeps no game: each request says where the player has been."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sixhop.race import play
from sixhop.race.draw import new_races
from sixhop.race.score import score_route
from sixhop.web import questions
from sixhop.web.replies import json_response
from sixhop.web.state import GraphName, pools, served

router = APIRouter(prefix="/api", tags=["race"])


@router.get("/race")
async def race(request: Request, ask: Annotated[questions.NewRace, Query()]) -> Response:
    """A solvable race between well-known pages. The same seed and rules give the same one."""
    graph = served(request, ask.graph).able_to("race")
    drawn = await pools(request).scan.run(
        lambda: next(
            new_races(graph, difficulty=ask.difficulty, seed=ask.seed, rules=ask.rules(graph))
        )
    )
    return json_response(drawn.to_json())


@router.get("/race/turn")
async def turn(request: Request, ask: Annotated[questions.RaceTurn, Query()]) -> Response:
    """The links that a player may click on a page, and the prose around them."""
    graph = served(request, ask.graph).able_to("race")
    seen = await pools(request).scan.run(
        lambda: play.turn(graph, ask.page, ask.goal, rules=ask.rules(graph))
    )
    return json_response(seen.to_json())


@router.get("/race/score")
async def score(request: Request, ask: Annotated[questions.RaceRoute, Query()]) -> Response:
    """A verdict on each click, and the best route. For a hint, give one page and the goal."""
    graph = served(request, ask.graph).able_to("race")
    scored = await pools(request).scan.run(
        lambda: score_route(graph, ask.route, ask.goal, rules=ask.rules(graph))
    )
    return json_response(scored.to_json())


@router.get("/random")
async def random_pair(request: Request, graph: GraphName = None) -> Response:
    """Two well-known pages that a path joins, or any two articles of a live wiki."""
    chosen = served(request, graph).able_to("random")
    source, target = await pools(request).scan.run(lambda: play.random_pair(chosen))
    return json_response({"source": source, "target": target})
