"""A copy of a graph file in which every node has a marked text that holds exactly its links.

A quarter of the links stand in sentences of made-up words, and the rest in a navigation box. The
texts are stored in a random order, as a dump's order says nothing of a page's popularity.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numba import njit

from sixhop.base.sides import FORWARD
from sixhop.base.threads import ordered_map
from sixhop.kernels.parse.marks import CLOSE, LABEL, NAVIGATION, NEWLINE, OPEN, PARAGRAPH
from sixhop.kernels.spans import Spans
from sixhop.store.columns.texts import PackedTexts, pack
from sixhop.store.container import ContainerWriter
from sixhop.store.description import describe
from sixhop.store.graph_file import GraphFile
from sixhop.store.links.link_set import LinkSet, block_bounds
from sixhop.store.origin import Kind

from .graph import Groups, offsets_of
from .wikitext import Writer

SENTENCES = 200_000  # So many that a block of text hardly ever has one twice.
LINKS_PER_SENTENCE = 4
SENTENCES_PER_PARAGRAPH = 5
MARKS_PER_LINK = 6  # At most: three around it, and three between it and the next.
SPACE, FULL_STOP = b" ."


def write_with_text(graph: Path, output: Path, seed: int) -> int:
    """Return how many bytes the texts take before compression."""
    file, rng = GraphFile.open(graph), np.random.default_rng(seed)
    links = LinkSet(file, file.info.link_set(None))
    names = Groups(file.array("names.offsets", np.uint32), file.array("names.text", np.uint8))
    sentences, order = _sentences(seed), rng.permutation(file.info.nodes)
    degrees = links.degrees(FORWARD, order)
    places, lengths, sizes = np.empty((len(order), 3), np.uint32), [], []

    def packed(bounds: tuple[int, int]) -> tuple[np.ndarray, PackedTexts]:
        nodes, counts = order[slice(*bounds)], degrees[slice(*bounds)]
        targets = Groups(offsets_of(counts), links.neighbours(FORWARD, nodes))
        offsets, text = _texts(targets, names, sentences, bounds[0])
        return nodes, pack(Spans.within(text, offsets[:-1], offsets[1:]))

    def blocks() -> Iterator[bytes]:
        for nodes, texts in ordered_map(packed, block_bounds(degrees)):
            places[nodes] = texts.places + np.array([len(sizes), 0, 0], np.uint32)
            lengths.extend(map(len, texts.blocks))
            sizes.extend(texts.sizes)
            yield from texts.blocks

    with output.open("wb") as written:
        container = ContainerWriter(written)
        container.add_stream("text.data", blocks())
        container.add("text.blocks", np.array([offsets_of(lengths)[:-1], lengths, sizes]).T.ravel())
        container.add("text.places", places.ravel())
        for section in file.container.sections:
            container.copy(file.container, section)
        origin = replace(file.info.origin, kind=Kind.DUMP)  # A table's texts count as plain.
        container.finish(describe(replace(file.info, origin=origin)))
    return sum(sizes)


def _sentences(seed: int) -> Groups:
    writer = Writer([], [], seed)
    lines = [f"{writer.words(2, 8).capitalize()} ".encode() for _ in range(SENTENCES)]
    return Groups(offsets_of([*map(len, lines)]), np.frombuffer(b"".join(lines), np.uint8))


@njit(cache=True, nogil=True)
def _texts(targets: Groups, names: Groups, sentences: Groups, sentence: int) -> Groups:
    """Write a text for each group of targets, taking the sentences in turn from `sentence` on."""
    starts, ends = names.offsets[targets.members], names.offsets[targets.members + 1]
    room = 2 * (ends - starts).sum() + len(starts) * (
        MARKS_PER_LINK + np.diff(sentences.offsets).max()
    )
    text, offsets, at = np.empty(room, np.uint8), np.zeros(len(targets.offsets), np.int64), 0
    for page in range(len(offsets) - 1):
        first, count = targets.offsets[page], targets.offsets[page + 1] - targets.offsets[page]
        in_prose = -(-count // LINKS_PER_SENTENCE)
        for link in range(count):
            if link == in_prose or (link < in_prose and link % SENTENCES_PER_PARAGRAPH == 0):
                if link:
                    text[at - 1] = NEWLINE
                text[at], at = PARAGRAPH if link < in_prose else NAVIGATION, at + 1
            if link < in_prose:
                sentence = (sentence + 1) % SENTENCES
                start, end = sentences.offsets[sentence], sentences.offsets[sentence + 1]
                at = _copy(sentences.members, start, end, text, at)
            for mark in (OPEN, LABEL):
                text[at] = mark
                at = _copy(names.members, starts[first + link], ends[first + link], text, at + 1)
            text[at], at = CLOSE, at + 1
            if link < in_prose:
                text[at], at = FULL_STOP, at + 1
            text[at], at = SPACE if link < count - 1 else NEWLINE, at + 1
        offsets[page + 1] = at
    return Groups(offsets, text[:at])


@njit(cache=True, inline="always")
def _copy(source: np.ndarray, start: int, end: int, text: np.ndarray, at: int) -> int:
    for index in range(start, end):
        text[at] = source[index]
        at += 1
    return at
