"""Show the tasks that take long enough to notice: bars on a terminal, lines in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock, Timer
from typing import TYPE_CHECKING

from sixhop.base.progress import Advance
from sixhop.cli.terminal import plain, tell

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

NOTICEABLE_SECONDS = 0.3
LOG_INTERVAL_SECONDS = 15


@dataclass
class _Task:
    description: str
    total: int | None
    logged_at: float
    done: int = 0
    bar: "TaskID | None" = None


class ProgressDisplay:
    def __init__(self) -> None:
        self._lock = Lock()
        self._bars: Progress | None = None
        self._on_terminal = sys.stderr.isatty()
        self._announced: _Task | None = None

    @contextmanager
    def task(self, description: str, total: int | None) -> Iterator[Advance]:
        task = _Task(plain(description), total, time.monotonic())
        timer = Timer(NOTICEABLE_SECONDS, self._reveal, [task])
        timer.daemon = True
        timer.start()
        try:
            yield lambda amount: self._advance(task, amount)
        finally:
            timer.cancel()
            timer.join()
            self._remove(task)

    def say(self, message: str) -> None:
        with self._lock:
            if self._bars:  # Its console moves them out of the way.
                self._bars.console.out(plain(message), highlight=False)
            else:
                tell(message)

    def _reveal(self, task: _Task) -> None:
        if not self._on_terminal:
            self._announce(task)
            return
        with self._lock:
            self._bars = self._bars or _start_bars()
            task.bar = self._bars.add_task(task.description, total=task.total, completed=task.done)

    def _announce(self, task: _Task) -> None:
        """Log a task's start, but not over and over for a run of short tasks of one name."""
        last = self._announced
        if (
            last is None
            or last.description != task.description
            or task.logged_at - last.logged_at > LOG_INTERVAL_SECONDS
        ):
            self._announced = task
            tell(f"{task.description}...")

    def _advance(self, task: _Task, amount: int) -> None:
        task.done += amount
        if self._bars and task.bar is not None:
            counting = f"{task.description}: {task.done:,}"
            self._bars.update(
                task.bar, completed=task.done, description=None if task.total else counting
            )
        elif not self._on_terminal and time.monotonic() - task.logged_at > LOG_INTERVAL_SECONDS:
            task.logged_at = time.monotonic()
            amount_done = f"{task.done / task.total:.0%}" if task.total else f"{task.done:,}"
            tell(f"{task.description}: {amount_done}")

    def _remove(self, task: _Task) -> None:
        with self._lock:
            if self._bars and task.bar is not None:
                self._bars.remove_task(task.bar)
                if not self._bars.tasks:
                    self._bars.stop()
                    self._bars = None


def _start_bars() -> "Progress":
    from rich import progress
    from rich.console import Console

    bars = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bars.start()
    return bars
