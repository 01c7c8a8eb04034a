"""Score each pair of columns as the two ends of links, by their values alone.

The ends of links share values. A row number, a weight, a time or a constant does not, or only as
far as small numbers do by chance.
"""

from collections.abc import Mapping
from itertools import combinations

from sixhop.importers.tables.columns import Preview
from sixhop.importers.tables.values import UNIX_SECONDS, Holds, Values

Pair = tuple[int, int]
# How far the best pair must lead the next. Words do not meet by chance, as small numbers do.
LEAD_OF_WORDS, LEAD_OF_NUMBERS, LEAD_BY_CUSTOM = 10, 2, 1.25
MAX_STEPS = 11  # Of a rating.
MANY_SHARED = 200  # More than the steps of any scale of weights.


def score(first: Values, second: Values) -> float:
    """Count the values in common, less the share of rows that would add no link."""
    if not (common := len(first.distinct & second.distinct)):
        return 0
    links = {(a, b) for a, b in zip(first.cells, second.cells, strict=True) if a != b}
    return common * len(links) / len(first.cells)


class Scores:
    """`of` has the pairs that share values, the best first.

    `custom` is the first two columns, where a table's form says that they are the ends.
    """

    def __init__(
        self, preview: Preview, columns: Mapping[int, Values], custom: Pair | None
    ) -> None:
        self._preview, self._columns, self._custom = preview, columns, custom
        scores = {(a, b): score(columns[a], columns[b]) for a, b in combinations(columns, 2)}
        ranked = sorted(scores, key=lambda pair: -scores[pair])
        self.of = {pair: scores[pair] for pair in ranked if scores[pair]}

    def leader(self) -> Pair | None:
        """Return the pair that is clearly the best, if there is one."""
        if words := [pair for pair in self.of if self._columns[pair[0]].holds == Holds.WORDS]:
            return self._leader_of_words(words)
        if not self.of or sum(each.are_varied_words for each in self._columns.values()) > 1:
            return None
        # A row number shares every small integer. It is an end only if nothing else can be.
        pairs = [pair for pair in self.of if not self._has_row_number(pair)]
        if not pairs or (self._preview.is_whole and 2 * self.of[pairs[0]] < max(self.of.values())):
            pairs = list(self.of)
        best = pairs[0]
        if rival := self._unseen_rival(best):
            return rival if rival == self._custom else None
        if best == self._custom:
            # Two columns that count up are a chain, or else an index and the ids of a tree.
            is_chain = all(self._columns[at].numbers_rows for at in best)
            if is_chain and any(self.of[pair] > MAX_STEPS for pair in pairs[1:]):
                return None
            return best if self._leads(pairs, LEAD_BY_CUSTOM) else None
        return best if self._leads(pairs, LEAD_OF_NUMBERS) and self._overlaps(best) else None

    def _leader_of_words(self, pairs: list[Pair]) -> Pair | None:
        best = pairs[0]
        rest = [values for at, values in self._columns.items() if at not in best]
        # Other columns that are varied or share values may be halves of names: `Ann Lee Bo Ray`.
        may_be_split = self._preview.by_blanks and not self._preview.has_header and best != (0, 1)
        are_shared = any(a.distinct & b.distinct for a, b in combinations(rest, 2))
        if may_be_split and (are_shared or any(values.are_varied_words for values in rest)):
            return None
        # Two columns of a few types, such as `red,blue`, may stand beside ends that are numbers.
        numbers = [p for p in self.of if p not in pairs]
        numbers = [p for p in numbers if self._are_scales(best) or not self._has_row_number(p)]
        if numbers and 2 * self.of[numbers[0]] > self.of[best]:
            return best if best == self._custom else None
        return best if self._leads(pairs, LEAD_OF_WORDS) else None

    def _leads(self, pairs: list[Pair], lead: float) -> bool:
        return len(pairs) == 1 or self.of[pairs[0]] >= lead * self.of[pairs[1]]

    def _has_row_number(self, pair: Pair) -> bool:
        return any(self._columns[at].numbers_rows for at in pair)

    def _overlaps(self, pair: Pair) -> bool:
        """Tell whether numbers have more in common than weights have with the lowest ids."""
        first, second = (self._columns[at].distinct for at in pair)
        common = len(first & second)
        is_much = common > MANY_SHARED or 3 * common >= len(first | second)
        return is_much and not self._has_row_number(pair) and not self._are_scales(pair)

    def _are_scales(self, pair: Pair) -> bool:
        """Two ratings or years share all their values, and the ends of a star share none."""
        first, second = (self._columns[at] for at in pair)
        steps = len(first.distinct | second.distinct)
        return (steps <= MAX_STEPS or first.are_times) and any(
            at and not values.are_times and len(values.distinct) > 2 * steps
            for at, values in self._columns.items()
        )

    def _unseen_rival(self, best: Pair) -> Pair | None:
        """The start of a table sorted by source shows few sources, which look like weights."""
        for source, other in (best, best[::-1]):
            if not self._preview.is_whole and self._columns[source].is_sorted:
                for at, values in self._columns.items():
                    is_varied = len(values.distinct) > 10 * len(self._columns[other].distinct)
                    if is_varied and not (values.is_sorted or values.lies_in(UNIX_SECONDS)):
                        return source, at
        return None
