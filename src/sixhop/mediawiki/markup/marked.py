"""Many marked texts at once: their links, first-link candidates, plain text and counts."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from sixhop.kernels.arrays import Bools, Bytes, Int64s
from sixhop.kernels.jit import entry_point
from sixhop.kernels.parse import marked_text, marks
from sixhop.kernels.parse.cursor import byte_set
from sixhop.kernels.parse.marked_text import ARTICLE, BLOCK, END, MAY_BE_FIRST, START
from sixhop.kernels.spans import Spans

BYTES_PER_LINK = 64  # A first guess, which a page dense with links corrects.
_IS_IN_TEXT = ~byte_set(bytes([marks.HATNOTE, marks.FOOTNOTE, marks.NAVIGATION]))


class PageLinks(NamedTuple):
    """Every link in page order. `articles` says which text each is from."""

    targets: Spans
    articles: Int64s
    in_text: Bools  # In the lead, the body or the infobox.
    candidates: Int64s  # The positions of links that may be first, each article's best first.


class Plain(NamedTuple):
    texts: Spans
    characters: Int64s
    words: Int64s
    images: Int64s
    links: Int64s

    def counts(self) -> dict[str, Int64s]:
        return {name: getattr(self, name) for name in self._fields[1:]}


def links_in(texts: Spans) -> PageLinks:
    rows = np.empty((5, texts.total_bytes // BYTES_PER_LINK), np.int64)
    find_links = _find_links()
    count = find_links(texts, rows)
    if count > rows.shape[1]:
        rows = np.empty((5, count), np.int64)
        find_links(texts, rows)
    rows = rows[:, :count]
    # A list is tried only if no paragraph has a link.
    eligible = rows[MAY_BE_FIRST].nonzero()[0]
    rank = 2 * rows[ARTICLE, eligible] + (rows[BLOCK, eligible] == marks.LIST_ITEM)
    return PageLinks(
        Spans(texts.data, rows[START], rows[END]),
        rows[ARTICLE],
        _IS_IN_TEXT[rows[BLOCK]],
        eligible[rank.argsort(kind="stable")],
    )


def lines_in(texts: Spans, *kinds: int) -> list[tuple[Spans, Int64s]]:
    """Return for each kind its lines, and the text that each is from. The texts fill one buffer."""
    ends = np.flatnonzero(texts.data == marks.NEWLINE)
    starts = np.concatenate(([0], ends + 1))[:-1]
    letters = texts.data[starts]
    return [
        (
            Spans.within(texts.data, starts[chosen] + 1, ends[chosen]),
            np.searchsorted(texts.ends, ends[chosen], "right"),
        )
        for chosen in (np.flatnonzero(letters == kind) for kind in kinds)
    ]


def plain(texts: Spans) -> Plain:
    data = np.empty(texts.total_bytes, np.uint8)
    offsets, counts = np.zeros(texts.size + 1, np.int64), np.empty((4, texts.size), np.int64)
    _strip_marks()(texts, data, offsets[1:], counts)
    data.flags.writeable = False
    return Plain(Spans(data, offsets[:-1], offsets[1:]), *counts)


# For one short article, checking the types of the arguments would take longer than the work.
@cache
def _find_links() -> Callable[[Spans, Int64s], int]:
    return entry_point(marked_text.find_links, Spans.of([]), np.empty((5, 2), np.int64))


@cache
def _strip_marks() -> Callable[[Spans, Bytes, Int64s, Int64s], None]:
    outputs = np.empty(2, np.uint8), np.empty(2, np.int64), np.empty((4, 2), np.int64)
    return entry_point(marked_text.strip_marks, Spans.of([]), *outputs)
