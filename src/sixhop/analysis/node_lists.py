"""Lists of nodes: orphans, dead ends or a tag's members, in order of their importance."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from sixhop.analysis.betweenness import betweenness
from sixhop.analysis.structure import pagerank
from sixhop.base.errors import InputError
from sixhop.base.rule_table import NODE_LIST
from sixhop.base.sides import BACKWARD, FORWARD
from sixhop.base.top import top
from sixhop.base.typedefs import Json, Name
from sixhop.query.rules import Rules, checked, whole_number
from sixhop.sources.graph import Graph, require_file
from sixhop.store.info import LABEL
from sixhop.store.origin import Origin

SORTS = ("links", "pagerank", "betweenness")


@dataclass(frozen=True)
class Ranking:
    """A score for every node. `samples` is the number of random pairs, if it is an estimate."""

    sort: str
    scores: np.ndarray = field(repr=False)
    samples: int | None = None


@dataclass(frozen=True)
class NodeList:
    """`table` is an Arrow record batch of the first of `count` nodes, with their links and scores.

    If betweenness was estimated, `samples` is the number of random pairs that it comes from.
    """

    origin: Origin
    count: int
    samples: int | None
    table: pa.RecordBatch = field(repr=False)

    @property
    def names(self) -> list[Name]:
        """The names in the table."""
        return self.table["name"].to_pylist()

    @property
    def exact(self) -> bool:
        """Whether nothing was sampled or missing from the graph."""
        return self.samples is None and not self.origin.partial

    def to_json(self) -> Json:
        """Return what `sixhop nodes --json` prints."""
        rows = self.table.set_column(0, "name", self.table["name"].cast(pa.large_string()))
        about = {"origin": str(self.origin), "exact": self.exact, "samples": self.samples}
        return about | {"count": self.count, "nodes": rows.to_pylist()}


def rank_nodes(
    graph: Graph, sort: str, links: str | None = None, *, exact: bool = False, seed: int = 0
) -> Ranking:
    if sort not in SORTS:
        raise InputError(f"Nodes are sorted by {', '.join(SORTS)}, not by {sort!r}")
    search = graph.numbered.search(Rules(links=links))
    if sort == "betweenness":
        scores, samples = betweenness(search, exact, seed)
        return Ranking(sort, scores if graph.info.directed else scores / 2, samples)
    return Ranking(
        sort, pagerank(search.links) if sort == "pagerank" else search.links.degrees(BACKWARD)
    )


def list_nodes(
    graph: Graph,
    *,
    orphans: bool = False,
    dead_ends: bool = False,
    sort: str | Ranking = "links",
    limit: int | None = None,
    rules: Rules | None = None,
    exact: bool = False,
) -> NodeList:
    """List nodes as `sixhop nodes` does. Links and scores are those of the whole graph.

    - `orphans` keeps only the nodes that nothing links to, and `dead_ends` those that link nowhere.
    - `sort`: "links" that come in, "pagerank" or "betweenness", the highest first.
    - `limit`: how many to list, by default all.
    - `rules`: the banned are left out, so `Rules(only_tags=...)` lists a tag's members.
      A rule about paths, such as `max_distance`, is an error.
    - `exact`: follow all paths for betweenness even on a large graph, however long that takes.

    >>> list_nodes(Graph.from_edges(["ann", "bob"], ["bob", "cy"]), orphans=True).names
    ['ann']
    """
    require_file(graph, "list_nodes")
    rules = checked(rules, NODE_LIST)
    search, kept = graph.numbered.search(rules), np.ones(len(graph), bool)
    limit = len(graph) if limit is None else whole_number(limit, "limit")
    kept[search.banned] = False
    outgoing, incoming = search.links.degrees(FORWARD), search.links.degrees(BACKWARD)
    for wanted, degrees in ((orphans, incoming), (dead_ends, outgoing)):
        if wanted:
            kept &= degrees == 0
    ranking = (
        sort if isinstance(sort, Ranking) else rank_nodes(graph, sort, rules.links, exact=exact)
    )
    nodes = np.flatnonzero(kept)
    listed = nodes[top(ranking.scores[nodes] + 1, limit)] if limit < len(nodes) else nodes
    listed = listed[np.argsort(-ranking.scores[listed], kind="stable")]
    columns = {"name": graph.numbered.names.as_arrow().take(listed)}
    if LABEL in graph.info.columns:
        columns["label"] = graph.numbered.column(LABEL, listed)
    columns |= {"links_in": incoming[listed], "links_out": outgoing[listed]}
    if ranking.sort != "links":
        columns[ranking.sort] = ranking.scores[listed]
    return NodeList(graph.origin, len(nodes), ranking.samples, pa.record_batch(columns))
