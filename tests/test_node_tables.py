"""Labels, tags, and the two sides of a two-mode table."""

import random
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from sixhop import Graph, InputError, Rules
from sixhop.analysis.pairs import measure_pairs
from sixhop.tables import TableOptions

CAST = "actor_id,film_id\n1,1\n2,1\n2,2\n3,2\n4,9\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        "10,Ann\n20,Bob\n",
        "Ann\t10\nBob\t20\n",
        "id,user_id,first_name,name\n20,10,A,Ann\n10,20,B,Bob\n",
        ",id,boss_id,name\n0,10.0,20,Ann\n1,20.0,20,Bob\n",
        '{"name": "Ann", "id": 10}\n{"name": "Bob", "id": 20}\n',
    ],
)
def test_the_ids_are_the_column_that_names_nodes(write, text):
    links = write("links", "user_id,friend_id\n10,20\n")
    graph = Graph.from_files(links, directed=True, labels=write("labels", text))
    assert [graph.label(10), graph.label(20)] == ["Ann", "Bob"]


def test_unclear_labels_ask(write):
    links, labels = write("links", "1,2\n"), write("labels", "1,Paris,Ann\n2,Rome,Bob\n")
    with pytest.raises(InputError, match="--label-columns"):
        Graph.from_files(links, directed=True, labels=labels)
    graph = Graph.from_files(links, directed=True, labels=labels, label_columns=(1, 3))
    assert graph.label(1) == "Ann"


def test_labels_and_tags_come_from_all_tables(run, write, tmp_path):
    write("links", "1,2\n2,3\n")
    write("a.csv", "id,name\n1,Ann\n")
    write("b.csv", 'id,name,wo,clubs\n1,Anne,NA,\n2,Bob,EU,"[""go"", ""chess""]"\n2,Bob,AS,\n')
    options = "--labels", "a.csv", "--labels", "b.csv", "--tag-columns", "wo,clubs"
    run("import", "links", "--directed", *options, "-o", "g.hop")
    graph = Graph.open(tmp_path / "g.hop")
    assert [*map(graph.label, (1, 2, 3))] == ["Ann", "Bob", None]
    assert [{*graph.tags(node)} for node in (1, 2, 3)] == [
        {"NA"},
        {"AS", "EU", "chess", "go"},
        set(),
    ]
    with pytest.raises(InputError, match="no column 'club'"):
        Graph.from_files(tmp_path / "links", labels=tmp_path / "b.csv", tag_columns=["club"])


def test_real_tags(data):
    folder, social = data / "wikispeedia", data / "social"
    categories = next(folder.glob("categories.tsv*"))
    wiki = Graph.from_files(folder / "links.tsv", wiki="en", labels=categories, tag_columns=[2])
    assert "subject.Countries" in wiki.tags("Côte d'Ivoire")
    assert wiki.label("Zebra") is None
    nodes = social / "facebook_target.csv.gz"
    pages = Graph.from_files(
        social / "facebook_edges.csv.gz", directed=False, labels=nodes, tag_columns=["page_type"]
    )
    for row in pd.read_csv(nodes).sample(50, random_state=0).itertuples():
        assert pages.tags(row.id) == [row.page_type]
        assert pages.label(row.id)


@pytest.mark.parametrize("seed", range(3))
def test_two_modes_agree_with_the_projection_of_networkx(write, seed):
    rng = random.Random(seed)
    rows = [(rng.randrange(40), rng.randrange(20, 70)) for _ in range(90)]
    table = write("cast.csv", "actor,film\n" + "".join(f"{a},{f}\n" for a, f in rows))
    graph = Graph.from_files(table, two_mode=True)
    both = nx.Graph((actor, ("film", film)) for actor, film in rows)
    actors = {actor for actor, _ in rows}
    degrees = dict(nx.shortest_path_length(nx.bipartite.projected_graph(both, actors)))
    assert (len(graph), graph.info.modes) == (len(both), ("actor", "film"))
    for a in actors:
        for b in actors:
            assert graph.distance(a, b) == (2 * degrees[a][b] if b in degrees[a] else None)
    assert all(graph.resolve(name) == name for name in graph)
    assert Counter(tag for name in graph for tag in graph.tags(name))["actor"] == len(actors)


def test_only_a_name_of_both_sides_gets_a_prefix():
    pairs = [("Ed Wood", "Glen"), ("Depp", "Ed Wood"), ("film:Ed Wood", "Glen")]
    graph = Graph.from_edges(pairs, two_mode=("actor", "film"))
    assert graph.links_from("Depp") == ["film:film:Ed Wood"]
    assert graph.links_from("Ed Wood") == ["Glen"]
    assert graph.path("Ed Wood", "film:Ed Wood", rules=Rules(avoid_tags=["film"])) is None


