"""Cut a layout into regions and those into districts, and name each by its tags or links."""

from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sixhop.atlas.maps import DISTRICTS_PER_REGION, AreaNames
from sixhop.atlas.vectors import cluster_centres, nearest
from sixhop.base.sides import FORWARD
from sixhop.base.top import top
from sixhop.store.links.link_set import LinkSet

MAX_REGIONS = 14  # With their districts, they can be numbered in a byte.
MIN_REGION_NODES, MIN_DISTRICT_NODES = 12, 50
MAX_VOTERS = 100_000
MIN_TAGGED, MIN_TAGGED_SHARE = 3, 0.05  # Of an area's nodes, for their tag to name it.
MIN_TAG_LIFT = 1.5  # How many times as common as on the whole map.
LOYALTY = 0.8  # The power of the share of a node's links that come from its own area.


class Areas(NamedTuple):
    districts: np.ndarray  # Of each node. Its region is that divided by DISTRICTS_PER_REGION.
    region_names: AreaNames
    district_names: AreaNames


def divide(
    places: np.ndarray, links: LinkSet, tags: Callable[[int], list[str]], rng: np.random.Generator
) -> Areas:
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
    tags_of_voters = [*map(tags, voters.tolist())]

    def names(areas: np.ndarray) -> AreaNames:
        return {**_namesakes(areas, *votes), **_tag_names(areas[voters], tags_of_voters)}

    return Areas(districts, names(regions), names(districts))


def _clusters(places: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Number them around the vertical axis, so that a colour wheel runs around the map."""
    centres = cluster_centres(places, max(count, 1), rng)
    centres = centres[np.argsort(np.arctan2(centres[:, 1], centres[:, 0]))]
    return nearest(places, centres, 1)[:, 0].astype(np.uint8)


def _tag_names(areas: np.ndarray, tags: list[list[str]]) -> dict[int, str]:
    """Give each area a tag that is common in it and rarer elsewhere, the best matches first."""
    sizes, totals = np.bincount(areas).tolist(), Counter(chain.from_iterable(tags))
    counts = Counter(
        (area, tag) for area, own in zip(areas.tolist(), tags, strict=True) for tag in own
    )
    matches = []
    for (area, tag), count in counts.items():
        share, usual_share = count / sizes[area], totals[tag] / len(areas)
        if count >= MIN_TAGGED and share >= max(MIN_TAGGED_SHARE, MIN_TAG_LIFT * usual_share):
            matches.append((share * (count / totals[tag]) ** LOYALTY, area, tag))
    names: dict[int, str] = {}
    for _, area, tag in sorted(matches, reverse=True):
        if area not in names and tag not in names.values():
            names[area] = tag
    return names


def _namesakes(areas: np.ndarray, sources: np.ndarray, targets: np.ndarray) -> dict[int, int]:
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
