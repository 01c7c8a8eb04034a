"""Write the lists of one link set, in memory that does not grow with the number of links."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.base.threads import ordered_map
from sixhop.kernels.search.links import SPARE_BYTES, WIDTH_BITS
from sixhop.kernels.store import packing
from sixhop.store.container import ContainerWriter
from sixhop.store.info import RED_LINKS
from sixhop.store.spill import Extent, Spill

BLOCK_KEYS = 1 << 21
BUCKET_KEYS = 1 << 19
MAX_BUCKETS = 1 << 12  # More would cut each block into pieces too small to read back quickly.
DROPPED = {
    packing.FROM_NO_NODE: "links from redirects or unknown pages",
    packing.TO_NO_NODE: RED_LINKS,
    packing.TO_ITSELF: "self-links",
}


class LinkCounts(NamedTuple):
    """Degrees count duplicates too, as those are found only when a list is sorted."""

    outgoing: np.ndarray
    incoming: np.ndarray
    citers: np.ndarray  # Like `incoming`, less the repeats within one page.
    dropped: np.ndarray

    def reordered(self, order: np.ndarray) -> "LinkCounts":
        return LinkCounts(
            self.outgoing[order], self.incoming[order], self.citers[order], self.dropped
        )


def keys_of(nodes: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    halves = np.empty((len(nodes), 2), np.uint32)
    halves[:, 0], halves[:, 1] = neighbours, nodes
    return halves.view(np.int64).ravel()


def ends_of(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Undo `keys_of`."""
    halves = np.ascontiguousarray(keys).view(np.uint32)
    return halves[1::2], halves[::2]


def reversed_keys(keys: np.ndarray) -> np.ndarray:
    return keys_of(*reversed(ends_of(keys)))


def mutual_keys(keys: np.ndarray) -> np.ndarray:
    """Give both directions of a link one key, which starts at its higher number."""
    ends = ends_of(keys)
    return keys_of(np.maximum(*ends), np.minimum(*ends))


def count_links(links: Spill, node_of: np.ndarray, nodes: int) -> LinkCounts:
    outgoing, incoming = np.zeros(nodes, np.int64), np.zeros((nodes, 3), np.int64)
    all_dropped = np.zeros(3, np.int64)
    with progress.task("Counting links", links.length) as advance:
        blocks = links.blocks(BLOCK_KEYS)
        for (keys,), dropped in ordered_map(lambda block: resolved(block, node_of), blocks):
            packing.add_degrees(keys, outgoing, incoming)
            all_dropped += dropped
            advance(len(keys) + int(dropped.sum()))
    degrees, citers = incoming[:, packing.LINKS].copy(), incoming[:, packing.CITERS].copy()
    return LinkCounts(outgoing, degrees, citers, all_dropped)


