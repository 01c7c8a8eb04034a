"""What the tests of crawls share."""

from urllib.parse import unquote

import networkx as nx

from sixhop.store.info import LEVEL

FAST = 600_000
START = "Cat"


def pages_in(paths):
    titles = (unquote(path.removeprefix("/wiki/")) for path in paths if path.startswith("/wiki/"))
    return [title.replace("_", " ") for title in titles]


def fetched(proxy):
    return pages_in(request.path for request in proxy.log)


def levels_of(graph):
    return dict(zip(graph, graph.numbered.column(LEVEL).to_pylist(), strict=True))


def assert_equals_dump(graph, dump, start=START, depth=None):
    levels = nx.single_source_shortest_path_length(dump, start, depth)
    assert levels_of(graph) == levels
    assert set(graph.to_networkx().edges) == set(dump.subgraph(levels).edges)


def command(url, *options):
    return "crawl", START, "--live", url, "-o", "out.hop", "--rate", FAST, *options
