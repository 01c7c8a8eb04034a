"""The files in a folder or an archive, or one file alone, read one at a time."""

import gzip
import io
import os
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sixhop.base import progress, streams
from sixhop.base.errors import InputError

BATCH_BYTES = 4 << 20
BATCH_FILES = 1024

_TAR_MAGIC, _TAR_MAGIC_AT = b"ustar", 257
_ZIP_MAGIC, _GZIP_MAGIC = b"PK\x03\x04", b"\x1f\x8b"


class File(NamedTuple):
    name: str
    stored: bytes
    link_to: str | None = None  # The name of the file that this one only stands for.

    def content(self, limit: int) -> bytes:
        """Return at most `limit` bytes, unpacked if they are gzipped."""
        if not self.stored.startswith(_GZIP_MAGIC):
            return self.stored[:limit]
        try:
            return gzip.GzipFile(fileobj=io.BytesIO(self.stored)).read(limit)
        except (EOFError, OSError, zlib.error) as error:
            raise InputError(f"{self.name} is cut off or damaged: {error}") from error


def is_archive(head: bytes) -> bool:
    return head.startswith(_ZIP_MAGIC) or head.startswith(_TAR_MAGIC, _TAR_MAGIC_AT)


def files(path: Path, limit: int) -> Iterator[File]:
    """Yield the first `limit` bytes of each file that is not hidden."""
    if path.is_dir():
        yield from _in_folder(path, limit)
        return
    head = streams.head(path)
    if not is_archive(head):
        yield File(path.name, streams.head(path, limit))
        return
    try:
        yield from (_in_zip if head.startswith(_ZIP_MAGIC) else _in_tar)(path, limit)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{path} is cut off, damaged or locked: {error}") from error


def batches(files: Iterable[File]) -> Iterator[list[File]]:
    batch: list[File] = []
    total = 0
    for file in files:
        batch.append(file)
        total += len(file.stored)
        if total >= BATCH_BYTES or len(batch) == BATCH_FILES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _is_hidden(name: str) -> bool:
    """Titles such as .NET start with a dot too."""
    return name.rpartition("/")[2].startswith(("._", ".DS_Store")) or ".git/" in name


def _in_folder(folder: Path, limit: int) -> Iterator[File]:
    with progress.task(f"Reading {folder.resolve().name}") as advance:
        for parent, folders, names in os.walk(folder):
            folders.sort()
            for path in (Path(parent, name) for name in sorted(names)):
                if path.is_file() and not _is_hidden(name := path.relative_to(folder).as_posix()):
                    with path.open("rb") as file:
                        yield File(name, file.read(min(limit, path.stat().st_size)))
                    advance(1)


def _in_tar(path: Path, limit: int) -> Iterator[File]:
    with streams.reading(path) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # It would keep them all.
            file = member.isfile() and not _is_hidden(member.name) and archive.extractfile(member)
            if file:
                yield File(member.name, file.read(min(limit, member.size)))


def _in_zip(path: Path, limit: int) -> Iterator[File]:
    with (
        zipfile.ZipFile(path) as archive,
        progress.task(f"Reading {path.name}", len(archive.infolist())) as advance,
    ):
        for member in archive.infolist():
            if not member.is_dir() and not _is_hidden(member.filename):
                with archive.open(member) as file:
                    yield File(member.filename, file.read(limit))
            advance(1)
