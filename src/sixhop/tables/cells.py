"""What a cell means: the text of a typed value, the number behind `2.0`, the names in a list."""

import ast
import csv
import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sixhop.base.errors import InputError
from sixhop.store.info import EXACT_INTEGERS

# As PostgreSQL, MySQL and spreadsheets write a missing value, also among words.
MISSING_WORDS = frozenset(["\\N", "#N/A", "#REF!", "#VALUE!", "#NAME?"])
MISSING_NUMBERS = MISSING_WORDS.union(
    ["", "NULL", "null", "Null", "(null)", "[NULL]", "None", "none", "nil", "undefined"],
    ["NA", "N/A", "n/a", "<NA>", "nan", "NaN", "NAN", "-", ".", "?"],
)
NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
LIST_SEPARATORS = ";|, "  # Within a cell, the likeliest first.
BLANK = r"[\s\pZ\v\x1c-\x1f\x{85}]"  # All that a reader trims.
_INTEGER = r"^-?[0-9]+$"
_FLOAT = r"^-?(?:0|[1-9][0-9]{0,30})(?:\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,2})?$"
_WHOLE = r"^(0|[1-9][0-9]{0,14})[.,]0$"  # Data frames write every id so, once one is missing.
_UUID_OR_EMAIL = r"^(?:[[:xdigit:]]{8}(?:-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}|\S+@\S+\.\w+)$"
_FORMULA = r"'*(?:[=+\-@\t\r]|[#%](?:[#%\s]|$))"
_NUMERIC = f"{_INTEGER}|{_FLOAT}|{_WHOLE}"
_RESPELT = r"-?[0-9]+(?:[.,]0+|(?:\.[0-9]+)?[eE][-+]?[0-9]{1,2})"  # What may stand for an integer.
_MISSING_MARK = "|".join(map(re.escape, sorted(MISSING_NUMBERS - {""})))
_MISREAD = f"(?:{_MISSING_MARK}|{_RESPELT}|{BLANK}+|target)$"
_NEGATIVE_NUMBER = r"^-[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?$"
_SPREADSHEET_DIGITS = 15
_FIRST_MARK = 0xCC  # In UTF-8 this starts U+0300, below which nothing combines.
_GLANCE = 1000  # So many cells tell a column of words from one of integers.


def as_text(column: pa.Array) -> pa.Array:
    """Write typed values as a text table would hold them. Lists and objects become JSON.

    >>> as_text(pa.array([2.0, 0.5, None])).to_pylist(), as_text(pa.array([["a"]])).to_pylist()
    (['2', '0.5', ''], ['["a"]'])
    """
    kind = column.type
    if pa.types.is_floating(kind):
        column = pc.if_else(pc.is_nan(column), None, column)
        exact = EXACT_INTEGERS if kind == pa.float64() else 2**24
        whole = pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), float(exact)))
        integers = pc.if_else(whole, column, None).cast(pa.int64()).cast(pa.string())
        column = pc.coalesce(integers, column.cast(pa.string()))
    elif pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType):
        column = pa.array(map(value_as_text, column.to_pylist()), pa.large_string())
    return column.cast(pa.large_string()).fill_null("")


def is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def one_chunk(column: pa.ChunkedArray) -> pa.Array:
    """Arrow would copy even a single chunk."""
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def value_as_text(value: object) -> str:
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def as_list(cell: str) -> list[str] | None:
    """Return the names in a cell that holds a list, as JSON, Python or PostgreSQL writes one.

    >>> as_list('["a", 2]'), as_list("['a']"), as_list('{a,"b c"}'), as_list("[a]")
    (['a', '2'], ['a'], ['a', 'b c'], None)
    """
    if cell.startswith("{") and cell.endswith("}") and '":' not in cell:
        with suppress(csv.Error):
            return next(csv.reader([cell[1:-1]], escapechar="\\"))
    if cell.startswith("[") and cell.endswith("]"):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return [value_as_text(item) for item in parse(cell) if item is not None]
    return None


