"""Decide from the first rows of a text table where its data starts and which columns to read.

No line is set aside without a report, and where the evidence is split the user is asked.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sixhop.base.errors import InputError
from sixhop.tables.blocks import Layout, read_blocks
from sixhop.tables.cells import MISSING_NUMBERS, NUMBER
from sixhop.tables.columns import Preview, Purpose, TableOptions
from sixhop.tables.sample import Sample
from sixhop.tables.text import BLANKS, MARKED, Row
from sixhop.tables.words import are_column_names, plain_name

MAX_TITLE_ROWS = 20
# From this many rows on, a first line that gives their number is no coincidence.
SURE_ROW_COUNT = 20
_MANY_ROWS = 5  # So many show how the names in a table are written.
_LOWER_CASE = re.compile(r"[a-z_]+")
_COUNT = re.compile(r"[0-9]{1,18}")


def unsure(path: Path, row: Row, what: str = "a header") -> InputError:
    return InputError(
        f"{path}, {row} could be {what} or data. Add --header to set it aside, "
        "or --no-header to keep it"
    )


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """Tell whether a row has the words of a header, and not as the likes of `user1,user2` do."""
    return are_column_names(row.cells) and not resembles(row, below)


def check_numbered(sample: Sample, row: Row) -> None:
    """Ask about pandas' header `0,1`. Between blanks, that is how published graphs begin."""
    width = max(len(each.cells) for each in sample.rows)
    is_numbered = width > 1 and row.cells == [*map(str, range(width))]
    if is_numbered and not sample.dialect.separator.isspace():
        raise unsure(sample.path, row, "the numbers of the columns")


