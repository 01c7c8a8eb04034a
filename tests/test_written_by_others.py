"""Whatever another tool writes imports to the same graph, or the import asks."""

import os
from collections import Counter

import networkx as nx
import pytest
import writers
from test_postgres import database  # noqa: F401

from sixhop import Graph, InputError

SEEDS = range(int(os.environ.get("SIXHOP_TEST_GRAPHS", "4")))


def outcome(path, expected, *, whole=False):
    try:
        graph = Graph.from_files(path, directed=None if path.suffix in SAY_DIRECTION else True)
    except InputError as error:
        assert "--" in str(error), f"{path} is refused, and no option is named"  # noqa: PT017
        return "asked"
    found, expected = (nx.relabel_nodes(each, str) for each in (graph.to_networkx(), expected))
    assert set(found.edges) == set(expected.edges), path
    assert not whole or set(found) == set(expected), path
    return "read"


SAY_DIRECTION = {".graphml", ".gml", ".net", ".mtx"}


def outcomes(case, folder, postgresql):
    for name, write in (writers.TABLE_WRITERS | writers.GRAPH_WRITERS).items():
        write(case, path := folder / name)
        if path.exists():
            yield name, outcome(path, case.graph, whole=name in writers.GRAPH_WRITERS)
    for name, (first, write) in writers.MATRIX_WRITERS.items():
        write(case, path := folder / name)
        yield name, outcome(path, nx.convert_node_labels_to_integers(case.graph, first), whole=True)
    for name, options in writers.POSTGRESQL_OPTIONS.items():
        writers.with_postgresql(postgresql, case, path := folder / name, options)
        yield name, outcome(path, case.graph)


@pytest.mark.filterwarnings("ignore")
def test_no_file_is_misread_and_few_ask(tmp_path_factory, database):  # noqa: F811
    counts = Counter()
    for seed in SEEDS:
        folder = tmp_path_factory.mktemp(f"seed-{seed}-")
        counts.update(outcomes(writers.Case.draw(seed), folder, database))
    asked = {name: count for (name, what), count in counts.items() if what == "asked"}
    print(f"{sum(asked.values())} of {counts.total()} files asked: {asked}")
    assert sum(asked.values()) <= 0.2 * counts.total()
