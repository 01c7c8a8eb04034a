"""Tell the tables that are not edge lists, though two of their columns would pass for one."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from sixhop.base.errors import InputError
from sixhop.tables import words
from sixhop.tables.cells import LIST_SEPARATORS
from sixhop.tables.columns import AS_LISTS, Holds, Values
from sixhop.tables.sample import Sample
from sixhop.tables.table import Table
from sixhop.tables.text import MARKED, Row

_GLANCE = 2000  # Rows.
_KNOWN_BY_CHANCE = {" ": 0.5, ",": 0.25}  # The share of the parts of names like `Paris, Texas`.
_ANYWAY = "To read two columns as they are, name them with --columns"
# The types of row in Wikimedia's clickstream, of which only the first is a link.
_CLICK_TYPES = {"link", "external", "other", "redlink"}
Doubt = tuple[str, str]  # The problem, and what settles it.


def check_rows(sample: Sample) -> None:
    """Refuse the texts in which there are no columns to choose."""
    if _is_metis(sample):
        raise InputError(
            f"{sample.path} seems to be in METIS format. Convert it to an edge list, as with "
            f"NetworKit's readGraph and writeGraph. {AS_LISTS}"
        )
    if _is_sif(sample):
        raise InputError(
            f"{sample.path} seems to be SIF, with a type after each source. If so, end its name "
            "in .sif. If that word is a neighbour like the others, give --adjacency list"
        )
    # Brackets that open in one cell and close in the next were one name, such as `(0, 1)`.
    rows = sample.rows[:_GLANCE]
    split = [row for row in rows if sum(map(_is_unbalanced, row.cells[:4])) > 1]
    if 2 * len(split) > len(rows):
        raise InputError(
            f"{sample.path}, {split[0]} divides into halves of names, such as "
            f"{split[0].cells[0]!r}. Save it with tabs between the names, or give --separator. "
            + _ANYWAY
        )


def check_table(table: Table, rows: Sequence[Row], titles: bool) -> None:
    """Ask if the columns that were chosen may not be links. `rows` are the first of a text."""
    options = table.options
    doubts = _of_ends(table, rows, titles) if not options.columns else ()
    for problem, remedy in chain(doubts, _of_others(table) if not options.where else ()):
        raise table.preview.ask(problem, remedy)


def may_be_two_kinds(table: Table) -> bool:
    """Tell whether a name that is in both of the columns taken could mean two things."""
    names = [table.preview.names[at] for at in table.columns]
    kinds, spaces = {*map(words.kind_of, names)} - {None}, {*map(words.id_space, names)} - {""}
    if 2 in (len(kinds), len(spaces)):
        return True
    if words.are_one_kind(*names):
        return False
    sources, targets = ends = [table.preview.values[at] for at in table.columns]
    share_one = any(map(str.isdecimal, {*sources} & {*targets}))
    return share_one or all(Values(cells[:_GLANCE]).holds == Holds.INTEGERS for cells in ends)


def _of_ends(table: Table, rows: Sequence[Row], titles: bool) -> Iterator[Doubt]:
    preview = table.preview
    sources, targets = ends = [preview.values[at][:_GLANCE] for at in table.columns]
    first, second = map(preview.title, table.columns)
    # Without a header, rows of differing length may be lists, or names split at their blanks.
    rows = [row for row in rows if not MARKED.match(row.text) and len(row.filled) > 1]
    if rows and not preview.has_header:
        rows = rows[-len(preview.values[0]) :] if preview.is_whole else rows[len(rows) // 10 :]
        short = min(rows, key=lambda row: len(row.cells))
        if long := next((row for row in rows if any(row.cells[len(short.cells) :])), None):
            remedy = f"{AS_LISTS}. If names hold the separator, put quotes around them. {_ANYWAY}"
            yield f"it has rows of differing length: {short} and {long}", remedy
    if any(cells and all(cell.startswith('{"') for cell in cells) for cells in ends):
        yield "its cells hold objects", f"Save a name in each cell. {_ANYWAY}"
    named = [name for name in sources if name]
    if sources and sources[0] and 1 < len(set(named)) == len(named) < 0.7 * len(sources):
        yield f"{first} is often empty, as if it meant the name above", f"Fill it in. {_ANYWAY}"
    are_headed = named and all(name.endswith(":") or " -> " in name for name in named)
    if are_headed or _holds_lists(sources, targets):
        yield f"{second} seems to hold lists", f"{AS_LISTS}. {_ANYWAY}"
    if _holds_lists(targets, sources):
        yield f"{first} seems to hold several names", f"Give --separator. {_ANYWAY}"
    if 0 in table.others and words.list_neighbours([first, second]):
        yield f"{first} and {second} may both be neighbours of a row", f"{AS_LISTS}. {_ANYWAY}"
    if any(set(preview.values[at]) == {"<-"} for at in table.others):
        yield "its arrows point to the left", "Name the source and the target with --columns"
    holds = [any(cells) and Values(cells).holds for cells in ends]
    if holds.count(Holds.MEASURES) == 1 and set(sources).isdisjoint(targets):
        title = first if holds[0] == Holds.MEASURES else second
        yield f"{title} holds weights, times or flags, and not names", _ANYWAY
    are_ids = all("id" in words.words(title) for title in (first, second))
    if titles and are_ids and holds.count(Holds.INTEGERS) == 2:
        remedy = f"Leave --wiki out, and give the titles with --labels. {_ANYWAY}"
        yield "--wiki needs titles, and these are ids", remedy


def _of_others(table: Table) -> Iterator[Doubt]:
    """Find a column which says that only some rows are links."""
    preview = table.preview
    sources, targets = (preview.values[at] for at in table.columns)
    height, width = len(set(sources)), len(set(targets))
    # A matrix that was stacked or melted has a row for every pair, with 0 where no link is.
    is_stacked = min(height, width) > 2 and not table.options.columns
    is_stacked &= len({*zip(sources, targets, strict=True)}) >= 0.75 * height * width
    for at in table.others:
        cells, types = preview.values[at], set(preview.values[at])
        name = preview.names[at] if preview.names[at].isidentifier() else at + 1
        zeros = is_stacked and sum(cell.lower() in ("0", "0.0", "false") for cell in cells)
        if len(cells) / 3 < zeros < len(cells):
            problem = f"it has a row for nearly every pair, and {preview.title(at)} is often 0"
            yield problem, f"Keep the links with --where, as in --where {name}=1. {_ANYWAY}"
        if types <= _CLICK_TYPES and ("external" in types or {"link", "other"} <= types):
            problem = "it is a clickstream, in which only the rows of type link are links"
            yield problem, f"Keep those with --where {name}=link. Repeat it for other types"


def _is_metis(sample: Sample) -> bool:
    """METIS has a line of counts, then for each node a line of its neighbours' numbers."""
    first, *below = sample.rows
    if not (1 < len(first.cells) < 5 and all(map(str.isdecimal, first.cells))):
        return False
    nodes = float(first.cells[0])
    is_ragged = len({len(row.cells) for row in below}) > 1
    is_named = bool({".graph", ".metis"} & set(sample.path.suffixes))
    return len(below) <= nodes and (
        (is_named and (is_ragged or sample.is_whole)) or (is_ragged and len(below) == nodes > 2)
    )


def _is_sif(sample: Sample) -> bool:
    """SIF has a node alone, or with one of a few types and any number of targets."""
    rows = [row.filled for row in sample.rows[:_GLANCE]]
    widths, types = {*map(len, rows)}, [row[1] for row in rows if row[1:]]
    return (
        sample.dialect.separator.isspace()
        and 3 in widths
        and 2 not in widths
        and len(widths) > 1
        and 2 * len({*types}) <= len(types)
        and all(word[0].isalpha() for word in types)
        and {*types}.isdisjoint(name for row in rows for name in [row[0], *row[2:]])
    )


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
        firsts = {cell.split(mark)[0] for _, cell in lists if mark != " "}
        members = firsts & {part.strip() for _, cell in lists for part in cell.split(mark)[1:]}
        known = sum(p.isdecimal() or p in members or (p in names and p != s) for s, p in parts)
        if known > len(parts) * _KNOWN_BY_CHANCE.get(mark, 0.1):
            return True
    return False
