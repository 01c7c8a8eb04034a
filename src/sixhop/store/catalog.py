"""Find a graph by its path, its installed name, or as the default."""

import os
import re
from pathlib import Path

from sixhop import home
from sixhop.errors import InputError

SAMPLE = "sample"
SUFFIX = ".hop"
WAYS_TO_GET_ONE = """\
  -g sample                           try the built-in sample
  sixhop import SOURCE -o FILE.hop    import a dump or an edge list, then use -g FILE.hop"""


def installed_path(name: str) -> Path:
    return home.data_folder() / "graphs" / f"{name}{SUFFIX}"


def installed() -> list[str]:
    return sorted(path.stem for path in installed_path("").parent.glob(f"*{SUFFIX}"))


def locate(graph: str | os.PathLike[str] | None) -> Path:
    """Return the file of a graph. With no name: `SIXHOP_GRAPH`, else the only one installed."""
    name = os.fspath(graph or os.environ.get("SIXHOP_GRAPH") or _only_installed())
    path = Path(name).expanduser()
    if isinstance(graph, os.PathLike) or not re.fullmatch(r"[\w.-]+", name):
        candidates = [path]
    elif name == SAMPLE:
        candidates = [Path(__file__).parents[1] / SAMPLE / f"{SAMPLE}{SUFFIX}"]
    else:
        candidates = [path, installed_path(name), installed_path(f"{name.replace('-', '_')}wiki")]
    for candidate in candidates:
        if candidate.is_file():
            return candidate
    if path.is_dir():
        raise InputError(f"{name} is a folder, not a graph; `sixhop import` makes a graph from it")
    known = ", ".join([*installed(), SAMPLE])
    raise InputError(f"There is no graph file or installed graph {name!r}. Installed: {known}")


def _only_installed() -> Path:
    names = installed()
    if len(names) > 1:
        raise InputError(f"Choose a graph with -g or SIXHOP_GRAPH. Installed: {', '.join(names)}")
    if not names:
        raise InputError(f"No graph is chosen or installed. To get one:\n{WAYS_TO_GET_ONE}")
    return installed_path(names[0])
