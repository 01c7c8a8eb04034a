"""Graph files whose links have a number, `size`, in a wiki's shape and in awkward ones."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.random import Generator

from sixhop import Graph

from .graph import wikipedia_like

LINKS_PER_NODE = 60
TAGGED_SHARE = 0.001
Columns = dict[str, np.ndarray]


def wiki(rows: int, rng: Generator) -> Columns:
    sources, targets = wikipedia_like(rows // LINKS_PER_NODE, rows, int(rng.integers(1 << 30)))
    return {"source": sources, "target": targets, "size": rng.integers(1, 256, rows)}


def grid(rows: int, rng: Generator) -> Columns:
    """Like streets: a row each way between neighbours, so about four for each node."""
    cells = rng.permutation(math.isqrt(rows // 4) ** 2).reshape(math.isqrt(rows // 4), -1)
    ends = np.append(cells[:, :-1], cells[:-1]), np.append(cells[:, 1:], cells[1:])
    sources, targets = np.append(*ends), np.append(*ends[::-1])
    return {"source": sources, "target": targets, "size": rng.integers(1, 256, len(sources))}


def free(rows: int, rng: Generator) -> Columns:
    """Every cost is zero, so all paths tie."""
    return wiki(rows, rng) | {"size": np.zeros(rows)}


def one_link(rows: int, rng: Generator) -> Columns:
    """Two stars of ten nodes, with all other rows on the one link between their centres."""
    leaves, centres = np.arange(2, 20), np.arange(2, 20) % 2
    sources = np.concatenate((leaves, centres, [1], np.zeros(rows, int)))[:rows]
    targets = np.concatenate((centres, leaves, [0], np.ones(rows, int)))[:rows]
    return {"source": sources, "target": targets, "size": rng.integers(1, 256, rows)}


def with_texts(shape: Callable[[int, Generator], Columns]) -> Callable[[int, Generator], Columns]:
    """Give each row a text of its own."""
    return lambda rows, rng: (
        shape(rows, rng) | {"note": np.char.add("Invoice ", rng.permutation(rows).astype(str))}
    )


SHAPES = {
    "wiki": wiki,
    "grid": grid,
    "free": free,
    "one-link": with_texts(one_link),
    "texts": with_texts(wiki),
}


def write_rows(path: Path, shape: str, rows: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    table = pa.table(SHAPES[shape](rows, rng))
    graph = Graph.from_frame(table, link_columns=table.column_names[2:])
    tagged = rng.choice([*graph], math.ceil(TAGGED_SHARE * len(graph)), replace=False)
    graph.updated(tags={name: ["rare"] for name in tagged.tolist()}).save(path)
