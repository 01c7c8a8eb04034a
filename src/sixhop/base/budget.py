"""How much a search may ask of a source that it does not hold in memory."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Event, Lock

from sixhop.base import progress
from sixhop.base.errors import BudgetError, InputError


@dataclass(frozen=True, kw_only=True)
class Budget:
    """The most that one question to a live wiki, a function or shards may take.

    - `requests`: HTTP requests, calls of the function, or round trips to the workers.
    - `seconds`: time from the start of the question.
    """

    requests: int | None = None
    seconds: float | None = None


@dataclass
class Meter:
    """What one query has spent."""

    budget: Budget
    advance: progress.Advance
    requests: int = 0
    _started: float = field(default_factory=time.monotonic)
    _lock: Lock = field(default_factory=Lock)

    def seconds_left(self) -> float:
        limit = math.inf if self.budget.seconds is None else self.budget.seconds
        return limit - (time.monotonic() - self._started)

    def check_time(self, upcoming: float = 0) -> None:
        if (abandoned := _abandoned.get()) and abandoned.is_set():
            raise BudgetError("nobody waits for the answer any more")
        if self.seconds_left() <= upcoming:
            raise BudgetError(f"the budget of {self.budget.seconds:g} seconds is spent")

    def spend(self) -> None:
        self.check_time()
        with self._lock:
            if self.budget.requests is not None and self.requests >= self.budget.requests:
                raise BudgetError(f"the budget of {self.budget.requests:,} requests is spent")
            self.requests += 1
        self.advance(1)


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


@contextmanager
def awaited() -> Iterator[None]:
    """End the queries started here once the block is left. Cancelling a wait stops no thread."""
    token = _abandoned.set(abandoned := Event())
    try:
        yield
    finally:
        abandoned.set()
        _abandoned.reset(token)


def current() -> Meter:
    """Return the meter of the running query, or outside of one a meter without limits."""
    return _meter.get() or Meter(Budget(), lambda _amount: None)


@contextmanager
def metered(budget: Budget | None, doing: str = "Searching") -> Iterator[Meter]:
    """Meter a query."""
    if not isinstance(budget, Budget | None):
        raise InputError(f"A budget is given as sixhop.Budget(requests=...), not as {budget!r}")
    with progress.task(doing) as advance:
        token = _meter.set(meter := Meter(budget or Budget(), advance))
        try:
            yield meter
        finally:
            _meter.reset(token)
