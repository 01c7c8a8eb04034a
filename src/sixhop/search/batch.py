"""The distances of many pairs of names."""

import numpy as np

from sixhop.search.engine import Engine
from sixhop.search.rules import Rules
from sixhop.store.names import UNKNOWN


def measure(engine: Engine, sources: np.ndarray, targets: np.ndarray, rules: Rules) -> np.ndarray:
    """Return each pair's distance, NO_PATH, or UNKNOWN where a node is UNKNOWN."""
    known = (sources != UNKNOWN) & (targets != UNKNOWN)
    distances = np.full(len(sources), UNKNOWN, np.int32)
    distances[known] = engine.searcher(rules).distances(sources[known], targets[known])
    return distances
