"""The graphs or the wiki that a server offers, kept in step with the disk."""

import gc
from collections.abc import Callable, Hashable
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self, cast

from sixhop import progress
from sixhop.analysis.abilities import Searchable, abilities
from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.store import catalog
from sixhop.web.errors import RefusalError
from sixhop.web.pools import Pool
from sixhop.web.warming import warm_suggestions


class Served:
    """One version of one graph. A request keeps the version that it started with."""

    def __init__(self, name: str, searchable: Searchable) -> None:
        self.name, self.searchable, self.abilities = name, searchable, abilities(searchable)
        origin = self.abilities.origin
        self.citation = {"origin": str(origin), "exact": not origin.partial}
        self._remembered: dict[Hashable, Any] = {}

    def able_to(self, feature: str) -> Graph:
        """Return the source, or refuse. Whatever has a feature has `Graph`'s methods for it."""
        if why := self.abilities.lacks.get(feature):
            raise RefusalError(HTTPStatus.CONFLICT, "unavailable", why)
        return cast(Graph, self.searchable)

    async def remembered(self, key: Hashable, pool: Pool, work: Callable[[], Any]) -> Any:
        """Do long work once. In a pool of one thread, those who wait get the first one's result."""

        def once() -> Any:
            if key not in self._remembered:
                self._remembered[key] = work()
            return self._remembered[key]

        return self._remembered[key] if key in self._remembered else await pool.run(once)


class Shelf:
    """Make one with `of` or `installed`. The first on it is the default."""

    def __init__(self, files: Callable[[], list[Path]]) -> None:
        self._files = files
        self._stamps: dict[Path, tuple[int, int, int]] = {}
        self._replaced = False
        self.served: dict[str, Served] = {}

    @classmethod
    def of(cls, searchable: Searchable) -> Self:
        """Offer one graph, wiki or other source. A graph's file is watched."""
        file = searchable.engine.file if isinstance(searchable, Graph) else None
        if file and file.path:
            path = Path(file.container.label).absolute()  # As given, so that a symlink may move.
            return cls(lambda: [path]).refresh()
        shelf, name = cls(list), abilities(searchable).origin.name
        shelf.served = {name: Served(name, searchable)}
        return shelf

    @classmethod
    def installed(cls) -> Self:
        """Offer every installed graph, even one that is installed later, and then the sample."""
        return cls(
            lambda: [*map(catalog.installed_path, [*catalog.installed(), catalog.SAMPLE])]
        ).refresh()

    def get(self, name: str | None) -> Served:
        served = self.served
        if found := served.get(name) if name else next(iter(served.values()), None):
            return found
        message = f"No graph named {name!r} is served here"
        raise RefusalError(HTTPStatus.NOT_FOUND, "unknown-graph", message, [*served])

    def refresh(self) -> Self:
        """Open new and replaced files. If one cannot be opened, its last version stays."""
        if self._replaced:
            self._replaced = False
            gc.collect()  # A graph is in a reference cycle, and keeps its deleted file on disk.
        if files := self._files():
            self._stamps = {path: self._stamps[path] for path in files if path in self._stamps}
            found = (self._latest(path) for path in files)
            self.served = {served.name: served for served in found if served}
        return self

    def _latest(self, path: Path) -> Served | None:
        name = path.name.removesuffix(catalog.SUFFIX)
        try:
            status = path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
            if self._stamps.get(path) != stamp:
                self._stamps[path] = stamp
                warm_suggestions(graph := Graph.open(path))
                self._replaced |= name in self.served
                return Served(name, graph)
        except FileNotFoundError:
            pass
        except (InputError, OSError) as error:
            progress.say(f"Skipped a graph: {error}")
        return self.served.get(name)
