"""Tell the tables that are not edge lists, though two of their columns would pass for one."""

import re
from collections.abc import Sequence

from sixhop.errors import InputError
from sixhop.importers.tables import words
from sixhop.importers.tables.cells import LIST_SEPARATORS
from sixhop.importers.tables.columns import Preview
from sixhop.importers.tables.sample import Sample
from sixhop.importers.tables.table import Table
from sixhop.importers.tables.text import MARKED
from sixhop.importers.tables.values import Holds, Values

_GLANCE = 2000  # Rows.
_KNOWN_BY_CHANCE = {" ": 0.5, ",": 0.25}  # The share of the parts of names like `Paris, Texas`.
_AS_LISTS = "If each row lists a node and its neighbours, give --adjacency list"
_ANYWAY = "To read two columns as they are, name them with --columns"
# The types of row in Wikimedia's clickstream, of which only the first is a link.
_CLICK_TYPES = {"link", "external", "other", "redlink"}


def refuse_metis(sample: Sample) -> None:
    """METIS has a line of counts, then for each node a line of its neighbours' numbers."""
    first, *below = sample.rows
    if not (1 < len(first.cells) < 5 and all(map(str.isdecimal, first.cells))):
        return
    nodes = float(first.cells[0])
    is_ragged = len({len(row.cells) for row in below}) > 1
    is_named = bool({".graph", ".metis"} & set(sample.path.suffixes))
    if len(below) <= nodes and (
        (is_named and (is_ragged or sample.is_whole)) or (is_ragged and len(below) == nodes > 2)
    ):
        raise InputError(
            f"{sample.path} seems to be in METIS format. Convert it to an edge list, as with "
            f"NetworKit's readGraph and writeGraph. {_AS_LISTS}"
        )


def refuse_halves(sample: Sample) -> None:
    """Brackets that open in one cell and close in the next were one name, such as `(0, 1)`."""
    rows = sample.rows[:_GLANCE]
    split = [row for row in rows if sum(map(_is_unbalanced, row.cells[:4])) > 1]
    if 2 * len(split) > len(rows):
        raise InputError(
            f"{sample.path}, {split[0]} divides into halves of names, such as "
            f"{split[0].cells[0]!r}. Save it with tabs between the names, or give --separator. "
            + _ANYWAY
        )


def refuse_ragged(sample: Sample, table: Table) -> None:
    """Without a header, rows of differing length may be lists, or names split at their blanks."""
    rows = [row for row in sample.rows if not MARKED.match(row.text) and len(row.filled) > 1]
    if table.preview.has_header or not rows:
        return
    rows = rows[-len(table.preview.values[0]) :] if sample.is_whole else rows[len(rows) // 10 :]
    short = min(rows, key=lambda row: len(row.cells))
    if long := next((row for row in rows if any(row.cells[len(short.cells) :])), None):
        raise InputError(
            f"{sample.path} has rows of differing length: {short} and {long}. {_AS_LISTS}. "
            f"If names hold the separator, put quotes around them. {_ANYWAY}"
        )


def refuse_odd_cells(table: Table) -> None:
    """Ask if the columns that were chosen hold something other than one name a cell."""
    preview = table.preview
    sources, targets = ends = [preview.values[at][:_GLANCE] for at in table.columns]
    first, second = map(preview.title, table.columns)
    if any(cells and all(cell.startswith('{"') for cell in cells) for cells in ends):
        raise preview.ask("its cells hold objects", f"Save a name in each cell. {_ANYWAY}")
    named = [name for name in sources if name]
    if sources and sources[0] and 1 < len(set(named)) == len(named) < 0.7 * len(sources):
        raise preview.ask(
            f"{first} is often empty, as if it meant the name above", f"Fill it in. {_ANYWAY}"
        )
    are_headed = named and all(name.endswith(":") or " -> " in name for name in named)
    if are_headed or _holds_lists(sources, targets):
        raise preview.ask(f"{second} seems to hold lists", f"{_AS_LISTS}. {_ANYWAY}")
    if _holds_lists(targets, sources):
        raise preview.ask(f"{first} seems to hold several names", f"Give --separator. {_ANYWAY}")
    measures = [any(cells) and Values(cells).holds == Holds.MEASURES for cells in ends]
    if sum(measures) == 1 and set(sources).isdisjoint(targets):
        title = first if measures[0] else second
        raise preview.ask(f"{title} holds weights, times or flags, and not names", _ANYWAY)
    if not table.options.where:
        _refuse_every_pair(table)


def _refuse_every_pair(table: Table) -> None:
    """A matrix that was stacked or melted has a row for every pair, with 0 where no link is."""
    preview = table.preview
    sources, targets = (preview.values[at] for at in table.columns)
    height, width = len(set(sources)), len(set(targets))
    if (
        min(height, width) < 3
        or len(set(zip(sources, targets, strict=True))) < 0.75 * height * width
    ):
        return
    for at in table.others:
        zeros = sum(cell.lower() in ("0", "0.0", "false") for cell in preview.values[at])
        if len(sources) / 3 < zeros < len(sources):
            raise preview.ask(
                f"it has a row for nearly every pair, and {preview.title(at)} is often 0",
                f"Keep the links with --where, as in --where {_option_name(preview, at)}=1. "
                + _ANYWAY,
            )


def refuse_page_ids(table: Table) -> None:
    preview = table.preview
    if all(
        "id" in words.words(preview.names[at])
        and Values(preview.values[at][:_GLANCE]).holds == Holds.INTEGERS
        for at in table.columns
    ):
        raise preview.ask(
            "--wiki needs titles, and these are ids",
            f"Leave --wiki out, and give the titles with --labels. {_ANYWAY}",
        )


def refuse_other_clicks(table: Table) -> None:
    preview = table.preview
    for at in table.others:
        types = set(preview.values[at])
        if types <= _CLICK_TYPES and ("external" in types or {"link", "other"} <= types):
            raise preview.ask(
                "it is a clickstream, in which only the rows of type link are links",
                f"Keep those with --where {_option_name(preview, at)}=link. "
                "Give --where again for each other type that you want",
            )


def _option_name(preview: Preview, at: int) -> str:
    return preview.names[at] if preview.names[at].isidentifier() else str(at + 1)


def _is_unbalanced(cell: str) -> bool:
    return any(cell.count(opening) != cell.count(closing) for opening, closing in ("()", "[]"))


def _holds_lists(sources: Sequence[str], targets: Sequence[str]) -> bool:
    """Tell whether targets are bracketed or divided as no source is, into numbers or sources."""
    if Values(targets).holds == Holds.INTEGERS and not any(",00" in cell for cell in targets):
        return False
    names = set(sources)
    bracketed = [
        sum(bool(re.fullmatch(r"[\[{].*[\]}]", c)) for c in end) for end in (sources, targets)
    ]
    if 3 * bracketed[1] > len(targets) and not bracketed[0]:
        return True
    for mark in LIST_SEPARATORS:
        lists = [(s, cell) for s, cell in zip(sources, targets, strict=True) if mark in cell]
        if 10 * len(lists) < len(targets) or not lists or any(mark in name for name in names):
            continue
        parts = [(s, part.strip()) for s, cell in lists for part in cell.split(mark)]
        # A member of lists comes first in one and later in another, as `Texas` does not.
        firsts = {cell.split(mark)[0] for cell in targets if mark != " "}
        members = firsts & {part.strip() for _, cell in lists for part in cell.split(mark)[1:]}
        known = sum(p.isdecimal() or p in members or (p in names and p != s) for s, p in parts)
        if known > len(parts) * _KNOWN_BY_CHANCE.get(mark, 0.1):
            return True
    return False
