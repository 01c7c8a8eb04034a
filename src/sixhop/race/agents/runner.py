"""Have an agent play the tasks of a run, several at a time."""

import asyncio
import random
import time
import traceback
from collections.abc import Callable, Coroutine
from pathlib import Path
from threading import Event
from typing import Any

from sixhop.base import progress
from sixhop.base.errors import InputError, OutsideError, SixhopError
from sixhop.base.threads import background_loop, for_each
from sixhop.base.typedefs import FilePath, Name
from sixhop.query.rules import Rules, checked
from sixhop.query.searchable import Searchable
from sixhop.race.agents.agent import Agent, View, find_agent, move_of
from sixhop.race.agents.identity import identity, playing
from sixhop.race.agents.journal import Player
from sixhop.race.agents.run import Run, Task, Terms
from sixhop.race.draw.task_files import Tasks, task_records
from sixhop.race.play.course import checked_graph

MAX_ERRORS_IN_A_ROW = 5


def run_tasks(
    graph: Searchable,
    tasks: Tasks,
    agent: Agent | str,
    *,
    rules: Rules | None = None,
    jobs: int = 4,
    seed: object = 0,
    journal: FilePath | None = None,
    name: str | None = None,
    **terms: Any,
) -> Run:
    """Have an agent play, as `sixhop race run` does. The result has `table()` and `report()`.

    - `tasks`: races, pairs of a start and a goal, or a file with the columns source and target.
    - `agent`: "random", "greedy", "optimal", or a plain or async function that takes a `View` and
      returns a title to click, "<" to go back, or None to give up.
    - `jobs`: how many games to play at a time, each on a thread.
    - `seed`: decides `View.random`.
    - `journal`: a file that keeps every step. The games that it has already are not played again.
      They must be those of the same agent, with the same code and parameters.
    - `name`: the agent's name in the journal. With it, you vouch that the agent is the same.
    - `terms`: any of `back`, `max_clicks` (by default 30), `max_seconds` and `max_links`.
    """
    if not isinstance(jobs, int) or jobs < 1:
        raise InputError(f"jobs is a number from 1 up, not {jobs!r}")
    records = task_records(checked_graph(graph), tasks)
    own = agent if isinstance(agent, str) else getattr(agent, "__name__", type(agent).__name__)
    found, kept = find_agent(agent), Path(journal) if journal else None
    player = Player(name or own, identity(found) if kept else None, bool(name), {"seed": str(seed)})
    run = Run(graph, records, Terms(checked(rules), **terms), player, kept)
    with playing(found, player.identity):
        play_all(run, found, jobs, str(seed))
    return run


def play_all(run: Run, agent: Agent, jobs: int, seed: str) -> None:
    """Play the pending tasks. An agent that fails costs one game, unless it keeps on failing."""
    pending, stop = run.pending, Event()
    errors: list[str] = []  # Since the last game that went well.
    if done := len(run.tasks) - len(pending):
        progress.say(f"{done:,} of {len(run.tasks):,} games were played before.")

    def ask(view: View) -> Name | None:
        answer = agent(view)
        if isinstance(answer, Coroutine):
            return asyncio.run_coroutine_threadsafe(answer, loop).result()
        return answer

    def play(task: Task) -> None:
        if error := _play(run, task, ask, random.Random(f"{seed} {[*task]}"), stop):
            errors.append(error)
            progress.say(f"{task.source} → {task.target}: {error}")
            if len(errors) >= MAX_ERRORS_IN_A_ROW:
                raise OutsideError(
                    f"The agent failed in {MAX_ERRORS_IN_A_ROW} games in a row."
                    " The same command goes on from here"
                )
        else:
            errors.clear()
        advance(1)

    with background_loop() as loop, progress.task("Playing", len(pending)) as advance:
        for_each(play, pending, jobs, stop)


def _play(
    run: Run, task: Task, ask: Callable[[View], Name | None], chance: random.Random, stop: Event
) -> str | None:
    """Play one game, and return the agent's error if it had one."""
    waited = 0.0
    game, notes, error = run.new_game(task, lambda: time.monotonic() - waited), [], None
    while not (game.done or error):
        if stop.is_set():
            return None
        view = View(game, chance)
        try:
            answer = ask(view)
        except Exception as failure:  # The agent is the user's code.
            error = _described(failure)
        else:
            waited += view.waited
            game.play(move_of(answer))
            notes.append(view.notes)
    run.add(task, game, notes, error)
    return error


def _described(failure: Exception) -> str:
    if isinstance(failure, SixhopError):
        return str(failure)
    frame = traceback.extract_tb(failure.__traceback__)[-1]
    return f"{failure!r} in {frame.filename}, line {frame.lineno}"
