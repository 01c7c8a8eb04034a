"""The one way to write a graph file.

Writers of a file take turns, under a lock beside it. One that works from the file holds the lock
from reading to writing. One that builds a graph from elsewhere takes it only to write. Neither
replaces a version that has come, by whatever way, after the one that it worked from.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO

from sixhop.base import progress
from sixhop.base.errors import GraphFileError, InputError, OutsideError
from sixhop.store import catalog, checked, maps
from sixhop.store.atomic import Permissions, alone, check_folder, name_taken, replacing
from sixhop.store.container import CHUNK_BYTES, header_of, is_container
from sixhop.store.graph_file import GraphFile
from sixhop.store.origin import Origin


def save(
    graph: GraphFile,
    path: Path,
    origin: Origin | None = None,
    *,
    force: bool = False,
    overwrite: bool = True,
) -> GraphFile:
    """Write a finished graph, and open it. `check_replaceable` explains the rest."""
    with writing(path, origin, force=force, overwrite=overwrite) as writer:
        return writer.copy(graph)


@contextmanager
def writing(
    path: Path, origin: Origin | None = None, *, force: bool = False, overwrite: bool = True
) -> Iterator["Writer"]:
    """Take a turn, and give the right to replace the file as it is by then."""
    check_folder(path)
    check_folder(real := path.resolve())
    with turn(path):
        writer = Writer(path, real)
        check_replaceable(path, origin, force=force, overwrite=overwrite)
        yield writer


def turn(path: Path) -> AbstractContextManager[None]:
    """Wait for other writers of `path`, and keep them waiting until the block ends."""
    real = path.resolve()
    lock = real.with_name(f".{real.name}.lock")
    return alone(lock, f"Waiting for another writer of {path.name}", wait=True)


class Writer:
    """The right to replace one graph file, which `writing` gives."""

    def __init__(self, path: Path, real: Path) -> None:
        self.path, self.folder, self._real = path, real.parent, real
        self._header = header_of(real)

    def replaces(self, graph: GraphFile) -> bool:
        """Whether this is the graph's own file."""
        return graph.path is not None and self._real in (graph.path, graph.given_path.resolve())

    def latest(self, graph: GraphFile) -> GraphFile:
        """Return what to edit: the graph, or if this is its file, the version that is there now."""
        if catalog.is_built_in(self._real):
            raise InputError(
                "The built-in sample cannot be changed. Write the result to another file"
            )
        return GraphFile.open(self.path) if self.replaces(graph) else graph

    def copy(self, graph: GraphFile) -> GraphFile:
        data = memoryview(graph.container.data)

        def fill(file: IO[bytes]) -> None:
            with progress.task(f"Writing {self.path.name}", len(data)) as advance:
                for start in range(0, len(data), CHUNK_BYTES):
                    advance(file.write(data[start : start + CHUNK_BYTES]))

        written = self.write(fill, graph)
        if graph.basis and graph.basis.path == self._real:
            graph.basis = written.basis  # It may be edited further, and saved again.
        return written

    def write(
        self, fill: Callable[[IO[bytes]], None], made_from: GraphFile, sources: Permissions = ()
    ) -> GraphFile:
        """Replace the file with what `fill` writes, and open it.

        It is read-only, because writing into a mapped file ends the programs that have it open.
        It is no more readable than the graph and the other `sources` that it is made from.
        """
        basis = made_from.basis
        if basis and basis.path == self._real and self._header not in (b"", basis.header):
            raise self._changed()
        old = _origin_of(self._real) if self._header else None
        with replacing(
            self._real,
            permissions=(*made_from.permissions, *sources),
            read_only=True,
            last_check=self._check_unchanged,
        ) as file:
            fill(file)
            draft = os.fstat(file.fileno())
        if os.path.samestat(draft, status := self._real.stat()):
            checked.remember(self._real, status)
        written = GraphFile.open(self.path, check=False)
        self._header = written.container.header
        note = old.note if old else None
        lost_note = None if (written.info.origin.note or "").startswith(note or "") else note
        with suppress(OSError, InputError):  # The graph is written, whatever becomes of its maps.
            maps.empty_outdated(self._real, written.container.fingerprint, lost_note)
        return written

    def _check_unchanged(self) -> None:
        """A program such as `mv` takes no lock."""
        if header_of(self._real) != self._header:
            raise self._changed()

    def _changed(self) -> OutsideError:
        return OutsideError(
            f"{self.path} has changed since it was read, and is left as it is now."
            " Start again from that version, or write to another file"
        )


def check_replaceable(
    path: Path, origin: Origin | None = None, *, force: bool = False, overwrite: bool = True
) -> None:
    """Refuse to write a graph where it cannot go, or over anything but another graph.

    Given the new graph's `origin`, refuse also to replace one of another wiki or kind of source,
    or one that was edited, unless `force` is set. Without `overwrite`, replace no graph at all.
    Call it before long work. `writing` checks again.
    """
    check_folder(path)
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not is_container(path):
        raise InputError(
            f"{path} exists and is not a sixhop graph; choose another name or remove it"
        )
    if not overwrite:
        raise name_taken(path)
    if force or not origin or not (old := _origin_of(path)):
        return
    if not origin.succeeds(old):
        raise InputError(
            f"{path} holds another graph, {old}. Choose another name, or give --force to replace it"
        )
    if old.edited:
        raise InputError(
            f"{path} was edited from tables, and would be written afresh without those edits."
            " Choose another name, or give --force to lose them"
        )


def _origin_of(path: Path) -> Origin | None:
    """Return None for a damaged file, of which nothing can be lost."""
    with suppress(GraphFileError):
        return GraphFile.open(path, check=False).info.origin
    return None
