"""Download files of known size and checksum, resuming whatever an earlier try left."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import httpx2

from sixhop.base import progress
from sixhop.base.errors import OutsideError
from sixhop.base.threads import for_each
from sixhop.mediawiki.network.client import Client, TryAgainError
from sixhop.mediawiki.network.dump_runs import UNCOMPRESSED, RemoteFile

CONNECTIONS = 2  # Wikimedia allows three, and may still count one that has just been dropped.
BYTES_PER_SECOND = 5e6  # What Wikimedia gives each of them.
PARTIAL_CONTENT = 206


def bytes_to_go(files: list[RemoteFile], folder: Path) -> int:
    return sum(max(file.size - _size(folder / file.name), 0) for file in files)


def likely_seconds(files: list[RemoteFile], folder: Path) -> float:
    """A file comes over one connection, so the largest may decide."""
    sizes = [bytes_to_go([file], folder) for file in files]
    return max(*sizes, sum(sizes) / CONNECTIONS) / BYTES_PER_SECOND


def download(client: Client, files: list[RemoteFile], folder: Path) -> None:
    """Return only when every file in `folder` is whole and has passed its checksum."""
    largest_first = sorted(files, key=lambda file: -file.size)
    with progress.task("Downloading", bytes_to_go(files, folder)) as advance:
        downloader = _Downloader(client, folder, advance)
        for_each(downloader.fetch, largest_first, CONNECTIONS, stop=downloader.stopping)


@dataclass
class _Downloader:
    client: Client
    folder: Path
    advance: progress.Advance
    stopping: Event = field(default_factory=Event)

    def fetch(self, file: RemoteFile) -> None:
        path = self.folder / file.name
        path.touch()
        for _ in range(2):  # What an earlier try left may itself be bad, so start afresh once.
            while (have := _size(path)) < file.size and not self.stopping.is_set():
                headers = UNCOMPRESSED | ({"Range": f"bytes={have}-"} if have else {})
                self.client.fetch(
                    file.url, lambda reply: self._append(reply, file), headers=headers
                )
            if self.stopping.is_set() or _checksum(path, file.algorithm) == file.checksum:
                return
            path.write_bytes(b"")
        raise OutsideError(
            f"{file.url} failed its {file.algorithm} checksum twice. Try another --mirror"
        )

    def _append(self, reply: httpx2.Response, file: RemoteFile) -> None:
        """Add what is new. A connection that got somewhere before it dropped is no failure."""
        path = self.folder / file.name
        have = before = _size(path)
        position = have if reply.status_code == PARTIAL_CONTENT else 0  # Range may be ignored.
        with path.open("ab") as output:
            try:
                for chunk in reply.iter_raw():
                    new = chunk[have - position : file.size - position]
                    position += len(chunk)
                    have += output.write(new)
                    self.advance(len(new))
                    if have >= file.size or self.stopping.is_set():
                        return
            except httpx2.TransportError:
                if have == before:
                    raise
        if have == before:
            raise TryAgainError(f"it ends after {have:,} of {file.size:,} bytes")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _checksum(path: Path, algorithm: str) -> str:
    with path.open("rb") as file, progress.task(f"Checking {path.name}"):
        return hashlib.file_digest(file, algorithm).hexdigest()
