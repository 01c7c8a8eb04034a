"""How kernels are compiled and cached.

Numba checks a cached function against its own file only, so a change to a function that it calls
would go unnoticed. Each subpackage's cache folder is therefore named by a digest of its files and
of the kernel files that they import.
"""

import os
import re
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar, cast

import numba
from numba.core import event
from numba.core.dispatcher import Dispatcher
from numba.extending import register_jitable

from sixhop.base import home, progress

Function = TypeVar("Function", bound=Callable[..., object])

_KERNELS = Path(__file__).parent
_CACHE = Path(numba.config.CACHE_DIR or home.cache_folder()) / "kernels"
_IMPORT = re.compile(rb"from sixhop\.kernels\.([\w.]+) import")
# Without the runtime, passing an array costs no reference count, and none can be allocated.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_INLINED = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}

# Before its first call Numba imports SciPy, only to learn whether np.correlate can use BLAS. That
# takes a third of a short command's time, so the import is made to fail just this once.
if (_BLAS := "scipy.linalg.cython_blas") not in sys.modules:
    sys.modules[_BLAS] = None  # type: ignore[assignment]
    with suppress(ImportError):
        import_module("numba.np.arraymath")
    del sys.modules[_BLAS]


def sources(subject: str) -> dict[Path, bytes]:
    """Read the files of a subpackage, and every kernel module that they reach by imports."""
    texts: dict[Path, bytes] = {}
    files = sorted((_KERNELS / subject).glob("*.py"))
    for file in files:
        if file not in texts and file.exists():
            texts[file] = file.read_bytes()
            modules = dict.fromkeys(_IMPORT.findall(texts[file]))
            files += [_KERNELS / f"{module.decode().replace('.', '/')}.py" for module in modules]
    return texts


@cache
def _cache_folder(subject: str) -> Path | None:
    """If none, each process compiles. Numba would fall back on a folder without the digest."""
    digest = zlib.crc32(b"".join(sources(subject).values()))
    folder = _CACHE / f"{subject}-{digest:08x}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It cannot allocate: its caller passes the output."""
    return _cached(function, _OPTIONS)


def brief(function: Function) -> Function:
    """Like `kernel`, for one that ends sooner than the GIL could pass to another thread."""
    return _cached(function, {**_OPTIONS, "nogil": False})


def _cached(function: Function, options: Mapping[str, object]) -> Function:
    compiled = numba.njit(**options)(function)
    if folder := _cache_folder(Path(function.__code__.co_filename).parent.name):
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        compiled.enable_caching()
        numba.config.CACHE_DIR = users_folder
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """Let kernels call a function, which is inlined into them.

    Under `njit` it would be compiled again for each constant that it is given.
    """
    return cast(Function, register_jitable(**_INLINED)(function))


def view(function: Function) -> Function:
    """Like `step`, for a function that returns a slice. Numba allows that only with its runtime."""
    return cast(Function, register_jitable(**{**_INLINED, "_nrt": True})(function))


def entry_point(compiled: Function, *example: object) -> Function:
    """Return a kernel's machine code for arguments typed like `example`.

    Calling it skips the microseconds that Numba spends on checking types, so the types must match.
    """
    return cast(Function, cast(Dispatcher, compiled).compile(tuple(map(numba.typeof, example))))


def unchecked(compiled: Function) -> Function:
    """Like `entry_point`, with the arguments of the first call as the example."""
    machine_code = None

    def call(*arguments: object) -> object:
        nonlocal machine_code
        machine_code = machine_code or entry_point(compiled, *arguments)
        return machine_code(*arguments)

    return cast(Function, call)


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