@dataclass(frozen=True)
class LayoutPicker:
    sample: Sample
    purpose: Purpose
    options: TableOptions

    @property
    def path(self) -> Path:
        return self.sample.path

    def pick(self) -> Layout:
        rows = self.sample.rows
        if (named := self._named_header()) is not None:
            return self._below_header(named)
        start = self._first_full_row()
        if self.options.header is False:
            return self._layout(start)
        if self.options.header or self.options.column_names:
            return self._below_header(start)
        check_numbered(self.sample, rows[start])
        if self._is_count_line(start):
            return self._layout(start + 1, f"line of counts ({self._where(rows[start])})")
        return self._judge_first_row(start)

    def _named_header(self) -> int | None:
        """Find a header near the top by the names in it."""
        rows, wanted = self.sample.rows, self.options.column_names
        if self.options.header is False:
            return None
        for at, row in enumerate(rows[: MAX_TITLE_ROWS if self.purpose.count > 1 or wanted else 1]):
            if wanted and wanted <= {n.casefold() for c in row.cells for n in (c, plain_name(c))}:
                return at
            others = rows[:at] + rows[at + 1 :]
            if not wanted and self.purpose.by_name(row.cells) and is_header(row, others):
                if self.options.header is None:
                    self._check_named_header(at)
                return at
        return None

    def _check_named_header(self, at: int) -> None:
        rows = self.sample.rows
        columns = self.purpose.by_name(rows[at].cells)
        data_above = any(
            len(row.cells) == len(rows[at].cells) and all(row.pick(columns))
            for row in rows[:at]
            if not MARKED.match(row.text)
        )
        if data_above or _recurs(rows[at], rows[at + 1 :], columns):
            raise unsure(self.path, rows[at])

    def _first_full_row(self) -> int:
        """Pass the titles: rows with too few cells, or with words above a header of numbers."""
        rows = self.sample.rows
        for at, row in enumerate(rows[:MAX_TITLE_ROWS]):
            if len(row.cells if self.options.header is False else row.filled) < self.purpose.count:
                continue
            if MARKED.match(row.text) and at + 1 < len(rows):
                below = [other for other in rows[at + 1 :] if not MARKED.match(other.text)]
                if below and (_all_numbers(below) or len(row.cells) != _usual_width(below)):
                    continue
            if not self._is_title_over_numbers(at):
                return at
        return 0

    def _is_title_over_numbers(self, at: int) -> bool:
        pair, below = self.sample.rows[at : at + 2], self.sample.rows[at + 2 :]
        return (
            self.options.header is not False
            and self.purpose.count > 1
            and len(below) > 1
            and _all_numbers(below)
            and not any(NUMBER.fullmatch(cell) for cell in pair[1].cells)
            and len(pair[0].cells) != len(pair[1].cells)
        )

    def _is_count_line(self, at: int) -> bool:
        """Tell whether a row gives the numbers of nodes and rows, by counting both."""
        first, *below = self.sample.rows[at:]
        cells = first.filled
        is_counts = len(cells) in (2, 3) and all(map(_COUNT.fullmatch, cells))
        if not (self.purpose.is_graph and len(below) > 1 and is_counts):
            return False
        layout = self._trial(at + 1)
        below = [row for row in below if not layout.is_comment(row)]
        names = {name for row in below for name in row.pick(layout.columns)}
        nodes, count = max(map(int, cells[:-1])), int(cells[-1])
        if len(names) > nodes or len(below) > count or not all(map(layout.fits, below)):
            return False
        if not _has_rows(layout, count):
            return False
        # Where the last column holds weights, only a square matrix has such a line.
        if len(cells) == 3 and cells[0] != cells[1]:
            return False
        if count < SURE_ROW_COUNT and (len(names) != nodes or names.issuperset(cells)):
            raise unsure(self.path, first, "the numbers of nodes and rows")
        return True

    def _judge_first_row(self, at: int) -> Layout:
        """Weigh the evidence that a row without telling names is a header."""
        first, *below = self.sample.rows[at:]
        trial = self._trial(at)
        columns = trial.columns
        below = [row for row in below if not trial.is_comment(row)]
        recurs = _recurs(first, below, columns)
        is_named = is_header(first, below) or _stands_out(first, below, columns)
        if (is_named and not recurs) or is_over_index(first, below):
            return self._below_header(at)
        if self.purpose.count == 1 or not below:
            return self._layout(at)
        numbers = [bool(NUMBER.fullmatch(cell)) for cell in first.cells]
        over_numbers = [
            column
            for column, cell in enumerate(first.cells)
            if cell not in MISSING_NUMBERS and not numbers[column] and _all_numbers(below, [column])
        ]
        if not recurs and over_numbers and not any(numbers):
            if len(below) == 1 and not _all_numbers(below, columns):
                return self._layout(at)
            return self._below_header(at)
        if not recurs and over_numbers and len(below) > 1:
            raise unsure(self.path, first)
        layout = self._layout(at)
        if layout.overflows(first) and not recurs:
            raise unsure(self.path, first)
        if recurs or resembles(first, below, columns) or not self.purpose.is_graph:
            return layout
        return replace(layout, doubtful=first)

    def _trial(self, start: int) -> Layout:
        """Return a likely layout to judge the first row by, before there is cause to ask."""

        def choose(preview: Preview) -> tuple[int, ...]:
            below = replace(preview, values=[cells[1:] for cells in preview.values])
            with suppress(InputError):
                if len(below.usable) > self.purpose.count:
                    return self.purpose.choose(below)
            return tuple(preview.usable[: self.purpose.count])

        sample = self.sample._replace(is_whole=True)
        purpose = replace(self.purpose, choose=choose)
        return replace(replace(self, sample=sample, purpose=purpose)._layout(start), max_width=None)

    def _below_header(self, at: int) -> Layout:
        header, *below = self.sample.rows[at:]
        names = header.cells
        if _usual_width(below) == len(names) + 1 and _counts_up(below):
            names = ["", *names]  # R writes no cell above its row numbers.
        layout = self._layout(at + 1, f"header line ({self._where(header)})", names)
        if self.options.header is None and self.purpose.is_graph and len(below) > 2:
            cells = below[0].pick(layout.columns)
            units = MISSING_NUMBERS.isdisjoint(cells) and not any(map(NUMBER.fullmatch, cells))
            units &= not layout.is_comment(below[0])
            if units and _all_numbers(below[1:], layout.columns):
                raise InputError(
                    f"{self.path}, {below[0]} has words where the rows below have numbers. "
                    "If it is not a link, remove it; if it is, add --header"
                )
        return layout

    def _layout(self, start: int, last_aside: str = "", header: Sequence[str] = ()) -> Layout:
        rows = self.sample.rows
        above, body = rows[: start - bool(last_aside)], rows[start:]
        plain = [row for row in body if not MARKED.match(row.text)] or body
        width = _usual_width(plain) or len(header)
        names = [*header, *[""] * (width - len(header))]
        preview = self._preview(names, body)
        columns = self.purpose.pick(preview, self.options)
        numeric = _all_numbers(plain, columns)
        is_ragged = bool(self.options.columns)  # Whoever picks columns has looked at the table.
        titles = [names[at] for at in columns]
        set_aside = [f"title line ({self._where(row)})" for row in above] + [last_aside]
        return Layout(
            self.sample,
            self.purpose,
            first_line=body[0].line if body else rows[-1].line + 1,
            preview=preview,
            columns=columns,
            width=width,
            max_width=None if is_ragged else len(header) or width,
            numeric=numeric,
            # Under pandas' `,0,1`, the row `0,0,1` is a link and not the header again.
            header=titles if header and not all(map(str.isdecimal, titles)) else [],
            set_aside=tuple(filter(None, set_aside)),
        )

    def _preview(self, names: list[str], body: list[Row]) -> Preview:
        sample = self.sample
        if body and len(names) > 2 and not (self.options.columns or self.purpose.by_name(names)):
            sample = sample.widened()
            body = [row for row in sample.rows if row.line >= body[0].line]
        body = [row for row in body if not MARKED.match(row.text)] or body
        values = [
            *zip(*(row.pick(range(len(names))) for row in body if row.cells != names), strict=True)
        ]
        by_blanks = sample.dialect.separator == BLANKS
        return Preview(self.path, names, values or [()] * len(names), sample.is_whole, by_blanks)

    def _where(self, row: Row) -> str:
        return f"{self.path.name}, {row}"


