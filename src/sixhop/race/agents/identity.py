"""Tell whether two agents are the same, by a digest of their code and of all that it refers to."""

import copyreg
import dis
import hashlib
import io
import os
import random
import sys
import sysconfig
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from sixhop.race.agents.chat import ChatAgent
from sixhop.race.play.game import version_of
from sixhop.sources.graph import Graph

# Objects of these modules hold no parameter of an agent, and cannot be looked into.
PLUMBING = {"_thread", "threading", "_queue", "asyncio", "concurrent", "logging", "ssl", "socket"}
PLUMBING |= {"_abc", "_io", "weakref"}
HOLDERS = io.StringIO, io.BytesIO, threading.local, weakref.WeakValueDictionary  # But these do.
LONGEST_FILE_NAME = 1000
_played_from: dict[str | None, str | None] = {}  # What an agent was, by what playing made of it.


def identity(agent: object) -> str | None:
    """Return None for an agent with a part that cannot be read, such as a database connection.

    >>> def picker(place):
    ...     return lambda view: view.links[place]
    >>> identity(picker(0)) == identity(picker(0)) != identity(picker(1))
    True
    """
    digest = _digest(agent)
    return digest and _played_from.get(digest, digest)


@contextmanager
def playing(agent: object, known_as: str | None) -> Iterator[None]:
    """An agent that fills a cache or counts its calls stays the agent that it was."""
    try:
        yield
    finally:
        if known_as:
            _played_from[_digest(agent)] = known_as


def _digest(agent: object) -> str | None:
    try:
        home = getattr(getattr(agent, "func", agent), "__module__", "")
        return _Reader(home).digest(agent).hex()[:32]
    except Exception:  # Reading an object runs the user's code.
        return None


class _Reader:
    """Reads the user's code whole. An installed library counts by its name and version."""

    def __init__(self, home: str) -> None:
        # The agent's own module is the user's, even if it is installed.
        self._home = None if home.partition(".")[0] in ("sixhop", "functools") else home
        self._seen: dict[int, tuple[object, bytes]] = {}  # Holding each keeps its id unique.

    def digest(self, value: Any) -> bytes:
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"cycle"
            total = hashlib.sha256(type(value).__qualname__.encode())
            if type(value) in (bytes, bytearray, memoryview):
                total.update(value)
            elif value is None or value is ... or type(value) in (bool, int, float, complex):
                total.update(repr(value).encode())
            elif type(value) is str:
                total.update(ascii((value, _named_by(value))).encode())
            else:
                total.update(b"".join(map(self.digest, self._parts(value))))
            self._seen[id(value)] = value, total.digest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if kind in (list, tuple):
            yield from value
        elif kind is dict:
            yield from value.items()
        elif kind in (set, frozenset):
            yield from sorted(map(self.digest, value))
        elif kind is np.ndarray and not value.dtype.hasobject:
            yield from (str(value.dtype), value.shape, np.ravel(value).view(np.uint8).data)
        elif isinstance(value, Path):
            yield str(value)
        elif isinstance(value, Graph):
            yield version_of(value)
        elif kind.__module__.partition(".")[0] in PLUMBING and not isinstance(value, HOLDERS):
            yield isinstance(value, io.IOBase) and value.readable() and getattr(value, "name", "")
        elif value is random._inst or value is os.environ:
            return  # One is seeded by the clock. The other's variables are found by their names.
        elif isinstance(value, ChatAgent):  # A new key does not make another agent.
            yield from (kind, _without(vars(value), "_http", "_key", "_url"))
        else:
            yield from self._code_or_state(value)

    def _code_or_state(self, value: Any) -> Iterator[object]:
        if isinstance(value, CodeType):
            yield from (value.co_code, value.co_consts, value.co_names, value.co_exceptiontable)
        elif isinstance(value, FunctionType):
            yield from (value.__code__, value.__defaults__, value.__kwdefaults__, vars(value))
            yield [cell.cell_contents for cell in value.__closure__ or ()]
            module = value.__globals__.get("__name__", "")
            yield self._library(module) or [*_used(value.__code__, value.__globals__)]
        elif isinstance(value, MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, ModuleType):
            own = {name: each for name, each in vars(value).items() if not name.startswith("__")}
            yield from (value.__name__, self._library(value.__name__) or own)
        elif isinstance(value, type):
            yield from (value.__qualname__, value.__bases__)
            own = _without(vars(value), "__dict__", "__weakref__", "__slotnames__")
            own = _without(own, "__annotations__", "__dataclass_fields__", "__firstlineno__")
            yield self._library(value.__module__) or own
        elif isinstance(value, staticmethod | classmethod):
            yield value.__func__
        elif isinstance(value, property | cached_property):
            yield value.fget if isinstance(value, property) else value.func
        else:  # All else is what `pickle` would keep of it.
            reduce = copyreg.dispatch_table.get(type(value))
            kept = reduce(value) if reduce else value.__reduce_ex__(4)
            yield from (type(value), getattr(value, "__wrapped__", None))
            for part in [kept] if isinstance(kept, str) else kept:
                yield [*part] if isinstance(part, Iterator) else part

    def _library(self, module: str) -> str | None:
        return None if module == self._home else _installed(module)


def _used(code: CodeType, scope: Mapping[str, object]) -> Iterator[object]:
    """Yield the globals that some code reads, and the modules that it imports as it runs."""
    last = None
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in scope:
            yield (last := scope[step.argval])
        elif step.opname == "LOAD_ATTR" and isinstance(last, ModuleType):
            if isinstance(setting := vars(last).get(step.argval), str | int | float | list):
                yield setting  # Such as `sys.argv`, which is not in the library's version.
        elif step.opname == "IMPORT_NAME":
            spec = find_spec(step.argval.partition(".")[0] or str(scope["__package__"]))
            folders = spec and spec.submodule_search_locations
            if spec and spec.origin and folders and not _is_installed(spec.origin):
                yield sorted(file for folder in folders for file in Path(folder).rglob("*.py"))
            yield spec and spec.origin
        elif isinstance(step.argval, CodeType):
            yield from _used(step.argval, scope)


@cache
def _installed(module: str) -> str | None:
    name = module.partition(".")[0]
    package = sys.modules.get(name)
    file = getattr(package, "__file__", None) or ""
    if name == "sixhop" or name in sys.stdlib_module_names or _is_installed(file):
        return f"{module} {getattr(package, '__version__', '')}"
    return None


def _is_installed(file: str) -> bool:
    return "site-packages" in file or file.startswith(sysconfig.get_path("stdlib"))


def _named_by(text: str) -> object:
    """A text may name the variable or the file from which an agent reads its model or prompt."""
    if text.isidentifier():
        return os.environ.get(text) if text.isupper() and "KEY" not in text else None
    if len(text) < LONGEST_FILE_NAME and os.path.isfile(text):  # noqa: PTH113
        found = Path(text).stat()
        return found.st_size, found.st_mtime_ns
    return None


def _without(values: Mapping[str, object], *names: str) -> dict[str, object]:
    return {name: value for name, value in values.items() if name not in names}
