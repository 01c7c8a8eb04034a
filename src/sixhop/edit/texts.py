"""Write a graph's texts after edits, so that nothing is left of those that have gone."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from sixhop.base import progress
from sixhop.base.threads import ordered_map
from sixhop.edit.edits import Edits, Places
from sixhop.kernels.spans import Spans
from sixhop.store.columns import texts
from sixhop.store.columns.texts import BLOCK, END, NO_BLOCK, START, PackedTexts, Texts
from sixhop.store.container import ContainerWriter
from sixhop.store.graph_file import GraphFile
from sixhop.store.names.strings import concatenated


def patch_texts(output: ContainerWriter, edits: Edits, places: Places, *, tidy: bool) -> None:
    """Copy the blocks whose every byte is still in use. Pack the other texts anew, after them."""
    file, data, blocks = edits.file, np.empty(0, np.uint8), np.empty((0, 3), np.int64)
    at = np.full((len(places.place), 3), NO_BLOCK, np.uint32)
    if file.info.has_text:
        stored = Texts(file)
        data, blocks, at[: file.info.nodes] = stored.data, stored.blocks, stored.places
    at[np.flatnonzero(edits.gone)] = at[[*edits.texts]] = NO_BLOCK
    staying = np.flatnonzero(at[:, BLOCK] < len(blocks))
    block_of = at[staying, BLOCK]
    used = np.bincount(block_of, at[staying, END] - at[staying, START], len(blocks))
    is_full = (used == blocks[:, 2]) | (not tidy)
    at[staying, BLOCK] = (is_full.cumsum() - 1)[block_of]
    moving = staying[~is_full[block_of]]
    lengths, sizes = blocks[is_full, 1].tolist(), blocks[is_full, 2].tolist()

    def packed_anew(advance: progress.Advance) -> Iterator[bytes]:
        edited = np.array([*edits.texts], np.int64), Spans.of(edits.texts.values())
        for nodes, packed in ordered_map(repacked, chain(stored_texts(file, moving), [edited])):
            at[nodes] = packed.places + np.array([len(lengths), 0, 0], np.uint32)
            lengths.extend(map(len, packed.blocks))
            sizes.extend(packed.sizes)
            yield from packed.blocks
            advance(len(nodes))

    copied = (data[start : start + length] for start, length, _ in blocks[is_full].tolist())
    with progress.task("Updating text", len(moving) + len(edits.texts)) as advance:
        output.add_stream("text.data", chain(copied, packed_anew(advance)))
    starts = np.cumsum([0, *lengths])[:-1]
    output.add("text.blocks", np.array([starts, lengths, sizes], np.int64).T.ravel())
    output.add("text.places", at[places.source].ravel())


def repacked(group: tuple[np.ndarray, Spans]) -> tuple[np.ndarray, PackedTexts]:
    """Texts that were read from a block still have its other bytes between them."""
    offsets, joined = concatenated(group[1])
    return group[0], texts.pack(Spans.within(joined, offsets[:-1], offsets[1:]))


def stored_texts(file: GraphFile, nodes: np.ndarray) -> Iterator[tuple[np.ndarray, Spans]]:
    """Yield some of the nodes at a time, with their marked texts."""
    if file.info.has_text and len(nodes):
        stored = Texts(file)
        yield from ((group, stored.read(group)) for group in stored.groups(nodes))
