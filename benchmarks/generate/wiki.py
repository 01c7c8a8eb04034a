"""The pages of a wiki with English Wikipedia's proportions.

A *name* is a namespace and a title: a page, or the target of a red link. Names are numbered in
(namespace, title) order, and all namespaces draw on one stock of titles, so that, as on Wikipedia,
a title alone does not identify a page.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.random import Generator

from .graph import Groups, offsets_of
from .titles import titles


class Namespace(NamedTuple):
    """Sizes at scale 1. The totals are English Wikipedia's; the split is an estimate."""

    pages: float
    red_names: float
    links: float  # From its pages, to any namespace.


MAIN = 0
ARTICLES = 7.15e6
ARTICLE_REDIRECTS = 11e6
MAIN_RED_NAMES = 35e6
OTHER_NAMESPACES = {
    1: Namespace(10.5e6, 1e6, 200e6),  # Talk
    2: Namespace(4.5e6, 14e6, 130e6),  # User
    3: Namespace(22e6, 5e6, 260e6),  # User talk
    4: Namespace(1.5e6, 1e6, 75e6),  # Wikipedia
    6: Namespace(1e6, 1e6, 7e6),  # File
    10: Namespace(1e6, 0.3e6, 35e6),  # Template
    11: Namespace(0.6e6, 0.3e6, 5e6),  # Template talk
    14: Namespace(2.6e6, 0.5e6, 25e6),  # Category
    15: Namespace(2.6e6, 0.1e6, 20e6),  # Category talk
    118: Namespace(0.55e6, 0.5e6, 5e6),  # Draft
}
MEAN_ID_GAP = 1.25  # Deleted rows leave gaps.
STRAY_REDIRECT_SHARE = 0.002  # These lead out of the main namespace.
DOUBLE_REDIRECT_SHARE = 0.001
OTHER_REDIRECT_SHARE = 0.07
NONE = -1


class Wiki(NamedTuple):
    titles: Groups  # Sorted, with underscores.
    # By name:
    namespace: np.ndarray
    title: np.ndarray
    page_id: np.ndarray  # 0 for a red name.
    target_id: np.ndarray
    redirect_to: np.ndarray  # A name, or NONE.
    # By node of the link graph:
    articles: np.ndarray
    aliases: Groups

    def pages_in(self, namespace: int) -> np.ndarray:
        return np.flatnonzero((self.namespace == namespace) & (self.page_id > 0))


def make_wiki(in_degrees: np.ndarray, scale: float, seed: int, rng: Generator) -> Wiki:
    """Return a wiki with an article for each in-degree."""
    redirects = round(ARTICLE_REDIRECTS * scale)
    main_pages = len(in_degrees) + redirects
    stock = main_pages + round(MAIN_RED_NAMES * scale)
    sorted_titles = _sorted_titles(stock, seed)
    shuffled = rng.permutation(stock).astype(np.int32)
    articles, redirect_names, _ = np.split(shuffled, [len(in_degrees), main_pages])
    is_main_page = np.zeros(stock, bool)
    is_main_page[shuffled[:main_pages]] = True
    namespace, title, is_page = _names(is_main_page, scale, rng)

    page_id = np.zeros(len(title), np.int32)
    page_id[is_page] = _sparse_ids(is_page.sum(), rng)
    strays, alias_names = np.split(redirect_names, [round(STRAY_REDIRECT_SHARE * redirects)])
    aliases = Groups(offsets_of(alias_counts(in_degrees, len(alias_names), rng)), alias_names)
    redirect_to = np.full(len(title), NONE, np.int32)
    redirect_to[strays] = rng.integers(stock, len(title), len(strays))
    redirect_to[alias_names] = _alias_targets(articles, aliases, rng)
    target_id = _sparse_ids(len(title), rng)
    wiki = Wiki(sorted_titles, namespace, title, page_id, target_id, redirect_to, articles, aliases)
    for number in OTHER_NAMESPACES:
        pages = rng.permutation(wiki.pages_in(number))
        moved, others = np.split(pages, [round(OTHER_REDIRECT_SHARE * len(pages))])
        redirect_to[moved] = rng.choice(others, len(moved))
    return wiki


def alias_counts(in_degrees: np.ndarray, total: int, rng: Generator) -> np.ndarray:
    """Share `total` redirects among articles. Well-known ones have more."""
    weights = np.sqrt(in_degrees + 1) * rng.lognormal(0, 1, len(in_degrees))
    return rng.multinomial(total, weights / weights.sum())


def _sorted_titles(count: int, seed: int) -> Groups:
    strings = pc.replace_substring(titles(count, seed), " ", "_").sort()
    pa.default_memory_pool().release_unused()  # NumPy cannot reuse what Arrow keeps.
    _, offsets, text = strings.buffers()
    return Groups(np.frombuffer(offsets, np.int32), np.frombuffer(text, np.uint8))


def _names(is_main_page: np.ndarray, scale: float, rng: Generator) -> list[np.ndarray]:
    """Return each name's namespace and title, and whether it is a page."""
    stock = len(is_main_page)
    parts = [(np.full(stock, MAIN, np.int16), np.arange(stock, dtype=np.int32), is_main_page)]
    for number, (pages, red_names, _) in OTHER_NAMESPACES.items():
        count = round((pages + red_names) * scale)
        title = np.sort(rng.choice(stock, count, replace=False)).astype(np.int32)
        is_page = rng.permutation(count) < round(pages * scale)
        parts.append((np.full(count, number, np.int16), title, is_page))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _sparse_ids(count: int, rng: Generator) -> np.ndarray:
    return rng.permutation(np.cumsum(rng.geometric(1 / MEAN_ID_GAP, count), dtype=np.int32))


def _alias_targets(articles: np.ndarray, aliases: Groups, rng: Generator) -> np.ndarray:
    """Point each alias at its article or, rarely, at the article's previous alias."""
    targets = np.repeat(articles, np.diff(aliases.offsets))
    doubled = (targets[1:] == targets[:-1]) & (rng.random(len(targets) - 1) < DOUBLE_REDIRECT_SHARE)
    targets[1:][doubled] = aliases.members[:-1][doubled]
    return targets
