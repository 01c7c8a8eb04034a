import csv
import json
import os
import shutil
from collections import Counter
from pathlib import Path

import networkx
import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from benchmarks.map import agreement, generated, wikispeedia
from sixhop import Graph, InputError
from sixhop.atlas import bundle, cards, features, layouts, levels, vectors
from sixhop.atlas.stored import open_map, stored_map
from sixhop.kernels.analysis.map_terms import BUCKET_BITS
from sixhop.kernels.spans import Spans
from sixhop.mediawiki.site import Site
from sixhop.store import catalog
from sixhop.store.builder import Builder
from sixhop.store.info import LEVEL
from sixhop.store.origin import Origin
from sixhop.web import map_routes
from sixhop.web.app import create_app
from sixhop.web.shelf import Shelf

STORED = Path(__file__).with_name("stored")
BUCKETS = np.arange(1 << BUCKET_BITS, dtype=np.int32)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIXHOP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def copy(tmp_path):
    return Path(shutil.copy(catalog.installed_path("sample"), tmp_path / "copy.hop"))


def term_counts(*texts, limit=1000):
    return features.count_terms(Spans.of(texts), BUCKETS, limit)


def with_texts(folder, texts):
    """A ring of links, which says nothing about the subjects."""
    (folder / "texts").mkdir()
    for number, text in enumerate(texts):
        (folder / "texts" / f"n{number}.txt").write_text(text, "utf-8")
    ring = "".join(f"n{number}\tn{(number + 1) % len(texts)}\n" for number in range(len(texts)))
    (folder / "links.tsv").write_text(f"source\ttarget\n{ring}")
    return Graph.from_files(folder / "links.tsv", texts=folder / "texts", directed=True)


