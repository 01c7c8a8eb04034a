"""A graph file, opened: what it says about itself, and its arrays."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO, Self

import numpy as np

from sixhop.base import progress
from sixhop.base.errors import GraphFileError, InputError
from sixhop.store import checked
from sixhop.store.atomic import check_folder, replacing
from sixhop.store.container import CHUNK_BYTES, Container, is_container
from sixhop.store.description import read_info
from sixhop.store.info import Column, Values
from sixhop.store.origin import Origin

NO_VALUE = -1  # In a column of numbers or nodes, and as a first link.


class GraphFile:
    def __init__(self, file: IO[bytes], label: str, path: Path | None = None) -> None:
        self.path = path
        self.given_path = Path(label).absolute()  # Through any symbolic link, which may move.
        with _well_formed(label):
            self.container = Container(file, label)
            self.info = read_info(self.container)
        self.size = len(self.container.data)

    @classmethod
    def open(cls, path: Path, *, check: bool = True) -> Self:
        """Open a file, and check it whole if this machine has not since it last changed.

        Do without the `check` only to read `info`.
        """
        with path.open("rb") as file:
            opened = os.fstat(file.fileno())
            graph = cls(file, str(path), path.resolve())
        if check:
            checked.check_once(path, opened, graph.verify)
        return graph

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

    def save(self, path: Path) -> None:
        check_replaceable(path)
        data = memoryview(self.container.data)
        with writing(path) as file, progress.task(f"Writing {path.name}", len(data)) as advance:
            for start in range(0, len(data), CHUNK_BYTES):
                advance(file.write(data[start : start + CHUNK_BYTES]))


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Give a file that will replace `path` as a graph, which then needs no check.

    It is read-only, because writing into a mapped file ends the programs that have it open.
    """
    with replacing(path, read_only=True) as file:
        yield file
        draft = os.fstat(file.fileno())
    if os.path.samestat(draft, written := path.stat()):
        checked.remember(path, written)


def _reopen(path: Path, fingerprint: int) -> GraphFile:
    file = GraphFile.open(path)
    if file.container.fingerprint != fingerprint:
        raise InputError(f"{path} has been replaced by another graph since it was opened")
    return file


def check_replaceable(path: Path, origin: Origin | None = None, *, force: bool = False) -> None:
    """Refuse to write a graph where it cannot go, or over anything but another graph.

    Given the new graph's `origin`, refuse also to replace one of another wiki or kind of source,
    unless `force` is set.
    """
    check_folder(path)
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not is_container(path):
        raise InputError(
            f"{path} exists and is not a sixhop graph; choose another name or remove it"
        )
    if origin and not force and (old := _origin_of(path)) and not origin.succeeds(old):
        raise InputError(
            f"{path} holds another graph, {old}. Choose another name, or give --force to replace it"
        )


def _origin_of(path: Path) -> Origin | None:
    """Return None for a damaged file, of which nothing can be lost."""
    with suppress(GraphFileError):
        return GraphFile.open(path, check=False).info.origin
    return None


@contextmanager
def _well_formed(label: str) -> Iterator[None]:
    """A table of contents can pass its checksum and still not describe a graph."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise GraphFileError(f"{label} has a malformed table of contents ({error!r})") from error
