"""Which links a search may follow, and which pages it may pass through."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from typing import Any

from sixhop.base.comparisons import Comparison
from sixhop.base.errors import InputError
from sixhop.base.rule_table import RULES, SEARCH, Effect, Rule, Takes, Work

NO_LIMIT = 2**31  # More links than any path has.


@dataclass(frozen=True)
class Header:
    """The first line of a file of names, which reads like a header but might be a name."""

    text: str
    file: str


Avoided = str | int | re.Pattern[str] | Header


@dataclass(frozen=True, init=False)
class Rules:
    """Wikirace rules. A ban never applies to the start, the goal or a required stop.

    - `avoid`: names, patterns with `*`, compiled regular expressions, and paths of files that list
      names, which are read now.
    - `no`: any of "lists", "dates", "disambiguation" and "main-page".
    - `hubs`: how many of the most linked pages to ban.
    - `links`: "all", or "text" to leave out navigation boxes and footnotes.
    - `max_distance`: the most links that a path may have, stops included.
    - `avoid_tags` bans the nodes with any of these tags, and `only_tags` all those with none.
    - `tag_depth`: how many levels of subcategories those tags take in.
    - `only_links`: comparisons with link columns, such as "miles<500". A link may be followed if
      one of its rows passes them all. Several `=` on one column mean any of those values.
    - `any_direction`: follow links against their direction too.
    - `cost`: a link column. The best path is then the one whose values add up to the least.
    - `strength`: a link column, or "rows". A link then costs 1 divided by the sum of its rows.

    Keep and reuse the object: a graph works out what it bans only once.
    """

    avoid: tuple[Avoided, ...]
    no: tuple[str, ...]
    hubs: int
    links: str | None
    max_distance: int | None
    avoid_tags: tuple[str, ...]
    only_tags: tuple[str, ...]
    tag_depth: int
    only_links: tuple[str, ...]
    any_direction: bool
    cost: str | None
    strength: str | None

    def __init__(
        self,
        *,
        avoid: Iterable[Avoided | os.PathLike[str]] | Avoided | os.PathLike[str] = (),
        no: Iterable[str] | str = (),
        hubs: int = 0,
        links: str | None = None,
        max_distance: int | None = None,
        avoid_tags: Iterable[str] | str = (),
        only_tags: Iterable[str] | str = (),
        tag_depth: int = 0,
        only_links: Iterable[str] | str = (),
        any_direction: bool = False,
        cost: str | None = None,
        strength: str | None = None,
    ) -> None:
        given = locals()
        if cost is not None and strength is not None:
            raise InputError("A path is measured by a cost or by a strength, not by both")
        values = {rule.name: _tidied(rule, given[rule.name]) for rule in RULES}
        # Each query looks its rules up, and a long list of names is slow to hash.
        vars(self).update(values, _hash=hash(tuple(values.values())))

    def __hash__(self) -> int:
        return vars(self)["_hash"]

    @property
    def bans(self) -> bool:
        """Whether any page may be banned."""
        return any(rule.effect is Effect.BANS and not rule.qualifies for rule, _ in in_force(self))

    @property
    def limit(self) -> int:
        return NO_LIMIT if self.max_distance is None else min(self.max_distance, NO_LIMIT)

    @property
    def measure(self) -> str | None:
        """The column of the cost or the strength, if paths are not measured by their links."""
        return self.strength if self.cost is None else self.cost

    def along(self, links: str | None) -> "Rules":
        """Return these rules for another link set. None changes nothing."""
        return self if links is None else replace(self, links=links)


def in_force(rules: Rules) -> list[tuple[Rule, Any]]:
    """Return the rules that are set, each with its value."""
    return [(rule, value) for rule in RULES if (value := vars(rules)[rule.name]) != rule.unset]


def with_effects(rules: Rules, *effects: Effect) -> Rules:
    """Return only the rules that do these things."""
    kept = {rule.name: value for rule, value in in_force(rules) if rule.effect in effects}
    return Rules(**kept) if kept else NO_RULES


def needs(rules: Rules) -> list[str]:
    """Return the features that a source must have for these rules."""
    features = []
    for rule, value in in_force(rules):
        features.append(None if rule.qualifies else rule.needs)
        features += (choice.needs for choice in rule.choices if choice.value in as_tuple(value))
    return [*filter(None, features)]


def digest(rules: Rules) -> str:
    """Only the rules that are set count, so that a new rule leaves stored digests valid."""
    text = repr(sorted((rule.name, value) for rule, value in in_force(rules)))
    for item in rules.avoid:  # A long expression's repr is cut short.
        if isinstance(item, re.Pattern) and repr(item.pattern) not in repr(item):
            text += repr(item.pattern)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _tidied(rule: Rule, given: Any) -> object:
    if given is rule.unset:
        return given
    if rule.takes is Takes.NODES:
        return tuple(item for each in as_tuple(given) for item in _unpacked(each))
    if rule.takes is Takes.CHOICES:
        typed = ",".join(map(str, as_tuple(given))).split(",")
        return tuple(sorted({_kind(kind, rule.values) for kind in typed if kind.strip()}))
    if rule.takes is Takes.TEXTS:
        return tuple(str(Comparison.parse(str(text))) for text in as_tuple(given))
    if rule.takes is Takes.TEXT and not (isinstance(given, str) and given.strip()):
        raise InputError(f"The {rule.name} is the name of a link column, not {given!r}")
    if rule.is_list:
        return tuple(map(str, as_tuple(given)))
    if rule.takes is Takes.NUMBER:
        return whole_number(given, rule.noun)
    return bool(given) if rule.takes is Takes.FLAG else given


def whole_number(number: int, what: str) -> int:
    if not isinstance(number, (int, Integral)) or number < 0:
        raise InputError(f"The {what} must be 0 or more, not {number!r}")
    return int(number)


def as_tuple(values: object) -> tuple[Any, ...]:
    """Take one value as a list of one. A string is a value, not a list of letters."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        return tuple(values)
    return () if values is None else (values,)


def _unpacked(avoided: object) -> Iterator[Avoided]:
    if isinstance(avoided, os.PathLike):
        yield from _listed_in(Path(avoided))
    elif isinstance(avoided, str | re.Pattern | Header):
        yield avoided
    elif isinstance(avoided, Integral):
        yield int(avoided)
    else:
        raise InputError(f"Cannot avoid {avoided!r}: give names, patterns or a pathlib.Path")


def _listed_in(path: Path) -> list[Avoided]:
    from sixhop.tables.nodes import read_names

    doubtful, names = read_names(path)
    if not names:
        raise InputError(f"{path} lists nothing to avoid")
    return [Header(doubtful, str(path)), *names] if doubtful else [*names]


def _kind(typed: str, kinds: tuple[str, ...]) -> str:
    for kind in kinds:
        if typed.strip().lower().replace(" ", "-").removesuffix("s") == kind.removesuffix("s"):
            return kind
    raise InputError(f"There is no kind of page {typed!r}. Choose among {', '.join(kinds)}")


NO_RULES = Rules()


def checked(rules: Rules | None, work: Work = SEARCH) -> Rules:
    """Refuse what is not `Rules`, and any rule that the work cannot obey."""
    if rules is None:
        return NO_RULES
    if not isinstance(rules, Rules):
        raise InputError(f"Rules are given as sixhop.Rules(...), not as {rules!r}")
    if work is not SEARCH and rules is not NO_RULES:
        for rule, _ in in_force(rules):
            if not work.obeys(rule):
                raise InputError(work.refusal(rule))
    return rules
