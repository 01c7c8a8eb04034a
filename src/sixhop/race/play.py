"""What a player sees on each page of a race, and a pair of pages to try."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from sixhop.errors import InputError
from sixhop.graph import Graph
from sixhop.kernels.parse import marks
from sixhop.kernels.search.links import FORWARD
from sixhop.mediawiki.markup.article import Article
from sixhop.query.results import Result
from sixhop.query.rules import Rules
from sixhop.query.searchable import Searchable
from sixhop.race.draw import new_races, race_rules
from sixhop.store.origin import Origin
from sixhop.typedefs import Name
from sixhop.wiki import Wiki

MAX_LINKS = 5000
PROSE = {marks.PARAGRAPH: "paragraph", marks.HEADING: "heading", marks.LIST_ITEM: "item"}
PAIR_DISTANCES = (3, 2, 1)  # Three links is the most telling, but a small graph may lack it.
Run = tuple[str, str | None]  # Some words, and the page that they lead to, if it may be clicked.


@dataclass(frozen=True)
class Turn(Result):
    """`links` are the best known of the `open_links` that the rules allow, the goal among them.

    `text` has the kind and the runs of each block of the article's prose, if the graph has it.
    """

    origin: Origin
    page: str
    goal: str
    links: list[str]
    open_links: int
    text: list[tuple[str, list[Run]]]
    labels: dict[Name, str]


def turn(graph: Graph, page: Name, goal: Name, *, rules: Rules | None = None) -> Turn:
    """Return where a player can go from `page`.

    >>> "Internet" in turn(Graph.open("sample"), "Chuck Norris", "Computer").links
    True
    """
    names, search = graph.numbered.names, graph.numbered.search(race_rules(graph, rules))
    node, target = names.node(page), names.node(goal)
    linked = search.links.neighbours(FORWARD, [node])
    allowed = linked[(linked == target) | ~np.isin(linked, search.banned)]
    listed = np.union1d(allowed[allowed != target][:MAX_LINKS], allowed[allowed == target])
    titles = {link: names.strings[link] for link in listed.tolist()}
    text = []
    if graph.info.has_text:
        article = graph.article(names.name(node))
        leads_to = {
            link.target: titles.get(names.exact_node(link.target)) for link in article.links
        }
        text = [*_prose(article, leads_to)]
    ends = names.strings[node], names.strings[target]
    labels = names.labels([*ends, *titles.values()])
    return Turn(graph.info.origin, *ends, [*titles.values()], len(allowed), text, labels)


def _prose(article: Article, leads_to: dict[str, str | None]) -> Iterator[tuple[str, list[Run]]]:
    links_in = {key: [*links] for key, links in groupby(article.links, lambda link: id(link.block))}
    for block in article.blocks:
        if block.kind in PROSE:
            runs: list[Run] = []
            done = 0
            for link in links_in.get(id(block), ()):
                runs += (block.text[done : link.start], None), (link.words, leads_to[link.target])
                done = link.end
            yield PROSE[block.kind], [*runs, (block.text[done:], None)]


def random_pair(searchable: Searchable) -> tuple[str, str]:
    """Return two well-known pages that a path joins, or any two articles of a live wiki."""
    if isinstance(searchable, Wiki):
        found = next(searchable.api.query(list="random", rnnamespace="0", rnlimit="2"))
        if titles := [page["title"] for page in found.get("random", ())]:
            return titles[0], titles[-1]
    elif isinstance(searchable, Graph):
        for distance in PAIR_DISTANCES:
            with suppress(InputError):
                race = next(new_races(searchable, distance=distance))
                return str(race.source), str(race.target)
    raise InputError("Found no two pages that a path joins")