def composed(column: pa.Array) -> pa.Array:
    """Return names in Unicode's composed form, which most are in already."""
    data = _bytes(column)
    is_latin = data.max(initial=0) < _FIRST_MARK
    if is_latin or unicodedata.is_normalized("NFC", data.tobytes().decode()):
        return column
    return pa.array(
        [unicodedata.normalize("NFC", name) for name in column.to_pylist()], column.type
    )


def protect(cells: pa.Array) -> pa.Array:
    """Keep a spreadsheet from running a name as a formula. `restore` gets the name back.

    A cell that starts with one of `= + - @` is written behind an apostrophe, which spreadsheets
    take to mean "text". So is one that would read as a comment, and one that already has
    apostrophes there, which makes the change reversible.

    >>> protect(pa.array(["=1+1", "-5", "'Til"])).to_pylist()
    ["'=1+1", '-5', "'Til"]
    """
    risky = pc.match_substring_regex(cells, f"^{_FORMULA}")
    if not risky.true_count:
        return cells
    risky = pc.and_not(risky, pc.match_substring_regex(cells, _NEGATIVE_NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)


def restore(cells: pa.Array) -> pa.Array:
    if not pc.starts_with(cells, "'").true_count:
        return cells
    return pc.replace_substring_regex(cells, f"^'({_FORMULA})", r"\1")


def protect_names(cells: pa.Array) -> pa.Array:
    """Put an apostrophe before a name that would be misread. `NameCleaner` takes it off.

    Any id may end up in a column of ids, where `NA` is missing and `2.0` is 2. A link from `source`
    to `target` would pass for a repeated header.

    >>> protect_names(pa.array(["#N/A", "NA", "'NA", "Peru"])).to_pylist()
    ["'#N/A", 'NA', "''NA", 'Peru']
    >>> protect_names(pa.array(["NA", "1", "2.0", "2.5"])).to_pylist()
    ["'NA", '1', "'2.0", '2.5']
    """
    if not (risky := pc.match_substring_regex(cells, f"^'*{_MISREAD}")).true_count:
        return cells
    safe = set() if pc.equal(cells, "source").true_count else {"target"}
    if not pc.match_substring_regex(cells, f"{_NUMERIC}|{_UUID_OR_EMAIL}").true_count:
        safe |= MISSING_NUMBERS - MISSING_WORDS
    risky = pc.and_not(risky, _is_missing(cells, frozenset(safe)))
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)


