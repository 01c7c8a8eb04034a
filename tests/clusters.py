"""Real Dask clusters on loopback, and what their workers are seen to do."""

import os
import signal
import time
from contextlib import contextmanager

from distributed import Client

from sixhop.cluster.connection import local_cluster


@contextmanager
def running(workers, **options):
    with local_cluster(workers, **options) as cluster:
        client = Client(cluster, set_as_default=False)
        try:
            yield client
        finally:
            client.close()


def kill(client, worker):
    os.kill(client.run(os.getpid, workers=[worker])[worker], signal.SIGKILL)


def wait_for_replacement(client, worker, workers):
    while worker in client.nthreads():
        time.sleep(0.05)
    client.wait_for_workers(workers, timeout=60)


def mapped_shards(client, folder):
    """Return the numbers of the shards that each worker has open."""

    def opened():
        from sixhop.cluster import worker

        return [number for at, number in worker._open if at == str(folder)]

    return client.run(opened)
