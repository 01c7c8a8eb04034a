"""How two linked nodes are tied: which way the link runs, and what its rows say."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

import numpy as np

from sixhop.base.comparisons import folded
from sixhop.base.errors import InputError
from sixhop.base.rule_table import Effect
from sixhop.base.typedefs import Name
from sixhop.base.words import counted, with_more
from sixhop.picture.diagram import Direction
from sixhop.query.backend import Backend
from sixhop.query.features import Feature
from sixhop.query.link_rules import RowRules
from sixhop.query.routes import cost_of
from sixhop.query.rules import Rules, with_effects
from sixhop.store.info import LinkKind
from sixhop.store.links.rows import NO_TEXT, Value
from sixhop.store.names.strings import Strings

ROWS_LISTED, TEXTS_SHOWN, MAX_TEXT_LENGTH = 20, 3, 60
_OF_YEARS = {"year", "since", "from", "date"}  # Numbers that need no name beside them.
_ARROWS = {"forward": ("—", "→"), "backward": ("←", "—"), "both": ("—", "—")}
_BARE_ARROWS = {"forward": "→", "backward": "←", "both": "↔"}


@dataclass(frozen=True)
class Row:
    """One row of the input, with its ends as they were written, and the values that it has."""

    source: Name
    target: Name
    values: dict[str, Value]


@dataclass(frozen=True)
class Tie:
    """One link, followed from `source` to `target`. It is "backward" if it runs the other way.

    `count` rows pass the rules. `text` sums them up, and `rows` has the first 20. `cost` is the
    link's own, under a cost or a strength.
    """

    source: Name
    target: Name
    direction: Direction
    count: int | None = None
    text: str = ""
    rows: list[Row] = field(default_factory=list)
    cost: float | None = None

    derived = ("arrow",)

    @property
    def arrow(self) -> str:
        """What stands between the two names, such as `—director of, 2019→`."""
        if self.text:
            return self.text.join(_ARROWS[self.direction])
        return _BARE_ARROWS[self.direction]


def tells_how(backend: Backend, rules: Rules) -> bool:
    """Whether there is more to say of a link than that it leads on."""
    return rules.any_direction or not backend.lacks(Feature.LINK_COLUMNS)


def how_of(
    backend: Backend, rules: Rules, routes: Sequence[Sequence[int]]
) -> list[list[Tie]] | None:
    """Return the `how` of a result: the ties along each route, if they tell anything."""
    return _ties_along(backend, rules, routes) if tells_how(backend, rules) else None


def _ties_along(backend: Backend, rules: Rules, routes: Sequence[Sequence[int]]) -> list[list[Tie]]:
    """Describe each link once. Routes share most of theirs."""
    tie = cache(tie_between(backend, rules))
    return [[tie(*link) for link in pairwise(route)] for route in routes]


def ties_of_path(backend: Backend, rules: Rules, route: Sequence[int]) -> list[Tie]:
    """For a path that a user gives, which may be none."""
    one_link = replace(with_effects(rules, Effect.LINK_SET, Effect.LINKS), max_distance=1)
    for link in pairwise(route):
        is_link = len(backend.search(one_link).route(*link) or ()) == 2
        if not is_link or math.isnan(cost_of(backend, link, rules) or 0):  # It has no measure.
            source, target = map(backend.name, link)
            raise InputError(f"No link that the rules allow leads from {source} to {target}")
    return _ties_along(backend, rules, [route])[0]


def tie_between(backend: Backend, rules: Rules) -> Callable[[int, int], Tie]:
    name = backend.name
    if backend.lacks(Feature.LINK_COLUMNS):
        leads = runs_forward(backend, rules)
        return lambda a, b: Tie(name(a), name(b), "forward" if leads(a, b) else "backward")
    chosen = backend.row_rules(rules)
    stored, is_directed = chosen.rows, chosen.rows.file.info.directed
    is_mutual = rules.any_direction or not is_directed
    # Which way a row of an undirected graph was written matters only if it has words.
    has_way = is_directed or any(column.kind == LinkKind.TEXT for column in stored.columns)

    def tie(source: int, target: int) -> Tie:
        ahead = _passing(chosen, source, target)
        back = _passing(chosen, target, source) if is_mutual else ahead[:0]
        direction: Direction = "both"
        if has_way and not (len(ahead) and len(back)):
            direction = "backward" if len(back) else "forward"
        rows, ends = np.concatenate((ahead, back)), (name(source), name(target))
        listed = [
            Row(*(ends if place < len(ahead) else (ends[1], ends[0])), stored.record(row))
            for place, row in enumerate(rows[:ROWS_LISTED].tolist())
        ]
        cost = cost_of(backend, [source, target], rules)
        text = _summary(chosen, rows)
        return Tie(*ends, direction, len(rows), text, listed, cost)

    return tie


def runs_forward(backend: Backend, rules: Rules) -> Callable[[int, int], bool]:
    """Return a test of whether a link that a search followed leads that way."""
    if not rules.any_direction:
        return lambda _source, _target: True
    one_way = backend.search(Rules(links=rules.links, max_distance=1))
    return lambda source, target: one_way.route(source, target) is not None


def _passing(chosen: RowRules, source: int, target: int) -> np.ndarray:
    rows = chosen.rows.between(source, target)
    return rows.start + np.flatnonzero(chosen.passes(slice(rows.start, rows.stop)))


def _summary(chosen: RowRules, rows: np.ndarray) -> str:
    """One row gives its values. Of many: their number, the commonest texts, and the ranges.

    The column that measures the path gives the value that counts.
    """
    columns = chosen.rows.columns
    parts = [counted(len(rows), "row")] if len(rows) > 1 or not columns else []
    for column in sorted(columns, key=lambda column: column.kind != LinkKind.TEXT):
        name, values = column.name, chosen.rows.values(column.name, rows)
        if column.kind == LinkKind.TEXT:
            parts += _commonest(values[values != NO_TEXT], chosen.rows.strings(name))
        elif len(known := values[~np.isnan(values)]):
            ends = [known.min(), known.max()]
            if column == chosen.measure:
                ends = [known.sum(dtype=float)] if chosen.by_strength else ends[:1]
            span = " to ".join(dict.fromkeys(map(_worded, ends)))
            is_time = column.kind == LinkKind.DATE or folded(name) in _OF_YEARS
            parts.append(span if is_time else f"{name} {span}")
    return ", ".join(parts)


def _commonest(codes: np.ndarray, texts: Strings) -> list[str]:
    counts = Counter(codes.tolist())
    shown = [texts[code] for code, _ in counts.most_common(TEXTS_SHOWN)]
    shown = [
        text if len(text) <= MAX_TEXT_LENGTH else f"{text[:MAX_TEXT_LENGTH]}…" for text in shown
    ]
    return with_more(shown, len(counts))


def _worded(value: np.generic) -> str:
    if isinstance(value, np.datetime64):
        return str(value.astype("M8[D]"))
    return f"{float(value):.15g}"
