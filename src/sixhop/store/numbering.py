"""Work out which node each entry stands for."""

import numpy as np

from sixhop.kernels.store.packing import NOWHERE


def follow_redirects(leading_on: np.ndarray, targets: np.ndarray, entries: int) -> np.ndarray:
    """Return where each entry's redirects end. An extra, last entry stands for nowhere."""
    ends = np.arange(entries + 1, dtype=np.uint32)
    ends[leading_on] = np.minimum(targets, entries)
    # Each round doubles the hops followed. A loop never reaches a node, so it leads nowhere.
    for _ in range(entries.bit_length()):
        further = ends[ends[leading_on]]
        moved = further != ends[leading_on]
        ends[leading_on] = further
        leading_on = leading_on[moved]
    return ends


def number(nodes: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Number the entries in `nodes`, and return the `node_of` that `packing.resolve` takes."""
    as_alias = np.full(len(ends), NOWHERE, np.int32)
    as_alias[nodes] = ~np.arange(len(nodes))
    node_of = as_alias[ends]
    node_of[nodes] = np.arange(len(nodes))
    return node_of


def look_up(node_of: np.ndarray, entries: np.ndarray) -> np.ndarray:
    """Return the node that each entry is or leads to, or -1."""
    found = node_of[np.minimum(entries, len(node_of) - 1)]
    return np.where(found == NOWHERE, -1, np.maximum(found, ~found))
