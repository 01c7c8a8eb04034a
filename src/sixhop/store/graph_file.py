"""A graph file, opened: what it says about itself, and its arrays."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

import numpy as np

from sixhop import progress
from sixhop.errors import GraphFileError, InputError
from sixhop.store.atomic import check_folder, replacing
from sixhop.store.container import CHUNK_BYTES, Container, is_container
from sixhop.store.origin import Origin

LINK_SETS = {
    "all": "every link a reader can click, from SQL dumps or HTML",
    "text": "the links written in an article's text, from XML dumps or HTML",
}
DISAMBIGUATION = 1  # A bit of the section "flags".
NO_FIRST_LINK = -1


@dataclass(frozen=True)
class Info:
    """What a graph is. `link_sets` counts the links of each set, the default one first."""

    origin: Origin
    directed: bool
    integer_names: bool
    nodes: int
    aliases: int
    link_sets: dict[str, int]
    dropped: dict[str, int]

    @property
    def links(self) -> int:
        """The links of the default set. An undirected pair counts once."""
        return next(iter(self.link_sets.values()))

    def link_set(self, name: str | None) -> str:
        """Check that the graph has the link set `name`, or choose the default."""
        if name is None:
            return next(iter(self.link_sets))
        check_link_set_name(name)
        if name not in self.link_sets:
            raise InputError(f"{self.origin.name} lacks the link set {name}: {LINK_SETS[name]}")
        return name

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "origin": self.origin.to_json(), "links": self.links}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        fields = {name: stored[name] for name in cls.__dataclass_fields__}
        return cls(**{**fields, "origin": Origin.from_json(stored["origin"])})


class GraphFile:
    def __init__(self, file: IO[bytes], label: str, path: Path | None = None) -> None:
        self.path = path
        with _well_formed(label):
            self.container = Container(file, label)
            self.info = Info.from_json(self.container.description)
        self.size = len(self.container.data)

    @classmethod
    def open(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls(file, str(path), path.resolve())

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process maps the same file, and so shares its memory."""
        if self.path is None:
            raise InputError("Save this graph and open the file before sending it to a process")
        return _reopen, (self.path, self.container.fingerprint)

    def has(self, section: str) -> bool:
        return section in self.container.sections

    def array(self, section: str, dtype: type, length: int | None = None) -> np.ndarray:
        with _well_formed(self.container.label):
            return self.container.array(section, dtype, length)

    def disambiguation_pages(self) -> np.ndarray:
        return np.flatnonzero(self.array("flags", np.uint8, self.info.nodes) & DISAMBIGUATION)

    def save(self, path: Path) -> None:
        check_replaceable(path)
        data = memoryview(self.container.data)
        with replacing(path) as file, progress.task(f"Writing {path.name}", len(data)) as advance:
            for start in range(0, len(data), CHUNK_BYTES):
                advance(file.write(data[start : start + CHUNK_BYTES]))


def _reopen(path: Path, fingerprint: int) -> GraphFile:
    file = GraphFile.open(path)
    if file.container.fingerprint != fingerprint:
        raise InputError(f"{path} has been replaced by another graph since it was opened")
    return file


def check_link_set_name(name: str | None) -> None:
    if name is not None and name not in LINK_SETS:
        raise InputError(f"There is no link set {name!r}; choose {' or '.join(LINK_SETS)}")


def check_replaceable(path: Path) -> None:
    """Refuse to write a graph where it cannot go, or over anything but another graph."""
    check_folder(path)
    if not path.exists() or is_container(path) or (path.is_file() and not path.stat().st_size):
        return
    raise InputError(f"{path} exists and is not a sixhop graph; choose another name or remove it")


@contextmanager
def _well_formed(label: str) -> Iterator[None]:
    """A table of contents can pass its checksum and still not describe a graph."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise GraphFileError(f"{label} has a malformed table of contents ({error!r})") from error