def resolved(block: np.ndarray, node_of: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the columns of the links that stay, and how many were dropped for each reason.

    The `block` has keys of entries, or columns of which the first has those. It is written over.
    """
    columns, dropped = np.atleast_2d(block), np.zeros(3, np.int64)
    return np.ascontiguousarray(columns[:, : packing.resolve(columns, node_of, dropped)]), dropped


@dataclass
class LinkSetWriter:
    output: ContainerWriter
    scratch_folder: Path | None
    links: Spill
    node_of: np.ndarray

    def write(
        self, name: str, counts: LinkCounts, directed: bool | None
    ) -> tuple[int, dict[str, int]]:
        """Return the number of links, and how many were dropped for each reason."""
        outward, inward = f"links.{name}.out", f"links.{name}.in"
        if directed is False:
            degrees = counts.outgoing + counts.incoming
            links = self._write_lists(outward, degrees, forward=True, backward=True) // 2
        else:
            links = self._write_lists(outward, counts.outgoing, forward=True, backward=False)
            self._write_lists(inward, counts.incoming, forward=False, backward=True)
        dropped = {what: counts.dropped[reason] for reason, what in DROPPED.items()}
        dropped["repeated links"] = counts.outgoing.sum() - links
        if directed is None:
            self._drop_mirror_image(outward, inward)
            links //= 2
        return links, dropped

    def _drop_mirror_image(self, outward: str, inward: str) -> None:
        """Remove the incoming lists, which equal the outgoing if every link has its reverse."""
        sections = self.output.sections
        for part in ("index", "bits"):
            if sections[f"{outward}.{part}"][1:] != sections[f"{inward}.{part}"][1:]:
                raise InputError(
                    "The file cannot say whether its links are mutual. Give --undirected if they"
                    " are, like friendships, or --directed if not, like follows"
                )
            self.output.remove_last()

    def _write_lists(
        self, prefix: str, degrees: np.ndarray, *, forward: bool, backward: bool
    ) -> int:
        """Write each node's targets, sources or both. Return the total length of the lists."""

        def keys(block: np.ndarray) -> np.ndarray:
            (keys,), _ = resolved(block, self.node_of)
            if not backward:
                return keys
            reverse = reversed_keys(keys)
            return np.concatenate((keys, reverse)) if forward else reverse

        blocks = self.links.blocks(BLOCK_KEYS)
        task = f"Packing {'outgoing' if forward else 'incoming'} links"
        return write_lists(self.output, prefix, degrees, blocks, keys, self.scratch_folder, task)


def write_lists(
    output: ContainerWriter,
    prefix: str,
    lengths: np.ndarray,
    blocks: Iterable[np.ndarray],
    keys: Callable[[np.ndarray], np.ndarray],
    scratch_folder: Path | None,
    task: str,
) -> int:
    """Sort and pack the `keys` of all blocks, which make lists of these `lengths` with repeats.

    Return the total length of the lists without them.
    """
    bounds, packer = bucket_bounds(lengths, BUCKET_KEYS), Packer(len(lengths))
    with progress.task(task, 2 * int(lengths.sum())) as advance:
        buckets = ordered_map(_sorted, in_buckets(blocks, keys, bounds, scratch_folder, advance))
        output.add_stream(f"{prefix}.bits", packer.words(buckets, bounds, advance))
    output.add(f"{prefix}.index", packer.index)
    return packer.distinct


def _sorted(keys: np.ndarray) -> np.ndarray:
    spare = np.empty_like(keys)
    return spare if packing.radix_sort(keys, spare, np.empty(packing.DIGITS, np.int64)) else keys


def bucket_bounds(degrees: np.ndarray, bucket_keys: int) -> np.ndarray:
    """Cut the nodes into ranges with about `bucket_keys` links each, or more if they are many."""
    total = int(degrees.sum())
    step = max(bucket_keys, total // MAX_BUCKETS, 1)
    cuts = np.searchsorted(np.cumsum(degrees), np.arange(step, total, step))
    return np.concatenate(([0], np.unique(cuts), [len(degrees)]))


def in_buckets(
    blocks: Iterable[np.ndarray],
    prepare: Callable[[np.ndarray], np.ndarray],
    bounds: np.ndarray,
    scratch_folder: Path | None,
    advance: progress.Advance,
) -> Iterator[np.ndarray]:
    """Deal all links to disk, and then yield those of each range of nodes, in their first order.

    `prepare` turns a block into keys, or into columns of which the first has the keys. A bucket is
    flat, with each key followed by its values.
    """
    bucket_of = np.repeat(np.arange(len(bounds) - 1, dtype=np.uint16), np.diff(bounds))

    def deal(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        columns = np.atleast_2d(prepare(block))
        ends, records = np.zeros(len(bounds), np.int64), np.empty(columns.shape[::-1], np.int64)
        packing.deal(columns, bucket_of, ends[1:], records)
        return records, ends * len(columns)

    with Spill(scratch_folder, np.int64) as spill:
        cuts = []  # For each block, where its part of each bucket starts.
        for records, ends in ordered_map(deal, blocks):
            cuts.append(spill.append(records.ravel()).start + ends)
            advance(len(records))
        for starts, ends in pairwise(np.reshape(cuts, (-1, len(bounds))).T):
            parts = zip(starts.tolist(), (ends - starts).tolist(), strict=True)
            yield spill.read([Extent(start, length) for start, length in parts if length])


class Packer:
    """Packs lists, a range of them at a time, into one unbroken run of bits."""

    def __init__(self, lists: int) -> None:
        self.index = np.empty(lists + 1, np.int64)
        self.position = self.distinct = 0
        self._words = np.zeros(1, np.uint32)  # The first is the one that `position` is in.

    def words(
        self, buckets: Iterator[np.ndarray], bounds: np.ndarray, advance: progress.Advance
    ) -> Iterator[np.ndarray | bytes]:
        for keys, first, last in zip(buckets, bounds[:-1], bounds[1:], strict=True):
            index, words = self.index[first:last], self.room_for(len(keys))
            end, distinct = packing.pack(keys, first, self.position, index, words)
            yield self.whole_words(end)
            self.distinct += distinct
            advance(len(keys))
        yield self.finish()

    def room_for(self, members: int) -> np.ndarray:
        """Return the words for a kernel to fill, from `position` on."""
        unfinished, self._words = self._words[0], np.empty(members + 2, np.uint32)
        self._words[0] = unfinished
        return self._words

    def whole_words(self, end: int) -> np.ndarray:
        """Move on to the bit at which the kernel stopped, and return the words that it finished."""
        whole, self._words = np.split(self._words, [end // 32 - self.position // 32])
        self.position = end
        return whole

    def finish(self) -> bytes:
        self.index[-1] = self.position << WIDTH_BITS
        return self._words[:1].tobytes() + bytes(SPARE_BYTES)
