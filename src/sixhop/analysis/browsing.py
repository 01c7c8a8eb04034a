"""What a person at a screen asks of any source: suggestions, pages of paths, and a picture."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from sixhop.analysis.abilities import Searchable
from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.query.answer import Answer
from sixhop.query.layers import Layers, layers_of
from sixhop.query.rules import Rules
from sixhop.store.names import UNKNOWN, Name
from sixhop.wiki import Wiki

FEW_PATHS = 10
MAX_STEPS_LISTED = 1_200_000  # Reaching a page means working out all the paths before it.


class Suggestion(TypedDict):
    """`redirect` is the alias that matched, if the name itself did not."""

    name: str
    label: str | None
    redirect: str | None


def suggestions(searchable: Graph | Wiki, prefix: str, limit: int) -> list[Suggestion]:
    """Complete a name. One that is typed in full comes first, and then the best known.

    >>> suggestions(Graph.open("sample"), "usa", 1)
    [{'name': 'United States', 'label': None, 'redirect': 'USA'}]
    """
    if not isinstance(searchable, Graph):
        return [
            {"name": str(name), "label": None, "redirect": None}
            for name in searchable.complete(prefix, limit)
        ]
    names = searchable.engine.names
    found = names.complete(prefix, limit)
    if (node := names.exact_node(prefix)) != UNKNOWN:
        found = {node: found.get(node, node)} | found
    strings = names.strings
    return [
        {
            "name": strings[node],
            "label": names.label(node),
            "redirect": None if entry == node else strings[entry],
        }
        for node, entry in [*found.items()][:limit]
    ]


def resolve_all(searchable: Searchable, names: Sequence[Name]) -> list[Name]:
    """Return the nodes that names mean. Rules never take these for patterns, as they exist."""
    if isinstance(searchable, Graph):
        return [*map(searchable.resolve, names)]
    return searchable.source.names(searchable.source.resolve(names)) if names else []


def page_of_paths(
    searchable: Searchable,
    stops: Sequence[Name],
    rules: Rules,
    page: range,
    *,
    why: bool = False,
) -> Answer:
    """Return the answer with only the paths on one page of the natural order.

    >>> graph = Graph.from_edges([1, 1, 2, 3], [2, 3, 4, 4])
    >>> page_of_paths(graph, [1, 4], Rules(), range(1, 5)).paths
    [[1, 3, 4]]
    """
    source, *via, target = stops
    if isinstance(searchable, Graph) and page.stop > FEW_PATHS:
        length = searchable.distance(source, target, via=via, rules=rules) or 0
        if page.stop * length > MAX_STEPS_LISTED:
            raise InputError(
                f"Of paths this long, only the first {MAX_STEPS_LISTED // length:,} can be paged"
            )
    answer = searchable.answer(source, target, limit=page.stop, via=via, rules=rules)
    paths = answer.paths[page.start :]
    shown = {*answer.redirects.values(), answer.source, answer.target}.union(*paths)
    labels = {name: label for name, label in answer.labels.items() if name in shown}
    answer = replace(answer, paths=paths, labels=labels)
    if why and isinstance(searchable, Graph):
        return replace(answer, why=searchable.reader.hops(paths))
    if why and isinstance(searchable, Wiki):
        return replace(answer, why=[*map(searchable.why, paths)])
    return answer


def picture_of_paths(
    searchable: Searchable, stops: Sequence[Name], rules: Rules, width: int
) -> Layers:
    """Return all shortest paths as layers of at most `width` nodes.

    >>> graph = Graph.from_edges([1, 1, 2, 3], [2, 3, 4, 4])
    >>> picture_of_paths(graph, [1, 4], Rules(), 1).layers[1]
    Layer(size=2, names=['2'], shares=[0.5], links=[(0, 0)])
    """
    source, *via, target = stops
    paths = searchable.paths(source, target, via=via, rules=rules)
    if isinstance(searchable, Graph):
        return layers_of(paths, width, searchable.engine.names.labels)
    return layers_of(paths, width, lambda _names: {})
