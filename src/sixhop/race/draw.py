"""Draw solvable races between well-known articles."""

import random
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.kernels.search.links import FORWARD
from sixhop.mediawiki import kinds
from sixhop.query.results import Result
from sixhop.query.rules import Rules
from sixhop.query.whole_graph import distances_from
from sixhop.race.course import race_rules as race_rules
from sixhop.store.origin import Origin
from sixhop.typedefs import Name

DIFFICULTIES = {"easy": 2, "medium": 3, "hard": 4}  # The distance of each.
WELL_KNOWN_SHARE, MIN_WELL_KNOWN, MAX_WELL_KNOWN = 0.1, 100, 10_000
PAIRS_TRIED, STARTS_TRIED, OBSCURE_CHOICES = 300, 24, 20


@dataclass(frozen=True)
class Race(Result):
    """The same `seed`, graph and rules give the same race."""

    origin: Origin
    source: Name
    target: Name
    distance: int
    seed: str
    labels: dict[Name, str] = field(compare=False)

    derived = ("exact",)

    @property
    def exact(self) -> bool:
        """Whether the graph has all its pages."""
        return not self.origin.partial


def new_races(
    graph: Graph,
    *,
    difficulty: str = "medium",
    distance: int | None = None,
    seed: object = None,
    rules: Rules | None = None,
) -> Iterator[Race]:
    """Yield races without end, each solvable under `rules`.

    - `difficulty`: "easy" is 2 links, "medium" 3 and "hard" 4.
    - `distance`: any other number of links.
    - `seed`: anything with a text form, such as a date for a race of the day.

    >>> graph = Graph.open("sample")
    >>> race = next(new_races(graph, difficulty="hard", seed="2027-01-03"))
    >>> graph.distance(race.source, race.target)
    4
    """
    if difficulty not in DIFFICULTIES:
        raise InputError(f"The difficulty is one of {', '.join(DIFFICULTIES)}, not {difficulty!r}")
    distance = DIFFICULTIES[difficulty] if distance is None else distance
    if distance < 1:
        raise InputError(f"A race is at least 1 link long, not {distance}")
    text = secrets.token_hex(3) if seed is None else str(seed)
    drawer, name = (
        _Drawer(graph, race_rules(graph, rules), distance, text),
        graph.numbered.names.name,
    )
    pairs = ((name(source), name(target)) for source, target in iter(drawer.draw, None))
    labels = graph.numbered.names.labels
    return (Race(graph.info.origin, *pair, distance, text, labels(pair)) for pair in pairs)


class _Drawer:
    def __init__(self, graph: Graph, rules: Rules, distance: int, seed: str) -> None:
        self._search, self._distance = graph.numbered.search(rules), distance
        self._drawn: set[tuple[int, int]] = set()
        self._random = random.Random(seed)
        self._eligible = np.ones(len(graph), bool)
        self._eligible[self._search.banned] = self._eligible[_dull_pages(graph)] = False
        size = int(np.clip(WELL_KNOWN_SHARE * len(graph), MIN_WELL_KNOWN, MAX_WELL_KNOWN))
        # This many nodes hold `size` eligible ones, so the rest need not be listed.
        enough = size + len(graph) - np.count_nonzero(self._eligible)
        self._well_known = np.flatnonzero(self._eligible[:enough])[:size].tolist()
        if not self._well_known:
            raise InputError("The rules leave no page to start a race from")

    def draw(self) -> tuple[int, int]:
        for _ in range(PAIRS_TRIED):
            source, target = self._pick(self._well_known), self._pick(self._well_known)
            is_new = (source, target) not in self._drawn
            if is_new and len(self._search.route(source, target) or ()) == self._distance + 1:
                self._drawn.add((source, target))
                return source, target
        # Well-known pages are seldom far apart, so settle for the best known that is far enough.
        for _ in range(STARTS_TRIED):
            source = self._pick(self._well_known)
            distances = distances_from(self._search.links, FORWARD, source, self._search.banned)
            targets = np.flatnonzero((distances == self._distance) & self._eligible)
            if len(targets):
                return source, self._pick(targets[:OBSCURE_CHOICES].tolist())
        raise InputError(
            f"Found no page {self._distance} links from a well-known one. Try a shorter race"
        )

    def _pick(self, nodes: list[int]) -> int:
        # Of a generator's methods, only `random` is sure to repeat in other versions of Python.
        return nodes[int(self._random.random() * len(nodes))]


def _dull_pages(graph: Graph) -> np.ndarray:
    """Lists, dates and disambiguation pages make poor starts and goals."""
    site = graph.info.origin.site
    known = [kind for kind in (kinds.LISTS, kinds.DATES) if kinds.has_pattern(kind, site)]
    return np.concatenate([*map(graph.numbered.of_kind, (*known, kinds.DISAMBIGUATION))])
