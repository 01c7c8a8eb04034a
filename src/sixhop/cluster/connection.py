"""Join a Dask cluster, or start one. This is the only module that imports Dask."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from sixhop.base import progress
from sixhop.base.errors import InputError, OutsideError
from sixhop.base.extras import require
from sixhop.base.threads import CORES
from sixhop.base.version import __version__
from sixhop.base.workers import PATIENCE_SECONDS, ClusterError, DaskClient

LOCAL = "local"
LOOPBACK = "127.0.0.1"


@contextmanager
def joined(address: str) -> Iterator[DaskClient]:
    """Give a client of the scheduler at `address`, or of a new cluster if that is "local"."""
    client_type = _client_type()
    # Whatever fails reaches the user as one error, which Dask's own tracebacks would bury.
    for name in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ExitStack() as resources:
        with progress.task("Joining the cluster"):
            target = resources.enter_context(local_cluster()) if address == LOCAL else address
            try:
                client = client_type(target, timeout=PATIENCE_SECONDS, set_as_default=False)
            except OSError as error:
                cause = error.__cause__ or error
                raise OutsideError(f"No Dask scheduler answers at {address}: {cause}") from error
            except (ValueError, TypeError) as error:
                raise InputError(
                    f"--cluster takes `local` or an address like tcp://10.0.0.1:8786, and for"
                    f" tls:// the certificates in Dask's configuration: {error}"
                ) from error
        resources.callback(client.close)
        _check_versions(client)
        yield client


def _client_type() -> Any:
    base: Any = require("distributed", "cluster", "--cluster").Client

    class Client(base):  # type: ignore[misc]
        def start(self, **options: Any) -> None:
            """Close on failure. Left to the garbage collector, that can deadlock a later start."""
            try:
                super().start(**options)
            except BaseException:
                self.close()
                raise

    return Client


def _check_versions(client: DaskClient) -> None:
    def version() -> str | None:  # Nested, so that it travels whole to where sixhop is missing.
        return import_module("sixhop").__version__ if find_spec("sixhop") else None

    try:
        found = client.run(version, on_error="ignore", callback_timeout=PATIENCE_SECONDS)
        found["the scheduler"] = client.run_on_scheduler(version)
    except OSError:
        return  # Something is lost, which the work itself will report or get around.
    for place, theirs in found.items():
        if theirs != __version__:
            has = f"sixhop {theirs}" if theirs else "no sixhop"
            raise ClusterError(f"There is {has} on {place}. Install {__version__} on every machine")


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
