"""Draw solvable races: one for an evening, or a set of tasks for a benchmark."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import cycle
from numbers import Integral, Real
from typing import Any

import numpy as np

from sixhop.base import progress
from sixhop.base.errors import InputError
from sixhop.base.rule_table import NODE_LIST
from sixhop.base.typedefs import Name
from sixhop.mediawiki import kinds
from sixhop.query.features import Feature, reason
from sixhop.query.results import Cited
from sixhop.query.rules import Rules, as_tuple, checked
from sixhop.query.searchable import Searchable
from sixhop.race.draw.drawer import Candidates, Drawer
from sixhop.race.play.course import checked_graph, race_rules
from sixhop.sources.graph import Graph
from sixhop.sources.wiki import Wiki
from sixhop.store.origin import Origin

DIFFICULTIES = {"easy": 2, "medium": 3, "hard": 4}  # The distance of each.
WELL_KNOWN, ALL = "well-known", "all"
WELL_KNOWN_SHARE, MIN_WELL_KNOWN, MAX_WELL_KNOWN = 0.1, 100, 10_000
PoolPages = str | Iterable[Name] | Rules
PAIR_DISTANCES = (3, 2, 1)  # Three links is the most telling, but a small graph may lack it.


class NoMoreRacesError(InputError):
    """Every race that could be found has been drawn."""


@dataclass(frozen=True)
class Race(Cited):
    """The same `seed`, graph and rules give the same race."""

    origin: Origin
    source: Name
    target: Name
    distance: int
    seed: str
    labels: dict[Name, str] = field(compare=False)
    split: str | None = None

    derived = ("id", "exact")

    @property
    def id(self) -> str:
        """The same for this start and goal, under any seed and in any version of the graph."""
        return "r" + _digest(self.source, self.target)  # No spreadsheet takes this for a number.


def new_races(
    graph: Searchable,
    *,
    difficulty: str | None = None,
    distance: int | Iterable[int] | None = None,
    seed: object = None,
    rules: Rules | None = None,
    pool: PoolPages = WELL_KNOWN,
    start: Name | None = None,
    goal: Name | None = None,
) -> Iterator[Race]:
    """Yield distinct races, each solvable under `rules`. After the last comes an `InputError`.

    - `graph`: a graph file, since drawing searches all of it.
    - `difficulty`: "easy" is 2 links, "medium" (the default) 3 and "hard" 4.
    - `distance`: in its place, any number of links, or several, which take turns.
    - `seed`: anything with a text form, such as a date for a race of the day.
    - `pool`: where races start and end: "well-known", "all", a list of names, or the pages that
      some `Rules` allow, such as `Rules(only_tags="Countries")`.
    - `start`, `goal`: a page for that end of every race.

    >>> graph = Graph.open("sample")
    >>> race = next(new_races(graph, difficulty="hard", seed="2027-01-03"))
    >>> graph.distance(race.source, race.target)
    4
    """
    if difficulty is not None and distance is not None:
        raise InputError("Give difficulty or distance, not both")
    if difficulty not in (None, *DIFFICULTIES):
        raise InputError(f"The difficulty is one of {', '.join(DIFFICULTIES)}, not {difficulty!r}")
    distances = DIFFICULTIES[difficulty or "medium"] if distance is None else distance
    return map(next, cycle(_streams(graph, distances, seed, rules, pool, start, goal)))


def new_tasks(
    graph: Searchable,
    count: int,
    *,
    distance: int | Iterable[int] = DIFFICULTIES["medium"],
    splits: Mapping[str, float] | None = None,
    seed: object = None,
    rules: Rules | None = None,
    pool: PoolPages = WELL_KNOWN,
    start: Name | None = None,
    goal: Name | None = None,
) -> list[Race]:
    """Return `count` races, in equal shares of each distance. The rest is as in `new_races`.

    - `splits`: the share of each, such as `{"train": 80, "test": 20}`. A goal's name decides its
      split, so no two splits share a goal, even if they were drawn with different seeds.

    >>> tasks = new_tasks(Graph.open("sample"), 4, distance=[2, 3], splits={"a": 1, "b": 1}, seed=1)
    >>> sorted((task.distance, task.split) for task in tasks)
    [(2, 'a'), (2, 'b'), (3, 'a'), (3, 'b')]
    """
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"The count is a number from 1 up, not {count!r}")
    streams = _streams(graph, distance, seed, rules, pool, start, goal)
    if splits:
        if goal is not None:
            raise InputError("Splits share no goal, so they cannot all have the same one")
        if not all(isinstance(share, Real) and 0 < share < np.inf for share in splits.values()):
            raise InputError(f"Each split needs a share above 0, not {dict(splits)}")
        sizes = [len(range(turn, count, len(streams))) for turn in range(len(streams))]
        streams = [_split(*each, splits) for each in zip(streams, sizes, strict=True)]
    tasks = []
    with progress.task("Drawing races", count) as advance:
        for number in range(count):
            tasks.append(next(streams[number % len(streams)]))
            advance(1)
    return tasks


def tag_pool(tags: Iterable[str], rules: Rules) -> Rules:
    """Return the pool of pages with any of these tags, as deep as the race's `rules` take tags."""
    return Rules(only_tags=tags, tag_depth=rules.tag_depth)