@given(st.lists(st.text("abÉéЖж .,7\n", max_size=40).map("a ".__add__), min_size=1, max_size=5))
@settings(max_examples=40)
def test_words_are_counted_as_scikit_learn_counts_them(texts):
    ours = term_counts(*texts)
    theirs = CountVectorizer(token_pattern=r"[^\W\d]+").fit_transform(texts)

    assert np.array_equal((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray())


def test_scripts_without_spaces_give_pairs_of_characters():
    assert sorted(term_counts("東京都、東京").data) == [1, 2]
    shared = term_counts("Python言語で書く", "python 言語")
    assert len(np.intersect1d(shared[[0]].indices, shared[[1]].indices)) == 2


def test_only_the_first_terms_are_kept_but_all_their_uses_count():
    assert term_counts("a b c a d b a", limit=2).data.tolist() == [3, 2]


@given(st.binary(max_size=30))
@settings(max_examples=40)
def test_any_bytes_give_no_more_terms_than_bytes(data):
    spans = Spans.within(data, np.array([0]), np.array([len(data)]))
    assert features.count_terms(spans, BUCKETS, 99).sum() <= len(data)


def test_weights_and_reduction_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    counts = sparse.csr_array(rng.poisson(0.3, (60, 200)).astype(np.float32))
    expected = TfidfTransformer(sublinear_tf=True).fit_transform(counts).toarray()
    blocks = features.tf_idf([counts[:25], counts[25:]])
    assert sparse.vstack(blocks).toarray() == pytest.approx(expected, abs=1e-5)
    reduced = vectors.reduce(blocks, rng)  # With fewer rows than dimensions, nothing is lost.
    assert reduced @ reduced.T == pytest.approx(expected @ expected.T, abs=0.02)


def test_neighbours_are_nearly_all_the_true_ones(monkeypatch):
    monkeypatch.setattr(vectors, "CELL_SIZE", 100)
    rng = np.random.default_rng(0)
    points = rng.standard_normal((4000, 6), np.float32)
    found, true = vectors.neighbours(points, 10, rng), KDTree(points).query(points, 11)[1][:, 1:]
    assert (found[:, :, None] == true[:, None, :]).any(axis=1).mean() > 0.95


def test_wikispeedia_keeps_subjects_together(data, tmp_path):
    graph, subjects = wikispeedia(data / "wikispeedia", tmp_path)
    assert "Related subjects" not in graph.article("Zebra").text
    assert agreement(list(graph), open_map(graph).layouts["neighbours"], subjects) >= 0.795


def test_chinese_and_japanese_are_laid_out_by_their_text(tmp_path):
    vocabularies = (
        ["足球", "比赛", "球员", "进球", "联赛", "冠军", "教练"],
        ["化学", "元素", "原子", "分子", "反应", "金属", "电子"],
        ["ギター", "ピアノ", "うた", "作曲", "演奏", "バンド", "音楽"],
    )
    rng = np.random.default_rng(0)
    graph = with_texts(tmp_path, ["".join(rng.choice(vocabularies[n % 3], 60)) for n in range(90)])
    subjects = {f"n{number}": {number % 3} for number in range(90)}
    assert agreement(list(graph), open_map(graph).layouts["neighbours"], subjects) > 0.95


@pytest.mark.parametrize("layout", ["neighbours", "pca", "tsne"])
def test_a_social_graph_is_laid_out_by_its_communities(layout):
    graph = Graph.from_networkx(networkx.planted_partition_graph(4, 30, 0.4, 0.01, seed=1))
    subjects = {name: {name // 30} for name in graph}
    assert agreement(list(graph), open_map(graph, layout).layouts[layout], subjects) > 0.95


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), min_size=1, max_size=60))
@settings(max_examples=20)
def test_any_small_graph_gets_finite_places_named_regions_and_true_levels(edges):
    graph = Graph.from_edges(*zip(*edges, strict=True))
    drawn, names, oracle = open_map(graph), list(graph), networkx.DiGraph(edges)
    assert all(np.isfinite(places).all() for places in drawn.layouts.values())
    assert set(drawn.districts) == set(drawn.district_names)
    tree = levels.tree(graph, len(graph))
    distances = networkx.shortest_path_length(oracle, names[tree.root])
    assert tree.levels.tolist() == [distances.get(name, -1) for name in names]
    for name, level, parent in zip(names, tree.levels, tree.parents, strict=True):
        assert (parent >= 0) == (level > 0)
        if level > 0:
            assert oracle.has_edge(names[parent], name)
            assert distances[names[parent]] == level - 1


def test_articles_without_a_word_in_common_are_mapped(tmp_path):
    assert np.isfinite(open_map(with_texts(tmp_path, ["", "one", "2"])).layouts["pca"]).all()


def test_the_seed_decides_the_map_and_the_threads_do_not(monkeypatch):
    graph, _ = generated(500)
    first, other = (open_map(graph, seed=seed).layouts["neighbours"] for seed in (0, 1))
    monkeypatch.setattr(layouts, "POINTS_PER_TASK", 200)
    assert np.array_equal(open_map(graph).layouts["neighbours"], first)
    assert not np.allclose(first, other)


def test_planted_topics_are_found_across_blocks_and_cells(monkeypatch):
    monkeypatch.setattr(vectors, "CELL_SIZE", 300)
    monkeypatch.setattr(layouts, "MAX_ROUNDS", layouts.MIN_ROUNDS)
    graph, topics = generated(8000)
    assert agreement(list(graph), open_map(graph).layouts["neighbours"], topics) > 0.9


def test_the_root_is_philosophy_or_else_central():
    sample = Graph.open("sample")
    assert list(sample)[levels.default_root(sample, len(sample))] == "Philosophy"
    stars = [(hub, f"{hub}{leaf}") for hub in "abc" for leaf in range(4 if hub == "b" else 5)]
    graph = Graph.from_networkx(networkx.Graph([("a", "b"), ("b", "c"), *stars]))
    assert list(graph)[levels.default_root(graph, len(graph))] == "b"


def test_the_root_of_a_crawl_is_its_start():
    graph = Graph.open(STORED / "crawl-1.hop")
    levels_of_crawl = graph.numbered.column(LEVEL).to_numpy()
    assert np.array_equal(levels.tree(graph, len(graph)).levels, levels_of_crawl)


