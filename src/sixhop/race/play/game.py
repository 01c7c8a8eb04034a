"""One player's wikirace, on any source."""

import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Self, cast

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Name
from sixhop.query.results import Result
from sixhop.query.rules import Rules, checked
from sixhop.query.searchable import Searchable
from sixhop.race.play.course import Course, Phrase, Prose
from sixhop.race.play.moves import (
    BACK_MARK,
    FINISHED,
    GAME_OVER,
    GAVE_UP,
    NOT_STARTED,
    OUT_OF_CLICKS,
    OUT_OF_TIME,
    UNFINISHED,
    Back,
    Move,
    Step,
    arrival,
    back_fault,
    check_back,
)
from sixhop.race.play.score import Score, score_of
from sixhop.sources.graph import Graph
from sixhop.store.origin import Origin

BLOCK_MARKS = {"paragraph": "", "heading": "## ", "item": "- "}


@dataclass(frozen=True)
class Hint(Result):
    """The distance `left`, and the `best` page to click. Both are None if no route leads on."""

    left: int | None
    best: Name | None


class Game:
    """A race from `start` to `goal`, which checks each move and knows the exact distance left.

    - `graph`: a `Graph` or any other source. The game stays on it if its file is replaced.
    - `rules`: which links and pages are open. On a wiki the main page never is. Their
      `max_distance` acts as `max_clicks`.
    - `back`: whether going back is "counted" as a click, "free" or "forbidden".
    - `max_clicks`, `max_seconds`: the game is lost when either is used up. An illegal click leaves
      the player in place and is not among the `clicks`, but uses up one of `max_clicks`.
    - `max_hints`: how many hints may be taken.
    - `max_links`: list only so many `links`, chosen without regard to the goal. All stay legal.
    - `clock`, `started`: a function that tells the time in seconds, and its value at the start.

    `moves` has all that the player did, from which `replay` rebuilds the game.

    >>> game = Game(Graph.open("sample"), "Venus", "Neptune")
    >>> game.click("Atlantis of the Moon").verdict, game.click("Mars").verdict, game.left
    ('unknown page', 'wasted', 1)
    >>> game.click(game.hint().best).verdict, game.done, game.score().status
    ('closer', True, 'finished')
    """

    def __init__(
        self,
        graph: Searchable,
        start: Name,
        goal: Name,
        *,
        rules: Rules | None = None,
        back: Back = "counted",
        max_clicks: int | None = None,
        max_seconds: float | None = None,
        max_hints: int | None = None,
        max_links: int | None = None,
        clock: Callable[[], float] = time.monotonic,
        started: float | None = None,
    ) -> None:
        _check_limits(Integral, max_clicks=max_clicks, max_hints=max_hints, max_links=max_links)
        _check_limits(Real, max_seconds=max_seconds)
        self._course = course = Course(graph, start, goal, rules)
        self._back, self._max_links = check_back(back), max_links
        limits = {max_clicks, checked(rules).max_distance}
        self.max_clicks = min((limit for limit in limits if limit is not None), default=None)
        self.max_seconds, self.max_hints = max_seconds, max_hints
        self.start, self.goal = course.start, course.goal
        self.version = version_of(graph)
        self.moves: list[Move] = []
        self.steps: list[Step] = []
        self.trail = [self.start]  # The pages that going back would retrace, and this one.
        self.clicks = self.illegal = self.hints = 0
        self.last_hint: Hint | None = None  # Until the player leaves the page.
        self._clock, self._started = clock, clock() if started is None else started
        self._ending: str | None = None
        self._check_end()

    @property
    def origin(self) -> Origin:
        """Where the pages came from. A game that has used a wiki's cache is not called live."""
        return self._course.origin

    @property
    def page(self) -> Name:
        """Where the player is."""
        return self.trail[-1]

    @property
    def links(self) -> list[Name]:
        """The pages that may be clicked, in a file the best known first."""
        return self._course.links(self.page, self._max_links)

    @property
    def text(self) -> str:
        """The page, with each legal link as `[[Title]]` or `[[Title|words]]`, if there is text."""
        return "\n".join(
            BLOCK_MARKS[kind] + "".join(map(_marked, runs)) for kind, runs in self.prose
        )

    @property
    def prose(self) -> Prose:
        """The same text as blocks, each a kind and its runs: words, and where they lead or None."""
        return self._course.prose(self.page)

    @property
    def description(self) -> str | None:
        """A line about the goal, if the source has one."""
        return self._course.description

    @property
    def left(self) -> int | None:
        """The distance to the goal under the rules, or None. It is for the host, and is no hint."""
        return self._course.left(self.page)

    @property
    def best(self) -> Name | None:
        """The next page on a shortest route, or None. This too is for the host."""
        return next(iter(self._course.way(self.page)[1:]), None)

    @property
    def distance(self) -> int | None:
        """The fewest clicks in which the race can be won."""
        return self._course.left(self.start)

    @property
    def visited(self) -> list[Name]:
        """Each page on which the player has stood, in order."""
        return [self.start, *(step.target for step in self.steps if step.legal)]

    @property
    def path(self) -> list[Name]:
        """The route so far as `score_route` takes it, with "<" for each back click."""
        return [self.start, *(BACK_MARK if s.is_back else s.target for s in self.steps if s.legal)]

    @property
    def won(self) -> bool:
        """Whether the player has reached the goal."""
        return self._ending == FINISHED

    @property
    def done(self) -> bool:
        """Whether the game is over. Further moves change nothing."""
        return self._refusal(self._now()) == GAME_OVER

    @property
    def status(self) -> str:
        """The status that `score` gives."""
        if self.won:
            return arrival(self.steps, self.distance)
        return self._ending or (OUT_OF_TIME if self.done else UNFINISHED)

    @property
    def can_go_back(self) -> bool:
        """Whether `back` is legal now."""
        return not back_fault(self.trail, self._back)

    @property
    def clicks_left(self) -> int | None:
        """What remains of `max_clicks`."""
        return None if self.max_clicks is None else self.max_clicks - self.clicks - self.illegal

    @property
    def seconds(self) -> float:
        """How long the game has lasted."""
        if self._ending:
            return self.moves[-1].seconds if self.moves else 0.0
        now = max(self._now(), 0.0)
        return now if self.max_seconds is None else min(now, self.max_seconds)

    @property
    def seconds_left(self) -> float | None:
        """What remains of `max_seconds`."""
        return None if self.max_seconds is None else self.max_seconds - self.seconds

    def labels(self, pages: Iterable[Name]) -> dict[Name, str]:
        """Return the labels of those `pages` that have one."""
        return self._course.labels(pages)

    def click(self, page: Name) -> Step:
        """Go to `page`, by any name of it. If that is illegal, the result says why."""
        return self._step(Move("click", page, self._now()))

    def back(self) -> Step:
        """Return to the page before. The click that led here still counts."""
        return self._step(Move("back", None, self._now()))

    def hint(self, *, distance_only: bool = False) -> Hint | None:
        """Tell the distance left and, unless `distance_only`, the best click.

        Return None if no hint may be taken. Being told the same again is free.
        """
        return self._hint(Move("distance" if distance_only else "hint", None, self._now()))

    def give_up(self) -> None:
        """End the game."""
        self.play(Move("give-up"))

    def play(self, move: Move) -> Step | Hint | None:
        """Make any `move` now, and return what its own method would."""
        return self._play(move._replace(seconds=self._now()))

    def replay(self, moves: Iterable[Move]) -> Self:
        """Make the `moves` of an earlier game, each at its own time."""
        for move in moves:
            self._play(Move(*move))
        return self

    def score(self) -> Score:
        """Judge each step beside the best. It gives the answer away, even before the end."""
        return score_of(self._course, self.steps, self.status, self._back, self.hints)

    def __repr__(self) -> str:
        return f"<Game from {self.start!r} to {self.goal!r}, on {self.page!r}>"

    def _now(self) -> float:
        return self._clock() - self._started

    def _refusal(self, seconds: float) -> str | None:
        if self._ending or (self.max_seconds is not None and seconds >= self.max_seconds):
            return GAME_OVER
        return NOT_STARTED if seconds < 0 else None

    def _play(self, move: Move) -> Step | Hint | None:
        match move.action:
            case "click" | "back":
                return self._step(move)
            case "distance" | "hint":
                return self._hint(move)
            case "give-up":
                if not self._refusal(move.seconds):
                    self.moves.append(move)
                    self._ending = GAVE_UP
                return None
        raise InputError(f"There is no move {move.action!r}")

    def _step(self, move: Move) -> Step:
        here, is_back = self.page, move.action == "back"
        target = self.trail[-2:][0] if is_back else _as_name(move.page)
        if refusal := self._refusal(move.seconds):
            return Step(here, target, is_back, refusal, here, self._course.left)
        if is_back:
            fault = back_fault(self.trail, self._back)
        else:
            move = move._replace(page=target)
            target, fault = self._course.click(here, target)
        step = Step(here, target, is_back, fault, here if fault else target, self._course.left)
        self.moves.append(move)
        self.steps.append(step)
        if fault:
            self.illegal += 1
        else:
            self.trail = self.trail[:-1] if is_back else [*self.trail, target]
            self.clicks += step.cost(self._back)
            self.last_hint = None
        self._check_end()
        return step

    def _hint(self, move: Move) -> Hint | None:
        if self._refusal(move.seconds):
            return None
        told = self.last_hint
        if told and (move.action == "distance" or told.best is not None or told.left is None):
            return told
        if self.hints == self.max_hints:
            return None
        self.last_hint = Hint(self.left, self.best if move.action == "hint" else None)
        self.moves.append(move)
        self.hints += 1
        return self.last_hint

    def _check_end(self) -> None:
        if self.page == self.goal:
            self._ending = FINISHED
        elif self.clicks_left == 0:
            self._ending = OUT_OF_CLICKS


def version_of(graph: Searchable) -> str | None:
    """Return what tells a graph file from its other versions. Other sources have no such thing."""
    return f"{graph.numbered.fingerprint:x}" if isinstance(graph, Graph) else None


def _check_limits(kind: type, **limits: float | None) -> None:
    for name, limit in limits.items():
        if limit is not None and not (isinstance(limit, kind) and limit >= 0):
            raise InputError(f"{name} is None or a number from 0 up, not {limit!r}")


def _as_name(answer: object) -> Name:
    """An agent may answer anything, even None or a list. That is a title which no page has."""
    if answer is None or not isinstance(answer, Hashable):
        return "" if answer is None else repr(answer)
    return cast(Name, answer)


def _marked(run: Phrase) -> str:
    words, target = run
    if target is None:
        return words
    return f"[[{target}]]" if words == target else f"[[{target}|{words}]]"
