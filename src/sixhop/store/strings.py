"""A list of strings in a graph file, searchable by folded prefix and by resemblance."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np

from sixhop.kernels.jit import entry_point
from sixhop.kernels.spans import Spans
from sixhop.kernels.store import names, prefixes
from sixhop.store.graph_file import GraphFile
from sixhop.threads import CORES, ordered_map

if TYPE_CHECKING:
    import pyarrow as pa

SHORTLIST = 200
MIN_SIMILARITY = 66  # RapidFuzz's ratio, out of 100.
SCAN_BATCH = 1 << 20
REMEMBERED_FOLDS = 1 << 12  # The first steps of all searches are the same few.
LAST_CHARACTER = "\U0010ffff"


class Strings:
    def __init__(self, file: GraphFile, prefix: str, count: int) -> None:
        self._place = file, prefix
        self.text = file.array(f"{prefix}.text", np.uint8)
        self.offsets = file.array(f"{prefix}.offsets", np.uint32, count + 1)
        self._order = file.array(f"{prefix}.order", np.uint32)
        # Indexing a memoryview is several times quicker than indexing an array.
        self._text, self._offsets = self.text.data, self.offsets.data
        self._recently_folded = lru_cache(REMEMBERED_FOLDS)(self._folded)

    def __reduce__(self) -> tuple[object, ...]:
        return Strings, (*self._place, len(self))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, number: int) -> str:
        offsets = self._offsets
        return str(self._text[offsets[number] : offsets[number + 1]], "utf-8", "replace")

    def spans(self, numbers: np.ndarray) -> Spans:
        ends = np.minimum(self.offsets[1:][numbers], len(self.text))
        return Spans.within(self.text, np.minimum(self.offsets[numbers], ends), ends)

    def as_arrow(self, count: int | None = None) -> "pa.Array":
        """View the first `count` strings, by default all, without copying their text."""
        self._place[0].container.read_ahead()
        count = len(self) if count is None else count
        return self._checked(self.offsets[: count + 1].astype(np.int64), self.text)

    def take(self, numbers: np.ndarray) -> "pa.Array":
        """Copy some of the strings."""
        spans = self.spans(numbers)
        offsets = np.append(0, spans.lengths.cumsum())
        text = np.empty(offsets[-1], np.uint8)
        names.concatenate(spans, text)
        return self._checked(offsets, text)

    def _checked(self, offsets: np.ndarray, text: np.ndarray) -> "pa.Array":
        import pyarrow as pa

        file, prefix = self._place
        try:
            buffers = pa.py_buffer(offsets), pa.py_buffer(text)
            strings = pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)
            strings.validate(full=True)
        except pa.ArrowException as error:
            raise file.container.damaged(f"its {prefix} are garbled") from error
        return strings

    def folding_to(self, text: str) -> Iterator[int]:
        """Yield the strings that equal `text` but for case and accents."""
        folded = fold(text)
        numbers = map(self.in_range, self._order[self._position(folded) :])
        return takewhile(lambda number: self._folded(number) == folded, numbers)

    def starting_with(self, prefix: str) -> np.ndarray:
        """Return the strings that start so, but for case and accents. The array is not a copy."""
        folded = fold(prefix)
        # Two searches of the whole order take nearly the same steps, so the second is in the cache.
        return self._order[self._position(folded) : self._position(folded + LAST_CHARACTER)]

    def resembling(self, text: str) -> list[int]:
        """Return the strings that `text` could be a misspelling of, the likeliest first."""
        from rapidfuzz import fuzz

        query = text.encode(errors="replace")
        batches = range(0, len(self), SCAN_BATCH)
        shortlists = ordered_map(lambda first: self._shortlist(query, first), batches, CORES)
        folded = fold(text)
        scored = sorted(
            (-fuzz.ratio(folded, self._folded(number)), number)
            for shortlist in shortlists
            for number in shortlist
        )
        return [number for score, number in scored if -score >= MIN_SIMILARITY]

    @cached_property
    def _narrow(self) -> Callable[[bytes, int, int], tuple[int, int]]:
        arrays = self.text, self.offsets, self._order
        return partial(entry_point(prefixes.narrow, *arrays, b"", 0, 0), *arrays)

    def _position(self, folded: str) -> int:
        """Return where a folded string belongs in the order."""
        query = folded.encode("utf-8", "surrogatepass")
        low, high = self._narrow(query, 0, len(self._order))
        while low < high:
            middle = (low + high) // 2
            before = self._recently_folded(self._order.item(middle)) < folded
            low, high = self._narrow(query, *((middle + 1, high) if before else (low, middle)))
        return low

    def _shortlist(self, query: bytes, first: int) -> list[int]:
        from sixhop.kernels.store import spelling

        offsets = self.offsets[first : first + SCAN_BATCH + 1]
        scores = np.empty(len(offsets) - 1, np.uint8)
        spelling.resemblance(self.text, offsets, query, np.zeros(spelling.PAIRS, np.uint8), scores)
        return (first + np.argsort(~scores, kind="stable")[:SHORTLIST]).tolist()

    def in_range(self, number: int) -> int:
        return min(int(number), len(self) - 1)

    def _folded(self, number: int) -> str:
        return fold(self[self.in_range(number)])


def caseless(name: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def fold(name: str) -> str:
    """Return the form by which names are sorted in a graph file.

    >>> fold("Éclair au Café"), fold("Straße")
    ('eclair au cafe', 'strasse')
    """
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", caseless(name)).casefold()
    return "".join([letter for letter in letters if not unicodedata.combining(letter)])
