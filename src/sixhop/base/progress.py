"""Long work reports here. Nothing is shown unless a door installs a reporter."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Protocol

Advance = Callable[[int], None]


class Reporter(Protocol):
    def task(self, description: str, total: int | None) -> AbstractContextManager[Advance]: ...
    def say(self, message: str) -> None: ...


_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


def task(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Report a piece of work. The context gives a function to call with each amount done."""
    reporter = _reporter.get()
    return reporter.task(description, total) if reporter else nullcontext(lambda _amount: None)


def say(message: str) -> None:
    if reporter := _reporter.get():
        reporter.say(message)


def size(count: float) -> str:
    """
    >>> size(990), size(1_234_000), size(7e9)
    ('1.0 kB', '1.2 MB', '7.0 GB')
    """
    scale, unit = (1e9, "GB") if count >= 1e9 else (1e6, "MB") if count >= 1e6 else (1e3, "kB")
    return f"{count / scale:,.1f} {unit}"


def duration(seconds: float) -> str:
    """
    >>> duration(0.2), duration(1400), duration(9000)
    ('1 s', '23 min', '2.5 h')
    """
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)
