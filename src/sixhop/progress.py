"""Long work reports here. Nothing is shown unless a door installs a reporter."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]
Reporter = Callable[[str, int | None], AbstractContextManager[Advance]]

_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


def task(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Report a piece of work. The context gives a function to call with each amount done."""
    reporter = _reporter.get()
    return reporter(description, total) if reporter else nullcontext(lambda _amount: None)


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)
