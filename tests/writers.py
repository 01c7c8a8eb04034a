"""Write a graph as other tools do, with their default and common options."""

import json
import random
from dataclasses import dataclass

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import scipy.io

HEADERS = [
    ("source", "target"),
    ("from", "to"),
    ("user_id", "friend_id"),
    ("u", "v"),
    ("node1", "node2"),
    ("follower_id", "followed_id"),
    ("SenderName", "RecipientName"),
    ("wer", "wen"),
]
NAMES = [
    lambda n: n,
    lambda n: n + 1,
    lambda n: 100_000 + 7919 * n % 100_003,
    lambda n: f"user{n}",
    lambda n: "abcdefgh"[n % 8] + "aeiouéy"[n // 8 % 7] + "lmnrst"[n // 56],
    lambda n: f"{'ABCDEFGH'[n % 8]}nn {'LMNRSTV'[n // 8 % 7]}{'aeiouy'[n // 56]}e",
]
# Each has a name that says what it is, and one that does not.
EXTRAS = {
    ("id", "nr"): lambda rng, row: row + 1,
    ("weight", "w"): lambda rng, row: round(rng.random(), 3),
    ("count", "n"): lambda rng, row: rng.randint(1, 5),
    ("score", "punkte"): lambda rng, row: rng.randint(1, 100),
    ("timestamp", "t"): lambda rng, row: 1_600_000_000 + rng.randrange(10**7),
    ("created_at", "am"): lambda rng, row: f"2020-01-{rng.randint(1, 28):02} 12:00:00",
    ("status", "art"): lambda rng, row: rng.choice(["family", "work"]),
    ("version", "k"): lambda rng, row: 1,
}


@dataclass
class Case:
    graph: nx.DiGraph
    frame: pd.DataFrame  # With more columns, in any order, and rows that lack an end.
    ends: tuple[str, str]

    @classmethod
    def draw(cls, seed):
        rng = random.Random(seed)
        nodes = rng.randint(15, 250)
        graph = nx.gnm_random_graph(nodes, rng.randint(nodes, 5 * nodes), seed, directed=True)
        graph = nx.relabel_nodes(graph, rng.choice(NAMES))
        rows = [[*edge] for edge in graph.edges]
        if rng.random() < 0.5:
            rng.shuffle(rows)
        for _ in range(rng.choice([0, 0, 3])):
            rows.insert(rng.randrange(1, len(rows)), [rng.choice(rows)[0], None])
        ends = rng.choice(HEADERS)
        frame = pd.DataFrame(rows, columns=ends)
        for names, value in rng.sample(list(EXTRAS.items()), rng.choice([0, 1, 1, 2, 3])):
            frame[names[rng.random() < 0.3]] = [value(rng, row) for row in range(len(rows))]
        order = list(frame.columns)
        if rng.random() < 0.5:
            rng.shuffle(order)
            # Nothing could tell that two nameless ends have changed places.
            places = sorted(map(order.index, ends))
            order[places[0]], order[places[1]] = ends
        return cls(graph, frame[order], ends)

    @property
    def polars(self):
        return pl.from_pandas(self.frame.convert_dtypes())

    @property
    def igraph(self):
        graph = igraph.Graph.from_networkx(self.graph, vertex_attr_hashable="name")
        graph.vs["name"] = [*map(str, graph.vs["name"])]
        return graph

    @property
    def weighted(self):
        graph = self.graph.copy()
        for number, edge in enumerate(graph.edges):
            graph.edges[edge].update(weight=number % 7 + 1, kind="friend, old")
        return graph

    @property
    def numbers(self):
        """The columns of numbers, if the ends are among them."""
        frame = self.frame.select_dtypes("number")
        return frame.to_numpy(float) if set(self.ends) <= set(frame) else None


def with_numpy(case, path, **options):
    if case.numbers is not None:
        np.savetxt(path, case.numbers, **options)


def with_ncol(case, path):
    if " " not in str(next(iter(case.graph))):  # igraph refuses such names.
        case.igraph.write_ncol(str(path), weights=None)


TABLE_WRITERS = {
    "pandas.csv": lambda case, path: case.frame.to_csv(path),
    "pandas-no-index.csv": lambda case, path: case.frame.to_csv(path, index=False),
    "pandas-bare.tsv": lambda c, path: c.frame.to_csv(path, sep="\t", index=False, header=False),
    "pandas-no-header.csv": lambda case, path: case.frame.to_csv(path, header=False),
    "pandas-german.csv.gz": lambda case, path: case.frame.to_csv(path, sep=";", decimal=","),
    "pandas-quoted.csv": lambda case, path: case.frame.to_csv(path, index=False, quoting=2),
    "pandas.parquet": lambda case, path: case.frame.iloc[::-1].to_parquet(path, index=True),
    "pandas.json": lambda case, path: case.frame.to_json(path),
    "pandas-split.json": lambda case, path: case.frame.to_json(path, orient="split"),
    "pandas.jsonl": lambda case, path: case.frame.to_json(path, orient="records", lines=True),
    "openpyxl.xlsx": lambda case, path: case.frame.to_excel(path),
    "polars.csv": lambda case, path: case.polars.write_csv(path),
    "polars.parquet": lambda case, path: case.polars.write_parquet(path),
    "polars.arrow": lambda case, path: case.polars.write_ipc(path),
    "polars.json": lambda case, path: case.polars.write_json(path),
    "polars.ndjson": lambda case, path: case.polars.write_ndjson(path),
    "numpy.txt": with_numpy,
    "numpy.csv": lambda case, path: with_numpy(case, path, fmt="%.12g", delimiter=","),
    "networkx.edgelist": lambda case, path: nx.write_edgelist(case.weighted, path),
    "networkx.csv": lambda case, path: nx.write_edgelist(case.weighted, path, delimiter=","),
    "networkx-bare.txt": lambda case, path: nx.write_edgelist(case.graph, path, data=False),
    "networkx-weights.txt": lambda case, path: nx.write_weighted_edgelist(case.weighted, path),
    "networkx.adjlist": lambda case, path: nx.write_adjlist(case.graph, path),
    "igraph.ncol": with_ncol,
}
# These keep the nodes that have no links.
GRAPH_WRITERS = {
    "networkx.graphml": lambda case, path: nx.write_graphml(case.weighted, path),
    "networkx.gml": lambda case, path: nx.write_gml(case.weighted, path),
    "networkx.gexf.gz": lambda case, path: nx.write_gexf(case.weighted, path),
    "networkx.net": lambda case, path: nx.write_pajek(case.graph, path),
    "networkx.json": lambda case, path: path.write_text(
        json.dumps(nx.node_link_data(case.graph, edges="links"))
    ),
    "igraph.graphml": lambda case, path: case.igraph.write_graphml(str(path)),
    "igraph.gml": lambda case, path: case.igraph.write_gml(str(path)),
    "igraph.net": lambda case, path: case.igraph.write_pajek(str(path)),
    "pandas-matrix.csv": lambda case, path: nx.to_pandas_adjacency(case.weighted).to_csv(path),
}
# These number the nodes, from 0 or from 1.
MATRIX_WRITERS = {
    "numpy-matrix.txt": (0, lambda c, path: np.savetxt(path, nx.to_numpy_array(c.graph), "%d")),
    "scipy.mtx": (1, lambda c, path: scipy.io.mmwrite(path, nx.to_scipy_sparse_array(c.graph))),
}
POSTGRESQL_OPTIONS = {"copy.txt": "", "copy.csv": "(FORMAT csv, HEADER)"}


def with_postgresql(database, case, path, options):
    frame = case.polars
    types = {pl.Int64: "bigint", pl.Float64: "real", pl.String: "text"}
    columns = ", ".join(f'"{name}" {types[kind]}' for name, kind in frame.schema.items())
    database.execute(f"DROP TABLE IF EXISTS links; CREATE TABLE links ({columns})")
    with database.cursor().copy("COPY links FROM STDIN") as copy:
        for row in frame.rows():
            copy.write_row(row)
    with database.cursor().copy(f"COPY links TO STDOUT {options}") as copy:
        path.write_bytes(b"".join(copy))
