"""One race that all the players of a room run at once, and how it is ranked."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Literal, Self

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.query.rules import Rules
from sixhop.race.play.game import Game
from sixhop.race.play.moves import ARRIVED, Back
from sixhop.race.play.position import position
from sixhop.sources.graph import Graph

COUNTDOWN_SECONDS = 5
MAX_CLICKS = 200  # This bounds the other moves too.
POINTS = (10, 8, 6, 5, 4, 3, 2, 1)  # By place. Whoever else arrives gets the last.
HINT_SECONDS = 15
Clock = Callable[[], float]
Winner = Literal["clicks", "time"]


@dataclass(frozen=True)
class RoundTerms:
    """A round's time limit, the hints of each player, what going back costs, and what wins."""

    seconds: int = 180
    hints: int = 0
    back: Back = "counted"
    winner: Winner = "clicks"

    def added_by(self, hints: int) -> tuple[int, int]:
        """Return the clicks and the seconds that hints add. They never touch the tie-break."""
        return (hints, 0) if self.winner == "clicks" else (0, HINT_SECONDS * hints)


@dataclass(frozen=True)
class RaceCard:
    """A race as it is set: `rules` has the arguments of `Rules`, and `version` is the graph's."""

    source: str
    target: str
    description: str | None
    rules: Json
    terms: RoundTerms
    version: str | None
    labels: dict[str, str]

    @classmethod
    def on(cls, graph: Graph, source: str, target: str, rules: Rules, terms: RoundTerms) -> Self:
        """Set a race, if it can be won."""
        game = Game(graph, source, target, rules=rules, max_clicks=MAX_CLICKS)
        if game.won:
            raise InputError("The start and the goal are the same page")
        if game.distance is None or game.distance > min(rules.limit, MAX_CLICKS):
            raise InputError("Under these rules no route leads from that start to that goal")
        game.hint()  # A first run compiles what these two need, and must not do so on the clock.
        position(game)
        labels = game.labels([game.start, game.goal, *map(str, rules.avoid)])
        ends, named = (str(game.start), str(game.goal)), {str(k): v for k, v in labels.items()}
        return cls(*ends, game.description, asdict(rules), terms, game.version, named)


@dataclass(frozen=True)
class Stop:
    """Where a step led, the distance `left` from there, and the verdict on it."""

    page: str
    left: int | None
    verdict: str


@dataclass(frozen=True)
class Attempt:
    """How one player's round went. Only those who arrived have a `place`.

    They are ranked with `hint_clicks` added to `clicks`, and `hint_seconds` to `seconds`.
    """

    player: int
    status: str
    clicks: int
    seconds: float
    hints: int
    hint_clicks: int
    hint_seconds: int
    stops: list[Stop]
    place: int | None = None
    points: int = 0


@dataclass(frozen=True)
class RoundOutcome:
    """The `runs` of a round, the winner's first, beside the best route."""

    best_path: list[str]
    runs: list[Attempt]
    labels: dict[str, str]


@dataclass
class Round:
    """It is open until it has an `outcome`, or the reason why it is `void`."""

    number: int
    card: RaceCard
    starts: float  # In Unix time.
    outcome: RoundOutcome | None = None
    void: str | None = None

    @property
    def is_open(self) -> bool:
        return not (self.outcome or self.void)

    @property
    def ends(self) -> float:
        return self.starts + self.card.terms.seconds


@dataclass
class Heat:
    """The games of an open round. They stay on the version of the graph that it began on."""

    round: Round
    graph: Graph
    clock: Clock
    games: dict[int, Game] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._rules = Rules(**self.round.card.rules)

    def enter(self, player: int) -> None:
        self.games[player] = self._new_game()

    @property
    def started(self) -> bool:
        return self.clock() >= self.round.starts

    @property
    def over(self) -> bool:
        return all(game.done for game in self.games.values())

    def outcome(self) -> RoundOutcome:
        ideal = self._new_game().score()
        labels, terms, runs = dict(ideal.labels), self.round.card.terms, []
        for player, game in self.games.items():
            labels |= game.labels(game.visited)
            stops = [Stop(str(s.target), s.left, s.verdict) for s in game.steps if s.legal]
            figures = game.clicks, game.seconds, game.hints, *terms.added_by(game.hints)
            runs.append(Attempt(player, game.status, *figures, stops))
        named = {str(page): label for page, label in labels.items()}
        return RoundOutcome([*map(str, ideal.best_path or ())], _ranked(runs, terms.winner), named)

    def _new_game(self) -> Game:
        card, terms = self.round.card, self.round.card.terms
        return Game(
            self.graph,
            card.source,
            card.target,
            rules=self._rules,
            back=terms.back,
            max_clicks=MAX_CLICKS,
            max_seconds=terms.seconds,
            max_hints=terms.hints,
            clock=self.clock,
            started=self.round.starts,
        )


def _ranked(runs: Sequence[Attempt], winner: Winner) -> list[Attempt]:
    """Give places and points to those who arrived, and put them first."""

    def cost(run: Attempt) -> tuple[float, float]:
        clicks, seconds = run.clicks + run.hint_clicks, run.seconds + run.hint_seconds
        return (clicks, seconds) if winner == "clicks" else (seconds, clicks)

    def placed(run: Attempt) -> Attempt:
        place = costs.index(cost(run)) + 1
        return replace(run, place=place, points=POINTS[min(place, len(POINTS)) - 1])

    arrived = sorted((run for run in runs if run.status in ARRIVED), key=cost)
    costs = [*map(cost, arrived)]
    return [*map(placed, arrived), *(run for run in runs if run.status not in ARRIVED)]
