"""Choose the two columns that are the ends of links, from the header and the values, or ask.

The ends of links share values. A row number, a weight, a time or a constant does not, or only as
far as small numbers do by chance.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import combinations, pairwise

from sixhop.importers.tables import words
from sixhop.importers.tables.cells import MISSING_NUMBERS, NUMBER
from sixhop.importers.tables.columns import Preview

Pair = tuple[int, int]
MAX_COMPARED = 40  # Columns, of which every pair is scored.
# How far the best pair must lead the next. Words do not meet by chance, as small numbers do, and
# without a header the custom is to put the ends first.
LEAD_OF_WORDS, LEAD_OF_NUMBERS, LEAD_BY_CUSTOM = 10, 2, 1.25
_MEASURE = re.compile(
    r"\d{4}-\d\d-\d\d(?:[T ].*)?|\d{1,4}[/.]\d\d?[/.]\d{2,4}(?: .*)?|\d\d?:\d\d(?::[\d.]+)?"
    r"|true|false|t|f|-?inf|\{.*\}",
    re.IGNORECASE,
)
_YEARS, _UNIX_SECONDS = range(1800, 2101), range(8 * 10**8, 21 * 10**8)


class Holds(Enum):
    WORDS = auto()
    INTEGERS = auto()
    MEASURES = auto()  # Fractions, dates, times of day or flags: never the names of nodes.


class Values:
    """The first cells of one column. Integers are numbers here, and a missing value is None."""

    def __init__(self, cells: Sequence[str]) -> None:
        filled = set(cells) - MISSING_NUMBERS
        numbers = {cell: _number(cell) for cell in filled if NUMBER.fullmatch(cell)}
        self.cells: list[object] = [cell or None for cell in cells]
        self.holds = Holds.WORDS
        if numbers and len(numbers) >= 0.9 * len(filled):
            are_whole = all(isinstance(number, int) for number in numbers.values())
            self.holds = Holds.INTEGERS if are_whole else Holds.MEASURES
            self.cells = [*map(numbers.get, cells)]
        elif all(map(_MEASURE.fullmatch, filled)):
            self.holds = Holds.MEASURES
        self.distinct = set(self.cells) - {None}

    @cached_property
    def _integers(self) -> list[int]:
        return [cell for cell in self.cells if isinstance(cell, int)]

    @cached_property
    def is_sorted(self) -> bool:
        return self.holds == Holds.INTEGERS and self._integers == sorted(self._integers)

    @cached_property
    def numbers_rows(self) -> bool:
        """Whether it is a row's id: never twice, and rising or with hardly a gap."""
        if self.holds != Holds.INTEGERS or not len(self.distinct) == len(self.cells) > 1:
            return False
        return self.is_sorted or max(self._integers) - min(self._integers) < 1.2 * len(self.cells)

    @cached_property
    def counts_rows(self) -> bool:
        return self.numbers_rows and all(b == a + 1 for a, b in pairwise(self._integers))

    def lies_in(self, bounds: range) -> bool:
        return self.holds == Holds.INTEGERS and all(n in bounds for n in self._integers)


def _number(cell: str) -> float:
    if cell.isdecimal() and len(cell) < 100:
        return int(cell)
    number = float(cell.replace(",", "."))
    return int(number) if number.is_integer() else number


def choose_ends(preview: Preview, *, titles: bool = False, shared: bool = True) -> Pair:
    """Return the columns of sources and targets.

    - `titles`: where a node is given both by id and by name, take the name.
    - `shared`: whether the two ends are of one kind, and so have values in common.
    """
    evidence = _Evidence(preview, titles, shared)
    if pair := evidence.clear_pair():
        are_targets = [bool(words.TARGET_WORDS & {*words.words(preview.names[at])}) for at in pair]
        return (pair[1], pair[0]) if are_targets == [True, False] else pair
    first, second = evidence.best_guess()
    remedy = f"Pick the two with --columns, as in --columns {first + 1},{second + 1}"
    if not preview.has_header:
        remedy += ". If each row lists a node and its neighbours, give --adjacency list"
    if preview.by_blanks:
        remedy += ". If names hold blanks, save the table with tabs or commas between them"
    raise preview.ask("cannot tell which two columns are the ends of a link", remedy)


