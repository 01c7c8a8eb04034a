"""What the names of columns say about them."""

import re
from collections.abc import Sequence
from itertools import combinations, permutations

# Words that say what a column holds, and not which end of a link it is.
LABEL_WORDS = ("label", "name", "title")
ID_WORDS = frozenset({"id", "ids", "node", "vertex", "key", "uid", "uuid"})
PEOPLE = frozenset({"user", "friend", "person", "member", "contact", "account", "neighbor"})
NODE_WORDS = ID_WORDS.union(
    LABEL_WORDS, PEOPLE, ["actor", "article", "author", "link", "page", "column", "col"]
)
# Columns that describe a link.
ATTRIBUTE_WORDS = frozenset(
    [
        *["weight", "count", "score", "rating", "amount", "cost", "distance", "length", "value"],
        *["time", "timestamp", "date", "year", "created", "updated", "since", "duration", "age"],
        *["type", "kind", "status", "relation", "sign", "lat", "lon", "lng", "port"],
    ]
)
SURE_ENDS = ({"source", "src"}, {"target", "tgt", "dst", "dest", "destination"})
FOLLOWED = {"followed", "followee", "following"}
# The column that has one of these is the target, whatever the other is called.
TARGET_WORDS = SURE_ENDS[1] | FOLLOWED | {"to", "friend", "contact", "neighbor"}
# Beside a row's id, a column of these may point to another row, or only describe this one.
POINTER_WORDS = frozenset({"parent", "manager", "boss", "mgr", "supervisor", "reply", "referrer"})
PLACE_WORDS = frozenset("012ab")  # Other columns are numbered too: `address_1`, `address_2`.
PERIOD_WORDS = frozenset({"from", "to", "start", "end"})  # They may just as well bound a period.
END_WORDS = (
    (SURE_ENDS[0] | {"from"}, SURE_ENDS[1] | {"to"}),
    ({"sender"}, {"receiver", "recipient"}),
    ({"follower"}, FOLLOWED),
    ({"citing"}, {"cited"}),
    ({"caller"}, {"callee"}),
    ({"ego"}, {"alter"}),
    ({"0"}, {"1"}),
    ({"1"}, {"2"}),
    ({"a"}, {"b"}),
    ({"u"}, {"v"}),
    ({"start", "origin"}, {"end", "goal", "target", "dest", "destination"}),
    ({"parent"}, {"child"}),
    ({"head", "subject"}, {"tail", "object"}),
)
# Columns named for two of these hold two kinds of node. The user docs list them.
KINDS = (
    PEOPLE | {"people", "actor", "author", "customer", "student", "employee", "player", "director"},
    {"film", "movie"},
    {"paper", "book", "publication"},
    {"item", "product"},
    {"group", "team", "club", "company", "organization", "board"},
    {"event", "course"},
    {"song", "track", "album"},
    {"project", "repo"},
    {"tag", "category"},
)
# As R, Spark, logs of games and surveys number their columns.
_UNNAMED = re.compile(r"(?:V|X|Var|_c|(?i:step|click|hop|choice)[ _]?)\d\d?")
_INDEX = re.compile(r"Unnamed: 0(?:\.\d+)?|__index_level_\d+__|index|level_0|\.\.\.1")


