"""Statistics of a whole graph, and of one page in it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sixhop.analysis import distribution, structure
from sixhop.analysis.diameter import bound_diameter
from sixhop.analysis.distribution import Distribution
from sixhop.analysis.structure import Components
from sixhop.analysis.survey import ClusterSurvey
from sixhop.base import progress
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.top import top
from sixhop.base.typedefs import Name
from sixhop.base.workers import DaskClient
from sixhop.query.results import Cited, Result
from sixhop.query.rules import Rules
from sixhop.query.whole_graph import distances_from
from sixhop.sources.graph import Graph, require_file
from sixhop.store.origin import Origin

DIAMETER_SECONDS = 60


@dataclass(frozen=True)
class Degrees:
    """`histogram[k]` counts the nodes whose degree has k binary digits: 0, 1, 2-3, 4-7..."""

    mean: float
    median: float
    histogram: list[int]
    top: dict[Name, int]

    @classmethod
    def of(cls, graph: Graph, degrees: np.ndarray, listed: int) -> Self:
        highest = {
            graph.numbered.names.name(node): int(degrees[node]) for node in top(degrees, listed)
        }
        digits = np.frexp(degrees)[1]
        return cls(
            float(degrees.mean()), float(np.median(degrees)), np.bincount(digits).tolist(), highest
        )


@dataclass(frozen=True)
class Reach:
    """`histogram[n]` counts the other nodes at distance n."""

    histogram: list[int]
    nodes: int
    mean: float | None

    @classmethod
    def of(cls, distances: np.ndarray) -> Self:
        others = distances[distances > 0]
        return cls(
            np.bincount(others).tolist(), len(others), float(others.mean()) if len(others) else None
        )

    def nearness(self) -> float:
        """Return the sum of 1 / distance."""
        return sum(count / distance for distance, count in enumerate(self.histogram) if count)


@dataclass(frozen=True)
class Statistics(Result):
    """`diameter` is the length of `diameter_path`. It is exact if it equals `diameter_at_most`.

    `closeness` ranks the pages that are nearest to all others by harmonic closeness, the mean of
    1 / distance. They are picked from the sample if `distances` is not exact. `central` has the
    same pages in the same order, each with its mean distance to those that it reaches.
    """

    origin: Origin
    directed: bool
    nodes: int
    links: int
    outgoing: Degrees
    incoming: Degrees
    orphans: int
    dead_ends: int
    pagerank: dict[Name, float]
    strong_components: Components
    weak_components: Components
    distances: Distribution
    diameter: int
    diameter_at_most: int
    diameter_path: list[Name]
    central: dict[Name, float | None]
    closeness: dict[Name, float]
    labels: dict[Name, str]

    @property
    def mean_distance(self) -> float | None:
        return self.distances.mean

    @property
    def exact(self) -> bool:
        """Whether nothing was sampled, bounded or missing from the graph."""
        settled = self.distances.exact and self.diameter == self.diameter_at_most
        return settled and not self.origin.partial

    derived = ("mean_distance", "exact")


def statistics(
    graph: Graph,
    *,
    links: str | None = None,
    exact: bool = False,
    seconds: float = DIAMETER_SECONDS,
    listed: int = 10,
    seed: int = 0,
    client: DaskClient = None,
) -> Statistics:
    """Measure a whole graph. Distances are sampled on a large one, unless `exact`.

    - `links`: the link set, "all" or "text".
    - `seconds`: the time to spend on the diameter.
    - `listed`: the length of each ranking.
    - `seed`: picks the sample.
    - `client`: a Dask client, whose workers share the searches.

    >>> ring = Graph.from_edges([1, 2, 3, 4], [2, 3, 4, 1])
    >>> statistics(ring).distances.histogram
    [0, 4, 4, 4]
    """
    require_file(graph, "statistics")
    link_set, name = graph.numbered.links(links), graph.numbered.names.name
    outgoing, incoming = link_set.degrees(FORWARD), link_set.degrees(BACKWARD)
    ranks = structure.pagerank(link_set)
    with progress.task("Finding components"):
        strong, weak = structure.label_components(link_set, graph.info.directed)
    survey = ClusterSurvey(client, link_set, BACKWARD) if client else None
    found = distribution.measure(link_set, exact, seed, survey)
    longest, at_most = found.longest, found.longest.distance
    if not found.distribution.exact:
        in_core = strong == np.bincount(strong).argmax()
        hub = int(np.argmax(np.where(in_core, np.minimum(outgoing, incoming), -1)))
        longest, at_most = bound_diameter(link_set, graph.info.directed, hub, longest, seconds)
    witness = graph.numbered.search(Rules(links=links)).route(longest.source, longest.target) or []
    with progress.task("Measuring the central pages"):
        reaches = {
            name(node): Reach.of(distances_from(link_set, FORWARD, node))
            for node in top(found.nearness, listed)
        }
    closeness = {page: reach.nearness() / (len(graph) - 1) for page, reach in reaches.items()}
    central = sorted(closeness, key=closeness.__getitem__, reverse=True)
    degrees = [Degrees.of(graph, counts, listed) for counts in (outgoing, incoming)]
    pagerank, path = (
        {name(node): float(ranks[node]) for node in top(ranks, listed)},
        [*map(name, witness)],
    )
    return Statistics(
        origin=graph.info.origin,
        directed=graph.info.directed,
        nodes=len(graph),
        links=graph.info.link_sets[link_set.name],
        outgoing=degrees[0],
        incoming=degrees[1],
        orphans=int(np.count_nonzero(incoming == 0)),
        dead_ends=int(np.count_nonzero(outgoing == 0)),
        pagerank=pagerank,
        strong_components=Components.of(strong),
        weak_components=Components.of(weak),
        distances=_within_bounds(found.distribution, strong, weak),
        diameter=longest.distance,
        diameter_at_most=at_most,
        diameter_path=path,
        central={page: reaches[page].mean for page in central},
        closeness={page: closeness[page] for page in central},
        labels=graph.numbered.names.labels(
            [*degrees[0].top, *degrees[1].top, *pagerank, *path, *central]
        ),
    )


def _within_bounds(found: Distribution, strong: np.ndarray, weak: np.ndarray) -> Distribution:
    """A sample can miss the few nodes that are cut off, which the components do not.

    Pairs in one strong component have a path. Others in one weak component have it at most one way.
    """
    if found.exact:
        return found
    both_ways, joined = (
        float((sizes * (sizes - 1)).sum() / (len(strong) * (len(strong) - 1)))
        for sizes in map(np.bincount, (strong, weak))
    )
    share = min(max(found.connected_share, both_ways), (both_ways + joined) / 2)
    return replace(found, connected_share=share)


@dataclass(frozen=True)
class PageStatistics(Cited):
    """`outward` and `inward` have the `histogram`, `nodes` and `mean` of the others in reach."""

    origin: Origin
    directed: bool
    name: Name
    nodes: int
    outward: Reach
    inward: Reach
    labels: dict[Name, str]


def page_statistics(graph: Graph, name: Name, *, links: str | None = None) -> PageStatistics:
    """Count how many other pages lie at each distance from `name` and to it, along `links`."""
    require_file(graph, "page_statistics")
    link_set, node = graph.numbered.links(links), graph.numbered.names.node(name)
    outward, directed = Reach.of(distances_from(link_set, FORWARD, node)), graph.info.directed
    inward = Reach.of(distances_from(link_set, BACKWARD, node)) if directed else outward
    found = graph.numbered.names.name(node)
    labels = graph.numbered.names.labels([found])
    return PageStatistics(graph.info.origin, directed, found, len(graph), outward, inward, labels)
