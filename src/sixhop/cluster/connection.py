"""Join a Dask cluster, or start one. This is the only module that imports Dask."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from sixhop import progress
from sixhop.errors import InputError, OutsideError
from sixhop.extras import require
from sixhop.farm import PATIENCE_SECONDS, Client
from sixhop.threads import CORES

LOCAL = "local"
LOOPBACK = "127.0.0.1"


@contextmanager
def joined(address: str) -> Iterator[Client]:
    """Give a client of the scheduler at `address`, or of a new cluster if that is "local"."""
    distributed = require("distributed", "cluster", "--cluster")
    # Whatever fails reaches the user as one error, which Dask's own tracebacks would bury.
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ExitStack() as resources:
        with progress.task("Joining the cluster"):
            target = resources.enter_context(local_cluster()) if address == LOCAL else address
            try:
                client = distributed.Client(target, timeout=PATIENCE_SECONDS, set_as_default=False)
            except OSError as error:
                cause = error.__cause__ or error
                raise OutsideError(f"No Dask scheduler answers at {address}: {cause}") from error
            except (ValueError, TypeError) as error:
                raise InputError(
                    f"--cluster takes `local` or an address like tcp://10.0.0.1:8786, and for"
                    f" tls:// the certificates in Dask's configuration: {error}"
                ) from error
        resources.callback(client.close)
        yield client


def local_cluster(workers: int = CORES, **options: Any) -> Any:
    """Start worker processes that listen on loopback alone, with no dashboard."""
    return require("distributed", "cluster", "--cluster").LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",  # With None, its health page would take port 8787.
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
        **options,
    )
