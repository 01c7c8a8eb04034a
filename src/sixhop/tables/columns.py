"""What a caller wants from a table, what the user says about it, and what its first rows show."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Literal

from sixhop.base.comparisons import Comparison
from sixhop.base.errors import InputError
from sixhop.tables.cells import MISSING_NUMBERS, NUMBER
from sixhop.tables.link_columns import OPTION, LinkColumns
from sixhop.tables.words import declared_type, is_index, plain_name

SHOWN_COLUMNS, SHOWN_CHARACTERS = 12, 30
AS_LISTS = "If each row lists a node and its neighbours, give --adjacency list"
Column = str | int  # A header name in any letter case, or a number from 1.
Where = str | Sequence[str] | Mapping[Column, str | int | Collection[str | int]]
YEARS, UNIX_SECONDS = range(1800, 2101), range(8 * 10**8, 21 * 10**8)
_MEASURE = re.compile(
    r"\d{4}-\d\d-\d\d(?:[T ].*)?|\d{1,4}[/.]\d\d?[/.]\d{2,4}(?: .*)?|\d\d?:\d\d(?::[\d.]+)?"
    r"|true|false|t|f|-?inf|\{.*\}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TableOptions:
    """What the user says about a table. What is left out is taken from its content."""

    columns: Sequence[Column] = ()
    encoding: str = "utf-8"
    separator: str | None = None
    header: bool | None = None
    # Keeps the rows that pass comparisons, or have one of the values in each of these columns.
    where: Where = field(default_factory=dict)
    sheet: str | None = None
    adjacency: Literal["list", "matrix"] | None = None
    two_mode: bool | None = None  # Whether the two columns hold different kinds of node.
    also: Sequence[Column] = ()  # More columns that the user has named, so the header has them.
    backslash_escapes: bool = False  # Whether `\"` is a quote within a name.
    link_columns: LinkColumns = field(default_factory=LinkColumns)
    day_first: bool | None = None  # Whether 1/2/2020 is in February.
    decimal_comma: bool | None = None  # Whether 1,500 is less than 2.
    # These are for graph files: which graph, labels in which language, and nodes' attributes.
    network: str | int | None = None
    language: str | None = None
    label_columns: Sequence[Column] = ()
    tag_columns: Sequence[Column] = ()

    def __post_init__(self) -> None:
        if isinstance(self.columns, str):
            raise InputError(f"Give columns as a list, such as {self.columns.split(',')}")
        if not isinstance(self.where, Mapping) and not (
            isinstance(self.where, Sequence) and all(isinstance(each, str) for each in self.where)
        ):
            raise InputError("Give where as ['miles<500'], or as a mapping: {'status': 'active'}")
        self.comparisons()

    def comparisons(self, header: Collection[str] = ()) -> list[Comparison]:
        """A `header` tells if `age>18=yes` is about a column that is called `age>18`."""
        if isinstance(self.where, Mapping):
            return [
                Comparison(str(column), "=", str(value))
                for column, values in self.where.items()
                for value in ([values] if isinstance(values, str | int | float) else values)
            ]
        found, titles = [], {title.casefold() for title in header}
        for text in [self.where] if isinstance(self.where, str) else self.where:
            column, equals, value = map(str.strip, text.partition("="))
            # After a plain `=` comes any value, even none.
            is_plain = column and not re.search(r"[<>]|!$", column) and not re.match(r"=\w", value)
            if equals and (is_plain or column.casefold() in titles):
                found.append(Comparison(column, "=", value))
            elif column.endswith("!") and equals and not value:
                found.append(Comparison(column[:-1].strip(), "!=", ""))
            else:
                found.append(Comparison.parse(text))
        return found

    @property
    def column_names(self) -> set[str]:
        named = [*self.columns, *(each.column for each in self.comparisons()), *self.also]
        named += self.link_columns.required
        names = (str(column).strip().casefold() for column in named)
        return {name for name in names if not name.isdecimal()}


class Holds(Enum):
    WORDS = auto()
    INTEGERS = auto()
    MEASURES = auto()  # Fractions, dates, times of day or flags: never the names of nodes.


class Values:
    """What the first cells of one column hold. Among numbers, `2.0` is 2."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        filled = set(cells) - MISSING_NUMBERS
        numbers = [_number(cell) for cell in filled if NUMBER.fullmatch(cell)]
        self.distinct: set[object] = {*filled}
        self.holds = Holds.WORDS
        self._integers = sorted({number for number in numbers if isinstance(number, int)})
        if numbers and len(numbers) >= 0.9 * len(filled):
            self.distinct = {*numbers}
            are_whole = len(self._integers) == len(self.distinct)
            self.holds = Holds.INTEGERS if are_whole else Holds.MEASURES
        elif cells and all(map(_MEASURE.fullmatch, filled)):
            self.holds = Holds.MEASURES

    @property
    def numbers_rows(self) -> bool:
        """Whether it is like a row's id: never twice, and with few gaps."""
        ids = self._integers
        return len(ids) == len(self.cells) > 1 and ids[-1] - ids[0] < 5 * len(ids)

    @cached_property
    def are_times(self) -> bool:
        """Whether it holds years, or Unix times in seconds or milliseconds."""
        if self.holds != Holds.INTEGERS:
            return False
        least, most = self._integers[0], self._integers[-1]
        spans = (YEARS, 1), (UNIX_SECONDS, 1), (UNIX_SECONDS, 1000)
        return any(least // unit in span and most // unit in span for span, unit in spans)


def _number(cell: str) -> float:
    if cell.isdecimal() and len(cell) < 100:
        return int(cell)
    number = float(cell.replace(",", "."))
    return int(number) if number.is_integer() else number


@dataclass(frozen=True)
class Preview:
    """The first rows of a table as text, by column. A column without a name has ""."""

    path: Path
    names: Sequence[str]
    values: Sequence[Sequence[str]]
    is_whole: bool = True  # No rows follow.
    by_blanks: bool = False  # Blanks divide the cells, so a cell may be half a name.
    of_links: Collection[int] = ()  # The link columns, none of which is an end.

    @property
    def has_header(self) -> bool:
        return any(self.names)

    @property
    def usable(self) -> list[int]:
        """The columns that may be chosen: those that are neither empty nor a frame's index."""
        return [
            at
            for at, (name, cells) in enumerate(zip(self.names, self.values, strict=True))
            if (name or any(cells)) and not self._is_index(at) and at not in self.of_links
        ]

    def _is_index(self, at: int) -> bool:
        name, cells = self.names[at], self.values[at]
        unnamed = at == 0 and self.has_header and not name and all(map(str.isdecimal, cells))
        return unnamed or (is_index(name) and len(self.names) > 2)

    def title(self, at: int) -> str:
        return self.names[at] or f"column {at + 1}"

    def find(self, column: Column) -> int | None:
        """Find a column by its number, its header, or that without its type."""
        column = str(column).strip()
        for at in range(len(self.names)):
            if column == str(at + 1):
                return at
        if column and column in self.names:
            return self.names.index(column)
        for spelling in (str.strip, plain_name, _as_type):
            known = [spelling(name).casefold() for name in self.names]
            if column and column.casefold() in known:
                return known.index(column.casefold())
        return None

    def position(self, column: Column, option: str) -> int:
        """Find a column that the user named in `option`."""
        if (at := self.find(column)) is not None:
            return at
        column = str(column).strip()
        listed = f": {', '.join(self.names)}" if self.has_header else ""
        raise InputError(
            f"{self.path} has no column {column!r}. Give {option} by name or by number, "
            f"from its {len(self.names)} column(s){listed}"
        )

    def ask(self, problem: str, remedy: str) -> InputError:
        """Show the columns and a row, and say what settles the matter."""
        lines = [f"{self.path}: {problem}. Its columns, with a sample row:"]
        for at, cells in enumerate(self.values[:SHOWN_COLUMNS]):
            name = f"{self.names[at]!r}: " if self.names[at] else ""
            cell = cells[0] if cells else ""
            shown = cell[:SHOWN_CHARACTERS] + "…" * (len(cell) > SHOWN_CHARACTERS)
            lines.append(f"  {at + 1}. {name}{shown!r}")
        if len(self.names) > SHOWN_COLUMNS:
            lines.append(f"  and {len(self.names) - SHOWN_COLUMNS:,} more")
        return InputError("\n".join([*lines, remedy]))


def _as_type(name: str) -> str:
    """What Neptune calls a label is the type of a link, or of a node."""
    return "type" if declared_type(name) == "label" else ""


@dataclass(frozen=True)
class Purpose:
    """What a table is read for."""

    count: int
    by_name: Callable[[Sequence[str]], tuple[int, ...]]  # Tells a header from a row of data.
    choose: Callable[[Preview], tuple[int, ...]]  # Asks, where the evidence is not clear.
    option: str  # How the user picks other columns.
    is_graph: bool = False  # Its names recur, and a line of counts may come first.

    def pick(self, preview: Preview, options: TableOptions) -> tuple[int, ...]:
        """Take the columns that the user chose, or else those that the evidence points to."""
        kept = options.link_columns
        of_links = [
            preview.find(column) if kept.optional else preview.position(column, OPTION)
            for column in kept.columns
        ]
        preview = replace(preview, of_links={at for at in of_links if at is not None})
        if options.columns:
            picked = tuple(preview.position(column, self.option) for column in options.columns)
            if not len(picked) == len(set(picked)) == self.count:
                raise InputError(
                    f"{preview.path}: choose {self.count} different column(s), as in {self.option}"
                )
            if both := [at for at in picked if at in preview.of_links and not kept.optional]:
                raise InputError(
                    f"{preview.path}: {preview.title(both[0])} is an end of the links, "
                    "so it cannot be a link column"
                )
            return picked
        if (found := len(preview.usable)) < self.count:
            raise InputError(
                f"{preview.path} has {found} column(s) of names, and {self.count} are needed. "
                + (
                    "A link column cannot be an end of the links"
                    if preview.of_links
                    else "If its cells are divided by something unusual, name that with --separator"
                )
            )
        return self.choose(preview)
