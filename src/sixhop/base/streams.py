"""Read a file in blocks, whatever its compression."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

import indexed_bzip2
from xopen import xopen

from sixhop.base import progress, seven_zip
from sixhop.base.errors import InputError
from sixhop.base.threads import IMPORT_THREADS

BLOCK_BYTES = 4 << 20


class _Decompressed(io.RawIOBase):
    """Reports how much of the file has been read, and names the file when it is damaged."""

    def __init__(self, path: Path, file: io.BufferedReader, advance: progress.Advance) -> None:
        self._path, self._advance, self._reported = path, advance, 0
        if file.peek(3).startswith(b"BZh"):
            self._stream = indexed_bzip2.open(str(path), parallelization=IMPORT_THREADS)
            self._position = lambda: self._stream.tell_compressed() // 8
        elif file.peek(len(seven_zip.MAGIC)).startswith(seven_zip.MAGIC):
            self._stream, self._position = seven_zip.SevenZipFile(file), file.tell
        else:
            self._stream = xopen(file, "rb", threads=0)
            self._position = file.tell

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            size = self._stream.readinto(buffer)
        except MemoryError:
            raise
        except Exception as error:  # Each decompressor has error types of its own.
            raise InputError(f"{self._path} is cut off or damaged: {error}") from error
        position = self._position()
        self._advance(position - self._reported)
        self._reported = position
        return size

    def close(self) -> None:
        self._stream.close()
        super().close()


@contextmanager
def open_stream(path: Path, advance: progress.Advance = lambda _size: None) -> Iterator[BinaryIO]:
    """Open a plain, gzip, bzip2, xz, Zstandard or 7z file. `advance` counts its bytes on disk."""
    with path.open("rb") as file, io.BufferedReader(_Decompressed(path, file, advance)) as stream:
        yield cast(BinaryIO, stream)


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Open a file for reading whole, and report the progress."""
    with (
        progress.task(f"Reading {path.name}", path.stat().st_size) as advance,
        open_stream(path, advance) as stream,
    ):
        yield stream


def unpacked_name(name: str) -> str:
    """Return a file's name without the ending of any compression."""
    return re.sub(r"\.(?:gz|bz2|xz|zst|7z)$", "", name)


def head(path: Path, size: int = 64 << 10) -> bytes:
    """Return the first bytes of a file, decompressed."""
    with open_stream(path) as stream:
        return stream.read(size)


def blocks(stream: BinaryIO, boundary: bytes, limit: int, too_long: str) -> Iterator[bytes]:
    """Cut a stream into blocks that end in `boundary`, but for the last.

    A record longer than `limit` bytes raises an InputError with the message `too_long`.
    """
    rest = b""
    while chunk := stream.read(max(BLOCK_BYTES, len(rest))):
        data = rest + chunk
        position = data.rfind(boundary)
        end = position + len(boundary) if position >= 0 else 0
        rest = data[end:]
        if len(rest) > limit:
            raise InputError(too_long)
        if end:
            yield data[:end]
    if rest:
        yield rest
