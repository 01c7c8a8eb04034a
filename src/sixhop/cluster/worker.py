"""What runs on a worker. It keeps nothing but open shards, so any worker can stand in for any."""

import asyncio
import pickle
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from sixhop.base import home
from sixhop.base.errors import GraphFileError, OutsideError
from sixhop.cluster import storage
from sixhop.cluster.manifest import ShardLayout
from sixhop.cluster.shard import Shard

if TYPE_CHECKING:
    from distributed import Worker

MAPPED_SHARE = 0.5  # Of a worker's memory limit. Dask pauses a worker at 0.8, and ends it at 0.95.

# By folder and number, so that a new build takes the place of the old one.
_open: dict[tuple[str, int], tuple[object, Shard]] = {}
_opening = Lock()


async def serve(message: bytes, dask_worker: "Worker") -> bytes:
    """Call a method of several shards, off the event loop, which sends the worker's heartbeat."""
    return await asyncio.to_thread(_serve, message, dask_worker)


def _serve(message: bytes, dask_worker: "Worker") -> bytes:
    layout, method, arguments = pickle.loads(message)
    limit, results = dask_worker.memory_manager.memory_limit, {}
    for number, (own, options) in arguments.items():
        results[number] = method(_shard(layout, number), *own, **options)
        if limit and dask_worker.monitor.get_process_memory() > MAPPED_SHARE * limit:
            for _, shard in list(_open.values()):
                shard.release_pages()
    return pickle.dumps(results, pickle.HIGHEST_PROTOCOL)


def _shard(layout: ShardLayout, number: int) -> Shard:
    """Return a shard, checked in full when it is first used and whenever its file has changed."""
    location, key = layout.shard(number), (layout.folder, number)
    is_copy = storage.is_url(location)
    path = Path(location)
    if is_copy:
        path = home.cache_folder() / "shards" / layout.graph / path.name
    with _opening:
        try:
            if is_copy and not path.exists():
                storage.download(location, path)
            status = path.stat()
            state = layout.graph, status.st_ino, status.st_size, status.st_mtime_ns
            if key not in _open or _open[key][0] != state:
                _open[key] = state, Shard(layout, number, path)
        except FileNotFoundError:
            raise GraphFileError(f"{location} is missing, or a worker cannot see it") from None
        except OSError as error:  # To the coordinator, this would look like a lost worker.
            raise OutsideError(f"A worker cannot read {location}: {error}") from None
        except GraphFileError:
            if is_copy:
                path.unlink()  # So that a mended shard is fetched afresh.
            raise
        return _open[key][1]
