"""Read dates as programs and spreadsheets write them, in UTC. What is no date becomes null."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.tables.cells import as_text

TIME = pa.timestamp("ms")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
_CLOCK = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r"[ \x{202f}]?(?P<half>[ap]m)?)?"
    r" ?(?:Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?(?: ?[(\[][\w/]+[)\]])?"
)
_YEAR, _WEEKDAY = r"(?P<year>\d{4}|\d\d)", r"(?:[a-z]{3,9},? +)?"
_DAY, _MONTH, _NAMED = r"(?P<day>\d\d?)", r"(?P<month>\d\d?)", r"(?P<month>[a-z]{3,9})\.?"
_UNAMBIGUOUS = (
    rf"(?P<year>\d{{4}})[-/.]{_MONTH}[-/.]{_DAY}{_CLOCK}",
    r"(?P<year>[12]\d{3})(?:-(?P<month>\d\d))?",
    rf"{_DAY}\.{_MONTH}\.(?P<year>\d{{4}}){_CLOCK}",  # With points, the day comes first.
    rf"(?P<day>\d\d)\.(?P<month>\d\d)\.{_YEAR}{_CLOCK}",
    rf"{_WEEKDAY}{_DAY}[- ]{_NAMED}[- ]{_YEAR}{_CLOCK}",
    rf"{_WEEKDAY}{_NAMED} {_DAY},? (?P<year>\d{{4}}){_CLOCK}",
)
_FIRST_SHORT_YEAR = 69  # As in POSIX: 68 is 2068, and 69 is 1969.
# Unix times from 1973 to 2286. Birthdays may lie nearer to 1970, or before it.
LEAST_SECONDS, MOST_SECONDS = 10**8, 10**10
USUAL_DIGITS = range(18_000_001, 21_000_000)  # Such as 20200131.
USUAL_SERIALS = range(20_000, 60_000)  # The years 1954 to 2064.
_SERIAL_OF_1970, _DAY_SECONDS = 25_569, 86_400


def unambiguous(cells: pa.Array) -> pa.Array:
    """
    >>> days = pa.array(["2020-01-31T23:00-01:00", "1.2.2020", "Feb 1, 2020", "2020-02", "1/2/20"])
    >>> unambiguous(days).cast(pa.date32()).cast(pa.string()).to_pylist()
    ['2020-02-01', '2020-02-01', '2020-02-01', '2020-02-01', None]
    """
    if pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
        return cells.cast(TIME, safe=False)
    text = cells if cells.type == pa.string() else as_text(cells)
    for exact in (TIME, pa.timestamp("us"), pa.timestamp("us", "UTC")):  # Arrow reads most ISO.
        with suppress(pa.ArrowInvalid):
            text[:1].cast(exact)  # A cast that fails goes on to the end, and slowly.
            return text.cast(exact).cast(TIME, safe=False)
    return _matching(text, *_UNAMBIGUOUS)


def ordered(cells: pa.Array, *, day_first: bool) -> pa.Array:
    """Also read `1/2/2020`."""
    first, second = (_DAY, _MONTH) if day_first else (_MONTH, _DAY)
    return _matching(as_text(cells), f"{first}[-/]{second}[-/]{_YEAR}{_CLOCK}", *_UNAMBIGUOUS)


def of_digits(cells: pa.Array) -> pa.Array:
    return _matching(as_text(cells), r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)")


def of_serials(cells: pa.Array) -> pa.Array:
    """A spreadsheet counts days from the end of 1899."""
    days = pc.subtract(cells.cast(pa.float64()), _SERIAL_OF_1970)
    return of_seconds(pc.round(pc.multiply(days, _DAY_SECONDS)))


def of_seconds(cells: pa.Array) -> pa.Array:
    return of_milliseconds(pc.multiply(cells.cast(pa.float64()), 1000.0))


def of_milliseconds(cells: pa.Array) -> pa.Array:
    times = cells.cast(pa.float64())
    times = pc.if_else(pc.less(pc.abs(times), 1000.0 * MOST_SECONDS), pc.round(times), None)
    return times.cast(pa.int64()).cast(TIME)


def by_size(cells: pa.Array, *, seconds_fit: bool) -> pa.Array:
    """Tell milliseconds from seconds cell by cell, as several programs may have filled a column."""
    numbers = cells.cast(pa.float64())
    are_seconds = pc.and_(
        pc.greater_equal(numbers, float(LEAST_SECONDS)), pc.less(numbers, float(MOST_SECONDS))
    )
    scaled = pc.multiply(numbers, 1000.0) if seconds_fit else None
    return of_milliseconds(pc.if_else(are_seconds, scaled, numbers))


def reach_back_to_1970(milliseconds: np.ndarray) -> bool:
    """Tell whether those small enough to be seconds are days of early 1970, as birthdays may be.

    They are if they are whole days, or if there are other dates before 1973.
    """
    early = milliseconds[(abs(milliseconds) >= LEAST_SECONDS)]
    early = early[early < 1000 * LEAST_SECONDS]
    are_small = (early > 0) & (early < MOST_SECONDS)
    return bool(len(early) and not (are_small.all() and (early % (1000 * _DAY_SECONDS)).any()))


def _matching(text: pa.Array, *patterns: str) -> pa.Array:
    encoded = text.dictionary_encode()
    times = np.full(len(encoded.dictionary), "NaT", "M8[ms]")
    for pattern in patterns:
        if len(waiting := np.flatnonzero(np.isnat(times))):
            parts = pc.extract_regex(encoded.dictionary.take(waiting), f"(?i)^{pattern}$")
            matched = parts.is_valid().to_numpy(zero_copy_only=False)
            times[waiting[matched]] = _times(parts.drop_null())
    return pa.array(times, from_pandas=True).take(encoded.indices)


def _times(parts: pa.StructArray) -> np.ndarray:
    fields = dict(zip(parts.type.names, parts.flatten(), strict=True))

    def part(name: str, default: float = 0, names: dict[str, int] | None = None) -> np.ndarray:
        if name not in fields:
            return np.full(len(parts), default)
        encoded = fields[name].dictionary_encode()
        known = {"": default, **(names or {})}
        texts = encoded.dictionary.to_pylist()
        values = [float(t) if t[:1].isdigit() else known.get(t.lower(), 0) for t in texts]
        return np.array(values)[encoded.indices.to_numpy()]

    year, month, day = part("year"), part("month", 1, _MONTH_NUMBERS), part("day", 1)
    is_short = pc.binary_length(fields["year"]).to_numpy() == 2
    year = year + is_short * np.where(year < _FIRST_SHORT_YEAR, 2000, 1900)
    months = (12 * (year - 1970) + month - 1).astype(np.int64).astype("M8[M]")
    days = months.astype("M8[D]") + (day - 1).astype(np.int64)
    hour, minute, second = part("hour"), part("minute"), part("second")
    is_real = (month >= 1) & (month <= 12) & (days.astype("M8[M]") == months) & (year > 0)
    is_real &= (hour <= 24) & (minute < 60) & (second < 61)
    half = part("half", -1, {"am": 0, "pm": 12})
    hour = np.where(half < 0, hour, hour % 12 + half)
    ahead = part("sign", 0, {"+": 1, "-": -1}) * (60 * part("hours") + part("minutes"))
    since = 60_000 * (60 * hour + minute - ahead) + np.floor(1000 * second + 1e-6)
    return np.where(is_real, days + since.astype(np.int64).astype("m8[ms]"), np.datetime64("NaT"))