def test_a_map_is_stored_beside_its_graph_and_only_for_that_graph(copy):
    drawn, file = open_map(Graph.open(copy)), copy.with_name("copy.hop.map")
    written = file.stat().st_ino
    again = open_map(Graph.open(copy), "pca")
    assert file.stat().st_ino == written
    assert np.array_equal(again.layouts["neighbours"], drawn.layouts["neighbours"])
    assert again.district_names == drawn.district_names
    Graph.from_edges([1], [2]).save(copy)
    assert stored_map(Graph.open(copy)) is None
    assert len(open_map(Graph.open(copy))) == len(stored_map(Graph.open(copy))) == 2


def test_a_smaller_map_never_replaces_a_larger_one(copy):
    graph, beside = Graph.open(copy), copy.with_name(f"{copy.name}.map")
    open_map(graph)
    whole = beside.read_bytes()
    assert open_map(graph, limit=20).settings.size == 20
    assert beside.read_bytes() == whole
    assert (len(stored_map(graph)), len(stored_map(graph, 20))) == (len(graph), 20)


def header_of(data):
    return json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])


def served_map(graph, **parameters):
    with TestClient(create_app(Shelf.of(graph), hosts=None)) as client:
        reply = client.get("/api/map/points", params=parameters)
    return header_of(reply.content)["coverage"] if reply.is_success else reply.json()["message"]


def test_a_limit_does_not_shrink_the_served_map():
    sample = Graph.open("sample")
    open_map(sample, limit=20)
    assert served_map(sample) == f"{len(sample)} articles"
    open_map(sample, limit=30)
    assert served_map(sample) == f"{len(sample)} articles"
    assert served_map(sample, limit=30).startswith("the 30 best known")


@pytest.mark.parametrize("in_cache", [False, True])
def test_a_map_of_an_older_version_says_so(in_cache, run, tmp_path, home, monkeypatch):
    monkeypatch.setattr(map_routes, "MAX_DRAWN_ON_REQUEST", 2)
    Graph.from_edges([1, 2], [2, 3]).save(file := tmp_path / "g.hop")
    if in_cache:
        (tmp_path / "g.hop.map").write_text("my notes")
    assert "no map yet" in served_map(Graph.open(file))
    open_map(Graph.open(file))
    Graph.from_edges([1, 2, 3], [2, 3, 4]).save(file)
    assert "only of an older version" in served_map(Graph.open(file))
    assert "older version" in run("map", "-g", file, "--coordinates", "map.csv").stderr
    assert served_map(Graph.open(file)) == "4 nodes"
    assert len([*home.glob("cache/maps/*")]) == in_cache


