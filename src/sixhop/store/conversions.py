"""A graph's links in the forms that other libraries take."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.kernels.search.links import FORWARD
from sixhop.store.graph_file import GraphFile
from sixhop.store.link_set import LinkSet
from sixhop.threads import ordered_map

MAX_INT64_DIGITS = 18
NAMING_THREADS = 2  # Enough to keep one writer busy.


def node_strings(file: GraphFile, which: str = "names") -> pa.Array:
    """Return the "names" or the "labels" of all nodes."""
    file.container.read_ahead()
    offsets = file.array(f"{which}.offsets", np.uint32)[: file.info.nodes + 1].astype(np.int64)
    text = pa.py_buffer(file.array(f"{which}.text", np.uint8))
    try:
        names = pa.LargeStringArray.from_buffers(file.info.nodes, pa.py_buffer(offsets), text)
        names.validate(full=True)
    except pa.ArrowException as error:
        raise file.container.damaged(f"its {which} are garbled") from error
    return names


def node_names(file: GraphFile) -> pa.Array:
    """Return the names of all nodes, as integers if they are that and fit in 64 bits."""
    names = node_strings(file)
    fit = file.info.integer_names and pc.max(pc.binary_length(names)).as_py() <= MAX_INT64_DIGITS
    return names.cast(pa.int64()) if fit else names


def link_blocks(file: GraphFile, links: LinkSet) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the sources and targets of all links, with an undirected pair once."""
    for sources, targets in links.blocks():
        keep = slice(None) if file.info.directed else sources < targets
        yield sources[keep], targets[keep]


def link_batches(file: GraphFile, links: LinkSet, names: pa.Array) -> Iterator[pa.RecordBatch]:
    """`names` has what stands for each node."""

    def named(ends: tuple[np.ndarray, np.ndarray]) -> pa.RecordBatch:
        return pa.record_batch([*map(names.take, ends)], ["source", "target"])

    return ordered_map(named, link_blocks(file, links), NAMING_THREADS)


def adjacency_matrix(links: LinkSet) -> Any:
    from scipy.sparse import csr_array

    starts = np.concatenate(([0], links.degrees(FORWARD).cumsum()))
    index_type = np.int32 if starts[-1] < 2**31 else np.int64
    targets = links.neighbours(FORWARD, np.arange(links.nodes)).astype(index_type)
    arrays = np.ones(len(targets), bool), targets, starts.astype(index_type)
    return csr_array(arrays, shape=(links.nodes, links.nodes))
