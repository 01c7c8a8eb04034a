"""Keep two commands from writing the same set of files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sixhop.errors import OutsideError


@contextmanager
def alone(lock_file: Path, complaint: str) -> Iterator[None]:
    """The system frees the lock however the process ends."""
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        raise OutsideError(f"{complaint}. Wait for it to end") from None
    with lock:
        yield
