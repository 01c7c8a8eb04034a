"""A list of strings in a graph file, searchable by folded prefix, by word and by resemblance."""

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
from sixhop.store.names import resemblance
from sixhop.store.sets import distinct

if TYPE_CHECKING:
    import pyarrow as pa

UNKNOWN = -2  # As a node or a tag, and as the distance of a pair with an unknown name.
SUGGESTIONS = 5
MIN_SIMILARITY = 66  # RapidFuzz's ratio, out of 100.
REMEMBERED_FOLDS = 1 << 12  # The first steps of all searches are the same few.
LAST_CHARACTER = "\U0010ffff"
FIRST_IN_WORDS = "0"  # Spaces and most punctuation sort before it.
NO_SKIPS, NO_NUMBERS = np.frombuffer(b"", np.uint8), np.frombuffer(b"", np.uint32)


class Order:
    """The numbers of strings, sorted by their folded forms after so many bytes as `skips` has."""

    def __init__(
        self, text: np.ndarray, offsets: np.ndarray, numbers: np.ndarray, skips: np.ndarray
    ) -> None:
        self.numbers, self.skips = numbers, skips
        self._arrays = text, offsets, numbers, skips
        self._text, self._offsets = text.data, offsets.data
        self._recently_folded = lru_cache(REMEMBERED_FOLDS)(self.folded)

    def starting_with(self, prefix: str, before: str = LAST_CHARACTER) -> np.ndarray:
        """Return those that start so, but for case and accents. The array is not a copy.

        What follows the prefix, if anything, must sort `before` a character.
        """
        folded = fold(prefix)
        # Two searches of the whole order take nearly the same steps, so the second is in the cache.
        return self.numbers[self.position(folded) : self.position(folded + before)]

    def position(self, folded: str) -> int:
        """Return where a folded string belongs in the order."""
        query = folded.encode("utf-8", "surrogatepass")
        low, high = self._narrow(query, 0, len(self.numbers))
        while low < high:
            middle = (low + high) // 2
            before = self._recently_folded(middle) < folded
            low, high = self._narrow(query, *((middle + 1, high) if before else (low, middle)))
        return low

    def folded(self, position: int) -> str:
        number = min(self.numbers.item(position), len(self._offsets) - 2)
        start = self._offsets[number] + (self.skips.item(position) if len(self.skips) else 0)
        return fold(str(self._text[start : self._offsets[number + 1]], "utf-8", "replace"))

    @cached_property
    def _narrow(self) -> Callable[[bytes, int, int], tuple[int, int]]:
        return partial(entry_point(prefixes.narrow, *self._arrays, b"", 0, 0), *self._arrays)


class Strings:
    """`order` sorts them from their starts, and `words` from each later word, if that is stored."""

    def __init__(self, file: GraphFile, prefix: str, count: int) -> None:
        self._place = file, prefix
        self.text = file.array(f"{prefix}.text", np.uint8)
        self.offsets = file.array(f"{prefix}.offsets", np.uint32, count + 1)
        # Indexing a memoryview is several times quicker than indexing an array.
        self._text, self._offsets = self.text.data, self.offsets.data

    @cached_property
    def order(self) -> Order:
        file, prefix = self._place
        return Order(self.text, self.offsets, file.array(f"{prefix}.order", np.uint32), NO_SKIPS)

    @cached_property
    def words(self) -> Order:
        (file, prefix), numbers, skips = self._place, NO_NUMBERS, NO_SKIPS
        if f"{prefix}.words" in file.container.sections:
            numbers = file.array(f"{prefix}.words", np.uint32)
            skips = file.array(f"{prefix}.skips", np.uint8, len(numbers))
        return Order(self.text, self.offsets, numbers, skips)

    @cached_property
    def _signatures(self) -> np.ndarray:
        file, prefix = self._place
        if f"{prefix}.signatures" in file.container.sections:
            return file.array(f"{prefix}.signatures", np.int64, len(self))
        return resemblance.signatures(self.text, self.offsets)

    def __reduce__(self) -> tuple[object, ...]:
        return Strings, (*self._place, len(self))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, number: int) -> str:
        offsets = self._offsets
        return str(self._text[offsets[number] : offsets[number + 1]], "utf-8", "replace")

    def integer(self, number: int) -> int | str:
        offsets = self._offsets
        try:
            return int(self._text[offsets[number] : offsets[number + 1]])
        except ValueError:  # Only in a damaged file.
            return self[number]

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
        return self._checked(*concatenated(self.spans(numbers)))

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
        numbers = map(self.in_range, self.order.numbers[self.order.position(folded) :])
        return takewhile(lambda number: self._folded(number) == folded, numbers)

    def starting_with(self, prefix: str) -> np.ndarray:
        return self.order.starting_with(prefix)

    def with_words(self, text: str) -> np.ndarray:
        """Return in order the strings that hold `text` as whole words, but for case and accents."""
        found = [each.starting_with(text, FIRST_IN_WORDS) for each in (self.order, self.words)]
        return distinct(np.concatenate(found).clip(max=max(len(self) - 1, 0)))

    def matching(self, pattern: str) -> np.ndarray:
        """Return the strings in which an RE2 expression is found. This reads them all."""
        import pyarrow.compute as pc

        return np.flatnonzero(pc.match_substring_regex(self.as_arrow(), pattern))

    def resembling(self, text: str) -> list[int]:
        """Return the strings that `text` could be a misspelling of, the likeliest first."""
        from rapidfuzz import fuzz
        from rapidfuzz.distance import OSA

        folded, ranked = fold(text), []
        for number in resemblance.shortlist(self._signatures, text):
            if (similarity := fuzz.ratio(folded, other := self._folded(number))) >= MIN_SIMILARITY:
                # Among those that are one slip of the fingers away, the best known comes first.
                slips = OSA.distance(folded, other, score_cutoff=1)
                ranked.append((slips, -similarity * (slips > 1), number))
        return [number for *_, number in sorted(ranked)]

    def in_range(self, number: int) -> int:
        return min(int(number), len(self) - 1)

    def _folded(self, number: int) -> str:
        return fold(self[self.in_range(number)])


def concatenated(spans: Spans) -> tuple[np.ndarray, np.ndarray]:
    """Return the offsets and the text of these strings laid end to end."""
    offsets = np.append(0, spans.lengths.cumsum())
    text = np.empty(offsets[-1], np.uint8)
    names.concatenate(spans, text)
    return offsets, text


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
