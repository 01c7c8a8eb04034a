"""Find a graph by its path, its installed name, or as the default."""

import os
import re
from pathlib import Path

from sixhop.base import home
from sixhop.base.errors import InputError
from sixhop.mediawiki.site import Site

SAMPLE, PEOPLE = "sample", "people"
SUFFIX = ".hop"
_BUILT_IN = {n: Path(__file__).parents[1] / SAMPLE / f"{n}{SUFFIX}" for n in (SAMPLE, PEOPLE)}
SEARCHING_SHARDS = "To search, list links or serve, add --cluster local or --cluster ADDRESS"
WAYS_TO_GET_ONE = """\
  sixhop get simplewiki               download a Wikipedia (or en, fr, ...)
  --live en                           search Wikipedia itself, with no download
  -g sample                           try the built-in sample of a wiki
  -g people                           try the built-in sample of people and companies
  sixhop import SOURCE -o FILE.hop    import a dump or an edge list, then use -g FILE.hop"""


def installed_path(name: str) -> Path:
    return _BUILT_IN[name] if name == SAMPLE else home.data_folder() / "graphs" / f"{name}{SUFFIX}"


def offered() -> dict[str, Path]:
    """Return the installed graphs, and then the samples. A user's own `people` hides ours."""
    found = {name: installed_path(name) for name in installed()}
    return found | {name: path for name, path in _BUILT_IN.items() if name not in found}


def is_built_in(path: Path) -> bool:
    return path.resolve() in map(Path.resolve, _BUILT_IN.values())


def spellings(name: str) -> list[str]:
    """Return the installed names that `name` may mean: `fr` is short for `frwiki`."""
    if not re.fullmatch(r"\w[\w.-]*", name):
        return []
    database = name if "." in name else Site.named(name).name
    return [*dict.fromkeys((name, database, f"{name.replace('-', '_')}wiki"))]


def installed() -> list[str]:
    return sorted(path.stem for path in installed_path("").parent.glob(f"*{SUFFIX}"))


def locate(graph: str | os.PathLike[str] | None) -> Path:
    """Return the file of a graph. With no name: `SIXHOP_GRAPH`, else the only one installed."""
    name = os.fspath(graph or os.environ.get("SIXHOP_GRAPH") or _only_installed())
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on an unknown user)
    for candidate in (path, *map(installed_path, spellings(name))):
        if candidate.is_file():
            return candidate
    if any(path.glob("build.*/*.shard")):
        raise InputError(f"{name} holds shards. {SEARCHING_SHARDS}")
    if name == PEOPLE:
        return offered()[name]
    if path.is_dir():
        raise InputError(f"{name} is a folder, not a graph; `sixhop import` makes a graph from it")
    known = ", ".join(offered())
    raise InputError(f"There is no graph file or installed graph {name!r}. Installed: {known}")


def _only_installed() -> Path:
    names = installed()
    if len(names) > 1:
        raise InputError(f"Choose a graph with -g or SIXHOP_GRAPH. Installed: {', '.join(names)}")
    if not names:
        raise InputError(f"No graph is chosen or installed. To get one:\n{WAYS_TO_GET_ONE}")
    return installed_path(names[0])
