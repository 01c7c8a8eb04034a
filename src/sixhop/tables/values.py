"""What the first cells of a column show about it."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

from sixhop.tables.cells import MISSING_NUMBERS, NUMBER

_MEASURE = re.compile(
    r"\d{4}-\d\d-\d\d(?:[T ].*)?|\d{1,4}[/.]\d\d?[/.]\d{2,4}(?: .*)?|\d\d?:\d\d(?::[\d.]+)?"
    r"|true|false|t|f|-?inf|\{.*\}",
    re.IGNORECASE,
)
_MAX_TYPES = 10
YEARS, UNIX_SECONDS = range(1800, 2101), range(8 * 10**8, 21 * 10**8)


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
        """Whether it is a row's id: never twice, and rising with some gaps or with hardly any."""
        if self.holds != Holds.INTEGERS or not len(self.distinct) == len(self.cells) > 1:
            return False
        span = max(self._integers) - min(self._integers)
        return span < (5 if self.is_sorted else 1.2) * len(self.cells)

    @property
    def are_varied_words(self) -> bool:
        """Whether it holds words, and more of them than a column of types would."""
        few = min(_MAX_TYPES, len(self.cells) / 2)
        return self.holds == Holds.WORDS and len(self.distinct) > few

    @property
    def are_times(self) -> bool:
        return self.lies_in(YEARS) or self.lies_in(UNIX_SECONDS)

    def lies_in(self, bounds: range) -> bool:
        return self.holds == Holds.INTEGERS and all(n in bounds for n in self._integers)


def _number(cell: str) -> float:
    if cell.isdecimal() and len(cell) < 100:
        return int(cell)
    number = float(cell.replace(",", "."))
    return int(number) if number.is_integer() else number
