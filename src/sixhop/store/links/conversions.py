"""A graph's links in the forms that other libraries take."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from sixhop.base.sides import FORWARD
from sixhop.base.threads import ordered_map
from sixhop.store.links.link_set import LinkSet

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NAMING_THREADS = 2  # Enough to keep one writer busy.


def link_blocks(links: LinkSet) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the sources and targets of all links, with an undirected pair once."""
    for sources, targets in links.blocks():
        keep = slice(None) if links.file.info.directed else sources < targets
        yield sources[keep], targets[keep]


def link_batches(links: LinkSet, names: pa.Array) -> Iterator[pa.RecordBatch]:
    """`names` has what stands for each node."""

    def named(ends: tuple[np.ndarray, np.ndarray]) -> pa.RecordBatch:
        return pa.record_batch([*map(names.take, ends)], ["source", "target"])

    return ordered_map(named, link_blocks(links), NAMING_THREADS)


def adjacency_matrix(links: LinkSet) -> "csr_array":
    from scipy.sparse import csr_array

    starts = np.concatenate(([0], links.degrees(FORWARD).cumsum()))
    index_type = np.int32 if starts[-1] < 2**31 else np.int64
    targets = links.neighbours(FORWARD, np.arange(links.nodes)).astype(index_type)
    arrays = np.ones(len(targets), bool), targets, starts.astype(index_type)
    return csr_array(arrays, shape=(links.nodes, links.nodes))
