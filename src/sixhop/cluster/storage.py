"""Files in a folder or in object storage, by path or by fsspec URL."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sixhop.base.errors import InputError, OutsideError, SixhopError
from sixhop.base.extras import require
from sixhop.store.atomic import Permissions, replacing


def is_url(location: str) -> bool:
    return "://" in location


def absolute(location: object) -> str:
    """Return what means the same to a worker, which has a working folder of its own."""
    text = str(location)
    return text.rstrip("/") if is_url(text) else str(Path(text).expanduser().resolve())


@contextmanager
def reaching(location: str) -> Iterator[tuple[Any, str]]:
    """Give the file system and the path in it. Each store has error types of its own."""
    fsspec = require("fsspec", "cluster", "Sharding")
    try:
        system, path = fsspec.url_to_fs(location, use_listings_cache=False)  # Others write too.
    except (ImportError, ValueError) as error:
        raise InputError(f"Cannot use {location}: {error}") from error
    try:
        yield system, path
    except (SixhopError, MemoryError):
        raise
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(f"{location} is missing, or a worker cannot see it") from error
    except Exception as error:
        raise OutsideError(f"Cannot use {location}: {error}") from error


def listing(location: str) -> list[str]:
    """Return the names in a folder, which need not exist."""
    with reaching(location) as (system, path):
        if system.isfile(path):
            raise InputError(f"{location} is a file, not a folder")
        found = system.ls(path, detail=False) if system.exists(path) else []
        return sorted(name.rstrip("/").rpartition("/")[2] for name in found)


def remove(location: str) -> None:
    with reaching(location) as (system, path):
        if system.exists(path):
            system.rm(path, recursive=True)


def starts_with(location: str, prefix: bytes) -> bool:
    with reaching(location) as (system, path):
        return system.isfile(path) and system.cat_file(path, start=0, end=len(prefix)) == prefix


def download(location: str, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    with reaching(location) as (system, path), system.open(path) as file, replacing(copy) as output:
        shutil.copyfileobj(file, output)


@contextmanager
def as_local(location: str) -> Iterator[Path]:
    """Give the file itself, or a passing copy of it."""
    if not is_url(location):
        yield Path(location)
        return
    with tempfile.TemporaryDirectory() as folder:
        download(location, copy := Path(folder, location.rpartition("/")[2]))
        yield copy


@contextmanager
def writing(location: str, permissions: Permissions) -> Iterator[IO[bytes]]:
    """Give a seekable file, which appears at `location` once it is whole."""
    if not is_url(location):
        Path(location).parent.mkdir(parents=True, exist_ok=True)
        with replacing(Path(location), permissions=permissions) as file:
            yield file
        return
    with tempfile.TemporaryDirectory() as folder:
        with (draft := Path(folder, "draft")).open("wb") as file:
            yield file
        with reaching(location) as (system, path):
            system.makedirs(path.rpartition("/")[0], exist_ok=True)
            system.put_file(str(draft), path)
