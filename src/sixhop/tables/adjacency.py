"""Read adjacency lists and adjacency matrices as links."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from sixhop.base.errors import InputError
from sixhop.tables.cells import LIST_SEPARATORS, NUMBER, as_list
from sixhop.tables.layout import check_numbered, is_header, is_over_index, resembles, unsure
from sixhop.tables.sample import Sample
from sixhop.tables.text import MARKED, Row
from sixhop.tables.words import end_columns

Neighbours = tuple[str, list[str]]
_GLANCE = 1000  # Rows that show what divides the neighbours within a cell.
_FLAGS = dict.fromkeys(["", "-", "false", "na", "nan", "inf"], "0") | {"true": "1"}


def text_rows(sample: Sample, header: bool | None, dropped: Counter[str]) -> Iterator[list[str]]:
    """Yield the filled cells of each row below any header."""
    first, *below = sample.rows
    # NetworkX opens with the command that ran, behind a `#`. Hashtags would come up again.
    if below and MARKED.match(first.text) and not any("#" in row.text for row in below):
        dropped["comment lines"] += 1
        first, *below = below
    if header is None:
        check_numbered(sample, first)
    has_index = header is not False and is_over_index(first, below)
    if has_header := (has_index or is_header(first, below)) if header is None else header:
        dropped[f"header line ({sample.path.name}, {first})"] += 1
    rows = sample.all_rows(dropped)
    cells = (row.cells[has_index:] for row in rows if row.line >= first.line + has_header)
    return filter(None, ([*filter(None, each)] for each in cells))


def unless_headed(lists: Iterator[Neighbours], sample: Sample) -> Iterator[Neighbours]:
    """Pass lists on, and ask at the end if the first row may be a header: no name of it recurs."""
    top, *below = sample.rows
    if (first := next(lists, None)) is None:
        return
    yield first
    names, others = {first[0], *first[1]}, 0
    could_be_header = top.filled[0] == first[0] and first[1] and not resembles(top, below, [0])
    if could_be_header and not any(map(NUMBER.fullmatch, names)):
        for node, neighbours in lists:
            yield node, neighbours
            others += len(neighbours)  # A header would stand above some links.
            if (node, neighbours) != first and not names.isdisjoint([node, *neighbours]):
                break
        else:
            if others:
                raise unsure(sample.path, top)
    yield from lists


def listed_neighbours(rows: Iterator[Sequence[str]]) -> Iterator[Neighbours]:
    """Each row has a node and then its neighbours: in cells of their own, or all in one."""
    first = list(islice(rows, _GLANCE))
    cells = [cell for row in first for cell in row[1:]]
    marks = [
        mark
        for mark in LIST_SEPARATORS
        if all(len(row) <= 2 and mark not in row[0] for row in first)
        and any(mark in cell for cell in cells)
    ]
    for node, *rest in chain(first, rows):
        names: list[str] = []
        for cell in rest:
            listed = as_list(cell)
            if listed is None:
                listed = cell.split(marks[0]) if marks else [cell]
            names += map(str.strip, listed) if marks else listed
        yield node.removesuffix(":"), [name for name in names if name and name not in (":", "->")]


class Matrix(NamedTuple):
    """A text table of numbers, in which all but zero mean a link from the row to the column."""

    sample: Sample
    columns: list[str]
    has_header: bool
    has_row_names: bool

    @classmethod
    def of(cls, sample: Sample) -> "Matrix":
        first, *below = sample.rows
        width = len(below[0].cells) if below else len(first.cells)
        is_named = width > len(first.cells) or not first.cells[0]
        # Over flags, a row of different numbers holds the nodes' ids.
        are_ids = len(set(first.cells)) == width > 3 and len(below) >= width - 1
        are_ids = are_ids and all({"0", "1"}.issuperset(row.cells[1:]) for row in below)
        if is_named or are_ids or _numbers(first.cells[:1]) is None:
            has_row_names = is_named or any(_numbers(row.cells[:1]) is None for row in below)
            has_row_names |= len(below) == width - 1
            return cls(sample, first.cells[has_row_names - width :], True, has_row_names)
        numbers = [*map(str, range(width))]
        return cls(sample, numbers, width > 3 and first.cells == numbers, False)

    @property
    def _body(self) -> list[Row]:
        return self.sample.rows[self.has_header :]

    def is_evident(self) -> bool:
        """Tell whether the first rows could hardly be an edge list."""
        body, width = self._body, len(self.columns)
        if len(body) <= self.sample.is_whole or width < 3 - self.has_row_names:
            return False
        rows = [_numbers(row.cells[self.has_row_names :]) for row in body]
        if any(row is None or len(row) != width for row in rows):
            return False
        cells = np.array(rows)
        fits = len(body) == width if self.sample.is_whole else len(body) < width
        names = [row.cells[0] for row in body]
        if self.has_row_names and fits and set(names) <= set(self.columns):
            # A data frame of links, with its default names, has the same numbers on both sides.
            return not (names[0] == "0" and cells.diagonal().any())
        if end_columns(self.columns[:100]):
            return False
        if np.isin(cells, (0, 1)).all():
            return len(body) > 2 or self.has_row_names
        is_sparse = width > 3 and 2 * int(np.count_nonzero(cells)) < cells.size
        if self.has_row_names or not fits:
            return self.has_row_names and is_sparse
        signs = is_sparse, not cells.diagonal().any(), np.array_equal(cells, cells.T)
        return any(signs) if width > 3 else all(signs[1:])

    def with_sides(self) -> tuple["Matrix", bool | None]:
        """Tell whether rows and columns are different things, or give None if that is unclear."""
        names = [name for name, _ in self._rows(Counter())]
        if not self.has_row_names:
            return self, len(names) != len(self.columns)
        rows, columns = set(names), set(self.columns) - {""}
        if rows == columns:
            return self, False
        if [*map(_roughly, names)] == [*map(_roughly, self.columns)]:
            return self._replace(columns=names), False
        numbered = all(each == [*map(str, range(len(each)))] for each in (names, self.columns))
        return self, True if numbered or rows.isdisjoint(columns) else None

    def neighbours(self, dropped: Counter[str], *, is_square: bool) -> Iterator[Neighbours]:
        if len(set(self.columns)) < len(self.columns):
            raise InputError(
                f"{self.sample.path}, {self.sample.rows[0]} does not give each column of the "
                "matrix a name of its own. Save it with such a header, or with numbers only"
            )
        for number, (name, row) in enumerate(self._rows(dropped)):
            cells = _numbers(row.cells[self.has_row_names :])
            if cells is None or len(cells) != len(self.columns):
                raise InputError(
                    f"{self.sample.path}, {row} is not a row of a matrix: "
                    f"it should have {len(self.columns):,} numbers"
                )
            if is_square and not self.has_row_names and number < len(self.columns):
                name = self.columns[number]
            yield name, [self.columns[at] for at in np.flatnonzero(cells)]

    def _rows(self, dropped: Counter[str]) -> Iterator[tuple[str, Row]]:
        start = self.sample.rows[0].line + self.has_header
        rows = (row for row in self.sample.all_rows(dropped) if row.line >= start)
        for number, row in enumerate(rows):
            yield row.cells[0] if self.has_row_names else str(number), row


def _roughly(name: str) -> str:
    """R calls the columns for the rows `Ann Lee` and `7` `Ann.Lee`, and `X7` or `V7`."""
    return re.sub(r"^[XV](?=\d)", "", re.sub(r"\W", ".", name)).casefold()


def _numbers(cells: Sequence[str]) -> np.ndarray | None:
    try:
        return np.array([_FLAGS.get(c.lower(), c).replace(",", ".") for c in cells], np.float64)
    except ValueError:
        return None
