"""A small tree that joins several nodes, whichever way its links run.

The smallest is NP-hard to find. This one grows by a shortest path to the nearest node that it still
lacks, and is less than twice as long (Takahashi and Matsuyama, 1980).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, pairwise

from sixhop.base.errors import InputError
from sixhop.base.typedefs import Name
from sixhop.base.words import cost_text, counted
from sixhop.query.backend import Backend, labels_of
from sixhop.query.diagrams import root_of
from sixhop.query.features import Feature, require
from sixhop.query.linked import Linked
from sixhop.query.routes import router, unmeasured_links
from sixhop.query.rules import Rules
from sixhop.query.sketch import Sketch, Walk
from sixhop.query.ties import Tie, runs_forward, tie_between
from sixhop.query.why import Hop, find_and_explain
from sixhop.store.origin import Origin

MIN_MEMBERS, MAX_MEMBERS = 2, 50


@dataclass(frozen=True, kw_only=True)
class Among(Linked):
    """A `tree` of links that joins the `members`, but for the `unjoined`.

    Each link runs from its source to its target, or both ways, and touches one listed before it.
    `why` has the sentence of each. `exact` is False, since a smaller tree may exist.
    """

    origin: Origin
    members: list[Name]
    tree: list[Tie]
    unjoined: list[Name]
    exact: bool = False
    cost: float | None = None
    labels: dict[Name, str] = field(default_factory=dict)
    why: list[Hop] | None = None
    requests: int | None = None
    unmeasured: int | None = None

    def _sketch(self) -> Sketch:
        def listed(names: list[Name]) -> str:
            return ", ".join(str(self.labels.get(name, name)) for name in names)

        walks = [
            Walk([tie.source, tie.target], [tie], self.why and [self.why[place]])
            for place, tie in enumerate(self.tree)
        ]
        cost = "" if self.cost is None else f", at a cost of {cost_text(self.cost)}"
        notes = []
        if walks:
            notes.append(f"A tree of {counted(len(walks), 'link')}{cost}. A better one may exist.")
        if self.unjoined:
            notes.append(f"Not joined: {listed(self.unjoined)}.")
        root = root_of([walk.names for walk in walks], self.members)
        return Sketch(
            f"Among {listed(self.members)}", walks, self.members, notes, self.labels, root
        )


def among(backend: Backend, names: Sequence[Name], rules: Rules, *, why: bool) -> Among:
    if len(names) > MAX_MEMBERS:
        raise InputError(f"A tree can join up to {MAX_MEMBERS} nodes, not {len(names):,}")
    members = [*dict.fromkeys(backend.resolve(names))]
    if len(members) < MIN_MEMBERS:
        raise InputError(f"Give at least {MIN_MEMBERS} different nodes to join")
    require(backend, Feature.INCOMING)
    rules = replace(rules, any_direction=True)
    find = partial(_largest_tree, backend, rules, members)
    links, hops = find_and_explain(backend, find, rules, why)
    tree, joined = _ties(backend, rules, links), dict.fromkeys(chain(*links))
    return Among(
        origin=backend.origin,
        members=[*map(backend.name, members)],
        tree=tree,
        unjoined=[backend.name(member) for member in members if member not in joined],
        cost=math.fsum(tie.cost or 0 for tie in tree) if rules.measure else None,
        labels=labels_of(backend, dict.fromkeys(members) | joined),
        why=None if hops is None else [*chain(*hops)],
        requests=backend.requests,
        unmeasured=unmeasured_links(backend, rules),
    ).under(rules)


def _largest_tree(backend: Backend, rules: Rules, members: list[int]) -> list[list[int]]:
    """Of the groups that can be joined, return the links of the one with the most members."""
    sweeps = backend.sweeps(rules)
    route = partial(sweeps.route, rules) if sweeps else router(backend, rules).route
    best, most, left = list[list[int]](), 1, [*members]
    while len(left) > most:
        size, nodes, links = len(left), [left.pop(0)], list[list[int]]()
        while left and (branch := route(nodes, left)):
            left.remove(branch[-1])
            nodes += branch[1:]
            links += map(list, pairwise(branch))
        if size - len(left) > most:
            best, most = links, size - len(left)
    return best


def _ties(backend: Backend, rules: Rules, links: list[list[int]]) -> list[Tie]:
    """Describe each link from the end at which it starts."""
    between, leads = tie_between(backend, rules), runs_forward(backend, rules)

    def tie(source: int, target: int) -> Tie:
        found = between(source, target)
        if found.direction == "backward":
            return between(target, source)
        is_mutual = found.count is None and leads(target, source)
        return replace(found, direction="both") if is_mutual else found

    return [tie(*link) for link in links]
