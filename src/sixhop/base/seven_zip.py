"""Read the one file in a 7z archive, which is how Fandom packs its dumps.

py7zr only writes what it unpacks, so a thread has it write into a pipe.
"""

import io
import os
from threading import Thread
from typing import BinaryIO

from sixhop.base import extras

MAGIC = b"7z\xbc\xaf\x27\x1c"


class SevenZipFile(io.RawIOBase):
    def __init__(self, file: BinaryIO) -> None:
        py7zr = extras.require("py7zr", "7z", "Reading a 7z file")
        read_end, write_end = os.pipe()
        self._pipe = os.fdopen(read_end, "rb")
        self._error: Exception | None = None

        def unpack() -> None:
            with os.fdopen(write_end, "wb", buffering=0) as pipe:
                try:
                    with py7zr.SevenZipFile(file) as archive:
                        if sum(not member.is_directory for member in archive.list()) != 1:
                            raise ValueError("it must hold exactly one file; unpack it yourself")
                        archive.extractall(factory=_Writer(pipe))
                except Exception as error:  # The reader raises it.
                    self._error = error

        self._thread = Thread(target=unpack, daemon=True)
        self._thread.start()

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        size = self._pipe.readinto(buffer)
        if not size and self._error:
            raise self._error
        return size

    def close(self) -> None:
        if hasattr(self, "_thread"):
            self._pipe.close()  # That ends the thread, at its next write.
            self._thread.join()
        super().close()


class _Writer:
    """What py7zr needs of a factory of writers, and of a writer."""

    def __init__(self, pipe: io.RawIOBase) -> None:
        self._pipe = pipe

    def create(self, _name: str) -> "_Writer":
        return self

    def write(self, data: bytes) -> int:
        rest = memoryview(data)
        while rest:
            rest = rest[self._pipe.write(rest) :]
        return len(data)

    def seek(self, _offset: int, _whence: int = 0) -> int:
        return 0

    def close(self) -> None:
        pass
