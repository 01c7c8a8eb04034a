"""What tables are read for, and which columns that takes.

The ends of links are the columns that the header's words name. Without a header they are the first
two, if only numbers follow. Otherwise the user is asked. Values may cast doubt on a pair of
columns, but they never pick one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from sixhop.base.errors import InputError
from sixhop.tables import words
from sixhop.tables.columns import AS_LISTS, Holds, Preview, Purpose, Values

Pair = tuple[int, int]
MAX_COLUMNS = 400  # Of which every pair of names is compared.
SHORT_CHAIN = 10  # Rows. In a longer table, two columns that count up are an index and an id.
_ARROWS = [{arrow} for arrow in ("->", "-->", "--", "<-", "→")]


def choose_ends(preview: Preview, *, titles: bool = False, shared: bool = True) -> Pair:
    """Return the columns of sources and targets, or ask.

    - `titles`: where a node is given both by id and by name, take the name.
    - `shared`: whether the two ends are of one kind, and so have values in common.
    """
    names = preview.names
    columns = _without_twins(names, preview.usable[:MAX_COLUMNS], titles)
    pair = None
    if len(columns) > 2:
        values = {at: Values(preview.values[at]) for at in columns}
        if words.are_numbered([names[at] for at in columns]):
            pair = _by_custom(values, shared, preview.is_whole)
        else:
            pair = _by_header(names, values)
        if pair is None and preview.values[0]:
            raise _question(preview, values)
    first, second = pair or columns[:2]
    return (second, first) if words.are_reversed(names[first], names[second]) else (first, second)


def _without_twins(names: Sequence[str], columns: list[int], titles: bool) -> list[int]:
    """Of `user_id` and `user_name`, keep one. Names may repeat, except on a wiki."""
    ids = {words.role(names[at]): at for at in columns if not words.is_label(names[at])}
    twins = set()
    for at in columns:
        role = words.role(names[at])
        if role and words.is_label(names[at]) and role in ids:
            twins.add(ids[role] if titles else at)
    return [at for at in columns if at not in twins] if len(columns) - len(twins) > 1 else columns


def _by_header(names: Sequence[str], values: Mapping[int, Values]) -> Pair | None:
    """Take the one pair that is named like ends, or the only two columns that could be."""
    named = words.named_ends({at: names[at] for at in values})
    sure = [(a, b) for a, b in named if words.are_source_and_target(names[a], names[b])]
    if len(sure) == 1:
        return sure[0]
    free = _could_be_ends(names, values)
    named = [
        (a, b)
        for a, b in named
        if a in free and b in free and values[a].holds == values[b].holds
        if not (words.may_be_period(names[a], names[b]) and values[a].are_times)
    ]
    plain = [(a, b) for a, b in named if words.are_plain_ends(names[a], names[b])]
    if len(named := plain or named) == 1:
        others = [at for at in free if at not in named[0] and not words.is_key(names[at])]
        if len(free) > 2 and _are_details(named[0], names, values):
            return None
        return None if others and _is_doubtful(named[0], others, names, values) else named[0]
    kinds = [at for at in free if words.kind_of(names[at]) is not None]
    if len(kinds) == 2 and not named:
        return kinds[0], kinds[1]
    # A true end may have been ruled out, leaving the other beside a row's id or a weight.
    are_ends = len(free) == 2 and _are_alike(values[free[0]], values[free[1]])
    return (free[0], free[1]) if are_ends else None


def _are_details(pair: Pair, names: Sequence[str], values: Mapping[int, Values]) -> bool:
    """Tell whether a pair may describe the row's own id, as in `id,phone_1,phone_2`."""
    titles = [names[at] for at in pair]
    if min(values) in pair or not words.are_numbered(titles) or words.are_plain_ends(*titles):
        return False
    first, second = (values[at].distinct for at in pair)
    return words.is_contact(titles[0]) or 10 * len(first & second) < min(len(first), len(second))


