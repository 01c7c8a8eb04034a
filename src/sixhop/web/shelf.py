"""The graphs or the wiki that a server offers, kept in step with the disk."""

import gc
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Self, cast

from fastapi import Query, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sixhop.base import progress
from sixhop.base.errors import InputError, OutsideError, SixhopError
from sixhop.query.features import Feature
from sixhop.query.rules import NO_RULES
from sixhop.query.searchable import Searchable
from sixhop.sources.files import file_of
from sixhop.sources.graph import Graph
from sixhop.store import catalog
from sixhop.store.graph_file import GraphFile
from sixhop.web.errors import RefusalError
from sixhop.web.pools import Pool, Value, pools
from sixhop.web.questions import WithRules
from sixhop.web.warming import warm_suggestions
from sixhop.web.wording import for_the_web

GraphName = Annotated[str | None, Query(max_length=255, description="Default: the first served.")]
_USED = "sixhop.served"


class Served:
    """One version of one graph. A request keeps the version that it started with."""

    def __init__(self, name: str, searchable: Searchable) -> None:
        self.name, self.searchable, self.origin = name, searchable, searchable.origin
        self.file = searchable if isinstance(searchable, Graph) else None
        self.lacks = {feature: for_the_web(why) for feature, why in searchable.lacks.items()}
        self._remembered: dict[Hashable, object] = {}
        self._watched, self._is_damaged = file_of(searchable), False
        self.check()

    def check(self, *, anew: bool = True) -> None:
        """Refuse to answer from a file that another program has written into.

        Unless `anew`, refuse only if that is known already, which takes no system call.
        """
        try:
            if self._watched and (anew or self._is_damaged):
                self._watched.check_unchanged()
        except OutsideError as error:
            self._is_damaged = True
            raise RefusalError(HTTPStatus.FAILED_DEPENDENCY, "damaged-graph", str(error)) from None

    def pool(self, request: Request, names: Sequence[str], ruled: WithRules | None = None) -> Pool:
        """Choose where a search waits. A misspelt name and a ban may each read all names."""
        if self.file is None:
            return pools(request).remote
        if ruled and (own := self._link_pool(request, ruled)):
            return own
        if any(name not in self.file for name in (*names, *(ruled.named if ruled else ()))):
            return pools(request).typos
        return pools(request).scan if ruled and ruled.bans else pools(request).search

    def race_pool(self, request: Request, ruled: WithRules) -> Pool:
        """Choose where a race waits. Drawing one, or any ban, may read the whole graph."""
        if self.file is None:
            return pools(request).remote
        return self._link_pool(request, ruled) or pools(request).scan

    def _link_pool(self, request: Request, ruled: WithRules) -> Pool | None:
        """Keep work that must first choose links, or that measures them, apart from the rest."""
        if self.file is None or (rules := ruled.on_links) is NO_RULES:
            return None
        if not self.file.numbered.is_ready_for(rules):
            return pools(request).choosing
        return pools(request).measured if rules.measure else None

    def able_to(self, feature: Feature) -> Searchable:
        if feature in self.lacks:
            raise RefusalError(HTTPStatus.CONFLICT, "unavailable", self.lacks[feature])
        return self.searchable

    def graph_for(self, feature: Feature) -> Graph:
        """Return the graph for a feature that only a file has."""
        self.able_to(feature)
        assert self.file is not None
        return self.file

    async def remembered(self, key: Hashable, pool: Pool, work: Callable[[], Value]) -> Value:
        """Do long work once. In a pool of one thread, those who wait get the first one's result."""

        def once() -> object:
            if key not in self._remembered:
                self._remembered[key] = work()
            return self._remembered[key]

        return cast(
            Value, self._remembered[key] if key in self._remembered else await pool.run(once)
        )


