"""Use randomly damaged copies of some graphs. Run with NUMBA_BOUNDSCHECK=1 and an empty cache.

They are opened unchecked, as if their checksums matched. So answers may be wrong, but nothing may
raise a foreign error.
"""

import random
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import networkx as nx
import test_rows
import test_stored_tags

from sixhop import Graph, Rules, SixhopError, roads, statistics
from sixhop.compare.difference import diff
from sixhop.kernels.search import frontier
from sixhop.store.columns.tags import Tags
from sixhop.store.columns.values import read_column
from sixhop.store.graph_file import GraphFile
from sixhop.store.links.rows import Rows

ROUNDS = 400


def uses(graph, a, b, names):
    yield lambda: graph.answer(a, b).to_json()
    yield lambda: graph.answer(a, b, limit=3).to_json()
    yield lambda: graph.distances(a, names)
    yield lambda: graph.distances(names, names[::-1])
    yield lambda: graph.resolve(a.swapcase())
    yield lambda: graph.resolve(a + "x")
    yield lambda: graph.complete(a[:1])
    yield lambda: graph.links_to(b)
    yield graph.to_frame
    yield lambda: graph.answer(
        a, b, limit=4, longer=True, why=True, rules=Rules(hubs=2, no="dates")
    )
    yield lambda: graph.relate(a, b)
    yield lambda: list(graph.distances_to(b))
    yield lambda: (graph.first_link(a), roads(graph))
    yield lambda: (graph.article(a).counts, graph.article(a).opening)
    yield lambda: statistics(graph, listed=1)


def uses_of_long_lists(graph, a, b, names):
    for source, target in zip([a, *names[:5]], [b, *names[-5:]], strict=True):
        yield lambda ends=(source, target): (graph.path(*ends), graph.answer(*ends, limit=3))
    yield lambda: graph.distances(names[:40], names[-40:])


def uses_of_columns(graph, a, _b, _names):
    file = graph.numbered.file
    yield lambda: graph.suggest(a.split()[-1])
    yield lambda: graph.resolve(a.split()[-1])
    yield lambda: [read_column(file, column).to_pylist() for column in file.info.columns]
    yield lambda: (Tags(file).of(0), Tags(file).find("topic 20"), Tags(file).members([0, 1], 3))
    yield lambda: (Tags(file).complete("", 5), Tags(file).similar("Topci"))


def uses_of_rows(graph, a, b, names):
    file = graph.numbered.file
    yield lambda: [
        Rows(file).record(row) for node in range(9) for row in Rows(file).between(0, node)
    ]
    yield lambda: Rows(file).texts("how")
    yield lambda: graph.answer(a, b).to_json()
    yield graph.to_frame
    yield graph.to_networkx
    yield lambda: graph.to_scipy(column="n")
    yield lambda: graph.subgraph(names[:5])
    yield lambda: graph.updated(
        [(a, "new", {"how": "x"})], [(b, a, {"n": 1})], remove_nodes=names[:1]
    )
    yield lambda: diff(graph, graph).to_json()


def fuzz(whole, uses, prefix=""):
    container, names, rng = whole.numbered.file.container, list(whole), random.Random(1)
    sections = [s for name, s in container.sections.items() if s.size and name.startswith(prefix)]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(ROUNDS):
            data = bytearray(container.data)
            start, size, _ = rng.choice(sections)
            for _ in range(rng.choice([1, 10, size])):
                data[start + rng.randrange(size)] = rng.choice([0, 255, rng.randrange(256)])
            path = Path(folder, f"{number}.hop")
            path.write_bytes(data)
            for use in uses(Graph(GraphFile.open(path, check=False)), *rng.sample(names, 2), names):
                with suppress(SixhopError):
                    use()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    fuzz(Graph.open("sample"), uses)
    frontier.CACHED_NODES = 0
    dense = Graph.from_networkx(nx.gnm_random_graph(4000, 120_000, seed=1, directed=True))
    fuzz(dense, uses_of_long_lists, "links")
    fuzz(Graph(test_stored_tags.build()), uses_of_columns)
    fuzz(Graph(test_rows.build(test_rows.random_rows(random.Random(1), 90))), uses_of_rows, "rows")
