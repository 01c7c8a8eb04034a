"""What a caller wants from a table, and which columns hold it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sixhop.errors import InputError


@dataclass(frozen=True)
class TableOptions:
    """What the user says about a table. What is left out is taken from its content."""

    columns: Sequence[str | int] = ()  # Header names in any letter case, or numbers from 1.
    encoding: str = "utf-8"
    separator: str | None = None
    header: bool | None = None

    @property
    def column_names(self) -> set[str]:
        names = (str(column).strip().casefold() for column in self.columns)
        return {name for name in names if not name.isdecimal()}


# Words that say what a column holds, and not which end of a link it is.
LABEL_WORDS = ("label", "name", "title")
ID_WORDS = frozenset({"id", "node", "vertex"})
NODE_WORDS = ID_WORDS.union(
    LABEL_WORDS,
    ["actor", "article", "author", "friend", "link", "member", "page", "person", "user"],
)
# The surest first: `start` and `end` may be dates in a table that also has `from` and `to`.
END_WORDS = (
    ({"source", "src", "from"}, {"target", "tgt", "dst", "dest", "destination", "to"}),
    ({"sender"}, {"receiver", "recipient"}),
    ({"follower"}, {"followed", "followee", "following"}),
    ({"citing"}, {"cited"}),
    ({"1"}, {"2"}),
    ({"a"}, {"b"}),
    ({"start", "origin"}, {"end", "goal", "target", "dest", "destination"}),
    ({"parent"}, {"child"}),
)


def words(name: str) -> list[str]:
    """
    >>> words("FromNodeId"), words("id_1")
    (['from', 'node', 'id'], ['id', '1'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def link_columns(names: Sequence[str]) -> tuple[int, ...]:
    """Find the columns named like the two ends of a link, if there are both.

    >>> link_columns(["weight", "ToNodeId", "FromNodeId"]), link_columns(["a", "b"])
    ((2, 1), ())
    """
    roles = [
        " ".join(word for word in words(name) if word not in NODE_WORDS)
        if len("".join(words(name))) > 1
        else ""
        for name in names
    ]
    for ends in END_WORDS:
        sources, targets = ([at for at, role in enumerate(roles) if role in end] for end in ends)
        if sources and targets:
            return sources[0], targets[0]
    return ()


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


def are_column_names(cells: Sequence[str]) -> bool:
    """Tell whether a row is made of words that headers use."""
    split = [words(cell) for cell in cells if cell]
    return bool(link_columns(cells)) or all(
        parts and (parts[-1] == "id" or NODE_WORDS.issuperset(parts)) for parts in split
    )


@dataclass(frozen=True)
class Purpose:
    """What a table is read for."""

    count: int
    by_name: Callable[[Sequence[str]], tuple[int, ...]]
    option: str  # How the user picks other columns.
    is_graph: bool = False  # Its names recur, and a line of counts may come first.


NAMES = Purpose(1, name_column, "--columns NAME")
PAIRS = Purpose(2, link_columns, "--columns A,B")
LINKS = Purpose(2, link_columns, "--columns A,B", is_graph=True)
LABELS = Purpose(2, label_columns, "--label-columns ID,LABEL")


def pick_columns(
    path: Path, names: Sequence[str], usable: Sequence[int], purpose: Purpose, options: TableOptions
) -> tuple[int, ...]:
    """Take the columns that the user chose, else those with telling names, else the first usable.

    `names` has one entry for each column of the table: "" where it has no name.
    """
    if options.columns:
        picked = tuple(_find(path, names, str(column), purpose) for column in options.columns)
        if not len(picked) == len(set(picked)) == purpose.count:
            raise InputError(
                f"{path}: choose {purpose.count} different column(s), as in {purpose.option}"
            )
        return picked
    picked = purpose.by_name(names) or tuple(usable[: purpose.count])
    if len(picked) < purpose.count:
        raise InputError(
            f"{path} has {len(picked)} column(s) of names, and {purpose.count} are needed. "
            "If its cells are divided by something unusual, name that with --separator"
        )
    return picked


def _find(path: Path, names: Sequence[str], column: str, purpose: Purpose) -> int:
    column = column.strip()
    known = [name.strip().casefold() for name in names]
    for position in range(len(names)):
        if column == str(position + 1):
            return position
    if column and column.casefold() in known:
        return names.index(column) if column in names else known.index(column.casefold())
    listed = f": {', '.join(names)}" if any(names) else ""
    raise InputError(
        f"{path} has no column {column!r}. Give {purpose.option} by name or by number, "
        f"from its {len(names)} column(s){listed}"
    )
