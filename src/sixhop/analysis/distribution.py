"""How many pairs lie at each distance: exactly if that is affordable, otherwise from a sample."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sixhop.analysis.survey import SampledSurvey, SourceBatch, Span, Survey
from sixhop.base import progress
from sixhop.base.sides import BACKWARD
from sixhop.kernels.analysis.multi_bfs import GROUP_BITS, PAIRS, SOURCES, TOTAL_DISTANCE
from sixhop.store.links.link_set import LinkSet

# Work is counted in links read, of a few ns each, so that the choice is the same on any machine.
EXACT_WORK, SAMPLE_WORK = 2 * 10**10, 4 * 10**9
FIRST_SAMPLE, MAX_SAMPLE = 2 * SOURCES, 32 * SOURCES
T_95 = 2.04  # Student's t for the 32 groups of the smallest sample.
EFFECTIVE_SHARE = 0.9


@dataclass(frozen=True)
class Distribution:
    """Over ordered pairs of different nodes that have a path. `histogram[n]` counts those n apart.

    Unless `exact`, the counts are scaled up from the pairs that end at `samples` random nodes, and
    `mean_interval` is a 95% confidence interval.
    """

    exact: bool
    samples: int
    histogram: list[int]
    mean: float | None
    mean_interval: tuple[float, float] | None
    effective_diameter: float | None  # Within which 90% of the pairs lie, interpolated.
    connected_share: float


class Measurement(NamedTuple):
    distribution: Distribution
    longest: Span
    nearness: np.ndarray  # For each node, the sum of 1 / distance to the samples.


def measure(links: LinkSet, exact: bool, seed: int, survey: Survey | None = None) -> Measurement:
    """Search backwards, so that each node learns how near the others are from it."""
    survey, order = (
        survey or SampledSurvey(links, BACKWARD),
        np.random.default_rng(seed).permutation(links.nodes),
    )
    with progress.task("Sampling distances"):
        batches = list(survey.batches(order[:FIRST_SAMPLE]))
    work_per_source = max(sum(batch.work for batch in batches) / FIRST_SAMPLE, 1)
    if exact or work_per_source * links.nodes <= EXACT_WORK:
        # Sources numbered alike are much the same distance from the rest, which saves work.
        rest = np.sort(order[FIRST_SAMPLE:])
    else:
        rest = order[
            FIRST_SAMPLE : min(int(SAMPLE_WORK / work_per_source) // SOURCES * SOURCES, MAX_SAMPLE)
        ]
    with progress.task("Measuring distances", len(rest)) as advance:
        for batch in survey.batches(rest):
            batches.append(batch)
            advance(SOURCES)
    samples = min(FIRST_SAMPLE + len(rest), links.nodes)
    distribution = _summarise(survey.pairs_at(), batches, samples, links.nodes)
    # Rounded, because the order of the additions depends on the threads.
    nearness = survey.nearness().round(6)
    return Measurement(distribution, max(batch.longest for batch in batches), nearness)


def _summarise(
    pairs_at: np.ndarray, batches: list[SourceBatch], samples: int, nodes: int
) -> Distribution:
    exact, pairs = samples == nodes, int(pairs_at.sum())
    if not pairs:
        return Distribution(exact, samples, [], None, None, None, 0.0)
    mean = float(np.average(np.arange(len(pairs_at)), weights=pairs_at))
    margin = 0 if exact else _margin(batches, mean, samples)
    return Distribution(
        exact=exact,
        samples=samples,
        histogram=[count * nodes // samples for count in pairs_at.tolist()],
        mean=mean,
        mean_interval=None if exact else (mean - margin, mean + margin),
        effective_diameter=float(
            np.interp(EFFECTIVE_SHARE * pairs, pairs_at.cumsum(), np.arange(len(pairs_at)))
        ),
        connected_share=pairs / (samples * (nodes - 1)),
    )


def _margin(batches: list[SourceBatch], mean: float, samples: int) -> float:
    """The mean is a ratio of two sums over independent groups of sources."""
    groups = np.concatenate([batch.groups for batch in batches])[: samples // GROUP_BITS]
    residuals = groups[:, TOTAL_DISTANCE] - mean * groups[:, PAIRS]
    return float(T_95 * residuals.std(ddof=1) / np.sqrt(len(groups)) / groups[:, PAIRS].mean())
