"""Which columns are kept with links, and what they are called."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from sixhop.base.errors import InputError
from sixhop.store.info import ROWS
from sixhop.tables.words import plain_name

OPTION = "--link-columns A,B"
ALL = "all"
_RESERVED = (ROWS, "source", "target")  # `--strength rows`, and the ends in an export.
_OPERATOR = re.compile(r"[=<>]+|!$")


@dataclass(frozen=True)
class LinkColumns:
    """What `--link-columns` asks for. It is true if rows are kept, if only to be counted.

    >>> LinkColumns.parse("miles, type=2").named
    (('', 'miles'), ('type', '2'))
    """

    named: tuple[tuple[str, str], ...] = ()  # A new name or "", and a column's title or number.
    everything: bool = False
    rows: bool = False
    optional: bool = False  # A named column that a table lacks is no error.

    @classmethod
    def parse(cls, given: object) -> Self:
        """Take `A,B`, a list of such items, or a mapping from new names to columns."""
        if isinstance(given, cls):
            return given
        if isinstance(given, str | int):
            given = str(given).split(",")
        if isinstance(given, Mapping):
            given = [f"{_checked(str(name).strip())}={column}" for name, column in given.items()]
        if not isinstance(given, Collection | None):
            raise InputError(f"Give link_columns as a list, such as ['miles'], not {given!r}")
        items = [str(item).strip() for item in (() if given is None else given)]
        named = []
        for item in dict.fromkeys(item for item in items if item not in (ALL, ROWS)):
            name, equals, column = map(str.strip, item.partition("="))
            if not name or (equals and not column):
                raise InputError(f"--link-columns takes COLUMN or NAME=COLUMN, not {item!r}")
            named.append((_checked(name), column) if equals else ("", name))
        return cls(tuple(named), ALL in items, ROWS in items)

    def __bool__(self) -> bool:
        return bool(self.named or self.everything or self.rows)

    @property
    def columns(self) -> list[str]:
        return [column for _, column in self.named]

    @property
    def required(self) -> list[str]:
        """The columns that a table must have."""
        return [] if self.optional else self.columns

    def names(self, titles: Sequence[str], others: Sequence[str] = ()) -> list[str]:
        """Name the `titles` that `columns` were found under, and then the `others` of `all`."""
        names: list[str] = []
        taken: set[str] = set()
        given = [name for name, _ in self.named] + [""] * len(others)
        for name, title in zip(given, [*titles, *others], strict=True):
            name = name or _usable(plain_name(title))
            if name.casefold() in taken and len(names) < len(titles):
                raise InputError(
                    f"Two link columns are called {name!r}. Name one, as in NAME=COLUMN"
                )
            while name.casefold() in taken:
                name = f"other_{name}"
            names.append(name)
            taken.add(name.casefold())
        return names

    def among(
        self, attributes: Sequence[str], where: object, ends: Collection[str] = ()
    ) -> dict[str, str]:
        """Return by name the attributes to keep. Beside `ends` they are columns, with numbers."""
        by_case = {str(at): each for at, each in enumerate(attributes, 1) if ends}
        for spelling in (plain_name, str):
            by_case |= {spelling(each).casefold(): each for each in reversed(attributes)}
        found = [c if c in attributes else by_case.get(c.casefold()) for c in self.columns]
        if None in found and not self.optional:
            raise InputError(
                f"The links of {where} have no {'column' if ends else 'attribute'} "
                f"{self.columns[found.index(None)]!r}. "
                + (f"They have {', '.join(attributes)}" if attributes else "They have none")
            )
        if both := [each for each in found if each in ends]:
            raise InputError(f"{both[0]} is an end of the links, so it cannot be a link column")
        others = [each for each in attributes if self.everything and each not in (*found, *ends)]
        titles = [each or column for each, column in zip(found, self.columns, strict=True)]
        kept = zip(self.names(titles, others), [*found, *others], strict=True)
        return {name: attribute for name, attribute in kept if attribute is not None}


def _checked(name: str) -> str:
    if name != _usable(name):
        raise InputError(f"A link column cannot be called {name!r}. Choose another name")
    return name


def _usable(name: str) -> str:
    """Return a name that a rule can hold, and that nothing else has."""
    name = _OPERATOR.sub("_", name.strip())
    return f"input_{name}" if name.casefold() in _RESERVED else name
