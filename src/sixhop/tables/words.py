"""What the names of columns say about them."""

import re
from collections.abc import Mapping, Sequence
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
        *["text", "body", "note", "description"],
    ]
)
_SYNONYMS = {"src": "source"} | dict.fromkeys(["tgt", "dst", "dest", "destination"], "target")
_FOLLOWED = {"followed", "followee", "following"}
_Ends = Sequence[tuple[set[str], set[str]]]
# The words for a source, and for its target.
_DIRECTED = (
    ({"source", "from"}, {"target", "to"}),
    ({"start", "origin"}, {"end", "goal", "target"}),
    ({"sender"}, {"receiver", "recipient"}),
    ({"follower"}, _FOLLOWED),
    ({"citing"}, {"cited"}),
    ({"caller"}, {"callee"}),
    ({"ego"}, {"alter"}),
    ({"subject"}, {"object"}),
)
# These name two ends too, but do not say which is the source.
_PAIRED = (
    *(({first}, {second}) for first, second in ("01", "12", "ab", "uv")),
    ({"parent"}, {"child"}),
    ({"mentor"}, {"mentee"}),
    ({"head"}, {"tail"}),
)
_END_WORDS = frozenset().union(*(first | second for first, second in _DIRECTED + _PAIRED))
_NEIGHBOURS = _FOLLOWED | {"friend", "contact", "neighbor", "neighbour"}
# What one person is to another, or one row to another.
_RELATIONS = _NEIGHBOURS.union(
    ["follower", "parent", "manager", "boss", "mgr", "supervisor", "mentor", "referrer", "reply"]
)
_PLACES = frozenset("012ab")
_MAX_COMPARED = 40  # Cells of a row.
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
_BEFORE_ID = NODE_WORDS.union(_END_WORDS, _RELATIONS, _SYNONYMS, *KINDS) - set("abuv")
# As R, Spark, logs of games and surveys number their columns.
_UNNAMED = re.compile(r"(?:V|X|Var|_c|(?i:step|click|hop|choice)[ _]?)\d\d?")
_INDEX = re.compile(r"Unnamed: 0(?:\.\d+)?|__index_level_\d+__|index|level_0|\.\.\.1")
# Neo4j's and Neptune's headers: `dist:int`, `tags:string[]`, `~from`, `:START_ID(Actor)`.
_TYPED = re.compile(
    r"~(?P<own>id|from|to|label)|(?P<name>.*?):(?P<type>(?:start_|end_)?id|label|type|ignore|"
    r"bool(?:ean)?|byte|short|int|long|float|double|char|string|point|duration|"
    r"(?:local)?(?:date|time|datetime))(?:\((?P<space>[^()]*)\))?(?:\[\])?(?:\{.*\})?",
    re.IGNORECASE,
)
_ROLES = {"start_id": "source id", "end_id": "target id", "from": "source", "to": "target"}
_ROLES |= dict.fromkeys(["label", "type"], "type")  # A node's label is its kind, not its name.
_TELLING = ("id", "date", "datetime")
_CONTACT_WORDS = frozenset(["phone", "tel", "mobile", "email", "mail", "address"])
_TIME_WORDS = frozenset(
    [
        *["time", "timestamp", "ts", "date", "datetime", "when", "since", "until", "at"],
        *["created", "updated", "modified", "seen", "born", "birthday", "joined"],
        *["epoch", "unix", "unixtime", "utc", "started", "ended"],
    ]
)
_DAY_WORDS = frozenset(["date", "datetime", "born", "birthday", "created", "updated", "joined"])
_MAYBE_TIME_WORDS = frozenset(["start", "end", "first", "last", "sent", "received", "day", "t"])
_NOT_TIME_WORDS = frozenset(
    ["id", "duration", "elapsed", "latency", "amount", "price", "count", "bytes", "size", "phone"]
)


def plain_name(name: str) -> str:
    """Return a header without its type.

    >>> [*map(plain_name, ["dist:int", "~label", ":TYPE", ":END_ID(Film)", "a:b"])]
    ['dist', 'label', 'type', 'Film', 'a:b']
    """
    if not (typed := _TYPED.fullmatch(name)):
        return name
    return typed["own"] or typed["name"] or typed["space"] or typed["type"].lower()


def declared_type(name: str) -> str:
    """
    >>> [*map(declared_type, ["dist:Int", "~label", ":END_ID(Film)", "dist"])]
    ['int', 'label', 'end_id', '']
    """
    return (typed["own"] or typed["type"]).lower() if (typed := _TYPED.fullmatch(name)) else ""


