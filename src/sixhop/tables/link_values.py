"""Read the cells of a link column as numbers, dates or text.

A notation is one way to write values, such as decimal commas or Unix seconds. A column is read in
the first notation that fits every one of its cells. Where two fit and disagree, the user is asked.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.tables import dates, words
from sixhop.tables.cells import MISSING_NUMBERS, MISSING_WORDS, as_text, composed
from sixhop.tables.columns import UNIX_SECONDS, TableOptions

ValueKind = Literal["number", "date", "text"]
Parts = Callable[[], Iterable[pa.Array]]  # Yields a column's cells, each time from the start.
_AS_FOUND = TableOptions()
_EXACT_IN_A_FLOAT = 2**53
_GLANCE = 200  # Cells, which rule out most notations.
_SAMPLED = 2000  # Cells of each part.
# Unix times from 1973 to 2286. Birthdays may lie nearer to 1970, or before it.
_LEAST_SECONDS, _MOST_SECONDS = 10**8, 10**10
# A spreadsheet counts days from the end of 1899. These are the years 1954 to 2064.
_USUAL_SERIALS, _SERIAL_OF_1970, _DAY_SECONDS = range(20_000, 60_000), 25_569, 86_400


class Notation(NamedTuple):
    """`parse` gives null for a cell that does not fit, or else raises ArrowInvalid."""

    kind: ValueKind
    parse: Callable[[pa.Array], pa.Array]
    note: str = ""

    def __str__(self) -> str:
        return self.kind + f", {self.note}" * bool(self.note)

    def read(self, cells: pa.Array) -> pa.Array:
        """Return float64, timestamp[ms] or strings, with null for a missing value."""
        return self.parse(cells if self.kind == "text" else _with_nulls(cells))

    def fitted(self, cells: pa.Array) -> pa.Array | None:
        """Return the values of cells that have passed `_with_nulls`, if all of them fit."""
        with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
            if self.parse(glance := cells[:_GLANCE]).null_count == glance.null_count:
                values = self.parse(cells)
                return values if values.null_count == cells.null_count else None
        return None


def read_values(
    cells: pa.Array, name: str, kind: ValueKind | None = None, options: TableOptions = _AS_FOUND
) -> pa.Array:
    """Read a whole column as `kind`, or as what its cells show. It may be text, or have a type.

    >>> read_values(pa.array(["1,5", "NA", "2"]), "miles").to_pylist()
    [1.5, None, 2.0]
    >>> str(read_values(pa.array(["31/1/2020"]), "sent", "date")[0])
    '2020-01-31 00:00:00'
    """
    return notation_of(lambda: [cells], name, kind, options).read(cells)


def notation_of(
    parts: Parts, name: str, kind: ValueKind | None = None, options: TableOptions = _AS_FOUND
) -> Notation:
    """Tell how a column is written. A dictionary of strings is text, unless `kind` is given."""
    first = next((part for part in parts() if _with_nulls(part).null_count < len(part)), None)
    if first is None:
        return {"number": PLAIN, "date": _ISO}.get(kind or "", TEXT)
    if kind == "text" or (not kind and pa.types.is_dictionary(first.type) and _is_text(first)):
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
    parts: Parts, glance: pa.Array, name: str, kind: ValueKind | None, options: TableOptions
) -> list[list[Notation]]:
    """Return lots of rival notations, the likeliest first."""
    marks = {None: [_POINT, _COMMA], False: [_POINT], True: [_COMMA]}[options.decimal_comma]
    orders = {None: [_DAY, _MONTH], True: [_DAY], False: [_MONTH]}[options.day_first]
    numbers = [marks, [PLAIN]] if options.decimal_comma else [[PLAIN], marks]
    if options.decimal_comma is None and _may_group_by_points(glance):
        numbers[0].append(_COMMA)
    if kind == "number":
        return numbers
    times = []
    if (kind or words.is_time(name)) and PLAIN.fitted(glance) is not None:
        least = _LEAST_SECONDS if kind or words.is_time(name, surely=True) else UNIX_SECONDS.start
        some = _some_numbers(parts)
        usual = int(min(float(np.median(abs(some))), _EXACT_IN_A_FLOAT)) if len(some) else 0
        times += [[_SERIAL]] * (usual in _USUAL_SERIALS and bool(kind or words.is_day(name)))
        times += [[_DIGITS]] * (18_000_000 < usual < 21_000_000)
        if usual >= _MOST_SECONDS and _reach_back_to_1970(some):
            times += [[_MILLISECONDS]]
        elif usual >= least:
            times += [[_SECONDS], [_LATE_MILLISECONDS], [_EITHER_UNIT]]
    return [*times, *([] if kind else numbers), [_ISO], orders]


def _may_group_by_points(glance: pa.Array) -> bool:
    """A program that writes 1.5 as `1.500` would not write 850 as `850`."""
    signs = r"^-?\d+$", r"^-?[1-9]\d{0,2}\.\d\d0$"
    return _is_text(glance) and all(pc.match_substring_regex(glance, s).true_count for s in signs)


def _some_numbers(parts: Parts) -> np.ndarray:
    """Return numbers from all over a column, but for zero, which may mean never."""
    some = (
        PLAIN.fitted(_with_nulls(p.take(np.arange(0, len(p), 1 + len(p) // _SAMPLED))))
        for p in parts()
    )
    return np.array([n for each in some if each is not None for n in each.to_pylist() if n])


def _reach_back_to_1970(milliseconds: np.ndarray) -> bool:
    """Tell whether those small enough to be seconds are days of early 1970, as birthdays may be.

    They are if they are whole days, or if there are other dates before 1973.
    """
    early = milliseconds[(abs(milliseconds) >= _LEAST_SECONDS)]
    early = early[early < 1000 * _LEAST_SECONDS]
    are_small = (early > 0) & (early < _MOST_SECONDS)
    return bool(len(early) and not (are_small.all() and (early % (1000 * _DAY_SECONDS)).any()))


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


def _is_text(cells: pa.Array) -> bool:
    held = cells.type.value_type if pa.types.is_dictionary(cells.type) else cells.type
    return held in (pa.string(), pa.large_string(), pa.string_view())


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


def _plain_numbers(cells: pa.Array) -> pa.Array:
    """`007` is a code, and a float would round a long id."""
    numbers = cells.cast(pa.float64())
    if _is_text(cells):
        odd = pc.or_(
            pc.starts_with(cells, "0"), pc.greater(pc.abs(numbers), _EXACT_IN_A_FLOAT - 1.0)
        )
        codes = pc.match_substring_regex(cells.filter(odd), r"^(?:0\d+|-?\d{16,})$")
        if codes.true_count:
            return pc.replace_with_mask(
                numbers, odd.fill_null(False), pc.if_else(codes, None, numbers.filter(odd))
            )
    return numbers


def _marked_numbers(mark: str, group: str, cells: pa.Array) -> pa.Array:
    """Read `1,234.5` or `1.234,5`. Blanks and apostrophes may divide the thousands too."""
    cells, groups = _as_text(cells), f"[{group}' \u2019\u00a0\u202f]"
    whole = rf"(?:0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(?:{groups}\d{{3}}){{1,4}})"
    fraction = rf"{re.escape(mark)}\d+"
    pattern = rf"^[-+]?(?:{whole}(?:{fraction})?|{fraction})(?:[eE][-+]?\d+)?$"
    cells = pc.if_else(pc.match_substring_regex(cells, pattern), cells, None)
    cells = pc.replace_substring_regex(cells, groups, "")
    return pc.replace_substring(cells, mark, ".").cast(pa.float64())


def _unix_times(unit: int, cells: pa.Array) -> pa.Array:
    times = pc.multiply(cells.cast(pa.float64()), 1000 / unit)
    times = pc.if_else(pc.less(pc.abs(times), 1000.0 * _MOST_SECONDS), pc.round(times), None)
    return times.cast(pa.int64()).cast(dates.TIME)


def _milliseconds_or_seconds(seconds_fit: bool, cells: pa.Array) -> pa.Array:
    """Go by each cell's size, as a column may have been filled by several programs."""
    numbers = cells.cast(pa.float64())
    are_seconds = pc.and_(
        pc.greater_equal(numbers, float(_LEAST_SECONDS)), pc.less(numbers, float(_MOST_SECONDS))
    )
    scaled = pc.multiply(numbers, 1000.0) if seconds_fit else None
    return _unix_times(1000, pc.if_else(are_seconds, scaled, numbers))


