import io
import json
import os
import random
from itertools import chain

import networkx as nx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixhop import Graph, InputError, export_graph
from sixhop.export.tables import SEPARATORS, save_table, write_json
from sixhop.tables import PAIRS, as_list, read_records

AWKWARD = [
    "a,b",
    'say "hi"',
    "=1+1",
    "'=x",
    "-5",
    "@ann",
    "# tag",
    "%x",
    "007",
    "NA",
    "<é>&",
    "a;b",
]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".csv.gz", ".tsv.zst", ".parquet"])
@pytest.mark.parametrize("directed", [True, False])
def test_an_exported_edge_list_imports_to_the_same_links(tmp_path, suffix, directed):
    graph = Graph.from_edges(AWKWARD, AWKWARD[1:] + AWKWARD[:1], directed)
    export_graph(graph, tmp_path / f"links{suffix}")
    again = Graph.from_files(tmp_path / f"links{suffix}", directed=directed)
    assert nx.utils.graphs_equal(again.to_networkx(), graph.to_networkx())


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".parquet"])
@pytest.mark.parametrize("others", [["ann", "bob"], [*map(str, range(200))]], ids=["words", "ids"])
@pytest.mark.parametrize(
    "odd",
    [
        ["a\rb", "a\nb", "a\r\nb", "a\r", "\ra", " a\n\n#\r\r\nb ", "a\tb"],
        ["\\N", "#N/A", "#REF!", "'\\N", "''#N/A", "'NA"],
    ],
    ids=["line ends", "missing"],
)
def test_any_name_survives_an_export(tmp_path, suffix, others, odd):
    names = others + odd + ["NA", "null"]
    links = [*zip(names, names[1:] + names[:1], strict=True)]
    export_graph(Graph.from_edges(links), path := tmp_path / f"links{suffix}")
    assert {*Graph.from_files(path, directed=True).to_networkx().edges} == {*links}


