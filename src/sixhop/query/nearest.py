"""The nodes with a tag that are closest to one node, each with its path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice

import numpy as np

from sixhop.base.errors import InputError
from sixhop.base.rule_table import Effect
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.typedefs import Name
from sixhop.base.words import counted
from sixhop.query.backend import Backend, Router, Search, Selection, labels_of
from sixhop.query.features import Feature, require
from sixhop.query.linked import Linked
from sixhop.query.no_path import direction_note
from sixhop.query.paths import Path
from sixhop.query.results import Cited, Result
from sixhop.query.routes import as_path, router, unmeasured_links
from sixhop.query.rules import NO_LIMIT, Rules, with_effects
from sixhop.query.sketch import Sketch, Walk
from sixhop.query.ties import Tie, how_of
from sixhop.query.why import Hop, find_and_explain
from sixhop.store.origin import Origin

TESTED_AT_ONCE = 500  # Asking a wiki whether pages have a tag takes requests.


@dataclass(frozen=True)
class Near:
    """One node with the tag. Its `path` follows the links, so with `incoming` it starts here."""

    name: Name
    distance: int
    path: Path
    cost: float | None = None
    how: list[Tie] | None = None
    why: list[Hop] | None = None


@dataclass(frozen=True, kw_only=True)
class Nearest(Cited, Linked):
    """The `nodes` with any of the `tags` that are closest to `name`, the closest first.

    `exact` says that no other is closer, and that there are no more if they are fewer than asked.
    """

    origin: Origin
    name: Name
    tags: list[str]
    incoming: bool
    nodes: list[Near]
    labels: dict[Name, str] = field(default_factory=dict)
    requests: int | None = None
    unmeasured: int | None = None
    note: str | None = None  # If none was found, that only direction blocks the way.

    def _sketch(self) -> Sketch:
        tags = " or ".join(self.tags)
        title = f"Nearest to {self.labels.get(self.name, self.name)}: {tags}"
        walks = [Walk(near.path, near.how, near.why, near.cost) for near in self.nodes]
        found = f"The nearest {counted(len(walks), 'node')}" if walks else "Found no node"
        notes = [f"{found} with the tag {tags}.", *filter(None, [self.note])]
        marked = [self.name, *(near.name for near in self.nodes)]
        return Sketch(title, walks, marked, notes, self.labels, root=self.name)

    def _columns(self) -> dict[str, list[object]]:
        """The nodes are what was asked for, rather than the links to them."""
        return Result._columns(self)


def nearest(
    backend: Backend,
    name: Name,
    tags: Sequence[str],
    rules: Rules,
    *,
    limit: int,
    incoming: bool,
    why: bool,
) -> Nearest:
    if not tags:
        raise InputError("Give at least one tag to look for")
    if not limit:
        raise InputError("The limit on the nearest nodes must be 1 or more")
    require(backend, Feature.TAGS)
    if incoming:
        require(backend, Feature.INCOMING)
    (node,), side = backend.resolve([name]), BACKWARD if incoming else FORWARD

    def find() -> list[list[int]]:
        if sweeps := backend.sweeps(rules):
            return sweeps.nearest(rules, side, node, tags, limit)
        return [*islice(_routes(backend, rules, side, node, tags), min(limit, NO_LIMIT))]

    def joins(counting: Rules) -> bool:
        sweeps, both_ways = backend.sweeps(counting), replace(counting, any_direction=True)
        return bool(sweeps and sweeps.nearest(both_ways, side, node, tags, 1))

    routes, hops = find_and_explain(backend, find, rules, why)
    absent = [None] * len(routes)
    ties = how_of(backend, rules, routes) or absent
    paths = filter(None, (as_path(backend, route, rules) for route in routes))
    end = 0 if incoming else -1
    return Nearest(
        origin=backend.origin,
        name=backend.name(node),
        tags=[*tags],
        incoming=incoming,
        nodes=[
            Near(path[end], len(path) - 1, path, path.cost, how, sentences)
            for path, how, sentences in zip(paths, ties, hops or absent, strict=True)
        ],
        labels=labels_of(backend, dict.fromkeys(chain([node], *routes))),
        requests=backend.requests,
        unmeasured=unmeasured_links(backend, rules),
        note=None if routes else direction_note(backend, rules, joins),
    ).under(rules)


def eligible(backend: Backend, rules: Rules, tagged: Selection) -> np.ndarray:
    """Return the nodes that may be results. `only_tags` limits only the nodes between."""
    bans = with_effects(replace(rules, only_tags=()), Effect.BANS, Effect.LINK_SET)
    nodes = tagged.nodes
    return nodes[~backend.search(bans).bans(nodes)]


def _routes(
    backend: Backend, rules: Rules, side: int, node: int, tags: Sequence[str]
) -> Iterator[list[int]]:
    """Search for the nearest of all candidates that are left, again and again."""
    tagged, search = backend.tagged(tags, rules.tag_depth), router(backend, rules)
    batches = (
        _met(backend.search(replace(rules, only_tags=())), side, node, tagged, rules.limit)
        if tagged.size is None
        else iter([(eligible(backend, rules, tagged), rules.limit)])
    )
    left = np.empty(0, np.int64)
    for candidates, reach in batches:
        left = np.concatenate((left, candidates[candidates != node]))
        while len(left) and (route := _route(search, side, node, left, rules.limit - reach)):
            yield route
            left = left[left != route[-1 if side == FORWARD else 0]]


def _route(search: Router, side: int, node: int, ends: np.ndarray, spent: int) -> list[int] | None:
    return search.route(node, ends, spent) if side == FORWARD else search.route(ends, node, spent)


def _met(
    search: Search, side: int, node: int, tagged: Selection, limit: int
) -> Iterator[tuple[np.ndarray, int]]:
    """For a tag too large to list, yield its nodes as they are met, with their distance."""
    for depth in count(1):
        if len(levels := search.levels(side, node, depth)) < depth:
            break
        for start in range(0, len(levels[-1]), TESTED_AT_ONCE):
            piece = levels[-1][start : start + TESTED_AT_ONCE]
            yield piece[tagged.holds(piece)], depth
    yield np.empty(0, np.int64), limit  # Under `only_tags`, some may be further than they seemed.
