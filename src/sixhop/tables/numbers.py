"""Read numbers as programs and people write them. What is no number becomes null, or raises."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from sixhop.store.info import EXACT_INTEGERS
from sixhop.tables.cells import as_text, is_text


def plain(cells: pa.Array) -> pa.Array:
    """`007` is a code, and a float would round a long id."""
    numbers = cells.cast(pa.float64())
    if not is_text(cells.type):
        return numbers
    odd = pc.or_(pc.starts_with(cells, "0"), pc.greater(pc.abs(numbers), EXACT_INTEGERS - 1.0))
    codes = pc.match_substring_regex(cells.filter(odd), r"^(?:0\d+|-?\d{16,})$")
    if not codes.true_count:
        return numbers
    without_codes = pc.if_else(codes, None, numbers.filter(odd))
    return pc.replace_with_mask(numbers, odd.fill_null(False), without_codes)


def marked(cells: pa.Array, *, point: str, group: str) -> pa.Array:
    """Read `1,234.5` or `1.234,5`. Blanks and apostrophes may divide the thousands too."""
    cells, groups = as_text(cells), f"[{group}' \u2019\u00a0\u202f]"
    whole = rf"(?:0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(?:{groups}\d{{3}}){{1,4}})"
    fraction = rf"{re.escape(point)}\d+"
    finite = rf"(?:{whole}(?:{fraction})?|{fraction})(?:[eE][-+]?\d+)?"
    is_number = pc.match_substring_regex(cells, f"^[-+]?(?:{finite}|(?i:inf|infinity))$")
    cells = pc.replace_substring_regex(pc.if_else(is_number, cells, None), groups, "")
    return pc.replace_substring(cells, point, ".").cast(pa.float64())


def may_group_by_points(cells: pa.Array) -> bool:
    """A program that writes 1.5 as `1.500` would not write 850 as `850`."""
    signs = r"^-?\d+$", r"^-?[1-9]\d{0,2}\.\d\d0$"
    return is_text(cells.type) and all(
        pc.match_substring_regex(cells, sign).true_count for sign in signs
    )