def test_regions_are_named_by_the_tags_that_set_them_apart():
    links = np.array(networkx.planted_partition_graph(4, 30, 0.4, 0.01, seed=1).edges)
    with Builder() as builder:
        entries = builder.names.intern(Spans.of([*map(str, range(120))]))
        builder.add_nodes(entries)
        builder.add_links("all", *entries[links].T.copy())
        builder.add_tags(entries[:90], Spans.of([f"Club {node // 30}" for node in range(90)]))
        builder.add_tags(entries, Spans.of(["People"] * 120))
        builder.add_tags(entries[90:], Spans.of(["Stubs"] * 30))
        builder.hide_tags(Spans.of(["Stubs"]))
        graph = Graph(builder.finish(Origin("clubs")))
    drawn, clubs = open_map(graph), np.array([int(name) // 30 for name in graph])
    tagged = {name: region for region, name in drawn.region_names.items() if isinstance(name, str)}
    assert set(tagged) == {"Club 0", "Club 1", "Club 2"}
    for name, region in tagged.items():
        assert f"Club {np.bincount(clubs[drawn.districts // 16 == region]).argmax()}" == name
    assert set(tagged) < set(drawn.to_json()["regions"])
    assert cards.cards(graph, np.array([0]))[0].tags == graph.tags(next(iter(graph)))


def test_the_map_of_a_graph_in_a_read_only_folder_goes_to_the_cache(copy, home, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _mode: path != copy.parent)
    open_map(Graph.open(copy))
    assert len(list(home.glob("cache/maps/*.map"))) == 1


def test_a_damaged_map_is_drawn_again(copy):
    places = open_map(Graph.open(copy)).layouts["pca"]
    with copy.with_name("copy.hop.map").open("r+b") as file:
        file.seek(100)
        file.write(b"oops")
    assert stored_map(Graph.open(copy)) is None
    assert np.array_equal(open_map(Graph.open(copy)).layouts["pca"], places)


def test_the_cache_takes_a_map_that_cannot_lie_beside_its_graph(copy, home):
    (notes := copy.with_name("copy.hop.map")).write_text("my notes")
    open_map(Graph.open(copy))
    assert notes.read_text() == "my notes"
    assert len([*home.glob("cache/maps/*.map")]) == 1
    assert stored_map(Graph.open(copy))


def test_a_stored_map_of_version_1_opens():
    graph = Graph.open(STORED / "map-1.hop")
    drawn = stored_map(graph)
    assert drawn.settings == (7, len(graph))
    assert drawn.coordinates("pca").num_rows == len(drawn.districts) == len(graph)


def test_a_point_takes_at_most_26_bytes():
    data = bundle.points_bundle(open_map(Graph.open("sample")), "pca", None, offline=False)
    header = header_of(data)
    sizes = Counter({name: np.dtype(kind).itemsize * size for name, kind, size in header["arrays"]})
    assert sizes.total() - sizes["names"] <= 26 * len(Graph.open("sample"))


@pytest.mark.parametrize(
    ("image", "shown"),
    [
        ("A b.jpg", "https://en.wikipedia.org/wiki/Special:FilePath/A_b.jpg?width=330"),
        ("https://upload.wikimedia.org/a.png", "https://upload.wikimedia.org/a.png"),
        ("https://thumb.wikimedia.org/a.png", "https://thumb.wikimedia.org/a.png"),
        ("https://upload.wikimedia.org.example/a.png", None),
    ],
)
def test_only_the_wikis_own_images_are_shown(image, shown):
    assert cards.thumbnail(f"pText.\ng{image}\n", Site.named("en")) == shown


def test_tsne_is_refused_for_a_large_graph():
    with pytest.raises(InputError, match="--limit 20000"):
        open_map(Graph.from_edges(np.arange(20_001), np.arange(20_001) + 1), "tsne")


def test_the_command_maps_the_best_known_and_says_so(run, tmp_path, home):
    result = run("map", "-g", "sample", "--limit", 40, "--coordinates", "map.csv", "--json")
    sample = Graph.open("sample")
    assert f"the 40 best known of {len(sample)} articles" in result.stderr
    assert json.loads(result.stdout)["mapped"] == 40
    header, *rows = csv.reader((tmp_path / "map.csv").read_text("utf-8").splitlines())
    assert header == ["title", "x", "y", "z"]
    assert [row[0] for row in rows] == list(sample)[:40]
    places = stored_map(sample).layouts["neighbours"]
    assert np.array_equal(np.array([row[1:] for row in rows], np.float32), places)
    assert len([*home.glob("cache/maps/*.map")]) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "mine.html"], "--force"),
        (["--coordinates", "map.xyz"], ".csv"),
        (["-o", "map.html", "--root", "Zebr"], "Zebra"),
        (["-o", "map.html", "--seed", "-1"], "seed"),
    ],
)
def test_the_command_refuses_before_it_draws(run, tmp_path, home, arguments, message):
    (tmp_path / "mine.html").write_text("mine")
    assert message in run("map", "-g", "sample", *arguments, status=2).stderr
    assert (tmp_path / "mine.html").read_text() == "mine"
    assert not (home / "cache/maps").exists()
