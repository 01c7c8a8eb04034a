"""Sum up many games by distance, with 95% confidence intervals."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sixhop.base.typedefs import Json
from sixhop.query.results import Result
from sixhop.race.play.moves import ARRIVED
from sixhop.store.origin import Origin

Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """One game gives no interval for a mean."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Group:
    """The share of games that were won, and the wasted clicks and illegal moves of a game."""

    distance: int | None
    games: int
    success: Estimate
    wasted: Estimate
    illegal: Estimate


@dataclass(frozen=True)
class Report(Result):
    """`errors` counts the games in which the agent itself failed. No figure includes them."""

    origin: Origin
    by_distance: list[Group]
    overall: Group | None
    errors: int


def report(origin: Origin, games: Iterable[Json], errors: int) -> Report:
    groups = defaultdict(list)
    for game in (every := [*games]):
        groups[game["shortest"]].append(game)
    distances = sorted(groups, key=lambda distance: math.inf if distance is None else distance)
    by_distance = [_group(distance, groups[distance]) for distance in distances]
    return Report(origin, by_distance, _group(None, every) if every else None, errors)


def _group(distance: int | None, games: Sequence[Json]) -> Group:
    wins = sum(game["status"] in ARRIVED for game in games)
    wasted, illegal = (mean([game[key] for game in games]) for key in ("wasted", "illegal"))
    return Group(distance, len(games), share(wins, len(games)), wasted, illegal)


def share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which holds for few trials and for shares near 0 or 1."""
    middle = (hits + Z**2 / 2) / (trials + Z**2)
    reach = Z * math.sqrt(hits * (trials - hits) / trials + Z**2 / 4) / (trials + Z**2)
    low, high = middle - reach if hits else 0.0, middle + reach if hits < trials else 1.0
    return Estimate(hits / trials, low, high)


def mean(counts: Sequence[int]) -> Estimate:
    """Student's interval, since a distance may have few games."""
    value = statistics.fmean(counts)
    if len(counts) < 2:
        return Estimate(value, None, None)
    reach = _student(len(counts) - 1) * statistics.stdev(counts) / math.sqrt(len(counts))
    return Estimate(value, max(value - reach, 0.0), value + reach)


def _student(freedom: int) -> float:
    """Return the 97.5th percentile of t, by way of the angle whose tangent is t / √freedom."""
    angles = np.linspace(0, min(math.pi / 2, 10 / math.sqrt(freedom)), 2001)
    density = np.cos(angles) ** (freedom - 1)
    area = np.append(0, np.cumsum(density[1:] + density[:-1]))
    return math.sqrt(freedom) * math.tan(np.interp(0.95 * area[-1], area, angles))
