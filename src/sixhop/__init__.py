"""How is A connected to B? Exact shortest paths on any Wikipedia and any social graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sixhop.errors import GraphFileError, InputError, OutsideError, SixhopError, UnknownNameError
from sixhop.version import __version__ as __version__

if TYPE_CHECKING:
    from sixhop.graph import Graph
    from sixhop.search.answer import Answer
    from sixhop.search.paths import Path, Paths
    from sixhop.search.rules import Rules
    from sixhop.sources.tables import TableOptions

__all__ = [
    "Answer",
    "Graph",
    "GraphFileError",
    "InputError",
    "OutsideError",
    "Path",
    "Paths",
    "Rules",
    "SixhopError",
    "TableOptions",
    "UnknownNameError",
]

# Loaded on first use, since Numba and PyArrow take a good part of a second to import.
_MODULES = {
    "Answer": "search.answer",
    "Graph": "graph",
    "Path": "search.paths",
    "Paths": "search.paths",
    "Rules": "search.rules",
    "TableOptions": "sources.tables",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'sixhop' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"sixhop.{_MODULES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