class Shelf:
    """Make one with `of` or `installed`. The first on it is the default."""

    def __init__(self, contents: Callable[[], Sequence[Path | Served]]) -> None:
        self._contents = contents
        self._stamps: dict[Path, tuple[int, ...]] = {}
        self._unread: set[Path] = set()  # The system failed on these, and may not do so again.
        self._replaced = False
        self.served: dict[str, Served] = {}

    @classmethod
    def of(cls, searchable: Searchable, *more: Searchable) -> Self:
        """Offer graphs, wikis or other sources. A graph's file is watched."""
        contents: dict[str, Path | Served] = {}
        shelf = cls(lambda: [*contents.values()])
        for each in (searchable, *more):
            path = each.numbered.path if isinstance(each, Graph) else None
            if (name := _name(path) if path else each.origin.name) in contents:
                raise InputError(f"Two graphs would be served as {name!r}. Rename or leave out one")
            shelf.served[name] = Served(name, each)  # It stays if its file cannot be opened again.
            contents[name] = path or shelf.served[name]
        return shelf.refresh()

    @classmethod
    def installed(cls) -> Self:
        """Offer every installed graph, even one that is installed later, and then the samples."""
        return cls(lambda: [*catalog.offered().values()]).refresh()

    @property
    def has_remote(self) -> bool:
        """Whether an answer may have to wait for a wiki, a function or a cluster."""
        return any(each.file is None for each in self.served.values())

    def get(self, name: str | None, *, check_anew: bool = True) -> Served:
        served = self.served
        if found := served.get(name) if name else next(iter(served.values()), None):
            found.check(anew=check_anew)
            return found
        message = f"No graph named {name!r} is served here"
        raise RefusalError(HTTPStatus.NOT_FOUND, "unknown-graph", message, [*served])

    def refresh(self) -> Self:
        """Open new and replaced files. If one cannot be opened, its last version stays.

        If that version was itself overwritten, it stays only to say so.
        """
        if self._replaced:
            self._replaced = False
            gc.collect()  # A graph is in a reference cycle, and keeps its deleted file on disk.
        contents = self._contents()
        self._stamps = {path: stamp for path, stamp in self._stamps.items() if path in contents}
        found = (self._latest(each) if isinstance(each, Path) else each for each in contents)
        self.served = {served.name: served for served in found if served}
        return self

    def _latest(self, path: Path) -> Served | None:
        name, is_new = _name(path), path not in self._unread
        try:
            status = path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size
            if (is_new := self._stamps.get(path) != stamp) or path in self._unread:
                self._stamps[path] = stamp
                self._unread.discard(path)
                graph = Graph(GraphFile.open(path, watch=True))
                with suppress(OSError):  # Such as a full disk under the cache of kernels.
                    warm_suggestions(graph)
                self._replaced |= name in self.served
                return Served(name, graph)
        except FileNotFoundError:
            self._stamps.pop(path, None)
        except (SixhopError, OSError) as error:
            if isinstance(error, OSError):
                self._unread.add(path)
            if is_new:
                progress.say(f"Skipped a graph: {error}")
        return self.served.get(name)


def _name(path: Path) -> str:
    return path.name.removesuffix(catalog.SUFFIX)


def served(request: Request, graph: str | None) -> Served:
    # A GET changes nothing, so the check before its reply leaves is enough.
    chosen: Served = request.app.state.shelf.get(graph, check_anew=request.method != "GET")
    request.scope.setdefault(_USED, []).append(chosen)
    return chosen


class Checked:
    """Looks at a request's graphs again before its reply leaves, which may be an error.

    A file can be overwritten in the middle of a search.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        used: list[Served] = scope.setdefault(_USED, [])
        has_begun = False

        async def send_checked(message: Message) -> None:
            nonlocal has_begun
            if not has_begun or message.get("more_body"):
                for each in used:
                    each.check()
            has_begun = True
            await send(message)

        try:
            await self._app(scope, receive, send_checked)
        except Exception:
            if has_begun:
                raise
            try:
                for each in used:
                    each.check()
            except RefusalError as refusal:
                return await refusal.response()(scope, receive, send)
            raise
        finally:
            used.clear()  # An idle connection keeps its last scope, and would keep an old graph.
