"""`COLUMN OP VALUE`, as link rules and `--where` take it, and which values pass.

Values come as an array of numbers (NaN for missing), of `datetime64[ms]` (NaT), or of positions
in a list of texts (-1). A missing value passes only `!=`.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np

from sixhop.base.errors import InputError

OPERATORS = ("=", "!=", "<", "<=", ">", ">=")
_COMPARISON = re.compile(r"(?s)(.*?)(!=|<=|>=|==?|<|>)(.*)")
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")  # A year, a month or a day.
_DECIMAL_COMMA = re.compile(r"[+-]?(0,\d+|\d+,(\d\d?|\d{4,}))")  # `1,500` could be either.


class Comparison(NamedTuple):
    column: str
    operator: str
    value: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """
        >>> Comparison.parse("miles <= 500")
        Comparison(column='miles', operator='<=', value='500')
        """
        parts = _COMPARISON.fullmatch(text)
        column, operator, value = map(str.strip, parts.groups()) if parts else ("", "", "")
        if not (column and value) or operator + value[0] in ("=<", "=>", "<>"):
            raise InputError(
                f"{text!r} is not COLUMN OP VALUE, such as 'miles<500'."
                f" OP is one of {' '.join(OPERATORS)}. In a shell, put quotes around it"
            )
        return cls(column, "=" if operator == "==" else operator, value)

    def __str__(self) -> str:
        """
        >>> print(Comparison.parse("age == <18"))
        age==<18
        """
        doubled = self.operator == "=" and self.value[0] in "<=>"
        return f"{self.column}{self.operator}{'=' * doubled}{self.value}"


def folded(text: str) -> str:
    """Texts that differ only in letter case or in how accents are encoded are equal."""
    return unicodedata.normalize("NFD", text.strip()).casefold()


def passing(
    comparisons: Sequence[Comparison], values: np.ndarray, texts: Sequence[str] | None = None
) -> np.ndarray:
    """Tell which values of one column pass any of the `=` comparisons, and all the others.

    >>> rules = [*map(Comparison.parse, ["n=1", "n=2", "n!=2"])]
    >>> passing(rules, np.array([1.0, 2.0, 3.0])).tolist()
    [True, False, False]
    """
    if texts is not None:
        if ordered := [each for each in comparisons if each.operator not in ("=", "!=")]:
            raise InputError(
                f"{str(ordered[0])!r} cannot be used: {ordered[0].column} holds text,"
                " which takes only = and !="
            )
        by_code = np.array([*map(folded, texts), None], object)
        tests = [(by_code == folded(each.value)) ^ (each.operator == "!=") for each in comparisons]
        return _combined(comparisons, tests).take(values, mode="wrap")
    return _combined(comparisons, [_compared(each, values) for each in comparisons])


def _combined(comparisons: Sequence[Comparison], tests: list[np.ndarray]) -> np.ndarray:
    equal = [test for each, test in zip(comparisons, tests, strict=True) if each.operator == "="]
    others = [test for each, test in zip(comparisons, tests, strict=True) if each.operator != "="]
    return reduce(np.logical_and, [*others, reduce(np.logical_or, equal)] if equal else others)


def _compared(comparison: Comparison, values: np.ndarray) -> np.ndarray:
    first, last = _period(comparison) if values.dtype.kind == "M" else [_number(comparison)] * 2
    match comparison.operator:
        case "<":
            return values < first
        case "<=":
            return values <= last
        case ">":
            return values > last
        case ">=":
            return values >= first
    return ((values >= first) & (values <= last)) ^ (comparison.operator == "!=")


def _number(comparison: Comparison) -> Any:
    text = comparison.value
    try:
        number = float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
    except ValueError:
        number = math.nan
    if math.isnan(number):
        raise InputError(
            f"{str(comparison)!r} cannot be used: {comparison.column} holds numbers,"
            " such as 1500 or 0.25"
        )
    return np.float64(number)  # A bare float would be rounded to the precision of the values.


def _period(comparison: Comparison) -> tuple[Any, Any]:
    """Return the first and the last millisecond that a date means."""
    try:
        if _PERIOD.fullmatch(comparison.value):
            period = np.datetime64(comparison.value)
            return period.astype("M8[ms]"), (period + 1).astype("M8[ms]") - 1
        moment = datetime.fromisoformat(comparison.value if ":" in comparison.value else "")
        in_utc = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise InputError(
            f"{str(comparison)!r} cannot be used: {comparison.column} holds dates,"
            " such as 2025, 2025-03, 2025-03-31 or 2025-03-31T14:00"
        ) from None
    return np.datetime64(in_utc, "ms"), np.datetime64(in_utc, "ms")
