"""Tell which rows `--where` keeps. It takes the comparisons of link rules."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

import numpy as np
import pyarrow as pa

from sixhop.base.comparisons import Comparison, passing
from sixhop.base.errors import InputError
from sixhop.store.info import LinkKind
from sixhop.tables.cells import NUMBER, as_text
from sixhop.tables.columns import TableOptions
from sixhop.tables.link_values import TEXT, Parts, notation_of

_PERIOD = re.compile(r"[12]\d{3}(-\d\d.*)?")


class NoRowPassesError(InputError):
    """`--where` leaves out every row of a table."""


class ColumnTest:
    """The comparisons on one column. A cell always equals its own text, whatever it holds."""

    def __init__(
        self, comparisons: Sequence[Comparison], title: str, parts: Parts, options: TableOptions
    ) -> None:
        self._equal = [each for each in comparisons if each.operator == "="]
        self._unequal = [
            each._replace(operator="=") for each in comparisons if each.operator == "!="
        ]
        self._ordered = [each for each in comparisons if each.operator not in ("=", "!=")]
        self._title, self._options, self._notation = title, options, None
        # Only the whole column tells dates from numbers, and days from months.
        if self._ordered or any(_PERIOD.fullmatch(each.value) for each in comparisons):
            self._notation = notation_of(parts, title, None, options)

    def passing(self, cells: pa.Array) -> np.ndarray:
        values = self._values(cells)
        tests = [self._is_among(cells, values, self._equal)] if self._equal else []
        tests += [~self._is_among(cells, values, self._unequal)] if self._unequal else []
        tests += [self._is_in_order(cells, values)] if self._ordered else []
        return reduce(np.logical_and, tests)

    def _is_in_order(self, cells: pa.Array, values: np.ndarray | None) -> np.ndarray:
        if values is not None:
            return passing(self._ordered, values)
        if TEXT.read(cells).null_count == len(cells):  # An empty column is of any kind.
            return np.zeros(len(cells), bool)
        raise InputError(
            f"--where {str(self._ordered[0])!r} needs numbers or dates, "
            f"and {self._title} is {self._notation}"
        )

    def _values(self, cells: pa.Array) -> np.ndarray | None:
        notation = self._notation or TEXT
        compared = (each.value for each in self._equal + self._unequal)
        if not self._notation and any(map(NUMBER.fullmatch, compared)):
            with suppress(InputError):
                notation = notation_of(lambda: [cells], "", LinkKind.NUMBER, self._options)
        if notation.kind == LinkKind.TEXT:
            return None
        return notation.read(cells).to_numpy(zero_copy_only=False)

    @staticmethod
    def _is_among(
        cells: pa.Array, values: np.ndarray | None, comparisons: list[Comparison]
    ) -> np.ndarray:
        """Compare in any letter case, and take `1.0` for `1`: tools write flags in all ways."""
        texts = as_text(cells).dictionary_encode()
        whole = [c._replace(value=f"{c.value}.0") for c in comparisons if c.value.isdecimal()]
        found = passing(comparisons + whole, texts.indices.to_numpy(), texts.dictionary.to_pylist())
        for each in comparisons:
            with suppress(InputError):  # It may be `NA`, or a date as the table writes it.
                found |= values is not None and passing([each], values)
        return found