def words(name: str) -> list[str]:
    """
    >>> words("FromNodeId"), words("id_1")
    (['from', 'node', 'id'], ['id', '1'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def role(name: str) -> tuple[str, ...]:
    """Return what a column is about, be it by id or by name.

    >>> role("page_id_from") == role("page_title_from") == ("page", "from")
    True
    """
    return tuple(word for word in words(name) if word not in ID_WORDS and word not in LABEL_WORDS)


def is_label(name: str) -> bool:
    return not set(words(name)).isdisjoint(LABEL_WORDS)


def label_rank(name: str) -> tuple[int, int]:
    """Order the columns that `is_label` accepts: `name` comes before `first_name`."""
    parts = words(name)
    return len(parts), min(LABEL_WORDS.index(word) for word in parts if word in LABEL_WORDS)


def same_thing(name: str, other: str) -> bool:
    """
    >>> same_thing("movies.csv", "film_id"), same_thing("id", "film_id")
    (True, False)
    """
    stems = [{word.removesuffix("s") for word in role(each)} for each in (name, other)]
    return bool(stems[0] & stems[1]) or (kind_of(name) == kind_of(other) is not None)


def is_index(name: str) -> bool:
    return bool(_INDEX.fullmatch(name))


def is_attribute(name: str) -> bool:
    return not ATTRIBUTE_WORDS.isdisjoint(words(name)) and "id" not in words(name)


def kind_of(name: str) -> int | None:
    """Return the place in KINDS of the thing that a column is named for."""
    stems = {word.removesuffix("id").removesuffix("s") for word in words(name)}
    kinds = [at for at, kind in enumerate(KINDS) if stems & kind]
    return kinds[0] if len(kinds) == 1 else None


def named_ends(names: Sequence[str]) -> list[tuple[int, int]]:
    """Return the pairs of columns that are named like the two ends of a link.

    >>> named_ends(["dst_ip", "src_ip", "id", "user_id", "friend_id"])
    [(1, 0), (3, 4)]
    """
    split = [set(words(name)) for name in names]
    pairs = [
        (first, second)
        for first, second in permutations(range(len(names)), 2)
        if _are_ends(split[first] - split[second], split[second] - split[first])
    ]
    people = [at for at, name in enumerate(names) if role(name) and PEOPLE.issuperset(role(name))]
    return [*pairs, *combinations(people, 2)]


def list_neighbours(names: Sequence[str]) -> bool:
    """
    >>> list_neighbours(["id", "friend_1", "friend_2"]), list_neighbours(["user_1", "user_2"])
    (True, False)
    """
    split = [set(words(name)) for name in names]
    return sum(bool(each & TARGET_WORDS and each & PLACE_WORDS) for each in split) > 1


def are_source_and_target(*names: str) -> bool:
    roles = [set(words(name)) - NODE_WORDS for name in names]
    return all(each and each <= end for each, end in zip(roles, SURE_ENDS, strict=True))


def _are_ends(first: set[str], second: set[str]) -> bool:
    first, second = first - NODE_WORDS, second - NODE_WORDS
    return bool(first and second) and any(
        first <= sources and second <= targets for sources, targets in END_WORDS
    )


def link_columns(names: Sequence[str]) -> tuple[int, ...]:
    """Find two columns that only a header would call so. `Apollo 1,Apollo 2` may be a link.

    >>> link_columns(["weight", "ToNodeId", "FromNodeId"]), link_columns(["a", "b"])
    ((2, 1), ())
    """
    rest = [set(words(name)) - NODE_WORDS for name in names]
    if len(names) > 1 and {"u", "v"} <= set(names):
        return names.index("u"), names.index("v")
    bare = [
        at for at in range(len(names)) if len(rest[at]) == 1 and len("".join(words(names[at]))) > 1
    ]
    return next(((a, b) for a, b in permutations(bare, 2) if _are_ends(rest[a], rest[b])), ())


def label_columns(names: Sequence[str]) -> tuple[int, ...]:
    """Find the id and the name-like column.

    >>> label_columns(["id", "facebook_id", "page_name", "page_type"])
    (0, 2)
    """
    split = {at: set(words(name)) for at, name in enumerate(names) if words(name)}
    ids = [at for at in split if split[at] <= ID_WORDS]
    ids += [at for at in split if "id" in split[at]]
    ids += split
    labels = [at for word in LABEL_WORDS for at in split if word in split[at] and at != ids[0]]
    return (ids[0], labels[0]) if labels else ()


def name_column(names: Sequence[str]) -> tuple[int, ...]:
    return tuple(at for at, name in enumerate(names) if name.casefold() in LABEL_WORDS)[:1]


def is_node_column(name: str) -> bool:
    parts = words(name)
    is_kind = len(parts) == 1 and name.islower() and kind_of(name) is not None
    return bool(parts) and (
        is_kind or parts[-1] == "id" or name.endswith("_name") or NODE_WORDS.issuperset(parts)
    )


def are_column_names(cells: Sequence[str]) -> bool:
    """Tell whether a row is made of words that headers use."""
    filled = [cell for cell in cells if cell]
    known = [c for c in filled if is_node_column(c) or is_index(c) or _UNNAMED.fullmatch(c)]
    # Beside two telling names, the other columns may be called anything.
    return bool(link_columns(cells)) or len(known) >= min(2, len(filled))
