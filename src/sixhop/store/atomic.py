"""Replace a file whole or not at all, and keep two commands from writing the same ones."""

import glob
import os
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sixhop.base.errors import InputError, OutsideError

ABANDONED_SECONDS = 60
WRITE_BITS = 0o222
OPEN_FILES = Path("/proc/self/fd")


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: its folder is read-only")


@contextmanager
def replacing(path: Path, *, read_only: bool = False, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` once the block has ended without an error.

    It has the permissions of the one that it replaces, less those to write if it is `read_only`.
    Without `overwrite`, FileExistsError is raised if the name is taken by then.
    """
    check_folder(path)
    path = path.resolve()  # Write through a symbolic link, not over it.
    _remove_abandoned_drafts(path)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft")
    try:
        with _open_without_name(path.parent) or draft.open("xb") as file:
            if os.name == "posix":  # Windows cannot rename over a read-only file.
                _set_mode(file, path, ~WRITE_BITS if read_only else ~0)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if not draft.exists():
                _give_name(file, draft)
        if not overwrite:
            path.touch(exist_ok=False)  # Only one writer can take the name.
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def _set_mode(file: BinaryIO, replaced: Path, mask: int) -> None:
    like = replaced.stat() if replaced.exists() else os.fstat(file.fileno())
    with suppress(PermissionError):  # Some file systems have no permissions.
        os.fchmod(file.fileno(), stat.S_IMODE(like.st_mode) & mask)


def _open_without_name(folder: Path) -> BinaryIO | None:
    """On Linux a file can be named once it is whole, so that a killed process leaves nothing."""
    if hasattr(os, "O_TMPFILE") and OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _give_name(file: BinaryIO, path: Path) -> None:
    open_files = os.open(OPEN_FILES, os.O_RDONLY)
    try:
        os.link(str(file.fileno()), path, src_dir_fd=open_files)
    finally:
        os.close(open_files)


def _remove_abandoned_drafts(path: Path) -> None:
    """Elsewhere, a killed process leaves its draft behind."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.draft"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()


@contextmanager
def alone(lock_file: Path, complaint: str) -> Iterator[None]:
    """The system frees the lock however the process ends."""
    from filelock import FileLock, Timeout

    lock_file.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        raise OutsideError(f"{complaint}. Wait for it to end") from None
    with lock:
        yield
