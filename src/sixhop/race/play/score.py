"""Compare a played route with the best, click by click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Name
from sixhop.query.results import Cited
from sixhop.query.rules import Rules, checked
from sixhop.query.searchable import Searchable
from sixhop.race.play.course import Course
from sixhop.race.play.moves import (
    BACK_MARK,
    INVALID,
    OUT_OF_CLICKS,
    UNFINISHED,
    WENT_BACK,
    Back,
    Step,
    arrival,
    check_back,
    walk,
)
from sixhop.store.origin import Origin


@dataclass(frozen=True)
class Click:
    """`left` is the distance afterwards, or None if stuck. `best` was the best page to click.

    `verdict` is "closer", "wasted" or "back", or for an illegal move "no such link", "banned",
    "unknown page", "ambiguous name" or "no way back".
    """

    source: Name
    target: Name
    verdict: str
    left: int | None
    best: Name | None


@dataclass(frozen=True)
class Score(Cited):
    """`status` is "perfect", "finished" or "unfinished".

    It may also be "out of clicks", a route's "invalid", or a game's "gave up" or "out of time".
    `clicks` lists every step. Of these, `counted` go towards the result and `illegal` broke a rule.
    """

    origin: Origin
    source: Name
    target: Name
    status: str
    distance: int | None
    wasted: int
    clicks: list[Click]
    best_path: list[Name] | None
    labels: dict[Name, str]
    counted: int
    illegal: int
    hints: int


def score_route(
    graph: Searchable,
    route: Sequence[Name],
    goal: Name | None = None,
    *,
    rules: Rules | None = None,
    back: Back = "counted",
) -> Score:
    """Score the pages that were visited, in order. An illegal or invented one makes it "invalid".

    - `route` has "<" for each back click.
    - `goal` is where the route ends, unless given.
    - `back`: whether a back click is "counted", "free" or "forbidden".

    >>> from sixhop import Graph
    >>> score_route(Graph.open("sample"), ["Chuck Norris", "Internet", "Computer"]).status
    'perfect'
    """
    if isinstance(route, str) or not len(route):
        raise InputError("A route is a list of the pages visited, from the start")
    course = Course(graph, route[0], route[0] if goal is None else goal, rules)
    pairs = [*walk(course.pages([*route]), BACK_MARK, check_back(back))]
    if goal is None and pairs:
        course = course.towards(pairs[-1][1])
    steps = written_steps(pairs, lambda ends: course.click(*ends)[1], course.left)
    status = route_status(steps, course.left(course.start), back, checked(rules).limit)
    return score_of(course, steps, status, back)


def written_steps(
    pairs: Sequence[tuple[Name, Name, str | None]],
    fault: Callable[[tuple[Name, Name]], str | None],
    left: Callable[[Name], int | None],
) -> list[Step]:
    """Judge what `walk` gives. A written route is taken at its word, and goes on after a fault."""
    return [
        Step(a, b, True, None if back == WENT_BACK else back, b, left)
        if back
        else Step(a, b, False, fault((a, b)), b, left)
        for a, b, back in pairs
    ]


def route_status(steps: Sequence[Step], distance: int | None, back: Back, limit: int) -> str:
    if not all(step.legal for step in steps):
        return INVALID
    if sum(step.cost(back) for step in steps) > limit:
        return OUT_OF_CLICKS
    return arrival(steps, distance) if (steps[-1].left if steps else distance) == 0 else UNFINISHED


def score_of(
    course: Course, steps: Sequence[Step], status: str, back: Back, hints: int = 0
) -> Score:
    way = cache(course.way)
    clicks = [
        Click(s.source, s.target, s.verdict, s.left, next(iter(way(s.source)[1:]), None))
        for s in steps
    ]
    seen = chain(
        (course.start, course.goal, *way(course.start)),
        (page for click in clicks for page in (click.target, click.best) if page is not None),
    )
    legal = [step for step in steps if step.legal]
    distance, labels = course.left(course.start), course.labels(seen)
    return Score(
        course.origin,  # Read last, as it covers only the work that is done.
        course.start,
        course.goal,
        status,
        distance,
        sum(step.waste(back) for step in legal),
        clicks,
        way(course.start) or None,
        labels,
        sum(step.cost(back) for step in legal),
        len(steps) - len(legal),
        hints,
    )
