"""Share work on a graph file among Dask workers that each have a copy of it at the same path."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from sixhop.base.errors import InputError
from sixhop.base.workers import DaskClient, map_on_cluster
from sixhop.store.graph_file import GraphFile
from sixhop.store.links.link_set import LinkSet

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_on_replicas(
    client: DaskClient,
    links: LinkSet,
    work: Callable[[LinkSet, Item], Result],
    items: Iterable[Item],
) -> Iterator[Result]:
    """Yield `work(links, item)` for each item, worked out on the workers."""
    if not links.is_stored:
        raise InputError(
            "The workers of a cluster search a file's links as they are stored."
            " Ask without the cluster, or without --only-links and --any-direction"
        )
    if (path := links.file.path) is None:
        raise InputError("Save this graph and open the file before using it on a cluster")
    replica = partial(_on_replica, path, links.file.container.fingerprint, links.name)
    return map_on_cluster(client, partial(replica, work), items)


def _on_replica(
    path: Path, fingerprint: int, link_set: str, work: Callable[[LinkSet, Item], Result], item: Item
) -> Result:
    if not path.is_file() or (file := GraphFile.open(path)).container.fingerprint != fingerprint:
        raise InputError(f"A worker lacks this graph at {path}. Copy the same file to all of them")
    return work(LinkSet(file, link_set), item)