def _is_doubtful(
    pair: Pair, others: list[int], names: Sequence[str], values: Mapping[int, Values]
) -> bool:
    """Tell whether the ends could be among the `others`, though a pair is named like them."""
    first, second = (names[at] for at in pair)
    comes_first = pair[1] < min(others) and not values[pair[0]].are_times
    if words.may_be_period(first, second):  # Or two places, beside the people who are linked.
        return len(others) > 1 and not (comes_first and values[pair[0]].holds == Holds.WORDS)
    # Other columns come in pairs too: `name,phone_1,phone_2` and `a,b,c`.
    is_telling = words.are_plain_ends(first, second) or (comes_first and len(first) > 1)
    return not is_telling or words.list_neighbours(names)


def _by_custom(values: Mapping[int, Values], shared: bool, is_whole: bool) -> Pair | None:
    """Take the first two columns if weights or times follow, none of which could be an end."""
    columns = [at for at in values if values[at].distinct not in _ARROWS]
    if len(columns) < 2:
        return None
    source, target, *rest = (values[at] for at in columns)
    if Holds.MEASURES in (source.holds, target.holds) or any(r.holds == Holds.WORDS for r in rest):
        return None
    integers = [each for each in rest if each.holds == Holds.INTEGERS]
    is_index = source.numbers_rows and len(source.cells) > SHORT_CHAIN
    is_constant = is_whole and len(source.distinct) == 1 < len(source.cells)
    if not integers or source.holds == target.holds == Holds.WORDS:
        is_clear = source.holds == target.holds or not (shared and rest)
    elif is_index or is_constant:
        is_clear = False
    elif shared:
        has_rival = any(_is_rival(each, source, target) for each in integers)
        is_clear = _are_alike(source, target) and not has_rival
    else:
        is_clear = target.are_times or not source.are_times
    return (columns[0], columns[1]) if is_clear else None


def _could_be_ends(names: Sequence[str], values: Mapping[int, Values]) -> list[int]:
    return [
        at
        for at, each in values.items()
        if each.holds != Holds.MEASURES and not words.is_attribute(names[at])
    ]


def _are_alike(*ends: Values) -> bool:
    """Tell whether both or neither are words, row numbers or times."""
    return len({(end.holds, end.numbers_rows, end.are_times) for end in ends}) == 1


def _is_rival(column: Values, source: Values, target: Values) -> bool:
    """Tell whether a column is as varied as an end and about as often holds a node."""
    other, sources, targets = column.distinct, source.distinct, target.distinct
    # The start of a table that is sorted by source shows too few sources to compare.
    if len(other) > 10 * len(targets) and not column.are_times:
        return True
    common = max(len(other & sources), len(other & targets))
    is_varied = 2 * len(other) >= min(len(sources), len(targets))
    return is_varied and common > 1 and 3 * common >= 2 * len(sources & targets)


def _question(preview: Preview, values: Mapping[int, Values]) -> InputError:
    free = _could_be_ends(preview.names, values)

    def unlikeliness(at: int) -> tuple[bool, bool, int]:
        each = values[at]
        return at not in free, each.numbers_rows or each.are_times, -len(each.distinct)

    first, second = sorted(sorted(values, key=unlikeliness)[:2])
    remedy = (
        f"Pick the source and the target with --columns, as in --columns {first + 1},{second + 1}"
    )
    if not preview.has_header or words.list_neighbours(preview.names):
        remedy += f". {AS_LISTS}"
    if preview.by_blanks:
        remedy += ". If names hold blanks, save the table with tabs or commas between them"
    return preview.ask("cannot tell which two columns are the ends of a link", remedy)


def _choose_names(preview: Preview) -> tuple[int, ...]:
    named = [at for at in preview.usable if words.is_node_column(preview.names[at])]
    if named[1:] and Values(preview.values[named[0]]).numbers_rows:  # `id,user_id,reason`
        named = [at for at in named if preview.names[at].casefold() != "id"]
    return words.name_column(preview.names) or (*named, *preview.usable)[:1]


NAMES = Purpose(1, words.name_column, _choose_names, "--columns NAME")
PAIRS = Purpose(2, words.end_columns, choose_ends, "--columns A,B")
LINKS = Purpose(2, words.end_columns, choose_ends, "--columns A,B", is_graph=True)


def of_titles(purpose: Purpose, titles: bool = True, two_mode: bool | None = None) -> Purpose:
    """Return PAIRS or LINKS for a wiki, where a table's titles count and not its page ids."""
    return replace(purpose, choose=partial(choose_ends, titles=titles, shared=not two_mode))
