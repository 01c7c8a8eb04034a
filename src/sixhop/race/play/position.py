"""What a player is shown of a game."""

from dataclasses import dataclass

from sixhop.base.typedefs import Name
from sixhop.query.results import Result
from sixhop.race.play.course import Prose
from sixhop.race.play.game import Game, Hint
from sixhop.race.play.score import Score
from sixhop.store.origin import Origin

MAX_LINKS = 5000


@dataclass(frozen=True)
class Turn(Result):
    """`links` are the best known of the `open_links` that the rules allow, the goal among them.

    `text` has the kind and the runs of each block of the article's prose, if the graph has it.
    """

    origin: Origin
    page: str
    goal: str
    links: list[str]
    open_links: int
    text: Prose
    labels: dict[Name, str]


@dataclass(frozen=True)
class Position(Turn):
    """A turn, and the game so far. It tells no distance, but in a `hint` or the final `score`.

    `path` has "<" for each back click, and `trail` only the pages that going back would retrace.
    `fault` says why the last click was illegal, if it was. `description` is that of the goal.
    """

    source: str
    description: str | None
    version: str | None
    path: list[str]
    trail: list[str]
    clicks: int
    clicks_left: int | None
    seconds_left: float | None
    can_go_back: bool
    fault: str | None
    hints: int
    hint: Hint | None
    done: bool
    score: Score | None


def turn(game: Game) -> Turn:
    """Return where the player can go, for a page that has room for thousands of links.

    >>> from sixhop import Graph
    >>> "Internet" in turn(Game(Graph.open("sample"), "Chuck Norris", "Computer")).links
    True
    """
    every = game.links
    links = every[:MAX_LINKS] + [game.goal] * (game.goal in every[MAX_LINKS:])
    hinted = [game.last_hint.best] if game.last_hint and game.last_hint.best is not None else []
    labels = game.labels([*game.visited, game.goal, *hinted, *links])
    ends, prose = (str(game.page), str(game.goal)), game.prose
    return Turn(game.origin, *ends, [*map(str, links)], len(every), prose, labels)


def position(game: Game) -> Position:
    """Return all that a player may know of their game."""
    done, description = game.done, game.description
    score = game.score() if done else None
    return Position(
        **vars(turn(game)),
        source=str(game.start),
        description=description,
        version=game.version,
        path=[*map(str, game.path)],
        trail=[*map(str, game.trail)],
        clicks=game.clicks,
        clicks_left=game.clicks_left,
        seconds_left=game.seconds_left,
        can_go_back=game.can_go_back,
        fault=game.steps[-1].fault if game.steps else None,
        hints=game.hints,
        hint=game.last_hint,
        done=done,
        score=score,
    )
