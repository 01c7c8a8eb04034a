"""Notice that an open graph file has been written into, and outlive its being cut short.

A map shows what the file holds now, so a server asks `Watch.check` before and after each answer.
Reading past the end of a file raises SIGBUS, which ends a process. The handler here maps zeros over
the file instead, as libwayland does. Kernels stay in bounds on any bytes, so the work runs to its
end, and the check that follows discards it.
"""

import ctypes
import mmap
import os
import signal
import sys
import threading
import time
import weakref
from functools import cache
from pathlib import Path

import numpy as np

from sixhop.base.errors import GraphFileError, OutsideError
from sixhop.store.atomic import open_shared
from sixhop.store.checked import CLOCK_TICK
from sixhop.store.container import HEADER, Container

MAP_FIXED = 0x10  # On Linux, macOS and the BSDs. Python's mmap lacks it.
_watches: "weakref.WeakSet[Watch]" = weakref.WeakSet()


class Watch:
    """`opened` is what the system said of the file at `path` when it was mapped."""

    def __init__(self, container: Container, path: Path, opened: os.stat_result) -> None:
        self._container, self._name, self._whole = container, path.name, opened
        self._file = open_shared(path)  # The path may come to mean another file.
        weakref.finalize(self, self._file.close)
        if not os.path.samestat(opened, self._status()):
            raise FileNotFoundError(path)
        self._lock, self._is_spoilt = threading.Lock(), False
        self._rescued: set[int] = set()
        _watches.add(self)
        _catch_bus_errors()

    def check(self) -> None:
        """Raise OutsideError if the file has lost what it held. Usually one system call tells."""
        if not self._is_spoilt and self._may_differ(self._status()):
            with self._lock:
                self._verify()
        if self._is_spoilt:
            raise OutsideError(
                f"{self._name} is damaged: it was overwritten or cut short while it was open."
                " Put a whole graph in its place with `mv`, which leaves open files as they are"
            )

    def _status(self) -> os.stat_result:
        return os.fstat(self._file.fileno())

    def _may_differ(self, now: os.stat_result) -> bool:
        """A writer can set the time of writing back. An update only takes the file's name away."""
        then = self._whole
        is_written = (now.st_size, now.st_mtime_ns) != (then.st_size, then.st_mtime_ns)
        return is_written or (now.st_ctime_ns != then.st_ctime_ns and now.st_nlink > 0)

    def _verify(self) -> None:
        """`touch` and `chmod` do no harm."""
        container, now = self._container, self._status()
        if self._is_spoilt or not self._may_differ(now):
            return
        if now.st_size != len(container.data) or container.data[: HEADER.size] != container.header:
            self._is_spoilt = True
            return
        is_settled = abs(time.time() - now.st_ctime) > CLOCK_TICK  # Else a write may not show.
        try:
            container.verify()
            if is_settled:
                self._whole = now
        except GraphFileError:
            self._is_spoilt = True

    def rescue(self) -> bool:
        """Map zeros over the file if it may be what this thread has failed to read."""
        thread, data = threading.get_ident(), self._container.data
        if sys.platform == "win32" or thread in self._rescued:
            return False
        if not (self._is_spoilt or self._may_differ(self._status())):
            return False
        self._is_spoilt = True
        self._rescued.add(thread)
        start = ctypes.c_void_p(np.frombuffer(data, np.uint8).ctypes.data)
        flags = mmap.MAP_PRIVATE | mmap.MAP_ANON | MAP_FIXED
        _libc().mmap(start, ctypes.c_size_t(len(data)), mmap.PROT_READ, flags, -1, ctypes.c_long())
        return True


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


@cache
def _catch_bus_errors() -> object:
    """Python's own handlers run too late: the failed read is tried again as this one returns."""
    if sys.platform == "win32":  # It lets nobody shorten a mapped file.
        return None

    def handle(number: int) -> None:
        if not any(watch.rescue() for watch in [*_watches]):
            _libc().signal(number, None)  # It has another cause, and ends the process as usual.
            signal.raise_signal(number)

    handler = ctypes.CFUNCTYPE(None, ctypes.c_int)(handle)
    _libc().signal(int(signal.SIGBUS), handler)
    return handler  # The cache keeps it alive.
