"""A directed graph shaped like the links between English Wikipedia's articles.

Articles stand on a line, where neighbours share a topic. An article links to all members of its
navigation boxes, then draws its other links by popularity, either from a stretch of the line
around it or from the whole wiki. Node numbers are a shuffle of the places on the line.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator

MAX_DENSITY = 0.1
BOX_LINK_SHARE = 0.7  # Before overlapping boxes are merged.
WIKI_WIDE_SHARE = 0.3  # Of the links outside boxes.
WIKI_WIDE_ZIPF = 0.9
TOPICAL_ZIPF = 0.6
TOPIC_RADII = 2 ** np.arange(4, 14)
ORPHAN_SHARE = 0.04
DEAD_END_SHARE = 0.0005
LIST_SHARE = 0.005
MAX_DRAWN_LINKS = 10_000
CHAINS = 5


class Groups(NamedTuple):
    """Group i is `members[offsets[i] : offsets[i + 1]]`."""

    offsets: np.ndarray
    members: np.ndarray


class Layout(NamedTuple):
    """What decides each article's links, by place on the line."""

    boxes: Groups
    boxes_of: Groups
    topical_tickets: Groups  # A place holds lottery tickets in proportion to its popularity.
    wiki_wide_tickets: Groups
    links_to_next: np.ndarray


