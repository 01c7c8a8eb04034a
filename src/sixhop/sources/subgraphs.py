"""Choose the nodes of a subgraph: by name, by their distance from a node, or by tag."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sixhop.base.rule_table import Effect, Work
from sixhop.edit.parts import part_of
from sixhop.query.rules import Rules, checked
from sixhop.sources.graph import Graph
from sixhop.store.graph_file import GraphFile

_NAMED = Work("A subgraph of names", reason="rules limit only --around and --tag")
_TAGGED = Work("A subgraph by tag", Effect.BANS, reason="it follows no links. --around does")


def select(
    graph: Graph,
    names: Sequence[str],
    around: Sequence[str],
    within: int,
    incoming: bool,
    tags: Sequence[str],
    rules: Rules,
) -> GraphFile:
    """Return the part with all that is chosen. The rules limit what is near, and what is tagged."""
    if not around:  # Hubs are counted in the link set.
        checked(replace(rules, links=None) if rules.hubs else rules, _TAGGED if tags else _NAMED)
    numbered = graph.numbered
    near = [
        name
        for centre in around
        for name in graph.within(centre, within, incoming=incoming, rules=rules)
    ]
    chosen = np.array(numbered.resolve([*names, *around, *near]), int)
    if tags:
        tagged = numbered.tagged(tags, rules.tag_depth).nodes
        chosen = np.append(chosen, tagged[~numbered.search(rules).bans(tagged)])
    words = [f"around {centre}" for centre in around]
    words += (f"tagged {tag}" for tag in tags)
    return part_of(numbered.links().file, chosen, None if names else " or ".join(words))