class _Evidence:
    def __init__(self, preview: Preview, titles: bool, shared: bool) -> None:
        self._preview, self._names, self._shared = preview, preview.names, shared
        self._usable = preview.usable
        if len(self._usable) > 2:
            self._usable = _without_twins(self._names, self._usable, titles)
        named = words.named_ends([self._names[at] for at in self._usable[: 10 * MAX_COMPARED]])
        self._named = [(self._usable[a], self._usable[b]) for a, b in named]

    def clear_pair(self) -> Pair | None:
        if len(self._usable) == 2:
            return (self._named or [(self._usable[0], self._usable[1])])[0]
        sure = [pair for pair in self._named if self._is_source_and_target(pair)]
        if len(sure) == 1:
            return sure[0]
        named = [pair for pair in self._named if set(pair) <= set(self._candidates)]
        if not named:
            return self._by_values()
        if len(named) > 1:
            named = [pair for pair in named if not self._holds_times(pair)]
        if len(named) > 1:
            named = [pair for pair in named if self._is_telling(pair)] or named
        if len(named) == 1:
            return named[0] if self._is_telling(named[0]) or not self._has_rival(named[0]) else None
        are_apart = any(set(one).isdisjoint(other) for one, other in combinations(named, 2))
        leader = None if are_apart else self._by_values()
        return leader if leader in named else None

    def best_guess(self) -> Pair:
        return [*self._named, *self._scores, (self._usable[0], self._usable[1])][0]

    @cached_property
    def _values(self) -> dict[int, Values]:
        columns = {*self._usable[:MAX_COMPARED]}.union(*self._named)
        return {at: Values(self._preview.values[at]) for at in sorted(columns)}

    @cached_property
    def _candidates(self) -> list[int]:
        """The columns that could hold names."""
        return [
            at
            for at, values in self._values.items()
            if values.holds != Holds.MEASURES and not words.is_attribute(self._names[at])
        ]

    @cached_property
    def _scores(self) -> dict[Pair, float]:
        """The pairs that share values, the best first."""
        scores = {pair: self._score(pair) for pair in combinations(self._candidates, 2)}
        return {
            pair: scores[pair] for pair in sorted(scores, key=lambda p: -scores[p]) if scores[pair]
        }

    def _score(self, pair: Pair) -> float:
        """Count the values in common, less the share of rows that would add no link."""
        first, second = (self._values[at] for at in pair)
        if not (common := len(first.distinct & second.distinct)):
            return 0
        links = {(a, b) for a, b in zip(first.cells, second.cells, strict=True) if a != b}
        return common * len(links) / len(first.cells)

    def _by_values(self) -> Pair | None:
        candidates, values = self._candidates, self._values
        if len(candidates) < 2 or len(self._usable) > MAX_COMPARED:
            return None
        if len(candidates) == 2:
            a, b = candidates
            is_odd = values[a].holds != values[b].holds or any(
                values[at].numbers_rows for at in candidates
            )
            # The true end may be among the columns ruled out, unless these are the first two.
            is_first = candidates == self._usable[:2] and not self._preview.has_header
            return (a, b) if is_first or self._scores or not is_odd or not self._shared else None
        kinds = [at for at in candidates if words.kind_of(self._names[at]) is not None]
        leader = self._leader() if self._shared and self._scores else None
        if len(kinds) == 2:
            return (kinds[0], kinds[1]) if leader in (None, tuple(kinds)) else None
        if self._shared and self._scores:
            return leader
        rest = [at for at in candidates if not values[at].counts_rows]
        if not self._preview.has_header:
            return self._by_custom()
        is_alike = len(rest) == 2 and values[rest[0]].holds == values[rest[1]].holds
        return (rest[0], rest[1]) if is_alike and self._names[candidates[0]] == "id" else None

    def _by_custom(self) -> Pair | None:
        """Take the first two columns of a table whose others are numbers: weights or times."""
        first, second, *rest = self._usable
        ends = [self._values[first], self._values[second]]
        if all(self._values[at].holds != Holds.WORDS for at in rest) and (
            {first, second} <= set(self._candidates)
            and (ends[0].holds == ends[1].holds or not self._shared)
            and not (ends[0].numbers_rows and not ends[1].numbers_rows)
            and not ends[0].lies_in(_UNIX_SECONDS)
        ):
            return first, second
        return None

    def _leader(self) -> Pair | None:
        scores, values = self._scores, self._values
        # A row number shares every small integer. It is an end only if nothing else can be.
        ids = {at for at in self._candidates if values[at].numbers_rows}
        without = {pair: score for pair, score in scores.items() if ids.isdisjoint(pair)}
        if 2 * max(without.values(), default=0) >= max(scores.values()):
            scores = without
        best, *others = scores
        custom = None if self._preview.has_header else self._by_custom()
        if values[best[0]].holds == Holds.WORDS:
            if self._has_halves(best):
                return None
            lead: float = LEAD_OF_WORDS
            others = [pair for pair in others if values[pair[0]].holds == Holds.WORDS] or others
            lead = lead if others and values[others[0][0]].holds == Holds.WORDS else 1
        elif any(values[a].holds == Holds.WORDS for a, _ in others):
            return None
        elif rival := self._unseen_rival(best):
            return rival if rival == custom else None
        else:
            lead = LEAD_BY_CUSTOM if best == custom else LEAD_OF_NUMBERS
        if others and scores[best] < lead * scores[others[0]]:
            return None
        return best if best == custom or self._overlaps(best) else None

    def _overlaps(self, pair: Pair) -> bool:
        """Tell whether a pair shares more than a weight would with the lowest ids."""
        first, second = (self._values[at] for at in pair)
        if first.holds == Holds.WORDS:
            return True
        if first.numbers_rows or second.numbers_rows:
            return False
        common = len(first.distinct & second.distinct)
        return common > 200 or 3 * common >= len(first.distinct | second.distinct)

    def _unseen_rival(self, best: Pair) -> Pair | None:
        """The start of a table sorted by source shows few sources, which look like weights."""
        values = self._values
        for source, other in (best, best[::-1]):
            if not self._preview.is_whole and values[source].is_sorted:
                for at in self._candidates:
                    is_varied = len(values[at].distinct) > 10 * len(values[other].distinct)
                    is_id_or_time = values[at].is_sorted or values[at].lies_in(_UNIX_SECONDS)
                    if is_varied and not is_id_or_time:
                        return source, at
        return None

    def _has_halves(self, best: Pair) -> bool:
        """Tell whether two other columns share values too, as in `Ann Lee Bo Ray`."""
        rest = [self._values[at] for at in self._candidates if at not in best]
        return (
            self._preview.by_blanks
            and not self._preview.has_header
            and best != (0, 1)
            and any(a.distinct & b.distinct for a, b in combinations(rest, 2))
        )

    def _is_source_and_target(self, pair: Pair) -> bool:
        roles = [set(words.role(self._names[at])) - words.NODE_WORDS for at in pair]
        return all(role <= end for role, end in zip(roles, words.SURE_ENDS, strict=True))

    def _holds_times(self, pair: Pair) -> bool:
        bounds = (_YEARS, _UNIX_SECONDS)
        return any(all(self._values[at].lies_in(each) for at in pair) for each in bounds)

    def _is_telling(self, pair: Pair) -> bool:
        """Tell whether only the ends of a link would have these names, given their values."""
        names = [self._names[at] for at in pair]
        split = {word for name in names for word in words.words(name)}
        if split & words.PERIOD_WORDS:
            rows = zip(*(self._values[at].cells for at in pair), strict=True)
            spans = [a <= b for a, b in rows if isinstance(a, int) and isinstance(b, int)]
            if spans and all(spans):
                return False
        is_bare = words.link_columns(names) or split <= words.NODE_WORDS
        return bool(is_bare) and split.isdisjoint(words.PLACE_WORDS)

    def _has_rival(self, pair: Pair) -> bool:
        """Tell whether other columns could as well be the ends."""
        rest = [at for at in self._candidates if at not in pair]
        rest = [
            at for at in rest if not self._values[at].numbers_rows or words.role(self._names[at])
        ]
        if any(words.kind_of(self._names[at]) == 0 for at in rest):  # `user,friend_1,friend_2`
            return True
        if not self._holds_times(pair):
            rest = [at for at in rest if not self._holds_times((at, at))]
        own = self._score(pair)
        return (len(rest) > 1 and self._holds_times(pair)) or any(
            set(other) <= set(rest) or (set(other) & set(rest) and LEAD_BY_CUSTOM * score > own)
            for other, score in self._scores.items()
            if set(other) <= {*rest, *pair}
        )


def _without_twins(names: Sequence[str], columns: list[int], titles: bool) -> list[int]:
    """Of `user_id` and `user_name`, keep one. Names may repeat, except on a wiki."""
    ids = {words.role(names[at]): at for at in columns if "id" in words.words(names[at])}
    twins = set()
    for at in columns:
        if (
            words.is_label(names[at])
            and (role := words.role(names[at]))
            and ids.get(role, at) != at
        ):
            twins.add(ids[role] if titles else at)
    return [at for at in columns if at not in twins] if len(columns) - len(twins) > 1 else columns
