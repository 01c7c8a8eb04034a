"""Judge many written routes on a file, with all their searches made at once."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from sixhop.base.typedefs import Name
from sixhop.query.backend import NumberedSearch
from sixhop.race.play.moves import Back, Step, click_fault, walk
from sixhop.race.play.score import written_steps

BACK = -100  # A back click, among the nodes of a route.


def judge_all(
    search: NumberedSearch, routes: list[list[int]], back: Back
) -> Iterator[tuple[list[Step], int | None]]:
    """Yield the steps and the distance of each route, which has its goal added at the end."""
    walks = [[*walk(route[:-1], BACK, back)] for route in routes]
    rows = [
        (a, b, route[0], route[-1])
        for route, pairs in zip(routes, walks, strict=True)
        for a, b, _ in ((route[0], route[0], None), *pairs)
    ]
    table = np.array(rows, np.int64).reshape(-1, 4)
    _, pages, starts, goals = table.T
    faults = map(
        click_fault,
        search.links.has_links(table[:, :2]).tolist(),
        search.bans(pages).tolist(),
        ((pages == starts) | (pages == goals)).tolist(),
    )
    facts = zip(rows, faults, _distances_left(search, pages, starts, goals), strict=True)
    for route, pairs in zip(routes, walks, strict=True):
        fault: dict[tuple[Name, Name], str | None] = {}
        left: dict[Name, int | None] = {}
        for (a, b, *_), its_fault, distance in islice(facts, len(pairs) + 1):
            fault[a, b], left[b] = its_fault, None if distance < 0 else distance
        yield written_steps(pairs, fault.__getitem__, left.__getitem__), left[route[0]]


def _distances_left(
    search: NumberedSearch, pages: np.ndarray, starts: np.ndarray, goals: np.ndarray
) -> list[int]:
    """Do `Course.left` for arrays, with its way through a banned start."""
    left = search.distances(pages, goals, None)
    rows = np.flatnonzero(search.bans(starts))
    home = search.distances(pages[rows], starts[rows], None)
    onward = search.distances(starts[rows], goals[rows], None)
    shorter = (home >= 0) & (onward >= 0) & ((left[rows] < 0) | (home + onward < left[rows]))
    left[rows[shorter]] = (home + onward)[shorter]
    return left.tolist()
