"""A graph file, opened: what it says about itself, and its arrays."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple, Self

import numpy as np

from sixhop.base.errors import GraphFileError, InputError
from sixhop.store import checked
from sixhop.store.atomic import Permissions, open_shared
from sixhop.store.container import Container
from sixhop.store.description import read_info
from sixhop.store.info import Column, Values
from sixhop.store.watch import Watch

NO_VALUE = -1  # In a column of numbers or nodes, and as a first link.


class Basis(NamedTuple):
    """The file that a graph was opened or made from, as it was then."""

    path: Path
    header: bytes
    status: os.stat_result


class GraphFile:
    def __init__(self, file: IO[bytes], label: str, path: Path | None = None) -> None:
        self.path = path
        self.basis: Basis | None = None
        self.sources: Permissions = ()  # Of the files that it was imported or updated from.
        self.given_path = Path(label).absolute()  # Through any symbolic link, which may move.
        with _well_formed(label):
            self.container = Container(file, label)
            self.info = read_info(self.container)
        self.size = len(self.container.data)

    @classmethod
    def open(cls, path: Path, *, check: bool = True, watch: bool = False) -> Self:
        """Open a file, and check it whole if this machine has not since it last changed.

        Do without the `check` only to read `info`. With `watch`, be ready from the start
        for another program to write into the file: see `check_unchanged`.
        """
        with open_shared(path) as file:
            opened = os.fstat(file.fileno())
            graph = cls(file, str(path), real := path.resolve())
        graph.basis = Basis(real, graph.container.header, opened)
        if watch:
            graph.check_unchanged()
        if check:
            checked.check_once(path, opened, graph.verify)
        return graph

    @property
    def permissions(self) -> Permissions:
        """What limits a copy: its sources' permissions, and its basis's when opened and now."""
        if not self.basis:
            return self.sources
        with suppress(OSError):
            return *self.sources, self.basis.status, self.basis.path.stat()
        return *self.sources, self.basis.status

    def check_unchanged(self) -> None:
        """Raise OutsideError if another program has written into the file since it was opened.

        From the first call on, cutting the file short no longer ends this process.
        """
        if self._watch:
            self._watch.check()

    @cached_property
    def _watch(self) -> Watch | None:
        """Nobody can write into a file that has no name."""
        with suppress(FileNotFoundError):
            if self.path and self.basis:
                return Watch(self.container, self.path, self.basis.status)
        return None

    def verify(self) -> None:
        """Check every byte now. A disk can lose data without the file seeming to have changed."""
        try:
            with _well_formed(self.container.label):
                self.container.verify()
        except GraphFileError:
            if self.path:
                checked.forget(self.path)
            raise

    def __reduce__(self) -> tuple[object, ...]:
        """Another process maps the same file, and so shares its memory."""
        if self.path is None:
            raise InputError("Save this graph and open the file before sending it to a process")
        return _reopen, (self.path, self.container.fingerprint)

    def array(self, section: str, dtype: type, length: int | None = None) -> np.ndarray:
        with _well_formed(self.container.label):
            return self.container.array(section, dtype, length)

    def numbers(self, column: Column) -> np.ndarray:
        """Map a column of flags, numbers or nodes."""
        dtype = np.uint8 if column.values == Values.FLAG else np.int32
        return self.array(column.section, dtype, self.info.nodes)

    def flagged(self, column: Column) -> np.ndarray:
        """Return the nodes that have a flag. None has if the graph lacks the column."""
        return np.flatnonzero(self.numbers(column) if column in self.info.columns else ())


def _reopen(path: Path, fingerprint: int) -> GraphFile:
    file = GraphFile.open(path)
    if file.container.fingerprint != fingerprint:
        raise InputError(f"{path} has been replaced by another graph since it was opened")
    return file


@contextmanager
def _well_formed(label: str) -> Iterator[None]:
    """A table of contents can pass its checksum and still not describe a graph."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise GraphFileError(f"{label} has a malformed table of contents ({error!r})") from error
