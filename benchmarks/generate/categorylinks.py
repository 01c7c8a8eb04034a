"""The rows of the categorylinks table, in the order of their pages' ids, and hidden categories."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from .mysqldump import Rows
from .pagelinks import ID_BITS
from .wiki import MAIN, NONE, Wiki
from .words import zipf_ranks

CATEGORY = 14
# The mean number of categories of a page in each namespace. They come to 227 million at scale 1.
PER_PAGE = {MAIN: 14.5, 1: 7.8, 2: 0.9, 3: 0.15, 4: 1.0, 6: 4.0, 10: 2.0, 14: 3.9, 15: 1.0}
PER_REDIRECT = 1.5
FLATNESS = 6.0  # The largest category then has about one article in six.
BACKSTAGE_SHARE = 0.15  # Of the categories: those of pages that are no articles or categories.
HIDDEN_SHARE = 0.015  # They are every other one of the largest.
PAGES_PER_BATCH = 250_000
PATTERNS = [f"#,'@','2026-01-01 12:#:#','','{kind}',1,#" for kind in ("page", "subcat")]


class Categories:
    def __init__(self, wiki: Wiki, rng: Generator) -> None:
        self._wiki, self._rng = wiki, rng
        names = rng.permutation(wiki.pages_in(CATEGORY))
        self._backstage, self._topics = np.split(names, [round(BACKSTAGE_SHARE * len(names))])
        self.hidden = self._topics[1 : round(2 * HIDDEN_SHARE * len(names)) : 2]

    def rows(self) -> Iterator[Rows]:
        wiki = self._wiki
        pages = np.flatnonzero(wiki.page_id)
        pages = pages[np.argsort(wiki.page_id[pages])]
        per_page = np.zeros(wiki.namespace.max() + 1)
        per_page[[*PER_PAGE]] = [*PER_PAGE.values()]
        for batch in np.array_split(pages, len(pages) // PAGES_PER_BATCH + 1):
            is_redirect = wiki.redirect_to[batch] != NONE
            means = np.where(is_redirect, PER_REDIRECT, per_page[wiki.namespace[batch]])
            yield self._rows_of(batch, self._rng.poisson(means))

    def _rows_of(self, pages: np.ndarray, counts: np.ndarray) -> Rows:
        wiki, rows = self._wiki, np.arange(len(pages)).repeat(counts)
        namespace, uniform = wiki.namespace[pages], self._rng.random(len(rows))
        topics, backstage = (
            pool[zipf_ranks(uniform, len(pool), FLATNESS)]
            for pool in (self._topics, self._backstage)
        )
        names = np.where(np.isin(namespace, (MAIN, CATEGORY))[rows], topics, backstage)
        keys = np.sort(rows << ID_BITS | wiki.target_id[names])
        rows, targets = np.divmod(keys[np.diff(keys, prepend=-1) > 0], 1 << ID_BITS)
        minute, second = self._rng.integers(10, 60, (2, len(pages)))
        of_page = wiki.page_id[pages], wiki.title[pages], minute, second
        return Rows((namespace == CATEGORY)[rows], (*(each[rows] for each in of_page), targets))