def id_space(name: str) -> str:
    """Return the kind of node that a database says a column's ids count.

    >>> id_space(":START_ID(Actor)"), id_space("Person.id"), id_space("Source.id")
    ('Actor', 'Person', '')
    """
    if typed := _TYPED.fullmatch(name):
        return (typed["space"] or "") if declared_type(name).endswith("id") else ""
    space = match[1] if (match := re.fullmatch(r"([A-Z][A-Za-z]+)\.id(?:\.\d)?", name)) else ""
    return space if _thing(space) else ""


def is_kind(name: str) -> bool:
    return declared_type(name) == "label"


def is_contact(name: str) -> bool:
    return not _CONTACT_WORDS.isdisjoint(words(name))


def is_day(name: str) -> bool:
    """Tell a date from a `time`, which may be a few thousand seconds."""
    return is_time(name, surely=True) and not _DAY_WORDS.isdisjoint(words(name))


def is_time(name: str, *, surely: bool = False) -> bool:
    """
    >>> is_time("creationDate"), is_time("sent_at"), is_time("miles"), is_time("amount_sent")
    (True, True, False, False)
    """
    said = words(name)
    telling = _TIME_WORDS if surely else _TIME_WORDS | _MAYBE_TIME_WORDS
    return not telling.isdisjoint(said) and _NOT_TIME_WORDS.isdisjoint(said)


def words(name: str) -> list[str]:
    """
    >>> words("FromNodeId"), words("id_1")
    (['from', 'node', 'id'], ['id', '1'])
    >>> words(":END_ID(Film)"), words("~label"), words("born:date"), words("code:string")
    (['target', 'id'], ['type'], ['born', 'date'], ['code'])
    """
    if typed := _TYPED.fullmatch(name):
        declared = declared_type(name)
        name = _ROLES.get(declared) or f"{typed['name'] or ''} {declared * (declared in _TELLING)}"
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def role(name: str) -> tuple[str, ...]:
    """Return what a column is about, be it by id or by name.

    >>> role("page_id_from") == role("page_title_from") == ("page", "from")
    True
    """
    return tuple(word for word in _said(name) if word not in ID_WORDS and word not in LABEL_WORDS)


def _said(name: str) -> list[str]:
    """Return the words with one spelling for each end. `srcid` is `source` and `id`."""
    said = []
    for word in words(name):
        stem = word.removesuffix("id")
        said += [stem, "id"] if stem != word and stem in _BEFORE_ID else [word]
    return [_SYNONYMS.get(word, word) for word in said]


def is_label(name: str) -> bool:
    return not set(words(name)).isdisjoint(LABEL_WORDS)


def same_thing(name: str, other: str) -> bool:
    """
    >>> same_thing("movies.csv", "film_id"), same_thing("id", "film_id")
    (True, False)
    """
    stems = [{word.removesuffix("s") for word in role(each)} for each in (name, other)]
    return bool(stems[0] & stems[1]) or (kind_of(name) == kind_of(other) is not None)


def is_index(name: str) -> bool:
    return bool(_INDEX.fullmatch(name))


def is_key(name: str) -> bool:
    """Tell whether a column is the row's own id or label."""
    return {*words(name)} <= ID_WORDS | {"label"}


def is_attribute(name: str) -> bool:
    return not ATTRIBUTE_WORDS.isdisjoint(words(name)) and "id" not in words(name)


def kind_of(name: str) -> int | None:
    """Return the place in KINDS of the thing that a column is named for."""
    stems = {word.removesuffix("s") for word in _said(name)}
    kinds = [at for at, kind in enumerate(KINDS) if stems & kind]
    return kinds[0] if len(kinds) == 1 else None


def named_ends(names: Mapping[int, str]) -> list[tuple[int, int]]:
    """Return the pairs of columns that are named like the two ends of a link, in file order.

    >>> named_ends(dict(enumerate(["dst_ip", "src_ip", "id", "user_id", "friend_id"])))
    [(0, 1), (3, 4)]
    """
    said = {at: set(_said(name)) for at, name in names.items()}
    people = {at for at, name in names.items() if len(role(name)) == 1 and kind_of(name) == 0}
    relations = {at for at, name in names.items() if _is_relation(name) and len(role(name)) < 3}
    relations = {at for at in relations if kind_of(names[at]) == 0 or not _thing(names[at])}
    return [
        (a, b)
        for a, b in combinations(names, 2)
        if _are_ends(said[a] - said[b], said[b] - said[a])
        or _are_ends(said[b] - said[a], said[a] - said[b])
        or ({a, b} <= people and role(names[a]) == role(names[b]))
        or (a in people and b in relations)
        or (b in people and a in relations)
    ]


