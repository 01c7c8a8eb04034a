"""Choose the two columns that are the ends of links, from the header and the values, or ask.

The ends of links share values. A row number, a weight, a time or a constant does not, or only as
far as small numbers do by chance.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

from sixhop.tables import words
from sixhop.tables.columns import Preview
from sixhop.tables.values import UNIX_SECONDS, Holds, Values

Pair = tuple[int, int]
MAX_COMPARED = 40  # Columns, of which every pair is scored.
# How far the best pair must lead the next. Words do not meet by chance, as small numbers do.
LEAD_OF_WORDS, LEAD_OF_NUMBERS, LEAD_BY_CUSTOM = 10, 2, 1.25
MAX_STEPS = 11  # Of a rating.
MANY_SHARED = 200  # More than the steps of any scale of weights.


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
    if not preview.has_header or words.list_neighbours(preview.names):
        remedy += ". If each row lists a node and its neighbours, give --adjacency list"
    if preview.by_blanks:
        remedy += ". If names hold blanks, save the table with tabs or commas between them"
    raise preview.ask("cannot tell which two columns are the ends of a link", remedy)


def score(first: Values, second: Values) -> float:
    """Count the values in common, less the share of rows that would add no link."""
    if not (common := len(first.distinct & second.distinct)):
        return 0
    links = {(a, b) for a, b in zip(first.cells, second.cells, strict=True) if a != b}
    return common * len(links) / len(first.cells)


class _Evidence:
    def __init__(self, preview: Preview, titles: bool, shared: bool) -> None:
        self._preview, self._names, self._shared = preview, preview.names, shared
        self._usable = _without_twins(self._names, preview.usable, titles)
        named = words.named_ends([self._names[at] for at in self._usable[: 10 * MAX_COMPARED]])
        self._named = [(self._usable[a], self._usable[b]) for a, b in named]

    def clear_pair(self) -> Pair | None:
        if len(self._usable) == 2 or not self._preview.values[0]:
            return self.best_guess()
        sure = [pair for pair in self._named if words.are_source_and_target(*self._titles(pair))]
        if len(sure) == 1:
            return sure[0]
        named = [pair for pair in self._named if set(pair) <= self._candidates.keys()]
        return self._by_header(named) if named else self._by_values()

    def best_guess(self) -> Pair:
        scored = self._scores if len(self._usable) > 2 else ()
        return [*self._named, *scored, (self._usable[0], self._usable[1])][0]

    @cached_property
    def _values(self) -> dict[int, Values]:
        columns = {*self._usable[:MAX_COMPARED]}.union(*self._named)
        return {at: Values(self._preview.values[at]) for at in sorted(columns)}

    @cached_property
    def _candidates(self) -> dict[int, Values]:
        """The columns that could hold names."""
        return {
            at: values
            for at, values in self._values.items()
            if values.holds != Holds.MEASURES and not words.is_attribute(self._names[at])
        }

    @cached_property
    def _custom(self) -> Pair | None:
        """Without a header, the custom is two ends and then numbers: weights or times."""
        first, second, *rest = self._usable[:MAX_COMPARED]
        source, target = self._values[first], self._values[second]
        is_customary = (
            not self._preview.has_header
            and {first, second} <= self._candidates.keys()
            and all(self._values[at].holds != Holds.WORDS for at in rest)
            and (source.holds == target.holds or not self._shared)
            and (target.numbers_rows or not source.numbers_rows)
            and (target.are_times or not source.are_times)
            and (len(source.distinct) > 1 or len(source.cells) == 1 or not self._preview.is_whole)
        )
        return (first, second) if is_customary else None

    @cached_property
    def _scores(self) -> dict[Pair, float]:
        """The pairs that share values, the best first."""
        pairs = combinations(self._candidates if self._shared else (), 2)
        scores = {pair: score(*self._ends(pair)) for pair in pairs}
        return {p: scores[p] for p in sorted(scores, key=lambda p: -scores[p]) if scores[p]}

    def _ends(self, pair: Pair) -> tuple[Values, Values]:
        return self._values[pair[0]], self._values[pair[1]]

    def _titles(self, pair: Pair) -> list[str]:
        return [self._names[at] for at in pair]

    def _by_header(self, named: list[Pair]) -> Pair | None:
        if len(named) > 1:
            alike = [(a, b) for a, b in named if self._values[a].holds == self._values[b].holds]
            named = [pair for pair in alike or named if not self._are_times(pair)]
            named = [pair for pair in named if self._is_telling(pair)] or named
        if len(named) == 1:
            is_sure = self._is_telling(named[0]) and not self._is_outshone(named[0])
            return named[0] if is_sure or not self._has_rival(named[0]) else None
        are_apart = any(set(one).isdisjoint(other) for one, other in combinations(named, 2))
        leader = None if are_apart else self._by_values()
        return leader if leader in named else None

    def _by_values(self) -> Pair | None:
        candidates, scores = self._candidates, self._scores
        said = {word for at in candidates for word in words.words(self._names[at])}
        has_ids = "id" in self._names or any(each.numbers_rows for each in candidates.values())
        is_tree = len(candidates) > 2 and has_ids and said & words.POINTER_WORDS
        if is_tree or len(self._usable) > MAX_COMPARED:
            return None
        kinds = [at for at in candidates if words.kind_of(self._names[at]) is not None]
        if len(kinds) == 2 and self._leader() in (None, tuple(kinds)):
            return kinds[0], kinds[1]
        if len(candidates) > 2 and scores:
            return self._leader() if len(kinds) != 2 else None
        if self._custom:
            return self._custom
        # No choice is left, though a true end may be among the columns that were ruled out.
        left = [at for at in candidates if len(candidates) == 2 or self._names[at] != "id"]
        if len(left) != 2:
            return None
        first, second = (candidates[at] for at in left)
        are_alike = first.holds == second.holds and first.numbers_rows == second.numbers_rows
        return (left[0], left[1]) if scores or are_alike or not self._shared else None

    def _leader(self) -> Pair | None:
        """Return the pair whose score is clearly the best, if there is one."""
        scores, candidates = self._scores, self._candidates
        if worded := [pair for pair in scores if candidates[pair[0]].holds == Holds.WORDS]:
            return self._leader_of_words(worded)
        if not scores or sum(each.are_varied_words for each in candidates.values()) > 1:
            return None
        # A row number shares every small integer. It is an end only if nothing else can be.
        pairs = [pair for pair in scores if not self._has_row_number(pair)]
        if not pairs or (self._preview.is_whole and 2 * scores[pairs[0]] < max(scores.values())):
            pairs = list(scores)
        best = pairs[0]
        if rival := self._unseen_rival(best):
            return rival if rival == self._custom else None
        if best != self._custom:
            return self._leading(pairs, LEAD_OF_NUMBERS) if self._overlaps(best) else None
        # Two columns that count up are a chain, or else an index and the ids of a tree.
        is_chain = all(end.numbers_rows for end in self._ends(best))
        may_be_tree = is_chain and any(scores[pair] > MAX_STEPS for pair in pairs[1:])
        return None if may_be_tree else self._leading(pairs, LEAD_BY_CUSTOM)

    def _leader_of_words(self, pairs: list[Pair]) -> Pair | None:
        best = pairs[0]
        rest = [values for at, values in self._candidates.items() if at not in best]
        # Other columns that are varied or share values may be halves of names: `Ann Lee Bo Ray`.
        may_be_split = self._preview.by_blanks and not self._preview.has_header and best != (0, 1)
        are_shared = any(a.distinct & b.distinct for a, b in combinations(rest, 2))
        if may_be_split and (are_shared or any(values.are_varied_words for values in rest)):
            return None
        # Two columns of a few types, such as `red,blue`, may stand beside ends that are numbers.
        numbers = [p for p in self._scores if p not in pairs]
        numbers = [p for p in numbers if self._are_scales(best) or not self._has_row_number(p)]
        if numbers and 2 * self._scores[numbers[0]] > self._scores[best]:
            return best if best == self._custom else None
        return self._leading(pairs, LEAD_OF_WORDS)

    def _leading(self, pairs: list[Pair], lead: float) -> Pair | None:
        best, *others = (self._scores[pair] for pair in pairs)
        return pairs[0] if best >= lead * max(others, default=0) else None

    def _has_row_number(self, pair: Pair) -> bool:
        return any(end.numbers_rows for end in self._ends(pair))

    def _are_times(self, pair: Pair) -> bool:
        return all(end.are_times for end in self._ends(pair))

    def _overlaps(self, pair: Pair) -> bool:
        """Tell whether numbers have more in common than weights have with the lowest ids."""
        first, second = (end.distinct for end in self._ends(pair))
        common = len(first & second)
        is_much = common > MANY_SHARED or 3 * common >= len(first | second)
        return is_much and not self._has_row_number(pair) and not self._are_scales(pair)

    def _are_scales(self, pair: Pair) -> bool:
        """Two ratings or years share all their values, and the ends of a star share none."""
        first, second = self._ends(pair)
        steps = len(first.distinct | second.distinct)
        return (steps <= MAX_STEPS or first.are_times) and any(
            at and not values.are_times and len(values.distinct) > 2 * steps
            for at, values in self._candidates.items()
        )

    def _is_outshone(self, pair: Pair) -> bool:
        """A few `origin,destination` cities may stand beside the many people who are linked."""
        return self._are_scales(pair) and any(
            value > 2 * MAX_STEPS and not self._has_row_number(other) and not self._are_times(other)
            for other, value in self._scores.items()
        )

    def _unseen_rival(self, best: Pair) -> Pair | None:
        """The start of a table sorted by source shows few sources, which look like weights."""
        for source, other in (best, best[::-1]):
            if not self._preview.is_whole and self._values[source].is_sorted:
                for at, values in self._candidates.items():
                    is_varied = len(values.distinct) > 10 * len(self._values[other].distinct)
                    if is_varied and not (values.is_sorted or values.lies_in(UNIX_SECONDS)):
                        return source, at
        return None

    def _is_telling(self, pair: Pair) -> bool:
        """Tell whether only the ends of a link would have these names, given their values."""
        names = self._titles(pair)
        split = {word for name in names for word in words.words(name)}
        if split & words.PERIOD_WORDS:
            rows = zip(*(end.cells for end in self._ends(pair)), strict=True)
            spans = [a <= b for a, b in rows if isinstance(a, int) and isinstance(b, int)]
            if self._are_times(pair) or sum(spans) > 0.9 * len(spans):
                return False
        is_bare = words.link_columns(names) or (split <= words.NODE_WORDS and "friend" in split)
        return bool(is_bare) and split.isdisjoint(words.PLACE_WORDS)

    def _has_rival(self, pair: Pair) -> bool:
        """Tell whether other columns could as well be the ends."""
        are_times = self._are_times(pair)
        rest = {
            at: values
            for at, values in self._candidates.items()
            if at not in pair
            and (words.kind_of(self._names[at]) is not None or not values.numbers_rows)
            and (are_times or not values.are_times)
        }
        ends = self._ends(pair)
        own = score(*ends)
        return (
            any(words.kind_of(self._names[at]) == 0 for at in rest)  # `user,friend_1,friend_2`
            or (are_times and len(rest) > 1)
            or sum(values.are_varied_words for values in rest.values())
            > 1 + ends[0].are_varied_words
            or any(score(a, b) for a, b in combinations(rest.values(), 2))
            or any(
                LEAD_BY_CUSTOM * score(end, other) > own for end in ends for other in rest.values()
            )
        )


def _without_twins(names: Sequence[str], columns: list[int], titles: bool) -> list[int]:
    """Of `user_id` and `user_name`, keep one. Names may repeat, except on a wiki."""
    ids = {words.role(names[at]): at for at in columns if "id" in words.words(names[at])}
    twins = set()
    for at in columns:
        role = words.role(names[at])
        if role and words.is_label(names[at]) and ids.get(role, at) != at:
            twins.add(ids[role] if titles else at)
    return [at for at in columns if at not in twins] if len(columns) - len(twins) > 1 else columns
