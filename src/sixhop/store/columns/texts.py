"""Marked texts in a graph file, compressed in blocks small enough to open for a single article."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sixhop.kernels.spans import Spans
from sixhop.store.container import CHUNK_BYTES, ContainerWriter
from sixhop.store.graph_file import GraphFile
from sixhop.store.numbering import look_up
from sixhop.store.spill import Spill

BLOCK_BYTES = 256 << 10
MAX_BLOCK_BYTES = 1 << 29
BLOCKS_PER_GROUP = 32
ZSTD_LEVEL = 1
NO_BLOCK = 0xFFFFFFFF
BLOCK, START, END = range(3)  # The columns of a text's place.


class PackedTexts(NamedTuple):
    blocks: list[bytes]
    sizes: list[int]  # Before compression.
    places: np.ndarray


def pack(texts: Spans) -> PackedTexts:
    """Compress texts that lie in order in their buffer. Safe on many threads, and frees the GIL."""
    codec = pa.Codec("zstd", ZSTD_LEVEL)
    opens_block = np.diff(texts.starts // BLOCK_BYTES, prepend=-1) != 0
    packed = PackedTexts([], [], np.empty((texts.size, 3), np.uint32))
    for first, last in pairwise([*np.flatnonzero(opens_block), texts.size]):
        start, end, places = texts.starts[first], texts.ends[last - 1], packed.places[first:last]
        places[:, BLOCK] = len(packed.blocks)
        places[:, START], places[:, END] = (
            texts.starts[first:last] - start,
            texts.ends[first:last] - start,
        )
        packed.blocks.append(codec.compress(texts.data[start:end].data, asbytes=True))
        packed.sizes.append(end - start)
    return packed


class TextWriter(Spill):
    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder, np.uint8)
        self._blocks: list[tuple[int, int, int]] = []
        self._entries: list[np.ndarray] = []
        self._places: list[np.ndarray] = []

    def add(self, entries: np.ndarray, texts: PackedTexts) -> None:
        self._entries.append(entries)
        self._places.append(texts.places + np.array([len(self._blocks), 0, 0], np.uint32))
        for block, size in zip(texts.blocks, texts.sizes, strict=True):
            self._blocks.append((*self.append(np.frombuffer(block, np.uint8)), size))

    def write(self, output: ContainerWriter, node_of: np.ndarray, nodes: int) -> None:
        places = np.full((nodes, 3), NO_BLOCK, np.uint32)
        for entries, added in zip(self._entries, self._places, strict=True):
            owners = look_up(node_of, entries)
            places[owners[owners >= 0]] = added[owners >= 0]
        output.add_stream("text.data", self.blocks(CHUNK_BYTES))
        output.add("text.blocks", np.array(self._blocks, np.int64).ravel())
        output.add("text.places", places.ravel())


class Texts:
    def __init__(self, file: GraphFile) -> None:
        self._file = file
        self.data = file.array("text.data", np.uint8)
        self.blocks = file.array("text.blocks", np.int64).reshape(-1, 3)
        self.places = file.array("text.places", np.uint32, 3 * file.info.nodes).reshape(-1, 3)

    def __getitem__(self, node: int) -> str:
        """Return a node's marked text, which is empty if it has none."""
        return self.read(np.array([node])).strings()[0]

    def groups(self, nodes: np.ndarray) -> list[np.ndarray]:
        """Split nodes into groups whose texts lie together, so that each block is opened once."""
        nodes = nodes[np.argsort(self.places[nodes, BLOCK], kind="stable")]
        runs = np.unique(self.places[nodes, BLOCK], return_inverse=True)[1] // BLOCKS_PER_GROUP
        return np.split(nodes, np.flatnonzero(np.diff(runs)) + 1)

    def read(self, nodes: np.ndarray) -> Spans:
        places = self.places[nodes]
        numbers, which = np.unique(places[:, BLOCK], return_inverse=True)
        blocks = [b"" if number == NO_BLOCK else self._open(number) for number in numbers]
        sizes = np.array([len(block) for block in blocks], np.int64)
        offsets, ends = (sizes.cumsum() - sizes)[which], np.minimum(places[:, END], sizes[which])
        starts = np.minimum(places[:, START], ends)
        return Spans.within(b"".join(blocks), offsets + starts, offsets + ends)

    def _open(self, block: int) -> bytes:
        try:
            start, length, size = self.blocks[block]
            size = np.clip(size, 0, MAX_BLOCK_BYTES)
            compressed = self.data[start : start + length].data
            return pa.Codec("zstd").decompress(compressed, size, asbytes=True)
        except (IndexError, OSError, pa.ArrowException) as error:
            raise self._file.container.damaged("its article text cannot be read") from error
