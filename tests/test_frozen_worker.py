"""A worker's process is stopped, as by a debugger or a machine that swaps."""

import os
import signal

import pytest
from clusters import running

from sixhop import Graph
from sixhop.base import progress, workers
from sixhop.sources.sharded_graph import ShardedGraph
from sixhop.sources.sharding import shard


@pytest.mark.parametrize("work", ["tasks", "shards"])
def test_a_frozen_worker_is_reported_and_its_work_goes_to_another(tmp_path, monkeypatch, work):
    sample, said = Graph.open("sample"), []
    shard(sample, tmp_path, 2)
    with running(2) as client:
        sharded = ShardedGraph(tmp_path, client)
        worker, pid = min(client.run(os.getpid).items())
        monkeypatch.setattr(progress, "say", said.append)
        monkeypatch.setattr(workers, "SILENT_SECONDS", 1)
        monkeypatch.setattr(workers, "FROZEN_SECONDS", 4)
        os.kill(pid, signal.SIGSTOP)
        try:
            if work == "tasks":
                assert [*workers.map_on_cluster(client, abs, range(-9, 0))] == [*range(9, 0, -1)]
            else:
                assert sharded.distance("Murder", "Zebra") == sample.distance("Murder", "Zebra")
        finally:
            os.kill(pid, signal.SIGCONT)
    assert f"Waiting for the worker {worker}, which does not answer" in said
