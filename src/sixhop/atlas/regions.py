"""Cut a layout into regions and those into districts, and name each after what it links to."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from sixhop.atlas.maps import DISTRICTS_PER_REGION
from sixhop.atlas.vectors import cluster_centres, nearest
from sixhop.kernels.search.links import FORWARD
from sixhop.store.link_set import LinkSet
from sixhop.store.ranking import top

MAX_REGIONS = 14  # With their districts, they can be numbered in a byte.
MIN_REGION_NODES, MIN_DISTRICT_NODES = 12, 50
MAX_VOTERS = 100_000
LOYALTY = 0.8  # The power of the share of a node's links that come from its own area.


class Areas(NamedTuple):
    districts: np.ndarray  # Of each node. Its region is that divided by DISTRICTS_PER_REGION.
    region_names: dict[int, int]  # The node that names each.
    district_names: dict[int, int]


def divide(places: np.ndarray, links: LinkSet, rng: np.random.Generator) -> Areas:
    regions = _clusters(places, min(len(places) // MIN_REGION_NODES, MAX_REGIONS), rng)
    districts = (regions * DISTRICTS_PER_REGION).astype(np.uint8)
    for region in np.unique(regions):
        members = np.flatnonzero(regions == region)
        count = min(len(members) // MIN_DISTRICT_NODES, DISTRICTS_PER_REGION)
        districts[members] += _clusters(places[members], count, rng)
    voters = np.arange(0, len(places), -(-len(places) // MAX_VOTERS))
    sources = np.repeat(voters, links.degrees(FORWARD, voters))
    targets = links.neighbours(FORWARD, voters)
    votes = sources[targets < len(places)], targets[targets < len(places)]
    return Areas(districts, _names(regions, *votes), _names(districts, *votes))


def _clusters(places: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Number them around the vertical axis, so that a colour wheel runs around the map."""
    centres = cluster_centres(places, max(count, 1), rng)
    centres = centres[np.argsort(np.arctan2(centres[:, 1], centres[:, 0]))]
    return nearest(places, centres, 1)[:, 0].astype(np.uint8)


def _names(areas: np.ndarray, sources: np.ndarray, targets: np.ndarray) -> dict[int, int]:
    """Choose the node that an area links to often, and the rest of the graph seldom.

    Each page has one vote to share among its links, so lists count for little.
    """
    weights = 1 / np.bincount(sources, minlength=1)[sources]
    votes = sparse.csr_array(
        (weights, (areas[sources], targets)), (int(areas.max()) + 1, len(areas))
    )
    votes.data *= (votes.data / votes.sum(axis=0)[votes.indices]) ** LOYALTY
    names: dict[int, int] = {}
    for area, best_known in zip(*np.unique(areas, return_index=True), strict=True):
        own = votes[[area]]
        favourites = own.indices[top(own.data, len(names) + 1)].tolist()
        unused = (node for node in favourites if node not in names.values())
        names[int(area)] = next(unused, int(best_known))
    return names
