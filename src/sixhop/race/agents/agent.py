"""What an agent is told, and the agents that need no model."""

import os
import random
import re
import sys
from collections.abc import Callable, Coroutine
from functools import cached_property
from pkgutil import resolve_name

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Name
from sixhop.race.play.game import Game
from sixhop.race.play.moves import BACK_MARK, Move

STEM_LETTERS, MIN_WORD_LETTERS, TITLE_WEIGHT = 5, 4, 3


class View:
    """What an agent may know before a move. `str(view)` says it in words, for a language model.

    `page`, `goal`, `description`, `links`, `text`, `path`, `clicks_left` and `can_go_back` are
    those of the `Game`, and `labels` has those of its pages. `fault` says why the last move was
    illegal, if it was. `random` is seeded for the task. What an agent puts in `notes` is kept with
    the step. Seconds that it adds to `waited`, as for a busy server, are taken off the clock.
    """

    def __init__(self, game: Game, chance: random.Random | None = None) -> None:
        self._game, self.random = game, chance or random.Random()
        self.page, self.goal, self.path = game.page, game.goal, game.path
        self.clicks_left, self.can_go_back = game.clicks_left, game.can_go_back
        self.fault = game.steps[-1].fault if game.steps else None
        self.notes: dict[str, object] = {}
        self.waited = 0.0

    @cached_property
    def links(self) -> list[Name]:
        return self._game.links

    @cached_property
    def text(self) -> str:
        return self._game.text

    @property
    def description(self) -> str | None:
        return self._game.description

    @cached_property
    def labels(self) -> dict[Name, str]:
        return self._game.labels([self.page, self.goal, *self.links])

    def words(self, text_length: int = 0) -> str:
        """Describe the position, with up to `text_length` characters of the page's text."""

        def shown(page: Name) -> str:
            return f"{page} ({self.labels[page]})" if page in self.labels else str(page)

        lines = [f"Goal: {shown(self.goal)}", self.description]
        lines.append(f"Route so far: {' > '.join(map(str, self._game.visited))}")
        if self.fault:
            tried = self._game.steps[-1].target
            lines.append(f"Your last move, {str(tried)[:100]!r}, was refused: {self.fault}.")
        if self.clicks_left is not None:
            lines.append(f"Clicks left: {self.clicks_left}")
        lines += f"Current page: {shown(self.page)}", self.text[:text_length] if text_length else ""
        lines += "Links:" if self.links else "This page has no links.", *map(shown, self.links)
        return "\n".join(filter(None, lines))

    __str__ = words


Agent = Callable[[View], Name | Coroutine[object, object, Name | None] | None]


def move_of(answer: Name | None) -> Move:
    """An agent answers a title to click it, "<" to go back, and None to give up."""
    if answer is None:
        return Move("give-up")
    return (
        Move("back") if isinstance(answer, str) and answer == BACK_MARK else Move("click", answer)
    )


def random_agent(view: View) -> Name | None:
    return view.links[int(view.random.random() * len(view.links))] if view.links else _retreat(view)


def greedy_agent(view: View) -> Name | None:
    """Click the new page whose title shares most with the goal's title and description."""
    if view.goal in view.links:
        return view.goal

    def stems(page: Name) -> set[str]:
        return _stems(view.labels.get(page, str(page)))

    title, about = stems(view.goal), _stems(view.description or "")

    def likeness(page: Name) -> float:
        own = stems(page)
        return (TITLE_WEIGHT * len(own & title) + len(own & about)) / (len(own) or 1)

    seen = set(view.path)
    new = [page for page in view.links if page not in seen]
    return max(new, key=likeness) if new else _retreat(view)  # A tie goes to the best known.


def optimal_agent(view: View) -> Name | None:
    return view._game.best


AGENTS: dict[str, Agent] = {
    "random": random_agent,
    "greedy": greedy_agent,
    "optimal": optimal_agent,
}


def find_agent(name: Agent | str) -> Agent:
    """Return one of `AGENTS`, or a user's function, perhaps named from the current folder."""
    if callable(name):
        return name
    if name in AGENTS:
        return AGENTS[name]
    if ":" not in str(name):
        raise InputError(f"An agent is {', '.join(AGENTS)}, module:function or a URL, not {name!r}")
    sys.path.insert(0, os.getcwd())  # noqa: PTH109
    try:
        agent = resolve_name(name.replace(".py:", ":"))
    except Exception as error:  # Importing runs the user's code.
        raise InputError(f"Cannot load the agent {name}: {error!r}") from error
    if not callable(agent):
        raise InputError(f"The agent {name} is not a function")
    return agent


def _retreat(view: View) -> str | None:
    return BACK_MARK if view.can_go_back else None


def _stems(text: str) -> set[str]:
    words = re.findall(rf"\w{{{MIN_WORD_LETTERS},}}", text.casefold())
    return {word[:STEM_LETTERS] for word in words}
