"""Remember which graph files this machine has found whole, so that each is checked once.

A file is known by what the system says about it, which any write to it changes.
"""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sixhop.base import home

MIN_REMEMBERED_BYTES = 1 << 20  # Checking a smaller file takes under a millisecond.
CLOCK_TICK = 0.02  # Two writes within so many seconds may leave the same time on a file.


def check_once(path: Path, opened: os.stat_result, check: Callable[[], None]) -> None:
    """Call `check`, unless the file has passed it and not changed since."""
    with suppress(OSError):
        if _record(path).read_bytes() == _state(opened):
            return
    _let_clock_tick(opened)
    check()
    remember(path, opened)


def remember(path: Path, whole: os.stat_result) -> None:
    """If there is nowhere to write, the file will be checked again."""
    if whole.st_size >= MIN_REMEMBERED_BYTES:
        _let_clock_tick(whole)
        with suppress(OSError):
            _record(path).parent.mkdir(parents=True, exist_ok=True)
            _record(path).write_bytes(_state(whole))


def forget(path: Path) -> None:
    with suppress(OSError):
        _record(path).unlink()


def _record(path: Path) -> Path:
    return home.cache_folder() / "checked" / hashlib.sha256(bytes(path.resolve())).hexdigest()[:32]


def _state(file: os.stat_result) -> bytes:
    return f"{file.st_ino} {file.st_size} {file.st_mtime_ns} {file.st_ctime_ns}\n".encode()


def _let_clock_tick(file: os.stat_result) -> None:
    age = time.time() - file.st_mtime
    if file.st_size >= MIN_REMEMBERED_BYTES and 0 <= age < CLOCK_TICK:
        time.sleep(CLOCK_TICK - age)
