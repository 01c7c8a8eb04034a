"""The tools that play games, one at a time. Their docstrings are what the model reads."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from threading import RLock
from typing import Annotated

from pydantic import Field

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Json
from sixhop.mcp.questions import Title
from sixhop.mcp.server import Tool
from sixhop.query.searchable import Searchable
from sixhop.race.agents.run import Run, Terms
from sixhop.race.draw.races import both_ends, new_races
from sixhop.race.play.game import Game
from sixhop.race.play.moves import Move

Ending = Callable[[Game], object]  # What to do with a game once it is over.
NO_GAMES = (
    "This server offers no games: it measures paths, and in a race each click counts as one."
    " To race, it must be started without --cost and --strength"
)


class Moves:
    """What a player can do. Nothing here tells a distance or a best route."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._ending: Ending | None = None
        self._lock = RLock()  # A client may call several tools at once.

    def tools(self) -> list[Tool]:
        return [self.look, self.click, self.back, self.give_up]

    def look(self, text: bool = False) -> Json:
        """Show the current page, the goal and the links that may be clicked. With `text`, add the
        page's text, in which those links are marked as [[Title]] or [[Title|words]]."""
        with self._lock:
            game = self._current()
            seen = {"page": str(game.page), "goal": str(game.goal), "done": game.done}
            seen |= {"path": [*map(str, game.path)], "clicks": game.clicks}
            if seen["done"]:
                return seen | self._ended(game)
            links = game.links
            labels = game.labels([game.page, game.goal, *links])
            return seen | {
                "goal_description": game.description,
                "clicks_left": game.clicks_left,
                "seconds_left": game.seconds_left,
                "links": [*map(str, links)],
                "labels": {str(page): label for page, label in labels.items()},
                "text": game.text if text else None,
            }

    def click(self, title: Title) -> Json:
        """Follow a link of the current page. Any other title is refused, and uses up a click."""
        return self._play(Move("click", title))

    def back(self) -> Json:
        """Return to the page before."""
        return self._play(Move("back"))

    def give_up(self) -> Json:
        """End the game as lost."""
        return self._play(Move("give-up"))

    def _play(self, move: Move) -> Json:
        with self._lock:
            return {"refused": getattr(self._current().play(move), "fault", None)} | self.look()

    def _begin(self, game: Game, ending: Ending | None = None) -> Json:
        with self._lock:
            self._game, self._ending = game, ending
            return self.look()

    def _ended(self, game: Game) -> Json:
        if ending := self._ending:
            self._ending = None
            ending(game)
        return {"won": game.won}

    def _current(self) -> Game:
        if self._game is None:
            raise InputError("No game has begun. Call new_game")
        return self._game


class Practice(Moves):
    """The model chooses its races, may take hints, and is shown each score."""

    def __init__(self, graph: Searchable, terms: Terms) -> None:
        super().__init__()
        self._graph, self._terms = graph, terms

    def tools(self) -> list[Tool]:
        tools: list[Tool] = [self.new_game, *super().tools(), self.hint]
        return [*map(_refusing, tools)] if self._terms.rules.measure else tools

    def new_game(
        self,
        source: Title | None = None,
        target: Title | None = None,
        distance: Annotated[int, Field(ge=1)] = 3,
    ) -> Json:
        """Begin a wikirace: get from source to target in few clicks. An end that is not given is
        drawn at random, `distance` links from the other."""
        ends = both_ends(self._graph, source, target, distance=distance, rules=self._terms.rules)
        return self._begin(Game(self._graph, *ends, **vars(self._terms)))

    def hint(self) -> Json:
        """Tell how many clicks are left to the goal, and the best one to make."""
        with self._lock:
            if not (hint := self._current().hint()):
                raise InputError("The game is over")
            return hint.to_json()

    def _ended(self, game: Game) -> Json:
        return super()._ended(game) | {"score": game.score().to_json()}


def _refusing(tool: Tool) -> Tool:
    @wraps(tool)
    def refuse(**_: object) -> Json:
        raise InputError(NO_GAMES)

    refuse.__doc__ = f"{NO_GAMES}."
    return refuse


class Evaluation(Moves):
    """The model plays the games that it is given, each to its end."""

    def __init__(self, games: Iterator[tuple[Game, Ending | None]]) -> None:
        super().__init__()
        self._games = games

    @classmethod
    def of_tasks(cls, run: Run) -> "Evaluation":
        return cls((run.new_game(task), partial(run.add, task)) for task in run.pending)

    @classmethod
    def of_new_races(
        cls, graph: Searchable, terms: Terms, distance: Iterable[int] | None, seed: str | None
    ) -> "Evaluation":
        races = new_races(graph, distance=distance, seed=seed, rules=terms.rules)
        return cls((Game(graph, race.source, race.target, **vars(terms)), None) for race in races)

    def tools(self) -> list[Tool]:
        return [self.new_game, *super().tools()]

    def new_game(self) -> Json:
        """Begin the next wikirace: get to its goal in few clicks. The one before must be over."""
        with self._lock:
            if self._game and not self.look()["done"]:
                raise InputError("A game is under way. Finish it, or call give_up")
            if not (given := next(self._games, None)):
                return {"done": True, "message": "All games have been played."}
            return self._begin(*given)
