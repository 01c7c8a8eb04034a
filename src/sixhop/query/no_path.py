"""Say why a search found no path: a limit, the rules, a dead end, or only direction."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.words import counted
from sixhop.query.backend import Backend
from sixhop.query.routes import router, search_through, unmeasured_links
from sixhop.query.rules import NO_RULES, Rules

NO_CHAIN = "no chain of links leads there"
ONLY_RULES = "only the rules block the way"
ONLY_DIRECTION = "Only direction blocks the way. --any-direction follows links both ways."


def too_far(rules: Rules) -> str | None:
    """Word what it means to find no path, if the rules have a greatest distance."""
    limit = rules.max_distance
    return None if limit is None else f"more than {counted(limit, 'link')}"


def obstacle(backend: Backend, stops: Sequence[int], rules: Rules) -> str:
    """Say why the first leg that has no path has none, if finding that out costs little."""
    free = backend.search(NO_RULES)
    if not (free.links and (rules.measure or search_through(backend, stops, rules).links)):
        return NO_CHAIN + " under these rules" * (rules != NO_RULES)
    ruled = router(backend, rules, stops if len(stops) > 2 else ())
    if not (blocked := next((leg for leg in pairwise(stops) if not ruled.route(*leg)), None)):
        raise free.links.file.container.damaged("its outgoing and incoming links disagree")
    start, goal = blocked
    source, target = (backend.label(end) or backend.name(end) for end in (start, goal))
    if route := free.route(start, goal):
        return f"{ONLY_RULES}; without them the distance is {len(route) - 1}"
    if rules.any_direction:  # The reasons below all blame direction.
        if free.joins_somehow(start, goal):
            return ONLY_RULES
        return f"no chain of links joins {source} and {target}, whichever way they run"
    is_part = backend.origin.partial  # Then the node may well have links, to the rest.
    if not free.links.degrees(FORWARD, [start])[0]:
        return f"{source} links {'to nothing in this part' if is_part else 'nowhere'}"
    if not free.links.degrees(BACKWARD, [goal])[0]:
        return f"nothing{' in this part' * is_part} links to {target}"
    if free.route(goal, start):
        return f"only the opposite direction connects, from {target} to {source}"
    return f"no chain of links leads from {source} to {target}, nor back"


def joins_somehow(backend: Backend, stops: Sequence[int], rules: Rules) -> bool:
    """Tell whether each stop is joined to the next if direction is ignored."""
    search = search_through(backend, stops, rules)
    return all(a == b or search.joins_somehow(a, b) for a, b in pairwise(stops))


def direction_note(backend: Backend, rules: Rules, joins: Callable[[Rules], bool]) -> str | None:
    """`joins` asks the question again, ignoring direction, under rules that measure nothing."""
    if rules.any_direction or backend.origin.lacks_links_in:
        return None
    counting = replace(rules, cost=None, strength=None) if rules.measure else rules
    if not joins(counting):
        return None
    if not unmeasured_links(backend, rules):
        return ONLY_DIRECTION
    # A link rule finds the links that have a measure, at far less memory than their costs take.
    if rules.strength and np.fmin.reduce(backend.row_rules(rules).values(slice(None))) < 0:
        return None  # Rows may cancel out, which no link rule can tell.
    measured = f"{rules.measure}{'>' if rules.strength else '>='}0"
    is_joined = joins(replace(counting, only_links=(*rules.only_links, measured)))
    return ONLY_DIRECTION if is_joined else None
