"""Build shards from edge lists, in four steps of which each holds one chunk or one shard.

1. `cut` reads a file in chunks, and sends each chunk's distinct names to the shards that own them.
2. `number` gives a shard's names their ids, hubs first, and sends those back to the chunks.
3. `deal` turns a chunk's links into ids, and sends each to the shards of its two ends.
4. `pack` writes a shard.

To send is to write an Arrow file with one batch for each receiver. A step that Dask runs again
writes the same file again.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow as pa

from sixhop.base.errors import InputError
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.cluster import storage
from sixhop.cluster.manifest import ShardLayout
from sixhop.cluster.shard_writer import Written, write_shard
from sixhop.importers.link_files import EDGE_LIST, EMPTY, open_links
from sixhop.kernels.search.shard_links import find_owners
from sixhop.kernels.spans import Spans
from sixhop.store.atomic import Permissions
from sixhop.store.container import ContainerWriter
from sixhop.store.info import Info
from sixhop.store.names import name_writer
from sixhop.store.names.interner import Interner
from sixhop.tables import TableOptions
from sixhop.tables.where import NoRowPassesError

# Every shard reads a piece of every chunk, so more shards call for larger chunks.
MIN_CHUNK_LINKS, MAX_CHUNK_LINKS, CHUNK_LINKS_PER_SQUARED_PART = 1 << 18, 1 << 24, 16


@dataclass(frozen=True)
class Build:
    layout: ShardLayout
    directed: bool
    options: TableOptions
    permissions: Permissions

    def cut(self, numbered_source: tuple[int, str]) -> tuple[list[str], int, Counter[str]]:
        """Return the file's chunks, the number of its links, and what was dropped."""
        position, source = numbered_source
        chunks: list[str] = []
        links, dropped = 0, Counter[str]()
        size = CHUNK_LINKS_PER_SQUARED_PART * self.layout.parts**2
        size = min(max(size, MIN_CHUNK_LINKS), MAX_CHUNK_LINKS)
        with (
            suppress(NoRowPassesError),  # The rows that are asked for may be in another file.
            storage.as_local(source) as path,
            open_links(path, self.options, dropped) as read,
        ):
            if read.modes or read.reading.form not in (EDGE_LIST, EMPTY):
                raise InputError(
                    f"{source} is not a plain edge list. Import it, then shard that graph"
                )
            if self.directed and read.directed is False:
                raise InputError(f"{source} says that its links are mutual. Give --undirected")
            batches = read.as_stored(directed=True) if self.directed else read.batches
            for names, ends in _chunks(batches, size):
                chunks.append(f"{position}-{len(chunks)}")
                kept = ends[:, ends[0] != ends[1]]
                self._send_chunk(chunks[-1], names, kept)
                links += kept.shape[1]
                dropped["self-links"] += ends.shape[1] - kept.shape[1]
        return chunks, links, dropped

    def number(self, chunks: Sequence[str], shard: int) -> tuple[int, bool]:
        """Return the number of the shard's names, and whether all are integers."""
        names, degrees = Interner(), np.zeros(0, np.int64)
        for batch in self._receive("names", chunks, shard):
            entries = names.intern(Spans.from_arrow(batch["name"]))
            if names.count > len(degrees):
                degrees = np.pad(degrees, (0, names.count))
            degrees[entries] += batch["degree"].to_numpy()
        names = names.select(np.argsort(-degrees[: names.count], kind="stable"))
        asked = (Spans.from_arrow(b["name"]) for b in self._receive("names", chunks, shard))
        ids = (names.find(spans).astype(np.int64) * self.layout.parts + shard for spans in asked)
        self._send("ids", shard, (pa.record_batch({"id": some}) for some in ids))
        self._send("nodes", shard, [pa.record_batch({"name": name_writer.as_arrow(names)})])
        return names.count, not names.count or name_writer.are_integers(names)

    def deal(self, numbered_chunk: tuple[int, str]) -> None:
        (position, chunk), parts = numbered_chunk, self.layout.parts
        ids = np.concatenate([b["id"] for b in self._receive("ids", range(parts), position)])
        (links,) = self._receive("ends", [chunk], 0)
        ends = [ids[column.to_numpy()] for column in links.columns]

        def batches() -> Iterator[pa.RecordBatch]:
            for side in (FORWARD, BACKWARD):
                nodes, owners = np.divmod(ends[side], parts)
                lists = pa.record_batch({"node": nodes.astype(np.uint32), "id": ends[1 - side]})
                yield from _by_owner(lists, owners.astype(np.uint16), parts)[1]

        self._send("links", chunk, batches())

    def pack(self, chunks: Sequence[str], info: Info, last_id: int, shard: int) -> Written:
        (own,) = self._receive("nodes", [shard], 0)

        def write_names(output: ContainerWriter) -> None:
            names = Interner(len(own), own["name"].buffers()[2].size if len(own) else 0)
            names.intern(Spans.from_arrow(own["name"]))
            name_writer.write_names(output, names, ordered=not info.integer_names)
            output.add("aliases")

        def lists(_link_set: str, side: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
            for end in (side,) if self.directed else (FORWARD, BACKWARD):
                for batch in self._receive("links", chunks, end * self.layout.parts + shard):
                    yield batch["node"].to_numpy(), batch["id"].to_numpy()

        info = replace(info, nodes=len(own))
        return write_shard(self.layout, shard, info, last_id, write_names, lists, self.permissions)

    def _send_chunk(self, chunk: str, names: Interner, ends: np.ndarray) -> None:
        strings, owners = name_writer.as_arrow(names), np.empty(names.count, np.uint16)
        find_owners(Spans.from_arrow(strings), self.layout.parts, owners)
        degrees = np.bincount(ends[1] if self.directed else ends.ravel(), minlength=names.count)
        table = pa.record_batch({"name": strings, "degree": degrees.astype(np.uint32)})
        order, batches = _by_owner(table, owners, self.layout.parts)
        self._send("names", chunk, batches)
        place = np.empty(names.count, np.uint32)  # Of each name's id among those that come back.
        place[order] = np.arange(names.count)
        self._send("ends", chunk, [pa.record_batch([*place[ends]], ["source", "target"])])

    def _send(self, what: str, sender: object, batches: Iterable[pa.RecordBatch]) -> None:
        batches = iter(batches)
        first = next(batches)
        with (
            storage.writing(f"{self.layout.scratch}/{what}-{sender}", self.permissions) as file,
            pa.ipc.new_file(file, first.schema) as writer,
        ):
            writer.write(first)
            for batch in batches:
                writer.write(batch)
        pa.default_memory_pool().release_unused()  # Dask would pause a worker that hoards it.

    def _receive(self, what: str, senders: Iterable, receiver: int) -> Iterator[pa.RecordBatch]:
        for sender in senders:
            with (
                storage.reaching(f"{self.layout.scratch}/{what}-{sender}") as (system, path),
                system.open(path, cache_type="none") as file,
            ):
                batch = pa.ipc.open_file(file).get_batch(receiver)
            yield batch


def _chunks(
    batches: Iterable[Sequence[pa.Array]], size: int
) -> Iterator[tuple[Interner, np.ndarray]]:
    """Yield the names of each chunk, and the two rows of its links' ends."""
    names, ends, links = Interner(), [], 0
    for batch in filter(lambda batch: len(batch[0]), batches):
        ends.append([names.intern(Spans.from_arrow(column)) for column in batch[:2]])
        if (links := links + len(batch[0])) >= size:
            yield names, np.hstack(ends)
            names, ends, links = Interner(), [], 0
    if links:
        yield names, np.hstack(ends)


def _by_owner(
    table: pa.RecordBatch, owners: np.ndarray, parts: int
) -> tuple[np.ndarray, list[pa.RecordBatch]]:
    """Return the order that groups the rows by owner, and the groups."""
    order = np.argsort(owners, kind="stable")
    bounds, grouped = [0, *np.bincount(owners, minlength=parts).cumsum()], table.take(order)
    return order, [grouped[start:end] for start, end in pairwise(bounds)]
