"""Read the cells of a link column as numbers, dates or text.

A notation is one way to write values, such as decimal commas or Unix seconds. A column is read in
the first notation that fits every one of its cells. Where two fit and disagree, the user is asked.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.store.info import EXACT_INTEGERS, LinkKind
from sixhop.tables import dates, numbers, words
from sixhop.tables.cells import MISSING_NUMBERS, MISSING_WORDS, as_text, composed, is_text
from sixhop.tables.columns import UNIX_SECONDS, TableOptions

Parts = Callable[[], Iterable[pa.Array]]  # Yields a column's cells, each time from the start.
_AS_FOUND = TableOptions()
_GLANCE = 200  # Cells, which rule out most notations.
_SAMPLED = 2000  # Cells of each part.
_MISSING = MISSING_NUMBERS | {"NaT", "0000-00-00", "#DIV/0!", "#NUM!", "#NULL!"}
_QUESTIONS = {
    LinkKind.NUMBER: "in which a mark could divide thousands or start decimals. "
    "Give --decimal-comma or --decimal-point",
    LinkKind.DATE: "and no date tells whether the day or the month comes first. "
    "Give --day-first or --month-first",
}


class Notation(NamedTuple):
    """`parse` gives null for a cell that does not fit, or else raises ArrowInvalid."""

    kind: LinkKind
    parse: Callable[[pa.Array], pa.Array]
    note: str = ""

    def __str__(self) -> str:
        return f"{self.kind}, {self.note}" if self.note else str(self.kind)

    def read(self, cells: pa.Array) -> pa.Array:
        """Return float64, timestamp[ms] or strings, with null for a missing value."""
        return self.parse(cells if self.kind == LinkKind.TEXT else _with_nulls(cells))

    def fitted(self, cells: pa.Array) -> pa.Array | None:
        """Return the values of cells that have passed `_with_nulls`, if all of them fit."""
        with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
            if self.parse(glance := cells[:_GLANCE]).null_count == glance.null_count:
                values = self.parse(cells)
                return values if values.null_count == cells.null_count else None
        return None


def notation_of(
    parts: Parts, name: str, kind: LinkKind | None = None, options: TableOptions = _AS_FOUND
) -> Notation:
    """Tell how a column is written. A dictionary of strings is text, unless `kind` is given.

    >>> cells = pa.array(["1,5", "NA", "2"])
    >>> notation_of(lambda: [cells], "miles").read(cells).to_pylist()
    [1.5, None, 2.0]
    """
    first = next((part for part in parts() if _with_nulls(part).null_count < len(part)), None)
    if first is None:
        return {LinkKind.NUMBER: _PLAIN, LinkKind.DATE: _ISO}.get(kind or LinkKind.TEXT, TEXT)
    is_declared_text = pa.types.is_dictionary(first.type) and is_text(first.type.value_type)
    if kind == LinkKind.TEXT or (not kind and is_declared_text):
        return TEXT
    glance, misfit = _with_nulls(first).drop_null()[:_GLANCE], None
    for rivals in _candidates(parts, glance, name, kind, options):
        fitting, stray = _fitting(rivals, parts, glance, name)
        if fitting:
            return fitting
        misfit = misfit or stray
    if kind:
        raise InputError(f"{name} holds {kind}s, and {misfit or glance[0].as_py()!r:.60} is none")
    return TEXT._replace(note=f"since it has {misfit!r:.40}") if misfit else TEXT


def _candidates(
    parts: Parts, glance: pa.Array, name: str, kind: LinkKind | None, options: TableOptions
) -> Iterator[list[Notation]]:
    """Yield lots of rival notations, the likeliest first."""
    if kind != LinkKind.NUMBER:
        yield from ([notation] for notation in _times_in_numbers(parts, glance, name, kind))
    if kind != LinkKind.DATE:
        yield from _number_candidates(glance, options.decimal_comma)
    if kind != LinkKind.NUMBER:
        yield [_ISO]
        yield {None: [_DAY, _MONTH], True: [_DAY], False: [_MONTH]}[options.day_first]


def _number_candidates(glance: pa.Array, decimal_comma: bool | None) -> list[list[Notation]]:
    if decimal_comma is not None:
        return [[_COMMA], [_PLAIN]] if decimal_comma else [[_PLAIN], [_POINT]]
    return [[_PLAIN, _COMMA] if numbers.may_group_by_points(glance) else [_PLAIN], [_POINT, _COMMA]]


def _times_in_numbers(
    parts: Parts, glance: pa.Array, name: str, kind: LinkKind | None
) -> Iterator[Notation]:
    """Numbers are times only in a column that is known or named to hold times."""
    is_known = kind == LinkKind.DATE
    if not (is_known or words.is_time(name)) or _PLAIN.fitted(glance) is None:
        return
    some = _some_numbers(parts)
    usual = int(min(float(np.median(abs(some))), EXACT_INTEGERS)) if len(some) else 0
    if usual in dates.USUAL_SERIALS and (is_known or words.is_day(name)):
        yield _SERIAL
    if usual in dates.USUAL_DIGITS:
        yield _DIGITS
    is_sure = is_known or words.is_time(name, surely=True)
    if usual >= dates.MOST_SECONDS and dates.reach_back_to_1970(some):
        yield _MILLISECONDS
    elif usual >= (dates.LEAST_SECONDS if is_sure else UNIX_SECONDS.start):
        yield from (_SECONDS, _LATE_MILLISECONDS, _EITHER_UNIT)


def _some_numbers(parts: Parts) -> np.ndarray:
    """Return numbers from all over a column, but for zero, which may mean never."""
    found: list[float] = []
    for part in parts():
        cells = part.take(np.arange(0, len(part), 1 + len(part) // _SAMPLED))
        if (values := _PLAIN.fitted(_with_nulls(cells))) is not None:
            found += filter(None, values.to_pylist())
    return np.array(found)


def _fitting(
    rivals: list[Notation], parts: Parts, glance: pa.Array, name: str
) -> tuple[Notation | None, object]:
    """Return the rival that fits all cells. Or else a stray cell, if one fits most."""
    rivals = [each for each in rivals if 2 * len(_strays(each, glance)) <= len(glance)]
    doubt = None
    for cells in map(_with_nulls, parts() if rivals else ()):
        read = [(each, values) for each in rivals if (values := each.fitted(cells)) is not None]
        if not read:
            return None, next(iter(_strays(rivals[0], cells, 1)), None)
        rivals = [each for each, _ in read]
        if not doubt and read[1:] and (differ := pc.not_equal(read[0][1], read[1][1])).true_count:
            doubt = cells.filter(differ)[0].as_py()
    if doubt and rivals[1:]:
        raise InputError(f"{name} has {doubt!r}, {_QUESTIONS[rivals[0].kind]}")
    return next(iter(rivals), None), None


def _strays(notation: Notation, cells: pa.Array, most: int = _GLANCE) -> list[object]:
    """Find the cells that do not fit by halving, since Arrow's casts do not say which they are."""
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return cells.filter(notation.parse(cells).is_null()).drop_null()[:most].to_pylist()
    if len(cells) == 1:
        return cells.to_pylist()
    found = _strays(notation, cells[: len(cells) // 2], most)
    more = most - len(found)
    return found + (_strays(notation, cells[len(cells) // 2 :], more) if more else [])


def _with_nulls(cells: pa.Array) -> pa.Array:
    """Return numbers, times or strings, with null for all that stands for a missing number."""
    if pa.types.is_dictionary(cells.type):
        cells = cells.dictionary_decode()
    held = cells.type
    if pa.types.is_floating(held):
        cells = cells.cast(pa.string()).cast(pa.float64()) if held == pa.float32() else cells
        return pc.if_else(pc.is_nan(cells), None, cells)
    if pa.types.is_duration(held):
        return pc.divide(cells.cast(pa.duration("us"), safe=False).cast(pa.int64()), 1e6)
    if pa.types.is_integer(held) or pa.types.is_timestamp(held) or pa.types.is_date(held):
        return cells
    cells = cells if held in (pa.string(), pa.large_string()) else _as_text(cells)
    if (pc.min(pc.binary_length(cells)).as_py() or 0) > max(map(len, _MISSING)):
        return cells
    is_missing = pc.is_in(cells, pa.array(_MISSING, cells.type))
    return pc.if_else(is_missing, None, cells) if is_missing.true_count else cells


def _as_text(cells: pa.Array) -> pa.Array:
    try:
        return as_text(cells)
    except pa.ArrowException as error:
        raise InputError(f"A link column cannot hold {cells.type}: {error}") from None


def _texts(cells: pa.Array) -> pa.Array:
    text = _as_text(cells)
    return pc.if_else(pc.is_in(text, pa.array({"", *MISSING_WORDS})), None, composed(text))


TEXT = Notation(LinkKind.TEXT, _texts)
_PLAIN = Notation(LinkKind.NUMBER, numbers.plain)
_POINT = Notation(LinkKind.NUMBER, partial(numbers.marked, point=".", group=","))
_COMMA = Notation(
    LinkKind.NUMBER, partial(numbers.marked, point=",", group="."), "with decimal commas"
)
_date = partial(Notation, LinkKind.DATE)
_ISO = _date(dates.unambiguous)
_DAY = _date(partial(dates.ordered, day_first=True), "day first")
_MONTH = _date(partial(dates.ordered, day_first=False), "month first")
_DIGITS = _date(dates.of_digits)
_SERIAL = _date(dates.of_serials, "from a spreadsheet's count of days")
_SECONDS = _date(dates.of_seconds, "from Unix seconds")
_MILLISECONDS = _date(dates.of_milliseconds, "from Unix milliseconds")
_LATE_MILLISECONDS = _date(partial(dates.by_size, seconds_fit=False), _MILLISECONDS.note)
_EITHER_UNIT = _date(partial(dates.by_size, seconds_fit=True), "from Unix seconds and milliseconds")
