"""Have an agent play the tasks of a run, several at a time."""

import random
import traceback
from threading import Event

from sixhop import progress
from sixhop.errors import OutsideError, SixhopError
from sixhop.race.agents import Agent, View, move_of
from sixhop.race.run import Run, Task
from sixhop.threads import for_each

MAX_ERRORS_IN_A_ROW = 5


def play_all(run: Run, agent: Agent, jobs: int, seed: str) -> None:
    """Play the pending tasks. An agent that fails costs one game, unless it keeps on failing."""
    pending, stop = run.pending, Event()
    errors: list[str] = []  # Since the last game that went well.
    if done := len(run.tasks) - len(pending):
        progress.say(f"{done:,} of {len(run.tasks):,} games were played before.")

    def play(task: Task) -> None:
        if error := _play(run, task, agent, random.Random(f"{seed} {[*task]}"), stop):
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

    with progress.task("Playing", len(pending)) as advance:
        for_each(play, pending, jobs, stop)


def _play(run: Run, task: Task, agent: Agent, chance: random.Random, stop: Event) -> str | None:
    """Play one game, and return the agent's error if it had one."""
    game, notes, error = run.new_game(task), [], None
    while not (game.done or error):
        if stop.is_set():
            return None
        view = View(game, chance)
        try:
            answer = agent(view)
        except Exception as failure:  # The agent is the user's code.
            error = _described(failure)
        else:
            game.play(move_of(answer))
            notes.append(view.notes)
    run.add(task, game, notes, error)
    return error


def _described(failure: Exception) -> str:
    if isinstance(failure, SixhopError):
        return str(failure)
    frame = traceback.extract_tb(failure.__traceback__)[-1]
    return f"{failure!r} in {frame.filename}, line {frame.lineno}"
