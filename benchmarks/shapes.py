"""Every kind of question on graphs that look nothing like a wiki, at two sizes."""

import math
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click
import numpy as np

from benchmarks.measure import SIXHOP, report, run, seconds
from sixhop import Graph, UnknownNameError, export_graph, statistics

Edges = tuple[np.ndarray, np.ndarray]


def chain(nodes: int) -> Edges:
    return np.arange(nodes - 1), np.arange(1, nodes)


def star(nodes: int) -> Edges:
    return np.ones(nodes, int), np.arange(nodes)


def grid(nodes: int) -> Edges:
    cells = np.arange(math.isqrt(nodes) ** 2).reshape(math.isqrt(nodes), -1)
    return np.append(cells[:, :-1], cells[:-1]), np.append(cells[:, 1:], cells[1:])


def friendships(nodes: int) -> Edges:
    ends = nodes * np.random.default_rng(1).random((2, 10 * nodes)) ** [[1], [2]]
    return ends[0].astype(int), ends[1].astype(int)


def time_questions(edges: Edges, folder: Path) -> dict[str, float]:
    """The graph is undirected, and the pair asked about is its first node and its last."""
    sources, targets = (np.char.add("n", ends.astype(str)) for ends in edges)
    times = {"build": seconds(lambda: Graph.from_edges(sources, targets, False).save(folder / "g"))}
    graph, pair = Graph.open(folder / "g"), ("n0", f"n{max(map(np.max, edges))}")

    def typo() -> None:
        with suppress(UnknownNameError):
            graph.resolve("m12345")

    questions: dict[str, Callable[[], object]] = {
        "path": lambda: graph.path(*pair),
        "count": lambda: graph.paths(*pair).count,
        "ranked": lambda: graph.answer(*pair, limit=10),
        "to_all": lambda: graph.distances_from(pair[0]),
        "typo": typo,
        "export": lambda: export_graph(graph, folder / "links.csv", overwrite=True),
        "stats": lambda: statistics(graph, seconds=5),
    }
    return times | {name: seconds(question) for name, question in questions.items()}


@click.command()
@click.option("--nodes", default=30_000, show_default=True, help="The smaller of the two sizes.")
def shapes(nodes: int) -> None:
    """Time each question, in milliseconds, on a chain, a star, a grid and friendships."""
    with tempfile.TemporaryDirectory() as folder:
        time_questions(grid(100), Path(folder))  # Loads the kernels.
        for shape in (chain, star, grid, friendships):
            for size in (nodes, 10 * nodes):
                times = time_questions(shape(size), Path(folder))
                figures = {question: 1000 * taken for question, taken in times.items()}
                # The whole command, which ranks and prints a path however long it is.
                ends = "n0", f"n{max(map(np.max, shape(size)))}"
                command = run(*SIXHOP, "path", *ends, "-g", Path(folder, "g"))
                report(f"{shape.__name__} of {size:,}", **figures, path_MB=1000 * command.peak_gb)