def _serial_times(cells: pa.Array) -> pa.Array:
    days = pc.subtract(cells.cast(pa.float64()), _SERIAL_OF_1970)
    return _unix_times(1, pc.round(pc.multiply(days, _DAY_SECONDS)))


_MISSING = MISSING_NUMBERS | {"NaT", "0000-00-00", "#DIV/0!", "#NUM!", "#NULL!"}
_QUESTIONS = {
    "number": "in which a mark could divide thousands or start decimals. "
    "Give --decimal-comma or --decimal-point",
    "date": "and no date tells whether the day or the month comes first. "
    "Give --day-first or --month-first",
}
TEXT, PLAIN = Notation("text", _texts), Notation("number", _plain_numbers)
_POINT = Notation("number", partial(_marked_numbers, ".", ","))
_COMMA = Notation("number", partial(_marked_numbers, ",", "."), "with decimal commas")
_ISO = Notation("date", dates.unambiguous)
_DIGITS = Notation("date", dates.of_digits)
_DAY = Notation("date", partial(dates.ordered, day_first=True), "day first")
_MONTH = Notation("date", partial(dates.ordered, day_first=False), "month first")
_SERIAL = Notation("date", _serial_times, "from a spreadsheet's count of days")
_SECONDS = Notation("date", partial(_unix_times, 1), "from Unix seconds")
_MILLISECONDS = Notation("date", partial(_unix_times, 1000), "from Unix milliseconds")
_LATE_MILLISECONDS = _MILLISECONDS._replace(parse=partial(_milliseconds_or_seconds, False))
_EITHER_UNIT = Notation(
    "date", partial(_milliseconds_or_seconds, True), "from Unix seconds and milliseconds"
)
