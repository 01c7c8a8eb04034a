"""What a graph, a live wiki or any other link source can do, and why not the rest."""

from dataclasses import dataclass
from typing import Any

from sixhop.graph import Graph
from sixhop.mediawiki import kinds
from sixhop.query.searchable import Explorer
from sixhop.store.first_links import NO_FIRST_LINKS
from sixhop.store.graph_file import LINK_SETS, Info
from sixhop.store.origin import Origin
from sixhop.store.texts import NO_TEXT
from sixhop.wiki import Wiki

Searchable = Graph | Explorer
_OF_WHOLE_GRAPHS = {
    "batch": "a batch",
    "map": "a map",
    "natural": "ranking paths",
    "race": "a race",
    "roads": "following the first links of every article",
    "statistics": "measuring every page",
}
_OF_GRAPHS_AND_WIKIS = {
    "first-link": "following first links",
    "random": "a random pair",
    "suggest": "suggesting names",
    "why": "showing sentences",
}
_METHODS = {"batch": "distances", "suggest": "complete"}  # A sharded graph has these.


@dataclass(frozen=True)
class Abilities:
    """`lacks` says why each missing feature or rule is missing. A live wiki has no `info`."""

    origin: Origin
    info: Info | None
    lacks: dict[str, str]

    def to_json(self) -> dict[str, Any]:
        described = self.info.to_json() if self.info else {"origin": self.origin.to_json()}
        return described | {"lacks": self.lacks}


def abilities(searchable: Searchable) -> Abilities:
    """
    >>> abilities(Graph.open("sample")).lacks
    {}
    >>> "first-link" in abilities(Graph.from_edges([1], [2])).lacks
    True
    """
    info: Info | None
    if isinstance(searchable, Graph):
        origin, info, lacks = searchable.info.origin, searchable.info, _file_lacks(searchable)
    else:
        origin, lacks = searchable.source.origin, _source_lacks(searchable)
        info = getattr(searchable, "info", None)
    if info and "text" not in info.link_sets:
        lacks["text"] = f"lacks the link set text: {LINK_SETS['text']}"
    for kind in (kinds.LISTS, kinds.DATES):
        if not kinds.has_pattern(kind, origin.site):
            lacks[kind] = f"is not in a language whose {kind} can be told by their titles"
    return Abilities(origin, info, {key: f"{origin.name} {why}" for key, why in lacks.items()})


def _file_lacks(graph: Graph) -> dict[str, str]:
    file, lacks = graph.engine.file, {}
    if not file.has("text.data"):
        lacks["why"] = NO_TEXT
    if not file.has("first.links"):
        lacks["first-link"] = lacks["roads"] = NO_FIRST_LINKS
    if not len(file.disambiguation_pages()):
        lacks[kinds.DISAMBIGUATION] = "marks no disambiguation pages"
    return lacks


def _source_lacks(explorer: Explorer) -> dict[str, str]:
    if isinstance(explorer, Wiki):
        return {
            feature: f"is searched live, and {work} needs a graph file. `sixhop get` makes one"
            for feature, work in _OF_WHOLE_GRAPHS.items()
        }
    return {
        feature: f"only lists links, and {work} needs a graph file"
        for feature, work in (_OF_WHOLE_GRAPHS | _OF_GRAPHS_AND_WIKIS).items()
        if not hasattr(explorer, _METHODS.get(feature, ""))
    }
