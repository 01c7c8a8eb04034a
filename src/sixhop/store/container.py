"""The outer layer of a graph file: named, checksummed arrays and a JSON description.

docs/file-format.md has the layout.
"""

import json
import mmap
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from sixhop.base import progress
from sixhop.base.errors import GraphFileError
from sixhop.base.typedefs import Json
from sixhop.store.atomic import open_shared

MAGIC = b"\x89sixhop\n"
VERSION = 3
# An older reader would drop rows in an update, so only a file without them is marked as its own.
VERSION_WITHOUT_ROWS = 2
HEADER = struct.Struct("<8sIIQQ32s")  # Magic, version, then the contents' checksum, start and size.
ALIGNMENT = 64
CHUNK_BYTES = 16 << 20


def header_of(path: Path) -> bytes:
    """Return what a file has in the place of a header, or nothing if there is no such file."""
    if not path.is_file():
        return b""
    with open_shared(path) as file:
        return file.read(HEADER.size)


def is_container(path: Path) -> bool:
    return header_of(path).startswith(MAGIC)


class Section(NamedTuple):
    start: int
    size: int
    checksum: int  # Of the padding too, so that no byte of the file goes unchecked.


class ContainerWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.sections: dict[str, Section] = {}
        file.write(bytes(HEADER.size))

    def add(self, name: str, *parts: np.ndarray | bytes) -> None:
        self.add_stream(name, parts)

    def add_stream(self, name: str, parts: Iterable[np.ndarray | bytes]) -> None:
        start, checksum = self._file.tell(), 0
        for part in parts:
            data = part if isinstance(part, bytes) else np.ascontiguousarray(part).data
            self._file.write(data)
            checksum = zlib.crc32(data, checksum)
        size = self._file.tell() - start
        padding = bytes(-size % ALIGNMENT)
        self._file.write(padding)
        self.sections[name] = Section(start, size, zlib.crc32(padding, checksum))

    def copy(self, source: "Container", prefix: str) -> None:
        """Copy the section with this name and those whose names go on from it, unless written."""
        for name in source.sections:
            if f"{name}.".startswith(f"{prefix}.") and name not in self.sections:
                data = source.array(name, np.uint8)
                self.add(name, *np.split(data, range(CHUNK_BYTES, len(data), CHUNK_BYTES)))

    def remove_last(self) -> None:
        _, section = self.sections.popitem()
        self._file.seek(section.start)
        self._file.truncate()

    def finish(self, description: Json) -> None:
        contents = json.dumps({"graph": description, "sections": self.sections}).encode()
        start = self._file.tell()
        self._file.write(contents)
        self._file.seek(0)
        version = VERSION if "rows" in description else VERSION_WITHOUT_ROWS
        self._file.write(
            HEADER.pack(MAGIC, version, zlib.crc32(contents), start, len(contents), b"")
        )
        self._file.flush()


class Container:
    """A mapped file. Opening reads the header and the contents, and nothing else."""

    def __init__(self, file: IO[bytes], label: str) -> None:
        self.label = label
        file.seek(0)
        header = file.read(HEADER.size)
        if not header.startswith(MAGIC):
            raise GraphFileError(f"{label} is not a sixhop graph; `sixhop import` makes one")
        if len(header) < HEADER.size:
            raise self.damaged("it is cut off")
        _, version, checksum, start, size, reserved = HEADER.unpack(header)
        if version > VERSION:
            raise GraphFileError(
                f"{label} has format version {version}, and this sixhop reads up to {VERSION};"
                " upgrade sixhop"
            )
        self.data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if len(self.data) < start + size:
            raise self.damaged(f"it is cut off at {len(self.data):,} of {start + size:,} bytes")
        intact = version and not any(reserved) and len(self.data) == start + size
        file.seek(start)  # Not through the map, which ends the process if the file has shrunk.
        if not intact or zlib.crc32(table := file.read(size)) != checksum:
            raise self.damaged("its table of contents fails its checksum")
        self.version: int = version
        self.header = header  # With its checksum, it tells this graph from any other.
        contents = json.loads(table)
        self.description: Json = contents["graph"]
        if (version > VERSION_WITHOUT_ROWS) != ("rows" in self.description):
            raise self.damaged("its version does not fit its contents")  # No checksum covers it.
        # The checksum covers those of all sections. An update that changes none passes it on.
        self.fingerprint = int(self.description.get("same_as", checksum))
        self.sections = {name: Section(*fields) for name, fields in contents["sections"].items()}

    def damaged(self, cause: str) -> GraphFileError:
        return GraphFileError(f"{self.label} is damaged: {cause}. Import or copy it again")

    def array(self, name: str, dtype: type, length: int | None = None) -> np.ndarray:
        start, size, _ = self.sections[name]
        array: np.ndarray = np.frombuffer(self.data, dtype, size // np.dtype(dtype).itemsize, start)
        if length not in (None, len(array)):
            raise self.damaged(f"section {name} has the wrong length")
        return array

    def read_ahead(self, wanted: bool = True) -> None:
        """Tell the system whether to fetch the surroundings of each page that is not in memory."""
        if hasattr(mmap, "MADV_RANDOM"):
            self.data.madvise(mmap.MADV_NORMAL if wanted else mmap.MADV_RANDOM)

    def verify(self) -> None:
        data = memoryview(self.data)
        with progress.task("Checking", len(data)) as advance:
            for name, (start, size, expected) in self.sections.items():
                section, checksum = data[start : start + size + -size % ALIGNMENT], 0
                for position in range(0, len(section), CHUNK_BYTES):
                    chunk = section[position : position + CHUNK_BYTES]
                    checksum = zlib.crc32(chunk, checksum)
                    advance(len(chunk))
                if checksum != expected:
                    raise self.damaged(f"section {name} fails its checksum")
