"""A table means the same from a file, rows or a frame, on import and on update."""

import csv
import random
import unicodedata

import pandas as pd
import polars as pl
import pytest

from sixhop import Graph, InputError
from sixhop.tables import table as table_module

NAMES = ["ann", "Ann", "José", "Jose\u0301", "Lee, Bo", 'say "hi"', "東京", "Å", "A\u030a", "7up"]
WORDS = ["cook", "Zoë", "Zoe\u0308", "poet, retired", ""]


def as_csv(folder, header, rows):
    with (path := folder / f"{header[1]}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def as_parquet(folder, header, rows):
    pd.DataFrame(rows, columns=header).to_parquet(path := folder / f"{header[1]}.parquet")
    return path


FORMS = {
    "csv": as_csv,
    "parquet": as_parquet,
    "rows": lambda _, header, rows: rows,
    "columns": lambda _, header, rows: dict(zip(header, zip(*rows, strict=True), strict=True)),
    "pandas": lambda _, header, rows: pd.DataFrame(rows, columns=header),
    "polars": lambda _, header, rows: pl.LazyFrame(rows, header, orient="row"),
}


def composed(name):
    return unicodedata.normalize("NFC", name) if isinstance(name, str) else name


def held(graph, has_tags=True):
    tags = graph.tags if has_tags else lambda _: ()
    return {n: ({*graph.links_from(n)}, graph.label(n), {*tags(n)}) for n in graph}


def meant(links, labels, tags):
    links, labels, tags = ([[*map(composed, row)] for row in t] for t in (links, labels, tags))
    return {
        node: (
            {target for source, target in links if source == node != target},
            next((label for name, label in labels if name == node and label), None),
            {tag for name, tag in tags if name == node and tag},
        )
        for link in links
        for node in link
    }


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("seed", range(6))
def test_every_form_gives_the_same_graph(tmp_path, form, seed):
    rng, names = random.Random(seed), range(1, 12) if seed % 2 else NAMES
    links = [tuple(names[:2]), *(tuple(rng.choices(names, k=2)) for _ in range(rng.randint(1, 20)))]
    nodes = [name for link in links for name in link]
    labels, tags = ([(rng.choice(nodes), rng.choice(WORDS)) for _ in range(9)] for _ in range(2))
    add, named, tagged = (
        FORMS[form](tmp_path, header, rows)
        for header, rows in [
            (["source", "target"], links),
            (["id", "label"], labels),
            (["id", "tag"], tags),
        ]
    )
    expected = meant(links, labels, tags)
    assert held(Graph.from_edges(links[:1]).updated(add, labels=named, tags=tagged)) == expected
    if form == "rows":  # They have no column to name as that of the tags.
        assert held(Graph.from_edges(add, labels=named), False) == meant(links, labels, [])
    else:
        build = Graph.from_files if form in ("csv", "parquet") else Graph.from_frame
        graph = build(add, directed=True, labels=[named, tagged], tag_columns=[[], ["tag"]])
        assert held(graph) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1,Ann\n1,Anna\n",
        "1,\n1,Ann\n",
        "Ann,1\n",
        "born,name,id\n1990,Ann,1\n",
        "id,first_name,name\n1,A,Ann\n",
        "id,joined,wer\n1,2020-01-01,Ann\n",
        "Our staff\nid,name\n1,Ann\n",
    ],
)
def test_labels_are_chosen_alike(tmp_path, text):
    (path := tmp_path / "people.csv").write_text(text)
    assert Graph.from_edges([(1, 2)], labels=path).label(1) == "Ann"
    assert Graph.from_edges([(1, 2)]).updated(labels=path).label(1) == "Ann"


def test_a_missing_tag_is_none_on_update_too(tmp_path):
    tags = as_csv(tmp_path, ["id", "tag"], [(1, "\\N"), (2, '["Zoe\\u0308"]')])
    imported = Graph.from_edges([(1, 2)], labels=tags, tag_columns=["tag"])
    for graph in (imported, Graph.from_edges([(1, 2)]).updated(tags=tags)):
        assert (graph.tags(1), graph.tags(2)) == ([], ["Zoë"])


@pytest.mark.parametrize("form", ["rows", "columns", "pandas"])
@pytest.mark.parametrize(("end", "cause"), [(None, "no name at position 1"), (2.5, "not double")])
def test_a_link_from_python_needs_two_names(form, end, cause):
    table = FORMS[form](None, ["source", "target"], [(1, 2), (2, end)])
    build = Graph.from_edges if form == "rows" else Graph.from_frame
    for read in (build, Graph.from_edges([(1, 2)]).updated):
        with pytest.raises(InputError, match=cause):
            read(table)


def test_a_decomposed_name_of_an_older_file_is_found(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(table_module, "composed", lambda names: names)
        graph = Graph.from_edges([("Jose\u0301", "ann")])
    assert graph.updated(add=[("ann", "Jose\u0301")]).links_from("ann") == ["Jose\u0301"]


def test_a_node_without_links_comes_on_update_too(tmp_path):
    (path := tmp_path / "lists.csv").write_text("ann,bob,cy\ndi\n")
    imported = Graph.from_files(path, adjacency="list", directed=True)
    updated = Graph.from_edges([("ann", "bob")]).updated(add=path, adjacency="list")
    assert sorted(imported) == sorted(updated) == ["ann", "bob", "cy", "di"]


@pytest.mark.parametrize(
    "edit", [{"add": [("a", "c"), ("a", object())]}, {"rename": {"a": 2.5}}, {"add_nodes": [2.5]}]
)
def test_only_strings_and_integers_are_names(edit):
    with pytest.raises(InputError, match="string"):
        Graph.from_edges([("a", "b")]).updated(**edit)