@pytest.mark.parametrize(
    ("names", "headers"),
    [
        (("films.csv", "people.csv"), ("id", "id")),
        (("b.csv", "a.csv"), ("movie_id", "id")),
        (("b.csv", "a.csv"), ("id", "id")),
    ],
)
def test_each_side_has_its_own_labels(write, names, headers):
    films = write(names[0], f"{headers[0]},title\n1,Heat\n2,Ronin\n9,Up\n")
    actors = write(names[1], f"{headers[1]},name\n1,Al\n2,Bob\n3,Jean\n")
    labels = [actors, films] if names[0] == "b.csv" and headers[0] == "id" else [films, actors]
    graph = Graph.from_files(write("cast.csv", CAST), two_mode=True, labels=labels)
    path = graph.path("Al", "Jean")
    assert path == ["1", "film_id:1", "2", "film_id:2", "3"]
    assert [*map(graph.label, [*path, 9])] == ["Al", "Heat", "Bob", "Ronin", "Jean", "Up"]


def test_labels_that_fit_either_side_ask(write):
    with pytest.raises(InputError, match="either side"):
        Graph.from_files(write("cast", CAST), two_mode=True, labels=write("x", "id,name\n1,Al\n"))


@pytest.mark.parametrize(
    "text",
    [
        "% bip unweighted\n% 3 2 3\n1 1 5\n1 2 5\n2 3 5\n",
        "%%MatrixMarket matrix coordinate pattern general\n2 3 3\n1 1\n1 2\n2 3\n",
        ",x,y,z\n1,1,1,0\n2,0,0,1\n",
        "0 0 0 0\n0 1 1 0\n0 0 0 1\n",
    ],
)
def test_a_file_that_has_two_modes_needs_no_option(write, text):
    graph = Graph.from_files(write("table", text))
    assert graph.info.modes
    assert (graph.info.links, len(graph.links_from(1)), graph.distance(1, 2)) == (3, 2, None)


def test_two_modes_in_python():
    frame = pd.DataFrame({"actor": [1, 2], "film": [2, 2]})
    labels = [{1: "Al", 2: "Bob"}, pd.Series({2: "Heat"})]
    graph = Graph.from_frame(frame, "actor", "film", two_mode=True, labels=labels)
    assert [*map(graph.label, graph.path("Al", "Bob"))] == ["Al", "Heat", "Bob"]
    assert Graph.from_scipy(np.array([[1], [1]])).path(0, 1) == ["0", "column:0", "1"]


def test_batch_keeps_other_columns_and_tells_ambiguous_from_unknown(write):
    graph = Graph.from_edges([(1, 2), (2, 3)], labels={1: "Ann", 2: "Ann", 3: "Cy"})
    pairs = write(
        "pairs.jsonl",
        '{"id": 7, "u": 1, "v": "Cy", "status": ["a"]}\n{"id": 8, "u": "Ann", "v": 3}\n'
        '{"id": 9, "u": 1, "v": "Di"}\n',
    )
    (rows,) = measure_pairs(graph, pairs, TableOptions(), (), Rules(max_distance=1), Counter())
    assert rows.to_pydict() == {
        "source": ["1", "Ann", "1"],
        "target": ["Cy", "3", "Di"],
        "distance": [None, None, None],
        "status": ["more than 1 link", "ambiguous source", "unknown target"],
        "id": [7, 8, 9],
        "input_status": [["a"], None, None],
    }


def test_batch_reads_a_column_named_after_a_side_as_that_side(write):
    graph = Graph.from_files(cast := write("cast.csv", CAST), two_mode=True)
    (rows,) = measure_pairs(graph, cast, TableOptions(), (), Rules(), Counter())
    assert rows["distance"].to_pylist() == [1] * 5


@pytest.mark.parametrize(
    ("title", "tags"), [(":LABEL", ["a", "b"]), ("tags:string[]", ["a", "b"]), ("tags", ["a;b"])]
)
def test_an_update_divides_tags_as_an_import_does(tmp_path, title, tags):
    (links := tmp_path / "links.csv").write_text("source,target\nann,bob\n")
    (nodes := tmp_path / "nodes.csv").write_text(f":ID,{title}\nann,a;b\n")
    imported = Graph.from_files(links, directed=True, labels=nodes, tag_columns=[title])
    updated = Graph.from_files(links, directed=True).updated(tags=nodes)
    assert imported.tags("ann") == updated.tags("ann") == tags
