"""How kernels are compiled and cached.

Numba checks a cached function against its own file only, so a change to a function that it calls
would go unnoticed. The cache folder is therefore named by a digest of all kernel files.
"""

import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from sixhop import home, progress

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
_CACHE_ROOT = Path(numba.config.CACHE_DIR or home.cache_folder())
_CACHE = _CACHE_ROOT / "kernels" / f"{zlib.crc32(_SOURCES):08x}"
# Without the runtime, passing an array costs no reference count, and none can be allocated.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_INLINED = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}


@cache
def _can_cache() -> bool:
    """If not, each process compiles. Numba would fall back on a folder without the digest."""
    with suppress(OSError):
        _CACHE.mkdir(parents=True, exist_ok=True)
    return os.access(_CACHE, os.W_OK)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It cannot allocate: its caller passes the output."""
    compiled = numba.njit(**_OPTIONS)(function)
    if _can_cache():
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
        compiled.enable_caching()
        numba.config.CACHE_DIR = users_folder
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is inlined into them."""
    return cast(Function, numba.njit(**_INLINED)(function))


def view(function: Function) -> Function:
    """Like `step`, for a function that returns a slice. Numba allows that only with its runtime."""
    return cast(Function, numba.njit(**{**_INLINED, "_nrt": True})(function))


def entry_point(compiled: Function, *example: object) -> Function:
    """Return a kernel's machine code for arguments typed like `example`.

    Calling it skips the microseconds that Numba spends on checking types, so the types must match.
    """
    return cast(Any, compiled).compile(tuple(numba.typeof(argument) for argument in example))


class _Announcer(event.Listener):  # type: ignore[misc]
    """Reports each outermost compilation of a kernel as a task. Numba runs one at a time."""

    def __init__(self) -> None:
        self.tasks: list[ExitStack] = []

    def on_start(self, compilation: event.Event) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        self.tasks.append(ExitStack())
        if len(self.tasks) == 1 and module.startswith(f"{__package__}."):
            subject = module.rpartition(".")[2].replace("_", " ")
            self.tasks[0].enter_context(progress.task(f"Compiling {subject} code (first run only)"))

    def on_end(self, _compilation: event.Event) -> None:
        self.tasks.pop().close()


event.register("numba:compile", _Announcer())
