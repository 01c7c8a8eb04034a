"""The public ShardedGraph: shards, served by the workers of a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from sixhop.base import progress
from sixhop.base.budget import Budget, metered
from sixhop.base.typedefs import FilePath
from sixhop.base.workers import DaskClient, map_on_cluster
from sixhop.cluster import storage
from sixhop.cluster.backend import ShardBackend, ShardSelector
from sixhop.cluster.dispatch import Dispatcher
from sixhop.cluster.manifest import Manifest
from sixhop.cluster.shard import Shard
from sixhop.query.backend import Backend
from sixhop.query.searchable import Searchable
from sixhop.store.info import Info


class ShardedGraph(Searchable):
    """The shards of a graph. Opening checks each, so a missing or damaged one is an error at once.

    - `folder`: a path or an fsspec URL that the workers can read.
    - `client`: a Dask client.
    - `budget`: the limit on each question but `distances`.
    """

    def __init__(self, folder: FilePath, client: DaskClient, budget: Budget | None = None) -> None:
        (self._manifest,) = map_on_cluster(client, Manifest.read, [storage.absolute(folder)])
        self.info: Info = self._manifest.info
        self.budget, self.layout = budget, self._manifest.layout
        self.dispatcher = Dispatcher(client, self._manifest.layout)
        self._selector = ShardSelector(self.dispatcher, self._manifest)
        with progress.task("Opening shards"):
            self.dispatcher.ask_all(Shard.check)

    @contextmanager
    def question(self, *, batch: bool = False) -> Iterator[Backend]:
        with metered(None if batch else self.budget) as meter:
            yield ShardBackend(self.dispatcher, self._manifest, self._selector, meter)

    def __len__(self) -> int:
        return self.info.nodes

    def __repr__(self) -> str:
        return f"<ShardedGraph {self.info.origin}: {len(self):,} nodes, {self.info.links:,} links>"