def wikipedia_like(
    nodes: int, links: int, seed: int, hubs: float = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Return int32 sources and targets of distinct links, grouped by source, without self-links.

    `hubs` scales the exponents of popularity. Below 1, the hubs are weaker than Wikipedia's.
    """
    offsets, targets = adjacency(nodes, links, seed, hubs)
    return np.repeat(np.arange(nodes, dtype=np.int32), np.diff(offsets)), targets


def adjacency(nodes: int, links: int, seed: int, hubs: float = 1) -> Groups:
    """Return the graph of `wikipedia_like` in half the memory, as the targets of each node."""
    if not nodes <= links <= MAX_DENSITY * nodes**2:
        raise ValueError(f"{nodes} nodes need between 1 and {MAX_DENSITY * nodes:g} links each")
    rng = np.random.default_rng(seed)
    rank = rng.permutation(nodes) + 1.0
    obscure = rank > nodes / 2
    dead_end = obscure & (rng.random(nodes) < 2 * DEAD_END_SHARE)
    orphan = obscure & (rng.random(nodes) < 2 * ORPHAN_SHARE)
    links_to_next = _chains(nodes, rng)
    linkable = ~orphan & ~np.roll(links_to_next, 1)

    topical_tickets = _tickets(rank ** -(hubs * TOPICAL_ZIPF) * linkable, rng)
    wiki_wide_tickets = _tickets(rank ** -(hubs * WIKI_WIDE_ZIPF) * linkable, rng)
    boxes, boxes_of = _navigation_boxes(linkable & ~dead_end, links, rng)
    layout = Layout(boxes, boxes_of, topical_tickets, wiki_wide_tickets, links_to_next)

    degrees = _count_fixed_links(layout)
    room = np.clip(nodes // 2 - degrees, 0, MAX_DRAWN_LINKS) * ~dead_end
    degrees += _share_out(links - degrees.sum(), _article_lengths(rank, rng), room)

    node_at = rng.permutation(nodes).astype(np.int32)
    offsets = offsets_of(degrees[np.argsort(node_at)])
    return Groups(offsets, _draw_links(layout, node_at, offsets, rng))


def offsets_of(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate(([0], np.cumsum(sizes)))


def group_by(keys: np.ndarray, members: np.ndarray, groups: int) -> Groups:
    offsets = offsets_of(np.bincount(keys, minlength=groups))
    return Groups(offsets, members[np.argsort(keys, kind="stable")])


def _chains(nodes: int, rng: Generator) -> np.ndarray:
    """Mark series, such as yearly lists, in which only the previous article links to the next."""
    links_to_next = np.zeros(nodes, bool)
    for length in np.minimum(rng.integers(24, 60, CHAINS), nodes // 500):
        start = rng.integers(nodes - length)
        links_to_next[start : start + length] = True
    return links_to_next


def _tickets(weights: np.ndarray, rng: Generator) -> Groups:
    counts = (6 * weights / weights.mean() + rng.random(len(weights))).astype(np.int64)
    return Groups(offsets_of(counts), np.repeat(np.arange(len(weights), dtype=np.int32), counts))


def _navigation_boxes(eligible: np.ndarray, links: int, rng: Generator) -> tuple[Groups, Groups]:
    """Return the members of each box, and the boxes of each place."""
    nodes = len(eligible)
    sizes = rng.lognormal(np.log(0.45 * links / nodes), 0.85, nodes).astype(np.int64) + 2
    sizes = np.minimum(sizes, min(1500, nodes // 10))
    sizes = sizes[np.cumsum(sizes * (sizes - 1)) < BOX_LINK_SHARE * links]
    box = np.repeat(np.arange(len(sizes)), sizes)
    # Members lie a few places apart, so that boxes on one topic overlap only in part.
    places = np.cumsum(rng.geometric(0.25, len(box))) + rng.integers(nodes, size=len(sizes))[box]
    places %= nodes
    box, places = box[eligible[places]], places[eligible[places]]
    return group_by(box, places, len(sizes)), group_by(places, box, nodes)


def _article_lengths(rank: np.ndarray, rng: Generator) -> np.ndarray:
    """Popular articles are longer, and lists are longest whatever their popularity."""
    lengths = (rank + len(rank) / 5000) ** -0.4 * rng.lognormal(0, 0.7, len(rank))
    is_list = rng.random(len(rank)) < LIST_SHARE
    lengths[is_list] = lengths.mean() * rng.lognormal(2, 1, is_list.sum())
    return lengths


def _share_out(total: int, weights: np.ndarray, room: np.ndarray) -> np.ndarray:
    """Split `total` into whole shares by weight, none larger than its room."""
    shares = weights
    for _ in range(10):
        shares = np.minimum(shares * total / shares.sum(), room)
    return np.diff(np.cumsum(shares).round().astype(np.int64), prepend=0)


@njit(cache=True)
def _fixed_links(layout: Layout, place: int, linked_from: np.ndarray, out: np.ndarray) -> int:
    """Write the box and chain links of `place` to `out`, and return how many there are."""
    boxes, boxes_of = layout.boxes, layout.boxes_of
    count = 0
    linked_from[place] = place
    if layout.links_to_next[place]:
        linked_from[place + 1] = place
        out[0] = place + 1
        count = 1
    for box in boxes_of.members[boxes_of.offsets[place] : boxes_of.offsets[place + 1]]:
        for target in boxes.members[boxes.offsets[box] : boxes.offsets[box + 1]]:
            if linked_from[target] != place:
                linked_from[target] = place
                out[count] = target
                count += 1
    return count


@njit(cache=True)
def _count_fixed_links(layout: Layout) -> np.ndarray:
    nodes = len(layout.links_to_next)
    linked_from = np.full(nodes, -1, np.int32)
    scratch = np.empty(nodes, np.int32)
    return np.array([_fixed_links(layout, place, linked_from, scratch) for place in range(nodes)])


@njit(cache=True)
def _draw_links(
    layout: Layout, node_at: np.ndarray, offsets: np.ndarray, rng: Generator
) -> np.ndarray:
    nodes = len(node_at)
    topical, wiki_wide = layout.topical_tickets, layout.wiki_wide_tickets.members
    targets = np.empty(offsets[-1], np.int32)
    linked_from = np.full(nodes, -1, np.int32)
    for place, node in enumerate(node_at):
        out = targets[offsets[node] : offsets[node + 1]]
        count = _fixed_links(layout, place, linked_from, out)
        while count < len(out):
            if rng.random() < WIKI_WIDE_SHARE:
                target = wiki_wide[int(rng.random() * len(wiki_wide))]
            else:
                radius = TOPIC_RADII[int(rng.random() * len(TOPIC_RADII))]
                first = topical.offsets[max(place - radius, 0)]
                last = topical.offsets[min(place + radius, nodes)]
                target = topical.members[first + int(rng.random() * (last - first))]
            if linked_from[target] != place:
                linked_from[target] = place
                out[count] = target
                count += 1
        for index in range(count):
            out[index] = node_at[out[index]]
    return targets


@njit(cache=True)
def in_degrees(graph: Groups) -> np.ndarray:
    """Count without `np.bincount`, which would copy the links at twice their size."""
    degrees = np.zeros(len(graph.offsets) - 1, np.int32)
    for target in graph.members:
        degrees[target] += 1
    return degrees
