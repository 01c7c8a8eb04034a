"""Wikiraces for Gymnasium: `gymnasium.make("sixhop.gym:WikiRace-v0", graph=graph)`."""

import pickle
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any, Literal

from sixhop.base import extras
from sixhop.base.errors import InputError
from sixhop.base.typedefs import FilePath, Json, Name
from sixhop.query.rules import Rules
from sixhop.query.searchable import Searchable
from sixhop.race.agents.agent import View, move_of
from sixhop.race.draw.races import WELL_KNOWN, NoMoreRacesError, PoolPages, Race, new_races
from sixhop.race.draw.task_files import Tasks, task_pairs
from sixhop.race.play.game import Game
from sixhop.race.play.moves import Back, Step
from sixhop.sources.graph import Graph

extras.require("gymnasium", "gym", "The Gymnasium environment")
import gymnasium  # noqa: E402
from gymnasium import spaces  # noqa: E402
from gymnasium.vector import utils as vectors  # noqa: E402

SAMPLED_LENGTH = 20
NO_PATH = -1  # A vector environment keeps `left` in an array of integers.


class AnyText(spaces.Text):
    """Titles and articles come in every script and length, which `Text` would have to list."""

    def __init__(self) -> None:
        super().__init__(SAMPLED_LENGTH, min_length=0)

    def contains(self, x: object) -> bool:
        return isinstance(x, str)


class Titles(spaces.Sequence):
    """Any number of titles."""

    def __init__(self) -> None:
        super().__init__(AnyText())


class _Latest(Sequence[object]):
    """What each worker of an async vector environment last wrote. A copy is a plain tuple.

    Gymnasium's shared memory has a fixed size, which texts and links have not. So they pass through
    a private folder, with a file for each worker.
    """

    def __init__(self, folder: str, n: int) -> None:
        self._files = [Path(folder, str(worker)) for worker in range(n)]
        Finalize(self, shutil.rmtree, (folder, True), exitpriority=0)  # Not in a forked worker.

    def __len__(self) -> int:
        return len(self._files)

    def __getitem__(self, worker: Any) -> Any:
        if isinstance(worker, slice):
            return tuple(self)[worker]
        return pickle.loads(self._files[worker].read_bytes())

    def __deepcopy__(self, _memo: object) -> tuple[object, ...]:
        return tuple(self)


def _new_folder(_space: object, n: int = 1, ctx: object = None) -> Any:
    return tempfile.mkdtemp(prefix="sixhop-gym-")


def _read(_space: object, folder: str, n: int = 1) -> Any:
    return _Latest(folder, n)


def _write(_space: object, worker: int, value: object, folder: str) -> None:
    Path(folder, str(worker)).write_bytes(pickle.dumps(value))


for _kind in AnyText, Titles:
    vectors.create_shared_memory.register(_kind, _new_folder)
    vectors.read_from_shared_memory.register(_kind, _read)
    vectors.write_to_shared_memory.register(_kind, _write)


class WikiRace(gymnasium.Env[Json, str]):
    """An action is a title to click, or "<" to go back. An episode is one `Game`, kept as `game`.

    An observation has `page`, `goal`, `description`, `links` and `text`. The info has `left`,
    `status` and, after a step, `verdict`. `left` is -1 where no path leads to the goal. `reset`
    takes the options `source` and `target`.

    - `graph`: a `Graph`, its name or file, or with `tasks` any other source.
    - `reward`: "sparse" is 1 on arrival. "shaped" adds the distance gained by each step.
    - `tasks`: races, pairs of a start and a goal, or a file of them, in place of new races.
    - `distance`, `pool`: as in `new_races`.
    - `text`: whether to read each page's text, which takes most of a step's time.
    - `rules`, `back`, `max_clicks`, `max_links`: as in `Game`.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        graph: Searchable | FilePath | None = None,
        *,
        reward: Literal["sparse", "shaped"] = "sparse",
        tasks: Tasks | None = None,
        distance: int | Iterable[int] | None = None,
        pool: PoolPages = WELL_KNOWN,
        text: bool = True,
        rules: Rules | None = None,
        back: Back = "counted",
        max_clicks: int = 30,
        max_links: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if reward not in ("sparse", "shaped"):
            raise InputError(f"The reward is 'sparse' or 'shaped', not {reward!r}")
        self._graph = graph if isinstance(graph, Searchable) else Graph.open(graph)
        self._is_shaped, self._has_text, self.render_mode = reward == "shaped", text, render_mode
        self._tasks = [] if tasks is None else task_pairs(self._graph, tasks)
        self._drawing: Json = {"distance": distance, "pool": pool, "rules": rules}
        self._playing: Json = {"back": back, "max_clicks": max_clicks, "max_links": max_links}
        self._races: Iterator[Race] = iter(())
        self.action_space = AnyText()
        texts = {key: AnyText() for key in ("page", "goal", "description", "text")}
        self.observation_space = spaces.Dict({**texts, "links": Titles()})

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Json, Json]:
        super().reset(seed=seed)
        if seed is not None:
            self._races = iter(())
        if options and options.keys() != {"source", "target"}:
            raise InputError(f"The options are both source and target, not {[*options]}")
        start, goal = (options["source"], options["target"]) if options else self._next_pair()
        self.game = Game(self._graph, start, goal, rules=self._drawing["rules"], **self._playing)
        self._left = self.game.left or 0
        return self._observation(), self._info(self.game.left)

    def step(self, action: str) -> tuple[Json, float, bool, bool, Json]:
        game = self.game
        step = game.play(move_of("" if action is None else action))
        assert isinstance(step, Step)
        before, self._left = self._left, self._distance_after(step)
        reward = (game.won and step.legal) + self._is_shaped * (before - self._left)
        info = self._info(step.left) | {"verdict": step.verdict}
        return self._observation(), float(reward), game.won, game.done and not game.won, info

    def render(self) -> Any:
        return str(View(self.game)) if self.render_mode else None

    def _info(self, left: int | None) -> Json:
        return {"left": NO_PATH if left is None else left, "status": self.game.status}

    def _distance_after(self, step: Step) -> int:
        """Where no link leads on, the way to the goal begins with going back."""
        if step.left is not None:
            return step.left
        return self._left + step.legal * (-1 if step.is_back else 1)

    def _next_pair(self) -> tuple[Name, Name]:
        if self._tasks:
            return self._tasks[self.np_random.integers(len(self._tasks))]
        if not isinstance(self._graph, Graph):
            raise InputError("Drawing races needs a graph file. Give `tasks`")
        with suppress(StopIteration, NoMoreRacesError):
            return _ends(next(self._races))
        self._races = new_races(self._graph, seed=self.np_random.integers(2**62), **self._drawing)
        return _ends(next(self._races))

    def _observation(self) -> Json:
        game = self.game
        return {
            "page": str(game.page),
            "goal": str(game.goal),
            "description": game.description or "",
            "text": game.text if self._has_text else "",
            "links": tuple(map(str, game.links)),
        }


def _ends(race: Race) -> tuple[Name, Name]:
    return race.source, race.target


gymnasium.register("WikiRace-v0", entry_point="sixhop.gym:WikiRace")
