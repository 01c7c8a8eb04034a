"""Of a page that comes more than once, only the newest copy counts.

That is rare, so the first copy is added at once. A newer one waits here until the end, when what
the first copy gave is taken back.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from sixhop.importers.xml.pages import Pages
from sixhop.kernels.arrays import Bools, UInt32s
from sixhop.kernels.spans import Spans

_PAGES_AT_ONCE = 1024


class _Copy(NamedTuple):
    title: str
    text: str
    redirect: str
    time: int
    is_article: bool


class Copies:
    def __init__(self) -> None:
        self.repeats = 0
        self._times = np.zeros(0, np.uint32)  # Of each entry's newest copy, or 0 without one.
        self._newer: dict[int, _Copy] = {}

    def first_ones(self, pages: Pages, entries: UInt32s) -> Bools:
        """Tell which pages are no repeats. `entries` are those of the articles and redirects."""
        if (size := int(entries.max(initial=0)) + 1) > len(self._times):
            self._times = np.pad(self._times, (0, size + size // 2 - len(self._times)))
        rows = np.flatnonzero(pages.is_content)
        is_new = np.zeros(len(entries), np.bool_)
        is_new[np.unique(entries, return_index=True)[1]] = True
        is_new &= self._times[entries] == 0
        times = np.maximum(pages.times[rows], 1)
        self._times[entries[is_new]] = times[is_new]
        for index in np.flatnonzero(~is_new):
            self.repeats += 1
            if times[index] >= self._times[entries[index]]:
                self._times[entries[index]] = times[index]
                self._newer[int(entries[index])] = _copy(pages.take(rows[index : index + 1]))
        is_first = ~pages.is_content
        is_first[rows] = is_new
        return is_first

    def outdated(self) -> UInt32s:
        return np.array(list(self._newer), np.uint32)

    def newer_ones(self) -> Iterator[Pages]:
        waiting = iter(self._newer.values())
        while copies := list(islice(waiting, _PAGES_AT_ONCE)):
            titles, texts, redirects, times, are_articles = zip(*copies, strict=True)
            is_article = np.array(are_articles)
            yield Pages(
                Spans.of(titles),
                Spans.of(texts),
                Spans.of(redirects),
                np.array(times),
                is_article,
                is_alias=~is_article,
                is_category=np.zeros_like(is_article),
                is_detour=np.zeros_like(is_article),
                may_be_content=np.zeros_like(is_article),
            )


def _copy(page: Pages) -> _Copy:
    [title], [text], [redirect] = (spans.strings() for spans in page[:3])
    return _Copy(title, text, redirect, int(page.times[0]), bool(page.is_article[0]))
