"""Describe each node by TF-IDF over its words and its links, as sparse blocks of rows."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from sixhop.base import progress
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.threads import ordered_map
from sixhop.base.top import top
from sixhop.kernels.analysis import map_terms
from sixhop.kernels.analysis.map_terms import BUCKET_BITS, NO_COLUMN, UNSPACED, Rows
from sixhop.kernels.spans import Spans, indices
from sixhop.mediawiki.markup import marked
from sixhop.sources.graph import Graph
from sixhop.store.columns.texts import Texts
from sixhop.store.links.link_set import LinkSet

MAX_TERMS = 200  # For each article. Fewer when the budget of all articles calls for it.
LINKS_DESCRIBED = 200  # Likewise, in each direction.
TERM_BUDGET, LINK_BUDGET = 128_000_000, 32_000_000
VOCABULARY, LINK_COLUMNS = 1 << 15, 1 << 17
VOCABULARY_SAMPLE, MAX_SURVEYED_TERMS = 100_000, 1000  # Articles, and terms of each.
COMMONEST_SHARE = 0.5  # A word that is in more of the articles says nothing about them.
TERMS_WORTH_LINKS = 12  # The longer a text, the more its words weigh against its links.
BLOCKS = 16  # A fixed number, so that sums come out the same on any number of cores.
MIN_BLOCK_ROWS = 2048
UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")

Matrix = Any  # A SciPy sparse array.


class Features(NamedTuple):
    blocks: list[Matrix]
    counts: dict[str, np.ndarray]  # The words and images of each node, if the graph has text.


def describe(graph: Graph, size: int) -> Features:
    """Describe the first `size` nodes."""
    nodes = np.arange(size)
    parts = np.array_split(nodes, np.clip(size // MIN_BLOCK_ROWS, 1, BLOCKS))
    with progress.task("Reading links"):
        limit = min(LINKS_DESCRIBED, LINK_BUDGET // size)
        blocks = tf_idf([*ordered_map(partial(_links, topical_links(graph), limit), parts)])
    if not graph.info.has_text:
        return Features(blocks, {})
    words, counts = _words(graph.numbered.texts, nodes)
    word_blocks = tf_idf([words[part] for part in parts])
    del words
    for number, links in enumerate(blocks):
        blocks[number] = _joined(word_blocks.pop(0), links)
    return Features(blocks, counts)


def topical_links(graph: Graph) -> LinkSet:
    """Navigation boxes and footnotes say less about a page than the links in its text."""
    return graph.numbered.links("text" if "text" in graph.info.link_sets else None)


def count_terms(texts: Spans, column_of: np.ndarray, limit: int) -> Matrix:
    """Count the first `limit` distinct terms of each text that have a column."""
    width = int(column_of.max(initial=0)) + 1
    room = np.minimum(texts.lengths, limit).sum()
    fill = partial(
        map_terms.count_terms, texts, _letters(), column_of, limit, np.zeros(width, np.int32)
    )
    return _matrix(fill, texts.size, width, room)


@cache
def _letters() -> np.ndarray:
    """Return the lower case of each letter or mark in the basic plane, and 0 for all else."""
    letters = np.zeros(UNSPACED, np.int64)
    for code, character in enumerate(map(chr, range(UNSPACED))):
        if unicodedata.category(character)[0] in "LM":
            unspaced = unicodedata.name(character, "").startswith(UNSPACED_SCRIPTS)
            letters[code] = ord(character.lower()[0]) + UNSPACED * unspaced
    return letters


def _matrix(fill: Callable[[Rows], None], height: int, width: int, room: int) -> Matrix:
    rows = Rows(
        np.empty(room, np.float32), np.empty(room, np.int32), np.zeros(height + 1, np.int32)
    )
    fill(rows)
    size = rows.starts[-1]
    arrays = rows.counts[:size].copy(), rows.columns[:size] % width, rows.starts
    return sparse.csr_array(arrays, (height, width))


def _links(links: LinkSet, limit: int, nodes: np.ndarray) -> Matrix:
    """A node counts as its own neighbour, so that two nodes are alike if one links to the other."""
    height, width = len(nodes), min(links.nodes, LINK_COLUMNS)
    rows = np.arange(height + 1, dtype=np.int32)
    own = np.ones(height, np.float32), (nodes % width).astype(np.int32), rows
    block = sparse.csr_array(own, (height, width))
    for side in (FORWARD, BACKWARD):
        fill = partial(map_terms.sample_neighbours, links.directions[side], indices(nodes), limit)
        block += _matrix(fill, height, width, height * limit)
    return block


def _joined(words: Matrix, links: Matrix) -> Matrix:
    terms = np.diff(words.indptr)
    link_share = (TERMS_WORTH_LINKS / (TERMS_WORTH_LINKS + terms)).astype(np.float32)
    _scale_rows(words, np.sqrt(1 - link_share))
    _scale_rows(links, np.sqrt(link_share))
    return sparse.hstack((words, links), "csr")


def _scale_rows(block: Matrix, factors: np.ndarray) -> None:
    block.data *= np.repeat(factors, np.diff(block.indptr))


def _words(texts: Texts, nodes: np.ndarray) -> tuple[Matrix, dict[str, np.ndarray]]:
    groups = texts.groups(nodes)
    column_of = _vocabulary(texts, groups[:: -(-len(nodes) // VOCABULARY_SAMPLE)])
    limit = min(MAX_TERMS, TERM_BUDGET // len(nodes))
    counts = {name: np.zeros(len(nodes), np.int64) for name in ("words", "images")}
    blocks = []
    for group, plain, block in _read("Reading articles", texts, groups, column_of, limit):
        counts["words"][group], counts["images"][group] = plain.words, plain.images
        blocks.append(block)
    stacked = sparse.vstack(blocks, "csr")
    blocks.clear()
    return stacked[np.argsort(np.concatenate(groups))], counts


def _vocabulary(texts: Texts, groups: list[np.ndarray]) -> np.ndarray:
    """Give a column to the hash buckets that are in most articles, short of nearly all."""
    buckets = np.arange(1 << BUCKET_BITS, dtype=np.int32)
    articles = np.zeros(len(buckets), np.int64)
    for _, _, block in _read("Choosing words", texts, groups, buckets, MAX_SURVEYED_TERMS):
        articles += np.bincount(block.indices, minlength=len(buckets))
    articles[(articles < 2) | (articles > COMMONEST_SHARE * sum(map(len, groups)))] = 0
    chosen = top(articles, VOCABULARY)
    column_of = np.full(len(buckets), NO_COLUMN, np.int32)
    column_of[chosen] = range(len(chosen))
    return column_of


def _read(
    task: str, texts: Texts, groups: list[np.ndarray], column_of: np.ndarray, limit: int
) -> Iterator[tuple[np.ndarray, marked.Plain, Matrix]]:
    def read(group: np.ndarray) -> tuple[np.ndarray, marked.Plain, Matrix]:
        plain = marked.plain(texts.read(group))
        return group, plain, count_terms(plain.texts, column_of, limit)

    with progress.task(task, sum(map(len, groups))) as advance:
        for result in ordered_map(read, groups):
            yield result
            advance(len(result[0]))


def tf_idf(blocks: list[Matrix]) -> list[Matrix]:
    """Weight the counts in place, and scale each row to length 1."""
    height, width = sum(block.shape[0] for block in blocks), blocks[0].shape[1]
    holders = sum(np.bincount(block.indices, minlength=width) for block in blocks)
    rarity = np.log((1 + height) / (1 + holders), dtype=np.float32) + 1
    for block in blocks:
        block.data = (1 + np.log(block.data)) * rarity[block.indices]
        squares = sparse.csr_array((block.data**2, block.indices, block.indptr), block.shape)
        _scale_rows(block, 1 / np.sqrt(squares.sum(axis=1)).clip(min=1))
    return blocks