def _are_ends(first: set[str], second: set[str], ends: _Ends = _DIRECTED + _PAIRED) -> bool:
    first, second = first - NODE_WORDS, second - NODE_WORDS
    return bool(first and second) and any(
        first <= sources and second <= targets for sources, targets in ends
    )


def are_source_and_target(*names: str) -> bool:
    said = [set(_said(name)) - NODE_WORDS for name in names]
    return {"source"} in said and {"target"} in said


def are_plain_ends(*names: str) -> bool:
    """Tell whether two named ends say nothing else, as `phone_1,phone_2` do."""
    are_people = all(kind_of(name) == 0 or _is_relation(name) for name in names)
    return are_people or bool(end_columns(names))


def may_be_period(*names: str) -> bool:
    """Tell whether two named ends could as well bound a time or a journey."""
    return all(len(words(name)) == 1 for name in names) and any(
        words(name)[0] in ("from", "start", "origin") for name in names
    )


def are_reversed(first: str, second: str) -> bool:
    """Tell whether the words say that the first of two columns is the target.

    >>> are_reversed("to", "from"), are_reversed("friend", "user"), are_reversed("child", "parent")
    (True, True, False)
    """
    one, other = set(_said(first)), set(_said(second))
    targets = {"target", "to"} | (_NEIGHBOURS if are_one_kind(first, second) else _FOLLOWED)
    is_target = bool(one & targets) and not other & targets and not one & {"source", "from"}
    return is_target or _are_ends(other - one, one - other, _DIRECTED)


def are_one_kind(first: str, second: str) -> bool:
    """Tell whether the names of two columns show that an id means the same in both.

    >>> are_one_kind("employee_id", "manager_id"), are_one_kind("department_id", "manager_id")
    (True, False)
    """
    if id_space(first) and id_space(second):
        return id_space(first) == id_space(second)
    one, other = _thing(first), _thing(second)
    if one == other or (one and other):
        return one == other
    thing, bare = (first, second) if one else (second, first)
    says_end = [not (_END_WORDS | _RELATIONS).isdisjoint(role(name)) for name in (bare, thing)]
    return says_end[0] and (says_end[1] or kind_of(thing) == 0)


def _thing(name: str) -> set[str]:
    """Return the words that say what kind of node a column holds, and not which end it is."""
    said = {word for word in role(name) if not word.isdecimal()}
    said -= _END_WORDS | _RELATIONS | {"other"}
    return {word for word in said if len(word) > 1 and word.removesuffix("s") not in _RELATIONS}


def _is_relation(name: str) -> bool:
    return not _RELATIONS.isdisjoint(_said(name))


def are_numbered(names: Sequence[str]) -> bool:
    """Tell whether names are missing or differ only in their numbers, as `V1,V2,V3` do."""
    return len({re.sub(r"\d+", "", name) for name in names}) == 1


def list_neighbours(names: Sequence[str]) -> bool:
    """
    >>> list_neighbours(["id", "friend_1", "friend_2"]), list_neighbours(["user_1", "user_2"])
    (True, False)
    """
    targets = _NEIGHBOURS | {"target", "to"}
    return sum(bool(said & targets and said & _PLACES) for said in map(set, map(_said, names))) > 1


def end_columns(names: Sequence[str]) -> tuple[int, ...]:
    """Find two columns that only a header would call so. `Apollo 1,Apollo 2` may be a link.

    >>> end_columns(["weight", "ToNodeId", "FromNodeId"]), end_columns(["a", "b"])
    ((2, 1), ())
    """
    rest = [set(_said(name)) - NODE_WORDS for name in names]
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
    said = [set(_said(cell)) for cell in filled[:_MAX_COMPARED]]
    are_ends = any(_are_ends(a - b, b - a, _DIRECTED[:1]) for a, b in permutations(said, 2))
    # Beside two telling names, the other columns may be called anything.
    is_typed = any(declared_type(cell) == "id" for cell in filled)
    return are_ends or is_typed or bool(end_columns(cells)) or len(known) >= min(2, len(filled))
