"""A table of tasks, the games played on it so far, and the table of their results."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from sixhop.base import progress
from sixhop.base.typedefs import Json, Name
from sixhop.query.rules import NO_RULES, Rules, digest
from sixhop.query.searchable import Searchable
from sixhop.race.agents.agent import move_of
from sixhop.race.agents.journal import ERROR, Journal, Player
from sixhop.race.agents.report import Report, report
from sixhop.race.draw.task_files import pairs_in
from sixhop.race.play.game import Game, version_of
from sixhop.race.play.moves import Back
from sixhop.race.play.position import position
from sixhop.sources.files import permissions
from sixhop.sources.graph import Graph
from sixhop.store.origin import Kind
from sixhop.tables import Records

RESULTS = pa.schema(
    dict.fromkeys(("source", "target"), pa.string())
    | {"path": pa.list_(pa.string()), "status": pa.string()}
    | dict.fromkeys(("clicks", "shortest", "wasted", "illegal"), pa.int32())
    | {"seconds": pa.float64(), "error": pa.string()}
)


@dataclass(frozen=True)
class Terms:
    """What every game of a run is played under. The fields are those of `Game`."""

    rules: Rules = NO_RULES
    back: Back = "counted"
    max_clicks: int | None = 30
    max_seconds: float | None = None
    max_links: int | None = None


class Task(NamedTuple):
    """`repeat` tells apart the rows that have the same pair."""

    source: Name
    target: Name
    repeat: int


class Run:
    """Safe to share between threads. With a `journal`, it takes up the games that are in it."""

    def __init__(
        self,
        graph: Searchable,
        records: list[Records],
        terms: Terms,
        player: Player,
        journal: Path | None = None,
        restart: bool = False,
    ) -> None:
        self._graph, self._terms, self._records = graph, terms, records
        self.tasks = _tasks(records)
        self._check()
        self._journal = None
        if journal:
            setting = {"rules": digest(terms.rules), "graph": version_of(graph)}
            self._journal = Journal(
                journal, player, vars(terms) | setting, restart, permissions(graph)
            )
        played = self._journal.games if self._journal else []
        self._results = {Task(*game["task"]): _without_steps(game) for game in played}
        self._origin = graph.origin
        self._is_resumed = bool(played)

    @property
    def pending(self) -> list[Task]:
        """The tasks that have no result yet, or only an error."""
        done = {task for task, result in self._results.items() if result["status"] != ERROR}
        return [task for task in self.tasks if task not in done]

    def new_game(self, task: Task, clock: Callable[[], float] = time.monotonic) -> Game:
        return Game(self._graph, task.source, task.target, clock=clock, **vars(self._terms))

    def add(
        self, task: Task, game: Game, notes: Sequence[Json] = (), error: str | None = None
    ) -> None:
        """Keep a game that has ended. `notes` has what the agent noted on each step."""
        score = game.score()
        self._origin = self._origin.weaker(score.origin)
        times = [move.seconds for move in game.moves if move.action in ("click", "back")]
        steps = [
            _noted(asdict(click) | {"seconds": round(seconds, 3)}, notes[at] if notes else {})
            for at, (click, seconds) in enumerate(zip(score.clicks, times, strict=True))
        ]
        result = {
            "task": task,
            "path": [*map(str, game.path)],
            "status": ERROR if error else score.status,
            "clicks": score.counted,
            "shortest": score.distance,
            "wasted": score.wasted,
            "illegal": score.illegal,
            "seconds": round(game.seconds, 3),
            "error": error,
        }
        if self._journal:
            self._journal.add(result | {"steps": steps})
        self._results[task] = result

    def table(self) -> pa.Table:
        """Return a row for each game that has ended, in the order of the tasks."""
        tasks, batches = iter(self.tasks), []
        for records in self._records:
            own = [next(tasks) for _ in records.columns[0]]
            rows = [
                {"source": str(task.source), "target": str(task.target)}
                | self._results.get(task, {})
                for task in own
            ]
            results = pa.RecordBatch.from_pylist(rows, RESULTS)
            batch = records.beside(dict(zip(RESULTS.names, results.columns, strict=True)))
            batches.append(batch.filter(results["status"].is_valid()))
        return pa.Table.from_batches(batches)

    def report(self) -> Report:
        """Return success, wasted clicks and illegal moves by distance."""
        results = [self._results[task] for task in self.tasks if task in self._results]
        played = [result for result in results if result["status"] != ERROR]
        self._compare_distances()
        origin = self._origin
        if self._is_resumed and origin.kind == Kind.LIVE:
            origin = replace(origin, note="with games of an earlier run", as_of=None)
        return report(origin, played, len(results) - len(played))

    def _check(self) -> None:
        """Find a bad name or rule now, and not after hours of play."""
        with self._graph.question(batch=True) as backend:
            backend.resolve([*dict.fromkeys(name for task in self.tasks for name in task[:2])])
        game = self.new_game(self.tasks[0])
        if isinstance(self._graph, Graph):  # Kernels must not be compiled on an agent's clock.
            position(game)
            game.play(move_of(game.best))

    def _compare_distances(self) -> None:
        if "distance" not in (table := self.table()).column_names:
            return
        pairs = zip(table["distance"].to_pylist(), table["shortest"].to_pylist(), strict=True)
        if count := sum(stated not in (None, "", found, str(found)) for stated, found in pairs):
            progress.say(
                f"In {count:,} of the tasks, the stated distance is not that of this graph under"
                " these rules. The report goes by the true one, in the column `shortest`."
            )


def _tasks(batches: list[Records]) -> list[Task]:
    seen, tasks = Counter[tuple[Name, Name]](), []
    for pair in pairs_in(batches):
        tasks.append(Task(*pair, seen[pair]))
        seen[pair] += 1
    return tasks


def _noted(step: Json, notes: Json) -> Json:
    """An agent's notes never replace what the game says of its step."""
    return step | {f"note_{key}" if key in step else key: note for key, note in notes.items()}


def _without_steps(game: Json) -> Json:
    return {key: game.get(key) for key in RESULTS.names[2:]}
