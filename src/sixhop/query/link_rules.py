"""Which rows of a graph pass the rules on links, and what they are measured by."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from sixhop.base.comparisons import Comparison, folded, passing
from sixhop.base.errors import InputError, did_you_mean
from sixhop.query.rules import Rules
from sixhop.store.info import ROWS, LinkColumn, LinkKind
from sixhop.store.links.rows import NO_TEXT, Rows
from sixhop.store.names.strings import SUGGESTIONS, Strings

MIN_SIMILARITY = 60  # RapidFuzz's ratio, out of 100.


class RowRules:
    """The link rules, the cost and the strength of some `Rules`, checked against a graph's rows."""

    def __init__(self, rows: Rows, rules: Rules) -> None:
        self.rows, self.by_strength = rows, rules.strength is not None
        self._by_column: dict[str, list[Comparison]] = defaultdict(list)
        for comparison in map(Comparison.parse, rules.only_links):
            self._by_column[self._column(comparison.column).name].append(comparison)
        self._skips_mirrors = rules.any_direction and rows.has_mirrors  # They would count twice.
        self._passing_codes = {
            name: _passing_codes(self._by_column[name], rows.strings(name))
            for name, kind in rows.columns
            if kind == LinkKind.TEXT and name in self._by_column
        }
        self.passes(slice(0))  # Refuses what cannot be compared.
        self.measure = self._measure(rules.measure) if rules.measure else None

    def passes(self, rows: slice) -> np.ndarray:
        passed = np.ones(len(range(len(self.rows))[rows]), bool)
        if self._skips_mirrors:
            passed &= ~self.rows.mirrors(rows)
        for name, comparisons in self._by_column.items():
            values, codes = self.rows.values(name, rows), self._passing_codes.get(name)
            passed &= passing(comparisons, values) if codes is None else codes[values]
        return passed

    def values(self, rows: slice) -> np.ndarray:
        """Return what each row adds to its link's cost or strength, or nothing if none is asked."""
        if self.measure and self.measure.name:
            return self.rows.values(self.measure.name, rows)
        return np.ones(len(range(len(self.rows))[rows]) if self.measure else 0, np.float32)

    def _measure(self, typed: str) -> LinkColumn:
        if folded(typed) == ROWS and ROWS not in self._names():
            if self.by_strength:
                return LinkColumn("", LinkKind.NUMBER)
            raise InputError("The number of rows is a strength, and not a cost: --strength rows")
        if (column := self._column(typed)).kind != LinkKind.NUMBER:
            numbers = [each.name for each in self.rows.columns if each.kind == LinkKind.NUMBER]
            raise InputError(
                f"A {'strength' if self.by_strength else 'cost'} is a number, and the link column"
                f" {column.name} holds {'dates' if column.kind == LinkKind.DATE else 'text'}"
                + (f". These hold numbers: {', '.join(numbers)}" if numbers else "")
            )
        return column

    def _names(self) -> list[str]:
        return [column.name for column in self.rows.columns]

    def _column(self, typed: str) -> LinkColumn:
        alike = [each for each in self.rows.columns if folded(each.name) == folded(typed)]
        if found := [each for each in alike if each.name == typed] or alike:
            return found[0]
        kept = ", ".join(self._names()) or "none. Name them on import with --link-columns"
        raise InputError(
            f"There is no link column {typed!r}. The graph has: {kept}"
            + did_you_mean(_similar(typed, self._names()))
        )


def _passing_codes(comparisons: Sequence[Comparison], strings: Strings) -> np.ndarray:
    """Tell for each text, and lastly for a missing one, whether it passes.

    Folding a text is slow. One that cannot equal any of the values passes as a missing one does.
    """
    import pyarrow.compute as pc

    texts = strings.as_arrow()
    lowered, may_equal = pc.ascii_lower(texts), pc.invert(pc.string_is_ascii(texts))
    for comparison in comparisons:
        may_equal = pc.or_(may_equal, pc.match_substring(lowered, folded(comparison.value)))
    alike, codes = texts.filter(may_equal).to_pylist(), np.full(len(texts) + 1, NO_TEXT)
    codes[np.flatnonzero(may_equal)] = np.arange(len(alike))
    passed, known = passing(comparisons, codes, alike), set(map(folded, alike))
    for column, _, value in comparisons:
        if folded(value) not in known:
            hint = did_you_mean(_similar(value, every := texts.to_pylist()))
            if not hint and 0 < len(every) <= 2 * SUGGESTIONS:
                hint = f". It has: {', '.join(map(repr, every))}"
            raise InputError(f"No link has the {column} {value!r}{hint}")
    return passed


def _similar(typed: str, options: Sequence[str]) -> list[str]:
    from rapidfuzz import process

    found = process.extract(
        typed, options, processor=folded, limit=SUGGESTIONS, score_cutoff=MIN_SIMILARITY
    )
    return [option for option, _, _ in found]
