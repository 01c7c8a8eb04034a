"""Where the first links of a whole wiki lead."""

from dataclasses import dataclass

import numpy as np

from sixhop.base.top import top
from sixhop.base.typedefs import Name
from sixhop.kernels.analysis.chains import Chains, follow_chains
from sixhop.query.chains import ARRIVED, DEAD_END, LOOP, MISSING_PAGE, chain_goal
from sixhop.query.results import Result
from sixhop.sources.graph import Graph, require_file
from sixhop.store.links.first_links import NO_FIRST_LINK
from sixhop.store.names.strings import UNKNOWN
from sixhop.store.origin import Origin

MAX_LISTED_MEMBERS = 50


@dataclass(frozen=True)
class Loop:
    members: list[Name]
    size: int
    articles: int  # Whose chains end in it.


@dataclass(frozen=True)
class Roads(Result):
    """`lengths[n]` articles arrive in n links. `dead_ends` and `funnels` count chains.

    Unless it `has_goal`, the graph lacks the usual article on philosophy, and no chain can arrive.
    """

    origin: Origin
    goal: str
    has_goal: bool
    articles: int
    share: float
    endings: dict[str, int]
    lengths: list[int]
    mean_length: float | None
    longest: Name | None
    loops: list[Loop]
    dead_ends: dict[Name, int]
    funnels: dict[Name, int]


def roads(graph: Graph, until: Name | None = None, listed: int = 10) -> Roads:
    """Follow the first links of every article, to `until` or the wiki's article on philosophy.

    - `listed`: how many loops, dead ends and funnels to name.

    >>> roads(Graph.open("sample")).share > 0.9
    True
    """
    require_file(graph, "roads")
    targets, goal = graph.numbered.first_links.targets(), chain_goal(graph.numbered, until)
    name, goal_node = graph.numbered.names.name, graph.numbered.names.exact_node(goal)
    successors = np.where(targets < len(graph), targets, NO_FIRST_LINK)
    if goal_node != UNKNOWN:
        successors[goal_node] = NO_FIRST_LINK
    chains = Chains(*np.zeros((5, len(graph)), np.int32))
    follow_chains(successors, chains)

    arrives, loops = chains.end == goal_node, chains.waiting[chains.end] > 0
    stops = ~arrives & ~loops
    missing = stops & (targets[chains.end] >= len(graph))
    endings = {ARRIVED: arrives, LOOP: loops, DEAD_END: stops & ~missing, MISSING_PAGE: missing}
    basins = np.bincount(chains.end[loops], minlength=len(graph))
    stuck = np.bincount(chains.end[endings[DEAD_END]], minlength=1)
    sizes = np.bincount(chains.end[chains.waiting > 0], minlength=len(graph))
    through = np.where(chains.waiting > 0, basins[chains.end], chains.through) - 1
    if goal_node != UNKNOWN:
        through[goal_node] = 0

    def loop(first: int) -> Loop:
        members = [first]
        while len(members) < min(sizes[first], MAX_LISTED_MEMBERS):
            members.append(int(successors[members[-1]]))
        return Loop([*map(name, members)], int(sizes[first]), int(basins[first]))

    return Roads(
        origin=graph.info.origin,
        goal=goal,
        has_goal=goal_node != UNKNOWN,
        articles=len(graph),
        share=float(arrives.mean()),
        endings={ending: int(chosen.sum()) for ending, chosen in endings.items()},
        lengths=np.bincount(chains.steps[arrives]).tolist(),
        mean_length=float(chains.steps[arrives].mean()) if arrives.any() else None,
        longest=next(map(name, top(chains.steps * arrives, 1)), None),
        loops=[*map(loop, top(basins, listed))],
        dead_ends={name(node): int(stuck[node]) for node in top(stuck, listed)},
        funnels={name(node): int(through[node]) for node in top(through, listed)},
    )
