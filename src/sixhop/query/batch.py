"""The distances of many pairs."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from sixhop.backends import replicas
from sixhop.backends.file import Engine
from sixhop.errors import InputError
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.query.rules import Rules, as_tuple
from sixhop.store.names import UNKNOWN, Name
from sixhop.tasks import DaskClient


def of_pairs(
    sources: np.ndarray, targets: np.ndarray, solve: Callable[[np.ndarray, np.ndarray], np.ndarray]
) -> np.ndarray:
    """Pair up two columns of nodes, or a column and one node, and warn of any that is UNKNOWN."""
    if sources.ndim and targets.ndim and len(sources) != len(targets):
        raise InputError(f"There are {len(sources):,} sources but {len(targets):,} targets")
    distances = solve(*np.atleast_1d(*np.broadcast_arrays(sources, targets)))
    if len(unknown := np.flatnonzero(distances == UNKNOWN)):
        warnings.warn(
            f"{len(unknown):,} pairs have an unknown or ambiguous name and got {UNKNOWN};"
            f" the first is at position {unknown[0]}",
            stacklevel=3,
        )
    return distances


def measure(
    engine: Engine,
    sources: np.ndarray,
    targets: np.ndarray,
    via: Sequence[Name],
    rules: Rules,
    client: DaskClient = None,
) -> np.ndarray:
    """Return each pair's distance, NO_PATH, or UNKNOWN where a node is UNKNOWN."""
    known = (sources != UNKNOWN) & (targets != UNKNOWN)
    stops = [engine.names.node(name) for name in as_tuple(via)]
    distances = np.full(len(sources), UNKNOWN, np.int32)
    distances[known] = _through(engine, sources[known], targets[known], stops, rules, client)
    return distances


def _through(
    engine: Engine,
    sources: np.ndarray,
    targets: np.ndarray,
    stops: list[int],
    rules: Rules,
    client: DaskClient,
) -> np.ndarray:
    searcher = engine.searcher_sparing(stops, rules)
    columns = [sources, *(np.full(len(sources), stop) for stop in stops), targets]
    search = (
        partial(replicas.distances, client, engine.file, searcher) if client else searcher.distances
    )
    legs = np.array([search(*leg) for leg in pairwise(columns)])
    distances = np.where((legs == NO_PATH).any(axis=0), NO_PATH, legs.sum(axis=0))
    if stops:
        # A banned start or goal is open to all the legs of its own pair.
        for row in np.flatnonzero(np.isin([sources, targets], searcher.banned).any(axis=0)):
            distances[row] = (
                len(engine.route([sources[row], *stops, targets[row]], rules) or ()) - 1
            )
    return distances