class NameCleaner:
    """Gives each name in the batches of one column a single spelling, and "" to a missing one.

    A format that `has_nulls` needs no `#N/A` for a missing name, nor an apostrophe before one.
    """

    def __init__(self, where: str, *, has_nulls: bool = False) -> None:
        self._where, self._has_nulls, self._holds_integers = where, has_nulls, False
        self._marks = MISSING_NUMBERS - MISSING_WORDS if has_nulls else MISSING_NUMBERS

    def clean(self, column: pa.Array) -> pa.Array:
        """
        >>> NameCleaner("").clean(pa.array(["2.0", "2e0", "007", "NA"])).to_pylist()
        ['2', '2', '007', '']
        >>> NameCleaner("").clean(pa.array(["2.0", "Peru", "NA"])).to_pylist()
        ['2.0', 'Peru', 'NA']
        """
        return self.unprotected(self.spelt(column))

    def unprotected(self, column: pa.Array) -> pa.Array:
        if self._has_nulls or not pc.starts_with(column, "'").true_count:
            return column
        return pc.replace_substring_regex(column, f"^'('*{_MISREAD})", r"\1")

    def spelt(self, column: pa.Array) -> pa.Array:
        data = _bytes(column)
        if not len(data):
            return column
        glance = column[:_GLANCE]
        if data.max() <= ord("9") and data.min() >= ord("0"):
            self._holds_integers = True
            self._check_long_ids(glance)
            return column
        if len(filled := glance.filter(pc.invert(_is_missing(glance)))):
            self._holds_integers = _are_mostly(filled, _NUMERIC)
        if self._holds_integers:
            column = self._as_integers(column)
        elif _are_mostly(filled, _UUID_OR_EMAIL):
            column = pc.if_else(_is_missing(column, self._marks), "", column)
        elif not self._has_nulls and ((data == ord("\\")) | (data == ord("#"))).any():
            column = pc.if_else(_is_missing(column, MISSING_WORDS), "", column)
        return composed(column)

    def _as_integers(self, column: pa.Array) -> pa.Array:
        column = pc.if_else(_is_missing(column, self._marks), "", column)
        odd = pc.invert(pc.ascii_is_decimal(column))
        cells = pc.replace_substring_regex(column.filter(odd), _WHOLE, r"\1")
        floats = pc.and_not(
            pc.match_substring_regex(cells, _FLOAT), pc.match_substring_regex(cells, _INTEGER)
        )
        distinct = cells.filter(floats).dictionary_encode()
        texts = distinct.dictionary.to_pylist()
        numbers = [*map(Decimal, texts)]
        if any(number != int(number) for number in numbers):
            return column  # Beside 1.5, 2.0 is a name like any other.
        for text, number in zip(texts, numbers, strict=True):
            if _is_rounded(number):
                raise self._rounded(text)
        integers = pa.array([str(int(number)) for number in numbers], column.type)
        cells = pc.replace_with_mask(cells, floats, integers.take(distinct.indices))
        return pc.replace_with_mask(column, odd, cells)

    def _check_long_ids(self, cells: pa.Array) -> None:
        """A spreadsheet keeps the first digits of a long number, and writes zeros for the rest."""
        long = cells.filter(pc.greater(pc.binary_length(cells), _SPREADSHEET_DIGITS + 1))
        ids = long.unique().to_pylist()
        if len(ids) > 1 and max(len(each.rstrip("0")) for each in ids) == _SPREADSHEET_DIGITS:
            raise self._rounded(ids[0])

    def _rounded(self, text: str) -> InputError:
        return InputError(
            f"{self._where} has the id {text}, which a spreadsheet or a float has rounded, so that "
            "different ids may have become one. Export the table again with the ids as text, "
            "or pick other columns with --columns"
        )


def clean_together(cleaners: Sequence[NameCleaner], columns: Sequence[pa.Array]) -> list[pa.Array]:
    """Clean the two ends of links, so that a name in one column is the same name in the other."""
    cleaned = [*map(NameCleaner.spelt, cleaners, columns)]
    for at, (typed, names) in enumerate(zip(columns, cleaned, strict=True)):
        if len(columns) == 2 and names is not typed:
            is_name = pc.and_(pc.is_in(typed, cleaned[1 - at]), pc.not_equal(names, ""))
            cleaned[at] = pc.if_else(is_name, typed, names)
    return [*map(NameCleaner.unprotected, cleaners, cleaned)]


def _is_rounded(number: Decimal) -> bool:
    """
    >>> [_is_rounded(Decimal(text)) for text in ("1e+05", "1.23457e+06", "1.2E+17", "1.50e+01")]
    [False, True, True, False]
    """
    digits = len(number.as_tuple().digits)
    # R writes a round number short. Spreadsheets shorten from 12 digits on, and printf to six.
    is_cut = digits <= number.adjusted() and (digits > 4 or number.adjusted() >= 11)
    return bool(number) and (is_cut or abs(number) >= EXACT_INTEGERS)


def _are_mostly(cells: pa.Array, pattern: str) -> bool:
    """A stray word, such as `Total`, is no matter."""
    return bool(pc.match_substring_regex(cells, pattern).true_count >= 0.9 * len(cells) > 0)


def _is_missing(cells: pa.Array, marks: frozenset[str] = MISSING_NUMBERS) -> pa.Array:
    return pc.is_in(cells, pa.array(marks, cells.type))


def _bytes(column: pa.Array) -> np.ndarray:
    """Return the text of all cells, end to end, without a copy."""
    _, offsets, text = column.buffers()
    if not text:
        return np.empty(0, np.uint8)
    ends = np.frombuffer(offsets, np.int64 if column.type == pa.large_string() else np.int32)
    return np.frombuffer(text, np.uint8)[ends[column.offset] : ends[column.offset + len(column)]]
