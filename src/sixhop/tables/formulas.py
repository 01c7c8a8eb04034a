"""Keep a spreadsheet from running a name as a formula, and get the name back.

A cell that starts with one of `= + - @` is written behind an apostrophe, which spreadsheets take to
mean "text". So is one that would read as a comment, and one that already has apostrophes there,
which makes the change reversible.
"""

import pyarrow as pa
import pyarrow.compute as pc

_FORMULA = r"'*(?:[=+\-@\t\r]|[#%](?:[#%\s]|$))"
_NEGATIVE_NUMBER = r"^-[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?$"


def protect(cells: pa.Array) -> pa.Array:
    """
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