def _has_rows(layout: Layout, count: int) -> bool:
    with layout.sample.blocks() as blocks:
        batches = read_blocks(layout, blocks, Counter())
        while count >= 0 and (batch := next(batches, None)):
            count -= len(batch[0])
    return count == 0


def _usual_width(rows: Sequence[Row]) -> int:
    """Return the commonest number of cells; in a tie the smallest that can hold a pair."""
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width > 1, -width), default=0)


def _all_numbers(rows: Sequence[Row], columns: Sequence[int] = (0, 1)) -> bool:
    cells = [cell for row in rows for cell in row.pick(columns) if cell not in MISSING_NUMBERS]
    return bool(cells) and all(map(NUMBER.fullmatch, cells))


def _recurs(row: Row, others: Sequence[Row], columns: Sequence[int]) -> bool:
    """Tell whether a name is in another row too. Files put end to end repeat a header whole."""
    names = set(row.pick(columns)) - {""}
    return any(
        not names.isdisjoint(other.pick(columns)) for other in others if other.cells != row.cells
    )


def resembles(row: Row, others: Sequence[Row], columns: Sequence[int] | None = None) -> bool:
    """Tell whether another row differs only in its digits, or in names of one letter."""

    def shape(row: Row) -> list[str]:
        cells = row.cells if columns is None else row.pick(columns)
        return [re.sub(r"\d+", "0", re.sub(r"^[^\W\d]$", "a", cell)) for cell in cells]

    own = shape(row)
    return any(shape(other) == own for other in others if other.cells != row.cells)


def _stands_out(row: Row, below: Sequence[Row], columns: Sequence[int]) -> bool:
    """Tell whether only this row of many is in `lower_case`, as `mentor,mentee` over `Ann Lee`."""
    return (
        len(columns) > 1
        and len(below) >= _MANY_ROWS
        and all(map(_LOWER_CASE.fullmatch, row.pick(columns)))
        and not any(_LOWER_CASE.fullmatch(cell) for other in below for cell in other.pick(columns))
    )


def _counts_up(rows: Sequence[Row]) -> bool:
    """Tell whether the first column is a data frame's index: numbers that never repeat."""
    return _all_numbers(rows, [0]) and len({row.cells[0] for row in rows}) == len(rows)


def is_over_index(header: Row, below: Sequence[Row]) -> bool:
    return not header.cells[0] and _counts_up(below)