MISREAD = [
    *("2.0", "-2.0", "2,0", "2e0", "1.5", "1.23457E+17", "-0", "+2", "002", "'2.0", "''2.0"),
    *("-", "'-", "--", "---", ".", "?", "NA", "nan", "<NA>", "NULL", "'NULL", "#N/A", "\\N"),
    *("source", "target", "'target", "Source", "(2 rows)", "#", "%", "{}", "[1]", "true", " 2"),
]
USUAL = [str, "user{}".format, "u{}@example.org".format, "{}.0".format]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".json", ".jsonl", ".parquet", ".graphml"])
def test_random_names_survive_every_format(tmp_path, suffix):
    graphs, asked = int(os.environ.get("SIXHOP_TEST_GRAPHS", "24")), 0
    for seed in range(graphs):
        rng = random.Random(seed)
        odd = rng.sample(MISREAD + AWKWARD, rng.choice([1, 3, 8]))
        letters = "01.,e-+'\"#%\\|;= \t\r\né{[\x85\xa0"
        odd += ["".join(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(seed % 3)]
        # Each column may have its own kind of name, and one may have many more names.
        sources, targets = (
            [*map(rng.choice(USUAL), range(rng.choice([0, 3, 100, 300]))), *odd, "x" * end or "y"]
            for end in range(2)
        )
        links = {(name, rng.choice(targets)) for name in sources}
        links |= {(rng.choice(sources), name) for name in targets}
        links |= {("source", "target")} if seed % 5 == 0 else set()
        links = {(a, b) for a, b in links if a != b}
        export_graph(Graph.from_edges(sorted(links)), path := tmp_path / f"{seed}{suffix}")
        try:
            again = Graph.from_files(path, directed=True)
        except InputError:  # Some names raise a question, which loses nothing.
            asked += 1
            answers = {"header": True, "separator": SEPARATORS[suffix]} if "sv" in suffix else {}
            again = Graph.from_files(path, directed=True, columns=["source", "target"], **answers)
        assert {(str(a), str(b)) for a, b in again.to_networkx().edges} == links, seed
    assert asked < graphs / 2


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
def test_in_the_tables_of_others_na_among_ids_is_missing(tmp_path, suffix):
    rows = [{"source": str(n), "target": f"{n + 1}.0" if n else "NA"} for n in range(3)]
    (tmp_path / "t.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "t.parquet")
    assert sorted(Graph.from_files(tmp_path / f"t{suffix}", directed=True)) == [1, 2, 3]


@pytest.mark.parametrize("text", ["a\tb", "a\nb", " a"])
def test_any_link_value_survives_a_tab_separated_file(tmp_path, text):
    rows = [(n, n + 1, "plain" if n else text) for n in range(9)]
    export_graph(Graph.from_edges(rows, link_columns=["note"]), path := tmp_path / "t.tsv")
    again = Graph.from_files(path, directed=True, link_columns=["note"])
    assert sorted(again.to_networkx().edges(data="note")) == rows


def test_only_names_get_an_apostrophe_against_misreading(tmp_path):
    batch = pa.record_batch({"source": ["1", "2.0", "NA"], "score": ["1", "2.0", "NA"]})
    save_table([batch], path := tmp_path / "t.csv")
    assert path.read_text().split()[2:] == ["'2.0,2.0", "'NA,NA"]


def test_no_cell_of_a_csv_file_is_a_formula(tmp_path):
    export_graph(Graph.from_edges(["=1+1", "+x"], ["@ann", "-5"]), tmp_path / "links.csv")
    assert sorted((tmp_path / "links.csv").read_text().split()[1:]) == ["'+x,-5", "'=1+1,'@ann"]


@pytest.mark.parametrize("directed", [True, False])
def test_networkx_reads_the_graphml(tmp_path, directed):
    graph = Graph.from_edges(AWKWARD[:-1], AWKWARD[1:], directed, nodes=["alone"])
    export_graph(graph, tmp_path / "graph.graphml")
    read = nx.read_graphml(tmp_path / "graph.graphml")
    assert (read.is_directed(), set(read)) == (directed, set(graph))
    assert nx.utils.edges_equal(read.edges, graph.to_networkx().edges)


def test_the_article_table_agrees_with_the_single_articles(run, tmp_path):
    run("export", "articles.parquet", "--articles", "--text", "-g", "sample")
    sample, rows = Graph.open("sample"), pq.read_table(tmp_path / "articles.parquet").to_pylist()
    assert len(rows) == len(sample)
    for row in rows:
        article = sample.article(row["title"])
        assert (row["text"], row["words"]) == (article.text, len(article.text.split()))
        assert row["links_in"] == len(sample.links_to(row["title"]))
    assert {row["title"]: row["first_link"] for row in rows}["Word"] == "Language"


def test_export_replaces_a_file_only_when_asked(tmp_path):
    (tmp_path / "mine.csv").write_text("mine")
    with pytest.raises(InputError, match="--force"):
        export_graph(Graph.open("sample"), tmp_path / "mine.csv")
    assert (tmp_path / "mine.csv").read_text() == "mine"
    with pytest.raises(InputError, match=r"end it in .*\.graphml"):
        export_graph(Graph.open("sample"), tmp_path / "links.xlsx")
    with pytest.raises(InputError, match=r"end it in .*\.parquet$"):
        export_graph(Graph.open("sample"), tmp_path / "articles.graphml", articles=True)


@given(st.lists(st.lists(st.tuples(st.none() | st.text(), st.none() | st.integers(-9, 2**62)))))
def test_json_tables_read_back_with_names_as_strings(batches):
    schema = pa.schema({"text": pa.string(), "count": pa.int64(), "source": pa.int64()})
    rows = [[{"text": text, "count": n, "source": n} for text, n in batch] for batch in batches]
    write_json((pa.RecordBatch.from_pylist(some, schema) for some in rows), output := io.BytesIO())
    assert json.loads(output.getvalue()) == [
        row | {"source": None if row["count"] is None else str(row["count"])}
        for row in chain(*rows)
    ]


def test_of_two_exports_to_one_name_only_one_succeeds(tmp_path):
    def rows():
        save_table([pa.record_batch({"first": [1]})], tmp_path / "out.csv")
        yield pa.record_batch({"second": [2]})

    with pytest.raises(InputError, match="--force"):
        save_table(rows(), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "first\n1\n"


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".json", ".jsonl", ".parquet"])
def test_lists_and_awkward_titles_read_back(tmp_path, suffix):
    columns = {"source": ["a"], "target": ["b"], '=x, "y"': [AWKWARD], "w": [float("nan")]}
    save_table([pa.record_batch(columns)], path := tmp_path / f"out{suffix}")
    ((_, others),) = read_records(path, PAIRS)
    cell = next(iter(others.values()))[0].as_py()
    assert (cell if isinstance(cell, list) else as_list(cell)) == AWKWARD


def test_graphml_has_tags_descriptions_and_flags(tmp_path):
    export_graph(sample := Graph.open("sample"), tmp_path / "sample.graphml")
    nodes = nx.read_graphml(tmp_path / "sample.graphml").nodes
    assert {name: json.loads(tags) for name, tags in nodes(data="tags", default="[]")} == {
        name: sample.tags(name) for name in sample
    }
    zebra = {"label": "Zebra", "description": "Striped African mammal", "disambiguation": False}
    assert zebra.items() <= nodes["Zebra"].items()


def test_graphml_keeps_a_label_that_looks_like_an_empty_list(tmp_path):
    graph = Graph.from_edges([("a", "b")], labels={"a": "[]"})
    export_graph(graph, path := tmp_path / "out.graphml")
    assert nx.read_graphml(path).nodes["a"]["label"] == "[]"


def test_bytes_that_are_passed_on_are_quoted_like_text(tmp_path):
    batch = pa.record_batch({"note": pa.array([b"=a,b"], pa.large_binary())})
    save_table([batch], path := tmp_path / "notes.csv")
    assert path.read_text() == 'note\n"\'=a,b"\n'
