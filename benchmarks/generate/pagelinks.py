"""The rows of the pagelinks table, in the order (source namespace, target id, source id).

Only the link graph joins articles. All other rows start or end elsewhere, or repeat one of its
links through a redirect. Rows are sorted one range of target ids at a time, to bound memory.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator

from .graph import Groups, offsets_of
from .mysqldump import Rows
from .wiki import MAIN, NONE, OTHER_NAMESPACES, Wiki
from .words import zipf_ranks

RED_LINKS = 45e6
LINKS_OUT_OF_MAIN = 90e6  # From articles to help pages, templates, portals and the like.
TO_MAIN_SHARE = 0.4  # Of the links from other namespaces.
THROUGH_REDIRECT_SHARE = 0.15  # Of the links to articles that have a redirect.
REPEAT_SHARE = 0.05  # Of those, the ones written directly as well.
FLATNESS = 30.0
RED_FLATNESS_SHARE = 0.02  # No missing page is wanted much more than the rest.
ROWS_PER_SORT = 40_000_000
ROWS_PER_BATCH = 1_000_000
ID_BITS = 32


class Links(NamedTuple):
    """The page with id `sources[i]` links to the target ids of group i."""

    sources: np.ndarray
    targets: Groups


def pagelinks_rows(
    wiki: Wiki, graph: Groups, by_popularity: np.ndarray, scale: float, rng: Generator
) -> Iterator[Rows]:
    """Yield the rows. `graph` is the largest array, so it is overwritten and let go early."""
    is_main = wiki.namespace == MAIN
    red = rng.permutation(wiki.target_id[is_main & (wiki.page_id == 0)])
    outside = rng.permutation(wiki.target_id[~is_main])
    articles = wiki.page_id[wiki.articles]
    yield from _sorted_rows(
        MAIN,
        *_article_links(wiki, graph, rng),
        _redirect_links(wiki, MAIN),
        _random_links(articles, red, RED_LINKS * scale, RED_FLATNESS_SHARE * len(red), rng),
        _random_links(articles, outside, LINKS_OUT_OF_MAIN * scale, FLATNESS, rng),
    )
    del graph
    existing = np.concatenate((wiki.articles[by_popularity], wiki.aliases.members))
    main = np.concatenate((wiki.target_id[existing], red))
    for number, namespace in OTHER_NAMESPACES.items():
        pages = wiki.pages_in(number)
        sources = wiki.page_id[pages[wiki.redirect_to[pages] == NONE]]
        links = namespace.links * scale
        yield from _sorted_rows(
            number,
            _redirect_links(wiki, number),
            _random_links(sources, main, TO_MAIN_SHARE * links, FLATNESS, rng),
            _random_links(sources, outside, (1 - TO_MAIN_SHARE) * links, FLATNESS, rng),
        )


def _article_links(wiki: Wiki, graph: Groups, rng: Generator) -> tuple[Links, Links]:
    """Return the graph's links, and the repeated ones."""
    sources = wiki.page_id[wiki.articles]
    aliases = Groups(wiki.aliases.offsets, wiki.target_id[wiki.aliases.members])
    repeats = _nodes_to_target_ids(graph, wiki.target_id[wiki.articles], aliases, rng)
    return Links(sources, graph), Links(sources, Groups(*repeats))


def _redirect_links(wiki: Wiki, namespace: int) -> Links:
    names = np.flatnonzero((wiki.namespace == namespace) & (wiki.redirect_to != NONE))
    targets = wiki.target_id[wiki.redirect_to[names]]
    return Links(wiki.page_id[names], Groups(np.arange(len(names) + 1), targets))


def _random_links(
    sources: np.ndarray, targets: np.ndarray, count: float, flatness: float, rng: Generator
) -> Links:
    """Draw links to `targets`, which come in order of popularity."""
    weights = rng.lognormal(0, 1.2, len(sources))
    offsets = offsets_of(rng.multinomial(round(count), weights / weights.sum()))
    return Links(sources, Groups(offsets, _draw_zipf(targets, offsets[-1], flatness, rng)))


def _sorted_rows(namespace: int, *parts: Links) -> Iterator[Rows]:
    sorts = sum(len(part.targets.members) for part in parts) // ROWS_PER_SORT + 1
    last_id = max(part.targets.members.max(initial=0) for part in parts)
    step = int(last_id) // sorts + 1
    for first in range(0, sorts * step, step):
        keys = np.concatenate([_keys_between(part, first, first + step) for part in parts])
        keys.sort()
        keys = np.delete(keys, np.flatnonzero(keys[1:] == keys[:-1]))
        for batch in np.array_split(keys, len(keys) // ROWS_PER_BATCH + 1):
            yield Rows(0, (batch & ((1 << ID_BITS) - 1), namespace, batch >> ID_BITS))


@njit(cache=True, nogil=True)
def _nodes_to_target_ids(
    graph: Groups, direct: np.ndarray, aliases: Groups, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Replace each target by its own id or an alias's. Return the links that use both."""
    repeat_offsets = np.zeros_like(graph.offsets)
    repeats = []
    for source in range(len(direct)):
        for link in range(graph.offsets[source], graph.offsets[source + 1]):
            node = graph.members[link]
            graph.members[link] = direct[node]
            if rng.random() >= THROUGH_REDIRECT_SHARE:
                continue
            first, last = aliases.offsets[node], aliases.offsets[node + 1]
            if first < last:
                # Cubing favours an article's first few aliases.
                alias = first + int(rng.random() ** 3 * (last - first))
                graph.members[link] = aliases.members[alias]
                if rng.random() < REPEAT_SHARE:
                    repeats.append(direct[node])
        repeat_offsets[source + 1] = len(repeats)
    return repeat_offsets, np.array(repeats)


@njit(cache=True, nogil=True)
def _draw_zipf(items: np.ndarray, count: int, flatness: float, rng: Generator) -> np.ndarray:
    drawn = np.empty(count, items.dtype)
    for start in range(0, count, ROWS_PER_BATCH):
        uniform = rng.random(min(ROWS_PER_BATCH, count - start))
        drawn[start : start + len(uniform)] = items[zipf_ranks(uniform, len(items), flatness)]
    return drawn


@njit(cache=True, nogil=True)
def _keys_between(links: Links, first: int, last: int) -> np.ndarray:
    """Return target id and source id as one number, for the links to a range of target ids."""
    offsets, targets = links.targets
    wanted = 0
    for target in targets:
        wanted += (first <= target) & (target < last)
    keys = np.empty(wanted + 1, np.int64)
    count = 0
    for group, source in enumerate(links.sources):
        for link in range(offsets[group], offsets[group + 1]):
            target = np.int64(targets[link])
            keys[count] = target << ID_BITS | source
            count += (first <= target) & (target < last)
    return keys[:count]
