"""The distances of many pairs."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from sixhop.farm import Client
from sixhop.kernels.frontier import NO_PATH
from sixhop.search import spread
from sixhop.search.engine import Engine
from sixhop.search.rules import Rules, as_tuple
from sixhop.store.names import UNKNOWN, Name


def measure(
    engine: Engine,
    sources: np.ndarray,
    targets: np.ndarray,
    via: Sequence[Name],
    rules: Rules,
    client: Client = None,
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
    client: Client,
) -> np.ndarray:
    searcher = engine.searcher_sparing(stops, rules)
    columns = [sources, *(np.full(len(sources), stop) for stop in stops), targets]
    search = (
        partial(spread.distances, client, engine.file, searcher) if client else searcher.distances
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
