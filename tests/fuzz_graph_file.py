"""Use randomly damaged copies of the sample. Run with NUMBA_BOUNDSCHECK=1 and an empty cache.

They are opened unchecked, as if their checksums matched. So answers may be wrong, but nothing may
raise a foreign error.
"""

import random
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

from sixhop import Graph, Rules, SixhopError, roads, statistics
from sixhop.store.graph_file import GraphFile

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


def main():
    warnings.simplefilter("ignore")
    sample, rng = Graph.open("sample"), random.Random(1)
    container, names = sample.numbered.file.container, list(sample)
    sections = [section for section in container.sections.values() if section.size]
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
    main()
