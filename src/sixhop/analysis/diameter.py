"""The greatest distance between any two nodes that have a path, by bounding it from both sides.

A pair whose source reaches a hub, and whose target the hub reaches, is no further apart than the
way through it. So after searching from the nodes furthest from the hub, all other such pairs are
bounded (Crescenzi and others' DiFUB, 2012). Any other pair has an end that is cut off from the hub,
and the search from that end stays among the few nodes that are cut off too.
"""

import time
from dataclasses import dataclass

import numpy as np

from sixhop.analysis.survey import Span, Survey
from sixhop.base import progress
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.kernels.search.frontier import NO_PATH
from sixhop.query.whole_graph import distances_from
from sixhop.store.links.link_set import LinkSet

SINGLE_SEARCHES_UP_TO = 64


@dataclass
class _Bounds:
    links: LinkSet
    longest: Span
    deadline: float

    def search_from(self, side: int, nodes: np.ndarray, *, together: bool) -> bool:
        """Raise the lower bound. Return whether there was time for all of the nodes."""
        if together:
            spans = (batch.longest for batch in Survey(self.links, side).batches(nodes))
        else:
            spans = (self.furthest(side, node)[0] for node in nodes.tolist())
        while time.monotonic() < self.deadline:
            if (span := next(spans, None)) is None:
                return True
            self.longest = max(self.longest, span)
        return False

    def furthest(self, side: int, node: int) -> tuple[Span, np.ndarray]:
        distances = distances_from(self.links, side, node)
        end = int(distances.argmax())
        return Span.along(side, int(distances[end]), node, end), distances


def bound_diameter(
    links: LinkSet, directed: bool, hub: int, known: Span, seconds: float
) -> tuple[Span, int]:
    """Return the longest span found and an upper bound, which equals it if there was time."""
    bounds = _Bounds(links, known, time.monotonic() + seconds)
    sides = (FORWARD, BACKWARD) if directed else (FORWARD,)
    with progress.task("Bounding the diameter"):
        # For a side's searches, what matters is the hub's distance in the other direction.
        away = {}
        for side in sides:
            span, away[side] = bounds.furthest(1 - side, hub)
            bounds.longest = max(bounds.longest, span)
        upper = _through_the_hub(bounds, away)
        for side in sides:
            cut_off = np.flatnonzero(away[side] == NO_PATH)
            may_be_longer = len(cut_off) - 1 > bounds.longest.distance
            if may_be_longer and not bounds.search_from(side, cut_off, together=True):
                upper = max(upper, len(cut_off) - 1)
    return bounds.longest, max(upper, bounds.longest.distance)


def _through_the_hub(bounds: _Bounds, away: dict[int, np.ndarray]) -> int:
    sizes = {side: np.bincount(distances + 1)[1:] for side, distances in away.items()}
    reach = {side: len(sizes[side]) - 1 for side in away}  # The furthest level not yet searched.
    while (upper := reach[FORWARD] + reach.get(BACKWARD, reach[FORWARD])) > bounds.longest.distance:
        side = min(
            (side for side in away if reach[side]), key=lambda side: sizes[side][reach[side]]
        )
        nodes = np.flatnonzero(away[side] == reach[side])
        if not bounds.search_from(side, nodes, together=len(nodes) > SINGLE_SEARCHES_UP_TO):
            break
        reach[side] -= 1
    return upper
