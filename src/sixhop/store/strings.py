"""A list of strings in a graph file, searchable by folded prefix and by resemblance."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

import numpy as np

from sixhop.kernels.spans import Spans
from sixhop.store.folding import fold
from sixhop.store.graph_file import GraphFile
from sixhop.threads import CORES, ordered_map

SHORTLIST = 200
MIN_SIMILARITY = 66  # RapidFuzz's ratio, out of 100.
SCAN_BATCH = 1 << 20
LANDMARK_SPACING = 128
LAST_CHARACTER = "\U0010ffff"


class Strings:
    def __init__(self, file: GraphFile, prefix: str, count: int) -> None:
        self.text = file.array(f"{prefix}.text", np.uint8)
        self.offsets = file.array(f"{prefix}.offsets", np.uint32, count + 1)
        self._order = file.array(f"{prefix}.order", np.uint32)
        # Indexing a memoryview is several times quicker than indexing an array.
        self._text, self._offsets, self._last = self.text.data, self.offsets.data, count - 1

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, number: int) -> str:
        offsets = self._offsets
        return str(self._text[offsets[number] : offsets[number + 1]], "utf-8", "replace")

    def spans(self, numbers: np.ndarray) -> Spans:
        ends = np.minimum(self.offsets[1:][numbers], len(self.text))
        return Spans.within(self.text, np.minimum(self.offsets[numbers], ends), ends)

    def folding_to(self, text: str) -> Iterator[int]:
        """Yield the strings that equal `text` but for case and accents."""
        folded = fold(text)
        start = bisect_left(self._order, folded, key=self._folded)
        numbers = map(self.in_range, self._order[start:])
        return takewhile(lambda number: self._folded(number) == folded, numbers)

    def starting_with(self, prefix: str) -> np.ndarray:
        """Return the strings that start so, but for case and accents. The array is not a copy."""
        folded = fold(prefix)
        first = self._position(folded)
        return self._order[first : self._position(folded + LAST_CHARACTER, first)]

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
    def _landmarks(self) -> list[str]:
        """Evenly spaced strings of the order, folded: most steps of a search are taken in these."""
        return [*map(self._folded, self._order[::LANDMARK_SPACING].tolist())]

    def _position(self, folded: str, lowest: int = 0) -> int:
        """Return where a folded string belongs in the order, at `lowest` or later."""
        order, end = self._order.data, bisect_left(self._landmarks, folded) * LANDMARK_SPACING
        start, end = max(end - LANDMARK_SPACING, lowest), min(end, len(order))
        return bisect_left(order, folded, min(start, end), end, key=self._folded)

    def _shortlist(self, query: bytes, first: int) -> list[int]:
        from sixhop.kernels import spelling

        offsets = self.offsets[first : first + SCAN_BATCH + 1]
        scores = np.empty(len(offsets) - 1, np.uint8)
        spelling.resemblance(self.text, offsets, query, np.zeros(spelling.PAIRS, np.uint8), scores)
        return (first + np.argsort(~scores, kind="stable")[:SHORTLIST]).tolist()

    def in_range(self, number: int) -> int:
        return min(int(number), self._last)

    def _folded(self, number: int) -> str:
        return fold(self[number if number < self._last else self._last])
