"""Spread work on a graph file over Dask workers that each have a copy of it at the same path."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from sixhop.backends.compiled_search import Searcher
from sixhop.errors import InputError
from sixhop.store.graph_file import GraphFile
from sixhop.store.link_set import LinkSet
from sixhop.tasks import DaskClient, map_on_cluster

PAIRS_PER_TASK = 1 << 13


def map_on_replicas(
    client: DaskClient, file: GraphFile, work: Callable[[GraphFile, Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """Yield `work(file, item)` for each item, worked out on the workers."""
    if file.path is None:
        raise InputError("Save this graph and open the file before using it on a cluster")
    return map_on_cluster(
        client, partial(_on_copy, file.path, file.container.fingerprint, work), items
    )


def distances(
    client: DaskClient,
    file: GraphFile,
    searcher: Searcher,
    sources: np.ndarray,
    targets: np.ndarray,
) -> np.ndarray:
    """Return what `searcher.distances` would."""
    tasks = np.array_split(np.stack((sources, targets)), len(sources) // PAIRS_PER_TASK + 1, axis=1)
    work = partial(_distances, searcher.links.name, searcher.banned)
    return np.concatenate([*map_on_replicas(client, file, work, tasks)])


def _distances(link_set: str, banned: np.ndarray, file: GraphFile, pairs: np.ndarray) -> np.ndarray:
    return Searcher(LinkSet(file, link_set), [], banned).distances(*pairs)


def _on_copy(path: Path, fingerprint: int, work: Callable[[GraphFile, Any], Any], item: Any) -> Any:
    if not path.is_file() or (file := GraphFile.open(path)).container.fingerprint != fingerprint:
        raise InputError(f"A worker lacks this graph at {path}. Copy the same file to all of them")
    return work(file, item)
