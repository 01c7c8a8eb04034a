"""Write packed lists with some members dropped and others put in."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from sixhop.base import progress
from sixhop.kernels.search.links import SPARE_BYTES, WIDTH_BITS, Links, count_neighbours
from sixhop.kernels.store import patching
from sixhop.store.container import ContainerWriter
from sixhop.store.links.link_set import BLOCK_LINKS
from sixhop.store.links.link_writer import ends_of, keys_of


def block_bounds(degrees: np.ndarray) -> Iterator[tuple[int, int]]:
    """Cut a row of lists into ranges with about BLOCK_LINKS links each."""
    cuts = np.searchsorted(degrees.cumsum(), np.arange(BLOCK_LINKS, degrees.sum(), BLOCK_LINKS))
    return pairwise([0, *cuts.tolist(), len(degrees)])


def reversed_keys(keys: np.ndarray) -> np.ndarray:
    sources, targets = ends_of(keys)
    return keys_of(targets, sources)


def write_patched(
    output: ContainerWriter, prefix: str, old: Links, lists: int, drop: np.ndarray, put: np.ndarray
) -> None:
    """Write so many lists, which may be more or fewer than before. `drop` and `put` are keys."""
    room = np.zeros(lists, np.int64)
    kept = min(lists, len(old.starts) - 1)
    count_neighbours(old, np.arange(kept), room[:kept])
    np.add.at(room, put >> 32, 1)
    index = np.empty(lists + 1, np.int64)
    with progress.task(f"Updating {prefix.partition('.')[0]}", int(room.sum())) as advance:
        words = _words(old, room, np.sort(drop), np.sort(put), index, advance)
        output.add_stream(f"{prefix}.bits", words)
    output.add(f"{prefix}.index", index)


def _words(
    old: Links,
    room: np.ndarray,
    drop: np.ndarray,
    put: np.ndarray,
    index: np.ndarray,
    advance: progress.Advance,
) -> Iterator[np.ndarray | bytes]:
    """Yield the bits of the lists, none longer than its `room`, and fill in their `index`."""
    scratch = np.empty(room.max(initial=0) + 1, np.int64)
    position, unfinished = 0, np.zeros(1, np.uint32)
    for first, last in block_bounds(room):
        count, limits = int(room[first:last].sum()), [first << 32, last << 32]
        dropping, putting = (keys[slice(*keys.searchsorted(limits))] for keys in (drop, put))
        words = np.empty(count + 2, np.uint32)
        words[:1] = unfinished
        end = patching.patch(
            old, first, dropping, putting, position, index[first:last], words, scratch
        )
        whole = end // 32 - position // 32
        yield words[:whole]
        position, unfinished = end, words[whole : whole + 1]
        advance(count)
    index[-1] = position << WIDTH_BITS
    yield unfinished
    yield bytes(SPARE_BYTES)
