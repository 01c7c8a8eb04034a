"""Replace a file whole or not at all, and keep two programs from writing the same one.

Windows cannot rename over a file that is mapped, nor delete it. It can rename the file itself, if
all who have it open allow that. So `open_shared` allows it, and `replacing` moves the file aside.
LLVM's `rename` does the same.
"""

import glob
import os
import secrets
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sixhop.base import progress
from sixhop.base.errors import InputError, OutsideError

ABANDONED_SECONDS = 60
WRITE_BITS = 0o222
GROUP_READS, OTHERS_READ = stat.S_IRGRP, stat.S_IROTH
OPEN_FILES = Path("/proc/self/fd")
SHARE_READ_WRITE_DELETE = 0b111

Permissions = Sequence[os.stat_result]  # Only those who may read each of these files may read.


def permissions_of(*given: object) -> Permissions:
    """Return those of the files and folders among these. A pipe's say nothing of its data."""
    paths = (Path(each) for each in given if isinstance(each, str | os.PathLike))
    found = (path.stat() for path in paths if path.is_file() or path.is_dir())
    return [*{(_readers(each), each.st_gid): each for each in found}.values()]  # Most are alike.


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: its folder is read-only")


def name_taken(path: Path) -> InputError:
    return InputError(f"{path} exists. Choose another name, or give --force to replace it")


def open_shared(path: Path) -> BinaryIO:
    """Open a file to read or map it, without keeping anyone from replacing it."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        access, sharing = _winapi.GENERIC_READ, SHARE_READ_WRITE_DELETE
        handle = _winapi.CreateFile(str(path), access, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
        return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT), "rb")
    return path.open("rb")


@contextmanager
def replacing(
    path: Path,
    *,
    permissions: Permissions = (),
    read_only: bool = False,
    overwrite: bool = True,
    last_check: Callable[[], None] = lambda: None,
) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` once the block has ended without an error.

    - `permissions`: those of the files that it is made from. It is no more readable than they are,
      or than the file that it replaces.
    - `overwrite`: without it, FileExistsError is raised if the name is taken by then.
    - `last_check`: called when all is on disk, just before the rename.
    """
    check_folder(path)
    path = path.resolve()  # Write through a symbolic link, not over it.
    _remove_hidden(path, "draft", ABANDONED_SECONDS)  # Only Linux has drafts without a name.
    draft = _hidden(path, "draft")
    try:
        with _open_without_name(path.parent) or draft.open("xb") as file:
            if os.name == "posix":  # Windows cannot rename over a read-only file.
                _set_permissions(file.fileno(), path, permissions, read_only=read_only)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if not draft.exists():
                _give_name(file, draft)
        last_check()
        if not overwrite:
            path.touch(exist_ok=False)  # Only one writer can take the name.
        _rename_over(draft, path)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def appending(path: Path, permissions: Permissions) -> Iterator[BinaryIO]:
    """Open a log. `replacing` explains the `permissions`, which an empty one is given."""
    with path.open("ab") as file:
        if os.name == "posix" and not file.tell():
            _set_permissions(file.fileno(), path, permissions, read_only=False)
        yield file


def _rename_over(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:
        if not path.is_file():
            raise
        aside = _hidden(path, "old")
        try:
            path.rename(aside)
            draft.replace(path)
        finally:
            if aside.exists() and not path.exists():
                aside.rename(path)
    _remove_hidden(path, "old")  # One that is still mapped is left for a later write.


def _set_permissions(file: int, replaced: Path, limits: Permissions, *, read_only: bool) -> None:
    old = [replaced.stat()] if replaced.exists() else []
    mode = stat.S_IMODE((old[0] if old else os.fstat(file)).st_mode)
    groups = [each.st_gid for each in limits if _readers(each) == GROUP_READS]
    owners = [(-1, group) for group in groups]
    owners += (owner for each in old for owner in ((-1, each.st_gid), (each.st_uid, -1)))
    for owner in owners:
        with suppress(OSError):  # It takes a member to give a file to a group, and root to a user.
            os.fchown(file, *owner)
    group = os.fstat(file).st_gid
    for limit in (*old, *limits):
        readers = _readers(limit)
        if limit.st_gid != group and readers != GROUP_READS | OTHERS_READ:
            readers = 0  # The same bits would let other people in.
        if not readers & GROUP_READS:
            mode &= ~stat.S_IRWXG
        if not readers & OTHERS_READ:
            mode &= ~stat.S_IRWXO
    with suppress(PermissionError):  # Some file systems have no permissions.
        os.fchmod(file, mode & ~WRITE_BITS if read_only else mode)


def _readers(file: os.stat_result) -> int:
    return file.st_mode & (GROUP_READS | OTHERS_READ)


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


def _hidden(path: Path, kind: str) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.{kind}")


def _remove_hidden(path: Path, kind: str, older_than: float | None = None) -> None:
    for file in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.{kind}"):
        with suppress(OSError):
            if older_than is None or time.time() - file.stat().st_mtime > older_than:
                file.unlink()


@contextmanager
def alone(lock_file: Path, busy: str, *, wait: bool = False) -> Iterator[None]:
    """Hold a lock, which the system frees however the process ends.

    If another has it, fail with the message `busy`, or show that and `wait`.
    """
    from filelock import FileLock, Timeout

    lock_file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(lock_file)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise OutsideError(f"{busy}. Wait for it to end") from None
        with progress.task(busy):
            held = lock.acquire()
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # filelock tries again if the file that it locked has gone.
                lock_file.unlink()