def both_ends(
    graph: Searchable, start: str | None, goal: str | None, **drawing: Any
) -> tuple[str, str]:
    """Draw the ends that are not given. `drawing` has the other arguments of `new_races`."""
    if start is not None and goal is not None:
        return start, goal
    race = next(new_races(graph, start=start, goal=goal, **drawing))
    return str(race.source), str(race.target)


def _streams(
    graph: Searchable,
    distances: int | Iterable[int],
    seed: object,
    rules: Rules | None,
    pages: PoolPages,
    start: Name | None,
    goal: Name | None,
) -> list[Iterator[Race]]:
    """Return the races of each distance."""
    if not isinstance(graph, Graph):
        raise InputError(reason(checked_graph(graph).origin, Feature.RACE))
    wanted = [*dict.fromkeys(as_tuple(distances))]
    for distance in wanted or [None]:
        if not isinstance(distance, Integral) or int(distance) < 1:
            raise InputError(
                f"A distance is a number from 1 up, or a list of them, not {distance!r}"
            )
        if int(distance) > checked(rules).limit:
            raise InputError(f"A race of {distance} links is past the rules' greatest distance")
    text = secrets.token_hex(3) if seed is None else str(seed)
    names, search = graph.numbered.names, graph.numbered.search(race_rules(graph, rules))
    first, last = (None if end is None else names.node(end) for end in (start, goal))
    pool = Candidates(*_eligible(graph, pages, search.banned), first, last)

    def races(distance: int) -> Iterator[Race]:
        drawer, count = Drawer(search, pool, distance, text), 0
        for source, target in drawer:
            pair, count = (names.name(source), names.name(target)), count + 1
            yield Race(graph.info.origin, *pair, distance, text, names.labels(pair))
        if not count and first is not None and last is not None:
            route = search.route(first, last)
            actual = (
                f"the distance is {len(route) - 1}, not {distance}" if route else "no path leads"
            )
            raise NoMoreRacesError(f"From {start} to {goal} {actual}")
        raise _no_more(count, distance, drawer.saw_all)

    return [*map(races, wanted)]


def _eligible(graph: Graph, pages: PoolPages, banned: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Mark the nodes of a pool, and list those of them that are preferred."""
    eligible, size = np.ones(len(graph), bool), len(graph)
    if isinstance(pages, str | Rules):
        eligible[_dull_pages(graph)] = False
        if isinstance(pages, Rules):
            eligible[graph.numbered.search(checked(pages, NODE_LIST)).banned] = False
        elif pages == WELL_KNOWN:
            size = int(np.clip(WELL_KNOWN_SHARE * len(graph), MIN_WELL_KNOWN, MAX_WELL_KNOWN))
        elif pages != ALL:
            raise InputError(f"A pool is {WELL_KNOWN!r}, {ALL!r}, names or Rules, not {pages!r}")
    else:
        eligible[:] = False
        eligible[graph.numbered.resolve([*pages])] = True
    eligible[banned] = False
    # This many nodes hold `size` eligible ones, so the rest need not be listed.
    enough = size + len(graph) - np.count_nonzero(eligible)
    if not len(preferred := np.flatnonzero(eligible[:enough])[:size]):
        raise InputError("The rules leave no page to start a race from")
    return eligible, preferred


def _dull_pages(graph: Graph) -> np.ndarray:
    """Lists, dates and disambiguation pages make poor starts and goals."""
    site = graph.info.origin.site
    known = [kind for kind in (kinds.LISTS, kinds.DATES) if kinds.has_pattern(kind, site)]
    return np.concatenate([*map(graph.numbered.of_kind, (*known, kinds.DISAMBIGUATION))])


def _no_more(count: int, distance: int, saw_all: bool) -> NoMoreRacesError:
    if not count:
        problem = f"Found no page {distance} links from a start in the pool"
        return NoMoreRacesError(f"{problem}. Try another distance")
    races = f"{count:,} of distance {distance}"
    problem = f"there are only {races}" if saw_all else f"a long search found only {races}"
    return NoMoreRacesError(f"Too few races: in this pool and under these rules {problem}")


def _split(races: Iterator[Race], count: int, splits: Mapping[str, float]) -> Iterator[Race]:
    """Yield `count` races in the given shares, passing over those whose split is full."""
    bounds = np.cumsum([*splits.values()]) / sum(splits.values())
    wanted = dict(zip(splits, np.diff(np.round(count * bounds), prepend=0), strict=True))
    try:
        for race in races:
            place = int(digest := _digest(race.target), 16) / 16 ** len(digest)
            split = [*splits][np.searchsorted(bounds[:-1], place, "right")]
            if wanted[split]:
                wanted[split] -= 1
                yield replace(race, split=split)
    except NoMoreRacesError as error:
        short = ", ".join(name for name, missing in wanted.items() if missing)
        raise NoMoreRacesError(f"{error}. The splits left short: {short}") from None


def _digest(*names: Name) -> str:
    return hashlib.sha256(json.dumps([*map(str, names)]).encode()).hexdigest()[:16]


def random_pair(searchable: Searchable) -> tuple[str, str]:
    """Return two well-known pages that a path joins, or any two articles of a live wiki."""
    if isinstance(searchable, Wiki):
        found = next(searchable.api.query(list="random", rnnamespace="0", rnlimit="2"))
        if titles := [page["title"] for page in found.get("random", ())]:
            return titles[0], titles[-1]
    elif isinstance(searchable, Graph):
        for distance in PAIR_DISTANCES:
            with suppress(InputError):
                return both_ends(searchable, None, None, distance=distance)
    raise InputError("Found no two pages that a path joins")
