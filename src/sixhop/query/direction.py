"""Tell whether a search that found nothing would succeed if it followed links both ways."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sixhop.query.backend import Backend
from sixhop.query.rules import Rules

ONLY_DIRECTION = "Only direction blocks the way. --any-direction follows links both ways."


def direction_note(backend: Backend, rules: Rules, joins: Callable[[Rules], bool]) -> str | None:
    """`joins` asks the question again, ignoring direction, under rules that measure nothing."""
    if rules.any_direction or backend.origin.lacks_links_in:
        return None
    counting = replace(rules, cost=None, strength=None) if rules.measure else rules
    if not joins(counting):
        return None
    if not (rules.measure and backend.cheapest(rules).unmeasured):
        return ONLY_DIRECTION
    # A link rule finds the links that have a measure, at far less memory than their costs take.
    if rules.strength and np.fmin.reduce(backend.row_rules(rules).values(slice(None))) < 0:
        return None  # Rows may cancel out, which no link rule can tell.
    measured = f"{rules.measure}{'>' if rules.strength else '>='}0"
    is_joined = joins(replace(counting, only_links=(*rules.only_links, measured)))
    return ONLY_DIRECTION if is_joined else None
