"""Shortest paths from one node to many, over a link source.

One ball grows around the start and is shared by all targets, each of which has a ball of its own.
Each round lists one whole level, of the start's ball or of all the others, whichever costs less.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Generic

from sixhop.backends.link_source import LinkSource, Node
from sixhop.base.errors import BudgetError
from sixhop.base.sides import BACKWARD, FORWARD


class _Ball(Generic[Node]):
    def __init__(self, centre: Node) -> None:
        self.parents, self.frontier = {centre: centre}, [centre]

    def grow(self, lists: Mapping[Node, Sequence[Node]]) -> None:
        nodes, self.frontier = self.frontier, []
        for node in nodes:
            for neighbour in lists.get(node, ()):
                if neighbour not in self.parents:
                    self.parents[neighbour] = node
                    self.frontier.append(neighbour)

    def way_back(self, node: Node) -> list[Node]:
        way = [node]
        while (parent := self.parents[way[-1]]) != way[-1]:
            way.append(parent)
        return way


def lists_of(source: LinkSource[Node], side: int, nodes: Sequence[Node]) -> dict[Node, list[Node]]:
    lists: dict[Node, list[Node]] = defaultdict(list)
    for reply in source.links(side, nodes):
        for node, neighbours in reply.groups:
            lists[node] += neighbours
    return lists


def routes_to_each(
    source: LinkSource[Node], start: Node, goals: Sequence[Node], limit: int
) -> dict[Node, list[Node]]:
    """Return a route to each goal that has one of at most `limit` links."""
    shared, balls = _Ball(start), {goal: _Ball(goal) for goal in goals if goal != start}
    routes, depth = {start: [start]}, 0
    while balls and shared.frontier and depth < limit:
        heads = [*dict.fromkeys(node for ball in balls.values() for node in ball.frontier)]
        inward = source.has_incoming and source.cost(BACKWARD, heads) < source.cost(
            FORWARD, shared.frontier
        )
        try:
            lists = (
                lists_of(source, BACKWARD, heads)
                if inward
                else lists_of(source, FORWARD, shared.frontier)
            )
        except BudgetError as error:
            error.at_least = depth + 1
            raise
        for ball in balls.values() if inward else [shared]:
            ball.grow(lists)
        depth += 1
        for goal, ball in [*balls.items()]:
            for node in filter(shared.parents.__contains__, ball.frontier):
                routes[goal] = shared.way_back(node)[:0:-1] + ball.way_back(node)
                break
            if goal in routes or not ball.frontier:
                del balls[goal]
    return routes
